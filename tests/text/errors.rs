//! A faulty text gives an error that points at the fault.

use bcshift::ErrorKind;
use rstest::rstest;

use crate::assert_mentions;
use crate::common::{options, release};

/// `¦` marks the place.
#[rstest]
#[case("define void @f() {¦}", "expected an instruction that ends the block")]
#[case("define void @f() {\n\t%b = ¦ad i32 1, 1\n}", "expected an instruction, found `ad`")]
#[case("define i32 @f() {\n  ret i32 ¦%c\n}", "%c is not defined")]
#[case("define i32 @f(i64 %a) {\n  ret i32 ¦%a\n}", "expected i32, but %a has the type i64")]
#[case("define void @f() {\n  call void ¦@g()\n  ret void\n}", "@g is neither defined nor declared")]
#[case("define void @f() {\n  %1 = add i8 1, 2\n  ¦%1 = add i8 1, 2\n  ret void\n}", "expected %2")]
#[case("@g = global i32 1\n¦@g = global i32 2", "@g is defined or declared twice")]
#[case("@\"é\" = global i32 1, !dbg ¦!7", "!7 is not defined")]
#[case("\u{FEFF}@s = constant [1 x i8] c¦\"a\r\n", "a string that never ends")]
#[case("^0 = module: (path: \"a.o\", ¦hash: (1, 2, 3))", "expected five numbers")]
#[case("declare void ¦@\"a\\00b\"()", "a null byte")]
#[case("declare void @f() ¦\"a\\00b\"", "cannot hold a null byte")]
#[case::dominance(
    "define i8 @f(i1 %c) {\n  br i1 %c, label %a, label %b\na:\n  %x = add i8 1, 2\n  br label %b\nb:\n  ¦ret i8 %x\n}",
    "%x does not dominate this use"
)]
#[case::phi(
    "define i8 @f(i1 %c) {\n  br i1 %c, label %a, label %b\na:\n  br label %b\nb:\n  ¦%p = phi i8 [1, %a]\n  ret i8 %p\n}",
    "one entry for each edge"
)]
fn an_error_says_where_and_what(#[case] marked: &str, #[case] message: &str) {
    let (before, after) = marked.split_once('¦').unwrap();
    let error = bcshift::convert([before, after].concat().as_bytes(), &options("14")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Malformed, "{error}");
    let line = before.rsplit('\n').next().unwrap().trim_start_matches('\u{FEFF}');
    assert_eq!(error.line_and_column(), Some((before.matches('\n').count() + 1, line.chars().count() + 1)), "{error}");
    assert_mentions(&error.to_string(), message);
    assert_mentions(&error.to_string(), after.lines().next().unwrap());
}

#[test]
fn the_syntax_of_another_release_than_the_given_one_is_an_error() {
    let mut options = options("14");
    options.from = Some(release("7"));
    let error = bcshift::convert(b"define void @f(i8* %p) {\n  load i8* %p\n  ret void\n}", &options).unwrap_err();
    assert_mentions(&error.to_string(), "needs LLVM 2.9 to 3.6, but the text is to be read as LLVM 7");
}

#[rstest]
#[case(b"int main(void) { return 0; }\n".into(), "source code")]
#[case(b"module {\n  func.func @f() { return }\n}\n".into(), "MLIR")]
#[case(b"Dear reader,\n".into(), "not LLVM assembly")]
#[case("\u{FEFF}declare void @f()\n".encode_utf16().flat_map(u16::to_le_bytes).collect(), "UTF-16")]
fn other_text_is_named(#[case] text: Vec<u8>, #[case] name: &str) {
    let error = bcshift::convert(&text, &options("14")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotBitcode);
    assert_mentions(&error.to_string(), name);
}
