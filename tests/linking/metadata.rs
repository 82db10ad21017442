//! Module flags, named metadata and debug info.

use bcshift::Outcome;
use rstest::rstest;

use super::{conflict, expect, linked, try_link};

fn flag(behaviour: u32, value: &str) -> String {
    format!("!llvm.module.flags = !{{!0}}  !0 = !{{i32 {behaviour}, !\"key\", {value}}}")
}

#[rstest]
#[case::same(flag(1, "i32 4"), flag(1, "i32 4"), "!{i32 1, !\"key\", i32 4}")]
#[case::overridden(flag(1, "i32 4"), flag(4, "i32 5"), "!{i32 4, !\"key\", i32 5}")]
#[case::appended(flag(5, "!{i8 1}"), flag(5, "!{i8 1, i8 2}"), "!{i8 1, i8 1, i8 2}")]
#[case::appended_once(flag(6, "!{i8 1}"), flag(6, "!{i8 1, i8 2}"), "!{i8 1, i8 2}")]
#[case::greatest(flag(7, "i32 4"), flag(7, "i32 5"), "!{i32 7, !\"key\", i32 5}")]
#[case::least(flag(8, "i32 4"), flag(8, "i32 3"), "!{i32 8, !\"key\", i32 3}")]
#[case::least_of_none(flag(8, "i32 1"), "@g = global i8 0".into(), "!{i32 8, !\"key\", i32 0}")]
#[case::older_behaviour(flag(1, "i32 1"), flag(7, "i32 2"), "!{i32 7, !\"key\", i32 2}")]
fn flags_are_merged(#[case] first: String, #[case] second: String, #[case] expected: &str) {
    expect(&linked("22", &[&first, &second], &[]), &[expected, "!llvm.module.flags = !{!0}"]);
}

#[rstest]
#[case::values(flag(1, "i32 2"), flag(1, "i32 4"), "has different values in a.ll and b.ll")]
#[case::behaviours(flag(1, "!{}"), flag(5, "!{}"), "has different behaviours in a.ll and b.ll")]
#[case::required(flag(3, "!{!\"key\", i32 1}"), flag(1, "i32 2"), "differs in a.ll and b.ll")]
fn flags_can_conflict(#[case] first: String, #[case] second: String, #[case] fault: &str) {
    expect(&conflict(&[&first, &second]), &["\"key\"", fault]);
}

#[test]
fn a_flag_that_only_warns_is_reported() {
    let report = try_link("22", &[&flag(2, "i32 4"), &flag(2, "i32 5")], &[]).unwrap().report;
    let dropped: Vec<_> = report.with_outcome(Outcome::Dropped).map(ToString::to_string).collect();
    assert_eq!(dropped, ["the module flag \"key\" of b.ll, which differs from that of a.ll"]);
}

#[test]
fn named_metadata_is_joined_without_repeats() {
    let texts = ["!list = !{!0}  !0 = !{!\"one\"}", "!list = !{!0, !1}  !0 = !{!\"one\"}  !1 = distinct !{!1}"];
    expect(&linked("22", &texts, &[]), &["!list = !{!0, !1}", "!1 = distinct !{!1}"]);
}

#[test]
fn types_with_one_identifier_are_described_once() {
    let unit = |name: &str, description: &str| {
        format!(
            "@{name} = global i32 0, !dbg !0
            !llvm.dbg.cu = !{{!2}}
            !llvm.module.flags = !{{!5}}
            !0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
            !1 = distinct !DIGlobalVariable(name: \"{name}\", scope: !2, file: !3, type: !4, isDefinition: true)
            !2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !3, emissionKind: FullDebug, globals: !{{!0}})
            !3 = !DIFile(filename: \"{name}.cpp\", directory: \"\")
            !4 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: \"S\", {description}, identifier: \"_ZTS1S\")
            !5 = !{{i32 2, !\"Debug Info Version\", i32 3}}"
        )
    };
    let text = linked("22", &[&unit("a", "flags: DIFlagFwdDecl"), &unit("b", "size: 32"), &unit("c", "size: 32")], &[]);
    assert_eq!((text.matches("!DICompileUnit").count(), text.matches("!DICompositeType").count()), (3, 1), "{text}");
    expect(&text, &["size: 32", "-FwdDecl"]);
}
