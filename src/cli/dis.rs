//! `bcshift dis`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::SUCCESS;
use super::files::{self, Guard, TextFormat};
use super::settings::Source;
use crate::Release;
use crate::convert::Bitcode;
use crate::text::print;

/// Print bitcode of any release as LLVM assembly
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bcshift dis kernel.bc
  bcshift dis kernel.bc -o kernel.ll
  bcshift convert kernel.bc --to 14 -o - | bcshift dis -

The text has the syntax of the file's own release. For that of another, use `bcshift convert -S`.")]
pub struct Arguments {
    /// The bitcode or assembly to print; - is standard input
    #[arg(value_name = "FILE")]
    input: PathBuf,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
}

impl Arguments {
    pub fn run(self, parallel: bool) -> Result<u8> {
        let mut guard = Guard::default();
        guard.protect(&self.input);
        let output = guard.text("-o", self.output.as_deref().unwrap_or(Path::new("-")), TextFormat::Assembly)?;
        let bytes = files::read(&self.input)?;
        let text = assembly(&bytes, self.source.from, parallel).with_context(|| files::name(&self.input))?;
        match self.output {
            Some(_) => output.write(text.as_bytes())?,
            None => io::stdout().write_all(text.as_bytes())?,
        }
        Ok(SUCCESS)
    }
}

fn assembly(bytes: &[u8], from: Option<Release>, parallel: bool) -> Result<String> {
    let bitcode = Bitcode::read(bytes, from, parallel)?;
    if let Some(index) = bitcode.index() {
        return Ok(print::index(index, index.syntax())?);
    }
    let (modules, mut texts) = (bitcode.modules, Vec::new());
    for (number, module) in (1..).zip(&modules) {
        let (oldest, newest) = module.origin.releases.clone().into_inner();
        let releases = if oldest == newest { newest.to_string() } else { format!("{oldest} to {newest}") };
        let position =
            if modules.len() == 1 { String::new() } else { format!(", module {number} of {}", modules.len()) };
        let form = if module.origin.syntax.is_some() { "assembly" } else { "bitcode" };
        texts.push(format!("; LLVM {releases} {form}{position}\n{}", print::assembly(module, bytes.len())?));
    }
    Ok(texts.join("\n"))
}
