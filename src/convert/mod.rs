//! The pipeline: unpack, read, legalize, write, pack.

mod bitcode;
mod drivers;
pub mod embedded;
mod legalize;
mod linking;
mod metal_library;
mod output;
mod reference;
mod stream;

use std::io::Write;

pub use self::bitcode::Bitcode;
use self::bitcode::Headers;
use self::drivers::Packing;
#[cfg(feature = "compile")]
pub(crate) use self::linking::Linked;
pub use self::linking::{Input, link};
pub(crate) use self::output::{Output, Spool};

#[cfg(feature = "cli")]
pub(crate) use self::stream::is_likely_streamed;
use crate::container::{Kind, Package, Piece, Place, Replacement, Symbols, is_assembly};
use crate::error::{Error, Result};
use crate::ir::Budget;
use crate::report::{Finding, Outcome, Report};
use crate::rules::files;
use crate::version::{Release, Releases};
use crate::workers::Workers;
use crate::{Options, limits};

/// The result of a conversion.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Converted {
    /// The file for the target.
    pub bytes: Vec<u8>,
    /// What was rewritten and dropped to get there.
    pub report: Report,
}

/// Converts bitcode or assembly text for another release. An archive, an object or a bundle comes back as one, with
/// its bitcode converted, and so does a Metal library. A shader comes back as its module, unless the target is `dxil`.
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
    convert_file(input, options, Spool::Memory)?.into_memory().map_err(Error::io)
}

/// [`convert`] for an output that is too large to hold: it writes the same bytes to `sink`.
///
/// Nothing is written unless the conversion has succeeded. Until then, the functions of a large module wait in an
/// unnamed file in [`std::env::temp_dir`].
///
/// ```
/// # let input = std::fs::read("corpus/22/arithmetic.bc").unwrap();
/// let options = bcshift::Options::new("18".parse::<bcshift::Target>()?);
/// let mut sink = Vec::new();
/// let report = bcshift::convert_into(&input, &options, &mut sink)?;
/// assert_eq!((sink, report.target), (bcshift::convert(&input, &options)?.bytes, "18".into()));
/// # Ok::<(), bcshift::Error>(())
/// ```
pub fn convert_into(input: &[u8], options: &Options, mut sink: impl Write) -> Result<Report> {
    options.validate()?;
    let output = convert_file(input, options, Spool::Folder(&std::env::temp_dir()))?;
    output.write_to(&mut sink).and_then(|()| sink.flush()).map_err(Error::io)?;
    Ok(output.report)
}

/// Takes the input, in order to let go of it as soon as it has been read.
pub(crate) fn convert_file(input: impl AsRef<[u8]>, options: &Options, spool: Spool) -> Result<Output> {
    let file = input.as_ref();
    if Kind::of(file) != Kind::Bitcode && !is_assembly(file) || options.container.is_some() {
        return run(file, vec![FileConversion::new(options)])?.swap_remove(0).finish(file).map(Output::from);
    }
    let workers = Workers::for_input(file.len(), options.parallel);
    let mut bitcode = match stream::may_suit(file, options).then(|| Headers::read(file)).transpose()? {
        None => Bitcode::read(file, options.from, options.parallel)?,
        Some(headers) if !stream::suits(&headers, options) => Bitcode::with_bodies(headers, workers)?,
        Some(headers) => match stream::convert(headers, options, workers, spool) {
            Ok(output) => return Ok(output),
            Err(stream::Failure::Spool(error)) => return Err(Error::io(error)),
            Err(stream::Failure::Abandoned(abandoned)) => {
                tracing::info!("all bodies are held, since {}", abandoned.0);
                Bitcode::read(file, options.from, options.parallel)?
            }
        },
    };
    drop(input);
    let converted = convert_bitcode(&mut bitcode, options)?;
    Ok(Output { _spent: Some(bitcode), ..converted.into() })
}

/// Says what [`convert`] would rewrite, drop and refuse, without writing anything. A refusal is no error here.
pub fn check(input: &[u8], options: &Options) -> Result<Report> {
    options.validate()?;
    Ok(check_for_each(input, &[options])?.swap_remove(0))
}

/// Reads a file once and converts it for several targets, which must agree on `from` and `keep`. The outer error is
/// one that no target escapes.
pub(crate) fn convert_for_each(input: &[u8], targets: &[&Options]) -> Result<Vec<Result<Converted>>> {
    if targets.iter().any(|options| stream::may_suit(input, options)) {
        // A module that is streamed is never whole, so each target reads it anew.
        let convert = |options: &&Options| match convert(input, options) {
            Err(error) if error.report().is_none() => Err(error),
            outcome => Ok(outcome),
        };
        return targets.iter().map(convert).collect();
    }
    let conversions = run(input, targets.iter().map(|options| FileConversion::new(options)).collect())?;
    Ok(conversions.into_iter().map(|conversion| conversion.finish(input)).collect())
}

pub(crate) fn check_for_each(input: &[u8], targets: &[&Options]) -> Result<Vec<Report>> {
    let dry_runs = targets.iter().map(|options| FileConversion { is_dry_run: true, ..FileConversion::new(options) });
    Ok(run(input, dry_runs.collect())?.iter().map(FileConversion::report).collect())
}

/// [`convert`] for a file that has been read.
pub(crate) fn convert_bitcode(bitcode: &mut Bitcode, options: &Options) -> Result<Converted> {
    if !options.keep.is_empty() {
        let live = crate::link::reach(&bitcode.modules.iter().collect::<Vec<_>>(), &options.keep)?;
        bitcode.prune(&mut live.into_iter())?;
    }
    let mut conversion = FileConversion { packing: Packing::of(&[], options)?, ..FileConversion::new(options) };
    conversion.add(bitcode, &Piece { bytes: &[], place: &Place::default() });
    conversion.finish(&[])
}

/// Assembly text as bitcode of its own release, and any other file as it is.
#[cfg(feature = "cli")]
pub(crate) fn as_bitcode(file: &[u8], from: Option<Release>) -> Result<std::borrow::Cow<'_, [u8]>> {
    if !is_assembly(file) {
        return Ok(file.into());
    }
    let mut bitcode = Bitcode::read(file, from, false)?;
    let options = Options::new(bitcode.release());
    Ok(convert_bitcode(&mut bitcode, &options)?.bytes.into())
}

/// Takes one piece at a time, since a library's modules together could take more memory than there is.
fn run<'o>(input: &'o [u8], mut conversions: Vec<FileConversion<'o>>) -> Result<Vec<FileConversion<'o>>> {
    for conversion in &mut conversions {
        conversion.packing = Packing::of(input, conversion.options)?;
    }
    let parallel = conversions.iter().all(|conversion| conversion.options.parallel);
    let from = conversions.first().and_then(|conversion| conversion.options.from);
    let pruning = conversions.first().map(|conversion| conversion.options).filter(|options| !options.keep.is_empty());
    let mut live =
        pruning.map(|options| linking::reach_in_file(input, options)).transpose()?.unwrap_or_default().into_iter();
    let unreachable = Package::File(input).for_each_piece(|piece| {
        match Bitcode::read_piece(&piece, from, parallel) {
            Ok(mut bitcode) => {
                bitcode.prune(&mut live)?;
                for (mut copy, conversion) in std::iter::repeat_n(bitcode, conversions.len()).zip(&mut conversions) {
                    conversion.add(&mut copy, &piece);
                }
            }
            Err(_) if piece.place.is_spare_copy() => conversions.iter_mut().for_each(FileConversion::remove_spare_copy),
            Err(error) => return Err(error),
        }
        Ok(())
    })?;
    for conversion in conversions.iter_mut().filter(|_| unreachable > 0) {
        conversion.findings.push(Finding { count: unreachable, ..files::UNREACHABLE_BITCODE.finding() });
    }
    Ok(conversions)
}

/// One file on its way to one target.
struct FileConversion<'o> {
    options: &'o Options,
    packing: Packing<'o>,
    is_dry_run: bool,
    budget: Budget,
    /// The number of modules that the file is embedded in.
    depth: usize,
    /// The newest release among its pieces.
    source: Release,
    oldest_source: Option<Release>,
    findings: Vec<Finding>,
    /// One for each piece so far.
    replacements: Vec<Option<Replacement>>,
}

impl<'o> FileConversion<'o> {
    fn new(options: &'o Options) -> Self {
        Self {
            options,
            packing: Packing::InPlace,
            is_dry_run: false,
            budget: Budget::default(),
            depth: 0,
            source: Release::OLDEST,
            oldest_source: None,
            findings: Vec::new(),
            replacements: Vec::new(),
        }
    }

    fn add(&mut self, bitcode: &mut Bitcode, &Piece { bytes: original, place }: &Piece) {
        self.source = self.source.max(bitcode.release());
        self.oldest_source = bitcode.syntax().filter(|_| self.options.from.is_none()).map(Releases::oldest);
        let options = self.packing.options_for(bitcode, original, self.options);
        let mut legalized = bitcode.legalize(&options, &self.budget, self.depth);
        if place.is_spare_copy() && legalized.findings.iter().any(|finding| finding.outcome <= Outcome::Kept) {
            return self.remove_spare_copy();
        }
        if self.options.text && !place.is_whole_file() {
            legalized.findings.push(files::TEXT_IN_CONTAINER.finding());
        } else if place.is_fixed {
            legalized.findings.push(files::LOADED_BITCODE.finding());
        }
        let is_refused = legalized.findings.iter().any(|finding| finding.outcome == Outcome::Refused);
        self.findings.extend_from_slice(&legalized.findings);
        if is_refused || self.is_dry_run && !self.packing.may_refuse() {
            return self.replacements.push(None);
        }
        let bytes = match self.packing.write(bitcode, &legalized, original, &options, &mut self.findings) {
            Ok(Some(bytes)) => bytes,
            Ok(None) => return self.replacements.push(None),
            Err(error) => {
                self.findings.push(files::SIZE_LIMITS.finding_about(&format!("assembly text that is {error}")));
                Vec::new()
            }
        };
        if bytes.len() > limits::FILE_BYTES {
            self.findings.push(files::SIZE_LIMITS.finding_about("more bitcode than one file may have"));
        }
        let is_member = place.member.is_some() && place.section.is_none();
        self.replacements
            .push(Some(Replacement { bytes, symbols: is_member.then(|| Symbols::of_modules(&bitcode.modules)) }));
    }

    /// The LLVM plugin of GNU ld and gold takes an object's embedded bitcode over its native code, and ends the link if
    /// it cannot read that. With the section empty, the linker takes the native code, as lld always does.
    fn remove_spare_copy(&mut self) {
        self.findings.push(files::SPARE_BITCODE.finding());
        self.replacements.push(Some(Vec::new().into()));
    }

    fn is_refused(&self) -> bool {
        self.findings.iter().any(|finding| finding.outcome == Outcome::Refused)
    }

    fn report(&self) -> Report {
        let mut findings = self.findings.clone();
        for finding in findings.iter_mut().filter(|finding| self.options.refuses(finding)) {
            finding.outcome = Outcome::Refused;
        }
        let report = Report::new(self.source, self.options.target.to_string(), findings);
        Report { oldest_source: self.oldest_source, ..report }
    }

    fn finish(self, input: &[u8]) -> Result<Converted> {
        match self.report() {
            report if report.is_refused() => Err(Error::refused(report)),
            report => Ok(Converted { bytes: self.packing.finish(input, self.replacements, self.options)?, report }),
        }
    }
}
