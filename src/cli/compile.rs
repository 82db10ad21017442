//! `bcshift compile`.

use std::path::PathBuf;

use anyhow::Result;

use super::SUCCESS;
use super::files::Guard;
use super::link::Inputs;
use super::outcome::Reporting;
use super::settings::Common;
use crate::{CompileOptions, Error, Toolkit};

/// Link modules and compile them to PTX, with the libNVVM of a CUDA toolkit
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bcshift compile kernel.ll --arch sm_80 -o kernel.ptx
  bcshift compile kernel.bc core.bc --keep my_kernel --cuda /usr/local/cuda --arch sm_90a -o kernel.ptx

It fails if a kernel is missing from the PTX, or if that calls a function which nothing defines.")]
pub struct Arguments {
    /// Bitcode, assembly text, archives or objects; - is standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The GPU to compile for, such as sm_80 or sm_90a
    #[arg(long)]
    arch: String,
    /// The toolkit [default: CUDA_HOME, or else NVIDIA's wheels among the packages of python3]
    #[arg(long, value_name = "FOLDER")]
    cuda: Option<PathBuf>,
    /// The file to write; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Functions that may stay undefined, since the PTX will be linked with others
    #[arg(long = "extern", value_name = "NAME", value_delimiter = ',')]
    externs: Vec<String>,
    /// Pass an option to libNVVM, such as -opt=0
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true)]
    nvvm_option: Vec<String>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    reporting: Reporting,
}

impl Arguments {
    pub fn run(self, parallel: bool) -> Result<u8> {
        let mut guard = Guard::default();
        let inputs = Inputs::protected(&self.inputs, &mut guard)?;
        let toolkit = self.cuda.map_or_else(Toolkit::find, Toolkit::open)?;
        toolkit.files().into_iter().for_each(|path| guard.protect(path));
        let output = guard.assembly("-o", &self.output)?;
        let reporter = self.reporting.start(&mut guard)?;

        let mut options = CompileOptions::new(&toolkit, &self.arch)?;
        options.conversion = self.common.options(options.conversion.target, parallel)?;
        options.externs = self.externs.iter().map(|name| name.trim().into()).collect();
        options.nvvm_options = self.nvvm_option;
        let compiled = crate::compile(&inputs.all(), &toolkit, &options);
        reporter.store(compiled.as_ref().map_or_else(Error::report, |compiled| Some(&compiled.report)))?;
        let compiled = compiled?;
        output.write(compiled.ptx.as_bytes())?;
        reporter.warn(&compiled.log);
        reporter.tell(&self.output, &compiled.report);
        Ok(SUCCESS)
    }
}
