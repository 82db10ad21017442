//! SPIR 1.2: LLVM 3.2's bitcode for OpenCL drivers with `cl_khr_spir`.

pub mod builtins;
pub mod expansions;
pub mod handles;
pub mod kernels;
pub mod later_versions;
pub mod limits;
pub mod mangling;
pub mod stubs;

use crate::driver::Conversion;
use crate::target::Consumer;

fn is_spir(conversion: &Conversion) -> bool {
    conversion.target.consumer() == Some(Consumer::Spir)
}
