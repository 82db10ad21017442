//! The numbers of the address spaces, which LLVM 7 changed so that flat addresses are 0.

use super::AMDGCN;
use crate::driver::prelude::*;
use crate::passes::pointers::make_opaque;
use crate::passes::retype::TypeMap;

pub static RULES: &[Rule] = &[Rule {
    id: "amdgpu-address-spaces",
    kind: Meaning,
    applies: about(Feature::AmdgpuFlatAddressZero).called("AMDGPU's numbers for address spaces").only_if(
        |conversion| {
            conversion.loses(Feature::AmdgpuFlatAddressZero) || conversion.gains(Feature::AmdgpuFlatAddressZero)
        },
    ),
    machines: AMDGCN,
    treatment: Treatment::Rewritten,
    why: "Flat, constant, region and private pointers get the target's numbers, and the module its datalayout. \
          Functions stay in address space 0, so taking the address of one is refused.",
    evidence: "AMDGPU.h, `AMDGPUAS`",
    hooks: &[Hook::Header { stage: Stage::Input, when: Once(|_, _| true), fix: Some(renumber) }],
}];

/// The numbers of flat, constant, region and private memory. The others have never changed.
type Numbers = [u32; 4];

const OLD: Numbers = [4, 2, 5, 0];
/// LLVM 5 and 6 have these for the environments `amdgiz` and `amdgizcl`.
const TRANSITIONAL: Numbers = [0, 2, 4, 5];
const NEW: Numbers = [0, 4, 2, 5];

const VECTORS: &str =
    "i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64";

fn renumber(rewriter: &mut HeaderRewriter) -> bool {
    let is_upgrade = rewriter.conversion.has(Feature::AmdgpuFlatAddressZero);
    let is_transitional = rewriter.triple.ends_with(b"-amdgiz") || rewriter.triple.ends_with(b"-amdgizcl");
    let (older, older_layout) = match is_transitional {
        true => (TRANSITIONAL, format!("e-p:64:64-p1:64:64-p2:64:64-p3:32:32-p4:32:32-p5:32:32-{VECTORS}-A5")),
        false => (OLD, format!("e-p:32:32-p1:64:64-p2:64:64-p3:32:32-p4:64:64-p5:32:32-{VECTORS}")),
    };
    let (from, to) = if is_upgrade { (older, NEW) } else { (NEW, older) };
    let renumbered = |space: u32| from.iter().position(|&own| own == space).map_or(space, |position| to[position]);
    if renumbered(0) != 0 && takes_addresses_of_code(rewriter) {
        rewriter.log.about(Subject::other("the address of a function, where address space 0 changes its meaning,"));
        return false;
    }
    let has_foreign_slots = |query: &Query, body: &Body| {
        body.iter()
            .any(|(_, inst)| matches!(inst.op, Op::Alloca(_)) && query.types().address_space(inst.ty) != Some(from[3]))
    };
    if rewriter.survey(has_foreign_slots).contains(&true) {
        rewriter.log.about(Subject::other(
            "an `alloca` outside private memory, where the address spaces change their numbers,",
        ));
        return false;
    }
    if rewriter.typed_pointers {
        make_opaque(rewriter);
    }
    let types = &rewriter.types;
    let pointer = |ty: &Type| match *ty {
        Type::Pointer { address_space, .. } => Some(types.pointer(None, renumbered(address_space))),
        _ => None,
    };
    TypeMap::new(types, pointer).apply(rewriter);
    for id in rewriter.select_globals(Global::is_function) {
        rewriter[id].ty = TypeId::PTR;
    }
    restore_assembly(&mut rewriter.header.pool);
    rewriter.rewrite_bodies(|rewriter| restore_assembly(&mut rewriter.body.pool));
    let newer_layout = format!("e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-{VECTORS}-S32-A5");
    rewriter.datalayout = if is_upgrade { newer_layout } else { older_layout }.into();
    true
}

fn restore_assembly(pool: &mut Pool) {
    for constant in pool.constants_mut().filter(|constant| matches!(constant.kind, ConstantKind::Asm(_))) {
        constant.ty = TypeId::PTR;
    }
}

/// Whether a function is anything but a callee or a subject of metadata, or a callee is anything but a function.
fn takes_addresses_of_code(rewriter: &HeaderRewriter) -> bool {
    let is_function = |scope: Scope, value: Value| scope.global(value).is_some_and(Global::is_function);
    let in_constants = |scope: Scope| {
        scope.own_pool().constants().any(|(_, constant)| constant.operands.iter().any(|&own| is_function(scope, own)))
    };
    let in_bodies = rewriter.survey(|query, body| {
        let misuses = |(id, _)| match body.call(id) {
            Some((_, parts)) => {
                let is_direct = is_function(query.scope, parts.callee)
                    || query.constant(parts.callee).is_some_and(|own| own.asm().is_some());
                !is_direct || parts.arguments.iter().any(|&own| is_function(query.scope, own))
            }
            None => body.operands(id).iter().any(|&own| is_function(query.scope, own)),
        };
        in_constants(query.scope) || body.iter().any(misuses)
    });
    let scope = rewriter.scope();
    in_bodies.contains(&true)
        || in_constants(scope)
        || rewriter.iter_globals().any(|(_, global)| is_function(scope, global.value))
}
