//! What is rewritten, dropped and refused, as the library tells it.

use bcshift::{ErrorKind, Finding, Outcome, Pointers, Report};
use rstest::rstest;

use crate::command::corpus;
use crate::common::{convert, options, release};
use crate::stream::Stream;

#[track_caller]
fn finding<'a>(report: &'a Report, part: &str) -> &'a Finding {
    let found = report.findings.iter().find(|finding| finding.construct.contains(part));
    found.unwrap_or_else(|| panic!("nothing about {part} in {:#?}", report.findings))
}

#[rstest]
#[case::flag("22/recent-flags", "17", "`disjoint`", Outcome::Dropped, 1, "all", "18")]
#[case::freeze("22/recent-flags", "7", "`freeze`", Outcome::Rewritten, 1, "all", "10")]
#[case::intrinsic("22/recent-intrinsics", "14", "llvm.ucmp", Outcome::Rewritten, 1, "integers", "19")]
#[case::atomics("22/recent-atomics", "14", "uinc_wrap", Outcome::Rewritten, 2, "wrapping", "16")]
fn a_finding_says_what_where_how_often_and_since_when(
    #[case] name: &str,
    #[case] target: &str,
    #[case] construct: &str,
    #[case] outcome: Outcome,
    #[case] count: u64,
    #[case] place: &str,
    #[case] since: &str,
) {
    let report = convert(&corpus(name), target).report;
    assert_eq!((report.source, report.target.as_str()), (release("22"), target));
    let found = finding(&report, construct);
    assert_eq!((found.outcome, found.count), (outcome, count));
    assert_eq!((found.place.as_deref(), found.since), (Some(place), Some(release(since))));
}

#[test]
fn debug_info_that_the_target_cannot_read_is_removed_whole_and_reported() {
    let converted = convert(&corpus("22/debug"), "renderscript-11");
    assert_eq!(finding(&converted.report, "debug info").outcome, Outcome::Dropped);
    assert!(!bcshift::info(&converted.bytes).unwrap().modules[0].has_debug_info);
}

#[rstest]
fn debug_info_survives_each_tuple_layout(
    #[values("2.9", "3.0", "3.2", "3.4", "3.6", "3.7", "22")] source: &str,
    #[values("2.9", "3.0", "3.1", "3.2", "3.3", "3.4", "3.5", "3.6")] target: &str,
) {
    let tuples = convert(&corpus(&format!("{source}/debug")), target).bytes;
    let mut printing = options("22");
    printing.text = true;
    let text = String::from_utf8(bcshift::convert(&tuples, &printing).unwrap().bytes).unwrap();
    for part in ["#dbg_declare(ptr %answer", "name: \"answer\"", "name: \"main\"", "!DILocation(line: 3, column: 3"] {
        assert!(text.contains(part), "no {part} in\n{text}");
    }
}

#[test]
fn debug_info_in_tuples_is_kept_where_the_layout_is_the_same() {
    let converted = convert(&corpus("3.4/debug"), "3.5");
    assert_eq!(converted.report.findings, []);
    assert!(bcshift::info(&converted.bytes).unwrap().modules[0].has_debug_info);
}

#[test]
fn a_refusal_names_every_obstacle() {
    let error = bcshift::convert(&corpus("22/obstacles"), &options("7")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Refused);
    for (construct, place, since) in [("scalable", "scalable", "9"), ("callbr", "jump", "9")] {
        let found = finding(error.report().unwrap(), construct);
        assert_eq!((found.outcome, found.place.as_deref()), (Outcome::Refused, Some(place)));
        assert_eq!(found.since, Some(release(since)));
        assert!(error.to_string().contains(&found.to_string()), "{error}");
    }
}

#[test]
fn strict_refuses_exactly_what_would_be_dropped() {
    let (input, mut strict) = (corpus("22/recent-flags"), options("7"));
    strict.strict = true;
    let constructs = |report: &Report, outcome| -> Vec<_> {
        report.with_outcome(outcome).map(|finding| finding.construct.clone()).collect()
    };
    let (lenient, error) = (convert(&input, "7").report, bcshift::convert(&input, &strict).unwrap_err());
    assert!(constructs(&lenient, Outcome::Dropped).len() > 3);
    assert_eq!(constructs(error.report().unwrap(), Outcome::Refused), constructs(&lenient, Outcome::Dropped));
}

#[test]
fn strict_allows_rewriting() {
    let (input, mut strict) = (corpus("22/recent-atomics"), options("7"));
    strict.strict = true;
    let converted = bcshift::convert(&input, &strict).unwrap();
    assert!(!converted.report.is_unchanged());
    assert!(converted.bytes == convert(&input, "7").bytes);
}

#[test]
fn checking_finds_what_converting_does() {
    let (convertible, refused) = (corpus("22/classes"), corpus("22/obstacles"));
    assert_eq!(bcshift::check(&convertible, &options("7")).unwrap(), convert(&convertible, "7").report);
    let error = bcshift::convert(&refused, &options("7")).unwrap_err();
    assert_eq!(bcshift::check(&refused, &options("7")).ok().as_ref(), error.report());
}

#[rstest]
#[case::text(b"int f(void);".into(), ErrorKind::NotBitcode)]
#[case::assembly(b"define void @f() {}".into(), ErrorKind::Malformed)]
#[case::truncated(corpus("22/arithmetic")[..1000].into(), ErrorKind::Malformed)]
#[case::unknown_type(Stream::file(|file| file.block(8, |module| module.block(17, |types| types.record(99, &[])))), ErrorKind::TooNew)]
fn what_cannot_be_read_is_an_error_of_its_kind(#[case] input: Vec<u8>, #[case] kind: ErrorKind) {
    let error = bcshift::convert(&input, &options("14")).unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
}

#[rstest]
#[case("14", Pointers::Opaque)]
#[case("17", Pointers::Typed)]
fn a_kind_of_pointer_that_the_target_lacks_is_wrong_usage(#[case] target: &str, #[case] pointers: Pointers) {
    let mut options = options(target);
    options.pointers = pointers;
    assert_eq!(bcshift::convert(&corpus("22/arithmetic"), &options).unwrap_err().kind(), ErrorKind::Usage);
}
