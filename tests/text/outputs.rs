//! The text that each target gets.

use std::fs;
use std::path::PathBuf;

use bcshift::{Outcome, Release};
use rstest::rstest;

use crate::command::corpus;
use crate::common::{convert, options, targets_of};
use crate::{assert_mentions, text_for};

const MODULE: &str = "
@v = global i32 0
@a = weak alias i32, ptr @v
declare i32 @print(ptr, ...)
define i32 @f(ptr %p) {
  %q = getelementptr i32, ptr %p, i64 1
  %n = load volatile i32, ptr %q, !mark !0
  %r = call i32 (ptr, ...) @print(ptr null, i32 %n)
  ret i32 %r
}
!0 = !{!\"x\"}";

#[rstest]
#[case("2.9", &["volatile load i32* %q", "alias weak i32* @v", "i32 (i8*, ...)* @print", "metadata !{metadata !\"x\"}"])]
#[case("3.6", &["load volatile i32* %q", "weak alias i32* @v", "getelementptr i32* %p", "!0 = !{!\"x\"}"])]
#[case("3.7", &["load volatile i32, i32* %q", "weak alias i32* @v", "i32 (i8*, ...) @print"])]
#[case("14", &["weak alias i32, i32* @v", "getelementptr i32, i32* %p"])]
#[case("22", &["weak alias i32, ptr @v", "load volatile i32, ptr %q"])]
fn a_target_gets_its_own_syntax(#[case] target: &str, #[case] parts: &[&str]) {
    let text = text_for(MODULE, None, target);
    parts.iter().for_each(|part| assert_mentions(&text, part));
}

/// LLVM 3.1 has `half`, but no way to write one other than as a `double`.
#[rstest]
#[case("0xH3E00", "1.5")]
#[case("0xH0001", "5.960464477539063e-8")]
#[case("0xHFC00", "0xFFF0000000000000")]
fn a_half_is_widened_for_3_1(#[case] half: &str, #[case] double: &str) {
    let text = text_for(format!("@h = global half {half}"), None, "3.1");
    assert_mentions(&text, &format!("half {double}"));
    assert_mentions(&text_for(text, Some("3.1"), "22"), half);
}

#[test]
fn a_block_is_named_only_in_text_that_takes_its_address_too_late() {
    let module = "define void @f() {\n  br label %1\n1:\n  ret void\n}\n";
    let early = format!("@early = global ptr blockaddress(@f, %1)\n{module}");
    assert_mentions(&text_for(early, None, "22"), "blockaddress(@f, %1)");
    let late = format!("define ptr @g() {{\n  ret ptr blockaddress(@f, %1)\n}}\n{module}");
    assert_mentions(&text_for(&late, None, "22"), "blockaddress(@f, %1)");
    let late = format!("{module}!n = !{{!0}}\n!0 = !{{ptr blockaddress(@f, %1)}}");
    assert_eq!(convert(late.as_bytes(), "22").report.findings, []);
    assert!(!text_for(&late, None, "22").contains("%1"));
}

#[test]
fn only_text_loses_the_fast_math_flags_of_a_variadic_call() {
    let module = "declare float @g(...)\ndefine float @f() {\n  %r = call nnan float (...) @g()\n  ret float %r\n}";
    let bitcode = convert(module.as_bytes(), "13");
    assert_eq!(bitcode.report.with_outcome(Outcome::Dropped).count(), 0);
    assert_mentions(&crate::command::bcshift_reading(&bitcode.bytes, &["dis", "-"]).text(), "call nnan");
    assert!(!text_for(module, None, "13").contains("nnan"));
    assert_mentions(&text_for(module, None, "14"), "call nnan");
}

#[rstest]
fn a_function_precedes_its_equivalent_up_to_15(#[values("13", "15", "16")] target: &str) {
    let text = text_for("@table = constant ptr dso_local_equivalent @f\ndeclare void @f()", None, target);
    assert_eq!(text.starts_with("declare"), target != "16", "{text}");
}

#[rstest]
#[case("declare x86_mmx @f()", "22", "declare <1 x i64> @f()")]
#[case("declare x86_mmx @f()", "19", "declare x86_mmx @f()")]
#[case(
    "define void @f(i8* %p) {\n  call void asm \"\", \"*m\"(i8* %p)\n  ret void\n}",
    "14",
    "(i8* elementtype(i8) %p)"
)]
#[case("@i = ifunc void (), i8* ()* @r\ndefine i8* @r() {\n  ret i8* null\n}", "14", "(i8* ()* @r to void ()* ()*)")]
#[case("define void @f(...) {\n  call void (...) @f(i8 align 8 0)\n  ret void\n}", "22", "@f(i8 0)")]
fn text_has_what_only_a_reader_of_bitcode_would_upgrade(#[case] old: &str, #[case] target: &str, #[case] new: &str) {
    assert_mentions(&text_for(old, Some("10"), target), new);
}

#[test]
fn a_summary_that_text_leaves_out_is_reported() {
    let mut options = options("22");
    options.text = true;
    let report = bcshift::check(&corpus("containers/thin"), &options).unwrap();
    assert!(report.with_outcome(Outcome::Dropped).any(|finding| finding.construct.contains("summary")), "{report:?}");
}

/// The parser states an alignment that was implied, and lists the lanes of a splat.
fn is_spelled_out(before: &str, after: &str) -> bool {
    let gains_alignment = after.strip_prefix(before).is_some_and(|rest| rest.starts_with(", align "));
    let lists_lanes = before.split_once("splat (").and_then(|(head, rest)| {
        let (lane, tail) = rest.split_once(')')?;
        let lanes = after.strip_prefix(head)?.strip_suffix(tail)?.strip_prefix('<')?.strip_suffix('>')?;
        Some(lanes.split(", ").all(|own| own == lane))
    });
    before == after || gains_alignment || lists_lanes == Some(true)
}

#[rstest]
fn printing_and_then_parsing_gives_the_same_module(
    #[files("corpus/2.9/*.bc")]
    #[files("corpus/3.[257]/*.bc")]
    #[files("corpus/14/*.bc")]
    #[files("corpus/23/*.bc")]
    file: PathBuf,
) {
    let input = fs::read(&file).unwrap();
    for release in Release::all().filter(|release| targets_of(&file).contains(release)).map(|own| own.to_string()) {
        let text = text_for(&input, None, &release);
        let again = text_for(&text, Some(&release), &release);
        // LLVM 2.9 has one type for all structs of one shape, whatever their names.
        if release != "2.9" || !text.contains(" = type ") {
            let mut pairs = text.lines().zip(again.lines());
            assert_eq!(pairs.find(|(before, after)| !is_spelled_out(before, after)), None, "LLVM {release}");
        }
        assert_eq!(text.lines().count(), again.lines().count(), "LLVM {release}");
    }
}
