//! The summary at the end of a batch, grouped by cause.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::Outcome;
use crate::cli::files::journal::{Entry, Status};
use crate::cli::outcome::counted;

/// Without `-v`, how many causes of one kind are shown.
const SHOWN_CAUSES: usize = 8;

#[derive(Default)]
pub struct Tally {
    targets: BTreeMap<String, TargetTally>,
}

#[derive(Default)]
struct TargetTally {
    statuses: BTreeMap<Status, usize>,
    /// `None` holds the failures that are no findings.
    causes: BTreeMap<Option<Outcome>, BTreeMap<String, Files>>,
}

struct Files {
    count: usize,
    /// The least name, so that it does not matter which thread finished first.
    example: String,
}

impl Tally {
    /// `failure` is the cause of a failure, in words that other files may share.
    pub fn add(&mut self, entry: &Entry, failure: Option<&str>) {
        let target = self.targets.entry(entry.target.clone()).or_default();
        *target.statuses.entry(entry.status).or_default() += 1;
        // What a refused file would have lost is beside the point.
        let findings = entry
            .findings
            .iter()
            .filter(|finding| entry.status != Status::Refused || finding.outcome == Outcome::Refused);
        let findings = findings.map(|finding| (Some(finding.outcome), finding.construct.as_str()));
        for (outcome, cause) in findings.chain(failure.map(|cause| (None, cause))) {
            let causes = target.causes.entry(outcome).or_default();
            match causes.get_mut(cause) {
                Some(files) if files.example <= entry.file => files.count += 1,
                Some(files) => *files = Files { count: files.count + 1, example: entry.file.clone() },
                None => _ = causes.insert(cause.into(), Files { count: 1, example: entry.file.clone() }),
            }
        }
    }

    pub fn is_success(&self) -> bool {
        self.targets.values().flat_map(|target| target.statuses.keys()).all(|&status| status < Status::Refused)
    }

    pub fn describe(&self, target: &str, is_verbose: bool) -> Option<String> {
        let tally = self.targets.get(target)?;
        let statuses: Vec<_> = tally.statuses.iter().map(|(status, count)| format!("{count} {status}")).collect();
        let mut text = format!("to {target}: {}", statuses.join(", "));
        for (&outcome, causes) in &tally.causes {
            if outcome == Some(Outcome::Rewritten) && !is_verbose {
                continue;
            }
            let verb = outcome.map_or(Status::Failed.to_string(), |outcome| outcome.to_string());
            let mut causes: Vec<_> = causes.iter().collect();
            causes.sort_by_key(|(_, files)| std::cmp::Reverse(files.count));
            let shown = if is_verbose { causes.len() } else { causes.len().min(SHOWN_CAUSES) };
            for (cause, Files { count, example }) in &causes[..shown] {
                let such_as = if *count > 1 { "such as " } else { "" };
                write!(text, "\n  {verb:<9} {:>11}  {cause} ({such_as}{example})", counted(*count, "file")).ok()?;
            }
            if shown < causes.len() {
                write!(text, "\n  {verb:<9} {:>11}  and {} more (-v lists them)", "", causes.len() - shown).ok()?;
            }
        }
        Some(text)
    }
}
