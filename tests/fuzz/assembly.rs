//! Fuzzes the parser and the printer. The last byte of an input chooses the target.

#![no_main]

#[path = "../robustness/promise.rs"]
mod promise;

use fastrand::Rng;
use libfuzzer_sys::{Corpus, fuzz_crossover, fuzz_mutator, fuzz_target, fuzzer_mutate};

/// Besides the words that a text already has.
const WORDS: &str = "0 1 -1 3 64 255 4294967295 4294967296 18446744073709551615 0x7FF8000000000000 1.5 i1 i8 i128 i129 \
    half double x86_fp80 x86_mmx ptr i8* void label token metadata opaque {} null undef poison zeroinitializer true none";

fuzz_target!(|input: &[u8]| -> Corpus {
    match promise::replay(input) {
        None | Some(Err(bcshift::ErrorKind::NotBitcode)) => Corpus::Reject,
        Some(_) => Corpus::Keep,
    }
});

// Changes to single bytes rarely get past the lexer.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut random = Rng::with_seed(seed.into());
    let Some((&selector, text)) = data[..size].split_last().filter(|_| size > 1 && random.u8(..5) != 0) else {
        return fuzzer_mutate(data, size, max_size);
    };
    let text =
        if random.u8(..4) == 0 { with_lines_changed(text, &mut random) } else { with_word_changed(text, &mut random) };
    store(text, if random.bool() { selector } else { random.u8(..) }, &mut data[..max_size])
});

fuzz_crossover!(|first: &[u8], second: &[u8], out: &mut [u8], seed: u32| {
    let mut random = Rng::with_seed(seed.into());
    let (Some((&selector, text)), Some(line)) = (first.split_last(), random.choice(lines(second))) else { return 0 };
    let mut lines = lines(text);
    lines.insert(random.usize(..=lines.len()), line);
    store(lines.concat(), selector, out)
});

fn store(mut text: Vec<u8>, selector: u8, out: &mut [u8]) -> usize {
    text.push(selector);
    text.truncate(out.len());
    out[..text.len()].copy_from_slice(&text);
    text.len()
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').collect()
}

fn with_lines_changed(text: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut lines = lines(text);
    let (from, to) = (random.usize(..lines.len()), random.usize(..lines.len()));
    match random.u8(..3) {
        0 => drop(lines.remove(from)),
        1 => lines.insert(to, lines[from]),
        _ => lines.swap(from, to),
    }
    lines.concat()
}

/// Replaces a word in one place or in all, by one that starts alike if it comes from the text.
fn with_word_changed(text: &[u8], random: &mut Rng) -> Vec<u8> {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"%@!#^$._-".contains(byte);
    let parts: Vec<_> = text.chunk_by(|left, right| is_in_word(left) == is_in_word(right)).collect();
    let words: Vec<_> = (0..parts.len()).filter(|&place| is_in_word(&parts[place][0])).collect();
    let Some(&place) = random.choice(&words) else { return text.into() };
    let class = |word: &[u8]| {
        if word[0].is_ascii_alphabetic() {
            b'a'
        } else if word[0].is_ascii_digit() {
            b'0'
        } else {
            word[0]
        }
    };
    let others: Vec<_> = match random.u8(..3) {
        0 => WORDS.split_whitespace().map(str::as_bytes).collect(),
        _ => parts.iter().copied().filter(|part| class(part) == class(parts[place])).collect(),
    };
    let (new, is_everywhere) = (others[random.usize(..others.len())], random.u8(..3) == 0);
    let is_replaced = |own: usize| own == place || is_everywhere && parts[own] == parts[place];
    (0..parts.len()).flat_map(|own| if is_replaced(own) { new } else { parts[own] }).copied().collect()
}
