//! Runs the `bcshift` command from the root of the repository.

use std::fs::{self, File};
use std::process::Command;

pub struct Run {
    pub status: i32,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Run {
    /// The standard output of a run that has to succeed.
    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        String::from_utf8(self.stdout).unwrap()
    }
}

pub fn bcshift(arguments: &[&str]) -> Run {
    bcshift_reading(&[], arguments)
}

pub fn bcshift_reading(input: &[u8], arguments: &[&str]) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, input).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_bcshift"));
    let output = command.args(arguments).stdin(File::open(&file).unwrap()).output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: output.stdout,
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// A file of the corpus, as in `corpus("22/arithmetic")`.
pub fn corpus(name: &str) -> Vec<u8> {
    fs::read(format!("corpus/{name}.bc")).unwrap()
}
