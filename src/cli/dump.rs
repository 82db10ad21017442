//! `bcshift dump`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::settings::Source;
use super::{SUCCESS, files};
use crate::bitstream::{BLOCK_INFO, BlockInfo, Entry, Record, Subblock};
use crate::error::Error;
use crate::format::{self, block};
use crate::{container, convert, limits};

/// Show a file's blocks and records by name
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  bcshift dump kernel.bc | less\n\nIt shows as much of a damaged file as can be decoded."
)]
pub struct Arguments {
    /// The bitcode to show, or assembly to show as its release's bitcode; - is standard input
    #[arg(value_name = "FILE")]
    input: PathBuf,
    #[command(flatten)]
    source: Source,
}

impl Arguments {
    pub fn run(self) -> Result<u8> {
        let (file, name) = (files::read(&self.input)?, files::name(&self.input));
        let file = convert::as_bitcode(&file, self.source.from).with_context(|| name.clone())?;
        let unpacked = container::unpack(&file).with_context(|| name.clone())?;
        let mut dumper = Dumper { out: BufWriter::new(io::stdout().lock()), info: BlockInfo::default() };
        let outcome = dumper.stream(unpacked.stream);
        dumper.out.flush()?;
        outcome.map(|()| SUCCESS).map_err(|error| match error.downcast::<Error>() {
            Ok(error) => anyhow::Error::from(error.shifted(unpacked.offset)).context(name),
            Err(other) => other,
        })
    }
}

/// Stands for LLVM 2.9's type block, whose own id now means attribute groups.
const STRUCTURAL_TYPES: u32 = u32::MAX;

struct Dumper<W> {
    out: W,
    info: BlockInfo,
}

impl<W: Write> Dumper<W> {
    fn stream(&mut self, stream: &[u8]) -> Result<()> {
        let mut offset = 0;
        while offset + 8 <= stream.len() {
            if stream[offset..].starts_with(&format::MAGIC) {
                offset += format::MAGIC.len();
                continue;
            }
            let Some(block) =
                Subblock::at_top_level(stream, offset).map_err(|error| error.at(offset, "the top level"))?
            else {
                break;
            };
            self.info = BlockInfo::default();
            self.block(block, 0)?;
            offset = block.extent().end;
        }
        Ok(())
    }

    /// LLVM 2.9 used two ids for other blocks than later releases do.
    fn identity(&self, subblock: Subblock, depth: usize) -> (String, u32) {
        match subblock.id {
            format::TYPE_NAMES_2_9 if depth > 0 => ("TYPE_NAMES".into(), block::STRING_TABLE),
            format::TYPES_2_9 if format::holds_types(subblock, &self.info) => {
                ("STRUCTURAL_TYPES".into(), STRUCTURAL_TYPES)
            }
            id => (block::name(id).map_or_else(|| format!("BLOCK_{id}"), String::from), id),
        }
    }

    fn block(&mut self, subblock: Subblock, depth: usize) -> Result<()> {
        let ((name, id), indent) = (self.identity(subblock, depth), 2 * depth);
        let at = |error: Error, offset: usize| error.at(offset, format_args!("the {name} block"));
        if depth > limits::BLOCK_DEPTH {
            return Err(at(Error::too_large("nested blocks", limits::BLOCK_DEPTH), subblock.extent().start).into());
        }
        if id == BLOCK_INFO {
            self.info.read(subblock).map_err(|error| at(error, subblock.extent().start))?;
            return Ok(writeln!(self.out, "{:indent$}{name}", "")?);
        }
        writeln!(self.out, "{:indent$}{name} {{", "")?;
        let inherited = self.info.only(subblock.id);
        let (mut block, mut record) = (subblock.open(&inherited), Record::default());
        while let Some(entry) = block.next(&mut record).map_err(|error| at(error, block.offset()))? {
            match entry {
                Entry::Block(nested) => self.block(nested, depth + 1)?,
                Entry::Record => self.record(id, &record, indent + 2)?,
            }
        }
        Ok(writeln!(self.out, "{:indent$}}}", "")?)
    }

    fn record(&mut self, block: u32, record: &Record, indent: usize) -> io::Result<()> {
        let name = match (block, record.code) {
            (STRUCTURAL_TYPES, format::STRUCT_2_9) => Some("STRUCT"),
            (STRUCTURAL_TYPES, code) => format::types::name(code),
            (block, code) => format::record_name(block, code),
        };
        match name {
            Some(name) => write!(self.out, "{:indent$}{name}", "")?,
            None => write!(self.out, "{:indent$}CODE_{}", "", record.code)?,
        }
        let text_length = record.operands().iter().rev().take_while(|operand| (0x20..0x7F).contains(*operand)).count();
        let is_text = format::ends_in_text(block, record.code)
            .filter(|&numbers| numbers + text_length >= record.operands().len());
        let (numbers, text) = record.operands().split_at(is_text.unwrap_or(usize::MAX).min(record.operands().len()));
        numbers.iter().try_for_each(|number| write!(self.out, " {number}"))?;
        let text: Vec<u8> = text.iter().map(|&byte| byte as u8).chain(record.blob.iter().copied()).collect();
        if text.is_empty() { writeln!(self.out) } else { writeln!(self.out, " \"{}\"", text.escape_ascii()) }
    }
}
