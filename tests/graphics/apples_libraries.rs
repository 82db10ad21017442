//! Libraries from Apple's compiler, which this repository does not have. docs/metal.md says where to find some.
//!
//! `METAL_LIBRARIES=FOLDER cargo test --test graphics -- --ignored`

use rayon::prelude::*;

use crate::second_reader::{self, Function};
use crate::{assembly, convert};

fn libraries() -> impl Iterator<Item = Vec<u8>> {
    let folder = std::env::var("METAL_LIBRARIES").expect("METAL_LIBRARIES names a folder");
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|ending| ending == "metallib")).collect();
    assert!(!paths.is_empty(), "the folder has no library");
    paths.into_iter().map(|path| std::fs::read(path).unwrap())
}

/// The type of the entry point, as its node spells it.
fn signature(function: &Function) -> String {
    let text = assembly(&function.module, "14");
    let name = format!("* @{}, ", function.name);
    let line = text.lines().find(|line| line.starts_with('!') && line.contains(&name)).unwrap();
    line[line.find('{').unwrap()..line.find(&name).unwrap()].into()
}

#[test]
#[ignore = "needs Apple's libraries"]
fn each_is_packed_again_to_the_same_bytes() {
    for library in libraries() {
        assert!(convert(&library, "metallib") == library);
    }
}

#[test]
#[ignore = "needs Apple's libraries"]
fn each_keeps_its_description_and_its_pointer_types_through_22() {
    for library in libraries() {
        let opaque = convert(&library, "22");
        let [before, between, after] =
            [&library, &opaque, &convert(&opaque, "metallib")].map(|own| second_reader::read(own));
        before.functions.par_iter().zip(&between.functions).zip(&after.functions).for_each(|((old, opaque), new)| {
            assert_eq!(signature(new), signature(old), "{}", old.name);

            // From the module alone, the tags come out as Apple's. The others lead to optional sections.
            let mut anew = second_reader::read(&convert(&opaque.module, "metallib"));
            let anew_function = anew.functions.remove(0);
            assert_eq!((&anew_function.name, &anew_function.public), (&old.name, &old.public));
            assert!(anew_function.tags.iter().all(|(name, value)| old.tags[name] == *value), "{}", old.name);
            assert_eq!(anew.header, before.header);
        });
        println!("{} functions", before.functions.len());
        let before = before.description();
        assert!(between.description() == before && after.description() == before);
    }
}
