//! Floating-point intrinsics, and `fneg`.

use super::case::Case;
use super::values::Type;

const TYPES: [&str; 7] = ["half", "float", "double", "x86_fp80", "fp128", "<4 x float>", "<3 x double>"];

pub fn signs_and_order() -> Vec<Case> {
    let mut cases = Vec::new();
    for t in TYPES {
        let ty = Type::of(t);
        cases.push(Case::new(&[t], format!("%r = fneg {t} %a"), &[(t, "%r")]).keeping_payloads());
        cases.push(Case::new(&[t], format!("%r = fneg nnan {t} %a"), &[(t, "%r")]).given(move |x| !ty.is_nan(x[0])));
        cases.push(Case::intrinsic("fabs", &[t], &[t]).keeping_payloads());
        // They compute it in `float`, which quiets a signalling NaN.
        let widening: &[_] = if t == "half" { &["3.8", "7"] } else { &[] };
        cases.push(Case::intrinsic("copysign", &[t], &[t, t]).keeping_payloads().not_compiled_by(widening));
        cases.push(Case::intrinsic("canonicalize", &[t], &[t]));
        cases.push(Case::intrinsic("arithmetic.fence", &[t], &[t]).before("13"));
        for name in ["minimum", "maximum"] {
            let by_number = format!(
                "%number = call {t} @llvm.{name}num({t} %a, {t} %b)
                %is_nan = fcmp uno {t} %a, %b
                %nan = fadd {t} %a, %b
                %r = select {} %is_nan, {t} %nan, {t} %number",
                ty.with("i1")
            );
            let case = Case::intrinsic(name, &[t], &[t, t]);
            // No x86 back end that has it compiles it for the wide formats.
            cases.push(if ty.bits > 64 { case.meaning(by_number).not_compiled_by(&["18"]) } else { case });
            cases.push(Case::intrinsic(&format!("{name}num"), &[t], &[t, t]));
        }
        for name in ["minnum", "maxnum"] {
            let case = Case::intrinsic(name, &[t], &[t, t]).floats_that(|ty, value| !ty.is_signalling(value));
            cases.push(case.given(move |x| ty.magnitude(x[0] | x[1]) != 0));
        }
    }
    cases
}

pub fn classes() -> Vec<Case> {
    let masks = || (0..10).map(|class| 1 << class).chain([0, 0x3, 0x204, 0x60, 0x1f8, 0x2a5, 0x3ff]);
    let case = |t, mask| Case::intrinsic("is.fpclass", &[&Type::of(t).with("i1")], &[t, &format!("i32 {mask}")]);
    TYPES.into_iter().flat_map(|t| masks().map(move |mask| case(t, mask))).collect()
}

pub fn conversions() -> Vec<Case> {
    let mut cases = Vec::new();
    for t in TYPES {
        let ty = Type::of(t);
        let widths = ["i1", "i8", "i19", "i32", "i64", "i128"];
        for result in widths.iter().filter(|&&width| ty.lanes.is_none() || matches!(width, "i8" | "i32" | "i64")) {
            cases.extend(["fptosi.sat", "fptoui.sat"].map(|name| Case::intrinsic(name, &[&ty.with(result)], &[t])));
        }
        for (name, bits) in
            [("lrint", 32), ("lrint", 64), ("llrint", 64), ("lround", 32), ("lround", 64), ("llround", 64)]
        {
            let case = Case::intrinsic(name, &[&ty.with(&format!("i{bits}"))], &[t]);
            cases.push(case.given(move |x| ty.is_below(x[0], bits - 2)));
        }
    }
    cases
}

pub fn exponents() -> Vec<Case> {
    let mut cases = Vec::new();
    for t in TYPES {
        let ty = Type::of(t);
        let (bias, precision) = ty.float.map(|float| (float.bias(), float.precision())).unwrap();
        let steps = [0, 1, precision, bias, bias + precision, 2 * bias, 2 * bias + precision, 3 * bias, 4 * bias];
        let near_steps = steps.into_iter().flat_map(|step| step - 2..=step + 1).flat_map(|power| [power, -power]);
        let powers = near_steps.chain([i32::MIN, i32::MAX]).map(i128::from);
        let integer = ty.with("i32");
        cases.push(Case::intrinsic("ldexp", &[t], &[t, &integer]).among(1, powers));
        let split = || Case::intrinsic("frexp", &[t, &integer], &[t]);
        cases.push(split().given(move |x| ty.is_below(x[0], i32::MAX)));
        cases.push(split().without_result(1));
        // LLVM 22 cannot compile it for `half`.
        cases.extend((t != "half").then(|| Case::intrinsic("modf", &[t, t], &[t])));
    }
    cases.extend(["float", "double"].map(|t| Case::intrinsic("powi", &[t], &[t, "i32"]).among(1, -3..=3)));
    cases
}

pub fn library() -> Vec<Case> {
    let rounding = ["ceil", "floor", "trunc", "rint", "nearbyint", "round", "roundeven"];
    let transcendental = ["acos", "asin", "atan", "cosh", "sinh", "tan", "tanh", "exp10"];
    let mut cases = Vec::new();
    for t in TYPES {
        cases.extend(rounding.iter().chain(&transcendental).map(|name| Case::intrinsic(name, &[t], &[t])));
        cases.push(Case::intrinsic("atan2", &[t], &[t, t]));
        cases.push(Case::intrinsic("sincos", &[t, t], &[t]));
        if t != "half" {
            cases.push(Case::intrinsic("fma", &[t], &[t, t, t]));
            // It may round once or twice. Without FMA instructions, x86 rounds twice.
            cases.push(Case::intrinsic("fmuladd", &[t], &[t, t, t]));
        }
    }
    let oldest = ["sqrt", "sin", "cos", "exp", "exp2", "log", "log2", "log10"];
    cases.extend(oldest.map(|name| Case::intrinsic(name, &["fp128"], &["fp128"])));
    cases.push(Case::intrinsic("pow", &["fp128"], &["fp128", "fp128"]));
    let stand_ins = "%r0 = call double @sinpi(double %a)\n%r1 = call double @cospi(double %a)";
    cases.push(Case::intrinsic("sincospi", &["double", "double"], &["double"]).meaning(stand_ins));
    cases
}
