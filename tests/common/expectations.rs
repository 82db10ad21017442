//! Checks a file of corpus/rare against the comments in its source, such as `; 14 has: TEXT`.

use std::fs;
use std::path::Path;

use bcshift::Outcome;

use crate::common::options;

/// `disassemble` takes a target and bitcode for it. It may decline a target. With `-S`, the output is text already.
pub fn assert_met(file: &Path, disassemble: impl Fn(&str, &[u8]) -> Option<String>) {
    let (input, source) = (fs::read(file).unwrap(), fs::read_to_string(file.with_extension("ll")).unwrap());
    let expectations: Vec<_> = source.lines().filter_map(parse).collect();
    assert!(!expectations.is_empty());
    for (settings, verb, text) in expectations {
        let (target, flags) = settings.split_once(' ').unwrap_or((settings, ""));
        let mut options = options(target);
        options.text = flags == "-S";
        options.allow.extend(flags.strip_prefix("--allow ").map(String::from));
        let output = || bcshift::convert(&input, &options).unwrap().bytes;
        let printed = || if options.text { String::from_utf8(output()).ok() } else { disassemble(target, &output()) };
        if matches!(verb, "refuses" | "reports") {
            let report = bcshift::check(&input, &options).unwrap();
            let found = report.findings.iter().find(|finding| finding.construct.contains(text));
            let is_refused = found.map(|finding| finding.outcome == Outcome::Refused);
            assert_eq!(is_refused, Some(verb == "refuses"), "{settings} {verb} {text}: {report:#?}");
        } else if let Some(assembly) = printed() {
            assert_eq!(assembly.contains(text), verb == "has", "{settings} {verb} {text}:\n{assembly}");
        }
    }
}

fn parse(line: &str) -> Option<(&str, &str, &str)> {
    let (head, text) = line.strip_prefix("; ")?.split_once(": ")?;
    let (target, verb) = head.rsplit_once(' ')?;
    matches!(verb, "has" | "lacks" | "refuses" | "reports").then_some((target, verb, text))
}
