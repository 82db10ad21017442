//! What a program did, and how that differs from what another did.

use bstr::ByteSlice;
use similar::{Algorithm, ChangeTag};

use super::digest::Digest;
use super::process::Finished;
use super::text::excerpt;

#[derive(PartialEq, Eq)]
pub struct Behaviour {
    ending: String,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
}

impl Behaviour {
    pub fn of_program(Finished { ending, stdout, stderr }: Finished) -> Self {
        Self { ending: ending.to_string(), stdout, stderr }
    }

    /// A driver's standard error has its own warnings, which depend on the release.
    pub fn of_driver(finished: Finished) -> Self {
        Self { stderr: Vec::new(), ..Self::of_program(finished) }
    }

    pub fn digest(&self) -> Digest {
        Digest::of([self.ending.as_bytes(), &self.stdout, &self.stderr])
    }

    /// The main difference in one line. `whose` names what behaves as `expected`.
    pub fn headline(&self, expected: &Self, whose: &str) -> String {
        if self.ending != expected.ending {
            return format!("it ends with {}, and {whose} with {}", self.ending, expected.ending);
        }
        let (stream, own, other) = match self.stdout == expected.stdout {
            true => ("standard error", &self.stderr, &expected.stderr),
            false => ("output", &self.stdout, &expected.stdout),
        };
        format!("line {} of its {stream} is not that of {whose}", equal_lines(own, other) + 1)
    }

    /// The first differing lines of each stream, with `-` before those of `expected`.
    pub fn difference(&self, expected: &Self) -> Vec<String> {
        let mut lines = hunks("output", &expected.stdout, &self.stdout);
        lines.extend(hunks("standard error", &expected.stderr, &self.stderr));
        lines
    }
}

fn equal_lines(one: &[u8], other: &[u8]) -> usize {
    one.lines_with_terminator().zip(other.lines_with_terminator()).take_while(|(one, other)| one == other).count()
}

fn hunks(stream: &str, expected: &[u8], actual: &[u8]) -> Vec<String> {
    const CONTEXT: usize = 2;
    const LINES_COMPARED: usize = 1000;
    const LINES_SHOWN: usize = 40;
    let skipped = equal_lines(expected, actual).saturating_sub(CONTEXT);
    let [old, new] = [expected, actual]
        .map(|text| text.lines_with_terminator().skip(skipped).take(LINES_COMPARED).collect::<Vec<_>>());
    let mut lines = Vec::new();
    for hunk in similar::group_diff_ops(similar::capture_diff_slices(Algorithm::Myers, &old, &new), CONTEXT) {
        lines.push(format!("@@ {stream}, line {} @@", skipped + hunk[0].old_range().start + 1));
        for change in hunk.iter().flat_map(|operation| operation.iter_changes(&old, &new)) {
            let line = change.value();
            let text = line.strip_suffix(b"\n");
            lines.push(format!("{}{}", change.tag(), excerpt(text.unwrap_or(line))));
            if text.is_none() && change.tag() != ChangeTag::Equal {
                lines.push("\\ no newline at the end".into());
            }
        }
    }
    if lines.len() > LINES_SHOWN {
        lines.splice(LINES_SHOWN.., ["… and more".into()]);
    }
    lines
}
