//! Finds the files of a corpus, names their rows, and pairs those with a baseline's, however the paths are spelled.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::{env, path};

use anyhow::{Result, ensure};
use bstr::ByteSlice;
use hashbrown::{HashMap, HashSet};

use super::grid::{Grid, Row};
use crate::cli::files::root::Root;
use crate::cli::files::{self, discover};
use crate::cli::trial::visible;

pub struct Corpus<'a> {
    /// The files and folders that were named.
    given: &'a [PathBuf],
    /// The folder that rows are named from: the only one given, or else the current one, or else the deepest that
    /// holds all. It is absolute and free of links.
    pub root: PathBuf,
    placer: Root,
    /// Sorted by name.
    pub inputs: Vec<Input<'a>>,
}

pub struct Input<'a> {
    pub name: String,
    pub path: PathBuf,
    /// Its row in the baseline.
    pub earlier: Option<&'a Row>,
}

impl<'a> Corpus<'a> {
    pub fn find(given: &'a [PathBuf], includes_assembly: bool) -> Result<Self> {
        let found = discover::find(given, includes_assembly)?;
        let current = Root::new(Path::new("."))?;
        let root = match given {
            [_, _, ..] if given.iter().all(|path| current.place(path).is_ok()) => PathBuf::from("."),
            [only] => folder(only).into(),
            _ => common_folder(given),
        };
        let mut corpus = Self { given, root: files::resolved(&root), placer: Root::new(&root)?, inputs: Vec::new() };
        corpus.add(found.into_iter().map(|found| (found.path, None)))?;
        Ok(corpus)
    }

    fn add(&mut self, files: impl IntoIterator<Item = (PathBuf, Option<&'a Row>)>) -> Result<()> {
        for (path, earlier) in files {
            // A file can be outside the root only by a link inside a folder that is itself reached by one.
            let relative = self.placer.place(&path).map(|found| found.relative).or_else(|_| self.by_given(&path))?;
            self.inputs.push(Input { name: file_name(&relative), path, earlier });
        }
        self.inputs.sort_by(|one, other| one.name.cmp(&other.name));
        self.inputs.dedup_by(|later, first| later.name == first.name && files::is_same_file(&later.path, &first.path));
        Ok(())
    }

    /// The place of the folder that a file was found in, and the file's path inside that.
    fn by_given(&self, path: &Path) -> Result<PathBuf> {
        let holder = self.given.iter().find_map(|given| Some((given, path.strip_prefix(given).ok()?)));
        let (given, inside) = holder.unwrap_or((&self.root, path));
        Ok(self.placer.place(given)?.relative.join(inside))
    }

    /// Gives each input its row in a baseline. Returns the names of the rows that no file is left for.
    pub fn pair(&mut self, baseline: &'a Grid, baseline_path: &Path) -> Result<Vec<&'a str>> {
        let mut locator = Locator::default();
        let mut locations = Vec::new();
        for input in &self.inputs {
            locations.push(locator.locate(Path::new(&file_name(&path::absolute(&input.path)?))));
        }
        let found: HashSet<_> = locations.iter().collect();
        let given: Vec<_> = self.given.iter().map(|path| (path, files::resolved(path))).collect();
        // A search by content passes over a file that has stopped being bitcode, which is the worst that can befall it.
        let overlooked = |location: &Path| {
            let inside =
                |(path, resolved): &(&PathBuf, PathBuf)| Some(path.join(location.strip_prefix(resolved).ok()?));
            given.iter().find_map(inside).filter(|path| path.is_file())
        };

        let mut rows = HashMap::new();
        let mut most = 0;
        for (position, root) in self.roots_of(baseline, baseline_path)?.iter().enumerate() {
            let root = PathBuf::from(file_name(root));
            let located = baseline.files.iter().map(|row| (locator.locate(&root.join(&row.name)), row));
            let candidate: HashMap<_, _> = located.collect();
            let count = candidate.keys().filter(|&key| found.contains(key) || overlooked(key).is_some()).count();
            if count > most || rows.is_empty() {
                most = count;
                rows = candidate;
            }
            let is_recorded = position == 0 && baseline.root.is_some();
            if most == rows.len() || (is_recorded && most > 0) {
                break;
            }
        }

        for (input, location) in self.inputs.iter_mut().zip(&locations) {
            input.earlier = rows.get(location).copied();
        }
        let mut missing = Vec::new();
        let mut added = Vec::new();
        for (location, row) in rows.into_iter().filter(|(location, _)| !found.contains(location)) {
            match overlooked(&location) {
                Some(path) => added.push((path, Some(row))),
                None => missing.push(row.name.as_str()),
            }
        }
        self.add(added)?;
        missing.sort_unstable();
        Ok(missing)
    }

    /// The folders that a baseline's rows may be named from. It may have been moved, and version 1 does not say.
    fn roots_of(&self, baseline: &Grid, baseline_path: &Path) -> Result<Vec<PathBuf>> {
        let recorded = baseline.root.iter().map(|way| files::resolved(&files::folder_of(baseline_path).join(way)));
        let given = self.given.iter().filter(|path| path.is_dir()).map(|path| files::resolved(path));
        Ok(recorded.chain([self.root.clone(), env::current_dir()?]).chain(given).collect())
    }

    pub fn check_not_empty(&self) -> Result<()> {
        let names: Vec<_> = self.given.iter().map(|path| files::name(path)).collect();
        ensure!(!self.inputs.is_empty(), "found no bitcode in {}", names.join(" or "));
        Ok(())
    }
}

/// Gives a file the one path that all spellings of it share. It works on paths as [`file_name`] spells them.
#[derive(Default)]
struct Locator {
    folders: HashMap<PathBuf, PathBuf>,
}

impl Locator {
    fn locate(&mut self, file: &Path) -> PathBuf {
        let folder = files::folder_of(file);
        let resolved = self.folders.entry_ref(folder).or_insert_with(|| files::resolved(folder));
        resolved.join(file.file_name().unwrap_or_default())
    }
}

fn folder(path: &Path) -> &Path {
    if path.is_dir() { path } else { files::folder_of(path) }
}

fn common_folder(paths: &[PathBuf]) -> PathBuf {
    let shared = |one: PathBuf, other: PathBuf| {
        one.iter().zip(&other).take_while(|(one, other)| one == other).map(|(part, _)| part).collect()
    };
    paths.iter().map(|path| files::resolved(folder(path))).reduce(shared).unwrap_or_default()
}

/// A path as one line of text that is the same on every system, and that no other path has.
pub fn file_name(path: &Path) -> String {
    visible(path.as_os_str().as_encoded_bytes().replace([MAIN_SEPARATOR as u8], "/").replace("\\", "\\\\"))
}
