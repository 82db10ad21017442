//! What the test binaries share: the corpus, and short ways to call the library.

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

/// The oldest release that can express a file of the corpus.
pub fn oldest_target(file: &Path) -> Release {
    release(match file.file_stem().unwrap().to_str().unwrap() {
        // `bfloat`.
        "obstacles" => "11",
        // `musttail`.
        "recent-pointers" => "3.5",
        _ => "2.9",
    })
}
