//! Reads a list of paths, one to a line.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use bstr::ByteSlice;

pub fn read(list: &Path) -> Result<Vec<PathBuf>> {
    parse(&super::read(list)?).with_context(|| format!("cannot use the list {}", super::name(list)))
}

fn parse(bytes: &[u8]) -> Result<Vec<PathBuf>> {
    let decoded = match bytes {
        [0xFF, 0xFE, rest @ ..] => Some(from_utf16(rest, u16::from_le_bytes)?),
        [0xFE, 0xFF, rest @ ..] => Some(from_utf16(rest, u16::from_be_bytes)?),
        _ => None,
    };
    let text = decoded.as_ref().map_or(bytes, String::as_bytes);
    let text = text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text);
    if text.contains(&0) {
        bail!("it has zero bytes; save it as UTF-8 text with one path to a line");
    }
    let lines = text.split(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !line.trim_ascii().is_empty());
    lines.map(path_on).collect()
}

/// Spaces around a path are ignored, unless a file really has them in its name.
fn path_on(line: &[u8]) -> Result<PathBuf> {
    let is_exact = line == line.trim_ascii() || line.to_path().is_ok_and(Path::exists);
    let path = if is_exact { line } else { line.trim_ascii() };
    Ok(path.to_path().ok().context("it is not UTF-8; save it as UTF-8")?.to_owned())
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, rest) = bytes.as_chunks();
    let text = String::from_utf16(&pairs.iter().copied().map(unit).collect::<Vec<_>>()).ok();
    text.filter(|_| rest.is_empty()).context("it starts as UTF-16 but is not; save it as UTF-8")
}
