//! LLVM assembly, in the syntax of each release.

mod debug_fields;
pub mod parse;
pub mod print;
