//! ThinLTO indexes, which have summaries and no module.

use bcshift::ErrorKind;
use rstest::rstest;

use crate::command::{bcshift_reading, corpus};
use crate::common::{convert, options};
use crate::{assert_mentions, text_for};

const FLAGS: &str = "flags: (linkage: weak_odr, notEligibleToImport: 0, live: 1, dsoLocal: 0, canAutoHide: 1)";

fn index() -> String {
    let resolution = "(offset: 8, wpdRes: (kind: singleImpl, singleImplName: \"g\", \
        resByArg: (args: (1, 2), byArg: (kind: uniformRetVal, info: 5, byte: 0, bit: 0))))";
    let entries = [
        "module: (path: \"a\\5Cb.o\", hash: (1, 2, 3, 4, 5))".into(),
        format!("gv: (guid: 7, summaries: (alias: (module: ^0, {FLAGS}, aliasee: ^3)))"),
        format!(
            "gv: (guid: 18446744073709551615, summaries: (function: (module: ^0, {FLAGS}, insts: 9, \
            funcFlags: (readNone: 0, readOnly: 1, noRecurse: 0, returnDoesNotAlias: 0, noInline: 1), \
            calls: ((callee: ^2, hotness: cold)), typeIdInfo: (typeTests: (6), \
            typeCheckedLoadConstVCalls: ((vFuncId: (guid: 6, offset: 8), args: (1, 2)))), \
            refs: (^1, readonly ^3, writeonly ^3))))"
        ),
        format!("gv: (guid: 8, summaries: (variable: (module: ^0, {FLAGS}, varFlags: (readonly: 1, writeonly: 0))))"),
        format!(
            "typeid: (name: \"T\", summary: (typeTestRes: (kind: inline, sizeM1BitWidth: 5, alignLog2: 1, sizeM1: 2, \
            bitMask: 3, inlineBits: 4), wpdResolutions: ({resolution})))"
        ),
    ];
    entries.iter().enumerate().map(|(number, entry)| format!("^{number} = {entry}\n")).collect()
}

#[test]
fn every_field_survives_bitcode() {
    let bitcode = convert(index().as_bytes(), "9").bytes;
    assert!(bcshift::info(&bitcode).unwrap().modules[0].is_index);
    assert_eq!(text_for(&bitcode, None, "9"), index());
    assert_eq!(bcshift_reading(&bitcode, &["dis", "-"]).text(), index());
}

#[test]
fn a_real_index_survives_text() {
    let text = text_for(corpus("containers/index"), None, "22");
    assert_mentions(&text, "summaries: (function: (module: ^0, flags: (linkage: external");
    assert_eq!(text_for(convert(text.as_bytes(), "22").bytes, None, "22"), text);
}

#[test]
fn a_name_stands_for_its_hash() {
    assert_mentions(&text_for("^0 = gv: (name: \"main\")", None, "22"), "guid: 15822663052811949562");
}

#[test]
fn a_release_that_would_misread_it_is_refused() {
    let error = bcshift::convert(index().as_bytes(), &options("8")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Refused);
    assert_mentions(&error.to_string(), "needs LLVM 9");
}

#[rstest]
#[case("callee: ^2", "callee: ^0", "expected the number of a `gv:`")]
#[case("live: 1", "live: 2", "`live` is at most 1")]
#[case("noRecurse", "neverRecurses", "expected the name of a flag")]
#[case("insts: 9", "insts: 9, callsites: ((callee: ^2, clones: (1), stackIds: (1)))", "memory profile")]
fn a_fault_is_an_error(#[case] right: &str, #[case] wrong: &str, #[case] message: &str) {
    let error = bcshift::convert(index().replace(right, wrong).as_bytes(), &options("22")).unwrap_err();
    assert_mentions(&error.to_string(), message);
}

#[test]
fn diff_compares_the_entries() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, index()).unwrap();
    let status =
        |other: String| bcshift_reading(other.as_bytes(), &["diff", "-", file.path().to_str().unwrap()]).status;
    assert_eq!((status(index()), status(index().replace("cold", "hot"))), (0, 1));
}
