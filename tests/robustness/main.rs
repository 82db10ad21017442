//! Bad input gives an error that explains itself: never a panic, a hang, a stack overflow or bad output.

mod chains;
#[cfg(feature = "cli")]
#[path = "../common/command.rs"]
pub mod command;
mod damage;
mod findings;
mod limits;
#[cfg(feature = "cli")]
mod mistakes;
mod mutations;
mod promise;
#[path = "../common/rule_file.rs"]
#[allow(dead_code, reason = "only the inputs matter here")]
mod rule_file;
mod rule_inputs;
mod stream;

use std::path::{Path, PathBuf};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn corpus(name: &str) -> Vec<u8> {
    std::fs::read(in_repository("corpus").join(name)).unwrap()
}
