//! What bitcode comes packed in.

mod mistakes;
pub mod wrapper;

use self::wrapper::Wrapper;
use crate::error::Result;
use crate::format;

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
