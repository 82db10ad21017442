//! The record of what bcshift has written in an output folder: one line of JSON for each output.
//!
//! A line is appended as soon as its output is in place, so an interrupted run loses next to nothing, and runs can
//! share a folder. Only the positions of the lines stay in memory.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{Destination, Guard, TEMPORARY_PREFIX, create_folder};
use crate::{Finding, Release};

pub(super) const NAME: &str = ".bcshift-journal";
/// Lines of any other version are ignored, which costs only a conversion.
const VERSION: u32 = 1;

/// What became of one input for one target.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub file: String,
    pub target: String,
    /// Inside the output folder. It has been written only if the status says so.
    pub output: String,
    pub status: Status,
    pub error: Option<String>,
    pub source: Option<Release>,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Converted,
    #[strum(serialize = "up to date")]
    UpToDate,
    Refused,
    Failed,
}

/// Digests of all that an output depends on, and of the output.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    pub settings: u64,
    pub input: u64,
    pub output: u64,
}

pub fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

#[derive(Serialize, Deserialize)]
pub struct Line<E = Entry> {
    version: u32,
    /// Of the latest output that was written. It stays when a later attempt fails, as that output does.
    pub stamp: Option<Stamp>,
    pub entry: E,
}

impl<E> Line<E> {
    pub fn new(entry: E, stamp: Option<Stamp>) -> Self {
        Self { version: VERSION, stamp, entry }
    }
}

pub struct Journal {
    folder: PathBuf,
    destination: Destination,
    /// Missing until the first line is written, if there was no journal before.
    file: Option<File>,
    /// By output, where its latest line is.
    lines: BTreeMap<String, Range<u64>>,
    is_started: bool,
    /// The folder, which each run holds a shared lock on.
    lock: Option<File>,
}

impl Journal {
    /// Reads the journal of a folder, if it has one. Nothing is written until [`Self::start`].
    pub fn open(folder: &Path, guard: &mut Guard) -> Result<Self> {
        let path = folder.join(NAME);
        let destination = guard.in_folder(&path, || !path.is_symlink())?;
        let lock = lock::shared(folder);
        let mut journal =
            Self { folder: folder.into(), destination, file: None, lines: BTreeMap::new(), is_started: false, lock };
        if let Ok(file) = File::open(&path) {
            journal.lines = locate_lines(&file).with_context(|| format!("cannot read {}", path.display()))?;
            journal.file = Some(file);
        }
        Ok(journal)
    }

    /// Creates the folder and the journal. It must precede the first output, and does nothing the second time.
    pub fn start(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.is_started, true) {
            return Ok(());
        }
        create_folder(&self.folder)?;
        self.lock = self.lock.take().or_else(|| lock::shared(&self.folder));
        let file = File::options().read(true).append(true).create(true).open(self.destination.path());
        let file = file.and_then(end_last_line).with_context(|| self.write_failure())?;
        self.file = Some(file);
        Ok(())
    }

    pub fn find(&mut self, output: &str) -> Option<Line> {
        serde_json::from_slice(&read_range(self.file.as_ref()?, self.lines.get(output)?).ok()?).ok()
    }

    /// Whether bcshift has written this output. It writes no symbolic links, so one of those is the user's.
    pub fn has_written(&mut self, output: &Path) -> bool {
        self.find(&super::spelled(output)).is_some_and(|line| line.stamp.is_some())
            && !self.folder.join(output).is_symlink()
    }

    /// `text` is a [`Line`], serialized before the journal was locked.
    pub fn append(&mut self, output: &str, mut text: Vec<u8>) -> Result<()> {
        text.push(b'\n');
        let mut file = self.file.as_ref().context("the journal has not been started")?;
        let end = file.write_all(&text).and_then(|()| file.stream_position()).with_context(|| self.write_failure())?;
        self.lines.insert(output.to_owned(), end - text.len() as u64..end);
        Ok(())
    }

    /// Keeps only the latest line of each output, in order, so that the file does not depend on how the runs went.
    /// That is left to the last of the runs that share the folder, as is removing the temporary files of killed ones.
    pub fn finish(self, removes_leftovers: bool) -> Result<()> {
        let is_last_run = self.is_started && self.lock.as_ref().is_some_and(lock::try_exclusive);
        let Some(file) = self.file.as_ref().filter(|_| is_last_run) else { return Ok(()) };
        if removes_leftovers {
            remove_leftovers(&self.folder);
        }
        let lines = locate_lines(file).with_context(|| self.write_failure())?;
        self.destination
            .write_with(|out| lines.values().try_for_each(|range| Ok(out.write_all(&read_range(file, range)?)?)))
    }

    fn write_failure(&self) -> String {
        format!("cannot write {}", self.destination.path().display())
    }
}

#[cfg(unix)]
mod lock {
    use rustix::fs::{FlockOperation, flock};

    use super::{File, Path};

    pub fn shared(folder: &Path) -> Option<File> {
        File::open(folder).ok().filter(|folder| flock(folder, FlockOperation::LockShared).is_ok())
    }

    pub fn try_exclusive(folder: &File) -> bool {
        flock(folder, FlockOperation::NonBlockingLockExclusive).is_ok()
    }
}

/// Where a folder cannot be locked, no run knows itself to be the last, and the journal only grows.
#[cfg(not(unix))]
mod lock {
    use super::{File, Path};

    pub fn shared(_: &Path) -> Option<File> {
        None
    }

    pub fn try_exclusive(_: &File) -> bool {
        false
    }
}

fn remove_leftovers(folder: &Path) {
    // A folder with a journal of its own may be in use by another run.
    let is_own = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_type().is_dir() || !entry.path().join(NAME).exists()
    };
    for entry in walkdir::WalkDir::new(folder).into_iter().filter_entry(is_own).flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(TEMPORARY_PREFIX.as_bytes()) {
            // One that stays is only clutter.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// If a run was killed in the middle of a line, the next line must not continue it.
fn end_last_line(mut file: File) -> std::io::Result<File> {
    let length = file.metadata()?.len();
    if length > 0 && read_range(&file, &(length - 1..length))? != b"\n" {
        file.write_all(b"\n")?;
    }
    Ok(file)
}

fn read_range(mut file: &File, range: &Range<u64>) -> std::io::Result<Vec<u8>> {
    let mut bytes = vec![0; (range.end - range.start) as usize];
    file.seek(SeekFrom::Start(range.start))?;
    file.read_exact(&mut bytes).map(|()| bytes)
}

fn locate_lines(mut file: &File) -> std::io::Result<BTreeMap<String, Range<u64>>> {
    #[derive(Deserialize)]
    struct Key {
        output: String,
    }
    file.rewind()?;
    let mut reader = BufReader::new(file);
    let mut lines = BTreeMap::new();
    let mut text = Vec::new();
    let mut start = 0;
    while reader.read_until(b'\n', &mut text)? > 0 && text.ends_with(b"\n") {
        let end = start + text.len() as u64;
        if let Ok(Line::<Key> { version: VERSION, entry, .. }) = serde_json::from_slice(&text) {
            lines.insert(entry.output, start..end);
        }
        start = end;
        text.clear();
    }
    Ok(lines)
}
