//! `bcshift bisect`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::settings::Settings;
use super::trial::{self, Bench, Cell, Check, Column, Grade, Stage, Subject};
use super::{FAILURE, SUCCESS, files};
use crate::{Error, Release};

/// Find the two neighbouring releases between which a file's outcome changes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bcshift bisect prog.bc --llvm-root ~/llvm --check run
  bcshift bisect prog.bc --llvm-root ~/llvm --check compile --oldest 11 --newest 18
  bcshift bisect kernel.bc

Without any LLVM, it finds where the conversion's own outcome changes.
The exit status is 0 if a change is found, and 1 if there is none.")]
pub struct Arguments {
    /// A file of bitcode or assembly
    #[arg(value_name = "FILE")]
    input: PathBuf,
    /// The releases to search, with commas between them [default: each LLVM that is found, or else all]
    #[arg(long, value_delimiter = ',', value_name = "RELEASES")]
    to: Vec<Release>,
    /// Leave out the releases before this one
    #[arg(long, value_name = "RELEASE")]
    oldest: Option<Release>,
    /// Leave out the releases after this one
    #[arg(long, value_name = "RELEASE")]
    newest: Option<Release>,
    /// Try every release, so as to find a change that a later release takes back
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    trial: trial::Flags,
}

impl Arguments {
    pub fn run(self) -> Result<u8> {
        ensure!(!files::is_stream(&self.input), Error::usage("name a file, so that each step can be reproduced"));
        let bench = Bench::new(&self.trial, &self.settings)?;
        let columns = self.columns(&bench)?;
        let file = files::read(&self.input)?;
        let report = crate::check(&file, &columns[0].options).with_context(|| files::name(&self.input))?;
        let subject = Subject::new(&bench, &columns, &self.input, &file, report.source);
        let mut search = Search { subject: &subject, columns: &columns, cells: BTreeMap::new() };

        let last = columns.len() - 1;
        search.narrow(0, last)?;
        // Ends that agree, or that differ only by a refusal, say nothing of a fault that came and went.
        let is_between_outputs =
            |newer: usize| search.cells.range(newer - 1..=newer).all(|(_, cell)| cell.output.is_some());
        if self.all || !(1..=last).any(|newer| search.changes_at(newer) && is_between_outputs(newer)) {
            for position in 0..=last {
                search.state(position)?;
            }
        }

        let out = &mut io::stdout().lock();
        let changes: Vec<_> = (1..=last).filter(|&newer| search.changes_at(newer)).collect();
        for &newer in &changes {
            search.explain(out, newer, bench.needs_llvm() || !bench.insists())?;
        }
        if changes.is_empty() {
            writeln!(out, "\nNo change from {} to {}.", columns[0].target(), columns[last].target())?;
            print_check(out, &columns[last], &search.cells[&last])?;
        }
        Ok(if changes.is_empty() { FAILURE } else { SUCCESS })
    }

    /// At least two, oldest first.
    fn columns(&self, bench: &Bench) -> Result<Vec<Column>> {
        let range = self.oldest.unwrap_or(Release::OLDEST)..=self.newest.unwrap_or(Release::LATEST);
        let mut releases = match self.to.as_slice() {
            [] if bench.has_llvm() || bench.needs_llvm() => bench.releases(),
            [] => Release::all().collect(),
            named => named.to_vec(),
        };
        releases.retain(|release| range.contains(release));
        releases.sort();
        releases.dedup();
        let count = releases.len();
        let few = format!("a search needs two releases or more, and has {count}; see --llvm-root and --to");
        ensure!(count > 1, Error::usage(few));
        releases.into_iter().map(|release| bench.column(&release.into())).collect()
    }
}

/// What has to be equal for two releases to count as the same.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// Real LLVM has had the output, so how it was converted does not matter.
    Passed(Option<Stage>),
    Outcome(Grade),
}

impl State {
    fn of(cell: &Cell) -> Self {
        match &cell.check {
            Some(check) if check.failure.is_none() => Self::Passed(check.passed),
            _ => Self::Outcome(cell.outcome),
        }
    }
}

struct Search<'a> {
    subject: &'a Subject<'a>,
    columns: &'a [Column],
    /// By position among the columns, those that have been tried.
    cells: BTreeMap<usize, Cell>,
}

impl Search<'_> {
    fn state(&mut self, position: usize) -> Result<State> {
        if !self.cells.contains_key(&position) {
            let column = &self.columns[position];
            let cell = self.subject.convert_and_try(column)?;
            writeln!(io::stdout(), "{:>4}  {}", column.target(), describe(&cell))?;
            self.cells.insert(position, cell);
        }
        Ok(State::of(&self.cells[&position]))
    }

    /// Halves each range whose ends differ, until they are neighbours.
    fn narrow(&mut self, older: usize, newer: usize) -> Result<()> {
        if self.state(older)? != self.state(newer)? && newer - older > 1 {
            let middle = older.midpoint(newer);
            self.narrow(older, middle)?;
            self.narrow(middle, newer)?;
        }
        Ok(())
    }

    fn changes_at(&self, newer: usize) -> bool {
        let pair = self.cells.get(&(newer - 1)).zip(self.cells.get(&newer));
        pair.is_some_and(|(older, newer)| State::of(older) != State::of(newer))
    }

    /// `depends_on_llvm` is false for a driver that runs without it.
    fn explain(&self, out: &mut impl Write, position: usize, depends_on_llvm: bool) -> Result<()> {
        let [older, newer] = [position - 1, position].map(|position| (&self.columns[position], &self.cells[&position]));
        writeln!(out, "\nThe outcome changes between {} and {}.", older.0.target(), newer.0.target())?;
        for (column, cell) in [older, newer] {
            print_check(out, column, cell)?;
        }
        print_rules(out, older, newer)?;
        if older.1.output.is_none() || newer.1.output.is_none() {
            writeln!(out, "bcshift refuses one of the two, so LLVM has no part in the change.")?;
        } else if depends_on_llvm && older.0.has_llvm() && newer.0.has_llvm() {
            writeln!(out, "{}", self.blame(older, newer)?)?;
        }
        Ok(())
    }

    /// LLVM reads what its predecessors wrote, so the newer one can be given the very file that the older one had.
    fn blame(&self, (older, before): (&Column, &Cell), (newer, after): (&Column, &Cell)) -> Result<String> {
        let crossed = self.subject.convert_and_try(&older.under_llvm_of(newer))?;
        let older = older.target();
        let newer = newer.target();
        let given = format!("Given the output for {older}, LLVM {newer}");
        Ok(match State::of(&crossed) {
            state if state == State::of(after) => format!("{given} does as with its own, so the change is in LLVM."),
            state if state == State::of(before) => {
                format!("{given} does as {older} did, so the change comes with the conversion for {newer}.")
            }
            _ => format!("{given} does neither: {}", describe(&crossed)),
        })
    }
}

fn describe(cell: &Cell) -> String {
    match (State::of(cell), cell.first_reason()) {
        (State::Passed(Some(Stage::Run)), _) => "runs with the right result".into(),
        (State::Passed(stage), _) => stage.map_or("not checked", Stage::participle).into(),
        (State::Outcome(outcome), Some(reason)) if outcome >= Grade::Refused => format!("{outcome}: {reason}"),
        (State::Outcome(outcome), _) => outcome.to_string(),
    }
}

fn print_check(out: &mut impl Write, column: &Column, cell: &Cell) -> io::Result<()> {
    writeln!(out, "{:>4}  {}", column.target(), describe(cell))?;
    // The first message of a failure is in its description, and a check that went well needs no command.
    let check = cell.check.iter().filter(|check| check.passed != Some(check.asked));
    for line in check.flat_map(Check::lines).skip(cell.outcome.is_failure().into()) {
        writeln!(out, "      {line}")?;
    }
    Ok(())
}

fn print_rules(out: &mut impl Write, older: (&Column, &Cell), newer: (&Column, &Cell)) -> io::Result<()> {
    let mut lines = Vec::new();
    for ((column, own), (_, other)) in [(older, newer), (newer, older)] {
        let shared: BTreeSet<_> = other.ids().collect();
        for (grade, id) in own.ids().filter(|finding| !shared.contains(finding)) {
            lines.push(format!("  only for {}: {id} ({grade})", column.target()));
        }
    }
    if lines.is_empty() {
        return writeln!(out, "The same rules apply to both conversions.");
    }
    writeln!(out, "Rules that differ between the two conversions:\n{}", lines.join("\n"))
}
