//! `dis`, `diff` and `matrix`, end to end.
#![cfg(feature = "cli")]

#[path = "../common/command.rs"]
pub mod command;
mod diff;
mod dis;
mod matrix;

/// The full path of a file in corpus/.
fn corpus(name: &str) -> String {
    format!("{}/corpus/{name}", env!("CARGO_MANIFEST_DIR"))
}
