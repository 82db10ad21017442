//! One program with its arguments, and the scratch folder that it is run in.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use bstr::ByteSlice;
use tempfile::TempDir;

use super::process::{Finished, Supervisor};
use super::text::{excerpt, quoted, visible};

// The files in a scratch folder. No name of the user's is among them, so a tool prints the same for input and output.
pub const MODULE: &str = "module.bc";
pub const OBJECT: &str = "program.o";
pub const PROGRAM: &str = "./program";

pub struct Step {
    program: PathBuf,
    arguments: Vec<OsString>,
}

impl Step {
    /// A relative `program` is one in the scratch folder.
    pub fn new(program: impl Into<PathBuf>, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        Self { program: program.into(), arguments: arguments.into_iter().map(|word| word.as_ref().into()).collect() }
    }

    pub fn name(&self) -> String {
        visible(self.program.file_name().unwrap_or_default().as_encoded_bytes())
    }

    /// As it would be typed.
    pub fn spelled(&self) -> String {
        let words = [self.program.as_os_str()].into_iter().chain(self.arguments.iter().map(OsString::as_os_str));
        words.map(quoted).collect::<Vec<_>>().join(" ")
    }

    /// What it printed to standard error, with what explains nothing left out.
    pub fn said(&self, finished: &Finished) -> Vec<String> {
        /// A verifier that fails goes on to print whole functions.
        const LINES_KEPT: usize = 8;
        /// What LLVM's handler of crashes prints around the pass and the function that it was at.
        const NOISE: [&str; 3] = ["PLEASE submit a bug report", "Stack dump", "0.\tProgram arguments"];
        let is_noise = |line: &[u8]| NOISE.iter().any(|start| line.starts_with_str(start)) || is_stack_frame(line);
        let path = self.program.as_os_str().as_encoded_bytes();
        let lines = finished.stderr.lines().map(<[u8]>::trim_ascii).filter(|line| !line.is_empty() && !is_noise(line));
        let mut said: Vec<_> =
            lines.take(LINES_KEPT).map(|line| excerpt(&line.replace(path, self.name()).replace("\t", " "))).collect();
        said.dedup();
        said
    }

    /// What it said and how it ended. A crash or a stop is the main news; an exit status is not.
    pub fn complaint(&self, finished: &Finished) -> Vec<String> {
        let mut lines = self.said(finished);
        let position = if finished.ending.code().is_some() { lines.len() } else { 0 };
        lines.insert(position, format!("{}: {}", self.name(), finished.ending));
        lines
    }
}

/// As in `#3 0x00007f12 (libc.so.6+0x3c050)` or `3  libc.so.6 0x00007f12`. The addresses change from run to run.
fn is_stack_frame(line: &[u8]) -> bool {
    let mut words = line.strip_prefix(b"#").unwrap_or(line).fields_with(char::is_whitespace);
    words.next().is_some_and(|number| number.iter().all(u8::is_ascii_digit))
        && words.take(2).any(|word| word.starts_with(b"0x"))
}

pub struct Scratch(TempDir);

impl Scratch {
    fn new() -> Result<Self> {
        Ok(Self(tempfile::Builder::new().prefix("bcshift-").tempdir().context("cannot make a temporary folder")?))
    }

    pub fn holding(module: &[u8]) -> Result<Self> {
        let scratch = Self::new()?;
        fs::write(scratch.0.path().join(MODULE), module).context("cannot write a temporary file")?;
        Ok(scratch)
    }

    /// Another folder with the same files. A copy could not be started while another thread's child has it open.
    pub fn twin(&self) -> Result<Self> {
        let twin = Self::new()?;
        for entry in fs::read_dir(self.0.path())? {
            let entry = entry?;
            if entry.file_type()?.is_file() {
                fs::hard_link(entry.path(), twin.0.path().join(entry.file_name())).context("cannot link a file")?;
            }
        }
        Ok(twin)
    }

    pub fn run(&self, step: &Step, supervisor: &Supervisor) -> Result<Finished> {
        let folder = self.0.path();
        let mut command = Command::new(folder.join(&step.program));
        #[cfg(unix)]
        std::os::unix::process::CommandExt::arg0(&mut command, &step.program);
        // A linker that is stopped would leave its own temporary files behind.
        command.args(&step.arguments).current_dir(folder).env("TMPDIR", folder).env("PWD", folder);
        supervisor.run(command)
    }
}

/// A word of the user's as it has to be in a scratch folder: a relative path to something that exists is made absolute.
pub fn anchored(word: &OsStr) -> OsString {
    let path = Path::new(word);
    // A plain word such as `test` in `make test` is not meant as the folder of that name.
    let is_path = path.is_file() || (path.components().count() > 1 && path.exists());
    std::path::absolute(path).ok().filter(|_| is_path).map_or(word.into(), OsString::from)
}
