//! Typed pointers to opaque ones, and back.

mod body;
mod constants;
mod guidance;
mod infer;
mod involved;
mod mangled;
mod opaque;
mod pointees;
mod reference;
mod typed;
mod votes;

pub use guidance::Guidance;
pub use opaque::{add_element_types, make_opaque};
pub use pointees::Place;
pub use reference::{Reference, named_structs};
pub use typed::{cast_resolvers, make_typed};
