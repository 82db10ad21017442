//! Files end to end, as a linker leaves them when it joins the sections of its inputs.

use std::ops::Range;

use super::field::append_aligned;
use super::layer::{Layer, Part, Replacement, Role, new_or_old};
use super::{Kind, bundle, offload, wrapper};
use crate::bitstream::Subblock;
use crate::error::{Error, Result};
use crate::format;

pub struct Sequence<'a> {
    bytes: &'a [u8],
    files: Vec<Range<usize>>,
}

impl<'a> Sequence<'a> {
    /// Zeros between the files are padding, or the marker of `-fembed-bitcode=marker`.
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut files: Vec<Range<usize>> = Vec::new();
        let mut start = 0;
        while let Some(padding) = bytes[start..].iter().position(|&byte| byte != 0) {
            // WebAssembly's magic number starts with a zero.
            start += if Kind::of(&bytes[start..]) == Kind::Wasm { 0 } else { padding };
            let length = match first_length(&bytes[start..]) {
                Ok(Some(length)) => Ok(length),
                Ok(None) if files.is_empty() => Ok(bytes.len() - start),
                Ok(None) => Err(Error::malformed("something other than bitcode follows a module")),
                Err(error) => Err(error),
            };
            let end = start + length.map_err(|error| error.at(0, "the section").shifted(start))?;
            files.push(start..end);
            start = end;
        }
        Ok(Self { bytes, files })
    }

    pub fn has_several_files(&self) -> bool {
        self.files.len() > 1
    }
}

/// The length of the file that `bytes` start with, if its format records that.
fn first_length(bytes: &[u8]) -> Result<Option<usize>> {
    Ok(Some(match Kind::of(bytes) {
        Kind::Bitcode => bitcode_length(bytes)?,
        Kind::OffloadBinary => offload::length(bytes)?,
        Kind::Bundle => bundle::length(bytes)?,
        Kind::CompressedBundle => bundle::Compressed::read(bytes)?.length,
        Kind::Archive | Kind::Object | Kind::Wasm | Kind::Universal | Kind::Other => return Ok(None),
        Kind::MetalLibrary | Kind::Dxbc => return Ok(None),
    }))
}

fn bitcode_length(bytes: &[u8]) -> Result<usize> {
    if let Some((_, contents)) = wrapper::open(bytes)? {
        return Ok(contents.end);
    }
    let mut end = format::MAGIC.len();
    while end < bytes.len()
        && let Some(block) = Subblock::at_top_level(bytes, end)?
    {
        end = block.extent().end;
    }
    Ok(end)
}

impl Layer for Sequence<'_> {
    fn parts(&self) -> Vec<Part> {
        self.files.iter().map(|range| Part { range: range.clone(), role: Role::File }).collect()
    }

    fn rebuild(&self, replacements: Vec<Option<Replacement>>) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for (range, replacement) in self.files.iter().zip(replacements) {
            append_aligned(&mut bytes, &new_or_old(replacement, &self.bytes[range.clone()]), 4);
        }
        Ok(bytes)
    }
}
