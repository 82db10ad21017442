//! Generates the features, the attributes and one table row per release.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use crate::arch::{Arch, SPELLINGS};
use crate::intrinsics::Intrinsics;
use crate::source::{LayoutChange, Release};
use crate::{Result, finder, joined, variant_name};

/// A feature or an attribute.
struct Addition<'a> {
    name: &'a str,
    /// A feature's description, or an attribute's code.
    detail: String,
    /// Whether a feature is only an encoding, or an attribute's `Fallback`.
    class: String,
}

fn features(releases: &[Release]) -> Vec<Addition<'_>> {
    let mut all = Vec::new();
    for release in releases {
        for (table, is_encoding) in [(&release.adds, false), (&release.encodings, true)] {
            for (name, description) in table {
                // A feature can come back after a gap.
                if !all.iter().any(|earlier: &Addition| earlier.name == name) {
                    all.push(Addition { name, detail: description.clone(), class: is_encoding.to_string() });
                }
            }
        }
    }
    all
}

fn attributes(releases: &[Release]) -> Vec<Addition<'_>> {
    let mut all = Vec::new();
    for (fallback, table) in releases.iter().flat_map(|release| &release.attributes) {
        for (name, code) in table {
            all.push(Addition { name, detail: code.to_string(), class: variant_name(fallback) });
        }
    }
    all
}

/// The features and attributes that a release has.
fn present<'a>(releases: &'a [Release], release: &Release) -> Result<BTreeSet<&'a str>> {
    let mut names = BTreeSet::new();
    for ancestor in release.lineage.iter().map(|&index| &releases[index]) {
        names.extend(ancestor.adds.keys().chain(ancestor.encodings.keys()).map(String::as_str));
        names.extend(ancestor.attributes.values().flat_map(BTreeMap::keys).map(String::as_str));
        if let Some(name) = ancestor.removes.iter().find(|name| !names.remove(name.as_str())) {
            return Err(format!("{} removes {name}, which its parent lacks", ancestor.name).into());
        }
    }
    Ok(names)
}

pub fn generate(releases: &[Release], intrinsics: &Intrinsics) -> Result<String> {
    let features = features(releases);
    let mut attributes = attributes(releases);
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
    let rows = joined(&features, |feature| format!("({:?}, {})", feature.detail, feature.class));
    writeln!(out, "static FEATURES: [(&str, bool); Feature::COUNT] = [{rows}];")?;
    let rows = joined(&attributes, |attribute| format!("({:?}, Fallback::{})", attribute.name, attribute.class));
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

    dated_tables(&mut out, releases, intrinsics)?;
    Ok(out)
}

/// The tables whose rows each came with some release.
fn dated_tables(out: &mut String, releases: &[Release], intrinsics: &Intrinsics) -> Result<()> {
    let mut table = |name: &str, row_type: &str, rows: &dyn Fn(&Release) -> Result<Vec<String>>| -> Result<()> {
        writeln!(out, "pub static {name}: &[(Release, {row_type})] = &[")?;
        for (index, release) in releases.iter().enumerate() {
            for row in rows(release).map_err(|error| format!("{}.toml: {error}", release.name))? {
                writeln!(out, "(Release({index}), {row}),")?;
            }
        }
        Ok(writeln!(out, "];")?)
    };
    let intrinsic = |name: &String| intrinsics.expression(name);
    table("METADATA_KINDS", "&str", &|release| literals(&release.metadata_kinds))?;
    table("BUNDLES", "&str", &|release| literals(&release.bundles))?;
    table("TARGET_TYPES", "&str", &|release| literals(&release.target_types))?;
    table("CONVENTIONS", "(&str, u16)", &|release| literals(&release.conventions))?;
    table("INTRINSIC_RENAMES", "(Intrinsic, Intrinsic)", &|release| {
        let row = |(new, old)| Ok(format!("({}, {})", intrinsic(new)?, intrinsic(old)?));
        release.intrinsic_renames.iter().map(row).collect()
    })?;
    table("INTRINSICS_UPGRADED_FROM", "(Intrinsic, &[Intrinsic])", &|release| {
        let row = |(new, older): (_, &Vec<_>)| {
            let older = older.iter().map(intrinsic).collect::<Result<Vec<_>>>()?;
            Ok(format!("({}, &[{}])", intrinsic(new)?, older.join(", ")))
        };
        release.intrinsics_upgraded_from.iter().map(row).collect()
    })?;
    table("COMPLETED_INTRINSICS", "Intrinsic", &|release| {
        release.intrinsics_completed.iter().map(intrinsic).collect()
    })?;
    table("INVOKABLE_INTRINSICS", "&str", &|release| literals(&release.intrinsics_invokable))?;
    table("UPGRADED_INTRINSICS", "&str", &|release| literals(&release.intrinsics_upgraded))?;
    table("DEBUG_TYPE_TAGS", "(&str, u64)", &|release| literals(&release.debug_type_tags))?;
    table("LAYOUT_CHANGES", "LayoutChange", &|release| release.datalayout.iter().map(layout_change).collect())?;
    table("ATTRIBUTE_BITS", "(Attr, u8)", &|release| {
        Ok(release.attribute_bits.iter().map(|(name, bit)| format!("(Attr::{}, {bit})", variant_name(name))).collect())
    })?;
    table("DWARF_OPERATIONS", "DwarfOperation", &|release| {
        release.dwarf_operations.iter().map(|(name, numbers)| dwarf_operation(name, numbers)).collect()
    })
}

/// Rows of strings and numbers, which print as they are written in Rust.
fn literals(rows: impl IntoIterator<Item = impl std::fmt::Debug>) -> Result<Vec<String>> {
    Ok(rows.into_iter().map(|row| format!("{row:?}")).collect())
}

fn dwarf_operation(name: &str, numbers: &[u16]) -> Result<String> {
    let (code, operands, family_size) = match *numbers {
        [code, operands] => (code, operands, 1),
        [code, operands, family_size] => (code, operands, family_size),
        _ => return Err(format!("{name} needs a code and an operand count").into()),
    };
    Ok(format!("DwarfOperation {{ name: {name:?}, codes: {code}..{}, operands: {operands} }}", code + family_size))
}

fn layout_change(
    LayoutChange { architectures, writes, instead_of, after, triples_with }: &LayoutChange,
) -> Result<String> {
    let mut members = Vec::new();
    for name in architectures {
        members.extend(family(name)?);
    }
    let members = joined(members, |arch| format!("Arch::{arch:?}"));
    Ok(format!(
        "LayoutChange {{ architectures: &[{members}], writes: {writes:?}, instead_of: {instead_of:?}, \
         after: &{after:?}, triples_with: {triples_with:?} }}"
    ))
}

/// The architectures whose usual names start with `name`, or else the one that it is an alias of. So `wasm` has two
/// members, and the empty name has all.
fn family(name: &str) -> Result<Vec<Arch>> {
    let all = SPELLINGS.iter().map(|&(arch, ..)| arch);
    if name.is_empty() {
        return Ok(all.chain([Arch::Unknown]).collect());
    }
    let members: Vec<_> = all.filter(|arch| arch.to_string().starts_with(name)).collect();
    match Arch::parse(name.as_bytes()) {
        _ if !members.is_empty() => Ok(members),
        Arch::Unknown => Err(format!("there is no architecture {name}").into()),
        arch => Ok(vec![arch]),
    }
}
