//! Conversions and the commands around them, tested with nothing but Rust and corpus/.

#![cfg(feature = "cli")]

#[path = "../common/command.rs"]
pub mod command;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod convert_command;
mod dump;
#[path = "../common/expectations.rs"]
mod expectations;
mod findings;
mod generator;
mod other_writers;
mod properties;
mod records;
mod regressions;
mod releases;
mod renderscript;
mod reports;
mod resolver;
mod stream;
#[path = "../common/streamed.rs"]
mod streamed;
mod streaming;
