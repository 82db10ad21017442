//! `bcshift extract`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ArgGroup;
use hashbrown::{HashMap, HashSet};

use super::files::journal::{Entry, Journal, Line, Stamp, Status, digest};
use super::files::{self, Guard};
use super::function::Function;
use super::settings::Settings;
use super::{FAILURE, SUCCESS, complain, printable, say};
use crate::container::{Kind, Package, Piece};
use crate::convert::{Bitcode, as_bitcode, embedded};
use crate::{Error, Options, Release, Target};

/// Write out the bitcode in objects, programs, archives, offload bundles, Metal libraries and shaders
#[derive(clap::Args)]
#[command(group = ArgGroup::new("destination").required(true).args(["output", "out_dir"]))]
#[command(after_help = "Examples:
  bcshift extract main.o -o main.bc
  bcshift extract libcore.rlib --out-dir modules
  bcshift extract default.metallib --function blur --to 22 -o blur.bc
  bcshift extract main.o --to 14 -o - | llvm-dis-14

With --out-dir, each file is named after its member, function or object, and its path is printed.")]
pub struct Arguments {
    /// Objects, programs, archives, bundles, Metal libraries or shaders; - is standard input
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// The file to write, if there is only one module; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The folder to write each module in
    #[arg(long, value_name = "FOLDER")]
    out_dir: Option<PathBuf>,
    /// Replace files in that folder even if bcshift did not write them
    #[arg(long, conflicts_with = "output")]
    overwrite: bool,
    /// Convert the modules for this target rather than copy them
    #[arg(long, value_name = "TARGET")]
    to: Option<Target>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    function: Function,
}

#[derive(Clone, Copy)]
enum Treatment<'a> {
    /// With the release of assembly text, which is assembled.
    Copy(Option<Release>),
    Convert(&'a Options),
}

impl Arguments {
    pub fn run(self, parallel: bool) -> Result<u8> {
        let options = self.to.clone().map(|target| self.settings.options(target, parallel)).transpose()?;
        let mut guard = self.settings.guard();
        self.inputs.iter().for_each(|input| guard.protect(input));
        let treatment = options.as_ref().map_or(Treatment::Copy(self.settings.common.source.from), Treatment::Convert);
        match (&self.out_dir, &self.output, self.inputs.as_slice()) {
            (Some(folder), ..) => self.extract_all(folder, guard, treatment),
            (_, Some(output), [input]) => {
                let output = guard.bitcode("-o", output)?;
                output.write(&extract_only_module(&self.function.read(input)?, input, treatment)?)?;
                Ok(SUCCESS)
            }
            _ => Err(Error::usage("-o takes one file; for several, use --out-dir").into()),
        }
    }

    fn extract_all(&self, path: &Path, mut guard: Guard, treatment: Treatment) -> Result<u8> {
        let journal = Journal::open(path, &mut guard)?;
        let mut folder = Folder { path, guard, journal, overwrites: self.overwrite };
        let mut names = Names::beside(&self.inputs, path);
        let mut status = SUCCESS;
        let mut fail = |error: anyhow::Error| {
            complain(&error);
            status = FAILURE;
        };
        for input in &self.inputs {
            let Ok(file) = self.function.read(input).map_err(&mut fail) else { continue };
            let mut extract = |piece: &Piece| {
                let member = piece.place.member.clone().or_else(|| self.function.name.clone());
                let name = names.next(&member.unwrap_or_else(|| files::name(input)));
                let written = contents(piece, input, treatment).and_then(|bytes| folder.write(input, &name, &bytes));
                written.unwrap_or_else(&mut fail);
            };
            let outcome = Package::File(&file).for_each_piece(|piece| {
                extract(&piece);
                for_each_device_module(&piece, &mut extract)
            });
            if let Err(error) = outcome.with_context(|| files::name(input)) {
                fail(error);
            }
        }
        folder.journal.finish(false)?;
        Ok(status)
    }
}

struct Folder<'a> {
    path: &'a Path,
    guard: Guard,
    journal: Journal,
    overwrites: bool,
}

impl Folder<'_> {
    fn write(&mut self, input: &Path, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.path.join(name);
        let is_same = || path.is_file() && fs::read(&path).is_ok_and(|old| old == bytes);
        let may_replace = || self.overwrites || self.journal.has_written(Path::new(name)) || is_same();
        let destination = self.guard.in_folder(&path, may_replace)?;
        self.journal.start()?;
        destination.write_in_tree(bytes)?;
        let entry = Entry {
            file: files::spelled(input),
            target: String::new(),
            output: name.into(),
            status: Status::Converted,
            error: None,
            source: None,
            findings: Vec::new(),
        };
        // No settings have this digest, so `convert --resume` never takes the file for its own work.
        let stamp = Stamp { settings: 0, input: 0, output: digest(bytes) };
        self.journal.append(name, serde_json::to_vec(&Line::new(entry, Some(stamp)))?)?;
        Ok(writeln!(io::stdout(), "{}", printable(&path.display().to_string()))?)
    }
}

/// A piece that cannot be read is copied all the same, so that is no error here.
fn for_each_device_module(host: &Piece, visit: &mut impl FnMut(&Piece)) -> Result<(), Error> {
    let Ok(bitcode) = Bitcode::read(host.bytes, None, false) else { return Ok(()) };
    for (_, section) in bitcode.modules.iter().flat_map(embedded::sections) {
        Package::Section(section).for_each_piece(|piece| {
            visit(&Piece { place: host.place, ..piece });
            Ok(())
        })?;
    }
    Ok(())
}

fn extract_only_module(file: &[u8], input: &Path, treatment: Treatment) -> Result<Vec<u8>> {
    let mut count = 0;
    let mut first = None;
    let outcome = Package::File(file).for_each_piece(|piece| {
        count += 1;
        first.get_or_insert_with(|| (piece.bytes.to_vec(), piece.place.clone()));
        Ok(())
    });
    outcome.with_context(|| files::name(input))?;
    match first {
        Some((bytes, place)) if count == 1 => contents(&Piece { bytes: &bytes, place: &place }, input, treatment),
        _ => {
            let flags = if Kind::of(file) == Kind::MetalLibrary { "--out-dir or --function" } else { "--out-dir" };
            Err(Error::usage(format_args!("{} holds {count} modules; use {flags}", files::name(input))).into())
        }
    }
}

fn contents(piece: &Piece, input: &Path, treatment: Treatment) -> Result<Vec<u8>> {
    let name = files::name(input);
    let located = |error| anyhow::Error::from(piece.place.locate(error)).context(name.clone());
    let options = match treatment {
        Treatment::Convert(options) => options,
        Treatment::Copy(from) => {
            let bitcode = as_bitcode(piece.bytes, from).map_err(located)?.into_owned();
            crate::container::unpack(&bitcode).map_err(located)?;
            return Ok(bitcode);
        }
    };
    let converted = crate::convert(piece.bytes, options).map_err(located)?;
    if let Some(losses) = super::outcome::losses(&converted.report) {
        let member = piece.place.member.as_ref().map(|member| format!("member {member}: ")).unwrap_or_default();
        say(format_args!("{name}: {member}{losses} (`bcshift check` lists them)"));
    }
    Ok(converted.bytes)
}

/// Gives each module a plain file name of its own. A member's name may be anything, such as `../x` or another's.
struct Names {
    /// In lower case, since some file systems ignore it.
    taken: HashSet<String>,
    next_numbers: HashMap<String, usize>,
}

impl Names {
    /// The inputs that are in the folder keep their names to themselves.
    fn beside(inputs: &[PathBuf], folder: &Path) -> Self {
        let folder = folder.canonicalize().ok();
        let inside = inputs
            .iter()
            .filter_map(|input| input.canonicalize().ok())
            .filter(|input| input.parent() == folder.as_deref());
        let taken = inside.filter_map(|input| Some(input.file_name()?.to_str()?.to_lowercase())).collect();
        Self { taken, next_numbers: HashMap::new() }
    }

    fn next(&mut self, owner: &str) -> String {
        const LONGEST_STEM: usize = 200;
        let name = owner.rsplit(['/', '\\']).next().unwrap_or_default();
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem).trim_start_matches('.');
        let is_plain = |c: char| !c.is_control() && !r#"<>:"|?*"#.contains(c);
        let fitting = stem.char_indices().take_while(|&(offset, _)| offset < LONGEST_STEM);
        let stem: String = fitting.map(|(_, c)| if is_plain(c) { c } else { '_' }).collect();
        let stem = if stem.is_empty() { "module" } else { &stem };
        let number = self.next_numbers.entry(stem.to_lowercase()).or_default();
        loop {
            *number += 1;
            let name = if *number == 1 { format!("{stem}.bc") } else { format!("{stem}.{number}.bc") };
            if self.taken.insert(name.to_lowercase()) {
                return name;
            }
        }
    }
}
