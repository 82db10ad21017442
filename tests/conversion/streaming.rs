//! A large module is streamed, and has to come out as the module that it would be otherwise.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use bcshift::{ErrorKind, Options};
use rstest::rstest;

use crate::common::{convert, options};
use crate::generator;
use crate::streamed::{compare, streaming};

/// Every few functions need a type, a list of attributes, a kind of metadata and a declaration that none before has.
fn growing(functions: usize, kinds_of_calls: usize) -> Vec<u8> {
    let function = |number: usize| {
        let stage = number * kinds_of_calls / functions;
        let ty = format!("i{}", 8 + stage);
        format!(
            "define {ty} @f{number}({ty} %a, {ty} %b, ptr %p) {{
              %slot = alloca [{number} x i8]
              call void @llvm.lifetime.start.p0(ptr align {} %slot)
              %c = call {ty} @llvm.scmp.{ty}.{ty}({ty} %a, {ty} %b), !own{stage} !{{i32 {number}}}
              %d = call {ty} @llvm.ctpop.{ty}({ty} %c)
              store {ty} %d, ptr %p
              ret {ty} %d
            }}\n",
            1 << (stage % 8)
        )
    };
    convert((0..functions).map(function).collect::<String>().as_bytes(), "22").bytes
}

#[rstest]
fn the_corpus_gives_the_same_modules(
    #[files("corpus/*/")]
    #[dirs]
    #[exclude(r"\.(md|py)$")]
    folder: PathBuf,
) {
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for file in files.filter(|file| file.extension().is_some_and(|ending| ending == "bc")) {
        for target in ["3.9", "7", "14", "15", "18", "23"] {
            println!("{} to {target}", file.display());
            compare(&fs::read(&file).unwrap(), &options(target)).unwrap();
        }
    }
}

#[rstest]
#[case::opaque("corpus/22/arithmetic.bc", "18")]
#[case::typed("corpus/14/arithmetic.bc", "11")]
#[case::debug_info("corpus/22/debug.bc", "16")]
#[case::target_intrinsics("corpus/gpu/kernels-cuda-22-O2.bc", "16")]
fn an_ordinary_module_is_streamed(#[case] file: &str, #[case] target: &str) {
    assert_eq!(compare(&fs::read(file).unwrap(), &options(target)), Ok(true));
}

#[test]
fn what_later_batches_need_gets_its_numbers() {
    assert_eq!(compare(&growing(9000, 40), &options("18")), Ok(true));
}

#[rstest]
#[case::seeded(convert(&generator::module(7, 1000), "22").bytes)]
#[case::growing(growing(9000, 40))]
fn threads_change_no_byte(#[case] input: Vec<u8>) {
    assert!(input.len() > 256 << 10, "{} bytes are too few for threads to be used", input.len());
    let [one, others @ ..] = [1, 2, 7].map(|threads| {
        let mut options = streaming(&options("18"));
        options.parallel = threads > 1;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| bcshift::convert(&input, &options).unwrap())
    });
    for other in others {
        assert_eq!(one.report, other.report);
        assert!(one.bytes == other.bytes);
    }
}

/// More function blocks than are held in memory.
fn spooled() -> Vec<u8> {
    let name = "n".repeat(1000);
    let function = |number: usize| format!("define i8 @f{number}(i8 %{name}) {{\n ret i8 %{name}\n}}\n");
    convert((0..2000).map(function).collect::<String>().as_bytes(), "22").bytes
}

#[test]
fn a_sink_gets_the_same_bytes() {
    let input = spooled();
    let mut sink = Vec::new();
    let report = bcshift::convert_into(&input, &options("18"), &mut sink).unwrap();
    let whole = convert(&input, "18");
    assert!(sink.len() > 1 << 20 && sink == whole.bytes);
    assert_eq!(report, whole.report);
    assert_eq!(bcshift::info(&sink).unwrap().modules[0].functions, 2000);
}

#[rstest]
#[case::refused(ErrorKind::Refused, |_: &mut Vec<u8>, options: &mut Options| options.deny.push("integer-intrinsics".into()))]
#[case::damaged(ErrorKind::Malformed, |input: &mut Vec<u8>, _: &mut Options| {
    let middle = input.len() / 2;
    input[middle..middle + 200].fill(0xFF);
})]
fn a_sink_gets_nothing_of_a_failure(#[case] kind: ErrorKind, #[case] spoil: fn(&mut Vec<u8>, &mut Options)) {
    let mut input = growing(9000, 4);
    let mut options = streaming(&options("18"));
    spoil(&mut input, &mut options);
    let mut sink = Vec::new();
    assert_eq!(bcshift::convert_into(&input, &options, &mut sink).unwrap_err().kind(), kind);
    assert!(sink.is_empty());
}

#[test]
fn a_full_sink_is_an_error() {
    struct Full;
    impl Write for Full {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::Error::other("no room"))
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let error = bcshift::convert_into(&fs::read("corpus/22/arithmetic.bc").unwrap(), &options("18"), Full).unwrap_err();
    assert_eq!((error.kind(), error.to_string().as_str()), (ErrorKind::Io, "cannot write the output: no room"));
}
