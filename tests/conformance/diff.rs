//! `diff` against what a newer LLVM makes of a file by loading and saving it.
#![cfg(feature = "cli")]

use std::process::Command;

use rstest::rstest;

use crate::command::bcshift;
use crate::llvm::root;

#[rstest]
#[ignore = "needs LLVM"]
fn a_file_is_the_same_after_llvm_has_upgraded_it(#[values("18", "22")] newer: &str) {
    let upgraded = tempfile::NamedTempFile::new().unwrap();
    let upgraded = upgraded.path().to_str().unwrap();
    for release in ["3.2", "3.8", "7", "11", "14"] {
        for entry in std::fs::read_dir(format!("corpus/{release}")).unwrap() {
            let file = entry.unwrap().path();
            let mut opt = Command::new(root().join(newer).join("bin/opt"));
            assert!(opt.arg(&file).args(["-o", upgraded]).output().unwrap().status.success(), "{file:?}");
            let run = bcshift(&["diff", file.to_str().unwrap(), upgraded]);
            assert_eq!(run.status, 0, "{file:?}: {run:?}");
        }
    }
}
