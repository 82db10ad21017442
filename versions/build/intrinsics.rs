//! Packs the intrinsic deltas into one text and an index of its lines.
//!
//! A table of 17,000 `&str` would be relocated at every start of the program; two plain blobs are not.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::Result;
use crate::source::Release;

/// The text has one line per name, sorted: `name 3=signature 9=signature 20=`, each number being the position of the
/// release that brought the signature, and an empty signature a removal. The index has each line's start as a `u32`.
pub fn compile(versions: &Path, releases: &[Release]) -> Result<(String, Vec<u8>)> {
    let mut histories = BTreeMap::<String, String>::new();
    for (position, release) in releases.iter().enumerate().filter(|(_, release)| !release.dialect) {
        let path = versions.join("intrinsics").join(format!("{}.txt", release.name));
        let delta = fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        for line in delta.lines() {
            let (name, signature) = line[1..].split_once(' ').unwrap_or((&line[1..], ""));
            write!(histories.entry(name.into()).or_default(), " {position}={signature}")?;
        }
    }
    let (mut text, mut index) = (String::new(), Vec::new());
    for (name, history) in histories {
        index.extend(u32::try_from(text.len())?.to_le_bytes());
        writeln!(text, "{name}{history}")?;
    }
    Ok((text, index))
}
