//! `bfloat` by way of `float`, of which it is the upper half.
//!
//! A `float` has more than twice the precision and the same range. So rounding its sum, product, quotient or root once
//! more gives what one rounding would. Anything else is first rounded to odd, which keeps that true.

use super::{IntrinsicCall, call_intrinsic, call_intrinsic_with_flags};
use crate::driver::prelude::*;

const SIGN: i64 = -0x8000;
const QUIET: i64 = 0x40;
/// The bits of a `float`'s significand.
const PRECISION: i64 = 24;

/// Whether it is `bfloat`, or a vector of it.
#[inline]
pub fn is_bfloat(types: &Types, ty: TypeId) -> bool {
    types.float_kind(ty) == Some(FloatKind::BFloat)
}

/// The same shape as a value, with another element.
fn like(rewriter: &Rewriter, value: Value, scalar: TypeId) -> TypeId {
    rewriter.types().shaped_like(rewriter.type_of(value), scalar)
}

pub fn bits_of(rewriter: &mut Rewriter, value: Value) -> Value {
    rewriter.cast(Cast::Bitcast, value, like(rewriter, value, TypeId::I16))
}

pub fn from_bits(rewriter: &mut Rewriter, bits: Value) -> Value {
    let bfloat = rewriter.types().intern(Type::Float(FloatKind::BFloat));
    rewriter.cast(Cast::Bitcast, bits, like(rewriter, bits, bfloat))
}

pub fn negate(rewriter: &mut Rewriter, value: Value) -> Value {
    let bits = bits_of(rewriter, value);
    let negated = rewriter.binary_with(Binary::Xor, bits, SIGN);
    from_bits(rewriter, negated)
}

/// A `bfloat` as a `float`, and any other value as it is.
pub fn widen(rewriter: &mut Rewriter, value: Value) -> Value {
    if !is_bfloat(rewriter.types(), rewriter.type_of(value)) {
        return value;
    }
    let bits = bits_of(rewriter, value);
    let low = rewriter.cast(Cast::ZExt, bits, like(rewriter, value, TypeId::I32));
    let high = rewriter.binary_with(Binary::Shl, low, 16);
    rewriter.cast(Cast::Bitcast, high, like(rewriter, value, TypeId::FLOAT))
}

/// The nearest `bfloat` to a `float` or a wider number, and of two the even one.
pub fn narrow(rewriter: &mut Rewriter, value: Value) -> Value {
    let float = to_odd_float(rewriter, value);
    let bits = rewriter.cast(Cast::Bitcast, float, like(rewriter, value, TypeId::I32));
    let upper = rewriter.binary_with(Binary::LShr, bits, 16);
    let is_odd = rewriter.binary_with(Binary::And, upper, 1);
    let almost_half = rewriter.binary_with(Binary::Add, bits, 0x7FFF);
    let carried = rewriter.add(almost_half, is_odd);
    let rounded = rewriter.binary_with(Binary::LShr, carried, 16);
    // A NaN could carry into its sign, or have no payload left.
    let is_nan = rewriter.compare(Predicate::Uno, float, float);
    let quiet = rewriter.binary_with(Binary::Or, upper, QUIET);
    let chosen = rewriter.select(is_nan, quiet, rounded);
    let bits = rewriter.cast(Cast::Trunc, chosen, like(rewriter, value, TypeId::I16));
    from_bits(rewriter, bits)
}

fn to_odd_float(rewriter: &mut Rewriter, value: Value) -> Value {
    let ty = rewriter.type_of(value);
    let float = like(rewriter, value, TypeId::FLOAT);
    if ty == float {
        return value;
    }
    let nearest = rewriter.cast(Cast::FpTrunc, value, float);
    let back = rewriter.cast(Cast::FpExt, nearest, ty);
    let is_short = rewriter.compare(Predicate::Olt, back, value);
    let is_beyond = rewriter.compare(Predicate::Ogt, back, value);
    to_odd(rewriter, nearest, TypeId::I32, is_short, is_beyond)
}

/// Of the two floats around an exact number, the one whose last bit is set. `nearest` is one of the two, and is below
/// or above the number as the conditions say. If neither holds, it is exact.
fn to_odd(rewriter: &mut Rewriter, nearest: Value, integer: TypeId, is_below: Value, is_above: Value) -> Value {
    let integer = like(rewriter, nearest, integer);
    let bits = rewriter.cast(Cast::Bitcast, nearest, integer);
    let is_negative = rewriter.compare_with(Predicate::Slt, bits, 0);
    let is_too_large = rewriter.select(is_negative, is_below, is_above);
    let excess = rewriter.cast(Cast::ZExt, is_too_large, integer);
    let truncated = rewriter.sub(bits, excess);
    let is_inexact = rewriter.or(is_below, is_above);
    let sticky = rewriter.cast(Cast::ZExt, is_inexact, integer);
    let odd = rewriter.or(truncated, sticky);
    rewriter.cast(Cast::Bitcast, odd, rewriter.type_of(nearest))
}

pub fn from_integer(rewriter: &mut Rewriter, cast: Cast, value: Value) -> Option<Value> {
    let ty = rewriter.type_of(value);
    let width = i64::from(rewriter.types().int_bits(ty)?);
    let mut short = value;
    if width > PRECISION {
        // Clearing the low bits of a negative number rounds it down too, so setting the next one rounds both to odd.
        let magnitude = if cast == Cast::SiToFp {
            let sign = rewriter.binary_with(Binary::AShr, value, width - 1);
            rewriter.xor(value, sign)
        } else {
            value
        };
        let zero_is_defined = rewriter.null(TypeId::I1);
        let zeros = call_intrinsic(rewriter, IntrinsicId::Ctlz, ty, &[magnitude, zero_is_defined])?;
        let spare = rewriter.int(ty, width - PRECISION);
        let zeros = rewriter.pick(Predicate::Ult, zeros, spare);
        let lost = rewriter.sub(spare, zeros);
        let ones = rewriter.int(ty, -1);
        let kept = rewriter.shl(ones, lost);
        let low_mask = rewriter.not(kept);
        let low = rewriter.and(value, low_mask);
        let sticky = rewriter.add(low, low_mask);
        let marked = rewriter.or(value, sticky);
        short = rewriter.and(marked, kept);
    }
    let float = rewriter.cast(cast, short, like(rewriter, value, TypeId::FLOAT));
    Some(narrow(rewriter, float))
}

/// The product is exact as a `double`, and Knuth's two-sum tells which way the sum was rounded.
fn fused_multiply_add(rewriter: &mut Rewriter, operands: [Value; 3]) -> Value {
    let double = like(rewriter, operands[0], TypeId::DOUBLE);
    let [left, right, addend] = operands.map(|operand| {
        let float = widen(rewriter, operand);
        rewriter.cast(Cast::FpExt, float, double)
    });
    let product = rewriter.binary(Binary::FMul, left, right);
    let sum = rewriter.binary(Binary::FAdd, product, addend);
    let addend_share = rewriter.binary(Binary::FSub, sum, product);
    let product_share = rewriter.binary(Binary::FSub, sum, addend_share);
    let addend_error = rewriter.binary(Binary::FSub, addend, addend_share);
    let product_error = rewriter.binary(Binary::FSub, product, product_share);
    let error = rewriter.binary(Binary::FAdd, product_error, addend_error);
    let zero = rewriter.null(double);
    let is_below = rewriter.compare(Predicate::Ogt, error, zero);
    let is_above = rewriter.compare(Predicate::Olt, error, zero);
    let odd = to_odd(rewriter, sum, TypeId::I64, is_below, is_above);
    narrow(rewriter, odd)
}

/// An intrinsic that computes with `bfloat`.
pub fn expand(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let magnitude = |rewriter: &mut Rewriter, value| {
        let bits = bits_of(rewriter, value);
        rewriter.binary_with(Binary::And, bits, !SIGN)
    };
    Some(match (call.intrinsic.id(), call.arguments.as_slice()) {
        (Some(IntrinsicId::Fabs), &[value]) => {
            let bits = magnitude(rewriter, value);
            from_bits(rewriter, bits)
        }
        (Some(IntrinsicId::Copysign), &[value, sign]) => {
            let bits = magnitude(rewriter, value);
            let sign = bits_of(rewriter, sign);
            let sign = rewriter.binary_with(Binary::And, sign, SIGN);
            let bits = rewriter.or(bits, sign);
            from_bits(rewriter, bits)
        }
        (Some(IntrinsicId::Fma), &[left, right, addend]) => fused_multiply_add(rewriter, [left, right, addend]),
        (Some(IntrinsicId::Fmuladd), &[left, right, addend]) => {
            let product = rewriter.binary(Binary::FMul, left, right);
            rewriter.binary(Binary::FAdd, product, addend)
        }
        _ => in_float(rewriter, call)?,
    })
}

fn in_float(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let types = rewriter.types();
    let widened = |ty: TypeId| if is_bfloat(types, ty) { types.shaped_like(ty, TypeId::FLOAT) } else { ty };
    let arguments: Vec<_> = call.arguments.iter().map(|&argument| widen(rewriter, argument)).collect();
    let narrow_to =
        |rewriter: &mut Rewriter, value, ty| if is_bfloat(types, ty) { narrow(rewriter, value) } else { value };
    let Some(results) = types.as_struct(call.ty) else {
        let result = call_intrinsic_with_flags(rewriter, call.intrinsic, call.flags, widened(call.ty), &arguments)?;
        return Some(narrow_to(rewriter, result, call.ty));
    };
    let ty = types.tuple(&results.fields.iter().copied().map(widened).collect::<Vec<_>>());
    let whole = call_intrinsic(rewriter, call.intrinsic, ty, &arguments)?;
    let member = |(&ty, index)| {
        let member = rewriter.extract(whole, index);
        narrow_to(rewriter, member, ty)
    };
    let members: Vec<_> = results.fields.iter().zip(0..).map(member).collect();
    Some(rewriter.assemble(call.ty, &members))
}
