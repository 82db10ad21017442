//! What bitcode comes packed in.

mod archive;
mod mistakes;
mod package;
mod sections;
mod symbols;
pub mod wrapper;

#[cfg(feature = "cli")]
pub use self::package::LEFT_EMBEDDED;
pub use self::package::{NewPiece, Package, Piece};
use self::wrapper::Wrapper;
use crate::error::{Error, ErrorKind, Result};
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
    #[cfg(feature = "cli")]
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

/// Whether an object or an archive is worth reading whole. Of an object, this reads only the headers.
#[cfg(feature = "cli")]
pub fn may_hold_bitcode(file: std::fs::File, kind: Kind) -> bool {
    let data = object::ReadCache::new(file);
    let has_section = |object| sections::find(object).is_ok_and(|sections| !sections.is_empty());
    if kind == Kind::Object {
        return has_section(data.range(0, object::ReadRef::len(&data).unwrap_or(0)));
    }
    let Ok(archive) = object::read::archive::ArchiveFile::parse(&data) else { return true };
    // The members of a thin archive are files, and are found as such. A damaged archive may have lost its bitcode.
    !archive.is_thin()
        && archive.members().any(|member| {
            let Ok((start, size)) = member.map(|member| member.file_range()) else { return true };
            let magic = object::ReadRef::read_bytes_at(&data, start, size.min(4));
            magic.map_or(true, |magic| Kind::of(magic) == Kind::Bitcode) || has_section(data.range(start, size))
        })
}

fn damaged(what: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::NotBitcode, format_args!("this {what} is truncated or damaged: {cause}"))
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
    match Kind::of(file) {
        _ if unpacked.stream.starts_with(&format::MAGIC) => Ok(unpacked),
        Kind::Archive | Kind::Object => {
            Package::open(file)?;
            let advice = "this is an archive or an object; `bcshift extract` writes out the bitcode in it";
            Err(Error::new(ErrorKind::NotBitcode, advice))
        }
        _ => Err(mistakes::diagnose(unpacked.stream)),
    }
}
