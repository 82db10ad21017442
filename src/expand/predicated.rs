//! `llvm.vp.*`: operations whose last arguments are a mask and a length that enable some of the lanes.
//!
//! A lane that is not enabled is poison in the result, so whatever cannot trap is simply computed for every lane.

use super::memory::strided;
use super::reductions::Reduction;
use super::vectors::{search_lanes, splice_at};
use super::{IntrinsicCall, call_intrinsic, call_intrinsic_with_flags, lane_count};
use crate::driver::prelude::*;
use crate::version::IntrinsicId::*;

/// The names of the predicates, in the order of their numbers.
pub(super) const FLOAT_PREDICATES: [&str; 16] =
    ["false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true"];
const INTEGER_PREDICATES: [&str; 10] = ["eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"];

/// What follows `vp.` in the name of one of these intrinsics.
pub fn operation_name(intrinsic: Intrinsic) -> Option<&'static str> {
    intrinsic.short_name().trim_start_matches("experimental.").strip_prefix("vp.")
}

pub fn expand(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let id = operation_name(call.intrinsic).and(call.intrinsic.id())?;
    let ty = call.ty;
    match (id, call.arguments.as_slice()) {
        (VpSelect, &[condition, a, b, _]) => Some(rewriter.select(condition, a, b)),
        (VpMerge, &[condition, a, b, pivot]) => {
            let condition = enabled(rewriter, condition, pivot)?;
            Some(rewriter.select(condition, a, b))
        }
        (ExperimentalVpSplice, &[first, second, offset, _, first_length, _]) => {
            let offset = rewriter.scope().signed(offset)?;
            let start = rewriter.int(TypeId::I32, offset);
            let start = if offset < 0 { rewriter.add(first_length, start) } else { start };
            splice_at(rewriter, first, second, first_length, start)
        }
        // LLVM 16 had the flag of these three after the length.
        (VpAbs | VpCtlz | VpCttz, &[a, _, _, flag]) if rewriter.type_of(flag) == TypeId::I1 => {
            unpredicated(rewriter, call, &[a, flag])
        }
        (_, &[ref operands @ .., mask, length]) => predicated_operation(rewriter, id, call, operands, mask, length),
        _ => None,
    }
    .filter(|&result| ty == TypeId::VOID || rewriter.type_of(result) == ty)
}

fn predicated_operation(
    rewriter: &mut Rewriter,
    id: IntrinsicId,
    call: &IntrinsicCall,
    operands: &[Value],
    mask: Value,
    length: Value,
) -> Option<Value> {
    let ty = call.ty;
    match (id, operands) {
        (VpSdiv | VpUdiv | VpSrem | VpUrem, &[a, b]) => {
            let enabled = enabled(rewriter, mask, length)?;
            let one = rewriter.types().int_bits(ty).map(|_| rewriter.int(ty, 1))?;
            let divisor = rewriter.select(enabled, b, one);
            unpredicated(rewriter, call, &[a, divisor])
        }
        (ExperimentalVpSplat, &[scalar]) => Some(rewriter.splat(scalar, ty)),
        (ExperimentalVpReverse, &[vector]) => {
            let reversed = call_intrinsic(rewriter, IntrinsicId::VectorReverse, ty, &[vector])?;
            let all = lane_count(rewriter, ty).map(|lanes| rewriter.int(TypeId::I32, lanes.into()))?;
            let unused = rewriter.sub(all, length);
            splice_at(rewriter, reversed, reversed, all, unused)
        }
        (VpCttzElts, &[vector, _]) => {
            rewriter.types().int_bits(rewriter.type_of(vector)).filter(|_| !rewriter.types().is_vector(ty))?;
            let enabled = enabled(rewriter, mask, length)?;
            let is_set = rewriter.compare_with(Predicate::Ne, vector, 0);
            let none = rewriter.null(rewriter.type_of(mask));
            let is_set = rewriter.select(enabled, is_set, none);
            let first = search_lanes(rewriter, TypeId::I32, &[is_set])?;
            let first = rewriter.pick(Predicate::Ult, first, length);
            Some(rewriter.resize(Cast::ZExt, first, ty))
        }
        // It may stop after any lane but the first, and only that one is sure to be readable.
        (VpLoadFf, &[address]) => {
            let one = rewriter.int(TypeId::I32, 1);
            let length = rewriter.pick(Predicate::Ult, length, one);
            let call = IntrinsicCall { ty: rewriter.types().member(ty, 0)?, ..call.clone() };
            let loaded = predicated_operation(rewriter, VpLoad, &call, &[address], mask, length)?;
            Some(rewriter.assemble(ty, &[loaded, length]))
        }
        (VpLoad | VpGather, &[address]) => {
            let arguments = [address, enabled(rewriter, mask, length)?, rewriter.undef(ty)];
            masked_intrinsic(rewriter, if id == VpLoad { MaskedLoad } else { MaskedGather }, call, 0, &arguments)
        }
        (VpStore | VpScatter, &[vector, address]) => {
            let arguments = [vector, address, enabled(rewriter, mask, length)?];
            masked_intrinsic(rewriter, if id == VpStore { MaskedStore } else { MaskedScatter }, call, 1, &arguments)
        }
        (ExperimentalVpStridedLoad, &[address, stride]) => {
            let enabled = enabled(rewriter, mask, length)?;
            let otherwise = rewriter.undef(ty);
            strided(rewriter, address, stride, enabled, otherwise, false)
        }
        (ExperimentalVpStridedStore, &[vector, address, stride]) => {
            let enabled = enabled(rewriter, mask, length)?;
            strided(rewriter, address, stride, enabled, vector, true)
        }
        (_, &[start, vector]) if Reduction::of(call.intrinsic).is_some() => {
            let enabled = enabled(rewriter, mask, length)?;
            let reduction = Reduction::of(call.intrinsic)
                .filter(|own| own.can_make(rewriter.types(), rewriter.type_of(vector), ty))?;
            (0..lane_count(rewriter, rewriter.type_of(vector))?).try_fold(start, |so_far, lane| {
                let is_enabled = rewriter.extract(enabled, lane);
                let element = rewriter.extract(vector, lane);
                let combined = reduction.combine(rewriter, call.flags, so_far, element)?;
                Some(rewriter.select(is_enabled, combined, so_far))
            })
        }
        _ => unpredicated(rewriter, call, operands),
    }
}

/// The lanes of a mask that are set and lie below a length.
fn enabled(rewriter: &mut Rewriter, mask: Value, length: Value) -> Option<Value> {
    let ty = rewriter.type_of(mask);
    if rewriter
        .scope()
        .unsigned(length)
        .is_some_and(|length| lane_count(rewriter, ty).is_some_and(|lanes| length >= lanes.into()))
    {
        return Some(mask);
    }
    let steps = call_intrinsic(rewriter, IntrinsicId::Stepvector, rewriter.types().shaped_like(ty, TypeId::I32), &[])?;
    let length = rewriter.splat(length, ty);
    let none = rewriter.null(ty);
    // The mask may be poison beyond the length, which `and` would pass on.
    let is_inside = rewriter.compare(Predicate::Ult, steps, length);
    Some(rewriter.select(is_inside, mask, none))
}

/// Calls a masked access, with the alignment that the predicated one gives its pointer.
fn masked_intrinsic(
    rewriter: &mut Rewriter,
    id: IntrinsicId,
    call: &IntrinsicCall,
    pointer: usize,
    arguments: &[Value],
) -> Option<Value> {
    let alignment = Attribute::Known(Attr::Align, Payload::Number(call.alignment_of(rewriter.module, pointer)));
    let attributes = rewriter.module.attributes.with(Attributes::NONE, Slot::parameter(pointer), alignment);
    let masked = CallSite { attributes, ..CallSite::request(rewriter, id.into(), call.ty, arguments) };
    rewriter.request(&masked)
}

/// The instruction or the intrinsic of the same name.
fn unpredicated(rewriter: &mut Rewriter, call: &IntrinsicCall, operands: &[Value]) -> Option<Value> {
    let name = operation_name(call.intrinsic)?;
    let types = rewriter.types();
    let ty = call.ty;
    let first = rewriter.type_of(*operands.first()?);
    let is_float = types.float_kind(first).is_some();
    let flags = if is_float { call.flags } else { Flags::NONE };
    (types.shape(first) == types.shape(ty)).then_some(())?;
    match (call.intrinsic.id()?, operands, name.parse::<Binary>().ok(), name.parse::<Cast>().ok()) {
        (_, [_, _], Some(binary), _) => (binary.is_float() == is_float && types.plain_bits(ty).is_some())
            .then(|| rewriter.emit_with_flags(Op::Binary(binary), flags, ty, operands)),
        (_, [_], _, Some(cast)) => {
            is_valid_cast(types, cast, first, ty).then(|| rewriter.emit(Op::Cast(cast), ty, operands))
        }
        (VpFneg, [_], ..) => is_float.then(|| rewriter.emit_with_flags(Op::FNeg, flags, ty, operands)),
        (VpIcmp | VpFcmp, &[a, b, predicate], ..) => {
            let (names, lowest) =
                if is_float { (&FLOAT_PREDICATES[..], 0) } else { (&INTEGER_PREDICATES[..], Predicate::Eq as u8) };
            let written = rewriter.scope().string(predicate)?;
            let predicate = Predicate::from_repr(lowest + names.iter().position(|name| name == written)? as u8)?;
            Some(rewriter.emit(Op::Compare(predicate), ty, &[a, b]))
        }
        (VpRoundtozero, ..) => call_intrinsic_with_flags(rewriter, IntrinsicId::Trunc, flags, ty, operands),
        _ => call_intrinsic_with_flags(rewriter, Intrinsic::named(format!("llvm.{name}"))?, flags, ty, operands),
    }
}

/// The signatures of the predicated casts say only that both types are vectors.
fn is_valid_cast(types: &Types, cast: Cast, from: TypeId, to: TypeId) -> bool {
    let [integers, floats] = [Types::int_bits, |types: &Types, ty| types.float_kind(ty).map(FloatKind::bits)]
        .map(|bits_of| (bits_of(types, from), bits_of(types, to)));
    match (cast, integers, floats) {
        (Cast::Trunc, (Some(from), Some(to)), _) | (Cast::FpTrunc, _, (Some(from), Some(to))) => from > to,
        (Cast::ZExt | Cast::SExt, (Some(from), Some(to)), _) | (Cast::FpExt, _, (Some(from), Some(to))) => from < to,
        (Cast::FpToUi | Cast::FpToSi, (_, Some(_)), (Some(_), _)) => true,
        (Cast::UiToFp | Cast::SiToFp, (Some(_), _), (_, Some(_))) => true,
        (Cast::PtrToInt, (_, Some(_)), _) => types.address_space(from).is_some(),
        (Cast::IntToPtr, (Some(_), _), _) => types.address_space(to).is_some(),
        _ => false,
    }
}
