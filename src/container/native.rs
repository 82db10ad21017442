//! The members of an archive that only a native linker can use.

use super::archive::Archive;
use super::layer::{Layer, Role};
use super::{Kind, Symbols, signature};

/// The names of the members that define symbols and hold no bitcode. A file that is no archive has none.
pub fn native_members(file: &[u8]) -> Vec<String> {
    let archive = Some(file).filter(|file| Kind::of(file) == Kind::Archive).and_then(|file| Archive::read(file).ok());
    let parts = archive.map(|archive| archive.parts()).unwrap_or_default();
    let is_native =
        |member: &[u8]| signature::find(member).is_none() && !Symbols::of_native(member, &[]).names.is_empty();
    let natives = parts.into_iter().filter(|part| is_native(&file[part.range.clone()]));
    natives.filter_map(|part| if let Role::Member { name } = part.role { Some(name) } else { None }).collect()
}
