//! What holds for every module, tried on the corpus and on modules made from a seed.

use std::fs;
use std::path::PathBuf;

use bcshift::Release;
use rstest::rstest;

use crate::common::{convert, options, targets_of};
use crate::generator;
use crate::resolver::assert_same_records;

const SEEDS: u64 = 4;

fn each_release_and_seed() -> impl Iterator<Item = (String, u64)> {
    let pairs = Release::all().flat_map(|release| (0..SEEDS).map(move |_| release.to_string()));
    pairs.zip(0..).inspect(|(release, seed)| println!("LLVM {release}, seed {seed}"))
}

#[test]
fn writing_and_then_reading_gives_the_same_module() {
    for (release, seed) in each_release_and_seed() {
        let original = generator::module(seed, 4);
        let written = convert(&original, &release).bytes;
        assert_same_records(&original, &convert(&written, "3.1").bytes);
    }
}

#[test]
fn printing_and_then_parsing_gives_the_same_module() {
    for (release, seed) in each_release_and_seed() {
        let (original, mut printing, mut parsing) = (generator::module(seed, 4), options(&release), options("3.1"));
        (printing.text, parsing.from) = (true, Some(printing.target.release()));
        let text = bcshift::convert(&original, &printing).unwrap().bytes;
        assert_same_records(&original, &bcshift::convert(&text, &parsing).unwrap().bytes);
    }
}

#[test]
fn a_module_survives_a_chain_of_releases() {
    let releases: Vec<_> = Release::all().collect();
    for seed in 0..25 {
        let (original, mut random) = (generator::module(seed, 4), fastrand::Rng::with_seed(seed));
        let chain = [(); 6].map(|()| releases[random.usize(..releases.len())].to_string());
        println!("seed {seed}, through {chain:?}");
        let last = chain.iter().fold(original.clone(), |bitcode, release| convert(&bitcode, release).bytes);
        assert_same_records(&original, &convert(&last, "3.1").bytes);
    }
}

#[track_caller]
fn assert_settled(input: &[u8], release: &str) {
    let first = convert(input, release).bytes;
    let second = convert(&first, release);
    assert_eq!(second.report.findings, [], "to {release}");
    assert!(second.bytes == first, "a second conversion to {release} changed the bytes");
}

#[test]
fn a_second_conversion_changes_no_byte() {
    for (release, seed) in each_release_and_seed() {
        assert_settled(&generator::module(seed, 4), &release);
    }
}

#[rstest]
fn a_second_conversion_changes_no_byte_of(
    #[files("corpus/2.9/*.bc")]
    #[files("corpus/3.[268]/*.bc")]
    #[files("corpus/14/*.bc")]
    #[files("corpus/23/*.bc")]
    file: PathBuf,
) {
    let input = fs::read(&file).unwrap();
    for release in Release::all().filter(|release| targets_of(&file).contains(release)) {
        assert_settled(&input, &release.to_string());
    }
}

/// Each body has intrinsics that older targets replace by others, which many bodies then declare at once. Opaque
/// pointers give those targets more work in each.
fn with_intrinsics() -> Vec<u8> {
    let function = |number: usize| {
        let ty = format!("i{}", 8 + number * 7 % 57);
        format!(
            "define {ty} @f{number}({ty} %a, ptr %p) {{
              %b = call {ty} @llvm.uadd.sat.{ty}({ty} %a, {ty} %a)
              %c = call {ty} @llvm.ssub.sat.{ty}({ty} %b, {ty} %a)
              call void @llvm.memset.inline.p0.i32(ptr %p, i8 0, i32 {number}, i1 false)
              store {ty} %c, ptr %p, !kind{} !{{}}
              ret {ty} %c
            }}\n",
            number % 11
        )
    };
    (0..6000).map(function).collect::<String>().into()
}

#[rstest]
#[case::seeded(convert(&generator::module(7, 1000), "22").bytes)]
#[case::intrinsics(convert(&with_intrinsics(), "22").bytes)]
#[case::text(with_intrinsics())]
fn threads_change_no_byte(#[case] input: Vec<u8>, #[values("2.9", "3.7", "14", "23")] target: &str) {
    assert!(input.len() > 256 << 10, "{} bytes are too few for threads to be used", input.len());
    let [serial, parallel] = [false, true].map(|parallel| {
        let mut options = options(target);
        options.parallel = parallel;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
        pool.install(|| bcshift::convert(&input, &options).unwrap())
    });
    assert_eq!(serial.report, parallel.report);
    assert!(serial.bytes == parallel.bytes);
}
