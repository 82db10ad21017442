//! Generates the table of profiles from versions/profiles/.
//!
//! A file holds the rows of one consumer. A row takes each key that it lacks from the file's `[defaults]`.

use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::source::Release;
use crate::{Result, joined, variant_name};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    defaults: toml::Table,
    rows: Vec<toml::Table>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Row {
    /// What `--to` calls the profile, without the version.
    name: String,
    /// A variant of `Consumer`, which selects the rules.
    consumer: String,
    /// The row holds from this major and minor version until a later row's.
    #[serde(default)]
    first_version: (u32, u32),
    /// The row holds for GPUs from this compute capability on.
    #[serde(default)]
    first_capability: u32,
    /// The name of a file in versions/.
    release: String,
    pointers: Pointers,
    /// `darwin` or `android`.
    wrapper: Option<String>,
    /// The architectures that the consumer accepts. With none listed, it accepts all.
    #[serde(default)]
    machines: Vec<Machine>,
    /// Whether a module without a triple is taken to be for the first machine.
    #[serde(default)]
    accepts_no_triple: bool,
    /// The major and minor versions of the IR and of its debug info, for `!nvvmir.version`.
    nvvm_ir_version: Option<[i64; 4]>,
    /// Variants of `Quirk`.
    #[serde(default)]
    quirks: Vec<String>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Pointers {
    Typed,
    Opaque,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Machine {
    /// A variant of `Arch`.
    arch: String,
    /// Without one, the module keeps its own.
    triple: Option<String>,
    datalayout: String,
}

pub fn generate(folder: &Path, releases: &[Release]) -> Result<String> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    paths.sort();

    let mut rows = Vec::new();
    for path in paths {
        rows.extend(load(&path, releases).map_err(|error| format!("{}: {error}", path.display()))?);
    }
    // The last row that a version has reached is the one that holds.
    rows.sort_by_key(|row| (row.first_capability, row.first_version));
    Ok(format!("static PROFILES: &[Profile] = &[{}];\n", joined(&rows, spell_row)))
}

fn load(path: &Path, releases: &[Release]) -> Result<Vec<Row>> {
    let file: File = toml::from_str(&fs::read_to_string(path)?)?;
    let mut rows = Vec::new();
    for own_keys in file.rows {
        let mut keys = file.defaults.clone();
        keys.extend(own_keys);
        let row: Row = keys.try_into()?;
        if !releases.iter().any(|release| release.name == row.release) {
            return Err(format!("there is no release {}", row.release).into());
        }
        rows.push(row);
    }
    Ok(rows)
}

fn spell_row(row: &Row) -> String {
    let Row { name, first_version, first_capability, release, accepts_no_triple, nvvm_ir_version, .. } = row;
    let consumer = variant_name(&row.consumer);
    let typed_pointers = row.pointers == Pointers::Typed;
    let wrapper = match &row.wrapper {
        Some(kind) => format!("Some(WrapperKind::{})", variant_name(kind)),
        None => "None".into(),
    };
    let machines = joined(&row.machines, |Machine { arch, triple, datalayout }| {
        format!("Machine {{ arch: Arch::{}, triple: {triple:?}, datalayout: {datalayout:?} }}", variant_name(arch))
    });
    let quirks = joined(&row.quirks, |quirk| format!("Quirk::{}", variant_name(quirk)));
    format!(
        "Profile {{ name: {name:?}, consumer: Consumer::{consumer}, first_version: {first_version:?}, \
         first_capability: {first_capability}, release: {release:?}, typed_pointers: {typed_pointers}, \
         wrapper: {wrapper}, machines: &[{machines}], accepts_no_triple: {accepts_no_triple}, \
         nvvm_ir_version: {nvvm_ir_version:?}, quirks: &[{quirks}] }}\n"
    )
}
