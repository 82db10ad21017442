//! Metal libraries.

use std::fs;

use rstest::rstest;
use sha2::{Digest, Sha256};

use crate::command::{bcshift_in, bcshift_reading};
use crate::{assembly, convert, convert_into, file, options, second_reader};

pub fn library() -> Vec<u8> {
    convert(&file("library.ll"), "metallib")
}

fn edited(from: &str, to: &str) -> Vec<u8> {
    let text = String::from_utf8(file("library.ll")).unwrap();
    assert!(text.contains(from));
    text.replace(from, to).into()
}

fn tag(name: &str, value: &[u8]) -> Vec<u8> {
    [name.as_bytes(), &(value.len() as u16).to_le_bytes(), value].concat()
}

fn words(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u64).to_le_bytes()).collect()
}

/// A library as another writer makes it: functions that all have one module, and a section after that.
pub fn foreign_library(names: &[&str], module: &[u8], has_sizes: bool, section: &str) -> Vec<u8> {
    let group = |tags: &[u8]| [&(tags.len() as u32 + 8).to_le_bytes(), tags, b"ENDT"].concat();
    let size = if has_sizes { tag("MDSZ", &words(&[module.len()])) } else { Vec::new() };
    let shared = [tag("TYPE", &[2]), tag("HASH", &Sha256::digest(module)), tag("OFFT", &[0; 24]), size].concat();
    let list: Vec<_> = names
        .iter()
        .flat_map(|name| group(&[tag("NAME", format!("{name}\0").as_bytes()), shared.clone()].concat()))
        .collect();
    let public = 92 + list.len() + 22 + 4;
    let end = public + 16 + module.len();
    let header = words(&[end + 10, 88, list.len(), public, 8, public + 8, 8, public + 16, module.len()]);
    let count = (names.len() as u32).to_le_bytes();
    let identity = b"MTLB\x01\x80\x02\0\x07\0\0\x81\x0E\0\0\0";
    let extension = tag(section, &words(&[end, 10]));
    [&identity[..], &header, &count, &list, &extension, b"ENDT", &group(&[]), &group(&[]), module, b"reflection"]
        .concat()
}

pub fn module_of(name: &str) -> Vec<u8> {
    second_reader::read(&library()).functions.into_iter().find(|own| own.name == name).unwrap().module
}

#[test]
fn a_new_library_describes_each_entry_point() {
    let library = second_reader::read(&library());
    assert_eq!(library.header, b"\x01\x80\x02\0\x07\0\0\x81\x0E\0\0\0");
    let kinds: Vec<_> = library.functions.iter().map(|own| (&*own.name, own.tags["TYPE"][0])).collect();
    assert_eq!(kinds, [("wave", 2), ("stage", 2), ("place", 0)]);
    let [wave, _, place] = &library.functions[..] else { panic!() };
    assert_eq!(wave.tags["VERS"], [2, 0, 6, 0, 3, 0, 1, 0]);
    assert_eq!(wave.public.keys().collect::<Vec<_>>(), ["CNST"]);
    assert_eq!(wave.public["CNST"], b"\x01\0gain\0\x03\x02\0\x01");
    assert_eq!(place.public["VATT"], b"\x01\0position\0\x03\x80");
    assert_eq!(place.public["VATY"], [1, 0, 6]);
    assert_eq!(place.tags["TESS"], [4 << 2 | 2]);
}

#[test]
fn each_function_gets_only_what_it_reaches() {
    let [wave, stage] = ["wave", "stage"].map(|name| assembly(&module_of(name), "14"));
    for (own, other, names) in
        [(&wave, &stage, &["@wave", "@amplified", "@air.sin.f32"][..]), (&stage, &wave, &["@stage", "@tile"])]
    {
        assert!(names.iter().all(|name| own.contains(name) && !other.contains(name)), "{own}\n{other}");
        assert!(!own.contains("air.vertex") && own.contains("!air.version"));
    }
}

#[rstest]
#[case("metallib-macos11", b"\x01\x80\x02\0\x05\0\0\0\0\0\0\0", [2, 3, 2, 3], "5")]
#[case("metallib-macos13.3", b"\x01\x80\x02\0\x07\0\0\x81\x0D\0\x03\0", [2, 5, 3, 0], "5")]
#[case("Metallib-macOS-26", b"\x01\x80\x02\0\x09\0\0\x81\x1A\0\0\0", [2, 8, 4, 0], "14")]
fn the_oldest_macos_can_be_named(
    #[case] target: &str,
    #[case] header: &[u8],
    #[case] versions: [u16; 4],
    #[case] release: &str,
) {
    let library = second_reader::read(&convert(&file("library.ll"), target));
    assert_eq!(library.header, header);
    assert_eq!(library.functions[0].tags["VERS"], versions.map(u16::to_le_bytes).concat());
    assert_eq!(bcshift::info(&library.functions[0].module).unwrap().modules[0].newest_release.to_string(), release);
}

#[test]
fn the_triple_names_the_platform_and_so_the_bitcode() {
    let library = second_reader::read(&convert(&edited("macosx14.0.0", "ios16.0.0"), "metallib"));
    assert_eq!(library.header, b"\x01\0\x02\0\x07\0\0\x82\x10\0\0\0");
    assert_eq!(bcshift::info(&library.functions[0].module).unwrap().modules[0].newest_release.to_string(), "5");
}

#[rstest]
fn a_target_names_a_macos_that_exists(
    #[values("metallib-14", "metal-macos10.15", "metallib-macos", "metallic-macos14")] name: &str,
) {
    assert!(name.parse::<bcshift::Target>().unwrap_err().to_string().contains("as in metallib-macos14"));
}

#[rstest]
#[case(edited("macosx14.0.0", "watchos9"), "the platform of")]
#[case(edited("ptr @stage", "ptr @wave"), "a second entry point of this name")]
#[case(edited("!\"float\", !\"gain\"", "!\"matrix\", !\"gain\""), "a function constant without a known type")]
#[case(edited("air.vertex_input", "air.stage_in"), "`air.stage_in`")]
fn what_a_library_cannot_describe_is_refused(#[case] input: Vec<u8>, #[case] obstacle: &str) {
    let error = bcshift::convert(&input, &options("metallib")).unwrap_err().to_string();
    assert!(error.contains(obstacle), "{error}");
    assert!(bcshift::check(&input, &options("metallib")).unwrap().is_refused());
}

#[test]
fn modules_are_wrapped_or_bare() {
    let mut bare = options("metallib");
    bare.wrapper = false;
    for input in [file("library.ll"), library()] {
        let output = bcshift::convert(&input, &bare).unwrap().bytes;
        assert!(second_reader::read(&output).functions.iter().all(|own| own.module.starts_with(b"BC\xC0\xDE")));
    }
    assert!(module_of("wave").starts_with(b"\xDE\xC0\x17\x0B"));
}

#[test]
fn a_library_that_needs_no_change_keeps_its_bytes() {
    assert!(convert(&library(), "metallib") == library());
    assert!(convert(&[&library()[..], b"\n"].concat(), "metal") == library());
    assert!(convert_into(&module_of("stage"), "metallib", &library()).unwrap() == library());
}

#[test]
fn a_trip_through_22_changes_only_the_modules_and_the_uuid() {
    let opaque = convert(&library(), "22");
    assert!(bcshift::info(&opaque).unwrap().modules.iter().all(|module| !module.typed_pointers));
    let [before, between, after] =
        [library(), opaque.clone(), convert(&opaque, "metallib")].map(|own| second_reader::read(&own));
    assert_ne!(between.uuid, before.uuid);
    assert_eq!(assembly(&after.functions[0].module, "14"), assembly(&before.functions[0].module, "14"));
    let before = before.description();
    assert!(between.description() == before && after.description() == before);
}

#[test]
fn later_sections_keep_their_bytes_and_their_alignment() {
    let library = foreign_library(&["wave"], &module_of("wave"), true, "RLST");
    let mut bare = options("22");
    bare.wrapper = false;
    let moved = bcshift::convert(&library, &bare).unwrap().bytes;
    for output in [&moved, &convert(&moved, "metallib")] {
        assert_eq!(second_reader::read(output).description(), second_reader::read(&library).description());
    }
}

#[rstest]
fn functions_may_share_a_module_and_need_not_have_a_size(#[values(true, false)] has_sizes: bool) {
    let output = convert(&foreign_library(&["one", "other"], &module_of("wave"), has_sizes, "RLST"), "22");
    let info = bcshift::info(&output).unwrap();
    assert!(matches!(info.container, Some(bcshift::ContainerInfo::Metallib { functions, .. }) if functions.len() == 2));
    assert!(matches!(&info.modules[..], [module] if !module.typed_pointers));
}

#[test]
fn a_section_that_may_refer_to_the_modules_holds_them_in_place() {
    let library = foreign_library(&["wave"], &module_of("wave"), true, "VLST");
    assert!(convert(&library, "metallib") == library);
    assert!(bcshift::convert(&library, &options("22")).unwrap_err().to_string().contains("has a VLST section"));
}

#[test]
fn one_function_goes_back_into_its_library_if_it_still_fits() {
    let text = assembly(&module_of("wave"), "22");
    let put_back = |from: &str, to: &str| convert_into(text.replace(from, to).as_bytes(), "metallib", &library());
    let changed = second_reader::read(&put_back("air.sin.f32", "air.cos.f32").unwrap());
    assert!(assembly(&changed.functions[0].module, "14").contains("@air.cos.f32"));
    assert_eq!(changed.functions[1].module, module_of("stage"));
    assert!(put_back("air.read_write", "air.read").unwrap_err().contains("other arguments or results"));
    assert!(put_back("!\"gain\"", "!\"loss\"").unwrap_err().contains("another `!air.function_constants`"));
    assert!(put_back("@wave", "@ripple").unwrap_err().contains("a function that the library does not have"));
}

#[test]
fn the_commands_take_a_library() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| bcshift_in(&folder, &words.split(' ').collect::<Vec<_>>());
    fs::write(folder.path().join("a.ll"), file("library.ll")).unwrap();
    fs::write(folder.path().join("b.ll"), edited("llvm.sin", "llvm.cos")).unwrap();
    run("convert a.ll b.ll --to metallib --out-dir .").text();

    let info = run("info a.metallib").text();
    assert!(info.contains("macOS 14.0.0 or later") && info.contains("place: vertex, AIR 2.6, Metal 3.1"), "{info}");
    assert_eq!(run("dis a.metallib").text().matches("; function ").count(), 3);
    assert!(!run("dis a.metallib --function stage").text().contains("@wave"));
    assert!(run("dis a.metallib --function absent").messages().contains("there is no function \"absent\""));
    assert!(run("extract a.metallib -o one.bc").messages().contains("use --out-dir or --function"));
    run("extract a.metallib --out-dir modules").text();
    assert_eq!(fs::read(folder.path().join("modules/place.bc")).unwrap(), module_of("place"));

    assert!(run("convert a.metallib --to 22 -o opaque.bc").messages().contains("the output is a Metal library"));
    run("diff a.metallib opaque.bc").text();
    run("diff a.metallib modules/wave.bc --function wave").text();
    let differences = run("diff -q a.metallib b.metallib");
    assert!(differences.printed().lines().all(|line| line.starts_with("function wave: ")), "{}", differences.printed());
    assert!(differences.printed().contains("@air.cos.f32: only in b.metallib(wave)"));
    assert!(
        run("convert modules/wave.bc --to metallib --container-from a.metallib -o a.metallib")
            .messages()
            .contains("is an input")
    );
}

#[test]
fn a_library_of_one_module_stands_for_that_module() {
    let library = convert(&module_of("wave"), "metallib");
    assert!(bcshift_reading(&library, &["dump", "-"]).text().contains("MODULE"));
}
