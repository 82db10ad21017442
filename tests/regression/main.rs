//! `dis`, `diff` and `matrix`, end to end.
#![cfg(feature = "cli")]

mod diff;
mod dis;
mod matrix;

use std::path::Path;
use std::process::Command;

/// How a run of the command ended.
#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

/// Runs the command in a folder.
fn bcshift(folder: impl AsRef<Path>, arguments: &[&str]) -> Run {
    let output = Command::new(env!("CARGO_BIN_EXE_bcshift")).args(arguments).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// The full path of a file in corpus/.
fn corpus(name: &str) -> String {
    format!("{}/corpus/{name}", env!("CARGO_MANIFEST_DIR"))
}
