//! The rules in words, for `bcshift explain` and docs/features.md.

#[cfg(test)]
mod page;
#[cfg(test)]
mod tests;

use crate::driver::{Change, Machines, Rule, Treatment};
use crate::version::{Arch, Release, Releases};

/// The first case of a rule's test file.
pub struct Example {
    id: &'static str,
    /// Those of `bcshift`.
    pub arguments: &'static str,
    /// Empty if the input is not text.
    pub before: &'static str,
    pub after: &'static str,
}

static EXAMPLES: &[Example] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

pub fn example(rule: &Rule) -> Option<&'static Example> {
    EXAMPLES.iter().find(|example| example.id == rule.id)
}

pub fn outcome(rule: &Rule) -> &'static str {
    match rule.treatment {
        Treatment::Encoded => "re-encoded",
        Treatment::Rewritten => "rewritten",
        Treatment::Dropped | Treatment::Lost => "dropped",
        Treatment::Kept => "kept",
        Treatment::Refused => "refused",
        Treatment::OnRequest(_) => "on request",
        Treatment::RefusedUnlessAllowed(_) => "refused unless allowed",
    }
}

/// The releases that have the construct. `None` for a family, whose members each have their own, and for a profile.
pub fn releases(rule: &Rule) -> Option<String> {
    match rule.applies.feature {
        Some((Change::Had, feature)) => span(feature.releases()),
        _ => span(rule.applies.releases()),
    }
}

/// `None` if the rule holds for all.
pub fn machines(rule: &Rule) -> Option<String> {
    let names = |listed: &[Arch]| listed.iter().map(Arch::to_string).collect::<Vec<_>>().join(", ");
    match rule.machines {
        Machines::All => None,
        Machines::Only(listed) => Some(names(listed)),
        Machines::Except(listed) => Some(format!("all but {}", names(listed))),
        Machines::Where(description, _) => Some(description.into()),
    }
}

fn span(releases: Releases) -> Option<String> {
    let all: Vec<_> = Release::all().collect();
    let runs = all.split(|&release| !releases.contains(release)).filter_map(|run| match *run {
        [] => None,
        [first, .., Release::LATEST] | [first @ Release::LATEST] => Some(format!("{first} and later")),
        [only] => Some(format!("{only} only")),
        [first, .., last] => Some(format!("{first} to {last}")),
    });
    runs.reduce(|text, run| format!("{text}, {run}"))
}
