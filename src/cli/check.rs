//! `bcshift check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::settings::Settings;
use super::{FAILURE, SUCCESS, complain, files, printable};
use crate::convert::check_for_each;
use crate::{Options, Release, Report, Target};

/// Say what a conversion would rewrite, drop and refuse, without writing anything
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bcshift check kernel.bc --to 3.2
  bcshift check *.bc

The exit status is 1 if a file cannot be read or would be refused.")]
pub struct Arguments {
    /// Bitcode, assembly text, archives or objects; - is standard input
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// The target; without it, find the oldest releases that will do
    #[arg(long, value_name = "TARGET")]
    to: Option<Target>,
    /// Check for assembly text as the output
    #[arg(short = 'S', long)]
    text: bool,
    #[command(flatten)]
    settings: Settings,
}

impl Arguments {
    pub fn run(self, parallel: bool) -> Result<u8> {
        let options = self.to.clone().map(|target| self.options(target, parallel)).transpose()?;
        let mut status = SUCCESS;
        for path in &self.inputs {
            match self.describe(path, options.as_ref(), parallel) {
                Ok((text, is_convertible)) => {
                    writeln!(io::stdout(), "{}: {}", printable(&files::name(path)), printable(&text))?;
                    status = if is_convertible { status } else { FAILURE };
                }
                Err(error) => {
                    complain(&error);
                    status = FAILURE;
                }
            }
        }
        Ok(status)
    }

    fn options(&self, target: Target, parallel: bool) -> Result<Options> {
        Ok(Options { text: self.text, ..self.settings.options(target, parallel)? })
    }

    fn describe(&self, path: &Path, options: Option<&Options>, parallel: bool) -> Result<(String, bool)> {
        let file = files::read(path)?;
        let Some(options) = options else {
            return Ok((self.oldest_releases(&file, parallel).with_context(|| files::name(path))?, true));
        };
        let report = crate::check(&file, options).with_context(|| files::name(path))?;
        let verdict = match (report.is_refused(), report.is_unchanged()) {
            (true, _) => "cannot be converted to",
            (_, true) => "converts unchanged to",
            _ => "converts to",
        };
        let findings: String = report.findings.iter().map(|finding| format!("\n  {}", finding.sentence())).collect();
        Ok((format!("{verdict} {}{findings}", report.target), !report.is_refused()))
    }

    fn oldest_releases(&self, file: &[u8], parallel: bool) -> Result<String> {
        // A release that lacks the kind of pointer that the settings ask for is no candidate.
        let candidates: Vec<_> =
            Release::all().filter_map(|release| self.options(release.into(), parallel).ok()).collect();
        let reports = check_for_each(file, &candidates.iter().collect::<Vec<_>>())?;
        let oldest = |holds: fn(&Report) -> bool| Some(candidates[reports.iter().position(holds)?].target.release());
        let convertible = oldest(|report| !report.is_refused());
        let unchanged = oldest(Report::is_unchanged);
        let spell = |release: Option<Release>| release.map_or("none".into(), |release| release.to_string());
        Ok(format!(
            "\n  oldest release that holds it unchanged: {}\n  oldest release that it converts to:     {}",
            spell(unchanged),
            spell(convertible)
        ))
    }
}
