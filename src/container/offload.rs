//! Offload binaries, in which clang keeps device code for OpenMP, CUDA and HIP (`llvm/Object/OffloadBinary.h`).

use super::field::Field;
use super::layer::{Layer, Listed, Part, Replacement, Table};
use crate::error::{Error, Result};

pub const MAGIC: &[u8] = b"\x10\xFF\x10\xAD";
const HEADER_BYTES: usize = 32;
const ENTRY_BYTES: usize = 40;
/// Where an entry has the offset and size of its image.
const IMAGE_IN_ENTRY: usize = 24;
const ALIGNMENT: usize = 8;

pub struct OffloadBinary<'a>(Table<'a>);

fn size_field() -> Field {
    Field::little_endian(8, 8)
}

fn damaged(cause: &str) -> Error {
    super::damaged("offload binary", cause)
}

/// The length of the binary that `bytes` start with.
pub fn length(bytes: &[u8]) -> Result<usize> {
    let length = size_field().get(bytes)?;
    (HEADER_BYTES..=bytes.len()).contains(&length).then_some(length).ok_or_else(|| damaged("its size is wrong"))
}

impl<'a> OffloadBinary<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self> {
        let first_entry = size_field().next().get(file)?;
        let count = match Field::little_endian(4, 4).get(file)? {
            1 => 1,
            // Version 2 has the count of entries where version 1 has the size of its only one.
            2 => size_field().next().next().get(file)?,
            version => return Err(Error::unknown("offload binary version", version)),
        };
        let mut entries = Vec::new();
        for index in 0..count {
            let field = Field::little_endian(first_entry.saturating_add(index * ENTRY_BYTES + IMAGE_IN_ENTRY), 8);
            entries.push(Listed { field, range: field.range(file)?, alignment: ALIGNMENT });
        }
        // LLVM writes the images last, after the entries and their strings.
        entries.retain(|entry| !entry.range.is_empty());
        let header_bytes = entries.iter().map(|entry| entry.range.start).min().unwrap_or(file.len());
        let images_end = entries.iter().map(|entry| entry.range.end).max().unwrap_or(file.len());
        if file[images_end..].iter().any(|&byte| byte != 0) {
            return Err(damaged("something follows its images"));
        }
        Ok(Self(Table { file, header_bytes, entries }))
    }
}

impl Layer for OffloadBinary<'_> {
    fn parts(&self) -> Vec<Part> {
        self.0.parts()
    }

    fn rebuild(&self, replacements: Vec<Option<Replacement>>) -> Result<Vec<u8>> {
        let mut file = self.0.rebuild(replacements)?;
        let size = file.len().next_multiple_of(ALIGNMENT);
        file.resize(size, 0);
        size_field().set(&mut file, size)?;
        Ok(file)
    }
}
