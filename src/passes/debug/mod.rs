//! Debug info as a whole.

pub mod expressions;
mod sizes;
mod strip;
pub mod tuples;

pub use sizes::size_of_type;
pub use strip::strip;
