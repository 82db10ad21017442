use rstest::rstest;

use crate::command::{Run, bcshift_in};
use crate::corpus;

fn diff(arguments: &[&str]) -> Run {
    bcshift_in(corpus("regression"), &[&["diff"], arguments].concat())
}

#[test]
fn pointer_style_names_numbers_and_order_make_no_difference() {
    let run = diff(&["ledger-14.bc", "ledger-22.bc"]);
    assert_eq!((run.status, run.printed(), run.stderr.as_str()), (0, "", ""));
}

#[test]
fn one_changed_constant_is_shown_in_its_function() {
    let run = diff(&["ledger-14.bc", "ledger-fee-22.bc", "-U", "0"]);
    let expected =
        "--- ledger-14.bc\n+++ ledger-fee-22.bc\n@@ @amount @@\n-  %4 = add i32 %3, 25\n+  %4 = add i32 %3, 26\n";
    assert_eq!((run.status, run.printed()), (1, expected));
}

#[test]
fn distinct_nodes_that_look_alike_are_told_apart() {
    let run = diff(&["ledger-22.bc", "ledger-scope-22.bc", "--brief"]);
    assert_eq!((run.status, run.printed()), (1, "@move: differs\n"));
    assert_eq!(diff(&["ledger-22.bc", "ledger-scope-22.bc", "--ignore-metadata"]).status, 0);
    assert_eq!(diff(&["ledger-22.bc", "ledger-fee-22.bc", "--ignore-metadata"]).status, 1);
}

#[test]
fn a_global_that_one_file_lacks_is_named() {
    let run = diff(&["ledger-22.bc", "syntax-22.bc", "--brief"]);
    assert!(
        run.printed().contains("@amount: only in ledger-22.bc\n")
            && run.printed().contains("@jumps: only in syntax-22.bc\n")
    );
}

#[rstest]
#[case("14/classes.bc", "22")]
#[case("14/floats.bc", "22")]
#[case("14/integers.bc", "22")]
#[case("14/pointers.bc", "22")]
#[case("14/threads.bc", "22")]
#[case("3.8/debug.bc", "22")]
#[case("2.9/exceptions.bc", "22")]
#[case("7/atomics.bc", "14")]
#[case("14/atomics.bc", "7")]
#[case("regression/cycles-2.9.bc", "2.9")]
#[case("regression/ledger-22.bc", "14")]
fn a_file_is_the_same_as_its_conversion(#[case] name: &str, #[case] target: &str) {
    let (folder, input) = (tempfile::tempdir().unwrap(), corpus(name));
    assert_eq!(bcshift_in(&folder, &["convert", &input, "--to", target, "-o", "out.bc"]).status, 0);
    let run = bcshift_in(&folder, &["diff", &input, "out.bc"]);
    assert_eq!((run.status, run.printed()), (0, ""));
}

#[test]
fn dropped_hints_differ_unless_both_are_compared_at_the_older_release() {
    let (folder, input) = (tempfile::tempdir().unwrap(), corpus("22/recent-flags.bc"));
    assert_eq!(bcshift_in(&folder, &["convert", &input, "--to", "14", "-o", "out.bc"]).status, 0);
    let run = bcshift_in(&folder, &["diff", &input, "out.bc"]);
    assert!(
        run.status == 1 && run.printed().lines().any(|line| line.starts_with('-') && line.contains("disjoint")),
        "{run:?}"
    );
    assert_eq!(bcshift_in(&folder, &["diff", &input, "out.bc", "--at", "14"]).status, 0);
}

#[test]
fn what_cannot_be_compared_is_said() {
    let run = bcshift_in(corpus(""), &["diff", "irregular/vendor-record.bc", "22/debug.bc"]);
    assert!(run.stderr.contains("vendor-record.bc: not compared: the unknown record"), "{run:?}");
}

#[rstest]
fn trouble_is_not_a_difference(#[values("absent.bc", "../README.md")] second: &str) {
    let run = diff(&["ledger-22.bc", second]);
    assert!(run.status == 2 && run.printed().is_empty() && run.stderr.contains(second), "{run:?}");
}
