//! Debug info as a whole.

pub mod expressions;
mod strip;

pub use strip::strip;
