//! `matrix --check run` and `bisect`, with real LLVM and with faults planted in it.
#![cfg(all(unix, feature = "cli"))]

use std::fs;
use std::os::unix::fs::{MetadataExt, symlink};
use std::path::Path;
use std::process::Command;

use rstest::rstest;

use crate::command::{Run, bcshift};
use crate::llvm::{RELEASES, root};

const PROGRAMS: [&str; 5] = ["classes", "floats", "integers", "pointers", "threads"];

/// A root with the releases that CI installs, whatever else the machine has.
fn releases() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for release in RELEASES {
        symlink(root().join(release), folder.path().join(release)).unwrap();
    }
    folder
}

fn running(releases: impl AsRef<Path>, arguments: &[&str]) -> Run {
    bcshift(&[arguments, &["--llvm-root", releases.as_ref().to_str().unwrap(), "--check", "run"]].concat())
}

fn has_line(run: &Run, line: &str) -> bool {
    run.printed().lines().any(|own| own.split_whitespace().eq(line.split(' ')))
}

#[test]
#[ignore = "needs LLVM"]
fn every_program_has_the_same_result_under_every_release() {
    let releases = releases();
    let baseline = releases.path().join("baseline.json");
    let files = PROGRAMS.map(|name| format!("corpus/22/{name}.bc"));
    let matrix = |flag| {
        let flags = ["matrix", "--to", "3.8,7,14,22", flag, baseline.to_str().unwrap()];
        running(&releases, &[&flags[..], &files.each_ref().map(String::as_str)].concat())
    };
    let run = matrix("--save");
    assert!(run.status == 0 && has_line(&run, "run with the right result 5 5 5 5"), "{run:?}");
    let run = matrix("--baseline");
    assert!(run.status == 0 && run.printed().contains("nothing has changed for them: 20"), "{run:?}");
}

#[rstest]
#[case::miscompile(
    r#""$BIN/llvm-dis" optimized.bc -o - | sed 's/ = lshr / = shl /' | "$BIN/llvm-as" -o wrong.bc && mv wrong.bc optimized.bc"#,
    "different: line ",
    "60"
)]
#[case::crash("kill -SEGV $$", "llc-crash: llc: signal 11", "60")]
#[case::hang("sleep 600", "timeout: llc: no answer in 8 s", "8")]
#[case::failed_link(
    r#""$BIN/llvm-dis" optimized.bc -o - | sed 's/@printf/@absent/' | "$BIN/llvm-as" -o wrong.bc && mv wrong.bc optimized.bc"#,
    "link-error: ",
    "60"
)]
#[ignore = "needs LLVM"]
fn a_fault_in_one_back_end_is_caught_and_named(#[case] fault: &str, #[case] verdict: &str, #[case] timeout: &str) {
    let releases = releases();
    let real = root().join("14/bin");
    let planted = releases.path().join("14/bin");
    fs::remove_file(releases.path().join("14")).unwrap();
    fs::create_dir_all(&planted).unwrap();
    symlink(real.join("opt"), planted.join("opt")).unwrap();
    let wrapper = format!("#!/bin/sh\nBIN='{}'\n{fault}\nexec \"$BIN/llc\" \"$@\"\n", real.display());
    fs::write(planted.join("wrapper"), wrapper).unwrap();
    // A file that any thread's new child has open for writing cannot be started, so another process writes it.
    assert!(Command::new("install").args(["wrapper", "llc"]).current_dir(&planted).status().unwrap().success());

    let run = running(&releases, &["matrix", "corpus/22/integers.bc", "--to", "7,14", "--timeout", timeout]);
    assert!(run.status == 1 && run.printed().contains(&format!("failed: integers.bc to 14: {verdict}")), "{run:?}");
    assert!(has_line(&run, "run with the right result 1 0"), "{run:?}");
}

#[test]
#[ignore = "needs LLVM"]
fn bisect_finds_the_release_whose_optimizer_forgets_that_malloc_sets_errno() {
    let run = running(releases(), &["bisect", "corpus/regression/errno.ll"]);
    for text in ["The outcome changes between 7 and 14.", "-errno 12\n      +errno 0\n", "the change is in LLVM"] {
        assert!(run.status == 0 && run.printed().contains(text), "{run:?}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn each_module_of_a_container_is_compiled() {
    let files = ["gnu.a", "elf.o", "split.bc", "index.bc"].map(|name| format!("corpus/containers/{name}"));
    let llvm = format!("22={}", root().join("22").display());
    let flags = ["matrix", "--llvm", &llvm, "--check", "compile"];
    let run = bcshift(&[&flags[..], &files.each_ref().map(String::as_str)].concat());
    assert!(run.status == 0 && has_line(&run, "compiled by LLVM 3"), "{run:?}");
}

#[test]
#[ignore = "needs LLVM"]
fn a_module_for_a_machine_that_llvm_does_not_know_is_still_verified() {
    let llvm = format!("14={}", root().join("14").display());
    let run = bcshift(&["matrix", "corpus/gpu/air-22.bc", "--to", "metal", "--llvm", &llvm]);
    assert!(run.status == 0 && has_line(&run, "verified by LLVM 1"), "{run:?}");
}

#[test]
#[ignore = "needs LLVM"]
fn the_interpreter_can_be_the_driver() {
    let run = running(releases(), &["matrix", "corpus/22/integers.bc", "--to", "14,22", "--exec", "{bin}/lli {file}"]);
    assert!(run.status == 0 && has_line(&run, "run with the right result 1 1"), "{run:?}");
}

/// The page opens on the first cell that fails.
#[test]
#[ignore = "needs LLVM and Chromium"]
fn a_browser_shows_the_differing_output_and_a_file_s_name_as_text() {
    let releases = releases();
    let folder = tempfile::tempdir().unwrap();
    let [file, page, profile] = ["<i>.ll", "page.html", "profile"].map(|name| folder.path().join(name));
    fs::copy("corpus/regression/errno.ll", &file).unwrap();
    let run = running(&releases, &["matrix", file.to_str().unwrap(), "--to", "7,14", "--html", page.to_str().unwrap()]);
    assert_eq!(run.status, 1, "{run:?}");

    let mut browser = Command::new("chromium");
    browser.args(["--headless", "--disable-gpu", "--disable-background-networking", "--disable-component-update"]);
    browser.args(["--disable-quic", "--disable-sync", "--no-first-run"]);
    // Chromium does not start as root with its sandbox.
    browser.args((fs::metadata(&page).unwrap().uid() == 0).then_some("--no-sandbox"));
    let drawn =
        Run::of(browser.arg(format!("--user-data-dir={}", profile.display())).arg("--dump-dom").arg(&page)).text();
    for text in ["The run fails in 1 cell.", "<h2>&lt;i&gt;.ll</h2>", "<del>-errno 12</del><ins>+errno 0</ins>", " ✓<"]
    {
        assert!(drawn.contains(text), "{text} is not in {drawn}");
    }
}
