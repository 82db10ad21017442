//! The command lines that other programs rely on. The tests beside this file need C and Python: see .ci/embedding.

#![cfg(feature = "cli")]

#[path = "../common/command.rs"]
pub mod command;

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use bcshift::{Options, Target};
use command::{PROGRAM, Run, bcshift};
use rstest::rstest;

const INPUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/22/arithmetic.bc");

/// Runs in `folder`, with the input both as in.bc and on standard input.
fn run(program: impl AsRef<Path>, words: &str, folder: &Path) -> Run {
    fs::copy(INPUT, folder.join("in.bc")).unwrap();
    let mut command = Command::new(program.as_ref());
    Run::of(command.args(words.split_whitespace()).current_dir(folder).stdin(File::open(INPUT).unwrap()))
}

fn expected(target: &str) -> Vec<u8> {
    bcshift::convert(&fs::read(INPUT).unwrap(), &Options::new(target.parse::<Target>().unwrap())).unwrap().bytes
}

#[rstest]
#[case("in.bc -o out.bc --bitcode-version=14.0", "14")]
#[case("--bitcode-version 5.0 in.bc -o=out.bc", "5")]
#[case("-bitcode-version=7.0 --o out.bc", "7")]
#[case("-o out.bc -bitcode-version 18.0 -", "18")]
fn llvm_downgrade_writes_a_file_in_silence(#[case] words: &str, #[case] target: &str) {
    let folder = tempfile::tempdir().unwrap();
    let output = run(PROGRAM, words, folder.path());
    assert!(output.status == 0 && output.stdout.is_empty() && output.stderr.is_empty(), "{output:?}");
    assert_eq!(fs::read(folder.path().join("out.bc")).unwrap(), expected(target));
}

#[rstest]
fn llvm_downgrade_defaults_to_the_standard_streams(#[values("", "in.bc", "- -o -")] files: &str) {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(PROGRAM, &format!("{files} --bitcode-version=15.0"), folder.path()).stdout, expected("15"));
}

#[rstest]
#[case("in.bc -o out.bc --bitcode-version=99.0", 2, "--bitcode-version")]
#[case("absent.bc -o out.bc --bitcode-version=7.0", 1, "absent.bc")]
#[case("convert in.bc -o out.bc --bitcode-version=7.0", 2, "--bitcode-version")]
fn llvm_downgrade_fails_without_output(#[case] words: &str, #[case] status: i32, #[case] cause: &str) {
    let folder = tempfile::tempdir().unwrap();
    let output = run(PROGRAM, words, folder.path());
    assert_eq!(output.status, status);
    assert!(output.stderr.contains(cause), "{output:?}");
    assert!(!folder.path().join("out.bc").exists());
}

#[rstest]
#[case("linkonce_odr", "", 0, "warning: kept `llvm.x86.tilerelease`")]
#[case("", "", 1, "--allow unavailable-intrinsics")]
#[case("", "--allow unavailable-intrinsics", 0, "warning: kept `llvm.x86.tilerelease`")]
fn llvm_downgrade_names_a_call_that_the_target_cannot_compile(
    #[case] linkage: &str,
    #[case] flags: &str,
    #[case] status: i32,
    #[case] message: &str,
) {
    let folder = tempfile::tempdir().unwrap();
    let text = format!("define {linkage} void @f() {{\n  call void @llvm.x86.tilerelease()\n  ret void\n}}\n");
    fs::write(folder.path().join("tiles.ll"), text).unwrap();
    let output = run(PROGRAM, &format!("tiles.ll -o out.bc --bitcode-version=7.0 {flags}"), folder.path());
    assert!(output.status == status && output.stderr.contains(message), "{output:?}");
}

#[cfg(unix)]
#[test]
fn a_link_named_llvm_downgrade_has_its_help() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("llvm-downgrade");
    std::os::unix::fs::symlink(PROGRAM, &link).unwrap();
    let help = run(&link, "-help", folder.path()).text();
    assert!(help.contains("Usage: llvm-downgrade [OPTIONS] --bitcode-version"), "{help}");
}

#[rstest]
fn completions_know_the_commands_and_their_flags(#[values("bash", "zsh", "fish", "powershell", "elvish")] shell: &str) {
    let script = bcshift(&["completions", shell]).text();
    assert!(["convert", "matrix", "strict"].iter().all(|word| script.contains(word)));
}
