use std::fs;

use bcshift::Release;

use crate::command::bcshift_in;
use crate::corpus;

#[test]
fn it_prints_the_text_that_real_llvm_assembled() {
    let run = bcshift_in(corpus("regression"), &["dis", "syntax-22.bc"]);
    assert_eq!(run.printed(), fs::read_to_string(corpus("regression/syntax-22.ll")).unwrap().replace('\r', ""));
    assert_eq!(run.status, 0);
}

#[test]
fn it_prints_every_release() {
    for release in Release::all() {
        let run = bcshift_in(corpus(&release.to_string()), &["dis", "arithmetic.bc"]);
        assert!(run.status == 0 && run.printed().contains("define i32 @main("), "{release}: {run:?}");
    }
}

#[test]
fn it_keeps_typed_pointers_and_names() {
    let run = bcshift_in(corpus("regression"), &["dis", "ledger-14.bc"]);
    assert!(run.printed().contains("%struct.Entry = type { %struct.Entry*, i32 }\n"), "{run:?}");
    assert!(run.printed().contains("  %typed = bitcast i8* %raw to %struct.Entry*\n"), "{run:?}");
}

#[test]
fn it_prints_debug_info() {
    let run = bcshift_in(corpus("22"), &["dis", "debug.bc"]);
    for expected in ["distinct !DICompileUnit(language: DW_LANG_", "#dbg_", "!dbg !DILocation(line: "] {
        assert!(run.printed().contains(expected), "no {expected} in {}", run.printed());
    }
}

#[test]
fn it_names_the_types_that_contain_themselves() {
    let run = bcshift_in(corpus("regression"), &["dis", "cycles-2.9.bc"]);
    for expected in ["%0 = type %0*\n", "%1 = type %1 (i32)*\n", "@loop = global %0 null\n", "  unwind\n"] {
        assert!(run.printed().contains(expected), "no {expected} in {}", run.printed());
    }
}

#[test]
fn it_writes_a_file_only_for_a_module() {
    let folder = tempfile::tempdir().unwrap();
    let run = bcshift_in(&folder, &["dis", &corpus("README.md"), "-o", "out.ll"]);
    assert!(run.status == 1 && run.stderr.contains("README.md"), "{run:?}");
    assert!(!folder.path().join("out.ll").exists());

    let run = bcshift_in(&folder, &["dis", &corpus("regression/ledger-22.bc"), "-o", "out.ll"]);
    assert_eq!((run.status, run.printed()), (0, ""));
    assert!(fs::read_to_string(folder.path().join("out.ll")).unwrap().contains("define i32 @amount(ptr %0)"));
}
