//! Apple's loader of AIR, and the GPU compilers behind it. docs/metal.md has the source of each fact.

pub mod atomics;
pub mod limits;
pub mod math;
pub mod pointees;
pub mod versions;

use crate::driver::prelude::*;
use crate::target::Consumer;

fn is_metal(conversion: &Conversion) -> bool {
    conversion.target.consumer() == Some(Consumer::Metal)
}
