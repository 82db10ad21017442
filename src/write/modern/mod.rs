//! The writer for LLVM 3.7 and later, where records state their types and pointers may be opaque.

mod instructions;

use bstr::BString;
use sha1::{Digest, Sha1};

use super::body::{self, BodyWriter};
use super::numbering::{Ids, Numbering};
use super::{Era, attributes, constants, globals, metadata, names, types};
use crate::bitstream::Encoding::Fixed;
use crate::bitstream::{Abbreviation, BlockWriter};
use crate::format::{self, block, identification, list, module};
use crate::ir::{Global, GlobalId, GlobalKind, Inst, Module, Usage, Value};
use crate::summary::Summary;
use crate::version::{Feature, Release};
use crate::workers::Workers;

pub const MODULE_WIDTH: u32 = 3;
const NAMES_OFFSET: Abbreviation = Abbreviation { index: 0, code: module::VALUE_NAMES_OFFSET, operands: &[Fixed(32)] };

pub struct Modern;

impl Era for Modern {
    #[inline(always)]
    fn instruction(writer: &mut BodyWriter, inst: &Inst, operands: &[Value]) {
        instructions::write(writer, inst, operands);
    }

    fn nodes(out: &mut BlockWriter, ids: Ids, nodes: &[Value]) {
        metadata::write_nodes(out, ids, nodes);
    }
}

pub fn write(
    numbering: &Numbering,
    module: &Module,
    usage: &Usage,
    summary: Option<&Summary>,
    workers: Workers,
) -> Vec<u8> {
    let write_bodies = |out: &mut BlockWriter| body::write_all::<Modern>(out, numbering, module, usage, workers);
    write_around(numbering.ids(module), super::expected_bytes(module), summary.map(|own| (own, module)), write_bodies)
}

/// `write_bodies` returns each function with the offset of its block's contents.
pub fn write_around(
    ids: Ids,
    expected_bytes: usize,
    summary: Option<(&Summary, &Module)>,
    write_bodies: impl FnOnce(&mut BlockWriter) -> Vec<(GlobalId, usize)>,
) -> Vec<u8> {
    let release = ids.release;
    let mut out = BlockWriter::top_level(format::MAGIC, expected_bytes);
    if release.has(Feature::Identification) {
        out.block(block::IDENTIFICATION, 5, |out| {
            out.text(identification::PRODUCER, &[], producer(release).as_bytes());
            out.record(identification::EPOCH, &[0]);
        });
    }
    let strings = out.block(block::MODULE, MODULE_WIDTH, |out| write_module(out, ids, summary, write_bodies));
    if release.has(Feature::StringTable) {
        format::write_string_table(&mut out, &strings);
    }
    out.finish()
}

fn producer(release: Release) -> String {
    let name = release.to_string();
    format!("LLVM{name}{}.0-bcshift", if name.contains('.') { "" } else { ".0" })
}

/// Returns the string table.
fn write_module(
    out: &mut BlockWriter,
    ids: Ids,
    summary: Option<(&Summary, &Module)>,
    write_bodies: impl FnOnce(&mut BlockWriter) -> Vec<(GlobalId, usize)>,
) -> Vec<u8> {
    let release = ids.release;
    let module = ids.scope.module;
    let has_string_table = release.has(Feature::StringTable);
    out.record(module::VERSION, &[if has_string_table { 2 } else { 1 }]);
    out.define(&[NAMES_OFFSET]);
    body::write_block_info(out, ids, &instructions::ABBREVIATIONS);
    // Attributes can mention types.
    types::write(out, ids);
    attributes::write(out, ids);
    let offset_record = out.bytes().len();
    if has_string_table {
        out.abbreviated(&NAMES_OFFSET, &[0]);
    }
    globals::write_settings(out, ids);
    if summary.is_some() && module.source_filename.is_empty() {
        // A summary knows local symbols by this name, and a module without one takes that of its file.
        out.record(module::SOURCE_FILENAME, &[]);
    }
    let mut strings = globals::write(out, ids, global_head);
    constants::write(out, ids, &ids.numbering.pool.constants, &mut Vec::new());
    metadata::write_kinds(out, ids);
    metadata::write_module_block::<Modern>(out, ids);
    if release.has(Feature::OperandBundles) {
        write_strings(out, block::BUNDLE_TAGS, &module.bundle_tags);
    }
    if has_string_table {
        write_strings(out, block::SYNC_SCOPES, &module.sync_scopes);
    } else {
        // Ahead of the bodies, it needs no offsets.
        names::write_globals(out, ids);
    }
    let offsets = write_bodies(out);
    if let Some((summary, module)) = summary {
        summary.write(out, module, release, |global| ids.of(global.into()), &mut strings);
    }
    if has_string_table {
        write_body_offsets(out, ids, &offsets, offset_record);
    }
    if summary.is_some_and(|(summary, _)| summary.is_thin()) {
        write_hash(out, &strings);
    }
    strings
}

fn write_strings(out: &mut BlockWriter, id: u32, strings: &[BString]) {
    if !strings.is_empty() {
        out.block(id, 3, |out| strings.iter().for_each(|string| out.text(list::ENTRY, &[], string)));
    }
}

/// Lets a reader load one function without scanning the others. Offsets count words from the magic.
fn write_body_offsets(out: &mut BlockWriter, ids: Ids, offsets: &[(GlobalId, usize)], offset_record: usize) {
    const BLOCK_HEADER_WORDS: usize = 2;
    let field = (out.offset() as u64 / 4) << MODULE_WIDTH;
    out.bytes()[offset_record..].iter_mut().zip(field.to_le_bytes()).for_each(|(byte, bits)| *byte |= bits);
    out.block(block::VALUE_NAMES, names::WIDTH, |out| {
        for &(function, offset) in offsets {
            out.record(format::names::FUNCTION, &[ids.of(function.into()), (offset / 4 - BLOCK_HEADER_WORDS) as u64]);
        }
    });
}

/// ThinLTO keys its cache on this, and names the local symbols that it promotes after it. It must follow a block.
fn write_hash(out: &mut BlockWriter, strings: &[u8]) {
    let hash = Sha1::new().chain_update(out.bytes()).chain_update(strings).finalize();
    let words: Vec<u64> = hash.as_chunks().0.iter().map(|&word| u32::from_be_bytes(word).into()).collect();
    out.record(module::HASH, &words);
}

/// A global's record has the type of its value, and the address space apart.
fn global_head(ids: Ids, global: &Global, operands: &mut Vec<u64>) -> u32 {
    const EXPLICIT_TYPE: u64 = 2;
    if global.kind == GlobalKind::Alias && ids.release.lacks(Feature::ExplicitAliasTypes) {
        operands.push(ids.ty(global.ty));
        return module::ALIAS_3_7;
    }
    let address_space = u64::from(ids.scope.types().address_space(global.ty).unwrap_or(0));
    operands.push(ids.ty(global.value_type));
    let (code, second) = match global.kind {
        GlobalKind::Variable => {
            (module::VARIABLE, Some(address_space << 2 | EXPLICIT_TYPE | u64::from(global.is_constant)))
        }
        GlobalKind::Function => (module::FUNCTION, None),
        GlobalKind::Alias => (module::ALIAS, Some(address_space)),
        GlobalKind::IFunc => (module::IFUNC, Some(address_space)),
    };
    operands.extend(second);
    code
}
