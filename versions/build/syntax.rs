//! Generates the keywords of assembly, and the forms of it that only some releases take.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::source::Release;
use crate::{Result, finder, joined};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Form {
    since: Option<String>,
    until: Option<String>,
    what: String,
}

struct Keyword {
    name: String,
    number: u64,
    /// Positions among the releases.
    releases: std::ops::Range<usize>,
}

pub fn generate(folder: &Path, releases: &[Release]) -> Result<String> {
    let names: Vec<&str> = releases.iter().filter(|release| !release.dialect).map(|release| &*release.name).collect();
    let mut out = String::new();

    let forms: BTreeMap<String, Form> = toml::from_str(&fs::read_to_string(folder.join("forms.toml"))?)?;
    writeln!(out, "#[derive(Clone, Copy)] pub enum Form {{ {} }}", joined(forms.keys(), String::clone))?;
    writeln!(out, "static FORMS: [(Releases, &str); {}] = [", forms.len())?;
    for Form { since, until, what } in forms.values() {
        let first = since.as_ref().map_or(Ok(0), |name| position(&names, name))?;
        let last = until.as_ref().map_or(Ok(names.len() - 1), |name| position(&names, name))?;
        writeln!(out, "({}, {what:?}),", set_of(first..last + 1))?;
    }
    writeln!(out, "];")?;

    let tables: BTreeMap<String, BTreeMap<String, String>> =
        toml::from_str(&fs::read_to_string(folder.join("keywords.toml"))?)?;
    writeln!(out, "pub mod keywords {{ use super::{{Keyword, Keywords, Releases}};")?;
    for (table, mut lists) in tables {
        let prefix = lists.remove("prefix").unwrap_or_default();
        let keywords = keywords(&names, &prefix, &lists).map_err(|error| format!("{table}: {error}"))?;
        let entries = joined(&keywords, |Keyword { name, number, releases }| {
            format!("Keyword {{ name: {name:?}, number: {number}, releases: {} }}", set_of(releases.clone()))
        });
        let position = finder(keywords.iter().enumerate().map(|(index, keyword)| (&*keyword.name, index)));
        let table = screaming_case(&table);
        writeln!(out, "pub static {table}: Keywords = Keywords {{ all: &[{entries}], position: |word| {position} }};")?;
    }
    writeln!(out, "}}")?;
    Ok(out)
}

fn keywords(releases: &[&str], prefix: &str, lists: &BTreeMap<String, String>) -> Result<Vec<Keyword>> {
    let lists = lists.iter().map(|(release, list)| Ok((position(releases, release)?, list)));
    let mut keywords = Vec::<Keyword>::new();
    for (since, list) in lists.collect::<Result<BTreeMap<_, _>>>()? {
        for pair in list.split_whitespace() {
            let (name, number) = pair.split_once('=').ok_or_else(|| format!("{pair} has no number"))?;
            let number = number.strip_prefix("0x").map_or(number.parse(), |digits| u64::from_str_radix(digits, 16))?;
            for replaced in keywords.iter_mut().filter(|keyword| keyword.number == number) {
                replaced.releases.end = replaced.releases.end.min(since);
            }
            if name != "-" {
                keywords.push(Keyword { name: format!("{prefix}{name}"), number, releases: since..releases.len() });
            }
        }
    }
    Ok(keywords)
}

fn position(releases: &[&str], name: &str) -> Result<usize> {
    Ok(releases.iter().position(|own| *own == name).ok_or_else(|| format!("there is no release {name}"))?)
}

fn set_of(releases: std::ops::Range<usize>) -> String {
    format!("Releases({:#x})", releases.map(|position| 1u64 << position).sum::<u64>())
}

/// `DllStorage` gives `DLL_STORAGE`.
fn screaming_case(name: &str) -> String {
    let spaced: String =
        name.chars().flat_map(|letter| letter.is_uppercase().then_some('_').into_iter().chain([letter])).collect();
    spaced[1..].to_uppercase()
}
