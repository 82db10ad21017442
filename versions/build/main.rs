//! Compiles the release files beside this folder into Rust tables. docs/adding-a-release.md describes the files.

#[path = "../../src/version/arch.rs"]
mod arch;
mod debug_records;
mod examples;
mod intrinsics;
mod packed;
mod profiles;
mod releases;
mod signatures;
mod source;
mod syntax;
mod tables;

use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=versions");
    println!("cargo::rerun-if-changed=tests/files");
    let versions = Path::new("versions");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let releases = source::load(versions)?;
    let intrinsics = intrinsics::compile(&versions.join("intrinsics"), &releases, &out)?;
    fs::write(out.join("releases.rs"), releases::generate(&releases, &intrinsics)?)?;
    fs::write(out.join("debug_records.rs"), debug_records::generate(&releases)?)?;
    fs::write(out.join("syntax.rs"), syntax::generate(&versions.join("syntax"), &releases)?)?;
    fs::write(out.join("profiles.rs"), profiles::generate(&versions.join("profiles"), &releases)?)?;
    fs::write(out.join("tables.rs"), tables::generate(&versions.join("tables"), &releases, &intrinsics)?)?;
    fs::write(out.join("examples.rs"), examples::generate(Path::new("tests/files"))?)?;
    Ok(())
}

/// The files in a folder that have this extension, sorted.
fn files_in(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.extension().is_some_and(|own| own == extension));
    paths.sort();
    Ok(paths)
}

/// `no_inline`, `noInline` and `no.inline` all give `NoInline`.
fn variant_name(name: &str) -> String {
    let words = name.split(['_', '-', '.']).filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

fn joined<T>(items: impl IntoIterator<Item = T>, spell: impl FnMut(T) -> String) -> String {
    items.into_iter().map(spell).collect::<Vec<_>>().join(", ")
}

/// An expression that gives the value for the bytes in `word`, or `None`.
fn finder<'a>(entries: impl IntoIterator<Item = (&'a str, impl std::fmt::Display)>) -> String {
    format!("match word {{ {}, _ => None }}", joined(entries, |(name, value)| format!("b{name:?} => Some({value})")))
}
