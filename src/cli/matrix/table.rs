//! The grid for a terminal.

use std::io::{self, Write};

use clap::ValueEnum;
use strum::VariantArray;

use super::grid::{Change, Entry, Grid};
use crate::cli::trial::{Cell, Check, Grade, Stage, visible};

/// Prints a row for each file, the totals, and the cells that fail the run with all that is known of them. A summary
/// has no rows, and one line for each of those cells.
pub fn print(out: &mut impl Write, grid: &Grid, is_summary: bool) -> io::Result<()> {
    if !is_summary {
        let mut rows = vec![("file".to_owned(), grid.targets.clone())];
        for row in &grid.files {
            let outcomes = grid.entries_of(row).map(|(_, entry)| entry.cell.outcome.to_string());
            rows.push((row.name.clone(), outcomes.collect()));
        }
        print_rows(out, &rows)?;
        writeln!(out)?;
    }
    print_rows(out, &totals(grid))?;

    for (position, (file, target, entry)) in grid.entries().filter(|(_, _, entry)| entry.fails()).enumerate() {
        let gap = if position == 0 { "\n" } else { "" };
        let lead = if entry.baseline.is_some() { "worse" } else { "failed" };
        let verdict = entry.verdict();
        writeln!(out, "{gap}{lead}: {file} to {target}: {verdict}")?;
        let lines = entry.cell.check.iter().filter(|_| !is_summary).flat_map(Check::lines);
        for line in lines.filter(|line| !verdict.ends_with(&format!(": {line}"))) {
            writeln!(out, "    {}", visible(line))?;
        }
    }
    Ok(())
}

fn totals(grid: &Grid) -> Vec<(String, Vec<String>)> {
    let total = |title: String, counts: &dyn Fn(&Cell) -> bool| {
        let count = |target| {
            grid.files.iter().filter(|row| row.cells.get(target).is_some_and(|entry| counts(&entry.cell))).count()
        };
        let totals: Vec<_> = grid.targets.iter().map(count).collect();
        totals.iter().any(|&total| total != 0).then(|| (title, totals.iter().map(usize::to_string).collect()))
    };
    let mut totals = vec![("total".to_owned(), grid.targets.clone())];
    totals.extend(Grade::VARIANTS.iter().filter_map(|&grade| total(grade.to_string(), &|cell| cell.outcome == grade)));
    for &stage in Stage::value_variants() {
        let title = match stage {
            Stage::Run => "run with the right result".into(),
            _ => format!("{} by LLVM", stage.participle()),
        };
        totals.extend(total(title, &|cell| cell.passed() == Some(stage) && !cell.outcome.is_failure()));
    }
    totals
}

/// Sums up the comparison with a baseline.
pub fn print_changes(out: &mut impl Write, grid: &Grid, missing: &[&str]) -> io::Result<()> {
    writeln!(out)?;
    for (file, target, entry) in grid.entries().filter(|(_, _, entry)| entry.change() == Some(Change::Changed)) {
        writeln!(out, "changed: {file} to {target}: {}", entry.verdict())?;
    }
    for name in missing {
        writeln!(out, "no longer in the corpus: {}", visible(name))?;
    }
    let count = |counts: &dyn Fn(&Entry) -> bool| grid.entries().filter(|(_, _, entry)| counts(entry)).count();
    let reused = count(&|entry| entry.baseline.as_ref().is_some_and(|baseline| baseline.is_reused));
    if reused > 0 {
        writeln!(out, "not checked again, since nothing has changed for them: {reused} (see --rerun)")?;
    }
    let with = |change| count(&|entry| entry.change() == change);
    let [worse, better, changed, same] =
        [Change::Worse, Change::Better, Change::Changed, Change::Same].map(|change| with(Some(change)));
    let changed = if changed > 0 { format!(", {changed} changed") } else { String::new() };
    writeln!(out, "against the baseline: {worse} worse, {better} better, {same} the same, {} new{changed}", with(None))
}

fn print_rows(out: &mut impl Write, rows: &[(String, Vec<String>)]) -> io::Result<()> {
    /// One long name should not push every row off the screen.
    const TITLE_COLUMNS: usize = 72;
    let title_width = rows.iter().map(|(title, _)| title.chars().count()).max().unwrap_or(0).min(TITLE_COLUMNS);
    let cell_width = rows.iter().flat_map(|(_, cells)| cells).map(String::len).max().unwrap_or(0);
    rows.iter().try_for_each(|(title, cells)| {
        let cells: String = cells.iter().map(|cell| format!("  {cell:cell_width$}")).collect();
        writeln!(out, "{title:title_width$}{}", cells.trim_end())
    })
}
