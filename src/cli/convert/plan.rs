//! Decides which files a batch converts and where each goes, before anything is written.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::Arguments;
use crate::cli::files::discover::{Findings, Found, Search, is_named_assembly};
use crate::cli::files::journal::{Journal, digest};
use crate::cli::files::root::Root;
use crate::cli::files::{self, Destination, list};
use crate::container::Kind;
use crate::target::{Consumer, Quirk};
use crate::{Error, Options};

pub struct Plan<'a> {
    pub targets: &'a [Options],
    /// For each input, one for each target.
    pub jobs: Vec<Job<'a>>,
    pub report: Option<Destination>,
    /// The files in the searched folders that are skipped.
    pub without_bitcode: Vec<PathBuf>,
    pub compressed: Vec<PathBuf>,
}

/// One input for one target.
pub struct Job<'a> {
    pub input: PathBuf,
    pub options: &'a Options,
    /// A digest of the options, and of the version of bcshift.
    pub settings: u64,
    /// Inside the output folder.
    pub output: PathBuf,
    pub destination: Destination,
}

impl<'a> Plan<'a> {
    /// Returns the journal of the output folder too, which it has to consult.
    pub fn new(
        arguments: &Arguments,
        folder: &Path,
        targets: &'a [Options],
        parallel: bool,
    ) -> Result<(Self, Journal)> {
        let Findings { found, without_bitcode, compressed } = find_inputs(arguments, folder, parallel)?;
        let mut guard = arguments.settings.guard();
        found.iter().map(|input| &input.path).chain(&arguments.files_from).for_each(|path| guard.protect(path));
        let mut journal = Journal::open(folder, &mut guard)?;
        let settings: Vec<_> = targets.iter().map(digest_of_settings).collect();
        let mut jobs = Vec::new();
        for Found { relative, path: input } in found {
            for (options, &settings) in targets.iter().zip(&settings) {
                let relative = name_for_container(&relative, &input, options);
                let output = match targets {
                    [_] => relative,
                    _ => Path::new(&options.target.to_string()).join(relative),
                };
                let path = folder.join(&output);
                let may_replace = || {
                    arguments.overwrite || journal.has_written(&output) || would_stay_the_same(&path, &input, options)
                };
                let destination = guard.in_folder(&path, may_replace)?.with_permissions_of(&input);
                jobs.push(Job { input: input.clone(), options, settings, output, destination });
            }
        }
        let report = arguments.reporting.destination(&mut guard)?;
        Ok((Self { targets, jobs, report, without_bitcode, compressed }, journal))
    }
}

fn find_inputs(arguments: &Arguments, folder: &Path, parallel: bool) -> Result<Findings> {
    if arguments.inputs.iter().any(|input| files::is_stream(input)) {
        return Err(Error::usage("standard input has no name to give an output; use -o, or --files-from -").into());
    }
    let root = Root::new(arguments.root.as_deref().unwrap_or(Path::new(".")))?;
    let mut roots = Vec::new();
    for path in &arguments.inputs {
        roots.push(if arguments.root.is_some() { root.place(path)? } else { Found::named(path) });
    }
    for path in arguments.files_from.as_deref().map(list::read).transpose()?.unwrap_or_default() {
        roots.push(root.place(&path)?);
    }
    // An incremental build that has changed nothing gives an empty list.
    let is_empty_list = roots.is_empty();
    let search = Search { excluded: fs::canonicalize(folder).ok(), includes_assembly: arguments.include_ll, parallel };
    let mut findings = search.run(roots);
    let inputs = &mut findings.found;
    inputs.iter_mut().for_each(|input| name_for_form(input, arguments.text));
    inputs.sort_unstable();
    inputs.dedup_by(|one, other| one.relative == other.relative && files::is_same_file(&one.path, &other.path));
    match findings.without_bitcode.len() {
        _ if !inputs.is_empty() || is_empty_list => {}
        _ if !findings.compressed.is_empty() => {
            bail!("there is nothing to convert but compressed files; unpack them first")
        }
        0 => bail!("there are no files to convert"),
        _ if findings.without_bitcode.iter().any(|path| is_named_assembly(path)) => {
            bail!("there is no bitcode to convert; for the *.ll files, add --include-ll")
        }
        count => bail!("there is nothing to convert: none of the files found ({count}) holds bitcode"),
    }
    // Sorted by components, a file is right before any that would need it to be a folder.
    if let Some([one, other]) = inputs.windows(2).find(|pair| pair[1].relative.starts_with(&pair[0].relative)) {
        bail!(Error::usage(format_args!(
            "{} and {} would both land on {}; name a folder that holds both with --root, or convert them separately",
            one.path.display(),
            other.path.display(),
            folder.join(&one.relative).display()
        )));
    }
    Ok(findings)
}

/// Makes the ending of an output say whether it is bitcode or assembly. Any other ending stays in front of `.ll`.
fn name_for_form(Found { relative, path }: &mut Found, is_text: bool) {
    let is_named_bitcode = relative.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("bc"));
    match (is_text, is_named_assembly(relative)) {
        (true, false) if is_named_bitcode => _ = relative.set_extension("ll"),
        (true, false) => relative.as_mut_os_string().push(".ll"),
        (false, true) if !files::starts_as_bitcode(path) => _ = relative.set_extension("bc"),
        _ => {}
    }
}

/// Makes the ending of an output say that a module has gone into a Metal library, or come out of a shader.
fn name_for_container(relative: &Path, input: &Path, options: &Options) -> PathBuf {
    let kind = || files::kind_of(input);
    let ending = match options.target.consumer() {
        _ if options.text => return relative.into(),
        Some(Consumer::Dxil) => return relative.into(),
        _ if options.target.has_quirk(Quirk::LoadsLibraries)
            && !matches!(kind(), Kind::MetalLibrary | Kind::Universal) =>
        {
            "metallib"
        }
        _ if kind() == Kind::Dxbc => "bc",
        _ => return relative.into(),
    };
    // In `blur.vs` and `blur.ps`, the ending is all that tells two shaders apart.
    let is_of_format =
        |own: &OsStr| ["bc", "air", "ll", "dxil", "dxbc", "cso"].iter().any(|known| own.eq_ignore_ascii_case(known));
    let mut name =
        if relative.extension().is_some_and(is_of_format) { relative.with_extension("") } else { relative.into() };
    name.as_mut_os_string().push(format!(".{ending}"));
    name
}

fn digest_of_settings(options: &Options) -> u64 {
    let mut options = options.clone();
    options.parallel = false;
    digest(format!("{} {options:?}", env!("CARGO_PKG_VERSION")).as_bytes())
}

/// For a file that the journal does not know, as after a kill or when the journal has been deleted. Nothing is lost
/// if the conversion gives the same bytes, or gives none.
fn would_stay_the_same(output: &Path, input: &Path, options: &Options) -> bool {
    // A pipe could not be read a second time.
    if input.exists() && !input.is_file() {
        return false;
    }
    match files::read(input).and_then(|file| Ok(crate::convert(&file, options)?)) {
        Ok(converted) => output.is_file() && fs::read(output).is_ok_and(|old| old == converted.bytes),
        Err(_) => true,
    }
}
