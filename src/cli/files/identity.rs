//! Tells whether two paths lead to one file, however they are spelled and whether or not it exists yet.

use std::fs::{self, Metadata};
use std::path::{Component, Path, PathBuf};

use super::folder_of;

/// As many symbolic links as Linux follows.
const MOST_LINKS: usize = 40;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Identity {
    #[cfg(unix)]
    Inode { device: u64, number: u64 },
    /// Absolute, and with no symbolic link in it.
    Path(PathBuf),
}

impl Identity {
    #[cfg(unix)]
    pub fn of_existing(_: &Path, metadata: &Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        Self::Inode { device: metadata.dev(), number: metadata.ino() }
    }

    #[cfg(not(unix))]
    pub fn of_existing(path: &Path, _: &Metadata) -> Self {
        Self::Path(resolved(path))
    }

    pub fn of(path: &Path) -> Self {
        match fs::metadata(path) {
            Ok(metadata) => Self::of_existing(path, &metadata),
            Err(_) => Self::Path(resolved(path)),
        }
    }
}

/// The file that a standard stream is redirected to or from.
#[cfg(unix)]
pub fn behind_stream(stream: impl std::os::fd::AsFd) -> Option<Identity> {
    let metadata = fs::File::from(stream.as_fd().try_clone_to_owned().ok()?).metadata().ok()?;
    Some(Identity::of_existing(Path::new("-"), &metadata))
}

#[cfg(not(unix))]
pub fn behind_stream<T>(_: T) -> Option<Identity> {
    None
}

/// The path, and then what it leads to as long as that is a symbolic link.
pub fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    let target = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), target).take(MOST_LINKS)
}

/// Whether a path names a file that the process has open, as `/dev/stdout` and `/dev/fd/3` do.
pub fn is_descriptor(path: &Path) -> bool {
    let is_descriptor_folder =
        |folder: PathBuf| folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"));
    link_chain(path).any(|step| fs::canonicalize(folder_of(&step)).is_ok_and(is_descriptor_folder))
}

/// [`fs::canonicalize`] for a path whose last parts may not exist yet.
pub fn resolved(path: &Path) -> PathBuf {
    let mut whole = std::env::current_dir().unwrap_or_default();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = whole.pop(),
            _ => whole.push(part),
        }
        whole = fs::canonicalize(&whole).unwrap_or(whole);
    }
    whole
}
