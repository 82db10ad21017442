//! Counters, hints and small computations that older releases have no intrinsic for.

use bstr::ByteSlice;

use super::AMDGCN;
use crate::driver::prelude::*;
use crate::expand::{IntrinsicCall, call_intrinsic, expand_with, side_effect};
use crate::version::IntrinsicId::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "amdgpu-counters",
        kind: BackEnd,
        applies: other("a read of AMDGPU's steady counter").only_if(Conversion::is_downgrade),
        machines: AMDGCN,
        treatment: Treatment::Rewritten,
        why: "`llvm.readsteadycounter` is `s_memrealtime`, or from gfx11 a message. A release that cannot send that \
              message has no such processor.",
        evidence: "SMInstructions.td and SOPInstructions.td, `readsteadycounter`",
        hooks: &[
            Hook::Call {
                callees: Callees::Overloads(&[Readsteadycounter], |query, _| {
                    is_missing(query, Readsteadycounter.into())
                }),
                when: Always,
                fix: Some(read_steady_counter),
            },
            Hook::Call {
                callees: Callees::IntrinsicsWhere(|query, callee| {
                    callee.intrinsic.is_some_and(|own| own == AmdgcnSSendmsgRtn && is_missing(query, own))
                }),
                when: If(asks_for_the_time),
                fix: Some(read_steady_counter),
            },
        ],
    },
    Rule {
        id: "amdgpu-hints",
        kind: BackEnd,
        applies: other("a hint to AMDGPU's scheduler or caches").only_if(Conversion::is_downgrade),
        machines: AMDGCN,
        treatment: Treatment::Dropped,
        why: "Scheduling barriers, priorities and prefetches change only how fast a kernel runs.",
        evidence: "AMDGPUUsage.rst, \"LLVM IR Intrinsics\"",
        hooks: &[Hook::Call {
            callees: Callees::OverloadsWhere(|query, own, _| {
                HINTS.iter().any(|&hint| own == hint) && is_missing(query, own)
            }),
            when: Named(|query, site| Some(site.subject(query))),
            fix: Some(
                |_, site| {
                    if site.ty == TypeId::VOID && !site.is_terminator { Repair::Removed } else { Repair::Declined }
                },
            ),
        }],
    },
    Rule {
        id: "amdgpu-expanded-intrinsics",
        kind: BackEnd,
        applies: other("an AMDGPU intrinsic that others can express").only_if(Conversion::is_downgrade),
        machines: AMDGCN,
        treatment: Treatment::Rewritten,
        why: "Mixed-sign dot products, ballots, `bitop3`, `endpgm` and casts that cannot be of null become \
              instructions and older intrinsics.",
        evidence: "IntrinsicsAMDGPU.td",
        hooks: &[Hook::Call {
            callees: Callees::OverloadsWhere(|query, own, _| {
                EXPANDED.iter().any(|&listed| own == listed) && is_missing(query, own)
            }),
            when: Named(|query, site| Some(site.subject(query))),
            fix: Some(|rewriter, site| expand_with(rewriter, site, expand)),
        }],
    },
];

const HINTS: &[IntrinsicId] = &[
    AmdgcnSchedBarrier,
    AmdgcnSchedGroupBarrier,
    AmdgcnIglpOpt,
    AmdgcnSSetprio,
    AmdgcnSPrefetchData,
    AmdgcnSPrefetchInst,
    AmdgcnSBufferPrefetchData,
    AmdgcnFlatPrefetch,
    AmdgcnGlobalPrefetch,
];

const EXPANDED: &[IntrinsicId] = &[
    AmdgcnSudot4,
    AmdgcnSudot8,
    AmdgcnBallot,
    AmdgcnInverseBallot,
    AmdgcnBitop3,
    AmdgcnEndpgm,
    AmdgcnAddrspacecastNonnull,
    AmdgcnDead,
];

/// `MSG_RTN_GET_REALTIME`.
const GET_REALTIME: u64 = 0x83;

fn is_missing(query: &Query, intrinsic: Intrinsic) -> bool {
    intrinsic.spelling_in(query.conversion.release).is_none()
}

fn asks_for_the_time(query: &Query, site: &CallSite) -> bool {
    site.ty == TypeId::I64 && matches!(site.arguments[..], [message] if query.unsigned(message) == Some(GET_REALTIME))
}

fn read_steady_counter(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    let processor = rewriter.module.function_setting(rewriter.body.function, "target-cpu").unwrap_or_default();
    let is_recent = ["gfx11", "gfx12", "gfx13"].iter().any(|family| processor.starts_with_str(family));
    let sends_message = is_recent && !is_missing(&rewriter.query(), AmdgcnSSendmsgRtn.into());
    expand_with(rewriter, site, |rewriter, _| match sends_message {
        true => {
            let message = rewriter.int(TypeId::I32, GET_REALTIME as i64);
            call_intrinsic(rewriter, AmdgcnSSendmsgRtn, TypeId::I64, &[message])
        }
        false => call_intrinsic(rewriter, AmdgcnSMemrealtime, TypeId::I64, &[]),
    })
}

fn expand(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    match (call.intrinsic.id()?, call.arguments.as_slice()) {
        (AmdgcnSudot4, arguments) => dot_product(rewriter, arguments.try_into().ok()?, 8),
        (AmdgcnSudot8, arguments) => dot_product(rewriter, arguments.try_into().ok()?, 4),
        (AmdgcnBallot, &[condition]) => {
            let bit = rewriter.cast(Cast::ZExt, condition, TypeId::I32);
            let zero = rewriter.null(TypeId::I32);
            let unequal = rewriter.int(TypeId::I32, Predicate::Ne as i64);
            call_intrinsic(rewriter, AmdgcnIcmp, call.ty, &[bit, zero, unequal])
        }
        (AmdgcnInverseBallot, &[mask]) if matches!(rewriter.type_of(mask), TypeId::I32 | TypeId::I64) => {
            let ty = rewriter.type_of(mask);
            let all = rewriter.int(TypeId::I32, -1);
            let zero = rewriter.null(TypeId::I32);
            let mut lane = call_intrinsic(rewriter, AmdgcnMbcntLo, TypeId::I32, &[all, zero])?;
            if ty == TypeId::I64 {
                lane = call_intrinsic(rewriter, AmdgcnMbcntHi, TypeId::I32, &[all, lane])?;
            }
            let lane = rewriter.resize(Cast::ZExt, lane, ty);
            let shifted = rewriter.lshr(mask, lane);
            Some(rewriter.cast(Cast::Trunc, shifted, TypeId::I1))
        }
        (AmdgcnBitop3, &[first, second, third, table]) => {
            let table = rewriter.scope().unsigned(table)?;
            let mut result = rewriter.null(call.ty);
            for row in (0..8).filter(|row| table >> row & 1 == 1) {
                let literal = |(input, bit): (Value, u32)| if row & bit == 0 { rewriter.not(input) } else { input };
                let [first, second, third] = [(first, 4), (second, 2), (third, 1)].map(literal);
                let both = rewriter.and(first, second);
                let term = rewriter.and(both, third);
                result = rewriter.or(result, term);
            }
            Some(result)
        }
        (AmdgcnEndpgm, []) => Some(side_effect(rewriter, "s_endpgm")),
        (AmdgcnAddrspacecastNonnull, &[pointer]) => Some(rewriter.cast(Cast::AddrSpaceCast, pointer, call.ty)),
        (AmdgcnDead, []) => Some(rewriter.undef(call.ty)),
        _ => None,
    }
}

/// Each word comes after a flag that says whether its elements are signed. The last flag asks for saturation.
fn dot_product(rewriter: &mut Rewriter, arguments: [Value; 6], element_bits: i64) -> Option<Value> {
    let [left_is_signed, left, right_is_signed, right, addend, clamps] = arguments;
    let is_set = |flag: Value| rewriter.scope().unsigned(flag).map(|bit| bit == 1);
    let factors = [(left, is_set(left_is_signed)?), (right, is_set(right_is_signed)?)];
    let clamps = is_set(clamps)?;
    let mut sum = rewriter.null(TypeId::I32);
    for above in (0..32).step_by(element_bits as usize) {
        let [left, right] = factors.map(|(word, is_signed)| {
            let at_top = rewriter.binary_with(Binary::Shl, word, above);
            rewriter.binary_with(if is_signed { Binary::AShr } else { Binary::LShr }, at_top, 32 - element_bits)
        });
        let product = rewriter.mul(left, right);
        sum = rewriter.add(sum, product);
    }
    if clamps {
        call_intrinsic(rewriter, SaddSat, TypeId::I32, &[sum, addend])
    } else {
        Some(rewriter.add(sum, addend))
    }
}
