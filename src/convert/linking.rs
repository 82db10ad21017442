//! Links files of any mix of releases, and converts the whole.

use super::{Bitcode, Converted, convert_bitcode};
use crate::container::{self, Package};
use crate::error::{Error, Result};
use crate::ir::{Header, Module};
use crate::link::{self, Live, Unit, merge, reach, resolve};
use crate::passes::pointers::Reference;
use crate::report::{Finding, Outcome, Report};
use crate::rules::files;
use crate::version::{Feature, Release};
use crate::{Options, Pointers};

/// A file to [`link`].
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    /// What messages call it, such as its path.
    pub name: &'a str,
    /// Bitcode, assembly text, or an archive or object that holds bitcode.
    pub bytes: &'a [u8],
}

/// Joins modules and archives of any releases into one module for the target.
///
/// Symbols, comdats, module flags and debug info are resolved as by `llvm-link`. With [`Options::keep`], only what
/// those symbols reach is converted. A conflict fails with [`ErrorKind::Link`](crate::ErrorKind::Link).
///
/// ```
/// use bcshift::{Input, Options, Target};
///
/// let old = Input { name: "old.ll", bytes: b"define i32 @get(i32* %p) { %v = load i32, i32* %p  ret i32 %v }" };
/// let new = Input {
///     name: "new.ll",
///     bytes: b"declare i32 @get(ptr)  define i32 @f(ptr %p) { %v = call i32 @get(ptr %p)  ret i32 %v }",
/// };
/// let linked = bcshift::link(&[old, new], &Options::new("7".parse::<Target>()?))?;
/// assert_eq!(bcshift::info(&linked.bytes)?.modules.len(), 1);
/// # Ok::<(), bcshift::Error>(())
/// ```
pub fn link(inputs: &[Input], options: &Options) -> Result<Converted> {
    Linked::new(inputs, options)?.convert(options)
}

/// Files that have been joined, in the newest of their releases.
pub(crate) struct Linked {
    pub module: Module,
    findings: Vec<Finding>,
    /// The pointee types that were forgotten because other inputs had none.
    reference: Option<Reference>,
    input_bytes: usize,
}

impl Linked {
    pub fn new(inputs: &[Input], options: &Options) -> Result<Self> {
        options.validate()?;
        if inputs.is_empty() {
            return Err(Error::usage("there is nothing to link"));
        }
        let mut findings = Vec::new();
        let mut units = Vec::new();
        for input in inputs {
            read(input, options, &mut units, &mut findings).map_err(|error| error.in_file(input.name))?;
        }
        let _span = tracing::info_span!("link", modules = units.len()).entered();
        let input_bytes = inputs.iter().map(|input| input.bytes.len()).sum();

        // Each module is pruned first, so that nothing unused can stand in the way of its move to another release.
        let live = resolve_and_reach(&mut units, options)?;
        let mut needed = Vec::new();
        for (unit, live) in units.into_iter().zip(live) {
            if options.keep.is_empty() || !live.is_empty(&unit.module) {
                needed.push(Unit { name: unit.name.clone(), module: merge(vec![unit], &[live])?.module });
            }
        }
        let common = common_ground(&needed, options);
        let reference = if common.pointers == Pointers::Opaque { typed_headers(&needed) } else { None };
        for unit in &mut needed {
            findings.extend(lift(unit, &common, input_bytes)?);
        }
        let live = resolve_and_reach(&mut needed, options)?;
        let mut merged = merge(needed, &live)?;
        findings.extend(merged.warnings.iter().map(|flag| files::DIFFERING_FLAGS.finding_about(flag)));
        let release = common.target.release();
        merged.module.origin.releases = release..=release;
        merged.module.origin.syntax = None;
        Ok(Self { module: merged.module, findings, reference, input_bytes })
    }

    pub fn convert(self, options: &Options) -> Result<Converted> {
        let mut bitcode = Bitcode::of_module(self.module, self.input_bytes, options.parallel);
        let reference = options.reference.clone().or(self.reference);
        let whole = |report: &Report| {
            let mut findings = [self.findings.as_slice(), &report.findings].concat();
            for finding in findings.iter_mut().filter(|finding| options.refuses(finding)) {
                finding.outcome = Outcome::Refused;
            }
            Report::new(report.source, report.target.clone(), findings)
        };
        match convert_bitcode(&mut bitcode, &Options { keep: Vec::new(), reference, ..options.clone() }) {
            Ok(Converted { bytes, report }) => match whole(&report) {
                report if report.is_refused() => Err(Error::refused(report)),
                report => Ok(Converted { bytes, report }),
            },
            Err(error) => Err(error.report().map(whole).map_or(error, Error::refused)),
        }
    }
}

fn read(input: &Input, options: &Options, units: &mut Vec<Unit>, findings: &mut Vec<Finding>) -> Result<()> {
    Package::File(input.bytes).for_each_piece(|piece| {
        let bitcode = Bitcode::read_piece(&piece, options.from, options.parallel)?;
        if bitcode.index().is_some() {
            return Err(piece.place.locate(Error::usage("this is a ThinLTO index, which has no code to link")));
        }
        let name = piece.place.member.as_ref().map_or(input.name.into(), |member| format!("{}({member})", input.name));
        units.extend(bitcode.modules.into_iter().map(|module| Unit { name: name.clone(), module }));
        Ok(())
    })?;
    for member in container::native_members(input.bytes) {
        let construct = format!("{}({member}), which is native code and has to be linked apart", input.name);
        findings.push(files::NATIVE_MEMBERS.finding_about(&construct));
    }
    Ok(())
}

fn resolve_and_reach(units: &mut [Unit], options: &Options) -> Result<Vec<Live>> {
    resolve(units)?;
    reach(&units.iter().map(|unit| &unit.module).collect::<Vec<_>>(), &options.keep)
}

/// The release and the kind of pointer that all modules can have.
fn common_ground(units: &[Unit], options: &Options) -> Options {
    let are_typed = units.iter().all(|unit| unit.module.typed_pointers);
    let sources = units.iter().map(|unit| unit.module.origin.release_for(options.target.dialect).base());
    let newest = sources.max().unwrap_or(Release::LATEST);
    let needed = if are_typed { Feature::TypedPointers } else { Feature::OpaquePointers };
    let release = Release::all().find(|&release| release >= newest && release.has(needed)).unwrap_or(newest);
    let pointers = if are_typed && release.has(needed) { Pointers::Typed } else { Pointers::Opaque };
    Options { pointers, parallel: options.parallel, allow: options.allow.clone(), ..Options::new(release) }
}

/// The types and the globals of the modules that have typed pointers, as one.
fn typed_headers(units: &[Unit]) -> Option<Reference> {
    let typed: Vec<_> = units.iter().filter(|unit| unit.module.typed_pointers).collect();
    let declarations = link::declarations(&typed).filter(|_| !typed.is_empty())?;
    Some(Reference::new(declarations.into(), &[]))
}

fn is_on(module: &Header, common: &Options) -> bool {
    let release = common.target.release();
    module.origin.release_for(release) == release && Some(module.typed_pointers) == common.prefers_typed()
}

/// Converts a module to the common ground, and returns what was lost on the way.
fn lift(unit: &mut Unit, common: &Options, input_bytes: usize) -> Result<Vec<Finding>> {
    if is_on(&unit.module, common) {
        return Ok(Vec::new());
    }
    let mut bitcode = Bitcode::of_module(std::mem::take(&mut unit.module), input_bytes, common.parallel);
    let Converted { bytes, report } =
        convert_bitcode(&mut bitcode, common).map_err(|error| error.in_file(&unit.name))?;
    unit.module = Bitcode::read(&bytes, None, common.parallel)?.modules.swap_remove(0);
    Ok(report.with_outcome(Outcome::Dropped).cloned().collect())
}

/// What [`Options::keep`] reaches in each module of a file, in the order of its pieces.
pub(super) fn reach_in_file(file: &[u8], options: &Options) -> Result<Vec<Live>> {
    let mut modules = Vec::new();
    Package::File(file).for_each_piece(|piece| {
        match Bitcode::read_piece(&piece, options.from, options.parallel) {
            Ok(bitcode) => modules.extend(bitcode.modules),
            Err(_) if piece.place.is_spare_copy() => {}
            Err(error) => return Err(error),
        }
        Ok(())
    })?;
    reach(&modules.iter().collect::<Vec<_>>(), &options.keep)
}
