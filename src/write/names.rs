//! Writes blocks of value names.

use super::numbering::Ids;
use crate::bitstream::Encoding::{Array, Char6, Fixed, Vbr};
use crate::bitstream::{Abbreviation, BlockWriter};
use crate::format::{block, names};
use crate::ir::{Kind, Value};

const VALUE: Abbreviation = Abbreviation { index: 0, code: names::VALUE, operands: &[Vbr(8), Array, Fixed(8)] };
const PLAIN_VALUE: Abbreviation = Abbreviation { index: 1, code: names::VALUE, operands: &[Vbr(8), Array, Char6] };
const BLOCK: Abbreviation = Abbreviation { index: 2, code: names::BLOCK, operands: &[Vbr(8), Array, Fixed(8)] };
const PLAIN_BLOCK: Abbreviation = Abbreviation { index: 3, code: names::BLOCK, operands: &[Vbr(8), Array, Char6] };
pub const ABBREVIATIONS: [Abbreviation; 4] = [VALUE, PLAIN_VALUE, BLOCK, PLAIN_BLOCK];

pub const WIDTH: u32 = 4;

pub fn write<'n>(out: &mut BlockWriter, ids: Ids, named: impl Iterator<Item = (Value, &'n [u8])>) {
    let mut named = named.filter(|(_, name)| !name.is_empty()).peekable();
    if named.peek().is_none() {
        return;
    }
    out.block(block::VALUE_NAMES, WIDTH, |out| {
        for (value, name) in named {
            let id = [ids.of(value)];
            match (value.is(Kind::Block), BlockWriter::is_char6(name)) {
                (false, false) => out.abbreviated_bytes(&VALUE, &id, name),
                (false, true) => out.abbreviated_bytes(&PLAIN_VALUE, &id, name),
                (true, false) => out.abbreviated_bytes(&BLOCK, &id, name),
                (true, true) => out.abbreviated_bytes(&PLAIN_BLOCK, &id, name),
            }
        }
    });
}

/// The names of the globals, for a release that has no string table.
pub fn write_globals(out: &mut BlockWriter, ids: Ids) {
    write(out, ids, ids.numbering.globals.order.iter().map(|&id| (id.into(), ids.scope.module[id].name.as_slice())));
}
