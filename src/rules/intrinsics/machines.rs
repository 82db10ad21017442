//! A machine's intrinsics that the target has under other names, or can do without.

use super::WITHDRAWN;
use super::back_ends::callee;
use crate::driver::prelude::*;
use crate::expand::{IntrinsicCall, call_intrinsic, call_intrinsic_with_flags, expand_with, machines};
use crate::version::IntrinsicId::*;
use crate::version::tables::EQUIVALENT_INTRINSICS;

pub static RULES: &[Rule] = &[
    Rule {
        id: "nvvm-barrier-0",
        kind: Syntax,
        applies: other("a barrier of all threads in a block, with the number 0"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes `llvm.nvvm.barrier0` or one of its reductions, which took and gave a truth value as an \
              `i32`.",
        evidence: "AutoUpgrade.cpp, `barrier0`",
        hooks: &[Hook::Call {
            callees: Callees::IntrinsicsWhere(|query, callee| {
                callee.is_withdrawn(query) && callee.is_among(&FIRST_BARRIERS.map(|(new, _)| new))
            }),
            when: Named(callee),
            fix: Some(|rewriter, site| expand_with(rewriter, site, first_barrier)),
        }],
    },
    Rule {
        id: "avx512-masked-compares",
        kind: Syntax,
        applies: other("`llvm.x86.avx512.mask.cmp.p*`"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "From LLVM 7 to 11 the mask was applied afterwards. That differs only in the exceptions of strict code.",
        evidence: "AutoUpgrade.cpp, `avx512.cmp.p`",
        hooks: &[Hook::Call {
            callees: Callees::IntrinsicsWhere(|query, callee| {
                callee.is_withdrawn(query) && callee.is_among(&MASKED_COMPARES.map(|(new, _)| new))
            }),
            when: Named(callee),
            fix: Some(|rewriter, site| expand_with(rewriter, site, compare_and_mask)),
        }],
    },
    Rule {
        id: "older-intrinsic-names",
        kind: Syntax,
        applies: other("an intrinsic that took the place of older ones"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes the older one that has its types. `intrinsics-upgraded-from` in versions/ lists them.",
        evidence: "AutoUpgrade.cpp, `UpgradeIntrinsicFunction`",
        hooks: &[Hook::Call {
            callees: WITHDRAWN,
            when: Named(callee),
            fix: Some(|rewriter, site| expand_with(rewriter, site, call_older)),
        }],
    },
    Rule {
        id: "equivalent-intrinsics",
        kind: Syntax,
        applies: other("a machine's intrinsic that another will do for"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes the other, with the same arguments. versions/tables/machine-intrinsics.toml lists them.",
        evidence: "IntrinsicsWebAssembly.td",
        hooks: &[Hook::Call {
            callees: WITHDRAWN,
            when: Named(callee),
            fix: Some(|rewriter, site| expand_with(rewriter, site, call_equivalent)),
        }],
    },
    Rule {
        id: "machine-intrinsics",
        kind: Syntax,
        applies: other("an intrinsic of x86, ARM, AArch64, WebAssembly or BPF that the target lacks"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes the plain instructions that compute the same, or its older form.",
        evidence: "AutoUpgrade.cpp, read backwards, and each machine's manual",
        hooks: &[Hook::Call {
            callees: WITHDRAWN,
            when: Named(callee),
            fix: Some(|rewriter, site| expand_with(rewriter, site, machines::expand)),
        }],
    },
];

const FIRST_BARRIERS: [(IntrinsicId, IntrinsicId); 4] = [
    (NvvmBarrierCtaSyncAlignedAll, NvvmBarrier0),
    (NvvmBarrierCtaRedAndAlignedAll, NvvmBarrier0And),
    (NvvmBarrierCtaRedOrAlignedAll, NvvmBarrier0Or),
    (NvvmBarrierCtaRedPopcAlignedAll, NvvmBarrier0Popc),
];

const MASKED_COMPARES: [(IntrinsicId, IntrinsicId); 6] = [
    (X86Avx512MaskCmpPd128, X86Avx512CmpPd128),
    (X86Avx512MaskCmpPd256, X86Avx512CmpPd256),
    (X86Avx512MaskCmpPd512, X86Avx512CmpPd512),
    (X86Avx512MaskCmpPs128, X86Avx512CmpPs128),
    (X86Avx512MaskCmpPs256, X86Avx512CmpPs256),
    (X86Avx512MaskCmpPs512, X86Avx512CmpPs512),
];

fn older_in(pairs: &[(IntrinsicId, IntrinsicId)], call: &IntrinsicCall) -> Option<IntrinsicId> {
    pairs.iter().find(|(new, _)| call.intrinsic == *new).map(|&(_, older)| older)
}

fn first_barrier(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let (&number, rest) = call.arguments.split_first()?;
    let older = older_in(&FIRST_BARRIERS, call).filter(|_| rewriter.scope().unsigned(number) == Some(0))?;
    let &[vote] = rest else { return call_intrinsic(rewriter, older, TypeId::VOID, &[]) };
    let vote = rewriter.cast(Cast::ZExt, vote, TypeId::I32);
    let result = call_intrinsic(rewriter, older, TypeId::I32, &[vote])?;
    Some(if call.ty == TypeId::I1 { rewriter.compare_with(Predicate::Ne, result, 0) } else { result })
}

fn compare_and_mask(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let &[a, b, predicate, mask, ref rounding @ ..] = call.arguments.as_slice() else { return None };
    if rewriter.module.attributes.has(rewriter.function().attributes, Slot::FUNCTION, Attr::Strictfp)
        || rewriter.type_of(mask) != call.ty
    {
        return None;
    }
    let all =
        call_intrinsic(rewriter, older_in(&MASKED_COMPARES, call)?, call.ty, &[&[a, b, predicate], rounding].concat())?;
    Some(rewriter.and(all, mask))
}

fn call_older(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let older = call.intrinsic.upgraded_from().find(|&older| takes(rewriter, older, call))?;
    call_intrinsic_with_flags(rewriter, older, call.flags, call.ty, &call.arguments)
}

fn call_equivalent(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let row = EQUIVALENT_INTRINSICS.iter().find(|row| row.intrinsic == call.intrinsic)?;
    // A generic intrinsic that the target lacks is expanded in turn.
    let is_usable =
        |&other: &Intrinsic| !Intrinsic::is_target_symbol(other.name().as_bytes()) || takes(rewriter, other, call);
    let other = row.others.iter().copied().find(is_usable)?;
    call_intrinsic_with_flags(rewriter, other, call.flags, call.ty, &call.arguments)
}

/// Whether the target's intrinsic has a call's types. Only a number may be of another width.
fn takes(rewriter: &Rewriter, intrinsic: Intrinsic, call: &IntrinsicCall) -> bool {
    let types = rewriter.types();
    let actual = types.signature(rewriter.signature_for(call.ty, &call.arguments));
    let fitted = intrinsic
        .signature(rewriter.conversion.release)
        .and_then(|own| own.instantiate(types, actual, rewriter.module.typed_pointers));
    let agrees = |(&argument, &ty): (&Value, &TypeId)| {
        rewriter.type_of(argument) == ty || rewriter.scope().unsigned(argument).is_some()
    };
    fitted.map(|fitted| types.signature(fitted.signature)).is_some_and(|expected| {
        expected.result == call.ty && call.arguments.iter().zip(&expected.parameters).all(agrees)
    })
}
