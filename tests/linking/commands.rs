//! `bcshift link`, and what of `bcshift compile` needs no toolkit.

use std::fs;

use super::command::{Run, bcshift, bcshift_in, command};
use super::expect;

const ARCHIVE: &str = "corpus/containers/no-index.a";

#[test]
fn the_members_of_an_archive_are_linked_and_native_ones_reported() {
    let run = bcshift(&["link", ARCHIVE, "--to", "22", "-S", "-o", "-", "-v"]);
    expect(&run.stderr, &["no-index.a(native.o), which is native code"]);
    assert!(run.text().matches("\ndefine ").count() > 0);
    assert_eq!(bcshift(&["link", ARCHIVE, "--to", "22", "-S", "-o", "-", "--strict"]).status, 1);
}

#[test]
fn a_conflict_names_members_and_leaves_no_output() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("out.bc");
    let run = bcshift(&["link", ARCHIVE, ARCHIVE, "--to", "22", "-o", output.to_str().unwrap()]);
    expect(&run.stderr, &["is defined in both corpus/containers/no-index.a("]);
    assert!(run.status == 1 && !output.exists());
}

#[test]
fn a_fault_in_an_input_names_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("good.ll"), "@g = global i8 0").unwrap();
    fs::write(folder.path().join("bad.ll"), "@g = global i8 0\n@h = global i8 %x").unwrap();
    let run = bcshift_in(&folder, &["link", "good.ll", "bad.ll", "--to", "22", "-o", "out.bc"]);
    assert!(run.status == 1 && run.stderr.starts_with("error: bad.ll:2:"), "{run:?}");
}

#[test]
fn no_input_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.ll"), "@g = global i8 0").unwrap();
    let run = bcshift_in(&folder, &["link", "a.ll", "--to", "22", "-o", "./a.ll"]);
    assert!(run.status == 2 && run.stderr.contains("is an input"), "{run:?}");
    assert_eq!(fs::read(folder.path().join("a.ll")).unwrap(), b"@g = global i8 0");
}

#[test]
fn names_to_keep_are_taken_as_people_type_them() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.ll"), "@a = global i8 0  @b = global i8 0  @c = global i8 0").unwrap();
    let text = bcshift_in(&folder, &["convert", "a.ll", "--to", "22", "-S", "-o", "-", "--keep", "@a, b"]).text();
    expect(&text, &["@a", "@b", "-@c"]);
}

#[test]
fn compile_says_where_it_looked_for_a_toolkit() {
    let words = ["compile", "corpus/gpu/kernels-cuda-22-O2.bc", "--arch", "sm_80", "-o", "-"];
    let run = Run::of(command(&words).env("CUDA_HOME", "docs"));
    assert!(run.status == 1 && run.stderr.contains("CUDA_HOME: docs has no libNVVM"), "{run:?}");
    expect(&bcshift(&[&words[..], &["--cuda", "corpus"]].concat()).stderr, &["error: corpus has no libNVVM"]);
}
