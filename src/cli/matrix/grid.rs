//! The outcome for each file and target. As JSON it is the baseline, and the data of the page.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Release;
use crate::cli::trial::{Cell, Digest, Grade, Stage};

#[derive(Clone, Serialize, Deserialize)]
pub struct Grid {
    /// [`Grid::FORMAT_VERSION`], or in a baseline an earlier one.
    pub version: u32,
    /// In a baseline, the way from its own folder to the one that the rows are named from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub root: Option<String>,
    pub targets: Vec<String>,
    /// By target, and by release that ran an input, a digest of the tools and flags.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub setups: BTreeMap<String, Digest>,
    pub files: Vec<Row>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Row {
    pub name: String,
    /// The newest release that may have written the file, if it can be read.
    pub release: Option<Release>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<Digest>,
    /// The release that runs the input, to get the result that the outputs should have.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reference: Option<Release>,
    /// By target.
    pub cells: BTreeMap<String, Entry>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    #[serde(flatten)]
    pub cell: Cell,
    /// If there is a baseline, and it has this cell.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Comparison>,
}

#[derive(Clone, Serialize)]
pub struct Comparison {
    pub change: Change,
    pub was: Grade,
    /// What has changed, if the outcome does not show it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    /// Whether the check is the baseline's, since nothing that it depends on has changed.
    pub is_reused: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Worse,
    Better,
    /// Another output, that is no worse.
    Changed,
    Same,
}

impl Grid {
    /// Raised whenever the meaning of a saved baseline changes. Version 1 lacks all that is optional.
    pub const FORMAT_VERSION: u32 = 2;

    /// The entries of a row, in the order of the targets.
    pub fn entries_of<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = (&'a str, &'a Entry)> {
        self.targets.iter().filter_map(|target| Some((target.as_str(), row.cells.get(target)?)))
    }

    /// Each entry with its file and its target.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &str, &Entry)> {
        self.files.iter().flat_map(|row| self.entries_of(row).map(|(target, entry)| (row.name.as_str(), target, entry)))
    }

    /// Whether any output has got as far as a stage, or failed on the way.
    pub fn has_tried(&self, stage: Stage) -> bool {
        self.entries().any(|(_, _, Entry { cell, .. })| cell.passed() == Some(stage) || cell.outcome >= Grade::Rejected)
    }
}

impl Entry {
    pub fn change(&self) -> Option<Change> {
        self.baseline.as_ref().map(|baseline| baseline.change)
    }

    /// Whether it fails the run: it is worse than in the baseline, or it has none and something is wrong.
    pub fn fails(&self) -> bool {
        self.change().map_or(self.cell.outcome.is_failure(), |change| change == Change::Worse)
    }

    /// Its outcome, any other that it had, and the main reason.
    pub fn verdict(&self) -> String {
        let outcome = self.cell.outcome;
        let was = self.baseline.as_ref().map(|baseline| baseline.was).filter(|&was| was != outcome);
        let was = was.map(|was| format!(", was {was}")).unwrap_or_default();
        let cause = self.baseline.as_ref().and_then(|baseline| baseline.cause.as_deref());
        let reason = cause.or(self.cell.first_reason()).map(|reason| format!(": {reason}")).unwrap_or_default();
        format!("{outcome}{was}{reason}")
    }
}
