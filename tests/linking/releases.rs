//! Modules of different releases.

use bcshift::{ErrorKind, Input};
use rstest::rstest;

use super::command::corpus;
use super::{expect, link_with, options};

#[rstest]
fn every_release_links_with_a_new_one(
    #[values("2.9", "3.4", "3.8", "7", "14", "17")] old: &str,
    #[values("7", "22")] target: &str,
) {
    let old = corpus(&format!("{old}/arithmetic"));
    let new = b"define ptr @added(ptr %p) { ret ptr %p }";
    let mut options = options(target, &[]);
    options.text = false;
    let linked =
        bcshift::link(&[Input { name: "old", bytes: &old }, Input { name: "new", bytes: new }], &options).unwrap();
    let definitions = |file: &[u8]| bcshift::info(file).unwrap().modules[0].functions;
    assert_eq!(definitions(&linked.bytes), definitions(&old) + 1);
}

#[test]
fn pointees_are_inferred_for_the_whole() {
    let caller = "declare float @first(ptr)  define float @f(ptr %p) { %v = call float @first(ptr %p)  ret float %v }";
    let callee = "define float @first(ptr %p) { %v = load float, ptr %p  ret float %v }";
    let linked = link_with(&[caller, callee], &options("14", &[])).unwrap();
    expect(str::from_utf8(&linked.bytes).unwrap(), &["@f(float* ", "@first(float* ", "-bitcast"]);
}

#[test]
fn a_module_with_typed_pointers_keeps_its_types() {
    let old = "%handle = type { i64 }  define void @close(%handle* %h) { ret void }";
    let new = "declare void @close(ptr)  define void @f(ptr %p) { call void @close(ptr %p)  ret void }";
    let linked = link_with(&[old, new], &options("14", &[])).unwrap();
    expect(str::from_utf8(&linked.bytes).unwrap(), &["@close(%handle* "]);
}

#[test]
fn an_unused_function_cannot_refuse_a_file() {
    let text = "define void @plain() { ret void }  define void @scalable(<vscale x 2 x i64> %v) { ret void }";
    assert_eq!(link_with(&[text], &options("7", &[])).unwrap_err().kind(), ErrorKind::Refused);
    link_with(&[text], &options("7", &["plain"])).unwrap();
    bcshift::convert(text.as_bytes(), &options("7", &["plain"])).unwrap();
}
