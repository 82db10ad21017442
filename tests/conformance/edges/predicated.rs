//! `llvm.vp.*`.

use super::case::{Case, name_operands, operand_name};
use super::memory::{from_memory, on_memory};
use super::values::Type;
use super::vectors::has_one_extreme;

const INTEGERS: &str = "<4 x i32>";
const FLOATS: &str = "<4 x float>";
const MASK: &str = "<4 x i1>";

/// Assembly that makes `%r` from `%all`, with zero in the lanes that are poison because they are not enabled.
fn only_enabled(t: &str, mask: &str, length: &str) -> String {
    format!(
        "%first = insertelement <4 x i32> poison, i32 {length}, i32 0
        %lengths = shufflevector <4 x i32> %first, <4 x i32> poison, <4 x i32> zeroinitializer
        %is_inside = icmp ult <4 x i32> <i32 0, i32 1, i32 2, i32 3>, %lengths
        %is_enabled = and <4 x i1> %is_inside, {mask}
        %r = select <4 x i1> %is_enabled, {t} %all, {t} zeroinitializer"
    )
}

/// A call whose `arguments` are followed by a mask and a length. With `plain`, it means that unpredicated operation.
fn predicated(name: &str, result: &str, arguments: &[&str], plain: Option<&str>) -> Case {
    let (operands, arguments) = name_operands(&[arguments, &[MASK, "i32"]].concat());
    let length = operands.len() - 1;
    let rest = only_enabled(result, &operand_name(length - 1), &operand_name(length));
    let call = format!("%all = call {result} @llvm.{name}({arguments})");
    let mut case =
        Case::new(&operands, format!("{call}\n{rest}"), &[(result, "%r")]).among(length, 0..=4).across_lanes();
    case.label = call;
    match plain {
        Some(plain) => case.meaning(format!("%all = {plain}\n{rest}")),
        None => case,
    }
}

/// One that is the intrinsic `llvm.PLAIN` on its enabled lanes.
fn like_intrinsic(name: &str, plain: &str, result: &str, arguments: &[&str]) -> Case {
    let plain = format!("call {result} @llvm.{plain}({})", name_operands(arguments).1);
    predicated(&format!("vp.{name}"), result, arguments, Some(&plain))
}

pub fn arithmetic() -> Vec<Case> {
    let (mut cases, [i, f]) = (Vec::new(), [INTEGERS, FLOATS]);
    let binary = |name: &str, t: &str| predicated(&format!("vp.{name}"), t, &[t, t], None);
    cases.extend(["add", "sub", "mul", "and", "or", "xor"].map(|name| binary(name, i)));
    cases.extend(["shl", "lshr", "ashr"].map(|name| binary(name, i).among(1, [0, 1, 17, 31])));
    cases.extend(["fadd", "fsub", "fmul", "fdiv", "frem"].map(|name| binary(name, f)));
    // A zero divisor is only harmless in a lane that is not enabled.
    let divides = |x: &[u128]| (0..x[12] as usize).all(|lane| x[8 + lane] == 0 || x[4 + lane] != 0);
    cases.extend(["sdiv", "udiv", "srem", "urem"].map(|name| binary(name, i).among(1, [0, 1, -2, 7]).given(divides)));
    cases.push(predicated("vp.fneg", f, &[f], Some("fneg <4 x float> %a")).keeping_payloads());

    let same = |name: &str, t: &str, count: usize| like_intrinsic(name, name, t, &vec![t; count]);
    cases.extend(["bitreverse", "bswap", "ctpop"].map(|name| same(name, i, 1)));
    cases.extend(
        ["smax", "smin", "umax", "umin", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"].map(|name| same(name, i, 2)),
    );
    cases.extend(["fshl", "fshr"].map(|name| same(name, i, 3)));
    cases.extend(["abs", "ctlz", "cttz"].map(|name| like_intrinsic(name, name, i, &[i, "i1 false"])));
    cases.extend(
        ["fabs", "sqrt", "ceil", "floor", "round", "roundeven", "rint", "nearbyint"].map(|name| same(name, f, 1)),
    );
    cases.extend(["copysign", "minimum", "maximum"].map(|name| same(name, f, 2)));
    cases.extend(["minnum", "maxnum"].map(|name| same(name, f, 2).floats_that(has_one_extreme)));
    cases.extend(["fma", "fmuladd"].map(|name| same(name, f, 3)));
    cases.push(like_intrinsic("roundtozero", "trunc", f, &[f]));
    cases.push(like_intrinsic("is.fpclass", "is.fpclass", MASK, &[f, "i32 678"]));
    let fits = |ty: Type, value: u128| ty.is_below(value, 30) && value == ty.magnitude(value);
    cases.push(like_intrinsic("llrint", "llrint", "<4 x i64>", &[f]).floats_that(fits));

    let cast = |name: &str, from: &str, to: &str| {
        predicated(&format!("vp.{name}"), to, &[from], Some(&format!("{name} {from} %a to {to}")))
    };
    let (longs, doubles) = ("<4 x i64>", "<4 x double>");
    cases.extend([cast("trunc", longs, i), cast("zext", i, longs), cast("sext", i, longs)]);
    cases.extend([cast("fptrunc", doubles, f), cast("fpext", f, doubles), cast("sitofp", i, f), cast("uitofp", i, f)]);
    cases.extend(["fptosi", "fptoui"].map(|name| cast(name, f, i).floats_that(fits)));
    let comparisons = [
        ("icmp", i, "eq ne ugt uge ult ule sgt sge slt sle"),
        ("fcmp", f, "oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une"),
    ];
    for (name, t, predicates) in comparisons {
        for predicate in predicates.split(' ') {
            let (plain, written) = (format!("{name} {predicate} {t} %a, %b"), format!("metadata !\"{predicate}\""));
            cases.push(predicated(&format!("vp.{name}"), MASK, &[t, t, &written], Some(&plain)));
        }
    }
    cases
}

pub fn vectors() -> Vec<Case> {
    let (mut cases, [i, f]) = (Vec::new(), [INTEGERS, FLOATS]);
    let reduce = |name: &str, t: &str| {
        let element = &Type::of(t).element();
        Case::intrinsic(&format!("vp.reduce.{name}"), &[element], &[element, t, MASK, "i32"]).among(3, 0..=4)
    };
    cases.extend(["add", "mul", "and", "or", "xor", "smax", "smin", "umax", "umin"].map(|name| reduce(name, i)));
    cases.extend(["fadd", "fmul", "fmaximum", "fminimum"].map(|name| reduce(name, f)));
    cases.extend(["fmax", "fmin"].map(|name| reduce(name, f).floats_that(has_one_extreme)));
    cases.push(Case::intrinsic("vp.merge", &[i], &[MASK, i, i, "i32"]).among(3, 0..=4));
    cases.push(Case::intrinsic("vp.select", &[i], &[MASK, i, i, "i32 4"]));
    let first_set = "%first = insertelement <4 x i32> poison, i32 %c, i32 0
        %lengths = shufflevector <4 x i32> %first, <4 x i32> poison, <4 x i32> zeroinitializer
        %is_beyond = icmp uge <4 x i32> <i32 0, i32 1, i32 2, i32 3>, %lengths
        %is_set = and <4 x i1> %a, %b
        %stops = or <4 x i1> %is_set, %is_beyond
        %bits = bitcast <4 x i1> %stops to i4
        %count = call i4 @llvm.cttz(i4 %bits, i1 false)
        %r = zext i4 %count to i64";
    let count = Case::intrinsic("vp.cttz.elts", &["i64"], &[MASK, "i1 false", MASK, "i32"]);
    cases.push(count.among(2, 0..=4).meaning(first_set));
    cases.push(Case::intrinsic("experimental.get.vector.length", &["i32"], &["i64", "i32 4", "i1 false"]));
    cases.extend(permutations());
    cases.extend(accesses());
    cases.into_iter().map(Case::across_lanes).collect()
}

/// Their meaning is spelled out for each length, as a shuffle.
fn permutations() -> Vec<Case> {
    let permutation = |call: String, length: &str, lanes: [i32; 4]| {
        let lanes = lanes.map(|lane| if (0..8).contains(&lane) { format!("i32 {lane}") } else { "i32 poison".into() });
        let shuffle = format!("%all = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <{}>", lanes.join(", "));
        let rest = only_enabled(INTEGERS, "%c", length);
        let body = format!("%all = call <4 x i32> @llvm.experimental.vp.{call}\n{rest}");
        Case::new(&[INTEGERS, INTEGERS, MASK, "i32"], body, &[(INTEGERS, "%r")]).meaning(format!("{shuffle}\n{rest}"))
    };
    let mut cases = Vec::new();
    for length in 1..=4 {
        let reverse = "reverse(<4 x i32> %a, <4 x i1> %c, i32 %d)".into();
        cases.push(permutation(reverse, "%d", [1, 2, 3, 4].map(|lane| length - lane)).among(3, [length.into()]));
        for offset in [-1, 0, length - 1] {
            let splice = format!("splice(<4 x i32> %a, <4 x i32> %b, i32 {offset}, <4 x i1> %c, i32 %d, i32 4)");
            let lanes = [0, 1, 2, 3].map(|lane| lane + offset.rem_euclid(length));
            let lanes = lanes.map(|lane| if lane < length { lane } else { lane - length + 4 });
            cases.push(permutation(splice, "4", lanes).among(3, [length.into()]));
        }
    }
    cases
}

fn accesses() -> Vec<Case> {
    let (operands, rest) = ([INTEGERS, MASK, "i32", INTEGERS, "i32"], only_enabled(INTEGERS, "%b", "%c"));
    let middle = "%middle = getelementptr i8, ptr @memory, i64 60";
    let indexed = format!("{middle}\n%p = getelementptr i32, ptr %middle, <4 x i32> %d");
    let strided = format!(
        "{middle}
        %stride = insertelement <4 x i32> poison, i32 %e, i32 0
        %strides = shufflevector <4 x i32> %stride, <4 x i32> poison, <4 x i32> zeroinitializer
        %offsets = mul <4 x i32> %strides, <i32 0, i32 1, i32 2, i32 3>
        %p = getelementptr i8, ptr %middle, <4 x i32> %offsets"
    );
    let load =
        |start: &str, call: &str| format!("{start}\n%all = call <4 x i32> @llvm.{call}, <4 x i1> %b, i32 %c)\n{rest}");
    let store = |start: &str, name: &str, address: &str| {
        format!("{start}\ncall void @llvm.{name}(<4 x i32> %a, {address}, <4 x i1> %b, i32 %c)")
    };
    let (one, several, apart) = ("ptr align 4 %middle", "<4 x ptr> align 4 %p", "ptr %middle, i32 %e");
    let loading = |body: &str| from_memory(&operands, body, INTEGERS);
    let (gather, scatter) =
        (|start| load(start, &format!("vp.gather({several}")), |start| store(start, "vp.scatter", several));
    let cases = [
        loading(&load(middle, &format!("vp.load({one}"))),
        loading(&gather(&indexed)),
        loading(&load(middle, &format!("experimental.vp.strided.load({apart}")))
            .meaning(loading(&gather(&strided)).body()),
        on_memory(&operands, &store(middle, "vp.store", one)),
        on_memory(&operands, &scatter(&indexed)),
        on_memory(&operands, &store(middle, "experimental.vp.strided.store", apart))
            .meaning(on_memory(&operands, &scatter(&strided)).body()),
    ];
    cases.map(|case| case.among(2, 0..=4).among(3, -3..3).among(4, [-16, -4, 0, 4, 12])).into()
}
