//! DirectX containers.

use std::fs;

use md5::{Digest, Md5};
use rstest::rstest;

use crate::command::bcshift_in;
use crate::{assembly, convert, convert_into, file, number, options};

/// The names and contents of a container's parts, which have to fill it.
fn parts(container: &[u8]) -> Vec<(&[u8], &[u8])> {
    assert_eq!(number(&container[24..28]), container.len());
    let count = number(&container[28..32]);
    let mut rest = &container[32 + 4 * count..];
    let mut parts = Vec::new();
    for offset in container[32..][..4 * count].chunks(4) {
        assert_eq!(number(offset), container.len() - rest.len());
        let (part, later) = rest.split_at(8 + number(&rest[4..8]));
        parts.push((&part[..4], &part[8..]));
        rest = later;
    }
    assert!(rest.is_empty());
    parts
}

fn module_in(container: &[u8]) -> &[u8] {
    let (_, program) = parts(container).into_iter().find(|(name, _)| name == b"DXIL").unwrap();
    assert_eq!([4 * number(&program[4..8]), 24 + number(&program[20..24])], [program.len(); 2]);
    &program[24..]
}

#[rstest]
fn a_shader_comes_back_from_22_as_it_was(#[values("place.vs.dxil", "reduce.cs.dxil", "shade.ps.dxil")] name: &str) {
    let shader = file(name);
    let opaque = convert(&shader, "22");
    assert!(
        opaque.starts_with(b"BC\xC0\xDE")
            && bcshift::info(&opaque).unwrap().modules[0].datalayout.contains("-i8:8:32-")
    );
    let new = convert_into(&opaque, "dxil", &shader).unwrap();
    assert_eq!(assembly(module_in(&new), "3.7"), assembly(module_in(&shader), "3.7"));
    assert_eq!(convert(&opaque, "dxil"), module_in(&new));
    for ((name, old), new_part) in parts(&shader).into_iter().zip(parts(&new)) {
        match name {
            b"DXIL" => {}
            b"HASH" => assert_eq!(new_part.1, [&[0; 4][..], &Md5::digest(module_in(&new))].concat()),
            _ => assert_eq!(new_part, (name, old)),
        }
    }
}

#[test]
fn an_optimized_shader_indexes_its_arrays_again() {
    let optimized = file("reduce.optimized.bc");
    assert!(assembly(&optimized, "22").contains("getelementptr float, ptr addrspace(3)"));
    let text = assembly(module_in(&convert_into(&optimized, "dxil", &file("reduce.cs.dxil")).unwrap()), "3.7");
    let mut addresses = text.lines().filter(|line| line.contains("getelementptr")).peekable();
    assert!(
        addresses.peek().is_some() && addresses.all(|line| line.contains("[64 x float] addrspace(3)* @")),
        "{text}"
    );
    assert!(!text.contains("bitcast") && text.contains("%\"class.RWStructuredBuffer<float>\"* undef"), "{text}");
}

/// DXC's own function gave these hashes.
#[rstest]
#[case("reduce.cs.dxil", "f1a891e98b563cc29f9038003da2bace")]
#[case("place.vs.dxil", "4f5ac325a0ae8c84372f0438e330f3ea")]
fn a_shader_that_needs_no_change_is_only_signed(#[case] name: &str, #[case] hash: &str) {
    let shader = file(name);
    let signed = convert(&shader, "dxil");
    assert_eq!(signed[20..], shader[20..]);
    assert_eq!(signed[4..20].iter().map(|byte| format!("{byte:02x}")).collect::<String>(), hash);
    let is_signed = |file: &[u8]| {
        matches!(bcshift::info(file).unwrap().container, Some(bcshift::ContainerInfo::Dxil { is_signed: true, .. }))
    };
    assert!(is_signed(&signed) && !is_signed(&shader));
}

#[rstest]
#[case("!\"TEXCOORD\"", "!\"COLOR\"", "another signature")]
#[case("i32 1, i32 20, null", "i32 1, i32 24, null", "another set of resources")]
#[case("!\"ps\", i32 6, i32 0", "!\"ps\", i32 6, i32 1", "another shader model")]
#[case("i32 15, i32 15, i32 15]", "i32 15, i32 15, i32 7]", "another dependence of outputs on inputs")]
#[case("!\"main\"", "!\"other\"", "another entry name")]
fn a_module_that_no_longer_fits_its_container_is_refused(#[case] from: &str, #[case] to: &str, #[case] obstacle: &str) {
    let shader = file("shade.ps.dxil");
    let text = assembly(&shader, "22");
    assert!(text.contains(from) && convert_into(text.as_bytes(), "dxil", &shader).is_ok());
    let error = convert_into(text.replace(from, to).as_bytes(), "dxil", &shader).unwrap_err();
    assert!(error.contains(obstacle), "{error}");
}

#[test]
fn a_container_is_for_its_own_target() {
    let shader = file("shade.ps.dxil");
    assert!(convert_into(&shader, "metallib", &shader).unwrap_err().contains("is for the target dxil"));
    assert!(
        convert_into(&shader, "dxil", &crate::libraries::library()).unwrap_err().contains("is for the target metallib")
    );
    assert!(convert_into(&shader, "dxil", module_in(&shader)).unwrap_err().contains("neither a DirectX container"));
    let archive = fs::read("corpus/containers/gnu.a").unwrap();
    assert!(convert_into(&archive, "dxil", &shader).unwrap_err().contains("takes one module"));
    assert!(bcshift::check(&archive, &options("dxil")).unwrap().is_refused());
}

#[test]
fn the_commands_take_a_shader() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| bcshift_in(&folder, &words.split(' ').collect::<Vec<_>>());
    let shader = file("shade.ps.dxil");
    fs::create_dir(folder.path().join("in")).unwrap();
    fs::write(folder.path().join("in/shade.dxil"), &shader).unwrap();
    fs::write(folder.path().join("in/place.vs"), file("place.vs.dxil")).unwrap();

    let info = run("info in/shade.dxil").text();
    assert!(
        info.contains("DirectX shader, ps_6_0, not signed") && info.contains("SFI0 ISG1 OSG1 PSV0 STAT HASH DXIL"),
        "{info}"
    );
    assert!(run("dis in/shade.dxil").text().starts_with("; LLVM 3.7 bitcode"));
    run("extract in/shade.dxil -o copy.bc").text();
    assert_eq!(fs::read(folder.path().join("copy.bc")).unwrap(), module_in(&shader));
    run("convert in --to 22 --out-dir out").text();
    run("convert out/shade.bc --to dxil --container-from in/shade.dxil -o new.dxil").text();
    run("diff in/shade.dxil new.dxil").text();
    assert!(run("diff -q new.dxil out/place.vs.bc").printed().contains("@main: differs"));
    assert!(
        run("convert out/shade.bc --to dxil -o bare.dxil")
            .messages()
            .contains("--container-from puts it in a container")
    );
}
