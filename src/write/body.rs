//! Writes function blocks: their tables, locations, names and attachments, and the operands of instructions.

use super::numbering::{Ids, LocalNumbers, Numbering};
use super::{Era, constants, metadata as nodes, names};
use crate::bitstream::Encoding::{Fixed, Vbr};
use crate::bitstream::{Abbreviation, BlockWriter};
use crate::format::{self, block, function, metadata, metadata_2_7};
use crate::ir::*;
use crate::version::{Feature, Release};
use crate::workers::Workers;

pub const WIDTH: u32 = 4;

const SAME_LOCATION: Abbreviation = Abbreviation { index: 0, code: function::SAME_LOCATION, operands: &[] };
const LOCATION_4: Abbreviation = Abbreviation { index: 1, code: function::LOCATION, operands: &[Vbr(6); 4] };
const LOCATION_5: Abbreviation = Abbreviation { operands: &[Vbr(6), Vbr(6), Vbr(6), Vbr(6), Fixed(1)], ..LOCATION_4 };
const LOCATION_7: Abbreviation =
    Abbreviation { operands: &[Vbr(6), Vbr(6), Vbr(6), Vbr(6), Fixed(1), Vbr(4), Vbr(2)], ..LOCATION_4 };

/// Defines the abbreviations of every kind of block. `own` are the era's, which follow the shared ones.
pub fn write_block_info(out: &mut BlockWriter, ids: Ids, own: &[Abbreviation]) {
    let location = match ids.release.values().location_fields {
        4 => LOCATION_4,
        5 => LOCATION_5,
        _ => LOCATION_7,
    };
    let of_functions = [&[SAME_LOCATION, location], &super::instructions::ABBREVIATIONS[..], own].concat();
    out.block_info(&[
        (block::VALUE_NAMES, &names::ABBREVIATIONS),
        (block::CONSTANTS, &constants::ABBREVIATIONS),
        (block::METADATA, nodes::abbreviations(ids)),
        (block::FUNCTION, &of_functions),
    ]);
}

/// Returns each function with the byte at which the contents of its block start.
pub fn write_all<E: Era>(
    out: &mut BlockWriter,
    numbering: &Numbering,
    module: &Module,
    usage: &Usage,
    workers: Workers,
) -> Vec<(GlobalId, usize)> {
    let bodies: Vec<_> = module.bodies.iter().zip(&usage.bodies).collect();
    let mut offsets = Vec::with_capacity(bodies.len());
    workers.stream(
        &bodies,
        Scratch::default,
        |scratch, &(body, usage)| (body.function, encode::<E>(numbering, module, body, usage, scratch)),
        |(function, contents)| offsets.push((function, out.splice(block::FUNCTION, WIDTH, &contents))),
    );
    offsets
}

/// Room for the records of a pool, and of some instructions. A buffer that grows leaves holes in the heap.
pub fn expected_bytes(pool: &Pool, instructions: usize) -> usize {
    12 * (instructions + pool.node_count()) + 4 * pool.constant_count() + pool.byte_count() + 768
}

/// Allocations that one thread reuses from body to body.
#[derive(Default)]
pub struct Scratch {
    numbers: LocalNumbers,
    operands: Vec<u64>,
    /// For each instruction, how many records of instructions precede its own.
    positions: Vec<Option<u32>>,
}

pub struct BodyWriter<'a> {
    pub out: BlockWriter,
    pub ids: Ids<'a>,
    pub release: Release,
    pub body: &'a Body,
    /// The operands of the record being built.
    pub record: Vec<u64>,
    /// The id that the next result gets.
    pub next_id: u64,
    /// [`Ids::table`] by kind. The kind of an operand is unpredictable, and indexing by it takes no branch.
    tables: [&'a [u32]; Value::KINDS],
    has_relative_ids: bool,
}

/// The contents of a function block.
pub fn encode<E: Era>(
    numbering: &Numbering,
    header: &Header,
    body: &Body,
    usage: &LocalUsage,
    scratch: &mut Scratch,
) -> Vec<u8> {
    let ids = numbering.ids_in(header, body, usage, &mut scratch.numbers);
    let estimate = expected_bytes(&body.pool, body.order().len());
    let (out, record) = (BlockWriter::detached(WIDTH, estimate), std::mem::take(&mut scratch.operands));
    let mut writer = BodyWriter {
        out,
        ids,
        release: ids.release,
        body,
        record,
        next_id: ids.local().first_result.into(),
        tables: std::array::from_fn(|kind| Kind::from_repr(kind as u8).map_or(&[][..], |kind| ids.table(kind))),
        has_relative_ids: ids.release.has(Feature::RelativeIds),
    };
    writer.out.record(function::BLOCK_COUNT, &[body.blocks().len() as u64]);
    constants::write(&mut writer.out, ids, &ids.local().pool.constants, &mut writer.record);
    if !ids.local().pool.nodes.is_empty() {
        writer.out.block(block::METADATA, nodes::WIDTH, |out| E::nodes(out, ids, &ids.local().pool.nodes));
    }
    scratch.positions.clear();
    scratch.positions.resize(body.inst_id_count(), None);
    writer.instructions::<E>(&mut scratch.positions);
    if let Some(users) = numbering.block_address_users.get(&body.function) {
        writer.record.extend(users.iter().map(|&user| ids.of(user.into())));
        writer.finish(function::BLOCK_ADDRESS_USERS);
    }
    let is_live = |value: &Value| {
        value.inst().is_none_or(|id| scratch.positions[id.index()].is_some() && body[id].ty != TypeId::VOID)
    };
    let named = body.names().filter(|(value, _)| is_live(value));
    names::write(&mut writer.out, ids, named.map(|(value, name)| (value, &**name)));
    writer.attachments(&scratch.positions);
    writer.out.end();
    scratch.operands = writer.record;
    writer.out.finish()
}

impl BodyWriter<'_> {
    fn instructions<E: Era>(&mut self, positions: &mut [Option<u32>]) {
        let body = self.body;
        let (mut last_location, mut position, mut first_debug_record) = (LocationId::NONE, 0, 0);
        self.record.clear();
        for (index, (id, inst)) in body.iter().enumerate() {
            if matches!(inst.op, Op::DebugRecord(_)) {
                continue;
            }
            self.instruction::<E>(inst, body.pool.operands(inst.operands));
            self.next_id += u64::from(inst.ty != TypeId::VOID);
            positions[id.index()] = Some(position);
            position += 1;
            match body.location(id) {
                Some(_) if inst.location == last_location => self.out.abbreviated(&SAME_LOCATION, &[]),
                Some(location) => {
                    self.location(location);
                    last_location = inst.location;
                }
                None => {}
            }
            // Debug records follow the instruction that they come before.
            for &record in &body.order()[first_debug_record..index] {
                E::instruction(self, &body[record], body.operands(record));
            }
            first_debug_record = index + 1;
        }
    }

    #[inline]
    fn location(&mut self, location: &Location) {
        let (scope, inlined_at) = (self.ids.optional_node(location.scope), self.ids.optional_node(location.inlined_at));
        let (line, column, is_implicit) = (location.line.into(), location.column.into(), location.is_implicit.into());
        match self.release.values().location_fields {
            7 => self.out.abbreviated(
                &LOCATION_7,
                &[line, column, scope, inlined_at, is_implicit, location.atom_group, location.atom_rank.into()],
            ),
            5 => self.out.abbreviated(&LOCATION_5, &[line, column, scope, inlined_at, is_implicit]),
            _ if self.release.has(Feature::OldestRecordCodes) => {
                self.out.record(function::LOCATION_2_7, &[line, column, scope, inlined_at])
            }
            _ => self.out.abbreviated(&LOCATION_4, &[line, column, scope, inlined_at]),
        }
    }

    fn attachments(&mut self, positions: &[Option<u32>]) {
        let Self { out, ids, body, record, .. } = self;
        let groups = body.inst_attachments().chunk_by(|one, next| one.0 == next.0);
        let mut live_groups = groups.filter_map(|group| Some((positions[group[0].0.index()]?, group))).peekable();
        if body.attachments().is_empty() && live_groups.peek().is_none() {
            return;
        }
        let code =
            if ids.release.has(Feature::OldestRecordCodes) { metadata_2_7::ATTACHMENT } else { metadata::ATTACHMENT };
        out.block(block::ATTACHMENTS, 3, |out| {
            if !body.attachments().is_empty() {
                record.extend(body.attachments().iter().flat_map(|&attachment| ids.attachment(attachment)));
                out.record(code, record);
            }
            for (position, group) in live_groups {
                record.clear();
                record.push(position.into());
                record.extend(group.iter().flat_map(|&(_, attachment)| ids.attachment(attachment)));
                out.record(code, record);
            }
        });
    }

    #[inline(always)]
    pub fn push(&mut self, operand: impl Into<u64>) {
        self.record.push(operand.into());
    }

    #[inline(always)]
    pub fn ty(&mut self, ty: TypeId) {
        self.record.push(self.ids.ty(ty));
    }

    #[inline(always)]
    fn id(&self, value: Value) -> u64 {
        self.tables[value.kind_number()].get(value.index()).map_or(value.index() as u64, |&id| id.into())
    }

    /// An operand whose type the instruction implies. Returns whether it points forward.
    #[inline(always)]
    pub fn operand(&mut self, value: Value) -> bool {
        let id = self.id(value);
        self.record.push(if self.has_relative_ids { self.next_id.wrapping_sub(id) & u64::from(u32::MAX) } else { id });
        id >= self.next_id
    }

    /// An operand that is followed by its type if it points forward.
    #[inline(always)]
    pub fn typed_operand(&mut self, value: Value) {
        if self.operand(value) {
            self.record.push(self.ids.type_of(value));
        }
    }

    #[inline(always)]
    pub fn typed_operands(&mut self, values: &[Value]) {
        values.iter().for_each(|&value| self.typed_operand(value));
    }

    /// Blocks, immediates, nodes, or values that are never relative.
    #[inline(always)]
    pub fn absolute(&mut self, values: &[Value]) {
        values.iter().for_each(|&value| self.record.push(self.id(value)));
    }

    #[inline(always)]
    pub fn flags(&self, inst: &Inst) -> u64 {
        format::flags::encode(inst.op, inst.flags, self.release)
    }

    /// Writes the record that has been built.
    #[inline(always)]
    pub fn finish(&mut self, code: u32) {
        self.out.record(code, &self.record);
        self.record.clear();
    }

    #[inline(always)]
    pub fn finish_as(&mut self, abbreviation: &Abbreviation) {
        self.out.abbreviated(abbreviation, &self.record);
        self.record.clear();
    }
}
