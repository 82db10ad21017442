//! Spells the overloaded types into the names of intrinsics.
