//! The writer for LLVM 2.9 to 3.6, where a pointer's type says what is loaded, called or indexed.

mod attributes;
mod instructions;
mod metadata;
mod types;

use super::body::{self, BodyWriter};
use super::numbering::{Ids, Numbering};
use super::{Era, constants, globals, names};
use crate::bitstream::BlockWriter;
use crate::format::{self, block, module};
use crate::ir::{Global, GlobalKind, Inst, Module, Usage, Value};
use crate::version::Feature;
use crate::workers::Workers;

struct Legacy;

impl Era for Legacy {
    #[inline(always)]
    fn instruction(writer: &mut BodyWriter, inst: &Inst, operands: &[Value]) {
        instructions::write(writer, inst, operands);
    }

    fn nodes(out: &mut BlockWriter, ids: Ids, nodes: &[Value]) {
        match ids.release.has(Feature::UntypedMetadata) {
            true => super::metadata::write_nodes(out, ids, nodes),
            false => metadata::write_nodes(out, ids, nodes),
        }
    }
}

pub fn write(numbering: &Numbering, module: &Module, usage: &Usage, workers: Workers) -> Vec<u8> {
    let (ids, release) = (numbering.ids(module), numbering.release);
    let mut out = BlockWriter::top_level(format::MAGIC, super::expected_bytes(module));
    out.block(block::MODULE, 3, |out| {
        if release.has(Feature::RelativeIds) {
            out.record(module::VERSION, &[1]);
        }
        body::write_block_info(out, ids, &instructions::ABBREVIATIONS);
        if release.has(Feature::AttributeGroups) {
            super::attributes::write(out, ids)
        } else {
            attributes::write(out, ids)
        }
        if release.has(Feature::IdentifiedStructs) {
            super::types::write(out, ids)
        } else {
            types::write(out, ids)
        }
        globals::write_settings(out, ids);
        globals::write(out, ids, global_head);
        constants::write(out, ids, &numbering.pool.constants, &mut Vec::new());
        super::metadata::write_module_block::<Legacy>(out, ids);
        if release.lacks(Feature::NamesBeforeBodies) {
            body::write_all::<Legacy>(out, numbering, module, usage, workers);
        }
        super::metadata::write_kinds(out, ids);
        if release.lacks(Feature::IdentifiedStructs) {
            types::write_names(out, ids);
        }
        names::write_globals(out, ids);
        if release.has(Feature::NamesBeforeBodies) {
            body::write_all::<Legacy>(out, numbering, module, usage, workers);
        }
    });
    out.finish()
}

/// A global's record has the type of its address.
fn global_head(ids: Ids, global: &Global, operands: &mut Vec<u64>) -> u32 {
    operands.push(ids.ty(global.ty));
    match global.kind {
        GlobalKind::Variable => {
            operands.push(global.is_constant.into());
            module::VARIABLE
        }
        GlobalKind::Function => module::FUNCTION,
        GlobalKind::Alias | GlobalKind::IFunc => module::ALIAS_3_7,
    }
}
