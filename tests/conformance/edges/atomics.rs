//! Atomic instructions: the value that each yields, and the one that it leaves in memory.

use super::case::Case;
use super::vectors::has_one_extreme;

fn update(operation: &str, t: &str) -> Case {
    let body = format!(
        "store {t} %a, ptr @memory
        %old = atomicrmw {operation} ptr @memory, {t} %b seq_cst
        %new = load {t}, ptr @memory"
    );
    Case::new(&[t, t], body, &[(t, "%old"), (t, "%new")])
}

pub fn all() -> Vec<Case> {
    let mut cases = Vec::new();
    for t in ["i8", "i32", "i64"] {
        let oldest = ["xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin"];
        cases.extend(
            oldest.iter().chain(&["uinc_wrap", "udec_wrap", "usub_cond", "usub_sat"]).map(|name| update(name, t)),
        );
        for orderings in
            ["seq_cst seq_cst", "monotonic acquire", "release seq_cst", "syncscope(\"agent\") acq_rel monotonic"]
        {
            let body = format!(
                "store {t} %a, ptr @memory
                %pair = cmpxchg ptr @memory, {t} %b, {t} 99 {orderings}
                %old = extractvalue {{ {t}, i1 }} %pair, 0
                %succeeded = extractvalue {{ {t}, i1 }} %pair, 1
                %new = load {t}, ptr @memory"
            );
            cases.push(Case::new(&[t, t], body, &[(t, "%old"), ("i1", "%succeeded"), (t, "%new")]));
        }
    }
    for t in ["half", "float", "double", "<2 x float>"] {
        cases.extend(["fadd", "fsub", "fmaximum", "fminimum"].map(|name| update(name, t)));
        cases.extend(["fmax", "fmin"].map(|name| update(name, t).floats_that(has_one_extreme)));
    }
    for t in ["float", "double"] {
        cases.push(update("xchg", t).keeping_payloads());
        let body = format!(
            "store atomic {t} %a, ptr @memory release, align 8
            fence seq_cst
            %r = load atomic {t}, ptr @memory acquire, align 8"
        );
        cases.push(Case::new(&[t], body, &[(t, "%r")]).keeping_payloads());
    }
    let pointers = "%first = inttoptr i64 %a to ptr
        %second = inttoptr i64 %b to ptr
        store atomic ptr %first, ptr @memory seq_cst, align 8
        %pair = cmpxchg ptr @memory, ptr %second, ptr null seq_cst seq_cst
        %succeeded = extractvalue { ptr, i1 } %pair, 1
        %swapped = atomicrmw xchg ptr @memory, ptr %second acq_rel
        %loaded = load atomic ptr, ptr @memory seq_cst, align 8
        %old = ptrtoint ptr %swapped to i64
        %new = ptrtoint ptr %loaded to i64";
    cases.push(Case::new(&["i64", "i64"], pointers, &[("i1", "%succeeded"), ("i64", "%old"), ("i64", "%new")]));
    cases
}
