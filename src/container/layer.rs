//! What all container formats have in common.

use std::borrow::Cow;
use std::ops::Range;

use super::Symbols;
use super::field::{Field, append_aligned};
use crate::error::Result;

/// One level of packing.
pub trait Layer {
    fn parts(&self) -> Vec<Part>;

    /// The container with new contents. There is an entry for each part, and `None` leaves that part as it is.
    fn rebuild(&self, replacements: Vec<Option<Replacement>>) -> Result<Vec<u8>>;
}

/// Bytes of a container that may be or hold bitcode.
pub struct Part {
    pub range: Range<usize>,
    pub role: Role,
}

pub enum Role {
    /// A whole file with no name.
    File,
    /// A whole file in an archive.
    Member { name: String },
    /// Files end to end, in a native object.
    Section { usage: SectionUse, is_resizable: bool },
}

/// Why a compiler put bitcode in a section.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SectionUse {
    /// It is the same program as the code around it, for linkers that would rather compile it again.
    OwnCode,
    /// It is the code for an accelerator.
    DeviceCode,
}

impl SectionUse {
    /// `None` for a section that compilers put no bitcode in.
    pub fn of(name: &[u8]) -> Option<Self> {
        // IR names a Mach-O section as `segment,section`.
        match name.strip_prefix(b"__LLVM,").unwrap_or(name) {
            // From `-fembed-bitcode` and rustc, the same for Mach-O, and from `-ffat-lto-objects`.
            b".llvmbc" | b"__bitcode" | b".llvm.lto" => Some(Self::OwnCode),
            // From clang's offloading driver, and from HIP's older one.
            b".llvm.offloading" | b".llvm.offloading.relocatable" | b".hip_fatbin" => Some(Self::DeviceCode),
            name => name.starts_with(super::bundle::MAGIC).then_some(Self::DeviceCode),
        }
    }
}

/// New contents for a part.
pub struct Replacement {
    pub bytes: Vec<u8>,
    /// For an archive's index. `None` if the part defines what it did before.
    pub symbols: Option<Symbols>,
}

impl From<Vec<u8>> for Replacement {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes, symbols: None }
    }
}

pub fn new_or_old(replacement: Option<Replacement>, old: &[u8]) -> Cow<'_, [u8]> {
    replacement.map_or(old.into(), |new| new.bytes.into())
}

/// A file that a table in a header gives the offset and size of.
pub struct Listed {
    /// That of the offset. The size follows it.
    pub field: Field,
    pub range: Range<usize>,
    pub alignment: usize,
}

/// A header, and then the files that it lists: the shape of universal files, offload binaries and bundles.
pub struct Table<'a> {
    pub file: &'a [u8],
    pub header_bytes: usize,
    pub entries: Vec<Listed>,
}

impl Layer for Table<'_> {
    fn parts(&self) -> Vec<Part> {
        self.entries.iter().map(|entry| Part { range: entry.range.clone(), role: Role::File }).collect()
    }

    fn rebuild(&self, replacements: Vec<Option<Replacement>>) -> Result<Vec<u8>> {
        let mut file = self.file[..self.header_bytes].to_vec();
        for (entry, replacement) in self.entries.iter().zip(replacements) {
            let contents = new_or_old(replacement, &self.file[entry.range.clone()]);
            let range = append_aligned(&mut file, &contents, entry.alignment);
            entry.field.set_range(&mut file[..self.header_bytes], range)?;
        }
        Ok(file)
    }
}
