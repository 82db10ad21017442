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
use super::journal::{Entry, Journal, Line, Stamp, Status, digest};
use super::plan::Plan;
use super::tally::{Tally, counted};
use crate::cli::files::{self, discover::Found};
use crate::cli::{FAILURE, SUCCESS, say};
use crate::{Converted, Error, ErrorKind, Options, Report, convert};

/// The version of the JSON that `--report` writes.
const REPORT_VERSION: u32 = 1;

struct Batch<'a> {
    arguments: &'a Arguments,
    plan: Plan<'a>,
    /// A digest of the settings for each target.
    settings: Vec<u64>,
    progress: ProgressBar,
    ledger: Mutex<Ledger>,
}

/// What the threads record their results in.
struct Ledger {
    journal: Journal,
    tally: Tally,
    up_to_date: HashSet<String>,
}

/// One input for one target.
#[derive(Clone, Copy)]
struct Job<'a> {
    input: &'a Found,
    options: &'a Options,
    settings: u64,
}

pub fn run(arguments: &Arguments, folder: &Path, targets: &[Options], parallel: bool) -> Result<u8> {
    let plan = Plan::new(arguments, folder, targets, parallel)?;
    files::create_folder(folder)?;
    if let Some(report) = &arguments.report {
        files::check_folder_of(report).with_context(|| format!("cannot write {}", report.display()))?;
    }
    if arguments.resume {
        remove_leftovers(folder);
    }
    let ledger = Ledger { journal: Journal::open(folder)?, tally: Tally::default(), up_to_date: HashSet::new() };
    let batch = Batch {
        arguments,
        settings: targets.iter().map(digest_of_settings).collect(),
        progress: progress_bar(plan.inputs.len(), arguments.quiet)?,
        plan,
        ledger: Mutex::new(ledger),
    };
    let outcome = batch.convert_all(parallel);
    batch.progress.finish_and_clear();
    outcome?;
    batch.finish()
}

fn digest_of_settings(options: &Options) -> u64 {
    let mut options = options.clone();
    options.parallel = false;
    digest(format!("{} {options:?}", env!("CARGO_PKG_VERSION")).as_bytes())
}

fn progress_bar(files: usize, is_quiet: bool) -> Result<ProgressBar> {
    if is_quiet || !io::stderr().is_terminal() {
        return Ok(ProgressBar::hidden());
    }
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} files, {eta} left")?;
    Ok(ProgressBar::new(files as u64).with_style(style))
}

/// Removes the temporary files of a run that was killed.
fn remove_leftovers(folder: &Path) {
    for entry in walkdir::WalkDir::new(folder).into_iter().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(files::TEMPORARY_PREFIX.as_bytes()) {
            // One that stays is only clutter.
            let _ = fs::remove_file(entry.path());
        }
    }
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
            iter::from_fn(|| self.plan.inputs.get(next.fetch_add(1, Ordering::Relaxed)))
                .try_for_each(|input| self.convert_file(input).map(|()| self.progress.inc(1)))
        };
        if parallel { rayon::broadcast(|_| work()).into_iter().collect() } else { work() }
    }

    fn jobs<'a>(&'a self, input: &'a Found) -> impl Iterator<Item = Job<'a>> {
        self.plan.targets.iter().zip(&self.settings).map(move |(options, &settings)| Job { input, options, settings })
    }

    /// Fails only if the journal cannot be written.
    fn convert_file(&self, input: &Found) -> Result<()> {
        let file = match fs::read(&input.path).context("cannot read it") {
            Ok(file) => file,
            Err(error) => return self.fail_all(self.jobs(input), &error),
        };
        let input_digest = digest(&file);
        let jobs: Vec<_> =
            self.jobs(input).filter(|job| !(self.arguments.resume && self.take_over(job, input_digest))).collect();
        if jobs.is_empty() {
            return Ok(());
        }
        let targets: Vec<_> = jobs.iter().map(|job| job.options).collect();
        let outcomes = panic::catch_unwind(AssertUnwindSafe(|| Ok(convert::convert_for_each(&file, &targets)?)));
        match outcomes.unwrap_or_else(|_| Err(anyhow!("bcshift has a bug; please report it with this file"))) {
            Ok(outcomes) => {
                iter::zip(&jobs, outcomes).try_for_each(|(job, outcome)| self.deliver(job, input_digest, outcome))
            }
            Err(error) => self.fail_all(jobs.into_iter(), &error),
        }
    }

    /// Counts the output of an earlier run as this one's, if it is what this one would write.
    fn take_over(&self, job: &Job, input: u64) -> bool {
        let Entry { file, output, .. } = self.entry(job, Status::UpToDate, None);
        let Some(Line { stamp: Some(stamp), entry, .. }) = self.ledger().journal.find(&output) else { return false };
        let is_current = (stamp.settings, stamp.input) == (job.settings, input)
            && fs::read(self.path_of(job)).is_ok_and(|bytes| digest(&bytes) == stamp.output);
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
                self.say(format_args!("error: {}: {error}", job.input.path.display()));
                let entry = self.entry(job, Status::Refused, error.report().cloned());
                return self.record(&Entry { error: Some(error.to_string()), ..entry }, None, None);
            }
            Err(error) => return self.fail_all(iter::once(*job), &error.into()),
        };
        if let Err(error) = files::write_in_tree(&self.path_of(job), &bytes) {
            return self.fail_all(iter::once(*job), &error);
        }
        let stamp = Stamp { settings: job.settings, input, output: digest(&bytes) };
        self.record(&self.entry(job, Status::Converted, Some(report)), Some(stamp), None)
    }

    /// For jobs of one input.
    fn fail_all<'a>(&self, jobs: impl Iterator<Item = Job<'a>>, error: &anyhow::Error) -> Result<()> {
        let (message, cause) = (format!("{error:#}"), cause_of(error));
        for (index, job) in jobs.enumerate() {
            if index == 0 {
                self.say(format_args!("error: {}: {message}", job.input.path.display()));
            }
            let entry = Entry { error: Some(message.clone()), ..self.entry(&job, Status::Failed, None) };
            self.record(&entry, None, Some(&cause))?;
        }
        Ok(())
    }

    fn record(&self, entry: &Entry, stamp: Option<Stamp>, failure: Option<&str>) -> Result<()> {
        let text = serde_json::to_vec(&Line::new(entry, stamp))?;
        let mut ledger = self.ledger();
        ledger.tally.add(entry, failure);
        ledger.journal.append(&entry.output, text)
    }

    fn entry(&self, job: &Job, status: Status, report: Option<Report>) -> Entry {
        Entry {
            file: spelled(&job.input.path),
            target: job.options.target.to_string(),
            output: spelled(&self.plan.output(job.input, job.options)),
            status,
            error: None,
            source: report.as_ref().map(|report| report.source),
            findings: report.map(|report| report.findings).unwrap_or_default(),
        }
    }

    fn path_of(&self, job: &Job) -> std::path::PathBuf {
        self.plan.folder.join(self.plan.output(job.input, job.options))
    }

    fn say(&self, message: std::fmt::Arguments) {
        self.progress.suspend(|| say(message));
    }

    fn finish(self) -> Result<u8> {
        if !self.arguments.quiet {
            self.summarize();
        }
        if let Some(path) = &self.arguments.report {
            files::write_with(path, |out| self.write_report(out))?;
        }
        let Ledger { journal, tally, .. } = self.ledger.into_inner().unwrap_or_else(PoisonError::into_inner);
        journal.compact()?;
        Ok(if tally.is_success() { SUCCESS } else { FAILURE })
    }

    fn summarize(&self) {
        let (others, is_verbose) = (&self.plan.others, self.arguments.verbose);
        for path in others.iter().filter(|path| is_verbose || path.extension().is_some_and(|ending| ending == "bc")) {
            say(format_args!("warning: {}: skipped, since it holds no bitcode", path.display()));
        }
        for options in self.plan.targets {
            self.ledger().tally.describe(&options.target.to_string(), is_verbose).into_iter().for_each(say);
        }
        if !others.is_empty() {
            say(format_args!("skipped {} with no bitcode", counted(others.len(), "file")));
        }
    }

    /// One entry at a time, out of the journal: all at once could take more memory than any conversion.
    fn write_report(&self, out: &mut dyn Write) -> Result<()> {
        let mut ledger = self.ledger();
        write!(out, "{{\"version\":{REPORT_VERSION},\"entries\":[")?;
        for (index, job) in self.plan.inputs.iter().flat_map(|input| self.jobs(input)).enumerate() {
            let Entry { file, output, .. } = self.entry(&job, Status::Failed, None);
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
        Some(ErrorKind::Malformed) => "malformed bitcode".into(),
        Some(ErrorKind::TooNew) => "damaged, or from too new a release".into(),
        Some(ErrorKind::TooLarge) => "over a limit".into(),
        Some(ErrorKind::NotBitcode) => "not bitcode".into(),
        _ => error.root_cause().to_string(),
    }
}

/// A path as JSON can hold it. Two that are not UTF-8 stay distinct.
fn spelled(path: &Path) -> String {
    path.to_str().map_or_else(|| path.as_os_str().as_encoded_bytes().escape_ascii().to_string(), String::from)
}
