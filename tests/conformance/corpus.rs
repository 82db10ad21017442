//! Conversions of corpus/, which each installed release verifies, compares and runs.

use std::fs;
use std::path::PathBuf;

use rstest::rstest;

use crate::common::{convert, targets_of, writer_of};
use crate::llvm::{Llvm, RELEASES};

/// The release reads the output, and assembles and verifies what it prints of it.
#[rstest]
#[ignore = "needs LLVM"]
fn is_accepted(#[files("corpus/[0-9]*/*.bc")] file: PathBuf) {
    let input = fs::read(&file).unwrap();
    let judges = RELEASES.map(Llvm::installed).into_iter().filter(|llvm| targets_of(&file).contains(&llvm.release));
    for llvm in judges {
        let output = convert(&input, &llvm.release.to_string());
        let text = llvm.disassemble(&output.bytes).unwrap();
        llvm.assemble(&text).unwrap();
        assert_eq!(
            text.lines().filter(|line| line.starts_with("define ")).count(),
            bcshift::info(&input).unwrap().modules[0].functions,
            "functions in LLVM {}",
            llvm.release
        );
    }
}

#[rstest]
#[ignore = "needs LLVM"]
fn a_rare_construct_meets_its_expectations(#[files("corpus/rare/*.bc")] file: PathBuf) {
    crate::expectations::assert_met(&file, |target, bitcode| {
        let llvm = RELEASES.contains(&target).then(|| Llvm::installed(target))?;
        llvm.optimize("-o=-", bitcode).unwrap();
        Some(llvm.disassemble(bitcode).unwrap())
    });
}

/// LLVM 22 prints the same for a file and for our conversion of it to 22. It cannot read 2.9 and 23, and its
/// own upgrade discards the subprogram of `unattached`, and all debug info from before 3.7.
#[rstest]
#[ignore = "needs LLVM"]
fn upgrades_as_llvm_does(
    #[files("corpus/[0-9]*/*.bc")]
    #[exclude(r"(2\.9|23)/|unattached|3\.[0-6]/debug")]
    file: PathBuf,
) {
    assert_same_text(&Llvm::installed("22"), &fs::read(file).unwrap());
}

#[rstest]
#[ignore = "needs LLVM"]
fn stays_the_same_in_its_own_release(
    #[files("corpus/3.8/*.bc")]
    #[files("corpus/7/*.bc")]
    #[files("corpus/14/*.bc")]
    #[files("corpus/18/*.bc")]
    file: PathBuf,
) {
    assert_same_text(&Llvm::installed(&writer_of(&file).to_string()), &fs::read(file).unwrap());
}

fn assert_same_text(llvm: &Llvm, input: &[u8]) {
    let output = convert(input, &llvm.release.to_string()).bytes;
    let [expected, actual] = [input, &output].map(|bitcode| significant_lines(&llvm.disassemble(bitcode).unwrap()));
    for (expected, actual) in expected.iter().zip(&actual) {
        assert_eq!(actual, expected);
    }
    assert_eq!(actual.len(), expected.len());
}

/// Without comments, with attribute groups spelled out, and with the intrinsics, whose order is free, sorted last.
pub fn significant_lines(text: &str) -> Vec<String> {
    let groups: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("attributes ")?.split_once(" = ")).collect();
    let spell = |word: &str| {
        let group = groups.iter().find(|(number, _)| *number == word.trim_end_matches(','));
        group.map_or(word, |(_, attributes)| attributes).to_string()
    };
    let lines =
        text.lines().filter(|line| !line.is_empty() && !line.starts_with(';') && !line.starts_with("attributes "));
    let (mut intrinsics, mut others): (Vec<_>, Vec<_>) = lines
        .map(|line| line.split("; preds").next().unwrap().split_whitespace().map(spell).collect::<Vec<_>>().join(" "))
        .partition(|line| line.starts_with("declare ") && line.contains("@llvm."));
    intrinsics.sort();
    others.append(&mut intrinsics);
    others
}

/// A program prints the same after each conversion. The releases are those at which its records change most.
#[rstest]
#[ignore = "needs LLVM"]
fn behaves_the_same(
    #[files("corpus/2.9/*.bc")]
    #[files("corpus/3.[0278]/*.bc")]
    #[files("corpus/14/*.bc")]
    #[files("corpus/2[23]/*.bc")]
    #[exclude("recent-|obstacles|unattached|enumerators")]
    file: PathBuf,
) {
    // Every release's file of one name is the same program.
    let reference = file.parent().unwrap().with_file_name("22").join(file.file_name().unwrap());
    let expected = Llvm::installed("22").run(&fs::read(reference).unwrap(), &[]).unwrap();
    crate::routes::assert_prints(&fs::read(file).unwrap(), &expected);
}

/// Debug info keeps its variables and lines.
#[rstest]
#[ignore = "needs LLVM"]
fn keeps_variables_and_lines(#[files("corpus/*/debug.bc")] file: PathBuf) {
    for llvm in RELEASES.map(Llvm::installed) {
        let text = llvm.disassemble(&convert(&fs::read(&file).unwrap(), &llvm.release.to_string()).bytes).unwrap();
        for part in
            ["!DILocalVariable(name: \"answer\"", "!DISubprogram(name: \"main\"", "!DILocation(line: 3, column: 3"]
        {
            assert!(text.contains(part), "LLVM {} finds no {part}", llvm.release);
        }
        assert!(text.contains("#dbg_declare(ptr %answer") || text.contains("call void @llvm.dbg.declare(metadata "));
    }
}
