//! Bitcode that a compiler has embedded in a native object.

use std::ops::Range;

use object::read::elf::FileHeader;
use object::{File, Object, ObjectKind, ObjectSection, ReadRef, SectionFlags, elf};

use super::{Kind, wrapper};
use crate::bitstream::Subblock;
use crate::error::{Error, Result, ensure};
use crate::format;

/// What `-fembed-bitcode` and rustc write, the same for Mach-O, and what `-ffat-lto-objects` writes.
const NAMES: [&[u8]; 3] = [b".llvmbc", b"__bitcode", b".llvm.lto"];

#[derive(Clone)]
pub struct Section {
    /// Its bytes in the object.
    pub range: Range<usize>,
    /// `None` if other things in the object depend on where it is and on its size.
    pub header: Option<ElfHeader>,
}

/// Where an ELF section's header says what its offset and size are, and how.
#[derive(Clone, Copy)]
pub struct ElfHeader {
    fields: usize,
    word_bytes: usize,
    is_little_endian: bool,
}

/// The sections that hold bitcode. One with only the marker of `-fembed-bitcode=marker` does not.
pub fn find<'a>(data: impl ReadRef<'a>) -> Result<Vec<Section>> {
    let object = File::parse(data).map_err(|error| super::damaged("object", error))?;
    let (mut sections, length) = (Vec::new(), data.len().unwrap_or(0));
    for section in object.sections().filter(|section| section.name_bytes().is_ok_and(|name| NAMES.contains(&name))) {
        let Some((start, size)) = section.file_range() else { continue };
        if start.checked_add(size).is_none_or(|end| end > length) {
            return Err(super::damaged("object", "its bitcode section ends past the end of the file"));
        }
        if data.read_bytes_at(start, size.min(4)).is_ok_and(|magic| Kind::of(magic) == Kind::Bitcode) {
            let is_loaded =
                matches!(section.flags(), SectionFlags::Elf { sh_flags } if sh_flags & u64::from(elf::SHF_ALLOC) != 0);
            let is_movable = object.kind() == ObjectKind::Relocatable || !is_loaded;
            let header = elf_header(&object, section.index().0).filter(|_| is_movable);
            sections.push(Section { range: start as usize..(start + size) as usize, header });
        }
    }
    sections.sort_by_key(|section| section.range.start);
    if sections.windows(2).any(|pair| pair[0].range.end > pair[1].range.start) {
        return Err(super::damaged("object", "its bitcode sections overlap"));
    }
    Ok(sections)
}

fn elf_header<'a, R: ReadRef<'a>>(object: &File<'a, R>, index: usize) -> Option<ElfHeader> {
    let (table, word_bytes) = match object {
        File::Elf32(file) => (file.elf_header().e_shoff(file.endian()) as usize, 4),
        File::Elf64(file) => (file.elf_header().e_shoff(file.endian()) as usize, 8),
        _ => return None,
    };
    // A header has four fields of four bytes and six words. The offset follows two of each.
    let fields = table + index * (16 + 6 * word_bytes) + 8 + 2 * word_bytes;
    Some(ElfHeader { fields, word_bytes, is_little_endian: object.is_little_endian() })
}

/// The files in a section: a linker puts those of its inputs end to end.
pub fn split(section: &[u8]) -> Result<Vec<Range<usize>>> {
    let (mut files, mut start) = (Vec::new(), 0);
    while let Some(padding) = section[start..].iter().position(|&byte| byte != 0) {
        start += padding;
        let length = first_file_length(&section[start..]).map_err(|error| error.at(0, "the section").shifted(start))?;
        files.push(start..start + length);
        start += length;
    }
    Ok(files)
}

fn first_file_length(bytes: &[u8]) -> Result<usize> {
    if let Some((_, contents)) = wrapper::open(bytes)? {
        return Ok(contents.end);
    }
    ensure!(bytes.starts_with(&format::MAGIC), "something other than bitcode follows a module");
    let mut end = format::MAGIC.len();
    while let Some(block) = if end < bytes.len() { Subblock::at_top_level(bytes, end)? } else { None } {
        end = block.extent().end;
    }
    Ok(end)
}

impl ElfHeader {
    /// Gives the section at `old` new contents: in its place if they fit, and otherwise at the end of the object.
    pub fn replace(self, object: &mut Vec<u8>, old: Range<usize>, contents: &[u8]) -> Result<()> {
        const ALIGNMENT: usize = 16;
        let start = if contents.len() <= old.len() { old.start } else { object.len().next_multiple_of(ALIGNMENT) };
        let end = start + contents.len();
        if self.word_bytes == 4 && u32::try_from(end).is_err() {
            return Err(Error::too_large("bytes in a 32-bit object", u32::MAX));
        }
        object[old].fill(0);
        object.resize(object.len().max(end), 0);
        object[start..end].copy_from_slice(contents);
        for (field, number) in object[self.fields..].chunks_exact_mut(self.word_bytes).zip([start, contents.len()]) {
            field.copy_from_slice(&(number as u64).to_le_bytes()[..self.word_bytes]);
            if !self.is_little_endian {
                field.reverse();
            }
        }
        Ok(())
    }
}
