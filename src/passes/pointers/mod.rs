//! Typed pointers to opaque ones, and back.

mod reference;

pub use reference::Reference;
