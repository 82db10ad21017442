//! What the releases before 3.8 can read and their own back ends cannot compile, or compile wrongly.

pub mod floats;

pub mod integers;
pub mod library_calls;
pub mod nvptx;
pub mod optimizers;
pub mod relocations;
pub mod structors;
pub mod vectors;
pub mod x86;

use crate::driver::prelude::*;

/// The treatment of what no rewrite can help, since a reader that compiles nothing still has a use for it.
const UNCOMPILABLE: Treatment = Treatment::RefusedUnlessAllowed("it stays, and the target's back end fails on it");
