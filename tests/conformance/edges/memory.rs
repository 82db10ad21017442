//! Intrinsics that compute addresses or touch memory.

use super::case::Case;
use super::values::Type;

/// A case that starts with `@memory` filled, and whose results are all of that.
pub fn on_memory(operands: &[&str], body: &str) -> Case {
    let mut case = Case::new(operands, with_memory(body), &[("<16 x i64>", "%after")]);
    case.label = Case::new(operands, body, &[]).label;
    case.across_lanes()
}

pub fn with_memory(body: &str) -> String {
    format!("call void @fill()\n{body}\n%after = load <16 x i64>, ptr @memory")
}

/// A case that loads `%r` from a filled `@memory`.
pub fn from_memory(operands: &[&str], body: &str, result: &str) -> Case {
    Case::new(operands, format!("call void @fill()\n{body}"), &[(result, "%r")]).across_lanes()
}

pub fn masked() -> Vec<Case> {
    let mut cases = Vec::new();
    for t in ["<4 x i32>", "<3 x i16>", "<8 x i8>", "<2 x double>"] {
        let (ty, element) = (Type::of(t), Type::of(t).element());
        let (mask, indices, pointers) = (&ty.with("i1"), &ty.with("i32"), ty.with("ptr"));
        for (load, store) in [("load", "store"), ("expandload", "compressstore")] {
            let address = "ptr align 1 getelementptr (i8, ptr @memory, i64 3)";
            let load = format!("%r = call {t} @llvm.masked.{load}({address}, {mask} %b, {t} %a)");
            cases.push(from_memory(&[t, mask], &load, t));
            cases.push(on_memory(&[t, mask], &format!("call void @llvm.masked.{store}({t} %a, {address}, {mask} %b)")));
        }
        let addresses = format!("%p = getelementptr {element}, ptr @memory, {indices} %c");
        let gather =
            format!("{addresses}\n%r = call {t} @llvm.masked.gather({pointers} align 1 %p, {mask} %b, {t} %a)");
        let scatter = format!("{addresses}\ncall void @llvm.masked.scatter({t} %a, {pointers} align 1 %p, {mask} %b)");
        // It crashes on a `getelementptr` that gives three pointers.
        let crashing: &[_] = if ty.slots() == 3 { &["3.8"] } else { &[] };
        cases.push(from_memory(&[t, mask, indices], &gather, t).among(2, 0..6).not_compiled_by(crashing));
        cases.push(on_memory(&[t, mask, indices], &scatter).among(2, 0..6).not_compiled_by(crashing));
    }
    let some = "<4 x i1> <i1 false, i1 true, i1 false, i1 true>";
    let constant = format!("%r = call <4 x i32> @llvm.masked.expandload(ptr @memory, {some}, <4 x i32> %a)");
    cases.push(from_memory(&["<4 x i32>"], &constant, "<4 x i32>"));
    let untouched = "%r = call <4 x i32> @llvm.masked.load(ptr align 4 null, <4 x i1> %b, <4 x i32> %a)";
    cases.push(from_memory(&["<4 x i32>", "<4 x i1>"], untouched, "<4 x i32>").among(1, [0]));
    for operation in ["add", "uadd.sat", "umax", "umin"] {
        let body = format!(
            "%p = getelementptr i16, ptr @memory, <4 x i32> %a
            call void @llvm.experimental.vector.histogram.{operation}(<4 x ptr> %p, i16 %b, <4 x i1> %c)"
        );
        cases.push(on_memory(&["<4 x i32>", "i16", "<4 x i1>"], &body).among(0, 0..5));
    }
    cases
}

pub fn plain() -> Vec<Case> {
    let upper = "getelementptr (i8, ptr @memory, i64 64)";
    let masked_address =
        "%p = inttoptr i64 %a to ptr\n%q = call ptr @llvm.ptrmask(ptr %p, i64 %b)\n%r = ptrtoint ptr %q to i64";
    let relative = "%p = call ptr @llvm.load.relative(ptr @memory, i32 %a)
        %address = ptrtoint ptr %p to i64
        %r = sub i64 %address, ptrtoint (ptr @memory to i64)";
    let mut cases = vec![
        Case::new(&["i64", "i64"], masked_address, &[("i64", "%r")]),
        from_memory(&["i32"], relative, "i64").among(0, (0..128).step_by(4)),
    ];
    for length in ["i64 0", "i64 1", "i32 37"] {
        let copy = format!("call void @llvm.memcpy.inline(ptr @memory, ptr {upper}, {length}, i1 false)");
        cases.push(on_memory(&[], &copy));
        cases.push(on_memory(
            &["i8"],
            &format!("call void @llvm.memset.inline(ptr @memory, i8 %a, {length}, i1 false)"),
        ));
    }
    let variable = format!("call void @llvm.memcpy.inline(ptr @memory, ptr {upper}, i32 %a, i1 false)");
    cases.push(on_memory(&["i32"], &variable).among(0, [0, 1, 9, 64]));
    for t in ["i8", "i24", "i64", "i128", "double"] {
        let body = format!("call void @llvm.experimental.memset.pattern(ptr @memory, {t} %a, i64 %b, i1 false)");
        cases.push(on_memory(&[t, "i64"], &body).among(1, 0..=8));
    }
    cases.extend(element_wise_atomic());
    cases.extend(strided_matrices());
    cases
}

/// Back ends call a runtime for these that no C library has. On one thread they mean what the plain ones do.
fn element_wise_atomic() -> Vec<Case> {
    let mut cases = Vec::new();
    for size in [1, 4, 8] {
        let addresses = "%to = getelementptr i64, ptr @memory, i32 %a\n%from = getelementptr i64, ptr @memory, i32 %b";
        let sources =
            [("memcpy", "ptr align 8 %from", 8..12), ("memmove", "ptr align 8 %from", 0..4), ("memset", "i8 77", 0..1)];
        for (name, source, starts) in sources {
            let call = |suffix: &str, last: &str| {
                format!("{addresses}\ncall void @llvm.{name}{suffix}(ptr align 8 %to, {source}, i32 %c, {last})")
            };
            let case = on_memory(&["i32", "i32", "i32"], &call(".element.unordered.atomic", &format!("i32 {size}")));
            let case = case.among(0, 0..4).among(1, starts).among(2, [0, size, 3 * size, 32]);
            cases.push(case.meaning(with_memory(&call("", "i1 false"))).before("5"));
        }
    }
    cases
}

fn strided_matrices() -> Vec<Case> {
    let shape = "i64 %a, i1 false, i32 3, i32 2";
    let load = format!("%r = call <6 x i32> @llvm.matrix.column.major.load(ptr @memory, {shape})");
    let store = format!("call void @llvm.matrix.column.major.store(<6 x i32> %b, ptr @memory, {shape})");
    let cases = [from_memory(&["i64"], &load, "<6 x i32>"), on_memory(&["i64", "<6 x i32>"], &store)];
    cases.map(|case| case.among(0, 3..9).before("11")).into()
}
