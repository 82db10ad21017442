//! Groups of tags, which all of a library's tables are made of. A tag is four letters, a 16-bit size and a value.

use std::ops::Range;

use super::damaged;
use crate::container::field::Field;
use crate::error::{Error, Result};
use crate::limits;

const END: &[u8] = b"ENDT";

pub type Name = &'static [u8; 4];

pub struct Tag<'a> {
    pub name: &'a [u8],
    /// Where its value is in the file.
    pub value: Range<usize>,
}

pub struct Group<'a> {
    pub tags: Vec<Tag<'a>>,
    pub end: usize,
}

impl<'a> Group<'a> {
    pub fn read(file: &'a [u8], start: usize) -> Result<Self> {
        let mut tags = Vec::new();
        let mut next = start;
        loop {
            let name = file.get(next..next.saturating_add(4)).ok_or_else(|| damaged("a group of tags has no end"))?;
            if name == END {
                return Ok(Self { tags, end: next + END.len() });
            }
            if tags.len() == limits::LIBRARY_TAGS {
                return Err(Error::too_large("tags in one group of a Metal library", limits::LIBRARY_TAGS));
            }
            let size = Field::little_endian(next + 4, 2);
            next = size.end() + size.get(file)?;
            tags.push(Tag { name, value: size.end()..next });
        }
    }

    /// Where the value of a tag starts, if the group has it. It must have at least `bytes` bytes.
    pub fn find(&self, name: Name, bytes: usize) -> Result<Option<Range<usize>>> {
        match self.tags.iter().find(|tag| tag.name == name) {
            Some(tag) if tag.value.len() < bytes => {
                Err(damaged(format_args!("a {} tag is short", name.escape_ascii())))
            }
            tag => Ok(tag.map(|tag| tag.value.clone())),
        }
    }

    pub fn require(&self, name: Name, bytes: usize) -> Result<Range<usize>> {
        self.find(name, bytes)?.ok_or_else(|| damaged(format_args!("a function has no {} tag", name.escape_ascii())))
    }
}

/// Appends a group with no size before it.
pub fn write(file: &mut Vec<u8>, tags: &[(Name, Vec<u8>)]) -> Result<()> {
    for (name, value) in tags {
        let size = u16::try_from(value.len())
            .map_err(|_| Error::too_large(&format!("bytes in a {} tag", name.escape_ascii()), u16::MAX))?;
        file.extend_from_slice(*name);
        file.extend_from_slice(&size.to_le_bytes());
        file.extend_from_slice(value);
    }
    file.extend_from_slice(END);
    Ok(())
}

/// Appends a group after its size, which counts itself.
pub fn write_with_size(file: &mut Vec<u8>, tags: &[(Name, Vec<u8>)]) -> Result<()> {
    let start = file.len();
    file.extend_from_slice(&[0; 4]);
    write(file, tags)?;
    let size = file.len() - start;
    Field::little_endian(start, 4).set(file, size)
}
