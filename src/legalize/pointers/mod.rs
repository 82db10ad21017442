//! Typed pointers to opaque ones, and back.

mod body;
mod constants;
mod infer;
mod opaque;
mod typed;

pub use opaque::make_opaque;
pub use typed::make_typed;
