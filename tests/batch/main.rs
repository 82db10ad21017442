//! End-to-end tests of batches, archives, objects and summaries.
#![cfg(feature = "cli")]

mod archives;
#[path = "../common/command.rs"]
pub mod command;
mod folders;
mod objects;
mod offloading;
mod overwriting;
mod resume;
mod summaries;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use bcshift::{Options, Target};
use command::{Run, command};

fn corpus(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(name)).unwrap()
}

fn options(target: &str) -> Options {
    Options::new(target.parse::<Target>().unwrap())
}

fn converted(input: &[u8], target: &str) -> Vec<u8> {
    bcshift::convert(input, &options(target)).unwrap().bytes
}

/// The release that wrote each module of a file.
fn releases(file: &[u8]) -> Vec<String> {
    bcshift::info(file).unwrap().modules.iter().map(|module| module.newest_release.to_string()).collect()
}

/// A temporary folder that commands run in.
struct Sandbox(tempfile::TempDir);

impl Sandbox {
    /// Each file is a path and the file of the corpus to put there.
    fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(path, source)| sandbox.write(path, corpus(source)));
        sandbox
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn command(&self, words: &str) -> Command {
        let mut command = command(&[]);
        command.args(words.split(' ')).current_dir(self.0.path());
        command
    }

    #[track_caller]
    fn run(&self, words: &str, status: i32) -> Run {
        let run = Run::of(&mut self.command(words));
        assert_eq!(run.status, status, "bcshift {words}\n{}", run.stderr);
        run
    }

    /// Every file under a folder, hidden ones too.
    fn tree(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let root = self.path(folder);
        let files = walkdir::WalkDir::new(&root).into_iter().flatten().filter(|entry| entry.file_type().is_file());
        let name = |path: &Path| path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        files.map(|entry| (name(entry.path()), fs::read(entry.path()).unwrap())).collect()
    }

    fn outputs(&self, folder: &str) -> Vec<String> {
        self.tree(folder).into_keys().filter(|name| !name.ends_with(".bcshift-journal")).collect()
    }
}

#[track_caller]
fn assert_mentions(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
