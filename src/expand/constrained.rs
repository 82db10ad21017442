//! Constrained floating-point operations as plain ones that no optimizer can fold, merge or move.
//!
//! The operands come from volatile loads and the result goes to a volatile store. So the operation runs once, where it
//! stands, under the rounding mode of that moment, and raises its exceptions there.

use super::predicated::FLOAT_PREDICATES;
use super::{IntrinsicCall, call_intrinsic, per_lane, through_memory};
use crate::driver::prelude::*;

#[derive(Clone, Copy)]
enum Operation {
    Binary(Binary),
    Cast(Cast),
    Compare { is_signalling: bool },
    Intrinsic(Intrinsic),
}

impl Operation {
    fn of(intrinsic: Intrinsic, release: Release) -> Option<Self> {
        let name = intrinsic.name().strip_prefix("llvm.experimental.constrained.")?;
        let plain = || Intrinsic::named(format!("llvm.{name}")).filter(|plain| plain.is_in(release));
        match name {
            "fcmp" | "fcmps" => Some(Self::Compare { is_signalling: name == "fcmps" }),
            // What stands in for the plain one heeds the rounding mode.
            "roundeven" => None,
            _ => (name.parse().ok().map(Self::Binary))
                .or_else(|| name.parse().ok().map(Self::Cast))
                .or_else(|| plain().map(Self::Intrinsic)),
        }
    }
}

/// Whether [`expand`] knows an intrinsic.
pub fn has_plain_form(intrinsic: Intrinsic, release: Release) -> bool {
    Operation::of(intrinsic, release).is_some()
}

pub fn expand(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let types = rewriter.types();
    let operation = Operation::of(call.intrinsic, rewriter.conversion.release)?;
    let (settings, operands): (Vec<Value>, Vec<Value>) = call.arguments.iter().partition(|own| own.is_node());
    if types.shape(rewriter.type_of(*operands.first()?)) != types.shape(call.ty) {
        return None;
    }
    let ty = types.scalar(call.ty);
    // A back end pads a short vector with lanes that could raise exceptions of their own.
    per_lane(rewriter, call.ty, &operands, |rewriter, operands| {
        let hidden: Vec<_> = operands.iter().map(|&operand| through_memory(rewriter, operand)).collect();
        let result = match (operation, hidden.as_slice()) {
            (Operation::Binary(operation), &[a, b]) => rewriter.binary(operation, a, b),
            (Operation::Cast(cast), &[value]) => convert(rewriter, cast, value, ty)?,
            (Operation::Compare { is_signalling }, &[a, b]) => {
                let predicate = float_predicate(rewriter.scope().string(*settings.first()?)?)?;
                if is_signalling {
                    raise_invalid_if_unordered(rewriter, a, b);
                }
                rewriter.compare(predicate, a, b)
            }
            (Operation::Intrinsic(plain), _) => call_intrinsic(rewriter, plain, ty, &hidden)?,
            _ => return None,
        };
        Some(through_memory(rewriter, result))
    })
}

fn float_predicate(name: &[u8]) -> Option<Predicate> {
    Predicate::from_repr(FLOAT_PREDICATES.iter().position(|own| own.as_bytes() == name)? as u8)
}

/// A plain comparison is quiet about a quiet NaN, but converting one to an integer is not.
fn raise_invalid_if_unordered(rewriter: &mut Rewriter, a: Value, b: Value) {
    let is_unordered = rewriter.compare(Predicate::Uno, a, b);
    let not_a_number = rewriter.bits(TypeId::FLOAT, &[f32::NAN.to_bits().into()]);
    let zero = rewriter.null(TypeId::FLOAT);
    let chosen = rewriter.select(is_unordered, not_a_number, zero);
    let hidden = through_memory(rewriter, chosen);
    let converted = rewriter.cast(Cast::FpToSi, hidden, TypeId::I32);
    through_memory(rewriter, converted);
}

/// Back ends compute an unsigned conversion with arithmetic that is right only when it rounds to nearest, and that
/// raises exceptions of its own. So it is made from a signed one.
fn convert(rewriter: &mut Rewriter, cast: Cast, value: Value, ty: TypeId) -> Option<Value> {
    let types = rewriter.types();
    let source = rewriter.type_of(value);
    let is_native = |float: TypeId| [TypeId::FLOAT, TypeId::DOUBLE].contains(&float);
    let width = |float: TypeId| types.float_kind(float).map(FloatKind::bits);
    Some(match (cast, types.int_bits(source), types.int_bits(ty)) {
        (Cast::UiToFp, Some(..64), _) => {
            let wide = rewriter.cast(Cast::ZExt, value, TypeId::I64);
            let hidden = through_memory(rewriter, wide);
            rewriter.cast(Cast::SiToFp, hidden, ty)
        }
        (Cast::UiToFp, Some(64), _) if is_native(ty) => float_of_unsigned(rewriter, value, ty),
        (Cast::FpToUi, _, Some(..64)) => {
            let wide = rewriter.cast(Cast::FpToSi, value, TypeId::I64);
            let hidden = through_memory(rewriter, wide);
            rewriter.cast(Cast::Trunc, hidden, ty)
        }
        (Cast::FpToUi, _, Some(64)) if source != TypeId::HALF => unsigned_of_float(rewriter, value),
        (Cast::FpExt, ..) if width(source) >= width(ty) => return None,
        (Cast::FpTrunc, ..) if width(source) <= width(ty) => return None,
        _ => rewriter.cast(cast, value, ty),
    })
}

/// A number with its top bit set is halved first. Its lowest bit stays, since it decides the rounding.
fn float_of_unsigned(rewriter: &mut Rewriter, value: Value, ty: TypeId) -> Value {
    let is_large = rewriter.compare_with(Predicate::Slt, value, 0);
    let half = rewriter.binary_with(Binary::LShr, value, 1);
    let lowest = rewriter.binary_with(Binary::And, value, 1);
    let sticky_half = rewriter.or(half, lowest);
    let signed = rewriter.select(is_large, sticky_half, value);
    let signed = through_memory(rewriter, signed);
    let float = rewriter.cast(Cast::SiToFp, signed, ty);
    let twice = rewriter.binary(Binary::FAdd, float, float);
    rewriter.select(is_large, twice, float)
}

/// From a number of 2^63 or more, that much is subtracted first, which is exact.
fn unsigned_of_float(rewriter: &mut Rewriter, value: Value) -> Value {
    let ty = rewriter.type_of(value);
    let top_bit = rewriter.int(TypeId::I64, i64::MIN);
    let limit = rewriter.cast(Cast::UiToFp, top_bit, ty);
    let is_large = rewriter.compare(Predicate::Oge, value, limit);
    let zero = rewriter.null(ty);
    let excess = rewriter.select(is_large, limit, zero);
    let excess = through_memory(rewriter, excess);
    let rest = rewriter.binary(Binary::FSub, value, excess);
    let signed = rewriter.cast(Cast::FpToSi, rest, TypeId::I64);
    let restored = rewriter.xor(signed, top_bit);
    rewriter.select(is_large, restored, signed)
}
