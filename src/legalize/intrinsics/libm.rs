//! Intrinsics that a back end would turn into calls to the C library, turned into those calls.

use super::Site;
use crate::ir::*;
use crate::legalize::lower::Lowering;
use crate::version::Attr;

/// Each has the C function's name for `double`.
pub(super) const FUNCTIONS: [&str; 33] = [
    "acos",
    "asin",
    "atan",
    "atan2",
    "ceil",
    "copysign",
    "cos",
    "cosh",
    "exp",
    "exp10",
    "exp2",
    "fabs",
    "floor",
    "fma",
    "frexp",
    "ldexp",
    "llrint",
    "llround",
    "log",
    "log10",
    "log2",
    "lrint",
    "lround",
    "nearbyint",
    "pow",
    "rint",
    "round",
    "sin",
    "sinh",
    "sqrt",
    "tan",
    "tanh",
    "trunc",
];

impl Lowering<'_> {
    pub(super) fn library_function(&mut self, name: &str, site: &Site) -> Option<Value> {
        if name == "sincospi" && !self.module.target().is_gpu() {
            // C23 has each half, and few libraries have the pair.
            let part = self.type_of(site.arguments[0]);
            let parts =
                [self.each_lane_by_library("sinpi", part, site)?, self.each_lane_by_library("cospi", part, site)?];
            return Some(self.assemble(site.ty, &parts));
        }
        if let Some(name) = name.strip_prefix("experimental.constrained.") {
            return self.constrained_function(name, site);
        }
        if !FUNCTIONS.contains(&name) {
            return None;
        }
        if self.module.target().is_gpu() || self.types().is_scalable(site.ty) {
            return self.without_library(name, site);
        }
        if name == "frexp" {
            return self.library_frexp(site);
        }
        self.each_lane_by_library(name, site.ty, site)
    }

    /// The library heeds the rounding mode and raises exceptions, if no optimizer folds or moves the call.
    fn constrained_function(&mut self, name: &str, site: &Site) -> Option<Value> {
        let arguments = site.arguments.iter().copied().filter(|argument| !argument.is_node()).collect();
        let (site, start) = (Site { arguments, ..site.clone() }, self.body.order.len());
        // The casts to and from a wider type would have to be constrained too.
        let float = self.types().scalar(self.type_of(*site.arguments.first()?));
        let has_variant = self.variant(name, float).is_some_and(|(_, ty)| ty == float);
        (FUNCTIONS.contains(&name) && has_variant && !self.module.target().is_gpu()).then_some(())?;
        let result = self.each_lane_by_library(name, site.ty, &site)?;
        let strict = self.module.attributes.with(Attributes::NONE, Slot::FUNCTION, Attribute::flag(Attr::Strictfp));
        let Body { order, insts, .. } = &mut *self.body;
        for id in &order[start..] {
            if let Op::Call(call) = &mut insts[id.index()].op {
                call.attributes = strict;
            }
        }
        Some(result)
    }

    fn each_lane_by_library(&mut self, name: &str, ty: TypeId, site: &Site) -> Option<Value> {
        let scalar = self.types().scalar(ty);
        self.per_lane(ty, &site.arguments, |this, arguments| this.library_call(name, scalar, arguments))
    }

    /// The C function for a float type, and the type that it takes.
    fn variant(&self, name: &str, ty: TypeId) -> Option<(String, TypeId)> {
        let target = self.module.target();
        let prefix = if matches!(name, "exp10" | "sinpi" | "cospi") && target.is_darwin() { "__" } else { "" };
        let (suffix, ty) = match self.types().float_kind(ty)? {
            // A double has enough bits that rounding twice gives the same as rounding once.
            FloatKind::Half | FloatKind::BFloat if name == "fma" => ("", TypeId::DOUBLE),
            FloatKind::Half | FloatKind::BFloat | FloatKind::Single => ("f", TypeId::FLOAT),
            FloatKind::Double => ("", ty),
            FloatKind::Quad if target.is_x86() || target.is_any(&["powerpc", "ppc"]) => ("f128", ty),
            _ => ("l", ty),
        };
        Some((format!("{prefix}{name}{suffix}"), ty))
    }

    fn library_call(&mut self, name: &str, ty: TypeId, arguments: &[Value]) -> Option<Value> {
        let types = self.types();
        // `long long` is 64 bits everywhere, and holds whatever `long` would.
        let returns_integer = types.int_bits(ty).is_some();
        let name = if returns_integer && !name.starts_with("ll") { format!("l{name}") } else { name.into() };
        let (name, float) = self.variant(&name, self.type_of(arguments[0]))?;
        let convert = |&argument: &Value| match types.int_bits(self.type_of(argument)) {
            Some(bits) => (bits <= 32).then(|| self.cast(Cast::SExt, argument, TypeId::I32)),
            None => Some(self.cast(Cast::FpExt, argument, float)),
        };
        let arguments = arguments.iter().map(convert).collect::<Option<Vec<_>>>()?;
        let result =
            self.call_library(&name, if returns_integer { TypeId::I64 } else { float }, &arguments, &[Attr::Nounwind]);
        Some(if returns_integer { self.resize(Cast::SExt, result, ty) } else { self.cast(Cast::FpTrunc, result, ty) })
    }

    fn library_frexp(&mut self, site: &Site) -> Option<Value> {
        let (value, power_type) = (site.arguments[0], self.types().member(site.ty, 1)?);
        let (name, float) = self
            .variant("frexp", self.type_of(value))
            .filter(|&(_, ty)| ty == self.type_of(value) && !self.types().is_vector(ty))?;
        let space = self.goal.layout.stack_space;
        let slot = self.stack_slot(TypeId::I32, space);
        let fraction = self.call_library(&name, float, &[value, slot], &[Attr::Nounwind]);
        let power = self.load(TypeId::I32, slot, Access::PLAIN);
        let power = self.resize(Cast::SExt, power, power_type);
        Some(self.assemble(site.ty, &[fraction, power]))
    }

    /// A GPU has no library to call, and no library takes a scalable vector. Back ends then compute these from other
    /// intrinsics, and so do we.
    fn without_library(&mut self, name: &str, site: &Site) -> Option<Value> {
        let (value, ty) = (site.arguments[0], self.type_of(site.arguments[0]));
        let rounding = match name {
            "lrint" | "llrint" => "llvm.rint",
            "lround" | "llround" => "llvm.round",
            _ => return None,
        };
        let rounded =
            self.intrinsic(rounding, ty, &[value]).filter(|_| self.types().shape(ty) == self.types().shape(site.ty))?;
        Some(self.cast(Cast::FpToSi, rounded, site.ty))
    }
}
