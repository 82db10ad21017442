//! Finding LLVM, and having it verify.

use std::fs;

use rstest::rstest;

use crate::command::{Run, command};
use crate::project::{Project, assert_says, has_row};

#[rstest]
fn llvm_is_given_each_output_and_nothing_more_is_run(
    #[values("--llvm 7=llvm/7/bin", "--llvm 7=llvm/7", "--llvm-root llvm", "--llvm-root llvm/7")] flags: &str,
) {
    let project = Project::with_llvm(&["7"]);
    project.tool("7", "opt", "[ $(head -c 2 $2) = BC ] || exit 1");
    let run = project.run(&format!("matrix in --to 7,22 {flags}"));
    assert!(run.status == 0 && has_row(&run, &["verified", "by", "LLVM", "1", "0"]), "{run:?}");
    assert_eq!(run.stderr.contains("found no LLVM 22"), flags.contains("root"), "{run:?}");
    assert_eq!(project.calls(), "opt 7 -disable-output module.bc\n");
}

#[rstest]
#[case("echo Invalid record >&2; exit 1", "rejected: Invalid record")]
#[case("echo warning: ignoring invalid debug info >&2", "rejected: warning: ignoring invalid debug info")]
#[case("exec sleep 60", "timeout: opt: no answer in 2 s")]
fn what_llvm_does_not_accept_fails(#[case] script: &str, #[case] verdict: &str) {
    let project = Project::with_llvm(&["7"]);
    project.tool("7", "opt", script);
    let run = project.run("matrix in --to 7 --llvm 7=llvm/7 --timeout 2");
    assert_says(&run, 1, &format!("failed: sum.bc to 7: {verdict}"));
}

#[rstest]
#[case("--llvm 7=llvm/14", "holds LLVM 14")]
#[case("--llvm 14=llvm/14", "not among the targets")]
#[case("--llvm 7=llvm/7 --check compile", "--check compile needs llc")]
fn an_llvm_that_does_not_fit_is_a_usage_error(#[case] flags: &str, #[case] cause: &str) {
    let project = Project::with_llvm(&["7", "14"]);
    fs::remove_file(project.path("llvm/7/bin/llc")).unwrap();
    assert_says(&project.run(&format!("matrix in --to 7 {flags}")), 2, cause);
}

#[test]
fn a_release_is_known_by_its_tools_and_else_by_its_folder() {
    let project = Project::with_llvm(&["7", "14"]);
    fs::rename(project.path("llvm/7"), project.path("llvm/11")).unwrap();
    project.script("llvm/llvm-18.1/bin/opt", "echo Acme compiler");
    project.script("llvm/acme/bin/opt", "echo Acme compiler");
    project.script("llvm/22/bin/opt", "echo libLLVM.so: cannot open shared object file >&2; exit 127");
    let run = project.run("matrix in --llvm-root llvm");
    assert!(has_row(&run, &["file", "7", "14", "18"]), "{run:?}");
    assert_says(&run, 0, "acme/bin does not say which LLVM it is");
    assert_says(&run, 0, "22/bin/opt: libLLVM.so: cannot open");
}

#[test]
fn the_highest_version_of_a_release_is_taken_unless_one_is_named() {
    let project = Project::with_llvm(&["14"]);
    project.script("llvm/0/bin/opt", r#"[ "$1" = --version ] && exec echo LLVM version 14.0.6; exit 9"#);
    assert_says(&project.run("matrix in --llvm-root llvm"), 1, "exit status 9");
    assert_eq!(project.run("matrix in --llvm-root llvm --llvm 14=llvm/14").status, 0);
}

#[test]
fn auto_finds_tools_on_the_path_under_their_numbered_names() {
    let project = Project::with_llvm(&["3.4", "3.6"]);
    fs::create_dir(project.path("bin")).unwrap();
    std::os::unix::fs::symlink("../llvm/3.4/bin/opt", project.path("bin/opt-3.4")).unwrap();
    fs::rename(project.path("llvm/3.6/bin/opt"), project.path("bin/opt-3.6")).unwrap();
    let mut matrix = command(&["matrix", "in", "--to", "3.4,3.6", "--llvm", "auto", "--check", "verify"]);
    let path = format!("{}:{}", project.path("bin").display(), std::env::var("PATH").unwrap());
    let run = Run::of(matrix.current_dir(&project.0).env("PATH", path));
    assert!(has_row(&run, &["verified", "by", "LLVM", "1", "1"]), "{run:?}");
}

#[test]
fn a_tilde_that_the_shell_has_left_is_the_home_folder() {
    let project = Project::with_llvm(&["7"]);
    let mut matrix = command(&["matrix", ".", "--llvm", "7=~/llvm/7"]);
    let run = Run::of(matrix.current_dir(project.path("in")).env("HOME", project.0.path()));
    assert!(has_row(&run, &["verified", "by", "LLVM", "1"]), "{run:?}");
}
