//! The grid for CI: a suite for each target, and in it a test for each file.

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::grid::{Change, Entry, Grid};
use crate::cli::trial::{Check, Grade};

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
fn case(suite: &str, file: &str, entry: &Entry) -> TestCase {
    let cell = &entry.cell;
    let checked: Vec<_> = cell.check.iter().flat_map(Check::lines).collect();
    let mut status = match cell.outcome {
        _ if entry.fails() => TestCaseStatus::non_success(NonSuccessKind::Failure),
        outcome if outcome >= Grade::Refused => TestCaseStatus::skipped(),
        _ => TestCaseStatus::success(),
    };
    status.set_message(entry.verdict()).set_type(cell.outcome.to_string());
    let mut lines = cell.reasons.clone();
    if entry.change() == Some(Change::Changed) {
        lines.insert(0, format!("changed: {}", entry.verdict()));
    }
    // CI systems show a failure's own text first, and a passing test has none.
    if matches!(status, TestCaseStatus::Success { .. }) {
        lines.extend(checked);
    } else if !checked.is_empty() {
        status.set_description(checked.join("\n"));
    }
    let mut case = TestCase::new(file, status);
    case.set_classname(suite);
    if !lines.is_empty() {
        case.set_system_out(lines.join("\n"));
    }
    case
}
