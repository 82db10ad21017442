//! Instructions and constant expressions with their operands by name.

use super::*;

/// What an operation does, without its details. Atomic accesses and each form of call have an opcode of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opcode {
    Ret,
    Br,
    Switch,
    IndirectBr,
    Resume,
    Unwind,
    Unreachable,
    /// `cleanupret`, `catchret`, `catchswitch`, `catchpad` or `cleanuppad`.
    Funclet,
    LandingPad,
    /// Plain or `tail`.
    Call,
    MustTailCall,
    NoTailCall,
    Invoke,
    CallBr,
    FNeg,
    Compare,
    Select,
    Phi,
    Freeze,
    Gep,
    ExtractValue,
    InsertValue,
    ExtractElement,
    InsertElement,
    Shuffle,
    Alloca,
    Load,
    Store,
    AtomicLoad,
    AtomicStore,
    Fence,
    CmpXchg,
    AtomicRmw,
    VaArg,
    DebugRecord,
    /// A call of any form may belong to these four [classes](Operation::call_classes) besides.
    CallWithBundles,
    /// Of another convention than C's.
    CallWithConvention,
    /// Its callee is no global: a pointer, a cast, inline assembly, or a function that is yet to be declared.
    IndirectCall,
    /// It has no debug location.
    UnlocatedCall,
    Binary(Binary),
    Cast(Cast),
}

impl Opcode {
    /// The five forms of call.
    pub const CALLS: &[Self] = &[Self::Call, Self::MustTailCall, Self::NoTailCall, Self::Invoke, Self::CallBr];
    pub const ATOMICS: &[Self] = &[Self::AtomicLoad, Self::AtomicStore, Self::Fence, Self::CmpXchg, Self::AtomicRmw];
    const BINARIES: usize = 39;
    const CASTS: usize = Self::BINARIES + Binary::FRem as usize + 1;
    pub const COUNT: usize = Self::CASTS + Cast::PtrToAddr as usize + 1;

    #[inline(always)]
    pub fn of(op: Op) -> Self {
        match op {
            Op::Ret => Self::Ret,
            Op::Br => Self::Br,
            Op::Switch => Self::Switch,
            Op::IndirectBr => Self::IndirectBr,
            Op::Resume => Self::Resume,
            Op::Unwind => Self::Unwind,
            Op::Unreachable => Self::Unreachable,
            Op::CleanupRet | Op::CatchRet | Op::CatchSwitch { .. } | Op::CatchPad | Op::CleanupPad => Self::Funclet,
            Op::LandingPad { .. } => Self::LandingPad,
            Op::Call(call) => match call.form {
                CallForm::Plain | CallForm::Tail => Self::Call,
                CallForm::MustTail => Self::MustTailCall,
                CallForm::NoTail => Self::NoTailCall,
                CallForm::Invoke => Self::Invoke,
                CallForm::CallBr => Self::CallBr,
            },
            Op::FNeg => Self::FNeg,
            Op::Binary(operation) => Self::Binary(operation),
            Op::Cast(cast) => Self::Cast(cast),
            Op::Compare(_) => Self::Compare,
            Op::Select => Self::Select,
            Op::Phi => Self::Phi,
            Op::Freeze => Self::Freeze,
            Op::Gep { .. } => Self::Gep,
            Op::ExtractValue => Self::ExtractValue,
            Op::InsertValue => Self::InsertValue,
            Op::ExtractElement => Self::ExtractElement,
            Op::InsertElement => Self::InsertElement,
            Op::Shuffle => Self::Shuffle,
            Op::Alloca(_) => Self::Alloca,
            Op::Load(access) if access.is_atomic() => Self::AtomicLoad,
            Op::Load(_) => Self::Load,
            Op::Store(access) if access.is_atomic() => Self::AtomicStore,
            Op::Store(_) => Self::Store,
            Op::Fence(_) => Self::Fence,
            Op::CmpXchg { .. } => Self::CmpXchg,
            Op::Rmw { .. } => Self::AtomicRmw,
            Op::VaArg => Self::VaArg,
            Op::DebugRecord(_) => Self::DebugRecord,
        }
    }

    /// Its place in a table of [`Self::COUNT`] entries.
    #[inline(always)]
    pub fn index(self) -> usize {
        match self {
            Self::Ret => 0,
            Self::Br => 1,
            Self::Switch => 2,
            Self::IndirectBr => 3,
            Self::Resume => 4,
            Self::Unwind => 5,
            Self::Unreachable => 6,
            Self::Funclet => 7,
            Self::LandingPad => 8,
            Self::Call => 9,
            Self::MustTailCall => 10,
            Self::NoTailCall => 11,
            Self::Invoke => 12,
            Self::CallBr => 13,
            Self::FNeg => 14,
            Self::Compare => 15,
            Self::Select => 16,
            Self::Phi => 17,
            Self::Freeze => 18,
            Self::Gep => 19,
            Self::ExtractValue => 20,
            Self::InsertValue => 21,
            Self::ExtractElement => 22,
            Self::InsertElement => 23,
            Self::Shuffle => 24,
            Self::Alloca => 25,
            Self::Load => 26,
            Self::Store => 27,
            Self::AtomicLoad => 28,
            Self::AtomicStore => 29,
            Self::Fence => 30,
            Self::CmpXchg => 31,
            Self::AtomicRmw => 32,
            Self::VaArg => 33,
            Self::DebugRecord => 34,
            Self::CallWithBundles => 35,
            Self::CallWithConvention => 36,
            Self::IndirectCall => 37,
            Self::UnlocatedCall => 38,
            Self::Binary(operation) => Self::BINARIES + operation as usize,
            Self::Cast(cast) => Self::CASTS + cast as usize,
        }
    }
}

/// An instruction or a constant expression.
#[derive(Clone, Copy)]
pub struct Operation<'a> {
    pub op: Op,
    pub flags: Flags,
    /// The type of the result.
    pub ty: TypeId,
    pub operands: &'a [Value],
}

#[derive(Clone, Copy)]
pub struct Instruction<'a> {
    pub id: InstId,
    pub location: LocationId,
    operation: Operation<'a>,
}

impl<'a> std::ops::Deref for Instruction<'a> {
    type Target = Operation<'a>;

    #[inline(always)]
    fn deref(&self) -> &Operation<'a> {
        &self.operation
    }
}

impl Body {
    #[inline(always)]
    pub fn instruction(&self, id: InstId) -> Instruction<'_> {
        let Inst { op, flags, ty, location, .. } = self[id];
        Instruction { id, location, operation: Operation { op, flags, ty, operands: self.operands(id) } }
    }
}

impl Editor<'_> {
    /// A copy of an instruction's operands, for one who emits while reading them.
    pub fn operands_of(&self, id: InstId) -> smallvec::SmallVec<[Value; 4]> {
        self.body.operands(id).into()
    }
}

impl<'a> ConstantRef<'a> {
    #[inline]
    pub fn operation(self) -> Option<Operation<'a>> {
        let ConstantKind::Expression(op, flags) = self.kind else { return None };
        Some(Operation { op, flags, ty: self.ty, operands: self.operands })
    }
}

/// A load, a store, a `cmpxchg` or an `atomicrmw`.
#[derive(Clone, Copy)]
pub struct MemoryView {
    pub access: Access,
    pub pointer: Value,
    /// What is stored, combined or, in a `cmpxchg`, written if the comparison holds. A load has none.
    pub value: Option<Value>,
    /// What a `cmpxchg` compares with.
    pub expected: Option<Value>,
    /// The type in memory.
    pub accessed_type: TypeId,
}

#[derive(Clone, Copy)]
pub struct GepView<'a> {
    pub source_type: TypeId,
    pub pointer: Value,
    pub indices: &'a [Value],
}

#[derive(Clone, Copy)]
pub struct BinaryView {
    pub operation: Binary,
    pub left: Value,
    pub right: Value,
}

#[derive(Clone, Copy)]
pub struct SelectView {
    pub condition: Value,
    pub if_true: Value,
    pub if_false: Value,
}

/// An `extractelement` or an `insertelement`.
#[derive(Clone, Copy)]
pub struct ElementView {
    pub vector: Value,
    /// What is inserted.
    pub element: Option<Value>,
    pub index: Value,
}

impl<'a> Operation<'a> {
    /// The operand of an operation that has one at most, such as a cast, `fneg`, `freeze`, `alloca` or `ret`.
    #[inline]
    pub fn operand(self) -> Value {
        self.operands.first().copied().unwrap_or(Value::NONE)
    }

    /// The type of its result, and then those of its operands.
    #[inline]
    pub fn types(self, scope: Scope<'a>) -> impl Iterator<Item = TypeId> + use<'a> {
        std::iter::once(self.ty).chain(self.operands.iter().map(move |&operand| scope.type_of(operand)))
    }

    #[inline]
    pub fn as_memory_access(self, scope: Scope) -> Option<MemoryView> {
        let access = self.op.access()?;
        let (pointer, expected, value) = match *self.operands {
            [pointer] => (pointer, None, None),
            [pointer, value] => (pointer, None, Some(value)),
            [pointer, expected, value] => (pointer, Some(expected), Some(value)),
            _ => return None,
        };
        let accessed_type = value.map_or(self.ty, |value| scope.type_of(value));
        Some(MemoryView { access, pointer, value, expected, accessed_type })
    }

    #[inline]
    pub fn as_gep(self) -> Option<GepView<'a>> {
        let (Op::Gep { source, .. }, [pointer, indices @ ..]) = (self.op, self.operands) else { return None };
        Some(GepView { source_type: source, pointer: *pointer, indices })
    }

    pub fn select_condition(self) -> Option<Value> {
        let (Op::Select, &[condition, _, _]) = (self.op, self.operands) else { return None };
        Some(condition)
    }

    /// Of an `extractelement` or an `insertelement`.
    pub fn element_index(self) -> Option<Value> {
        match (self.op, self.operands) {
            (Op::ExtractElement, &[_, index]) | (Op::InsertElement, &[_, _, index]) => Some(index),
            _ => None,
        }
    }

    pub fn as_binary(self) -> Option<BinaryView> {
        let (Op::Binary(operation), &[left, right]) = (self.op, self.operands) else { return None };
        Some(BinaryView { operation, left, right })
    }

    pub fn as_select(self) -> Option<SelectView> {
        let (Op::Select, &[condition, if_true, if_false]) = (self.op, self.operands) else { return None };
        Some(SelectView { condition, if_true, if_false })
    }

    pub fn as_element_access(self) -> Option<ElementView> {
        match (self.op, self.operands) {
            (Op::ExtractElement, &[vector, index]) => Some(ElementView { vector, element: None, index }),
            (Op::InsertElement, &[vector, element, index]) => {
                Some(ElementView { vector, element: Some(element), index })
            }
            _ => None,
        }
    }

    #[inline]
    pub fn as_call(self) -> Option<(Call, CallParts<'a>)> {
        let Op::Call(call) = self.op else { return None };
        Some((call, CallParts::new(call, self.operands)))
    }

    /// Whether a vector is made from operands of which some are scalars.
    pub fn mixes_shapes(self, scope: Scope) -> bool {
        let types = scope.types();
        types.is_vector(self.ty) && !self.operands.iter().all(|&operand| types.is_vector(scope.type_of(operand)))
    }

    /// Each value of a phi, with the block that it comes from.
    pub fn incoming(self) -> impl Iterator<Item = (Value, BlockId)> + use<'a> {
        let pairs = if self.op == Op::Phi { self.operands } else { &[] };
        pairs.chunks_exact(2).filter_map(|pair| Some((pair[0], pair[1].block()?)))
    }

    /// Each case of a `switch`, with its position among the operands.
    pub fn cases(self) -> impl Iterator<Item = (usize, Value)> + use<'a> {
        let operands = if self.op == Op::Switch { self.operands } else { &[] };
        // The condition and the default block come first, and a block follows each case.
        operands.iter().copied().enumerate().skip(2).step_by(2)
    }
}

impl Instruction<'_> {
    /// The further opcodes that a call has.
    #[inline(always)]
    pub fn call_classes(self) -> impl Iterator<Item = Opcode> + use<> {
        const CLASSES: [Opcode; 4] =
            [Opcode::CallWithBundles, Opcode::CallWithConvention, Opcode::IndirectCall, Opcode::UnlocatedCall];
        let mut members = match (self.op, self.operands) {
            (Op::Call(call), [callee, ..]) => {
                let has_more = self.operands.len() > 1 + call.argument_count as usize;
                let has_bundles = has_more && !CallParts::new(call, self.operands).bundle_operands.is_empty();
                u8::from(has_bundles)
                    | u8::from(call.convention != 0) << 1
                    | u8::from(!callee.is(Kind::Global)) << 2
                    | u8::from(self.location == LocationId::NONE) << 3
            }
            _ => 0,
        };
        std::iter::from_fn(move || {
            let class = *CLASSES.get(members.trailing_zeros() as usize)?;
            members &= members - 1;
            Some(class)
        })
    }
}
