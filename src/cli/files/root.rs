//! Gives an input its place in an output folder, by its path under a root. No other input has a say in it.

use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};

use super::discover::Found;
use super::{folder_of, identity};
use crate::Error;

pub struct Root {
    as_given: PathBuf,
    absolute: PathBuf,
    /// With symbolic links followed, for inputs that are reached by another way than the root was.
    resolved: PathBuf,
}

impl Root {
    pub fn new(folder: &Path) -> Result<Self> {
        ensure!(folder.is_dir(), Error::usage(format_args!("--root {} is not a folder", folder.display())));
        Ok(Self { as_given: folder.into(), absolute: absolute(folder)?, resolved: identity::resolved(folder) })
    }

    pub fn place(&self, path: &Path) -> Result<Found> {
        let by_name = absolute(path)?.strip_prefix(&self.absolute).map(PathBuf::from);
        let relative = by_name.or_else(|_| {
            // A link to a file has the place of the link.
            let resolved = match path.file_name().filter(|_| !path.is_dir()) {
                Some(name) => identity::resolved(folder_of(path)).join(name),
                None => identity::resolved(path),
            };
            resolved.strip_prefix(&self.resolved).map(PathBuf::from)
        });
        let root = if self.as_given == Path::new(".") { Path::new("the current folder") } else { &self.as_given };
        let outside = |_| {
            Error::usage(format_args!(
                "{} is outside {}; name a folder that holds it with --root",
                path.display(),
                root.display()
            ))
        };
        Ok(Found { relative: relative.map_err(outside)?, path: path.into() })
    }
}

/// Without `.` and `..`, and without looking at the disk.
fn absolute(path: &Path) -> Result<PathBuf> {
    let mut absolute = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        match part {
            Component::ParentDir => _ = absolute.pop(),
            _ => absolute.push(part),
        }
    }
    Ok(absolute)
}
