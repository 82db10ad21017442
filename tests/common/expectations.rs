//! Checks a file of corpus/rare against the comments in its source, such as `; 14 has: TEXT`.

use std::fs;
use std::path::Path;

use bcshift::Outcome;

use crate::common::{convert, options};

/// `disassemble` takes a target and bitcode for it. It may decline a target.
pub fn assert_met(file: &Path, disassemble: impl Fn(&str, &[u8]) -> Option<String>) {
    let (input, source) = (fs::read(file).unwrap(), fs::read_to_string(file.with_extension("ll")).unwrap());
    let expectations: Vec<_> = source.lines().filter_map(parse).collect();
    assert!(!expectations.is_empty());
    for (target, verb, text) in expectations {
        if matches!(verb, "refuses" | "reports") {
            let report = bcshift::check(&input, &options(target)).unwrap();
            let found = report.findings.iter().find(|finding| finding.construct.contains(text));
            let is_refused = found.map(|finding| finding.outcome == Outcome::Refused);
            assert_eq!(is_refused, Some(verb == "refuses"), "{target} {verb} {text}: {report:#?}");
        } else if let Some(assembly) = disassemble(target, &convert(&input, target).bytes) {
            assert_eq!(assembly.contains(text), verb == "has", "{target} {verb} {text}:\n{assembly}");
        }
    }
}

fn parse(line: &str) -> Option<(&str, &str, &str)> {
    let (head, text) = line.strip_prefix("; ")?.split_once(": ")?;
    let (target, verb) = head.split_once(' ')?;
    matches!(verb, "has" | "lacks" | "refuses" | "reports").then_some((target, verb, text))
}
