//! Fills the grid: takes each file to each target, and holds the cells against the baseline's.

use std::collections::BTreeMap;

use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::compare::compare;
use super::corpus::Input;
use super::grid::{Comparison, Entry, Grid, Row};
use crate::Release;
use crate::cli::files;
use crate::cli::trial::{Bench, Cell, Column, Digest, Grade, Subject};
use crate::convert::convert_for_each;

pub struct Filler<'a> {
    bench: &'a Bench<'a>,
    columns: &'a [Column],
    /// For each target, and each release that might run an input.
    setups: BTreeMap<String, Digest>,
    /// Those of the run whose checks may be taken over.
    earlier_setups: BTreeMap<String, Digest>,
    parallel: bool,
}

impl<'a> Filler<'a> {
    pub fn new(bench: &'a Bench, columns: &'a [Column], reusable: Option<&Grid>, parallel: bool) -> Self {
        let references = Release::all().filter_map(|release| bench.reference_for(release)).map(Into::into);
        let mut setups = BTreeMap::new();
        for target in columns.iter().map(|column| column.target().clone()).chain(references) {
            if !setups.contains_key(&target.to_string()) {
                setups.extend(bench.setup(&target).map(|setup| (target.to_string(), setup)));
            }
        }
        let earlier_setups = reusable.map(|grid| grid.setups.clone()).unwrap_or_default();
        Self { bench, columns, setups, earlier_setups, parallel }
    }

    pub fn grid(mut self, inputs: &[Input]) -> Result<Grid> {
        let progress = ProgressBar::new((inputs.len() * self.columns.len()) as u64);
        // Threads share a row only when there are too few to go round: one that waits for a cell starts another row.
        let shares_rows = self.parallel && inputs.len() < 4 * rayon::current_num_threads();
        let rows = each(inputs.iter().collect(), self.parallel, |input| self.row(input, shares_rows, &progress));
        progress.finish_and_clear();
        let files = rows?;
        let targets: Vec<_> = self.columns.iter().map(|column| column.target().to_string()).collect();
        let references: Vec<_> = files.iter().filter_map(|row| Some(row.reference?.to_string())).collect();
        self.setups.retain(|name, _| targets.contains(name) || references.contains(name));
        Ok(Grid { version: Grid::FORMAT_VERSION, root: None, targets, setups: self.setups, files })
    }

    fn row(&self, input: &Input, parallel: bool, progress: &ProgressBar) -> Result<Row> {
        let options: Vec<_> = self.columns.iter().map(|column| &column.options).collect();
        let file = files::read_unnamed(&input.path);
        let mut row = Row {
            name: input.name.clone(),
            release: None,
            input: file.as_ref().ok().map(|file| Digest::of([file])),
            reference: None,
            cells: BTreeMap::new(),
        };
        let cells = match file.and_then(|file| Ok((convert_for_each(&file, &options)?, file))) {
            Ok((outcomes, file)) => {
                row.release = outcomes.iter().find_map(|outcome| match outcome {
                    Ok(converted) => Some(converted.report.source),
                    Err(error) => Some(error.report()?.source),
                });
                let source = row.release.unwrap_or(Release::LATEST);
                row.reference = self.bench.reference_for(source);
                let subject = Subject::new(self.bench, self.columns, &input.path, &file, source);
                each(self.columns.iter().zip(outcomes).collect(), parallel, |(column, outcome)| {
                    subject.cell(column, outcome, self.reusable(input, &row, column)).inspect(|_| progress.inc(1))
                })?
            }
            Err(error) => {
                progress.inc(self.columns.len() as u64);
                vec![Cell::new(Grade::Unreadable, &format!("{error:#}")); self.columns.len()]
            }
        };
        for (column, cell) in self.columns.iter().zip(cells) {
            let baseline = self.comparison(input, &row, column, &cell);
            row.cells.insert(column.target().to_string(), Entry { cell, baseline });
        }
        Ok(row)
    }

    /// The baseline's cell, if it was checked with the same tools against the same result.
    fn reusable<'b>(&self, input: &Input<'b>, row: &Row, column: &Column) -> Option<&'b Cell> {
        let earlier = input.earlier?;
        let target = column.target().to_string();
        let is_same_setup =
            |name: &str| self.setups.get(name).is_some_and(|own| self.earlier_setups.get(name) == Some(own));
        let is_same_reference = row.reference.is_none_or(|release| {
            earlier.reference == Some(release) && earlier.input == row.input && is_same_setup(&release.to_string())
        });
        Some(&earlier.cells.get(&target)?.cell).filter(|_| is_same_setup(&target) && is_same_reference)
    }

    fn comparison(&self, input: &Input, row: &Row, column: &Column, cell: &Cell) -> Option<Comparison> {
        let earlier = input.earlier?;
        let old = &earlier.cells.get(&column.target().to_string())?.cell;
        let is_same_input = earlier.input.as_ref().map(|digest| Some(digest) == row.input.as_ref());
        let is_reused = self.reusable(input, row, column).is_some() && old.check.is_some() && old.output == cell.output;
        Some(Comparison { is_reused, ..compare(old, cell, is_same_input) })
    }
}

fn each<T: Send, R: Send>(items: Vec<T>, parallel: bool, job: impl Fn(T) -> Result<R> + Send + Sync) -> Result<Vec<R>> {
    match parallel {
        true => items.into_par_iter().with_max_len(1).map(job).collect(),
        false => items.into_iter().map(job).collect(),
    }
}
