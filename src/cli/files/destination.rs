//! Writes a whole file or nothing: an existing one is replaced only by a complete one.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{TEMPORARY_PREFIX, create_folder, folder_of, is_stream};

/// A place that the [guard](super::Guard) has allowed to be written.
pub struct Destination {
    /// As the user gave it.
    path: PathBuf,
    route: Route,
    /// Those that a new file gets, less the umask.
    permissions: u32,
}

pub(super) enum Route {
    Stdout,
    Stderr,
    /// A device, a pipe or an open descriptor, which must be written to and never renamed over.
    Append,
    /// An ordinary file, by a path that does not end in a symbolic link.
    File(PathBuf),
}

impl Destination {
    pub(super) fn new(path: &Path, route: Route) -> Self {
        Self { path: path.into(), route, permissions: 0o666 }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// As with `cp`, a program stays one and a private file stays private. Its owner can always replace it.
    pub fn with_permissions_of(self, input: &Path) -> Self {
        let input = fs::metadata(input).ok().filter(|file| file.is_file() && !is_stream(input));
        Self { permissions: input.map_or(self.permissions, |input| permission_bits(&input) & 0o777 | 0o600), ..self }
    }

    /// Whether a program has been written there without the permission to run it.
    pub fn lacks_permission_to_run(&self) -> bool {
        self.permissions & 0o100 != 0 && fs::metadata(&self.path).is_ok_and(|file| permission_bits(&file) & 0o100 == 0)
    }

    pub(super) fn is_terminal(&self) -> bool {
        matches!(self.route, Route::Stdout) && io::stdout().is_terminal()
    }

    /// Whether it is a terminal, a socket or the like of `/dev/null`.
    pub(super) fn is_device(&self) -> bool {
        #[cfg(unix)]
        {
            use std::os::unix::fs::FileTypeExt;
            let path = if is_stream(&self.path) { Path::new("/dev/stdout") } else { &self.path };
            fs::metadata(path).is_ok_and(|file| file.file_type().is_char_device() || file.file_type().is_socket())
        }
        #[cfg(not(unix))]
        self.is_terminal()
    }

    pub(super) fn replaced_file(&self) -> Option<&Path> {
        match &self.route {
            Route::File(file) if file.exists() => Some(file),
            _ => None,
        }
    }

    /// A folder that has room for as much again as the output, if any has.
    pub fn scratch_folder(&self) -> PathBuf {
        match &self.route {
            Route::File(file) => folder_of(file).into(),
            _ => std::env::temp_dir(),
        }
    }

    /// Fails unless the folder that it is to be written in exists.
    pub fn check_folder(&self) -> Result<()> {
        if let Route::File(file) = &self.route {
            let (path, folder) = (self.path.display(), folder_of(file));
            ensure!(
                folder.is_dir(),
                "cannot write {path}: the folder {} does not exist; create it first",
                folder.display()
            );
        }
        Ok(())
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_with(|out| Ok(out.write_all(bytes)?))
    }

    /// [`Self::write`] for contents that come in pieces.
    pub fn write_with(&self, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        self.check_folder()?;
        let outcome = match &self.route {
            Route::Stdout => return fill(io::stdout().lock(), contents).context("cannot write to standard output"),
            Route::Stderr => fill(io::stderr().lock(), contents),
            Route::Append => {
                File::options().append(true).open(&self.path).map_err(Into::into).and_then(|file| fill(file, contents))
            }
            Route::File(file) => self.replace(file, contents),
        };
        outcome.with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// [`Self::write`], after creating the folders that lead to the file. For a new one, this also spares a temporary file.
    pub fn write_in_tree(&self, bytes: &[u8]) -> Result<()> {
        if let Route::File(file) = &self.route {
            if !folder_of(file).is_dir() {
                create_folder(folder_of(&self.path))?;
            }
            #[cfg(target_os = "linux")]
            if super::unnamed::create(folder_of(file), file, bytes, self.permissions).is_ok() {
                return Ok(());
            }
        }
        self.write(bytes)
    }

    fn replace(&self, path: &Path, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, self.permissions);
        let open = |path: &Path| options.write(true).create_new(true).open(path);
        let file = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder_of(path), open)?;
        if let Ok(old) = fs::metadata(path) {
            file.as_file().set_permissions(self.permissions_in_place_of(&old))?;
        }
        fill(file.as_file(), contents)?;
        file.persist(path).map_err(|error| error.error)?;
        Ok(())
    }

    /// Those of the old file, and for a program, the permission to run it for whoever may read it.
    #[cfg(unix)]
    fn permissions_in_place_of(&self, old: &fs::Metadata) -> fs::Permissions {
        let old = permission_bits(old);
        std::os::unix::fs::PermissionsExt::from_mode(old | (old >> 2 & self.permissions & 0o111))
    }

    #[cfg(not(unix))]
    fn permissions_in_place_of(&self, old: &fs::Metadata) -> fs::Permissions {
        old.permissions()
    }
}

#[cfg(unix)]
fn permission_bits(file: &fs::Metadata) -> u32 {
    std::os::unix::fs::MetadataExt::mode(file) & 0o7777
}

#[cfg(not(unix))]
fn permission_bits(_: &fs::Metadata) -> u32 {
    0o666
}

fn fill(out: impl Write, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(out);
    contents(&mut out)?;
    Ok(out.flush()?)
}
