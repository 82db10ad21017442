//! Finds the installations that `--llvm` and `--llvm-root` stand for.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use hashbrown::HashMap;

use super::installation::Installation;
use super::process::Supervisor;
use crate::cli::say;
use crate::version::parse_version;
use crate::{Error, Release, Target};

/// Where packages put each release, in a folder whose name starts with `llvm`: Debian, Fedora, Arch and Alpine, FreeBSD,
/// Homebrew and MacPorts.
const SYSTEM_FOLDERS: [&str; 8] = [
    "/usr/lib",
    "/usr/lib64",
    "/usr/local",
    "/opt",
    "/opt/homebrew/opt",
    "/usr/local/opt",
    "/home/linuxbrew/.linuxbrew/opt",
    "/opt/local/libexec",
];
/// Here Gentoo names them by their number alone.
const GENTOO_FOLDER: &str = "/usr/lib/llvm";

/// What `--llvm` takes.
#[derive(Clone)]
pub enum Choice {
    Auto,
    Named(Target, PathBuf),
}

impl FromStr for Choice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.split_once('=') {
            None if text == "auto" => Ok(Self::Auto),
            Some((target, folder)) if !folder.is_empty() => Ok(Self::Named(target.parse()?, folder.into())),
            _ => Err(Error::usage("write it like 14=/usr/lib/llvm-14/bin, or as auto")),
        }
    }
}

/// One named by `--llvm` goes before those under a root, and those before the system's.
pub fn find(choices: &[Choice], roots: &[PathBuf], supervisor: &Supervisor) -> Result<HashMap<Target, Installation>> {
    let mut found = HashMap::new();
    if choices.iter().any(|choice| matches!(choice, Choice::Auto)) {
        found = identify(on_the_system(), supervisor)?;
        ensure!(!found.is_empty(), Error::usage("--llvm auto: found no LLVM; name its folder with --llvm-root"));
    }
    for root in roots {
        found.extend(under_root(&in_home(root), supervisor)?);
    }
    for choice in choices {
        if let Choice::Named(target, folder) = choice {
            found.insert(target.clone(), named(target, &in_home(folder), supervisor)?);
        }
    }
    Ok(found)
}

/// A shell leaves the tilde in `14=~/llvm` as it is.
fn in_home(path: &Path) -> PathBuf {
    env::home_dir().zip(path.strip_prefix("~").ok()).map_or(path.into(), |(home, rest)| home.join(rest))
}

fn named(target: &Target, folder: &Path, supervisor: &Supervisor) -> Result<Installation> {
    let wrong = |fault: &str| Error::usage(format_args!("--llvm {target}: {} {fault}", folder.display()));
    let llvm = Installation::at(folder, "").ok_or_else(|| wrong("has no opt and no llvm-dis"))?;
    match llvm.version(supervisor)?.as_ref().and_then(Release::of_version) {
        Some(release) if release != target.release() => Err(wrong(&format!("holds LLVM {release}")).into()),
        _ => Ok(llvm),
    }
}

fn under_root(root: &Path, supervisor: &Supervisor) -> Result<HashMap<Target, Installation>> {
    let name = root.display();
    fs::read_dir(root).with_context(|| Error::usage(format_args!("--llvm-root: cannot read {name}")))?;
    let folders = entries(root).into_iter().chain([root.into()]);
    let found = identify(folders.filter_map(|folder| Installation::at(&folder, "")), supervisor)?;
    let expected = "it should have a folder for each release, with bin/opt in it";
    ensure!(!found.is_empty(), Error::usage(format_args!("--llvm-root: found no LLVM in {name}; {expected}")));
    Ok(found)
}

fn on_the_system() -> Vec<Installation> {
    let mut found = Vec::new();
    for folder in env::split_paths(&env::var_os("PATH").unwrap_or_default()).filter(|folder| folder.is_absolute()) {
        let suffixes = Release::all().map(|release| format!("-{release}")).chain([String::new()]);
        for llvm in suffixes.filter_map(|suffix| Installation::at(&folder, &suffix)) {
            // Debian's /usr/bin/opt-14 is a link into the folder that has all the tools under their plain names.
            let linked = fs::canonicalize(llvm.tool("opt")).ok().filter(|opt| opt.ends_with("opt"));
            found.push(linked.and_then(|opt| Installation::at(opt.parent()?, "")).unwrap_or(llvm));
        }
    }
    let mut folders: Vec<_> = SYSTEM_FOLDERS.iter().flat_map(|folder| entries(Path::new(folder))).collect();
    folders.retain(|folder| folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"llvm")));
    folders.extend(entries(Path::new(GENTOO_FOLDER)));
    found.extend(folders.iter().filter_map(|folder| Installation::at(folder, "")));
    found
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// Of several installations of one release, takes the highest version, and of equals the first.
fn identify(
    candidates: impl IntoIterator<Item = Installation>,
    supervisor: &Supervisor,
) -> Result<HashMap<Target, Installation>> {
    let mut seen = Vec::new();
    let mut versions = Vec::new();
    for llvm in candidates {
        if seen.contains(&llvm) {
            continue;
        }
        seen.push(llvm.clone());
        let version = llvm.version(supervisor);
        supervisor.check_interrupt()?;
        match version.map(|version| version.or_else(|| version_in_name(llvm.folder()))) {
            Ok(Some(version)) => versions.push((version, llvm)),
            Ok(None) => say(format_args!("warning: {llvm} does not say which LLVM it is; name it with --llvm")),
            Err(error) => say(format_args!("warning: {error}")),
        }
    }
    versions.sort_by(|(one, _), (other, _)| other.cmp(one));
    let lowest_first = versions.into_iter().rev();
    Ok(lowest_first.filter_map(|(version, llvm)| Some((Release::of_version(&version)?.into(), llvm))).collect())
}

/// From a folder such as `23/bin` or `llvm-14.0.6/bin`.
fn version_in_name(tools: &Path) -> Option<semver::Version> {
    let prefix = if tools.ends_with("bin") { tools.parent()? } else { tools };
    parse_version(prefix.file_name()?.to_str()?.trim_start_matches("llvm").trim_start_matches(['-', '@']))
}
