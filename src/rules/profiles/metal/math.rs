//! Intrinsics as the `air.*` functions that Apple's compiler calls in their place.

use super::super::plain_intrinsic;
use super::is_metal;
use crate::driver::prelude::*;
use crate::expand::{self, call_declared, expand_with, per_lane};
use crate::version::IntrinsicId::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "metal-builtins",
        kind: BackEnd,
        applies: other("an intrinsic that AIR has a function for").only_if(is_metal),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a call to `air.*`, lane by lane. With the flag `afn`, a `float` takes the `air.fast_*` form.",
        evidence: "docs/metal.md",
        hooks: &[Hook::Call {
            callees: Callees::IntrinsicsWhere(|_, callee| {
                callee.intrinsic.and_then(Intrinsic::id).is_some_and(has_builtin)
            }),
            when: Named(|query, site| plain_intrinsic(query, site).map(Subject::Intrinsic)),
            fix: Some(|rewriter, site| call_builtin(rewriter, site).into()),
        }],
    },
    Rule {
        id: "metal-frem",
        kind: BackEnd,
        applies: other("`frem`").only_if(is_metal),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a call to `air.fmod`, as in Apple's own code.",
        evidence: "docs/metal.md",
        hooks: &[Hook::Instruction { opcodes: &[Opcode::Binary(Binary::FRem)], when: Always, fix: Some(call_fmod) }],
    },
    Rule {
        id: "metal-expanded-intrinsics",
        kind: BackEnd,
        applies: other("an intrinsic on floats that AIR has no function for").only_if(is_metal),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes arithmetic. A GPU has no C library for the back end to call.",
        evidence: "docs/metal.md",
        hooks: &[Hook::Call {
            callees: Callees::IntrinsicsWhere(is_other_mathematics),
            when: Named(|query, site| plain_intrinsic(query, site).map(Subject::Intrinsic)),
            fix: Some(expand_mathematics),
        }],
    },
];

/// Where `willreturn` cannot be said, `readnone` would be taken away again and reported.
fn call_pure(rewriter: &mut Rewriter, symbol: &str, result: TypeId, arguments: &[Value]) -> Value {
    let attributes = [Attr::Nounwind, Attr::Willreturn, Attr::Readnone];
    let count = if rewriter.conversion.lacks_attribute(Attr::Willreturn) { 1 } else { attributes.len() };
    call_declared(rewriter, symbol, result, arguments, &attributes[..count])
}

/// A function on `half` and `float`.
#[derive(Clone, Copy)]
struct FloatFunction {
    name: &'static str,
    has_half_form: bool,
    has_fast_form: bool,
}

impl FloatFunction {
    fn of(id: IntrinsicId) -> Option<Self> {
        let name = match id {
            Acos | Asin | Atan | Atan2 | Ceil | Cos | Cosh | Exp | Exp10 | Exp2 | Fabs | Floor | Fma | Log | Log10
            | Log2 | Pow | Rint | Round | Sin | Sinh | Sqrt | Tan | Tanh | Trunc => Intrinsic::from(id).short_name(),
            Maxnum => "fmax",
            Minnum => "fmin",
            Nearbyint | Roundeven => "rint",
            _ => return None,
        };
        Some(Self { name, has_half_form: id != Round, has_fast_form: !matches!(id, Fabs | Fma | Maxnum | Minnum) })
    }

    fn call(self, rewriter: &mut Rewriter, flags: Flags, ty: TypeId, arguments: &[Value]) -> Option<Value> {
        let scalar = rewriter.types().scalar(ty);
        let (computed, suffix) = match rewriter.types().float_kind(ty)? {
            FloatKind::Half if self.has_half_form => (TypeId::HALF, "f16"),
            // Rounding a sum first to `float` and then to `bfloat` can differ from rounding it once.
            FloatKind::BFloat if self.name == "fma" => return None,
            FloatKind::Half | FloatKind::BFloat | FloatKind::Single => (TypeId::FLOAT, "f32"),
            _ => return None,
        };
        let is_fast = self.has_fast_form && scalar == TypeId::FLOAT && flags.contains(Flags::AFN);
        let symbol = format!("air.{}{}.{suffix}", if is_fast { "fast_" } else { "" }, self.name);
        per_lane(rewriter, ty, arguments, |rewriter, lanes| {
            let widened: Vec<_> = lanes.iter().map(|&lane| rewriter.cast(Cast::FpExt, lane, computed)).collect();
            let result = call_pure(rewriter, &symbol, computed, &widened);
            Some(rewriter.cast(Cast::FpTrunc, result, scalar))
        })
    }
}

/// The function on integers, and how many of the intrinsic's operands it takes.
fn integer_function(id: IntrinsicId) -> Option<(&'static str, usize)> {
    Some(match id {
        Abs => ("abs.s", 1),
        Bitreverse => ("reverse_bits", 1),
        Ctlz => ("clz", 2),
        Cttz => ("ctz", 2),
        Ctpop => ("popcount", 1),
        _ => return None,
    })
}

fn has_builtin(id: IntrinsicId) -> bool {
    FloatFunction::of(id).is_some() || integer_function(id).is_some()
}

fn call_builtin(rewriter: &mut Rewriter, site: &CallSite) -> Option<Value> {
    let id = site.callee.intrinsic?.id()?;
    if let Some(function) = FloatFunction::of(id) {
        return function.call(rewriter, site.flags, site.ty, &site.arguments);
    }
    let (name, count) = integer_function(id)?;
    let bits = rewriter.types().int_bits(site.ty).filter(|&bits| bits <= 64)?;
    let width = bits.next_power_of_two().max(8);
    let scalar = rewriter.types().scalar(site.ty);
    let wide = rewriter.types().int(width);
    let symbol = format!("air.{name}.i{width}");
    let excess = i64::from(width - bits);
    per_lane(rewriter, site.ty, &site.arguments[..1], |rewriter, lane| {
        let mut value = rewriter.cast(if id == Abs { Cast::SExt } else { Cast::ZExt }, lane[0], wide);
        if id == Cttz && excess != 0 {
            value = rewriter.binary_with(Binary::Or, value, 1 << bits);
        }
        let zero_is_poison = rewriter.null(TypeId::I1);
        let result = call_pure(rewriter, &symbol, wide, &[value, zero_is_poison][..count]);
        let result = match id {
            Ctlz if excess != 0 => rewriter.binary_with(Binary::Sub, result, excess),
            Bitreverse if excess != 0 => rewriter.binary_with(Binary::LShr, result, excess),
            _ => result,
        };
        Some(rewriter.cast(Cast::Trunc, result, scalar))
    })
}

fn call_fmod(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let operands = rewriter.operands_of(id);
    let fmod = FloatFunction { name: "fmod", has_half_form: true, has_fast_form: false };
    fmod.call(rewriter, Flags::NONE, rewriter.body[id].ty, &operands).into()
}

/// Apple's own code has `llvm.fmuladd` and no other intrinsic on floats.
fn is_other_mathematics(query: &Query, callee: Callee) -> bool {
    let types = query.types();
    let takes_float = types.signature(callee.signature).parameters.iter().any(|&ty| types.float_kind(ty).is_some());
    let is_generic = |intrinsic: Intrinsic| !Intrinsic::is_target_symbol(intrinsic.name().as_bytes());
    let is_other = |intrinsic: Intrinsic| intrinsic.id().is_none_or(|id| id != Fmuladd && !has_builtin(id));
    takes_float && callee.intrinsic.is_some_and(|intrinsic| is_generic(intrinsic) && is_other(intrinsic))
}

fn expand_mathematics(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    expand_with(rewriter, site, |rewriter, call| match (call.intrinsic.id()?, call.arguments.as_slice()) {
        (id @ (Lround | Llround | Lrint | Llrint), &[value]) => {
            let rounding = FloatFunction::of(if matches!(id, Lround | Llround) { Round } else { Rint })?;
            let whole = rounding.call(rewriter, Flags::NONE, rewriter.type_of(value), &[value])?;
            Some(rewriter.cast(Cast::FpToSi, whole, call.ty))
        }
        (Powi, &[base, power]) => integer_power(rewriter, call.flags, base, power),
        _ => [expand::hints::expand, expand::floats::expand, expand::reductions::expand, expand::memory::expand]
            .into_iter()
            .find_map(|family| family(rewriter, call)),
    })
}

/// A large power is rounded on its way to a float, so the sign comes from the integer.
fn integer_power(rewriter: &mut Rewriter, flags: Flags, base: Value, power: Value) -> Option<Value> {
    let ty = rewriter.type_of(base);
    if rewriter.types().is_vector(rewriter.type_of(power)) || rewriter.types().float_kind(ty)?.bits() > 32 {
        return None;
    }
    let wide = rewriter.types().shaped_like(ty, TypeId::FLOAT);
    let base = rewriter.cast(Cast::FpExt, base, wide);
    let exponent = rewriter.cast(Cast::SiToFp, power, TypeId::FLOAT);
    let exponent = rewriter.splat(exponent, wide);
    let magnitude = FloatFunction::of(Fabs)?.call(rewriter, flags, wide, &[base])?;
    let magnitude = FloatFunction::of(Pow)?.call(rewriter, flags, wide, &[magnitude, exponent])?;
    let signed = expand::call_intrinsic(rewriter, Copysign, wide, &[magnitude, base])?;
    let is_odd = rewriter.cast(Cast::Trunc, power, TypeId::I1);
    let result = rewriter.select(is_odd, signed, magnitude);
    Some(rewriter.cast(Cast::FpTrunc, result, ty))
}
