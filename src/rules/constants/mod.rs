//! Constants and inline assembly.

pub mod addresses;
pub mod assembly;
pub mod expansion;
pub mod expressions;
pub mod forms;
mod inexpressible;
pub mod initializers;
pub mod switches;
