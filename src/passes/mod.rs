//! Algorithms that work on a whole module. Rules decide when they run.

pub mod debug;
pub mod mangling;
pub mod pointers;
pub mod structors;
