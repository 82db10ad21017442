//! Runs each rule's files in process. tests/conformance takes the same outputs through real LLVM.

#[path = "../common/rule_file.rs"]
mod rule_file;
#[path = "../common/streamed.rs"]
mod streamed;

use std::fmt::Write;
use std::fs;

use bcshift::{Options, Outcome, Report};

use crate::rule_file::{Case, RuleFile};

#[test]
fn each_file_triggers_its_rule_and_gives_the_blessed_output() {
    RuleFile::check_all(|file| {
        let name = file.path.file_name().unwrap().to_str().unwrap();
        let first = file.cases.first().ok_or("it has no `; to` line")?;
        if first.verb == "no" || name.split('.').next() != Some(&first.id) {
            return Err("its first case has to trigger the rule that it is named after".into());
        }
        let mut expected = file.head.clone();
        for case in &file.cases {
            let section = run(file, case).map_err(|complaint| format!("to {}: {complaint}", case.settings))?;
            if !section.is_empty() {
                write!(expected, "\n; --- {} ---\n{}\n", case.settings, section.trim()).unwrap();
            }
        }
        let stored = fs::read_to_string(&file.path).unwrap();
        if stored != expected && std::env::var_os("BLESS").is_some() {
            fs::write(&file.path, expected).unwrap();
        } else if stored != expected {
            return Err("the output differs; run again with BLESS=1 and read the diff".into());
        }
        Ok(())
    });
}

#[test]
fn each_file_gives_the_same_module_when_it_is_streamed() {
    RuleFile::check_all(|file| {
        for case in file.cases.iter().filter(|case| !case.options.text) {
            // Only bitcode is streamed.
            let mut assembling = Options::new(case.options.from.unwrap_or(bcshift::Release::LATEST));
            assembling.from = case.options.from;
            let bitcode = match case.options.from.map(|_| bcshift::convert(&file.input, &assembling)) {
                Some(Ok(assembled)) => assembled.bytes,
                _ => file.input.clone(),
            };
            streamed::compare(&bitcode, &case.options).map_err(|fault| format!("to {}: {fault}", case.settings))?;
        }
        Ok(())
    });
}

/// Returns what is blessed for a case.
fn run(file: &RuleFile, case: &Case) -> Result<String, String> {
    let mut verbose = case.options.clone();
    verbose.reports_encodings = true;
    let check = |options: &Options| file.report(options).map_err(|error| error.to_string());
    let report = check(&case.options)?;
    let verbs = match (verbs_of(&report, &case.id), verbs_of(&check(&verbose)?, &case.id)) {
        (reported, _) if !reported.is_empty() => reported,
        (_, silent) if !silent.is_empty() => vec!["encoded".into()],
        _ => vec!["no".into()],
    };
    if !verbs.contains(&case.verb) {
        let all: Vec<_> = report.findings.iter().map(|found| format!("{} {}", found.outcome, found.id)).collect();
        return Err(format!("expected {} {}, got {verbs:?} among {all:?}", case.verb, case.id));
    }

    let output = match file.convert(&case.options) {
        Ok(output) => output.bytes,
        Err(error) if !report.is_refused() => return Err(error.to_string()),
        Err(_) if !matches!(case.verb.as_str(), "refused" | "no") => {
            return Err(format!(
                "there is no output: {}",
                findings(&report, |found| found.outcome == Outcome::Refused)
            ));
        }
        Err(_) => return Ok(findings(&report, |found| found.outcome == Outcome::Refused)),
    };
    if case.verb == "no" {
        Ok(String::new())
    } else if file.input != file.head.as_bytes() || file.linked.is_some() {
        Ok(findings(&report, |found| found.id == case.id))
    } else {
        printed(&output, &case.options)
    }
}

fn verbs_of(report: &Report, id: &str) -> Vec<String> {
    report.findings.iter().filter(|found| found.id == id).map(|found| found.outcome.to_string()).collect()
}

fn findings(report: &Report, is_shown: impl Fn(&bcshift::Finding) -> bool) -> String {
    let shown = report.findings.iter().filter(|found| is_shown(found));
    shown.fold(String::new(), |text, found| format!("{text}; {}: {found} [{}]\n", found.outcome, found.id))
}

/// Bitcode is read back, so that its writer is tested too.
fn printed(output: &[u8], options: &Options) -> Result<String, String> {
    if options.text {
        return Ok(String::from_utf8_lossy(output).into());
    }
    let mut printing = Options::new(options.target.release());
    printing.text = true;
    let text = bcshift::convert(output, &printing).map_err(|error| format!("printing the output: {error}"))?.bytes;
    Ok(String::from_utf8_lossy(&text).into())
}
