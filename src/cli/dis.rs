//! `bcshift dis`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::SUCCESS;
use super::files::{self, Guard, TextFormat};
use crate::convert::Bitcode;
use crate::text;

/// Print bitcode of any release as LLVM assembly
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bcshift dis kernel.bc
  bcshift dis kernel.bc -o kernel.ll
  bcshift convert kernel.bc --to 14 -o - | bcshift dis -

From LLVM 14 on, the llvm-as of the file's release assembles the text to the same module.
Older files are shown as they are, in the syntax of LLVM 14.")]
pub struct Arguments {
    /// The bitcode to print; - is standard input
    #[arg(value_name = "FILE")]
    input: PathBuf,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, parallel: bool) -> Result<u8> {
        let mut guard = Guard::default();
        guard.protect(&self.input);
        let output = guard.text("-o", self.output.as_deref().unwrap_or(Path::new("-")), TextFormat::Assembly)?;
        let bytes = files::read(&self.input)?;
        let text = assembly(&bytes, parallel).with_context(|| files::name(&self.input))?;
        match self.output {
            Some(_) => output.write(text.as_bytes())?,
            None => io::stdout().write_all(text.as_bytes())?,
        }
        Ok(SUCCESS)
    }
}

fn assembly(bytes: &[u8], parallel: bool) -> Result<String> {
    let modules = Bitcode::read(bytes, parallel)?.modules;
    let mut texts = Vec::new();
    for (number, module) in (1..).zip(&modules) {
        let (oldest, newest) = module.origin.releases.clone().into_inner();
        let releases = if oldest == newest { newest.to_string() } else { format!("{oldest} to {newest}") };
        let position =
            if modules.len() == 1 { String::new() } else { format!(", module {number} of {}", modules.len()) };
        texts.push(format!("; LLVM {releases} bitcode{position}\n{}", text::assembly(module, bytes.len())?));
    }
    Ok(texts.join("\n"))
}
