//! Expansions whose results Rust can work out by itself: `bfloat`, and those for GPUs, which are run on the host.

use bcshift::{Options, Target};
use rstest::rstest;
use rustc_apfloat::ieee::{BFloat, Double, Single};
use rustc_apfloat::{Float, FloatConvert};

use crate::llvm::Llvm;

/// Calls `@f` on each three words of its input.
const DRIVER: &str = "
declare i64 @read(i32, i8*, i64)
declare i64 @write(i32, i8*, i64)
define i32 @main() {
  %words = alloca [3 x i64]
  %bytes = bitcast [3 x i64]* %words to i8*
  %first = bitcast [3 x i64]* %words to i64*
  br label %next
next:
  %count = call i64 @read(i32 0, i8* %bytes, i64 24)
  %more = icmp eq i64 %count, 24
  br i1 %more, label %run, label %done
run:
  %all = load [3 x i64], [3 x i64]* %words
  %a = extractvalue [3 x i64] %all, 0
  %b = extractvalue [3 x i64] %all, 1
  %c = extractvalue [3 x i64] %all, 2
  %r = call i64 @f(i64 %a, i64 %b, i64 %c)
  store i64 %r, i64* %first
  call i64 @write(i32 1, i8* %bytes, i64 8)
  br label %next
done:
  ret i32 0
}";

/// AMDGPU's instructions, no better than the hardware: a root that is one unit off, and a reciprocal root of 23 bits.
const AMDGPU: &str = "
declare float @ldexpf(float, i32)
declare float @sqrtf(float)
declare double @sqrt(double)
define float @rough.sqrt(float %x) {
  %root = call float @sqrtf(float %x)
  %bits = bitcast float %root to i32
  %is_ordinary = icmp ult i32 %bits, u0x7F800000
  %is_positive = icmp ne i32 %bits, 0
  %may_err = and i1 %is_ordinary, %is_positive
  %error = zext i1 %may_err to i32
  %wrong = xor i32 %bits, %error
  %result = bitcast i32 %wrong to float
  ret float %result
}
define double @rough.rsq(double %x) {
  %root = call double @sqrt(double %x)
  %reciprocal = fdiv double 1.0, %root
  %bits = bitcast double %reciprocal to i64
  %cut = and i64 %bits, -536870912
  %result = bitcast i64 %cut to double
  ret double %result
}";

/// Converts `i64 @f(i64 %a, i64 %b, i64 %c)`, runs it on the host, and asks `is_right` about each result.
fn check(triple: &str, target: &str, body: &str, inputs: Vec<[u64; 3]>, is_right: impl Fn([u64; 3], u64) -> bool) {
    let source =
        format!("target triple = \"{triple}\"\ndefine i64 @f(i64 %a, i64 %b, i64 %c) {{\n{body}\nret i64 %r\n}}");
    let mut options = Options::new(target.parse::<Target>().unwrap());
    options.from = Some("22".parse().unwrap());
    options.text = true;
    let text = String::from_utf8(bcshift::convert(source.as_bytes(), &options).unwrap().bytes).unwrap();
    let stand_ins =
        [("llvm.amdgcn.ldexp.f32", "ldexpf"), ("llvm.amdgcn.rsq.f64", "rough.rsq"), ("llvm.sqrt.f32", "rough.sqrt")];
    let stand_ins = if triple.starts_with("amdgcn") { stand_ins.as_slice() } else { &[] };
    let is_replaced = |line: &str| line.starts_with("declare") && stand_ins.iter().any(|(name, _)| line.contains(name));
    let lines: Vec<_> = text.lines().filter(|line| !line.starts_with("target ") && !is_replaced(line)).collect();
    let text = stand_ins.iter().fold(lines.join("\n"), |text, (name, stand_in)| text.replace(name, stand_in));

    let llvm = Llvm::installed(&options.target.release().to_string());
    let program = llvm.assemble(&format!("{text}{DRIVER}{AMDGPU}")).unwrap();
    let output =
        llvm.run(&program, &inputs.iter().flatten().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>()).unwrap();
    assert_eq!(output.len(), 8 * inputs.len());
    for (input, result) in
        inputs.into_iter().zip(output.chunks(8).map(|word| u64::from_le_bytes(word.try_into().unwrap())))
    {
        assert!(is_right(input, result), "{input:x?} gives {result:#x} in\n{body}");
    }
}

/// Words with long runs of equal bits, which lie at and next to ties and limits.
fn words() -> Vec<[u64; 3]> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut word = || {
        let run = u64::MAX >> random.u32(..64) << random.u32(..64);
        let noise = random.u64(..) >> random.u32(..64);
        [noise, noise | run, noise & !run, run, random.u64(..), !noise][random.usize(..6)]
    };
    (0..40_000).map(|_| [word(), word(), word()]).collect()
}

fn bfloat(word: u64) -> BFloat {
    BFloat::from_bits((word as u16).into())
}

fn is_same<F: Float>(expected: F, bits: u64) -> bool {
    expected.to_bits() == u128::from(bits) || expected.is_nan() && F::from_bits(bits.into()).is_nan()
}

#[rstest]
#[case("fadd bfloat %x, %y", |[a, b, _]: [u64; 3]| (bfloat(a) + bfloat(b)).value)]
#[case("fmul bfloat %x, %y", |[a, b, _]: [u64; 3]| (bfloat(a) * bfloat(b)).value)]
#[case("fdiv bfloat %x, %y", |[a, b, _]: [u64; 3]| (bfloat(a) / bfloat(b)).value)]
#[case("call bfloat @llvm.fma(bfloat %x, bfloat %y, bfloat %z)", |[a, b, c]: [u64; 3]| bfloat(a).mul_add(bfloat(b), bfloat(c)).value)]
#[case("call bfloat @llvm.copysign(bfloat %x, bfloat %y)", |[a, b, _]: [u64; 3]| bfloat(a).copy_sign(bfloat(b)))]
#[case("sitofp i64 %a to bfloat", |[a, ..]: [u64; 3]| BFloat::from_i128((a as i64).into()).value)]
#[case("uitofp i64 %a to bfloat", |[a, ..]: [u64; 3]| BFloat::from_u128(a.into()).value)]
#[case("fptrunc float %float to bfloat", |[a, ..]: [u64; 3]| Single::from_bits((a as u32).into()).convert(&mut false).value)]
#[case("fptrunc double %double to bfloat", |[a, ..]: [u64; 3]| Double::from_bits((a ^ 0x3800 << 48).into()).convert(&mut false).value)]
#[ignore = "needs LLVM"]
fn bfloat_is_rounded_once(#[case] operation: &str, #[case] expected: fn([u64; 3]) -> BFloat) {
    let operands = [("x", "a"), ("y", "b"), ("z", "c")].map(|(name, word)| {
        format!("%{name}16 = trunc i64 %{word} to i16  %{name} = bitcast i16 %{name}16 to bfloat\n")
    });
    let body = format!(
        "{}%low = trunc i64 %a to i32  %float = bitcast i32 %low to float
        %near = xor i64 %a, u0x3800000000000000  %double = bitcast i64 %near to double
        %result = {operation}  %bits = bitcast bfloat %result to i16  %r = zext i16 %bits to i64",
        operands.concat()
    );
    check("x86_64-unknown-linux-gnu", "7", &body, words(), |input, result| is_same(expected(input), result));
}

fn on_float(intrinsic: &str) -> String {
    format!(
        "%low = trunc i64 %a to i32  %x = bitcast i32 %low to float  %y = call float @llvm.{intrinsic}(float %x)
        %bits = bitcast float %y to i32  %r = zext i32 %bits to i64"
    )
}

/// Every so many of all floats, and those next to the zeros and the infinities.
fn floats() -> Vec<[u64; 3]> {
    let edges =
        [0, 1, 0x7F7F_FFFF, 0x7F80_0000, 0x3EFF_FFFF, 0x4020_0000].into_iter().flat_map(|bits| [bits, bits | 1 << 31]);
    (0..1 << 32).step_by(65_521).chain(edges).map(|bits| [bits, 0, 0]).collect()
}

#[rstest]
#[case("amdgcn-amd-amdhsa", "14", "sqrt", f64::sqrt, 0)]
#[case("amdgcn-amd-amdhsa", "14", "exp2", f64::exp2, 1)]
#[case("amdgcn-amd-amdhsa", "14", "exp", f64::exp, 1)]
#[case("amdgcn-amd-amdhsa", "14", "exp10", |power| 10f64.powf(power), 1)]
#[case("amdgcn-amd-amdhsa", "14", "log2", f64::log2, 1)]
#[case("amdgcn-amd-amdhsa", "14", "log", f64::ln, 2)]
#[case("amdgcn-amd-amdhsa", "14", "log10", f64::log10, 2)]
#[case("nvptx64-nvidia-cuda", "7", "round", f64::round, 0)]
#[ignore = "needs LLVM"]
fn float_math_is_accurate(
    #[case] triple: &str,
    #[case] target: &str,
    #[case] intrinsic: &str,
    #[case] exact: fn(f64) -> f64,
    #[case] units: u32,
) {
    check(triple, target, &on_float(intrinsic), floats(), |[bits, ..], result| {
        let expected = exact(f32::from_bits(bits as u32).into()) as f32;
        let is_nan = f32::from_bits(result as u32).is_nan();
        if expected.is_nan() { is_nan } else { !is_nan && expected.to_bits().abs_diff(result as u32) <= units }
    });
}

#[test]
#[ignore = "needs LLVM"]
fn a_double_root_is_correctly_rounded() {
    let body = "%x = bitcast i64 %a to double  %y = call double @llvm.sqrt(double %x)  %r = bitcast double %y to i64";
    check("amdgcn-amd-amdhsa", "14", body, words(), |[bits, ..], result| {
        is_same(Double::from_bits(f64::from_bits(bits).sqrt().to_bits().into()), result)
    });
}

#[rstest]
#[case("umul", |left: u128, right: u128| left.overflowing_mul(right).1)]
#[case("smul", |left: u128, right: u128| (left as i128).overflowing_mul(right as i128).1)]
#[ignore = "needs LLVM"]
fn a_wide_product_reports_overflow(#[case] operation: &str, #[case] overflows: fn(u128, u128) -> bool) {
    let body = format!(
        "%wide_a = sext i64 %a to i128  %wide_b = sext i64 %b to i128  %wide_c = zext i64 %c to i128
        %by = and i128 %wide_c, 127  %left = shl i128 %wide_a, %by
        %other = lshr i128 %wide_c, 57  %right = shl i128 %wide_b, %other
        %both = call {{ i128, i1 }} @llvm.{operation}.with.overflow(i128 %left, i128 %right)
        %flag = extractvalue {{ i128, i1 }} %both, 1  %r = zext i1 %flag to i64"
    );
    let limits =
        [[1, 1, 127], [1, u64::MAX, 127], [u64::MAX, 1, 63 | 64 << 57], [1, 1, 63 | 64 << 57], [1, 1, 64 | 64 << 57]];
    check("nvptx64-nvidia-cuda", "14", &body, [words(), limits.into()].concat(), |[a, b, c], result| {
        (result == 1) == overflows((a as i64 as u128) << (c & 127), (b as i64 as u128) << (c >> 57))
    });
}

#[rstest]
#[ignore = "needs LLVM"]
fn a_wide_difference_borrows(#[values(65, 96, 128)] bits: u32, #[values(0, 64)] shift: u32) {
    let body = format!(
        "%wide_a = sext i64 %a to i{bits}  %wide_b = zext i64 %b to i{bits}  %wide_c = zext i64 %c to i{bits}
        %high = shl i{bits} %wide_c, 64  %right = or i{bits} %high, %wide_b  %difference = sub i{bits} %wide_a, %right
        %part = lshr i{bits} %difference, {shift}  %r = trunc i{bits} %part to i64"
    );
    check("nvptx64-nvidia-cuda", "3.8", &body, words(), |[a, b, c], result| {
        let difference = (a as i64 as u128).wrapping_sub(u128::from(c) << 64 | u128::from(b));
        result == ((difference & u128::MAX >> (128 - bits)) >> shift) as u64
    });
}

#[test]
#[ignore = "needs LLVM"]
fn memory_is_compared_as_c_does() {
    let body = "%left = alloca i64  %right = alloca i64  store i64 %a, ptr %left  store i64 %b, ptr %right
        %length = urem i64 %c, 9  %order = call i32 @memcmp(ptr %left, ptr %right, i64 %length)
        %r = sext i32 %order to i64  ret i64 %r }
        declare i32 @memcmp(ptr, ptr, i64)  define i64 @rest(i64 %r) {";
    check("nvptx64-nvidia-cuda", "nvvm-12.9", body, words(), |[a, b, c], result| {
        let length = (c % 9) as usize;
        (result as i64).cmp(&0) == a.to_le_bytes()[..length].cmp(&b.to_le_bytes()[..length])
    });
}

#[test]
#[ignore = "needs LLVM"]
fn a_dot_product_of_mixed_signs_saturates() {
    let body = "%x = trunc i64 %a to i32  %y = trunc i64 %b to i32  %z = trunc i64 %c to i32
        %sum = call i32 @llvm.amdgcn.sudot4(i1 true, i32 %x, i1 false, i32 %y, i32 %z, i1 true)  %r = sext i32 %sum to i64";
    check("amdgcn-amd-amdhsa", "14", body, words(), |[a, b, c], result| {
        let products = (0..4).map(|byte| i32::from((a >> (8 * byte)) as i8) * i32::from((b >> (8 * byte)) as u8));
        result as i32 == products.sum::<i32>().saturating_add(c as i32)
    });
}
