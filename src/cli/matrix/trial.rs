//! Takes one file to each target.

use std::path::Path;

use anyhow::Result;

use super::grid::{Cell, Grade, Row};
use super::judge::Judge;
use crate::cli::files;
use crate::container::Package;
use crate::convert::{Bitcode, convert_for_each};
use crate::{Converted, Error, Options};

pub struct Column {
    pub options: Options,
    pub judge: Option<Judge>,
}

/// Whatever is wrong with the file is an outcome. This fails only if LLVM cannot be run.
pub fn row(name: String, path: &Path, columns: &[Column]) -> Result<Row> {
    let targets: Vec<_> = columns.iter().map(|column| &column.options).collect();
    let names = targets.iter().map(|options| options.target.to_string());
    let outcomes = match files::read_unnamed(path).and_then(|file| Ok(convert_for_each(&file, &targets)?)) {
        Ok(outcomes) => outcomes,
        Err(error) => {
            let cells = names.map(|target| (target, Cell::new(Grade::Unreadable, [format!("{error:#}")])));
            return Ok(Row { name, release: None, cells: cells.collect() });
        }
    };
    let release = outcomes.iter().find_map(|outcome| match outcome {
        Ok(converted) => Some(converted.report.source),
        Err(error) => Some(error.report()?.source),
    });
    let cells =
        names.zip(outcomes).zip(columns).map(|((target, outcome), column)| Ok((target, cell(outcome, column)?)));
    Ok(Row { name, release, cells: cells.collect::<Result<_>>()? })
}

fn cell(outcome: Result<Converted, Error>, column: &Column) -> Result<Cell> {
    let converted = match outcome {
        Ok(converted) => converted,
        Err(error) => {
            return Ok(error.report().map_or_else(|| Cell::new(Grade::Refused, [error.to_string()]), Cell::of_report));
        }
    };
    let cell = Cell::of_report(&converted.report);
    let mut verdicts = Vec::new();
    let read_back = Package::File(&converted.bytes).for_each_piece(|piece| {
        Bitcode::read_piece(&piece, None, false)?;
        verdicts.extend(column.judge.as_ref().map(|judge| judge.objections(piece.bytes)));
        Ok(())
    });
    if let Err(error) = read_back {
        return Ok(Cell::new(Grade::Broken, [error.to_string()].into_iter().chain(cell.reasons)));
    }
    let objections = verdicts.into_iter().collect::<Result<Vec<_>>>()?.concat();
    if objections.is_empty() {
        return Ok(Cell { verified: column.judge.is_some(), ..cell });
    }
    Ok(Cell::new(Grade::Rejected, objections.into_iter().chain(cell.reasons)))
}
