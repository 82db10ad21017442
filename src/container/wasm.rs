//! Bitcode in the custom sections of a WebAssembly file.
//!
//! Relocations name a section by its position and count from its start, so a section can change its size freely.

use std::ops::Range;

use object::read::Bytes;

use super::layer::{Layer, Part, Replacement, Role, SectionUse};
use crate::error::{Error, Result};

pub const MAGIC: &[u8] = b"\0asm";
const HEADER_BYTES: usize = 8;
const CUSTOM_SECTION: u8 = 0;
/// The most that a `u32` takes as LEB128. LLVM pads the size of every section to it.
const SIZE_BYTES: usize = 5;

pub struct Wasm<'a> {
    file: &'a [u8],
    sections: Vec<Section>,
}

/// After its id, a custom section has its size, its name and its contents.
struct Section {
    size_start: usize,
    name_start: usize,
    contents: Range<usize>,
    usage: SectionUse,
}

impl<'a> Wasm<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self> {
        let sections = find_sections(file).map_err(|()| super::damaged("WebAssembly file", "a section is cut off"))?;
        Ok(Self { file, sections })
    }
}

/// The sections that compilers put bitcode in.
fn find_sections(file: &[u8]) -> Result<Vec<Section>, ()> {
    let mut sections = Vec::new();
    let mut rest = Bytes(file);
    rest.skip(HEADER_BYTES)?;
    while let Ok(&id) = rest.read::<u8>() {
        let size_start = file.len() - rest.len();
        let mut body = read_sized(&mut rest)?;
        let end = file.len() - rest.len();
        let name_start = end - body.len();
        if id == CUSTOM_SECTION
            && let Some(usage) = SectionUse::of(read_sized(&mut body)?.0)
        {
            sections.push(Section { size_start, name_start, contents: end - body.len()..end, usage });
        }
    }
    Ok(sections)
}

fn read_sized<'a>(bytes: &mut Bytes<'a>) -> Result<Bytes<'a>, ()> {
    let size = bytes.read_uleb128()?;
    bytes.read_bytes(size.try_into().map_err(drop)?)
}

impl Layer for Wasm<'_> {
    fn parts(&self) -> Vec<Part> {
        let part = |section: &Section| Part {
            range: section.contents.clone(),
            role: Role::Section { usage: section.usage, is_resizable: true },
        };
        self.sections.iter().map(part).collect()
    }

    fn rebuild(&self, replacements: Vec<Option<Replacement>>) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut copied = 0;
        for (section, replacement) in self.sections.iter().zip(replacements) {
            let Some(Replacement { bytes, .. }) = replacement else { continue };
            let name = &self.file[section.name_start..section.contents.start];
            let size = u32::try_from(name.len() + bytes.len());
            let size = size.map_err(|_| Error::too_large("bytes in a section", u32::MAX))?;
            let continues = |index: usize| if index + 1 < SIZE_BYTES { 0x80 } else { 0 };
            file.extend_from_slice(&self.file[copied..section.size_start]);
            file.extend((0..SIZE_BYTES).map(|index| (size >> (7 * index)) as u8 & 0x7F | continues(index)));
            file.extend_from_slice(name);
            file.extend_from_slice(&bytes);
            copied = section.contents.end;
        }
        file.extend_from_slice(&self.file[copied..]);
        Ok(file)
    }
}
