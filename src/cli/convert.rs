//! `bcshift convert`.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::settings::Settings;
use super::{SUCCESS, files, say};
use crate::convert::Bitcode;
use crate::{Outcome, Report, Target};

/// Write bitcode for another release
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bcshift convert kernel.bc --to 7 -o kernel.llvm7.bc
  clang -O2 -emit-llvm -c main.c -o - | bcshift convert - --to 3.8 -o - | llc-3.8")]
pub struct Arguments {
    /// The bitcode to convert; - is standard input
    input: PathBuf,
    /// The target: a release such as 7, 3.8, llvm-14.0.6 or latest, or a profile; see `bcshift releases`
    #[arg(long, value_name = "TARGET")]
    to: Target,
    /// The file to write; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    settings: Settings,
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

impl Arguments {
    pub fn run(self, parallel: bool) -> Result<u8> {
        let (options, name) = (self.settings.options(self.to.clone(), parallel)?, files::name(&self.input));
        files::check_binary_output(&self.output)?;
        let mut bitcode = Bitcode::read(&files::read(&self.input)?, parallel).with_context(|| name.clone())?;
        let outcome = bitcode.convert(&options);
        // The process is about to end, and freeing a large module piece by piece would take a tenth of its time.
        std::mem::forget(bitcode);
        let report = outcome.as_ref().map_or_else(|error| error.report(), |converted| Some(&converted.report));
        if let Some((path, report)) = self.report.as_ref().zip(report) {
            files::write(path, (serde_json::to_string_pretty(report)? + "\n").as_bytes())?;
        }
        let converted = outcome.with_context(|| name.clone())?;
        files::write(&self.output, &converted.bytes)?;
        if self.verbose {
            converted
                .report
                .findings
                .iter()
                .for_each(|finding| say(format_args!("{name}: {} {finding}", finding.outcome)));
        } else if let Some(summary) = summary(&converted.report).filter(|_| !self.quiet) {
            say(format_args!("{name}: {summary}"));
        }
        Ok(SUCCESS)
    }
}

/// One line on what was lost, if anything was.
fn summary(report: &Report) -> Option<String> {
    let part = |outcome: Outcome, one: &str, many: &str| {
        let (kinds, count) =
            report.with_outcome(outcome).fold((0, 0), |(kinds, count), finding| (kinds + 1, count + finding.count));
        match (kinds, count) {
            (0, _) => None,
            (_, 1) => Some(format!("{outcome} 1 {one}")),
            (1, _) => Some(format!("{outcome} {count} {many}")),
            _ => Some(format!("{outcome} {count} {many} of {kinds} kinds")),
        }
    };
    let kept =
        part(Outcome::Kept, "use of an intrinsic that the target lacks", "uses of intrinsics that the target lacks");
    let parts: Vec<_> = [kept.map(|kept| format!("warning: {kept}")), part(Outcome::Dropped, "hint", "hints")]
        .into_iter()
        .flatten()
        .collect();
    (!parts.is_empty()).then(|| format!("{} (-v lists them)", parts.join("; ")))
}
