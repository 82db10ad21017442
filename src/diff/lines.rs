//! Shows how two canonical texts differ.
//!
//! Local values are numbered by position, so one instruction more would make every later line differ. The second text
//! is therefore renumbered after the first, wherever their lines match but for those numbers.

use std::time::Duration;

use hashbrown::HashMap;
use similar::{Algorithm, ChangeTag, DiffOp, TextDiff};

/// After this long the hunks are still right, though no longer the shortest.
const SEARCH_TIME: Duration = Duration::from_secs(2);

pub fn hunks(title: &str, first: &str, second: &str, context: usize) -> String {
    let renumbered = renumbered(first, second);
    let diff = compare(first, if renumbered == first { second } else { &renumbered });
    let mut text = String::new();
    for hunk in diff.grouped_ops(context) {
        text += &format!("@@ {title} @@\n");
        for change in hunk.iter().flat_map(|op| diff.iter_changes(op)) {
            text.push(match change.tag() {
                ChangeTag::Equal => ' ',
                ChangeTag::Delete => '-',
                ChangeTag::Insert => '+',
            });
            text.push_str(change.value());
        }
    }
    text
}

fn compare<'a>(first: &'a str, second: &'a str) -> TextDiff<'a, 'a, 'a, str> {
    TextDiff::configure().algorithm(Algorithm::Myers).timeout(SEARCH_TIME).diff_lines(first, second)
}

/// The text with the number of each local value replaced.
fn map_locals(text: &str, mut map: impl FnMut(usize) -> usize) -> String {
    let mut pieces = text.split('%');
    let mut mapped = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        mapped += &match leading_number(piece) {
            Some((number, rest)) => format!("%{}{rest}", map(number)),
            None => format!("%{piece}"),
        };
    }
    mapped
}

fn leading_number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

fn locals(text: &str) -> impl Iterator<Item = usize> {
    text.split('%').skip(1).filter_map(leading_number).map(|(number, _)| number)
}

/// The numbers that a line gives out: to a function's arguments, to a block, or to a result.
fn defined_by(line: &str) -> impl Iterator<Item = usize> {
    let count = if line.starts_with("define ") { usize::MAX } else { line.trim_start().starts_with('%').into() };
    locals(line).take(count)
}

/// `second`, with each value numbered as its counterpart in `first`, and the others numbered beyond.
fn renumbered(first: &str, second: &str) -> String {
    let (first_lines, second_lines): (Vec<_>, Vec<_>) = (first.lines().collect(), second.lines().collect());
    let (first_shape, second_shape) = (map_locals(first, |_| 0), map_locals(second, |_| 0));
    let mut numbers = HashMap::new();
    // A line that replaces another is taken for its counterpart, so that a changed instruction does not mark its users.
    for op in compare(&first_shape, &second_shape).ops().iter().filter(|op| !matches!(op, DiffOp::Insert { .. })) {
        for (old, new) in first_lines[op.old_range()].iter().zip(&second_lines[op.new_range()]) {
            numbers.extend(defined_by(new).zip(defined_by(old)));
        }
    }
    let mut unused = locals(first).max().map_or(0, |last| last + 1)..;
    map_locals(second, |number| *numbers.entry(number).or_insert_with(|| unused.next().unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str = "define i32 @f(i32 %0) {\n%1:\n  %2 = add i32 %0, 1\n  %3 = mul i32 %2, %2\n  ret i32 %3\n}\n";

    #[test]
    fn an_inserted_instruction_does_not_mark_those_after_it() {
        let second = "define i32 @f(i32 %0) {\n%1:\n  %2 = call i32 @g()\n  %3 = add i32 %0, 1\n  \
                      %4 = mul i32 %3, %3\n  ret i32 %4\n}\n";
        assert_eq!(hunks("@f", FIRST, second, 0), "@@ @f @@\n+  %4 = call i32 @g()\n");
    }

    #[test]
    fn renumbering_does_not_hide_a_changed_operand() {
        let second = FIRST.replace("%2, %2", "%2, %0");
        assert_eq!(hunks("@f", FIRST, &second, 0), "@@ @f @@\n-  %3 = mul i32 %2, %2\n+  %3 = mul i32 %2, %0\n");
    }
}
