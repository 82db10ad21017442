//! Truncated, corrupted and oversized containers.

#[allow(dead_code)]
#[path = "../robustness/promise.rs"]
mod promise;

use bcshift::ErrorKind;
use rstest::rstest;

use crate::libraries::{foreign_library, library, module_of};
use crate::{convert, convert_into, file, options};

fn shader() -> Vec<u8> {
    file("reduce.cs.dxil")
}

fn library_with_a_section() -> Vec<u8> {
    foreign_library(&["one", "other"], &module_of("stage"), true, "RLST")
}

fn patched(mut file: Vec<u8>, offset: usize, bytes: &[u8]) -> Vec<u8> {
    file[offset..][..bytes.len()].copy_from_slice(bytes);
    file
}

fn renamed(file: Vec<u8>, old: &[u8; 4], new: &[u8; 4]) -> Vec<u8> {
    let offset = file.windows(4).position(|own| own == old).unwrap();
    patched(file, offset, new)
}

fn with_last_byte_flipped(mut file: Vec<u8>) -> Vec<u8> {
    *file.last_mut().unwrap() ^= 1;
    file
}

#[rstest]
fn a_truncated_container_is_an_error(#[values(shader(), library())] file: Vec<u8>) {
    for length in 4..file.len() {
        let error = bcshift::info(&file[..length]).unwrap_err();
        assert!(error.to_string().contains("truncated or damaged"), "cut to {length}: {error}");
    }
}

/// Each byte before the first module, at both extremes and one off.
#[rstest]
#[case(shader(), "dxil")]
#[case(library(), "metallib")]
#[case(library_with_a_section(), "metallib")]
fn any_damage_to_the_tables_gives_an_error_or_a_file_that_reads_back(#[case] file: Vec<u8>, #[case] target: &str) {
    let end = file.windows(4).position(|own| own == b"BC\xC0\xDE").unwrap();
    let mut errors = 0;
    for offset in 0..end {
        let byte = [0, 0xFF, file[offset].wrapping_add(1)][offset % 3];
        let mutant = patched(file.clone(), offset, &[byte]);
        let target = if offset % 2 == 0 { target } else { "22" };
        errors += usize::from(promise::convert_or_explain(&mutant, &options(target)).is_err());
    }
    assert!(0 < errors && errors < end, "{errors} of {end}");
}

#[rstest]
#[case(with_last_byte_flipped(library()), "the module of `place` does not have the hash")]
#[case(with_last_byte_flipped(convert(&shader(), "dxil")), "do not have the hash in its header")]
#[case([&shader()[..], b"more"].concat(), "it has 4236 bytes, and its header says 4232")]
#[case(renamed(shader(), b"ISG1", b"OSG1"), "it has the part OSG1 twice")]
#[case(patched(shader(), 36, &[60]), "two of its parts overlap")]
#[case(renamed(library(), b"OFFT", b"OFFX"), "a function has no OFFT tag")]
#[case(foreign_library(&["one"], b"not a module", true, "RLST"), "the module of `one` is not bitcode")]
#[case(foreign_library(&[], b"", true, "RLST"), "a Metal library with no functions")]
fn damage_is_named(#[case] file: Vec<u8>, #[case] cause: &str) {
    let error = bcshift::info(&file).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

#[rstest]
#[case(b"SHEX", "as FXC writes it")]
#[case(b"RTS0", "with no DXIL part")]
fn a_container_without_bitcode_is_named(#[case] part: &[u8; 4], #[case] cause: &str) {
    let program = crate::number(&shader()[56..60]);
    let other = patched(shader(), program, part);
    assert!(bcshift::info(&other).unwrap_err().to_string().contains(cause));
    assert!(convert_into(&shader(), "dxil", &other).unwrap_err().contains(cause));
}

#[test]
fn an_error_in_a_module_has_its_offset_in_the_container() {
    let start = crate::number(&shader()[56..60]) + 32;
    let error = bcshift::info(&patched(shader(), start + 8, &[0xFF; 4])).unwrap_err();
    assert!(error.kind() == ErrorKind::Malformed && error.offset() > Some(start), "{error}");
}

#[rstest]
#[case(patched(shader(), 28, &[0, 0, 1]))]
#[case(patched(library(), 88, &[0, 0, 0, 1]))]
fn a_huge_count_is_over_a_limit(#[case] file: Vec<u8>) {
    assert_eq!(bcshift::info(&file).unwrap_err().kind(), ErrorKind::TooLarge);
}
