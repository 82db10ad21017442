//! The grid for CI: a suite for each target, and in it a test for each file.

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::grid::{Cell, Grade, Grid};

pub fn report(grid: &Grid) -> Result<String> {
    let mut report = Report::new("bcshift matrix");
    for target in &grid.targets {
        let name = format!("to {target}");
        let mut suite = TestSuite::new(&name);
        suite.add_test_cases(grid.files.iter().filter_map(|row| Some(case(&name, &row.name, row.cells.get(target)?))));
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?)
}

/// A refusal, or a failure that the baseline has too, is skipped: it has no good output, but fails no run.
fn case(suite: &str, file: &str, cell: &Cell) -> TestCase {
    let mut status = match cell.outcome {
        _ if cell.fails() => TestCaseStatus::non_success(NonSuccessKind::Failure),
        outcome if outcome >= Grade::Refused => TestCaseStatus::skipped(),
        _ => TestCaseStatus::success(),
    };
    status.set_message(cell.verdict());
    let mut case = TestCase::new(file, status);
    case.set_classname(suite);
    if !cell.reasons.is_empty() {
        case.set_system_out(cell.reasons.join("\n"));
    }
    case
}
