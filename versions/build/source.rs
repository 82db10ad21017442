//! The release files, as written.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::Result;

type Table<T> = BTreeMap<String, T>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Release {
    #[serde(skip)]
    pub name: String,
    /// Positions of this release's ancestors, oldest first, and then its own.
    #[serde(skip)]
    pub lineage: Vec<usize>,
    parent: Option<String>,
    pub dialect: bool,
    pub removes: Vec<String>,
    pub metadata_kinds: Vec<String>,
    pub bundles: Vec<String>,
    pub target_types: Vec<String>,
    pub values: Table<u64>,
    /// Features that need a rule: name, then description.
    pub adds: Table<String>,
    /// Features that only the reader and the writers need to know about.
    pub encodings: Table<String>,
    /// Outcome, then name, then code.
    pub attributes: Table<Table<u8>>,
    pub attribute_bits: Table<u8>,
    pub conventions: Table<u16>,
    /// Code, operand count, and for a family of operations its size.
    pub dwarf_operations: Table<Vec<u16>>,
    pub debug_records: Table<DebugRecord>,
    pub debug_defaults: Table<String>,
    /// New name, then old name.
    pub intrinsic_renames: Table<String>,
    /// New name, then the older names that LLVM's auto-upgrade turns into it.
    pub intrinsics_upgraded_from: Table<Vec<String>>,
    pub intrinsics_completed: Vec<String>,
    pub intrinsics_invokable: Vec<String>,
    pub intrinsics_upgraded: Vec<String>,
    pub debug_type_tags: Table<u16>,
    pub datalayout: Vec<LayoutChange>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct LayoutChange {
    pub architectures: Vec<String>,
    pub writes: String,
    #[serde(default)]
    pub instead_of: String,
    #[serde(default)]
    pub after: Vec<String>,
    #[serde(default)]
    pub triples_with: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DebugRecord {
    pub code: Option<u32>,
    pub layout: Option<String>,
    pub header: Option<String>,
    pub appends: Option<String>,
}

/// Every release from oldest to newest, then the dialects.
pub fn load(folder: &Path) -> Result<Vec<Release>> {
    let mut releases = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".toml")) {
            let release: Release = toml::from_str(&fs::read_to_string(&path)?).map_err(|e| format!("{name}: {e}"))?;
            releases.push(Release { name: name.into(), ..release });
        }
    }
    releases.sort_by_cached_key(|release| {
        let numbers: Vec<u32> = release.name.split(['.', '-']).filter_map(|part| part.parse().ok()).collect();
        (release.dialect, numbers, release.name.clone())
    });
    for index in 0..releases.len() {
        let mut lineage = match &releases[index].parent {
            None => Vec::new(),
            Some(parent) => {
                let found = releases[..index].iter().find(|release| release.name == *parent);
                found.ok_or_else(|| format!("{}: no older release {parent}", releases[index].name))?.lineage.clone()
            }
        };
        lineage.push(index);
        releases[index].lineage = lineage;
    }
    Ok(releases)
}
