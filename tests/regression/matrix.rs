use std::fs;

use rstest::rstest;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::command::{Run, bcshift_in};
use crate::corpus;

/// A folder that holds a corpus named `in`.
struct Project(TempDir);

impl Project {
    /// `plain.bc` converts to 7 and 22. `deep/rare` converts only to 22.
    fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.copy("7/arithmetic.bc", "in/plain.bc");
        project.copy("regression/syntax-22.bc", "in/deep/rare");
        project.write("in/notes.bc", "no bitcode");
        project
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn copy(&self, source: &str, name: &str) {
        self.write(name, fs::read(corpus(source)).unwrap());
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn matrix(&self, flags: &[&str]) -> Run {
        bcshift_in(&self.0, &[&["matrix", "in", "--to", "7,22"], flags].concat())
    }

    fn with_baseline() -> Self {
        let project = Self::new();
        assert_eq!(project.matrix(&["--save", "base.json"]).status, 0);
        project
    }
}

fn has_row(run: &Run, words: &[&str]) -> bool {
    run.printed().lines().any(|line| line.split_whitespace().eq(words.iter().copied()))
}

#[test]
fn the_grid_has_a_row_for_each_bitcode_file() {
    let run = Project::new().matrix(&[]);
    assert_eq!(run.status, 0);
    assert!(has_row(&run, &["file", "7", "22"]) && has_row(&run, &["refused", "1", "0"]), "{run:?}");
    assert!(has_row(&run, &["plain.bc", "unchanged", "rewritten"]), "{run:?}");
    assert!(has_row(&run, &["deep/rare", "refused", "unchanged"]), "{run:?}");
    assert!(!run.printed().contains("notes"));
}

#[test]
fn a_summary_leaves_the_rows_out() {
    let run = Project::new().matrix(&["--summary"]);
    assert!(has_row(&run, &["refused", "1", "0"]) && !run.printed().contains("plain.bc"), "{run:?}");
}

#[test]
fn a_damaged_file_fails_the_run_but_not_the_rest() {
    let project = Project::new();
    project.write("in/cut.bc", &fs::read(corpus("7/arithmetic.bc")).unwrap()[..200]);
    let run = project.matrix(&["--save", "base.json"]);
    assert!(run.status == 1 && run.printed().contains("failed: cut.bc to 7: unreadable: malformed"), "{run:?}");
    assert!(has_row(&run, &["plain.bc", "unchanged", "rewritten"]));
    assert_eq!(project.matrix(&["--baseline", "base.json"]).status, 0, "a known failure is no regression");
}

#[test]
fn an_empty_corpus_is_an_error() {
    let run = bcshift_in(tempfile::tempdir().unwrap().path(), &["matrix", ".", "--to", "7"]);
    assert!(run.status == 1 && run.stderr.contains("found no bitcode"), "{run:?}");
}

#[test]
fn a_baseline_has_a_version_and_does_not_depend_on_threads() {
    let project = Project::with_baseline();
    let saved: Value = serde_json::from_str(&project.read("base.json")).unwrap();
    assert_eq!((&saved["version"], &saved["files"][0]["cells"]["7"]["outcome"]), (&json!(1), &json!("refused")));
    project.matrix(&["--save", "serial.json", "--jobs", "1"]);
    assert_eq!(project.read("serial.json"), project.read("base.json"));
}

#[test]
fn a_baseline_names_each_cell_that_got_worse() {
    let project = Project::with_baseline();
    project.copy("regression/syntax-22.bc", "in/plain.bc");
    let run = project.matrix(&["--baseline", "base.json", "--junit", "out.xml"]);
    assert!(run.status == 1 && run.printed().contains("worse: plain.bc to 7: refused, was unchanged"), "{run:?}");
    assert!(run.printed().ends_with("against the baseline: 1 worse, 1 better, 2 the same, 0 new\n"), "{run:?}");
    let xml = project.read("out.xml");
    let counts =
        ["<testcase ", "<failure message=\"refused, was unchanged", "<skipped "].map(|tag| xml.matches(tag).count());
    assert_eq!(counts, [4, 1, 1], "{xml}");
}

#[test]
fn a_file_that_stops_being_bitcode_is_worse_and_one_that_is_removed_is_not() {
    let project = Project::with_baseline();
    project.write("in/plain.bc", "");
    let run = project.matrix(&["--baseline", "base.json"]);
    assert!(run.status == 1 && run.printed().contains("worse: plain.bc to 22: unreadable"), "{run:?}");
    fs::remove_file(project.0.path().join("in/plain.bc")).unwrap();
    let run = project.matrix(&["--baseline", "base.json"]);
    assert!(run.status == 0 && run.printed().contains("no longer in the corpus: plain.bc"), "{run:?}");
}

#[test]
fn a_baseline_loads_with_a_byte_order_mark_and_crlf() {
    let project = Project::with_baseline();
    project.write("base.json", format!("\u{FEFF}{}", project.read("base.json").replace('\n', "\r\n")));
    let run = project.matrix(&["--baseline", "base.json"]);
    assert!(run.status == 0 && run.printed().contains("0 worse, 0 better, 4 the same"), "{run:?}");
}

#[rstest]
#[case(b"\xFF\xFE{\0}\0", "UTF-16")]
#[case(b"{\"version\": 99}", "format version 99")]
#[case(b"{\"version\": 1, \"files\": [", "line 1")]
#[case(b"{}", "missing field `version`")]
fn a_baseline_that_cannot_be_used_says_why(#[case] bytes: &[u8], #[case] cause: &str) {
    let project = Project::new();
    project.write("base.json", bytes);
    let run = project.matrix(&["--baseline", "base.json"]);
    assert!(run.status == 1 && run.stderr.contains("base.json") && run.stderr.contains(cause), "{run:?}");
}

#[rstest]
#[case("14=in", "not among the targets")]
#[case("7=in", "no opt and no llvm-dis")]
#[case("7", "14=/usr/lib/llvm-14/bin")]
fn a_wrong_llvm_flag_is_a_usage_error(#[case] value: &str, #[case] cause: &str) {
    let run = Project::new().matrix(&["--llvm", value]);
    assert!(run.status == 2 && run.stderr.contains(cause), "{run:?}");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    /// A project whose folder `llvm` has an `opt` of some version that runs a script on each file.
    fn with_opt(version: &str, script: &str) -> Project {
        let project = Project::new();
        project.write(
            "llvm/opt",
            format!("#!/bin/sh\n[ $1 = --version ] && exec echo LLVM version {version}\n{script}\n"),
        );
        fs::set_permissions(project.0.path().join("llvm/opt"), fs::Permissions::from_mode(0o755)).unwrap();
        project
    }

    #[test]
    fn llvm_is_given_each_output() {
        let run = with_opt("7.0.1", "[ $(head -c 2 $2) = BC ]").matrix(&["--llvm", "7=llvm"]);
        assert!(run.status == 0 && has_row(&run, &["verified", "by", "LLVM", "1", "0"]), "{run:?}");
    }

    #[rstest]
    #[case("echo Invalid record >&2; exit 1", "Invalid record")]
    #[case("echo warning: ignoring invalid debug info >&2", "warning: ignoring invalid debug info")]
    #[case("exec sleep 60", "opt: no answer in 2 s")]
    fn what_llvm_does_not_accept_is_rejected(#[case] script: &str, #[case] reason: &str) {
        let run = with_opt("7.0.1", script).matrix(&["--llvm", "7=llvm", "--timeout", "2"]);
        assert!(
            run.status == 1 && run.printed().contains(&format!("failed: plain.bc to 7: rejected: {reason}")),
            "{run:?}"
        );
    }

    #[test]
    fn another_release_is_no_judge() {
        let run = with_opt("14.0.6", "true").matrix(&["--llvm", "7=llvm"]);
        assert!(run.status == 2 && run.stderr.contains("holds LLVM 14"), "{run:?}");
    }

    #[test]
    fn names_stay_text_in_every_report() {
        let project = Project::new();
        project.copy("7/arithmetic.bc", "in/</script><img src=x>&\"\x1B[2J\n.bc");
        let run = project.matrix(&["--junit", "out.xml", "--html", "out.html", "--save", "base.json"]);
        let shown = "</script><img src=x>&\"\\u{1b}[2J\\n.bc";
        assert!(run.status == 0 && run.printed().contains(shown), "{run:?}");
        assert!(project.read("out.xml").contains("&lt;/script&gt;&lt;img src=x&gt;&amp;&quot;\\u{1b}[2J\\n.bc"));

        let page = project.read("out.html");
        let data = page.split_once("id=\"data\">").unwrap().1.split_once("</script>").unwrap().0;
        assert!(!data.contains('<'));
        assert_eq!(serde_json::from_str::<Value>(data).unwrap()["files"][0]["name"], shown);
        assert!(project.matrix(&["--baseline", "base.json"]).printed().contains("6 the same"));
    }
}
