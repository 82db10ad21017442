//! Calls, whatever their callee is.

pub mod assumptions;
pub mod branches;
pub mod bundles;
pub mod constraints;
pub mod forms;
