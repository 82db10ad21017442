//! Starts the `bcshift` command. A test binary declares this module `pub`, as none of them uses all of it.

#![allow(missing_docs)]

use std::fmt;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Output};

/// For a test that has something else start the command, such as a shell or a link.
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_bcshift");

/// The command, to be run from the root of the repository unless it is given a folder.
pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments);
    command
}

pub fn bcshift(arguments: &[&str]) -> Run {
    Run::of(&mut command(arguments))
}

pub fn bcshift_in(folder: impl AsRef<Path>, arguments: &[&str]) -> Run {
    Run::of(command(arguments).current_dir(folder))
}

pub fn bcshift_reading(input: &[u8], arguments: &[&str]) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, input).unwrap();
    Run::of(command(arguments).stdin(File::open(&file).unwrap()))
}

/// How a run ended.
pub struct Run {
    pub status: i32,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    /// The standard output, however the run ended.
    #[track_caller]
    pub fn printed(&self) -> &str {
        str::from_utf8(&self.stdout).unwrap()
    }

    /// The standard output of a run that has to succeed.
    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!(self.status, 0, "{self:?}");
        String::from_utf8(self.stdout).unwrap()
    }

    /// Both streams, for a test to which it does not matter where a message went.
    #[track_caller]
    pub fn messages(&self) -> String {
        format!("{}{}", self.printed(), self.stderr)
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let stderr = String::from_utf8(output.stderr).unwrap();
        let Some(status) = output.status.code() else { panic!("the command ended with {}\n{stderr}", output.status) };
        Self { status, stdout: output.stdout, stderr }
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "status {}\n{}{}", self.status, String::from_utf8_lossy(&self.stdout), self.stderr)
    }
}

/// A file of the corpus, as in `corpus("22/arithmetic")`.
pub fn corpus(name: &str) -> Vec<u8> {
    fs::read(format!("corpus/{name}.bc")).unwrap()
}
