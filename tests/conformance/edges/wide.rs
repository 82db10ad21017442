//! Integers wider than 128 bits. Each travels as a high and a low `i128`.

use super::case::Case;
use super::values::Type;

const HALVES: [(&str, &str); 2] = [("i128", "%high"), ("i128", "%low")];

fn join(name: &str, t: &str, high: &str, low: &str) -> String {
    format!(
        "{name}.high = zext i128 {high} to {t}
        {name}.low = zext i128 {low} to {t}
        {name}.raised = shl {t} {name}.high, 128
        {name} = or {t} {name}.raised, {name}.low\n"
    )
}

fn split(t: &str) -> String {
    format!("\n%low = trunc {t} %r to i128\n%lowered = lshr {t} %r, 128\n%high = trunc {t} %lowered to i128")
}

pub fn arithmetic() -> Vec<Case> {
    let mut cases = Vec::new();
    for t in ["i129", "i200", "i256"] {
        for name in ["mul", "udiv", "sdiv", "urem", "srem"] {
            let operation = format!("%r = {name} {t} %x, %y");
            let body = join("%x", t, "%a", "%b") + &join("%y", t, "%c", "%d") + &operation + &split(t);
            let highs = [0, 1, -1, 1 << 71, i128::MIN, i128::MAX, 0x1234_5678_9abc_def1];
            let case = Case::new(&["i128"; 4], body, &HALVES).among(0, highs).among(2, highs).labelled(operation);
            // Neither a zero divisor, nor the least number over -1.
            cases.push(case.given(|x| (x[3] != 0 || x[2] & 1 == 1) && (x[1] != 0 || x[3] != u128::MAX)));
        }
        for float in ["float", "double"] {
            for name in ["uitofp", "sitofp"] {
                let operation = format!("%r = {name} {t} %x to {float}");
                let case = Case::new(&["i128"; 2], join("%x", t, "%a", "%b") + &operation, &[(float, "%r")]);
                // Halfway between two doubles, where only the lowest bits decide. LLVM 22 gives no infinity.
                let highs: &[i128] =
                    if float == "double" { &[0, 1, -1, (1 << 53) + 1, (1 << 53) + 3, -(1 << 53) - 1] } else { &[0] };
                cases.push(case.among(0, highs.iter().copied()).labelled(operation));
            }
        }
    }
    for (name, is_signed) in [("fptoui", false), ("fptosi", true)] {
        let operation = format!("%r = {name} double %x to i256");
        let case =
            Case::new(&["double", "double"], format!("%x = fmul double %a, %b\n{operation}{}", split("i256")), &HALVES);
        let fits = |ty: Type, value| ty.is_below(value, 128) && (is_signed || value == ty.magnitude(value));
        let scales = [1.0, 2f64.powi(64), 2f64.powi(126)].map(|scale| scale.to_bits().into());
        cases.push(case.floats_that(fits).among(1, scales).labelled(operation));
    }
    cases
}
