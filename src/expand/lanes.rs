//! Treats a vector one lane at a time.

use crate::driver::prelude::*;
use crate::limits;

/// Applies a scalar expansion to each lane of the arguments that are vectors.
pub fn per_lane(
    rewriter: &mut Rewriter,
    ty: TypeId,
    arguments: &[Value],
    mut scalar: impl FnMut(&mut Rewriter, &[Value]) -> Option<Value>,
) -> Option<Value> {
    if !rewriter.types().is_vector(ty) {
        return scalar(rewriter, arguments);
    }
    let mut results = Vec::new();
    for lane in 0..lane_count(rewriter, ty)? {
        if !rewriter.may_expand() {
            return None;
        }
        let of_lane = |&argument: &Value| {
            if rewriter.types().is_vector(rewriter.type_of(argument)) {
                rewriter.extract(argument, lane)
            } else {
                argument
            }
        };
        let arguments: Vec<_> = arguments.iter().map(of_lane).collect();
        results.push(scalar(rewriter, &arguments)?);
    }
    Some(rewriter.assemble(ty, &results))
}

/// Does an instruction on vectors one lane at a time.
pub fn scalarize(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let Inst { op, ty, flags, .. } = rewriter.body[id];
    let operands = rewriter.operands_of(id);
    let scalar = rewriter.types().scalar(ty);
    let (Op::Shuffle, &[first, second, mask]) = (op, operands.as_slice()) else {
        return per_lane(rewriter, ty, &operands, |rewriter, lanes| {
            Some(rewriter.emit_with_flags(op, flags, scalar, lanes))
        });
    };
    let length = u64::from(lane_count(rewriter, rewriter.type_of(first))?);
    per_lane(rewriter, ty, &[mask], |rewriter, index| {
        Some(match rewriter.scope().unsigned(index[0]) {
            Some(index) => rewriter.extract(if index < length { first } else { second }, (index % length) as u32),
            None => rewriter.undef(scalar),
        })
    })
}

/// The lane count of a vector that can be treated lane by lane.
pub fn lane_count(rewriter: &Rewriter, ty: TypeId) -> Option<u32> {
    let (lanes, is_scalable) = rewriter.types().shape(ty)?;
    (!is_scalable && u64::from(lanes) <= limits::UNROLLED_ELEMENTS).then_some(lanes)
}

/// A call's arguments with zero in place of each undefined constant or lane. Arithmetic uses its operands several
/// times, and each use of `undef` could be another number.
pub fn defined_arguments(rewriter: &mut Rewriter, arguments: &[Value]) -> smallvec::SmallVec<[Value; 6]> {
    arguments.iter().map(|&argument| defined(rewriter, argument)).collect()
}

fn defined(rewriter: &mut Rewriter, value: Value) -> Value {
    let scope = rewriter.scope();
    let Some(constant) = scope.constant(value) else { return value };
    let ty = constant.ty;
    if constant.is_undefined() && scope.types()[ty] != Type::Mmx {
        return rewriter.null(ty);
    }
    let is_undefined = |&lane: &Value| scope.constant(lane).is_some_and(ConstantRef::is_undefined);
    if constant.kind != ConstantKind::Aggregate
        || !scope.types().is_vector(ty)
        || !constant.operands.iter().any(is_undefined)
    {
        return value;
    }
    let lanes = constant.operands.to_vec();
    let lanes = defined_arguments(rewriter, &lanes);
    rewriter.aggregate(ty, &lanes)
}
