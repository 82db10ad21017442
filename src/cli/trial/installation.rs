//! One installed LLVM.

use std::env::consts::EXE_SUFFIX;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{fmt, fs};

use anyhow::{Result, bail};
use bstr::ByteSlice;

use super::digest::Digest;
use super::process::{Ending, Supervisor};
use super::text::excerpt;
use crate::version::parse_version;

#[derive(Clone, PartialEq, Eq)]
pub struct Installation {
    folder: PathBuf,
    /// What follows each tool's name, as in `opt-14`.
    suffix: String,
}

impl Installation {
    /// The tools in a folder or in its `bin`, if they can at least read bitcode.
    pub fn at(folder: &Path, suffix: &str) -> Option<Self> {
        let folder = path::absolute(folder).ok()?;
        let candidates = [folder.join("bin"), folder].map(|folder| Self { folder, suffix: suffix.into() });
        candidates.into_iter().find(|llvm| llvm.has("opt") || llvm.has("llvm-dis"))
    }

    pub fn tool(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}{}{EXE_SUFFIX}", self.suffix))
    }

    pub fn has(&self, name: &str) -> bool {
        self.tool(name).is_file()
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The version that the tools claim. Vendors' builds may not say.
    pub fn version(&self, supervisor: &Supervisor) -> Result<Option<semver::Version>> {
        /// The exit status of the dynamic loader when a library is missing.
        const NOT_LOADED: i32 = 127;
        let program = self.tool(if self.has("opt") { "opt" } else { "llvm-dis" });
        let mut command = Command::new(&program);
        command.arg("--version");
        let finished = supervisor.run(command)?;
        if !matches!(finished.ending, Ending::Ended(status) if status.code() != Some(NOT_LOADED)) {
            let cause = finished.stderr.lines().next().map_or(finished.ending.to_string(), excerpt);
            bail!("cannot run {}: {cause}", program.display());
        }
        let banner = finished.stdout.to_str_lossy().to_ascii_lowercase();
        let version = banner.split_once("llvm version ").filter(|(vendor, _)| !vendor.contains("apple"));
        Ok(version.and_then(|(_, number)| parse_version(number)))
    }

    /// Changes when a tool is replaced, or one of the shared libraries that hold most of its code.
    pub fn digest(&self) -> Digest {
        let libraries = fs::read_dir(self.folder.join("../lib")).into_iter().flatten().flatten();
        let is_shared = |name: &[u8]| name.starts_with(b"libLLVM") && !name.ends_with(b".a");
        let libraries = libraries.filter(|entry| is_shared(entry.file_name().as_encoded_bytes()));
        let mut files: Vec<_> = libraries.map(|entry| entry.path()).collect();
        files.sort();
        files.extend(["opt", "llc", "lli", "clang", "llvm-dis", "llvm-as"].map(|name| self.tool(name)));
        Digest::of(files.iter().map(Digest::of_word))
    }
}

impl fmt::Display for Installation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.folder.display().fmt(f)
    }
}
