//! The ids that tie a module together.

use std::fmt;
use std::ops::Range;

/// Anything that can be an operand, of an instruction, a constant or a metadata node.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(u32);

/// Which table a [`Value`] indexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
pub enum Kind {
    /// No value: a null metadata operand, a missing initializer.
    None,
    Inst,
    Argument,
    /// A constant in the pool of the body.
    LocalConstant,
    /// A constant in the pool of the module.
    Constant,
    Global,
    Block,
    LocalNode,
    Node,
    /// The index itself: a field number, or the tag of an operand bundle.
    Immediate,
}

const INDEX_BITS: u32 = 28;

impl Value {
    pub const NONE: Self = Self(0);
    /// More than any [`Self::kind_number`].
    pub const KINDS: usize = 1 << (u32::BITS - INDEX_BITS);
    pub const MAX_INDEX: usize = (1 << INDEX_BITS) - 1;

    #[inline(always)]
    pub fn new(kind: Kind, index: usize) -> Self {
        debug_assert!(index <= Self::MAX_INDEX);
        Self((kind as u32) << INDEX_BITS | index as u32)
    }

    pub fn immediate(number: usize) -> Self {
        Self::new(Kind::Immediate, number)
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        Kind::from_repr((self.0 >> INDEX_BITS) as u8).unwrap_or(Kind::None)
    }

    #[inline(always)]
    pub fn kind_number(self) -> usize {
        (self.0 >> INDEX_BITS) as usize
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize & Self::MAX_INDEX
    }

    #[inline(always)]
    pub fn is(self, kind: Kind) -> bool {
        self.0 >> INDEX_BITS == kind as u32
    }

    /// Its entry in a table for one kind, or itself. The kind of an operand is unpredictable, so this does not branch.
    #[inline(always)]
    pub fn looked_up(self, kind: Kind, table: &[Self]) -> Self {
        let index = self.0.wrapping_sub(Self::new(kind, 0).0) as usize;
        let Some(last) = table.len().checked_sub(1) else { return self };
        std::hint::select_unpredictable(index <= last, table[index.min(last)], self)
    }

    pub fn is_none(self) -> bool {
        self == Self::NONE
    }

    pub fn is_some(self) -> bool {
        self != Self::NONE
    }

    pub fn some(self) -> Option<Self> {
        self.is_some().then_some(self)
    }

    /// Whether it is an instruction or an argument.
    pub fn is_computed(self) -> bool {
        self.is(Kind::Inst) || self.is(Kind::Argument)
    }

    /// Whether it is a constant or the address of a global.
    pub fn is_constant(self) -> bool {
        matches!(self.kind(), Kind::LocalConstant | Kind::Constant | Kind::Global)
    }

    pub fn is_node(self) -> bool {
        self.is(Kind::Node) || self.is(Kind::LocalNode)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}#{}", self.kind(), self.index())
    }
}

macro_rules! value_ids {
    ($($(#[$doc:meta])* $id:ident: $kind:ident, $getter:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $id(pub u32);

        impl $id {
            #[inline(always)]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl From<$id> for Value {
            #[inline(always)]
            fn from(id: $id) -> Self {
                Self::new(Kind::$kind, id.index())
            }
        }

        impl Value {
            #[inline(always)]
            pub fn $getter(self) -> Option<$id> {
                self.is(Kind::$kind).then_some($id(self.index() as u32))
            }
        }
    )*};
}

value_ids! {
    /// A variable, function, alias or ifunc.
    GlobalId: Global, global;
    /// An instruction. It keeps its id when others are inserted or removed.
    InstId: Inst, inst;
    /// A basic block. It keeps its id when others are inserted.
    BlockId: Block, block;
}

/// A run of entries in one of a pool's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub const EMPTY: Self = Self { start: 0, end: 0 };

    #[inline(always)]
    pub fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    /// Appends entries to a list, and spans them.
    #[inline(always)]
    pub fn append<T>(list: &mut Vec<T>, entries: impl IntoIterator<Item = T>) -> Self {
        let start = list.len();
        list.extend(entries);
        Self::new(start..list.len())
    }

    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}
