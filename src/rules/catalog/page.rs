//! Generates docs/features.md, and tests that the file is current.

use std::fmt::Write;

use strum::VariantArray;

use super::{machines, outcome, releases, span};
use crate::driver::Treatment;
use crate::rules::all;
use crate::version::{self, Attr, DebugKind, Intrinsic, Release, Releases};

const PAGE: &str = "docs/features.md";
const INTRODUCTION: &str = "\
# Features by release

What each release can hold, and what becomes of it on a target that cannot. This page is generated from the rules and
from `versions/`: run `BLESS=1 cargo test --lib catalog` after changing either.

The outcome is the usual one. A construct is still refused where no exact rewrite exists, such as an intrinsic on a
scalable vector. `bcshift explain ID` gives the reason and an example, and `bcshift check` answers for a given file.
A rule without releases is about a profile, a kind of file, or a family whose members each have their own.
";

fn rules(page: &mut String) {
    page.push_str("\n## Rules\n\n| Id | Construct | Releases | Elsewhere |\n|---|---|---|---|\n");
    let mut reported: Vec<_> = all().filter(|rule| rule.treatment != Treatment::Encoded).collect();
    reported.sort_by_key(|rule| rule.id);
    for rule in reported {
        let machines = machines(rule).map(|listed| format!(" ({listed})")).unwrap_or_default();
        let releases = releases(rule).unwrap_or_default();
        let construct = rule.applies.construct;
        writeln!(page, "| `{}` | {construct}{machines} | {releases} | {} |", rule.id, outcome(rule)).unwrap();
    }
}

/// Leaves out what all releases have.
fn family(page: &mut String, title: &str, members: impl Iterator<Item = (String, Releases)>) {
    let mut rows: Vec<_> = members.filter(|(_, releases)| !Release::all().all(|own| releases.contains(own))).collect();
    rows.sort_by_key(|(_, releases)| releases.oldest());
    writeln!(page, "\n## {title}\n\n| What | Releases |\n|---|---|").unwrap();
    for (what, releases) in rows {
        if let Some(releases) = span(releases) {
            writeln!(page, "| {what} | {releases} |").unwrap();
        }
    }
}

fn page() -> String {
    let mut page = INTRODUCTION.to_string();
    let since = |first: Release, name: &str| (format!("`{name}`"), Releases::since(first));
    rules(&mut page);
    family(&mut page, "Attributes", Attr::VARIANTS.iter().map(|kind| (format!("`{}`", kind.name()), kind.releases())));
    family(&mut page, "Calling conventions", version::CONVENTIONS.iter().map(|&(first, (name, _))| since(first, name)));
    family(&mut page, "Operand bundles", version::BUNDLES.iter().map(|&(first, name)| since(first, name)));
    let node = |kind: &DebugKind| (format!("`{}`", kind.schema().name), kind.releases());
    family(&mut page, "Debug-info nodes", DebugKind::VARIANTS.iter().map(node));
    let renamed = |&(first, (new, old)): &(Release, (Intrinsic, Intrinsic))| {
        (format!("`{}`, before then `{}`", new.name(), old.name()), Releases::since(first))
    };
    family(&mut page, "Renamed intrinsics", version::INTRINSIC_RENAMES.iter().map(renamed));
    page
}

#[test]
fn the_page_is_current() {
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(PAGE, page()).unwrap();
    }
    let stored = std::fs::read_to_string(PAGE).unwrap();
    assert!(stored.lines().eq(page().lines()), "{PAGE} is stale; its first lines say how to update it");
}
