//! Decides whether a path may be written. Every command asks before it writes anything.
//!
//! No destination may be an input or another destination. Beyond that, what may be replaced depends on how surely the
//! user meant it: anything for `-o`, a file of its own format for a report, and bcshift's own files in a folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Result;
use hashbrown::{HashMap, HashSet};

use super::destination::{Destination, Route};
use super::identity::{self, Identity};
use super::{folder_of, is_stream, read_head, thin_members};
use crate::Error;
use crate::container::{Kind, thin};

#[derive(Default)]
pub struct Guard {
    inputs: HashSet<Identity>,
    /// By file, the flag that it has been given to.
    taken: HashMap<Identity, &'static str>,
    /// A batch has many new files in few folders.
    resolved_folders: HashMap<PathBuf, PathBuf>,
}

#[derive(Clone, Copy)]
pub enum TextFormat {
    Json,
    /// HTML or XML.
    Markup,
    Assembly,
}

impl TextFormat {
    /// Whether a file that starts like this may be an earlier one of this format, or is empty.
    fn could_be(self, head: &[u8]) -> bool {
        let text = head.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(head).trim_ascii_start();
        match (self, text.first()) {
            (_, None) | (Self::Json, Some(b'{')) | (Self::Markup, Some(b'<')) => true,
            (Self::Assembly, _) => Kind::of(head) == Kind::Other && !head.contains(&0),
            _ => false,
        }
    }
}

impl Guard {
    /// Notes a file that the command reads. Only the destinations that are asked for afterwards are held against it.
    pub fn protect(&mut self, input: &Path) {
        if is_stream(input) {
            return self.inputs.extend(identity::behind_stream(io::stdin()));
        }
        self.inputs.insert(Identity::of(input));
        // Looking into a pipe would take its contents away.
        if input.is_file() && read_head(input).is_ok_and(|head| thin::is_thin(&head)) {
            let members = fs::read(input).ok().and_then(|archive| thin_members(input, &archive).ok());
            self.inputs.extend(members.iter().flatten().map(|member| Identity::of(member)));
        }
    }

    /// For bitcode that the user has named a file for.
    pub fn bitcode(&mut self, flag: &'static str, path: &Path) -> Result<Destination> {
        let destination = self.claim(flag, path)?;
        if destination.is_terminal() {
            return Err(usage("bitcode is not for a terminal; name a file with -o, or redirect the output"));
        }
        Ok(destination)
    }

    /// For a conversion to assembly that the user has named a file for.
    pub fn assembly(&mut self, flag: &'static str, path: &Path) -> Result<Destination> {
        self.claim(flag, path)
    }

    /// For a report or other text. When its name is forgotten, as in `--report *.bc`, it gets that of a user's file.
    pub fn text(&mut self, flag: &'static str, path: &Path, format: TextFormat) -> Result<Destination> {
        let destination = self.claim(flag, path)?;
        let is_bitcode_name = path.extension().is_some_and(|ending| ending == "bc");
        let may_replace = |old: &Path| !is_bitcode_name && read_head(old).is_ok_and(|head| format.could_be(&head));
        let is_broken_link = is_bitcode_name && path.is_symlink();
        if is_broken_link || destination.replaced_file().is_some_and(|old| !may_replace(old)) {
            let path = path.display();
            return Err(usage(format!(
                "{flag} would replace {path}, which is another kind of file; choose another name"
            )));
        }
        Ok(destination)
    }

    /// For a file in an output folder, whose name the user has not chosen. `may_replace` is asked if one is there.
    pub fn in_folder(&mut self, path: &Path, may_replace: impl FnOnce() -> bool) -> Result<Destination> {
        const FLAG: &str = "--out-dir";
        if path.symlink_metadata().is_err() {
            let folder = folder_of(path);
            let folder = self.resolved_folders.entry_ref(folder).or_insert_with(|| identity::resolved(folder));
            let file = folder.join(path.file_name().unwrap_or_default());
            // `new/../old` leads nowhere until `new` has been created.
            if folder_of(path).is_dir() || file.symlink_metadata().is_err() {
                self.take(FLAG, path, Identity::Path(file.clone()))?;
                return Ok(Destination::new(path, Route::File(file)));
            }
            return self.in_folder(&file, may_replace);
        }
        let destination = self.claim(FLAG, path)?;
        // Nothing can replace a folder, so the attempt will fail by itself.
        if !path.is_dir() && !may_replace() {
            let path = path.display();
            return Err(usage(format!(
                "{path} was not written by bcshift and would be overwritten; choose another {FLAG}, or add --overwrite"
            )));
        }
        Ok(destination)
    }

    fn claim(&mut self, flag: &'static str, path: &Path) -> Result<Destination> {
        let stdout = identity::behind_stream(io::stdout());
        let identity = match is_stream(path) {
            true => stdout.clone().unwrap_or(Identity::Path(path.into())),
            false => Identity::of(&last_of_links(path)),
        };
        let is_special = fs::metadata(path).is_ok_and(|file| !file.is_file());
        // A new file renamed over a stream's would be cut off from all else that is written to the stream.
        let route = match &identity {
            _ if is_stream(path) || Some(&identity) == stdout.as_ref() => Route::Stdout,
            own if Some(own) == identity::behind_stream(io::stderr()).as_ref() => Route::Stderr,
            _ if is_special || identity::is_descriptor(path) => Route::Append,
            _ => Route::File(last_of_links(path)),
        };
        let destination = Destination::new(path, route);
        // A terminal or a socket is both standard input and output, and nothing is lost in it.
        if !destination.is_device() {
            self.take(flag, path, identity)?;
        }
        Ok(destination)
    }

    fn take(&mut self, flag: &'static str, path: &Path, identity: Identity) -> Result<()> {
        let name = if is_stream(path) { Path::new("standard output") } else { path }.display();
        if self.inputs.contains(&identity) {
            return Err(usage(format!("{name} is an input and would be overwritten; choose another {flag}")));
        }
        match self.taken.insert(identity, flag) {
            Some(other) => Err(usage(format!("{name} would be written twice, for {other} and for {flag}"))),
            None => Ok(()),
        }
    }
}

/// Through a symbolic link, the file that it leads to is written. The link to a pipe's descriptor leads to no name.
fn last_of_links(path: &Path) -> PathBuf {
    let last = identity::link_chain(path).last().filter(|last| last.exists() || !path.exists());
    last.unwrap_or_else(|| path.into())
}

fn usage(message: impl std::fmt::Display) -> anyhow::Error {
    Error::usage(message).into()
}
