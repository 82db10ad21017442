//! What one release's optimizer assumes of a module, and another's does not.

pub mod floats;
pub mod loops;
mod observed;
pub mod promises;
pub mod undefined;
