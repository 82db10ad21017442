//! `bcshift check`, `info`, `dump` and `releases`.

use bcshift::Release;
use rstest::rstest;

use crate::command::{bcshift, bcshift_reading, corpus};

/// The lines of a text, with each run of spaces as one.
fn squeezed(text: &str) -> Vec<String> {
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

/// A finding as `check` and `-v` print it.
pub fn sentence(finding: &bcshift::Finding) -> String {
    let verb = match finding.outcome {
        bcshift::Outcome::Refused => "refused:".into(),
        bcshift::Outcome::Rewritten => "rewrote".into(),
        other => other.to_string(),
    };
    format!("{verb} {finding} [{}]", finding.id)
}

#[track_caller]
fn assert_has_lines(text: &str, expected: &[&str]) {
    for line in expected {
        assert!(squeezed(text).iter().any(|own| own == line), "no line {line:?} in\n{text}");
    }
}

#[rstest]
#[case("corpus/7/atomics.bc", 0, "converts unchanged to 7")]
#[case("corpus/22/recent-flags.bc", 0, "converts to 7")]
#[case("corpus/22/obstacles.bc", 1, "cannot be converted to 7")]
fn check_gives_a_verdict_and_the_findings(#[case] file: &str, #[case] status: i32, #[case] verdict: &str) {
    let run = bcshift(&["check", file, "--to", "7"]);
    let report = bcshift::check(&std::fs::read(file).unwrap(), &crate::common::options("7")).unwrap();
    let findings: String = report.findings.iter().map(|finding| format!("  {}\n", sentence(finding))).collect();
    assert_eq!(String::from_utf8(run.stdout).unwrap(), format!("{file}: {verdict}\n{findings}"));
    assert_eq!(run.status, status);
}

#[rstest]
#[case("corpus/3.4/atomics.bc", "3.0", "2.9")]
#[case("corpus/22/recent-atomics.bc", "21", "2.9")]
#[case("corpus/22/obstacles.bc", "15", "9")]
fn check_finds_the_oldest_releases(#[case] file: &str, #[case] unchanged: &str, #[case] converted: &str) {
    let expected = [
        format!("oldest release that holds it unchanged: {unchanged}"),
        format!("oldest release that it converts to: {converted}"),
    ];
    assert_eq!(squeezed(&bcshift(&["check", file]).text())[1..], expected);
}

#[rstest]
fn a_bad_file_does_not_stop_the_others(#[values("check", "info")] command: &str) {
    let run = bcshift(&[command, "Cargo.toml", "corpus/7/atomics.bc"]);
    assert_eq!(run.status, 1);
    assert!(run.stderr.contains("Cargo.toml") && run.stdout.starts_with(b"corpus/7/atomics.bc"), "{}", run.stderr);
}

#[test]
fn info_describes_a_file() {
    let text = bcshift(&["info", "corpus/7/debug.bc"]).text();
    let expected = ["producer LLVM7.0.1", "release LLVM 7", "triple x86_64-unknown-linux-gnu", "pointers typed"];
    assert_has_lines(&text, &expected);
    assert!(
        text.contains("1 functions, 2 declarations, 1 variables, 0 aliases, 7 instructions")
            && text.contains("debug info")
    );
}

#[test]
fn info_works_out_a_release_that_is_not_named() {
    assert_has_lines(&bcshift(&["info", "corpus/3.2/atomics.bc"]).text(), &["producer not named", "release LLVM 3.2"]);
}

#[test]
fn info_prints_a_line_of_json_for_each_file() {
    let text = bcshift(&["info", "--json", "corpus/2.9/arithmetic.bc", "corpus/23/arithmetic.bc"]).text();
    let lines: Vec<serde_json::Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.len(), 2);
    for (line, release) in lines.iter().zip(["2.9", "23"]) {
        assert_eq!(line["file"], format!("corpus/{release}/arithmetic.bc"));
        assert_eq!(line["modules"][0]["newest_release"], release);
        assert_eq!(line["modules"][0]["functions"], 5);
    }
}

#[rstest]
#[case("2.9", &["STRUCTURAL_TYPES {", "TYPE_NAMES {", "TRIPLE \"x86_64-unknown-linux-gnu\""])]
#[case("22", &["IDENTIFICATION {", "MODULE {", "VERSION 2", "KIND 0 \"dbg\""])]
fn dump_names_blocks_and_records(#[case] release: &str, #[case] expected: &[&str]) {
    assert_has_lines(&bcshift(&["dump", &format!("corpus/{release}/arithmetic.bc")]).text(), expected);
}

#[test]
fn dump_shows_what_comes_before_the_damage() {
    let run = bcshift_reading(&corpus("22/arithmetic")[..1000], &["dump", "-"]);
    assert_eq!(run.status, 1);
    assert!(run.stdout.starts_with(b"IDENTIFICATION {") && run.stderr.contains("at offset"), "{}", run.stderr);
}

#[test]
fn releases_lists_each_release() {
    let text = bcshift(&["releases"]).text();
    let listed: Vec<_> = text.lines().skip(1).map_while(|line| line.split_whitespace().next()).collect();
    assert_eq!(listed, Release::all().map(|release| release.to_string()).collect::<Vec<_>>());
    assert_eq!(listed.len(), 31);
    assert_has_lines(&text, &["2.9 typed tuples", "15 typed or opaque nodes and calls", "23 opaque nodes and records"]);
}
