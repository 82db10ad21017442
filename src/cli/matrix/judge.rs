//! Has a real LLVM verify bitcode.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::str::FromStr;
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::{Context, Result};
use bstr::ByteSlice;

use crate::version::parse_version;
use crate::{Error, Release, Target};

const BITCODE: &str = "output.bc";
const ASSEMBLY: &str = "output.ll";
const MESSAGES: &str = "messages.txt";
/// A verifier that fails goes on to print whole functions.
const LINES_KEPT: usize = 8;

/// What `--llvm` takes.
#[derive(Clone)]
pub struct Installation {
    pub target: Target,
    folder: PathBuf,
}

impl FromStr for Installation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parts = text.split_once('=').filter(|(_, folder)| !folder.is_empty());
        let (target, folder) = parts.ok_or_else(|| Error::usage("write it like 14=/usr/lib/llvm-14/bin"))?;
        Ok(Self { target: target.parse()?, folder: folder.into() })
    }
}

pub struct Judge {
    /// Programs with their arguments, to be run in turn beside [`BITCODE`].
    steps: Vec<(PathBuf, &'static [&'static str])>,
    timeout: Duration,
}

impl Judge {
    /// Fails unless the folder has the tools, and they are those of the target's release.
    pub fn new(Installation { target, folder }: &Installation, timeout: Duration) -> Result<Self> {
        let absolute = path::absolute(folder)?;
        let step = |name: &str, arguments: &'static [&'static str]| {
            Some((absolute.join(format!("{name}{EXE_SUFFIX}")), arguments)).filter(|(program, _)| program.is_file())
        };
        let folder = folder.display();
        // llvm-dis only reads. opt and llvm-as also run the verifier.
        let steps = match (step("opt", &["-disable-output", BITCODE]), step("llvm-dis", &[BITCODE, "-o", ASSEMBLY])) {
            (Some(opt), _) => vec![opt],
            (_, Some(dis)) => [dis].into_iter().chain(step("llvm-as", &["-disable-output", ASSEMBLY])).collect(),
            _ => return Err(Error::usage(format_args!("--llvm {target}: {folder} has no opt and no llvm-dis")).into()),
        };
        match release_of(&steps[0].0)? {
            Some(release) if release != target.release() => {
                Err(Error::usage(format_args!("--llvm {target}: {folder} holds LLVM {release}")).into())
            }
            _ => Ok(Self { steps, timeout }),
        }
    }

    /// What LLVM has against some bitcode, line by line.
    pub fn objections(&self, bitcode: &[u8]) -> Result<Vec<String>> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        fs::write(folder.path().join(BITCODE), bitcode).context("cannot write a temporary file")?;
        for (program, arguments) in &self.steps {
            let (status, messages) =
                self.run(program, arguments, folder.path()).with_context(|| cannot_run(program))?;
            let name = program.file_stem().unwrap_or_default().to_string_lossy();
            // A reader that dislikes the debug info throws all of it away, and exits as if nothing were wrong.
            let is_accepted =
                status.is_some_and(|status| status.success()) && !messages.contains_str("ignoring invalid debug");
            if !is_accepted {
                let messages = messages.to_str_lossy().replace(&*program.to_string_lossy(), &name);
                let said = messages.lines().filter(|line| !line.trim().is_empty()).take(LINES_KEPT).map(String::from);
                let end =
                    status.map_or(format!("no answer in {} s", self.timeout.as_secs()), |status| status.to_string());
                return Ok(said.chain([format!("{name}: {end}")]).collect());
            }
        }
        Ok(Vec::new())
    }

    fn run(&self, program: &Path, arguments: &[&str], folder: &Path) -> io::Result<(Option<ExitStatus>, Vec<u8>)> {
        // A pipe would fill up while this thread watches the clock.
        let messages = File::create(folder.join(MESSAGES))?;
        let mut command = Command::new(program);
        command.args(arguments).current_dir(folder).stdin(Stdio::null()).stdout(Stdio::null()).stderr(messages);
        let status = wait(&mut command.spawn()?, self.timeout)?;
        Ok((status, fs::read(folder.join(MESSAGES))?))
    }
}

/// `None` if it had to be stopped.
fn wait(child: &mut Child, timeout: Duration) -> io::Result<Option<ExitStatus>> {
    let start = Instant::now();
    while start.elapsed() < timeout {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        thread::sleep(Duration::from_millis(2));
    }
    child.kill().and_then(|()| child.wait()).map(|_| None)
}

/// The release that a tool claims to be of. Vendors' builds may not say.
fn release_of(program: &Path) -> Result<Option<Release>> {
    let output = Command::new(program).arg("--version").output().with_context(|| cannot_run(program))?;
    let banner = output.stdout.to_str_lossy().to_ascii_lowercase();
    let version = banner.split_once("llvm version ").filter(|(vendor, _)| !vendor.contains("apple"));
    Ok(version.and_then(|(_, number)| Release::of_version(&parse_version(number)?)))
}

fn cannot_run(program: &Path) -> String {
    format!("cannot run {}", program.display())
}
