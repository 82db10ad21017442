//! Gives a section of an ELF file new contents. Nothing but its own header says where a section is.

use object::read::elf::{ElfFile, FileHeader};
use object::{Object, SectionIndex};

use crate::container::field::Field;
use crate::error::Result;

pub fn replace<Elf: FileHeader>(
    object: &mut Vec<u8>,
    file: &ElfFile<Elf>,
    index: SectionIndex,
    new: &[u8],
) -> Result<()> {
    let word_bytes = size_of::<Elf::Word>();
    let table: u64 = file.elf_header().e_shoff(file.endian()).into();
    let header = table as usize + index.0 * size_of::<Elf::SectionHeader>();
    // `sh_offset` and `sh_size` follow two fields of four bytes and two words.
    let field = Field::new(header + 8 + 2 * word_bytes, word_bytes, file.endianness());
    let old = field.range(object)?;
    let range = super::overwrite_or_append(object, old, new);
    field.set_range(object, range)
}
