//! Reads inputs and writes outputs, where `-` is a standard stream.
//!
//! Only a [`Destination`] can be written to, and only the [`Guard`] hands one out.

mod destination;
pub mod discover;
mod guard;
mod identity;
pub mod journal;
pub mod list;
mod mapped;
pub mod root;
#[cfg(target_os = "linux")]
mod unnamed;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bstr::ByteSlice;

pub use self::destination::Destination;
pub use self::guard::{Guard, TextFormat};
pub use self::identity::resolved;
pub use self::mapped::Contents;
use crate::container::{Kind, thin};

/// How the name of a file starts until it is complete.
pub const TEMPORARY_PREFIX: &str = ".bcshift-part-";
/// Enough of a file to tell what it is.
const HEAD_BYTES: u64 = 4096;

pub fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    identity::Identity::of(one) == identity::Identity::of(other)
}

/// A path as messages name it.
pub fn name(path: &Path) -> String {
    if is_stream(path) { "standard input".into() } else { path.display().to_string() }
}

/// A path as JSON can hold it. Two that are not UTF-8 stay distinct.
pub fn spelled(path: &Path) -> String {
    path.to_str().map_or_else(|| path.as_os_str().as_encoded_bytes().escape_ascii().to_string(), String::from)
}

/// Reads a file. A thin archive comes as an ordinary one, with its members in it.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_unnamed(path).with_context(|| format!("cannot read {}", name(path)))
}

/// [`read`], for a caller that names the file in its messages itself.
pub fn read_unnamed(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if is_stream(path) {
        io::stdin().read_to_end(&mut bytes)?;
    } else {
        bytes = fs::read(path).map_err(|error| explain_broken_link(path, error))?;
    }
    if !thin::is_thin(&bytes) {
        return Ok(bytes);
    }
    let read_member = |member: &PathBuf| {
        ensure!(fs::metadata(member)?.is_file(), "it is not an ordinary file");
        Ok(fs::read(member)?)
    };
    let members = thin_members(path, &bytes)?;
    let contents = members.iter().map(|member| read_member(member).with_context(|| format!("member {}", name(member))));
    Ok(thin::filled(&bytes, contents.collect::<Result<_>>()?)?)
}

fn explain_broken_link(path: &Path, error: io::Error) -> anyhow::Error {
    match fs::read_link(path) {
        Ok(target) if error.kind() == io::ErrorKind::NotFound => {
            anyhow::anyhow!("a symbolic link to nothing").context(format!("it leads to {}", target.display()))
        }
        _ => error.into(),
    }
}

/// The files that a thin archive names.
fn thin_members(path: &Path, archive: &[u8]) -> Result<Vec<PathBuf>> {
    thin::member_paths(archive)?.into_iter().map(|member| Ok(folder_of(path).join(member.to_path()?))).collect()
}

pub fn starts_as_bitcode(path: &Path) -> bool {
    kind_of(path) == Kind::Bitcode
}

/// A pipe is not looked into, since that would take its contents away.
pub fn kind_of(path: &Path) -> Kind {
    path.is_file().then(|| read_head(path).ok()).flatten().map_or(Kind::Other, |head| Kind::of(&head))
}

fn read_head(path: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::with_capacity(HEAD_BYTES as usize);
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(head)
}

fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create the folder {}", path.display()))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
