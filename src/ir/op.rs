//! What instructions and constant expressions do. Enumerations that records hold have their numbers here.

use strum::{EnumString, FromRepr, IntoStaticStr};

use super::{Attributes, TypeId};

/// An operation. Each variant lists its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Op {
    /// The result, if any.
    Ret,
    /// One block; or the true block, the false block and the condition.
    Br,
    /// The value, the default block, then pairs of a constant and a block.
    Switch,
    /// The address, then blocks.
    IndirectBr,
    /// The exception.
    Resume,
    /// Up to 3.0: continues unwinding with the current exception.
    Unwind,
    Unreachable,
    /// The pad, then a block unless it unwinds to the caller.
    CleanupRet,
    /// The pad and a block.
    CatchRet,
    /// The parent pad, the handlers, then the unwind block if it has one.
    CatchSwitch {
        has_unwind_block: bool,
    },
    /// The parent pad, then arguments.
    CatchPad,
    /// The parent pad, then arguments.
    CleanupPad,
    /// The clauses. One of array type is a filter.
    LandingPad {
        cleanup: bool,
    },
    /// The callee, the arguments, blocks for `invoke` and `callbr`, then each bundle's tag and values.
    Call(Call),
    FNeg,
    Binary(Binary),
    Cast(Cast),
    Compare(Predicate),
    /// The condition, the value if true, the value if false.
    Select,
    /// Pairs of a value and a block.
    Phi,
    Freeze,
    /// The address, then indices.
    #[strum(serialize = "getelementptr")]
    Gep {
        source: TypeId,
        in_range: InRange,
    },
    /// The aggregate, then immediates.
    ExtractValue,
    /// The aggregate, the member, then immediates.
    InsertValue,
    /// The vector and the index.
    ExtractElement,
    /// The vector, the element and the index.
    InsertElement,
    /// Two vectors and the mask.
    #[strum(serialize = "shufflevector")]
    Shuffle,
    /// The count.
    Alloca(Alloca),
    /// The address.
    Load(Access),
    /// The address and the value.
    Store(Access),
    Fence(Access),
    /// The address, the expected value and the new one. Up to 3.4 the result is the old value alone.
    CmpXchg {
        access: Access,
        failure: Ordering,
        weak: bool,
    },
    /// The address and the value.
    #[strum(serialize = "atomicrmw")]
    Rmw {
        access: Access,
        operation: Rmw,
        elementwise: bool,
    },
    /// The address of the list.
    #[strum(serialize = "va_arg")]
    VaArg,
    /// The location node and the variable or label; except for a label, then the expression and the value, which is a
    /// node or a plain value; for an assignment, then its id, the address's expression and the address.
    DebugRecord(DebugRecord),
}

impl Op {
    #[inline]
    pub fn is_terminator(self) -> bool {
        match self {
            Self::Call(call) => matches!(call.form, CallForm::Invoke | CallForm::CallBr),
            Self::Ret | Self::Br | Self::Switch | Self::IndirectBr | Self::Resume | Self::Unwind => true,
            Self::Unreachable | Self::CleanupRet | Self::CatchRet | Self::CatchSwitch { .. } => true,
            _ => false,
        }
    }

    /// Whether it belongs at the top of its block, with nothing ordinary before it.
    pub fn is_block_header(self) -> bool {
        matches!(
            self,
            Self::Phi | Self::LandingPad { .. } | Self::CatchPad | Self::CleanupPad | Self::CatchSwitch { .. }
        )
    }

    pub fn gep(source: TypeId) -> Self {
        Self::Gep { source, in_range: InRange::None }
    }

    /// The type that it names besides those of its operands and result.
    #[inline]
    pub fn explicit_type_mut(&mut self) -> Option<&mut TypeId> {
        match self {
            Self::Call(Call { signature: ty, .. }) | Self::Gep { source: ty, .. } | Self::Alloca(Alloca { ty, .. }) => {
                Some(ty)
            }
            _ => None,
        }
    }

    #[inline]
    pub fn explicit_type(mut self) -> Option<TypeId> {
        self.explicit_type_mut().copied()
    }

    #[inline]
    pub fn access_mut(&mut self) -> Option<&mut Access> {
        match self {
            Self::Load(access) | Self::Store(access) | Self::Fence(access) => Some(access),
            Self::CmpXchg { access, .. } | Self::Rmw { access, .. } => Some(access),
            _ => None,
        }
    }

    #[inline]
    pub fn access(mut self) -> Option<Access> {
        self.access_mut().copied()
    }

    /// Its keyword in LLVM assembly.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Binary(operation) => operation.into(),
            Self::Cast(cast) => cast.into(),
            Self::Compare(predicate) if predicate.is_float() => "fcmp",
            Self::Compare(_) => "icmp",
            Self::Call(Call { form: CallForm::Invoke, .. }) => "invoke",
            Self::Call(Call { form: CallForm::CallBr, .. }) => "callbr",
            other => other.into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub signature: TypeId,
    pub attributes: Attributes,
    pub argument_count: u32,
    pub convention: u16,
    pub form: CallForm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallForm {
    Plain,
    Tail,
    MustTail,
    NoTail,
    Invoke,
    CallBr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alloca {
    pub ty: TypeId,
    pub align: Align,
    pub in_alloca: bool,
    pub swift_error: bool,
}

/// A constant GEP's promise to stay inside one part of its object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InRange {
    None,
    /// Up to 18: the position of the marked index.
    Index(u32),
    /// Where the pool's words hold a bit width and two sign-folded offsets.
    Offsets(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum DebugRecord {
    Value,
    Declare,
    Assign,
    Label,
    DeclareValue,
}

/// The logarithm of an alignment plus one, or zero for the type's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Align(pub u8);

impl Align {
    pub const NATURAL: Self = Self(0);

    /// The largest power of two that divides `bytes`, up to the 2^32 that is the most for any release.
    pub fn of_bytes(bytes: u64) -> Self {
        Self(if bytes == 0 { 0 } else { bytes.trailing_zeros().min(32) as u8 + 1 })
    }

    pub fn bytes(self) -> Option<u64> {
        1u64.checked_shl(self.0.checked_sub(1)?.into())
    }
}

/// How memory is touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub align: Align,
    pub volatile: bool,
    pub ordering: Ordering,
    /// An index into the module's synchronization scopes.
    pub scope: u8,
}

impl Access {
    pub const SINGLE_THREAD: u8 = 0;
    pub const SYSTEM: u8 = 1;
    pub const PLAIN: Self =
        Self { align: Align::NATURAL, volatile: false, ordering: Ordering::NotAtomic, scope: Self::SYSTEM };

    pub fn aligned(align: Align) -> Self {
        Self { align, ..Self::PLAIN }
    }

    pub fn is_atomic(self) -> bool {
        self.ordering != Ordering::NotAtomic
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumString, FromRepr, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[repr(u8)]
pub enum Ordering {
    NotAtomic,
    Unordered,
    Monotonic,
    Acquire,
    Release,
    AcqRel,
    SeqCst,
}

impl Ordering {
    /// The strongest ordering that a failed `cmpxchg` can have beside this one.
    pub fn without_release(self) -> Self {
        match self {
            Self::Release => Self::Monotonic,
            Self::AcqRel => Self::Acquire,
            other => other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, FromRepr, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[repr(u8)]
pub enum Rmw {
    Xchg,
    Add,
    Sub,
    And,
    Nand,
    Or,
    Xor,
    Max,
    Min,
    UMax,
    UMin,
    FAdd,
    FSub,
    FMax,
    FMin,
    #[strum(serialize = "uinc_wrap")]
    UIncWrap,
    #[strum(serialize = "udec_wrap")]
    UDecWrap,
    #[strum(serialize = "usub_cond")]
    USubCond,
    #[strum(serialize = "usub_sat")]
    USubSat,
    FMaximum,
    FMinimum,
    FMaximumNum,
    FMinimumNum,
}

impl Rmw {
    pub fn is_float(self) -> bool {
        use Rmw::*;
        matches!(self, FAdd | FSub | FMax | FMin | FMaximum | FMinimum | FMaximumNum | FMinimumNum)
    }
}

/// Records give a float operation the number of its signed integer twin; the operand type tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, FromRepr, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[repr(u8)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    UDiv,
    SDiv,
    URem,
    SRem,
    Shl,
    LShr,
    AShr,
    And,
    Or,
    Xor,
    FAdd = 16,
    FSub,
    FMul,
    FDiv = 20,
    FRem = 22,
}

impl Binary {
    const FLOAT: u8 = Self::FAdd as u8;

    pub fn with_code(code: u64, is_float: bool) -> Option<Self> {
        let code = u8::try_from(code).ok().filter(|&code| code < Self::FLOAT)?;
        Self::from_repr(if is_float { code + Self::FLOAT } else { code })
    }

    pub fn code(self) -> u64 {
        (self as u8 % Self::FLOAT).into()
    }

    pub fn is_float(self) -> bool {
        self as u8 >= Self::FLOAT
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, FromRepr, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[repr(u8)]
#[expect(clippy::enum_variant_names, reason = "each is named after its keyword")]
pub enum Cast {
    Trunc,
    ZExt,
    SExt,
    FpToUi,
    FpToSi,
    UiToFp,
    SiToFp,
    FpTrunc,
    FpExt,
    PtrToInt,
    IntToPtr,
    Bitcast,
    AddrSpaceCast,
    PtrToAddr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
#[repr(u8)]
pub enum Predicate {
    False,
    Oeq,
    Ogt,
    Oge,
    Olt,
    Ole,
    One,
    Ord,
    Uno,
    FUeq,
    FUgt,
    FUge,
    FUlt,
    FUle,
    FUne,
    True,
    Eq = 32,
    Ne,
    Ugt,
    Uge,
    Ult,
    Ule,
    Sgt,
    Sge,
    Slt,
    Sle,
}

impl Predicate {
    pub fn is_float(self) -> bool {
        (self as u8) < Self::Eq as u8
    }
}

bitflags::bitflags! {
    /// What an operation may assume. Clearing a flag is always safe.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u16 {
        const NNAN = 1 << 1;
        const NINF = 1 << 2;
        const NSZ = 1 << 3;
        const ARCP = 1 << 4;
        const CONTRACT = 1 << 5;
        const AFN = 1 << 6;
        const REASSOC = 1 << 7;
        const NUW = 1 << 8;
        const NSW = 1 << 9;
        const EXACT = 1 << 10;
        const DISJOINT = 1 << 11;
        const NNEG = 1 << 12;
        const SAMESIGN = 1 << 13;
        const INBOUNDS = 1 << 14;
        /// Set only where `INBOUNDS`, which implies it, is not.
        const NUSW = 1 << 15;
    }
}

impl Flags {
    pub const NONE: Self = Self::empty();
    /// Every fast-math flag. They have the positions that records give them.
    pub const FAST: Self = Self::from_bits_retain(0xFE);
}
