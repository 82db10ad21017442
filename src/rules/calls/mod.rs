//! Calls, whatever their callee is.

pub mod assumptions;
pub mod branches;
pub mod bundles;
pub mod forms;
