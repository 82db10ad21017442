//! Emits instructions that every release has, working out their result types.

use smallvec::SmallVec;

use super::*;

macro_rules! binary_operations {
    ($($name:ident: $operation:ident,)*) => {$(
        fn $name(&mut self, left: Value, right: Value) -> Value {
            self.binary(Binary::$operation, left, right)
        }
    )*};
}

/// Something that adds instructions to a body. Each helper goes through [`Self::emit_with_flags`].
pub trait Emit<'m>: Build {
    fn editor(&mut self) -> &mut Editor<'m>;

    fn header(&self) -> &'m Header;

    /// Adds an instruction at the current place, and returns what stands for its result.
    fn emit_with_flags(&mut self, op: Op, flags: Flags, ty: TypeId, operands: &[Value]) -> Value;

    #[inline]
    fn emit(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        self.emit_with_flags(op, Flags::NONE, ty, operands)
    }

    #[inline(always)]
    fn types(&self) -> &'m Types {
        &self.header().types
    }

    binary_operations! { add: Add, sub: Sub, mul: Mul, and: And, or: Or, xor: Xor, shl: Shl, lshr: LShr, ashr: AShr, }

    fn binary(&mut self, operation: Binary, left: Value, right: Value) -> Value {
        self.emit(Op::Binary(operation), self.type_of(left), &[left, right])
    }

    /// A binary operation whose right operand is a small constant.
    fn binary_with(&mut self, operation: Binary, left: Value, right: i64) -> Value {
        let right = self.int(self.type_of(left), right);
        self.binary(operation, left, right)
    }

    fn not(&mut self, value: Value) -> Value {
        self.binary_with(Binary::Xor, value, -1)
    }

    fn negate(&mut self, value: Value) -> Value {
        let zero = self.null(self.type_of(value));
        self.sub(zero, value)
    }

    fn compare(&mut self, predicate: Predicate, left: Value, right: Value) -> Value {
        let ty = self.types().shaped_like(self.type_of(left), TypeId::I1);
        self.emit(Op::Compare(predicate), ty, &[left, right])
    }

    /// A comparison with a small integer.
    fn compare_with(&mut self, predicate: Predicate, left: Value, right: i64) -> Value {
        let right = self.int(self.type_of(left), right);
        self.compare(predicate, left, right)
    }

    fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.emit(Op::Select, self.type_of(if_true), &[condition, if_true, if_false])
    }

    /// `left` if the comparison holds, else `right`.
    fn pick(&mut self, predicate: Predicate, left: Value, right: Value) -> Value {
        let holds = self.compare(predicate, left, right);
        self.select(holds, left, right)
    }

    /// A cast, or the value itself if it has the type already.
    fn cast(&mut self, cast: Cast, value: Value, ty: TypeId) -> Value {
        if self.type_of(value) == ty { value } else { self.emit(Op::Cast(cast), ty, &[value]) }
    }

    fn bitcast(&mut self, value: Value, ty: TypeId) -> Value {
        if value.is_constant() { self.constant_bitcast(value, ty) } else { self.cast(Cast::Bitcast, value, ty) }
    }

    /// Truncates an integer, or widens it with `extension`.
    fn resize(&mut self, extension: Cast, value: Value, ty: TypeId) -> Value {
        let narrows = self.types().int_bits(ty) < self.types().int_bits(self.type_of(value));
        self.cast(if narrows { Cast::Trunc } else { extension }, value, ty)
    }

    /// The same address as a pointer to `pointee`. With opaque pointers, nothing is emitted.
    fn pointing_to(&mut self, pointer: Value, pointee: TypeId) -> Value {
        let address_space = self.types().address_space(self.type_of(pointer)).unwrap_or(0);
        self.bitcast(pointer, self.header().pointer_to(pointee, address_space))
    }

    /// The address of an element of an array of `element`s.
    fn offset(&mut self, pointer: Value, element: TypeId, index: Value) -> Value {
        let base = self.pointing_to(pointer, element);
        self.emit(Op::gep(element), self.type_of(base), &[base, index])
    }

    fn load(&mut self, ty: TypeId, pointer: Value, access: Access) -> Value {
        let pointer = self.pointing_to(pointer, ty);
        self.emit(Op::Load(access), ty, &[pointer])
    }

    fn store(&mut self, pointer: Value, value: Value, access: Access) {
        let pointer = self.pointing_to(pointer, self.type_of(value));
        self.emit(Op::Store(access), TypeId::VOID, &[pointer, value]);
    }

    /// Room for one value in the function's frame.
    fn stack_slot(&mut self, ty: TypeId, address_space: u32) -> Value {
        let one = self.int(TypeId::I32, 1);
        let alloca = Alloca { ty, align: Align::NATURAL, in_alloca: false, swift_error: false };
        let pointer = self.header().pointer_to(ty, address_space);
        self.editor().emit_at_entry(Op::Alloca(alloca), pointer, &[one])
    }

    /// One member of a struct, an array or a vector.
    fn extract(&mut self, whole: Value, index: u32) -> Value {
        let whole_type = self.type_of(whole);
        let ty = self.types().member(whole_type, index.into()).unwrap_or(whole_type);
        if let Some(member) = self.member(whole, index.into()) {
            member
        } else if self.types().is_vector(whole_type) {
            let index = self.int(TypeId::I32, index.into());
            self.emit(Op::ExtractElement, ty, &[whole, index])
        } else {
            self.emit(Op::ExtractValue, ty, &[whole, Value::immediate(index as usize)])
        }
    }

    /// A struct, an array or a vector with one member replaced.
    fn insert(&mut self, whole: Value, index: u32, member: Value) -> Value {
        let ty = self.type_of(whole);
        if self.types().is_vector(ty) {
            let index = self.int(TypeId::I32, index.into());
            self.emit(Op::InsertElement, ty, &[whole, member, index])
        } else {
            self.emit(Op::InsertValue, ty, &[whole, member, Value::immediate(index as usize)])
        }
    }

    /// A struct, an array or a vector of these members.
    fn assemble(&mut self, ty: TypeId, members: &[Value]) -> Value {
        let empty = self.undef(ty);
        members.iter().zip(0..).fold(empty, |whole, (&member, index)| self.insert(whole, index, member))
    }

    /// The listed lanes of two vectors laid end to end. `None` is a lane that does not matter.
    fn shuffle(&mut self, first: Value, second: Value, lanes: impl IntoIterator<Item = Option<u32>>) -> Value {
        let lane = |lane: Option<u32>| match lane {
            Some(lane) => self.int(TypeId::I32, lane.into()),
            None => self.undef(TypeId::I32),
        };
        let lanes: Vec<Value> = lanes.into_iter().map(lane).collect();
        let mask = self.aggregate(self.types().vector(TypeId::I32, lanes.len() as u32), &lanes);
        let ty = self.types().vector(self.types().scalar(self.type_of(first)), lanes.len() as u32);
        self.emit(Op::Shuffle, ty, &[first, second, mask])
    }

    /// A scalar in every lane of a vector shaped like `shape`; itself if that is no vector.
    fn splat(&mut self, scalar: Value, shape: TypeId) -> Value {
        let types = self.types();
        if !types.is_vector(shape) || types.is_vector(self.type_of(scalar)) {
            return scalar;
        }
        let ty = types.shaped_like(shape, self.type_of(scalar));
        let (empty, mask) = (self.undef(ty), self.null(types.shaped_like(shape, TypeId::I32)));
        let first = self.insert(empty, 0, scalar);
        self.emit(Op::Shuffle, ty, &[first, empty, mask])
    }

    fn branch(&mut self, target: BlockId) {
        self.emit(Op::Br, TypeId::VOID, &[target.into()]);
    }

    fn branch_if(&mut self, condition: Value, if_true: BlockId, if_false: BlockId) {
        self.emit(Op::Br, TypeId::VOID, &[if_true.into(), if_false.into(), condition]);
    }

    fn phi(&mut self, ty: TypeId, incoming: &[(Value, BlockId)]) -> Value {
        let operands: SmallVec<[Value; 4]> =
            incoming.iter().flat_map(|&(value, block)| [value, block.into()]).collect();
        self.emit(Op::Phi, ty, &operands)
    }

    /// The type of a function that takes these arguments.
    fn signature_for(&self, result: TypeId, arguments: &[Value]) -> TypeId {
        let parameters: SmallVec<[TypeId; 6]> = arguments.iter().map(|&argument| self.type_of(argument)).collect();
        self.types().function(result, &parameters, false)
    }

    /// A plain call with the C convention.
    fn call(&mut self, callee: Value, signature: TypeId, arguments: &[Value]) -> Value {
        self.call_with(callee, Call::plain(signature, arguments.len()), arguments)
    }

    /// A call that has no blocks and no bundles.
    fn call_with(&mut self, callee: Value, call: Call, arguments: &[Value]) -> Value {
        let operands: SmallVec<[Value; 8]> = [callee].iter().chain(arguments).copied().collect();
        self.emit(Op::Call(call), self.types().signature(call.signature).result, &operands)
    }
}

impl<'m> Emit<'m> for Editor<'m> {
    #[inline(always)]
    fn editor(&mut self) -> &mut Editor<'m> {
        self
    }

    #[inline(always)]
    fn header(&self) -> &'m Header {
        self.module
    }

    #[inline]
    fn emit_with_flags(&mut self, op: Op, flags: Flags, ty: TypeId, operands: &[Value]) -> Value {
        let id = self.create(op, ty, operands);
        self.body[id].flags = flags;
        self.keep(id);
        id.into()
    }
}

impl Call {
    /// One with the C convention and no attributes.
    pub fn plain(signature: TypeId, argument_count: usize) -> Self {
        let argument_count = argument_count as u32;
        Self { signature, attributes: Attributes::NONE, argument_count, convention: 0, form: CallForm::Plain }
    }
}
