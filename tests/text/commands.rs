//! Text on the command line.

use std::fs;

use rstest::rstest;

use crate::assert_mentions;
use crate::command::{bcshift, bcshift_reading, corpus};

const OLD: &[u8] = b"define i32 @f(i32* %p) {\n  %v = load i32* %p\n  ret i32 %v\n}\n";

#[test]
fn the_release_that_was_worked_out_is_said() {
    assert_mentions(&bcshift_reading(OLD, &["info", "-"]).text(), "LLVM 2.9 to 3.6, read as 3.6");
    let verbose =
        |from: &[&str]| bcshift_reading(OLD, &[&["convert", "-", "--to", "7", "-o", "-", "-v"], from].concat());
    assert_mentions(&verbose(&[]).stderr, "read as LLVM 3.6 assembly");
    assert!(!verbose(&["--from", "3.2"]).stderr.contains("read as"));
}

#[test]
fn an_error_names_the_file_and_shows_the_line() {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] = ["kernel.ll", "kernel.bc"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&input, "define void @f() {\n  rt void\n}\n").unwrap();
    let run = bcshift(&["convert", &input, "--to", "7", "-o", &output]);
    assert_eq!((run.status, fs::read_dir(&folder).unwrap().count()), (1, 1));
    assert_mentions(&run.stderr, "kernel.ll:2:3: expected an instruction, found `rt`\n    rt void\n    ^\n");
}

#[rstest]
#[case(&[], &["new.bc"])]
#[case(&["--include-ll"], &["new.bc", "old.bc"])]
#[case(&["--include-ll", "-S"], &["new.ll", "old.ll"])]
fn a_folder_gives_up_its_text_only_when_asked(#[case] flags: &[&str], #[case] expected: &[&str]) {
    let [input, output] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    fs::write(input.path().join("old.ll"), OLD).unwrap();
    fs::write(input.path().join("new.bc"), corpus("22/arithmetic")).unwrap();
    let [from, to] = [&input, &output].map(|folder| folder.path().to_str().unwrap());
    bcshift(&[&["convert", from, "--to", "7", "--out-dir", to], flags].concat()).text();
    let mut names: Vec<_> =
        fs::read_dir(to).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    assert_eq!(names, expected);
}

#[test]
fn diff_compares_text_with_bitcode() {
    let status = |other: &str| bcshift(&["diff", "corpus/regression/syntax-22.bc", other]).status;
    assert_eq!((status("corpus/regression/syntax-22.ll"), status("corpus/regression/ledger-22.ll")), (0, 1));
}

#[test]
fn the_readme_shows_what_its_first_command_reads_and_prints() {
    let readme = include_str!("../../README.md");
    let shown: Vec<_> = readme.split("```llvm\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    let words: Vec<_> =
        readme.split('`').find(|code| code.starts_with("bcshift convert")).unwrap().split(' ').collect();
    assert_eq!(shown, [fs::read_to_string(words[2]).unwrap(), bcshift(&words[1..]).text()]);
}
