//! Finds bitcode in folders by its content.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::TEMPORARY_PREFIX;
use crate::container::{self, Kind};

/// A file to work on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Found {
    /// Its path inside the folder that was searched; for a file that was named itself, its name.
    pub relative: PathBuf,
    pub path: PathBuf,
}

/// The files among `paths` and the bitcode files in the folders among them, sorted by [`Found::relative`].
pub fn find(paths: &[PathBuf]) -> Result<Vec<Found>> {
    for path in paths {
        fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?;
    }
    Ok(Search::default().run(paths.iter().map(|path| Root::named(path))).found)
}

/// A file or folder that the user named.
pub struct Root {
    pub path: PathBuf,
    /// Where it goes if it is a file.
    pub relative: PathBuf,
}

impl Root {
    pub fn named(path: &Path) -> Self {
        Self { path: path.to_owned(), relative: path.file_name().unwrap_or_default().into() }
    }
}

#[derive(Default)]
pub struct Search {
    /// Whether archives and objects that hold bitcode count too.
    pub takes_containers: bool,
    /// A folder not to enter, as a canonical path.
    pub excluded: Option<PathBuf>,
    pub parallel: bool,
}

#[derive(Default)]
pub struct Findings {
    /// Includes what could not be looked into, so that whoever reads it reports why.
    pub found: Vec<Found>,
    /// Files in the folders that hold no bitcode.
    pub others: Vec<PathBuf>,
}

impl Search {
    pub fn run(&self, roots: impl IntoIterator<Item = Root>) -> Findings {
        let (mut findings, mut candidates) = (Findings::default(), Vec::new());
        for Root { path, relative } in roots {
            if path.is_dir() {
                candidates.extend(self.walk(&path));
            } else {
                findings.found.push(Found { relative, path });
            }
        }
        let is_wanted = |candidate: &Found| self.holds_bitcode(&candidate.path).unwrap_or(true);
        let (wanted, others): (Vec<_>, Vec<_>) = match self.parallel {
            true => candidates.into_par_iter().partition(is_wanted),
            false => candidates.into_iter().partition(is_wanted),
        };
        findings.found.extend(wanted);
        findings.found.sort_unstable();
        findings.found.dedup();
        findings.others.extend(others.into_iter().map(|other| other.path));
        findings.others.sort_unstable();
        findings
    }

    fn walk(&self, folder: &Path) -> impl Iterator<Item = Found> {
        let is_excluded = |entry: &walkdir::DirEntry| match &self.excluded {
            Some(excluded) if entry.file_type().is_dir() && entry.depth() > 0 => {
                fs::canonicalize(entry.path()).is_ok_and(|path| path == *excluded)
            }
            _ => entry.file_name().as_encoded_bytes().starts_with(TEMPORARY_PREFIX.as_bytes()),
        };
        let entries =
            WalkDir::new(folder).follow_links(true).into_iter().filter_entry(move |entry| !is_excluded(entry));
        let paths = entries.filter_map(|entry| match entry {
            Ok(entry) => entry.file_type().is_file().then(|| entry.into_path()),
            // A link that leads nowhere or in a circle hides nothing.
            Err(error) if error.io_error().is_none_or(|error| error.kind() == io::ErrorKind::NotFound) => None,
            Err(error) => error.path().map(Path::to_owned),
        });
        paths.map(move |path| Found { relative: path.strip_prefix(folder).unwrap_or(&path).to_owned(), path })
    }

    fn holds_bitcode(&self, path: &Path) -> io::Result<bool> {
        let (mut file, mut head) = (File::open(path)?, [0; Kind::TELLING_BYTES]);
        match file.read_exact(&mut head) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => head = padded(&fs::read(path)?),
            outcome => outcome?,
        }
        Ok(match Kind::of(&head) {
            Kind::Bitcode => true,
            kind @ (Kind::Archive | Kind::Object) if self.takes_containers => container::may_hold_bitcode(file, kind),
            _ => false,
        })
    }
}

fn padded<const LENGTH: usize>(bytes: &[u8]) -> [u8; LENGTH] {
    std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0))
}
