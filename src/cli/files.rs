//! Reads inputs and writes outputs, where `-` is a standard stream.

use std::fs;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};

fn is_stream(path: &Path) -> bool {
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
    if is_stream(path) {
        let mut out = io::stdout().lock();
        return out.write_all(bytes).and_then(|()| out.flush()).context("cannot write to standard output");
    }
    replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe, such as /dev/null, must be written to and never renamed over.
        return Ok(fs::write(path, bytes)?);
    }
    // Through a symbolic link, the file that it leads to is replaced.
    let path = if existing.is_some() { fs::canonicalize(path)? } else { path.to_owned() };
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        bail!("the folder {} does not exist; create it first", folder.display());
    }
    // Opened like any new file, it gets the permissions that the umask allows rather than a temporary file's.
    let mut file = tempfile::Builder::new().prefix(".bcshift-").make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.persist(&path).map_err(|error| error.error)?;
    Ok(())
}
