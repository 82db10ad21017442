//! Emits instructions that every release has, working out their result types.

use smallvec::SmallVec;

use super::*;

macro_rules! binary_operations {
    ($($name:ident: $operation:ident,)*) => {$(
        pub fn $name(&mut self, left: Value, right: Value) -> Value {
            self.binary(Binary::$operation, left, right)
        }
    )*};
}

impl Editor<'_> {
    binary_operations! { add: Add, sub: Sub, mul: Mul, and: And, or: Or, xor: Xor, shl: Shl, lshr: LShr, ashr: AShr, }

    pub fn binary(&mut self, operation: Binary, left: Value, right: Value) -> Value {
        self.emit(Op::Binary(operation), self.type_of(left), &[left, right])
    }

    /// A binary operation whose right operand is a small constant.
    pub fn binary_with(&mut self, operation: Binary, left: Value, right: i64) -> Value {
        let right = self.int(self.type_of(left), right);
        self.binary(operation, left, right)
    }

    pub fn not(&mut self, value: Value) -> Value {
        self.binary_with(Binary::Xor, value, -1)
    }

    pub fn negate(&mut self, value: Value) -> Value {
        let zero = self.null(self.type_of(value));
        self.sub(zero, value)
    }

    pub fn compare(&mut self, predicate: Predicate, left: Value, right: Value) -> Value {
        let ty = self.types().shaped_like(self.type_of(left), TypeId::I1);
        self.emit(Op::Compare(predicate), ty, &[left, right])
    }

    /// A comparison with a small integer.
    pub fn compare_with(&mut self, predicate: Predicate, left: Value, right: i64) -> Value {
        let right = self.int(self.type_of(left), right);
        self.compare(predicate, left, right)
    }

    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.emit(Op::Select, self.type_of(if_true), &[condition, if_true, if_false])
    }

    /// `left` if the comparison holds, else `right`.
    pub fn pick(&mut self, predicate: Predicate, left: Value, right: Value) -> Value {
        let holds = self.compare(predicate, left, right);
        self.select(holds, left, right)
    }

    /// A cast, or the value itself if it has the type already.
    pub fn cast(&mut self, cast: Cast, value: Value, ty: TypeId) -> Value {
        if self.type_of(value) == ty { value } else { self.emit(Op::Cast(cast), ty, &[value]) }
    }

    pub fn bitcast(&mut self, value: Value, ty: TypeId) -> Value {
        if value.is_constant() { self.constant_bitcast(value, ty) } else { self.cast(Cast::Bitcast, value, ty) }
    }

    /// Truncates an integer, or widens it with `extension`.
    pub fn resize(&mut self, extension: Cast, value: Value, ty: TypeId) -> Value {
        let narrows = self.types().int_bits(ty) < self.types().int_bits(self.type_of(value));
        self.cast(if narrows { Cast::Trunc } else { extension }, value, ty)
    }

    /// The same address as a pointer to `pointee`. With opaque pointers, nothing is emitted.
    pub fn pointing_to(&mut self, pointer: Value, pointee: TypeId) -> Value {
        let space = self.types().space(self.type_of(pointer)).unwrap_or(0);
        self.bitcast(pointer, self.module.pointer_to(pointee, space))
    }

    /// The address of an element of an array of `element`s.
    pub fn offset(&mut self, pointer: Value, element: TypeId, index: Value) -> Value {
        let base = self.pointing_to(pointer, element);
        self.emit(Op::gep(element), self.type_of(base), &[base, index])
    }

    pub fn load(&mut self, ty: TypeId, pointer: Value, access: Access) -> Value {
        let pointer = self.pointing_to(pointer, ty);
        self.emit(Op::Load(access), ty, &[pointer])
    }

    pub fn store(&mut self, pointer: Value, value: Value, access: Access) {
        let pointer = self.pointing_to(pointer, self.type_of(value));
        self.emit(Op::Store(access), TypeId::VOID, &[pointer, value]);
    }

    /// Room for one value in the function's frame.
    pub fn stack_slot(&mut self, ty: TypeId, space: u32) -> Value {
        let one = self.int(TypeId::I32, 1);
        let alloca = Alloca { ty, align: Align::NATURAL, in_alloca: false, swift_error: false };
        self.emit_at_entry(Op::Alloca(alloca), self.module.pointer_to(ty, space), &[one])
    }

    /// One member of a struct, an array or a vector.
    pub fn extract(&mut self, whole: Value, index: u32) -> Value {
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
    pub fn insert(&mut self, whole: Value, index: u32, member: Value) -> Value {
        let ty = self.type_of(whole);
        if self.types().is_vector(ty) {
            let index = self.int(TypeId::I32, index.into());
            self.emit(Op::InsertElement, ty, &[whole, member, index])
        } else {
            self.emit(Op::InsertValue, ty, &[whole, member, Value::immediate(index as usize)])
        }
    }

    /// A struct, an array or a vector of these members.
    pub fn assemble(&mut self, ty: TypeId, members: &[Value]) -> Value {
        let empty = self.undef(ty);
        members.iter().zip(0..).fold(empty, |whole, (&member, index)| self.insert(whole, index, member))
    }

    /// The listed lanes of two vectors laid end to end. `None` is a lane that does not matter.
    pub fn shuffle(&mut self, first: Value, second: Value, lanes: impl IntoIterator<Item = Option<u32>>) -> Value {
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
    pub fn splat(&mut self, scalar: Value, shape: TypeId) -> Value {
        let types = self.types();
        if !types.is_vector(shape) || types.is_vector(self.type_of(scalar)) {
            return scalar;
        }
        let ty = types.shaped_like(shape, self.type_of(scalar));
        let (empty, mask) = (self.undef(ty), self.null(types.shaped_like(shape, TypeId::I32)));
        let first = self.insert(empty, 0, scalar);
        self.emit(Op::Shuffle, ty, &[first, empty, mask])
    }

    pub fn branch(&mut self, target: BlockId) {
        self.emit(Op::Br, TypeId::VOID, &[target.into()]);
    }

    pub fn branch_if(&mut self, condition: Value, if_true: BlockId, if_false: BlockId) {
        self.emit(Op::Br, TypeId::VOID, &[if_true.into(), if_false.into(), condition]);
    }

    pub fn phi(&mut self, ty: TypeId, incoming: &[(Value, BlockId)]) -> Value {
        let operands: SmallVec<[Value; 4]> =
            incoming.iter().flat_map(|&(value, block)| [value, block.into()]).collect();
        self.emit(Op::Phi, ty, &operands)
    }

    /// A plain call with the C convention.
    pub fn call(&mut self, callee: Value, signature: TypeId, arguments: &[Value]) -> Value {
        let argument_count = arguments.len() as u32;
        let call =
            Call { signature, attributes: Attributes::NONE, argument_count, convention: 0, form: CallForm::Plain };
        let operands: SmallVec<[Value; 8]> = [callee].iter().chain(arguments).copied().collect();
        self.emit(Op::Call(call), self.types().signature(signature).result, &operands)
    }

    /// Sets flags on a value, if it is an instruction.
    pub fn flagged(&mut self, value: Value, flags: Flags) -> Value {
        if let Some(id) = value.inst() {
            self.body[id].flags = flags;
        }
        value
    }
}
