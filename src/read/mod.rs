//! Reads the bitcode of any release into IR. It goes by the shape of each record, not by who claims to have written it.

mod attributes;
mod blocks;
mod body;
mod calls;
mod constants;
mod debug_nodes;
mod globals;
mod instructions;
mod metadata;
mod module;
mod oldest_instructions;
mod origin;
mod skipped;
mod tables;
mod types;
mod unread;

use bstr::BString;

use self::blocks::Blocks;
pub use self::body::Scratch;
pub use self::module::ModuleReader;
pub use self::unread::{UnreadBodies, UnreadBody};
use crate::bitstream::Subblock;
use crate::error::{Error, Result, malformed};
use crate::format::fields::Fields;
use crate::format::{self, block, identification, list};
use crate::ir::Module;
use crate::workers::Workers;
use crate::{limits, summary};

/// A module that has been located but not read.
struct Located<'a> {
    producer: Option<BString>,
    block: Subblock<'a>,
    strings: Option<&'a [u8]>,
}

/// Reads every module of a stream that starts with the bitcode magic, each with its summary if it has one.
pub fn read(stream: &[u8], workers: Workers) -> Result<Vec<(Module, Option<summary::Found>)>> {
    read_bodies(read_headers(stream)?, workers)
}

pub fn read_bodies(readers: Vec<ModuleReader>, workers: Workers) -> Result<Vec<(Module, Option<summary::Found>)>> {
    let _span = tracing::info_span!("read").entered();
    readers.into_iter().map(|reader| reader.finish(workers)).collect()
}

pub fn read_headers(stream: &[u8]) -> Result<Vec<ModuleReader<'_>>> {
    let _span = tracing::info_span!("open", bytes = stream.len()).entered();
    if stream.len() > limits::FILE_BYTES {
        return Err(Error::too_large("bytes of bitcode", limits::FILE_BYTES));
    }
    let mut top_level = Blocks::default();
    locate(stream, &mut top_level)?
        .into_iter()
        .map(|found| module::open(found.block, found.producer, found.strings.unwrap_or_default(), &top_level.skipped))
        .collect()
}

fn locate<'a>(stream: &'a [u8], blocks: &mut Blocks) -> Result<Vec<Located<'a>>> {
    let (mut modules, mut producer, mut offset) = (Vec::new(), None, 0);
    loop {
        // Linkers and archivers pad; `llvm-cat -b` and linked `.llvmbc` sections put whole files end to end.
        let padding =
            stream[offset..].iter().take_while(|byte| matches!(byte, 0 | b'\n' | b'\r' | b' ' | 0xFF)).count();
        let rest = &stream[offset + padding..];
        // No block fits in eight bytes, and LLVM ignores that many: Apple's `ar` leaves garbage there.
        if rest.is_empty() || (!modules.is_empty() && stream.len() - offset <= 8 && !rest.starts_with(&format::MAGIC)) {
            break;
        }
        if rest.starts_with(&format::MAGIC) && padding % 4 == 0 {
            offset += padding + format::MAGIC.len();
            continue;
        }
        offset = top_level_block(stream, offset, blocks, &mut modules, &mut producer)
            .map_err(|error| error.at(offset, "the top level"))?;
    }
    if modules.is_empty() || producer.is_some() {
        return Err(Error::malformed("the file ends before its module; is it truncated?").at(offset, "the top level"));
    }
    Ok(modules)
}

/// Returns the offset after the block.
fn top_level_block<'a>(
    stream: &'a [u8],
    offset: usize,
    blocks: &mut Blocks,
    modules: &mut Vec<Located<'a>>,
    producer: &mut Option<BString>,
) -> Result<usize> {
    let Some(block) = Subblock::at_top_level(stream, offset)? else {
        malformed!("there is neither a block nor padding here")
    };
    match block.id {
        block::IDENTIFICATION => blocks.each_record(block, |record| match record.code {
            identification::PRODUCER => Fields::of(record).text().map(|text| *producer = Some(text)),
            identification::EPOCH => match Fields::of(record).next()? {
                0 => Ok(()),
                epoch => Err(Error::unknown("bitcode epoch", epoch)),
            },
            code => Err(Error::unknown("record", code)),
        })?,
        block::MODULE => {
            blocks.skipped.is_from_newer_release |= producer.as_ref().is_some_and(|name| origin::is_newer(name));
            modules.push(Located { producer: producer.take(), block, strings: None });
        }
        block::STRING_TABLE => blocks.each_record(block, |record| {
            if record.code != list::ENTRY {
                return Err(Error::skippable("record", record.code));
            }
            let waiting = modules.iter_mut().rev().take_while(|module| module.strings.is_none());
            waiting.for_each(|module| module.strings = Some(record.blob));
            Ok(())
        })?,
        // A cache for linkers, which rebuild it when it is missing.
        block::SYMBOL_TABLE => {}
        id => blocks.skipped.add(Error::skippable("block", id), "the top level")?,
    }
    Ok(block.extent().end)
}
