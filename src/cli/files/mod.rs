//! Reads inputs and writes outputs, where `-` is a standard stream.

pub mod discover;
pub mod list;
#[cfg(target_os = "linux")]
mod unnamed;

use std::fs;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};

/// How the name of a file starts until it is complete.
pub const TEMPORARY_PREFIX: &str = ".bcshift-part-";

pub fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// A path as messages name it.
pub fn name(path: &Path) -> String {
    if is_stream(path) { "standard input".into() } else { path.display().to_string() }
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let outcome = if is_stream(path) { io::stdin().read_to_end(&mut bytes).map(|_| bytes) } else { fs::read(path) };
    outcome.with_context(|| format!("cannot read {}", name(path)))
}

/// Fails before any work is done if bitcode would end up on a terminal.
pub fn check_binary_output(path: &Path) -> Result<()> {
    if is_stream(path) && io::stdout().is_terminal() {
        return Err(
            crate::Error::usage("bitcode is not for a terminal; name a file with -o, or redirect the output").into()
        );
    }
    Ok(())
}

/// Writes a whole file or nothing: an existing one is replaced only by a complete one.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |out| Ok(out.write_all(bytes)?))
}

/// [`write`] for contents that come in pieces.
pub fn write_with(path: &Path, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    if is_stream(path) {
        return fill(io::stdout().lock(), contents).context("cannot write to standard output");
    }
    replace(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

/// [`write`], after creating the folders that lead to the file. For a new one, this also spares a temporary file.
pub fn write_in_tree(path: &Path, bytes: &[u8]) -> Result<()> {
    if !folder_of(path).is_dir() {
        create_folder(folder_of(path))?;
    }
    #[cfg(target_os = "linux")]
    if unnamed::create(folder_of(path), path, bytes).is_ok() {
        return Ok(());
    }
    write(path, bytes)
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create the folder {}", path.display()))
}

/// Fails unless the folder that a file is to be written in exists.
pub fn check_folder_of(path: &Path) -> Result<()> {
    match folder_of(path) {
        folder if folder.is_dir() => Ok(()),
        folder => bail!("the folder {} does not exist; create it first", folder.display()),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn fill(out: impl Write, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(out);
    contents(&mut out)?;
    Ok(out.flush()?)
}

fn replace(path: &Path, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe, such as /dev/null, must be written to and never renamed over.
        return fill(fs::File::create(path)?, contents);
    }
    // Through a symbolic link, the file that it leads to is replaced.
    let path = if existing.is_some() { fs::canonicalize(path)? } else { path.to_owned() };
    // Opened like any new file, it gets the permissions that the umask allows rather than a temporary file's.
    let file = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .make_in(folder_of(&path), |path| fs::File::create_new(path))
        .or_else(|error| check_folder_of(&path).and(Err(error.into())))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    fill(file.as_file(), contents)?;
    file.persist(&path).map_err(|error| error.error)?;
    Ok(())
}
