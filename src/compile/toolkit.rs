//! A CUDA toolkit, and what its libNVVM says that it reads.

use std::path::{Path, PathBuf};
use std::{env, fmt, fs};

use super::failure;
use super::libnvvm::{Answer, LibNvvm};
use super::search::{self, Files};
use crate::error::{Error, Result};
use crate::target::{Target, compute_capability};

/// The libNVVM and the libdevice of a CUDA toolkit. The library stays loaded until the process ends.
pub struct Toolkit {
    library: LibNvvm,
    libdevice: Vec<u8>,
    files: Files,
}

impl fmt::Debug for Toolkit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Toolkit").field(&self.files.library).finish()
    }
}

impl Toolkit {
    /// Loads the toolkit in a folder such as `/usr/local/cuda`, or NVIDIA's wheels in one such as `site-packages`.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        let missing = || failure(format_args!("{} has no libNVVM with a libdevice.10.bc", folder.display()));
        Self::load(search::in_folder(folder).ok_or_else(missing)?)
    }

    /// Loads the toolkit that `CUDA_HOME` names. If that is not set, NVIDIA's wheels among the packages of `python3`.
    pub fn find() -> Result<Self> {
        Self::find_with(search::python_folders)
    }

    /// [`Self::find`], for a caller that knows where Python's packages are.
    pub(crate) fn find_with(python_folders: impl FnOnce() -> Vec<PathBuf>) -> Result<Self> {
        if let Some(home) = env::var_os("CUDA_HOME").filter(|home| !home.is_empty()) {
            return Self::open(home).map_err(|error| error.in_file("CUDA_HOME"));
        }
        let missing =
            "no CUDA toolkit was found; name its folder, set CUDA_HOME, or `pip install nvidia-cuda-nvcc-cu12`";
        // Python searches the current folder too, but nobody has asked for a library from there to be run.
        let mut folders = python_folders().into_iter().filter(|folder| folder.is_absolute());
        Self::load(folders.find_map(|folder| search::in_folder(&folder)).ok_or_else(|| failure(missing))?)
    }

    fn load(files: Files) -> Result<Self> {
        let unreadable = |error| failure(format_args!("cannot read {}: {error}", files.libdevice.display()));
        let libdevice = fs::read(&files.libdevice).map_err(unreadable)?;
        Ok(Self { library: LibNvvm::load(&files.library)?, libdevice, files })
    }

    /// The paths of libNVVM and of libdevice.
    pub fn files(&self) -> [&Path; 2] {
        [&self.files.library, &self.files.libdevice]
    }

    /// The dialect for an architecture such as `90a`. libNVVM has no function that tells its toolkit, but writes that
    /// at the head of its PTX.
    pub(super) fn target(&self, arch: &str) -> Result<Target> {
        let wrong = |_| Error::usage(format_args!("{arch:?} is no architecture such as sm_80"));
        let capability = compute_capability(arch).map_err(wrong)?;
        let Answer { ptx, log } =
            self.library.compile(self.empty_module().as_bytes(), None, &[format!("-arch=compute_{arch}")])?;
        let library = self.files.library.display();
        let ptx = ptx.ok_or_else(|| failure(format_args!("{library} cannot compile for sm_{arch}: {}", log.trim())))?;
        let release = ptx.split_once("Cuda compilation tools, release ").and_then(|(_, rest)| rest.split(',').next());
        let release = release.ok_or_else(|| failure(format_args!("{library} does not say which toolkit it is of")))?;
        let target = format!("nvvm-{release}").parse::<Target>()?.with_compute_capability(capability)?;
        match self.library.llvm_version(&format!("compute_{arch}")) {
            Some(major) => target.for_nvvm_that_reads(major.to_string().parse().unwrap_or(crate::Release::LATEST)),
            None => Ok(target),
        }
    }

    /// Before IR version 1.6, libNVVM needs no version, and reads LLVM 3.4's syntax.
    fn empty_module(&self) -> String {
        const LAYOUT: &str = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-\
                              v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64";
        let triple = "target triple = \"nvptx64-nvidia-cuda\"";
        match self.library.ir_version() {
            version if version < (1, 6) => {
                format!("{triple}\ntarget datalayout = \"{}\"\n", LAYOUT.replace("-i128:128:128", ""))
            }
            (major, minor) => {
                format!(
                    "{triple}\ntarget datalayout = \"{LAYOUT}\"\n!nvvmir.version = !{{!0}}\n!0 = !{{i32 {major}, i32 {minor}}}\n"
                )
            }
        }
    }

    /// The PTX and the warnings.
    pub(super) fn compile(&self, bitcode: &[u8], options: &[String]) -> Result<(String, String)> {
        match self.library.compile(bitcode, Some(&self.libdevice), options)? {
            Answer { ptx: Some(ptx), log } => Ok((ptx, warnings(&log))),
            Answer { ptx: None, log } => Err(failure(format_args!("libNVVM has failed: {}", log.trim()))),
        }
    }
}

/// clang marks every kernel `noinline`, and libNVVM remarks on each.
fn warnings(log: &str) -> String {
    let is_worth_reading = |line: &&str| !line.contains("is a kernel, so overriding noinline");
    log.lines().filter(is_worth_reading).collect::<Vec<_>>().join("\n").trim().into()
}
