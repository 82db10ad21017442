//! WebAssembly's intrinsics, by the Numerics chapter of its specification. A relaxed one gets the result that the
//! deterministic profile gives it.

use super::arithmetic::Sign::{self, Signed, Unsigned};
use super::arithmetic::{average, dot_product, fractional_multiply_add, lane_bits, saturated, widened_lanes};
use crate::driver::prelude::*;
use crate::expand::{IntrinsicCall, call_intrinsic, lane_count, per_lane};
use crate::version::IntrinsicId::*;

pub fn expand(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let id = call.intrinsic.id()?;
    let families = [integers, floats, lanes, memory];
    families.into_iter().find_map(|family| family(rewriter, id, call.ty, &call.arguments))
}

fn sign_in_name(id: IntrinsicId) -> Sign {
    Sign::signed_if(!id.name().contains(".unsigned"))
}

fn integers(rewriter: &mut Rewriter, id: IntrinsicId, ty: TypeId, arguments: &[Value]) -> Option<Value> {
    lane_bits(rewriter, rewriter.type_of(*arguments.first()?))?;
    let sign = sign_in_name(id);
    match (id, arguments) {
        (WasmAlltrue | WasmAnytrue, &[vector]) => {
            let truths = rewriter.compare_with(Predicate::Ne, vector, 0);
            let truth = if id == WasmAlltrue { VectorReduceAnd } else { VectorReduceOr };
            let truth = call_intrinsic(rewriter, truth, TypeId::I1, &[truths])?;
            Some(rewriter.cast(Cast::ZExt, truth, ty))
        }
        (WasmBitmask, &[vector]) => {
            let mut mask = rewriter.null(ty);
            for lane in 0..lane_count(rewriter, rewriter.type_of(vector)).filter(|&lanes| lanes <= 16)? {
                let element = rewriter.extract(vector, lane);
                let is_negative = rewriter.compare_with(Predicate::Slt, element, 0);
                let bit = rewriter.cast(Cast::ZExt, is_negative, ty);
                let placed = rewriter.binary_with(Binary::Shl, bit, lane.into());
                mask = rewriter.or(mask, placed);
            }
            Some(mask)
        }
        (WasmBitselect | WasmLaneselect | WasmRelaxedLaneselect, &[a, b, mask]) => {
            let differences = rewriter.xor(a, b);
            let chosen = rewriter.and(differences, mask);
            Some(rewriter.xor(b, chosen))
        }
        (WasmSignselect, &[a, b, signs]) => {
            let is_negative = rewriter.compare_with(Predicate::Slt, signs, 0);
            Some(rewriter.select(is_negative, a, b))
        }
        (WasmEq, &[a, b]) => {
            let is_equal = rewriter.compare(Predicate::Eq, a, b);
            Some(rewriter.cast(Cast::SExt, is_equal, ty))
        }
        (WasmAvgrUnsigned, &[a, b]) => average(rewriter, a, b),
        (WasmQ15mulrSatSigned | WasmQ15mulrSaturateSigned | WasmRelaxedQ15mulrSigned, &[a, b]) => {
            let zero = rewriter.null(ty);
            fractional_multiply_add(rewriter, Binary::Add, [zero, a, b])
        }
        (WasmDot | WasmRelaxedDotI8x16I7x16Signed | WasmDotI8x16I7x16Signed, &[a, b]) => {
            let zero = rewriter.null(ty);
            dot_product(rewriter, zero, (a, Signed), (b, Signed))
        }
        (WasmRelaxedDotI8x16I7x16AddSigned | WasmDotI8x16I7x16AddSigned, &[a, b, sums]) => {
            dot_product(rewriter, sums, (a, Signed), (b, Signed))
        }
        (WasmExtaddPairwiseSigned | WasmExtaddPairwiseUnsigned, &[vector]) => {
            let even = widened_lanes(rewriter, (vector, sign), ty, |lane| 2 * lane)?;
            let odd = widened_lanes(rewriter, (vector, sign), ty, |lane| 2 * lane + 1)?;
            Some(rewriter.add(even, odd))
        }
        (WasmWidenLowSigned | WasmWidenLowUnsigned | WasmWidenHighSigned | WasmWidenHighUnsigned, &[vector]) => {
            widened_half(rewriter, id, ty, vector)
        }
        (WasmExtmulLowSigned | WasmExtmulLowUnsigned | WasmExtmulHighSigned | WasmExtmulHighUnsigned, &[a, b]) => {
            let a = widened_half(rewriter, id, ty, a)?;
            let b = widened_half(rewriter, id, ty, b)?;
            Some(rewriter.mul(a, b))
        }
        (WasmNarrowSigned | WasmNarrowUnsigned, &[a, b]) => {
            let lanes = lane_count(rewriter, rewriter.type_of(a))?;
            let a = saturated(rewriter, a, sign)?;
            let b = saturated(rewriter, b, sign)?;
            Some(rewriter.shuffle(a, b, (0..2 * lanes).map(Some)))
        }
        (WasmConvertLowSigned | WasmConvertLowUnsigned, &[vector]) => {
            let low = rewriter.shuffle(vector, vector, [Some(0), Some(1)]);
            Some(rewriter.cast(if sign == Signed { Cast::SiToFp } else { Cast::UiToFp }, low, ty))
        }
        _ => None,
    }
}

fn widened_half(rewriter: &mut Rewriter, id: IntrinsicId, ty: TypeId, vector: Value) -> Option<Value> {
    let first = if id.name().contains(".high.") { lane_count(rewriter, ty)? } else { 0 };
    widened_lanes(rewriter, (vector, sign_in_name(id)), ty, |lane| first + lane)
}

fn floats(rewriter: &mut Rewriter, id: IntrinsicId, ty: TypeId, arguments: &[Value]) -> Option<Value> {
    let types = rewriter.types();
    types.float_kind(rewriter.type_of(*arguments.first()?))?;
    let saturating = if sign_in_name(id) == Unsigned { FptouiSat } else { FptosiSat };
    match (id, arguments) {
        (WasmPmin | WasmPmax, &[a, b]) => {
            let takes_second = rewriter.compare(if id == WasmPmin { Predicate::Olt } else { Predicate::Ogt }, b, a);
            Some(rewriter.select(takes_second, b, a))
        }
        (WasmRelaxedNmadd, &[a, b, c]) => {
            let negated = rewriter.emit(Op::FNeg, ty, &[a]);
            call_intrinsic(rewriter, Fmuladd, ty, &[negated, b, c])
        }
        // The drafts had the addend first.
        (WasmQfma | WasmFma, &[c, a, b]) => call_intrinsic(rewriter, Fmuladd, ty, &[a, b, c]),
        (WasmQfms | WasmFms, &[c, a, b]) => call_intrinsic(rewriter, WasmRelaxedNmadd, ty, &[a, b, c]),
        (WasmPromoteLow, &[vector]) => {
            let low = rewriter.shuffle(vector, vector, [Some(0), Some(1)]);
            Some(rewriter.cast(Cast::FpExt, low, ty))
        }
        (WasmDemoteZero, &[vector]) => {
            let low = rewriter.cast(Cast::FpTrunc, vector, types.vector(TypeId::FLOAT, 2));
            Some(padded_with_zeros(rewriter, low))
        }
        (
            WasmTruncSaturateZeroSigned
            | WasmTruncSaturateZeroUnsigned
            | WasmRelaxedTruncSignedZero
            | WasmRelaxedTruncUnsignedZero
            | WasmRelaxedTruncZeroSigned
            | WasmRelaxedTruncZeroUnsigned,
            &[vector],
        ) => {
            let low = call_intrinsic(rewriter, saturating, types.vector(TypeId::I32, 2), &[vector])?;
            Some(padded_with_zeros(rewriter, low))
        }
        (WasmTruncSigned | WasmTruncUnsigned, &[value]) if !types.is_vector(ty) => {
            truncate_or_trap(rewriter, value, ty, sign_in_name(id))
        }
        _ => None,
    }
}

fn padded_with_zeros(rewriter: &mut Rewriter, pair: Value) -> Value {
    let zeros = rewriter.null(rewriter.type_of(pair));
    rewriter.shuffle(pair, zeros, (0..4).map(Some))
}

fn truncate_or_trap(rewriter: &mut Rewriter, value: Value, ty: TypeId, sign: Sign) -> Option<Value> {
    let float = rewriter.type_of(value);
    let bits = lane_bits(rewriter, ty).filter(|_| [TypeId::FLOAT, TypeId::DOUBLE].contains(&float))?;
    let end = (1u128 << if sign == Signed { bits - 1 } else { bits }) as f64;
    let [start, end] = [if sign == Signed { -end } else { 0.0 }, end].map(|bound| {
        rewriter.bits(float, &[if float == TypeId::FLOAT { (bound as f32).to_bits().into() } else { bound.to_bits() }])
    });
    let whole = call_intrinsic(rewriter, Trunc, float, &[value])?;
    let is_above = rewriter.compare(Predicate::Oge, whole, start);
    let is_below = rewriter.compare(Predicate::Olt, whole, end);
    let fits = rewriter.and(is_above, is_below);
    let failure = rewriter.new_block();
    let success = rewriter.new_block();
    rewriter.branch_if(fits, success, failure);
    rewriter.enter(failure);
    call_intrinsic(rewriter, Trap, TypeId::VOID, &[]);
    rewriter.emit(Op::Unreachable, TypeId::VOID, &[]);
    rewriter.enter(success);
    Some(rewriter.cast(if sign == Signed { Cast::FpToSi } else { Cast::FpToUi }, value, ty))
}

fn lanes(rewriter: &mut Rewriter, id: IntrinsicId, ty: TypeId, arguments: &[Value]) -> Option<Value> {
    match (id, arguments) {
        (WasmShuffle, &[a, b, ref lanes @ ..]) => {
            // The back end takes lane 0 for an index that is out of range.
            let lane = |&lane: &Value| rewriter.scope().unsigned(lane).map(|own| if own < 32 { own as u32 } else { 0 });
            let lanes = lanes.iter().map(lane).collect::<Option<Vec<_>>>()?;
            Some(rewriter.shuffle(a, b, lanes.into_iter().map(Some)))
        }
        (WasmSwizzle | WasmRelaxedSwizzle, &[table, indices]) => per_lane(rewriter, ty, &[indices], |rewriter, own| {
            let is_inside = rewriter.compare_with(Predicate::Ult, own[0], 16);
            let index = rewriter.binary_with(Binary::And, own[0], 15);
            let index = rewriter.cast(Cast::ZExt, index, TypeId::I32);
            let byte = rewriter.emit(Op::ExtractElement, TypeId::I8, &[table, index]);
            let zero = rewriter.null(TypeId::I8);
            Some(rewriter.select(is_inside, byte, zero))
        }),
        _ => None,
    }
}

fn memory(rewriter: &mut Rewriter, id: IntrinsicId, ty: TypeId, arguments: &[Value]) -> Option<Value> {
    let unaligned = Access::aligned(Align::of_bytes(1));
    let types = rewriter.types();
    let is_first_memory = |rewriter: &Rewriter, memory: Value| rewriter.scope().unsigned(memory) == Some(0);
    match (id, arguments) {
        (WasmLoad32Zero | WasmLoad64Zero, &[pointer]) => {
            let element = rewriter.load(types.scalar(ty), pointer, unaligned);
            let zeros = rewriter.null(ty);
            Some(rewriter.insert(zeros, 0, element))
        }
        (WasmLoad8Lane | WasmLoad16Lane | WasmLoad32Lane | WasmLoad64Lane, &[pointer, vector, lane]) => {
            let element = rewriter.load(types.scalar(ty), pointer, unaligned);
            Some(rewriter.emit(Op::InsertElement, ty, &[vector, element, lane]))
        }
        (WasmStore8Lane | WasmStore16Lane | WasmStore32Lane | WasmStore64Lane, &[pointer, vector, lane]) => {
            let element = rewriter.emit(Op::ExtractElement, types.scalar(rewriter.type_of(vector)), &[vector, lane]);
            rewriter.store(pointer, element, unaligned);
            Some(Value::NONE)
        }
        // Up to LLVM 6 a module had one memory, which these did not name.
        (WasmMemorySize | WasmMemoryGrow, &[memory, ref rest @ ..]) if is_first_memory(rewriter, memory) => {
            let older = Intrinsic::from(if id == WasmMemorySize { WasmCurrentMemory } else { WasmGrowMemory });
            older.signature(rewriter.conversion.release).filter(|signature| signature.results().len() == 1)?;
            call_intrinsic(rewriter, older, ty, rest)
        }
        (WasmCurrentMemory | WasmGrowMemory, rest) if ty != TypeId::VOID => {
            let newer = Intrinsic::from(if id == WasmCurrentMemory { WasmMemorySize } else { WasmMemoryGrow });
            let memory = rewriter.null(TypeId::I32);
            let arguments = [&[memory], rest].concat();
            newer.takes(arguments.len(), rewriter.conversion.release).then_some(())?;
            call_intrinsic(rewriter, newer, ty, &arguments)
        }
        _ => None,
    }
}
