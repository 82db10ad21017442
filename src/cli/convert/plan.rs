//! Decides which files a batch converts and where each goes, before anything is written.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::Arguments;
use crate::cli::files::discover::{Findings, Found, Root, Search};
use crate::cli::files::{self, list};
use crate::{Error, Options};

pub struct Plan<'a> {
    pub folder: &'a Path,
    pub targets: &'a [Options],
    pub inputs: Vec<Found>,
    /// Files in the searched folders that hold no bitcode.
    pub others: Vec<PathBuf>,
}

impl<'a> Plan<'a> {
    pub fn new(arguments: &Arguments, folder: &'a Path, targets: &'a [Options], parallel: bool) -> Result<Self> {
        if arguments.inputs.iter().any(|input| files::is_stream(input)) {
            return Err(Error::usage("standard input has no name to give an output; use -o, or --files-from -").into());
        }
        let listed = arguments.files_from.as_deref().map(list::read).transpose()?.unwrap_or_default();
        let roots = arguments.inputs.iter().map(|input| Root::named(input)).chain(listed);
        let search = Search { takes_containers: true, excluded: fs::canonicalize(folder).ok(), parallel };
        let Findings { found: mut inputs, others } = search.run(roots);
        inputs.dedup_by(|one, other| one.relative == other.relative && is_same_file(&one.path, &other.path));
        match others.len() {
            _ if !inputs.is_empty() => {}
            0 => bail!("there are no files to convert"),
            count => bail!("there is nothing to convert: none of the files found ({count}) holds bitcode"),
        }
        let plan = Self { folder, targets, inputs, others };
        plan.check_outputs()?;
        Ok(plan)
    }

    /// Where an input goes inside the output folder.
    pub fn output(&self, input: &Found, options: &Options) -> PathBuf {
        match self.targets {
            [_] => input.relative.clone(),
            _ => Path::new(&options.target.to_string()).join(&input.relative),
        }
    }

    fn check_outputs(&self) -> Result<(), Error> {
        // Sorted by components, a file is right before any that would need it to be a folder.
        let clash = self.inputs.windows(2).find(|pair| pair[1].relative.starts_with(&pair[0].relative));
        if let Some([one, other]) = clash {
            return Err(Error::usage(format_args!(
                "{} and {} would both land on {}; name a folder that holds both, or convert them separately",
                one.path.display(),
                other.path.display(),
                self.folder.join(self.output(one, &self.targets[0])).display()
            )));
        }
        if self.folder.read_dir().ok().is_none_or(|mut entries| entries.next().is_none()) {
            return Ok(());
        }
        let originals: hashbrown::HashSet<_> =
            self.inputs.iter().filter_map(|input| fs::canonicalize(&input.path).ok()).collect();
        let outputs =
            self.inputs.iter().flat_map(|input| self.targets.iter().map(|options| self.output(input, options)));
        let mut paths = outputs.map(|output| self.folder.join(output));
        match paths.find(|path| fs::canonicalize(path).is_ok_and(|path| originals.contains(&path))) {
            Some(path) => Err(Error::usage(format_args!(
                "{} is an input and would be overwritten; choose another --out-dir",
                path.display()
            ))),
            None => Ok(()),
        }
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((fs::canonicalize(one), fs::canonicalize(other)), (Ok(one), Ok(other)) if one == other)
}
