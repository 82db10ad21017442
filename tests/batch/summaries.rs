//! Summaries for link-time optimization. Those of the inputs are LLVM 22's own.

use bcshift::{ErrorKind, Outcome};
use rstest::rstest;

use crate::*;

const FUNCTION: u64 = 2;
const VERSION: u64 = 10;
const FLAGS: u64 = 20;
const COMPATIBLE_TABLES: u64 = 22;
const BLOCK_COUNT: u64 = 24;

fn dump(file: &[u8]) -> String {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("x.bc", file);
    sandbox.run("dump x.bc", 0).text()
}

/// The records of a file's summaries, each as its code and operands.
fn records(file: &[u8]) -> Vec<Vec<u64>> {
    let dump = dump(file);
    let lines =
        dump.split("_SUMMARY {\n").skip(1).flat_map(|block| block.lines().take_while(|line| line.trim() != "}"));
    let numbers =
        |line: &str| line.trim().trim_start_matches("CODE_").split(' ').map(|word| word.parse().unwrap()).collect();
    lines.map(numbers).collect()
}

/// Without offsets in the string table, the flag of tail calls, and the count of variables that are only loaded from.
/// LLVM leaves out of that count a variable whose value is stored elsewhere; `each_target_gets_its_own_version` checks it.
fn comparable(file: &[u8]) -> Vec<Vec<u64>> {
    let mut records = records(file);
    records.retain(|record| record[0] != BLOCK_COUNT);
    for record in &mut records {
        match record[0] {
            COMPATIBLE_TABLES => record[1] = 0,
            FUNCTION => {
                record[6] = 0;
                let calls = 8 + record[5] as usize;
                record[calls..].chunks_mut(2).for_each(|call| call[1] &= 7);
            }
            _ => {}
        }
    }
    records
}

fn hash(file: &[u8]) -> Option<String> {
    dump(file).lines().find(|line| line.trim().starts_with("HASH")).map(String::from)
}

#[rstest]
fn a_summary_is_the_one_that_llvm_made(#[values("thin.bc", "full.bc", "tables.bc", "split.bc")] name: &str) {
    let input = corpus(&format!("containers/{name}"));
    assert!(comparable(&input).len() > 5);
    assert_eq!(comparable(&converted(&input, "22")), comparable(&input));
}

#[rstest]
fn a_summary_survives_an_older_release(#[values("thin.bc", "full.bc", "tables.bc", "split.bc")] name: &str) {
    let input = corpus(&format!("containers/{name}"));
    let [mut before, mut after] = [&input, &converted(&converted(&input, "14"), "22")].map(|file| comparable(file));
    // The casts that typed pointers need count as instructions.
    before.iter_mut().chain(&mut after).filter(|record| record[0] == FUNCTION).for_each(|record| record[3] = 0);
    assert_eq!(after, before);
}

/// `advance` is value 5. It has 8 instructions, calls value 6, and uses `total` (2), loads `step` (0) and stores `last` (1).
#[rstest]
#[case("7", 4, &[3, 1, 0, 2, 6, 0])]
#[case("8", 6, &[3, 1, 1, 2, 0, 6, 0])]
#[case("9", 7, &[3, 1, 1, 2, 0, 1, 6, 0])]
#[case("14", 9, &[3, 1, 1, 2, 0, 1, 6, 0])]
#[case("19", 10, &[3, 1, 1, 2, 0, 1, 6, 0])]
#[case("23", 14, &[3, 1, 1, 2, 0, 1, 6, 0])]
fn each_target_gets_its_own_version(#[case] target: &str, #[case] version: u64, #[case] uses: &[u64]) {
    let records = records(&converted(&corpus("containers/thin.bc"), target));
    assert_eq!(records[0], [VERSION, version]);
    assert_eq!(records[1][0] == FLAGS, target != "7");
    let advance = records.iter().find(|record| record[0] == FUNCTION).unwrap();
    assert_eq!((advance[1], advance[3], &advance[5..]), (5, 8, uses));
}

#[test]
fn the_hash_follows_the_contents() {
    let (thin, full) = (corpus("containers/thin.bc"), corpus("containers/full.bc"));
    let mut renamed = thin.clone();
    let name = renamed.windows(7).position(|window| window == b"advance").unwrap();
    renamed[name] = b'A';
    let hashes = [thin.clone(), converted(&thin, "14"), converted(&thin, "18"), converted(&renamed, "14")];
    let hashes: std::collections::BTreeSet<_> = hashes.iter().map(|file| hash(file).unwrap()).collect();
    assert_eq!(hashes.len(), 4);
    assert_eq!(hash(&converted(&full, "14")), None);
}

#[test]
fn a_module_without_a_summary_gets_none() {
    assert!(records(&converted(&corpus("22/arithmetic.bc"), "14")).is_empty());
}

#[test]
fn an_old_target_loses_the_summary_and_says_so() {
    let output = bcshift::convert(&corpus("containers/thin.bc"), &options("3.9")).unwrap();
    assert!(records(&output.bytes).is_empty());
    assert!(output.report.with_outcome(Outcome::Dropped).any(|finding| finding.construct.contains("summary")));
}

#[rstest]
#[case("tables.bc", "8", "virtual tables in a ThinLTO summary needs LLVM 9")]
#[case("index.bc", "19", "a ThinLTO index of version 12 needs LLVM 20")]
fn what_a_linker_would_misread_is_refused(#[case] name: &str, #[case] target: &str, #[case] message: &str) {
    let error = bcshift::convert(&corpus(&format!("containers/{name}")), &options(target)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Refused);
    assert_mentions(&error.to_string(), message);
}

#[rstest]
fn an_index_is_copied_for_a_release_that_reads_it(#[values("20", "23")] target: &str) {
    let index = corpus("containers/index.bc");
    assert!(bcshift::info(&index).unwrap().modules[0].is_index);
    assert_eq!(converted(&index, target), index);
}

#[rstest]
fn a_summary_without_flags_is_of_a_split_unit(#[values("8", "14", "22")] target: &str) {
    const SPLIT_UNIT: u64 = 8;
    let of_seven = converted(&corpus("containers/thin.bc"), "7");
    assert!(records(&of_seven).iter().all(|record| record[0] != FLAGS));
    assert!(records(&converted(&of_seven, target)).contains(&vec![FLAGS, SPLIT_UNIT]));
}

#[test]
fn a_file_for_the_thin_link_is_copied_or_refused_like_an_index() {
    let file = corpus("containers/thin-link.bc");
    assert!(bcshift::info(&file).unwrap().modules[0].is_index);
    assert_eq!(converted(&file, "23"), file);
    assert_mentions(&bcshift::convert(&file, &options("14")).unwrap_err().to_string(), "link the converted module");
}
