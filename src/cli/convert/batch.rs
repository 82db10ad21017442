//! `bcshift convert --out-dir`: many files, for many targets.

use std::io::{self, IsTerminal, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, iter};

use anyhow::{Context, Result, anyhow};
use hashbrown::HashSet;
use indicatif::{ProgressBar, ProgressStyle};

use super::Arguments;
use super::plan::{Job, Plan};
use super::tally::Tally;
use crate::cli::files::journal::{Entry, Journal, Line, Stamp, Status, digest};
use crate::cli::files::{self, spelled};
use crate::cli::outcome::counted;
use crate::cli::{FAILURE, SUCCESS, say};
use crate::{Converted, Error, ErrorKind, Options, Report, convert};

/// The version of the JSON that `--report` writes.
const REPORT_VERSION: u32 = 1;

struct Batch<'a> {
    arguments: &'a Arguments,
    plan: Plan<'a>,
    progress: ProgressBar,
    ledger: Mutex<Ledger>,
}

/// What the threads record their results in.
struct Ledger {
    journal: Journal,
    tally: Tally,
    up_to_date: HashSet<String>,
}

pub fn run(arguments: &Arguments, folder: &Path, targets: &[Options], parallel: bool) -> Result<u8> {
    let (plan, mut journal) = Plan::new(arguments, folder, targets, parallel)?;
    journal.start()?;
    // The report may go in the output folder.
    plan.report.iter().try_for_each(files::Destination::check_folder)?;
    let ledger = Ledger { journal, tally: Tally::default(), up_to_date: HashSet::new() };
    let batch = Batch {
        arguments,
        progress: progress_bar(plan.jobs.len() / targets.len(), arguments.reporting.quiet)?,
        plan,
        ledger: Mutex::new(ledger),
    };
    let outcome = batch.convert_all(parallel);
    batch.progress.finish_and_clear();
    outcome?;
    batch.finish()
}

fn progress_bar(files: usize, is_quiet: bool) -> Result<ProgressBar> {
    if is_quiet || !io::stderr().is_terminal() {
        return Ok(ProgressBar::hidden());
    }
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} files, {eta} left")?;
    Ok(ProgressBar::new(files as u64).with_style(style))
}

impl Batch<'_> {
    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Each thread holds one file at a time, which bounds the memory. One that runs out of files helps with the bodies
    /// of those that remain.
    fn convert_all(&self, parallel: bool) -> Result<()> {
        let next = AtomicUsize::new(0);
        let work = || {
            iter::from_fn(|| self.plan.jobs.chunks(self.plan.targets.len()).nth(next.fetch_add(1, Ordering::Relaxed)))
                .try_for_each(|jobs| self.convert_file(jobs).map(|()| self.progress.inc(1)))
        };
        if parallel { rayon::broadcast(|_| work()).into_iter().collect() } else { work() }
    }

    /// Does the jobs of one input. Fails only if the journal cannot be written.
    fn convert_file(&self, jobs: &[Job]) -> Result<()> {
        let file = match files::read_unnamed(&jobs[0].input).context("cannot read it") {
            Ok(file) => file,
            Err(error) => return self.fail_all(jobs, &error),
        };
        let input_digest = digest(&file);
        let jobs: Vec<_> =
            jobs.iter().filter(|job| !(self.arguments.resume && self.take_over(job, input_digest))).collect();
        if jobs.is_empty() {
            return Ok(());
        }
        let targets: Vec<_> = jobs.iter().map(|job| job.options).collect();
        let outcomes = panic::catch_unwind(AssertUnwindSafe(|| Ok(convert::convert_for_each(&file, &targets)?)));
        match outcomes.unwrap_or_else(|_| Err(anyhow!("bcshift has a bug; please report it with this file"))) {
            Ok(outcomes) => {
                iter::zip(&jobs, outcomes).try_for_each(|(job, outcome)| self.deliver(job, input_digest, outcome))
            }
            Err(error) => self.fail_all(jobs, &error),
        }
    }

    /// Counts the output of an earlier run as this one's, if it is what this one would write.
    fn take_over(&self, job: &Job, input: u64) -> bool {
        let Entry { file, output, .. } = self.entry(job, Status::UpToDate, None);
        let Some(Line { stamp: Some(stamp), entry, .. }) = self.ledger().journal.find(&output) else { return false };
        let is_current = (stamp.settings, stamp.input) == (job.settings, input)
            && entry.status == Status::Converted
            && !job.destination.lacks_permission_to_run()
            && fs::read(job.destination.path()).is_ok_and(|bytes| digest(&bytes) == stamp.output);
        if is_current {
            let mut ledger = self.ledger();
            ledger.tally.add(&Entry { file, status: Status::UpToDate, ..entry }, None);
            ledger.up_to_date.insert(output);
        }
        is_current
    }

    fn deliver(&self, job: &Job, input: u64, outcome: Result<Converted, Error>) -> Result<()> {
        let Converted { bytes, report } = match outcome {
            Ok(converted) => converted,
            Err(error) if error.kind() == ErrorKind::Refused => {
                self.say(format_args!("error: {}: {error}", job.input.display()));
                let entry = self.entry(job, Status::Refused, error.report().cloned());
                return self.record(&Entry { error: Some(error.to_string()), ..entry }, None, None);
            }
            Err(error) => return self.fail_all([job], &error.into()),
        };
        if let Some(reading) = super::reading(&report).filter(|_| self.arguments.reporting.verbose) {
            self.say(format_args!("{}: {reading}", job.input.display()));
        }
        if let Err(error) = job.destination.write_in_tree(&bytes) {
            return self.fail_all([job], &error);
        }
        let stamp = Stamp { settings: job.settings, input, output: digest(&bytes) };
        self.record(&self.entry(job, Status::Converted, Some(report)), Some(stamp), None)
    }

    /// For jobs of one input.
    fn fail_all<'a>(&self, jobs: impl IntoIterator<Item = &'a Job<'a>>, error: &anyhow::Error) -> Result<()> {
        let (message, cause) = (format!("{error:#}"), cause_of(error));
        for (index, job) in jobs.into_iter().enumerate() {
            if index == 0 {
                let gap = if has_line(error) { "" } else { " " };
                self.say(format_args!("error: {}:{gap}{message}", job.input.display()));
            }
            let entry = Entry { error: Some(message.clone()), ..self.entry(job, Status::Failed, None) };
            self.record(&entry, None, Some(&cause))?;
        }
        Ok(())
    }

    fn record(&self, entry: &Entry, stamp: Option<Stamp>, failure: Option<&str>) -> Result<()> {
        let stamp = stamp.or_else(|| self.ledger().journal.find(&entry.output)?.stamp);
        let text = serde_json::to_vec(&Line::new(entry, stamp))?;
        let mut ledger = self.ledger();
        ledger.tally.add(entry, failure);
        ledger.journal.append(&entry.output, text)
    }

    fn entry(&self, job: &Job, status: Status, report: Option<Report>) -> Entry {
        Entry {
            file: spelled(&job.input),
            target: job.options.target.to_string(),
            output: spelled(&job.output),
            status,
            error: None,
            source: report.as_ref().map(|report| report.source),
            findings: report.map(|report| report.findings).unwrap_or_default(),
        }
    }

    fn say(&self, message: std::fmt::Arguments) {
        self.progress.suspend(|| say(message));
    }

    fn finish(self) -> Result<u8> {
        if !self.arguments.reporting.quiet {
            self.summarize();
        }
        if let Some(report) = &self.plan.report {
            report.write_with(|out| self.write_report(out))?;
        }
        let Ledger { journal, tally, .. } = self.ledger.into_inner().unwrap_or_else(PoisonError::into_inner);
        journal.finish(self.arguments.resume)?;
        Ok(if tally.is_success() { SUCCESS } else { FAILURE })
    }

    fn summarize(&self) {
        let (others, is_verbose) = (&self.plan.without_bitcode, self.arguments.reporting.verbose);
        for path in others.iter().filter(|path| is_verbose || path.extension().is_some_and(|ending| ending == "bc")) {
            say(format_args!("warning: {}: skipped, since it holds no bitcode", path.display()));
        }
        for path in self.plan.compressed.iter().filter(|_| is_verbose) {
            say(format_args!("warning: {}: skipped, since it is compressed", path.display()));
        }
        if self.plan.jobs.is_empty() {
            say("the list is empty, so there was nothing to convert");
        }
        for options in self.plan.targets {
            self.ledger().tally.describe(&options.target.to_string(), is_verbose).into_iter().for_each(say);
        }
        if !others.is_empty() {
            say(format_args!("skipped {} with no bitcode", counted(others.len(), "file")));
        }
        if !self.plan.compressed.is_empty() {
            say(format_args!(
                "skipped {} without looking inside",
                counted(self.plan.compressed.len(), "compressed file")
            ));
        }
    }

    /// One entry at a time, out of the journal: all at once could take more memory than any conversion.
    fn write_report(&self, out: &mut dyn Write) -> Result<()> {
        let mut ledger = self.ledger();
        write!(out, "{{\"version\":{REPORT_VERSION},\"entries\":[")?;
        for (index, job) in self.plan.jobs.iter().enumerate() {
            let Entry { file, output, .. } = self.entry(job, Status::Failed, None);
            let entry = ledger.journal.find(&output).context("the journal in the output folder has changed")?.entry;
            let status = if ledger.up_to_date.contains(&output) { Status::UpToDate } else { entry.status };
            out.write_all(if index == 0 { b"\n" } else { b",\n" })?;
            serde_json::to_writer(&mut *out, &Entry { file, status, ..entry })?;
        }
        Ok(writeln!(out, "\n]}}")?)
    }
}

/// Why something failed, without the offsets and names that would give each file a cause of its own.
fn cause_of(error: &anyhow::Error) -> String {
    match error.downcast_ref::<Error>().map(Error::kind) {
        Some(ErrorKind::Malformed) if has_line(error) => "an error in the assembly text".into(),
        Some(ErrorKind::Malformed) => "malformed bitcode".into(),
        Some(ErrorKind::TooNew) => "damaged, or from too new a release".into(),
        Some(ErrorKind::TooLarge) => "over a limit".into(),
        Some(ErrorKind::NotBitcode) => "not bitcode".into(),
        _ => error.root_cause().to_string(),
    }
}

fn has_line(error: &anyhow::Error) -> bool {
    error.downcast_ref::<Error>().is_some_and(|error| error.line_and_column().is_some())
}
