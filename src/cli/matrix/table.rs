//! The grid for a terminal.

use std::cmp::Ordering;
use std::io::{self, Write};

use strum::VariantArray;

use super::grid::{Cell, Grade, Grid};

/// Prints a row for each file if asked to, then the totals, then the cells that fail the run.
pub fn print(out: &mut impl Write, grid: &Grid, shows_files: bool) -> io::Result<()> {
    let heading = |title: &str| (title.to_owned(), grid.targets.clone());
    if shows_files {
        let rows = grid.files.iter().map(|row| {
            (row.name.clone(), grid.cells_of(row).map(|(_, cell)| cell.outcome.to_string()).collect::<Vec<_>>())
        });
        print_rows(out, &[heading("file")].into_iter().chain(rows).collect::<Vec<_>>())?;
        writeln!(out)?;
    }
    let total = |title: String, counts: &dyn Fn(&Cell) -> bool| {
        let count = |target| grid.files.iter().filter(|row| row.cells.get(target).is_some_and(counts)).count();
        let totals: Vec<_> = grid.targets.iter().map(count).collect();
        totals.iter().any(|&total| total != 0).then(|| (title, totals.iter().map(usize::to_string).collect()))
    };
    let mut totals = vec![heading("total")];
    totals.extend(Grade::VARIANTS.iter().filter_map(|&grade| total(grade.to_string(), &|cell| cell.outcome == grade)));
    totals.extend(total("verified by LLVM".into(), &|cell| cell.verified));
    print_rows(out, &totals)?;

    for (position, (file, target, cell)) in grid.cells().filter(|(_, _, cell)| cell.fails()).enumerate() {
        let (gap, lead) = (if position == 0 { "\n" } else { "" }, if cell.was.is_some() { "worse" } else { "failed" });
        writeln!(out, "{gap}{lead}: {file} to {target}: {}", cell.verdict())?;
    }
    Ok(())
}

/// Sums up the comparison with a baseline.
pub fn print_changes(out: &mut impl Write, grid: &Grid, missing: &[&str]) -> io::Result<()> {
    writeln!(out)?;
    missing.iter().try_for_each(|name| writeln!(out, "no longer in the corpus: {}", name.escape_debug()))?;
    let count =
        |change| grid.cells().filter(|(_, _, cell)| cell.was.map(|was| cell.outcome.cmp(&was)) == change).count();
    let [worse, better, same] = [Ordering::Greater, Ordering::Less, Ordering::Equal].map(|order| count(Some(order)));
    writeln!(out, "against the baseline: {worse} worse, {better} better, {same} the same, {} new", count(None))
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
