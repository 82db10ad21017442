//! Looks values up, in a module and maybe one of its bodies.

use bstr::BStr;

use super::{
    Asm, Body, Cast, ConstantKind, Declaration, Global, GlobalId, Header, InRange, Kind, NodeKind, Op, Pool, Type,
    TypeId, Types, Value,
};
use crate::version::{DebugKind, Field};

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub module: &'a Header,
    pub body: Option<&'a Body>,
}

/// A constant with its operands at hand.
#[derive(Clone, Copy)]
pub struct ConstantRef<'a> {
    pub ty: TypeId,
    pub kind: ConstantKind,
    pub operands: &'a [Value],
    pub pool: &'a Pool,
}

/// A metadata node with its contents at hand.
#[derive(Clone, Copy)]
pub struct NodeRef<'a> {
    pub kind: NodeKind,
    pub distinct: bool,
    pub operands: &'a [Value],
    data: super::Span,
    pool: &'a Pool,
}

impl Header {
    #[inline(always)]
    pub fn scope_of<'a>(&'a self, body: &'a Body) -> Scope<'a> {
        Scope { module: self, body: Some(body) }
    }
}

impl Pool {
    #[inline(always)]
    pub fn constant(&self, index: usize) -> ConstantRef<'_> {
        let constant = &self.constants[index];
        ConstantRef { ty: constant.ty, kind: constant.kind, operands: self.operands(constant.operands), pool: self }
    }

    #[inline(always)]
    pub fn node(&self, index: usize) -> NodeRef<'_> {
        let node = &self.nodes[index];
        NodeRef {
            kind: node.kind,
            distinct: node.distinct,
            operands: self.operands(node.operands),
            data: node.data,
            pool: self,
        }
    }
}

impl<'a> Scope<'a> {
    #[inline(always)]
    pub fn types(self) -> &'a Types {
        &self.module.types
    }

    /// The pool of the body, or else of the module.
    #[inline(always)]
    pub fn own_pool(self) -> &'a Pool {
        self.body.map_or(&self.module.pool, |body| &body.pool)
    }

    #[inline(always)]
    pub fn type_of(self, value: Value) -> TypeId {
        let index = value.index();
        match (value.kind(), self.body) {
            (Kind::Inst, Some(body)) => body.insts[index].ty,
            (Kind::Argument, Some(body)) => body.arguments[index],
            (Kind::LocalConstant, Some(body)) => body.pool.constants[index].ty,
            (Kind::Constant, _) => self.module.pool.constants[index].ty,
            (Kind::Global, _) => self.module.globals[index].ty,
            (Kind::Block, _) => TypeId::LABEL,
            (Kind::Node | Kind::LocalNode, _) => TypeId::METADATA,
            _ => TypeId::VOID,
        }
    }

    #[inline(always)]
    pub fn constant(self, value: Value) -> Option<ConstantRef<'a>> {
        match value.kind() {
            Kind::Constant => Some(self.module.pool.constant(value.index())),
            Kind::LocalConstant => Some(self.body?.pool.constant(value.index())),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn node(self, value: Value) -> Option<NodeRef<'a>> {
        match value.kind() {
            Kind::Node => Some(self.module.pool.node(value.index())),
            Kind::LocalNode => Some(self.body?.pool.node(value.index())),
            _ => None,
        }
    }

    #[inline]
    pub fn global(self, value: Value) -> Option<&'a Global> {
        value.global().map(|id| &self.module[id])
    }

    /// The operands of a constant or a node; nothing for other values.
    #[inline]
    pub fn operands(self, value: Value) -> &'a [Value] {
        let of_constant = self.constant(value).map(|constant| constant.operands);
        of_constant.or_else(|| self.node(value).map(|node| node.operands)).unwrap_or_default()
    }

    /// An integer constant that fits in 64 bits, sign-extended.
    #[inline]
    pub fn signed(self, value: Value) -> Option<i64> {
        let constant = self.constant(value)?;
        match (constant.kind, &self.types()[constant.ty]) {
            (ConstantKind::Null, Type::Int(_)) => Some(0),
            (ConstantKind::Bits(bits), Type::Int(_)) => Some(bits as i64),
            (ConstantKind::Wide(words), Type::Int(_)) => match constant.pool.words[words.range()] {
                [low, ref high @ ..] if high.iter().all(|&word| word == 0) => i64::try_from(low).ok(),
                _ => None,
            },
            _ => None,
        }
    }

    /// An integer constant that fits in 64 bits, zero-extended.
    #[inline]
    pub fn unsigned(self, value: Value) -> Option<u64> {
        let bits = self.types().int_bits(self.type_of(value))?;
        Some(self.signed(value)? as u64 & (u64::MAX >> 64u32.saturating_sub(bits)))
    }

    /// An integer constant, or the one that fills every lane of a vector.
    pub fn uniform_unsigned(self, value: Value) -> Option<u64> {
        let constant = self.constant(value)?;
        let bits = self.types().int_bits(constant.ty)?;
        match constant.kind {
            ConstantKind::Null => Some(0),
            ConstantKind::Bits(number) => Some(number & (u64::MAX >> 64u32.saturating_sub(bits))),
            ConstantKind::Data(_) => all_equal(constant.elements(self.types())),
            ConstantKind::Aggregate => all_equal(constant.operands.iter().map(|&lane| self.unsigned(lane)))?,
            _ => self.unsigned(value),
        }
    }

    /// The global that a constant is the address of, through casts and zero offsets.
    pub fn global_behind(self, mut value: Value) -> Option<GlobalId> {
        while let Some(constant) = self.constant(value) {
            let is_zero = |&index: &Value| self.signed(index) == Some(0);
            value = match constant.kind {
                ConstantKind::Expression(Op::Cast(Cast::Bitcast | Cast::AddrSpaceCast), _) => constant.operands[0],
                ConstantKind::Expression(Op::Gep { .. }, _) if constant.operands[1..].iter().all(is_zero) => {
                    constant.operands[0]
                }
                _ => return None,
            };
        }
        value.global()
    }

    /// The text of a metadata string.
    pub fn string(self, value: Value) -> Option<&'a BStr> {
        self.node(value).filter(|node| node.kind == NodeKind::String).map(NodeRef::text)
    }

    /// What a metadata node wraps.
    #[inline]
    pub fn unwrapped(self, value: Value) -> Option<Value> {
        self.node(value).filter(|node| node.kind == NodeKind::Value).map(|node| node.operands[0])
    }

    /// The integer that a metadata node wraps.
    pub fn wrapped_unsigned(self, value: Value) -> Option<u64> {
        self.unsigned(self.unwrapped(value)?)
    }

    /// The operands of a tuple; nothing for other values.
    pub fn tuple(self, value: Value) -> &'a [Value] {
        let node = self.node(value).filter(|node| matches!(node.kind, NodeKind::Tuple | NodeKind::LocalTuple));
        node.map_or(&[], |node| node.operands)
    }

    #[inline]
    pub fn debug_kind(self, value: Value) -> Option<DebugKind> {
        self.node(value)?.debug_kind()
    }

    /// A reference in a debug node; none if it is something else.
    #[inline]
    pub fn reference(self, value: Value, field: Field) -> Value {
        self.node(value).map_or(Value::NONE, |node| node.reference(field))
    }

    /// A number in a debug node; zero if it is something else.
    #[inline]
    pub fn number(self, value: Value, field: Field) -> u64 {
        self.node(value).map_or(0, |node| node.number(field))
    }

    /// The node of a module flag, which holds its behaviour, name and value.
    pub fn module_flag(self, name: &str) -> Option<&'a [Value]> {
        let flags = self.module.named_list(super::MODULE_FLAGS).iter().map(|&flag| self.tuple(flag));
        flags.into_iter().find(|flag| flag.len() == 3 && self.string(flag[1]).is_some_and(|own| own == name))
    }
}

fn all_equal<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    items.all(|item| item == first).then_some(first)
}

impl<'a> ConstantRef<'a> {
    /// The elements of packed data, zero-extended.
    pub fn elements(self, types: &Types) -> impl Iterator<Item = u64> + use<'a> {
        self.elements_from(types, 0)
    }

    pub fn elements_from(self, types: &Types, first: usize) -> impl Iterator<Item = u64> + use<'a> {
        let width =
            types.member(self.ty, 0).and_then(|element| types.plain_bits(element)).map_or(1, |bits| bits as usize / 8);
        self.bytes()
            .chunks_exact(width.max(1))
            .skip(first)
            .map(|element| element.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)))
    }

    /// The words of a wide number, least significant first. Other constants have none.
    #[inline]
    pub fn words(self) -> &'a [u64] {
        match self.kind {
            ConstantKind::Wide(span) => &self.pool.words[span.range()],
            _ => &[],
        }
    }

    /// The bytes of packed data. Other constants have none.
    #[inline]
    pub fn bytes(self) -> &'a [u8] {
        match self.kind {
            ConstantKind::Data(span) => &self.pool.bytes[span.range()],
            _ => &[],
        }
    }

    #[inline]
    pub fn asm(self) -> Option<&'a Asm> {
        match self.kind {
            ConstantKind::Asm(index) => Some(&self.pool.asms[index as usize]),
            _ => None,
        }
    }

    #[inline]
    pub fn declaration(self) -> Option<&'a Declaration> {
        match self.kind {
            ConstantKind::Declaration(index) => Some(&self.pool.declarations[index as usize]),
            _ => None,
        }
    }

    /// The bit width and the two sign-folded offsets of a `getelementptr inrange(low, high)`.
    pub fn in_range_offsets(self) -> Option<[u64; 3]> {
        match self.kind {
            ConstantKind::Expression(Op::Gep { in_range: InRange::Offsets(start), .. }, _) => {
                self.pool.words[start as usize..].first_chunk().copied()
            }
            _ => None,
        }
    }

    pub fn is_undefined(self) -> bool {
        matches!(self.kind, ConstantKind::Undef | ConstantKind::Poison)
    }
}

impl<'a> NodeRef<'a> {
    #[inline]
    pub fn debug_kind(self) -> Option<DebugKind> {
        match self.kind {
            NodeKind::Debug(kind) => Some(kind),
            _ => None,
        }
    }

    /// The bytes of a string.
    #[inline]
    pub fn text(self) -> &'a BStr {
        BStr::new(if self.kind == NodeKind::String { &self.pool.bytes[self.data.range()] } else { &[] })
    }

    /// A debug node's numbers: its slots, then its tail.
    #[inline]
    pub fn numbers(self) -> &'a [u64] {
        if self.kind == NodeKind::String { &[] } else { &self.pool.words[self.data.range()] }
    }

    /// The numbers after a debug node's slots, such as the operations of an expression.
    #[inline]
    pub fn tail(self) -> &'a [u64] {
        self.debug_kind().map_or(&[], |kind| &self.numbers()[kind.schema().numbers.len()..])
    }

    #[inline]
    pub fn number(self, field: Field) -> u64 {
        self.debug_kind().and_then(|kind| kind.number_slot(field)).map_or(0, |slot| self.numbers()[slot])
    }

    #[inline]
    pub fn reference(self, field: Field) -> Value {
        self.debug_kind().and_then(|kind| kind.reference_slot(field)).map_or(Value::NONE, |slot| self.operands[slot])
    }
}
