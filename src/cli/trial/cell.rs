//! What became of one file for one target.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::digest::Digest;
use super::text::visible;
use crate::{Outcome, Report};

#[derive(Clone, Serialize, Deserialize)]
pub struct Cell {
    pub outcome: Grade,
    /// What the conversion did, or why there was none, in words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<String>,
    /// The ids of the conversion's findings, by what became of the construct.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub findings: BTreeMap<Grade, BTreeSet<String>>,
    /// Of the converted file, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output: Option<Digest>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub check: Option<Check>,
}

/// What real LLVM, or the user's driver, made of an output.
#[derive(Clone, Serialize, Deserialize)]
pub struct Check {
    pub asked: Stage,
    /// The last stage that went well. Without a failure it is short of `asked` for a file that cannot go further.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passed: Option<Stage>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<Grade>,
    /// What the tools said, or why the file went no further. The first line stands for all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub messages: Vec<String>,
    /// Of the program's exit status and of what it printed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<Digest>,
    /// How what it printed differs from what the input prints, as the lines of a unified diff.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub difference: Vec<String>,
    /// One line for a POSIX shell that does the same.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
}

/// How far an output is taken. Each stage includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Stage {
    /// Read and verify it
    Verify,
    /// Also optimize it with opt
    Optimize,
    /// Also compile it with llc
    Compile,
    /// Also link and run it, and compare its exit status and output with the input's
    Run,
}

impl Stage {
    pub fn participle(self) -> &'static str {
        match self {
            Self::Verify => "verified",
            Self::Optimize => "optimized",
            Self::Compile => "compiled",
            Self::Run => "run",
        }
    }
}

/// From best to worst, up to `Refused`. The rest are failures, in the order in which they can occur.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Grade {
    Unchanged,
    Rewritten,
    Dropped,
    Kept,
    Refused,
    /// The input cannot be read.
    Unreadable,
    /// The output cannot be read back.
    Broken,
    /// Real LLVM, or the user's driver, does not accept the output.
    Rejected,
    OptCrash,
    LlcCrash,
    LinkError,
    /// A tool or the program had to be stopped.
    Timeout,
    /// The program ran, but the input gives no result to hold it against.
    Uncompared,
    /// The program's exit status or output is not the input's.
    Different,
}

impl Grade {
    pub fn is_failure(self) -> bool {
        self > Self::Refused
    }

    fn of(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Rewritten => Self::Rewritten,
            Outcome::Dropped => Self::Dropped,
            Outcome::Kept => Self::Kept,
            Outcome::Refused => Self::Refused,
        }
    }
}

impl Cell {
    pub fn new(outcome: Grade, reason: &str) -> Self {
        Self { outcome, reasons: vec![visible(reason)], findings: BTreeMap::new(), output: None, check: None }
    }

    pub fn of_report(report: &Report) -> Self {
        let mut findings: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        let mut reasons = Vec::new();
        for finding in &report.findings {
            findings.entry(Grade::of(finding.outcome)).or_default().insert(finding.id.clone());
            reasons.push(visible(finding.sentence()));
        }
        let cell = Self { outcome: Grade::Unchanged, reasons, findings, output: None, check: None };
        Self { outcome: cell.conversion(), ..cell }
    }

    pub fn with_check(self, check: Check) -> Self {
        Self { outcome: check.failure.unwrap_or(self.outcome), check: Some(check), ..self }
    }

    /// The outcome of the conversion alone, which is that of its gravest finding.
    pub fn conversion(&self) -> Grade {
        self.findings.last_key_value().map_or(Grade::Unchanged, |(&grade, _)| grade)
    }

    /// Each finding's id, with what became of its construct.
    pub fn ids(&self) -> impl Iterator<Item = (Grade, &str)> {
        self.findings.iter().flat_map(|(&grade, ids)| ids.iter().map(move |id| (grade, id.as_str())))
    }

    pub fn passed(&self) -> Option<Stage> {
        self.check.as_ref()?.passed
    }

    pub fn result(&self) -> Option<&Digest> {
        self.check.as_ref()?.result.as_ref()
    }

    /// The one line that says most about the outcome.
    pub fn first_reason(&self) -> Option<&str> {
        if let Some(check) = self.check.as_ref().filter(|check| check.failure.is_some()) {
            return check.messages.first().map(String::as_str);
        }
        let reason = self.reasons.first()?;
        Some(reason.strip_prefix("refused: ").unwrap_or(reason))
    }
}

impl Check {
    pub fn new(asked: Stage) -> Self {
        Self {
            asked,
            passed: None,
            failure: None,
            messages: Vec::new(),
            result: None,
            difference: Vec::new(),
            command: None,
        }
    }

    /// The messages that explain a failure go before any warnings of earlier steps.
    pub fn fail(&mut self, failure: Grade, messages: impl IntoIterator<Item = String>) {
        self.failure = Some(failure);
        self.messages.splice(..0, messages);
    }

    /// All that it has to say, line by line.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let command = self.command.iter().map(|command| format!("$ {command}"));
        self.messages.iter().chain(&self.difference).cloned().chain(command)
    }
}
