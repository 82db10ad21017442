//! `llvm.vector.reduce.*`, lane by lane from the first, which is the order that floats need.

use super::{IntrinsicCall, call_intrinsic, lane_count};
use crate::driver::prelude::*;

/// What a reduction does with each lane.
#[derive(Clone, Copy)]
pub enum Reduction {
    Instruction(Binary),
    OfIntegers(IntrinsicId),
    OfFloats(IntrinsicId),
}

impl Reduction {
    /// Plain and predicated reductions, under any of their names, end in their operation.
    pub fn of(intrinsic: Intrinsic) -> Option<Self> {
        let (family, operation) = intrinsic.name().rsplit_once('.')?;
        if !family.ends_with("vector.reduce") && !family.ends_with("vp.reduce") {
            return None;
        }
        Some(match operation {
            "smax" => Self::OfIntegers(IntrinsicId::Smax),
            "smin" => Self::OfIntegers(IntrinsicId::Smin),
            "umax" => Self::OfIntegers(IntrinsicId::Umax),
            "umin" => Self::OfIntegers(IntrinsicId::Umin),
            "fmax" => Self::OfFloats(IntrinsicId::Maxnum),
            "fmin" => Self::OfFloats(IntrinsicId::Minnum),
            "fmaximum" => Self::OfFloats(IntrinsicId::Maximum),
            "fminimum" => Self::OfFloats(IntrinsicId::Minimum),
            "fmaximumnum" => Self::OfFloats(IntrinsicId::Maximumnum),
            "fminimumnum" => Self::OfFloats(IntrinsicId::Minimumnum),
            keyword => Self::Instruction(keyword.parse().ok()?),
        })
    }

    /// Its signature does not say whether it is for integers or for floats.
    pub fn can_make(self, types: &Types, vector: TypeId, result: TypeId) -> bool {
        let is_float = matches!(self, Self::OfFloats(_) | Self::Instruction(Binary::FAdd | Binary::FMul));
        types.scalar(vector) == result
            && types.float_kind(result).is_some() == is_float
            && types.plain_bits(result).is_some()
    }

    pub fn combine(self, rewriter: &mut Rewriter, flags: Flags, a: Value, b: Value) -> Option<Value> {
        let ty = rewriter.type_of(a);
        match self {
            Self::Instruction(operation) => Some(rewriter.emit_with_flags(Op::Binary(operation), flags, ty, &[a, b])),
            Self::OfIntegers(intrinsic) | Self::OfFloats(intrinsic) => call_intrinsic(rewriter, intrinsic, ty, &[a, b]),
        }
    }
}

pub fn expand(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let (&vector, start) = call.arguments.split_last()?;
    let lanes = lane_count(rewriter, rewriter.type_of(vector))?;
    let reduction = Reduction::of(call.intrinsic)
        .filter(|own| own.can_make(rewriter.types(), rewriter.type_of(vector), call.ty))?;
    // The first form of the two ordered reductions ignored its start when it was allowed to reorder.
    let is_first_form = matches!(
        call.intrinsic.id()?,
        IntrinsicId::ExperimentalVectorReduceFadd | IntrinsicId::ExperimentalVectorReduceFmul
    );
    let ignores_start = is_first_form && call.flags.contains(Flags::REASSOC);
    let mut result = start.first().copied().filter(|&start| !ignores_start && rewriter.type_of(start) == call.ty);
    for lane in 0..lanes {
        let element = rewriter.extract(vector, lane);
        result = Some(match result {
            Some(so_far) => reduction.combine(rewriter, call.flags, so_far, element)?,
            None => element,
        });
    }
    result
}
