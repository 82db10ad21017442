//! Integer intrinsics as plain arithmetic. Every expansion works on vectors too, and none shifts by the full width.

use super::Site;
use crate::ir::Predicate::*;
use crate::ir::*;
use crate::legalize::lower::Lowering;
use crate::limits::BITWISE_WIDTH;

impl Lowering<'_> {
    pub(super) fn integer(&mut self, name: &str, site: &Site) -> Option<Value> {
        let (ty, bits) = (site.ty, self.types().int_bits(self.type_of(*site.arguments.first()?))?);
        let is_signed = name.starts_with('s');
        Some(match (name, site.arguments.as_slice()) {
            ("smax", &[a, b]) => self.pick(Sgt, a, b),
            ("smin", &[a, b]) => self.pick(Slt, a, b),
            ("umax", &[a, b]) => self.pick(Ugt, a, b),
            ("umin", &[a, b]) => self.pick(Ult, a, b),
            ("abs", &[a, _]) => {
                let (is_negative, negated) = (self.compare_with(Slt, a, 0), self.negate(a));
                self.select(is_negative, negated, a)
            }
            ("scmp" | "ucmp", &[a, b]) => {
                let [greater, less] = if is_signed { [Sgt, Slt] } else { [Ugt, Ult] }.map(|predicate| {
                    let holds = self.compare(predicate, a, b);
                    self.cast(Cast::ZExt, holds, ty)
                });
                self.sub(greater, less)
            }
            ("fshl" | "fshr", &[high, low, amount]) => self.funnel_shift(name == "fshl", high, low, amount, bits),
            ("uadd.sat", &[a, b]) => {
                let room = self.not(a);
                let addend = self.pick(Ult, b, room);
                self.add(a, addend)
            }
            ("usub.sat", &[a, b]) => {
                let minuend = self.pick(Ugt, a, b);
                self.sub(minuend, b)
            }
            ("sadd.sat" | "ssub.sat", &[a, b]) => {
                let (result, overflows) = self.signed_sum(name == "sadd.sat", a, b);
                let limit = self.limit_with_sign_of(a, bits);
                self.select(overflows, limit, result)
            }
            ("ushl.sat" | "sshl.sat", &[a, amount]) => {
                let shifted = self.shl(a, amount);
                let back = if is_signed { self.ashr(shifted, amount) } else { self.lshr(shifted, amount) };
                let (is_exact, limit) = (
                    self.compare(Eq, a, back),
                    if is_signed { self.limit_with_sign_of(a, bits) } else { self.int(ty, -1) },
                );
                self.select(is_exact, shifted, limit)
            }
            (_, &[a, b]) if name.ends_with(".with.overflow") => {
                let (result, overflows) = self.with_overflow(name, a, b, bits);
                self.assemble(ty, &[result, overflows])
            }
            (
                "smul.fix" | "umul.fix" | "smul.fix.sat" | "umul.fix.sat" | "sdiv.fix" | "udiv.fix" | "sdiv.fix.sat"
                | "udiv.fix.sat",
                &[a, b, scale],
            ) => {
                let scale = self.scope().unsigned(scale).filter(|&scale| scale <= bits.into())?;
                self.fixed_point(name, a, b, scale as i64, bits)
            }
            ("bitreverse", &[a]) if bits <= BITWISE_WIDTH => self.reverse_bits(a, bits),
            ("clmul" | "pdep" | "pext", &[a, b]) if bits <= BITWISE_WIDTH => self.bit_by_bit(name, a, b, bits),
            _ => return None,
        })
    }

    fn funnel_shift(&mut self, is_left: bool, high: Value, low: Value, amount: Value, bits: u32) -> Value {
        if bits == 1 {
            return if is_left { high } else { low };
        }
        let (ty, last) = (self.type_of(high), i64::from(bits) - 1);
        let (amount, rest) = match self.scope().uniform_unsigned(amount) {
            Some(known) => {
                let known = (known % u64::from(bits)) as i64;
                (self.int(ty, known), self.int(ty, last - known))
            }
            None => {
                let amount = if bits.is_power_of_two() {
                    self.binary_with(Binary::And, amount, last)
                } else {
                    self.binary_with(Binary::URem, amount, last + 1)
                };
                let last = self.int(ty, last);
                (amount, self.sub(last, amount))
            }
        };
        // The other operand moves by one and then by the rest, which together may be the full width.
        let (near, far, towards, away) =
            if is_left { (high, low, Binary::Shl, Binary::LShr) } else { (low, high, Binary::LShr, Binary::Shl) };
        let (near, far) = (self.binary(towards, near, amount), self.binary_with(away, far, 1));
        let far = self.binary(away, far, rest);
        self.or(near, far)
    }

    /// The least signed number if a value is negative, else the greatest.
    fn limit_with_sign_of(&mut self, value: Value, bits: u32) -> Value {
        let ty = self.type_of(value);
        let (sign, greatest) = (self.binary_with(Binary::AShr, value, i64::from(bits) - 1), self.mask(ty, 0..bits - 1));
        self.xor(sign, greatest)
    }

    /// A sum or a difference, and whether it overflows.
    fn signed_sum(&mut self, is_addition: bool, a: Value, b: Value) -> (Value, Value) {
        let result = if is_addition { self.add(a, b) } else { self.sub(a, b) };
        let (changed, other) = (self.xor(result, a), self.xor(if is_addition { result } else { a }, b));
        let both = self.and(changed, other);
        (result, self.compare_with(Slt, both, 0))
    }

    fn widened(&mut self, is_signed: bool, values: [Value; 2], bits: u32) -> [Value; 2] {
        let wide = self.types().shaped_like(self.type_of(values[0]), self.types().int(bits));
        values.map(|value| self.cast(if is_signed { Cast::SExt } else { Cast::ZExt }, value, wide))
    }

    fn with_overflow(&mut self, name: &str, a: Value, b: Value, bits: u32) -> (Value, Value) {
        match &name[..4] {
            "sadd" | "ssub" => self.signed_sum(name.starts_with("sadd"), a, b),
            "uadd" => {
                let sum = self.add(a, b);
                (sum, self.compare(Ult, sum, a))
            }
            "usub" => (self.sub(a, b), self.compare(Ult, a, b)),
            kind => {
                let (ty, [a, b]) = (self.type_of(a), self.widened(kind == "smul", [a, b], 2 * bits));
                let exact = self.lowered(Op::Binary(Binary::Mul), Flags::NONE, self.type_of(a), &[a, b]);
                let product = self.cast(Cast::Trunc, exact, ty);
                let back = self.editor.resize(
                    if kind == "smul" { Cast::SExt } else { Cast::ZExt },
                    product,
                    self.type_of(exact),
                );
                (product, self.compare(Ne, back, exact))
            }
        }
    }

    /// Computed exactly at twice the width, and rounded down as LLVM's back ends do.
    fn fixed_point(&mut self, name: &str, a: Value, b: Value, scale: i64, bits: u32) -> Value {
        let (ty, is_signed) = (self.type_of(a), name.starts_with('s'));
        let [a, b] = self.widened(is_signed, [a, b], 2 * bits);
        let mut result;
        if name[1..].starts_with("mul") {
            let product = self.mul(a, b);
            result = self.binary_with(if is_signed { Binary::AShr } else { Binary::LShr }, product, scale);
        } else {
            let dividend = self.binary_with(Binary::Shl, a, scale);
            result = self.binary(if is_signed { Binary::SDiv } else { Binary::UDiv }, dividend, b);
            if is_signed {
                let (multiple, signs) = (self.mul(result, b), self.xor(dividend, b));
                let (is_inexact, is_negative) =
                    (self.compare(Ne, multiple, dividend), self.compare_with(Slt, signs, 0));
                let (rounds_down, lower) =
                    (self.and(is_inexact, is_negative), self.binary_with(Binary::Sub, result, 1));
                result = self.select(rounds_down, lower, result);
            }
        }
        let wide = self.type_of(result);
        if name.ends_with(".sat") {
            let greatest = self.mask(wide, 0..bits - u32::from(is_signed));
            result = self.pick(if is_signed { Slt } else { Ult }, result, greatest);
            if is_signed {
                let least = self.mask(wide, bits - 1..2 * bits);
                result = self.pick(Sgt, result, least);
            }
        }
        self.cast(Cast::Trunc, result, ty)
    }

    /// Swaps halves, then quarters, and so on, in the next power of two.
    fn reverse_bits(&mut self, value: Value, bits: u32) -> Value {
        let (ty, width) = (self.type_of(value), bits.next_power_of_two());
        let wide = self.types().shaped_like(ty, self.types().int(width));
        let mut result = self.cast(Cast::ZExt, value, wide);
        for step in (0..width.ilog2()).map(|level| 1u32 << level) {
            let mut words = vec![0u64; width.div_ceil(64) as usize];
            (0..width).filter(|bit| bit & step == 0).for_each(|bit| words[bit as usize / 64] |= 1 << (bit % 64));
            let (mask, down) = (self.bits(wide, &words), self.binary_with(Binary::LShr, result, step.into()));
            let (down, up) = (self.and(down, mask), self.and(result, mask));
            let up = self.binary_with(Binary::Shl, up, step.into());
            result = self.or(down, up);
        }
        if width != bits {
            result = self.binary_with(Binary::LShr, result, (width - bits).into());
        }
        self.cast(Cast::Trunc, result, ty)
    }

    /// A carry-less product, a deposit or an extraction: one step for each bit of `b`.
    fn bit_by_bit(&mut self, name: &str, a: Value, b: Value, bits: u32) -> Value {
        let ty = self.type_of(a);
        // The count of the bits of `b` that are set below this one, which is always less than the width.
        let (mut result, mut set_below) = (self.null(ty), self.null(ty));
        for bit in 0..i64::from(bits) {
            let (position, shifted) = (self.int(ty, bit), self.binary_with(Binary::LShr, b, bit));
            let is_set = self.binary_with(Binary::And, shifted, 1);
            let (source, destination) = match name {
                "clmul" => (self.mul(a, is_set), position),
                _ => {
                    let (from, to) = if name == "pdep" { (set_below, position) } else { (position, set_below) };
                    let moved = self.lshr(a, from);
                    set_below = self.add(set_below, is_set);
                    (self.and(moved, is_set), to)
                }
            };
            let placed = self.shl(source, destination);
            result = self.xor(result, placed);
        }
        result
    }
}
