//! Reads a function block: its tables, its locations and names, and the operands that instructions share.

use super::blocks::{Blocks, Item, place};
use super::constants;
use super::metadata::MetadataReader;
use super::tables::{Tables, out_of_range, placeholder, resolve};
use crate::bitstream::{Record, Subblock};
use crate::error::{Error, Result, ensure, malformed};
use crate::format::fields::{Fields, as_bytes, check_table_size};
use crate::format::{self, block, function, metadata, metadata_2_7, names};
use crate::ir::*;

/// Allocations that one thread reuses from body to body.
#[derive(Default)]
pub struct Scratch {
    values: Vec<Value>,
    recorded: Vec<InstId>,
    /// How many ids the local metadata of earlier bodies has taken.
    local_node_ids: usize,
}

pub(super) struct BodyReader<'a> {
    pub module: &'a Header,
    pub types: &'a Types,
    pub tables: &'a Tables,
    pub body: &'a mut Body,
    pub personality: Value,
    /// The bundles of the call that comes next.
    pub bundles: Vec<Value>,
    /// The arguments, constants and results, by id less the module's count of values.
    values: &'a mut Vec<Value>,
    /// The instructions that have a record, which is how attachments count them.
    recorded: &'a mut Vec<InstId>,
    metadata: MetadataReader,
    block_bits: usize,
    last_location: LocationId,
}

/// Reads into the allocations of `body`. Returns the personality that its landing pads name, if they do.
pub fn read(
    module: &Header,
    tables: &Tables,
    body: &mut Body,
    (function, block): (GlobalId, Subblock),
    blocks: &Blocks,
    scratch: &mut Scratch,
) -> Result<Value> {
    let Scratch { values, recorded, local_node_ids } = scratch;
    body.clear();
    body.function = function;
    body.arguments.extend(&module.types.signature(module[function].value_type).parameters);
    values.clear();
    values.extend((0..body.arguments.len()).map(|index| Value::new(Kind::Argument, index)));
    recorded.clear();
    let first_local = tables.node_count + if tables.has_oldest_metadata { *local_node_ids } else { 0 };
    let mut reader = BodyReader {
        module,
        types: &module.types,
        tables,
        body,
        personality: Value::NONE,
        bundles: Vec::new(),
        values,
        recorded,
        metadata: MetadataReader::for_body(tables.node_count, first_local),
        block_bits: block.extent().len() * 8,
        last_location: LocationId::NONE,
    };
    let mut record = Record::default();
    blocks.each_item(
        block,
        &mut record,
        #[inline(always)]
        |item| match item {
            Item::Record(record) => reader.record(record.code, Fields::of(record)),
            Item::Block(nested) => reader.nested_block(nested, blocks),
        },
    )?;
    let in_function = || format!("{} of @{}", place(block.id), module[function].name.escape_ascii());
    *local_node_ids += reader.finish().map_err(|error| error.at(block.extent().start, in_function()))?;
    Ok(reader.personality)
}

impl BodyReader<'_> {
    /// Returns how many ids the local metadata took.
    fn finish(&mut self) -> Result<usize> {
        let body = &mut *self.body;
        let terminators = body.all_insts().iter().filter(|inst| inst.op.is_terminator()).count();
        let is_complete =
            body.order().last().is_some_and(|&id| body[id].op.is_terminator()) && terminators == body.blocks().len();
        ensure!(is_complete, "the function declares {} blocks, but ends {}", body.blocks().len(), terminators);
        ensure!(self.bundles.is_empty(), "an operand bundle has no call");
        let node_count = std::mem::take(&mut self.metadata).finish(&mut body.pool)?;
        resolve(
            body.pool.all_operands_mut().iter_mut().chain([&mut self.personality]),
            &self.tables.values,
            self.values,
        )?;
        ensure!(self.personality.is_none() || self.personality.is_constant(), "a personality is not constant");
        body.sort_attachments();
        verify_body(self.module, body).map(|()| node_count)
    }

    fn nested_block(&mut self, block: Subblock, blocks: &Blocks) -> Result<()> {
        match block.id {
            block::CONSTANTS => {
                let pool = &mut self.body.pool;
                let first = pool.constant_count();
                let first_operand = pool.operand_count();
                constants::read(self.types, self.tables, pool, block, blocks)?;
                self.values.extend((first..pool.constant_count()).map(|index| pool.constant_id(index)));
                resolve(pool.operands_from_mut(first_operand), &self.tables.values, self.values)
            }
            block::METADATA => self.metadata.read_body_block(&mut self.body.pool, self.tables, block, blocks),
            block::ATTACHMENTS => blocks.each_record(block, |record| self.attachments(record)),
            block::VALUE_NAMES => blocks.each_record(block, |record| self.name(record)),
            block::USE_LISTS => Ok(()),
            id => Err(Error::skippable("block", id)),
        }
    }

    fn attachments(&mut self, record: &Record) -> Result<()> {
        if !matches!(record.code, metadata::ATTACHMENT | metadata_2_7::ATTACHMENT) {
            return Err(Error::skippable("record", record.code));
        }
        let mut fields = Fields::of(record);
        let number = if fields.len() % 2 == 1 { fields.optional() } else { None };
        let inst = number
            .map(|number| {
                self.recorded.get(number as usize).copied().ok_or_else(|| out_of_range("instruction", number))
            })
            .transpose()?;
        while !fields.is_empty() {
            let attachment = self.metadata.attachment(self.tables, &mut fields, true)?;
            match inst {
                Some(inst) => self.body.attach(inst, attachment),
                None => self.body.attachments_mut().push(attachment),
            }
        }
        Ok(())
    }

    fn name(&mut self, record: &Record) -> Result<()> {
        let mut fields = Fields::of(record);
        let named = match record.code {
            names::VALUE => {
                let id = fields.next()?;
                self.known(id).filter(|value| value.is_computed()).ok_or_else(|| out_of_range("local value", id))?
            }
            names::BLOCK => self.block_id(fields.next()?)?,
            code => return Err(Error::skippable("record", code)),
        };
        let name = self.body.pool.push_bytes(as_bytes(fields.rest())?);
        self.body.add_name_at(named, name);
        Ok(())
    }

    #[inline(always)]
    fn record(&mut self, code: u32, mut fields: Fields) -> Result<()> {
        match code {
            function::LOCATION | function::LOCATION_2_7 => {
                self.last_location = self.location(&mut fields)?;
                self.locate_last()?;
            }
            function::SAME_LOCATION => self.locate_last()?,
            function::DEBUG_VALUE..=function::DEBUG_DECLARE_VALUE => self.debug_record(code, &mut fields)?,
            function::BLOCK_COUNT => {
                let count = fields.next()?;
                ensure!(
                    self.body.blocks().is_empty() && count <= self.block_bits as u64 / 2,
                    "a function cannot have {count} blocks here"
                );
                check_table_size(count as usize)?;
                self.body.add_blocks(count as u32);
            }
            function::BUNDLE => self.bundle(&mut fields)?,
            // An aid to lazy loading, which the writer works out anew.
            function::BLOCK_ADDRESS_USERS => return Ok(()),
            _ => {
                let id = self.instruction(code, &mut fields)?;
                if self.body[id].ty != TypeId::VOID {
                    self.values.push(id.into());
                }
                self.recorded.push(id);
                check_table_size(self.body.inst_id_count())?;
            }
        }
        fields.finish()
    }

    #[inline]
    fn location(&mut self, fields: &mut Fields) -> Result<LocationId> {
        // LLVM itself forgets a column that does not fit.
        let (line, column) = (fields.next()? as u32, u16::try_from(fields.next()?).unwrap_or(0));
        let ids = &mut self.metadata.ids;
        let (scope, inlined_at) = (ids.optional(fields.next()?, true), ids.optional(fields.next()?, true));
        let (is_implicit, atom_group, atom_rank) = (fields.or_zero() != 0, fields.or_zero(), fields.or_zero() as u8);
        Ok(self.body.add_location(Location { line, column, is_implicit, atom_rank, atom_group, scope, inlined_at }))
    }

    #[inline]
    fn locate_last(&mut self) -> Result<()> {
        let Some(&last) = self.recorded.last() else { malformed!("a location precedes every instruction") };
        self.body[last].location = self.last_location;
        Ok(())
    }

    fn debug_record(&mut self, code: u32, fields: &mut Fields) -> Result<()> {
        ensure!(!self.recorded.is_empty(), "a debug record precedes every instruction");
        let start = self.body.pool.operand_count();
        let kind =
            format::DEBUG_RECORDS.iter().find(|(own, _)| *own == code).map_or(DebugRecord::Value, |&(_, kind)| kind);
        let nodes = match kind {
            _ if code == function::DEBUG_SIMPLE_VALUE => 3,
            DebugRecord::Label => 2,
            DebugRecord::Assign => 7,
            _ => 4,
        };
        for &id in fields.take(nodes)? {
            let node = self.metadata.ids.get(id, true);
            self.push(node);
        }
        if code == function::DEBUG_SIMPLE_VALUE {
            self.typed_operand(fields)?;
        }
        self.add(Op::DebugRecord(kind), Flags::NONE, TypeId::VOID, start);
        // The record follows the instruction that it comes before.
        self.body.swap_last_insts();
        check_table_size(self.body.inst_id_count())
    }

    /// Adds an instruction whose operands have been pushed since `start`.
    #[inline(always)]
    pub fn add(&mut self, op: Op, flags: Flags, ty: TypeId, start: usize) -> InstId {
        self.body.end_inst(op, flags, ty, start)
    }

    #[inline(always)]
    pub fn push(&mut self, operand: Value) {
        self.body.pool.push_operand(operand);
    }

    #[inline(always)]
    pub fn scope(&self) -> Scope<'_> {
        self.module.scope_of(self.body)
    }

    #[inline(always)]
    pub fn ty(&self, fields: &mut Fields) -> Result<TypeId> {
        self.tables.ty(fields.next()?)
    }

    #[inline(always)]
    pub fn next_id(&self) -> u64 {
        (self.tables.values.len() + self.values.len()) as u64
    }

    #[inline(always)]
    fn known(&self, id: u64) -> Option<Value> {
        match (id as usize).checked_sub(self.tables.values.len()) {
            Some(local) => self.values.get(local).copied(),
            None => Some(self.tables.values[id as usize]),
        }
    }

    /// The id that an operand stands for. Relative ones wrap at 32 bits when they point forward.
    #[inline(always)]
    pub fn id(&self, fields: &mut Fields) -> Result<u64> {
        let operand = fields.next()?;
        Ok(if self.tables.has_relative_ids {
            (self.next_id() as u32).wrapping_sub(operand as u32).into()
        } else {
            operand
        })
    }

    #[inline(always)]
    pub fn value(&self, id: u64) -> Result<Value> {
        self.known(id).map_or_else(|| placeholder(id), Ok)
    }

    pub fn node(&mut self, id: u64) -> Value {
        self.metadata.ids.get(id, true)
    }

    /// Pushes an operand whose type the instruction implies.
    #[inline(always)]
    pub fn operand(&mut self, fields: &mut Fields) -> Result<()> {
        let value = self.value(self.id(fields)?)?;
        self.push(value);
        Ok(())
    }

    /// Pushes an operand that is followed by its type if it points forward. Returns the type.
    #[inline(always)]
    pub fn typed_operand(&mut self, fields: &mut Fields) -> Result<TypeId> {
        let id = self.id(fields)?;
        let (value, ty) = match self.known(id) {
            Some(value) => (value, self.scope().type_of(value)),
            None => (placeholder(id)?, self.ty(fields)?),
        };
        self.push(value);
        Ok(ty)
    }

    #[inline(always)]
    pub fn block_id(&self, number: u64) -> Result<Value> {
        self.body.blocks().get(number as usize).map(|&block| block.into()).ok_or_else(|| out_of_range("block", number))
    }

    #[inline(always)]
    pub fn block_operand(&mut self, fields: &mut Fields) -> Result<()> {
        let block = self.block_id(fields.next()?)?;
        self.push(block);
        Ok(())
    }
}
