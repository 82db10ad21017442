//! The integer arithmetic that the vector units of several machines have in common.
//!
//! A signature may say no more than "any vector", so each function checks the types that it is given.

use crate::driver::prelude::*;
use crate::expand::{call_intrinsic, lane_count};

/// How a machine reads the lanes of an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Signed,
    Unsigned,
}

impl Sign {
    pub fn signed_if(is_signed: bool) -> Self {
        if is_signed { Self::Signed } else { Self::Unsigned }
    }

    pub fn extension(self) -> Cast {
        if self == Self::Signed { Cast::SExt } else { Cast::ZExt }
    }
}

/// The width of the lanes of a fixed vector of integers, or of one integer, if a machine has such lanes.
pub fn lane_bits(rewriter: &Rewriter, ty: TypeId) -> Option<u32> {
    let types = rewriter.types();
    types.int_bits(ty).filter(|bits| [8, 16, 32, 64].contains(bits) && !types.is_scalable(ty))
}

/// Each lane at twice its width.
pub fn doubled(rewriter: &mut Rewriter, value: Value, sign: Sign) -> Option<Value> {
    let types = rewriter.types();
    let ty = rewriter.type_of(value);
    let wide = types.shaped_like(ty, types.int(2 * lane_bits(rewriter, ty)?));
    Some(rewriter.cast(sign.extension(), value, wide))
}

/// These lanes of a vector, widened to make a `ty`, which says how many to take.
pub fn widened_lanes(
    rewriter: &mut Rewriter,
    (vector, sign): (Value, Sign),
    ty: TypeId,
    source_lane: impl Fn(u32) -> u32,
) -> Option<Value> {
    let source = rewriter.type_of(vector);
    let available = lane_count(rewriter, source)?;
    let lanes: Vec<_> = (0..lane_count(rewriter, ty)?).map(source_lane).collect();
    if lane_bits(rewriter, source)? > lane_bits(rewriter, ty)? || lanes.iter().any(|&lane| lane >= available) {
        return None;
    }
    let picked = rewriter.shuffle(vector, vector, lanes.into_iter().map(Some));
    Some(rewriter.cast(sign.extension(), picked, ty))
}

/// Adds to each lane of `sums` the products of as many neighbouring lanes as fit in it.
pub fn dot_product(rewriter: &mut Rewriter, sums: Value, a: (Value, Sign), b: (Value, Sign)) -> Option<Value> {
    let terms = lane_count(rewriter, rewriter.type_of(a.0))? / lane_count(rewriter, rewriter.type_of(sums))?;
    sum_of_products(rewriter, sums, a, b, terms, |lane| (lane, lane))
}

/// Takes each operand as rows of `terms` lanes. `rows` says which two a lane of the result multiplies.
pub fn sum_of_products(
    rewriter: &mut Rewriter,
    mut sums: Value,
    a: (Value, Sign),
    b: (Value, Sign),
    terms: u32,
    rows: fn(u32) -> (u32, u32),
) -> Option<Value> {
    let ty = rewriter.type_of(sums);
    for term in 0..terms {
        let left = widened_lanes(rewriter, a, ty, |lane| rows(lane).0 * terms + term)?;
        let right = widened_lanes(rewriter, b, ty, |lane| rows(lane).1 * terms + term)?;
        let product = rewriter.mul(left, right);
        sums = rewriter.add(sums, product);
    }
    Some(sums)
}

/// Signed lanes at half their width, where each that does not fit becomes the nearest number that does.
pub fn saturated(rewriter: &mut Rewriter, wide: Value, sign: Sign) -> Option<Value> {
    let types = rewriter.types();
    let ty = rewriter.type_of(wide);
    let bits = lane_bits(rewriter, ty)? / 2;
    let (least, greatest) = match sign {
        Sign::Signed => (-1 << (bits - 1), (1 << (bits - 1)) - 1),
        Sign::Unsigned => (0, (1 << bits) - 1),
    };
    let least = rewriter.int(ty, least);
    let greatest = rewriter.int(ty, greatest);
    let raised = call_intrinsic(rewriter, IntrinsicId::Smax, ty, &[wide, least])?;
    let clamped = call_intrinsic(rewriter, IntrinsicId::Smin, ty, &[raised, greatest])?;
    Some(rewriter.cast(Cast::Trunc, clamped, types.shaped_like(ty, types.int(bits))))
}

/// The rounded product of two signed fractions, added to or subtracted from a third. It saturates only at the end.
pub fn fractional_multiply_add(rewriter: &mut Rewriter, operation: Binary, [start, a, b]: [Value; 3]) -> Option<Value> {
    let fraction_bits = i64::from(lane_bits(rewriter, rewriter.type_of(start)).filter(|&bits| bits < 64)?) - 1;
    let start = doubled(rewriter, start, Sign::Signed)?;
    let a = doubled(rewriter, a, Sign::Signed)?;
    let b = doubled(rewriter, b, Sign::Signed)?;
    let product = rewriter.mul(a, b);
    let half = rewriter.int(rewriter.type_of(product), 1 << (fraction_bits - 1));
    let rounded = rewriter.binary(operation, half, product);
    let change = rewriter.binary_with(Binary::AShr, rounded, fraction_bits);
    let sum = rewriter.add(start, change);
    saturated(rewriter, sum, Sign::Signed)
}

/// The mean of unsigned lanes, rounded up, in the form that back ends recognize.
pub fn average(rewriter: &mut Rewriter, a: Value, b: Value) -> Option<Value> {
    let ty = rewriter.type_of(a);
    let a = doubled(rewriter, a, Sign::Unsigned)?;
    let b = doubled(rewriter, b, Sign::Unsigned)?;
    let sum = rewriter.add(a, b);
    let raised = rewriter.binary_with(Binary::Add, sum, 1);
    let mean = rewriter.binary_with(Binary::LShr, raised, 1);
    Some(rewriter.cast(Cast::Trunc, mean, ty))
}
