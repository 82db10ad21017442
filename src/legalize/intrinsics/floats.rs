//! Floating-point intrinsics that comparisons and bit operations can compute exactly.

use super::Site;
use crate::ir::Predicate::*;
use crate::ir::*;
use crate::legalize::lower::Lowering;
use crate::version::Feature;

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

impl Lowering<'_> {
    fn format(&self, ty: TypeId) -> Option<Format> {
        let (types, kind) = (self.types(), self.types().float_kind(ty)?);
        let (exponent, fraction) =
            if kind == FloatKind::X86Extended { (64, 63) } else { kind.ieee_fields().map(|(_, bits)| (bits, bits))? };
        Some(Format {
            ty,
            integer: types.shaped_like(ty, types.int(kind.bits())),
            bits: kind.bits(),
            exponent,
            fraction,
        })
    }

    pub(super) fn float(&mut self, name: &str, site: &Site) -> Option<Value> {
        let (ty, arguments) = (site.ty, site.arguments.as_slice());
        let format = self.format(self.type_of(*arguments.first()?));
        Some(match (name, arguments) {
            ("fmuladd", &[a, b, c]) => {
                let product = self.lowered(Op::Binary(Binary::FMul), site.flags, ty, &[a, b]);
                self.lowered(Op::Binary(Binary::FAdd), site.flags, ty, &[product, c])
            }
            ("minnum" | "maxnum", &[a, b]) if format.is_none() => self.extreme_number(name == "minnum", a, b),
            ("minnum" | "maxnum" | "minimum" | "maximum" | "minimumnum" | "maximumnum", &[a, b]) => {
                self.extreme(name, format?, a, b)
            }
            ("fabs", &[a]) => self.with_sign(format?, a, None),
            ("copysign", &[a, sign]) => self.with_sign(format?, a, Some(sign)),
            ("canonicalize", &[a]) => {
                let one = self.power_of_two(format?, 0);
                let one = self.through_memory(one);
                self.binary(Binary::FMul, a, one)
            }
            // Outside constrained code the rounding mode is the default, which is to even.
            ("roundeven", &[a]) => self.flagged_intrinsic("llvm.rint", site.flags, ty, &[a])?,
            ("is.fpclass", &[a, classes]) => {
                let classes = self.scope().unsigned(classes)?;
                self.classify(a, classes)?
            }
            ("fptosi.sat" | "fptoui.sat", &[a]) => self.saturate(name == "fptosi.sat", format?, a, ty)?,
            ("powi", &[base, power])
                if self.types().int_bits(self.type_of(power)) < Some(32)
                    && !self.types().is_vector(self.type_of(power)) =>
            {
                let power = self.cast(Cast::SExt, power, TypeId::I32);
                self.flagged_intrinsic("llvm.powi", site.flags, ty, &[base, power])?
            }
            ("ldexp", &[a, power]) => self.scale(a, power)?,
            ("frexp", &[a]) => {
                self.split_exponent(format.filter(|format| format.exponent == format.fraction)?, a, ty)?
            }
            ("sincos", &[a]) => {
                let part = self.type_of(a);
                let parts = [
                    self.flagged_intrinsic("llvm.sin", site.flags, part, &[a])?,
                    self.flagged_intrinsic("llvm.cos", site.flags, part, &[a])?,
                ];
                self.assemble(ty, &parts)
            }
            ("modf", &[a]) => {
                let (format, whole) = (format?, self.intrinsic("llvm.trunc", self.type_of(a), &[a])?);
                let (is_whole, zero, rest) =
                    (self.compare(Oeq, a, whole), self.null(format.ty), self.binary(Binary::FSub, a, whole));
                let rest = self.select(is_whole, zero, rest);
                let rest = self.with_sign(format, rest, Some(a));
                self.assemble(ty, &[rest, whole])
            }
            ("convert.to.fp16", &[a])
                if self.goal.has(Feature::Half) && format?.bits > 16 && !self.types().is_vector(format?.ty) =>
            {
                let half = self.cast(Cast::FpTrunc, a, TypeId::HALF);
                self.cast(Cast::Bitcast, half, ty)
            }
            ("convert.from.fp16", &[a]) if self.format(ty)?.bits > 16 && !self.types().is_vector(ty) => {
                let narrow = match ty != TypeId::FLOAT && site.intrinsic.is_in(self.goal.release) {
                    true => self.intrinsic(site.intrinsic.name(), TypeId::FLOAT, &[a])?,
                    false => self.cast(Cast::Bitcast, a, TypeId::HALF),
                };
                self.cast(Cast::FpExt, narrow, ty)
            }
            _ => return None,
        })
    }

    /// 2 to a power, or infinity if that is too large. The power must not be below the normal range.
    fn power_of_two(&mut self, format: Format, power: i64) -> Value {
        let biased = (power + format.bias()).min(2 * format.bias() + 1) as u128;
        let bits = biased << format.exponent | u128::from(format.exponent != format.fraction) << format.fraction;
        self.bits(format.ty, &[bits as u64, (bits >> 64) as u64])
    }

    fn magnitude_bits(&mut self, format: Format, value: Value) -> Value {
        let (bits, mask) =
            (self.cast(Cast::Bitcast, value, format.integer), self.mask(format.integer, 0..format.bits - 1));
        self.and(bits, mask)
    }

    /// With the sign of another value, or positive.
    fn with_sign(&mut self, format: Format, value: Value, sign: Option<Value>) -> Value {
        let mut bits = self.magnitude_bits(format, value);
        if let Some(sign) = sign {
            let (sign, mask) = (
                self.cast(Cast::Bitcast, sign, format.integer),
                self.mask(format.integer, format.bits - 1..format.bits),
            );
            let sign = self.and(sign, mask);
            bits = self.or(bits, sign);
        }
        self.cast(Cast::Bitcast, bits, format.ty)
    }

    /// The lesser or the greater, ignoring a NaN. Of two zeros, either.
    fn extreme_number(&mut self, is_minimum: bool, a: Value, b: Value) -> Value {
        let (extreme, is_nan) = (self.pick(if is_minimum { Olt } else { Ogt }, a, b), self.compare(Uno, b, b));
        self.select(is_nan, a, extreme)
    }

    /// IEEE 754-2019's four, for which -0 is less than +0. Some releases promise that of `minnum` too, and all permit it.
    fn extreme(&mut self, name: &str, format: Format, a: Value, b: Value) -> Value {
        let is_minimum = name.starts_with("min");
        let extreme = self.extreme_number(is_minimum, a, b);
        let [a_bits, b_bits] = [a, b].map(|value| self.cast(Cast::Bitcast, value, format.integer));
        let merged = self.binary(if is_minimum { Binary::Or } else { Binary::And }, a_bits, b_bits);
        let (merged, are_equal) = (self.cast(Cast::Bitcast, merged, format.ty), self.compare(Oeq, a, b));
        let ordered = self.select(are_equal, merged, extreme);
        // Adding gives a quiet NaN where the result has to be one.
        let is_nan = if name.ends_with("num") { self.compare(Uno, extreme, extreme) } else { self.compare(Uno, a, b) };
        let nan = self.binary(Binary::FAdd, a, b);
        self.select(is_nan, nan, ordered)
    }

    /// The classes are bits: signalling NaN, quiet NaN, then from negative infinity up to positive infinity.
    fn classify(&mut self, mut value: Value, classes: u64) -> Option<Value> {
        let types = self.types();
        if types[self.type_of(value)] == Type::Float(FloatKind::PpcDoubleDouble) {
            value = self.cast(Cast::FpTrunc, value, TypeId::DOUBLE);
        }
        let format = self.format(self.type_of(value))?;
        let (bits, magnitude) = (self.cast(Cast::Bitcast, value, format.integer), self.magnitude_bits(format, value));
        let infinity = ((1u128 << (format.bits - 1)) - 1) >> format.fraction << format.fraction;
        let (quiet, normal) = (infinity | 1 << (format.fraction - 1), 1u128 << format.exponent);
        let magnitudes = [infinity..infinity + 1, normal..infinity, 1..normal, 0..1];
        let sign = 1u128 << (format.bits - 1);
        let mut ranges = vec![(magnitude, infinity + 1..quiet), (magnitude, quiet..sign)];
        ranges.extend(magnitudes.iter().map(|range| (bits, range.start | sign..range.end | sign)));
        ranges.extend(magnitudes.iter().rev().map(|range| (bits, range.clone())));

        let mut result = self.null(types.shaped_like(format.ty, TypeId::I1));
        for (_, (tested, range)) in ranges.into_iter().enumerate().filter(|(class, _)| classes >> class & 1 == 1) {
            let [start, length] = [range.start, range.end - range.start]
                .map(|number| self.bits(format.integer, &[number as u64, (number >> 64) as u64]));
            let offset = self.sub(tested, start);
            let is_inside = self.compare(Ult, offset, length);
            result = self.or(result, is_inside);
        }
        Some(result)
    }

    fn saturate(&mut self, is_signed: bool, format: Format, value: Value, ty: TypeId) -> Option<Value> {
        let bits = self.types().int_bits(ty).filter(|_| self.types().shape(ty) == self.types().shape(format.ty))?;
        let magnitude_bits = bits - u32::from(is_signed);
        let (limit, zero) = (self.power_of_two(format, magnitude_bits.into()), self.null(format.ty));
        let floor = if is_signed { self.binary(Binary::FSub, zero, limit) } else { zero };
        let (is_high, is_low, is_inside) =
            (self.compare(Oge, value, limit), self.compare(Ole, value, floor), self.compare(Ord, value, value));
        // Converting what is out of range is undefined, and older optimizers let that spread through a select.
        let is_outside = self.or(is_high, is_low);
        let safe = self.select(is_inside, value, zero);
        let safe = self.select(is_outside, zero, safe);
        let converted = self.cast(if is_signed { Cast::FpToSi } else { Cast::FpToUi }, safe, ty);
        let (greatest, least) = (self.mask(ty, 0..magnitude_bits), self.mask(ty, magnitude_bits..bits));
        let result = self.select(is_low, least, converted);
        Some(self.select(is_high, greatest, result))
    }

    /// `ldexp` by multiplying, in steps that are each exact except the one that finally rounds.
    fn scale(&mut self, value: Value, power: Value) -> Option<Value> {
        let (types, ty) = (self.types(), self.type_of(value));
        let format = self.format(ty).filter(|format| {
            format.exponent == format.fraction && types.shape(ty) == types.shape(self.type_of(power))
        })?;
        if types.float_kind(ty) == Some(FloatKind::Half) {
            // Half's exponent range is too short for two steps to cover, and a float holds every result exactly.
            let wide = self.cast(Cast::FpExt, value, types.shaped_like(ty, TypeId::FLOAT));
            let scaled = self.scale(wide, power)?;
            return Some(self.cast(Cast::FpTrunc, scaled, ty));
        }
        let counter = types.shaped_like(ty, types.int(types.int_bits(self.type_of(power))?.max(32)));
        let (mut value, mut power) = (value, self.cast(Cast::SExt, power, counter));
        // A step down stops a whole significand short of the subnormals, so that only the last step can round.
        let (greatest, least) = (format.bias(), 1 - format.bias());
        for (predicate, bound, step) in
            [(Sgt, greatest, greatest), (Slt, least, least + i64::from(format.fraction) + 1)]
        {
            for _ in 0..2 {
                let (is_beyond, factor) = (self.compare_with(predicate, power, bound), self.power_of_two(format, step));
                let (scaled, rest) =
                    (self.binary(Binary::FMul, value, factor), self.binary_with(Binary::Sub, power, step));
                (value, power) = (self.select(is_beyond, scaled, value), self.select(is_beyond, rest, power));
            }
            let bound = self.int(counter, bound);
            let is_beyond = self.compare(predicate, power, bound);
            power = self.select(is_beyond, bound, power);
        }
        let biased = self.binary_with(Binary::Add, power, format.bias());
        let biased = self.resize(Cast::ZExt, biased, format.integer);
        let factor = self.binary_with(Binary::Shl, biased, format.exponent.into());
        let factor = self.cast(Cast::Bitcast, factor, ty);
        Some(self.binary(Binary::FMul, value, factor))
    }

    /// `frexp`: a fraction from a half up to one, and a power. Zero, infinity and NaN stay, with a power of zero.
    fn split_exponent(&mut self, format: Format, value: Value, pair: TypeId) -> Option<Value> {
        let (types, precision) = (self.types(), i64::from(format.fraction) + 1);
        let power_type = types.member(pair, 1).filter(|&ty| types.shape(ty) == types.shape(format.ty))?;
        let (magnitude, normal) =
            (self.magnitude_bits(format, value), self.mask(format.integer, format.exponent..format.exponent + 1));
        let (is_subnormal, lift) = (self.compare(Ult, magnitude, normal), self.power_of_two(format, precision));
        let lifted = self.binary(Binary::FMul, value, lift);
        let lifted = self.select(is_subnormal, lifted, value);

        let lifted_magnitude = self.magnitude_bits(format, lifted);
        let biased = self.binary_with(Binary::LShr, lifted_magnitude, format.exponent.into());
        let offsets = [format.bias() - 1 + precision, format.bias() - 1].map(|offset| self.int(format.integer, offset));
        let offset = self.select(is_subnormal, offsets[0], offsets[1]);
        let power = self.sub(biased, offset);

        let (bits, exponent_mask) = (
            self.cast(Cast::Bitcast, lifted, format.integer),
            self.mask(format.integer, format.exponent..format.bits - 1),
        );
        let (others, half) = (self.not(exponent_mask), self.power_of_two(format, -1));
        let (kept, half) = (self.and(bits, others), self.cast(Cast::Bitcast, half, format.integer));
        let fraction = self.or(kept, half);
        let fraction = self.cast(Cast::Bitcast, fraction, format.ty);

        let (is_finite, is_nonzero) =
            (self.compare(Ult, magnitude, exponent_mask), self.compare_with(Ne, lifted_magnitude, 0));
        let (is_ordinary, zero) = (self.and(is_finite, is_nonzero), self.null(format.integer));
        let (fraction, power) = (self.select(is_ordinary, fraction, value), self.select(is_ordinary, power, zero));
        let power = self.resize(Cast::SExt, power, power_type);
        Some(self.assemble(pair, &[fraction, power]))
    }
}
