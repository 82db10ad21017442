//! Recognizes bitcode anywhere in a file, whatever the format around it.

use bstr::ByteSlice;

use crate::format::{MAGIC, block};

/// The magic number and the first word of the block that follows it.
pub const BYTES: usize = 8;

/// The offset of the first thing that starts like a bitcode file. Sixty bits of it are fixed, so chance plays no part.
pub fn find(bytes: &[u8]) -> Option<usize> {
    bytes.find_iter(&MAGIC).find(|&start| {
        let word = bytes[start + MAGIC.len()..].first_chunk().map_or(0, |&word| u32::from_le_bytes(word));
        // Two bits enter a block, eight give its id and four the width of its abbreviations. The rest is padding.
        word & 3 == 1 && matches!(word >> 2 & 0xFF, block::IDENTIFICATION | block::MODULE) && word >> 14 == 0
    })
}
