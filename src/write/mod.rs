//! Encodes IR as one release reads it. The module must be legal for that release: nothing is lowered here.
//!
//! [`legacy`] and [`modern`] hold what differs between the two eras of the format. The other modules are shared.

mod attributes;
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

use self::body::BodyWriter;
use self::numbering::{Ids, Numbering};
use crate::bitstream::BlockWriter;
use crate::ir::{Inst, Module, Usage, Value};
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
    let numbering = Numbering::new(module, usage, release);
    if release.has(Feature::ExplicitTypes) {
        modern::write(&numbering, summary, workers)
    } else {
        legacy::write(&numbering, workers)
    }
}

fn expected_bytes(module: &Module) -> usize {
    const SETTINGS: usize = 1 << 12;
    let bodies = module.bodies.iter().map(|body| body::expected_bytes(&body.pool, body.order().len()));
    let globals = module.globals.iter().map(|global| global.name.len() + 32);
    SETTINGS + body::expected_bytes(&module.pool, 0) + bodies.chain(globals).sum::<usize>()
}
