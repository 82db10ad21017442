//! Integer intrinsics as plain arithmetic. Every expansion works on vectors too, and none shifts by the full width.

use super::IntrinsicCall;
use super::lanes::defined_arguments;
use crate::driver::prelude::*;
use crate::ir::Predicate::*;
use crate::limits::BITWISE_WIDTH;
use crate::version::IntrinsicId::*;

pub fn expand(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let id = call.intrinsic.id()?;
    let ty = call.ty;
    let bits = rewriter.types().int_bits(rewriter.type_of(*call.arguments.first()?))?;
    let is_signed = matches!(id, Scmp | SshlSat | SmulFix | SmulFixSat | SdivFix | SdivFixSat);
    Some(match (id, defined_arguments(rewriter, &call.arguments).as_slice()) {
        (Smax, &[a, b]) => rewriter.pick(Sgt, a, b),
        (Smin, &[a, b]) => rewriter.pick(Slt, a, b),
        (Umax, &[a, b]) => rewriter.pick(Ugt, a, b),
        (Umin, &[a, b]) => rewriter.pick(Ult, a, b),
        (Abs, &[a, _]) => {
            let is_negative = rewriter.compare_with(Slt, a, 0);
            let negated = rewriter.negate(a);
            rewriter.select(is_negative, negated, a)
        }
        (Scmp | Ucmp, &[a, b]) => {
            let [greater, less] = if is_signed { [Sgt, Slt] } else { [Ugt, Ult] }.map(|predicate| {
                let holds = rewriter.compare(predicate, a, b);
                rewriter.cast(Cast::ZExt, holds, ty)
            });
            rewriter.sub(greater, less)
        }
        (Fshl | Fshr, &[high, low, amount]) => funnel_shift(rewriter, id == Fshl, high, low, amount, bits),
        (UaddSat, &[a, b]) => {
            let room = rewriter.not(a);
            let addend = rewriter.pick(Ult, b, room);
            rewriter.add(a, addend)
        }
        (UsubSat, &[a, b]) => {
            let minuend = rewriter.pick(Ugt, a, b);
            rewriter.sub(minuend, b)
        }
        (SaddSat | SsubSat, &[a, b]) => {
            let (result, overflows) = signed_sum(rewriter, id == SaddSat, a, b);
            let limit = limit_with_sign_of(rewriter, a, bits);
            rewriter.select(overflows, limit, result)
        }
        (UshlSat | SshlSat, &[a, amount]) => {
            let shifted = rewriter.shl(a, amount);
            let back = if is_signed { rewriter.ashr(shifted, amount) } else { rewriter.lshr(shifted, amount) };
            let is_exact = rewriter.compare(Eq, a, back);
            let limit = if is_signed { limit_with_sign_of(rewriter, a, bits) } else { rewriter.int(ty, -1) };
            rewriter.select(is_exact, shifted, limit)
        }
        (
            SaddWithOverflow | SsubWithOverflow | SmulWithOverflow | UaddWithOverflow | UsubWithOverflow
            | UmulWithOverflow,
            &[a, b],
        ) => {
            let (result, overflows) = with_overflow(rewriter, id, a, b, bits);
            rewriter.assemble(ty, &[result, overflows])
        }
        (SmulFix | UmulFix | SmulFixSat | UmulFixSat | SdivFix | UdivFix | SdivFixSat | UdivFixSat, &[a, b, scale]) => {
            let scale = rewriter.scope().unsigned(scale).filter(|&scale| scale <= bits.into())?;
            fixed_point(rewriter, id, is_signed, [a, b], scale as i64, bits)
        }
        (Bitreverse, &[a]) if bits <= BITWISE_WIDTH => reverse_bits(rewriter, a, bits),
        (Clmul | Pdep | Pext, &[a, b]) if bits <= BITWISE_WIDTH => bit_by_bit(rewriter, id, a, b, bits),
        _ => return None,
    })
}

fn funnel_shift(rewriter: &mut Rewriter, is_left: bool, high: Value, low: Value, amount: Value, bits: u32) -> Value {
    if bits == 1 {
        return if is_left { high } else { low };
    }
    let ty = rewriter.type_of(high);
    let last = i64::from(bits) - 1;
    let (amount, rest) = match rewriter.scope().uniform_unsigned(amount) {
        Some(known) => {
            let known = (known % u64::from(bits)) as i64;
            (rewriter.int(ty, known), rewriter.int(ty, last - known))
        }
        None => {
            let amount = if bits.is_power_of_two() {
                rewriter.binary_with(Binary::And, amount, last)
            } else {
                rewriter.binary_with(Binary::URem, amount, last + 1)
            };
            let last = rewriter.int(ty, last);
            (amount, rewriter.sub(last, amount))
        }
    };
    // The other operand moves by one and then by the rest, which together may be the full width.
    let (near, far, towards, away) =
        if is_left { (high, low, Binary::Shl, Binary::LShr) } else { (low, high, Binary::LShr, Binary::Shl) };
    let near = rewriter.binary(towards, near, amount);
    let far = rewriter.binary_with(away, far, 1);
    let far = rewriter.binary(away, far, rest);
    rewriter.or(near, far)
}

/// The least signed number if a value is negative, else the greatest.
fn limit_with_sign_of(rewriter: &mut Rewriter, value: Value, bits: u32) -> Value {
    let ty = rewriter.type_of(value);
    let sign = rewriter.binary_with(Binary::AShr, value, i64::from(bits) - 1);
    let greatest = rewriter.mask(ty, 0..bits - 1);
    rewriter.xor(sign, greatest)
}

/// A sum or a difference, and whether it overflows.
fn signed_sum(rewriter: &mut Rewriter, is_addition: bool, a: Value, b: Value) -> (Value, Value) {
    let result = if is_addition { rewriter.add(a, b) } else { rewriter.sub(a, b) };
    let changed = rewriter.xor(result, a);
    let other = rewriter.xor(if is_addition { result } else { a }, b);
    let both = rewriter.and(changed, other);
    (result, rewriter.compare_with(Slt, both, 0))
}

fn widened(rewriter: &mut Rewriter, is_signed: bool, values: [Value; 2], bits: u32) -> [Value; 2] {
    let wide = rewriter.types().shaped_like(rewriter.type_of(values[0]), rewriter.types().int(bits));
    values.map(|value| rewriter.cast(if is_signed { Cast::SExt } else { Cast::ZExt }, value, wide))
}

fn with_overflow(rewriter: &mut Rewriter, id: IntrinsicId, a: Value, b: Value, bits: u32) -> (Value, Value) {
    match id {
        SaddWithOverflow | SsubWithOverflow => signed_sum(rewriter, id == SaddWithOverflow, a, b),
        UaddWithOverflow => {
            let sum = rewriter.add(a, b);
            (sum, rewriter.compare(Ult, sum, a))
        }
        UsubWithOverflow => (rewriter.sub(a, b), rewriter.compare(Ult, a, b)),
        _ => {
            let ty = rewriter.type_of(a);
            let [a, b] = widened(rewriter, id == SmulWithOverflow, [a, b], 2 * bits);
            let exact = rewriter.mul(a, b);
            let product = rewriter.cast(Cast::Trunc, exact, ty);
            let back = rewriter.resize(
                if id == SmulWithOverflow { Cast::SExt } else { Cast::ZExt },
                product,
                rewriter.type_of(exact),
            );
            (product, rewriter.compare(Ne, back, exact))
        }
    }
}

/// Computed exactly at twice the width, and rounded down as LLVM's back ends do.
fn fixed_point(
    rewriter: &mut Rewriter,
    id: IntrinsicId,
    is_signed: bool,
    [a, b]: [Value; 2],
    scale: i64,
    bits: u32,
) -> Value {
    let ty = rewriter.type_of(a);
    let [a, b] = widened(rewriter, is_signed, [a, b], 2 * bits);
    let mut result;
    if matches!(id, SmulFix | UmulFix | SmulFixSat | UmulFixSat) {
        let product = rewriter.mul(a, b);
        result = rewriter.binary_with(if is_signed { Binary::AShr } else { Binary::LShr }, product, scale);
    } else {
        let dividend = rewriter.binary_with(Binary::Shl, a, scale);
        result = rewriter.binary(if is_signed { Binary::SDiv } else { Binary::UDiv }, dividend, b);
        if is_signed {
            let multiple = rewriter.mul(result, b);
            let signs = rewriter.xor(dividend, b);
            let is_inexact = rewriter.compare(Ne, multiple, dividend);
            let is_negative = rewriter.compare_with(Slt, signs, 0);
            let rounds_down = rewriter.and(is_inexact, is_negative);
            let lower = rewriter.binary_with(Binary::Sub, result, 1);
            result = rewriter.select(rounds_down, lower, result);
        }
    }
    let wide = rewriter.type_of(result);
    if matches!(id, SmulFixSat | UmulFixSat | SdivFixSat | UdivFixSat) {
        let greatest = rewriter.mask(wide, 0..bits - u32::from(is_signed));
        result = rewriter.pick(if is_signed { Slt } else { Ult }, result, greatest);
        if is_signed {
            let least = rewriter.mask(wide, bits - 1..2 * bits);
            result = rewriter.pick(Sgt, result, least);
        }
    }
    rewriter.cast(Cast::Trunc, result, ty)
}

/// Swaps halves, then quarters, and so on, in the next power of two.
fn reverse_bits(rewriter: &mut Rewriter, value: Value, bits: u32) -> Value {
    let ty = rewriter.type_of(value);
    let width = bits.next_power_of_two();
    let wide = rewriter.types().shaped_like(ty, rewriter.types().int(width));
    let mut result = rewriter.cast(Cast::ZExt, value, wide);
    for step in (0..width.ilog2()).map(|level| 1u32 << level) {
        let mut words = vec![0u64; width.div_ceil(64) as usize];
        for bit in (0..width).filter(|bit| bit & step == 0) {
            words[bit as usize / 64] |= 1 << (bit % 64);
        }
        let mask = rewriter.bits(wide, &words);
        let down = rewriter.binary_with(Binary::LShr, result, step.into());
        let down = rewriter.and(down, mask);
        let up = rewriter.and(result, mask);
        let up = rewriter.binary_with(Binary::Shl, up, step.into());
        result = rewriter.or(down, up);
    }
    if width != bits {
        result = rewriter.binary_with(Binary::LShr, result, (width - bits).into());
    }
    rewriter.cast(Cast::Trunc, result, ty)
}

/// A carry-less product, a deposit or an extraction: one step for each bit of `b`.
fn bit_by_bit(rewriter: &mut Rewriter, id: IntrinsicId, a: Value, b: Value, bits: u32) -> Value {
    let ty = rewriter.type_of(a);
    // The count of the bits of `b` that are set below this one, which is always less than the width.
    let mut result = rewriter.null(ty);
    let mut set_below = rewriter.null(ty);
    for bit in 0..i64::from(bits) {
        let position = rewriter.int(ty, bit);
        let shifted = rewriter.binary_with(Binary::LShr, b, bit);
        let is_set = rewriter.binary_with(Binary::And, shifted, 1);
        let (source, destination) = match id {
            Clmul => (rewriter.mul(a, is_set), position),
            _ => {
                let (from, to) = if id == Pdep { (set_below, position) } else { (position, set_below) };
                let moved = rewriter.lshr(a, from);
                set_below = rewriter.add(set_below, is_set);
                (rewriter.and(moved, is_set), to)
            }
        };
        let placed = rewriter.shl(source, destination);
        result = rewriter.xor(result, placed);
    }
    result
}

/// Reverses the order of an integer's groups of `unit` bits, with a shift for each.
pub fn reverse_units(rewriter: &mut Rewriter, value: Value, unit: u32) -> Option<Value> {
    let ty = rewriter.type_of(value);
    let bits = rewriter.types().int_bits(ty).filter(|&bits| bits <= 128 && bits % unit == 0)?;
    let mask = rewriter.mask(ty, 0..unit);
    let mut reversed = rewriter.null(ty);
    for offset in (0..bits).step_by(unit as usize) {
        let lowered = rewriter.binary_with(Binary::LShr, value, offset.into());
        let group = rewriter.and(lowered, mask);
        let placed = rewriter.binary_with(Binary::Shl, group, (bits - unit - offset).into());
        reversed = rewriter.or(reversed, placed);
    }
    Some(reversed)
}
