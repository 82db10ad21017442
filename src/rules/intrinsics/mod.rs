//! Calls to intrinsics: given the target's name and signature, expanded into what the target has, or refused.

pub mod assembly;
pub mod back_ends;
pub mod coroutines;
pub mod declarations;
pub mod expansions;
pub mod forms;
pub mod machines;
pub mod meanings;
pub mod missing;
pub mod names;

use crate::driver::Callees;

/// Every call that cannot stay as it is, and every request.
const WITHDRAWN: Callees =
    Callees::IntrinsicsWhere(|query, callee| callee.intrinsic.is_some() && callee.is_withdrawn(query));
