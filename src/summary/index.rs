//! A file of summaries with no module. It describes other files, so it is kept as its records and never rewritten.

use bstr::BString;

use super::codes::{HAS_ENTRY_COUNTS, path_record, record, since};
use super::{Facts, needing};
use crate::bitstream::{BlockWriter, Record};
use crate::error::{Error, Result, malformed};
use crate::format::{self, block};
use crate::legalize::{Log, Subject};
use crate::read::Fields;
use crate::version::{Feature, Form, Release, Releases};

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
            code => self.records.push((code, record.operands.clone())),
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
        crate::write::string_table(&mut out, self.strings.as_deref().unwrap_or_default());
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

    pub(super) fn legalize(&self, release: Release, is_text: bool, log: &mut Log) {
        let reads_it = |release: Release| {
            super::version(release) >= self.version
                && (self.strings.is_none() || release.has(Feature::StringTable))
                && (!is_text || release.takes(Form::Summaries))
        };
        let what = match self.kind {
            IndexKind::Combined => format!("a ThinLTO index of version {}", self.version),
            IndexKind::OfOneModule => {
                format!("a thin-link file of version {} (link the converted module in its place)", self.version)
            }
        };
        if is_text && !self.has_text() {
            log.refuse(Subject::other(format!("the assembly text of {what}")));
        } else if !reads_it(release) {
            log.refuse(needing(what, reads_it));
        } else if is_text {
            self.records.iter().for_each(|(code, operands)| log_unprinted(*code, operands, release, log));
        }
    }
}

fn log_unprinted(code: u32, operands: &[u64], release: Release, log: &mut Log) {
    let has_flags = |release: Release| release.takes(Form::IndexFlags);
    match (code, operands) {
        (record::FLAGS, [(1..)]) if !has_flags(release) => {
            log.refuse(needing("the flags of a ThinLTO index in assembly text", has_flags));
        }
        (record::FLAGS, [flags]) if flags & HAS_ENTRY_COUNTS != 0 => log.dropped(Subject::other(Facts::FREQUENCIES)),
        (record::ORIGINAL_NAME, [(1..)]) => log.dropped(Subject::other(Facts::CALL_TARGETS)),
        (record::PARAMETER_ACCESSES, _) => log.dropped(Subject::other(Facts::STACK_SAFETY)),
        // The back ends of other modules count on the jump tables and the clones that these order.
        (record::CFI_DEFINITIONS | record::CFI_DECLARATIONS, _) => {
            log.refuse(Subject::other("the jump tables of a ThinLTO index in assembly text"));
        }
        (record::CLONED_CALL | record::CLONED_ALLOCATION, _) => {
            log.refuse(Subject::other("the memory profile of a ThinLTO index in assembly text"));
        }
        _ => {}
    }
}
