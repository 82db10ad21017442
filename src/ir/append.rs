//! Fills pools and bodies in the order of a file, as the two readers do.
//!
//! A reader learns an entry's operands before its type or its kind. It notes [`Pool::operand_count`], pushes the
//! operands, and then ends the entry with that count as its `start`. Nothing else may add operands in between.

use std::ops::Range;

use super::pool::{Constant, Node};
use super::*;

impl Pool {
    #[inline(always)]
    pub fn operand_count(&self) -> usize {
        self.values.len()
    }

    #[inline(always)]
    pub fn push_operand(&mut self, operand: Value) {
        self.values.push(operand);
    }

    #[inline(always)]
    pub fn push_operands(&mut self, operands: impl IntoIterator<Item = Value>) {
        self.values.extend(operands);
    }

    #[inline(always)]
    pub fn operands_from(&self, start: usize) -> &[Value] {
        &self.values[start..]
    }

    #[inline(always)]
    pub fn operands_from_mut(&mut self, start: usize) -> &mut [Value] {
        &mut self.values[start..]
    }

    /// Takes back operands that no entry has yet.
    #[inline]
    pub fn take_operands_from(&mut self, start: usize) -> impl Iterator<Item = Value> {
        self.values.drain(start..)
    }

    #[inline(always)]
    fn span_from(&self, start: usize) -> Span {
        Span::new(start..self.values.len())
    }

    #[inline(always)]
    pub fn end_constant(&mut self, ty: TypeId, kind: ConstantKind, start: usize) {
        self.constants.push(Constant { ty, kind, operands: self.span_from(start) });
    }

    /// Ends a node that has no numbers.
    #[inline(always)]
    pub fn end_node(&mut self, kind: NodeKind, distinct: bool, start: usize) -> Value {
        self.push_node(Node { kind, distinct, data: Span::EMPTY, operands: self.span_from(start) })
    }

    /// Ends a node that was added before its operands were known, so that they could refer to it.
    #[inline]
    pub fn end_earlier_node(&mut self, id: Value, kind: NodeKind, start: usize) {
        let operands = self.span_from(start);
        let node = &mut self.nodes[id.index()];
        node.kind = kind;
        node.operands = operands;
    }

    /// A debug node's numbers and references, by slot.
    #[inline(always)]
    pub fn slots_mut(&mut self, id: Value) -> (&mut [u64], &mut [Value]) {
        let node = &self.nodes[id.index()];
        (&mut self.words[node.data.range()], &mut self.values[node.operands.range()])
    }

    /// Gives a tail to a debug node after which nothing has been added.
    #[inline]
    pub fn extend_debug_node(&mut self, id: Value, numbers: &[u64], references: impl Iterator<Item = Value>) {
        self.words.extend_from_slice(numbers);
        self.values.extend(references);
        let node = &mut self.nodes[id.index()];
        node.data = Span::new(node.data.range().start..self.words.len());
        node.operands = Span::new(node.operands.range().start..self.values.len());
    }

    #[inline]
    pub fn byte_count(&self) -> usize {
        self.bytes.len()
    }

    #[inline]
    pub fn push_bytes(&mut self, bytes: impl IntoIterator<Item = u8>) -> Span {
        Span::append(&mut self.bytes, bytes)
    }

    pub fn reserve_nodes(&mut self, count: usize) {
        self.nodes.reserve(count);
    }

    /// Adds a metadata string whose bytes the pool has already.
    #[inline]
    pub fn add_string_at(&mut self, bytes: Range<usize>) -> Value {
        self.push_node(Node { kind: NodeKind::String, distinct: false, data: Span::new(bytes), operands: Span::EMPTY })
    }

    /// Stores inline assembly, and returns the kind of a constant that stands for it.
    pub fn push_asm(&mut self, asm: Asm) -> ConstantKind {
        self.asms.push(asm);
        ConstantKind::Asm(self.asms.len() as u32 - 1)
    }
}

impl Body {
    /// A body without blocks, for a reader to fill.
    pub fn unread(function: GlobalId) -> Self {
        Self { function, ..Self::default() }
    }

    /// Adds blocks, with the next ids.
    #[inline]
    pub fn add_blocks(&mut self, count: u32) {
        let first = self.blocks.len() as u32;
        self.blocks.extend((first..first + count).map(BlockId));
    }

    /// Ends an instruction, which becomes the last of the body.
    #[inline(always)]
    pub fn end_inst(&mut self, op: Op, flags: Flags, ty: TypeId, start: usize) -> InstId {
        let id = InstId(self.insts.len() as u32);
        self.insts.push(Inst { op, flags, ty, operands: self.pool.span_from(start), location: LocationId::NONE });
        self.order.push(id);
        id
    }

    /// Puts the last instruction before the one that precedes it.
    #[inline]
    pub fn swap_last_insts(&mut self) {
        if let [.., previous, last] = &mut self.order[..] {
            std::mem::swap(previous, last);
        }
    }

    /// [`Self::add_name`] for a name whose bytes the pool has already.
    #[inline]
    pub fn add_name_at(&mut self, value: Value, name: Span) {
        self.names.push((value, name));
    }

    /// Attaches metadata to an instruction, after all that it has.
    #[inline]
    pub fn attach(&mut self, id: InstId, attachment: Attachment) {
        self.inst_attachments.push((id, attachment));
    }

    /// Orders the attachments by instruction, which [`Self::attachments_of`] needs and a file need not do.
    pub fn sort_attachments(&mut self) {
        if !self.inst_attachments.is_sorted_by_key(|&(id, _)| id) {
            self.inst_attachments.sort_by_key(|&(id, _)| id);
        }
    }

    /// The metadata of the function and then of its instructions, live or removed.
    pub fn all_attachments_mut(&mut self) -> impl Iterator<Item = &mut Attachment> {
        self.attachments.iter_mut().chain(self.inst_attachments.iter_mut().map(|(_, attachment)| attachment))
    }
}
