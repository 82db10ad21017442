//! How the commands that make one file of several say what that took.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::convert::losses;
use super::files::{self, Destination, Guard, TextFormat};
use super::say;
use crate::Report;

#[derive(clap::Args)]
pub struct Reporting {
    /// List everything that was rewritten, dropped or kept
    #[arg(short, long)]
    verbose: bool,
    /// Print nothing but errors
    #[arg(short, long, conflicts_with = "verbose")]
    quiet: bool,
    /// Write the findings as JSON, also after a refusal
    #[arg(long, value_name = "FILE.json")]
    report: Option<PathBuf>,
}

pub struct Reporter {
    flags: Reporting,
    file: Option<Destination>,
}

impl Reporting {
    pub fn start(self, guard: &mut Guard) -> Result<Reporter> {
        let file = self.report.as_ref().map(|path| guard.text("--report", path, TextFormat::Json)).transpose()?;
        Ok(Reporter { flags: self, file })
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
        let name = if files::is_stream(output) { Path::new("standard output") } else { output }.display();
        if self.flags.verbose {
            report.findings.iter().for_each(|finding| say(format_args!("{name}: {}", finding.sentence())));
        } else if let Some(losses) = losses(report).filter(|_| !self.flags.quiet) {
            say(format_args!("{name}: {losses} (-v lists them)"));
        }
    }
}
