//! How a command that writes a file says what that took.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::files::{self, Destination, Guard, TextFormat};
use super::say;
use crate::driver::Treatment;
use crate::{Finding, Outcome, Report, rules};

#[derive(clap::Args, Clone)]
pub struct Reporting {
    /// List everything that was rewritten, dropped or kept
    #[arg(short, long)]
    pub verbose: bool,
    /// Print nothing but errors
    #[arg(short, long, conflicts_with = "verbose")]
    pub quiet: bool,
    /// What llvm-downgrade's command line asks for: of the summary line, only the warning about what is kept
    #[arg(long, hide = true)]
    only_warnings: bool,
    /// Write the findings as JSON, also after a refusal
    #[arg(long, value_name = "FILE.json")]
    report: Option<PathBuf>,
}

pub struct Reporter {
    flags: Reporting,
    file: Option<Destination>,
}

impl Reporting {
    pub fn destination(&self, guard: &mut Guard) -> Result<Option<Destination>> {
        self.report.as_ref().map(|path| guard.text("--report", path, TextFormat::Json)).transpose()
    }

    pub fn start(&self, guard: &mut Guard) -> Result<Reporter> {
        Ok(Reporter { flags: self.clone(), file: self.destination(guard)? })
    }
}

impl Reporter {
    /// Writes the file of `--report`.
    pub fn store(&self, report: Option<&Report>) -> Result<()> {
        let Some((file, report)) = self.file.as_ref().zip(report) else { return Ok(()) };
        file.write((serde_json::to_string_pretty(report)? + "\n").as_bytes())
    }

    /// Passes on what another program had to say, if anything.
    pub fn warn(&self, log: &str) {
        if !log.is_empty() && !self.flags.quiet {
            say(log);
        }
    }

    /// `output` is the file that has been written.
    pub fn tell(&self, output: &Path, report: &Report) {
        let name = if files::is_stream(output) { Path::new("standard output") } else { output };
        self.tell_of(&name.to_string_lossy(), report);
    }

    pub fn tell_of(&self, name: &str, report: &Report) {
        if self.flags.verbose {
            report.findings.iter().for_each(|finding| say(format_args!("{name}: {}", finding.sentence())));
        } else if !self.flags.quiet
            && let Some(line) = if self.flags.only_warnings { warning(report) } else { losses(report) }
        {
            say(format_args!("{name}: {line} (-v lists them)"));
        }
    }
}

/// One line on what was lost, if anything was. It names what a user would miss, and counts the hints.
pub fn losses(report: &Report) -> Option<String> {
    let is_hint = |finding: &&Finding| {
        rules::named(&finding.id)
            .is_ok_and(|rule| !matches!(rule.treatment, Treatment::Lost | Treatment::RefusedUnlessAllowed(_)))
    };
    let (hints, missed): (Vec<_>, Vec<_>) = report.with_outcome(Outcome::Dropped).partition(is_hint);

    let hint_count = counted(hints.iter().map(|hint| hint.count as usize).sum(), "hint");
    let hints = match hints.len() {
        0 => None,
        1 => Some(format!("dropped {hint_count}")),
        kinds => Some(format!("dropped {hint_count} of {kinds} kinds")),
    };
    let fenced = report
        .findings
        .iter()
        .filter(|finding| finding.id == rules::FENCED_ATOMICS)
        .map(|own| own.count)
        .reduce(u64::saturating_add);
    let advice = fenced.map(|count| {
        format!(
            "fenced {} (`--allow cuda-atomics` gives CUDA's own meaning)",
            counted(count as usize, "`seq_cst` atomic")
        )
    });
    [warning(report), named("dropped", &missed), hints, advice]
        .into_iter()
        .flatten()
        .reduce(|line, part| format!("{line}; {part}"))
}

fn warning(report: &Report) -> Option<String> {
    named("warning: kept", &report.with_outcome(Outcome::Kept).collect::<Vec<_>>())
}

fn named(verb: &str, findings: &[&Finding]) -> Option<String> {
    const SHOWN: usize = 3;
    let shown: Vec<_> = findings.iter().take(SHOWN).map(|finding| finding.construct.as_str()).collect();
    match findings.len() {
        0 => None,
        1..=SHOWN => Some(format!("{verb} {}", shown.join(", "))),
        all => Some(format!("{verb} {} and {} more", shown.join(", "), all - SHOWN)),
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
