//! `link` and `--keep`. What is expected of symbols, comdats and flags is what `llvm-link` 22 does with the same texts.

#![cfg(feature = "cli")]

#[path = "../common/command.rs"]
pub mod command;
mod commands;
mod keep;
mod metadata;
mod releases;
mod symbols;

use bcshift::{Converted, Error, ErrorKind, Input, Options, Target};

const NAMES: [&str; 3] = ["a.ll", "b.ll", "c.ll"];

fn options(target: &str, keep: &[&str]) -> Options {
    let mut options = Options::new(target.parse::<Target>().unwrap());
    options.text = true;
    options.keep = keep.iter().map(|&name| name.into()).collect();
    options
}

fn link_with(texts: &[&str], options: &Options) -> Result<Converted, Error> {
    let inputs: Vec<_> = NAMES.iter().zip(texts).map(|(name, text)| Input { name, bytes: text.as_bytes() }).collect();
    bcshift::link(&inputs, options)
}

/// The texts are read as, and linked for, one release.
fn try_link(release: &str, texts: &[&str], keep: &[&str]) -> Result<Converted, Error> {
    let mut options = options(release, keep);
    options.from = Some(release.parse().unwrap());
    link_with(texts, &options)
}

#[track_caller]
fn linked(release: &str, texts: &[&str], keep: &[&str]) -> String {
    String::from_utf8(try_link(release, texts, keep).unwrap().bytes).unwrap()
}

#[track_caller]
fn conflict(texts: &[&str]) -> String {
    let error = try_link("22", texts, &[]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Link, "{error}");
    error.to_string()
}

/// A pattern that starts with `-` must be absent.
#[track_caller]
fn expect(text: &str, patterns: &[&str]) {
    for pattern in patterns {
        let is_right = pattern.strip_prefix('-').map_or(text.contains(pattern), |absent| !text.contains(absent));
        assert!(is_right, "expected `{pattern}` in\n{text}");
    }
}
