//! Finds bitcode in folders by its content.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bstr::ByteSlice;
use rayon::prelude::*;
use walkdir::WalkDir;

use super::{TEMPORARY_PREFIX, journal, read_head, thin_members};
use crate::container::{self, Kind, Package, signature, thin};

/// The endings of libraries and objects. One whose contents are missing may have held bitcode.
const CONTAINER_ENDINGS: [&str; 7] = ["a", "rlib", "lib", "o", "obj", "metallib", "dxil"];

/// A file to work on, or a folder to search.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Found {
    /// Its place in an output folder.
    pub relative: PathBuf,
    pub path: PathBuf,
}

impl Found {
    /// A file keeps its name, and the contents of a folder their paths inside it.
    pub fn named(path: &Path) -> Self {
        let name = path.file_name().filter(|_| !path.is_dir()).unwrap_or_default();
        Self { relative: name.into(), path: path.to_owned() }
    }
}

/// The files among `paths` and those that matter in the folders among them, sorted by [`Found::relative`].
pub fn find(paths: &[PathBuf], includes_assembly: bool) -> Result<Vec<Found>> {
    for path in paths {
        fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?;
    }
    Ok(Search { includes_assembly, ..Search::default() }.run(paths.iter().map(|path| Found::named(path))).found)
}

#[derive(Default)]
pub struct Search {
    /// A folder not to enter, as a canonical path.
    pub excluded: Option<PathBuf>,
    /// Whether `*.ll` files count. Many folders have one beside each bitcode file.
    pub includes_assembly: bool,
    pub parallel: bool,
}

#[derive(Default)]
pub struct Findings {
    /// Includes what should be bitcode and is not, or could not be looked into, so that whoever reads it reports why.
    pub found: Vec<Found>,
    /// Files in the folders that hold no bitcode.
    pub without_bitcode: Vec<PathBuf>,
    /// Files in the folders of which that is not known.
    pub compressed: Vec<PathBuf>,
}

enum Verdict {
    Wanted,
    WithoutBitcode,
    Compressed,
}

impl Search {
    pub fn run(&self, roots: impl IntoIterator<Item = Found>) -> Findings {
        let (folders, files): (Vec<_>, Vec<_>) = roots.into_iter().partition(|root| root.path.is_dir());
        let mut findings = Findings { found: files, ..Findings::default() };
        let mut candidates: Vec<_> = folders.iter().flat_map(|folder| self.walk(folder)).collect();
        candidates.sort_unstable_by(|one, other| one.path.cmp(&other.path));
        candidates.dedup();
        let judge = |Found { path, .. }: &Found| match self.includes_assembly && is_named_assembly(path) {
            // Reading a pipe or a device might never end.
            true if path.is_file() || !path.exists() => Verdict::Wanted,
            _ => examine(path).unwrap_or(Verdict::Wanted),
        };
        let verdicts: Vec<_> = match self.parallel {
            true => candidates.par_iter().map(judge).collect(),
            false => candidates.iter().map(judge).collect(),
        };
        for (candidate, verdict) in candidates.into_iter().zip(verdicts) {
            match verdict {
                Verdict::Wanted => findings.found.push(candidate),
                Verdict::WithoutBitcode => findings.without_bitcode.push(candidate.path),
                Verdict::Compressed => findings.compressed.push(candidate.path),
            }
        }
        findings.found.sort_unstable();
        findings.found.dedup();
        findings
    }

    fn walk(&self, folder: &Found) -> impl Iterator<Item = Found> {
        let is_excluded = |entry: &walkdir::DirEntry| match &self.excluded {
            Some(excluded) if entry.file_type().is_dir() && entry.depth() > 0 => {
                fs::canonicalize(entry.path()).is_ok_and(|path| path == *excluded)
            }
            _ => {
                let name = entry.file_name();
                name == journal::NAME || name.as_encoded_bytes().starts_with(TEMPORARY_PREFIX.as_bytes())
            }
        };
        let entries = WalkDir::new(&folder.path).follow_links(true).into_iter();
        let paths = entries.filter_entry(move |entry| !is_excluded(entry)).filter_map(|entry| match entry {
            Ok(entry) => (!entry.file_type().is_dir()).then(|| entry.into_path()),
            // A link to a folder above it hides nothing.
            Err(error) if error.loop_ancestor().is_some() => None,
            Err(error) => error.path().map(Path::to_owned),
        });
        paths.map(|path| Found {
            relative: folder.relative.join(path.strip_prefix(&folder.path).unwrap_or(&path)),
            path,
        })
    }
}

pub fn is_named_assembly(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ll"))
}

fn examine(path: &Path) -> io::Result<Verdict> {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes().to_ascii_lowercase();
    let is_named_bitcode = name.ends_with(b".bc");
    let is_named_container = path.extension().is_some_and(|ending| CONTAINER_ENDINGS.iter().any(|own| ending == *own));
    let wanted_if = |is_wanted| if is_wanted { Verdict::Wanted } else { Verdict::WithoutBitcode };
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return Ok(wanted_if(is_named_bitcode || is_named_container));
        }
        // Reading a pipe or a device might never end.
        file if !file.as_ref().is_ok_and(fs::Metadata::is_file) => return file.map(|_| Verdict::WithoutBitcode),
        _ => {}
    }
    let head = read_head(path)?;
    Ok(match Kind::of(&head) {
        Kind::Bitcode => Verdict::Wanted,
        // Programs for the calculator `bc` have this ending too.
        _ if is_named_bitcode && !container::is_plain_text(&head) => Verdict::Wanted,
        _ if container::is_lfs_pointer(&head) => wanted_if(is_named_container),
        _ if container::is_compressed(&head) && name.contains_str(".bc.") => Verdict::Wanted,
        _ if container::is_compressed(&head) => Verdict::Compressed,
        _ if thin::is_thin(&head) => wanted_if(any_member_may_hold_bitcode(path)?),
        Kind::Other => wanted_if(contains_signature(File::open(path)?)?),
        _ => wanted_if(Package::File(&fs::read(path)?).may_hold_bitcode()),
    })
}

fn any_member_may_hold_bitcode(thin_archive: &Path) -> io::Result<bool> {
    let members = thin_members(thin_archive, &fs::read(thin_archive)?).map_err(io::Error::other)?;
    let may_hold_bitcode = |member: &PathBuf| {
        !member.is_file() || fs::read(member).map_or(true, |file| Package::File(&file).may_hold_bitcode())
    };
    Ok(members.iter().any(may_hold_bitcode))
}

/// A file of an unknown format may be of any size, so it is searched a part at a time.
fn contains_signature(mut file: File) -> io::Result<bool> {
    const PART_BYTES: u64 = 1 << 20;
    let mut part = Vec::new();
    while file.by_ref().take(PART_BYTES).read_to_end(&mut part)? > 0 {
        if signature::find(&part).is_some() {
            return Ok(true);
        }
        part.drain(..part.len().saturating_sub(signature::BYTES));
    }
    Ok(false)
}
