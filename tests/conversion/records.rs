//! No registry has LLVM 2.9 to 3.7, so what they wrote stands in for them.

use std::fs;
use std::path::PathBuf;

use rstest::rstest;

use crate::command::corpus;
use crate::common::{convert, writer_of};
use crate::resolver::{assert_same_records, resolve};

#[rstest]
fn are_those_that_the_release_wrote(
    #[files("corpus/2.9/*.bc")]
    #[files("corpus/3.[0-7]/*.bc")]
    file: PathBuf,
) {
    let real = fs::read(&file).unwrap();
    assert_same_records(&real, &convert(&real, &writer_of(&file).to_string()).bytes);
}

/// Each release assembled the same source, so its file is what converting another's has to give. Between the groups,
/// releases rewrite the module as they read it.
#[rstest]
fn convert_into_what_the_target_wrote(
    #[values("atomics", "exceptions")] name: &str,
    #[values("3.0", "3.1", "3.2", "3.3", "3.4")] source: &str,
    #[values("3.0", "3.1", "3.2", "3.3", "3.4")] target: &str,
) {
    let converted = convert(&corpus(&format!("{source}/{name}")), target).bytes;
    assert_same_records(&corpus(&format!("{target}/{name}")), &converted);
}

#[test]
fn resolving_keeps_what_a_record_means() {
    let lines = resolve(&corpus("3.2/atomics"));
    assert!(lines.contains(&"RMW_12 @1 (INTEGER 32):(INTEGER 6) 1 0 2 1".into()), "{lines:#?}");
    assert_ne!(lines, resolve(&corpus("3.5/atomics")));
}
