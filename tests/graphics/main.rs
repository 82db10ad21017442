//! Metal libraries and DirectX containers, as far as they can be checked without a driver.
#![cfg(feature = "cli")]

mod apples_libraries;
#[path = "../common/command.rs"]
pub mod command;
mod damage;
mod libraries;
mod second_reader;
mod shaders;

use bcshift::{Options, Target};

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("corpus/graphics/{name}")).unwrap()
}

fn options(target: &str) -> Options {
    Options::new(target.parse::<Target>().unwrap())
}

#[track_caller]
fn convert(input: &[u8], target: &str) -> Vec<u8> {
    bcshift::convert(input, &options(target)).unwrap_or_else(|error| panic!("to {target}: {error}")).bytes
}

/// An error is its message.
fn convert_into(input: &[u8], target: &str, container: &[u8]) -> Result<Vec<u8>, String> {
    let mut options = options(target);
    let converted = options.take_container_from(container).and_then(|()| bcshift::convert(input, &options));
    converted.map(|converted| converted.bytes).map_err(|error| error.to_string())
}

#[track_caller]
fn assembly(module: &[u8], release: &str) -> String {
    let mut options = options(release);
    options.text = true;
    String::from_utf8(bcshift::convert(module, &options).unwrap().bytes).unwrap()
}

/// A little-endian number of up to eight bytes.
fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte))
}
