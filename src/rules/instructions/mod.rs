//! Instructions other than calls and those of exception handling.

pub mod atomic_intrinsics;
pub mod atomic_libcalls;
pub mod atomics;
pub mod casts;
pub mod flags;
pub mod memory;
pub mod values;
pub mod vectors;
pub mod wide_integers;
