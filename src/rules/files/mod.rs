//! What a file has besides one module.

pub mod containers;
pub mod modules;
pub mod summaries;

use std::sync::Arc;

pub use containers::{
    DIFFERING_FLAGS, EMBEDDED_BITCODE, LOADED_BITCODE, METAL_LIBRARY, NATIVE_MEMBERS, SIZE_LIMITS, SPARE_BITCODE,
    TEXT_IN_CONTAINER, UNREACHABLE_BITCODE,
};

use crate::driver::Rule;
use crate::summary::Found;

/// These are all that a ThinLTO index meets.
pub static TABLES: &[&[Rule]] = &[containers::RULES, modules::RULES, summaries::RULES];

/// The file that a module is in.
pub struct File {
    pub module_count: usize,
    pub summary: Option<Arc<Found>>,
}
