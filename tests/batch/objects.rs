//! Bitcode in native objects, and the Darwin wrapper.

use bcshift::Wrapper;
use object::{Object, ObjectSection};
use rstest::rstest;

use crate::*;

fn sections(object: &[u8]) -> BTreeMap<String, &[u8]> {
    let object = object::File::parse(object).unwrap();
    object.sections().map(|section| (section.name().unwrap().into(), section.data().unwrap())).collect()
}

#[rstest]
#[case("elf.o", ".llvmbc")]
#[case("elf-32-big-endian.o", ".llvmbc")]
#[case("mach-o.o", "__bitcode")]
fn extract_copies_or_converts_the_section(#[case] name: &str, #[case] section: &str) {
    let sandbox = Sandbox::with(&[("x.o", &format!("containers/{name}"))]);
    sandbox.run("extract x.o -o copy.bc", 0);
    sandbox.run("extract x.o --to 7 -o seven.bc", 0);
    let (object, copy) = (sandbox.read("x.o"), sandbox.read("copy.bc"));
    let padding = sections(&object)[section].strip_prefix(copy.as_slice()).unwrap();
    assert!(padding.iter().all(|&byte| byte == 0));
    assert_eq!(sandbox.read("seven.bc"), converted(&copy, "7"));
}

#[test]
fn extract_parts_the_modules_that_a_linker_joined() {
    let sandbox = Sandbox::with(&[("linked.o", "containers/linked.o")]);
    assert_mentions(&sandbox.run("extract linked.o -o x.bc", 2).stderr, "holds 2 modules");
    assert_eq!(sandbox.run("extract linked.o --out-dir out", 0).stdout.lines().count(), 2);
    let source = |name: &str| bcshift::info(&sandbox.read(name)).unwrap().modules.remove(0).source_filename;
    assert_eq!([source("out/linked.bc"), source("out/linked.2.bc")], ["sources/plain.c", "sources/counter.c"]);
}

#[test]
fn extract_goes_on_after_an_object_without_bitcode() {
    let sandbox = Sandbox::with(&[("native.o", "containers/native.o"), ("elf.o", "containers/elf.o")]);
    assert_mentions(&sandbox.run("extract native.o elf.o --out-dir out", 1).stderr, "-fembed-bitcode");
    assert_eq!(sandbox.outputs("out"), ["elf.bc"]);
}

#[rstest]
fn an_elf_object_changes_only_in_its_bitcode(#[values("elf.o", "elf-32-big-endian.o", "linked.o")] name: &str) {
    let mut object = corpus(&format!("containers/{name}"));
    let count = releases(&object).len();
    // The first fits in the old place, and the second does not.
    for target in ["3.8", "23"] {
        let output = converted(&object, target);
        let (mut before, mut after) = (sections(&object), sections(&output));
        assert_ne!(before.remove(".llvmbc"), after.remove(".llvmbc"));
        assert_eq!(before, after);
        assert_eq!(releases(&output), vec![target; count]);
        assert_eq!(output.len() > object.len(), target == "23");
        object = output;
    }
}

#[test]
fn a_mach_o_object_is_refused_with_the_cure() {
    let sandbox = Sandbox::with(&[("x.o", "containers/mach-o.o")]);
    assert_mentions(&sandbox.run("convert x.o --to 14 -o y.o", 1).stderr, "bcshift extract --to");
    assert!(!sandbox.path("y.o").exists());
}

#[test]
fn the_darwin_wrapper_is_kept_or_added() {
    const HEADER_BYTES: usize = 20;
    let wrapped = corpus("containers/darwin.bc");
    let output = converted(&wrapped, "7");
    assert!(matches!(bcshift::info(&output).unwrap().wrapper, Some(Wrapper::Darwin { cpu_type: 0x0100_0007, .. })));
    assert_eq!(output.len() % 16, 0);
    assert_eq!(converted(&wrapped[HEADER_BYTES..], "7"), output);
}
