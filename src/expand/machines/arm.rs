//! The intrinsics of ARM and AArch64, by the pseudocode of the Arm Architecture Reference Manual.

use super::arithmetic::Sign::{self, Signed, Unsigned};
use super::arithmetic::{dot_product, fractional_multiply_add, lane_bits, sum_of_products};
use crate::driver::prelude::*;
use crate::expand::{IntrinsicCall, call_intrinsic, lane_count};
use crate::version::IntrinsicId::*;

pub fn expand(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let ty = call.ty;
    let id = call.intrinsic.id()?;
    match (id, call.arguments.as_slice()) {
        (ArmNeonSdot | Aarch64NeonSdot, &[sums, a, b]) => dot_product(rewriter, sums, (a, Signed), (b, Signed)),
        (ArmNeonUdot | Aarch64NeonUdot, &[sums, a, b]) => dot_product(rewriter, sums, (a, Unsigned), (b, Unsigned)),
        (ArmNeonUsdot | Aarch64NeonUsdot, &[sums, a, b]) => dot_product(rewriter, sums, (a, Unsigned), (b, Signed)),
        (ArmNeonSmmla | Aarch64NeonSmmla, &[sums, a, b]) => matrix_product(rewriter, sums, (a, Signed), (b, Signed)),
        (ArmNeonUmmla | Aarch64NeonUmmla, &[sums, a, b]) => {
            matrix_product(rewriter, sums, (a, Unsigned), (b, Unsigned))
        }
        (ArmNeonUsmmla | Aarch64NeonUsmmla, &[sums, a, b]) => {
            matrix_product(rewriter, sums, (a, Unsigned), (b, Signed))
        }
        (ArmNeonVqrdmlah | Aarch64NeonSqrdmlah, &[start, a, b]) => {
            fractional_multiply_add(rewriter, Binary::Add, [start, a, b])
        }
        (ArmNeonVqrdmlsh | Aarch64NeonSqrdmlsh, &[start, a, b]) => {
            fractional_multiply_add(rewriter, Binary::Sub, [start, a, b])
        }
        (Aarch64NeonSqdmulhLane | Aarch64NeonSqdmulhLaneq, &[a, b, lane]) => {
            by_lane(rewriter, Aarch64NeonSqdmulh, a, b, lane)
        }
        (Aarch64NeonSqrdmulhLane | Aarch64NeonSqrdmulhLaneq, &[a, b, lane]) => {
            by_lane(rewriter, Aarch64NeonSqrdmulh, a, b, lane)
        }
        (ArmNeonVcaddRot90 | Aarch64NeonVcaddRot90, &[a, b]) => add_rotated(rewriter, a, b, 0),
        (ArmNeonVcaddRot270 | Aarch64NeonVcaddRot270, &[a, b]) => add_rotated(rewriter, a, b, 1),
        (Aarch64CryptoEor3s | Aarch64CryptoEor3u, &[a, b, c]) if lane_bits(rewriter, ty).is_some() => {
            let partial = rewriter.xor(a, b);
            Some(rewriter.xor(partial, c))
        }
        (Aarch64CryptoBcaxs | Aarch64CryptoBcaxu, &[a, b, cleared]) if lane_bits(rewriter, ty).is_some() => {
            let kept = rewriter.not(cleared);
            let masked = rewriter.and(b, kept);
            Some(rewriter.xor(a, masked))
        }
        (Aarch64CryptoRax1, &[a, b]) => {
            let one = rewriter.int(ty, 1);
            let rotated = call_intrinsic(rewriter, Fshl, ty, &[b, b, one])?;
            Some(rewriter.xor(a, rotated))
        }
        (Aarch64CryptoXar, &[a, b, amount]) => {
            let amount = rewriter.scope().signed(amount)?;
            let amount = rewriter.int(ty, amount);
            let mixed = rewriter.xor(a, b);
            call_intrinsic(rewriter, Fshr, ty, &[mixed, mixed, amount])
        }
        (ArmCls | ArmCls64 | Aarch64Cls | Aarch64Cls64, &[value]) => count_sign_bits(rewriter, value),
        (ArmNeonVld1x2 | ArmNeonVld1x3 | ArmNeonVld1x4, &[pointer]) => load_several(rewriter, ty, pointer, false),
        (ArmNeonVld2dup | ArmNeonVld3dup | ArmNeonVld4dup, &[pointer, _]) => load_several(rewriter, ty, pointer, true),
        (ArmNeonVst1x2 | ArmNeonVst1x3 | ArmNeonVst1x4, &[pointer, ref vectors @ ..]) => {
            for (&vector, index) in vectors.iter().zip(0..) {
                let address = element_address(rewriter, pointer, rewriter.type_of(vector), index);
                rewriter.store(address, vector, UNALIGNED);
            }
            Some(Value::NONE)
        }
        _ => None,
    }
}

/// The instructions take any address.
const UNALIGNED: Access = Access { align: Align(1), ..Access::PLAIN };

/// Each operand is two rows of eight bytes, and the result is two by two.
fn matrix_product(rewriter: &mut Rewriter, sums: Value, a: (Value, Sign), b: (Value, Sign)) -> Option<Value> {
    sum_of_products(rewriter, sums, a, b, 8, |lane| (lane / 2, lane % 2))
}

/// Up to LLVM 10 the lane was spread over a vector first, and the back end folded that into the instruction.
fn by_lane(rewriter: &mut Rewriter, intrinsic: IntrinsicId, a: Value, b: Value, lane: Value) -> Option<Value> {
    let ty = rewriter.type_of(a);
    let available = lane_count(rewriter, rewriter.type_of(b))?;
    let lane = rewriter.scope().unsigned(lane).filter(|&lane| lane < available.into())? as u32;
    let lanes = lane_count(rewriter, ty)?;
    let spread = rewriter.shuffle(b, b, (0..lanes).map(|_| Some(lane)));
    call_intrinsic(rewriter, intrinsic, ty, &[a, spread])
}

/// Adds complex numbers, after turning each of `b` by a right angle. That negates its new real part (0), or its new
/// imaginary part (1).
fn add_rotated(rewriter: &mut Rewriter, a: Value, b: Value, negated_part: u32) -> Option<Value> {
    let ty = rewriter.type_of(a);
    let lanes = lane_count(rewriter, ty).filter(|lanes| lanes % 2 == 0 && rewriter.types().float_kind(ty).is_some())?;
    let negated = rewriter.emit(Op::FNeg, ty, &[b]);
    let source = |lane: u32| Some((lane ^ 1) + if lane % 2 == negated_part { lanes } else { 0 });
    let rotated = rewriter.shuffle(b, negated, (0..lanes).map(source));
    Some(rewriter.binary(Binary::FAdd, a, rotated))
}

/// How many bits after the sign are equal to it.
fn count_sign_bits(rewriter: &mut Rewriter, value: Value) -> Option<Value> {
    let ty = rewriter.type_of(value);
    let signs = rewriter.binary_with(Binary::AShr, value, i64::from(lane_bits(rewriter, ty)?) - 1);
    let differences = rewriter.xor(value, signs);
    let zero_is_poison = rewriter.int(TypeId::I1, 0);
    let with_sign = call_intrinsic(rewriter, Ctlz, ty, &[differences, zero_is_poison])?;
    let count = rewriter.binary_with(Binary::Sub, with_sign, 1);
    Some(rewriter.resize(Cast::ZExt, count, TypeId::I32))
}

fn element_address(rewriter: &mut Rewriter, pointer: Value, element: TypeId, index: i64) -> Value {
    let index = rewriter.int(TypeId::I32, index);
    rewriter.offset(pointer, element, index)
}

/// Consecutive vectors, or consecutive elements that each fill a vector.
fn load_several(rewriter: &mut Rewriter, ty: TypeId, pointer: Value, duplicates: bool) -> Option<Value> {
    let types = rewriter.types();
    let vector = types.member(ty, 0)?;
    let loaded = if duplicates { types.scalar(vector) } else { vector };
    let mut vectors = Vec::new();
    for index in 0..types.member_count(ty)? {
        let address = element_address(rewriter, pointer, loaded, index as i64);
        let value = rewriter.load(loaded, address, UNALIGNED);
        vectors.push(rewriter.splat(value, vector));
    }
    Some(rewriter.assemble(ty, &vectors))
}
