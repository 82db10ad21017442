//! What a conversion did, and what stood in its way.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::version::{Release, Releases};

/// Everything that a conversion rewrote, dropped, kept with a warning or refused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of this structure as JSON: [`Report::FORMAT_VERSION`].
    pub version: u32,
    /// The newest release that may have written the input.
    pub source: Release,
    /// For assembly text whose release was not given, the oldest whose syntax fits it. It was read as [`Self::source`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub oldest_source: Option<Release>,
    /// The target, spelled as `--to` takes it.
    pub target: String,
    /// One entry for each kind of thing, the gravest outcome first.
    pub findings: Vec<Finding>,
}

/// All occurrences of one construct that met one fate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// The rule that found it, as `bcshift explain`, [`Options::deny`](crate::Options::deny) and
    /// [`Options::allow`](crate::Options::allow) name it. Empty in a stored report that has no ids.
    #[serde(default)]
    pub id: String,
    /// What happened to it.
    pub outcome: Outcome,
    /// What it is, in words.
    pub construct: String,
    /// How often it occurs.
    pub count: u64,
    /// The first function or other global that has it, without `@`. `None` means the module as a whole.
    pub place: Option<String>,
    /// The oldest release that has it, if that is newer than the target.
    pub since: Option<Release>,
    /// The newest release that has it, if that is older than the target.
    pub until: Option<Release>,
    /// For a refusal that [`Options::allow`](crate::Options::allow) can lift, what the output then is.
    #[serde(default)]
    pub if_allowed: Option<String>,
}

/// The fate of a construct that the target does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// It would change behaviour or the ABI, so there is no output.
    Refused,
    /// Left as it is, with a warning: a target-specific intrinsic that the target cannot compile a call to, or
    /// bitcode in the data of an archive's member.
    Kept,
    /// A hint whose loss cannot change behaviour.
    Dropped,
    /// The same meaning in the target's terms.
    Rewritten,
}

impl Report {
    /// Raised whenever a stored report would need migrating.
    pub const FORMAT_VERSION: u32 = 1;

    /// Merges the findings that have the same outcome, construct and rule.
    pub(crate) fn new(source: Release, target: String, mut findings: Vec<Finding>) -> Self {
        findings.sort_by(|one, other| one.key().cmp(&other.key()));
        findings.dedup_by(|later, first| {
            let is_same = later.key() == first.key();
            first.count += if is_same { later.count } else { 0 };
            is_same
        });
        Self { version: Self::FORMAT_VERSION, source, oldest_source: None, target, findings }
    }

    /// The findings with one outcome.
    pub fn with_outcome(&self, outcome: Outcome) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(move |finding| finding.outcome == outcome)
    }

    /// Whether the target cannot express the input.
    pub fn is_refused(&self) -> bool {
        self.with_outcome(Outcome::Refused).next().is_some()
    }

    /// Whether the target holds the input as it is, with only its encoding changed.
    pub fn is_unchanged(&self) -> bool {
        self.findings.is_empty()
    }

    /// The message of a refusal: every obstacle, one to a line if there are several.
    pub(crate) fn refusal(&self) -> String {
        let obstacles: Vec<_> = self.with_outcome(Outcome::Refused).map(Finding::obstacle).collect();
        let separator = if obstacles.len() == 1 { " " } else { "\n  " };
        let llvm = if self.target.starts_with(|first: char| first.is_ascii_digit()) { "LLVM " } else { "" };
        format!("cannot be written for {llvm}{}:{separator}{}", self.target, obstacles.join(separator))
    }
}

impl Finding {
    /// One that is about no particular global or release.
    pub(crate) fn new(id: &str, outcome: Outcome, construct: &str, count: u64) -> Self {
        Self {
            id: id.into(),
            outcome,
            construct: construct.into(),
            count,
            place: None,
            since: None,
            until: None,
            if_allowed: None,
        }
    }

    pub(crate) fn key(&self) -> (Outcome, &str, &str) {
        (self.outcome, &self.construct, &self.id)
    }

    /// Fills in `since` or `until`, given the releases that have the construct.
    pub(crate) fn dated(self, releases: Releases, target: Release) -> Self {
        if releases.contains(target) {
            return self;
        }
        let since = Release::first(|release| release > target.base() && releases.contains(release));
        let until = Release::all().rfind(|&release| releases.contains(release)).filter(|&last| last < target.base());
        Self { since, until, ..self }
    }

    /// A refusal with its rule, and the way round it if there is one.
    fn obstacle(&self) -> String {
        match &self.if_allowed {
            Some(result) => format!("{self}; with `--allow {}`, {result}", self.id),
            None => format!("{self} [{}]", self.id),
        }
    }

    /// What happened, for a line of its own.
    #[cfg(feature = "cli")]
    pub(crate) fn sentence(&self) -> String {
        match self.outcome {
            Outcome::Refused => format!("refused: {}", self.obstacle()),
            Outcome::Kept => format!("kept {self} [{}]", self.id),
            Outcome::Dropped => format!("dropped {self} [{}]", self.id),
            Outcome::Rewritten => format!("rewrote {self} [{}]", self.id),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.construct)?;
        match (&self.place, self.count) {
            (Some(place), 1) => write!(f, " in @{place}")?,
            (Some(place), count) => write!(f, " ({count} times, first in @{place})")?,
            (None, 1) => {}
            (None, count) => write!(f, " ({count} times)")?,
        }
        match (self.outcome, self.since, self.until) {
            (Outcome::Refused, Some(since), _) => write!(f, " needs LLVM {since}"),
            (Outcome::Refused, _, Some(until)) => write!(f, " needs LLVM {until} or older"),
            (_, Some(since), _) => write!(f, ", which came with LLVM {since}"),
            (_, _, Some(until)) => write!(f, ", which LLVM {until} was the last to have"),
            _ => Ok(()),
        }
    }
}
