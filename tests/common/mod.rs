//! What the test binaries share: the corpus, and short ways to call the library.

use std::ops::RangeInclusive;
use std::path::Path;

use bcshift::{Converted, Options, Release, Target};

pub fn release(name: &str) -> Release {
    name.parse().unwrap()
}

pub fn options(target: &str) -> Options {
    Options::new(target.parse::<Target>().unwrap())
}

/// A conversion that has to succeed.
#[track_caller]
pub fn convert(input: &[u8], target: &str) -> Converted {
    match bcshift::convert(input, &options(target)) {
        Ok(converted) => converted,
        Err(error) => panic!("converting to {target}: {error}"),
    }
}

/// The release that wrote a file of the corpus, which its folder is named after.
pub fn writer_of(file: &Path) -> Release {
    release(file.parent().and_then(Path::file_name).unwrap().to_str().unwrap())
}

/// The releases that can express a file of the corpus.
pub fn targets_of(file: &Path) -> RangeInclusive<Release> {
    match file.file_stem().unwrap().to_str().unwrap() {
        // A struct that contains itself.
        "obstacles" if writer_of(file) == release("2.9") => release("2.9")..=release("19"),
        // `callbr` and scalable vectors.
        "obstacles" => release("9")..=Release::LATEST,
        // `musttail`.
        "recent-pointers" => release("3.5")..=Release::LATEST,
        _ => release("2.9")..=Release::LATEST,
    }
}
