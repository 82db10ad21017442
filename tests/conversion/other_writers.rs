//! What writers other than LLVM's put in a file, and LLVM's reader takes.

use bcshift::{ErrorKind, Outcome};
use rstest::rstest;

use crate::command::bcshift_reading;
use crate::common::{convert, options};
use crate::stream::Stream;

const MODULE: u64 = 8;
const ATTRIBUTE_LISTS: u64 = 9;
const ATTRIBUTE_GROUPS: u64 = 10;
const CONSTANTS: u64 = 11;
const FUNCTION: u64 = 12;
const IDENTIFICATION: u64 = 13;
const NAMES: u64 = 14;
const METADATA: u64 = 15;
const TYPES: u64 = 17;

#[derive(Clone, Copy, PartialEq)]
enum Quirk {
    None,
    UnusedAbbreviation,
    ZeroAlignment,
    CaseExpression,
    NameAsBlob,
    TwoLocalsOfOneName,
    TrailingGarbage,
    ListWithoutGroups,
    MissingList,
    ModuleRecord,
    ModuleBlock,
    TopLevelBlock,
    FunctionBlock,
    MetadataRecord,
    TrailingOperand,
    UnknownIntrinsic,
    FutureMemory,
}

/// A function `@f` that switches on 16, and a variable `@v`.
fn file(producer: &str, quirk: Quirk) -> Vec<u8> {
    let mut file = Stream::file(|file| {
        file.block(IDENTIFICATION, |block| block.text_record(1, &[], producer));
        file.block(MODULE, |block| module(block, quirk));
        if quirk == Quirk::TopLevelBlock {
            file.block(99, |block| block.record(1, &[1, 2, 3]));
        }
    });
    file.extend(if quirk == Quirk::TrailingGarbage { &b"junk"[..] } else { b"" });
    file
}

fn module(module: &mut Stream, quirk: Quirk) {
    let (signature, pointer, i64) = (1, 2, 3);
    let has = |own: Quirk| u64::from(quirk == own);
    module.record(1, &[1]);
    if quirk == Quirk::ZeroAlignment {
        module.block(ATTRIBUTE_GROUPS, |groups| groups.record(3, &[1, 0, 1, 1, 0]));
    }
    if quirk == Quirk::FutureMemory {
        let (function, memory, version) = (0xffff_ffff, 86, 99 << 56);
        module.block(ATTRIBUTE_GROUPS, |groups| groups.record(3, &[1, function, 1, memory, version]));
    }
    if matches!(quirk, Quirk::ZeroAlignment | Quirk::ListWithoutGroups | Quirk::FutureMemory) {
        module.block(ATTRIBUTE_LISTS, |lists| lists.record(2, &[1]));
    }
    module.block(TYPES, |types| {
        if quirk == Quirk::UnusedAbbreviation {
            types.abbreviation_of_two_arrays();
        }
        [(1, &[4][..]), (2, &[]), (21, &[0, 0]), (25, &[0]), (7, &[64])]
            .iter()
            .for_each(|(code, fields)| types.record(*code, fields));
    });
    let attributes =
        has(Quirk::ZeroAlignment) | has(Quirk::ListWithoutGroups) | has(Quirk::MissingList) | has(Quirk::FutureMemory);
    let linkage = 3 * has(Quirk::TwoLocalsOfOneName);
    module.record(8, &[signature, 0, 0, linkage, attributes, 0, 0, 0, 0, 0]);
    let mut variable = vec![i64, 2, 0, 0, 0, 0];
    variable.extend([0; 12].into_iter().chain([has(Quirk::TrailingOperand)]));
    module.record(7, &variable);
    module.record(8, &[signature, 0, 1, 0, 0, 0, 0, 0, 0, 0]);
    match quirk {
        Quirk::ModuleRecord => module.record(21, &[1, 2, 3, 4]),
        Quirk::ModuleBlock => module.block(99, |block| block.record(1, &[])),
        Quirk::MetadataRecord => module.block(METADATA, |block| block.record(99, &[])),
        _ => {}
    }
    module.block(NAMES, |names| {
        match quirk {
            Quirk::NameAsBlob => names.blob_record(1, 0, "f"),
            _ => names.text_record(1, &[0], "f"),
        }
        names.text_record(1, &[1], if quirk == Quirk::TwoLocalsOfOneName { "f" } else { "v" });
        names.text_record(1, &[2], if quirk == Quirk::UnknownIntrinsic { "llvm.brand.new" } else { "callee" });
    });
    module.block(FUNCTION, |body| {
        body.record(1, &[2]);
        // Values 3 to 5 are 16, `inttoptr` of that, and `ptrtoint` of that.
        body.block(CONSTANTS, |constants| {
            let records = [
                (1, &[i64][..]),
                (4, &[32]),
                (1, &[pointer]),
                (11, &[10, i64, 3]),
                (1, &[i64]),
                (11, &[9, pointer, 4]),
            ];
            records.iter().for_each(|(code, fields)| constants.record(*code, fields));
        });
        body.record(34, &[0, 1 << 15, signature, 4]);
        body.record(12, &[i64, 3, 1, 3 + 2 * has(Quirk::CaseExpression), 1]);
        body.record(10, &[]);
        if quirk == Quirk::FunctionBlock {
            body.block(99, |_| ());
        }
    });
}

fn text(bitcode: &[u8]) -> String {
    bcshift_reading(bitcode, &["dis", "-"]).text()
}

#[rstest]
fn another_spelling_gives_the_same_module_and_loses_nothing(
    #[values(
        Quirk::UnusedAbbreviation,
        Quirk::ZeroAlignment,
        Quirk::CaseExpression,
        Quirk::NameAsBlob,
        Quirk::TrailingGarbage
    )]
    quirk: Quirk,
) {
    let converted = convert(&file("zig 0.15.2", quirk), "22");
    assert_eq!(converted.report.with_outcome(Outcome::Dropped).count(), 0);
    assert!(text(&converted.bytes).contains("i64 16, label"));
    assert_eq!(text(&converted.bytes), text(&convert(&file("zig 0.15.2", Quirk::None), "22").bytes));
}

#[test]
fn of_two_globals_with_one_name_the_local_one_is_renamed() {
    let text = text(&convert(&file("other", Quirk::TwoLocalsOfOneName), "22").bytes);
    assert!(text.contains("@f = external global") && text.contains("define internal void @f.1("), "{text}");
}

#[rstest]
#[case(Quirk::ListWithoutGroups, "attribute group 1 in the ATTRIBUTE_LISTS block")]
#[case(Quirk::MissingList, "attribute list 1")]
#[case(Quirk::ModuleRecord, "record 21 in the MODULE block")]
#[case(Quirk::ModuleBlock, "block 99 in the MODULE block")]
#[case(Quirk::TopLevelBlock, "block 99 in the top level")]
#[case(Quirk::FunctionBlock, "block 99 in the FUNCTION block")]
#[case(Quirk::MetadataRecord, "record 99 in the METADATA block")]
#[case(Quirk::TrailingOperand, "trailing operands of record 7")]
fn what_llvm_skips_is_a_loss_unless_a_newer_llvm_wrote_it(#[case] quirk: Quirk, #[case] what: &str) {
    for producer in ["Intel.oneAPI.DPCPP.Compiler_2026.3.0", "LLVM22.1.0"] {
        let converted = convert(&file(producer, quirk), "14");
        let dropped: Vec<_> = converted.report.with_outcome(Outcome::Dropped).collect();
        assert!(matches!(dropped[..], [only] if only.construct.contains(what)), "{dropped:?}");
        assert!(converted.bytes == convert(&file(producer, Quirk::None), "14").bytes);
    }
    let error = bcshift::convert(&file("LLVM24.0.0git", quirk), &options("14")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooNew, "{error}");
}

#[test]
fn a_newer_llvms_file_converts_unless_it_calls_a_new_intrinsic() {
    let converted = convert(&file("LLVM24.0.0git", Quirk::None), "14");
    assert!(converted.bytes == convert(&file("LLVM23.1.0", Quirk::None), "14").bytes);
    let error = bcshift::convert(&file("LLVM24.0.0git", Quirk::UnknownIntrinsic), &options("23")).unwrap_err();
    assert!(error.kind() == ErrorKind::TooNew && error.to_string().contains("llvm.brand.new"), "{error}");
}

/// The rules' files need these, and no release writes them.
#[rstest]
#[case("vendor-record", Quirk::ModuleRecord)]
#[case("future-memory", Quirk::FutureMemory)]
fn the_irregular_corpus_is_current(#[case] name: &str, #[case] quirk: Quirk) {
    let (path, bytes) = (format!("corpus/irregular/{name}.bc"), file("LLVM22.1.0", quirk));
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(&path, &bytes).unwrap();
    }
    assert_eq!(std::fs::read(path).unwrap(), bytes);
}
