//! Takes modules all the way to PTX, with the libNVVM of a CUDA toolkit that is loaded at run time.

mod audit;
mod libnvvm;
mod search;
mod toolkit;

use bstr::BString;

pub use self::toolkit::Toolkit;
use crate::Options;
use crate::convert::{Input, Linked};
use crate::error::{Error, ErrorKind, Result};
use crate::ir::{Global, Linkage, Module, Visibility};
use crate::report::Report;

/// The settings of [`compile`]. Start from [`CompileOptions::new`] and set the fields that differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompileOptions {
    /// How to link and convert. Its target is what the toolkit reads for the architecture.
    pub conversion: Options,
    /// Functions that the PTX may call without defining them, for `nvlink` or the driver to resolve.
    pub externs: Vec<String>,
    /// Further options for libNVVM, such as `-opt=0`.
    pub nvvm_options: Vec<String>,
    /// `90a` for `sm_90a`.
    arch: String,
}

impl CompileOptions {
    /// The default settings for an architecture such as `sm_80`, `compute_90a` or `100`.
    ///
    /// Asks the toolkit's libNVVM which dialect it reads, and fails if it does not know the architecture.
    pub fn new(toolkit: &Toolkit, arch: &str) -> Result<Self> {
        let lowered = arch.trim().to_ascii_lowercase();
        let arch = lowered.trim_start_matches("compute_").trim_start_matches("sm_");
        let conversion = Options::new(toolkit.target(arch)?);
        Ok(Self { conversion, externs: Vec::new(), nvvm_options: Vec::new(), arch: arch.into() })
    }
}

/// The result of [`compile`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// For `ptxas` or `cuModuleLoadData`.
    pub ptx: String,
    /// What was rewritten and dropped on the way to libNVVM.
    pub report: Report,
    /// libNVVM's warnings.
    pub log: String,
}

/// [Links](crate::link()) the inputs, converts them for the toolkit's libNVVM, and has that compile them with its
/// libdevice.
///
/// Fails with [`ErrorKind::Compile`] if libNVVM does, if a kernel is missing from its PTX, or if that calls a function
/// which nothing defines.
///
/// ```no_run
/// use bcshift::{CompileOptions, Input, Toolkit};
///
/// let toolkit = Toolkit::open("/usr/local/cuda")?;
/// let kernel = Input { name: "kernel.ll", bytes: &std::fs::read("kernel.ll")? };
/// let compiled = bcshift::compile(&[kernel], &toolkit, &CompileOptions::new(&toolkit, "sm_80")?)?;
/// std::fs::write("kernel.ptx", compiled.ptx)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn compile(inputs: &[Input], toolkit: &Toolkit, options: &CompileOptions) -> Result<Compiled> {
    let conversion = Options { text: false, ..options.conversion.clone() };
    let mut linked = Linked::new(inputs, &conversion)?;
    if !conversion.keep.is_empty() {
        internalize(&mut linked.module, &conversion.keep);
    }
    let module = &linked.module;
    let kernels: Vec<BString> = module.nvptx_kernels().into_iter().map(|id| module[id].name.clone()).collect();
    let mut flags = vec![format!("-arch=compute_{}", options.arch)];
    // The option is all that reaches libdevice, and it holds for the whole program.
    if !module.bodies.is_empty() && module.bodies.iter().all(|body| module.flushes_float_denormals(body.function)) {
        flags.push("-ftz=1".into());
    }
    if !module.named_list("llvm.dbg.cu").is_empty() && conversion.target.nvvm_takes_debug_info() {
        flags.push("-generate-line-info".into());
    }
    flags.extend_from_slice(&options.nvvm_options);

    let converted = linked.convert(&conversion)?;
    let _span = tracing::info_span!("libNVVM").entered();
    let (ptx, log) = toolkit.compile(&converted.bytes, &flags)?;
    audit::check(&ptx, &kernels, &options.externs)?;
    Ok(Compiled { ptx, report: converted.report, log })
}

/// Hides the functions and constants that were not asked for, so that libNVVM may inline and rename them. The host can
/// still find each variable.
fn internalize(module: &mut Module, keep: &[String]) {
    let kernels = module.nvptx_kernels();
    let can_hide = |global: &Global| {
        let is_fixed =
            global.has_body || global.is_constant && !global.externally_initialized && global.value.is_some();
        is_fixed && global.linkage != Linkage::Appending && keep.iter().all(|name| global.name != *name)
    };
    for id in module.select_globals(can_hide).into_iter().filter(|id| !kernels.contains(id)) {
        let global = &mut module[id];
        global.linkage = Linkage::Internal;
        global.visibility = Visibility::Default;
        global.dso_local = true;
        global.comdat = None;
    }
}

fn failure(message: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Compile, message)
}
