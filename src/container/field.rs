//! Reads and patches the numbers in the header of a container.

use std::ops::Range;

use object::Endianness;

use crate::error::{Error, Result};

/// Where an unsigned number is, and how it is stored.
#[derive(Clone, Copy)]
pub struct Field {
    offset: usize,
    bytes: usize,
    endianness: Endianness,
}

impl Field {
    pub fn new(offset: usize, bytes: usize, endianness: Endianness) -> Self {
        Self { offset, bytes, endianness }
    }

    pub fn little_endian(offset: usize, bytes: usize) -> Self {
        Self::new(offset, bytes, Endianness::Little)
    }

    /// The field of the same size that follows this one.
    pub fn next(self) -> Self {
        Self { offset: self.end(), ..self }
    }

    pub fn end(self) -> usize {
        self.offset.saturating_add(self.bytes)
    }

    pub fn get(self, file: &[u8]) -> Result<usize> {
        let bytes = file.get(self.offset..self.end()).ok_or_else(past_the_end)?.iter();
        let append = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
        let number = match self.endianness {
            Endianness::Little => bytes.rfold(0, append),
            Endianness::Big => bytes.fold(0, append),
        };
        usize::try_from(number).map_err(|_| past_the_end())
    }

    pub fn set(self, file: &mut [u8], number: usize) -> Result<()> {
        let greatest = u64::MAX >> (64 - 8 * self.bytes);
        if number as u64 > greatest {
            return Err(Error::too_large("bytes in a container of this format", greatest));
        }
        let bytes = file.get_mut(self.offset..self.end()).ok_or_else(past_the_end)?;
        bytes.copy_from_slice(&(number as u64).to_le_bytes()[..self.bytes]);
        if self.endianness == Endianness::Big {
            bytes.reverse();
        }
        Ok(())
    }

    /// The bytes of the file whose offset is in this field, and whose count is in the next.
    pub fn range(self, file: &[u8]) -> Result<Range<usize>> {
        let start = self.get(file)?;
        let end = start.checked_add(self.next().get(file)?).filter(|&end| end <= file.len());
        Ok(start..end.ok_or_else(past_the_end)?)
    }

    pub fn set_range(self, file: &mut [u8], range: Range<usize>) -> Result<()> {
        self.set(file, range.start)?;
        self.next().set(file, range.len())
    }
}

/// Appends `contents` at the next multiple of `alignment`, and returns where they are.
pub fn append_aligned(file: &mut Vec<u8>, contents: &[u8], alignment: usize) -> Range<usize> {
    let start = file.len().next_multiple_of(alignment);
    file.resize(start, 0);
    file.extend_from_slice(contents);
    start..file.len()
}

fn past_the_end() -> Error {
    super::damaged("file", "a header points past its end")
}
