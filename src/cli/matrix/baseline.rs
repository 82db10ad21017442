//! Records a run, and holds a later one against it.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use hashbrown::HashMap;
use serde::Deserialize;

use super::grid::Grid;
use crate::cli::files;

pub fn to_json(grid: &Grid) -> Result<String> {
    Ok(serde_json::to_string_pretty(grid)? + "\n")
}

pub fn load(path: &Path) -> Result<Grid> {
    parse(&files::read(path)?).with_context(|| format!("cannot use {} as a baseline", files::name(path)))
}

fn parse(bytes: &[u8]) -> Result<Grid> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let json = match bytes {
        [0xEF, 0xBB, 0xBF, json @ ..] => json,
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => bail!("it is encoded as UTF-16; save it as UTF-8"),
        json => json,
    };
    const FOREIGN: &str = "it is not what `bcshift matrix --save` writes";
    let (Header { version }, known) = (serde_json::from_slice(json).context(FOREIGN)?, Grid::FORMAT_VERSION);
    ensure!(version == known, "it has format version {version}, and this bcshift reads version {known}");
    serde_json::from_slice(json).context(FOREIGN)
}

/// Tells each cell what it was in the baseline. Returns the files that only the baseline has.
pub fn compare<'a>(baseline: &'a Grid, grid: &mut Grid) -> Vec<&'a str> {
    let mut earlier: HashMap<_, _> = baseline.files.iter().map(|row| (row.name.as_str(), &row.cells)).collect();
    for row in &mut grid.files {
        let Some(old) = earlier.remove(row.name.as_str()) else { continue };
        row.cells.iter_mut().for_each(|(target, cell)| cell.was = old.get(target).map(|old| old.outcome));
    }
    baseline.files.iter().map(|row| row.name.as_str()).filter(|name| earlier.contains_key(name)).collect()
}
