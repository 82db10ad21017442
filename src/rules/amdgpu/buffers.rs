//! Buffer intrinsics, in their three generations: `buffer.*`, `raw.buffer.*` and `struct.buffer.*` with a descriptor of
//! four words, and the same with a pointer in its place.

use super::AMDGCN;
use crate::driver::prelude::*;
use crate::expand::{IntrinsicCall, call_intrinsic, expand_with};
use crate::passes::carriers::replace_type;

pub static RULES: &[Rule] = &[
    Rule {
        id: "amdgpu-resource-pointers",
        kind: BackEnd,
        applies: loses(Feature::AmdgpuResourcePointers),
        machines: AMDGCN,
        treatment: Treatment::Rewritten,
        why: "A `ptr addrspace(8)` becomes the four words of its descriptor, and each intrinsic that takes one its \
              twin that takes those. Pointers into a buffer, in address spaces 7 and 9, are refused.",
        evidence: "AMDGPUUsage.rst, \"Buffer Resource\"",
        hooks: &[
            Hook::Pass { stage: Stage::Input, run: replace_with_words },
            Hook::Call {
                callees: Callees::OverloadsWhere(|query, own, _| {
                    twin_with_words(own).is_some_and(|twin| twin.is_in(query.conversion.release))
                }),
                when: Named(|query, site| Some(site.subject(query))),
                fix: Some(|rewriter, site| {
                    site.callee
                        .intrinsic
                        .and_then(twin_with_words)
                        .and_then(|twin| call_intrinsic(rewriter, twin, site.ty, &site.arguments))
                        .into()
                }),
            },
            Hook::Call {
                callees: Callees::Overloads(&[IntrinsicId::AmdgcnMakeBufferRsrc], |_, _| true),
                when: Always,
                fix: Some(|rewriter, site| make_descriptor(rewriter, site).into()),
            },
            Hook::Type {
                when: If(|query, ty| matches!(query.types()[ty], Type::Pointer { address_space: 7..=9, .. })),
            },
        ],
    },
    Rule {
        id: "amdgpu-legacy-buffers",
        kind: BackEnd,
        applies: other("an AMDGPU buffer intrinsic of the first generation").only_if(Conversion::is_upgrade),
        machines: AMDGCN,
        treatment: Treatment::Rewritten,
        why: "It becomes `llvm.amdgcn.struct.buffer.*`, or `raw.buffer.*` if its index is a constant zero, for which \
              the old back end did not index.",
        evidence: "SIISelLowering.cpp, `getIdxEn`",
        hooks: &[Hook::Call {
            callees: Callees::OverloadsWhere(|query, own, _| {
                successor(own, "raw").is_some() && !own.is_in(query.conversion.release)
            }),
            when: Named(|query, site| Some(site.subject(query))),
            fix: Some(|rewriter, site| expand_with(rewriter, site, call_successor)),
        }],
    },
];

const RESOURCE: u32 = 8;

fn twin_with_words(intrinsic: Intrinsic) -> Option<Intrinsic> {
    let name = intrinsic.name().strip_prefix("llvm.amdgcn.")?;
    let (addressing, operation) = name.split_once(".ptr.")?;
    Intrinsic::named(format!("llvm.amdgcn.{addressing}.{operation}"))
}

fn replace_with_words(rewriter: &mut HeaderRewriter) {
    let is_resource = |types: &Types, ty: TypeId| types.address_space(ty) == Some(RESOURCE);
    let Some(resource) =
        rewriter.types.ids().find(|&ty| rewriter.types[ty] == Type::Pointer { address_space: RESOURCE, pointee: None })
    else {
        return;
    };
    // What computes with such a pointer has no meaning for four words. If it stays, its type is refused.
    let is_awkward = |scope: Scope, operation: Operation| {
        let mut types = operation.operands.iter().map(|&operand| scope.type_of(operand)).chain([operation.ty]);
        let is_word_cast = matches!(operation.op, Op::Cast(Cast::PtrToInt | Cast::IntToPtr))
            && types.clone().any(|ty| scope.types()[ty] == Type::Int(128));
        matches!(operation.op, Op::Cast(_) | Op::Compare(_) | Op::Gep { .. })
            && !is_word_cast
            && types.any(|ty| is_resource(scope.types(), ty))
    };
    let has_expressions = |scope: Scope| {
        let mut expressions = scope.own_pool().constants().filter_map(|(_, constant)| constant.operation());
        expressions
            .any(|own| is_resource(scope.types(), own.ty) || is_resource(scope.types(), scope.type_of(own.operand())))
    };
    let in_bodies = rewriter.survey(|query, body| {
        has_expressions(query.scope) || body.iter().any(|(id, _)| is_awkward(query.scope, *body.instruction(id)))
    });
    let is_in_vector = rewriter.types.ids().any(|ty| rewriter.types.is_vector(ty) && is_resource(&rewriter.types, ty));
    if is_in_vector || has_expressions(rewriter.scope()) || in_bodies.contains(&true) {
        return;
    }
    rewriter.rewrite_bodies(|rewriter| {
        for id in rewriter.body.order().to_vec() {
            let cast = rewriter.body.instruction(id);
            if matches!(cast.op, Op::Cast(_)) && (cast.ty == resource || rewriter.type_of(cast.operand()) == resource) {
                rewriter.body[id].op = Op::Cast(Cast::Bitcast);
            }
        }
    });
    let words = rewriter.types.vector(TypeId::I32, 4);
    replace_type(rewriter, resource, words);
    rewriter.log.note();
}

/// The base has 48 bits, with the stride above them. The extent and the flags follow.
fn make_descriptor(rewriter: &mut Rewriter, site: &CallSite) -> Option<Value> {
    let types = rewriter.types();
    let &[base, stride, extent, flags] = site.arguments.as_slice() else { return None };
    let are_integers = [stride, extent, flags].iter().all(|&own| matches!(types[rewriter.type_of(own)], Type::Int(_)));
    if site.ty != types.vector(TypeId::I32, 4)
        || !are_integers
        || !matches!(types[rewriter.type_of(base)], Type::Pointer { .. })
    {
        return None;
    }
    let address = rewriter.cast(Cast::PtrToInt, base, TypeId::I64);
    let upper = rewriter.binary_with(Binary::LShr, address, 32);
    let [low, upper, stride, extent, flags] =
        [address, upper, stride, extent, flags].map(|own| rewriter.resize(Cast::ZExt, own, TypeId::I32));
    let upper = rewriter.binary_with(Binary::And, upper, 0xFFFF);
    let stride = rewriter.binary_with(Binary::Shl, stride, 16);
    let high = rewriter.or(upper, stride);
    Some(rewriter.assemble(site.ty, &[low, high, extent, flags]))
}

/// `addressing` is `raw` or `struct`.
fn successor(intrinsic: Intrinsic, addressing: &str) -> Option<Intrinsic> {
    let operation = intrinsic.name().strip_prefix("llvm.amdgcn.buffer.")?;
    Intrinsic::named(format!("llvm.amdgcn.{addressing}.buffer.{operation}"))
}

/// The old operands are any data, the descriptor, the index, the offset, `glc` except in an atomic, and `slc`.
fn call_successor(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let is_atomic = call.intrinsic.name().contains(".atomic.");
    let (addressed, flags) =
        call.arguments.split_at(call.arguments.len().checked_sub(if is_atomic { 1 } else { 2 })?);
    let [before @ .., index, offset] = addressed else { return None };
    let scope = rewriter.scope();
    let bits =
        flags.iter().zip(u32::from(is_atomic)..).map(|(&flag, position)| Some(scope.unsigned(flag)? << position));
    let policy: u64 = bits.sum::<Option<_>>()?;
    let is_indexed = scope.unsigned(*index) != Some(0);

    let mut arguments = before.to_vec();
    arguments.extend(is_indexed.then_some(*index));
    arguments.extend([*offset, rewriter.null(TypeId::I32), rewriter.int(TypeId::I32, policy as i64)]);
    call_intrinsic(rewriter, successor(call.intrinsic, if is_indexed { "struct" } else { "raw" })?, call.ty, &arguments)
}
