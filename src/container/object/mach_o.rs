//! Gives a section of a Mach-O object new contents (`mach-o/loader.h`).
//!
//! A section must lie inside its segment, and Apple's tools want the symbols and strings at the end of the file. So
//! one that grows moves to the end of its segment, and the tables after that move up.

use object::read::{File, Object};
use object::{Endianness, SectionIndex, macho};

use super::{ALIGNMENT, damaged};
use crate::container::field::Field;
use crate::error::Result;

pub fn replace(object: &mut Vec<u8>, file: &File, index: SectionIndex, new: &[u8]) -> Result<()> {
    let format = Format { address_bytes: if file.is_64() { 8 } else { 4 }, endianness: file.endianness() };
    let commands = format.load_commands(object)?;
    // Sections are numbered from 1, across all segments.
    let section = commands.sections.get(index.0 - 1).ok_or_else(|| damaged("a section is in no segment"))?;
    let start = section.offset.get(object)?;
    let old_size = section.address.next().get(object)?;
    let old = object.get_mut(start..start.saturating_add(old_size)).ok_or_else(|| damaged("a section is too long"))?;
    old.fill(0);
    match old.get_mut(..new.len()) {
        Some(room) => room.copy_from_slice(new),
        None => {
            let distance = move_to_end_of_segment(object, &commands, section, new)?;
            format.move_symbols(object, &commands, index, distance)?;
        }
    }
    section.address.next().set(object, new.len())
}

#[derive(Clone, Copy)]
struct Format {
    address_bytes: usize,
    endianness: Endianness,
}

#[derive(Default)]
struct LoadCommands {
    sections: Vec<Section>,
    /// Each field that gives the offset of a table.
    table_offsets: Vec<Field>,
    /// `symoff`, which `nsyms` follows.
    symbols: Option<Field>,
}

struct Section {
    /// `vmaddr` of its segment, which `vmsize`, `fileoff` and `filesize` follow.
    segment: Field,
    /// `addr`, which `size` follows.
    address: Field,
    offset: Field,
}

/// Returns by how much the section's address has grown.
fn move_to_end_of_segment(
    object: &mut Vec<u8>,
    commands: &LoadCommands,
    section: &Section,
    new: &[u8],
) -> Result<usize> {
    let memory_size = section.segment.next();
    let in_file = memory_size.next().range(object)?;
    let start = in_file.end.next_multiple_of(ALIGNMENT);
    let inserted = (start - in_file.end + new.len()).next_multiple_of(ALIGNMENT);
    for table in &commands.table_offsets {
        let offset = table.get(object)?;
        if offset >= in_file.end {
            table.set(object, offset + inserted)?;
        }
    }
    object.splice(in_file.end..in_file.end, std::iter::repeat_n(0, inserted));
    object[start..start + new.len()].copy_from_slice(new);
    section.offset.set(object, start)?;
    memory_size.next().set_range(object, in_file.start..in_file.end + inserted)?;

    // Zero-filled sections take addresses beyond the segment's bytes in the file.
    let too_high = || damaged("its segment ends past the last address");
    let used = memory_size.get(object)?.max(in_file.len()).checked_next_multiple_of(ALIGNMENT).ok_or_else(too_high)?;
    let address = section.segment.get(object)?.checked_add(used).ok_or_else(too_high)?;
    let distance = address.wrapping_sub(section.address.get(object)?);
    memory_size.set(object, used.checked_add(inserted).ok_or_else(too_high)?)?;
    section.address.set(object, address)?;
    Ok(distance)
}

impl Format {
    fn word(self, offset: usize) -> Field {
        Field::new(offset, 4, self.endianness)
    }

    fn address(self, offset: usize) -> Field {
        Field::new(offset, self.address_bytes, self.endianness)
    }

    fn load_commands(self, object: &[u8]) -> Result<LoadCommands> {
        let mut commands = LoadCommands::default();
        let mut start = 24 + self.address_bytes;
        for _ in 0..self.word(16).get(object)? {
            let offsets_in_command: &[usize] = match self.word(start).get(object)? as u32 {
                macho::LC_SEGMENT | macho::LC_SEGMENT_64 => {
                    self.add_segment(object, start, &mut commands)?;
                    &[]
                }
                macho::LC_SYMTAB => {
                    commands.symbols = Some(self.word(start + 8));
                    &[8, 16]
                }
                macho::LC_DYSYMTAB => &[32, 40, 48, 56, 64, 72],
                macho::LC_DATA_IN_CODE | macho::LC_LINKER_OPTIMIZATION_HINT | macho::LC_FUNCTION_STARTS => &[8],
                _ => &[],
            };
            commands.table_offsets.extend(offsets_in_command.iter().map(|offset| self.word(start + offset)));
            start += self.word(start + 4).get(object)?.max(8);
        }
        Ok(commands)
    }

    fn add_segment(self, object: &[u8], start: usize, commands: &mut LoadCommands) -> Result<()> {
        let section_count = self.word(start + 32 + 4 * self.address_bytes);
        let mut header = section_count.next().end();
        for _ in 0..section_count.get(object)? {
            // Two names come first. `align` lies between `offset` and `reloff`.
            let address = self.address(header + 32);
            let offset = self.word(address.next().end());
            let relocations = offset.next().next();
            relocations.get(object)?;
            commands.table_offsets.push(relocations);
            commands.sections.push(Section { segment: self.address(start + 24), address, offset });
            header += 56 + 3 * self.address_bytes;
        }
        Ok(())
    }

    /// A symbol's value is an address, not an offset in its section.
    fn move_symbols(
        self,
        object: &mut [u8],
        commands: &LoadCommands,
        index: SectionIndex,
        distance: usize,
    ) -> Result<()> {
        let Some(table) = commands.symbols else { return Ok(()) };
        let first = table.get(object)?;
        for symbol in (0..table.next().get(object)?).map(|number| first + number * (8 + self.address_bytes)) {
            // An `nlist` has its section's number in its sixth byte, and its value after the eighth.
            if Field::little_endian(symbol + 5, 1).get(object)? == index.0 {
                let value = self.address(symbol + 8);
                let moved = value.get(object)?.wrapping_add(distance);
                value.set(object, moved)?;
            }
        }
        Ok(())
    }
}
