//! What bitcode comes packed in.

mod mistakes;
pub mod wrapper;

use self::wrapper::Wrapper;
use crate::error::Result;
use crate::format;

/// What a file is, going by how it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Bare or in a wrapper.
    Bitcode,
    Archive,
    Object,
    Other,
}

impl Kind {
    /// How many bytes [`Kind::of`] looks at.
    pub const TELLING_BYTES: usize = 16;

    pub fn of(file: &[u8]) -> Self {
        use object::FileKind::{Archive, Coff, CoffBig, Elf32, Elf64, MachO32, MachO64};
        if file.starts_with(&format::MAGIC) || file.starts_with(&wrapper::MAGIC.to_le_bytes()) {
            return Self::Bitcode;
        }
        match object::FileKind::parse(file) {
            Ok(Archive) => Self::Archive,
            Ok(Coff | CoffBig | Elf32 | Elf64 | MachO32 | MachO64) => Self::Object,
            _ => Self::Other,
        }
    }
}

pub fn may_hold_bitcode(_file: std::fs::File) -> bool {
    false
}

/// A bitstream, found inside a file.
pub struct Unpacked<'a> {
    pub stream: &'a [u8],
    /// Where it starts in the file.
    pub offset: usize,
    pub wrapper: Option<Wrapper>,
}

/// Finds the bitstream in a file, or says what the file is instead.
pub fn unpack(file: &[u8]) -> Result<Unpacked<'_>> {
    let unpacked = match wrapper::open(file)? {
        Some((wrapper, range)) => Unpacked { offset: range.start, stream: &file[range], wrapper: Some(wrapper) },
        None => Unpacked { stream: file, offset: 0, wrapper: None },
    };
    if unpacked.stream.starts_with(&format::MAGIC) { Ok(unpacked) } else { Err(mistakes::diagnose(unpacked.stream)) }
}
