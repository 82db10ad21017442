//! The datalayout.

pub mod back_ends;
pub mod bytes;
pub mod specifiers;
pub mod wide_integers;
