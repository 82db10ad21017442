//! Device code in offload binaries, in bundles and in the variables of a host's module.

use bcshift::ErrorKind;
use rstest::rstest;

use crate::*;

fn architectures(file: &[u8]) -> Vec<String> {
    let modules = bcshift::info(file).unwrap().modules;
    let mut names: Vec<_> = modules.iter().map(|module| module.triple.split('-').next().unwrap().to_owned()).collect();
    names.sort();
    names
}

#[rstest]
#[case("openmp.o", &["amdgcn", "amdgcn"])]
#[case("openmp-host.bc", &["amdgcn", "amdgcn", "x86_64"])]
#[case("hip.o", &["amdgcn", "amdgcn"])]
#[case("hip-bundle", &["amdgcn", "amdgcn", "x86_64"])]
#[case("hip-compressed", &["amdgcn", "amdgcn", "x86_64"])]
fn every_module_is_converted(#[case] name: &str, #[case] expected: &[&str]) {
    let mut file = corpus(&format!("containers/{name}"));
    // With typed pointers, the type of the variable that holds the device code changes with its length.
    for target in ["14", "23", "18"] {
        file = converted(&file, target);
        assert_eq!(architectures(&file), expected);
        assert_eq!(releases(&file), vec![target; expected.len()]);
    }
}

#[rstest]
fn extract_writes_each_module(#[values("openmp-host.bc", "hip-compressed")] name: &str) {
    let sandbox = Sandbox::with(&[("x", &format!("containers/{name}"))]);
    assert_eq!(sandbox.run("extract x --out-dir out", 0).text().lines().count(), 3);
    assert_eq!(architectures(&sandbox.read("out/x.2.bc")), ["amdgcn"]);
}

#[test]
fn a_bundle_that_claims_to_hold_a_huge_one_is_not_decompressed() {
    const UNCOMPRESSED_SIZE: usize = 16;
    let mut bundle = corpus("containers/hip-compressed");
    bundle[UNCOMPRESSED_SIZE..][..8].copy_from_slice(&(1u64 << 40).to_le_bytes());
    assert_eq!(bcshift::info(&bundle).unwrap_err().kind(), ErrorKind::TooLarge);
}
