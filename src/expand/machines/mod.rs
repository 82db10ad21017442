//! A machine's intrinsics as plain instructions, or as its other intrinsics.

mod arithmetic;
mod arm;
mod bpf;
mod wasm;
mod x86;

use super::IntrinsicCall;
use super::lanes::defined_arguments;
use crate::driver::prelude::*;

pub fn expand(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let family = match call.intrinsic.short_name().split_once('.')?.0 {
        "aarch64" | "arm" => arm::expand,
        "bpf" => bpf::expand,
        "wasm" => wasm::expand,
        "x86" => x86::expand,
        _ => return None,
    };
    let arguments = defined_arguments(rewriter, &call.arguments);
    family(rewriter, &IntrinsicCall { arguments, ..call.clone() })
}
