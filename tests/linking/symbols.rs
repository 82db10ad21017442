//! Linkage, comdats, arrays and types.

use rstest::rstest;

use super::{conflict, expect, linked};

#[rstest]
#[case::definition("@g = external global i32  @p = global ptr @g", "@g = global i32 2", "@g = global i32 2")]
#[case::strong_over_weak("@g = weak global i32 1", "@g = global i32 2", "@g = global i32 2")]
#[case::first_weak("@g = weak global i32 1", "@g = weak global i32 2", "@g = weak global i32 1")]
#[case::weak_over_linkonce("@g = linkonce global i32 1", "@g = weak global i32 2", "@g = weak global i32 2")]
#[case::common_over_weak("@g = weak global i32 1", "@g = common global i32 0", "@g = common global i32 0")]
#[case::larger_common("@g = common global i8 0, align 16", "@g = common global i64 0, align 8", "i64 0, align 16")]
#[case::available("@g = available_externally global i32 1", "@g = weak global i32 2", "@g = weak global i32 2")]
#[case::reference("@g = extern_weak global i8  @p = global ptr @g", "@g = external global i8", "@g = external global")]
#[case::visibility("@g = external hidden global i32", "@g = global i32 2", "@g = hidden global i32 2")]
#[case::address("@g = external global i32", "@g = unnamed_addr global i32 2", "@g = global i32 2")]
#[case::local("@g = internal global i8 1  @p = global ptr @g", "@g = global i8 2", "@p = global ptr @g.1")]
#[case::unused_linkonce("@g = linkonce_odr global i32 1", "@h = global i32 2", "-@g")]
#[case::address_space("@g = addrspace(1) global i8 1", "@g = external global i8  @p = global ptr @g", "addrspacecast")]
fn a_name_is_resolved(#[case] first: &str, #[case] second: &str, #[case] expected: &str) {
    expect(&linked("22", &[first, second], &[]), &[expected]);
}

#[rstest]
#[case::twice("define void @f() { ret void }", "@f = global i8 0", "@f is defined in both")]
#[case::threads("@g = thread_local global i8 0", "@g = external global i8", "@g is thread-local in only one of")]
#[case::triple("target triple = \"x86_64-linux\"", "target triple = \"aarch64-linux\"", "the triples")]
#[case::order("target datalayout = \"e\"", "target datalayout = \"E\"", "the byte order differs")]
#[case::layout(
    "target datalayout = \"e-i64:64\"",
    "target datalayout = \"e-i64:32\"  @g = global { i8, i64 } zeroinitializer",
    "the layout of `{ i8, i64 }` differs"
)]
#[case::selection(
    "$c = comdat any  @c = global i8 0, comdat",
    "$c = comdat samesize  @c = global i8 0, comdat",
    "$c has different kinds of selection"
)]
#[case::size(
    "$c = comdat samesize  @c = global i8 0, comdat",
    "$c = comdat samesize  @c = global i16 0, comdat",
    "$c has different sizes"
)]
#[case::contents(
    "$c = comdat exactmatch  @c = global [2 x i8] c\"ab\", comdat",
    "$c = comdat exactmatch  @c = global [2 x i8] c\"ac\", comdat",
    "$c has different contents"
)]
#[case::elements(
    "@a = appending global [1 x i8] [i8 1]",
    "@a = appending global [1 x i16] [i16 1]",
    "@a has different"
)]
#[case::assembly("@g = global i8 0", "module asm \"call g\"  @g = internal global i8 1", "@g cannot be renamed")]
fn a_conflict_names_both_files(#[case] first: &str, #[case] second: &str, #[case] fault: &str) {
    let message = conflict(&[first, second]);
    assert!(message.contains(fault) && message.ends_with(" a.ll and b.ll"), "{message}");
}

#[test]
fn layouts_may_differ_in_what_is_not_used() {
    let texts = ["target datalayout = \"e-p3:32:32\"", "target datalayout = \"e\"  @g = global ptr null"];
    expect(&linked("22", &texts, &[]), &["\"e-p3:32:32\"", "@g"]);
}

#[test]
fn a_comdat_wins_or_loses_whole() {
    let group = |number: u32| {
        format!(
            "$v = comdat any
            @v = weak global i32 {number}, comdat
            @guard = weak global i32 {number}, comdat($v)
            @llvm.global_ctors = appending global [1 x {{ i32, ptr, ptr }}] [{{ i32, ptr, ptr }} {{ i32 1, ptr @init{number}, ptr @v }}]
            define internal void @init{number}() comdat($v) {{ ret void }}"
        )
    };
    let text = linked("22", &[&group(1), &group(2)], &[]);
    expect(&text, &["@v = weak global i32 1", "@guard = weak global i32 1", "[1 x { i32, ptr, ptr }]", "-init2"]);
}

#[test]
fn the_largest_comdat_wins() {
    let texts = ["$c = comdat any  @c = global i8 1, comdat", "$c = comdat largest  @c = global i64 2, comdat"];
    expect(&linked("22", &texts, &[]), &["comdat largest", "@c = global i64 2"]);
}

#[test]
fn an_alias_keeps_its_own_function_when_the_name_goes_to_another() {
    let weak = "@a = alias i32 (), ptr @f  define weak i32 @f() { ret i32 1 }";
    let text = linked("22", &[weak, "define i32 @f() { ret i32 2 }"], &[]);
    expect(&text, &["@a = alias i32 (), ptr @f.1", "private i32 @f.1() {\n  ret i32 1", "i32 @f() {\n  ret i32 2"]);
}

#[test]
fn arrays_are_appended_in_order() {
    let first =
        "@a = appending global [2 x i8] c\"ab\"  @p = global i8* getelementptr ([2 x i8], [2 x i8]* @a, i32 0, i32 1)";
    let text = linked("14", &[first, "@a = appending global [1 x i8] zeroinitializer"], &[]);
    expect(&text, &["@a = appending global [3 x i8] [i8 97, i8 98, i8 0]", "bitcast ([3 x i8]* @a to [2 x i8]*)"]);
}

#[test]
fn structs_of_one_name_and_shape_become_one() {
    let first = "%node = type { %node*, %hidden* }  %hidden = type opaque  %pair = type { i8 }
        declare void @f(%node*)  @p = global %pair zeroinitializer
        define void @g(%node* %n) { call void @f(%node* %n)  ret void }";
    let second = "%node.7 = type { %node.7*, %hidden* }  %hidden = type { i32 }  %pair = type { i64 }
        @q = global %pair zeroinitializer  define void @f(%node.7* %n) { ret void }";
    let text = linked("14", &[first, second], &[]);
    expect(&text, &["%hidden = type { i32 }", "define void @f(%node* ", "-bitcast", "-%node.7", "@q = global %pair."]);
}

#[test]
fn a_function_that_is_declared_with_another_type_is_cast() {
    let first = "declare void @f(i8*)  define void @g() { call void @f(i8* null)  ret void }";
    let text = linked("14", &[first, "define void @f(i32* %p) { ret void }"], &[]);
    expect(&text, &["call void bitcast (void (i32*)* @f to void (i8*)*)(i8* null)"]);
}

#[test]
fn what_a_module_numbers_for_itself_keeps_its_meaning() {
    let function = |name: &str| {
        format!(
            "define void @{name}(ptr byval({{ i8 }}) %p) section \"{name}\" gc \"{name}\" {{
                fence syncscope(\"{name}\") acquire, !{name} !{{}}
                call void %p() [ \"{name}\"(i32 1) ]
                ret void
            }}"
        )
    };
    let text = linked("22", &[&function("x"), &function("y")], &[]);
    let second = &text[text.find("@y").unwrap()..];
    expect(second, &["byval({ i8 })", "section \"y\" gc \"y\"", "syncscope(\"y\") acquire, !y", "[ \"y\"(i32 1) ]"]);
}
