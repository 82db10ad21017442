//! Removes debug info that the target has no form for.

use crate::ir::*;
use crate::legalize::module_flags::FLAGS;
use crate::legalize::{Goal, Log, Subject};
use crate::report::Outcome;
use crate::version::{DebugKind, Feature};

/// Removes all of it.
pub fn run(module: &mut Module, goal: &Goal, log: &mut Log) {
    let lists = module.named_lists.len();
    module.named_lists.retain(|list| !list.name.starts_with(b"llvm.dbg."));
    let mut found = module.named_lists.len() != lists;
    for global in
        module.globals.iter_mut().filter(|global| global.is_intrinsic() && global.name.starts_with(b"llvm.dbg."))
    {
        global.removed = true;
    }
    let kind = module.metadata_kind("dbg");
    let in_bodies = log.edit_bodies(module, goal.workers, |module, body, log, found: &mut bool| {
        if goal.has(Feature::DebugNodes) && body.order.iter().any(|&id| describes_no_variable(module, body, id)) {
            log.refuse(Subject::other("a call to `llvm.dbg.declare` whose variable is a value, not debug info"));
        }
        let mut order = std::mem::take(&mut body.order);
        let count = order.len();
        order.retain(|&id| match body[id].op {
            Op::DebugRecord(_) => false,
            Op::Call(Call { form: CallForm::Invoke | CallForm::CallBr, .. }) => true,
            Op::Call(_) => {
                body[id].ty != TypeId::VOID
                    || !body.operands(id)[0].global().is_some_and(|callee| module[callee].removed)
            }
            _ => true,
        });
        *found |= order.len() != count || !body.locations.is_empty();
        body.order = order;
        body.locations.clear();
        body.insts.iter_mut().for_each(|inst| inst.location = LocationId::NONE);
        remove_attachments(module, body, |attachment, node| {
            Some(attachment.kind) == kind || node.debug_kind().is_some()
        });
        remove_from_tuples(&mut Editor::new(module, body));
    });
    found |= in_bodies.contains(&true);
    remove_from_tuples(module);
    let is_debug = |pool: &Pool, node: Value| matches!(pool.nodes[node.index()].kind, NodeKind::Debug(_));
    module
        .globals
        .iter_mut()
        .for_each(|global| global.attachments.retain(|attachment| !is_debug(&module.pool, attachment.node)));
    module.named_lists.iter_mut().for_each(|list| list.nodes.retain(|&node| !is_debug(&module.pool, node)));
    if !found {
        return;
    }
    let (scope, mut flags) = (module.scope(), module.named_list(FLAGS).to_vec());
    if let Some(version) = scope.module_flag("Debug Info Version") {
        flags.retain(|&flag| scope.tuple(flag) != version);
        *module.named_list_mut(FLAGS) = flags;
    }
    match goal.source.has(Feature::DebugNodes) {
        true if goal.has(Feature::DebugNodes) => {
            log.dropped(Subject::other("debug info without a listed compile unit"))
        }
        true => log.note(Feature::DebugNodes),
        false => log.dropped(Subject::other(format!("debug info in the tuple layout of LLVM {}", goal.source))),
    }
}

/// Old verifiers let the intrinsic carry any metadata. What is not debug info is not known to be a hint.
fn describes_no_variable(module: &Module, body: &Body, id: InstId) -> bool {
    let scope = module.scope_of(body);
    let Some((_, CallParts { callee, arguments: &[_, variable, ..], .. })) = body.call(id) else { return false };
    scope.global(callee).is_some_and(|callee| callee.name == "llvm.dbg.declare")
        && scope.node(variable).is_some_and(|node| matches!(node.kind, NodeKind::LocalTuple | NodeKind::Value))
}

fn remove_attachments(module: &Module, body: &mut Body, is_unwanted: impl Fn(Attachment, NodeRef) -> bool) -> usize {
    let (mut on_function, mut on_insts) =
        (std::mem::take(&mut body.attachments), std::mem::take(&mut body.inst_attachments));
    let count = on_function.len() + on_insts.len();
    let stays = |attachment: Attachment| {
        !module.scope_of(body).node(attachment.node).is_some_and(|node| is_unwanted(attachment, node))
    };
    on_function.retain(|&attachment| stays(attachment));
    on_insts.retain(|&(_, attachment)| stays(attachment));
    (body.attachments, body.inst_attachments) = (on_function, on_insts);
    count - body.attachments.len() - body.inst_attachments.len()
}

/// A loop's metadata, for one, lists the loop's locations among its hints.
fn remove_from_tuples(builder: &mut impl Build) {
    for index in 0..builder.pool().nodes.len() {
        let scope = builder.scope();
        let node = scope.own_pool().node_id(index);
        let is_plain = |operand: &Value| scope.debug_kind(*operand).is_none();
        if !scope.tuple(node).iter().all(is_plain) {
            let rest: Vec<_> = scope.tuple(node).iter().copied().filter(is_plain).collect();
            builder.pool().set_node_operands(node, &rest);
        }
    }
}

/// Removes the ids that tie stores to `dbg.assign`, if the target lacks them.
pub fn assignment_ids(module: &mut Module, goal: &Goal, log: &mut Log) {
    let Some(kind) = module.metadata_kind("DIAssignID").filter(|_| DebugKind::AssignID.layout(goal.release).is_none())
    else {
        return;
    };
    log.edit_bodies(module, goal.workers, |module, body, log, ()| {
        let count = remove_attachments(module, body, |attachment, _| attachment.kind == kind);
        if count != 0 {
            log.record(Outcome::Dropped, Subject::DebugNode(DebugKind::AssignID), count as u64);
        }
    });
}
