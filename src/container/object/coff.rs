//! Gives a section of a COFF object new contents.

use object::read::coff::{CoffFile, CoffHeader, ImageSymbol};
use object::{LittleEndian, SectionIndex, pe};

use super::damaged;
use crate::container::field::Field;
use crate::error::Result;

/// Where a section's header has `SizeOfRawData`. `PointerToRawData` follows it.
const SIZE_IN_HEADER: usize = 16;
/// Where the record after a section's symbol has its `CheckSum`. The record starts with the section's length.
const CHECKSUM_IN_DEFINITION: usize = 8;

pub fn replace<'a, Coff: CoffHeader>(
    object: &mut Vec<u8>,
    file: &CoffFile<'a, &'a [u8], Coff>,
    index: SectionIndex,
    new: &[u8],
) -> Result<()> {
    let header = file.coff_section_table().section(index).map_err(damaged)?;
    let start = header.pointer_to_raw_data.get(LittleEndian) as usize;
    let old = start..start + header.size_of_raw_data.get(LittleEndian) as usize;
    let range = super::overwrite_or_append(object, old, new);

    // Sections are numbered from 1, and an object has no optional header before them.
    let header = size_of::<Coff>() + (index.0 - 1) * size_of::<pe::ImageSectionHeader>();
    let size = Field::little_endian(header + SIZE_IN_HEADER, 4);
    size.set(object, range.len())?;
    size.next().set(object, range.start)?;

    let symbols = file.coff_header().pointer_to_symbol_table() as usize;
    for (number, symbol) in file.coff_symbol_table().iter() {
        if symbol.has_aux_section() && symbol.section() == Some(index) {
            let definition = symbols + (number.0 + 1) * size_of::<Coff::ImageSymbolBytes>();
            Field::little_endian(definition, 4).set(object, range.len())?;
            // Linkers compare only the checksums of comdats, and zero stands for none.
            Field::little_endian(definition + CHECKSUM_IN_DEFINITION, 4).set(object, 0)?;
        }
    }
    Ok(())
}
