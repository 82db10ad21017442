//! `bcshift convert` on one file.

use std::fs;

use bcshift::Report;
use rstest::rstest;
use tempfile::TempDir;

use crate::command::{Run, bcshift, bcshift_reading, corpus};
use crate::common::convert;

/// An empty folder for `out.bc`.
struct Output(TempDir);

impl Output {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn convert(&self, input: &str, options: &[&str]) -> Run {
        bcshift(&[&["convert", input, "-o", &self.path("out.bc")], options].concat())
    }

    fn bytes(&self) -> Vec<u8> {
        fs::read(self.path("out.bc")).unwrap()
    }

    fn file_count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}

#[rstest]
#[case("7", "7")]
#[case("7.0", "7")]
#[case("7.0.1", "7")]
#[case("llvm-7", "7")]
#[case("3.8.1", "3.8")]
#[case("latest", "23")]
fn writes_what_the_library_does(#[case] spelling: &str, #[case] release: &str) {
    let output = Output::new();
    let run = output.convert("corpus/3.8/atomics.bc", &["--to", spelling]);
    assert_eq!((run.status, run.stderr.as_str(), run.stdout.len()), (0, "", 0));
    assert!(output.bytes() == convert(&corpus("3.8/atomics"), release).bytes);
    assert_eq!(output.file_count(), 1);
}

#[rstest]
fn uses_the_standard_streams(#[values("1", "3")] jobs: &str) {
    let input = corpus("22/recent-flags");
    let run = bcshift_reading(&input, &["convert", "-", "--to", "7", "-o", "-", "-j", jobs]);
    assert_eq!(run.status, 0);
    assert!(run.stdout == convert(&input, "7").bytes);
    assert!(run.stderr.starts_with("standard input: dropped "), "{}", run.stderr);
}

#[rstest]
#[case::refused("corpus/22/obstacles.bc", &["--to", "7"], 1, "`callbr`")]
#[case::strict("corpus/22/recent-flags.bc", &["--to", "17", "--strict"], 1, "in @all needs LLVM 18")]
#[case::not_bitcode("Cargo.toml", &["--to", "7"], 1, "bitcode")]
#[case::missing("corpus/22/missing.bc", &["--to", "7"], 1, "cannot read")]
#[case::no_target("corpus/22/atomics.bc", &[], 2, "--to")]
#[case::unknown_target("corpus/22/atomics.bc", &["--to", "2.8"], 2, "2.8")]
#[case::no_threads("corpus/22/atomics.bc", &["--to", "7", "-j", "0"], 2, "--jobs")]
#[case::contradiction("corpus/22/atomics.bc", &["--to", "7", "--pointers", "opaque"], 2, "opaque")]
fn a_failure_leaves_no_file_and_damages_none(
    #[case] input: &str,
    #[case] options: &[&str],
    #[case] status: i32,
    #[case] cause: &str,
) {
    let output = Output::new();
    let run = output.convert(input, options);
    assert_eq!((run.status, run.stdout.len(), output.file_count()), (status, 0, 0));
    assert!(run.stderr.contains(cause) && (status == 2 || run.stderr.contains(input)), "{}", run.stderr);

    fs::write(output.path("out.bc"), "earlier").unwrap();
    assert_eq!(output.convert(input, options).status, status);
    assert_eq!((output.bytes(), output.file_count()), (b"earlier".into(), 1));
}

#[test]
fn a_file_can_be_converted_in_place() {
    let output = Output::new();
    fs::write(output.path("out.bc"), corpus("22/atomics")).unwrap();
    assert_eq!(output.convert(&output.path("out.bc"), &["--to", "3.2"]).status, 0);
    assert!(output.bytes() == convert(&corpus("22/atomics"), "3.2").bytes);
}

#[test]
fn an_output_that_cannot_be_written_is_a_failure() {
    let path = Output::new().path("out.bc");
    let run = bcshift(&["convert", "corpus/22/atomics.bc", "--to", "7", "-o", &path]);
    assert_eq!(run.status, 1);
    assert!(run.stderr.contains(&format!("cannot write {path}")), "{}", run.stderr);
}

#[test]
fn what_was_dropped_is_summed_up_listed_or_not_mentioned() {
    let said = |options: &[&str]| {
        let run = Output::new().convert("corpus/22/recent-flags.bc", &[&["--to", "7"], options].concat());
        assert_eq!(run.status, 0);
        run.stderr
    };
    let findings = convert(&corpus("22/recent-flags"), "7").report.findings;
    let listed =
        findings.iter().map(|finding| format!("corpus/22/recent-flags.bc: {}\n", crate::commands::sentence(finding)));
    assert_eq!(said(&["-v"]), listed.collect::<String>());
    assert_eq!(said(&[]).lines().count(), 1);
    assert_eq!(said(&["-q"]), "");
}

#[rstest]
#[case("recent-flags", 0)]
#[case("obstacles", 1)]
fn the_report_is_written_whatever_the_outcome(#[case] name: &str, #[case] status: i32) {
    let output = Output::new();
    let run = output.convert(&format!("corpus/22/{name}.bc"), &["--to", "7", "--report", &output.path("report.json")]);
    assert_eq!(run.status, status);
    let written: Report = serde_json::from_slice(&fs::read(output.path("report.json")).unwrap()).unwrap();
    assert_eq!(written, bcshift::check(&corpus(&format!("22/{name}")), &crate::common::options("7")).unwrap());
}
