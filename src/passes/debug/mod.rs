//! Debug info as a whole.

pub mod expressions;
mod strip;
pub mod tuples;
mod types;

pub use strip::strip;
pub use types::{empty_subroutine_type, size_of_type};
