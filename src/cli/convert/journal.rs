//! The record that a batch keeps in its output folder: one line of JSON for each output.
//!
//! A line is appended as soon as its output is in place, so an interrupted run loses next to nothing. Only the
//! positions of the lines stay in memory.

use std::collections::BTreeMap;
use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::cli::files;
use crate::{Finding, Release};

const NAME: &str = ".bcshift-journal";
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
    pub stamp: Option<Stamp>,
    pub entry: E,
}

impl<E> Line<E> {
    pub fn new(entry: E, stamp: Option<Stamp>) -> Self {
        Self { version: VERSION, stamp, entry }
    }
}

pub struct Journal {
    path: PathBuf,
    file: File,
    /// By output, where its latest line is.
    lines: BTreeMap<String, Range<u64>>,
}

impl Journal {
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(NAME);
        let context = || format!("cannot write {}", path.display());
        let file = File::options().read(true).append(true).create(true).open(&path).with_context(context)?;
        let lines = locate_lines(&file).with_context(context)?;
        Ok(Self { path, file, lines })
    }

    pub fn find(&mut self, output: &str) -> Option<Line> {
        serde_json::from_slice(&read_range(&self.file, self.lines.get(output)?).ok()?).ok()
    }

    /// `text` is a [`Line`], serialized before the journal was locked.
    pub fn append(&mut self, output: &str, mut text: Vec<u8>) -> Result<()> {
        text.push(b'\n');
        let end = self.file.write_all(&text).and_then(|()| self.file.stream_position());
        let end = end.with_context(|| format!("cannot write {}", self.path.display()))?;
        self.lines.insert(output.to_owned(), end - text.len() as u64..end);
        Ok(())
    }

    /// Keeps the latest line of each output, in order, so that the file does not depend on how the runs went.
    pub fn compact(self) -> Result<()> {
        files::write_with(&self.path, |out| {
            self.lines.values().try_for_each(|range| Ok(out.write_all(&read_range(&self.file, range)?)?))
        })
    }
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
    let (mut reader, mut lines, mut text, mut start) = (BufReader::new(file), BTreeMap::new(), Vec::new(), 0);
    while reader.read_until(b'\n', &mut text)? > 0 {
        let end = start + text.len() as u64;
        if !text.ends_with(b"\n") {
            // A run was killed in the middle of this line. The next must not continue it.
            file.write_all(b"\n")?;
            break;
        }
        if let Ok(Line::<Key> { version: VERSION, entry, .. }) = serde_json::from_slice(&text) {
            lines.insert(entry.output, start..end);
        }
        start = end;
        text.clear();
    }
    Ok(lines)
}
