//! Real LLVM judges what bcshift writes. docs/testing.md says how to install it and run these tests.

mod abi;
#[cfg(feature = "cli")]
#[path = "../common/command.rs"]
pub mod command;
#[path = "../common/mod.rs"]
mod common;
mod computed;
mod corpus;
mod diff;
mod edges;
#[path = "../common/expectations.rs"]
mod expectations;
mod llvm;
mod matrix;
mod programs;
mod routes;
#[path = "../common/rule_file.rs"]
pub mod rule_file;
mod rules;
mod text;
