//! Naming a finding: `explain`, `--deny` and `--allow`.

use bcshift::{ErrorKind, Outcome, Report};
use rstest::rstest;

use crate::command::{Run, bcshift, bcshift_reading};
use crate::common::options;

const MUSTTAIL: &[u8] = b"define void @f() {\n  musttail call void @f()\n  ret void\n}";

fn convert(input: &[u8], flags: &[&str]) -> Run {
    bcshift_reading(input, &[&["convert", "-", "-S", "-o", "-", "--to", "3.4"], flags].concat())
}

#[test]
fn a_refusal_names_the_flag_that_lifts_it() {
    let refused = convert(MUSTTAIL, &[]);
    assert!(refused.status == 1 && refused.stderr.contains("with `--allow musttail`, "), "{refused:?}");
    for flags in [&["--allow", "musttail"][..], &["--allow", "notail,musttail", "--strict"]] {
        let allowed = convert(MUSTTAIL, flags);
        assert!(allowed.stderr.contains("dropped `musttail`"), "{allowed:?}");
        assert!(!allowed.text().contains("musttail"));
    }
}

#[test]
fn a_denied_loss_is_a_refusal_and_no_other_is() {
    let mut options = options("7");
    options.deny.push("zext-nneg".into());
    let report = bcshift::check(&crate::command::corpus("22/recent-flags"), &options).unwrap();
    assert_eq!(report.with_outcome(Outcome::Refused).map(|found| &found.id).collect::<Vec<_>>(), ["zext-nneg"]);
    assert!(report.with_outcome(Outcome::Dropped).count() > 1);
}

#[rstest]
#[case(&["--deny", "no-such-rule"], "there is no rule")]
#[case(&["--allow", "fneg"], "fneg cannot be allowed")]
#[case(&["--allow", "musttail", "--deny", "musttail"], "both allowed and denied")]
fn a_wrong_id_is_wrong_usage(#[case] flags: &[&str], #[case] message: &str) {
    let run = convert(MUSTTAIL, flags);
    assert!(run.status == 2 && run.stderr.contains(message), "{run:?}");
}

#[test]
fn the_library_checks_ids_too() {
    let mut options = options("7");
    options.allow.push("fneg".into());
    assert_eq!(bcshift::convert(MUSTTAIL, &options).unwrap_err().kind(), ErrorKind::Usage);
}

#[test]
fn the_summary_names_what_a_user_would_miss() {
    let run = bcshift(&["convert", "corpus/containers/thin.bc", "--to", "5", "-o", "-"]);
    assert!(run.stderr.contains("dropped the summary for link-time optimization; dropped "), "{}", run.stderr);
}

#[test]
fn explain_shows_a_rule_with_its_example() {
    let text = bcshift(&["explain", "fneg"]).text();
    for part in ["`fneg`", "8 and later", "rewritten", "sign bit", "--to 7", "    %a = fneg float %x", " = xor i32 "] {
        assert!(text.contains(part), "no {part:?} in\n{text}");
    }
    assert!(bcshift(&["explain"]).text().lines().any(|line| line.starts_with("musttail ") && line.contains("allowed")));
    assert_eq!(bcshift(&["explain", "fnge"]).status, 2);
}

#[test]
fn a_report_stored_without_ids_opens() {
    let stored = r#"{"version": 1, "source": "22", "target": "7", "findings": [
        {"outcome": "dropped", "construct": "`noundef`", "count": 2, "place": "f", "since": "11", "until": null}]}"#;
    let report: Report = serde_json::from_str(stored).unwrap();
    assert_eq!((report.findings[0].id.as_str(), report.findings[0].count), ("", 2));
}
