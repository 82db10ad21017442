//! Arithmetic on `fp128`, as calls to the functions that libgcc and compiler-rt have for it.

use super::{IntrinsicCall, call_library};
use crate::driver::prelude::*;

/// The operations that look at more than the bits.
pub const OPCODES: &[Opcode] = {
    use Binary::*;
    use Cast::*;
    &[
        Opcode::Binary(FAdd),
        Opcode::Binary(FSub),
        Opcode::Binary(FMul),
        Opcode::Binary(FDiv),
        Opcode::Binary(FRem),
        Opcode::Compare,
        Opcode::Cast(FpToUi),
        Opcode::Cast(FpToSi),
        Opcode::Cast(UiToFp),
        Opcode::Cast(SiToFp),
        Opcode::Cast(FpTrunc),
        Opcode::Cast(FpExt),
    ]
};

pub fn call_runtime(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let Inst { op, ty, .. } = rewriter.body[id];
    let operands = rewriter.operands_of(id);
    let from = rewriter.type_of(operands[0]);
    let name = match op {
        _ if rewriter.types().is_vector(ty) => return None,
        Op::Binary(Binary::FAdd) => "__addtf3".into(),
        Op::Binary(Binary::FSub) => "__subtf3".into(),
        Op::Binary(Binary::FMul) => "__multf3".into(),
        Op::Binary(Binary::FDiv) => "__divtf3".into(),
        Op::Binary(Binary::FRem) => "fmodf128".into(),
        Op::Compare(predicate) => return Some(compare(rewriter, predicate, &operands)),
        Op::Cast(Cast::FpExt) if rewriter.types().float_kind(from) == Some(FloatKind::Half) => {
            let single = rewriter.cast(Cast::FpExt, operands[0], TypeId::FLOAT);
            return Some(call(rewriter, "__extendsftf2", ty, &[single]));
        }
        Op::Cast(Cast::FpTrunc) if rewriter.types().float_kind(ty) == Some(FloatKind::Half) => {
            let single = round_to_odd(rewriter, operands[0]);
            return Some(rewriter.cast(Cast::FpTrunc, single, ty));
        }
        Op::Cast(Cast::FpExt) => format!("__extend{}tf2", float_mode(rewriter.types(), from)?),
        Op::Cast(Cast::FpTrunc) => format!("__trunctf{}2", float_mode(rewriter.types(), ty)?),
        Op::Cast(cast @ (Cast::FpToSi | Cast::FpToUi)) => {
            let (mode, integer) = integer_mode(rewriter.types(), ty)?;
            let whole = call(
                rewriter,
                &format!("__fix{}tf{mode}", if cast == Cast::FpToUi { "uns" } else { "" }),
                integer,
                &operands,
            );
            return Some(rewriter.cast(Cast::Trunc, whole, ty));
        }
        Op::Cast(cast) => {
            let (mode, integer) = integer_mode(rewriter.types(), from)?;
            let (extension, infix) = if cast == Cast::UiToFp { (Cast::ZExt, "un") } else { (Cast::SExt, "") };
            let whole = rewriter.cast(extension, operands[0], integer);
            return Some(call(rewriter, &format!("__float{infix}{mode}tf"), ty, &[whole]));
        }
        _ => return None,
    };
    Some(call(rewriter, &name, ty, &operands))
}

/// The one intrinsic that the runtime has and the C library does not.
pub fn expand(rewriter: &mut Rewriter, intrinsic: &IntrinsicCall) -> Option<Value> {
    let [base, power] = intrinsic.arguments[..] else { return None };
    let is_scalar = rewriter.type_of(power) == TypeId::I32 && !rewriter.types().is_vector(intrinsic.ty);
    (intrinsic.intrinsic == IntrinsicId::Powi && is_scalar)
        .then(|| call(rewriter, "__powitf2", intrinsic.ty, &[base, power]))
}

fn call(rewriter: &mut Rewriter, name: &str, result: TypeId, arguments: &[Value]) -> Value {
    call_library(rewriter, name, result, arguments, &[Attr::Nounwind])
}

/// The `float` next toward zero, with its last bit set if it is inexact. That rounds to `half` as the number would.
fn round_to_odd(rewriter: &mut Rewriter, quad: Value) -> Value {
    let ty = rewriter.type_of(quad);
    let nearest = call(rewriter, "__trunctfsf2", TypeId::FLOAT, &[quad]);
    let back = call(rewriter, "__extendsftf2", ty, &[nearest]);
    let [is_below, is_above] = [Predicate::Olt, Predicate::Ogt].map(|own| compare(rewriter, own, &[back, quad]));
    let bits = rewriter.cast(Cast::Bitcast, nearest, TypeId::I32);
    let is_negative = rewriter.compare_with(Predicate::Slt, bits, 0);
    let is_beyond = rewriter.select(is_negative, is_below, is_above);
    let is_inexact = rewriter.or(is_below, is_above);
    let [step, sticky] = [is_beyond, is_inexact].map(|bit| rewriter.cast(Cast::ZExt, bit, TypeId::I32));
    let truncated = rewriter.sub(bits, step);
    let odd = rewriter.or(truncated, sticky);
    rewriter.cast(Cast::Bitcast, odd, TypeId::FLOAT)
}

/// GCC's name for a machine mode.
fn float_mode(types: &Types, ty: TypeId) -> Option<&'static str> {
    match types.float_kind(ty)? {
        FloatKind::Single => Some("sf"),
        FloatKind::Double => Some("df"),
        FloatKind::X86Extended => Some("xf"),
        _ => None,
    }
}

/// The narrowest mode that holds an integer, and its type.
fn integer_mode(types: &Types, ty: TypeId) -> Option<(&'static str, TypeId)> {
    let bits = types.int_bits(ty)?;
    [("si", 32), ("di", 64), ("ti", 128)]
        .into_iter()
        .find(|&(_, own)| bits <= own)
        .map(|(mode, own)| (mode, types.int(own)))
}

/// `__letf2` orders a NaN above everything, and `__getf2` below.
fn compare(rewriter: &mut Rewriter, predicate: Predicate, operands: &[Value]) -> Value {
    use Predicate::*;
    let (name, test) = match predicate {
        Oeq => ("__letf2", Eq),
        FUne => ("__letf2", Ne),
        Olt => ("__letf2", Slt),
        Ole => ("__letf2", Sle),
        FUgt => ("__letf2", Sgt),
        FUge => ("__letf2", Sge),
        Ogt => ("__getf2", Sgt),
        Oge => ("__getf2", Sge),
        FUlt => ("__getf2", Slt),
        FUle => ("__getf2", Sle),
        Uno => ("__unordtf2", Ne),
        Ord => ("__unordtf2", Eq),
        One | FUeq => {
            let either = if predicate == One { [Olt, Ogt] } else { [Uno, Oeq] };
            let [one, other] = either.map(|own| compare(rewriter, own, operands));
            return rewriter.or(one, other);
        }
        _ => return rewriter.int(TypeId::I1, i64::from(predicate == True)),
    };
    let order = call(rewriter, name, TypeId::I32, operands);
    rewriter.compare_with(test, order, 0)
}
