//! Pruning.

use bcshift::ErrorKind;
use rstest::rstest;

use super::{expect, linked, options, try_link};

const USER: &str = "declare void @used()  define void @root() { call void @used()  ret void }  @spare = global i8 0";
const LIBRARY: &str = "@data = global i8 1  define void @used() { load i8, ptr @data  ret void }
    declare void @missing()  define void @unused() { call void @missing()  ret void }";

#[test]
fn names_are_followed_from_module_to_module() {
    expect(
        &linked("22", &[USER, LIBRARY], &["root"]),
        &["@root", "define void @used", "@data", "-@spare", "-unused", "-missing"],
    );
}

#[test]
fn a_name_that_nothing_defines_is_an_error() {
    let error = try_link("22", &[USER, LIBRARY], &["root", "missing", "rot"]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Link);
    assert_eq!(error.to_string(), "nothing defines @missing or @rot, which is to be kept");
}

#[rstest]
#[case::constructor(
    "@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @f, ptr null }]",
    true
)]
#[case::constructor_of_unused_data(
    "@v = global i8 0  @llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @f, ptr @v }]",
    false
)]
#[case::constructor_of_kept_data(
    "@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @f, ptr @root }]",
    true
)]
#[case::used("@llvm.used = appending global [1 x ptr] [ptr @f], section \"llvm.metadata\"", true)]
#[case::compiler_used("@llvm.compiler.used = appending global [1 x ptr] [ptr @f], section \"llvm.metadata\"", false)]
#[case::assembly("module asm \"jmp f\"", true)]
#[case::annotation("!nvvm.annotations = !{!0}  !0 = !{ptr @f, !\"kernel\", i32 1}", false)]
#[case::other_metadata("!notes = !{!0}  !0 = !{!\"note\", ptr @f}", false)]
fn some_mentions_keep_a_function(#[case] mention: &str, #[case] is_kept: bool) {
    let text = linked("22", &[&format!("{mention}  @root = global i8 0  define void @f() {{ ret void }}")], &["root"]);
    expect(&text, &[if is_kept { "define void @f" } else { "-@f" }, "-kernel", "-undef"]);
}

#[test]
fn a_comdat_and_a_section_with_bounds_stay_whole() {
    let text = "$c = comdat any  @c = linkonce_odr global ptr @__start_set, comdat  @mate = linkonce_odr global i8 0, comdat($c)
        @__start_set = external global i8  @member = internal global i8 0, section \"set\"  @other = global i8 0";
    expect(&linked("22", &[text], &["c"]), &["@c = weak_odr", "@mate", "@member", "-@other"]);
}

#[test]
fn convert_prunes_too() {
    let converted = bcshift::convert(LIBRARY.as_bytes(), &options("23", &["used"])).unwrap();
    expect(str::from_utf8(&converted.bytes).unwrap(), &["@used", "@data", "-unused"]);
}
