//! Ordinary instructions and their flags.

use super::Lowering;
use crate::ir::*;
use crate::legalize::{Goal, Log, Subject};
use crate::limits;
use crate::version::{Attr, Feature};

/// Flags only permit, so clearing one is always exact.
#[inline]
pub fn known_flags(types: &Types, op: Op, flags: Flags, ty: TypeId, goal: &Goal, log: &mut Log) -> Flags {
    let mut known = flags;
    flag_needs(types, op, flags, ty, &mut |bits, feature| {
        if goal.lacks(feature) && known.intersects(bits) {
            known -= bits;
            log.note(feature);
        }
    });
    known
}

impl Lowering<'_> {
    #[inline]
    pub(super) fn clear_unknown_flags(&mut self, id: InstId) {
        let Inst { op, flags, ty, .. } = self.body[id];
        // Up to LLVM 13, `llvm-as` looks for a float in the type that a call states, which for these is the function's.
        let is_variadic = || matches!(op, Op::Call(call) if self.types().signature(call.signature).variadic);
        let is_unwritable = self.goal.is_text && is_variadic() && self.must_lower(Feature::FastMathVariadic);
        let flags = if is_unwritable { Flags::NONE } else { flags };
        self.editor.body[id].flags = known_flags(self.editor.types(), op, flags, ty, self.goal, self.log);
    }

    #[inline]
    pub(super) fn plain_access(&mut self, id: InstId, access: Access) {
        let greatest = Align(self.goal.release.values().alignment_log2 as u8 + 1);
        if access.align > greatest {
            self.body[id].op.access_mut().into_iter().for_each(|access| access.align = greatest);
            self.log.dropped(Subject::other("an alignment above the target's greatest on a load or store"));
        }
        self.keep(id);
    }

    #[inline]
    pub(super) fn computation(&mut self, id: InstId) {
        let Inst { op, ty, flags, .. } = self.body[id];
        let first = self.body.operands(id).first().copied().unwrap_or_default();
        let replacement = match op {
            Op::Gep { .. } if self.types().is_vector(ty) => self.vector_gep(id),
            Op::Binary(_) | Op::Cast(Cast::FpToUi | Cast::FpToSi | Cast::UiToFp | Cast::SiToFp) => {
                self.wide_arithmetic(id)
            }
            Op::Cast(Cast::Bitcast)
                if self.goal.loses(Feature::PackedLaneCasts) && self.types().space(ty).is_none() =>
            {
                self.repack(first, ty)
            }
            Op::Cast(cast) => self.pointer_cast(id, cast, first),
            Op::Alloca(slot) => self.stack_allocation(id, slot, first),
            Op::Phi if self.goal.loses(Feature::EmptyPhis) && self.must_lower(Feature::EmptyPhis) => {
                Some(self.undef(ty))
            }
            Op::Ret if self.goal.loses(Feature::BareArrayResults) => self.wrap_result(id),
            Op::FNeg if self.must_lower(Feature::FNeg) => Some(self.negate_float(first, flags)),
            Op::Freeze if self.must_lower(Feature::Freeze) => Some(self.freeze(first)),
            Op::ExtractElement | Op::InsertElement => self.element_index(id),
            _ => None,
        };
        match replacement {
            Some(value) => self.replace(id, value),
            None => self.keep(id),
        }
    }

    /// A slot is marked for the argument that it will be. If the target lacks that attribute, such a call is refused.
    #[inline]
    fn stack_allocation(&mut self, id: InstId, mut slot: Alloca, count: Value) -> Option<Value> {
        for (is_marked, kind) in [(&mut slot.in_alloca, Attr::Inalloca), (&mut slot.swift_error, Attr::Swifterror)] {
            if *is_marked && !self.goal.release.has_attribute(kind) {
                *is_marked = false;
                self.log.dropped(Subject::other(format!("`{}` on an `alloca`", kind.name())));
            }
        }
        self.body[id].op = Op::Alloca(slot);
        self.goal.is_text.then(|| self.count_in_type(id, slot, count))?
    }

    /// A constant count can be part of the type instead.
    fn count_in_type(&mut self, id: InstId, slot: Alloca, count: Value) -> Option<Value> {
        let (types, Inst { ty, .. }) = (self.types(), self.body[id]);
        let (space, count) = (types.space(ty)?, self.scope().unsigned(count)?);
        if space == 0 || count == 1 || !self.must_lower(Feature::CountedStackAllocas) {
            return None;
        }
        let (array, one) = (types.array(slot.ty, count), self.int(TypeId::I32, 1));
        let pointer = self.module.pointer_to(array, space);
        let whole = self.emit(Op::Alloca(Alloca { ty: array, ..slot }), pointer, &[one]);
        Some(self.bitcast(whole, ty))
    }

    fn wrap_result(&mut self, id: InstId) -> Option<Value> {
        let (value, result) = (
            *self.body.operands(id).first()?,
            self.types().signature(self.module[self.body.function].value_type).result,
        );
        if self.type_of(value) != result {
            self.editor.body.operands_mut(id)[0] = self.assemble(result, &[value]);
            self.log.note(Feature::BareArrayResults);
        }
        None
    }

    fn vector_gep(&mut self, id: InstId) -> Option<Value> {
        let (ty, mut operands) = (self.body[id].ty, self.body.operands(id).to_vec());
        if mixes_shapes(self.scope(), ty, &operands) && self.must_lower(Feature::MixedVectorGep) {
            for operand in &mut operands {
                // A struct's index has to stay a constant.
                *operand = match self.scope().signed(*operand) {
                    Some(index) => {
                        let shaped = self.types().shaped_like(ty, self.type_of(*operand));
                        self.int(shaped, index)
                    }
                    None => self.splat(*operand, ty),
                };
            }
            self.body.set_operands(id, &operands);
        }
        None
    }

    /// An index that does not fit 32 bits was out of range, and so gave an undefined result anyway.
    fn element_index(&mut self, id: InstId) -> Option<Value> {
        let (place, index) = self.body.operands(id).iter().copied().enumerate().next_back()?;
        // Older back ends extend a narrow index by its sign.
        let is_narrow = self.types().int_bits(self.type_of(index)) < Some(32);
        if is_narrow && self.goal.loses(Feature::UnsignedElementIndex) && self.must_lower(Feature::UnsignedElementIndex)
            || self.type_of(index) != TypeId::I32 && self.must_lower(Feature::AnyElementIndex)
        {
            self.editor.body.operands_mut(id)[place] = match self.scope().unsigned(index) {
                Some(number) => self.int(TypeId::I32, number as i64),
                None => self.resize(Cast::ZExt, index, TypeId::I32),
            };
        }
        None
    }

    #[inline]
    fn pointer_cast(&mut self, id: InstId, cast: Cast, value: Value) -> Option<Value> {
        let (types, ty) = (self.types(), self.body[id].ty);
        match cast {
            // The result is as wide as the address part, and `ptrtoint` truncates to just that.
            Cast::PtrToAddr if self.must_lower(Feature::PtrToAddr) => self.body[id].op = Op::Cast(Cast::PtrToInt),
            Cast::AddrSpaceCast if self.goal.lacks(Feature::AddressSpaceCast) => {
                return self.address_space_cast(id, value);
            }
            Cast::Bitcast
                if types.space(ty).zip(types.space(self.type_of(value))).is_some_and(|(to, from)| to != from)
                    && self.must_lower(Feature::AddressSpaceBitcast) =>
            {
                let [from, to] = [self.type_of(value), ty].map(|pointer| types.shaped_like(pointer, TypeId::I64));
                let address = self.cast(Cast::PtrToInt, value, from);
                let address = self.cast(Cast::Bitcast, address, to);
                return Some(self.cast(Cast::IntToPtr, address, ty));
            }
            Cast::Bitcast
                if changes_pointer_shape(types, self.type_of(value), ty)
                    && self.must_lower(Feature::SingleLaneCasts) =>
            {
                let pointer = if types.is_vector(ty) { value } else { self.extract(value, 0) };
                let pointer = self.bitcast(pointer, types.scalar(ty));
                return Some(if types.is_vector(ty) { self.assemble(ty, &[pointer]) } else { pointer });
            }
            Cast::Bitcast if types.space(ty).is_some() != types.space(self.type_of(value)).is_some() => {
                return self.goal.lacks(Feature::ByteTypes).then(|| self.regroup_addresses(value, ty))?;
            }
            _ => {}
        }
        None
    }

    /// What was a bitcast between pointers and another number of lanes of bytes.
    fn regroup_addresses(&mut self, value: Value, ty: TypeId) -> Option<Value> {
        let (types, from) = (self.types(), self.type_of(value));
        let (pointers, integers, [first, second]) = match types.space(ty) {
            Some(_) => (ty, from, [Cast::Bitcast, Cast::IntToPtr]),
            None => (from, ty, [Cast::PtrToInt, Cast::Bitcast]),
        };
        let addresses = types.shaped_like(pointers, types.int(self.goal.layout.pointer_bits(types.space(pointers)?)));
        (types.plain_bits(addresses) == types.plain_bits(integers)).then(|| {
            let address = self.cast(first, value, addresses);
            self.cast(second, address, ty)
        })
    }

    /// Before this instruction, a bitcast served. Only NVPTX changed the bits, and it had intrinsics for that.
    fn address_space_cast(&mut self, id: InstId, value: Value) -> Option<Value> {
        let (types, ty) = (self.types(), self.body[id].ty);
        if !self.module.target().is_any(&["nvptx"]) {
            self.log.note(Feature::AddressSpaceCast);
            self.body[id].op = Op::Cast(Cast::Bitcast);
            return None;
        }
        let name = |space: u32| {
            [(0, "gen"), (1, "global"), (3, "shared"), (4, "constant"), (5, "local")]
                .into_iter()
                .find(|&(own, _)| own == space)
        };
        let (from, to) = (name(types.space(self.type_of(value))?)?.1, name(types.space(ty)?)?.1);
        let converted = self.intrinsic(&format!("llvm.nvvm.ptr.{from}.to.{to}"), ty, &[value])?;
        self.log.note(Feature::AddressSpaceCast);
        Some(converted)
    }

    /// Old back ends cast through memory, and put every lane of such a vector in one byte.
    fn repack(&mut self, value: Value, ty: TypeId) -> Option<Value> {
        let (types, from, big_endian) = (self.types(), self.type_of(value), self.goal.layout.big_endian);
        let fixed_lanes = |ty: TypeId| types.shape(ty).filter(|&(_, scalable)| !scalable).map(|(lanes, _)| lanes);
        let [source, result] =
            [from, ty].map(|ty| fixed_lanes(ty).zip(types.int_bits(ty).filter(|bits| bits % 8 != 0)));
        let (lanes, bits) = source.or(result).filter(|_| from != ty)?;
        if u64::from(lanes) * u64::from(bits) > limits::UNROLLED_ELEMENTS {
            self.log.refuse(Feature::PackedLaneCasts);
            return None;
        }
        let integer = types.int(lanes * bits);
        let shifts = |(lanes, bits): (u32, u32)| {
            (0..lanes).map(move |lane| i64::from(bits * if big_endian { lanes - 1 - lane } else { lane }))
        };
        let whole = match source {
            None => self.cast(Cast::Bitcast, value, integer),
            Some(shape) => shifts(shape).zip(0..).fold(self.null(integer), |whole, (shift, lane)| {
                if !self.may_expand() {
                    return whole;
                }
                let element = self.extract(value, lane);
                let widened = self.cast(Cast::ZExt, element, integer);
                let placed = self.binary_with(Binary::Shl, widened, shift);
                self.or(whole, placed)
            }),
        };
        self.log.note(Feature::PackedLaneCasts);
        let Some(shape) = result else { return Some(self.cast(Cast::Bitcast, whole, ty)) };
        let lane = |shift: i64| {
            let shifted = self.binary_with(Binary::LShr, whole, shift);
            self.cast(Cast::Trunc, shifted, types.scalar(ty))
        };
        let lanes: Vec<_> = shifts(shape).map(lane).collect();
        Some(self.assemble(ty, &lanes))
    }

    /// `fneg` flips the sign even of a NaN, which subtracting from zero need not.
    fn negate_float(&mut self, value: Value, flags: Flags) -> Value {
        let (types, ty) = (self.types(), self.type_of(value));
        let kind = types.float_kind(ty).unwrap_or(FloatKind::Double);
        if flags.contains(Flags::NNAN) || kind == FloatKind::PpcDoubleDouble {
            let zero = self.mask(ty, kind.sign_bit()..kind.sign_bit() + 1);
            return self.lowered(Op::Binary(Binary::FSub), flags, ty, &[zero, value]);
        }
        let integer = types.shaped_like(ty, types.int(kind.bits()));
        let (bits, sign) = (self.cast(Cast::Bitcast, value, integer), self.mask(integer, kind.sign_bit()..kind.bits()));
        let flipped = self.xor(bits, sign);
        self.cast(Cast::Bitcast, flipped, ty)
    }

    /// The value itself would not do: an optimizer could then give each use of an undefined one different bits.
    fn freeze(&mut self, value: Value) -> Value {
        let ty = self.type_of(value);
        match self.scope().constant(value) {
            Some(constant) if constant.is_undefined() && self.types()[ty] != Type::Mmx => self.null(ty),
            _ if ty == TypeId::TOKEN || self.is_well_defined(value) => value,
            _ => self.through_memory(value),
        }
    }

    /// The same bits, with their origin hidden from the optimizer.
    pub fn through_memory(&mut self, value: Value) -> Value {
        let (ty, space, access) =
            (self.type_of(value), self.goal.layout.stack_space, Access { volatile: true, ..Access::PLAIN });
        // Old back ends store every lane of such a vector to the same byte.
        if let Some(bits) = self.types().int_bits(ty).filter(|bits| bits % 8 != 0 && self.types().is_vector(ty)) {
            let in_bytes = self.types().shaped_like(ty, self.types().int(bits.next_multiple_of(8)));
            let widened = self.cast(Cast::ZExt, value, in_bytes);
            let hidden = self.through_memory(widened);
            return self.cast(Cast::Trunc, hidden, ty);
        }
        let slot = self.stack_slot(ty, space);
        self.store(slot, value, access);
        self.load(ty, slot, access)
    }

    fn is_well_defined(&self, value: Value) -> bool {
        let (scope, table) = (self.scope(), &self.module.attributes);
        match value.kind() {
            Kind::Global => true,
            Kind::Argument => {
                table.has(self.module[self.body.function].attributes, Slot::parameter(value.index()), Attr::Noundef)
            }
            Kind::Inst => match self.body.insts[value.index()].op {
                Op::Alloca(_) | Op::Freeze => true,
                Op::Call(call) => table.has(call.attributes, Slot::RESULT, Attr::Noundef),
                _ => false,
            },
            _ => scope.constant(value).is_some_and(|constant| constant.operands.is_empty() && !constant.is_undefined()),
        }
    }
}
