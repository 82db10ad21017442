//! NVIDIA's GPUs, through LLVM's own back end or through libNVVM. profiles/nvvm has what only the latter needs.

pub mod annotations;
pub mod arithmetic;
pub mod atomics;
mod atoms;
pub mod intrinsics;

use crate::driver::prelude::*;
use crate::target::Consumer;

const NVPTX: Machines = Machines::Only(Arch::NVPTX);

fn is_nvvm(conversion: &Conversion) -> bool {
    conversion.target.consumer() == Some(Consumer::Nvvm)
}
