//! `bcshift convert`.

mod batch;
mod plan;
mod tally;

use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ArgGroup;

use super::files;
use super::outcome::Reporting;
use super::settings::Settings;
use super::threads::Threads;
use super::{SUCCESS, say};
use crate::container::Kind;
use crate::convert::{Spool, convert_file, is_likely_streamed};
use crate::target::Consumer;
use crate::{Error, Options, Report, Target};

/// Write bitcode or assembly for another release
#[derive(clap::Args)]
#[command(group = ArgGroup::new("destination").required(true).args(["output", "out_dir"]))]
#[command(after_help = "Examples:
  bcshift convert kernel.bc --to 7 -o kernel.llvm7.bc
  bcshift convert kernel.ll --to nvvm-12.9 -o kernel.bc
  bcshift convert kernel.bc --to 7 -S -o kernel.ll
  clang -O2 -emit-llvm -c main.c -o - | bcshift convert - --to 3.8 -o - | llc-3.8
  bcshift convert libparser.a --to 14 -o llvm14/libparser.a
  bcshift convert kernel.ll --to metallib-macos14 -o kernel.metallib
  bcshift convert shader.bc --to dxil --container-from shader.dxil -o new.dxil
  bcshift convert corpus --to 3.2,7,14 --out-dir converted --report report.json
  bcshift convert --files-from list.txt --to 7 --out-dir converted --resume

With --out-dir, a file that fails does not stop the others, and the exit status is 1.")]
pub struct Arguments {
    /// Bitcode, assembly text, archives, objects or bundles; with --out-dir, also folders to search; - is standard input
    #[arg(value_name = "INPUT", required_unless_present = "files_from")]
    inputs: Vec<PathBuf>,
    /// The target: a release such as 7, 3.8, llvm-14.0.6 or latest, or a profile; see `bcshift releases`.
    /// With --out-dir, there may be several
    #[arg(long, required = true, value_name = "TARGET", value_delimiter = ',')]
    to: Vec<Target>,
    /// The file to write; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write assembly text in the target's syntax, rather than bitcode
    #[arg(short = 'S', long)]
    text: bool,
    /// The folder to mirror the inputs in; with several targets, each gets a folder inside it
    #[arg(long, value_name = "FOLDER")]
    out_dir: Option<PathBuf>,
    /// Also convert the *.ll files in the folders
    #[arg(long, conflicts_with = "output")]
    include_ll: bool,
    /// Also convert the files in this list, which has one path to a line; - is standard input
    #[arg(long, value_name = "LIST", conflicts_with = "output")]
    files_from: Option<PathBuf>,
    /// Give each input the path under --out-dir that it has under this folder [default for a list: the current folder]
    #[arg(long, value_name = "FOLDER", conflicts_with = "output")]
    root: Option<PathBuf>,
    /// Replace files under --out-dir even if bcshift did not write them
    #[arg(long, conflicts_with = "output")]
    overwrite: bool,
    /// Skip the files that an earlier run converted, unless they, their outputs or the settings have changed
    #[arg(long, conflicts_with = "output")]
    resume: bool,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    reporting: Reporting,
}

impl Arguments {
    pub fn run(self, threads: Threads) -> Result<u8> {
        let mut targets: Vec<Options> = Vec::new();
        for target in &self.to {
            if targets.iter().all(|earlier| earlier.target != *target) {
                let options = self.settings.options(target.clone(), threads.are_several())?;
                targets.push(Options { text: self.text, ..options });
            }
        }
        match (&self.out_dir, &self.output, self.inputs.as_slice(), targets.as_slice()) {
            (Some(folder), ..) => batch::run(&self, folder, &targets, threads.start()?),
            (_, Some(output), [input], [options]) if !input.is_dir() => {
                self.convert_one(input, output, options, threads)
            }
            _ => {
                Err(Error::usage("-o takes one file and one target; for a folder or for several, use --out-dir").into())
            }
        }
    }

    fn convert_one(&self, input: &Path, output: &Path, options: &Options, threads: Threads) -> Result<u8> {
        let name = files::name(input);
        // `-o` may name the input, to convert it in place. Nothing else may.
        let mut guard = self.settings.guard();
        let is_in_place = !files::is_stream(input) && files::is_same_file(input, output);
        if !is_in_place {
            guard.protect(input);
        }
        let output = if self.text { guard.assembly("-o", output) } else { guard.bitcode("-o", output) };
        let output = output?.with_permissions_of(input);
        let reporter = self.reporting.start(&mut guard)?;
        let file = files::Contents::of(input)?;
        threads.start_for_file(file.as_ref().len(), is_likely_streamed(file.as_ref(), options))?;
        let outcome = convert_file(file, options, Spool::Folder(&output.scratch_folder()));
        let report = outcome.as_ref().map_or_else(|error| error.report(), |converted| Some(&converted.report));
        reporter.store(report)?;
        if let Some(reading) = report.and_then(reading).filter(|_| self.reporting.verbose) {
            say(format_args!("{name}: {reading}"));
        }
        // The process is about to end, and freeing a large module piece by piece would take a twentieth of its time.
        let converted = ManuallyDrop::new(outcome.with_context(|| name.clone())?);
        output.write_with(|out| Ok(converted.write_to(out)?))?;
        if let Some(note) = surprising_form(converted.head(), output.path(), options).filter(|_| !self.reporting.quiet)
        {
            say(format_args!("{name}: {note}"));
        }
        reporter.tell_of(&name, &converted.report);
        Ok(SUCCESS)
    }
}

/// One line if the output is not the kind of file that its name suggests.
fn surprising_form(bytes: &[u8], output: &Path, options: &Options) -> Option<&'static str> {
    let ending = output.extension()?.to_str()?.to_ascii_lowercase();
    match (Kind::of(bytes), ending.as_str(), options.target.consumer()) {
        (Kind::MetalLibrary, "bc" | "air", _) => {
            Some("the output is a Metal library; `bcshift extract --to` writes modules")
        }
        (Kind::Bitcode, "metallib", _) => Some("the output is a module; `--to metallib` writes a library"),
        (Kind::Bitcode, "dxil" | "cso", Some(Consumer::Dxil)) => {
            Some("the output is a module, which Direct3D does not load; --container-from puts it in a container")
        }
        _ => None,
    }
}

/// One line on the release that assembly text was taken to be for, if it had to be worked out.
fn reading(report: &Report) -> Option<String> {
    let (oldest, newest) = (report.oldest_source?, report.source);
    let fitting = if oldest == newest { "alone".into() } else { format!("and of the releases back to {oldest}") };
    Some(format!("read as LLVM {newest} assembly: it has the syntax of that release {fitting} (--from names another)"))
}
