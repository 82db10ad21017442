//! Attributes whose fate depends on the function or the types that they go with.

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "returns-twice",
        kind: Meaning,
        applies: lacks_attribute(Attr::ReturnsTwice, "the `returns_twice` attribute"),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "LLVM 2.9 knows `setjmp` and its kin by name, so there the attribute just goes. Around a call to any \
              other such function it would keep values in registers.",
        evidence: "Function.cpp, `callsFunctionThatReturnsTwice`",
        hooks: &[
            Hook::Global { when: Once(returns_twice_unannounced), fix: None },
            Hook::Attributes { when: If(|_, set| set.has(Attr::ReturnsTwice)), fix: Some(drop_returns_twice) },
        ],
    },
    Rule {
        id: "convergent-as-noduplicate",
        kind: Meaning,
        applies: lacks_attribute(Attr::Convergent, "the `convergent` attribute on a declaration")
            .only_if(|conversion| !conversion.lacks_attribute(Attr::Noduplicate)),
        machines: Machines::Only(Arch::GPUS),
        treatment: Treatment::Rewritten,
        why: "The declaration gets `noduplicate`, which kept barriers in place before there was `convergent`.",
        evidence: "LangRef, `noduplicate`",
        hooks: &[Hook::Global {
            when: Once(|query, global| {
                !global.has_body && !global.is_intrinsic() && has_on_function(query, global, Attr::Convergent)
            }),
            fix: Some(forbid_duplication),
        }],
    },
    Rule {
        id: "unmarked-coroutines",
        kind: Meaning,
        applies: about(Feature::MarkedCoroutines).called("a coroutine that is not marked `presplitcoroutine`").only_if(
            |conversion| {
                conversion.is_upgrade()
                    && conversion.has(Feature::MarkedCoroutines)
                    && !conversion.source.has_attribute(Attr::Presplitcoroutine)
            },
        ),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It gets the attribute, without which later releases never split it. Up to LLVM 14 a string said this, \
              and up to 13 the optimizer added that to whatever had an id without a table of parts.",
        evidence: "CoroSplit.cpp, `isPresplitCoroutine`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: mark_unsplit_coroutines }],
    },
    Rule {
        id: "aligned-non-pointers",
        kind: Verifier,
        applies: loses(Feature::AlignedNonPointers),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It never meant anything there.",
        evidence: "Attributes.cpp, `typeIncompatible`",
        hooks: &[
            Hook::Global {
                when: If(|query, global| {
                    has_stray_alignment(query, global.attributes, global.value_type, &[], is_no_pointer)
                }),
                fix: Some(|rewriter, id| clean_function(rewriter, id, is_no_pointer)),
            },
            Hook::Instruction {
                opcodes: Opcode::CALLS,
                when: If(|query, call| call_has_stray_alignment(query, call, is_no_pointer)),
                fix: Some(|rewriter, id| clean_call(rewriter, id, is_no_pointer)),
            },
        ],
    },
    Rule {
        id: "aligned-pointer-vectors",
        kind: Verifier,
        applies: loses(Feature::AlignedPointerVectors),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only promises something about the pointers. LLVM 12 and 13 allow it on single ones alone.",
        evidence: "Attributes.cpp, `typeIncompatible`",
        hooks: &[
            Hook::Global {
                when: If(|query, global| {
                    has_stray_alignment(query, global.attributes, global.value_type, &[], is_pointer_vector)
                }),
                fix: Some(|rewriter, id| clean_function(rewriter, id, is_pointer_vector)),
            },
            Hook::Instruction {
                opcodes: Opcode::CALLS,
                when: If(|query, call| call_has_stray_alignment(query, call, is_pointer_vector)),
                fix: Some(|rewriter, id| clean_call(rewriter, id, is_pointer_vector)),
            },
        ],
    },
    Rule {
        id: "musttail-alignments",
        kind: Verifier,
        applies: loses(Feature::TailCallAlignments).only_if(|conversion| conversion.has(Feature::MustTail)),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "Both sides lose it. Up to LLVM 10 `align` counts as part of the ABI even without `byval`, so caller and \
              call have to agree on it.",
        evidence: "Verifier.cpp, `getParameterABIAttributes`",
        hooks: &[Hook::Pass { stage: Stage::Output, run: match_tail_callers }],
    },
];

fn has_on_function(query: &Query, global: &Global, kind: Attr) -> bool {
    query.module.attributes.has(global.attributes, Slot::FUNCTION, kind)
}

fn returns_twice_unannounced(query: &Query, global: &Global) -> bool {
    const KNOWN: [&str; 7] = ["setjmp", "_setjmp", "sigsetjmp", "setjmp_syscall", "savectx", "vfork", "getcontext"];
    has_on_function(query, global, Attr::ReturnsTwice)
        && !global.is_intrinsic()
        && !KNOWN.iter().any(|name| global.name == *name)
}

fn drop_returns_twice(_: &Query, set: &mut AttributeSet, log: &mut Log) -> bool {
    log.report_as(Outcome::Dropped);
    set.take(Attr::ReturnsTwice).is_some()
}

fn forbid_duplication(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    rewriter[id].attributes =
        rewriter.attributes.with(rewriter[id].attributes, Slot::FUNCTION, Attribute::flag(Attr::Noduplicate));
    true
}

fn mark_unsplit_coroutines(rewriter: &mut HeaderRewriter) {
    const UNSPLIT: &str = "coroutine.presplit";
    if !rewriter.globals.iter().any(|global| global.name.starts_with(IntrinsicId::CoroId.name().as_bytes())) {
        return;
    }
    let unsplit = rewriter.survey(|query, body| {
        let is_fresh_id = |(_, parts): (Call, CallParts)| {
            let table = parts.arguments.get(3).and_then(|&table| query.constant(table));
            query.global(parts.callee).is_some_and(|callee| callee.name == IntrinsicId::CoroId.name())
                && table.is_some_and(|table| table.kind == ConstantKind::Null)
        };
        let is_marked = query.module.attributes.text(query.module[body.function].attributes, UNSPLIT).is_some();
        (is_marked || body.order().iter().filter_map(|&id| body.call(id)).any(is_fresh_id)).then_some(body.function)
    });
    for id in unsplit.into_iter().flatten() {
        let others = rewriter.attributes.without(rewriter[id].attributes, |attribute| attribute.is_text(UNSPLIT));
        rewriter[id].attributes =
            rewriter.attributes.with(others, Slot::FUNCTION, Attribute::flag(Attr::Presplitcoroutine));
        rewriter.log.place = Some(id);
        rewriter.log.note();
    }
}

/// Whether `align` is out of place on a type.
type IsStray = fn(&Types, TypeId) -> bool;

fn is_no_pointer(types: &Types, ty: TypeId) -> bool {
    types.address_space(ty).is_none()
}

fn is_pointer_vector(types: &Types, ty: TypeId) -> bool {
    types.address_space(ty).is_some() && types.is_vector(ty)
}

/// `arguments` has the types of a variadic call's further slots.
fn is_stray_slot(query: &Query, slot: Slot, signature: TypeId, arguments: &[Value], is_stray: IsStray) -> bool {
    let function = query.types().signature(signature);
    let ty = match slot.as_parameter() {
        Some(index) => function.parameters.get(index).copied().or_else(|| Some(query.type_of(*arguments.get(index)?))),
        None => (slot == Slot::RESULT).then_some(function.result),
    };
    ty.is_some_and(|ty| is_stray(query.types(), ty))
}

fn has_stray_alignment(
    query: &Query,
    list: Attributes,
    signature: TypeId,
    arguments: &[Value],
    is_stray: IsStray,
) -> bool {
    query.module.attributes.iter(list).any(|(slot, attribute)| {
        attribute.is(Attr::Align) && is_stray_slot(query, slot, signature, arguments, is_stray)
    })
}

fn call_has_stray_alignment(query: &Query, instruction: Instruction, is_stray: IsStray) -> bool {
    instruction.as_call().is_some_and(|(call, parts)| {
        has_stray_alignment(query, call.attributes, call.signature, parts.arguments, is_stray)
    })
}

fn cleaned(query: &Query, list: Attributes, signature: TypeId, arguments: &[Value], is_stray: IsStray) -> Attributes {
    query.module.attributes.edit(list, |slot, set| {
        set.retain(|attribute| {
            !(attribute.is(Attr::Align) && is_stray_slot(query, slot, signature, arguments, is_stray))
        })
    })
}

fn clean_function(rewriter: &mut HeaderRewriter, id: GlobalId, is_stray: IsStray) -> bool {
    rewriter[id].attributes =
        cleaned(&rewriter.query(), rewriter[id].attributes, rewriter[id].value_type, &[], is_stray);
    true
}

fn clean_call(rewriter: &mut Rewriter, id: InstId, is_stray: IsStray) -> Repair {
    let Some((call, parts)) = rewriter.body.call(id) else { return Repair::Declined };
    let attributes = cleaned(&rewriter.query(), call.attributes, call.signature, parts.arguments, is_stray);
    rewriter.body[id].op = Op::Call(Call { attributes, ..call });
    Repair::Changed
}

fn without_alignment_hints(table: &AttributeTable, list: Attributes) -> Attributes {
    table.edit(list, |slot, set| {
        if slot.as_parameter().is_some() && !set.iter().any(|attribute| attribute.is(Attr::Byval)) {
            set.retain(|attribute| !attribute.is(Attr::Align));
        }
    })
}

fn match_tail_callers(rewriter: &mut HeaderRewriter) {
    let callers = rewriter.rewrite_bodies(|rewriter| {
        let table = &rewriter.header().attributes;
        let caller = rewriter.function();
        let slots = (0..rewriter.body.arguments.len()).map(Slot::parameter);
        let alignments = |list: Attributes| slots.clone().map(move |slot| table.number(list, slot, Attr::Align));
        let mut tail_calls = Vec::new();
        for inst in rewriter.body.all_insts_mut() {
            if let Op::Call(call @ Call { form: CallForm::MustTail, .. }) = &mut inst.op {
                tail_calls.push(call);
            }
        }
        if tail_calls.iter().all(|call| alignments(call.attributes).eq(alignments(caller.attributes))) {
            return None;
        }
        for call in tail_calls {
            call.attributes = without_alignment_hints(table, call.attributes);
        }
        rewriter.log.note();
        Some(rewriter.body.function)
    });
    for id in callers.into_iter().flatten() {
        rewriter[id].attributes = without_alignment_hints(&rewriter.attributes, rewriter[id].attributes);
    }
}
