//! `bcshift diff`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use bstr::ByteSlice;

use super::function::Function;
use super::settings::Source;
use super::{SUCCESS, complain, files, printable, say};
use crate::Release;
use crate::container::Kind;
use crate::container::metallib::Library;
use crate::convert::Bitcode;
use crate::diff::{Difference, Outline, Terms};

const DIFFERENT: u8 = 1;
const TROUBLE: u8 = 2;

/// Compare two modules of any releases, ignoring encoding, numbering and pointer style
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bcshift diff before.bc after.bc
  bcshift diff kernel.llvm7.bc kernel.llvm22.bc --brief --ignore-metadata
  bcshift diff kernel.bc kernel.llvm7.bc --at 7

The exit status is 0 if the modules are the same, 1 if they differ, and 2 if they cannot be compared.")]
pub struct Arguments {
    /// The first file, of bitcode or assembly, or a Metal library or a shader; - is standard input
    #[arg(value_name = "A.bc")]
    first: PathBuf,
    /// The second file
    #[arg(value_name = "B.bc")]
    second: PathBuf,
    /// Only name the globals that differ
    #[arg(short = 'q', long)]
    brief: bool,
    /// Lines to show around each difference
    #[arg(short = 'U', long, value_name = "N", default_value_t = 3)]
    context: u16,
    /// Leave debug info, attachments and named metadata out of the comparison
    #[arg(long)]
    ignore_metadata: bool,
    /// Compare what both become for this release [default: the newer of their own]
    #[arg(long, value_name = "RELEASE")]
    at: Option<Release>,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    function: Function,
}

impl Arguments {
    pub fn run(self, parallel: bool) -> Result<u8> {
        Ok(self.compare(parallel).unwrap_or_else(|error| {
            complain(&error);
            TROUBLE
        }))
    }

    fn compare(&self, parallel: bool) -> Result<u8> {
        let read = |path: &Path| self.function.select(files::read(path)?).with_context(|| files::name(path));
        let files = [read(&self.first)?, read(&self.second)?];
        let names = [&self.first, &self.second].map(|path| files::name(path));
        let is_same = match files.iter().all(|file| Kind::of(file) == Kind::MetalLibrary) {
            true => self.compare_libraries([&files[0], &files[1]], &names, parallel)?,
            false => self.compare_modules([&files[0], &files[1]], &names, None, parallel)?,
        };
        Ok(if is_same { SUCCESS } else { DIFFERENT })
    }

    /// Pairs their modules by the names of their functions.
    fn compare_libraries(&self, files: [&[u8]; 2], names: &[String; 2], parallel: bool) -> Result<bool> {
        let first = Library::read(files[0]).with_context(|| names[0].clone())?;
        let second = Library::read(files[1]).with_context(|| names[1].clone())?;
        let mut pairs: BTreeMap<&[u8], [Option<&[u8]>; 2]> = BTreeMap::new();
        for (side, library) in [&first, &second].into_iter().enumerate() {
            for function in &library.functions {
                let place = &mut pairs.entry(function.name).or_default()[side];
                if place.replace(library.module_of(function)).is_some() {
                    bail!("{}: two functions are called {}", names[side], function.name.as_bstr());
                }
            }
        }
        let mut is_same = true;
        for (function, modules) in pairs {
            let function = function.to_str_lossy();
            is_same &= match modules {
                [Some(first), Some(second)] => {
                    let names = names.each_ref().map(|name| format!("{name}({function})"));
                    first == second || self.compare_modules([first, second], &names, Some(&function), parallel)?
                }
                [first, _] => {
                    let owner = &names[usize::from(first.is_none())];
                    writeln!(io::stdout(), "{}", printable(&format!("function {function}: only in {owner}")))?;
                    false
                }
            };
        }
        Ok(is_same)
    }

    /// Shows how they differ, and returns whether they are the same.
    fn compare_modules(
        &self,
        files: [&[u8]; 2],
        names: &[String; 2],
        function: Option<&str>,
        parallel: bool,
    ) -> Result<bool> {
        let read = || -> Result<_> {
            let read = |side: usize| {
                Bitcode::read(files[side], self.source.from, parallel).with_context(|| names[side].clone())
            };
            let mut first = read(0)?;
            let mut second = read(1)?;
            let terms = Terms::settle(&mut first, &mut second, self.at, !self.ignore_metadata);
            Ok(([first, second], terms))
        };
        let outline = |[first, second]: [Bitcode; 2], terms: Terms| -> Result<_> {
            let outline = |side: usize, bitcode| {
                Outline::new(bitcode, terms, files[side].len()).with_context(|| names[side].clone())
            };
            Ok([outline(0, first)?, outline(1, second)?])
        };
        let (bitcodes, terms) = read()?;
        let outlines = outline(bitcodes, terms)?;
        // Whoever names a release has asked for what it lacks to be left out.
        for (name, outline) in names.iter().zip(&outlines).filter(|_| self.at.is_none()) {
            outline.dropped.iter().for_each(|finding| say(format_args!("{name}: not compared: {finding}")));
        }
        let differences = outlines[0].differences(&outlines[1]);
        if differences.is_empty() {
            return Ok(true);
        }
        if let Some(terms) = terms.as_llvm_upgrades() {
            let [first, second] = outline(read()?.0, terms)?;
            if first.differences(&second).is_empty() {
                return Ok(true);
            }
        }
        self.show(&differences, names, function)?;
        Ok(false)
    }

    fn show(&self, differences: &[Difference], names: &[String; 2], function: Option<&str>) -> io::Result<()> {
        let [first, second] = names.each_ref().map(|name| printable(name));
        let mut out = io::BufWriter::new(io::stdout().lock());
        if !self.brief {
            writeln!(out, "--- {first}\n+++ {second}")?;
        }
        for difference in differences {
            if let Some(function) = function.filter(|_| self.brief) {
                write!(out, "function {}: ", printable(function))?;
            }
            match difference {
                _ if !self.brief => out.write_all(difference.hunks(self.context.into()).as_bytes())?,
                Difference { title, second: "", .. } => writeln!(out, "{title}: only in {first}")?,
                Difference { title, first: "", .. } => writeln!(out, "{title}: only in {second}")?,
                Difference { title, .. } => writeln!(out, "{title}: differs")?,
            }
        }
        out.flush()
    }
}
