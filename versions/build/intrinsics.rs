//! Compiles versions/intrinsics/ into the tables of src/version/intrinsics.rs, and generates `IntrinsicId`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::signatures::Signatures;
use crate::source::Release;
use crate::{Result, files_in, joined, packed, variant_name};

/// In a history, the signature of an intrinsic that a release no longer has.
const REMOVED: u16 = u16::MAX;

/// The name of every intrinsic that any release has, sorted.
pub struct Intrinsics(Vec<String>);

impl Intrinsics {
    fn position(&self, name: &str) -> Result<usize> {
        let found = self.0.binary_search_by(|known| known.as_str().cmp(name));
        Ok(found.map_err(|_| format!("no release has an intrinsic {name}"))?)
    }

    /// An intrinsic as a Rust expression.
    pub fn expression(&self, name: &str) -> Result<String> {
        Ok(format!("Intrinsic({})", self.position(name)?))
    }

    /// The positions of the intrinsics that a name, or a prefix and `*`, stands for.
    fn matching(&self, pattern: &str) -> Result<Vec<usize>> {
        let Some(prefix) = pattern.strip_suffix('*') else { return Ok(vec![self.position(pattern)?]) };
        let first = self.0.partition_point(|name| name.as_str() < prefix);
        let count = self.0[first..].partition_point(|name| name.starts_with(prefix));
        if count == 0 {
            return Err(format!("no release has an intrinsic {pattern}").into());
        }
        Ok((first..first + count).collect())
    }
}

pub fn compile(folder: &Path, releases: &[Release], out: &Path) -> Result<Intrinsics> {
    let mut signatures = Signatures::default();
    let mut histories = BTreeMap::<String, Vec<u8>>::new();
    for (position, release) in releases.iter().enumerate().filter(|(_, release)| !release.dialect) {
        for line in lines(&folder.join(format!("{}.txt", release.name)))? {
            let (name, signature) = match line[1..].split_once(' ') {
                Some((name, written)) => (name, signatures.intern(written).map_err(|e| format!("{line}: {e}"))?),
                None => (&line[1..], REMOVED),
            };
            let history = histories.entry(name.into()).or_default();
            history.push(u8::try_from(position)?);
            history.extend(signature.to_le_bytes());
        }
    }
    signatures.write(out)?;
    packed::write(out, "intrinsic-names", histories.keys())?;
    packed::write(out, "intrinsic-histories", histories.values())?;
    let intrinsics = Intrinsics(histories.into_keys().collect());
    generate_ids(folder, &intrinsics, out)?;
    Ok(intrinsics)
}

/// Gives a variant to each intrinsic that belongs to no target, and to each that a file in named/ lists.
fn generate_ids(folder: &Path, intrinsics: &Intrinsics, out: &Path) -> Result<()> {
    let names = &intrinsics.0;
    let target_prefixes = lines(&folder.join("target-prefixes.txt"))?;
    let is_generic = |name: &str| !target_prefixes.iter().any(|prefix| name.split('.').nth(1) == Some(prefix));
    let mut positions: BTreeSet<_> = (0..names.len()).filter(|&position| is_generic(&names[position])).collect();
    for path in files_in(&folder.join("named"), "txt")? {
        for pattern in lines(&path)? {
            positions.extend(intrinsics.matching(&pattern).map_err(|error| format!("{}: {error}", path.display()))?);
        }
    }

    let mut ids = vec![u16::MAX.to_le_bytes(); names.len()];
    let mut variants = Vec::new();
    for (id, &position) in positions.iter().enumerate() {
        ids[position] = u16::try_from(id)?.to_le_bytes();
        let mut variant = variant_name(names[position].trim_start_matches("llvm."));
        // `llvm.objc.retain.autorelease` and `llvm.objc.retainAutorelease` are two intrinsics.
        while variants.contains(&variant) {
            variant.push('_');
        }
        variants.push(variant);
    }
    fs::write(out.join("intrinsic-ids.bytes"), ids.concat())?;

    let mut code = String::new();
    writeln!(code, "/// An intrinsic that code can name. They compare as their names do.")?;
    writeln!(code, "#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::VariantArray)]")?;
    writeln!(code, "pub enum IntrinsicId {{\n{}\n}}", variants.join(",\n"))?;
    writeln!(code, "static POSITIONS_OF_IDS: &[u16] = &[{}];", joined(&positions, usize::to_string))?;
    writeln!(code, "const INTRINSIC_COUNT: u16 = {};", names.len())?;
    writeln!(code, "const REMOVED: u16 = {REMOVED};")?;
    writeln!(code, "static TARGET_PREFIXES: &[&str] = &{target_prefixes:?};")?;
    Ok(fs::write(out.join("intrinsics.rs"), code)?)
}

/// The lines of a file that are neither empty nor comments.
fn lines(path: &Path) -> Result<Vec<String>> {
    let text = fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(String::from).collect())
}
