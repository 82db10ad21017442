//! Floating-point intrinsics that comparisons and bit operations can compute exactly.

use super::lanes::defined_arguments;
use super::{IntrinsicCall, call_intrinsic, call_intrinsic_with_flags, through_memory};
use crate::driver::prelude::*;
use crate::ir::Predicate::*;
use crate::version::IntrinsicId::*;

/// A float type, or a vector of one, with the integer type of the same shape.
#[derive(Clone, Copy)]
struct Format {
    ty: TypeId,
    integer: TypeId,
    bits: u32,
    /// The position of the exponent's lowest bit.
    exponent: u32,
    /// The bits of the significand after its leading one. x86's format also stores that one, above them.
    fraction: u32,
}

impl Format {
    fn bias(self) -> i64 {
        (1 << (self.bits - 2 - self.exponent)) - 1
    }
}

fn format_of(rewriter: &Rewriter, ty: TypeId) -> Option<Format> {
    let types = rewriter.types();
    let kind = rewriter.types().float_kind(ty)?;
    let (exponent, fraction) =
        if kind == FloatKind::X86Extended { (64, 63) } else { kind.ieee_fields().map(|(_, bits)| (bits, bits))? };
    Some(Format { ty, integer: types.shaped_like(ty, types.int(kind.bits())), bits: kind.bits(), exponent, fraction })
}

pub fn expand(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let id = call.intrinsic.id()?;
    let ty = call.ty;
    let format = format_of(rewriter, rewriter.type_of(*call.arguments.first()?));
    Some(match (id, defined_arguments(rewriter, &call.arguments).as_slice()) {
        (Fmuladd, &[a, b, c]) => {
            let product = rewriter.emit_with_flags(Op::Binary(Binary::FMul), call.flags, ty, &[a, b]);
            rewriter.emit_with_flags(Op::Binary(Binary::FAdd), call.flags, ty, &[product, c])
        }
        (Minnum | Maxnum, &[a, b]) if format.is_none() => extreme_number(rewriter, id == Minnum, a, b),
        (Minnum | Maxnum | Minimum | Maximum | Minimumnum | Maximumnum, &[a, b]) => {
            extreme(rewriter, id, format?, a, b)
        }
        (Fabs, &[a]) => with_sign(rewriter, format?, a, None),
        (Copysign, &[a, sign]) => with_sign(rewriter, format?, a, Some(sign)),
        (Canonicalize, &[a]) => {
            let one = power_of_two(rewriter, format?, 0);
            let one = through_memory(rewriter, one);
            rewriter.binary(Binary::FMul, a, one)
        }
        // Outside constrained code the rounding mode is the default, which is to even.
        (Roundeven, &[a]) => call_intrinsic_with_flags(rewriter, IntrinsicId::Rint, call.flags, ty, &[a])?,
        (IsFpclass, &[a, classes]) => {
            let classes = rewriter.scope().unsigned(classes)?;
            classify(rewriter, a, classes)?
        }
        (FptosiSat | FptouiSat, &[a]) => saturate(rewriter, id == FptosiSat, format?, a, ty)?,
        (Powi, &[base, power])
            if rewriter.types().int_bits(rewriter.type_of(power)) < Some(32)
                && !rewriter.types().is_vector(rewriter.type_of(power)) =>
        {
            let power = rewriter.cast(Cast::SExt, power, TypeId::I32);
            call_intrinsic_with_flags(rewriter, IntrinsicId::Powi, call.flags, ty, &[base, power])?
        }
        (Ldexp, &[a, power]) => scale(rewriter, a, power)?,
        (Frexp, &[a]) => split_exponent(rewriter, format.filter(|format| format.exponent == format.fraction)?, a, ty)?,
        (Sincos, &[a]) => {
            let part = rewriter.type_of(a);
            let parts = [
                call_intrinsic_with_flags(rewriter, IntrinsicId::Sin, call.flags, part, &[a])?,
                call_intrinsic_with_flags(rewriter, IntrinsicId::Cos, call.flags, part, &[a])?,
            ];
            rewriter.assemble(ty, &parts)
        }
        (Modf, &[a]) => {
            let format = format?;
            let whole = call_intrinsic(rewriter, IntrinsicId::Trunc, rewriter.type_of(a), &[a])?;
            let is_whole = rewriter.compare(Oeq, a, whole);
            let zero = rewriter.null(format.ty);
            let rest = rewriter.binary(Binary::FSub, a, whole);
            let rest = rewriter.select(is_whole, zero, rest);
            let rest = with_sign(rewriter, format, rest, Some(a));
            rewriter.assemble(ty, &[rest, whole])
        }
        (ConvertToFp16, &[a])
            if rewriter.conversion.has(Feature::Half)
                && format?.bits > 16
                && !rewriter.types().is_vector(format?.ty) =>
        {
            let half = rewriter.cast(Cast::FpTrunc, a, TypeId::HALF);
            rewriter.cast(Cast::Bitcast, half, ty)
        }
        (ConvertFromFp16, &[a]) if format_of(rewriter, ty)?.bits > 16 && !rewriter.types().is_vector(ty) => {
            let narrow = match ty != TypeId::FLOAT && call.intrinsic.is_in(rewriter.conversion.release) {
                true => call_intrinsic(rewriter, call.intrinsic, TypeId::FLOAT, &[a])?,
                false => rewriter.cast(Cast::Bitcast, a, TypeId::HALF),
            };
            rewriter.cast(Cast::FpExt, narrow, ty)
        }
        _ => return None,
    })
}

/// 2 to a power, or infinity if that is too large. The power must not be below the normal range.
fn power_of_two(rewriter: &mut Rewriter, format: Format, power: i64) -> Value {
    let biased = (power + format.bias()).min(2 * format.bias() + 1) as u128;
    let bits = biased << format.exponent | u128::from(format.exponent != format.fraction) << format.fraction;
    rewriter.bits(format.ty, &[bits as u64, (bits >> 64) as u64])
}

fn magnitude_bits(rewriter: &mut Rewriter, format: Format, value: Value) -> Value {
    let bits = rewriter.cast(Cast::Bitcast, value, format.integer);
    let mask = rewriter.mask(format.integer, 0..format.bits - 1);
    rewriter.and(bits, mask)
}

/// With the sign of another value, or positive.
fn with_sign(rewriter: &mut Rewriter, format: Format, value: Value, sign: Option<Value>) -> Value {
    let mut bits = magnitude_bits(rewriter, format, value);
    if let Some(sign) = sign {
        let sign = rewriter.cast(Cast::Bitcast, sign, format.integer);
        let mask = rewriter.mask(format.integer, format.bits - 1..format.bits);
        let sign = rewriter.and(sign, mask);
        bits = rewriter.or(bits, sign);
    }
    rewriter.cast(Cast::Bitcast, bits, format.ty)
}

/// The lesser or the greater, ignoring a NaN. Of two zeros, either.
fn extreme_number(rewriter: &mut Rewriter, is_minimum: bool, a: Value, b: Value) -> Value {
    let extreme = rewriter.pick(if is_minimum { Olt } else { Ogt }, a, b);
    let is_nan = rewriter.compare(Uno, b, b);
    rewriter.select(is_nan, a, extreme)
}

/// IEEE 754-2019's four, for which -0 is less than +0. Some releases promise that of `minnum` too, and all permit it.
fn extreme(rewriter: &mut Rewriter, id: IntrinsicId, format: Format, a: Value, b: Value) -> Value {
    let is_minimum = matches!(id, Minnum | Minimum | Minimumnum);
    let extreme = extreme_number(rewriter, is_minimum, a, b);
    let [a_bits, b_bits] = [a, b].map(|value| rewriter.cast(Cast::Bitcast, value, format.integer));
    let merged = rewriter.binary(if is_minimum { Binary::Or } else { Binary::And }, a_bits, b_bits);
    let merged = rewriter.cast(Cast::Bitcast, merged, format.ty);
    let are_equal = rewriter.compare(Oeq, a, b);
    let ordered = rewriter.select(are_equal, merged, extreme);
    // Adding gives a quiet NaN where the result has to be one.
    let is_nan = if !matches!(id, Minimum | Maximum) {
        rewriter.compare(Uno, extreme, extreme)
    } else {
        rewriter.compare(Uno, a, b)
    };
    let nan = rewriter.binary(Binary::FAdd, a, b);
    rewriter.select(is_nan, nan, ordered)
}

/// The classes are bits: signalling NaN, quiet NaN, then from negative infinity up to positive infinity.
fn classify(rewriter: &mut Rewriter, mut value: Value, classes: u64) -> Option<Value> {
    let types = rewriter.types();
    if types[rewriter.type_of(value)] == Type::Float(FloatKind::PpcDoubleDouble) {
        value = rewriter.cast(Cast::FpTrunc, value, TypeId::DOUBLE);
    }
    let format = format_of(rewriter, rewriter.type_of(value))?;
    let bits = rewriter.cast(Cast::Bitcast, value, format.integer);
    let magnitude = magnitude_bits(rewriter, format, value);
    let infinity = ((1u128 << (format.bits - 1)) - 1) >> format.fraction << format.fraction;
    let quiet = infinity | 1 << (format.fraction - 1);
    let normal = 1u128 << format.exponent;
    let magnitudes = [infinity..infinity + 1, normal..infinity, 1..normal, 0..1];
    let sign = 1u128 << (format.bits - 1);
    let mut ranges = vec![(magnitude, infinity + 1..quiet), (magnitude, quiet..sign)];
    ranges.extend(magnitudes.iter().map(|range| (bits, range.start | sign..range.end | sign)));
    ranges.extend(magnitudes.iter().rev().map(|range| (bits, range.clone())));

    let mut result = rewriter.null(types.shaped_like(format.ty, TypeId::I1));
    for (_, (tested, range)) in ranges.into_iter().enumerate().filter(|(class, _)| classes >> class & 1 == 1) {
        let [start, length] = [range.start, range.end - range.start]
            .map(|number| rewriter.bits(format.integer, &[number as u64, (number >> 64) as u64]));
        let offset = rewriter.sub(tested, start);
        let is_inside = rewriter.compare(Ult, offset, length);
        result = rewriter.or(result, is_inside);
    }
    Some(result)
}

fn saturate(rewriter: &mut Rewriter, is_signed: bool, format: Format, value: Value, ty: TypeId) -> Option<Value> {
    let bits =
        rewriter.types().int_bits(ty).filter(|_| rewriter.types().shape(ty) == rewriter.types().shape(format.ty))?;
    let magnitude_bits = bits - u32::from(is_signed);
    let limit = power_of_two(rewriter, format, magnitude_bits.into());
    let zero = rewriter.null(format.ty);
    let floor = if is_signed { rewriter.binary(Binary::FSub, zero, limit) } else { zero };
    let is_high = rewriter.compare(Oge, value, limit);
    let is_low = rewriter.compare(Ole, value, floor);
    let is_inside = rewriter.compare(Ord, value, value);
    // Converting what is out of range is undefined, and older optimizers let that spread through a select.
    let is_outside = rewriter.or(is_high, is_low);
    let safe = rewriter.select(is_inside, value, zero);
    let safe = rewriter.select(is_outside, zero, safe);
    let converted = rewriter.cast(if is_signed { Cast::FpToSi } else { Cast::FpToUi }, safe, ty);
    let greatest = rewriter.mask(ty, 0..magnitude_bits);
    let least = rewriter.mask(ty, magnitude_bits..bits);
    let result = rewriter.select(is_low, least, converted);
    Some(rewriter.select(is_high, greatest, result))
}

/// `ldexp` by multiplying, in steps that are each exact except the one that finally rounds.
fn scale(rewriter: &mut Rewriter, value: Value, power: Value) -> Option<Value> {
    let types = rewriter.types();
    let ty = rewriter.type_of(value);
    let format = format_of(rewriter, ty).filter(|format| {
        format.exponent == format.fraction && types.shape(ty) == types.shape(rewriter.type_of(power))
    })?;
    if types.float_kind(ty) == Some(FloatKind::Half) {
        // Half's exponent range is too short for two steps to cover, and a float holds every result exactly.
        let wide = rewriter.cast(Cast::FpExt, value, types.shaped_like(ty, TypeId::FLOAT));
        let scaled = scale(rewriter, wide, power)?;
        return Some(rewriter.cast(Cast::FpTrunc, scaled, ty));
    }
    let counter = types.shaped_like(ty, types.int(types.int_bits(rewriter.type_of(power))?.max(32)));
    let mut value = value;
    let mut power = rewriter.cast(Cast::SExt, power, counter);
    // A step down stops a whole significand short of the subnormals, so that only the last step can round.
    let greatest = format.bias();
    let least = 1 - format.bias();
    for (predicate, bound, step) in [(Sgt, greatest, greatest), (Slt, least, least + i64::from(format.fraction) + 1)] {
        for _ in 0..2 {
            let is_beyond = rewriter.compare_with(predicate, power, bound);
            let factor = power_of_two(rewriter, format, step);
            let scaled = rewriter.binary(Binary::FMul, value, factor);
            let rest = rewriter.binary_with(Binary::Sub, power, step);
            (value, power) = (rewriter.select(is_beyond, scaled, value), rewriter.select(is_beyond, rest, power));
        }
        let bound = rewriter.int(counter, bound);
        let is_beyond = rewriter.compare(predicate, power, bound);
        power = rewriter.select(is_beyond, bound, power);
    }
    let biased = rewriter.binary_with(Binary::Add, power, format.bias());
    let biased = rewriter.resize(Cast::ZExt, biased, format.integer);
    let factor = rewriter.binary_with(Binary::Shl, biased, format.exponent.into());
    let factor = rewriter.cast(Cast::Bitcast, factor, ty);
    Some(rewriter.binary(Binary::FMul, value, factor))
}

/// `frexp`: a fraction from a half up to one, and a power. Zero, infinity and NaN stay, with a power of zero.
fn split_exponent(rewriter: &mut Rewriter, format: Format, value: Value, pair: TypeId) -> Option<Value> {
    let types = rewriter.types();
    let precision = i64::from(format.fraction) + 1;
    let power_type = types.member(pair, 1).filter(|&ty| types.shape(ty) == types.shape(format.ty))?;
    let magnitude = magnitude_bits(rewriter, format, value);
    let normal = rewriter.mask(format.integer, format.exponent..format.exponent + 1);
    let is_subnormal = rewriter.compare(Ult, magnitude, normal);
    let lift = power_of_two(rewriter, format, precision);
    let lifted = rewriter.binary(Binary::FMul, value, lift);
    let lifted = rewriter.select(is_subnormal, lifted, value);

    let lifted_magnitude = magnitude_bits(rewriter, format, lifted);
    let biased = rewriter.binary_with(Binary::LShr, lifted_magnitude, format.exponent.into());
    let offsets = [format.bias() - 1 + precision, format.bias() - 1].map(|offset| rewriter.int(format.integer, offset));
    let offset = rewriter.select(is_subnormal, offsets[0], offsets[1]);
    let power = rewriter.sub(biased, offset);

    let bits = rewriter.cast(Cast::Bitcast, lifted, format.integer);
    let exponent_mask = rewriter.mask(format.integer, format.exponent..format.bits - 1);
    let others = rewriter.not(exponent_mask);
    let half = power_of_two(rewriter, format, -1);
    let kept = rewriter.and(bits, others);
    let half = rewriter.cast(Cast::Bitcast, half, format.integer);
    let fraction = rewriter.or(kept, half);
    let fraction = rewriter.cast(Cast::Bitcast, fraction, format.ty);

    let is_finite = rewriter.compare(Ult, magnitude, exponent_mask);
    let is_nonzero = rewriter.compare_with(Ne, lifted_magnitude, 0);
    let is_ordinary = rewriter.and(is_finite, is_nonzero);
    let zero = rewriter.null(format.integer);
    let fraction = rewriter.select(is_ordinary, fraction, value);
    let power = rewriter.select(is_ordinary, power, zero);
    let power = rewriter.resize(Cast::SExt, power, power_type);
    Some(rewriter.assemble(pair, &[fraction, power]))
}
