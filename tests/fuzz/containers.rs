//! Fuzzes the parsers of archives, objects, bundles and wrappers. The last byte of an input chooses the target.

#![no_main]

#[path = "../robustness/promise.rs"]
mod promise;

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|input: &[u8]| -> Corpus {
    // These are the other fuzzers', and would soon crowd out the containers.
    if [&b"BC\xC0\xDE"[..], b"DXBC", b"MTLB"].iter().any(|magic| input.starts_with(magic)) {
        return Corpus::Reject;
    }
    let described = bcshift::info(&input[..input.len().saturating_sub(1)]);
    if let (Ok(before), Some(Ok(output))) = (described, promise::replay(input)) {
        let after = bcshift::info(&output).expect("the output can be described");
        // A native member of an archive may lose its embedded copy, and nothing else may go.
        let own_code = |info: &bcshift::Info| info.modules.iter().filter(|module| !module.is_embedded).count();
        assert_eq!(own_code(&after), own_code(&before), "modules were lost or gained");
        assert!(after.modules.len() == before.modules.len() || input.starts_with(b"!<arch>") || input[0] == 0xCA);
    }
    Corpus::Keep
});
