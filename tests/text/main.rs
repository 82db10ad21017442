//! Assembly text, as an input and as an output. tests/conformance has real LLVM judge both.

#![cfg(feature = "cli")]

#[path = "../common/command.rs"]
pub mod command;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod errors;
mod indexes;
mod inputs;
mod outputs;

use common::{options, release};

/// Converts to the text of a target, without the comment at its top.
#[track_caller]
fn text_for(input: impl AsRef<[u8]>, from: Option<&str>, target: &str) -> String {
    let mut options = options(target);
    (options.from, options.text) = (from.map(release), true);
    let converted = bcshift::convert(input.as_ref(), &options).unwrap_or_else(|error| panic!("to {target}: {error}"));
    let text = String::from_utf8(converted.bytes).unwrap();
    text.strip_prefix(&format!("; LLVM {target} assembly\n")).unwrap_or(&text).into()
}

#[track_caller]
fn assert_mentions(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
