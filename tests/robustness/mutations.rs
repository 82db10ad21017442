//! A quick, seeded sample of what the fuzzers do, on one file of each era.

use std::panic;

use bcshift::{ErrorKind, Options, Release};
use fastrand::Rng;
use rstest::rstest;

use crate::{corpus, damage, promise, stream};

const SEEDS: [&str; 8] = [
    "2.9/exceptions.bc",
    "3.2/debug.bc",
    "3.5/atomics.bc",
    "3.8/arithmetic.bc",
    "7/debug.bc",
    "14/exceptions.bc",
    "22/recent-intrinsics.bc",
    "23/debug.bc",
];
const ROUNDS: u64 = 200;

/// Holds mutants of each seed to the promise. Returns the share of them that converted.
fn share_that_converts(mutate: impl Fn(&[u8], &mut Rng) -> Vec<u8>) -> f64 {
    let mut converted = 0;
    for name in SEEDS {
        let file = corpus(name);
        for round in 0..ROUNDS {
            let mut random = Rng::with_seed(round);
            let (mutant, options) = (mutate(&file, &mut random), promise::options(random.u8(..)));
            let outcome = panic::catch_unwind(|| promise::convert_or_explain(&mutant, &options));
            converted += u32::from(outcome.unwrap_or_else(|_| panic!("{name}, round {round}")).is_ok());
        }
    }
    f64::from(converted) / (SEEDS.len() as u64 * ROUNDS) as f64
}

#[test]
fn flipped_bits() {
    let share = share_that_converts(|file, random| {
        let mut mutant = file.to_vec();
        mutant[random.usize(..file.len())] ^= 1 << random.u8(..8);
        mutant
    });
    assert!((0.05..0.95).contains(&share), "mutants should both reach the writers and be caught: {share}");
}

#[test]
fn damaged_records() {
    let share = share_that_converts(|file, random| {
        let mut entries = stream::decode(file);
        damage::damage(&mut entries, random);
        stream::encode(&entries)
    });
    assert!((0.05..0.95).contains(&share), "mutants should both reach the writers and be caught: {share}");
}

/// Without this, the mutants above might all fail for a reason other than their damage.
#[test]
fn the_encoding_does_not_affect_the_output() {
    let convert = |file: &[u8]| bcshift::convert(file, &Options::new(Release::LATEST)).unwrap().bytes;
    for file in SEEDS.map(corpus) {
        assert!(convert(&stream::encode(&stream::decode(&file))) == convert(&file));
    }
}

/// Only a symbol table, which is a cache, can be cut off without loss.
#[test]
fn a_truncated_file_is_an_error_or_has_lost_nothing() {
    let options = Options::new(Release::LATEST);
    for name in SEEDS {
        let file = corpus(name);
        let whole = bcshift::convert(&file, &options).unwrap().bytes;
        for length in 0..file.len() {
            match bcshift::convert(&file[..length], &options) {
                Ok(converted) => assert!(converted.bytes == whole, "{name} cut to {length}"),
                Err(error) if length < 4 => assert_eq!(error.kind(), ErrorKind::NotBitcode),
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::Malformed, "{name} cut to {length}: {error}");
                    assert!(error.offset().is_some_and(|offset| offset <= length), "{name} cut to {length}: {error}");
                }
            }
        }
    }
}

#[rstest]
fn trailing_padding_is_ignored(#[values(&b"\n"[..], &[0; 3], &[0; 4096])] padding: &[u8]) {
    for file in SEEDS.map(corpus) {
        assert_eq!(bcshift::info(&[&file, padding].concat()).unwrap(), bcshift::info(&file).unwrap());
    }
}
