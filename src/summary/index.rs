//! A file of summaries with no module. It describes other files, so it is kept as its records and never rewritten.

use bstr::BString;

use super::codes::{path_record, record, since};

use crate::bitstream::{BlockWriter, Record};
use crate::error::{Error, Result, malformed};
use crate::format::fields::Fields;
use crate::format::{self, block};
use crate::version::{Release, Releases};

#[derive(Clone)]
pub struct Index {
    pub kind: IndexKind,
    pub version: u64,
    /// Absent before LLVM 5.
    pub strings: Option<Vec<u8>>,
    pub modules: Vec<IndexedModule>,
    /// The code and operands of each record but that of the version.
    pub records: Vec<(u32, Vec<u64>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IndexKind {
    /// The result of a thin link.
    Combined,
    /// What `-fthin-link-bitcode` writes beside a module, for the thin link to read in its place.
    OfOneModule,
}

#[derive(Clone)]
pub struct IndexedModule {
    pub id: u64,
    pub path: BString,
    pub hash: [u64; 5],
}

impl Index {
    pub fn new(kind: IndexKind, strings: Option<Vec<u8>>) -> Self {
        Self { kind, version: 0, strings, modules: Vec::new(), records: Vec::new() }
    }

    pub fn read_path(&mut self, record: &Record) -> Result<()> {
        let mut fields = Fields::of(record);
        match (record.code, self.modules.last_mut(), <[u64; 5]>::try_from(fields.0)) {
            (path_record::ENTRY, ..) => {
                self.modules.push(IndexedModule { id: fields.next()?, path: fields.text()?, hash: [0; 5] });
            }
            (path_record::HASH, Some(module), Ok(hash)) => module.hash = hash,
            (path_record::HASH, ..) => malformed!("a module's hash is not five numbers after its path"),
            (code, ..) => return Err(Error::skippable("record", code)),
        }
        Ok(())
    }

    pub fn read_record(&mut self, record: &Record) -> Result<()> {
        match record.code {
            record::VERSION => self.version = super::read::known_version(record)?,
            code => self.records.push((code, record.operands().to_vec())),
        }
        Ok(())
    }

    /// The bitcode of an index that has come as text.
    pub fn write(&self) -> Vec<u8> {
        let mut out = BlockWriter::top_level(format::MAGIC, 0);
        out.block(block::MODULE, 3, |out| {
            out.record(format::module::VERSION, &[2]);
            out.block(block::MODULE_PATHS, 3, |out| {
                for module in &self.modules {
                    out.text(path_record::ENTRY, &[module.id], &module.path);
                    out.record(path_record::HASH, &module.hash);
                }
            });
            out.block(block::THIN_SUMMARY, 3, |out| {
                out.record(record::VERSION, &[self.version]);
                self.records.iter().for_each(|(code, operands)| out.record(*code, operands));
            });
        });
        format::write_string_table(&mut out, self.strings.as_deref().unwrap_or_default());
        out.finish()
    }

    /// Whether assembly has entries for summaries of this kind and age.
    pub fn has_text(&self) -> bool {
        self.kind == IndexKind::Combined && self.version >= since::FUNCTION_FLAGS
    }

    /// The newest release that writes this version, or else the first that reads it.
    pub fn syntax(&self) -> Release {
        let reads_it = Releases::such_that(|release| super::version(release) >= self.version);
        let first = reads_it.oldest();
        Releases::such_that(|release| super::version(release) == super::version(first)).newest()
    }
}
