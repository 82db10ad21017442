//! AMD's GPUs. Their back end takes much of a module's meaning from attributes, flags and intrinsics that keep changing.

pub mod address_spaces;
pub mod atomics;
pub mod buffers;
pub mod code_objects;
pub mod intrinsics;
pub mod lanes;
pub mod math;
pub mod settings;

use crate::driver::prelude::*;

const AMDGCN: Machines = Machines::Only(&[Arch::AmdGcn]);

fn is_kernel(global: &Global) -> bool {
    global.has_body && Some(global.convention) == crate::version::convention_named("amdgpu_kernel")
}
