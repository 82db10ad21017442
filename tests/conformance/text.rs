//! Assembly text, against each installed release's `llvm-dis` and `llvm-as`.

use std::fs;
use std::path::PathBuf;

use rstest::rstest;

use crate::common::{convert, options, targets_of};
use crate::corpus::significant_lines;
use crate::llvm::{Llvm, RELEASES};

#[rstest]
#[ignore = "needs LLVM"]
fn both_directions_give_the_module_of_the_bitcode(
    #[files("corpus/2.9/*.bc")]
    #[files("corpus/14/*.bc")]
    #[files("corpus/23/*.bc")]
    file: PathBuf,
) {
    let input = fs::read(&file).unwrap();
    for llvm in RELEASES.map(Llvm::installed).into_iter().filter(|llvm| targets_of(&file).contains(&llvm.release)) {
        let target = llvm.release.to_string();
        let (mut printing, mut parsing) = (options(&target), options(&target));
        (printing.text, parsing.from) = (true, Some(llvm.release));
        let theirs = llvm.disassemble(&convert(&input, &target).bytes).unwrap();
        let ours = String::from_utf8(bcshift::convert(&input, &printing).unwrap().bytes).unwrap();

        // `llvm-as` makes up a source file for a module that has none.
        let lines = |bitcode: &[u8]| {
            let mut lines = significant_lines(&llvm.disassemble(bitcode).unwrap());
            lines.retain(|line| !line.starts_with("source_filename"));
            lines
        };
        let expected = lines(&llvm.assemble(&theirs).unwrap());
        assert_eq!(lines(&llvm.assemble(&ours).unwrap()), expected, "printing for {target}");
        assert_eq!(lines(&bcshift::convert(theirs.as_bytes(), &parsing).unwrap().bytes), expected, "parsing {target}");
    }
}

#[rstest]
#[ignore = "needs LLVM"]
fn the_text_of_a_rare_construct_assembles(#[files("corpus/rare/*.bc")] file: PathBuf) {
    for llvm in RELEASES.map(Llvm::installed) {
        let mut options = options(&llvm.release.to_string());
        options.text = true;
        match bcshift::convert(&fs::read(&file).unwrap(), &options) {
            Ok(output) => drop(llvm.assemble(&String::from_utf8(output.bytes).unwrap()).unwrap()),
            Err(error) => assert_eq!(error.kind(), bcshift::ErrorKind::Refused, "{error}"),
        }
    }
}
