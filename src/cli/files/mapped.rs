//! Maps a large input, so that it is neither copied nor held in memory that the system cannot reclaim.
#![expect(unsafe_code, reason = "no safe interface maps a file")]

use std::fs::File;
use std::path::Path;

use anyhow::Result;
use memmap2::Mmap;

use crate::container::Kind;

/// Reading a smaller file is quicker.
const MAPPED_FROM_BYTES: u64 = 1 << 20;

pub enum Contents {
    Read(Vec<u8>),
    Mapped(Mmap),
}

impl Contents {
    /// The same bytes as [`read`](super::read) gives.
    pub fn of(path: &Path) -> Result<Self> {
        let is_large = path.metadata().is_ok_and(|file| file.len() >= MAPPED_FROM_BYTES);
        if is_large && !super::is_stream(path) && super::kind_of(path) == Kind::Bitcode {
            // SAFETY: nothing here writes into an existing file; an output takes its place by being renamed. Another
            // program that does so meanwhile can crash this one, as it can LLVM's own tools.
            if let Ok(map) = File::open(path).and_then(|file| unsafe { Mmap::map(&file) }) {
                return Ok(Self::Mapped(map));
            }
        }
        super::read(path).map(Self::Read)
    }
}

impl AsRef<[u8]> for Contents {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Read(bytes) => bytes,
            Self::Mapped(map) => map,
        }
    }
}
