//! Reads and writes the record of a run.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::corpus;
use super::grid::Grid;
use crate::cli::files;

/// What is saved holds this run alone, and no path of this machine unless a cell has failed.
pub fn to_json(grid: &Grid, root: &Path, destination: &Path) -> Result<String> {
    let way = way_between(&files::resolved(files::folder_of(destination)), root);
    let mut saved = Grid { root: Some(corpus::file_name(&way)), ..grid.clone() };
    for entry in saved.files.iter_mut().flat_map(|row| row.cells.values_mut()) {
        entry.baseline = None;
        if let Some(check) = entry.cell.check.as_mut().filter(|check| check.failure.is_none()) {
            check.command = None;
        }
    }
    Ok(serde_json::to_string_pretty(&saved)? + "\n")
}

/// Both folders are absolute and free of links.
fn way_between(from: &Path, to: &Path) -> PathBuf {
    let shared = from.iter().zip(to).take_while(|(one, other)| one == other).count();
    let way: PathBuf = from.iter().skip(shared).map(|_| "..".as_ref()).chain(to.iter().skip(shared)).collect();
    if way.as_os_str().is_empty() { ".".into() } else { way }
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
    let Header { version } = serde_json::from_slice(json).context(FOREIGN)?;
    let latest = Grid::FORMAT_VERSION;
    ensure!((1..=latest).contains(&version), "it has format version {version}, and this bcshift reads 1 to {latest}");
    serde_json::from_slice(json).context(FOREIGN)
}
