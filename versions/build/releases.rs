//! Generates the features, the attributes and one table row per release.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use crate::source::{LayoutChange, Release};
use crate::{Result, finder, joined, variant_name};

/// A feature or an attribute.
struct Addition<'a> {
    name: &'a str,
    outcome: String,
    /// A feature's description, or an attribute's code.
    detail: String,
}

fn additions<'a, T: ToString + 'a>(
    releases: &'a [Release],
    section: impl Fn(&'a Release) -> &'a BTreeMap<String, BTreeMap<String, T>>,
) -> Vec<Addition<'a>> {
    let mut all = Vec::new();
    for (outcome, entries) in releases.iter().flat_map(section) {
        let outcome = variant_name(outcome);
        all.extend(entries.iter().map(|(name, detail)| Addition {
            name,
            outcome: outcome.clone(),
            detail: detail.to_string(),
        }));
    }
    // A feature can come back after a gap.
    let mut seen = BTreeSet::new();
    all.retain(|addition| seen.insert(addition.name));
    all
}

/// The features and attributes that a release has.
fn present<'a>(releases: &'a [Release], release: &Release) -> Result<BTreeSet<&'a str>> {
    let mut names = BTreeSet::new();
    for ancestor in release.lineage.iter().map(|&index| &releases[index]) {
        names.extend(ancestor.adds.values().flat_map(BTreeMap::keys).map(String::as_str));
        names.extend(ancestor.attributes.values().flat_map(BTreeMap::keys).map(String::as_str));
        if let Some(name) = ancestor.removes.iter().find(|name| !names.remove(name.as_str())) {
            return Err(format!("{} removes {name}, which its parent lacks", ancestor.name).into());
        }
    }
    Ok(names)
}

pub fn generate(releases: &[Release]) -> Result<String> {
    let features = additions(releases, |release| &release.adds);
    let mut attributes = additions(releases, |release| &release.attributes);
    attributes.sort_by_key(|attribute| attribute.detail.parse::<u8>().ok());
    if let Some((_, gap)) = attributes.iter().enumerate().find(|(code, attribute)| attribute.detail != code.to_string())
    {
        return Err(format!("attribute codes have a gap or a repeat at {}", gap.name).into());
    }

    let mut out = String::new();
    let derives =
        "#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::EnumCount, strum::VariantArray)]";
    writeln!(out, "{derives} pub enum Feature {{ {} }}", joined(&features, |feature| feature.name.into()))?;
    writeln!(out, "{derives} pub enum Attr {{ {} }}", joined(&attributes, |attribute| variant_name(attribute.name)))?;
    let rows = joined(&features, |feature| format!("({:?}, Fallback::{})", feature.detail, feature.outcome));
    writeln!(out, "static FEATURES: [(&str, Fallback); Feature::COUNT] = [{rows}];")?;
    let rows = joined(&attributes, |attribute| format!("({:?}, Fallback::{})", attribute.name, attribute.outcome));
    writeln!(out, "static ATTRIBUTES: [(&str, Fallback); Attr::COUNT] = [{rows}];")?;

    let named =
        finder(attributes.iter().map(|attribute| (attribute.name, format!("Attr::{}", variant_name(attribute.name)))));
    writeln!(out, "impl Attr {{ pub fn named(word: &[u8]) -> Option<Self> {{ {named} }} }}")?;

    let value_names = releases[0].values.keys();
    writeln!(
        out,
        "pub struct Values {{ {} }}",
        joined(value_names, |name| format!("pub {}: u64", name.replace('-', "_")))
    )?;
    writeln!(out, "static RELEASES: [Row; {}] = [", releases.len())?;
    for release in releases {
        let names = present(releases, release)?;
        let has = |all: &[Addition]| joined(all, |addition| names.contains(addition.name).to_string());
        let values: BTreeMap<_, _> = release.lineage.iter().flat_map(|&index| &releases[index].values).collect();
        let values = joined(values, |(name, value)| format!("{}: {value}", name.replace('-', "_")));
        let base =
            release.lineage.iter().rfind(|&&index| !releases[index].dialect).ok_or("a dialect needs a parent")?;
        writeln!(
            out,
            "Row {{ name: {:?}, base: {base}, features: [{}], attributes: [{}], values: Values {{ {values} }} }},",
            release.name,
            has(&features),
            has(&attributes),
        )?;
    }
    writeln!(out, "];")?;
    writeln!(out, "const NUMBERED_RELEASES: u8 = {};", releases.iter().filter(|release| !release.dialect).count())?;

    let mut table = |name: &str, row_type: &str, rows: &dyn Fn(&Release) -> Vec<String>| {
        let dated = releases
            .iter()
            .enumerate()
            .flat_map(|(index, release)| rows(release).into_iter().map(move |row| (index, row)));
        writeln!(
            out,
            "static {name}: &[(Release, {row_type})] = &[{}];",
            joined(dated, |(index, row)| format!("(Release({index}), {row})"))
        )
    };
    let quoted = |names: &[String]| names.iter().map(|name| format!("{name:?}")).collect();
    table("METADATA_KINDS", "&str", &|release| quoted(&release.metadata_kinds))?;
    table("BUNDLES", "&str", &|release| quoted(&release.bundles))?;
    table("TARGET_TYPES", "&str", &|release| quoted(&release.target_types))?;
    table("CONVENTIONS", "(&str, u16)", &|release| release.conventions.iter().map(|row| format!("{row:?}")).collect())?;
    table("INTRINSIC_RENAMES", "(&str, &str)", &|release| {
        release.intrinsic_renames.iter().map(|row| format!("{row:?}")).collect()
    })?;
    table("INTRINSIC_FORERUNNERS", "(&str, &[&str])", &|release| {
        release.intrinsic_forerunners.iter().map(|(new, older)| format!("({new:?}, &{older:?})")).collect()
    })?;
    table("COMPLETED_INTRINSICS", "&str", &|release| quoted(&release.intrinsics_completed))?;
    table("INVOKABLE_INTRINSICS", "&str", &|release| quoted(&release.intrinsics_invokable))?;
    table("UPGRADED_INTRINSICS", "&str", &|release| quoted(&release.intrinsics_upgraded))?;
    table("DEBUG_TYPE_TAGS", "(&str, u64)", &|release| {
        release.debug_type_tags.iter().map(|row| format!("{row:?}")).collect()
    })?;
    table("LAYOUT_CHANGES", "LayoutChange", &|release| {
        let row = |LayoutChange { architectures, writes, instead_of }: &_| {
            format!(
                "LayoutChange {{ architectures: &{architectures:?}, writes: {writes:?}, instead_of: {instead_of:?} }}"
            )
        };
        release.datalayout.iter().map(row).collect()
    })?;
    table("ATTRIBUTE_BITS", "(Attr, u8)", &|release| {
        release.attribute_bits.iter().map(|(name, bit)| format!("(Attr::{}, {bit})", variant_name(name))).collect()
    })?;
    table("DWARF_OPERATIONS", "DwarfOperation", &|release| {
        let row = |(name, numbers): (&String, &Vec<u16>)| {
            let (code, operands, family) = (numbers[0], numbers[1], numbers.get(2).unwrap_or(&1));
            format!("DwarfOperation {{ name: {name:?}, codes: {code}..{}, operands: {operands} }}", code + family)
        };
        release.dwarf_operations.iter().map(row).collect()
    })?;
    Ok(out)
}
