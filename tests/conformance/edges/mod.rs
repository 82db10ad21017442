//! Runs each lowering on edge values, and compares the bits of its results with those of the original under LLVM 22.
//!
//! A family of cases becomes one program, which reads operands from its standard input so that nothing is folded.

mod atomics;
mod case;
mod floats;
mod integers;
mod memory;
mod predicated;
mod program;
mod values;
mod vectors;
mod wide;

use rstest::rstest;

use self::case::Case;
use self::program::Program;
use crate::llvm::{Llvm, Result};
use crate::routes::{ROUTES, Route};

#[rstest]
#[case::integer_arithmetic(integers::arithmetic)]
#[case::integer_bits(integers::bits)]
#[case::fixed_point(integers::fixed_point)]
#[case::wide_integers(wide::arithmetic)]
#[case::float_signs_and_order(floats::signs_and_order)]
#[case::float_classes(floats::classes)]
#[case::float_conversions(floats::conversions)]
#[case::float_exponents(floats::exponents)]
#[case::float_library(floats::library)]
#[case::reductions(vectors::reductions)]
#[case::permutations(vectors::permutations)]
#[case::masks(vectors::masks)]
#[case::matrices(vectors::matrices)]
#[case::instructions(vectors::instructions)]
#[case::masked_memory(memory::masked)]
#[case::plain_memory(memory::plain)]
#[case::predicated_arithmetic(predicated::arithmetic)]
#[case::predicated_vectors(predicated::vectors)]
#[case::atomics(atomics::all)]
#[ignore = "needs LLVM"]
fn results_keep_their_bits(#[case] family: fn() -> Vec<Case>) {
    let (cases, mut failures) = (family(), Vec::new());
    let all: Vec<_> = cases.iter().collect();
    let expected = each_result(&all, &run_original, &mut failures);
    let mut compared = 0;
    // Nothing is lowered for the release that wrote the program.
    for route in ROUTES.into_iter().filter(|route| route.target() != crate::common::release("22")) {
        let (cases, expected): (Vec<_>, Vec<_>) = runnable(&all, &expected, route).unzip();
        let mut found = Vec::new();
        let results = each_result(&cases, &|program| run_converted(program, route), &mut found);
        for ((case, expected), actual) in cases.iter().zip(expected).zip(results) {
            found.extend(actual.and_then(|actual| case.first_difference(expected, &actual)));
            compared += case.rows().len();
        }
        failures.extend(found.iter().map(|failure| format!("{route}: {failure}")));
    }
    println!("{} cases, {compared} rows compared", cases.len());
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures.join("\n"));
    assert!(compared > 0);
}

/// For each case, the slots that it printed. `None` if it did not run.
type Results = Vec<Option<Vec<u128>>>;

fn runnable<'a>(
    cases: &[&'a Case],
    expected: &'a Results,
    route: Route,
) -> impl Iterator<Item = (&'a Case, &'a Vec<u128>)> {
    let known = cases.iter().zip(expected).filter_map(|(&case, expected)| Some((case, expected.as_ref()?)));
    known.filter(move |(case, _)| case.applies_to(route.target(), route.compiler()))
}

/// Runs the cases as one program. If that fails, runs the rest without the case that the message names, or else halves
/// them until the ones to blame stand alone.
fn each_result(cases: &[&Case], run: &dyn Fn(&Program) -> Result<Vec<u8>>, failures: &mut Vec<String>) -> Results {
    let program = Program(cases);
    let message = match cases.first().map(|_| run(&program).and_then(|output| program.results(&output))) {
        None => return Vec::new(),
        Some(Ok(results)) => return results.into_iter().map(Some).collect(),
        Some(Err(message)) => message,
    };
    let Some(blamed) = program.case_named_in(&message) else {
        return cases.chunks(cases.len().div_ceil(2)).flat_map(|half| each_result(half, run, failures)).collect();
    };
    failures.push(format!("{}: {}", cases[blamed].label, message.lines().take(2).collect::<Vec<_>>().join(" | ")));
    let mut results = each_result(&[&cases[..blamed], &cases[blamed + 1..]].concat(), run, failures);
    results.insert(blamed, None);
    results
}

fn run_original(program: &Program) -> Result<Vec<u8>> {
    let llvm = Llvm::installed("22");
    let bitcode = llvm.assemble(&program.assembly(Case::reference))?;
    // No back end compiles the matrix intrinsics; this pass always runs before one.
    llvm.run(&llvm.optimize("-passes=lower-matrix-intrinsics", &bitcode)?, &program.input())
}

fn run_converted(program: &Program, route: Route) -> Result<Vec<u8>> {
    route.run(&Llvm::installed("22").assemble(&program.assembly(Case::body))?, &program.input())
}
