//! Android's three dialects, and its wrapper in both sizes.

use bcshift::{ErrorKind, Target, Wrapper};
use rstest::rstest;

use crate::command::{bcshift_reading, corpus};
use crate::common::{convert, options};
use crate::dump::Block;
use crate::resolver::assert_same_records;

const MAGIC: u32 = 0x0B17_C0DE;

fn for_api(name: &str, api: u32) -> Vec<u8> {
    convert(&corpus(name), &format!("renderscript-{api}")).bytes
}

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

#[rstest]
fn the_wrapper_has_androids_fields(#[values(11, 14, 16, 24)] api: u32) {
    let file = for_api("22/arithmetic", api);
    let size = file.len() as u32 - 44;
    assert_eq!(words(&file[..44]), [MAGIC, 0, 44, size, 0, api, 0, 0x4_4001, 2400, 0x4_4002, 3]);
    assert!(file[44..].starts_with(b"BC\xC0\xDE"));
}

#[rstest]
#[case(14, "3.0")]
#[case(15, "3.0")]
#[case(16, "3.1")]
#[case(24, "3.1")]
fn the_later_dialects_are_real_releases(#[case] api: u32, #[case] release: &str) {
    assert_same_records(&corpus(&format!("{release}/exceptions")), &for_api("3.2/exceptions", api));
}

#[rstest]
fn the_first_dialect_is_2_9_with_the_record_codes_of_2_7(#[values(11, 13)] api: u32) {
    let (android, real) =
        (Block::module_of(&for_api("2.9/arithmetic", api)), Block::module_of(&corpus("2.9/arithmetic")));
    assert!(android.blocks().any(|block| block.name == "STRUCTURAL_TYPES"));
    assert_eq!(android.find("FUNCTION", "CALL").len(), 0);
    assert_eq!(android.find("FUNCTION", "CALL_2_7").len(), real.find("FUNCTION", "CALL").len());
    assert_eq!((android.find("METADATA", "TUPLE_3_5").len(), real.find("METADATA", "TUPLE_3_5").len()), (0, 2));
}

#[rstest]
fn each_dialect_is_read_with_either_wrapper(
    #[values((11, "2.9"), (14, "3.0"), (16, "3.1"))] dialect: (u32, &str),
    #[values("arithmetic", "atomics", "exceptions")] name: &str,
) {
    let (api, release) = dialect;
    let long = for_api(&format!("{release}/{name}"), api);
    let header = [MAGIC, 0, 24, long.len() as u32 - 44, 0, api].map(u32::to_le_bytes);
    let short = [header.as_flattened(), &long[44..]].concat();
    for (file, version) in [(long, Some(2400)), (short, None)] {
        let Some(Wrapper::Android { target_api, compiler_version, .. }) = bcshift::info(&file).unwrap().wrapper else {
            panic!("no Android wrapper");
        };
        assert_eq!((target_api, compiler_version), (api, version));
        let unwrapped = convert(&file, release).bytes;
        assert!(unwrapped.starts_with(b"BC\xC0\xDE"));
        assert_same_records(&corpus(&format!("{release}/{name}")), &unwrapped);
    }
}

#[test]
fn info_shows_the_wrapper() {
    let text = bcshift_reading(&for_api("22/arithmetic", 19), &["info", "-"]).text();
    assert!(text.contains("Android, API level 19, header version 0, compiler version 2400, optimization level 3"));
}

#[test]
fn a_refusal_names_the_api_level() {
    let error = bcshift::convert(&corpus("22/obstacles"), &options("renderscript-19")).unwrap_err();
    assert!(error.to_string().starts_with("cannot be written for renderscript-19"), "{error}");
}

#[rstest]
fn there_is_no_bitcode_before_level_11(#[values("renderscript", "renderscript-10", "renderscript-x")] target: &str) {
    assert_eq!(target.parse::<Target>().unwrap_err().kind(), ErrorKind::Usage);
}
