//! Writes the bodies of a module before its header is final, for LLVM 3.7 and later.
//!
//! A body's records have the ids of the header's values and nodes, so those are fixed before anyone knows which are
//! live. Each gets an id, and one that turns out to be dead is written as a blank. Functions that are declared later
//! take spare ids between the globals and the constants. Types, attributes and metadata kinds can simply be appended.

use super::body::{self, Scratch};
use super::modern::{self, Modern};
use super::numbering::Numbering;
use crate::bitstream::BlockWriter;
use crate::format::block;
use crate::ir::*;
use crate::version::Release;

/// Ids for declarations that replace none of the input's. Each that stays unused costs a few bits.
const SPARE_IDS: usize = 64;
/// A withdrawn declaration may come back in another form, and its expansion may call others.
const SPARE_IDS_PER_WITHDRAWAL: usize = 4;

pub struct Encoder {
    numbering: Numbering,
    spare_ids: usize,
    /// How many of the header's globals have been looked at.
    global_count: usize,
    /// The nodes that are strings, which come first.
    string_count: usize,
}

/// Function blocks, end to end.
pub struct Blocks {
    /// Those that have not been [taken](Self::take).
    latest: BlockWriter,
    taken_bytes: usize,
    /// Each function, and the offset of its block's contents.
    offsets: Vec<(GlobalId, usize)>,
}

impl Default for Blocks {
    fn default() -> Self {
        Self { latest: BlockWriter::detached(modern::MODULE_WIDTH, 0), taken_bytes: 0, offsets: Vec::new() }
    }
}

impl Blocks {
    pub fn push(&mut self, function: GlobalId, contents: &[u8]) {
        self.offsets.push((function, self.taken_bytes + self.latest.splice(block::FUNCTION, body::WIDTH, contents)));
    }

    /// The bytes that have been pushed and not taken.
    pub fn latest(&mut self) -> &mut Vec<u8> {
        self.latest.bytes()
    }

    /// The caller has stored the [latest](Self::latest) bytes elsewhere.
    pub fn take(&mut self) {
        self.taken_bytes += self.latest().len();
        self.latest().clear();
    }

    /// All that have been pushed.
    pub fn byte_count(&mut self) -> usize {
        self.taken_bytes + self.latest().len()
    }
}

impl Encoder {
    /// `input_types` are those that the reader has made, whose order does not depend on threads.
    pub fn new(header: &Header, input_types: impl Iterator<Item = TypeId>, release: Release) -> Self {
        let withdrawn = header.globals.iter().filter(|global| global.removed).count();
        let spare_ids = SPARE_IDS + SPARE_IDS_PER_WITHDRAWAL * withdrawn;
        let mut numbering = Numbering::of_values(header, |_| true, spare_ids, release);
        let of_globals = header.iter_globals().flat_map(|(_, global)| [global.ty, global.value_type]);
        let of_constants = header.pool.constants().map(|(_, constant)| constant.ty);
        numbering.add_types(header, input_types.chain(of_globals).chain(of_constants));
        let string_count = numbering.pool.nodes.partition_point(|&id| header.pool.node_kind(id) == NodeKind::String);
        Self { numbering, spare_ids, global_count: header.globals.len(), string_count }
    }

    /// Whether each type and metadata kind of a body has a number.
    #[inline]
    pub fn covers(&self, header: &Header, body: &Body) -> bool {
        let mut is_covered = true;
        if self.numbering.types.order.len() != header.types.len() {
            for_each_type(body, |ty| is_covered &= self.numbering.types.has(ty.index()));
        }
        is_covered && metadata_kinds(body).all(|kind| self.numbering.has_metadata_kind(kind))
    }

    /// Numbers what these bodies have added to the header, and what else they need. Returns false if there is no
    /// id left for something.
    pub fn admit(&mut self, header: &Header, bodies: &[Body], lists: impl Iterator<Item = Attributes>) -> bool {
        let mut types = Vec::new();
        for body in bodies {
            for_each_type(body, |ty| types.extend((!self.numbering.types.has(ty.index())).then_some(ty)));
            for kind in metadata_kinds(body) {
                if !self.numbering.has_metadata_kind(kind) {
                    self.numbering.add_metadata_kind(header, kind);
                }
            }
        }
        types.extend(header.globals[self.global_count..].iter().flat_map(|global| [global.ty, global.value_type]));
        self.numbering.add_types(header, types.into_iter());
        for list in lists {
            self.numbering.attributes.add(list.index(), list);
        }
        let last_entries = header.pool.constant_ids().next_back().into_iter().chain(header.pool.node_ids().next_back());
        self.add_globals(header) && last_entries.into_iter().all(|id| self.numbering.pool.has(id))
    }

    fn add_globals(&mut self, header: &Header) -> bool {
        for index in std::mem::replace(&mut self.global_count, header.globals.len())..header.globals.len() {
            let Some(left) = self.spare_ids.checked_sub(1) else { return false };
            self.spare_ids = left;
            self.numbering.globals.add(index, GlobalId(index as u32));
        }
        true
    }

    /// The contents of the block for a body that is [covered](Self::covers).
    pub fn encode(&self, header: &Header, body: &Body, usage: &LocalUsage, scratch: &mut Scratch) -> Vec<u8> {
        body::encode::<Modern>(&self.numbering, header, body, usage, scratch)
    }

    /// The bytes of the file before the blocks, and those after them. `None` if the header has changed in a way that
    /// its ids cannot follow.
    pub fn finish(mut self, mut header: Header, usage: &Usage, blocks: &mut Blocks) -> Option<[Vec<u8>; 2]> {
        let _span = tracing::info_span!("write", release = %self.numbering.release).entered();
        if !self.add_globals(&header) || !self.still_fits(&header, usage) {
            return None;
        }
        self.numbering.add_used(&header, usage);
        self.blank_the_dead(&mut header, usage);

        let mut start = 0;
        let expected_bytes = super::expected_header_bytes(&header);
        let mut front = modern::write_around(self.numbering.ids(&header), expected_bytes, None, |out| {
            start = out.offset();
            out.leave_out(blocks.byte_count());
            blocks.offsets.iter().map(|&(function, offset)| (function, start + offset)).collect()
        });
        let back = front.split_off(start);
        Some([front, back])
    }

    fn still_fits(&self, header: &Header, usage: &Usage) -> bool {
        let Numbering { globals, pool, .. } = &self.numbering;
        let is_string = |&id: &Value| header.pool.node_kind(id) == NodeKind::String;
        let (strings, others) = pool.nodes.split_at(self.string_count);
        globals.order.iter().all(|&id| !header[id].removed)
            && header.pool.constant_ids().chain(header.pool.node_ids()).all(|id| pool.has(id) || !usage.is_used(id))
            && strings.iter().all(is_string)
            && !others.iter().any(is_string)
    }

    /// What is dead has not been checked, and the target may be unable to read it.
    fn blank_the_dead(&mut self, header: &mut Header, usage: &Usage) {
        let numbering = &mut self.numbering;
        let pool = &mut header.pool;
        let blank_string = pool.add_string(b"");
        let blank_node = pool.add_node(NodeKind::Tuple, &[]);
        for (position, id) in numbering.pool.nodes.iter_mut().enumerate().filter(|(_, id)| !usage.is_used(**id)) {
            *id = if position < self.string_count { blank_string } else { blank_node };
        }
        let blank_constant = pool.add_constant(TypeId::I32, ConstantKind::Null, &[]);
        for id in numbering.pool.constants.iter_mut().filter(|id| !usage.is_used(**id)) {
            *id = blank_constant;
        }
        numbering.pool.constants.splice(..0, std::iter::repeat_n(blank_constant, self.spare_ids));

        numbering.types.add(TypeId::I32.index(), TypeId::I32);
        let mut is_live = vec![false; header.types.len()];
        usage.types.iter().for_each(|(ty, _)| is_live[ty.index()] = true);
        for ty in numbering.types.order.iter_mut().filter(|ty| !is_live[ty.index()]) {
            *ty = TypeId::I32;
        }
        let mut is_live = vec![false; header.attributes.len()];
        usage.attributes.iter().for_each(|(list, _)| is_live[list.index()] = true);
        for list in numbering.attributes.order.iter_mut().filter(|list| !is_live[list.index()]) {
            *list = Attributes::NONE;
        }
    }
}

/// Each type that the records of a body may have, but for those of its arguments and of the header's values.
#[inline(always)]
fn for_each_type(body: &Body, mut visit: impl FnMut(TypeId)) {
    for inst in body.all_insts() {
        visit(inst.ty);
        inst.op.explicit_type().into_iter().for_each(&mut visit);
    }
    for (_, constant) in body.pool.constants() {
        visit(constant.ty);
        if let ConstantKind::Expression(op, _) = constant.kind {
            op.explicit_type().into_iter().for_each(&mut visit);
        }
    }
    body.pool.asms().iter().for_each(|asm| visit(asm.signature));
}

fn metadata_kinds(body: &Body) -> impl Iterator<Item = u32> {
    let on_insts = body.inst_attachments().iter().map(|(_, attachment)| attachment);
    body.attachments().iter().chain(on_insts).map(|attachment| attachment.kind)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_so_many_globals_and_no_constant_can_come_late() {
        let mut header = Header::default();
        let admits = |encoder: &mut Encoder, header: &Header| encoder.admit(header, &[], std::iter::empty());
        let mut encoder = Encoder::new(&header, header.types.ids(), Release::LATEST);
        header.globals.resize(SPARE_IDS, Global::default());
        assert!(admits(&mut encoder, &header));
        header.add_global(Global::default());
        assert!(!admits(&mut encoder, &header));

        let mut encoder = Encoder::new(&header, header.types.ids(), Release::LATEST);
        header.pool.add_constant(TypeId::I32, ConstantKind::Null, &[]);
        assert!(!admits(&mut encoder, &header));
    }
}
