//! Interrupted batches, and `--resume`.

use std::process::Stdio;
use std::time::Duration;

use rstest::rstest;

use crate::*;

const RESUME: &str = "convert in --to 7 --out-dir out --resume --report report.json";

fn after_one_run() -> Sandbox {
    let sandbox = Sandbox::with(&[("in/one.bc", "22/arithmetic.bc"), ("in/two.bc", "22/integers.bc")]);
    sandbox.run(RESUME, 0);
    sandbox
}

#[test]
fn a_killed_run_resumes_to_the_same_tree() {
    let (sandbox, module) = (Sandbox::with(&[]), corpus("22/classes.bc"));
    (0..60).for_each(|number| sandbox.write(&format!("in/{}/{number}.bc", number % 7), &module));
    sandbox.run("convert in --to 7,18 --out-dir whole", 0);

    let command = "convert in --to 7,18 --out-dir out -j 2";
    let mut child = sandbox.command(command).stderr(Stdio::null()).spawn().unwrap();
    while !sandbox.path("out/7/1").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let whole = sandbox.tree("whole");
    for (name, bytes) in sandbox.tree("out").iter().filter(|(name, _)| name.ends_with(".bc")) {
        assert!(*bytes == whole[name], "{name} is incomplete");
    }

    assert_mentions(&sandbox.run(&format!("{command} --resume"), 0).stderr, "up to date");
    assert!(sandbox.tree("out") == whole);
}

#[test]
fn a_skipped_file_is_left_alone_and_keeps_its_findings() {
    let sandbox = after_one_run();
    let modified = || sandbox.path("out/two.bc").metadata().unwrap().modified().unwrap();
    let (before, report) = (modified(), String::from_utf8(sandbox.read("report.json")).unwrap());
    assert_mentions(&sandbox.run(RESUME, 0).stderr, "to 7: 2 up to date");
    assert_eq!(modified(), before);
    assert_mentions(&report, "\"dropped\"");
    assert_eq!(sandbox.read("report.json"), report.replace("\"converted\"", "\"up-to-date\"").as_bytes());
}

#[rstest]
#[case::input(|sandbox: &Sandbox| sandbox.write("in/one.bc", corpus("14/atomics.bc")))]
#[case::output(|sandbox: &Sandbox| sandbox.write("out/one.bc", "edited"))]
#[case::deletion(|sandbox: &Sandbox| fs::remove_file(sandbox.path("out/one.bc")).unwrap())]
fn a_change_is_noticed(#[case] change: fn(&Sandbox)) {
    let sandbox = after_one_run();
    change(&sandbox);
    assert_mentions(&sandbox.run(RESUME, 0).stderr, "1 converted, 1 up to date");
    assert_eq!(sandbox.read("out/one.bc"), converted(&sandbox.read("in/one.bc"), "7"));
}

#[test]
fn another_target_is_noticed() {
    let sandbox = after_one_run();
    assert_mentions(&sandbox.run("convert in --to 14 --out-dir out --resume", 0).stderr, "to 14: 2 converted");
    assert_eq!(releases(&sandbox.read("out/one.bc")), ["14"]);
}

#[test]
fn a_cut_journal_and_a_temporary_file_are_cleared_up() {
    let sandbox = after_one_run();
    let (whole, journal) = (sandbox.tree("out"), sandbox.read("out/.bcshift-journal"));
    sandbox.write("out/.bcshift-journal", &journal[..journal.len() - 10]);
    sandbox.write("out/.bcshift-part-x", "half a file");
    assert_mentions(&sandbox.run(RESUME, 0).stderr, "1 converted, 1 up to date");
    assert!(sandbox.tree("out") == whole);
}

#[test]
fn a_journal_of_another_version_is_ignored() {
    let sandbox = after_one_run();
    let journal = String::from_utf8(sandbox.read("out/.bcshift-journal")).unwrap();
    sandbox.write("out/.bcshift-journal", journal.replace("\"version\":1", "\"version\":2"));
    assert_mentions(&sandbox.run(RESUME, 0).stderr, "to 7: 2 converted");
}

#[test]
fn another_file_to_take_types_from_is_noticed() {
    let (sandbox, typed) = (Sandbox::with(&[]), corpus("14/pointers.bc"));
    let opaque = converted(&typed, "22");
    let mut uniform = options("14");
    uniform.pointers = bcshift::Pointers::Uniform;
    sandbox.write("in/p.bc", &opaque);
    // The two have one source file name.
    let outputs = [typed, bcshift::convert(&opaque, &uniform).unwrap().bytes].map(|library| {
        sandbox.write("lib.bc", library);
        assert_mentions(
            &sandbox.run("convert in --to 14 --types-from lib.bc --out-dir out --resume", 0).stderr,
            "1 converted",
        );
        sandbox.read("out/p.bc")
    });
    assert!(outputs[0] != outputs[1]);
}

#[cfg(unix)]
#[test]
fn runs_that_share_a_folder_keep_each_others_records() {
    let sandbox = Sandbox::with(&[("first.bc", "22/arithmetic.bc"), ("second.bc", "22/integers.bc")]);
    // Reading a pipe holds the first run up until the second has finished.
    assert!(Command::new("mkfifo").arg(sandbox.path("slow.bc")).status().unwrap().success());
    let mut first = sandbox.command("convert first.bc slow.bc --to 7 --out-dir out -q -j 1").spawn().unwrap();
    while !sandbox.path("out/first.bc").exists() && first.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    sandbox.run("convert second.bc --to 7 --out-dir out", 0);
    fs::write(sandbox.path("slow.bc"), corpus("22/arithmetic.bc")).unwrap();
    assert!(first.wait().unwrap().success());
    let run = sandbox.run("convert first.bc second.bc --to 7 --out-dir out --resume", 0);
    assert_mentions(&run.stderr, "to 7: 2 up to date");
}
