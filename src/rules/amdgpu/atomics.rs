//! Which atomic instructions the back end may use, and which scopes it knows.

use bstr::BString;
use hashbrown::HashMap;

use super::AMDGCN;
use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "amdgpu-float-atomics",
        kind: Meaning,
        applies: loses(Feature::AmdgpuAtomicMetadata),
        machines: AMDGCN,
        treatment: Treatment::Rewritten,
        why: "Older back ends use the hardware's float atomics, and not a loop, only in a function with \
              \"amdgpu-unsafe-fp-atomics\". That holds for whatever is inlined there too, so it is added only if the \
              metadata of every float atomic in the module allows it.",
        evidence: "SIISelLowering.cpp, `shouldExpandAtomicRMWInIR`",
        hooks: &[
            Hook::Pass { stage: Stage::Input, run: plan_permissions },
            Hook::BodyPass { moment: Moment::Input, run: find_permissions },
            Hook::Pass { stage: Stage::Output, run: permit_by_attribute },
        ],
    },
    Rule {
        id: "amdgpu-scopes",
        kind: BackEnd,
        applies: loses(Feature::AmdgpuClusterScope).or(&[Feature::AmdgpuOneAddressSpaceScopes]),
        machines: AMDGCN,
        treatment: Treatment::Rewritten,
        why: "A scope that the back end does not know becomes the next wider one: \"cluster\" becomes \"agent\", and one \
              that orders a single address space orders all.",
        evidence: "AMDGPUMachineModuleInfo.cpp",
        hooks: &[
            Hook::Pass { stage: Stage::Input, run: add_wider_scopes },
            Hook::Instruction {
                opcodes: &[Opcode::Fence, Opcode::AtomicLoad, Opcode::AtomicStore, Opcode::AtomicRmw, Opcode::CmpXchg],
                when: If(|query, own| wider_scope(query, own.op).is_some()),
                fix: Some(widen_scope),
            },
        ],
    },
];

const SHARED: u32 = 3;

/// The metadata kinds that allow the hardware's atomics, and what the bodies have of them.
struct Permissions {
    coarse_grained: u32,
    any_denormals: Option<u32>,
    /// As the input says, in order.
    flushing_functions: Vec<GlobalId>,
    /// For each function with such atomics, whether all of them allow it.
    verdicts: boxcar::Vec<(GlobalId, bool)>,
}

fn plan_permissions(rewriter: &mut HeaderRewriter) {
    let Some(coarse_grained) = rewriter.metadata_kind("amdgpu.no.fine.grained.memory") else { return };
    let any_denormals = rewriter.metadata_kind("amdgpu.ignore.denormal.mode");
    let mut flushing_functions = rewriter.select_globals(|global| global.has_body);
    let mut by_list = HashMap::new();
    flushing_functions
        .retain(|&id| *by_list.entry(rewriter[id].attributes).or_insert_with(|| rewriter.flushes_float_denormals(id)));
    rewriter.set_plan(Permissions { coarse_grained, any_denormals, flushing_functions, verdicts: boxcar::Vec::new() });
}

fn find_permissions(rewriter: &mut Rewriter) {
    let Some(plan) = rewriter.plan::<Permissions>() else { return };
    if !rewriter.body.all_insts().iter().any(|inst| matches!(inst.op, Op::Rmw { .. })) {
        return;
    }
    let query = rewriter.query();
    let body = &*rewriter.body;
    let needs_permission = |&(id, inst): &(InstId, &Inst)| {
        matches!(inst.op, Op::Rmw { operation, .. } if operation.is_float())
            && query.types().address_space(query.type_of(body.operands(id)[0])) != Some(SHARED)
    };
    let permits = |(id, inst): (InstId, &Inst)| {
        let has = |kind: u32| body.attachments_of(id).any(|attachment| attachment.kind == kind);
        // Only the addition of `float`s ignores the function's mode, and flushes.
        let flushes = inst.ty == TypeId::FLOAT && matches!(inst.op, Op::Rmw { operation: Rmw::FAdd, .. });
        has(plan.coarse_grained)
            && (!flushes
                || plan.any_denormals.is_some_and(has)
                || plan.flushing_functions.binary_search(&body.function).is_ok())
    };
    if let Some(all) = body.iter().filter(needs_permission).map(permits).reduce(|all, next| all && next) {
        plan.verdicts.push((body.function, all));
    }
}

fn permit_by_attribute(rewriter: &mut HeaderRewriter) {
    let Some(plan) = rewriter.plan::<Permissions>() else { return };
    let verdicts: Vec<_> = plan.verdicts.iter().map(|(_, &verdict)| verdict).collect();
    if !verdicts.is_empty() && verdicts.iter().all(|&(_, permits)| permits) {
        for id in rewriter.select_globals(|global| global.has_body) {
            rewriter.set_function_setting(id, "amdgpu-unsafe-fp-atomics", "true");
        }
        for (function, _) in verdicts {
            rewriter.log.place = Some(function);
            rewriter.log.note();
        }
    }
}

fn known_name(conversion: &Conversion, name: &[u8]) -> BString {
    let name = match name.strip_suffix(b"one-as").filter(|_| conversion.lacks(Feature::AmdgpuOneAddressSpaceScopes)) {
        Some(scope) => scope.strip_suffix(b"-").unwrap_or(scope),
        None => name,
    };
    match name.strip_prefix(b"cluster").filter(|_| conversion.lacks(Feature::AmdgpuClusterScope)) {
        Some(rest) => [b"agent", rest].concat().into(),
        None => name.into(),
    }
}

fn add_wider_scopes(rewriter: &mut HeaderRewriter) {
    for name in rewriter.sync_scopes.clone() {
        let known = known_name(rewriter.conversion, &name);
        if !rewriter.sync_scopes.contains(&known) {
            rewriter.sync_scopes.push(known);
        }
    }
}

fn wider_scope(query: &Query, op: Op) -> Option<u8> {
    let scopes = &query.module.sync_scopes;
    let name = scopes.get(usize::from(op.access()?.scope)).filter(|name| !name.is_empty())?;
    let known = Some(known_name(query.conversion, name)).filter(|known| known != name)?;
    scopes.iter().position(|own| *own == known)?.try_into().ok()
}

fn widen_scope(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let scope = wider_scope(&rewriter.query(), rewriter.body[id].op);
    let Some((access, scope)) = rewriter.body[id].op.access_mut().zip(scope) else { return Repair::Declined };
    access.scope = scope;
    Repair::Changed
}
