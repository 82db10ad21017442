//! Past a limit there is an error or a refusal, and up to it the work stays in proportion to the input.

use std::time::Instant;

use bcshift::{Converted, Error, ErrorKind, Options, Target};
use rstest::rstest;

fn convert(input: impl AsRef<[u8]>, target: &str) -> Result<Converted, Error> {
    bcshift::convert(input.as_ref(), &Options::new(target.parse::<Target>().unwrap()))
}

fn product(bits: u32) -> String {
    format!("define i{bits} @f(i{bits} %a) {{\n  %r = mul i{bits} %a, %a\n  ret i{bits} %r\n}}")
}

fn sums(lanes: u32, functions: usize) -> String {
    let call = format!("call i32 @llvm.vector.reduce.add.v{lanes}i32(<{lanes} x i32> %v)");
    (0..functions)
        .map(|n| format!("define i32 @f{n}(<{lanes} x i32> %v) {{\n  %r = {call}\n  ret i32 %r\n}}\n"))
        .collect()
}

/// Each variable that points to another has a deeper type, once pointers have types.
fn nested(depth: usize) -> String {
    let ty = format!("{}ptr{}", "[1 x ".repeat(depth), "]".repeat(depth));
    format!("@g = global {ty} zeroinitializer\n@h = global ptr @g\n@i = global ptr @h")
}

#[rstest]
#[case::product(product(512), product(16384), "3.8")]
#[case::lanes(sums(64, 1), sums(65537, 1), "7")]
#[case::types(nested(200), nested(254), "7")]
fn a_rewrite_past_its_limit_is_refused(#[case] within: String, #[case] past: String, #[case] target: &str) {
    assert_eq!(convert(within, target).map(|_| ()).map_err(|error| error.to_string()), Ok(()));
    assert_eq!(convert(past, target).unwrap_err().kind(), ErrorKind::Refused);
}

#[test]
fn rewrites_that_are_too_many_together_are_refused_alike_on_any_number_of_threads() {
    let input = sums(65536, 4000);
    let reports = [1, 4].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| convert(&input, "7")).unwrap_err().report().unwrap().clone()
    });
    assert_eq!(reports[0], reports[1]);
    assert!(reports[0].findings[0].construct.contains("more expansion than the limit"), "{:?}", reports[0]);
}

#[cfg(feature = "cli")]
#[test]
fn a_batch_goes_on_after_a_file_that_would_expand_too_far() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("huge.ll"), sums(65536, 400)).unwrap();
    std::fs::write(folder.path().join("small.ll"), sums(4, 1)).unwrap();
    let run = crate::command::bcshift_in(&folder, &["convert", "huge.ll", "small.ll", "--to", "7", "--out-dir", "out"]);
    assert!(run.status == 1 && run.messages().contains("huge.ll"), "{run:?}");
    assert_eq!(["huge.bc", "small.bc"].map(|name| folder.path().join("out").join(name).exists()), [false, true]);
}

const DEPTH: usize = 200_000;

fn around(opening: &str, middle: &str, closing: &str) -> String {
    [opening.repeat(DEPTH), middle.into(), closing.repeat(DEPTH)].concat()
}

#[rstest]
#[case::constant(format!("@g = global i64 {}", around("add (i64 ", "ptrtoint (ptr @g to i64)", ", i64 1)")), None)]
#[case::tuple(format!("!n = !{{!0}}\n!0 = {}", around("!{", "", "}")), None)]
#[case::debug_node(format!("!n = !{{!0}}\n!0 = {}", around("!DINamespace(scope: ", "null", ")")), None)]
#[case::array_type(format!("@g = external global {}", around("[1 x ", "i8", "]")), Some(ErrorKind::TooLarge))]
#[case::function_type(format!("@g = external global {}", around("i8 (", "", ")*")), Some(ErrorKind::TooLarge))]
#[case::summary(format!("^0 = gv: {}", around("(", "1", ")")), Some(ErrorKind::TooLarge))]
#[case::splat(String::from("@g = global <2000000000 x i8> splat (i8 1)"), Some(ErrorKind::TooLarge))]
#[case::digits(format!("@g = global i8 {}", "9".repeat(DEPTH)), Some(ErrorKind::TooLarge))]
fn text_of_any_depth_needs_no_deep_stack(#[case] text: String, #[case] error: Option<ErrorKind>) {
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(move || {
        let mut options = Options::new("14".parse::<Target>().unwrap());
        options.parallel = false;
        bcshift::convert(text.as_bytes(), &options).err()
    });
    let outcome = thread.unwrap().join().unwrap();
    assert_eq!(outcome.as_ref().map(Error::kind), error, "{outcome:?}");
}

fn function(blocks: impl Iterator<Item = String>) -> String {
    let head = "declare ptr @g(i32)\ndeclare i32 @__gxx_personality_v0(...)\n\
        define void @f(i32 %x, ptr %p0) personality ptr @__gxx_personality_v0 {\n";
    format!("{head}{}}}", blocks.collect::<String>())
}

/// A landing pad for each invoke, each cleanup running into the one before.
fn cleanups(count: usize) -> Vec<u8> {
    let block = |n: usize| {
        let later = if n + 1 < count { format!(", [%x{0}, %c{0}]", n + 1) } else { String::new() };
        let exit = if n == 0 { "resume {ptr, i32} %x0".into() } else { format!("br label %c{}", n - 1) };
        format!(
            "b{n}: invoke ptr @g(i32 {n}) to label %b{} unwind label %l{n}\n\
            l{n}: %e{n} = landingpad {{ptr, i32}} cleanup\n  br label %c{n}\n\
            c{n}: %x{n} = phi {{ptr, i32}} [%e{n}, %l{n}]{later}\n  {exit}\n",
            n + 1
        )
    };
    convert(function((0..count).map(block).chain([format!("b{count}: ret void\n")])), "2.9").unwrap().bytes
}

/// A switch whose cases each invoke, into one phi of pointers.
fn wide_phi(count: usize) -> Vec<u8> {
    let each = |part: fn(usize) -> String| (0..count).map(part).collect::<String>();
    let blocks = [
        format!("e: switch i32 %x, label %d [{}]\n", each(|n| format!("i32 {n}, label %b{n}\n"))),
        each(|n| format!("b{n}: %r{n} = invoke noalias ptr @g(i32 {n}) to label %d unwind label %l\n")),
        format!("d: %p = phi ptr [null, %e]{}\n", each(|n| format!(", [%r{n}, %b{n}]"))),
        "store float 0.0, ptr %p\nret void\nl: %pad = landingpad {ptr, i32} cleanup\nresume {ptr, i32} %pad\n".into(),
    ];
    convert(function(blocks.into_iter()), "22").unwrap().bytes
}

/// Ten times the input may take thirty times as long. A busy machine gets three tries.
#[track_caller]
fn assert_linear(make: fn(usize) -> Vec<u8>, count: usize, work: impl Fn(&[u8])) {
    let inputs = [count, 10 * count].map(make);
    let ratio = || {
        let [small, large] = inputs.each_ref().map(|input| {
            let start = Instant::now();
            work(input);
            start.elapsed()
        });
        large.div_duration_f64(small)
    };
    assert!((0..3).any(|_| ratio() < 30.0), "ten times the input takes {} times as long", ratio());
}

#[test]
fn finding_the_selectors_of_2_9_takes_linear_time() {
    assert_linear(cleanups, 2000, |input| drop(convert(input, "22").unwrap()));
}

#[test]
fn typing_the_results_of_invokes_takes_linear_time() {
    assert_linear(wide_phi, 5000, |input| drop(convert(input, "7").unwrap()));
}

#[cfg(feature = "cli")]
#[test]
fn comparing_a_chain_that_is_laid_out_backwards_takes_linear_time() {
    let chain = |count: usize| {
        let link = |n: usize| format!("b{n}: %p{n} = getelementptr i8, ptr %p{}, i64 0\nbr label %b{}\n", n - 1, n + 1);
        let last = format!("b{}: store float 0.0, ptr %p{count}\nret void\n", count + 1);
        let blocks = ["br label %b1\n".into()].into_iter().chain((1..=count).rev().map(link)).chain([last]);
        convert(function(blocks), "22").unwrap().bytes
    };
    assert_linear(chain, 2000, |input| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, input).unwrap();
        let path = file.path().to_str().unwrap();
        assert_eq!(crate::command::bcshift(&["diff", path, path]).status, 0);
    });
}
