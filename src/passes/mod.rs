//! Algorithms that several rules share, or that work on a whole module. Rules decide when they run.
//!
//! A pass holds only the header. It asks the driver to survey the bodies, plans, and has the driver rewrite each body.

pub mod carriers;
pub mod datalayout;
pub mod debug;
pub mod evaluate;
pub mod generic_pointers;
pub mod hoist;
mod implied_alignment;
pub mod mangling;
pub mod odd_integers;
pub mod opencl_names;
pub mod padding;
pub mod passing;
pub mod pointer_vectors;
pub mod pointers;
pub mod reachability;
pub mod retype;
pub mod structors;
pub mod subtarget;
