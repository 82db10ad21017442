//! Steps through the blocks of a module.

use super::skipped::Skipped;
use crate::bitstream::{BlockInfo, Entry, Record, Subblock};
use crate::error::{Error, Result};
use crate::format::{self, block};

/// What a block holds next.
pub enum Item<'r, 'a> {
    Record(&'r Record<'a>),
    Block(Subblock<'a>),
}

/// What all blocks of one module are read with.
#[derive(Default)]
pub struct Blocks {
    pub info: BlockInfo,
    pub skipped: Skipped,
}

/// Names a block in a message.
pub fn place(id: u32) -> String {
    match block::name(id) {
        Some(name) => format!("the {name} block"),
        None => format!("block {id}"),
    }
}

impl Blocks {
    /// Hands over each item of a block, and gives errors their position. One that is skippable is skipped.
    #[inline(always)]
    pub fn each_item<'a>(
        &self,
        subblock: Subblock<'a>,
        record: &mut Record<'a>,
        mut handle: impl FnMut(Item<'_, 'a>) -> Result<()>,
    ) -> Result<()> {
        let mut block = subblock.open(&self.info);
        loop {
            let outcome = match block.next(record) {
                Ok(None) => return Ok(()),
                Ok(Some(entry)) => handle(match entry {
                    Entry::Record => {
                        if !record.blob.is_empty() {
                            unpack_blob(subblock.id, record);
                        }
                        Item::Record(record)
                    }
                    Entry::Block(nested) => Item::Block(nested),
                }),
                Err(error) => Err(error),
            };
            if let Err(error) = outcome {
                let place = place(subblock.id);
                self.skipped.add(error, &place).map_err(|error| error.at(block.offset(), place))?;
            }
        }
    }

    /// [`Self::each_item`] for a block that has no blocks inside.
    #[inline(always)]
    pub fn each_record<'a>(
        &self,
        subblock: Subblock<'a>,
        mut handle: impl FnMut(&Record<'a>) -> Result<()>,
    ) -> Result<()> {
        let mut record = Record::default();
        self.each_item(
            subblock,
            &mut record,
            #[inline(always)]
            |item| match item {
                Item::Record(record) => handle(record),
                Item::Block(nested) => Err(Error::skippable("block", nested.id)),
            },
        )
    }
}

/// A writer may encode the last operands of any record as a blob. Where LLVM expects none, it reads one operand from
/// each byte (`BitstreamCursor::readRecord`).
#[cold]
pub fn unpack_blob(block: u32, record: &mut Record) {
    if !matches!((block, record.code), (block::STRING_TABLE, _) | (block::METADATA, format::metadata::STRINGS)) {
        let blob = std::mem::take(&mut record.blob);
        for (operand, &byte) in record.more_operands(blob.len()).iter_mut().zip(blob) {
            *operand = byte.into();
        }
    }
}
