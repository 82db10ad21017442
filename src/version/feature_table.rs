//! Generates docs/features.md, and tests that the file is current.

use std::fmt::Write;

use strum::VariantArray;

use super::*;

const PAGE: &str = "docs/features.md";
const INTRODUCTION: &str = "\
# Features by release

What each release can hold, and what becomes of it on a target that cannot. This page is generated from `versions/`:
run `UPDATE_DOCS=1 cargo test --lib feature_table` after changing a file there.

The outcome is the usual one. A construct is still refused where no exact rewrite exists, such as an intrinsic on a
scalable vector. [conversion.md](conversion.md) describes the rewrites, and `bcshift check` answers for a given file.
";

fn span(has: impl Fn(Release) -> bool) -> Option<(Release, String)> {
    let all: Vec<_> = Release::all().collect();
    let runs = all.split(|&release| !has(release)).filter_map(|run| match *run {
        [] => None,
        [first, .., Release::LATEST] | [first @ Release::LATEST] => Some(format!("{first} and later")),
        [only] => Some(format!("{only} only")),
        [first, .., last] => Some(format!("{first} to {last}")),
    });
    Some((Release::first(&has)?, runs.collect::<Vec<_>>().join(", "))).filter(|_| !Release::all().all(&has))
}

fn outcome(fallback: Fallback) -> Option<&'static str> {
    match fallback {
        Fallback::Encoding => None,
        Fallback::Rewrite => Some("rewritten"),
        Fallback::Drop => Some("dropped"),
        Fallback::Refuse => Some("refused"),
    }
}

fn section(
    page: &mut String,
    title: &str,
    rows: impl Iterator<Item = Option<(String, (Release, String), &'static str)>>,
) {
    let mut rows: Vec<_> = rows.flatten().collect();
    rows.sort_by_key(|(_, (first, _), _)| *first);
    writeln!(page, "\n## {title}\n\n| What | Releases | Elsewhere |\n|---|---|---|").unwrap();
    rows.iter()
        .for_each(|(what, (_, releases), outcome)| writeln!(page, "| {what} | {releases} | {outcome} |").unwrap());
}

fn page() -> String {
    let mut page = INTRODUCTION.to_string();
    let since = |first: Release| span(move |release| release >= first);
    let feature = |&feature: &Feature| {
        Some((feature.description().into(), span(|release| release.has(feature))?, outcome(feature.fallback())?))
    };
    section(&mut page, "Types, instructions, constants and metadata", Feature::VARIANTS.iter().map(feature));
    let attribute = |&kind: &Attr| {
        Some((format!("`{}`", kind.name()), span(|release| release.has_attribute(kind))?, outcome(kind.fallback())?))
    };
    section(&mut page, "Attributes", Attr::VARIANTS.iter().map(attribute));
    section(
        &mut page,
        "Calling conventions",
        CONVENTIONS.iter().map(|&(first, (name, _))| Some((format!("`{name}`"), since(first)?, "refused"))),
    );
    section(
        &mut page,
        "Operand bundles",
        BUNDLES.iter().map(|&(first, name)| Some((format!("`{name}`"), since(first)?, "refused"))),
    );
    let node = |kind: &DebugKind| {
        Some((format!("`{}`", kind.schema().name), since(kind.schema().layouts[0].since)?, "dropped"))
    };
    section(&mut page, "Debug-info nodes", DebugKind::VARIANTS.iter().map(node));
    let renamed = |&(first, (new, old)): &(Release, (Intrinsic, Intrinsic))| {
        Some((format!("`{}`, before then `{}`", new.name(), old.name()), since(first)?, "rewritten"))
    };
    section(&mut page, "Renamed intrinsics", INTRINSIC_RENAMES.iter().map(renamed));
    page
}

#[test]
fn the_page_is_current() {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(PAGE, page()).unwrap();
    }
    let stored = std::fs::read_to_string(PAGE).unwrap();
    assert!(stored.lines().eq(page().lines()), "{PAGE} is stale; its first lines say how to update it");
}
