//! `bcshift dis`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::SUCCESS;
use super::files::{self, Guard, TextFormat};
use super::function::Function;
use super::settings::Source;
use crate::container::{Kind, Package};
use crate::convert::Bitcode;
use crate::text::print;
use crate::{Error, Release, limits};

/// Print bitcode of any release as LLVM assembly
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bcshift dis kernel.bc
  bcshift dis kernel.bc -o kernel.ll
  bcshift dis default.metallib --function blur
  bcshift convert kernel.bc --to 14 -o - | bcshift dis -

The text has the syntax of the file's own release. For that of another, use `bcshift convert -S`.")]
pub struct Arguments {
    /// The bitcode, assembly, Metal library or shader to print; - is standard input
    #[arg(value_name = "FILE")]
    input: PathBuf,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    function: Function,
}

impl Arguments {
    pub fn run(self, parallel: bool) -> Result<u8> {
        let mut guard = Guard::default();
        guard.protect(&self.input);
        let output = guard.text("-o", self.output.as_deref().unwrap_or(Path::new("-")), TextFormat::Assembly)?;
        let bytes = self.function.read(&self.input)?;
        let text = match Kind::of(&bytes) {
            Kind::MetalLibrary => assembly_of_library(&bytes, parallel),
            _ => assembly(&bytes, self.source.from, parallel),
        };
        let text = text.with_context(|| files::name(&self.input))?;
        match self.output {
            Some(_) => output.write(text.as_bytes())?,
            None => io::stdout().write_all(text.as_bytes())?,
        }
        Ok(SUCCESS)
    }
}

fn assembly_of_library(library: &[u8], parallel: bool) -> Result<String, Error> {
    let limit = limits::TEXT_BYTES.saturating_add(library.len().saturating_mul(limits::TEXT_GROWTH));
    let mut text = String::new();
    Package::File(library).for_each_piece(|piece| {
        let module = assembly(piece.bytes, None, parallel).map_err(|error| piece.place.locate(error))?;
        let separator = if text.is_empty() { "" } else { "\n" };
        let function = piece.place.member.as_deref().unwrap_or_default().escape_debug();
        text += &format!("{separator}; function {function}\n{module}");
        if text.len() > limit { Err(Error::too_large("bytes of assembly", limit)) } else { Ok(()) }
    })?;
    Ok(text)
}

fn assembly(bytes: &[u8], from: Option<Release>, parallel: bool) -> Result<String, Error> {
    let bitcode = Bitcode::read(bytes, from, parallel)?;
    if let Some(index) = bitcode.index() {
        return print::index(index, index.syntax());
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
