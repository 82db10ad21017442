//! Constants and metadata nodes, and the lists that hold their operands.

use bstr::BString;

use super::{Attributes, ConstantRef, Flags, InRange, Kind, NodeRef, Op, PostOrder, Span, TypeId, Value};
use crate::version::{DebugKind, Field};

/// The constants and metadata of a module, or those that only one body uses.
///
/// Passes leave behind entries that nothing uses any more; [`super::Usage`] tells which are live.
#[derive(Clone, Default)]
pub struct Pool {
    pub(super) is_local: bool,
    pub(super) constants: Vec<Constant>,
    pub(super) nodes: Vec<Node>,
    /// The operands of constants, of nodes and, in a body, of instructions.
    pub(super) values: Vec<Value>,
    pub(super) words: Vec<u64>,
    pub(super) bytes: Vec<u8>,
    pub(super) asms: Vec<Asm>,
    pub(super) declarations: Vec<Declaration>,
    /// How much of it the module's [budget](super::Budget) has been charged for.
    pub(super) reported_entries: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Constant {
    pub ty: TypeId,
    pub kind: ConstantKind,
    pub operands: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConstantKind {
    /// Zero, null or `zeroinitializer`.
    Null,
    Undef,
    Poison,
    /// An integer of up to 64 bits, sign-extended, or the bits of such a float. With a vector type, every lane.
    Bits(u64),
    /// A wider number, in the pool's words, least significant first. Missing words are zero.
    Wide(Span),
    /// The elements of an array or vector of numbers, little-endian, in the pool's bytes.
    Data(Span),
    Aggregate,
    Expression(Op, Flags),
    /// The operands are a function and one of its blocks.
    BlockAddress,
    DsoLocalEquivalent,
    NoCfi,
    /// The pointer, the key, the discriminator, the address discriminator and maybe a deactivation symbol.
    PtrAuth,
    Asm(u32),
    /// A function that a pass needs and that the module will declare once all bodies are done.
    Declaration(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asm {
    pub signature: TypeId,
    pub text: BString,
    pub constraints: BString,
    pub side_effects: bool,
    pub align_stack: bool,
    pub intel_dialect: bool,
    pub unwinds: bool,
}

impl Asm {
    /// In the machine's default dialect, and with no demands on the stack.
    pub fn new(signature: TypeId, text: &str, constraints: &str, side_effects: bool) -> Self {
        Self {
            signature,
            text: text.into(),
            constraints: constraints.into(),
            side_effects,
            align_stack: false,
            intel_dialect: false,
            unwinds: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Declaration {
    pub name: BString,
    pub signature: TypeId,
    pub attributes: Attributes,
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub kind: NodeKind,
    pub distinct: bool,
    /// A string's bytes, or a debug node's numbers.
    pub data: Span,
    pub operands: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    String,
    /// Wraps its one operand: a constant, a global, or in a body an instruction or argument.
    Value,
    Tuple,
    /// Up to 3.5: a tuple that mentions instructions or arguments.
    LocalTuple,
    /// `DIArgList`: its operands are wrapped values.
    ArgumentList,
    /// Its numbers and operands follow the kind's schema.
    Debug(DebugKind),
}

/// Grows a list by an eighth. Passes add a little to most bodies, and doubling would double the module.
#[inline(always)]
pub(super) fn make_room<T>(list: &mut Vec<T>, more: usize) {
    if list.capacity() - list.len() < more {
        list.reserve_exact(more + list.len() / 8 + 2);
    }
}

impl Pool {
    #[inline(always)]
    pub fn constant_id(&self, index: usize) -> Value {
        Value::new(if self.is_local { Kind::LocalConstant } else { Kind::Constant }, index)
    }

    #[inline(always)]
    pub fn node_id(&self, index: usize) -> Value {
        Value::new(if self.is_local { Kind::LocalNode } else { Kind::Node }, index)
    }

    /// Whether it is the pool of a body.
    #[inline(always)]
    pub fn is_local(&self) -> bool {
        self.is_local
    }

    pub fn owns(&self, value: Value) -> bool {
        value == self.constant_id(value.index()) || value == self.node_id(value.index())
    }

    #[inline(always)]
    pub fn operands(&self, span: Span) -> &[Value] {
        &self.values[span.range()]
    }

    #[inline(always)]
    pub fn operands_mut(&mut self, span: Span) -> &mut [Value] {
        &mut self.values[span.range()]
    }

    #[inline(always)]
    pub fn add_operands(&mut self, operands: &[Value]) -> Span {
        make_room(&mut self.values, operands.len());
        Span::append(&mut self.values, operands.iter().copied())
    }

    #[inline]
    pub fn add_bytes(&mut self, bytes: &[u8]) -> Span {
        self.bytes.extend_from_slice(bytes);
        Span::new(self.bytes.len() - bytes.len()..self.bytes.len())
    }

    /// Stores the words of a [wide](ConstantKind::Wide) constant.
    #[inline]
    pub fn add_words(&mut self, words: impl IntoIterator<Item = u64>) -> Span {
        Span::append(&mut self.words, words)
    }

    /// Stores the bit width and the two sign-folded offsets of `inrange(low, high)`.
    pub fn add_in_range(&mut self, range: [u64; 3]) -> InRange {
        InRange::Offsets(self.add_words(range).range().start as u32)
    }

    /// Adds inline assembly as a constant. `ty` is the type of a pointer to it.
    pub fn add_asm(&mut self, ty: TypeId, asm: Asm) -> Value {
        let kind = self.push_asm(asm);
        self.add_constant(ty, kind, &[])
    }

    /// Adds a function that the module is to declare, as a constant. `ty` is the type of its address.
    pub fn add_declaration(&mut self, ty: TypeId, declaration: Declaration) -> Value {
        self.declarations.push(declaration);
        self.add_constant(ty, ConstantKind::Declaration(self.declarations.len() as u32 - 1), &[])
    }

    #[inline]
    pub fn add_constant(&mut self, ty: TypeId, kind: ConstantKind, operands: &[Value]) -> Value {
        let operands = self.add_operands(operands);
        make_room(&mut self.constants, 1);
        self.constants.push(Constant { ty, kind, operands });
        self.constant_id(self.constants.len() - 1)
    }

    #[inline]
    pub fn push_node(&mut self, node: Node) -> Value {
        make_room(&mut self.nodes, 1);
        self.nodes.push(node);
        self.node_id(self.nodes.len() - 1)
    }

    /// Adds a node that has no numbers.
    #[inline]
    pub fn add_node(&mut self, kind: NodeKind, operands: &[Value]) -> Value {
        let operands = self.add_operands(operands);
        self.push_node(Node { kind, distinct: false, data: Span::default(), operands })
    }

    #[inline]
    pub fn add_string(&mut self, text: &[u8]) -> Value {
        let data = self.add_bytes(text);
        self.push_node(Node { kind: NodeKind::String, distinct: false, data, operands: Span::default() })
    }

    /// Adds a debug node whose fields have their defaults.
    #[inline]
    pub fn add_debug_node(&mut self, kind: DebugKind, distinct: bool) -> Value {
        let schema = kind.schema();
        make_room(&mut self.words, schema.defaults.len());
        make_room(&mut self.values, schema.references.len());
        let data = Span::append(&mut self.words, schema.defaults.iter().copied());
        let operands = Span::append(&mut self.values, std::iter::repeat_n(Value::NONE, schema.references.len()));
        self.push_node(Node { kind: NodeKind::Debug(kind), distinct, data, operands })
    }

    /// Sets a number of one of this pool's debug nodes, if its kind has that field.
    #[inline]
    pub fn set_number(&mut self, node: Value, field: Field, number: u64) {
        let Node { kind: NodeKind::Debug(kind), data, .. } = self.nodes[node.index()] else { return };
        if let Some(slot) = kind.number_slot(field) {
            self.words[data.range().start + slot] = number;
        }
    }

    /// Sets a reference of one of this pool's debug nodes, if its kind has that field.
    #[inline]
    pub fn set_reference(&mut self, node: Value, field: Field, target: Value) {
        let Node { kind: NodeKind::Debug(kind), operands, .. } = self.nodes[node.index()] else { return };
        if let Some(slot) = kind.reference_slot(field) {
            self.operands_mut(operands)[slot] = target;
        }
    }

    /// Replaces the numbers that follow the fields of a debug node, such as the operations of an expression.
    pub fn set_tail(&mut self, node: Value, tail: &[u64]) {
        let Node { kind: NodeKind::Debug(kind), data, .. } = self.nodes[node.index()] else { return };
        let (fields, start) = (data.range().start, self.words.len());
        make_room(&mut self.words, kind.schema().numbers.len() + tail.len());
        self.words.extend_from_within(fields..fields + kind.schema().numbers.len());
        self.words.extend_from_slice(tail);
        self.nodes[node.index()].data = Span::new(start..self.words.len());
    }

    pub fn set_node_operands(&mut self, node: Value, operands: &[Value]) {
        self.nodes[node.index()].operands = self.add_operands(operands);
    }

    /// The indices of the constants: first those without operands, then each after its operands, except along a cycle.
    pub fn constants_bottom_up(&self) -> impl Iterator<Item = usize> {
        let is_leaf = |index: &usize| self.constants[*index].operands.is_empty();
        let all = 0..self.constants.len();
        let (mut roots, mut walk, mut seen) =
            (all.clone().filter(move |index| !is_leaf(index)), PostOrder::default(), Vec::new());
        let composites = std::iter::from_fn(move || {
            loop {
                let done = walk.next(|index: usize, edges| {
                    let is_new = !is_leaf(&index) && !std::mem::replace(&mut seen[index], true);
                    if is_new {
                        let own = self.constant(index).operands.iter().filter(|&&operand| self.owns(operand));
                        edges.follow(own.map(|operand| operand.index()));
                    }
                    is_new
                });
                if done.is_some() {
                    return done;
                }
                walk.start(roots.next()?);
                seen.resize(self.constants.len(), false);
            }
        });
        all.filter(is_leaf).chain(composites)
    }

    pub fn has_debug_nodes(&self) -> bool {
        self.nodes.iter().any(|node| matches!(node.kind, NodeKind::Debug(_)))
    }

    /// Each `blockaddress`, with its function and its block.
    pub fn block_addresses(&self) -> impl Iterator<Item = (Value, [Value; 2])> {
        let addresses = self.constants.iter().enumerate().filter(|(_, own)| own.kind == ConstantKind::BlockAddress);
        addresses.map(|(index, address)| {
            let operands = self.operands(address.operands);
            (self.constant_id(index), [operands[0], operands[1]])
        })
    }

    /// The debug nodes of a kind that exist now.
    pub fn debug_nodes(&self, kind: DebugKind) -> Vec<Value> {
        let matching = self.nodes.iter().enumerate().filter(|(_, node)| node.kind == NodeKind::Debug(kind));
        matching.map(|(index, _)| self.node_id(index)).collect()
    }
}

/// Going through a pool. All of these include the entries that nothing uses any more.
impl Pool {
    #[inline]
    pub fn constant_count(&self) -> usize {
        self.constants.len()
    }

    #[inline]
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The constants that exist now. The pool may be changed meanwhile.
    #[inline]
    pub fn constant_ids(&self) -> impl DoubleEndedIterator<Item = Value> + Clone + use<> {
        let kind = self.constant_id(0).kind();
        (0..self.constants.len()).map(move |index| Value::new(kind, index))
    }

    /// The nodes that exist now. The pool may be changed meanwhile.
    #[inline]
    pub fn node_ids(&self) -> impl DoubleEndedIterator<Item = Value> + Clone + use<> {
        let kind = self.node_id(0).kind();
        (0..self.nodes.len()).map(move |index| Value::new(kind, index))
    }

    #[inline]
    pub fn constants(&self) -> impl DoubleEndedIterator<Item = (Value, ConstantRef<'_>)> {
        self.constant_ids().map(|id| (id, self.constant(id.index())))
    }

    #[inline]
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = (Value, NodeRef<'_>)> {
        self.node_ids().map(|id| (id, self.node(id.index())))
    }

    /// Quicker than [`Self::node`], where the kind is all that matters.
    #[inline(always)]
    pub fn node_kind(&self, id: Value) -> NodeKind {
        self.nodes[id.index()].kind
    }

    /// Quicker than [`Self::constant`], where the kind is all that matters.
    #[inline(always)]
    pub fn constant_kind(&self, id: Value) -> ConstantKind {
        self.constants[id.index()].kind
    }

    /// For changing the type or the kind of every constant.
    #[inline]
    pub fn constants_mut(&mut self) -> impl Iterator<Item = &mut Constant> {
        self.constants.iter_mut()
    }

    pub fn asms(&self) -> &[Asm] {
        &self.asms
    }

    pub fn asms_mut(&mut self) -> &mut [Asm] {
        &mut self.asms
    }

    pub fn declarations(&self) -> &[Declaration] {
        &self.declarations
    }

    /// The operands of all constants, nodes and, in a body, instructions.
    #[inline]
    pub fn all_operands(&self) -> &[Value] {
        &self.values
    }

    #[inline]
    pub fn all_operands_mut(&mut self) -> &mut [Value] {
        &mut self.values
    }
}

/// Changing an entry in place, which all its users then see. Each `id` must be one that the pool [owns](Self::owns).
impl Pool {
    #[inline]
    fn operand_span(&mut self, id: Value) -> &mut Span {
        debug_assert!(self.owns(id));
        if id.is_node() { &mut self.nodes[id.index()].operands } else { &mut self.constants[id.index()].operands }
    }

    /// The operands of a constant or a node. A debug node has one for each reference slot of its kind.
    #[inline]
    pub fn operands_of_mut(&mut self, id: Value) -> &mut [Value] {
        let span = *self.operand_span(id);
        self.operands_mut(span)
    }

    /// Sets one operand of a constant or a node.
    #[inline]
    pub fn set_operand(&mut self, id: Value, position: usize, operand: Value) {
        self.operands_of_mut(id)[position] = operand;
    }

    /// Gives a constant or a node another list of operands.
    pub fn set_operands(&mut self, id: Value, operands: &[Value]) {
        *self.operand_span(id) = self.add_operands(operands);
    }

    pub fn set_constant(&mut self, id: Value, ty: TypeId, kind: ConstantKind, operands: &[Value]) {
        self.constants[id.index()] = Constant { ty, kind, operands: self.add_operands(operands) };
    }

    #[inline]
    pub fn set_constant_type(&mut self, id: Value, ty: TypeId) {
        self.constants[id.index()].ty = ty;
    }

    #[inline]
    pub fn set_constant_kind(&mut self, id: Value, kind: ConstantKind) {
        self.constants[id.index()].kind = kind;
    }

    /// Makes a constant or a node the same as another of this pool. The two then share their operands.
    pub fn overwrite(&mut self, id: Value, source: Value) {
        debug_assert!(self.owns(id) && id.kind() == source.kind());
        if id.is_node() {
            self.nodes[id.index()] = self.nodes[source.index()];
        } else {
            self.constants[id.index()] = self.constants[source.index()];
        }
    }

    /// Moves the node that was added last into the place of another, whose id it takes.
    pub fn replace_with_last_node(&mut self, id: Value) {
        self.nodes.swap_remove(id.index());
    }

    /// Makes a node one that is not distinct and has no numbers.
    pub fn set_node(&mut self, id: Value, kind: NodeKind, operands: &[Value]) {
        let operands = self.add_operands(operands);
        self.nodes[id.index()] = Node { kind, distinct: false, data: Span::EMPTY, operands };
    }

    #[inline]
    pub fn set_distinct(&mut self, id: Value, distinct: bool) {
        self.nodes[id.index()].distinct = distinct;
    }

    /// Makes a node a string.
    pub fn set_string(&mut self, id: Value, text: &[u8]) {
        let data = self.add_bytes(text);
        self.nodes[id.index()] = Node { kind: NodeKind::String, distinct: false, data, operands: Span::EMPTY };
    }

    /// A debug node's numbers: its slots, then its tail. Other nodes have none.
    #[inline]
    pub fn numbers_mut(&mut self, id: Value) -> &mut [u64] {
        match self.nodes[id.index()] {
            Node { kind: NodeKind::Debug(_), data, .. } => &mut self.words[data.range()],
            _ => &mut [],
        }
    }
}
