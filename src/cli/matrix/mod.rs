//! `bcshift matrix`.

mod baseline;
mod grid;
mod html;
mod judge;
mod junit;
mod table;
mod trial;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;

use self::grid::Grid;
use self::judge::{Installation, Judge};
use self::trial::Column;
use super::files::{self, Destination, TextFormat, discover};
use super::settings::Settings;
use super::{FAILURE, SUCCESS, say};
use crate::{Error, Target};

/// Convert every file to every target, read each back, and print the grid of outcomes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bcshift matrix corpus --to 3.2,7,14,22
  bcshift matrix corpus --to 7,14 --llvm 14=/usr/lib/llvm-14/bin --html matrix.html
  bcshift matrix corpus --to 7,14 --save baseline.json
  bcshift matrix corpus --to 7,14 --baseline baseline.json --junit results.xml

The exit status is 1 if a file is unreadable or an output is broken or rejected; a refusal is only an outcome.
With --baseline, it is 1 if a cell got worse, or is new and has one of those three outcomes.")]
pub struct Arguments {
    /// Folders to search for bitcode, or files
    #[arg(required = true, value_name = "CORPUS")]
    corpus: Vec<PathBuf>,
    /// The targets, with commas between them
    #[arg(long, required = true, value_delimiter = ',', value_name = "TARGETS")]
    to: Vec<Target>,
    /// Also take the *.ll files in the folders
    #[arg(long)]
    include_ll: bool,
    #[command(flatten)]
    settings: Settings,
    /// Have the LLVM in FOLDER verify each output for TARGET; may be repeated
    #[arg(long, value_name = "TARGET=FOLDER")]
    llvm: Vec<Installation>,
    /// How long LLVM may take over one file
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// Record the run, for use with --baseline
    #[arg(long, value_name = "BASELINE.json")]
    save: Option<PathBuf>,
    /// Name each file and target that got worse since this run was recorded
    #[arg(long, value_name = "BASELINE.json")]
    baseline: Option<PathBuf>,
    /// Write a JUnit report, with one test for each file and target
    #[arg(long, value_name = "FILE.xml")]
    junit: Option<PathBuf>,
    /// Write the grid as one self-contained page, with filters and each cell's reasons
    #[arg(long, value_name = "FILE.html")]
    html: Option<PathBuf>,
    /// Print the totals and the failures, but not a row for each file
    #[arg(long)]
    summary: bool,
}

struct Reports {
    baseline: Option<Destination>,
    junit: Option<Destination>,
    html: Option<Destination>,
}

impl Arguments {
    pub fn run(self, parallel: bool) -> Result<u8> {
        let columns = self.columns()?;
        let baseline = self.baseline.as_deref().map(baseline::load).transpose()?;
        let inputs = self.inputs(baseline.as_ref())?;

        let reports = self.reports(&inputs)?;

        let progress = ProgressBar::new(inputs.len() as u64);
        let row = |(name, path): (String, PathBuf)| trial::row(name, &path, &columns).inspect(|_| progress.inc(1));
        let rows: Result<_> =
            if parallel { inputs.into_par_iter().map(row).collect() } else { inputs.into_iter().map(row).collect() };
        progress.finish_and_clear();
        let mut grid = Grid::new(columns.iter().map(|column| column.options.target.to_string()).collect(), rows?);

        // Serialized first, so that it holds this run alone.
        let new_baseline = baseline::to_json(&grid)?;
        let missing = baseline.as_ref().map(|baseline| baseline::compare(baseline, &mut grid));
        let has_failed = grid.cells().any(|(_, _, cell)| cell.fails());
        match &reports.baseline {
            Some(file) if has_failed && self.saves_over_baseline() => {
                say(format_args!("{} stays as it is, since this run fails against it", file.path().display()));
            }
            Some(file) => file.write(new_baseline.as_bytes())?,
            None => {}
        }
        if let Some(file) = &reports.junit {
            file.write(junit::report(&grid)?.as_bytes())?;
        }
        if let Some(file) = &reports.html {
            file.write(html::page(&grid)?.as_bytes())?;
        }
        let mut out = io::BufWriter::new(io::stdout().lock());
        table::print(&mut out, &grid, !self.summary)?;
        if let Some(missing) = missing {
            table::print_changes(&mut out, &grid, &missing)?;
        }
        out.flush()?;
        Ok(if has_failed { FAILURE } else { SUCCESS })
    }

    fn saves_over_baseline(&self) -> bool {
        self.save.as_ref().zip(self.baseline.as_ref()).is_some_and(|(new, old)| files::is_same_file(new, old))
    }

    fn reports(&self, inputs: &[(String, PathBuf)]) -> Result<Reports> {
        let mut guard = self.settings.guard();
        let baseline = self.baseline.iter().filter(|_| !self.saves_over_baseline());
        inputs.iter().map(|(_, path)| path).chain(baseline).for_each(|path| guard.protect(path));
        let mut claim = |flag, path: &Option<PathBuf>, format| -> Result<_> {
            let Some(path) = path else { return Ok(None) };
            let destination = guard.text(flag, path, format)?;
            destination.check_folder()?;
            Ok(Some(destination))
        };
        Ok(Reports {
            baseline: claim("--save", &self.save, TextFormat::Json)?,
            junit: claim("--junit", &self.junit, TextFormat::Markup)?,
            html: claim("--html", &self.html, TextFormat::Markup)?,
        })
    }

    fn columns(&self) -> Result<Vec<Column>> {
        if let Some(Installation { target, .. }) = self.llvm.iter().find(|llvm| !self.to.contains(&llvm.target)) {
            return Err(
                Error::usage(format_args!("--llvm names {target}, which is not among the targets of --to")).into()
            );
        }
        let column = |target: &Target| {
            let llvm = self.llvm.iter().rfind(|llvm| llvm.target == *target);
            let judge = llvm.map(|llvm| Judge::new(llvm, Duration::from_secs(self.timeout.into()))).transpose()?;
            // The files keep every thread busy, so each is converted on one.
            Ok(Column { options: self.settings.options(target.clone(), false)?, judge })
        };
        let distinct = self.to.iter().enumerate().filter(|&(position, target)| !self.to[..position].contains(target));
        distinct.map(|(_, target)| column(target)).collect()
    }

    /// Each file with the name of its row: its path inside the corpus or, if there are several, as it was given.
    fn inputs(&self, baseline: Option<&Grid>) -> Result<Vec<(String, PathBuf)>> {
        let named = |discover::Found { path, relative }| {
            (grid::file_name(if self.corpus.len() == 1 { &relative } else { &path }), path)
        };
        let mut inputs: Vec<_> = discover::find(&self.corpus, self.include_ll)?.into_iter().map(named).collect();
        // A search by content passes over a file that has stopped being bitcode, which is the worst that can befall it.
        for row in baseline.iter().flat_map(|baseline| &baseline.files) {
            inputs.extend(self.locate(Path::new(&row.name)).map(|path| (row.name.clone(), path)));
        }
        inputs.sort_by(|one, other| one.0.cmp(&other.0));
        inputs.dedup_by(|later, first| later.0 == first.0);
        let corpus: Vec<_> = self.corpus.iter().map(|path| files::name(path)).collect();
        ensure!(!inputs.is_empty(), "found no bitcode in {}", corpus.join(" or "));
        Ok(inputs)
    }

    /// The file of the corpus that a row is named after, if it is still there.
    fn locate(&self, name: &Path) -> Option<PathBuf> {
        let path = if let [only] = self.corpus.as_slice() { only.join(name) } else { name.to_owned() };
        let holds = |root: &PathBuf| path.strip_prefix(root).is_ok_and(|rest| rest.iter().all(|part| part != ".."));
        (self.corpus.iter().any(holds) && path.is_file()).then_some(path)
    }
}
