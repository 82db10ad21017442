//! Lowerings that need a whole module, or an input from an older release. programs/NAME-R.ll is assembly for LLVM R.

use std::fs;
use std::path::PathBuf;

use rstest::rstest;

use crate::common::convert;
use crate::llvm::Llvm;
use crate::routes::assert_prints;

#[rstest]
#[ignore = "needs LLVM"]
fn prints_the_same(#[files("tests/conformance/programs/*.ll")] file: PathBuf) {
    let (_, release) = file.file_stem().unwrap().to_str().unwrap().rsplit_once('-').unwrap();
    let llvm = Llvm::installed(release);
    let bitcode = llvm.assemble(&fs::read_to_string(&file).unwrap()).unwrap();
    assert_prints(&bitcode, &llvm.run(&bitcode, &[]).unwrap());
}

/// The last of the targets splits the coroutines itself.
#[rstest]
#[case(&["22"])]
#[case(&["18"])]
#[case(&["14"])]
#[case(&["18", "22"])]
#[case(&["14", "22"])]
#[ignore = "needs LLVM"]
fn coroutines_can_still_be_split(#[case] targets: &[&str]) {
    let original = Llvm::installed("22").assemble(include_str!("coroutines.ll")).unwrap();
    let converted = targets.iter().fold(original, |bitcode, target| convert(&bitcode, target).bytes);
    let llvm = Llvm::installed(targets[targets.len() - 1]);
    let split = llvm.optimize("-passes=default<O1>", &converted).unwrap();
    assert_eq!(llvm.run(&split, &[]).unwrap(), b"RvbhC");
}

/// Releases before 6 have no `strictfp`, so they refuse it.
#[rstest]
#[ignore = "needs LLVM"]
fn constrained_operations_heed_the_rounding_mode(#[values("7", "14", "18")] target: &str) {
    let newest = Llvm::installed("22");
    let original = newest.assemble(include_str!("rounding-modes.ll")).unwrap();
    let printed = Llvm::installed(target).run(&convert(&original, target).bytes, &[]).unwrap();
    assert_eq!(String::from_utf8(printed), String::from_utf8(newest.run(&original, &[]).unwrap()));
}
