//! Takes one file to each target.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::grid::{Cell, Grade, Row};
use super::judge::Judge;
use crate::Options;
use crate::convert::Bitcode;

pub struct Column {
    pub options: Options,
    pub judge: Option<Judge>,
}

/// Whatever is wrong with the file is an outcome. This fails only if LLVM cannot be run.
pub fn row(name: String, path: &Path, columns: &[Column]) -> Result<Row> {
    let input = fs::read(path).map_err(anyhow::Error::from).and_then(|bytes| Ok(Bitcode::read(&bytes, false)?));
    let cells = columns.iter().map(|column| {
        let cell = match &input {
            Ok(bitcode) => cell(bitcode.clone(), column)?,
            Err(error) => Cell::new(Grade::Unreadable, [error.to_string()]),
        };
        Ok((column.options.target.to_string(), cell))
    });
    let release = input.as_ref().ok().map(|bitcode| bitcode.modules[0].origin.release());
    Ok(Row { name, release, cells: cells.collect::<Result<_>>()? })
}

fn cell(mut bitcode: Bitcode, column: &Column) -> Result<Cell> {
    let converted = match bitcode.convert(&column.options) {
        Ok(converted) => converted,
        Err(error) => {
            return Ok(error.report().map_or_else(|| Cell::new(Grade::Refused, [error.to_string()]), Cell::of_report));
        }
    };
    drop(bitcode);
    let cell = Cell::of_report(&converted.report);
    if let Err(error) = Bitcode::read(&converted.bytes, false) {
        return Ok(Cell::new(Grade::Broken, [error.to_string()].into_iter().chain(cell.reasons)));
    }
    let Some(judge) = &column.judge else { return Ok(cell) };
    Ok(match judge.objections(&converted.bytes)? {
        objections if objections.is_empty() => Cell { verified: true, ..cell },
        objections => Cell::new(Grade::Rejected, objections.into_iter().chain(cell.reasons)),
    })
}
