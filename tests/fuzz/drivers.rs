//! Fuzzes the parsers of Metal libraries and DirectX containers, and the way back into them.
//!
//! The last byte of an input chooses the target. A shader's hash is cleared, or no mutant would get past it.

#![no_main]

#[allow(dead_code)]
#[path = "../robustness/promise.rs"]
mod promise;

use bcshift::{Options, Target};
use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|input: &[u8]| -> Corpus {
    let Some((&selector, file)) = input.split_last().filter(|(_, file)| file.len() >= 20) else { return Corpus::Reject };
    let mut file = file.to_vec();
    let own_target = match &file[..4] {
        b"DXBC" => {
            file[4..20].fill(0);
            "dxil"
        }
        b"MTLB" => "metallib",
        _ => return Corpus::Reject,
    };
    let described = bcshift::info(&file);
    let Ok(output) = promise::convert_or_explain(&file, &promise::options(selector)) else { return Corpus::Keep };
    let after = bcshift::info(&output).expect("the output can be described");
    assert!(described.is_ok_and(|before| before.modules.len() == after.modules.len()), "modules were lost or gained");

    let mut back = Options::new(own_target.parse::<Target>().expect("the profile exists"));
    back.take_container_from(&file).expect("the container has been read before");
    _ = promise::convert_or_explain(&output, &back);
    Corpus::Keep
});
