//! The pointee types that the loader reads.

use bstr::ByteSlice;

use super::super::{named_struct, shading_type};
use super::is_metal;
use crate::air::{self, Description};
use crate::driver::prelude::*;
use crate::passes::pointers::{Guidance, Place};

pub static RULES: &[Rule] = &[Rule {
    id: "metal-pointees",
    kind: Meaning,
    applies: other("the pointee of a buffer, a texture, a sampler or an atomic's operand").only_if(is_metal),
    machines: Machines::All,
    treatment: Treatment::Encoded,
    why: "A parameter points to the type that its function's metadata names, and the operand of `air.atomic.*` to the \
          type in that name.",
    evidence: "docs/metal.md",
    hooks: &[Hook::Pass { stage: Stage::Output, run: suggest_pointees }],
}];

fn suggest_pointees(rewriter: &mut HeaderRewriter) {
    if rewriter.typed_pointers {
        return;
    }
    let mut pointees = stated_pointees(rewriter);
    for entry in air::entries(rewriter) {
        for parameter in entry.parameters(rewriter) {
            let handle = handle_name(parameter).map(|name| named_struct(&rewriter.types, &name));
            pointees.extend(parameter.index().map(|index| Place::Parameter(entry.function, index)).zip(handle));
        }
    }
    if !pointees.is_empty() {
        rewriter.log.note();
    }
    rewriter.plan_mut::<Guidance>().suggest(pointees);
}

/// The scalars and vectors that buffers are said to hold, and the operands of atomics.
pub fn stated_pointees(module: &Header) -> Vec<(Place, TypeId)> {
    let mut pointees = Vec::new();
    for entry in air::entries(module) {
        pointees.extend(entry.parameters(module).filter_map(|parameter| {
            let element = shading_type(&module.types, parameter.text("air.arg_type_name")?.to_str().ok()?)?;
            Some((Place::Parameter(entry.function, parameter.index()?), element))
        }));
    }
    for (id, function) in module.iter_globals() {
        if let Some(data) = atomic_type(&function.name) {
            // Only a compare-exchange has a second pointer, to the value that it expects.
            pointees.extend([0, 1].map(|index| (Place::Parameter(id, index), data)));
        }
    }
    pointees
}

/// The struct without a body that stands for a `sampler`, a `texture2d_array<float, read>` or the like.
fn handle_name(parameter: Description) -> Option<String> {
    let name = parameter.text("air.arg_type_name")?.to_str().ok()?;
    if name == "sampler" && parameter.has("air.sampler") {
        return Some("struct._sampler_t".into());
    }
    let (class, _) = name.split_once('<').filter(|_| parameter.has("air.texture"))?;
    let (family, shape) = ["texture", "depth"].iter().find_map(|own| Some((own, class.strip_prefix(own)?)))?;
    let shape = if shape == "_buffer" { "buffer_1d" } else { shape };
    Some(format!("struct._{family}_{shape}_t"))
}

fn atomic_type(symbol: &[u8]) -> Option<TypeId> {
    match symbol.strip_prefix(b"air.atomic.")?.rsplit_once_str(".")?.1 {
        b"i32" => Some(TypeId::I32),
        b"i64" => Some(TypeId::I64),
        b"f32" => Some(TypeId::FLOAT),
        _ => None,
    }
}
