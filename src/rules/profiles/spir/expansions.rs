//! Intrinsics that LLVM 3.2 has and SPIR does not allow, as plain instructions.

use super::super::plain_intrinsic;
use super::builtins::call;
use super::is_spir;
use crate::driver::prelude::*;
use crate::expand::integers::{self, reverse_units};
use crate::expand::{IntrinsicCall, do_while};
use crate::version::IntrinsicId::*;

pub static RULES: &[Rule] = &[Rule {
    id: "spir-expanded-intrinsics",
    kind: Verifier,
    applies: other("an intrinsic that SPIR does not allow").only_if(is_spir),
    machines: Machines::All,
    treatment: Treatment::Rewritten,
    why: "It becomes arithmetic, or a loop over bytes for `llvm.memset` and `llvm.memmove`.",
    evidence: "docs/spir.md",
    hooks: &[Hook::Call {
        callees: Callees::Intrinsics(EXPANDED),
        when: Named(|query, site| plain_intrinsic(query, site).map(Subject::Intrinsic)),
        fix: Some(|rewriter, site| expand(rewriter, site).into()),
    }],
}];

const EXPANDED: &[IntrinsicId] = &[
    Expect,
    Fmuladd,
    Bswap,
    Cttz,
    Memset,
    Memmove,
    SaddWithOverflow,
    UaddWithOverflow,
    SsubWithOverflow,
    UsubWithOverflow,
    SmulWithOverflow,
    UmulWithOverflow,
];

fn expand(rewriter: &mut Rewriter, site: &CallSite) -> Option<Value> {
    match (site.callee.intrinsic?.id()?, site.arguments.as_slice()) {
        (Expect, &[value, _]) => Some(value),
        (Fmuladd, &[left, right, addend]) => {
            let product = rewriter.binary(Binary::FMul, left, right);
            Some(rewriter.emit_with_flags(Op::Binary(Binary::FAdd), site.flags, site.ty, &[product, addend]))
        }
        (Bswap, &[value]) => reverse_units(rewriter, value, 8),
        (Cttz, &[value, ..]) => {
            let below = rewriter.binary_with(Binary::Sub, value, 1);
            let absent = rewriter.not(value);
            let trailing = rewriter.and(below, absent);
            call(rewriter, "popcount", site.ty, &[trailing], false)
        }
        (Memset, &[to, byte, count, .., volatile]) => {
            for_each_byte(rewriter, count, volatile, |rewriter, index, access| {
                let target = rewriter.offset(to, TypeId::I8, index);
                rewriter.store(target, byte, access);
            })
        }
        (Memmove, &[to, from, count, .., volatile]) => move_bytes(rewriter, to, from, count, volatile),
        (id, &[left, right]) => with_overflow(rewriter, id, site.ty, left, right).or_else(|| {
            let call = IntrinsicCall::of(rewriter, site)?;
            integers::expand(rewriter, &call)
        }),
        _ => None,
    }
}

fn with_overflow(rewriter: &mut Rewriter, id: IntrinsicId, ty: TypeId, left: Value, right: Value) -> Option<Value> {
    let is_signed = matches!(id, SaddWithOverflow | SsubWithOverflow | SmulWithOverflow);
    let (operation, builtin) = match id {
        SaddWithOverflow | UaddWithOverflow => (Binary::Add, "add_sat"),
        SsubWithOverflow | UsubWithOverflow => (Binary::Sub, "sub_sat"),
        _ => (Binary::Mul, "mul_hi"),
    };
    let integer = rewriter.type_of(left);
    // Asking for the symbol first leaves nothing behind if OpenCL has no such type.
    super::mangling::builtin(rewriter.types(), builtin, &[integer], is_signed)?;
    let wrapped = rewriter.binary(operation, left, right);
    let without_overflow = match operation {
        Binary::Mul if is_signed => {
            rewriter.binary_with(Binary::AShr, wrapped, i64::from(rewriter.types().int_bits(integer)?) - 1)
        }
        Binary::Mul => rewriter.null(integer),
        // A result that has wrapped is never the bound that saturation would give.
        _ => wrapped,
    };
    let exact = call(rewriter, builtin, integer, &[left, right], is_signed)?;
    let overflows = rewriter.compare(Predicate::Ne, without_overflow, exact);
    Some(rewriter.assemble(ty, &[wrapped, overflows]))
}

/// Copies upwards or downwards, whichever reads each byte before it is overwritten.
fn move_bytes(rewriter: &mut Rewriter, to: Value, from: Value, count: Value, volatile: Value) -> Option<Value> {
    let integer = rewriter.types().int(rewriter.conversion.source_layout.pointer_bits(0));
    let [to_address, from_address] = [to, from].map(|pointer| rewriter.cast(Cast::PtrToInt, pointer, integer));
    let goes_up = rewriter.compare(Predicate::Ult, to_address, from_address);
    let last = rewriter.binary_with(Binary::Sub, count, 1);
    for_each_byte(rewriter, count, volatile, |rewriter, step, access| {
        let mirrored = rewriter.sub(last, step);
        let index = rewriter.select(goes_up, step, mirrored);
        let [target, source] = [to, from].map(|pointer| rewriter.offset(pointer, TypeId::I8, index));
        let byte = rewriter.load(TypeId::I8, source, access);
        rewriter.store(target, byte, access);
    })
}

fn for_each_byte(
    rewriter: &mut Rewriter,
    count: Value,
    volatile: Value,
    visit: impl FnOnce(&mut Rewriter, Value, Access),
) -> Option<Value> {
    let access = Access { volatile: rewriter.scope().unsigned(volatile)? != 0, ..Access::PLAIN };
    let ty = rewriter.type_of(count);
    let zero = rewriter.null(ty);
    let some = rewriter.new_block();
    let done = rewriter.new_block();
    let is_empty = rewriter.compare(Predicate::Eq, count, zero);
    rewriter.branch_if(is_empty, done, some);
    rewriter.enter(some);
    do_while(rewriter, zero, |rewriter, index| {
        visit(rewriter, index, access);
        let next = rewriter.binary_with(Binary::Add, index, 1);
        (next, rewriter.compare(Predicate::Eq, next, count))
    });
    rewriter.branch(done);
    rewriter.enter(done);
    Some(Value::NONE)
}
