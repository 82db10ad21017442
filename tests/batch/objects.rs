//! Bitcode in native objects, and the Darwin wrapper.

use bcshift::Wrapper;
use object::read::macho::{FatArch, MachOFatFile32};
use object::{Object, ObjectSection, ObjectSymbol};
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
    assert_eq!(sandbox.run("extract linked.o --out-dir out", 0).text().lines().count(), 2);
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

/// Each symbol with its offset in its section.
fn symbols(object: &[u8]) -> Vec<(String, u64)> {
    let object = object::File::parse(object).unwrap();
    let start = |index| object.section_by_index(index).unwrap().address();
    let offset = |symbol: &object::Symbol| symbol.address() - symbol.section_index().map_or(0, start);
    object.symbols().map(|symbol| (symbol.name().unwrap().into(), offset(&symbol))).collect()
}

#[rstest]
#[case("mach-o.o", "__bitcode")]
#[case("coff.o", ".llvmbc")]
fn other_objects_change_only_in_their_bitcode(#[case] name: &str, #[case] section: &str) {
    let mut object = corpus(&format!("containers/{name}"));
    for target in ["3.8", "23"] {
        let output = converted(&object, target);
        let (mut before, mut after) = (sections(&object), sections(&output));
        assert_eq!(after.remove(section).unwrap(), converted(before.remove(section).unwrap(), target));
        assert_eq!((before, symbols(&object)), (after, symbols(&output)));
        assert_eq!(output.len() > object.len(), target == "23");
        object = output;
    }
}

#[test]
fn a_webassembly_object_changes_only_in_its_bitcode() {
    let object = corpus("containers/wasm.o");
    let output = converted(&object, "3.8");
    let start = object.windows(7).position(|window| window == b".llvmbc").unwrap();
    let next = |file: &[u8]| file.windows(8).position(|window| window == b".llvmcmd").unwrap();
    // Before a section's name come its id, five bytes for its size and one for the name's.
    let (bitcode, size) = (|file: &[u8]| file[start + 7..next(file) - 7].to_vec(), start - 6);
    assert_eq!(bitcode(&output), converted(&bitcode(&object), "3.8"));
    assert_eq!((&output[..size], &output[next(&output)..]), (&object[..size], &object[next(&object)..]));
    assert_eq!(releases(&output), ["3.8"]);
}

#[test]
fn each_slice_of_a_universal_file_is_converted_and_stays_aligned() {
    let input = corpus("containers/universal.o");
    let output = converted(&input, "14");
    let [before, after] = [&input, &output].map(|file| MachOFatFile32::parse(file.as_slice()).unwrap().arches());
    assert_eq!(after.len(), 2);
    for (old, new) in before.iter().zip(after) {
        assert_eq!((new.cputype(), new.offset() % (1 << old.align())), (old.cputype(), 0));
        assert_eq!(new.data(output.as_slice()).unwrap(), converted(old.data(input.as_slice()).unwrap(), "14"));
    }
}

#[test]
fn a_linked_mach_o_program_is_refused_with_the_cure() {
    const FILE_TYPE: usize = 12;
    let (sandbox, mut program) = (Sandbox::with(&[]), corpus("containers/mach-o.o"));
    program[FILE_TYPE] = object::macho::MH_EXECUTE as u8;
    sandbox.write("x", program);
    assert_mentions(&sandbox.run("convert x --to 14 -o y", 1).stderr, "bcshift extract --to");
    assert!(!sandbox.path("y").exists());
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
