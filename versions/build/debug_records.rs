//! Generates the kinds of debug-info node, their slots, and each release's record layouts.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use crate::source::Release;
use crate::{Result, finder, joined, variant_name};

#[derive(Default)]
struct Kind {
    code: u32,
    numbers: Vec<String>,
    references: Vec<String>,
    /// The words of the latest layout, which the next one may extend.
    words: Vec<String>,
    layouts: Vec<String>,
}

fn slot(slots: &mut Vec<String>, name: &str) -> usize {
    slots.iter().position(|slot| slot == name).unwrap_or_else(|| {
        slots.push(name.into());
        slots.len() - 1
    })
}

impl Kind {
    /// Compiles `name[2]`, `name[0..8]` or either with `<<1`, to its code and the mask that it takes in its word.
    fn bits(&mut self, part: &str) -> Result<(String, u64)> {
        let (slice, shift) = part.split_once("<<").unwrap_or((part, "0"));
        let (name, range) = slice.trim_end_matches(']').split_once('[').ok_or_else(|| format!("bad field {part}"))?;
        let (low, high): (u32, u32) = match range.split_once("..") {
            Some((low, high)) => (low.parse()?, high.parse()?),
            None => (range.parse()?, range.parse::<u32>()? + 1),
        };
        let (slot, mask, shift) = (slot(&mut self.numbers, name), (1u64 << (high - low)) - 1, shift.parse::<u32>()?);
        Ok((format!("Bits {{ slot: {slot}, low: {low}, mask: {mask}, shift: {shift} }}"), mask << shift))
    }

    fn word(&mut self, word: &str) -> Result<String> {
        Ok(match word.split_at(1) {
            ("0", "") => "Word::Zero".into(),
            ("*", "") => "Word::Numbers".into(),
            ("&", "*") => "Word::References".into(),
            ("&", name) => match name.strip_suffix('?') {
                Some(name) => format!("Word::OptionalReference({})", slot(&mut self.references, name)),
                None => format!("Word::Reference({})", slot(&mut self.references, name)),
            },
            ("@", name) => format!("Word::RequiredReference({})", slot(&mut self.references, name)),
            _ if word.contains('[') => format!("Word::Bits({})", self.bits(word)?.0),
            _ => format!("Word::Number({})", slot(&mut self.numbers, word)),
        })
    }

    fn add_layout(&mut self, release: usize) -> Result<()> {
        let words = self.words.clone();
        let (mut marker, mut free_bits, mut header_field) = (0, 1, "None".to_string());
        for part in words[0].split('|').filter(|&part| part != "distinct") {
            match part.parse::<u64>() {
                Ok(bits) => marker |= bits,
                Err(_) => {
                    let (bits, mask) = self.bits(part)?;
                    (free_bits, header_field) = (free_bits | mask, format!("Some({bits})"));
                }
            }
        }
        let has_tail = words.iter().any(|word| word.ends_with('*'));
        let words = words[1..].iter().map(|word| self.word(word)).collect::<Result<Vec<_>>>()?.join(", ");
        self.layouts.push(format!(
            "Layout {{ since: Release({release}), marker: {marker}, free_bits: {free_bits}, \
             header_field: {header_field}, words: &[{words}], has_tail: {has_tail} }}"
        ));
        Ok(())
    }
}

pub fn generate(releases: &[Release]) -> Result<String> {
    let mut kinds = BTreeMap::<&str, Kind>::new();
    for (index, release) in releases.iter().enumerate() {
        for (name, record) in &release.debug_records {
            let kind = kinds.entry(name).or_default();
            kind.code = record.code.unwrap_or(kind.code);
            if let Some(layout) = &record.layout {
                kind.words = layout.split_whitespace().map(String::from).collect();
            }
            if kind.code == 0 || kind.words.is_empty() {
                return Err(format!("{}: {name} needs a code and a layout", release.name).into());
            }
            if let Some(header) = &record.header {
                kind.words[0].clone_from(header);
            }
            kind.words.extend(record.appends.iter().flat_map(|words| words.split_whitespace()).map(String::from));
            kind.add_layout(index)?;
        }
    }

    let defaults: BTreeMap<_, _> = releases.iter().flat_map(|release| &release.debug_defaults).collect();
    let fields: BTreeSet<_> = kinds.values().flat_map(|kind| kind.numbers.iter().chain(&kind.references)).collect();
    let variant = |name: &str| name.replacen("DI", "", 1);
    let listed = |names: &[String]| joined(names, |name| format!("Field::{}", variant_name(name)));

    let mut out = String::new();
    let derives =
        "#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::EnumCount, strum::VariantArray)]";
    writeln!(out, "{derives} pub enum DebugKind {{ {} }}", joined(kinds.keys(), |name| variant(name)))?;
    writeln!(out, "{derives} pub enum Field {{ {} }}", joined(&fields, |name| variant_name(name)))?;
    writeln!(out, "static FIELD_NAMES: [&str; Field::COUNT] = [{}];", joined(&fields, |name| format!("{name:?}")))?;
    let named = finder(kinds.keys().map(|&name| (name, format!("Self::{}", variant(name)))));
    writeln!(out, "impl DebugKind {{ pub fn named(word: &[u8]) -> Option<Self> {{ {named} }} }}")?;
    let named = finder(fields.iter().map(|name| (name.as_str(), format!("Self::{}", variant_name(name)))));
    writeln!(out, "impl Field {{ pub fn named(word: &[u8]) -> Option<Self> {{ {named} }} }}")?;
    writeln!(out, "static SCHEMAS: [Schema; DebugKind::COUNT] = [")?;
    for (name, kind) in &kinds {
        let slots = |names: &[String]| {
            joined(&fields, |field| {
                names.iter().position(|name| name == *field).map_or("NO_SLOT".into(), |slot| slot.to_string())
            })
        };
        writeln!(
            out,
            "Schema {{ name: {name:?}, code: {}, numbers: &[{}], references: &[{}], defaults: &[{}], \
             number_slots: [{}], reference_slots: [{}], layouts: &[{}] }},",
            kind.code,
            listed(&kind.numbers),
            listed(&kind.references),
            joined(&kind.numbers, |name| defaults.get(name).map_or("0".into(), |default| default.to_uppercase())),
            slots(&kind.numbers),
            slots(&kind.references),
            kind.layouts.join(", "),
        )?;
    }
    writeln!(out, "];")?;
    let arms = joined(&kinds, |(name, kind)| format!("{} => Some(DebugKind::{})", kind.code, variant(name)));
    writeln!(out, "fn kind_with_code(code: u32) -> Option<DebugKind> {{ match code {{ {arms}, _ => None }} }}")?;
    Ok(out)
}
