//! Fuzzes the parser and the printer. The last byte of an input chooses the target.

#![no_main]

#[path = "../robustness/promise.rs"]
mod promise;

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|input: &[u8]| -> Corpus {
    match promise::replay(input) {
        None | Some(Err(bcshift::ErrorKind::NotBitcode)) => Corpus::Reject,
        Some(_) => Corpus::Keep,
    }
});
