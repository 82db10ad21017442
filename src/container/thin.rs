//! Thin archives, which hold the paths of their members in place of their contents.

use super::Kind;
use super::archive::{Archive, THIN_MAGIC};
use super::layer::{Layer, Replacement};
use crate::error::{Error, ErrorKind, Result};

pub fn is_thin(file: &[u8]) -> bool {
    file.starts_with(THIN_MAGIC)
}

/// Each is relative to the folder of the archive, unless it is absolute.
pub fn member_paths(file: &[u8]) -> Result<Vec<&[u8]>> {
    Ok(Archive::read_thin_or_whole(file)?.names().collect())
}

/// An ordinary archive with the same members, whose contents are in the order of [`member_paths`].
pub fn filled(file: &[u8], contents: Vec<Vec<u8>>) -> Result<Vec<u8>> {
    let archive = Archive::read_thin_or_whole(file)?;
    // A path can lead anywhere, and what it leads to would be copied into the output.
    if let Some((path, _)) = archive.names().zip(&contents).find(|(_, bytes)| Kind::of(bytes) == Kind::Other) {
        let error = Error::new(ErrorKind::NotBitcode, "it is neither bitcode nor an object");
        return Err(error.inside(bstr::BStr::new(path)));
    }
    archive.rebuild(contents.into_iter().map(|bytes| Some(Replacement::from(bytes))).collect())
}
