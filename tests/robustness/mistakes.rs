//! Ordinary mistakes name their cause and their cure, exit with status 1 and leave no file.

use std::fs;
use std::path::Path;
use std::process::Command;

use rstest::rstest;

use crate::command::{Run, command};
use crate::{corpus, in_repository};

fn convert(input: &Path, output: &Path) -> Command {
    let mut command = command(&["convert"]);
    command.arg(input).args(["--to", "7", "-o"]).arg(output);
    command
}

#[track_caller]
fn assert_fails_with(run: Run, phrases: &[&str]) {
    let message = run.stderr;
    assert_eq!(run.status, 1, "{message}");
    assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{phrases:?} are not all in: {message}");
}

/// A relocatable ELF file for x86-64 that has no sections.
fn native_object() -> Vec<u8> {
    let mut file = b"\x7FELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x01\0\x3E\0\x01".to_vec();
    file.resize(64, 0);
    (file[52], file[58]) = (64, 64);
    file
}

#[rstest]
#[case::faulty_assembly(b"define void @f() {\n  ret\n}\n", &["input.bc:3:1", "expected a type"])]
#[case::empty(b"", &["empty", "fail"])]
#[case::spir_v(b"\x03\x02\x23\x07\0\0\x01\0", &["SPIR-V", "llvm-spirv -r"])]
#[case::ptx(b"//\n// Generated\n//\n\n.version 8.0\n.target sm_70\n", &["PTX", "use the file"])]
#[case::native_object(&native_object(), &["no bitcode", "-emit-llvm"])]
#[case::gzip(b"\x1F\x8B\x08\0\0\0\0\0", &["compressed", "gunzip"])]
#[case::zstd(b"\x28\xB5\x2F\xFD\x24\0", &["compressed", "unzstd"])]
#[case::xz(b"\xFD7zXZ\0\0\x04", &["compressed", "unxz"])]
#[case::git_lfs(b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n", &["Git LFS", "git lfs pull"])]
#[case::truncated(&corpus("22/arithmetic.bc")[..1000], &["truncated", "at offset 0x"])]
fn a_wrong_input(#[case] contents: &[u8], #[case] phrases: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("input.bc");
    fs::write(&input, contents).unwrap();
    let run = Run::of(&mut convert(&input, &folder.path().join("output.bc")));
    assert_fails_with(run, &[phrases, &["input.bc"]].concat());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_missing_folder() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = convert(&in_repository("corpus/22/arithmetic.bc"), &folder.path().join("absent/output.bc"));
    assert_fails_with(Run::of(&mut command), &["absent does not exist", "create it"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let run = Run::of(convert(&in_repository("corpus/22/arithmetic.bc"), Path::new("-")).stdout(full));
    assert_fails_with(run, &["cannot write", "No space left"]);
}

#[cfg(unix)]
#[test]
fn a_closed_pipe() {
    let mut command = convert(Path::new("-"), Path::new("-"));
    let piped = std::process::Stdio::piped;
    let mut child = command.stdin(piped()).stdout(piped()).stderr(piped()).spawn().unwrap();
    drop(child.stdout.take());
    // More output than a pipe holds, so that it fails even if another test's child has the pipe open for a moment.
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), &corpus("22/arithmetic.bc").repeat(64)).unwrap();
    assert_fails_with(child.wait_with_output().unwrap().into(), &["cannot write to standard output", "Broken pipe"]);
}
