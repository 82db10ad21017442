//! Where pointee types come from.

use rstest::rstest;

use crate::{Converted, rejection};

const BOX: &str = "%\"struct.geometry::Box\"*";

#[rstest]
#[case("by_store", &["i64*"])]
#[case("by_field", &["%struct.Node*"])]
#[case("by_callee", &["i64*"])]
#[case("by_caller", &["i32*"])]
#[case("by_callers", &["i8*"])]
#[case("by_nothing", &["i8*", "i8*"])]
#[case("free", &["i8*"])]
#[case("_Z7by_namePKfRN8geometry3BoxEPPs", &["float*", BOX, "i16**"])]
#[case("_ZNK8geometry3Box4areaEv", &[BOX])]
fn a_parameter_points_to_what_the_evidence_says(#[case] function: &str, #[case] expected: &[&str]) {
    assert_eq!(Converted::new("pointees-22-O0", "14").parameters(function), expected);
}

#[rstest]
fn a_kernel_over_floats_needs_no_cast(#[values(22, 23)] clang: u32) {
    let output = Converted::new(&format!("kernels-cuda-{clang}-O2"), "14");
    assert_eq!(output.parameters("scale"), ["float*", "float*", "i32"]);
    let (_, rest) = output.text.split_once("@scale(").unwrap();
    assert!(!rest[..rest.find("\n}").unwrap()].contains("bitcast"));
}

#[test]
fn a_reference_gives_what_no_use_reveals() {
    let output = Converted::new("pointees-22-O0", "14 --types-from corpus/gpu/pointees-14-O0.bc");
    assert_eq!(output.parameters("by_nothing"), ["%struct.Node*", "void (%struct.Node*)*"]);
    output.has("%struct.Node = type { %struct.Node*, double* }");
}

#[test]
fn a_reference_must_have_typed_pointers() {
    assert!(rejection("pointees-22-O0", "14 --types-from corpus/gpu/pointees-22-O0.bc").contains("opaque pointers"));
}

#[rstest]
fn uniform_signatures_do_not_depend_on_the_body(
    #[values("by_store", "by_field", "by_caller", "calls")] function: &str,
) {
    let output = Converted::new("pointees-22-O0", "14 --pointers uniform");
    assert_eq!(output.parameters(function), ["i8*"]);
    output.has("%struct.Node = type { i8*, i8* }");
}
