//! Fuzzes reading, legalizing and writing together. The last byte of an input chooses the target.

#![no_main]

#[path = "../robustness/damage.rs"]
mod damage;
#[path = "../robustness/promise.rs"]
mod promise;
#[path = "../robustness/stream.rs"]
mod stream;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

fuzz_target!(|input: &[u8]| {
    promise::replay(input);
});

fuzz_mutator!(|input: &mut [u8], size: usize, capacity: usize, seed: u32| {
    match damaged(&input[..size], &mut fastrand::Rng::with_seed(seed.into())) {
        Some(damaged) if damaged.len() <= capacity => {
            input[..damaged.len()].copy_from_slice(&damaged);
            damaged.len()
        }
        _ => fuzzer_mutate(input, size, capacity),
    }
});

/// Damages a record or two. Leaves one input in five to libFuzzer, whose mutations are the ones that test the decoder.
fn damaged(input: &[u8], random: &mut fastrand::Rng) -> Option<Vec<u8>> {
    let (&selector, file) = input.split_last().filter(|_| random.u8(..5) > 0)?;
    let mut entries = Some(stream::decode(file)).filter(|entries| !entries.is_empty())?;
    (0..random.u8(1..=2)).for_each(|_| damage::damage(&mut entries, random));
    let mut input = stream::encode(&entries);
    input.push(if random.bool() { selector } else { random.u8(..) });
    Some(input)
}
