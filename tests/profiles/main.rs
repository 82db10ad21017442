//! The profiles and pointer types, as far as they can be checked without their consumers.
//! `.ci/consumers` has the real ones judge the same files.
#![cfg(feature = "cli")]

mod apple_and_quantum;
#[path = "../common/command.rs"]
pub mod command;
mod nvvm;
mod pointers;
mod spir;

use std::process::Command;

use command::{Run, command};

/// A converted file.
struct Converted {
    bytes: Vec<u8>,
    text: String,
}

impl Converted {
    /// Converts a file of corpus/gpu. `flags` begins with the target.
    fn new(file: &str, flags: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.bc");
        Run::of(on_gpu_file("convert", file, flags).arg("-o").arg(&path)).text();
        let text = Run::of(command(&["dis"]).arg(&path)).text();
        Self { bytes: std::fs::read(path).unwrap(), text }
    }

    #[track_caller]
    fn has(&self, expected: &str) -> &Self {
        assert!(self.text.contains(expected), "no {expected:?} in:\n{}", self.text);
        self
    }

    #[track_caller]
    fn lacks(&self, unwanted: &str) -> &Self {
        assert_eq!(self.text.lines().find(|line| line.contains(unwanted)), None);
        self
    }

    /// A function's parameters, without their attributes and names. Each must be a pointer or one word.
    #[track_caller]
    fn parameters(&self, function: &str) -> Vec<&str> {
        let mut headers = self.text.lines().filter(|line| line.starts_with("define") || line.starts_with("declare"));
        let (_, list) = headers.find_map(|line| line.split_once(&format!("@{function}("))).unwrap();
        let parameters = list[..list.rfind(')').unwrap()].split(", ");
        parameters.map(|own| own.rfind('*').map_or(own.split(' ').next().unwrap(), |star| &own[..=star])).collect()
    }
}

fn on_gpu_file(action: &str, file: &str, flags: &str) -> Command {
    let mut command = command(&[action, &format!("corpus/gpu/{file}.bc"), "--to"]);
    command.args(flags.split(' '));
    command
}

/// What `check` says about a conversion that it must reject.
#[track_caller]
fn rejection(file: &str, flags: &str) -> String {
    let run = Run::of(&mut on_gpu_file("check", file, flags));
    assert_ne!(run.status, 0, "{file} converts to {flags}");
    run.messages()
}
