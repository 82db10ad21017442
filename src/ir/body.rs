//! The body of a function.

use super::pool::make_room;
use super::{BlockId, Call, Flags, GlobalId, InstId, Kind, Op, Pool, Span, TypeId, Value};

#[derive(Clone, Default)]
pub struct Body {
    pub function: GlobalId,
    pub arguments: Vec<TypeId>,
    /// Indexed by [`InstId`]. Holds removed instructions too.
    pub insts: Vec<Inst>,
    /// The live instructions. A terminator ends a block.
    pub order: Vec<InstId>,
    /// The blocks, in the order in which `order` has them. Every id below their count is there.
    pub blocks: Vec<BlockId>,
    pub pool: Pool,
    pub locations: Vec<Location>,
    /// The metadata on the function itself.
    pub attachments: Vec<Attachment>,
    /// Those of one instruction are adjacent.
    pub inst_attachments: Vec<(InstId, Attachment)>,
    /// Names of arguments, instructions and blocks, in the pool's bytes.
    pub names: Vec<(Value, Span)>,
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
