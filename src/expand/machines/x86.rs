//! x86's intrinsics whose operands moved between memory and registers, and those that some releases went without.

use super::arithmetic::{Sign, average, doubled};
use crate::driver::prelude::*;
use crate::expand::{IntrinsicCall, call_intrinsic};
use crate::version::IntrinsicId::*;

pub fn expand(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    match (call.intrinsic.id()?, call.arguments.as_slice()) {
        (X86Addcarry32, _) => with_carry(rewriter, call, X86AddcarryU32, Binary::Add),
        (X86Addcarry64, _) => with_carry(rewriter, call, X86AddcarryU64, Binary::Add),
        (X86Subborrow32, _) => with_carry(rewriter, call, X86SubborrowU32, Binary::Sub),
        (X86Subborrow64, _) => with_carry(rewriter, call, X86SubborrowU64, Binary::Sub),
        (X86Rdtscp, []) => with_second_result_in_memory(rewriter, call, X86Rdtscp),
        (X86Sse2PavgB | X86Sse2PavgW | X86Avx2PavgB | X86Avx2PavgW, &[a, b]) => average(rewriter, a, b),
        (X86Avx512PavgB512 | X86Avx512PavgW512, &[a, b]) => average(rewriter, a, b),
        _ => None,
    }
}

/// Up to LLVM 7 an intrinsic with two results stored the second through its last argument.
fn with_second_result_in_memory(rewriter: &mut Rewriter, call: &IntrinsicCall, older: IntrinsicId) -> Option<Value> {
    if !Intrinsic::from(older).takes(call.arguments.len() + 1, rewriter.conversion.release) {
        return None;
    }
    let first_type = rewriter.types().member(call.ty, 0)?;
    let second_type = rewriter.types().member(call.ty, 1)?;
    let slot = rewriter.stack_slot(second_type, 0);
    let first = call_intrinsic(rewriter, older, first_type, &[&call.arguments[..], &[slot]].concat())?;
    let second = rewriter.load(second_type, slot, Access::PLAIN);
    Some(rewriter.assemble(call.ty, &[first, second]))
}

fn with_carry(rewriter: &mut Rewriter, call: &IntrinsicCall, older: IntrinsicId, operation: Binary) -> Option<Value> {
    if let Some(result) = with_second_result_in_memory(rewriter, call, older) {
        return Some(result);
    }
    let &[carry, a, b] = call.arguments.as_slice() else { return None };
    let ty = rewriter.type_of(a);
    let a = doubled(rewriter, a, Sign::Unsigned)?;
    let b = doubled(rewriter, b, Sign::Unsigned)?;
    let is_set = rewriter.compare_with(Predicate::Ne, carry, 0);
    let carry = rewriter.cast(Cast::ZExt, is_set, rewriter.type_of(a));
    let partial = rewriter.binary(operation, a, b);
    let whole = rewriter.binary(operation, partial, carry);
    let high = rewriter.binary_with(Binary::LShr, whole, rewriter.types().int_bits(ty)?.into());
    let overflows = rewriter.compare_with(Predicate::Ne, high, 0);
    let results = [rewriter.cast(Cast::ZExt, overflows, TypeId::I8), rewriter.cast(Cast::Trunc, whole, ty)];
    Some(rewriter.assemble(call.ty, &results))
}
