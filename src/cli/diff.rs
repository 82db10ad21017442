//! `bcshift diff`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::settings::Source;
use super::{SUCCESS, complain, files, printable, say};
use crate::Release;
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
    /// The first file, of bitcode or assembly; - is standard input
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
}

impl Arguments {
    pub fn run(self, parallel: bool) -> Result<u8> {
        Ok(self.compare(parallel).unwrap_or_else(|error| {
            complain(&error);
            TROUBLE
        }))
    }

    fn compare(&self, parallel: bool) -> Result<u8> {
        let files = [files::read(&self.first)?, files::read(&self.second)?];
        let (bitcodes, terms) = self.read([&files[0], &files[1]], parallel)?;
        let sizes = files.each_ref().map(|file| file.len());
        let outlines = self.outlines(bitcodes, sizes, terms)?;
        // Whoever names a release has asked for what it lacks to be left out.
        for (path, outline) in [&self.first, &self.second].into_iter().zip(&outlines).filter(|_| self.at.is_none()) {
            for finding in &outline.dropped {
                say(format_args!("{}: not compared: {finding}", files::name(path)));
            }
        }
        let differences = outlines[0].differences(&outlines[1]);
        if differences.is_empty() {
            return Ok(SUCCESS);
        }
        if let Some(terms) = terms.as_llvm_upgrades() {
            let (bitcodes, _) = self.read([&files[0], &files[1]], parallel)?;
            let [first, second] = self.outlines(bitcodes, sizes, terms)?;
            if first.differences(&second).is_empty() {
                return Ok(SUCCESS);
            }
        }
        self.show(&differences)?;
        Ok(DIFFERENT)
    }

    fn read(&self, [first, second]: [&[u8]; 2], parallel: bool) -> Result<([Bitcode; 2], Terms)> {
        let read =
            |path: &Path, bytes| Bitcode::read(bytes, self.source.from, parallel).with_context(|| files::name(path));
        let mut first = read(&self.first, first)?;
        let mut second = read(&self.second, second)?;
        let terms = Terms::settle(&mut first, &mut second, self.at, !self.ignore_metadata);
        Ok(([first, second], terms))
    }

    fn outlines(&self, [first, second]: [Bitcode; 2], sizes: [usize; 2], terms: Terms) -> Result<[Outline; 2]> {
        let outline =
            |path: &Path, bitcode, size| Outline::new(bitcode, terms, size).with_context(|| files::name(path));
        Ok([outline(&self.first, first, sizes[0])?, outline(&self.second, second, sizes[1])?])
    }

    fn show(&self, differences: &[Difference]) -> io::Result<()> {
        let [first, second] = [&self.first, &self.second].map(|path| printable(&files::name(path)));
        let mut out = io::BufWriter::new(io::stdout().lock());
        if !self.brief {
            writeln!(out, "--- {first}\n+++ {second}")?;
        }
        for difference in differences {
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
