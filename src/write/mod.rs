//! Encodes IR as one release reads it. The module must be legal for that release: nothing is lowered here.
//!
//! [`legacy`] and [`modern`] hold what differs between the two eras of the format. The other modules are shared.

mod attributes;
mod bodies_first;
mod body;
mod constants;
mod globals;
mod instructions;
mod legacy;
mod metadata;
mod modern;
mod names;
mod numbering;
mod types;

pub use self::bodies_first::{Blocks, Encoder};
use self::body::BodyWriter;
pub use self::body::Scratch;
use self::numbering::{Ids, Numbering};
use crate::bitstream::BlockWriter;
use crate::ir::{Header, Inst, Module, Usage, Value};
use crate::summary::Summary;
use crate::version::{Feature, Release};
use crate::workers::Workers;

/// What the shared code leaves to the writer of an era.
trait Era {
    /// Writes the instructions whose records changed when LLVM 3.7 made types explicit, and those that came later.
    fn instruction(writer: &mut BodyWriter, inst: &Inst, operands: &[Value]);

    /// Writes the records of these nodes, in a block of metadata that has been opened.
    fn nodes(out: &mut BlockWriter, ids: Ids, nodes: &[Value]);
}

/// One module as a complete bitcode file.
pub fn write(module: &Module, usage: &Usage, summary: Option<&Summary>, release: Release, workers: Workers) -> Vec<u8> {
    let _span = tracing::info_span!("write", %release).entered();
    let numbering = Numbering::of(module, usage, release);
    if release.has(Feature::ExplicitTypes) {
        modern::write(&numbering, module, usage, summary, workers)
    } else {
        legacy::write(&numbering, module, usage, workers)
    }
}

fn expected_bytes(module: &Module) -> usize {
    let bodies = module.bodies.iter().map(|body| body::expected_bytes(&body.pool, body.order().len()));
    expected_header_bytes(module) + bodies.sum::<usize>()
}

fn expected_header_bytes(header: &Header) -> usize {
    const SETTINGS: usize = 1 << 12;
    let globals = header.globals.iter().map(|global| global.name.len() + 32);
    SETTINGS + body::expected_bytes(&header.pool, 0) + globals.sum::<usize>()
}
