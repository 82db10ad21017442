//! What bitcode comes packed in.
//!
//! Each format is a [`Layer`](layer::Layer) that lists its parts and can be rebuilt from new ones. Formats nest, as
//! in a universal file of archives of objects, so [`Package`] walks them recursively.

mod archive;
mod bundle;
pub mod dxbc;
mod field;
mod layer;
pub mod metallib;
mod mistakes;
mod native;
mod object;
mod offload;
mod package;
mod sequence;
pub mod signature;
mod symbols;
#[cfg(feature = "cli")]
pub mod thin;
mod universal;
mod wasm;
pub mod wrapper;

pub use self::layer::{Replacement, SectionUse};
#[cfg(feature = "cli")]
pub use self::mistakes::{is_compressed, is_lfs_pointer, is_plain_text};
pub use self::native::native_members;
pub use self::package::{Package, Piece, Place};
pub use self::symbols::Symbols;
use self::wrapper::Wrapper;
use crate::error::{Error, ErrorKind, Result};
use crate::format;

/// What a file is, going by how it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Bare or in a wrapper.
    Bitcode,
    Archive,
    /// A native object, library or program.
    Object,
    Wasm,
    /// A universal Mach-O file.
    Universal,
    /// What `clang-offload-packager` writes.
    OffloadBinary,
    /// What `clang-offload-bundler` writes.
    Bundle,
    CompressedBundle,
    MetalLibrary,
    /// What Direct3D loads a shader from.
    Dxbc,
    Other,
}

impl Kind {
    pub fn of(file: &[u8]) -> Self {
        use ::object::FileKind::*;
        let magics: [(&[u8], Self); 9] = [
            (&format::MAGIC, Self::Bitcode),
            (&wrapper::MAGIC.to_le_bytes(), Self::Bitcode),
            (wasm::MAGIC, Self::Wasm),
            (offload::MAGIC, Self::OffloadBinary),
            (bundle::MAGIC, Self::Bundle),
            (bundle::COMPRESSED_MAGIC, Self::CompressedBundle),
            (metallib::MAGIC, Self::MetalLibrary),
            (dxbc::MAGIC, Self::Dxbc),
            (archive::THIN_MAGIC, Self::Archive),
        ];
        if let Some(&(_, kind)) = magics.iter().find(|(magic, _)| file.starts_with(magic)) {
            return kind;
        }
        match ::object::FileKind::parse(file) {
            Ok(Archive) => Self::Archive,
            Ok(Coff | CoffBig | Elf32 | Elf64 | MachO32 | MachO64 | Pe32 | Pe64) => Self::Object,
            Ok(MachOFat32 | MachOFat64) if !universal::is_java_class(file) => Self::Universal,
            _ => Self::Other,
        }
    }
}

/// Whether a file is LLVM assembly, though maybe with errors in it.
pub fn is_assembly(file: &[u8]) -> bool {
    Kind::of(file) == Kind::Other && crate::text::parse::is_assembly(file)
}

fn damaged(what: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::NotBitcode, format_args!("this {what} is truncated or damaged: {cause}"))
}

/// The first `size` bytes of a file whose header gives that size. As after bitcode, zeros and line ends may follow.
fn without_padding(file: &[u8], size: usize, header_bytes: usize) -> Result<&[u8], String> {
    let is_padding = |byte: &u8| *byte == 0 || byte.is_ascii_whitespace();
    match file.split_at_checked(size) {
        Some((own, rest)) if size >= header_bytes && rest.iter().all(is_padding) => Ok(own),
        _ => Err(format!("it has {} bytes, and its header says {size}", file.len())),
    }
}

/// A bitstream, found inside a file.
pub struct Unpacked<'a> {
    pub stream: &'a [u8],
    /// Where it starts in the file.
    pub offset: usize,
    pub wrapper: Option<Wrapper>,
}

/// Finds the bitstream in a bitcode file, a shader or a Metal library of one module, or says what the file is instead.
pub fn unpack(file: &[u8]) -> Result<Unpacked<'_>> {
    let module = match Kind::of(file) {
        Kind::Dxbc => dxbc::Dxbc::read(file)?.bitcode,
        Kind::MetalLibrary => metallib::Library::read(file)?.only_module()?,
        _ => return unpack_bitcode(file),
    };
    let unpacked = unpack_bitcode(&file[module.clone()]).map_err(|error| error.shifted(module.start))?;
    Ok(Unpacked { offset: module.start + unpacked.offset, ..unpacked })
}

fn unpack_bitcode(file: &[u8]) -> Result<Unpacked<'_>> {
    let unpacked = match wrapper::open(file)? {
        Some((wrapper, range)) => Unpacked { offset: range.start, stream: &file[range], wrapper: Some(wrapper) },
        None => Unpacked { stream: file, offset: 0, wrapper: None },
    };
    match Kind::of(file) {
        _ if unpacked.stream.starts_with(&format::MAGIC) => Ok(unpacked),
        Kind::Bitcode | Kind::Other => Err(mistakes::diagnose(unpacked.stream)),
        _ => {
            Package::File(file).for_each_piece(|_| Ok(()))?;
            let advice = "this is an archive, an object or a bundle; `bcshift extract` writes out the bitcode in it";
            Err(Error::new(ErrorKind::NotBitcode, advice))
        }
    }
}
