//! The pipeline: unpack, read, legalize, write, pack.

use crate::container::{self, NewPiece, Package, Piece, wrapper::Wrapper};
use crate::error::{Error, Result};
use crate::ir::{Module, Usage};
use crate::legalize::{Log, Subject};
use crate::report::{Finding, Outcome, Report};
use crate::summary::Found;
use crate::version::{Feature, Release};
use crate::workers::Workers;
use crate::{Options, format, profile, read, write};

/// The result of a conversion.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Converted {
    /// The file for the target.
    pub bytes: Vec<u8>,
    /// What was rewritten and dropped to get there.
    pub report: Report,
}

/// Converts bitcode for another release. An archive or an ELF object comes back as one, with its bitcode converted.
///
/// Fails if the input cannot be read, or if the target cannot express it; then [`Error::report`] lists every obstacle.
///
/// ```
/// # let input = std::fs::read("corpus/22/arithmetic.bc").unwrap();
/// let options = bcshift::Options::new("7".parse::<bcshift::Target>()?);
/// let output = bcshift::convert(&input, &options)?;
/// assert_eq!(bcshift::info(&output.bytes)?.modules[0].newest_release.to_string(), "7");
/// # Ok::<(), bcshift::Error>(())
/// ```
pub fn convert(input: &[u8], options: &Options) -> Result<Converted> {
    options.validate()?;
    convert_for_each(input, &[options])?.swap_remove(0)
}

/// Says what [`convert`] would rewrite, drop and refuse, without writing anything. A refusal is no error here.
pub fn check(input: &[u8], options: &Options) -> Result<Report> {
    options.validate()?;
    Ok(Contents::read(input, options.parallel)?.check(options))
}

/// Reads a file once and converts it for several targets. The outer error is one that no target escapes.
pub(crate) fn convert_for_each(input: &[u8], targets: &[&Options]) -> Result<Vec<Result<Converted>>> {
    let (package, parallel) = (Package::open(input)?, targets.iter().all(|options| options.parallel));
    let mut results: Vec<(Vec<Report>, Vec<NewPiece>)> = targets.iter().map(|_| Default::default()).collect();
    // One piece at a time: a library's modules together could take more memory than there is.
    for piece in package.convertible() {
        let copies = std::iter::repeat_n(Bitcode::read_piece(&package, piece, parallel)?, targets.len());
        for ((mut bitcode, options), (reports, pieces)) in copies.zip(targets).zip(&mut results) {
            let (report, usages) = bitcode.legalize(options);
            if !report.is_refused() {
                pieces.push(package.renewed(piece, bitcode.write(&usages, options), &bitcode.modules));
            }
            reports.push(report);
        }
    }
    let finish = |((reports, pieces), options): (_, &&Options)| match combined(reports, package.findings(), options) {
        report if report.is_refused() => Err(Error::refused(report)),
        report => Ok(Converted { bytes: package.repack(pieces)?, report }),
    };
    Ok(results.into_iter().zip(targets).map(finish).collect())
}

/// All that a conversion would replace in a file, once it has been read.
#[derive(Clone)]
pub(crate) struct Contents {
    pieces: Vec<Bitcode>,
    of_container: Vec<Finding>,
}

impl Contents {
    pub fn read(file: &[u8], parallel: bool) -> Result<Self> {
        let package = Package::open(file)?;
        let pieces = package.convertible().map(|piece| Bitcode::read_piece(&package, piece, parallel));
        Ok(Self { pieces: pieces.collect::<Result<_>>()?, of_container: package.findings().collect() })
    }

    pub fn check(self, options: &Options) -> Report {
        let reports = self.pieces.into_iter().map(|mut bitcode| bitcode.legalize(options).0).collect();
        combined(reports, self.of_container, options)
    }
}

/// A bitcode file that has been read. Cloning it is much cheaper than reading it again.
#[derive(Clone)]
pub(crate) struct Bitcode {
    /// Never empty.
    pub modules: Vec<Module>,
    pub wrapper: Option<Wrapper>,
    /// One for each module.
    summaries: Vec<Option<Found>>,
    /// The file, if it is a ThinLTO index. That reads as an empty module, and is the same for every release that has it.
    index: Option<Vec<u8>>,
    workers: Workers,
}

impl Bitcode {
    pub fn read(file: &[u8], parallel: bool) -> Result<Self> {
        let unpacked = container::unpack(file)?;
        let workers = if parallel { Workers::for_input(file.len()) } else { Workers::SERIAL };
        let read = read::read(unpacked.stream, workers).map_err(|error| error.shifted(unpacked.offset))?;
        let (modules, summaries): (Vec<_>, Vec<_>) = read.into_iter().unzip();
        let is_index = summaries.iter().any(|summary| matches!(summary, Some(Found::Index { .. })));
        if is_index && !matches!(modules.as_slice(), [module] if module.globals.is_empty()) {
            return Err(Error::malformed("a ThinLTO index shares its file with a module"));
        }
        Ok(Self { modules, wrapper: unpacked.wrapper, summaries, index: is_index.then(|| file.to_vec()), workers })
    }

    pub fn read_piece(package: &Package, piece: &Piece, parallel: bool) -> Result<Self> {
        Self::read(package.bytes(piece), parallel).map_err(|error| package.locate(piece, error))
    }

    /// Whether it is the result of a thin link rather than a module.
    pub fn is_index(&self) -> bool {
        self.index.is_some()
    }

    /// Returns what each module then uses.
    pub fn legalize(&mut self, options: &Options) -> (Report, Vec<Usage>) {
        let (release, source, is_alone) =
            (options.target.dialect, self.modules[0].origin.release(), self.modules.len() == 1);
        let (mut findings, mut usages) = (Vec::new(), Vec::new());
        for (module, summary) in self.modules.iter_mut().zip(&self.summaries) {
            let mut log = Log::default();
            if !is_alone && release.lacks(Feature::SeveralModules) {
                log.refuse(Subject::Feature(Feature::SeveralModules));
            }
            if let Some(summary) = summary {
                summary.legalize(module, release, &mut log);
            }
            usages.push(match self.index {
                Some(_) => Usage::of(module, self.workers),
                None => profile::legalize(module, options, self.workers, &mut log),
            });
            findings.extend(log.into_findings(module, release));
        }
        (report(source, findings, options), usages)
    }

    /// Leaves the modules legalized, so that the caller decides when to pay for freeing them.
    pub fn convert(&mut self, options: &Options) -> Result<Converted> {
        let (report, usages) = self.legalize(options);
        if report.is_refused() {
            return Err(Error::refused(report));
        }
        Ok(Converted { bytes: self.write(&usages, options), report })
    }

    fn write(&self, usages: &[Usage], options: &Options) -> Vec<u8> {
        if let Some(index) = &self.index {
            return index.clone();
        }
        let mut stream = Vec::new();
        for ((module, usage), summary) in self.modules.iter().zip(usages).zip(&self.summaries) {
            let summary =
                summary.as_ref().and_then(|summary| summary.renew(module, options.target.dialect, self.workers));
            let file = write::write(module, usage, summary.as_ref(), options.target.dialect, self.workers);
            if stream.is_empty() { stream = file } else { stream.extend_from_slice(&file[format::MAGIC.len()..]) }
        }
        let wrapper = profile::wrapper(&options.target, &self.modules[0], self.wrapper);
        wrapper.map(|wrapper| wrapper.wrap(&stream)).unwrap_or(stream)
    }
}

/// One report for the pieces of a file and for what holds them.
fn combined(reports: Vec<Report>, of_container: impl IntoIterator<Item = Finding>, options: &Options) -> Report {
    let source = reports.iter().map(|report| report.source).max().unwrap_or(Release::OLDEST);
    report(source, reports.into_iter().flat_map(|report| report.findings).chain(of_container).collect(), options)
}

fn report(source: Release, mut findings: Vec<Finding>, options: &Options) -> Report {
    if options.strict {
        let losses = findings.iter_mut().filter(|finding| finding.outcome != Outcome::Rewritten);
        losses.for_each(|finding| finding.outcome = Outcome::Refused);
    }
    Report { version: Report::FORMAT_VERSION, source, target: options.target.to_string(), findings: merged(findings) }
}

/// One finding for each outcome and construct, in that order.
fn merged(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by(|one, other| (one.outcome, &one.construct).cmp(&(other.outcome, &other.construct)));
    findings.dedup_by(|later, first| {
        let is_same = (later.outcome, &later.construct) == (first.outcome, &first.construct);
        first.count += if is_same { later.count } else { 0 };
        is_same
    });
    findings
}
