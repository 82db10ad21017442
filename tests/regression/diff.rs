use rstest::rstest;

use crate::command::{Run, bcshift_in};
use crate::corpus;
use crate::project::{Project, assert_says};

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
#[case("regression/ledger-22.bc", "17")]
#[case("regression/ledger-14.bc", "7")]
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

#[rstest]
#[case("22/classes.bc", "3.5")]
#[case("22/exceptions.bc", "2.9")]
#[case("22/debug.bc", "3.8")]
#[case("23/pointers.bc", "7")]
fn at_an_older_release_a_file_is_the_same_as_its_conversion(#[case] name: &str, #[case] target: &str) {
    let project = Project::empty();
    project.copy(name, "in.bc");
    assert_eq!(project.run(&format!("convert in.bc --to {target} -o out.bc")).status, 0);
    let run = project.run(&format!("diff in.bc out.bc --at {target}"));
    assert_eq!((run.status, run.printed()), (0, ""));
}

/// Compares two texts, each as bitcode of its release.
fn diff_texts(modules: [(&str, &str); 2]) -> Run {
    let project = Project::empty();
    for (name, (release, text)) in ["a", "b"].into_iter().zip(modules) {
        project.write("in.ll", text);
        project.run(&format!("convert in.ll --from {release} --to {release} -o {name}.bc")).text();
    }
    project.run("diff a.bc b.bc")
}

#[rstest]
#[case::declared("7", "declare void @g([N x i64]* byval)")]
#[case::returned("11", "declare void @g([N x i64]* sret)")]
#[case::variadic(
    "7",
    "declare void @g(...)\ndefine void @f([N x i64]* %p) {\n  call void (...) @g([N x i64]* byval %p)\n  ret void\n}"
)]
fn the_size_that_only_a_pointee_gives_is_compared(#[case] release: &str, #[case] text: &str) {
    let run = diff_texts([(release, &text.replace('N', "8")), (release, &text.replace('N', "3"))]);
    assert_says(&run, 1, "([3 x i64])");
}

const X86: &str = "target triple = \"x86_64-unknown-linux-gnu\"\n";
const OLD_LAYOUT: &str = "target datalayout = \"e-m:e-i64:64-f80:128-n8:16:32:64-S128\"";
const NEW_LAYOUT: &str =
    "target datalayout = \"e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128\"";

fn flag(behaviour: u32, level: u32) -> String {
    format!("!llvm.module.flags = !{{!0}}\n!0 = !{{i32 {behaviour}, !\"PIC Level\", i32 {level}}}")
}

fn function(instruction: &str) -> String {
    format!("define void @f(<2 x i8> %v) {{\n  {instruction}\n  ret void\n}}")
}

/// The second of each is what LLVM 22 makes of the first. The third is a real change.
#[rstest]
#[case::datalayout("7", OLD_LAYOUT, NEW_LAYOUT, &NEW_LAYOUT.replace("f80:128", "f80:32"))]
#[case::flag("14", &flag(7, 2), &flag(8, 2), &flag(8, 1))]
#[case::alignment("7", &function("alloca i32"), &function("alloca i32, align 4"), &function("alloca i32, align 2"))]
#[case::mask(
    "14",
    &function("shufflevector <2 x i8> %v, <2 x i8> %v, <2 x i32> <i32 1, i32 undef>"),
    &function("shufflevector <2 x i8> %v, <2 x i8> %v, <2 x i32> <i32 1, i32 poison>"),
    &function("shufflevector <2 x i8> %v, <2 x i8> %v, <2 x i32> <i32 1, i32 0>")
)]
fn what_an_upgrade_by_llvm_does_is_no_difference(
    #[case] release: &str,
    #[case] old: &str,
    #[case] upgraded: &str,
    #[case] changed: &str,
) {
    let [old, upgraded, changed] = [old, upgraded, changed].map(|text| format!("{X86}{text}\n"));
    let run = diff_texts([(release, &old), ("22", &upgraded)]);
    assert_eq!((run.status, run.printed()), (0, ""));
    assert_eq!(diff_texts([("22", &changed), (release, &old)]).status, 1);
}

#[test]
fn within_one_release_the_datalayout_is_compared_whole() {
    assert_eq!(diff_texts([("14", &format!("{X86}{OLD_LAYOUT}")), ("14", &format!("{X86}{NEW_LAYOUT}"))]).status, 1);
    assert_eq!(diff_texts([("14", X86), ("14", &format!("{X86}{OLD_LAYOUT}"))]).status, 1);
}

#[test]
fn an_upgrade_that_moves_a_field_is_a_difference() {
    let variable = "@v = global { i8, i128 } zeroinitializer\n";
    let run = diff_texts([
        ("14", &format!("{X86}{OLD_LAYOUT}\n{variable}")),
        ("22", &format!("{X86}{NEW_LAYOUT}\n{variable}")),
    ]);
    assert_says(&run, 1, "@@ @v @@");
}
