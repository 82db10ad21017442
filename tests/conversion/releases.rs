//! Every file of the corpus, for every release.

use std::fs;
use std::path::PathBuf;

use bcshift::{ErrorKind, ModuleInfo, Pointers, Release};
use rstest::rstest;

use crate::command::corpus;
use crate::common::{convert, options, release, targets_of, writer_of};

#[track_caller]
fn described(bitcode: &[u8], writer: Release) -> ModuleInfo {
    let module = bcshift::info(bitcode).unwrap().modules.remove(0);
    // Only the length of a function's record tells these three apart, or the first by its layout of debug info.
    let alike = (release(if module.has_debug_info { "3.4" } else { "3.3" }), release("3.5"));
    let is_ambiguous = module.functions + module.declarations == 0 && (alike.0..=alike.1).contains(&writer);
    assert_eq!((module.oldest_release, module.newest_release), if is_ambiguous { alike } else { (writer, writer) });
    module
}

#[rstest]
fn converts_to_every_release(#[files("corpus/[0-9]*/*.bc")] file: PathBuf) {
    let input = fs::read(&file).unwrap();
    let before = described(&input, writer_of(&file));
    for target in Release::all() {
        if !targets_of(&file).contains(&target) {
            let error = bcshift::convert(&input, &bcshift::Options::new(target)).err();
            assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::Refused), "to {target}");
            continue;
        }
        let output = convert(&input, &target.to_string()).bytes;
        let after = described(&output, target);
        assert_eq!((after.functions, after.aliases, &after.triple), (before.functions, before.aliases, &before.triple));
        let has_both_kinds = (release("15")..=release("16")).contains(&target);
        let is_typed = if has_both_kinds { before.typed_pointers } else { target < release("15") };
        // A file without globals has no pointer to tell its kind by.
        if before.functions + before.declarations + before.variables > 0 {
            assert_eq!(after.typed_pointers, is_typed, "to {target}");
        }
        if target.min(before.newest_release) >= release("3.7") {
            assert_eq!(after.has_debug_info, before.has_debug_info, "to {target}");
        }
    }
}

#[test]
fn the_corpus_has_every_release() {
    for release in Release::all() {
        described(&corpus(&format!("{release}/arithmetic")), release);
    }
}

#[rstest]
fn either_kind_of_pointer_can_be_asked_for(
    #[values("14/pointers", "22/pointers")] name: &str,
    #[values("15", "16")] target: &str,
    #[values(Pointers::Typed, Pointers::Opaque)] pointers: Pointers,
) {
    let mut options = options(target);
    options.pointers = pointers;
    let output = bcshift::convert(&corpus(name), &options).unwrap().bytes;
    assert_eq!(described(&output, release(target)).typed_pointers, pointers == Pointers::Typed);
}
