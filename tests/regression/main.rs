//! `dis`, `diff`, `matrix` and `bisect`, end to end.
#![cfg(feature = "cli")]

mod baselines;
#[cfg(unix)]
mod bisect;
#[path = "../common/command.rs"]
pub mod command;
mod diff;
mod dis;
mod matrix;
#[cfg(unix)]
mod mock;
mod project;
#[cfg(unix)]
mod stages;
#[cfg(unix)]
mod tools;

/// The full path of a file in corpus/.
fn corpus(name: &str) -> String {
    format!("{}/corpus/{name}", env!("CARGO_MANIFEST_DIR"))
}
