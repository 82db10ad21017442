//! Every input with which a fuzzer once broke the promise. docs/fuzzing.md says how to add one.

use std::{fs, panic};

use crate::{in_repository, promise};

#[test]
fn no_finding_comes_back() {
    let folder = fs::read_dir(in_repository("tests/robustness/findings")).unwrap();
    let mut findings: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    assert!(!findings.is_empty());
    findings.retain(|path| panic::catch_unwind(|| promise::replay(&fs::read(path).unwrap())).is_err());
    assert!(findings.is_empty(), "{findings:#?}");
}
