//! Bitcode that a compiler has embedded in a native object.

mod coff;
mod elf;
mod mach_o;

use std::ops::Range;

use object::read::{File, Object as _, ObjectSection, Section};
use object::{ObjectKind, SectionFlags};

use super::field::append_aligned;
use super::layer::{Layer, Part, Replacement, Role, SectionUse};
use super::sequence::Sequence;
use crate::error::{Error, Result};
use crate::limits;

/// Enough for any section that holds bitcode.
const ALIGNMENT: usize = 16;

pub struct Object<'a> {
    bytes: &'a [u8],
    file: File<'a>,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    super::damaged("object", cause)
}

impl<'a> Object<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let object = Self { bytes, file: File::parse(bytes).map_err(damaged)? };
        if object.sections().count() > limits::BITCODE_SECTIONS {
            return Err(Error::too_large("sections of bitcode in an object", limits::BITCODE_SECTIONS));
        }
        if object.sections().any(|(_, _, range)| range.end > bytes.len()) {
            return Err(damaged("its bitcode section ends past the end of the file"));
        }
        Ok(object)
    }

    /// The sections that compilers put bitcode in.
    fn sections(&self) -> impl Iterator<Item = (Section<'a, '_>, SectionUse, Range<usize>)> {
        self.file.sections().filter_map(|section| {
            let usage = SectionUse::of(section.name_bytes().ok()?)?;
            let (start, size) = section.file_range()?;
            Some((section, usage, start as usize..start.saturating_add(size) as usize))
        })
    }

    fn is_resizable(&self, section: &Section, usage: SectionUse, contents: &[u8]) -> bool {
        let is_relocatable = self.file.kind() == ObjectKind::Relocatable;
        match section.flags() {
            SectionFlags::Elf { sh_flags } if sh_flags & u64::from(object::elf::SHF_ALLOC) == 0 => true,
            // The host code hands the address of each bundle to HIP's runtime, and only the first would keep its own.
            SectionFlags::Elf { .. } if usage == SectionUse::DeviceCode => {
                is_relocatable && Sequence::read(contents).is_ok_and(|files| !files.has_several_files())
            }
            _ => is_relocatable,
        }
    }
}

impl Layer for Object<'_> {
    fn parts(&self) -> Vec<Part> {
        let part = |(section, usage, range): (Section, SectionUse, Range<usize>)| {
            let is_resizable = self.is_resizable(&section, usage, &self.bytes[range.clone()]);
            Part { range, role: Role::Section { usage, is_resizable } }
        };
        self.sections().map(part).collect()
    }

    fn rebuild(&self, replacements: Vec<Option<Replacement>>) -> Result<Vec<u8>> {
        let mut object = self.bytes.to_vec();
        for ((section, ..), replacement) in self.sections().zip(replacements) {
            let Some(Replacement { bytes: new, .. }) = replacement else { continue };
            let index = section.index();
            match &self.file {
                File::Elf32(file) => elf::replace(&mut object, file, index, &new)?,
                File::Elf64(file) => elf::replace(&mut object, file, index, &new)?,
                File::MachO32(_) | File::MachO64(_) => mach_o::replace(&mut object, &self.file, index, &new)?,
                File::Coff(file) => coff::replace(&mut object, file, index, &new)?,
                File::CoffBig(file) => coff::replace(&mut object, file, index, &new)?,
                _ => return Err(damaged("it is a program that claims to be relocatable")),
            }
        }
        Ok(object)
    }
}

/// Puts `new` where `old` is if it fits, and otherwise at the end of the object. Returns where it is.
fn overwrite_or_append(object: &mut Vec<u8>, old: Range<usize>, new: &[u8]) -> Range<usize> {
    object[old.clone()].fill(0);
    if new.len() > old.len() {
        return append_aligned(object, new, ALIGNMENT);
    }
    let range = old.start..old.start + new.len();
    object[range.clone()].copy_from_slice(new);
    range
}
