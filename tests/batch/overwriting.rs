//! No command replaces a file by accident.

use rstest::rstest;

use crate::*;

fn two_files() -> Sandbox {
    let sandbox = Sandbox::with(&[
        ("in/a.bc", "22/arithmetic.bc"),
        ("in/b.bc", "14/atomics.bc"),
        ("in/old/a.bc", "3.2/atomics.bc"),
        ("elsewhere/a.bc", "3.2/atomics.bc"),
        ("elsewhere/elf.bc", "3.2/atomics.bc"),
        ("elf.o", "containers/elf.o"),
    ]);
    sandbox.write("notes.txt", "not a report");
    sandbox.write("list.txt", "in/a.bc\n");
    sandbox
}

#[rstest]
#[case::forgotten_name("convert --to 14 --out-dir out --report in/a.bc in/b.bc", "another kind of file")]
#[case::text("convert in/a.bc --to 14 -o x.bc --report notes.txt", "another kind of file")]
#[case::report_on_input("convert in --to 14 --out-dir out --report in/./a.bc", "is an input")]
#[case::report_on_single_input("convert in/a.bc --to 14 -o x.bc --report in/a.bc", "is an input")]
#[case::report_on_output("convert in --to 14 --out-dir out --report out/new/../a.bc", "written twice")]
#[case::report_on_single_output("convert in/a.bc --to 14 -o x --report x", "written twice")]
#[case::report_on_journal("convert in --to 14 --out-dir out --report out/.bcshift-journal", "written twice")]
#[case::report_on_list("convert --files-from list.txt --to 14 --out-dir out --report list.txt", "is an input")]
#[case::both_on_stdout("convert in/a.bc --to 14 -o - --report -", "written twice")]
#[case::output_on_reference("convert in/a.bc --to 14 --types-from in/b.bc -o in/b.bc", "is an input")]
#[case::inside_the_input("convert in --to 7 --out-dir in/old", "not written by bcshift")]
#[case::among_originals("convert in/a.bc --to 7 --out-dir elsewhere", "not written by bcshift")]
#[case::by_a_detour("convert in/a.bc --to 7 --out-dir new/../elsewhere", "not written by bcshift")]
#[case::html("matrix in --to 14 --html in/a.bc", "is an input")]
#[case::save("matrix --to 14 --save in/a.bc in/b.bc", "another kind of file")]
#[case::junit_and_html("matrix in --to 14 --junit x --html x", "written twice")]
#[case::dis("dis in/a.bc -o in/a.bc", "is an input")]
#[case::dis_on_other_bitcode("dis -o in/a.bc in/b.bc", "another kind of file")]
#[case::extract("extract elf.o -o elf.o", "is an input")]
fn it_is_refused_before_anything_is_written(#[case] command: &str, #[case] message: &str) {
    let sandbox = two_files();
    let before = sandbox.tree("");
    assert_mentions(&sandbox.run(command, 2).stderr, message);
    assert!(sandbox.tree("") == before);
}

#[test]
fn extract_replaces_its_own_files_and_no_others() {
    let sandbox = two_files();
    assert_mentions(&sandbox.run("extract elf.o --out-dir elsewhere", 1).stderr, "--overwrite");
    assert_eq!(releases(&sandbox.read("elsewhere/elf.bc")), ["3.2"]);
    sandbox.run("extract elf.o --out-dir elsewhere --overwrite", 0);
    sandbox.run("extract elf.o --out-dir elsewhere --to 7", 0);
    assert_eq!(releases(&sandbox.read("elsewhere/elf.bc")), ["7"]);
}

#[test]
fn overwrite_replaces_other_files_but_never_an_input() {
    let sandbox = two_files();
    sandbox.run("convert in/a.bc --to 7 --out-dir elsewhere --overwrite", 0);
    assert_eq!(releases(&sandbox.read("elsewhere/a.bc")), ["7"]);
    sandbox.run("convert in/a.bc --to 7 --out-dir in --overwrite", 2);
}

#[test]
fn an_output_stays_bcshifts_own_after_a_failure_and_without_the_journal() {
    let sandbox = two_files();
    let command = "convert in/a.bc --to 7 --out-dir out --report report.json";
    sandbox.run(command, 0);
    fs::remove_file(sandbox.path("out/.bcshift-journal")).unwrap();
    sandbox.run(command, 0);
    sandbox.write("in/a.bc", "");
    sandbox.run(command, 1);
    sandbox.write("in/a.bc", corpus("14/atomics.bc"));
    sandbox.run(command, 0);
    assert_eq!(sandbox.read("out/a.bc"), converted(&corpus("14/atomics.bc"), "7"));
}

#[test]
fn a_failing_run_is_not_saved_over_the_baseline_that_it_failed() {
    let sandbox = two_files();
    sandbox.run("matrix in --to 14 --save base.json", 0);
    let (command, baseline) = ("matrix in --to 14 --baseline base.json --save base.json", sandbox.read("base.json"));
    sandbox.write("in/c.bc", "");
    sandbox.run(command, 1);
    assert_eq!(sandbox.read("base.json"), baseline);
    sandbox.write("in/c.bc", corpus("14/atomics.bc"));
    sandbox.run(command, 0);
    assert_ne!(sandbox.read("base.json"), baseline);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[rstest]
    fn a_report_to_a_stream_joins_the_log(#[values("/dev/stdout", "/dev/stderr", "/dev/fd/3", "ci.log")] stream: &str) {
        let sandbox = two_files();
        sandbox.write("ci.log", "before\n");
        let convert = format!("\"$0\" convert -q in/a.bc --to 14 -o x.bc --report {stream}");
        let script = match stream {
            "/dev/stderr" => format!("{{ {convert}; echo after >&2; }} 2>> ci.log"),
            "/dev/fd/3" => format!("{{ {convert}; echo after >&3; }} 3>> ci.log"),
            _ => format!("{{ {convert}; echo after; }} >> ci.log"),
        };
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, command::PROGRAM]).current_dir(sandbox.path("")).status().unwrap();
        let log = String::from_utf8(sandbox.read("ci.log")).unwrap();
        assert!(log.starts_with("before\n{") && log.ends_with("}\nafter\n"), "{log}");
    }

    #[test]
    fn links_hide_no_input() {
        let sandbox = two_files();
        symlink("in", sandbox.path("link")).unwrap();
        symlink("x.bc", sandbox.path("dangling")).unwrap();
        assert_mentions(&sandbox.run("convert in/a.bc --to 7 --out-dir link", 2).stderr, "is an input");
        assert_mentions(&sandbox.run("convert in/a.bc --to 7 -o x.bc --report dangling", 2).stderr, "written twice");
    }

    #[rstest]
    fn a_program_stays_one_and_a_private_file_private(#[values(0o700, 0o600)] mode: u32) {
        let sandbox = two_files();
        fs::set_permissions(sandbox.path("elf.o"), fs::Permissions::from_mode(mode)).unwrap();
        sandbox.write("earlier", "");
        sandbox.run("convert elf.o --to 14 -o new", 0);
        sandbox.run("convert elf.o --to 14 -o earlier", 0);
        sandbox.run("convert elf.o --to 14 --out-dir out", 0);
        let mode_of = |name: &str| sandbox.path(name).metadata().unwrap().permissions().mode() & 0o777;
        assert_eq!([mode_of("new"), mode_of("out/elf.o"), mode_of("earlier") & 0o700], [mode; 3]);
    }
}
