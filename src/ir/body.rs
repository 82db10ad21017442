//! The body of a function.

use bstr::BStr;

use super::pool::make_room;
use super::{BlockId, Call, Flags, GlobalId, InstId, Kind, Op, Pool, Span, TypeId, Value};

#[derive(Clone, Default)]
pub struct Body {
    pub function: GlobalId,
    pub arguments: Vec<TypeId>,
    /// Indexed by [`InstId`]. Holds removed instructions too.
    pub(super) insts: Vec<Inst>,
    /// The live instructions. A terminator ends a block.
    pub(super) order: Vec<InstId>,
    /// The blocks, in the order in which `order` has them. Every id below their count is there.
    pub(super) blocks: Vec<BlockId>,
    pub pool: Pool,
    pub(super) locations: Vec<Location>,
    /// The metadata on the function itself.
    pub(super) attachments: Vec<Attachment>,
    /// Those of one instruction are adjacent.
    pub(super) inst_attachments: Vec<(InstId, Attachment)>,
    /// Names of arguments, instructions and blocks, in the pool's bytes.
    pub(super) names: Vec<(Value, Span)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub op: Op,
    pub flags: Flags,
    /// The type of the result.
    pub ty: TypeId,
    pub operands: Span,
    pub location: LocationId,
}

/// One more than an index into the body's locations, or zero for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LocationId(u32);

impl LocationId {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn index(self) -> Option<usize> {
        (self.0 as usize).checked_sub(1)
    }
}

/// Where in the source an instruction comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location {
    pub line: u32,
    pub column: u16,
    pub is_implicit: bool,
    pub atom_rank: u8,
    pub atom_group: u64,
    pub scope: Value,
    pub inlined_at: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attachment {
    /// An index into the module's metadata kinds.
    pub kind: u32,
    pub node: Value,
}

/// The operands of a call, by role.
pub struct CallParts<'a> {
    pub callee: Value,
    pub arguments: &'a [Value],
    pub blocks: &'a [Value],
    /// Each bundle is an immediate, its tag, and then its values.
    pub bundle_operands: &'a [Value],
}

impl<'a> CallParts<'a> {
    #[inline]
    pub fn new(call: Call, operands: &'a [Value]) -> Self {
        let (arguments, rest) = operands[1..].split_at(call.argument_count as usize);
        let (blocks, bundle_operands) = rest.split_at(rest.iter().take_while(|value| value.is(Kind::Block)).count());
        Self { callee: operands[0], arguments, blocks, bundle_operands }
    }

    /// Each bundle's index in the module's tags, and its values.
    pub fn bundles(&self) -> impl Iterator<Item = (usize, &'a [Value])> + use<'a> {
        self.bundle_operands
            .chunk_by(|_, next| !next.is(Kind::Immediate))
            .map(|bundle| (bundle[0].index(), &bundle[1..]))
    }
}

impl std::ops::Index<InstId> for Body {
    type Output = Inst;

    #[inline(always)]
    fn index(&self, id: InstId) -> &Inst {
        &self.insts[id.index()]
    }
}

impl std::ops::IndexMut<InstId> for Body {
    #[inline(always)]
    fn index_mut(&mut self, id: InstId) -> &mut Inst {
        &mut self.insts[id.index()]
    }
}

impl Body {
    /// A body with an entry block and no instructions yet, for an [`Editor`](super::Editor) to emit into.
    pub fn new(function: GlobalId, arguments: Vec<TypeId>) -> Self {
        let pool = Pool { is_local: true, ..Pool::default() };
        Self { function, arguments, pool, blocks: vec![BlockId(0)], ..Self::default() }
    }

    /// Empties it, keeping its allocations.
    pub fn clear(&mut self) {
        let Self {
            function: _,
            arguments,
            insts,
            order,
            blocks,
            pool,
            locations,
            attachments,
            inst_attachments,
            names,
        } = self;
        let Pool { is_local, constants, nodes, values, words, bytes, asms, declarations, reported_entries } = pool;
        *is_local = true;
        *reported_entries = 0;
        macro_rules! clear {
            ($($list:ident),*) => { $($list.clear();)* };
        }
        clear!(arguments, insts, order, blocks, locations, attachments, inst_attachments, names);
        clear!(constants, nodes, values, words, bytes, asms, declarations);
    }

    #[inline(always)]
    pub fn operands(&self, id: InstId) -> &[Value] {
        self.pool.operands(self[id].operands)
    }

    #[inline(always)]
    pub fn operands_mut(&mut self, id: InstId) -> &mut [Value] {
        self.pool.operands_mut(self[id].operands)
    }

    #[inline]
    pub fn set_operands(&mut self, id: InstId, operands: &[Value]) {
        let room = self[id].operands.range();
        self[id].operands = if operands.len() <= room.len() {
            let used = room.start..room.start + operands.len();
            self.pool.values[used.clone()].copy_from_slice(operands);
            Span::new(used)
        } else {
            self.pool.add_operands(operands)
        };
    }

    #[inline]
    pub fn call(&self, id: InstId) -> Option<(Call, CallParts<'_>)> {
        match self[id].op {
            Op::Call(call) => Some((call, CallParts::new(call, self.operands(id)))),
            _ => None,
        }
    }

    /// The live instructions, in order.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (InstId, &Inst)> {
        self.order.iter().map(|&id| (id, &self[id]))
    }

    /// Each block with its instructions, in order.
    pub fn iter_blocks(&self) -> impl Iterator<Item = (BlockId, &[InstId])> {
        self.blocks.iter().copied().zip(self.order.split_inclusive(|&id| self[id].op.is_terminator()))
    }

    /// The instructions of each block, by its id.
    pub fn insts_by_block(&self) -> Vec<&[InstId]> {
        let mut table = vec![&[][..]; self.blocks.len()];
        for (block, insts) in self.iter_blocks() {
            table[block.index()] = insts;
        }
        table
    }

    /// The blocks that a terminator may continue in.
    pub fn successors(&self, id: InstId) -> impl Iterator<Item = BlockId> {
        let operands = self.call(id).map_or(self.operands(id), |(_, parts)| parts.blocks);
        operands.iter().filter_map(|operand| operand.block())
    }

    #[inline]
    pub fn add_location(&mut self, location: Location) -> LocationId {
        make_room(&mut self.locations, 1);
        self.locations.push(location);
        LocationId(self.locations.len() as u32)
    }

    #[inline]
    pub fn location(&self, id: InstId) -> Option<&Location> {
        self[id].location.index().map(|index| &self.locations[index])
    }

    /// Every place that holds a value or a node, live or not.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let located = self.locations.iter_mut().flat_map(|location| [&mut location.scope, &mut location.inlined_at]);
        let attached =
            self.attachments.iter_mut().chain(self.inst_attachments.iter_mut().map(|(_, attachment)| attachment));
        self.pool.values.iter_mut().chain(located).chain(attached.map(|attachment| &mut attachment.node))
    }
}

/// Instructions and blocks.
impl Body {
    /// Removes the first arguments. Each gets one of these values in its place, which may be a later argument.
    pub fn replace_arguments(&mut self, replacements: &[Value]) {
        let replace = |value: &mut Value| {
            let replaced =
                if value.is(Kind::Argument) { *replacements.get(value.index()).unwrap_or(value) } else { *value };
            *value = if replaced.is(Kind::Argument) {
                Value::new(Kind::Argument, replaced.index() - replacements.len())
            } else {
                replaced
            };
        };
        self.values_mut().for_each(replace);
        self.names.iter_mut().for_each(|(named, _)| replace(named));
        self.arguments.drain(..replacements.len());
    }

    /// More than the index of any [`InstId`], live or removed: the length of a table by instruction.
    #[inline]
    pub fn inst_id_count(&self) -> usize {
        self.insts.len()
    }

    /// The live instructions. During a sweep, those that have been kept or emitted so far.
    #[inline]
    pub fn order(&self) -> &[InstId] {
        &self.order
    }

    /// The blocks, in order. Every id below their count is there.
    #[inline]
    pub fn blocks(&self) -> &[BlockId] {
        &self.blocks
    }

    /// Every instruction, live or removed, by id.
    #[inline]
    pub fn all_insts(&self) -> &[Inst] {
        &self.insts
    }

    #[inline]
    pub fn all_insts_mut(&mut self) -> &mut [Inst] {
        &mut self.insts
    }

    /// Changes each live instruction in place. `edit` must not add or remove any.
    #[inline]
    pub fn edit_insts(&mut self, mut edit: impl FnMut(&mut Self, InstId)) {
        for position in 0..self.order.len() {
            edit(self, self.order[position]);
        }
    }

    /// Removes instructions, which must be unused and no terminators. Returns how many. `keep` sees an empty order.
    pub fn retain_insts(&mut self, mut keep: impl FnMut(&Self, InstId) -> bool) -> usize {
        let mut order = std::mem::take(&mut self.order);
        let count = order.len();
        order.retain(|&id| keep(self, id));
        self.order = order;
        count - self.order.len()
    }

    #[inline]
    pub fn set_operand(&mut self, id: InstId, position: usize, operand: Value) {
        self.operands_mut(id)[position] = operand;
    }
}

/// Debug locations, attachments and names.
impl Body {
    /// Every location, whether a live instruction has it or not. [`LocationId::index`] leads here.
    #[inline]
    pub fn locations(&self) -> &[Location] {
        &self.locations
    }

    pub fn locations_mut(&mut self) -> &mut [Location] {
        &mut self.locations
    }

    /// Leaves every instruction without a location.
    pub fn clear_locations(&mut self) {
        self.locations.clear();
        for inst in &mut self.insts {
            inst.location = LocationId::NONE;
        }
    }

    /// The metadata on the function itself.
    #[inline]
    pub fn attachments(&self) -> &[Attachment] {
        &self.attachments
    }

    #[inline]
    pub fn attachments_mut(&mut self) -> &mut Vec<Attachment> {
        &mut self.attachments
    }

    /// The metadata on instructions, live or removed. That of one instruction is adjacent.
    #[inline]
    pub fn inst_attachments(&self) -> &[(InstId, Attachment)] {
        &self.inst_attachments
    }

    /// The metadata on one instruction.
    pub fn attachments_of(&self, id: InstId) -> impl Iterator<Item = Attachment> {
        let start = self.inst_attachments.partition_point(|&(owner, _)| owner < id);
        let own = self.inst_attachments[start..].iter().take_while(move |&&(owner, _)| owner == id);
        own.map(|&(_, attachment)| attachment)
    }

    /// Removes metadata from the function, for which `keep` gets no id, and then from instructions. Returns how many
    /// attachments went. `keep` sees a body without any.
    pub fn retain_attachments(&mut self, mut keep: impl FnMut(&Self, Option<InstId>, Attachment) -> bool) -> usize {
        let mut on_function = std::mem::take(&mut self.attachments);
        let mut on_insts = std::mem::take(&mut self.inst_attachments);
        let count = on_function.len() + on_insts.len();
        on_function.retain(|&attachment| keep(self, None, attachment));
        on_insts.retain(|&(id, attachment)| keep(self, Some(id), attachment));
        self.attachments = on_function;
        self.inst_attachments = on_insts;
        count - self.attachments.len() - self.inst_attachments.len()
    }

    /// Attaches metadata to the instruction that was made last, or to one after which none has any.
    pub fn attach_to_last(&mut self, id: InstId, attachment: Attachment) {
        self.inst_attachments.push((id, attachment));
    }

    /// They have to be in the order of their instructions.
    pub fn set_inst_attachments(&mut self, attachments: Vec<(InstId, Attachment)>) {
        self.inst_attachments = attachments;
    }

    /// The names of arguments, instructions and blocks, live or removed.
    #[inline]
    pub fn names(&self) -> impl ExactSizeIterator<Item = (Value, &BStr)> + Clone {
        self.names.iter().map(|&(value, span)| (value, BStr::new(&self.pool.bytes[span.range()])))
    }

    /// Names an argument, instruction or block that has no name.
    #[inline]
    pub fn add_name(&mut self, value: Value, name: &[u8]) {
        let name = self.pool.add_bytes(name);
        self.names.push((value, name));
    }
}
