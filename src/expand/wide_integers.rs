//! Arithmetic on integers wider than 128 bits, in operations that old back ends can compile.

use super::call_intrinsic;
use crate::driver::prelude::*;

/// What the runtime libraries of back ends can do.
pub const NATIVE_BITS: u32 = 128;

pub fn multiply(rewriter: &mut Rewriter, a: Value, b: Value, bits: u32) -> Value {
    let ty = rewriter.type_of(a);
    let word_bits = rewriter.conversion.source_layout.pointer_bits(0).clamp(32, 64);
    let word = rewriter.types().int(word_bits);
    let double = rewriter.types().int(2 * word_bits);
    let [a, b] = [a, b].map(|factor| {
        let word_at = |shift: u32| {
            let shifted = rewriter.binary_with(Binary::LShr, factor, shift.into());
            let narrow = rewriter.cast(Cast::Trunc, shifted, word);
            (shift, rewriter.cast(Cast::ZExt, narrow, double))
        };
        (0..bits).step_by(word_bits as usize).map(word_at).collect::<Vec<_>>()
    });
    let mut sum = rewriter.null(ty);
    for (&(a_shift, a), &(b_shift, b)) in
        a.iter().flat_map(|a| b.iter().map(move |b| (a, b))).filter(|(a, b)| a.0 + b.0 < bits)
    {
        let product = rewriter.mul(a, b);
        let product = rewriter.cast(Cast::ZExt, product, ty);
        let placed = rewriter.binary_with(Binary::Shl, product, (a_shift + b_shift).into());
        sum = rewriter.add(sum, placed);
    }
    sum
}

fn negated_if(rewriter: &mut Rewriter, condition: Value, value: Value) -> Value {
    let negated = rewriter.negate(value);
    rewriter.select(condition, negated, value)
}

/// Long division, one bit at a time. The quotient takes the place of the dividend as that is shifted out.
pub fn divide(rewriter: &mut Rewriter, operation: Binary, a: Value, b: Value, bits: u32) -> Option<Value> {
    if matches!(operation, Binary::SDiv | Binary::SRem) {
        let [a_is_negative, b_is_negative] = [a, b].map(|value| rewriter.compare_with(Predicate::Slt, value, 0));
        let a = negated_if(rewriter, a_is_negative, a);
        let b = negated_if(rewriter, b_is_negative, b);
        let is_quotient = operation == Binary::SDiv;
        let magnitude = divide(rewriter, if is_quotient { Binary::UDiv } else { Binary::URem }, a, b, bits)?;
        let is_negative = if is_quotient { rewriter.xor(a_is_negative, b_is_negative) } else { a_is_negative };
        return Some(negated_if(rewriter, is_negative, magnitude));
    }
    let ty = rewriter.type_of(a);
    let zero = rewriter.null(ty);
    let steps = rewriter.int(TypeId::I32, bits.into());
    let before = rewriter.current_block();
    let step = rewriter.new_block();
    let done = rewriter.new_block();
    rewriter.branch(step);
    rewriter.enter(step);
    let phis = [(ty, a), (ty, zero), (TypeId::I32, steps)]
        .map(|(ty, start)| rewriter.phi(ty, &[(start, before), (start, step)]));
    let [quotient, remainder, left] = phis;
    let overflows = rewriter.compare_with(Predicate::Slt, remainder, 0);
    let incoming = rewriter.binary_with(Binary::LShr, quotient, i64::from(bits) - 1);
    let doubled = rewriter.binary_with(Binary::Shl, remainder, 1);
    let remainder = rewriter.or(doubled, incoming);
    let reaches = rewriter.compare(Predicate::Uge, remainder, b);
    let fits = rewriter.or(reaches, overflows);
    let reduced = rewriter.sub(remainder, b);
    let shifted = rewriter.binary_with(Binary::Shl, quotient, 1);
    let digit = rewriter.cast(Cast::ZExt, fits, ty);
    let next = [
        rewriter.or(shifted, digit),
        rewriter.select(fits, reduced, remainder),
        rewriter.binary_with(Binary::Sub, left, 1),
    ];
    for (phi, next) in phis.into_iter().zip(next) {
        rewriter.body.set_operand(phi.inst()?, 2, next);
    }
    let is_last = rewriter.compare_with(Predicate::Eq, next[2], 0);
    rewriter.branch_if(is_last, done, step);
    rewriter.enter(done);
    Some(if operation == Binary::UDiv { next[0] } else { next[1] })
}

/// The top 127 bits, with any bit below them folded into the lowest, round as the whole number does.
pub fn wide_to_float(
    rewriter: &mut Rewriter,
    is_signed: bool,
    value: Value,
    float: TypeId,
    bits: u32,
) -> Option<Value> {
    let ty = rewriter.type_of(value);
    let native = rewriter.types().int(NATIVE_BITS);
    let is_negative =
        if is_signed { rewriter.compare_with(Predicate::Slt, value, 0) } else { rewriter.null(TypeId::I1) };
    // With a `select` here, the scheduler of LLVM 3.4 gives up (ScheduleDAGRRList.cpp, `Queue is empty`).
    let sign = rewriter.cast(Cast::SExt, is_negative, ty);
    let flipped = rewriter.xor(value, sign);
    let magnitude = rewriter.sub(flipped, sign);
    let defined_for_zero = rewriter.null(TypeId::I1);
    let zeros = call_intrinsic(rewriter, IntrinsicId::Ctlz, ty, &[magnitude, defined_for_zero])?;
    let room = rewriter.int(ty, i64::from(bits - NATIVE_BITS) + 1);
    let excess = call_intrinsic(rewriter, IntrinsicId::UsubSat, ty, &[room, zeros])?;
    let top = rewriter.lshr(magnitude, excess);
    let back = rewriter.shl(top, excess);
    let is_inexact = rewriter.compare(Predicate::Ne, back, magnitude);
    let top = rewriter.cast(Cast::Trunc, top, native);
    let sticky = rewriter.cast(Cast::ZExt, is_inexact, native);
    let top = rewriter.or(top, sticky);
    let top = negated_if(rewriter, is_negative, top);
    let rounded = rewriter.cast(Cast::SiToFp, top, float);
    let power = rewriter.cast(Cast::Trunc, excess, TypeId::I32);
    call_intrinsic(rewriter, IntrinsicId::Ldexp, float, &[rounded, power])
}

/// No format has more than 113 significant bits, so scaling a large number down to 126 loses none.
pub fn float_to_wide(rewriter: &mut Rewriter, value: Value, ty: TypeId) -> Option<Value> {
    let float = rewriter.type_of(value);
    let native = rewriter.types().int(NATIVE_BITS);
    let pair = rewriter.types().tuple(&[float, TypeId::I32]);
    let parts = call_intrinsic(rewriter, IntrinsicId::Frexp, pair, &[value])?;
    let power = rewriter.extract(parts, 1);
    let zero = rewriter.null(TypeId::I32);
    let excess = rewriter.binary_with(Binary::Sub, power, i64::from(NATIVE_BITS) - 2);
    let excess = rewriter.pick(Predicate::Sgt, excess, zero);
    let down = rewriter.negate(excess);
    let scaled = call_intrinsic(rewriter, IntrinsicId::Ldexp, float, &[value, down])?;
    let top = rewriter.cast(Cast::FpToSi, scaled, native);
    let top = rewriter.cast(Cast::SExt, top, ty);
    let shift = rewriter.cast(Cast::ZExt, excess, ty);
    Some(rewriter.shl(top, shift))
}
