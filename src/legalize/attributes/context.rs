//! Attributes whose fate depends on the function or the types that they go with.

use crate::ir::*;
use crate::legalize::{Goal, Log, Subject};
use crate::version::{Attr, Feature};

pub fn run(module: &mut Module, goal: &Goal, log: &mut Log) {
    if !goal.release.has_attribute(Attr::Convergent) {
        protect_declarations(module, goal, log);
    }
    if goal.release.has_attribute(Attr::Presplitcoroutine) && !goal.source.has_attribute(Attr::Presplitcoroutine) {
        mark_unsplit_coroutines(module, log);
    }
    if goal.loses(Feature::AlignedNonPointers) || goal.loses(Feature::AlignedPointerVectors) {
        drop_stray_alignments(module, goal, log);
    }
    if goal.loses(Feature::TailCallAlignments) && goal.has(Feature::MustTail) {
        match_tail_call_alignments(module, goal, log);
    }
}

/// Up to LLVM 14 a string said this, and the optimizer added it to whatever had an id without a table of parts.
/// Later ones never split a coroutine that lacks the attribute.
fn mark_unsplit_coroutines(module: &mut Module, log: &mut Log) {
    const UNSPLIT: &str = "coroutine.presplit";
    if !module.globals.iter().any(|global| global.name.starts_with(b"llvm.coro.id")) {
        return;
    }
    let is_unsplit = |body: &&Body| {
        let scope = module.scope_of(body);
        let is_fresh_id = |(_, parts): (Call, CallParts)| {
            let table = parts.arguments.get(3).and_then(|&table| scope.constant(table));
            scope.global(parts.callee).is_some_and(|callee| callee.name == "llvm.coro.id")
                && table.is_some_and(|table| table.kind == ConstantKind::Null)
        };
        module.attributes.iter(module[body.function].attributes).any(|(_, attribute)| attribute.is_text(UNSPLIT))
            || body.order.iter().filter_map(|&id| body.call(id)).any(is_fresh_id)
    };
    for id in module.bodies.iter().filter(is_unsplit).map(|body| body.function).collect::<Vec<_>>() {
        let table = &module.attributes;
        let others = table.edit(module[id].attributes, |_, set| set.retain(|attribute| !attribute.is_text(UNSPLIT)));
        module[id].attributes = table.with(others, Slot::FUNCTION, Attribute::flag(Attr::Presplitcoroutine));
        log.place = Some(id);
        log.rewritten(Subject::Attribute(Attr::Presplitcoroutine));
    }
}

/// Up to LLVM 10 `align` counts as part of the ABI even without `byval`, so caller and call have to agree on it.
fn match_tail_call_alignments(module: &mut Module, goal: &Goal, log: &mut Log) {
    let without_hints = |table: &AttributeTable, list: Attributes| {
        table.edit(list, |slot, set| {
            if slot.as_parameter().is_some() && !set.iter().any(|attribute| attribute.is(Attr::Byval)) {
                set.retain(|attribute| !attribute.is(Attr::Align));
            }
        })
    };
    let callers = log.edit_bodies(module, goal.workers, |module, body, log, callers: &mut Vec<GlobalId>| {
        let (table, caller) = (&module.attributes, &module[body.function]);
        let slots = (0..module.types.signature(caller.value_type).parameters.len()).map(Slot::parameter);
        let disagrees = |call: &Call| {
            let alignments = |list: Attributes| slots.clone().map(move |slot| table.number(list, slot, Attr::Align));
            alignments(call.attributes).ne(alignments(caller.attributes))
        };
        let tail_calls: Vec<_> = (body.insts.iter_mut())
            .filter_map(|inst| match &mut inst.op {
                Op::Call(call) if call.form == CallForm::MustTail => Some(call),
                _ => None,
            })
            .collect();
        if tail_calls.iter().any(|call| disagrees(call)) {
            tail_calls.into_iter().for_each(|call| call.attributes = without_hints(table, call.attributes));
            callers.push(body.function);
            log.note(Feature::TailCallAlignments);
        }
    });
    for id in callers.into_iter().flatten() {
        module[id].attributes = without_hints(&module.attributes, module[id].attributes);
    }
}

/// Stands in for two attributes that old optimizers need to hear about in another way.
fn protect_declarations(module: &mut Module, goal: &Goal, log: &mut Log) {
    // LLVM 2.9 knows these by name, which is all that `returns_twice` has to say.
    const RETURN_TWICE: [&str; 7] =
        ["setjmp", "_setjmp", "sigsetjmp", "setjmp_syscall", "savectx", "vfork", "getcontext"];
    let (table, release, is_gpu) = (&module.attributes, goal.release, module.target().is_gpu());
    for (id, global) in (0..).map(GlobalId).zip(&mut module.globals).filter(|(_, global)| !global.is_intrinsic()) {
        let loses = |kind: Attr| !release.has_attribute(kind) && table.has(global.attributes, Slot::FUNCTION, kind);
        log.place = Some(id);
        if loses(Attr::ReturnsTwice) && !RETURN_TWICE.iter().any(|name| global.name == *name) {
            log.refuse(Subject::Attribute(Attr::ReturnsTwice));
        }
        // Barriers were kept in place with `noduplicate` before there was `convergent`.
        if loses(Attr::Convergent) && is_gpu && !global.has_body && release.has_attribute(Attr::Noduplicate) {
            global.attributes = table.with(global.attributes, Slot::FUNCTION, Attribute::flag(Attr::Noduplicate));
        }
    }
}

/// On something other than a pointer it never meant anything, and LLVM 12 rejects it. So does 13 on a vector of them.
fn drop_stray_alignments(module: &mut Module, goal: &Goal, log: &mut Log) {
    let cleaned = |module: &Module, list: Attributes, signature: TypeId, arguments: &[TypeId], log: &mut Log| {
        let (types, table) = (&module.types, &module.attributes);
        let missing = |slot: Slot| {
            let function = types.signature(signature);
            let parameter = |index: usize| function.parameters.get(index).or(arguments.get(index));
            let ty = if slot == Slot::RESULT { function.result } else { *parameter(slot.as_parameter()?)? };
            let feature = match types.space(ty) {
                None => Feature::AlignedNonPointers,
                Some(_) => types.is_vector(ty).then_some(Feature::AlignedPointerVectors)?,
            };
            (goal.loses(feature) && table.has(list, slot, Attr::Align)).then_some(feature)
        };
        let Some(feature) = table.list(list).iter().find_map(|&(slot, _)| missing(slot)) else { return list };
        log.note(feature);
        table.edit(list, |slot, set| set.retain(|attribute| !(attribute.is(Attr::Align) && missing(slot).is_some())))
    };
    for id in module.select_globals(Global::is_function) {
        log.place = Some(id);
        module[id].attributes = cleaned(module, module[id].attributes, module[id].value_type, &[], log);
    }
    log.edit_bodies(module, goal.workers, |module, body, log, ()| {
        for position in 0..body.order.len() {
            let (id, scope) = (body.order[position], module.scope_of(body));
            let Some((mut call, parts)) = body.call(id) else { continue };
            let is_variadic = module.types.signature(call.signature).variadic;
            let arguments = parts.arguments.iter().take_while(|_| is_variadic);
            let arguments: Vec<_> = arguments.map(|&argument| scope.type_of(argument)).collect();
            call.attributes = cleaned(module, call.attributes, call.signature, &arguments, log);
            body[id].op = Op::Call(call);
        }
    });
}
