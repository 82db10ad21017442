//! The files of tests/files, through real LLVM.

use crate::llvm::{Llvm, Result};
use crate::rule_file::RuleFile;

/// Each output goes to its target if that is installed, so that a full set of releases tests more than CI's five.
#[test]
#[ignore = "needs LLVM"]
fn the_target_verifies_each_output() {
    Llvm::installed("22");
    RuleFile::check_all(|file| {
        for case in &file.cases {
            let Some(llvm) = Llvm::find(case.options.target.release()) else { continue };
            let Ok(output) = file.convert(&case.options) else { continue };
            let verdict = match String::from_utf8(output.bytes) {
                Ok(text) if case.options.text => llvm.assemble(&text),
                Err(binary) if file.input == file.head.as_bytes() => verify(&llvm, binary.as_bytes()),
                // tests/batch has the readers of containers.
                _ => continue,
            };
            verdict.map_err(|message| format!("to {}: {message}", case.settings))?;
        }
        Ok(())
    });
}

/// `opt` stops at the triple of Apple's GPUs, which it does not know, so such a module is verified under another.
fn verify(llvm: &Llvm, bitcode: &[u8]) -> Result<Vec<u8>> {
    match bcshift::info(bitcode).unwrap().modules[0].triple.starts_with("air") {
        true => llvm.tool("opt", &["-verify-each", "-mtriple=x86_64"], bitcode),
        false => llvm.optimize("-verify-each", bitcode),
    }
}
