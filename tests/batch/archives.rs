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
    assert_eq!(after[1..], before[1..]);
    assert_mentions(&output.report.with_outcome(Outcome::Kept).next().unwrap().construct, "native member");
    assert_eq!(bcshift::check(&input, &options("14")).unwrap(), output.report);
}

#[rstest]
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
    let info = sandbox.run("info lib.a", 0).stdout;
    assert_mentions(&info, "a-member-with-a-long-name.o");
    assert_mentions(&info, "second.o");
    assert_mentions(&sandbox.run("check lib.a --to 14", 0).stdout, "converts to 14");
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
    #[values("gnu.a", "bsd.a", "embedded.a", "linked.o", "mach-o.o", "tables.bc")] name: &str,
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
