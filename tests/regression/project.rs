//! A user's folder, with a corpus in it.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

use crate::command::{Run, bcshift_in};
use crate::corpus;

/// The corpus is named `in`.
pub struct Project(pub TempDir);

impl Project {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// `plain.bc` converts to 7 and 22. `deep/rare` converts only to 22.
    pub fn new() -> Self {
        let project = Self::empty();
        project.copy("7/arithmetic.bc", "in/plain.bc");
        project.copy("regression/syntax-22.bc", "in/deep/rare");
        project.write("in/notes.bc", "no bitcode");
        project
    }

    pub fn with_baseline() -> Self {
        let project = Self::new();
        assert_eq!(project.matrix(&["--save", "base.json"]).status, 0);
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn copy(&self, source: &str, name: &str) {
        self.write(name, fs::read(corpus(source)).unwrap());
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The JSON that a page draws itself from.
    pub fn page_data(&self, name: &str) -> Value {
        let page = self.read(name);
        let data = page.split_once("id=\"data\">").unwrap().1.split_once("</script>").unwrap().0;
        assert!(!data.contains('<'));
        serde_json::from_str(data).unwrap()
    }

    /// Runs a command line that has no spaces inside its words.
    pub fn run(&self, line: &str) -> Run {
        bcshift_in(&self.0, &line.split_whitespace().collect::<Vec<_>>())
    }

    pub fn matrix(&self, flags: &[&str]) -> Run {
        bcshift_in(&self.0, &[&["matrix", "in", "--to", "7,22"], flags].concat())
    }
}

pub fn has_row(run: &Run, words: &[&str]) -> bool {
    run.printed().lines().any(|line| line.split_whitespace().eq(words.iter().copied()))
}

#[track_caller]
pub fn assert_says(run: &Run, status: i32, text: &str) {
    assert!(run.status == status && run.messages().contains(text), "expected {status} and {text:?}, got {run:?}");
}
