//! Types, and which kind of pointer the output has.

pub mod bfloat;
pub mod bytes;
pub mod kinds;
pub mod nesting;
pub mod opaque_pointers;
pub mod requested_pointees;
pub mod typed_pointers;
