//! `bcshift matrix`.

mod baseline;
mod compare;
mod corpus;
mod grid;
mod html;
mod junit;
mod rows;
mod table;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use self::corpus::{Corpus, Input};
use self::grid::Grid;
use self::rows::Filler;
use super::files::{self, Destination, TextFormat};
use super::settings::Settings;
use super::trial::{self, Bench, Column, Stage};
use super::{FAILURE, SUCCESS, say};
use crate::Target;

/// Convert every file to every target, have real LLVM check or run each output, and print the grid of outcomes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bcshift matrix corpus --to 3.2,7,14,22
  bcshift matrix corpus --llvm auto --html matrix.html
  bcshift matrix corpus --to 7,14,22 --llvm-root ~/llvm --check run --save baseline.json
  bcshift matrix corpus --to 7,14,22 --llvm-root ~/llvm --check run --baseline baseline.json --junit results.xml

The exit status is 1 if a file is unreadable or an output fails a check; a refusal is only an outcome.
With --baseline, it is 1 if a cell got worse, or is new and fails.")]
pub struct Arguments {
    /// Folders to search for bitcode, or files
    #[arg(required = true, value_name = "CORPUS")]
    corpus: Vec<PathBuf>,
    /// The targets, with commas between them [default: each LLVM that is found]
    #[arg(long, required_unless_present_any = ["llvm", "llvm_root"], value_delimiter = ',', value_name = "TARGETS")]
    to: Vec<Target>,
    /// Also take the *.ll files in the folders
    #[arg(long)]
    include_ll: bool,
    #[command(flatten)]
    settings: Settings,
    /// Record the run, for use with --baseline
    #[arg(long, value_name = "BASELINE.json")]
    save: Option<PathBuf>,
    /// Name each file and target that has changed or got worse since this run was recorded
    #[arg(long, value_name = "BASELINE.json")]
    baseline: Option<PathBuf>,
    /// Check every output again, even if it and the tools are as they were for the baseline
    #[arg(long, requires = "baseline")]
    rerun: bool,
    /// Write a JUnit report, with one test for each file and target
    #[arg(long, value_name = "FILE.xml")]
    junit: Option<PathBuf>,
    /// Write the grid as one self-contained page, with filters and each cell's reasons
    #[arg(long, value_name = "FILE.html")]
    html: Option<PathBuf>,
    /// Print the totals and a line for each failure, but not a row for each file
    #[arg(long)]
    summary: bool,
    #[command(flatten)]
    trial: trial::Flags,
}

struct Reports {
    baseline: Option<Destination>,
    junit: Option<Destination>,
    html: Option<Destination>,
}

impl Arguments {
    pub fn run(self, parallel: bool) -> Result<u8> {
        let bench = Bench::new(&self.trial, &self.settings)?;
        let columns = bench.columns(&self.to)?;
        let baseline = self.baseline.as_deref().map(baseline::load).transpose()?;
        let mut corpus = Corpus::find(&self.corpus, self.include_ll)?;
        let with_path = baseline.as_ref().zip(self.baseline.as_deref());
        let missing = with_path.map(|(baseline, path)| corpus.pair(baseline, path)).transpose()?;
        corpus.check_not_empty()?;
        if let Some((baseline, path)) = with_path {
            check_overlap(baseline, path, &corpus.inputs, &columns)?;
        }
        let reports = self.reports(&corpus.inputs)?;

        let reusable = baseline.as_ref().filter(|_| !self.rerun);
        let grid = Filler::new(&bench, &columns, reusable, parallel).grid(&corpus.inputs)?;
        let untried = Some(bench.stage).filter(|&stage| bench.insists() && !grid.has_tried(stage));
        drop(bench);

        let has_failed = untried.is_some() || grid.entries().any(|(_, _, entry)| entry.fails());
        match &reports.baseline {
            Some(file) if has_failed && self.saves_over_baseline() => {
                say(format_args!("{} stays as it is, since this run fails against it", file.path().display()));
            }
            Some(file) => file.write(baseline::to_json(&grid, &corpus.root, file.path())?.as_bytes())?,
            None => {}
        }
        if let Some(file) = &reports.junit {
            file.write(junit::report(&grid)?.as_bytes())?;
        }
        if let Some(file) = &reports.html {
            file.write(html::page(&grid, has_failed)?.as_bytes())?;
        }
        let mut out = io::BufWriter::new(io::stdout().lock());
        table::print(&mut out, &grid, self.summary)?;
        if let Some(missing) = missing {
            table::print_changes(&mut out, &grid, &missing)?;
        }
        out.flush()?;
        match untried {
            Some(stage) => Err(nothing_tried(&grid, stage)),
            None => Ok(if has_failed { FAILURE } else { SUCCESS }),
        }
    }

    fn saves_over_baseline(&self) -> bool {
        self.save.as_ref().zip(self.baseline.as_ref()).is_some_and(|(new, old)| files::is_same_file(new, old))
    }

    fn reports(&self, inputs: &[Input]) -> Result<Reports> {
        let mut guard = self.settings.guard();
        let baseline = self.baseline.iter().filter(|_| !self.saves_over_baseline());
        inputs.iter().map(|input| &input.path).chain(baseline).for_each(|path| guard.protect(path));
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
}

/// A baseline that has none of the cells would pass whatever has become of them.
fn check_overlap(baseline: &Grid, path: &Path, inputs: &[Input], columns: &[Column]) -> Result<()> {
    let path = files::name(path);
    if inputs.iter().all(|input| input.earlier.is_none()) {
        let example = baseline.files.first().map(|row| format!(", such as {}", row.name)).unwrap_or_default();
        bail!("the baseline {path} matches no row: it is of other files{example}");
    }
    if !columns.iter().any(|column| baseline.targets.contains(&column.target().to_string())) {
        bail!("the baseline {path} matches no column: its targets are {}", baseline.targets.join(","));
    }
    Ok(())
}

fn nothing_tried(grid: &Grid, stage: Stage) -> anyhow::Error {
    let example = grid.entries().find_map(|(file, _, entry)| {
        let reason = entry.cell.check.as_ref().and_then(|check| check.messages.last())?;
        Some(format!("; {file}: {reason}"))
    });
    anyhow::anyhow!("no output could be {}{}", stage.participle(), example.unwrap_or_default())
}
