//! Faults that real LLVM once found in the output, checked here in its records.

use std::path::PathBuf;

use bcshift::Outcome;
use rstest::rstest;

use crate::command::{bcshift_reading, corpus};
use crate::common::{convert, options};
use crate::dump::{Block, Record};

fn converted(name: &str, target: &str) -> Block {
    Block::module_of(&convert(&corpus(name), target).bytes)
}

/// Each type, at the index that is its id.
fn types(module: &Block) -> Vec<&Record> {
    let table = module.blocks().find(|block| matches!(block.name.as_str(), "TYPES" | "STRUCTURAL_TYPES")).unwrap();
    table.records().filter(|record| !matches!(record.name.as_str(), "COUNT" | "NAME")).collect()
}

#[rstest]
fn a_rare_construct_meets_its_expectations(#[files("corpus/rare/*.bc")] file: PathBuf) {
    crate::expectations::assert_met(&file, |_, bitcode| Some(bcshift_reading(bitcode, &["dis", "-"]).text()));
}

#[rstest]
fn subprograms_of_declarations_survive(#[values("3.8", "7")] target: &str) {
    let count = |module: &Block| module.find("METADATA", "DISubprogram").len();
    let original = Block::module_of(&corpus("22/threads"));
    // Two definitions, and the declarations of `pthread_create`, `pthread_join` and `printf`.
    assert_eq!(count(&original), 5);
    assert_eq!(count(&converted("22/threads", target)), 5);
}

/// LLVM 3.8's back end crashes on a subprogram among the retained types, and on a declaration among the subprograms.
#[test]
fn a_unit_for_3_8_lists_subprograms_apart_from_its_types() {
    const RETAINED_TYPES: usize = 10;
    const SUBPROGRAMS: usize = 11;
    let module = converted("22/threads", "3.8");
    let nodes: Vec<_> = module.blocks().find(|block| block.name == "METADATA").unwrap().records().collect();
    let node = |reference: u64| Some(nodes[reference.checked_sub(1)? as usize]);
    let subprograms_in = |field: usize| {
        let list = node(module.find("METADATA", "DICompileUnit")[0].operands[field]);
        let members = list.into_iter().flat_map(|list| &list.operands).filter_map(|&member| node(member));
        members.filter(|member| member.name == "DISubprogram").count()
    };
    assert_eq!((subprograms_in(RETAINED_TYPES), subprograms_in(SUBPROGRAMS)), (0, 2));
}

#[rstest]
fn a_subprogram_that_only_its_unit_lists_keeps_its_variables(#[values("3.9", "7", "22")] target: &str) {
    assert_eq!(converted("3.8/unattached", target).find("METADATA", "DILocalVariable").len(), 1);
}

/// The values are -1 and `i64::MIN`. Up to 10 they are zigzag-coded; since then, a sign bit follows the magnitude.
#[test]
fn negative_enumerators_get_the_targets_encoding() {
    let values = |module: Block, position: usize| -> Vec<_> {
        module.find("METADATA", "DIEnumerator").iter().map(|node| node.operands[position]).collect()
    };
    assert_eq!(values(Block::module_of(&corpus("7/enumerators")), 1), [1, u64::MAX]);
    assert_eq!(values(converted("22/enumerators", "7"), 1), [1, u64::MAX]);
    assert_eq!(values(converted("7/enumerators", "22"), 3), [3, 1]);
}

#[test]
fn a_negative_lower_bound_is_written_as_llvm_7_does() {
    let bound = |module: Block| module.find("METADATA", "DISubrange")[0].operands[2];
    assert_eq!([bound(converted("22/enumerators", "7")), bound(Block::module_of(&corpus("7/enumerators")))], [5, 5]);
}

/// LLVM 22 discards all debug info if a subprogram retains a static variable, as clang 23's do.
#[test]
fn static_variables_move_from_their_function_to_the_unit_for_22() {
    let report = convert(&corpus("23/floats"), "22").report;
    assert!(report.with_outcome(Outcome::Rewritten).any(|finding| finding.since == "23".parse().ok()), "{report:#?}");
    let count = |module: Block| module.find("METADATA", "DIGlobalVariableExpression").len();
    assert_eq!(count(converted("23/floats", "22")), count(Block::module_of(&corpus("23/floats"))));
}

#[rstest]
fn vectors_of_pointers_become_integers(#[values("2.9", "3.0", "3.1", "3.2")] target: &str) {
    let module = converted("22/addresses", target);
    let types = types(&module);
    let elements: Vec<_> =
        types.iter().filter(|ty| ty.name == "VECTOR").map(|ty| types[ty.operands[1] as usize]).collect();
    assert!(!elements.is_empty() && elements.iter().all(|element| element.name == "INTEGER"), "{elements:?}");
}

#[test]
fn a_type_name_that_nothing_uses_stays_in_2_9() {
    let module = converted("2.9/obstacles", "2.9");
    let mut names: Vec<_> = module.find("TYPE_NAMES", "ENTRY").iter().map(|entry| entry.text.as_str()).collect();
    names.sort_unstable();
    assert_eq!(names, ["endless", "unused"]);
}

#[test]
fn a_struct_that_contains_itself_is_refused_from_20_on() {
    let report = bcshift::check(&corpus("2.9/obstacles"), &options("20")).unwrap();
    let last_releases: Vec<_> = report.with_outcome(Outcome::Refused).map(|finding| finding.until).collect();
    assert_eq!(last_releases, ["19".parse().ok()]);
}

#[rstest]
fn a_struct_is_defined_before_a_function_takes_it_by_value(#[values("17", "22")] target: &str) {
    let module = converted("22/addresses", target);
    let types = types(&module);
    let position = |name: &str, operands: &dyn Fn(&[u64]) -> bool| {
        types.iter().position(|ty| ty.name == name && operands(&ty.operands)).unwrap() as u64
    };
    let small = position("IDENTIFIED_STRUCT", &|operands| operands.len() == 2);
    assert!(small < position("FUNCTION", &|operands| operands[2..] == [small]));
}

#[test]
fn a_pass_that_gives_up_adds_no_obstacle_of_its_own() {
    let input = std::fs::read("corpus/rare/constant-pointer-vector-22.bc").unwrap();
    let report = bcshift::check(&input, &crate::common::options("3.2")).unwrap();
    let refused = report.findings.iter().filter(|finding| finding.outcome == bcshift::Outcome::Refused);
    let constructs: Vec<_> = refused.map(|finding| &finding.construct).collect();
    assert!(!constructs.is_empty() && constructs.iter().all(|name| name.contains("vector")), "{constructs:?}");
}

/// Up to LLVM 13 this becomes a call to `__muloti4`, which GCC's runtime lacks.
#[rstest]
#[case("13", false)]
#[case("14", true)]
fn a_wide_product_with_overflow_needs_no_library(#[case] target: &str, #[case] is_kept: bool) {
    let text = "target triple = \"x86_64-unknown-linux-gnu\"\ndefine {i128, i1} @f(i128 %a) {
        %r = call {i128, i1} @llvm.smul.with.overflow.i128(i128 %a, i128 %a)\n  ret {i128, i1} %r\n}";
    let output = bcshift_reading(&convert(text.as_bytes(), target).bytes, &["dis", "-"]).text();
    assert_eq!(output.contains("call { i128, i1 } @llvm.smul"), is_kept, "{output}");
}
