//! Integer intrinsics.

use super::case::Case;
use super::values::Type;

const TYPES: [&str; 9] = ["i1", "i7", "i8", "i32", "i33", "i64", "i128", "<4 x i32>", "<3 x i16>"];

pub fn arithmetic() -> Vec<Case> {
    let mut cases = Vec::new();
    for t in TYPES {
        let ty = Type::of(t);
        for name in ["smax", "smin", "umax", "umin", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"] {
            cases.push(Case::intrinsic(name, &[t], &[t, t]));
        }
        for name in ["sadd", "uadd", "ssub", "usub", "smul", "umul"] {
            cases.push(Case::intrinsic(&format!("{name}.with.overflow"), &[t, &ty.with("i1")], &[t, t]));
        }
        for (name, result) in [("scmp", "i8"), ("ucmp", "i32"), ("scmp", "i2")] {
            cases.push(Case::intrinsic(name, &[&ty.with(result)], &[t, t]));
        }
        cases.push(Case::intrinsic("abs", &[t], &[t, "i1 false"]));
        cases.push(Case::intrinsic("abs", &[t], &[t, "i1 true"]).given(move |x| x[0] != 1 << (ty.bits - 1)));
    }
    cases.push(Case::intrinsic("expect", &["i64"], &["i64", "i64 1"]));
    cases.push(Case::intrinsic("expect.with.probability", &["i64"], &["i64", "i64 1", "double 0.5"]).before("11"));
    cases
}

pub fn bits() -> Vec<Case> {
    let mut cases = Vec::new();
    for t in TYPES {
        let ty = Type::of(t);
        for name in ["fshl", "fshr"] {
            cases.push(Case::intrinsic(name, &[t], &[t, t, t]));
            for amount in [0, 1, i64::from(ty.bits), -1].into_iter().filter(|_| ty.bits > 1) {
                let splat = format!("{t} splat ({} {amount})", ty.element());
                let amount = if ty.lanes.is_some() { splat } else { format!("{t} {amount}") };
                cases.push(Case::intrinsic(name, &[t], &[t, t, &amount]));
            }
        }
        for name in ["sshl.sat", "ushl.sat"] {
            cases.push(Case::intrinsic(name, &[t], &[t, t]).given(move |x| x[1] < ty.bits.into()));
        }
        for name in ["ctlz", "cttz"] {
            cases.push(Case::intrinsic(name, &[t], &[t, "i1 false"]).before("3.1"));
            cases.push(Case::intrinsic(name, &[t], &[t, "i1 true"]).given(|x| x[0] != 0).before("3.1"));
        }
        cases.push(Case::intrinsic("bitreverse", &[t], &[t]));
    }
    cases.extend(["i7", "i8", "i32", "i64", "<4 x i16>"].map(|t| Case::intrinsic("clmul", &[t], &[t, t])));
    cases
}

pub fn fixed_point() -> Vec<Case> {
    let mut cases = Vec::new();
    for t in ["i7", "i8", "i32", "i64", "<4 x i32>"] {
        let ty = Type::of(t);
        for name in ["smul", "umul", "sdiv", "udiv"] {
            // LLVM 22 cannot compile the saturating division of `i64` at its greatest scale.
            let greatest = ty.bits.min(48) - u32::from(name.starts_with('s'));
            for scale in [0, 3, greatest] {
                let arguments = [t, t, &format!("i32 {scale}")];
                let wrapping = Case::intrinsic(&format!("{name}.fix"), &[t], &arguments);
                let saturating = Case::intrinsic(&format!("{name}.fix.sat"), &[t], &arguments);
                cases.push(wrapping.given(move |x| fits(name, ty, scale, x[0], x[1])));
                cases.push(saturating.given(move |x| x[1] != 0 || name.ends_with("mul")));
            }
        }
    }
    cases
}

/// Whether a fixed-point product or quotient is in range, whichever way it is rounded.
fn fits(name: &str, ty: Type, scale: u32, a: u128, b: u128) -> bool {
    let is_signed = name.starts_with('s');
    let [a, b] = [a, b].map(|value| if is_signed { ty.signed(value).unsigned_abs() } else { value });
    let magnitude = if name.ends_with("mul") { Some((a * b) >> scale) } else { (a << scale).checked_div(b) };
    magnitude.is_some_and(|magnitude| magnitude >> (ty.bits - u32::from(is_signed)) == 0)
}
