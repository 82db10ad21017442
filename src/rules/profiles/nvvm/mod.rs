//! NVIDIA's libNVVM. It reports success for much that it has ignored, so what it would is lowered or refused here.

pub mod floats;
pub mod libdevice;
pub mod limits;
pub mod memory;
pub mod numbers;
pub mod old_back_end;
pub mod pointers;
pub mod symbols;

use crate::driver::Conversion;
use crate::target::{Consumer, Quirk};

fn is_nvvm(conversion: &Conversion) -> bool {
    conversion.target.consumer() == Some(Consumer::Nvvm)
}

/// Whether the toolkit reads bitcode that is newer than the compiler behind its reader.
fn has_old_back_end(conversion: &Conversion) -> bool {
    conversion.target.has_quirk(Quirk::OldBackEnd)
}
