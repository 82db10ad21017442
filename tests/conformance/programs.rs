//! Lowerings that need a whole module, or an input from an older release. programs/NAME-R.ll is assembly for LLVM R.

use std::fs;
use std::path::PathBuf;

use rstest::rstest;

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
