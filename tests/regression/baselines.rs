use std::fs;

use rstest::rstest;
use serde_json::json;

use crate::command::bcshift_in;
use crate::project::{Project, assert_says, has_row};

#[test]
fn a_baseline_has_a_version_and_does_not_depend_on_threads() {
    let project = Project::with_baseline();
    let saved = project.json("base.json");
    assert_eq!((&saved["version"], &saved["files"][0]["cells"]["7"]["outcome"]), (&json!(2), &json!("refused")));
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

/// `a/k.bc` and `b/m.bc` convert to 7.
fn two_folders() -> Project {
    let project = Project::empty();
    project.copy("7/arithmetic.bc", "a/k.bc");
    project.copy("7/atomics.bc", "b/m.bc");
    project
}

fn spoil(project: &Project) {
    project.copy("22/obstacles.bc", "a/k.bc");
}

#[rstest]
fn rows_are_paired_however_the_corpus_is_spelled(
    #[values("a b", "a", "./b/../a/k.bc", ".")] saved: &str,
    #[values("./a ./b", "b/ a/", "HERE/a HERE/b", "a", "a/k.bc b", "HERE")] later: &str,
) {
    let project = two_folders();
    assert_eq!(project.run(&format!("matrix {saved} --to 7 --save base.json")).status, 0);
    spoil(&project);
    let later = later.replace("HERE", project.0.path().to_str().unwrap());
    assert_says(&project.run(&format!("matrix {later} --to 7 --baseline base.json")), 1, "k.bc to 7: refused, was");
}

#[test]
fn the_spelling_and_the_current_folder_change_no_byte_of_a_baseline() {
    let project = two_folders();
    project.run("matrix a b --to 7 --save one.json");
    project.run(&format!("matrix ./b/ {} --to 7 --save two.json", project.path("a").display()));
    bcshift_in(project.path("a"), &["matrix", ".", "../b", "--to", "7", "--save", "../three.json"]);
    assert_eq!(project.json("one.json")["files"][0]["name"], "a/k.bc");
    assert_eq!([project.read("two.json"), project.read("three.json")], [(); 2].map(|()| project.read("one.json")));
}

#[rstest]
#[case::the_baseline("base.json", "b/base.json", "matrix a --baseline b/base.json")]
#[case::the_corpus("a", "c", "matrix c --baseline base.json")]
fn rows_are_paired_after_a_move(#[case] from: &str, #[case] to: &str, #[case] line: &str) {
    let project = two_folders();
    project.run("matrix a --to 7 --save base.json");
    spoil(&project);
    fs::rename(project.path(from), project.path(to)).unwrap();
    assert_says(&project.run(&format!("{line} --to 7")), 1, "worse: k.bc to 7");
}

#[cfg(unix)]
#[test]
fn rows_are_paired_through_a_link() {
    let project = two_folders();
    project.run("matrix a b --to 7 --save base.json");
    spoil(&project);
    std::os::unix::fs::symlink("a", project.path("link")).unwrap();
    assert_says(&project.run("matrix link b --to 7 --baseline base.json"), 1, "1 worse, 0 better, 1 the same, 0 new");
}

#[rstest]
#[case("b --to 7", "matches no row")]
#[case("a --to 14", "matches no column")]
fn a_baseline_that_has_none_of_the_cells_fails_and_stays(#[case] arguments: &str, #[case] cause: &str) {
    let project = two_folders();
    project.run("matrix a --to 7 --save base.json");
    let saved = project.read("base.json");
    assert_says(&project.run(&format!("matrix {arguments} --baseline base.json --save base.json")), 1, cause);
    assert_eq!(project.read("base.json"), saved);
}

#[test]
fn another_output_is_named_and_passes() {
    let project = Project::empty();
    project.copy("regression/ledger-22.bc", "in/k.bc");
    project.matrix(&["--save", "base.json"]);
    project.copy("regression/ledger-fee-22.bc", "in/k.bc");
    let run = project.matrix(&["--baseline", "base.json"]);
    assert_says(&run, 0, "changed: k.bc to 22: unchanged: another output, from another input\n");
    assert_says(&run, 0, "0 worse, 0 better, 0 the same, 0 new, 2 changed\n");
}

#[test]
fn another_output_from_the_same_input_is_told_apart() {
    let project = Project::empty();
    project.copy("regression/ledger-14.bc", "in/k.bc");
    project.run("matrix in --to 15 --save base.json");
    let mut saved = project.json("base.json");
    saved["files"][0]["cells"]["15"]["output"] = json!("0000000000000000");
    project.write("base.json", saved.to_string());
    assert_says(&project.run("matrix in --to 15 --baseline base.json"), 0, "another output from the same input");
}

#[test]
fn one_more_loss_is_worse_and_one_fewer_is_not() {
    let project = Project::empty();
    let one = "define i32 @f(i32 %a) {\n  %b = or disjoint i32 %a, 1\n  ret i32 %b\n}\n";
    let two = format!("{one}define void @g() mustprogress {{\n  ret void\n}}\n");
    project.write("k.ll", one);
    assert!(has_row(&project.run("matrix k.ll --to 7 --save one.json"), &["k.ll", "dropped"]));
    project.write("k.ll", two);
    let run = project.run("matrix k.ll --to 7 --baseline one.json --save two.json");
    assert_says(&run, 1, "worse: k.ll to 7: dropped: newly dropped ");
    project.write("k.ll", one);
    assert_says(&project.run("matrix k.ll --to 7 --baseline two.json"), 0, "changed: k.ll to 7");
}

#[rstest]
#[case::one_folder("one-folder", "a", "1 the same")]
#[case::a_folder_more("one-folder", "b ./a", "1 the same, 1 new")]
#[case::two_folders("two-folders", "a b", "2 the same")]
fn a_baseline_of_version_1_still_opens(#[case] name: &str, #[case] folders: &str, #[case] counts: &str) {
    let project = two_folders();
    project.copy(&format!("regression/baseline-1-{name}.json"), "base.json");
    let line = format!("matrix {folders} --to 7 --baseline base.json");
    assert_says(&project.run(&line), 0, &format!("0 worse, 0 better, {counts}"));
    spoil(&project);
    assert_says(&project.run(&line), 1, "k.bc to 7: refused, was unchanged");
}
