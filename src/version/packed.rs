//! Lists of byte strings that the build script packs without pointers.
//!
//! A table of 17,000 slices would be relocated at every start of the program; plain bytes are not.

use std::ops::Range;

/// Where each item of a list starts, and where the last one ends, as little-endian `u32`s.
pub struct Offsets(pub &'static [u8]);

impl Offsets {
    /// The range that each item has in the list's bytes.
    #[inline]
    pub fn range(&self, index: u16) -> Range<usize> {
        let offsets = self.0.as_chunks().0;
        let offset = |index: usize| u32::from_le_bytes(offsets[index]) as usize;
        offset(index.into())..offset(usize::from(index) + 1)
    }
}

/// The bytes of a file that the build script wrote.
macro_rules! generated {
    ($name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $name))
    };
}
pub(super) use generated;
