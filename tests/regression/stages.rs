//! `--check` and `--exec`. tests/conformance has the same with real LLVM.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use rstest::rstest;

use crate::command::{Run, bcshift_in};
use crate::project::{Project, assert_says, has_row};

const MATRIX: &str = "matrix in --to 7,14";
const BOTH_RUN: [&str; 7] = ["run", "with", "the", "right", "result", "1", "1"];

fn project() -> Project {
    Project::with_llvm(&["7", "14"])
}

fn exec(project: &Project, command: &str, flags: &[&str]) -> Run {
    bcshift_in(&project.0, &[&["matrix", "in", "--to", "7,14", "--exec", command], flags].concat())
}

#[rstest]
#[case("optimize", "opt 7 -O3 module.bc -o optimized.bc\n")]
#[case("compile", "opt 7 -O3 module.bc -o optimized.bc\nllc 7 -O3 optimized.bc -o program.s\n")]
fn a_stage_includes_those_before_it_and_no_more(#[case] stage: &str, #[case] calls: &str) {
    let project = project();
    assert_eq!(project.run(&format!("matrix in --to 7 --llvm-root llvm --check {stage} -O3")).status, 0);
    assert_eq!(project.calls(), format!("opt 7 -disable-output module.bc\n{calls}"));
}

#[test]
fn programs_that_agree_pass_and_leave_no_file() {
    let project = project();
    project.program("7", "echo one; echo two; echo litter > here; mktemp > /dev/null; exit 3");
    project.program("14", "[ -e here ] || echo one; echo two; : > here; exit 3");
    let run = project.run_programs(MATRIX);
    assert!(run.status == 0 && has_row(&run, &BOTH_RUN), "{run:?}");
    assert!(!project.path("here").exists() && fs::read_dir(project.path("tmp")).unwrap().next().is_none());
}

#[rstest]
#[case("opt", "[ $1 = -O2 ] && kill -SEGV $$", "opt-crash: opt: signal 11 (SIGSEGV)")]
#[case("llc", "echo LLVM ERROR: Cannot select >&2; exit 1", "llc-crash: LLVM ERROR: Cannot select")]
#[case("llc", "sleep 60", "timeout: llc: no answer in 2 s")]
#[case("llc", "exit 0", "link-error: cp:")]
#[case("program", "sleep 60", "timeout: program: no answer in 2 s")]
#[case("program", "echo one; echo 2", "different: line 2 of its output is not that of the input under LLVM 14")]
#[case("program", "echo one; echo two; echo oh >&2", "different: line 1 of its standard error is not")]
#[case(
    "program",
    "echo one; echo two; exit 4",
    "different: it ends with exit status 4, and the input under LLVM 14 at -O0 with"
)]
#[case("program", "kill -ILL $$", "different: it ends with signal 4 (SIGILL), and")]
fn each_failure_has_its_own_outcome(#[case] culprit: &str, #[case] script: &str, #[case] verdict: &str) {
    let project = project();
    match culprit {
        "program" => project.program("7", script),
        tool => project.tool("7", tool, script),
    }
    let run = project.run_programs(&format!("{MATRIX} --timeout 2"));
    assert_says(&run, 1, &format!("failed: sum.bc to 7: {verdict}"));
    assert!(has_row(&run, &["run", "with", "the", "right", "result", "0", "1"]), "{run:?}");
}

#[test]
fn a_program_that_prints_without_end_is_stopped() {
    let project = project();
    project.program("7", "exec yes");
    assert_says(&project.run_programs(MATRIX), 1, "to 7: timeout: program: stopped after printing 64 MiB");
}

#[test]
fn the_input_is_run_unoptimized_by_its_own_release_or_else_the_newest() {
    let project = Project::with_llvm(&["7", "14", "18", "22"]);
    let unoptimized = || -> Vec<String> {
        project.calls().lines().filter(|call| call.contains("-O0")).map(|call| call[..6].into()).collect()
    };
    project.run_programs("matrix in --to 7,18");
    assert_eq!(unoptimized(), ["opt 14", "llc 14"]);
    fs::remove_dir_all(project.path("llvm/14")).unwrap();
    project.run_programs("matrix in --to 7,18");
    assert_eq!(unoptimized(), ["opt 22", "llc 22"]);
}

#[rstest]
#[case("echo $$", "the input under LLVM 14 at -O0 gives another result each time")]
#[case("sleep 60", "the input under LLVM 14 at -O0 gives no result: program: no answer")]
fn an_input_without_one_result_passes_nothing(#[case] script: &str, #[case] cause: &str) {
    let project = project();
    project.program("14", script);
    assert_says(&project.run_programs("matrix in --to 7 --timeout 2"), 1, &format!("to 7: uncompared: {cause}"));
}

#[test]
fn a_library_is_only_compiled_and_a_run_in_which_nothing_runs_fails() {
    let project = project();
    project.copy("regression/ledger-14.bc", "in/library.bc");
    let run = project.run_programs(MATRIX);
    assert!(
        run.status == 0 && has_row(&run, &["compiled", "by", "LLVM", "1", "1"]) && has_row(&run, &BOTH_RUN),
        "{run:?}"
    );
    let run = project.run_programs("matrix in/library.bc --to 7");
    assert_says(&run, 1, "no output could be run; library.bc: not run: it has no main");
}

#[test]
fn a_missing_back_end_is_no_crash() {
    let project = project();
    project.tool("7", "llc", "echo llc: error: unable to get target for it >&2; exit 1");
    let run = project.run_programs(MATRIX);
    assert!(run.status == 0 && has_row(&run, &["optimized", "by", "LLVM", "1", "0"]), "{run:?}");
}

#[rstest]
fn the_command_reproduces_the_cell_whatever_the_file_is_named(
    #[values("in/it's $(here) `x`; &.bc", "in/-\n\u{1b}%s\\.bc")] name: &str,
) {
    let project = project();
    fs::rename(project.path("in/sum.bc"), project.path(name)).unwrap();
    project.program("7", "cat module.bc | head -c 2; exit 5");
    let again = project.reproduce(&project.run_programs(MATRIX));
    assert_eq!((again.status, again.printed(), again.stderr.as_str()), (5, "BC", ""));
}

#[test]
fn the_command_reproduces_a_failure_in_an_archive() {
    let project = Project::with_llvm(&["14"]);
    project.copy("containers/gnu.a", "lib.a");
    project.tool("14", "llc", "echo cannot select >&2; exit 6");
    let run = project.run("matrix lib.a --to 14 --llvm-root llvm --check compile --pointers uniform");
    assert_says(&run, 1, "in the member ");
    assert_says(&run, 1, "--pointers uniform");
    assert_says(&project.reproduce(&run), 6, "cannot select");
}

#[test]
fn what_a_program_prints_stays_text_in_every_report() {
    let project = project();
    project.program("7", r#"echo one; printf '</script><b>&]]>\033[2J\377\n'"#);
    let run = project.run_programs(&format!("{MATRIX} --junit out.xml --html out.html"));
    let shown = r"+</script><b>&]]>\u{1b}[2J\xff";
    assert_says(&run, 1, &format!("    @@ output, line 1 @@\n     one\n    -two\n    {shown}\n"));
    let xml = project.read("out.xml");
    assert!(xml.contains(r#"type="different""#) && xml.contains("-two\n+&lt;/script&gt;&lt;b&gt;&amp;]]&gt;"), "{xml}");
    assert_eq!(project.page_data("out.html")["files"][0]["cells"]["7"]["check"]["difference"][3], shown);
}

#[rstest]
#[case::after_its_end("sleep 60 & echo $! > PID")]
#[case::after_its_time("sleep 60 & echo $! > PID; wait")]
#[cfg_attr(target_os = "linux", case::as_a_daemon("setsid sh -c 'echo $$ > PID; exec sleep 60' & sleep 1"))]
fn no_process_is_left_behind(#[case] script: &str) {
    let project = project();
    project.program("7", &script.replace("PID", project.path("pid").to_str().unwrap()));
    assert_eq!(project.run_programs(&format!("{MATRIX} --timeout 2")).status, 1);
    assert!(project.has_ended("pid"));
}

#[test]
fn a_signal_ends_the_programs_too_and_nothing_is_saved() {
    let project = project();
    project.program("7", &format!("echo $$ > {0}.new; mv {0}.new {0}; exec sleep 60", project.path("pid").display()));
    let mut matrix = project.running("matrix in --to 7 --save base.json").stdout(Stdio::null()).spawn().unwrap();
    while !project.path("pid").exists() {
        assert_eq!(matrix.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill {}", matrix.id())]).status().unwrap();
    assert_eq!(matrix.wait().unwrap().signal(), Some(15));
    assert!(project.has_ended("pid") && !project.path("base.json").exists());
    assert!(fs::read_dir(project.path("tmp")).unwrap().next().is_none());
}

#[test]
fn only_cells_whose_output_or_tools_have_changed_are_run_again() {
    let project = project();
    let tools_used = |flags: &str| {
        let run = project.run_programs(&format!("{MATRIX} --baseline base.json --save base.json {flags}"));
        assert!(run.status == 0 && has_row(&run, &BOTH_RUN), "{run:?}");
        let calls = project.calls();
        ["llc 7 -O2", "llc 14 -O2"].map(|call| calls.contains(call))
    };
    project.run_programs(&format!("{MATRIX} --save base.json"));
    project.calls();
    assert_eq!(tools_used(""), [false, false]);
    assert_eq!(tools_used("--rerun"), [true, true]);
    project.tool("7", "llc", "true");
    assert_eq!(tools_used(""), [true, false]);
    project.write("llvm/7/lib/libLLVM-7.so", "");
    assert_eq!(tools_used(""), [true, false]);
    project.tool("14", "llc", "true");
    assert_eq!(tools_used(""), [true, true], "the input's result may have changed");
    project.copy("14/floats.bc", "in/sum.bc");
    project.run_programs(&format!("{MATRIX} --baseline base.json"));
    assert!(project.calls().contains("llc 7 -O2"));
}

#[test]
fn another_result_than_the_baseline_s_is_worse_even_if_all_releases_agree() {
    let project = project();
    project.run_programs(&format!("{MATRIX} --save base.json"));
    project.program("7", "echo three");
    project.program("14", "echo three");
    let run = project.run_programs(&format!("{MATRIX} --baseline base.json --rerun"));
    assert_says(&run, 1, "worse: sum.bc to 14: unchanged: its exit status or output is not the baseline's");
}

#[test]
fn a_known_failure_passes_until_it_is_another() {
    let project = project();
    project.program("7", "echo wrong");
    assert_eq!(project.run_programs(&format!("{MATRIX} --save base.json")).status, 1);
    let against = format!("{MATRIX} --baseline base.json");
    assert_says(&project.run_programs(&format!("{against} --rerun")), 0, "0 worse, 0 better, 2 the same");
    assert_says(&project.run(&against), 0, "0 worse, 0 better, 2 the same");
    project.tool("7", "llc", "exit 1");
    assert_says(&project.run_programs(&against), 1, "worse: sum.bc to 7: llc-crash, was different");
    project.tool("7", "llc", "true");
    project.program("7", "echo one; echo two");
    assert_says(&project.run_programs(&against), 0, "0 worse, 1 better");
}

#[test]
fn a_program_that_is_no_longer_run_is_worse() {
    let project = project();
    project.run_programs(&format!("{MATRIX} --save base.json"));
    project.tool("7", "llc", "echo No available targets >&2; exit 1");
    assert_says(&project.run_programs(&format!("{MATRIX} --baseline base.json")), 1, "it is no longer run");
}

#[test]
fn a_driver_needs_no_llvm_and_is_held_against_its_own_result_for_the_input() {
    let project = Project::with_llvm(&[]);
    project.write("my driver.sh", r#"head -c 2 "$2"; echo "warning for $1" >&2"#);
    let run = exec(&project, "sh 'my driver.sh' {target}", &[]);
    assert!(run.status == 0 && has_row(&run, &BOTH_RUN), "{run:?}");
    let run = exec(&project, "echo --release={release} {}", &[]);
    assert_says(&run, 1, "to 7: different: line 1 of its output is not that of the input\n");
    assert_says(&run, 1, "    ---release=14 module.bc\n    +--release=7 module.bc\n");
}

#[rstest]
#[case("false", "rejected: false: exit status 1")]
#[case("sh -c 'echo bad module >&2; exit 3'", "rejected: bad module")]
#[case("./absent-{target}", "rejected: absent-7: cannot be started")]
fn a_driver_that_turns_everything_down_passes_nothing(#[case] command: &str, #[case] verdict: &str) {
    assert_says(&exec(&Project::with_llvm(&[]), command, &[]), 1, &format!("to 7: {verdict}"));
}

#[test]
fn a_conversion_stands_in_for_an_input_that_the_driver_cannot_read() {
    let project = Project::with_llvm(&[]);
    project.copy("22/integers.bc", "in/sum.bc");
    project.script("driver", r#"[ $1 = 22 ] && exit 1; echo $1"#);
    assert_says(
        &exec(&project, "./driver {release}", &[]),
        1,
        "to 7: different: line 1 of its output is not that of the output for 14",
    );
}

#[rstest]
#[case("sh {object}", "echo one; echo two")]
#[case("sh {bin}/program {file}", "echo one; echo two")]
#[case("env {program} one", "echo $1; echo two")]
fn a_driver_gets_what_it_names(#[case] command: &str, #[case] program: &str) {
    let project = project();
    project.program("7", program);
    let linker: &[&str] = if command.contains("{program}") { &["--linker", "./linker"] } else { &[] };
    let run = exec(&project, command, &[&["--llvm-root", "llvm"], linker].concat());
    assert!(run.status == 0 && has_row(&run, &BOTH_RUN), "{run:?}");
}

#[test]
fn a_changed_driver_is_run_again() {
    let project = Project::with_llvm(&[]);
    project.write("driver.sh", "echo fine");
    exec(&project, "sh driver.sh", &["--save", "base.json"]);
    assert_says(&exec(&project, "sh driver.sh", &["--baseline", "base.json"]), 0, "not checked again");
    project.write("driver.sh", "exit 1");
    assert_says(&exec(&project, "sh driver.sh", &["--baseline", "base.json"]), 1, "2 worse");
}

#[test]
fn a_pipe_is_not_taken_for_an_argument() {
    assert_says(&exec(&Project::empty(), "cat {file} | wc", &[]), 2, "no shell runs the command");
}
