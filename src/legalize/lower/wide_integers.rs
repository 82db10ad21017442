//! Arithmetic on integers wider than 128 bits. Old releases read it, but their back ends give up on it.

use super::Lowering;
use crate::ir::*;
use crate::limits;
use crate::version::Feature;

/// What the runtime libraries of back ends can do.
const NATIVE_BITS: u32 = 128;

impl Lowering<'_> {
    /// What replaces an instruction, if it is one that the target cannot compile.
    #[inline]
    pub(super) fn wide_arithmetic(&mut self, id: InstId) -> Option<Value> {
        use Binary::*;
        let (types, Inst { op, ty, .. }) = (self.types(), self.body[id]);
        let (feature, integer) = match op {
            Op::Binary(Mul) => (Feature::WideMultiplication, ty),
            Op::Binary(UDiv | SDiv | URem | SRem) | Op::Cast(Cast::FpToUi | Cast::FpToSi) => {
                (Feature::WideDivision, ty)
            }
            Op::Cast(Cast::UiToFp | Cast::SiToFp) => (Feature::WideDivision, self.type_of(self.body.operands(id)[0])),
            _ => return None,
        };
        if matches!(integer, TypeId::I32 | TypeId::I64) || !self.goal.loses(feature) {
            return None;
        }
        let bits = types.int_bits(integer).filter(|&bits| bits > NATIVE_BITS)?;
        let (operands, scalar) = (self.body.operands(id).to_vec(), types.scalar(ty));
        let result = self.per_lane(ty, &operands, |this, operands| match (op, operands) {
            (Op::Binary(Mul), &[a, b]) => (bits <= limits::PRODUCT_WIDTH).then(|| this.multiply(a, b, bits)),
            (Op::Binary(operation), &[a, b]) => this.divide(operation, a, b, bits),
            (Op::Cast(Cast::UiToFp | Cast::SiToFp), &[a]) => {
                this.wide_to_float(op == Op::Cast(Cast::SiToFp), a, scalar, bits)
            }
            (_, &[a, ..]) => this.float_to_wide(a, scalar),
            _ => None,
        });
        match result {
            Some(_) => self.log.note(feature),
            None => self.log.refuse(feature),
        }
        result
    }

    fn multiply(&mut self, a: Value, b: Value, bits: u32) -> Value {
        let (ty, word_bits) = (self.type_of(a), self.goal.layout.pointer_bits(0).clamp(32, 64));
        let (word, double) = (self.types().int(word_bits), self.types().int(2 * word_bits));
        let [a, b] = [a, b].map(|factor| {
            let word_at = |shift: u32| {
                let shifted = self.binary_with(Binary::LShr, factor, shift.into());
                let narrow = self.cast(Cast::Trunc, shifted, word);
                (shift, self.cast(Cast::ZExt, narrow, double))
            };
            (0..bits).step_by(word_bits as usize).map(word_at).collect::<Vec<_>>()
        });
        let mut sum = self.null(ty);
        for (&(a_shift, a), &(b_shift, b)) in
            a.iter().flat_map(|a| b.iter().map(move |b| (a, b))).filter(|(a, b)| a.0 + b.0 < bits)
        {
            let product = self.mul(a, b);
            let product = self.cast(Cast::ZExt, product, ty);
            let placed = self.binary_with(Binary::Shl, product, (a_shift + b_shift).into());
            sum = self.add(sum, placed);
        }
        sum
    }

    fn negated_if(&mut self, condition: Value, value: Value) -> Value {
        let negated = self.negate(value);
        self.select(condition, negated, value)
    }

    /// Long division, one bit at a time. The quotient takes the place of the dividend as that is shifted out.
    fn divide(&mut self, operation: Binary, a: Value, b: Value, bits: u32) -> Option<Value> {
        if matches!(operation, Binary::SDiv | Binary::SRem) {
            let [a_is_negative, b_is_negative] = [a, b].map(|value| self.compare_with(Predicate::Slt, value, 0));
            let (a, b, is_quotient) =
                (self.negated_if(a_is_negative, a), self.negated_if(b_is_negative, b), operation == Binary::SDiv);
            let magnitude = self.divide(if is_quotient { Binary::UDiv } else { Binary::URem }, a, b, bits)?;
            let is_negative = if is_quotient { self.xor(a_is_negative, b_is_negative) } else { a_is_negative };
            return Some(self.negated_if(is_negative, magnitude));
        }
        let ty = self.type_of(a);
        let (zero, steps, before, step, done) = (
            self.null(ty),
            self.int(TypeId::I32, bits.into()),
            self.current_block(),
            self.new_block(),
            self.new_block(),
        );
        self.branch(step);
        self.enter(step);
        let phis = [(ty, a), (ty, zero), (TypeId::I32, steps)]
            .map(|(ty, start)| self.phi(ty, &[(start, before), (start, step)]));
        let [quotient, remainder, left] = phis;
        let (overflows, incoming) = (
            self.compare_with(Predicate::Slt, remainder, 0),
            self.binary_with(Binary::LShr, quotient, i64::from(bits) - 1),
        );
        let doubled = self.binary_with(Binary::Shl, remainder, 1);
        let remainder = self.or(doubled, incoming);
        let reaches = self.compare(Predicate::Uge, remainder, b);
        let (fits, reduced) = (self.or(reaches, overflows), self.sub(remainder, b));
        let (shifted, digit) = (self.binary_with(Binary::Shl, quotient, 1), self.cast(Cast::ZExt, fits, ty));
        let next =
            [self.or(shifted, digit), self.select(fits, reduced, remainder), self.binary_with(Binary::Sub, left, 1)];
        for (phi, next) in phis.into_iter().zip(next) {
            self.body.operands_mut(phi.inst()?)[2] = next;
        }
        let is_last = self.compare_with(Predicate::Eq, next[2], 0);
        self.branch_if(is_last, done, step);
        self.enter(done);
        Some(if operation == Binary::UDiv { next[0] } else { next[1] })
    }

    /// The top 127 bits, with any bit below them folded into the lowest, round as the whole number does.
    fn wide_to_float(&mut self, is_signed: bool, value: Value, float: TypeId, bits: u32) -> Option<Value> {
        let (ty, native) = (self.type_of(value), self.types().int(NATIVE_BITS));
        let is_negative = if is_signed { self.compare_with(Predicate::Slt, value, 0) } else { self.null(TypeId::I1) };
        let (magnitude, defined_for_zero) = (self.negated_if(is_negative, value), self.null(TypeId::I1));
        let (zeros, room) = (
            self.intrinsic("llvm.ctlz", ty, &[magnitude, defined_for_zero])?,
            self.int(ty, i64::from(bits - NATIVE_BITS) + 1),
        );
        let excess = self.intrinsic("llvm.usub.sat", ty, &[room, zeros])?;
        let top = self.lshr(magnitude, excess);
        let back = self.shl(top, excess);
        let is_inexact = self.compare(Predicate::Ne, back, magnitude);
        let (top, sticky) = (self.cast(Cast::Trunc, top, native), self.cast(Cast::ZExt, is_inexact, native));
        let top = self.or(top, sticky);
        let top = self.negated_if(is_negative, top);
        let (rounded, power) = (self.cast(Cast::SiToFp, top, float), self.cast(Cast::Trunc, excess, TypeId::I32));
        self.intrinsic("llvm.ldexp", float, &[rounded, power])
    }

    /// No format has more than 113 significant bits, so scaling a large number down to 126 loses none.
    fn float_to_wide(&mut self, value: Value, ty: TypeId) -> Option<Value> {
        let (float, native) = (self.type_of(value), self.types().int(NATIVE_BITS));
        let pair = self.types().tuple(&[float, TypeId::I32]);
        let parts = self.intrinsic("llvm.frexp", pair, &[value])?;
        let (power, zero) = (self.extract(parts, 1), self.null(TypeId::I32));
        let excess = self.binary_with(Binary::Sub, power, i64::from(NATIVE_BITS) - 2);
        let excess = self.pick(Predicate::Sgt, excess, zero);
        let down = self.negate(excess);
        let scaled = self.intrinsic("llvm.ldexp", float, &[value, down])?;
        let top = self.cast(Cast::FpToSi, scaled, native);
        let (top, shift) = (self.cast(Cast::SExt, top, ty), self.cast(Cast::ZExt, excess, ty));
        Some(self.shl(top, shift))
    }
}
