//! Intrinsics on whole vectors, and the instructions that older releases lack.

use super::case::Case;
use super::values::Type;

pub fn reductions() -> Vec<Case> {
    let mut cases = Vec::new();
    let reduce = |name: &str, t: &str, has_start: bool| {
        let element = Type::of(t).element();
        Case::intrinsic(&format!("vector.reduce.{name}"), &[&element], &[&element, t][usize::from(!has_start)..])
    };
    for t in ["<1 x i64>", "<3 x i7>", "<4 x i32>", "<8 x i8>", "<4 x i1>"] {
        let names = ["add", "mul", "and", "or", "xor", "smax", "smin", "umax", "umin"];
        cases.extend(names.map(|name| reduce(name, t, false)));
    }
    for t in ["<1 x float>", "<3 x double>", "<4 x float>"] {
        cases.extend(["fadd", "fmul"].map(|name| reduce(name, t, true)));
        cases.extend(["fmaximum", "fminimum"].map(|name| reduce(name, t, false)));
        cases.extend(["fmax", "fmin"].map(|name| reduce(name, t, false).floats_that(has_one_extreme)));
    }
    // Which lanes are added to which is open, so only the total counts.
    let partial = "%p = call <4 x i32> @llvm.vector.partial.reduce.add(<4 x i32> %a, <8 x i32> %b)
        %r = call i32 @llvm.vector.reduce.add(<4 x i32> %p)";
    cases.push(Case::new(&["<4 x i32>", "<8 x i32>"], partial, &[("i32", "%r")]));
    cases.into_iter().map(Case::across_lanes).collect()
}

/// `minnum` and `maxnum` leave open which of two zeros they give, and what a signalling NaN does.
pub fn has_one_extreme(ty: Type, value: u128) -> bool {
    value != 0 && !ty.is_signalling(value)
}

pub fn permutations() -> Vec<Case> {
    let mut cases = Vec::new();
    for element in ["i8", "i32", "double"] {
        let vector = |lanes: usize| format!("<{lanes} x {element}>");
        let (two, four, six, eight) = (&vector(2), &vector(4), &vector(6), &vector(8));
        cases.extend([four, six].map(|t| Case::intrinsic("vector.reverse", &[t], &[t])));
        for (side, offsets) in [("left", [0, 1, 3]), ("right", [1, 3, 4])] {
            let splice =
                |offset: &str| Case::intrinsic(&format!("vector.splice.{side}"), &[four], &[four, four, offset]);
            cases.extend(offsets.map(|offset| splice(&format!("i32 {offset}"))));
        }
        for start in ["i64 0", "i64 2", "i64 6"] {
            cases.push(Case::intrinsic("vector.extract", &[two], &[eight, start]));
            cases.push(Case::intrinsic("vector.insert", &[eight], &[eight, two, start]));
        }
        cases.push(Case::intrinsic("vector.insert", &[four], &[four, four, "i64 0"]));
        cases.push(Case::intrinsic("vector.interleave2", &[eight], &[four, four]));
        cases.push(Case::intrinsic("vector.deinterleave2", &[four, four], &[eight]));
        let woven = format!(
            "%ab = shufflevector {two} %a, {two} %b, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
            %cc = shufflevector {two} %c, {two} %c, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
            %r = shufflevector {four} %ab, {four} %cc, <6 x i32> <i32 0, i32 2, i32 4, i32 1, i32 3, i32 5>"
        );
        cases.push(Case::intrinsic("vector.interleave3", &[six], &[two, two, two]).meaning(woven));
        let parts =
            [0, 1, 2].map(|n| format!("%r{n} = shufflevector {six} %a, {six} %a, <2 x i32> <i32 {n}, i32 {}>", n + 3));
        cases.push(Case::intrinsic("vector.deinterleave3", &[two, two, two], &[six]).meaning(parts.join("\n")));
        cases.push(Case::intrinsic("experimental.vector.compress", &[four], &[four, "<4 x i1>", four]));
        cases.push(Case::intrinsic(
            "experimental.vector.extract.last.active",
            &[element],
            &[four, "<4 x i1>", element],
        ));
    }
    cases.extend(["<4 x i32>", "<3 x i8>"].map(|t| Case::intrinsic("stepvector", &[t], &[])));
    cases.into_iter().map(Case::across_lanes).collect()
}

pub fn masks() -> Vec<Case> {
    let mut cases = Vec::new();
    for (mask, counter) in [("<4 x i1>", "i32"), ("<8 x i1>", "i64"), ("<16 x i1>", "i8")] {
        let (ty, lanes) = (Type::of(counter), Type::of(mask).slots() as u128);
        let case = Case::intrinsic("get.active.lane.mask", &[mask], &[counter, counter]);
        // Releases disagree on a count of zero, and on an index that overflows.
        cases.push(case.given(move |x| x[1] != 0 && (x[0] + lanes) >> ty.bits == 0));
    }
    for t in ["<4 x i1>", "<8 x i1>", "<4 x i32>"] {
        cases.push(Case::intrinsic("experimental.cttz.elts", &["i32"], &[t, "i1 false"]).among(0, [0, 0, 0, 1, -2]));
    }
    for (t, needles) in [("<8 x i16>", "<4 x i16>"), ("<16 x i8>", "<1 x i8>")] {
        let mask = &Type::of(t).with("i1");
        cases.push(Case::intrinsic("experimental.vector.match", &[mask], &[t, needles, mask]));
    }
    cases.into_iter().map(Case::across_lanes).collect()
}

pub fn matrices() -> Vec<Case> {
    let mut cases = Vec::new();
    for element in ["i32", "double"] {
        let matrix = |rows: usize, columns: usize| format!("<{} x {element}>", rows * columns);
        for (rows, inner, columns) in [(1, 1, 1), (2, 3, 2), (3, 2, 4), (1, 4, 1)] {
            let (left, right) = (&matrix(rows, inner), &matrix(inner, columns));
            let [m, n, k] = &[rows, inner, columns].map(|size| format!("i32 {size}"));
            cases.push(Case::intrinsic("matrix.transpose", &[left], &[left, m, n]));
            cases.push(Case::intrinsic("matrix.multiply", &[&matrix(rows, columns)], &[left, right, m, n, k]));
        }
    }
    cases.into_iter().map(|case| case.across_lanes().before("10")).collect()
}

pub fn instructions() -> Vec<Case> {
    let mut cases = Vec::new();
    for t in ["i1", "i33", "i128", "float", "x86_fp80", "<3 x i16>", "<4 x i1>"] {
        cases.push(Case::new(&[t], format!("%r = freeze {t} %a"), &[(t, "%r")]).keeping_payloads());
    }
    for (packed, whole) in
        [("<16 x i1>", "i16"), ("<4 x i1>", "i4"), ("<4 x i4>", "<2 x i8>"), ("<8 x i1>", "<2 x i4>")]
    {
        for (from, to) in [(packed, whole), (whole, packed)] {
            cases.push(Case::new(&[from], format!("%r = bitcast {from} %a to {to}"), &[(to, "%r")]).across_lanes());
        }
    }
    let frozen_poison = "%p = shl i32 %a, %b\n%f = freeze i32 %p\n%r = sub i32 %f, %f";
    cases.push(Case::new(&["i32", "i32"], frozen_poison, &[("i32", "%r")]));
    let frozen_pair = "%p = insertvalue { i8, double } poison, double %a, 1
        %f = freeze { i8, double } %p
        %r = extractvalue { i8, double } %f, 1";
    cases.push(Case::new(&["double"], frozen_pair, &[("double", "%r")]));
    for index in ["i2", "i8", "i64"] {
        let body =
            format!("%v = insertelement <4 x i32> %a, i32 7, {index} %b\n%r = extractelement <4 x i32> %v, {index} %c");
        let case = Case::new(&["<4 x i32>", index, index], body, &[("i32", "%r")]);
        cases.push(case.among(1, 0..4).among(2, 0..4).across_lanes());
    }
    let constant_index = "%r = extractelement <4 x i32> %a, i2 -1";
    cases.push(Case::new(&["<4 x i32>"], constant_index, &[("i32", "%r")]));
    for (t, lane) in [("<4 x i32>", "i32 -7"), ("<2 x i128>", "i128 -18446744073709551617"), ("<3 x i1>", "i1 true")] {
        cases.push(Case::new(&[t], format!("%r = xor {t} %a, splat ({lane})"), &[(t, "%r")]));
    }
    cases.push(Case::new(
        &["<2 x double>"],
        "%r = fmul <2 x double> %a, splat (double -0.0)",
        &[("<2 x double>", "%r")],
    ));
    let fields = "%base = inttoptr i64 %b to ptr
        %p = getelementptr { i8, [4 x i32] }, ptr %base, <2 x i64> %a, i32 1, i16 -3
        %r = ptrtoaddr <2 x ptr> %p to <2 x i64>";
    cases.push(Case::new(&["<2 x i64>", "i64"], fields, &[("<2 x i64>", "%r")]).across_lanes());
    cases
}
