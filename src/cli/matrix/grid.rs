//! The outcome for each file and target. As JSON it is the baseline, and the data of the page.

use std::collections::BTreeMap;
use std::path::{MAIN_SEPARATOR, Path};

use serde::{Deserialize, Serialize};

use crate::{Outcome, Release, Report};

#[derive(Serialize, Deserialize)]
pub struct Grid {
    /// [`Grid::FORMAT_VERSION`].
    pub version: u32,
    pub targets: Vec<String>,
    pub files: Vec<Row>,
}

#[derive(Serialize, Deserialize)]
pub struct Row {
    pub name: String,
    /// The newest release that may have written the file, if it can be read.
    pub release: Option<Release>,
    /// By target.
    pub cells: BTreeMap<String, Cell>,
}

#[derive(Serialize, Deserialize)]
pub struct Cell {
    pub outcome: Grade,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<String>,
    /// Whether real LLVM accepted the output.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub verified: bool,
    /// The outcome in the baseline, if there is one and it has this cell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub was: Option<Grade>,
}

/// From best to worst. No output is better than a wrong one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    Unchanged,
    Rewritten,
    Dropped,
    Kept,
    Refused,
    /// The input cannot be read.
    Unreadable,
    /// Real LLVM does not accept the output.
    Rejected,
    /// The output cannot be read back.
    Broken,
}

impl Grid {
    /// Raised whenever a saved baseline would need migrating.
    pub const FORMAT_VERSION: u32 = 1;

    pub fn new(targets: Vec<String>, files: Vec<Row>) -> Self {
        Self { version: Self::FORMAT_VERSION, targets, files }
    }

    /// The cells of a row, in the order of the targets.
    pub fn cells_of<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = (&'a str, &'a Cell)> {
        self.targets.iter().filter_map(|target| Some((target.as_str(), row.cells.get(target)?)))
    }

    /// Each cell with its file and its target.
    pub fn cells(&self) -> impl Iterator<Item = (&str, &str, &Cell)> {
        self.files.iter().flat_map(|row| self.cells_of(row).map(|(target, cell)| (row.name.as_str(), target, cell)))
    }
}

impl Cell {
    pub fn new(outcome: Grade, reasons: impl IntoIterator<Item = String>) -> Self {
        Self { outcome, reasons: reasons.into_iter().map(|text| visible(&text)).collect(), verified: false, was: None }
    }

    /// Graded by its gravest finding.
    pub fn of_report(report: &Report) -> Self {
        let grade = match report.findings.iter().map(|finding| finding.outcome).min() {
            None => Grade::Unchanged,
            Some(Outcome::Rewritten) => Grade::Rewritten,
            Some(Outcome::Dropped) => Grade::Dropped,
            Some(Outcome::Kept) => Grade::Kept,
            Some(Outcome::Refused) => Grade::Refused,
        };
        Self::new(grade, report.findings.iter().map(|finding| format!("{} {finding}", finding.outcome)))
    }

    /// Whether it fails the run: it is worse than in the baseline, or it has none and something is wrong.
    pub fn fails(&self) -> bool {
        self.outcome > self.was.unwrap_or(Grade::Refused)
    }

    /// Its outcome, any other that it had, and the first reason.
    pub fn verdict(&self) -> String {
        let was = self.was.filter(|&was| was != self.outcome).map(|was| format!(", was {was}")).unwrap_or_default();
        let reason = self.reasons.first().map(|reason| format!(": {reason}")).unwrap_or_default();
        format!("{}{was}{reason}", self.outcome)
    }
}

/// A path as one line of text that is the same on every system, and that no other path has.
pub fn file_name(path: &Path) -> String {
    let chunks = path.as_os_str().as_encoded_bytes().utf8_chunks().map(|chunk| {
        let valid = chunk.valid().replace(MAIN_SEPARATOR, "/").replace('\\', "\\\\");
        format!("{}{}", visible(&valid), chunk.invalid().escape_ascii())
    });
    chunks.collect()
}

/// Escapes what would steer a terminal or cannot be in XML.
fn visible(text: &str) -> String {
    let needs_escape = |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    text.chars().map(|c| if needs_escape(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}
