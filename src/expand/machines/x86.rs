//! The intrinsics of x86 that older releases have in another form, or went without.

use super::arithmetic::{Sign, average, doubled};
use crate::driver::prelude::*;
use crate::expand::{IntrinsicCall, call_intrinsic};
use crate::version::IntrinsicId::*;

pub fn expand(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    match (call.intrinsic.id()?, call.arguments.as_slice()) {
        (X86Addcarry32, _) => with_carry(rewriter, call, Binary::Add),
        (X86Addcarry64, _) => with_carry(rewriter, call, Binary::Add),
        (X86Subborrow32, _) => with_carry(rewriter, call, Binary::Sub),
        (X86Subborrow64, _) => with_carry(rewriter, call, Binary::Sub),
        (X86Rdtscp, []) => read_counter_and_processor(rewriter, call),
        (X86Sse2PavgB | X86Sse2PavgW | X86Avx2PavgB | X86Avx2PavgW, &[a, b]) => average(rewriter, a, b),
        (X86Avx512PavgB512 | X86Avx512PavgW512, &[a, b]) => average(rewriter, a, b),
        _ => None,
    }
}

/// Up to LLVM 7 the processor's number was stored through an argument.
fn read_counter_and_processor(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    if !call.intrinsic.takes(1, rewriter.conversion.release) {
        return None;
    }
    let slot = rewriter.stack_slot(TypeId::I32, 0);
    let counter = call_intrinsic(rewriter, X86Rdtscp, TypeId::I64, &[slot])?;
    let processor = rewriter.load(TypeId::I32, slot, Access::PLAIN);
    Some(rewriter.assemble(call.ty, &[counter, processor]))
}

/// Computed at twice the width. The form that LLVM 3.6 to 7 have is not used, since 3.8 miscompiles it.
fn with_carry(rewriter: &mut Rewriter, call: &IntrinsicCall, operation: Binary) -> Option<Value> {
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
