//! `ar` archives.

use bcshift::{ErrorKind, Outcome};
use object::read::archive::{ArchiveFile, ArchiveKind};
use rstest::rstest;

use crate::*;

fn text(bytes: &[u8]) -> String {
    String::from_utf8(bytes.to_vec()).unwrap()
}

fn members(archive: &[u8]) -> Vec<(String, &[u8])> {
    let members = ArchiveFile::parse(archive).unwrap().members().map(Result::unwrap);
    members.map(|member| (text(member.name()), member.data(archive).unwrap())).collect()
}

/// Each symbol of the index with its member, sorted.
fn index(archive: &[u8]) -> Vec<String> {
    let archive = ArchiveFile::parse(archive).unwrap();
    let symbols = archive.symbols().unwrap().unwrap().map(Result::unwrap);
    let mut lines: Vec<_> = symbols
        .map(|symbol| format!("{} {}", text(symbol.name()), text(archive.member(symbol.offset()).unwrap().name())))
        .collect();
    lines.sort();
    lines
}

/// An archive with no index, whose names may be anything.
fn archive_of(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = b"!<arch>\n".to_vec();
    for (name, bytes) in members {
        let size = name.len() + bytes.len();
        archive.extend(format!("#1/{:<13}{:<12}{:<6}{:<6}{:<8}{size:<10}`\n{name}", name.len(), 0, 0, 0, 644).bytes());
        archive.extend_from_slice(bytes);
        archive.resize(archive.len().next_multiple_of(2), b'\n');
    }
    archive
}

#[test]
fn bitcode_members_are_converted_and_the_others_untouched() {
    let input = corpus("containers/gnu.a");
    let output = bcshift::convert(&input, &options("14")).unwrap();
    let (before, after) = (members(&input), members(&output.bytes));
    assert_eq!(after[0], (before[0].0.clone(), converted(before[0].1, "14").as_slice()));
    assert_eq!(after[1..3], before[1..3]);
    // GNU ld and gold would give the newer bitcode in a native member to LLVM 14, and stop at its error.
    assert_eq!(after[3].1, converted(before[3].1, "14"));
    assert_eq!(bcshift::check(&input, &options("14")).unwrap(), output.report);
}

#[test]
fn a_native_member_loses_bitcode_that_cannot_be_converted_and_keeps_its_code() {
    let mut native = corpus("containers/elf.o");
    let bitcode = native.windows(4).position(|window| window == b"BC\xC0\xDE").unwrap();
    native[bitcode + 100..][..200].fill(0xFF);
    let output = bcshift::convert(
        &archive_of(&[("lto.o", &corpus("containers/thin.bc")), ("native.o", &native)]),
        &options("14"),
    )
    .unwrap();
    assert!(output.report.with_outcome(Outcome::Dropped).any(|loss| loss.construct.contains("native member")));
    assert_eq!(releases(&output.bytes), ["14"]);
    assert!(index(&output.bytes).contains(&"plain_sum native.o".into()));
}

#[test]
fn bitcode_in_the_data_of_a_member_is_reported() {
    let module = corpus("containers/thin.bc");
    let archive = archive_of(&[("lto.o", &module), ("data", &[b"header", &module[..]].concat())]);
    let report = bcshift::check(&archive, &options("14")).unwrap();
    assert_mentions(&report.with_outcome(Outcome::Kept).next().unwrap().construct, "data of a member");
}

#[test]
fn archives_nest_up_to_a_limit() {
    let nested = |depth| (0..depth).fold(corpus("containers/thin.bc"), |inner, _| archive_of(&[("inner", &inner)]));
    assert_eq!(releases(&converted(&nested(3), "14")), ["14"]);
    assert_eq!(bcshift::info(&nested(20)).unwrap_err().kind(), ErrorKind::TooLarge);
}

fn thin_archive_of(paths: &[&str]) -> String {
    let names: String = paths.iter().map(|path| format!("{path:_<14}/\n")).collect();
    let header = |name: &str, size: usize| format!("{name:<48}{size:<10}`\n");
    let members: String = (0..paths.len()).map(|index| header(&format!("/{}", 16 * index), 1)).collect();
    format!("!<thin>\n{}{names}{members}", header("//", names.len()))
}

#[test]
fn a_thin_archive_becomes_a_whole_one() {
    let sandbox =
        Sandbox::with(&[("in/sub/counter.bc", "containers/thin.bc"), ("in/sub/natively.o", "containers/native.o")]);
    sandbox.write("in/lib.a", thin_archive_of(&["sub/counter.bc", "sub/natively.o"]));
    sandbox.run("convert in --to 14 --out-dir out", 0);
    let output = sandbox.read("out/lib.a");
    assert_eq!(members(&output)[0], ("counter.bc".into(), &converted(&corpus("containers/thin.bc"), "14")[..]));
    assert!(index(&output).contains(&"plain_sum natively.o".into()));
    assert_mentions(&sandbox.run("convert in/lib.a --to 14 -o in/sub/natively.o", 2).stderr, "is an input");
}

#[test]
fn a_thin_archive_draws_in_no_other_kind_of_file() {
    let sandbox = Sandbox::with(&[("sub/counter.bc", "containers/thin.bc")]);
    sandbox.write("sub/secret.txt", "not for the output");
    sandbox.write("lib.a", thin_archive_of(&["sub/counter.bc", "sub/secret.txt"]));
    assert_mentions(&sandbox.run("convert lib.a --to 14 -o out.a", 1).stderr, "sub/secret.txt: it is neither");
}

#[test]
fn an_added_index_has_the_symbols_of_webassembly_objects() {
    assert!(index(&converted(&corpus("containers/wasm.a"), "14")).contains(&"plain_sum native-wasm.o".into()));
}

#[test]
fn an_added_index_has_windows_decorations() {
    let library = corpus("containers/x86.lib");
    let output = converted(&archive_of(&[("i686.obj", members(&library)[0].1)]), "14");
    let expected = ["@fast@24", "_returns_five@4", "_standard@16", "_variable", "_variadic", "vector@@12"];
    assert_eq!(index(&output), expected.map(|name| format!("{name} i686.obj")));
}

#[test]
fn a_library_for_arm64ec_keeps_its_second_index() {
    let ec_index = |library: &[u8]| {
        let header = library.windows(13).position(|window| window == b"/<ECSYMBOLS>/").unwrap();
        let size: usize = text(&library[header + 48..][..10]).trim().parse().unwrap();
        library[header + 60..][..size].to_vec()
    };
    let input = corpus("containers/arm64x.lib");
    assert_eq!(ec_index(&converted(&input, "20")), ec_index(&input));
}

#[rstest]
#[case("x86.lib", ArchiveKind::Coff)]
#[case("arm64x.lib", ArchiveKind::Coff)]
#[case("gnu.a", ArchiveKind::Gnu)]
#[case("bsd.a", ArchiveKind::Bsd)]
#[case("embedded.a", ArchiveKind::Gnu)]
fn the_format_stays_and_the_index_has_what_llvm_listed(#[case] name: &str, #[case] kind: ArchiveKind) {
    let input = corpus(&format!("containers/{name}"));
    let output = converted(&input, "7");
    assert_eq!(ArchiveFile::parse(output.as_slice()).unwrap().kind(), kind);
    assert_eq!(index(&output), index(&input));
}

#[test]
fn an_archive_without_an_index_gets_one() {
    let expected = [
        "advance thin.bc",
        "bump thin.bc",
        "from_assembly thin.bc",
        "last thin.bc",
        "plain_sum native.o",
        "read_kept thin.bc",
        "step thin.bc",
    ];
    assert_eq!(index(&converted(&corpus("containers/no-index.a"), "14")), expected);
}

#[test]
fn a_name_need_not_be_ascii() {
    let mut input = corpus("containers/no-index.a");
    let name = input.windows(8).position(|window| window == b"thin.bc/").unwrap();
    input[name..][..10].copy_from_slice("größe.o/".as_bytes());
    let output = converted(&input, "14");
    assert_eq!(members(&output).into_iter().map(|(name, _)| name).collect::<Vec<_>>(), ["größe.o", "native.o"]);
    assert_eq!(index(&output)[0], "advance größe.o");
}

#[test]
fn embedded_bitcode_is_converted_where_there_is_no_other() {
    assert_eq!(releases(&converted(&corpus("containers/embedded.a"), "14")), ["14"]);
}

#[test]
fn info_and_check_take_archives() {
    let sandbox = Sandbox::with(&[("lib.a", "containers/gnu.a")]);
    let info = sandbox.run("info lib.a", 0).text();
    assert_mentions(&info, "a-member-with-a-long-name.o");
    assert_mentions(&info, "second.o");
    assert_mentions(&sandbox.run("check lib.a --to 14", 0).text(), "converts to 14");
}

#[test]
fn one_refused_member_refuses_the_archive() {
    let archive = archive_of(&[("good.o", &corpus("containers/thin.bc")), ("bad.o", &corpus("containers/tables.bc"))]);
    assert_eq!(bcshift::convert(&archive, &options("7")).unwrap_err().kind(), ErrorKind::Refused);
}

#[rstest]
#[case(archive_of(&[("cut.o", &corpus("containers/thin.bc")[..300])]), "member cut.o")]
#[case(archive_of(&[("native.o", &corpus("containers/native.o"))]), "no bitcode")]
#[case(corpus("containers/gnu.a")[..1000].to_vec(), "truncated")]
#[case(format!("!<thin>\n{:<48}{:<10}`\n", "x.o/", 0).into_bytes(), "thin archive")]
fn an_unusable_archive_says_why(#[case] archive: Vec<u8>, #[case] message: &str) {
    assert_mentions(&bcshift::convert(&archive, &options("14")).unwrap_err().to_string(), message);
}

#[test]
fn no_member_name_leads_out_of_the_folder_or_onto_another() {
    let (sandbox, module) = (Sandbox::with(&[]), corpus("containers/thin.bc"));
    let names = ["../../x.o", "/tmp/x.o", "..\\X.o", "..", "x.2.o", "a\nb.o"];
    sandbox.write("lib.a", archive_of(&names.map(|name| (name, module.as_slice()))));
    sandbox.run("extract lib.a --out-dir a/b", 0);
    let expected = ["a/b/X.3.bc", "a/b/a_b.bc", "a/b/module.bc", "a/b/x.2.2.bc", "a/b/x.2.bc", "a/b/x.bc", "lib.a"];
    assert_eq!(sandbox.outputs(""), expected);
}

#[rstest]
fn damage_is_an_error_or_leaves_something_readable(
    #[values(
        "gnu.a",
        "bsd.a",
        "embedded.a",
        "linked.o",
        "mach-o.o",
        "tables.bc",
        "coff.o",
        "wasm.o",
        "wasm.a",
        "universal.o",
        "arm64x.lib",
        "openmp.o",
        "hip-bundle",
        "hip-compressed"
    )]
    name: &str,
) {
    let (input, mut random) = (corpus(&format!("containers/{name}")), fastrand::Rng::with_seed(6));
    let mut errors = 0;
    for _ in 0..300 {
        let mut damaged = input.clone();
        // Headers, tables and summaries are near the ends.
        let distance = random.usize(..900);
        damaged[if random.bool() { distance } else { input.len() - 1 - distance }] = random.u8(..);
        match bcshift::convert(&damaged, &options("14")) {
            Ok(output) => assert!(bcshift::check(&output.bytes, &options("14")).is_ok()),
            Err(_) => errors += 1,
        }
    }
    assert!(errors > 0);
}
