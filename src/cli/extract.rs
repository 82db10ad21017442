//! `bcshift extract`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ArgGroup;
use hashbrown::{HashMap, HashSet};

use super::settings::Settings;
use super::{FAILURE, SUCCESS, complain, files, printable, say};
use crate::container::{Package, Piece};
use crate::{Error, Options, Target};

/// Write out the bitcode in objects, programs and archives
#[derive(clap::Args)]
#[command(group = ArgGroup::new("destination").required(true).args(["output", "out_dir"]))]
#[command(after_help = "Examples:
  bcshift extract main.o -o main.bc
  bcshift extract libcore.rlib --out-dir modules
  bcshift extract main.o --to 14 -o - | llvm-dis-14

With --out-dir, each file is named after its member or object, and its path is printed.")]
pub struct Arguments {
    /// Objects, programs or archives; - is standard input
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// The file to write, if there is only one module; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The folder to write each module in
    #[arg(long, value_name = "FOLDER")]
    out_dir: Option<PathBuf>,
    /// Convert the modules for this target rather than copy them
    #[arg(long, value_name = "TARGET")]
    to: Option<Target>,
    #[command(flatten)]
    settings: Settings,
}

impl Arguments {
    pub fn run(self, parallel: bool) -> Result<u8> {
        let options = self.to.clone().map(|target| self.settings.options(target, parallel)).transpose()?;
        match (&self.out_dir, &self.output, self.inputs.as_slice()) {
            (Some(folder), ..) => self.extract_all(folder, options.as_ref()),
            (_, Some(output), [input]) => extract_one(input, output, options.as_ref()).map(|()| SUCCESS),
            _ => Err(Error::usage("-o takes one file; for several, use --out-dir").into()),
        }
    }

    fn extract_all(&self, folder: &Path, options: Option<&Options>) -> Result<u8> {
        let (mut names, mut status) = (Names::beside(&self.inputs, folder), SUCCESS);
        let mut fail = |error: anyhow::Error| {
            complain(&error);
            status = FAILURE;
        };
        for input in &self.inputs {
            let Ok(file) = files::read(input).map_err(&mut fail) else { continue };
            let Ok(package) = Package::open(&file).with_context(|| files::name(input)).map_err(&mut fail) else {
                continue;
            };
            for piece in &package.pieces {
                let owner = package.member_name(piece).unwrap_or_else(|| files::name(input));
                let path = folder.join(names.next(&owner));
                match contents(&package, piece, input, options).and_then(|bytes| files::write_in_tree(&path, &bytes)) {
                    Ok(()) => writeln!(io::stdout(), "{}", printable(&path.display().to_string()))?,
                    Err(error) => fail(error),
                }
            }
        }
        Ok(status)
    }
}

fn extract_one(input: &Path, output: &Path, options: Option<&Options>) -> Result<()> {
    files::check_binary_output(output)?;
    let (file, name) = (files::read(input)?, files::name(input));
    let package = Package::open(&file).with_context(|| name.clone())?;
    match package.pieces.as_slice() {
        [piece] => files::write(output, &contents(&package, piece, input, options)?),
        pieces => Err(Error::usage(format_args!("{name} holds {} modules; use --out-dir", pieces.len())).into()),
    }
}

fn contents(package: &Package, piece: &Piece, input: &Path, options: Option<&Options>) -> Result<Vec<u8>> {
    let (bytes, name) = (package.bytes(piece), files::name(input));
    let located = |error| anyhow::Error::from(package.locate(piece, error)).context(name.clone());
    let Some(options) = options else {
        return crate::container::unpack(bytes).map(|_| bytes.to_vec()).map_err(located);
    };
    let converted = crate::convert(bytes, options).map_err(located)?;
    if let Some(losses) = super::convert::losses(&converted.report) {
        let member = package.member_name(piece).map(|member| format!("member {member}: ")).unwrap_or_default();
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
