//! Holds a cell against what it was in the baseline.

use super::grid::{Change, Comparison};
use crate::cli::trial::{Cell, Grade};

/// `is_same_input` is `None` if the baseline does not say.
pub fn compare(old: &Cell, new: &Cell, is_same_input: Option<bool>) -> Comparison {
    let was = comparable_outcome(old, new);
    let (change, cause) = if new.outcome != was && (new.outcome > was || new.outcome.is_failure()) {
        (Change::Worse, None)
    } else if let Some(cause) = regression(old, new) {
        (Change::Worse, Some(cause))
    } else if new.outcome != was {
        (Change::Better, None)
    } else if let Some(cause) = difference(old, new, is_same_input) {
        (Change::Changed, Some(cause.into()))
    } else {
        (Change::Same, None)
    };
    Comparison { change, was, cause, is_reused: false }
}

/// A failure has not gone away just because this run stops before the stage that had it.
fn comparable_outcome(old: &Cell, new: &Cell) -> Grade {
    let asked = new.check.as_ref().map(|check| check.asked);
    match &old.check {
        Some(check) if check.failure.is_some() && !new.outcome.is_failure() && new.output.is_some() => {
            let is_out_of_reach = asked < Some(check.asked) && asked <= check.passed;
            if is_out_of_reach { old.conversion() } else { old.outcome }
        }
        _ => old.outcome,
    }
}

/// What makes a cell worse though its outcome is not. A failure that has been mended is only better.
fn regression(old: &Cell, new: &Cell) -> Option<String> {
    if old.output.is_none() || new.output.is_none() || (old.outcome.is_failure() && !new.outcome.is_failure()) {
        return None;
    }
    if old.result().zip(new.result()).is_some_and(|(old, new)| old != new) {
        return Some("its exit status or output is not the baseline's".into());
    }
    let is_new = |&(grade, id): &(Grade, &str)| !old.ids().any(|(was, known)| known == id && was >= grade);
    let losses: Vec<_> = new.ids().filter(|&(grade, _)| grade >= Grade::Dropped).filter(is_new).collect();
    if !losses.is_empty() {
        let named: Vec<_> = losses.iter().map(|(grade, id)| format!("{grade} {id}")).collect();
        return Some(format!("newly {}", named.join(", ")));
    }
    let check = new.check.as_ref().filter(|check| check.failure.is_none())?;
    let stage = old.passed()?.min(check.asked);
    (check.passed < Some(stage)).then(|| format!("it is no longer {}", stage.participle()))
}

fn difference(old: &Cell, new: &Cell, is_same_input: Option<bool>) -> Option<&'static str> {
    match is_same_input? {
        true if old.output != new.output => Some("another output from the same input"),
        false if old.output != new.output => Some("another output, from another input"),
        _ => (old.findings != new.findings).then_some("other findings"),
    }
}
