//! `convert --out-dir`.

use rstest::rstest;
use serde_json::Value;

use crate::*;

fn two_folders() -> Sandbox {
    Sandbox::with(&[("in/a/x.bc", "22/arithmetic.bc"), ("in/b/x.bc", "14/atomics.bc")])
}

#[test]
fn a_tree_is_mirrored_and_bitcode_is_found_by_content() {
    let sandbox = Sandbox::with(&[
        ("in/deep/er/module", "22/arithmetic.bc"),
        ("in/lib.a", "containers/gnu.a"),
        ("in/embedded.o", "containers/elf.o"),
        ("in/native.o", "containers/native.o"),
    ]);
    sandbox.write("in/notes.bc", "not bitcode");
    let run = sandbox.run("convert in --to 7 --out-dir out", 0);
    assert_eq!(sandbox.outputs("out"), ["deep/er/module", "embedded.o", "lib.a"]);
    assert_eq!(sandbox.read("out/deep/er/module"), converted(&corpus("22/arithmetic.bc"), "7"));
    assert_mentions(&run.stderr, "to 7: 3 converted");
    assert_mentions(&run.stderr, "notes.bc: skipped");
    assert_mentions(&run.stderr, "skipped 2 files with no bitcode");
}

#[test]
fn each_of_several_targets_gets_a_folder() {
    let sandbox = two_folders();
    sandbox.run("convert in --to 3.8,llvm-18,18 --out-dir out", 0);
    assert_eq!(sandbox.outputs("out"), ["18/a/x.bc", "18/b/x.bc", "3.8/a/x.bc", "3.8/b/x.bc"]);
    for target in ["3.8", "18"] {
        assert_eq!(sandbox.read(&format!("out/{target}/b/x.bc")), converted(&corpus("14/atomics.bc"), target));
    }
}

#[test]
fn the_tree_does_not_depend_on_the_threads() {
    let sandbox = two_folders();
    let one = sandbox.run("convert in --to 7,18 --out-dir one -j 1", 0);
    let four = sandbox.run("convert in --to 7,18 --out-dir four -j 4", 0);
    assert_eq!((sandbox.tree("one"), one.stderr), (sandbox.tree("four"), four.stderr));
}

#[test]
fn bad_files_do_not_stop_the_rest_and_are_all_in_the_report() {
    let sandbox = Sandbox::with(&[("in/good.bc", "22/arithmetic.bc"), ("in/index.bc", "containers/index.bc")]);
    sandbox.write("in/cut.bc", &corpus("22/arithmetic.bc")[..200]);
    sandbox.write("in/cut-later.bc", &corpus("22/arithmetic.bc")[..400]);
    let run = sandbox.run("convert in missing.bc --to 7,22 --out-dir out --report report.json", 1);
    assert_eq!(sandbox.outputs("out"), ["22/good.bc", "22/index.bc", "7/good.bc"]);
    assert_mentions(&run.stderr, "to 7: 1 converted, 1 refused, 3 failed");
    assert_mentions(&run.stderr, "2 files  malformed bitcode");

    let report: Value = serde_json::from_slice(&sandbox.read("report.json")).unwrap();
    assert_eq!(report["version"], 1);
    let entries = report["entries"].as_array().unwrap();
    let statuses = |target: &str| -> Vec<_> {
        entries.iter().filter(|entry| entry["target"] == target).map(|entry| entry["status"].clone()).collect()
    };
    assert_eq!(statuses("7"), ["failed", "failed", "converted", "refused", "failed"]);
    assert_eq!(statuses("22"), ["failed", "failed", "converted", "converted", "failed"]);
    assert_eq!(entries[6]["findings"][0]["since"], "20");
    assert_mentions(entries[0]["error"].as_str().unwrap(), "truncated");
}

#[test]
fn an_output_that_cannot_be_written_fails_alone() {
    let sandbox = two_folders();
    sandbox.write("out/a", "a file where a folder is needed");
    assert_mentions(&sandbox.run("convert in --to 7 --out-dir out", 1).stderr, "1 converted, 1 failed");
    assert_eq!(releases(&sandbox.read("out/b/x.bc")), ["7"]);
}

#[rstest]
#[case::two_files("convert in/a/x.bc in/b/x.bc --to 7 --out-dir out", "would both land on")]
#[case::two_folders("convert in/a in/b --to 7 --out-dir out", "would both land on")]
#[case::in_place("convert in --to 7 --out-dir in", "would be overwritten")]
#[case::folder_to_file("convert in --to 7 -o out", "--out-dir")]
#[case::two_targets_to_file("convert in/a/x.bc --to 7,8 -o out", "--out-dir")]
#[case::standard_input("convert - --to 7 --out-dir out", "standard input")]
fn a_mistake_is_refused_before_anything_is_written(#[case] command: &str, #[case] message: &str) {
    let sandbox = two_folders();
    let before = sandbox.tree("");
    assert_mentions(&sandbox.run(command, 2).stderr, message);
    assert_eq!(sandbox.tree(""), before);
}

#[test]
fn one_file_named_twice_is_converted_once() {
    let run = two_folders().run("convert in/a/x.bc in/b/../a/x.bc in/a --to 7 --out-dir out", 0);
    assert_mentions(&run.stderr, "to 7: 1 converted");
}

#[test]
fn an_output_folder_inside_the_input_is_not_searched() {
    let sandbox = two_folders();
    for _ in 0..2 {
        sandbox.run("convert in --to 7 --out-dir in/out", 0);
    }
    assert_eq!(sandbox.outputs("in/out"), ["a/x.bc", "b/x.bc"]);
}

#[test]
fn a_folder_without_bitcode_is_an_error() {
    let sandbox = Sandbox::with(&[("in/native.o", "containers/native.o")]);
    assert_mentions(&sandbox.run("convert in --to 7 --out-dir out", 1).stderr, "nothing to convert");
}

#[rstest]
#[case::clean(b"in/a/x.bc\nin/b/x.bc\n".to_vec())]
#[case::notepad("\u{FEFF}in/a/x.bc\r\n\r\nin/b/x.bc".into())]
#[case::padded(b"\n  in/a/x.bc \t\n \n./in/b/x.bc\r".to_vec())]
#[case::powershell("\u{FEFF}in/a/x.bc\r\nin/b/x.bc\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect())]
fn a_list_is_read_however_it_was_saved(#[case] list: Vec<u8>) {
    let sandbox = two_folders();
    sandbox.write("list.txt", list);
    sandbox.run("convert --files-from list.txt --to 7 --out-dir out", 0);
    assert_eq!(sandbox.outputs("out"), ["in/a/x.bc", "in/b/x.bc"]);
}

#[rstest]
#[case("in/a/x.bc", "", "in/a/x.bc")]
#[case("in/a/x.bc", " --root in", "a/x.bc")]
#[case("in/b/../a", " --root ./in/", "a/x.bc")]
#[case("", " --root in in/a/x.bc", "a/x.bc")]
fn the_place_of_an_input_does_not_depend_on_the_others(#[case] list: &str, #[case] flags: &str, #[case] place: &str) {
    let sandbox = two_folders();
    sandbox.write("list.txt", list);
    sandbox.run(&format!("convert --files-from list.txt --to 7 --out-dir out{flags}"), 0);
    assert_eq!(sandbox.outputs("out"), [place]);
}

#[test]
fn an_input_outside_the_root_is_wrong_usage() {
    let sandbox = two_folders();
    sandbox.write("list.txt", "in/a/x.bc\nin/b/x.bc");
    let run = sandbox.run("convert --files-from list.txt --root in/a --to 7 --out-dir out", 2);
    assert_mentions(&run.stderr, "in/b/x.bc is outside in/a");
    assert!(!sandbox.path("out").exists());
}

#[test]
fn an_empty_list_is_a_success() {
    let sandbox = two_folders();
    sandbox.write("list.txt", "");
    sandbox.run("convert --files-from list.txt --to 7 --out-dir out --report report.json", 0);
    assert_eq!(serde_json::from_slice::<Value>(&sandbox.read("report.json")).unwrap()["entries"], Value::Array(vec![]));
}

#[rstest]
#[case("empty.bc", b"".into(), "is empty")]
#[case("pointer.bc", b"version https://git-lfs.github.com/spec/v1\n".into(), "git lfs pull")]
#[case("pointer.a", b"version https://git-lfs.github.com/spec/v1\n".into(), "git lfs pull")]
#[case("zeros.bc", vec![0; 100], "not LLVM bitcode")]
#[case("native.bc", corpus("containers/native.o"), "no bitcode in it")]
#[case("module.bc.gz", b"\x1F\x8B\x08".into(), "gunzip")]
#[case("modules.tar", [vec![b'x'; (1 << 20) - 3], corpus("22/arithmetic.bc")].concat(), "bitcode at offset 0xffffd")]
fn what_should_be_bitcode_is_never_skipped(#[case] name: &str, #[case] contents: Vec<u8>, #[case] message: &str) {
    let sandbox = two_folders();
    sandbox.write(&format!("in/{name}"), contents);
    sandbox.run("convert in --to 7 --out-dir out -q --report report.json", 1);
    let report: Value = serde_json::from_slice(&sandbox.read("report.json")).unwrap();
    let entry = &report["entries"][2];
    assert_eq!((&entry["output"], &entry["status"]), (&name.into(), &"failed".into()));
    assert_mentions(entry["error"].as_str().unwrap(), message);
    assert_mentions(sandbox.run("matrix in --to 7", 1).printed(), name);
}

#[cfg(unix)]
#[test]
fn a_link_to_nothing_fails_if_it_is_named_as_bitcode() {
    let sandbox = two_folders();
    for name in ["in/gone.bc", "in/gone.txt"] {
        std::os::unix::fs::symlink("../annex/missing", sandbox.path(name)).unwrap();
    }
    let run = sandbox.run("convert in --to 7 --out-dir out", 1);
    assert_mentions(&run.stderr, "gone.bc: cannot read it: it leads to ../annex/missing");
    assert_mentions(&run.stderr, "2 converted, 1 failed");
}

#[test]
fn every_kind_of_container_is_found() {
    let names = ["arm64x.lib", "coff.o", "hip-compressed", "openmp.o", "universal.o", "wasm.o"];
    let sandbox = Sandbox::with(&[]);
    names.iter().for_each(|name| sandbox.write(&format!("in/{name}"), corpus(&format!("containers/{name}"))));
    sandbox.run("convert in --to 20 --out-dir out", 0);
    assert_eq!(sandbox.outputs("out"), names);
}

#[test]
fn the_batch_example_of_the_readme_succeeds() {
    let readme = include_str!("../../README.md");
    let example = readme.lines().find(|line| line.contains("--out-dir")).unwrap().split('#').next().unwrap();
    let sandbox = Sandbox::with(&[]);
    let words: Vec<_> = example.split_whitespace().skip(1).take_while(|&word| word != "--out-dir").collect();
    let run = Run::of(command(&words).arg("--out-dir").arg(sandbox.path("out")));
    assert_eq!(run.status, 0, "{run:?}");
}

#[test]
fn a_list_that_is_not_text_says_so() {
    let run = two_folders().run("convert --files-from in/a/x.bc --to 7 --out-dir out", 1);
    assert_mentions(&run.stderr, "one path to a line");
}
