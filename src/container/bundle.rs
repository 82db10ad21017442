//! Offload bundles, in which HIP keeps the code for the host and for each GPU (clang's `ClangOffloadBundler.rst`).

use std::io::Read;

use super::field::Field;
use super::layer::{Listed, Table};
use crate::error::{Error, Result};
use crate::limits;

pub const MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
pub const COMPRESSED_MAGIC: &[u8] = b"CCOB";
/// What HIP asks for with `--bundle-align`, so that its runtime can map a code object.
const PAGE_BYTES: usize = 4096;
const HASH_BYTES: usize = 8;

fn damaged(cause: impl std::fmt::Display) -> Error {
    super::damaged("offload bundle", cause)
}

pub fn read(file: &[u8]) -> Result<Table<'_>> {
    let count = Field::little_endian(MAGIC.len(), 8);
    let mut header_bytes = count.end();
    let mut entries = Vec::new();
    for _ in 0..count.get(file)? {
        // An entry is an offset, a size, and the length and text of the target's name.
        let field = Field::little_endian(header_bytes, 8);
        let name_length = field.next().next();
        header_bytes = name_length.end().saturating_add(name_length.get(file)?);
        entries.push(Listed { field, range: field.range(file)?, alignment: 1 });
    }
    if header_bytes > file.len() {
        return Err(damaged("it ends inside the name of a target"));
    }
    // The header does not record the alignment, so it is taken from the offsets.
    let all_offsets = entries.iter().fold(PAGE_BYTES, |all, entry| all | entry.range.start);
    for entry in entries.iter_mut().filter(|entry| !entry.range.is_empty()) {
        entry.alignment = 1 << all_offsets.trailing_zeros();
    }
    Ok(Table { file, header_bytes, entries })
}

/// The length of the bundle that `bytes` start with.
pub fn length(bytes: &[u8]) -> Result<usize> {
    let bundle = read(bytes)?;
    Ok(bundle.entries.iter().map(|entry| entry.range.end).fold(bundle.header_bytes, usize::max))
}

/// What `--offload-compress` makes of a bundle.
pub struct Compressed<'a> {
    /// With the header.
    pub length: usize,
    uncompressed_length: usize,
    is_zstd: bool,
    data: &'a [u8],
}

impl<'a> Compressed<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let version = Field::little_endian(COMPRESSED_MAGIC.len(), 2);
        let method = version.next();
        let first_size = |bytes| Field::little_endian(method.end(), bytes);
        let (length, uncompressed) = match version.get(bytes)? {
            1 => (bytes.len(), first_size(4)),
            2 => (first_size(4).get(bytes)?, first_size(4).next()),
            3 => (first_size(8).get(bytes)?, first_size(8).next()),
            version => return Err(Error::unknown("compressed bundle version", version)),
        };
        let data = bytes.get(uncompressed.end() + HASH_BYTES..length).ok_or_else(|| damaged("its size is wrong"))?;
        Ok(Self { length, uncompressed_length: uncompressed.get(bytes)?, is_zstd: method.get(bytes)? == 1, data })
    }

    pub fn decompress(&self) -> Result<Vec<u8>> {
        let length = self.uncompressed_length;
        if length > self.length.saturating_mul(limits::COMPRESSION_RATIO) {
            return Err(Error::too_large(
                "times a compressed bundle's size in its contents",
                limits::COMPRESSION_RATIO,
            ));
        }
        let mut bundle = Vec::new();
        if self.is_zstd {
            let decoder = ruzstd::decoding::StreamingDecoder::new(self.data).map_err(damaged)?;
            decoder.take(length as u64).read_to_end(&mut bundle).map_err(damaged)?;
        } else {
            bundle = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(self.data, length).map_err(damaged)?;
        }
        if bundle.len() != length || !bundle.starts_with(MAGIC) {
            return Err(damaged("it does not decompress to what its header says"));
        }
        Ok(bundle)
    }
}
