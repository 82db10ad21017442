//! Before CUDA 11.2, libNVVM reads LLVM 3.8's bitcode into an older compiler, which rejects some of what it finds.

use crate::ir::*;
use crate::legalize::{Goal, Log, Subject};
use crate::version::Attr;

pub fn run(module: &mut Module, goal: &Goal, log: &mut Log) {
    replace_convergent(module, goal, log);
    drop_optnone(module, log);
    drop_ranges_of_calls(module, goal, log);
}

/// libNVVM takes `noinline` off each kernel, and then finds `optnone` invalid without it.
fn drop_optnone(module: &mut Module, log: &mut Log) {
    for id in module.select_globals(Global::is_function) {
        let kept = module.attributes.edit(module[id].attributes, |_, set| set.retain(|own| !own.is(Attr::Optnone)));
        if std::mem::replace(&mut module[id].attributes, kept) != kept {
            log.place = Some(id);
            log.dropped(Subject::Attribute(Attr::Optnone));
        }
    }
}

/// The old reader fails on `convergent`. Its optimizer looks for `noduplicate`, on the barriers themselves.
fn replace_convergent(module: &mut Module, goal: &Goal, log: &mut Log) {
    let without = |module: &Module, list: Attributes| {
        module.attributes.edit(list, |_, set| set.retain(|own| !own.is(Attr::Convergent)))
    };
    log.edit_bodies(module, goal.workers, |module, body, log, ()| {
        for id in body.order.clone() {
            let Some((mut call, parts)) = body.call(id) else { continue };
            if module.attributes.has(call.attributes, Slot::FUNCTION, Attr::Convergent) {
                call.attributes = without(module, call.attributes);
                let callee = module.scope_of(body).constant(parts.callee);
                if callee.is_some_and(|callee| matches!(callee.kind, ConstantKind::Asm(_))) {
                    let barrier = Attribute::flag(Attr::Noduplicate);
                    call.attributes = module.attributes.with(call.attributes, Slot::FUNCTION, barrier);
                }
                body[id].op = Op::Call(call);
                log.rewritten(Subject::Attribute(Attr::Convergent));
            }
        }
    });
    for id in module.select_globals(Global::is_function) {
        module[id].attributes = without(module, module[id].attributes);
    }
}

/// The old verifier allows `!range` only on loads.
fn drop_ranges_of_calls(module: &mut Module, goal: &Goal, log: &mut Log) {
    let Some(range) = module.metadata_kind("range") else { return };
    log.edit_bodies(module, goal.workers, |_, body, log, ()| {
        let Body { insts, inst_attachments, .. } = body;
        let is_on_call = |(id, attachment): &mut (InstId, Attachment)| {
            attachment.kind == range && matches!(insts[id.index()].op, Op::Call(_))
        };
        inst_attachments.extract_if(.., is_on_call).for_each(|_| log.dropped(Subject::other("`!range` on a call")));
    });
}
