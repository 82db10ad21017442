//! The profiles and pointer types, as far as they can be checked without their consumers.
//! `.ci/consumers` has the real ones judge the same files.
#![cfg(feature = "cli")]

mod apple_and_quantum;
mod nvvm;
mod pointers;
mod spir;

use std::process::{Command, Output};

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
        let conversion = bcshift("convert", file, flags).arg("-o").arg(&path).output().unwrap();
        assert!(conversion.status.success(), "{}", messages(&conversion));
        let listing = Command::new(env!("CARGO_BIN_EXE_bcshift")).arg("dis").arg(&path).output().unwrap();
        assert!(listing.status.success(), "{}", messages(&listing));
        let text = String::from_utf8(listing.stdout).unwrap();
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

fn bcshift(command: &str, file: &str, flags: &str) -> Command {
    let mut bcshift = Command::new(env!("CARGO_BIN_EXE_bcshift"));
    bcshift.args([command, &format!("corpus/gpu/{file}.bc"), "--to"]).args(flags.split(' '));
    bcshift
}

fn messages(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into()
}

/// What `check` says about a conversion that it must reject.
#[track_caller]
fn rejection(file: &str, flags: &str) -> String {
    let output = bcshift("check", file, flags).output().unwrap();
    assert!(!output.status.success(), "{file} converts to {flags}");
    messages(&output)
}
