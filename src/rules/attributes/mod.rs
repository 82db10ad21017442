//! Attributes: translated where the target has an equivalent, and otherwise dropped or refused.

pub mod context;
pub mod denormals;
pub mod frames;
pub mod memory;
pub mod missing;
pub mod payloads;
pub mod positions;
pub mod renamed;
pub mod strings;
