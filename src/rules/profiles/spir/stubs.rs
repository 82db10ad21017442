//! Since clang 21 a kernel only calls a function that has its code, unless the optimizer has inlined that.

use hashbrown::HashMap;

use super::is_spir;
use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[Rule {
    id: "spir-kernel-stubs",
    kind: Meaning,
    applies: other("a kernel that leaves its work to `__clang_ocl_kern_imp_*`").only_if(is_spir),
    machines: Machines::All,
    treatment: Treatment::Rewritten,
    why: "The two change bodies. In OpenCL 1.2 only a kernel has `local` variables, and PoCL lets all work-groups \
          share one that another function uses.",
    evidence: "CodeGenFunction.cpp, `GenerateCode`",
    hooks: &[Hook::Pass { stage: Stage::Input, run: exchange_bodies }],
}];

const PREFIX: &[u8] = b"__clang_ocl_kern_imp_";

fn exchange_bodies(rewriter: &mut HeaderRewriter) {
    let implementations: HashMap<_, _> = rewriter
        .iter_globals()
        .filter(|(_, global)| global.has_body)
        .filter_map(|(id, global)| Some((global.name.strip_prefix(PREFIX)?, id)))
        .collect();
    let stubs = rewriter.survey(|query, body| {
        let kernel = &query.module[body.function];
        let &implementation = implementations.get(kernel.name.as_slice())?;
        let is_stub =
            kernel.value_type == query.module[implementation].value_type && only_calls(query, body, implementation);
        is_stub.then_some((body.function, implementation))
    });
    drop(implementations);
    for (kernel, implementation) in stubs.into_iter().flatten() {
        let Some(mut other) = rewriter.edit_body(kernel, |_, body, _| body.clone()) else { continue };
        redirect(&mut other, implementation, kernel, rewriter[kernel].convention);
        for function in [implementation, kernel] {
            rewriter.edit_body(function, |header, body, _| exchange(header, body, &mut other));
        }
        rewriter.log.place = Some(kernel);
        rewriter.log.note();
    }
}

/// Apart from intrinsics. The rest of a stub copies its arguments.
fn only_calls(query: &Query, body: &Body, callee: GlobalId) -> bool {
    let callees = body.order().iter().filter_map(|&id| body.call(id)).map(|(_, parts)| parts.callee);
    let ordinary = callees.filter(|&own| !query.global(own).is_some_and(Global::is_intrinsic));
    body.blocks().len() == 1 && ordinary.eq([callee.into()])
}

fn redirect(body: &mut Body, old: GlobalId, new: GlobalId, convention: u16) {
    body.edit_insts(|body, id| {
        if let Some((call, _)) = body.call(id).filter(|(_, parts)| parts.callee == old.into()) {
            body[id].op = Op::Call(Call { convention, ..call });
            body.set_operand(id, 0, new.into());
        }
    });
}

/// Puts `other` in the place of `body`. The subprogram goes with the code, and what describes a kernel stays.
fn exchange(header: &mut Header, body: &mut Body, other: &mut Body) {
    let debug = header.metadata_kind("dbg");
    let is_debug = |attachment: &Attachment| Some(attachment.kind) == debug;
    let mut hoister = Hoister::default();
    let staying = body.attachments().iter().filter(|own| !is_debug(own));
    let staying: Vec<_> =
        staying.map(|&own| Attachment { node: hoister.hoist(&mut header.pool, &body.pool, own.node), ..own }).collect();
    other.function = body.function;
    std::mem::swap(body, other);
    body.attachments_mut().retain(is_debug);
    body.attachments_mut().extend(staying);
}
