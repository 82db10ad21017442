//! Calls that a release cannot verify or compile correctly, though it has the intrinsic and the signature fits.

use smallvec::SmallVec;

use super::{Site, libm};
use crate::ir::*;
use crate::legalize::Goal;
use crate::legalize::lower::Lowering;
use crate::version::Feature;

/// Whether calls with these result and parameter types may need what the source had and the target lacks.
pub fn may_have_gap(module: &Module, goal: &Goal, name: &str, result: TypeId, parameters: &[TypeId]) -> bool {
    let (types, target) = (&module.types, module.target());
    let Some(&first) = parameters.first() else { return false };
    let (float, is_vector) = (types.float_kind(first), types.is_vector(first));
    // Older back ends call the functions for `long double`, which on x86 is another type.
    if float == Some(FloatKind::Quad) && calls_library(name) && target.is_x86() && goal.loses(Feature::QuadLibraryCalls)
    {
        return true;
    }
    let is_fixed = |ty: &TypeId| types.shape(*ty).is_some_and(|(_, scalable)| !scalable);
    goal.loses(match name {
        "fshl" | "fshr" if types.int_bits(first).is_some_and(|bits| !bits.is_power_of_two()) => {
            Feature::OddFunnelShifts
        }
        // Older back ends call `__mulodi4` or `__muloti4`, which libgcc lacks.
        "smul.with.overflow" if !target.is_gpu() && types.int_bits(first) > Some(goal.layout.pointer_bits(0)) => {
            Feature::InlineOverflowProducts
        }
        "lrint" | "llrint" | "lround" | "llround"
            if float == Some(FloatKind::Half) && goal.loses(Feature::HalfToInteger) =>
        {
            Feature::HalfToInteger
        }
        "lrint" | "llrint" if is_vector => Feature::VectorRint,
        "lround" | "llround" if is_vector => Feature::VectorRound,
        "objectsize" if types.pointee(first).is_some_and(|pointee| types.plain_bits(pointee).is_none()) => {
            Feature::SizesOfAnyPointee
        }
        "experimental.gc.result" | "experimental.gc.relocate" => Feature::StatepointlessResults,
        _ if name.ends_with(".element.unordered.atomic") => Feature::PartialElements,
        "frexp" if is_vector => Feature::VectorFrexp,
        "memcpy.inline" | "memset.inline" => Feature::VariableInlineLength,
        _ if name.trim_start_matches("experimental.").starts_with("vp.")
            && parameters.iter().chain([&result]).any(is_fixed)
            && !target.is_any(&["riscv", "ve-"]) =>
        {
            Feature::PortablePredication
        }
        _ => return false,
    })
}

fn calls_library(name: &str) -> bool {
    libm::FUNCTIONS.contains(&name) && !matches!(name, "fabs" | "copysign")
        || matches!(name, "minnum" | "maxnum" | "roundeven" | "sincos")
}

impl Lowering<'_> {
    pub(super) fn has_gap(&self, site: &Site) -> bool {
        let name = site.intrinsic.short_name();
        let parameters: SmallVec<[_; 6]> = site.arguments.iter().map(|&value| self.type_of(value)).collect();
        let number = |value: Value| self.scope().unsigned(value);
        let is_spared = match *site.arguments {
            [_, _, length, _] if name.ends_with(".inline") => length.is_constant(),
            [_, _, length, size] if name.ends_with(".atomic") => {
                number(length).zip(number(size)).is_none_or(|(length, size)| length.is_multiple_of(size))
            }
            [statepoint, ..] if name.starts_with("experimental.gc.") => !statepoint.is_constant(),
            _ => false,
        };
        !is_spared && may_have_gap(self.module, self.goal, name, site.ty, &parameters)
    }
}
