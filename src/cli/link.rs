//! `bcshift link`.

use std::path::PathBuf;

use anyhow::Result;

use super::SUCCESS;
use super::files::{self, Guard};
use super::outcome::Reporting;
use super::settings::Settings;
use crate::{Error, Input, Options, Target};

/// Join modules and archives of any releases into one module
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bcshift link main.bc old.bc libparser.a --to 14 -o program.bc
  bcshift link kernel.bc ocml.bc ockl.bc --keep my_kernel --to 17 -o linked.bc")]
pub struct Arguments {
    /// Bitcode, assembly text, archives or objects; - is standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The target: a release such as 7, 3.8, llvm-14.0.6 or latest, or a profile; see `bcshift releases`
    #[arg(long, value_name = "TARGET")]
    to: Target,
    /// The file to write; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Write assembly text in the target's syntax, rather than bitcode
    #[arg(short = 'S', long)]
    text: bool,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    reporting: Reporting,
}

impl Arguments {
    pub fn run(self, parallel: bool) -> Result<u8> {
        let options = Options { text: self.text, ..self.settings.options(self.to, parallel)? };
        let mut guard = self.settings.guard();
        let inputs = Inputs::protected(&self.inputs, &mut guard)?;
        let output = if self.text { guard.assembly("-o", &self.output) } else { guard.bitcode("-o", &self.output) }?;
        let reporter = self.reporting.start(&mut guard)?;
        let linked = crate::link(&inputs.all(), &options);
        reporter.store(linked.as_ref().map_or_else(Error::report, |linked| Some(&linked.report)))?;
        let linked = linked?;
        output.write(&linked.bytes)?;
        reporter.tell(&self.output, &linked.report);
        Ok(SUCCESS)
    }
}

/// The files to link, each with its name.
pub struct Inputs(Vec<(String, Vec<u8>)>);

impl Inputs {
    /// Reads the files, and has the guard keep them from being overwritten.
    pub fn protected(paths: &[PathBuf], guard: &mut Guard) -> Result<Self> {
        if paths.iter().filter(|path| files::is_stream(path)).count() > 1 {
            return Err(Error::usage("standard input can be read only once").into());
        }
        paths.iter().for_each(|path| guard.protect(path));
        paths.iter().map(|path| Ok((files::name(path), files::read(path)?))).collect::<Result<_>>().map(Self)
    }

    pub fn all(&self) -> Vec<Input<'_>> {
        self.0.iter().map(|(name, bytes)| Input { name, bytes }).collect()
    }
}
