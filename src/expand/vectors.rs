//! Intrinsics on whole vectors, as shuffles and lane-by-lane operations. Few can be expanded for a scalable vector.

use super::{IntrinsicCall, call_intrinsic, lane_count};
use crate::driver::prelude::*;
use crate::version::IntrinsicId::*;

pub fn expand(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let id = call.intrinsic.id()?;
    match (id, call.arguments.as_slice()) {
        (VectorSplice | VectorSpliceLeft | VectorSpliceRight, &[first, second, offset]) => {
            splice(rewriter, id, first, second, offset)
        }
        (ExperimentalGetVectorLength, &[count, factor, is_scalable]) => {
            vector_length(rewriter, count, factor, is_scalable)
        }
        (
            VectorDeinterleave2 | VectorDeinterleave3 | VectorDeinterleave4 | VectorDeinterleave5 | VectorDeinterleave6
            | VectorDeinterleave7 | VectorDeinterleave8,
            &[whole],
        ) => deinterleave(rewriter, whole, call.ty),
        (ExperimentalCttzElts | ExperimentalVectorExtractLastActive, arguments) => {
            search_lanes(rewriter, call.ty, arguments)
        }
        (_, arguments) => fixed_result(rewriter, id, call.ty, arguments),
    }
}

fn deinterleave(rewriter: &mut Rewriter, whole: Value, ty: TypeId) -> Option<Value> {
    let count = rewriter.types().member_count(ty)? as u32;
    let lanes = lane_count(rewriter, rewriter.type_of(whole))?;
    let unused = rewriter.undef(rewriter.type_of(whole));
    let mut parts = Vec::new();
    for first in 0..count {
        let part = rewriter.shuffle(whole, unused, (first..lanes).step_by(count as usize).map(Some));
        if rewriter.types().member(ty, first.into()) != Some(rewriter.type_of(part)) {
            return None;
        }
        parts.push(part);
    }
    Some(rewriter.assemble(ty, &parts))
}

/// The intrinsics whose result is a vector that can be treated lane by lane.
fn fixed_result(rewriter: &mut Rewriter, id: IntrinsicId, ty: TypeId, arguments: &[Value]) -> Option<Value> {
    let lanes = lane_count(rewriter, ty)?;
    let element = rewriter.types().scalar(ty);
    Some(match (id, arguments) {
        (Stepvector, _) => steps(rewriter, ty)?,
        (VectorReverse, &[vector]) => rewriter.shuffle(vector, vector, (0..lanes).rev().map(Some)),
        (ExperimentalVectorMatch, &[vector, needles, mask])
            if rewriter.types().scalar(rewriter.type_of(vector))
                == rewriter.types().scalar(rewriter.type_of(needles)) =>
        {
            rewriter.types().int_bits(rewriter.type_of(vector))?;
            let none = rewriter.null(ty);
            let found = (0..lane_count(rewriter, rewriter.type_of(needles))?).try_fold(none, |found, lane| {
                rewriter.may_expand().then_some(())?;
                let needle = rewriter.shuffle(needles, needles, (0..lanes).map(|_| Some(lane)));
                let is_equal = rewriter.compare(Predicate::Eq, vector, needle);
                Some(rewriter.or(found, is_equal))
            })?;
            rewriter.select(mask, found, none)
        }
        (VectorExtract, &[whole, start]) => {
            let all = lane_count(rewriter, rewriter.type_of(whole))?;
            let start = u32::try_from(rewriter.scope().unsigned(start)?).ok()?;
            rewriter.shuffle(whole, whole, (0..lanes).map(|lane| lane.checked_add(start).filter(|&lane| lane < all)))
        }
        (VectorInsert, &[whole, part, start]) if rewriter.types().scalar(rewriter.type_of(part)) == element => {
            let count = lane_count(rewriter, rewriter.type_of(part))?;
            let start = rewriter.scope().unsigned(start).filter(|&start| start <= lanes.into())? as u32;
            let part = rewriter.shuffle(part, part, (0..lanes).map(|lane| (lane < count).then_some(lane)));
            rewriter.shuffle(
                whole,
                part,
                (0..lanes)
                    .map(|lane| Some(if (start..start + count).contains(&lane) { lanes + lane - start } else { lane })),
            )
        }
        (
            VectorInterleave2 | VectorInterleave3 | VectorInterleave4 | VectorInterleave5 | VectorInterleave6
            | VectorInterleave7 | VectorInterleave8,
            parts,
        ) => {
            let count = parts.len() as u32;
            let part_type = rewriter.types().vector(element, (lanes / count).max(1));
            parts.iter().all(|&part| rewriter.type_of(part) == part_type && lanes % count == 0).then_some(())?;
            let members: Vec<_> =
                (0..lanes).map(|lane| rewriter.extract(parts[(lane % count) as usize], lane / count)).collect();
            rewriter.assemble(ty, &members)
        }
        (GetActiveLaneMask, &[base, count]) if matches!(rewriter.types()[rewriter.type_of(base)], Type::Int(_)) => {
            // Comparing with what is left avoids the overflow that adding to the base could have.
            let left = call_intrinsic(rewriter, IntrinsicId::UsubSat, rewriter.type_of(base), &[count, base])?;
            let counter = rewriter.type_of(base);
            let steps = steps(rewriter, rewriter.types().vector(counter, lanes))?;
            let left = rewriter.splat(left, ty);
            rewriter.compare(Predicate::Ult, steps, left)
        }
        (VectorPartialReduceAdd | VectorPartialReduceFadd, &[sums, addends])
            if rewriter.types().scalar(rewriter.type_of(addends)) == element =>
        {
            let all = lane_count(rewriter, rewriter.type_of(addends)).filter(|all| all % lanes == 0)?;
            let operation = if rewriter.types().float_kind(ty).is_some() { Binary::FAdd } else { Binary::Add };
            (0..all).step_by(lanes as usize).fold(sums, |sums, start| {
                let part = rewriter.shuffle(addends, addends, (start..start + lanes).map(Some));
                rewriter.binary(operation, sums, part)
            })
        }
        (MaskedSdiv | MaskedUdiv | MaskedSrem | MaskedUrem, &[a, b, mask])
            if rewriter.types().int_bits(ty).is_some() =>
        {
            let operation = match id {
                MaskedSdiv => Binary::SDiv,
                MaskedUdiv => Binary::UDiv,
                MaskedSrem => Binary::SRem,
                _ => Binary::URem,
            };
            let one = rewriter.int(ty, 1);
            let divisor = rewriter.select(mask, b, one);
            rewriter.binary(operation, a, divisor)
        }
        (ExperimentalVectorCompress, &[vector, mask, rest]) => {
            let start = (rest, rewriter.null(TypeId::I32));
            let step = |(result, next): (Value, Value), lane: u32| {
                let is_taken = rewriter.extract(mask, lane);
                let element = rewriter.extract(vector, lane);
                let with = rewriter.emit(Op::InsertElement, ty, &[result, element, next]);
                let step = rewriter.cast(Cast::ZExt, is_taken, TypeId::I32);
                (rewriter.select(is_taken, with, result), rewriter.add(next, step))
            };
            (0..lanes).fold(start, step).0
        }
        _ => return None,
    })
}

/// A window on two vectors laid end to end. In `llvm.vector.splice`, a negative
///  offset counts from the first one's end.
fn splice(rewriter: &mut Rewriter, id: IntrinsicId, first: Value, second: Value, offset: Value) -> Option<Value> {
    let ty = rewriter.type_of(first);
    let known = rewriter.scope().signed(offset);
    let from_end = id == VectorSpliceRight || id == VectorSplice && known? < 0;
    let Some(lanes) = lane_count(rewriter, ty) else {
        return respell_splice(rewriter, id, from_end, [first, second], known?.abs());
    };
    if let Some(distance) = known.map(i64::unsigned_abs).filter(|&distance| distance <= lanes.into()) {
        let start = if from_end { lanes - distance as u32 } else { distance as u32 };
        return Some(rewriter.shuffle(first, second, (start..start + lanes).map(Some)));
    }
    let length = rewriter.int(TypeId::I32, lanes.into());
    let start = if from_end { rewriter.sub(length, offset) } else { offset };
    splice_at(rewriter, first, second, length, start)
}

/// A scalable splice can only become the target's other form of it.
fn respell_splice(
    rewriter: &mut Rewriter,
    id: IntrinsicId,
    from_end: bool,
    [first, second]: [Value; 2],
    distance: i64,
) -> Option<Value> {
    let (other_form, offset) = match (id, from_end) {
        (VectorSplice, false) => (VectorSpliceLeft, distance),
        (VectorSplice, true) => (VectorSpliceRight, distance),
        (_, true) if distance == 0 => return Some(second),
        _ => (VectorSplice, if from_end { -distance } else { distance }),
    };
    Intrinsic::from(other_form).spelling_in(rewriter.conversion.release)?;
    let offset = rewriter.int(TypeId::I32, offset);
    call_intrinsic(rewriter, other_form, rewriter.type_of(first), &[first, second, offset])
}

/// The lanes from `start` on, of `length` lanes of one vector followed by another.
pub(super) fn splice_at(
    rewriter: &mut Rewriter,
    first: Value,
    second: Value,
    length: Value,
    start: Value,
) -> Option<Value> {
    let ty = rewriter.type_of(first);
    let lanes = lane_count(rewriter, rewriter.type_of(first))?;
    let element = rewriter.types().scalar(ty);
    let last = rewriter.int(TypeId::I32, i64::from(lanes) - 1);
    let member = |lane: u32| {
        let index = rewriter.binary_with(Binary::Add, start, lane.into());
        let is_first = rewriter.compare(Predicate::Ult, index, length);
        let in_second = rewriter.sub(index, length);
        let vector = rewriter.select(is_first, first, second);
        let index = rewriter.select(is_first, index, in_second);
        // Old back ends read beyond the vector if the index says so.
        let index = rewriter.pick(Predicate::Ult, index, last);
        rewriter.emit(Op::ExtractElement, element, &[vector, index])
    };
    let members: Vec<_> = (0..lanes).map(member).collect();
    Some(rewriter.assemble(ty, &members))
}

/// How many of `count` elements one step of a loop takes. As many as fit is always permitted.
fn vector_length(rewriter: &mut Rewriter, count: Value, factor: Value, is_scalable: Value) -> Option<Value> {
    let bits = rewriter
        .types()
        .int_bits(rewriter.type_of(count))
        .filter(|_| !rewriter.types().is_vector(rewriter.type_of(count)))?;
    let mut most = factor;
    if rewriter.scope().unsigned(is_scalable)? != 0 {
        let scale = call_intrinsic(rewriter, IntrinsicId::Vscale, TypeId::I32, &[])?;
        most = rewriter.mul(scale, factor);
    }
    let wide = rewriter.types().int(bits.max(32));
    let [count, most] = [count, most].map(|value| rewriter.cast(Cast::ZExt, value, wide));
    let length = rewriter.pick(Predicate::Ult, count, most);
    Some(rewriter.cast(Cast::Trunc, length, TypeId::I32))
}

/// 0, 1, 2 and so on.
fn steps(rewriter: &mut Rewriter, ty: TypeId) -> Option<Value> {
    let element = rewriter.types().scalar(ty);
    let lanes = lane_count(rewriter, ty).filter(|_| rewriter.types().int_bits(ty).is_some())?;
    let steps: Vec<_> = (0..lanes).map(|lane| rewriter.int(element, lane.into())).collect();
    Some(rewriter.aggregate(ty, &steps))
}

/// The index of the first lane that is set, or with three arguments the last element that a mask selects.
pub(super) fn search_lanes(rewriter: &mut Rewriter, ty: TypeId, arguments: &[Value]) -> Option<Value> {
    let lanes = lane_count(rewriter, rewriter.type_of(arguments[0]))?;
    if let &[elements, mask, otherwise] = arguments {
        return Some((0..lanes).fold(otherwise, |found, lane| {
            let is_set = rewriter.extract(mask, lane);
            let element = rewriter.extract(elements, lane);
            rewriter.select(is_set, element, found)
        }));
    }
    rewriter.types().int_bits(rewriter.type_of(arguments[0]))?;
    let none = rewriter.int(ty, lanes.into());
    Some((0..lanes).rev().fold(none, |found, lane| {
        let element = rewriter.extract(arguments[0], lane);
        let index = rewriter.int(ty, lane.into());
        let is_set = rewriter.compare_with(Predicate::Ne, element, 0);
        rewriter.select(is_set, index, found)
    }))
}
