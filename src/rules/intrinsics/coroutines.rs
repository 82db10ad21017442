//! The markers of a coroutine that has yet to be split into its parts.

use super::back_ends::callee;
use super::forms::{call_directly, retarget};
use crate::driver::prelude::*;
use crate::expand::{IntrinsicCall, call_intrinsic, expand_with};
use crate::version::IntrinsicId::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "coroutine-ends",
        kind: Verifier,
        applies: other("the result of `llvm.coro.end`").only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Up to LLVM 21 the end of a coroutine also tells whether it has been resumed. Since then \
              `llvm.coro.is_in_ramp` is asked apart.",
        evidence: "AutoUpgrade.cpp, `coro_is_in_ramp`",
        hooks: &[Hook::Call {
            callees: Callees::IntrinsicsWhere(|query, callee| {
                callee.is_withdrawn(query) && callee.is_among(&[CoroEnd, CoroEndAsync, CoroIsInRamp])
            }),
            when: Named(callee),
            fix: Some(|rewriter, site| expand_with(rewriter, site, split_or_join_end)),
        }],
    },
    Rule {
        id: "await-suspend",
        kind: Syntax,
        applies: other("`llvm.coro.await.suspend.*`").only_if(Conversion::is_downgrade),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a call to the wrapper that it names. Once that runs, another thread may free the frame, so \
              it must not be inlined, which could move its variables there.",
        evidence: "CoroSplit.cpp, `lowerAwaitSuspend`",
        hooks: &[Hook::Call {
            callees: Callees::IntrinsicsWhere(|query, callee| {
                callee.is_withdrawn(query)
                    && callee.is_among(&[CoroAwaitSuspendVoid, CoroAwaitSuspendBool, CoroAwaitSuspendHandle])
            }),
            when: Named(callee),
            fix: Some(call_wrapper),
        }],
    },
];

fn split_or_join_end(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    if call.intrinsic == CoroIsInRamp {
        let is_resumed = preceding_end(rewriter)?;
        return Some(rewriter.not(is_resumed));
    }
    // A copy keeps the bundle that names its funclet.
    let id = call.original.filter(|_| call.ty == TypeId::I1)?;
    let op = rewriter.body[id].op;
    let operands = rewriter.operands_of(id);
    let copy = rewriter.create(op, TypeId::VOID, &operands);
    match call_directly(rewriter, IntrinsicCall { ty: TypeId::VOID, original: Some(copy), ..call.clone() }, false) {
        Repair::Declined => return None,
        Repair::Changed => rewriter.keep(copy),
        Repair::Replaced(_) | Repair::Removed => {}
    }
    let is_in_ramp = call_intrinsic(rewriter, CoroIsInRamp, TypeId::I1, &[])?;
    Some(rewriter.not(is_in_ramp))
}

/// The latest call of this block, if it is to an `llvm.coro.end` with a result.
fn preceding_end(rewriter: &Rewriter) -> Option<Value> {
    let mut in_block = rewriter.body.iter().rev().take_while(|(_, inst)| !inst.op.is_terminator());
    let (id, end) = in_block.find(|(_, inst)| matches!(inst.op, Op::Call(_)))?;
    let declaration = rewriter.scope().constant(rewriter.body.call(id)?.1.callee)?.declaration()?;
    (end.ty == TypeId::I1 && declaration.name == CoroEnd.name()).then_some(id.into())
}

fn call_wrapper(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    // No release with typed pointers had these intrinsics, so the wrapper needs no cast.
    let call = IntrinsicCall::of(rewriter, site)
        .filter(|call| !rewriter.module.typed_pointers && call.is_well_typed(rewriter));
    let (Some(mut call), Some(id), &[awaiter, handle, wrapper]) = (call, site.original, site.arguments.as_slice())
    else {
        return Repair::Declined;
    };
    let table = &rewriter.header().attributes;
    call.arguments.pop();
    call.attributes = table.rearranged(call.attributes, |slot| (slot != Slot::parameter(2)).then_some(slot));
    call.attributes = table.with(call.attributes, Slot::FUNCTION, Attribute::flag(Attr::Noinline));
    let resumes = call.intrinsic == CoroAwaitSuspendHandle;
    let signature =
        rewriter.signature_for(if resumes { rewriter.type_of(handle) } else { call.ty }, &[awaiter, handle]);
    retarget(rewriter, id, &call, wrapper, signature);
    if resumes {
        rewriter.place(id);
        // The first block of an invoke follows the callee and its two arguments.
        let next = site.is_terminator.then(|| rewriter.enter_edge(id, 3));
        if call_intrinsic(rewriter, CoroResume, TypeId::VOID, &[id.into()]).is_none() {
            rewriter.log.refuse(Subject::Intrinsic(call.intrinsic));
        }
        if let Some(next) = next {
            rewriter.branch(next);
        }
    }
    Repair::Changed
}
