//! Globals, and what a module says about itself.

pub mod aliases;
pub mod block_addresses;
pub mod comdats;
pub mod functions;
pub mod hints;
pub mod linkage;
pub mod module;
pub mod structors;
pub mod variables;
