//! Reads blocks of metadata, of the module or of a body.

use bstr::BString;

use super::blocks::Blocks;
use super::debug_nodes;
use super::tables::{Tables, out_of_range, placeholder};
use crate::bitstream::{BitReader, Record, Subblock};
use crate::error::{Error, Result, ensure, malformed};
use crate::format::fields::{Fields, as_bytes, check_table_size};
use crate::format::{metadata, metadata_2_7};
use crate::ir::*;
use crate::limits;
use crate::version::DebugKind;

/// Turns metadata ids into values. A node's index in its pool is its id less the first id of that pool.
#[derive(Clone, Copy, Default)]
pub struct NodeIds {
    /// Ids below this are the module's.
    pub module_count: usize,
    pub first_local: usize,
    /// One more than the highest id asked for in the pool being read.
    needed: usize,
}

impl NodeIds {
    /// The node with this id, which may be yet to come.
    #[inline(always)]
    pub fn get(&mut self, id: u64, is_local: bool) -> Value {
        let id = id as usize;
        if id < self.module_count {
            return Value::new(Kind::Node, id);
        }
        let index = id.wrapping_sub(self.first_local).min(limits::TABLE_ENTRIES);
        self.needed = self.needed.max(index + 1);
        Value::new(if is_local { Kind::LocalNode } else { Kind::Node }, index)
    }

    /// For an id plus one, where zero is null.
    #[inline(always)]
    pub fn optional(&mut self, number: u64, is_local: bool) -> Value {
        number.checked_sub(1).map_or(Value::NONE, |id| self.get(id, is_local))
    }
}

#[derive(Default)]
pub struct MetadataReader {
    pub ids: NodeIds,
    /// Up to 3.5 a tuple holds values directly. These are the places of such operands, which get wrapping nodes once
    /// every node that has an id is in the pool.
    bare_values: Vec<usize>,
    name: Option<BString>,
}

impl MetadataReader {
    pub fn for_body(module_count: usize, first_local: usize) -> Self {
        Self { ids: NodeIds { module_count, first_local, needed: 0 }, ..Self::default() }
    }

    pub fn read_module_block(
        &mut self,
        module: &mut Module,
        tables: &mut Tables,
        block: Subblock,
        blocks: &Blocks,
    ) -> Result<()> {
        blocks.each_record(block, |record| {
            let mut fields = Fields::of(record);
            let code = code_of(record, tables);
            tables.has_oldest_metadata |= code != record.code;
            match code {
                metadata::KIND => {
                    tables.kinds.insert(fields.next()?, module.metadata_kinds.len() as u32);
                    module.metadata_kinds.push(fields.text()?);
                }
                metadata::NAME => self.name = Some(fields.text()?),
                metadata::NAMED_LIST => {
                    let Some(name) = self.name.take() else { malformed!("named metadata has no name") };
                    let nodes = fields.rest().iter().map(|&id| self.ids.get(id, false)).collect();
                    module.named_lists.push(NamedList { name, nodes });
                    if record.code == metadata_2_7::NAMED_LIST {
                        // In 2.7 it was a value, with an id of its own.
                        module.pool.add_node(NodeKind::Tuple, &[]);
                    }
                }
                metadata::GLOBAL_ATTACHMENT => {
                    let id = fields.next()?;
                    let global = tables
                        .values
                        .get(id as usize)
                        .and_then(|value| value.global())
                        .ok_or_else(|| out_of_range("global", id))?;
                    while !fields.is_empty() {
                        module[global].attachments.push(self.attachment(tables, &mut fields, false)?);
                    }
                }
                // They speed up lazy loading, and would be stale in any other encoding.
                metadata::INDEX_OFFSET | metadata::INDEX => {}
                _ => self.node(&mut module.pool, tables, code, record)?,
            }
            Ok(())
        })
    }

    pub fn read_body_block(
        &mut self,
        pool: &mut Pool,
        tables: &Tables,
        block: Subblock,
        blocks: &Blocks,
    ) -> Result<()> {
        blocks.each_record(block, |record| self.node(pool, tables, code_of(record, tables), record))
    }

    pub fn attachment(&mut self, tables: &Tables, fields: &mut Fields, is_local: bool) -> Result<Attachment> {
        Ok(Attachment { kind: tables.kind(fields.next()?)?, node: self.ids.get(fields.next()?, is_local) })
    }

    /// Checks that every node that was asked for has come. Returns how many have ids.
    pub fn finish(self, pool: &mut Pool) -> Result<usize> {
        let count = pool.node_count();
        if self.ids.needed > count {
            return Err(out_of_range("metadata", self.ids.first_local + self.ids.needed - 1));
        }
        check_table_size(count + self.bare_values.len())?;
        for place in self.bare_values {
            let value = pool.all_operands()[place];
            pool.all_operands_mut()[place] = pool.add_node(NodeKind::Value, &[value]);
        }
        Ok(count)
    }

    #[inline]
    fn node(&mut self, pool: &mut Pool, tables: &Tables, code: u32, record: &Record) -> Result<()> {
        let mut fields = Fields::of(record);
        let is_local = pool.is_local();
        let start = pool.operand_count();
        let kind = match code {
            metadata::STRINGS => return strings(pool, fields, record.blob),
            metadata::STRING => {
                let text = pool.push_bytes(as_bytes(fields.rest())?);
                pool.add_string_at(text.range());
                return check_table_size(pool.node_count());
            }
            metadata::VALUE => {
                tables.ty(fields.next()?)?;
                pool.push_operand(placeholder(fields.next()?)?);
                NodeKind::Value
            }
            metadata::TUPLE | metadata::DISTINCT_TUPLE => {
                pool.push_operands(fields.rest().iter().map(|&number| self.ids.optional(number, is_local)));
                NodeKind::Tuple
            }
            metadata::ARGUMENT_LIST => {
                pool.push_operands(fields.rest().iter().map(|&id| self.ids.get(id, is_local)));
                NodeKind::ArgumentList
            }
            metadata::TUPLE_3_5 | metadata::LOCAL_TUPLE_3_5 => {
                while !fields.is_empty() {
                    self.typed_operand(pool, tables.ty(fields.next()?)?, fields.next()?)?;
                }
                if code == metadata::LOCAL_TUPLE_3_5 { NodeKind::LocalTuple } else { NodeKind::Tuple }
            }
            _ => {
                let kind = DebugKind::with_code(code).ok_or_else(|| Error::skippable("record", code))?;
                debug_nodes::read(pool, &mut self.ids, kind, fields)?;
                return check_table_size(pool.node_count());
            }
        };
        pool.end_node(kind, code == metadata::DISTINCT_TUPLE, start);
        check_table_size(pool.node_count())
    }

    fn typed_operand(&mut self, pool: &mut Pool, ty: TypeId, id: u64) -> Result<()> {
        let operand = match ty {
            TypeId::VOID => Value::NONE,
            TypeId::METADATA => self.ids.get(id, pool.is_local()),
            _ => {
                self.bare_values.push(pool.operand_count());
                placeholder(id)?
            }
        };
        pool.push_operand(operand);
        Ok(())
    }
}

/// The code of a record, with 2.7's numbers translated to 2.9's.
#[inline]
fn code_of(record: &Record, tables: &Tables) -> u32 {
    match record.code {
        code if !tables.has_structural_types => code,
        metadata_2_7::TUPLE => metadata::TUPLE_3_5,
        metadata_2_7::LOCAL_TUPLE => metadata::LOCAL_TUPLE_3_5,
        metadata_2_7::NAMED_LIST => metadata::NAMED_LIST,
        code => code,
    }
}

/// The blob holds the lengths as a bitstream, and then the strings end to end.
fn strings(pool: &mut Pool, mut fields: Fields, blob: &[u8]) -> Result<()> {
    let (count, offset) = (fields.next()? as usize, fields.next()? as usize);
    let Some((lengths, text)) = blob.split_at_checked(offset) else {
        malformed!("metadata strings start outside their record")
    };
    ensure!(count <= lengths.len() * 8 / 6, "there are more metadata strings than lengths");
    check_table_size(pool.node_count() + count)?;
    let (mut lengths, mut remaining) = (BitReader::new(lengths), pool.add_bytes(text).range());
    pool.reserve_nodes(count);
    for _ in 0..count {
        let length = lengths.vbr6() as usize;
        ensure!(length <= remaining.len() && !lengths.is_overrun(), "a metadata string ends outside its record");
        pool.add_string_at(remaining.start..remaining.start + length);
        remaining.start += length;
    }
    Ok(())
}
