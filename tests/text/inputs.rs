//! The syntax of each release, and which release a text is taken for.

use std::path::PathBuf;

use rstest::rstest;

use crate::command::{bcshift, bcshift_reading, corpus};
use crate::common::{convert, options, release};
use crate::{assert_mentions, text_for};

fn in_function(instruction: &str) -> String {
    format!("declare i32 @g(i8*, ...)\ndefine void @f(i32* %p) {{\n  {instruction}\n  ret void\n}}\n")
}

#[rstest]
#[case(in_function("%v = volatile load i32* %p"), "2.9", "3.0", "%v = load volatile i32, ptr %p")]
#[case(in_function("%v = load atomic i32* %p acquire, align 4"), "3.0", "3.6", "load atomic i32, ptr %p acquire")]
#[case(in_function("%q = getelementptr i32* %p, i64 1"), "2.9", "3.6", "%q = getelementptr i32, ptr %p, i64 1")]
#[case(in_function("call i32 (i8*, ...)* @g(i8* null)"), "2.9", "3.6", "call i32 (ptr, ...) @g(ptr null)")]
#[case(in_function("%v = load i32, i32* %p"), "3.7", "16", "%v = load i32, ptr %p")]
#[case(in_function("%v = freeze i32* %p"), "10", "16", "%v = freeze ptr %p")]
#[case(in_function("invoke void @f(i32* %p) to label %b unwind label %b\nb:"), "2.9", "2.9", "landingpad")]
#[case("@v = global i32 0\n@a = alias weak i32* @v", "2.9", "3.5", "@a = weak alias i32, ptr @v")]
#[case("!n = !{!0}\n!0 = metadata !{metadata !\"x\", i32 1}", "2.9", "3.5", "!0 = !{!\"x\", i32 1}")]
#[case("declare void @f(ptr) memory(read)", "16", "23", "memory(read")]
#[case("@v = global <2 x i8> splat (i8 3)", "18", "23", "<i8 3, i8 3>")]
#[case("@v = global float 0.1", "23", "23", "float 0.10000000149011612")]
fn the_syntax_shows_the_releases(
    #[case] text: String,
    #[case] oldest: &str,
    #[case] newest: &str,
    #[case] meaning: &str,
) {
    let module = &bcshift::info(text.as_bytes()).unwrap().modules[0];
    assert!(module.is_text);
    assert_eq!((module.oldest_release, module.newest_release), (release(oldest), release(newest)));
    for from in [None, Some(oldest), Some(newest)] {
        assert_mentions(&text_for(&text, from, "22"), meaning);
    }
}

#[test]
fn the_given_release_decides_the_meaning() {
    let text = "declare void @f() readonly";
    assert_eq!(convert(text.as_bytes(), "14").report.oldest_source, Some(release("2.9")));
    let mut options = options("14");
    options.from = Some(release("7"));
    let report = bcshift::check(text.as_bytes(), &options).unwrap();
    assert_eq!((report.source, report.oldest_source), (release("7"), None));

    let plus = "!n = !{!0}\n!0 = !DIExpression(DW_OP_deref, DW_OP_plus, 8)";
    assert_mentions(&text_for(plus, Some("4"), "22"), "(DW_OP_plus_uconst, 8, DW_OP_deref)");
}

/// Every release's file was made from a source of its own time, or from an earlier one.
#[rstest]
fn a_source_means_what_real_llvm_made_of_it(#[files("corpus/sources/*-[0-9]*.ll")] source: PathBuf) {
    let (name, own) = source.file_stem().unwrap().to_str().unwrap().rsplit_once('-').unwrap();
    let run = bcshift(&["diff", "--from", own, source.to_str().unwrap(), &format!("corpus/{own}/{name}.bc")]);
    // `llvm-as` makes up a source file, and 3.6's file went through a release that shortened its layout.
    let report = String::from_utf8(run.stdout).unwrap();
    let changes = report.lines().filter(|line| line.starts_with(['+', '-']) && !line.contains("corpus/"));
    let changes: Vec<_> =
        changes.filter(|line| !line.contains("source_filename") && !line.contains("datalayout")).collect();
    assert!(changes.is_empty() && run.stderr.is_empty(), "{report}{}", run.stderr);
}

#[rstest]
#[case::crlf(|text: &str| text.replace('\n', "\r\n"))]
#[case::byte_order_mark(|text: &str| format!("\u{FEFF}{text}"))]
#[case::tabs(|text: &str| text.replace("  ", "\t").replace(" = ", "\t=\t"))]
#[case::no_last_newline(|text: &str| text.trim_end().into())]
#[case::trailing_spaces(|text: &str| text.replace('\n', "  \n"))]
#[case::indented(|text: &str| text.replace('\n', "\n    "))]
#[case::comments(|text: &str| text.replace('\n', " ; \"é\" } define\n"))]
fn a_file_as_an_editor_saves_it_gives_the_same_bytes(#[case] save: fn(&str) -> String) {
    let clean = text_for(corpus("22/debug"), None, "22");
    assert!(convert(save(&clean).as_bytes(), "14").bytes == convert(clean.as_bytes(), "14").bytes);
}

#[rstest]
#[case("e-i64:64", "17", "load i128, ptr %p", "load i128, ptr %p, align 8")]
#[case("e-i64:64-i128:128", "22", "store i128 0, ptr %p", "store i128 0, ptr %p, align 16")]
#[case("e-p:32:32-f64:32:64", "22", "load double, ptr %p", "load double, ptr %p, align 4")]
#[case("e-p:32:32-f64:32:64", "22", "alloca [2 x double]", "alloca [2 x double], align 8")]
#[case("e", "22", "alloca { i8 }", "alloca { i8 }, align 8")]
#[case("", "22", "load i64, ptr %p", "load i64, ptr %p\n")]
fn an_alignment_that_is_left_out_is_that_of_the_text_s_own_layout(
    #[case] layout: &str,
    #[case] from: &str,
    #[case] instruction: &str,
    #[case] expected: &str,
) {
    let text = format!(
        "target triple = \"x86_64\"\ntarget datalayout = \"{layout}\"\ndefine void @f(ptr %p) {{\n  {instruction}\n  ret void\n}}"
    );
    assert_mentions(&text_for(text, Some(from), "18"), expected);
}

#[test]
fn metadata_kinds_are_numbered_in_the_order_of_the_text() {
    let text = "define void @f() {\n  ret void, !first !{}\n}\ndeclare !second !{!\"x\"} void @g()";
    let dump = bcshift_reading(&convert(text.as_bytes(), "14").bytes, &["dump", "-"]).text();
    assert!(dump.find("first").unwrap() < dump.find("second").unwrap());
    assert_mentions(&text_for(text, None, "14"), "ret void, !first");
}

#[test]
fn use_list_orders_are_skipped() {
    let module = |orders: [&str; 2]| {
        let body = "%b = add i32 %a, %a\n  ret i32 %b";
        format!(
            "@v = global i8 0\n@w = global [2 x ptr] [ptr @v, ptr @v]\ndefine i32 @f(i32 %a) {{\n  {body}\n{}}}\n{}",
            orders[0], orders[1]
        )
    };
    let ordered = module(["uselistorder i32 %a, { 1, 0 }\n", "uselistorder ptr @v, { 1, 0 }\n"]);
    assert_eq!(text_for(ordered, None, "22"), text_for(module(["", ""]), None, "22"));
}

#[test]
fn a_summary_is_rebuilt() {
    let text = r#"
define void @caller() {
  call void @callee()
  ret void
}
declare void @callee()
^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (name: "callee")
^2 = gv: (name: "caller", summaries: (function: (module: ^0, flags: (linkage: external, notEligibleToImport: 0, live: 0, dsoLocal: 0), insts: 99, calls: ((callee: ^1, hotness: hot)))))
"#;
    let dump = bcshift_reading(&convert(text.as_bytes(), "7").bytes, &["dump", "-"]).text();
    // Value 0, no flags, two instructions, no flags, no references, and a hot call to value 1.
    assert_mentions(&dump, "CODE_2 0 0 2 0 0 1 3\n");
}
