//! Every input with which a fuzzer once broke the promise. docs/fuzzing.md says how to add one.

use std::{fs, panic};

use rstest::rstest;

use crate::stream::{self, Entry};
use crate::{corpus, in_repository, promise};

/// Each is tried with all settings, since what its last byte stands for changes with the list of targets.
#[test]
fn no_finding_comes_back() {
    let folder = fs::read_dir(in_repository("tests/robustness/findings")).unwrap();
    let mut findings: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    assert!(!findings.is_empty());
    findings.retain(|path| {
        let mut input = fs::read(path).unwrap();
        (0..=u8::MAX).any(|selector| {
            *input.last_mut().unwrap() = selector;
            panic::catch_unwind(|| promise::replay(&input)).is_err()
        })
    });
    assert!(findings.is_empty(), "{findings:#?}");
}

#[test]
fn the_selectors_reach_every_release() {
    let reached: Vec<_> = (0..=u8::MAX).map(|selector| promise::options(selector).target).collect();
    assert!(bcshift::Release::all().all(|release| reached.contains(&release.into())));
}

#[test]
fn the_promise_is_broken_by_an_output_that_is_too_new() {
    let [old, new] = ["7", "22"].map(|name| name.parse::<bcshift::Release>().unwrap());
    assert_eq!(promise::suits_release(&corpus("22/obstacles.bc"), &new.into(), new), Ok(()));
    assert!(promise::suits_release(&corpus("22/obstacles.bc"), &old.into(), new).unwrap_err().contains("callbr"));
}

#[rstest]
fn a_module_without_its_identification_block_keeps_its_release(#[values("7", "14", "22")] name: &str) {
    const IDENTIFICATION: u64 = 13;
    let mut entries = stream::decode(&corpus(&format!("{name}/arithmetic.bc")));
    entries.retain(|entry| !matches!(entry, Entry::Block { id: IDENTIFICATION, .. }));
    let module = &bcshift::info(&stream::encode(&entries)).unwrap().modules[0];
    assert!(module.producer.is_none());
    assert!((module.oldest_release..=module.newest_release).contains(&name.parse().unwrap()), "{module:?}");
}

/// Puts another record in the place of each integer type.
fn replace_integer_types(entries: &mut [Entry], replacement: u64) {
    const TYPES: u64 = 17;
    const INTEGER: u64 = 7;
    for entry in entries {
        let Entry::Block { id, entries } = entry else { continue };
        replace_integer_types(entries, replacement);
        let is_integer = |entry: &&mut Entry| *id == TYPES && matches!(entry, Entry::Record { code: INTEGER, .. });
        for integer in entries.iter_mut().filter(is_integer) {
            *integer = Entry::Record { code: replacement, operands: Vec::new(), blob: None };
        }
    }
}

#[rstest]
#[case(2, "void")]
#[case(5, "label")]
#[case(16, "metadata")]
fn an_attribute_cannot_name_a_type_that_nothing_points_to(#[case] code: u64, #[case] name: &str) {
    let mut entries = stream::decode(&corpus("rare/asm-memory-operand-22.bc"));
    replace_integer_types(&mut entries, code);
    let error = bcshift::convert(&stream::encode(&entries), &promise::options(0)).unwrap_err();
    assert!(error.to_string().contains(&format!("the `elementtype` attribute cannot have the type {name}")), "{error}");
}

#[rstest]
#[case("<2 x i64>", "lrint", "<4 x float> %a")]
#[case("<4 x i8>", "scmp", "<2 x i32> %a, <2 x i32> %b")]
#[case("{ <2 x i128>, i1 }", "smul.with.overflow", "<2 x i128> %a, <2 x i128> %b")]
#[case("float", "ldexp", "float %a, <4 x i32> %b")]
#[case("{ float, <4 x i32> }", "frexp", "float %a")]
fn an_intrinsic_whose_lanes_disagree_is_refused(#[case] result: &str, #[case] name: &str, #[case] arguments: &str) {
    let text = format!(
        "define {result} @f({arguments}) {{\n  %r = call {result} @llvm.{name}({arguments})\n  ret {result} %r\n}}\n"
    );
    let options = bcshift::Options::new("7".parse::<bcshift::Release>().unwrap());
    let error = bcshift::convert(text.as_bytes(), &options).unwrap_err();
    assert!(error.kind() == bcshift::ErrorKind::Refused && error.to_string().contains(name), "{error}");
}
