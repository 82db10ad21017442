//! Exception handling.

pub mod pads;
pub mod selectors;
mod unwinder;
