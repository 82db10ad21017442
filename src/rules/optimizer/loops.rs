//! What an older optimizer makes of a loop.

use crate::driver::prelude::*;
use crate::expand::{call_intrinsic, side_effect};

pub static RULES: &[Rule] = &[
    Rule {
        id: "endless-functions",
        kind: Meaning,
        applies: loses(Feature::EndlessFunctions).only_if(|conversion| conversion.target.profile.is_none()),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It starts with `llvm.sideeffect`, or before that with empty assembly. An older optimizer would find \
              that it writes nothing, and delete a call whose result is unused. A function or a loop that is \
              `mustprogress` needs nothing.",
        evidence: "Instruction.cpp, `mayHaveSideEffects`",
        hooks: &[Hook::Body { when: Once(may_run_for_ever), fix: Some(start_with_effect) }],
    },
    Rule {
        id: "no-builtins",
        kind: Meaning,
        applies: loses(Feature::NoBuiltinsAttribute),
        machines: Machines::Where("processors, since a GPU has no such library", |triple| !triple.is_gpu()),
        treatment: Treatment::Rewritten,
        why: "Each loop that stores gets an effect that the optimizer cannot see through, so that it does not become \
              a call of `memset` or `memcpy`. clang has marked \
              the function's calls itself.",
        evidence: "TargetLibraryInfo.h, `no-builtins`",
        hooks: &[Hook::Body { when: Once(forbids_idioms), fix: Some(protect_from_idioms) }],
    },
];

/// The terminators that lead to their own block or an earlier one. Every cycle has one.
fn backward_branches(body: &Body) -> Vec<InstId> {
    if body.blocks().len() == 1 {
        return Vec::new();
    }
    let mut is_seen = vec![false; body.blocks().iter().map(|block| block.index() + 1).max().unwrap_or(0)];
    let mut found = Vec::new();
    for (block, insts) in body.iter_blocks() {
        is_seen[block.index()] = true;
        found.extend(insts.last().filter(|&&last| body.successors(last).any(|next| is_seen[next.index()])));
    }
    found
}

fn must_progress(query: &Query, body: &Body, branch: InstId) -> bool {
    let is_promise = |&property: &Value| {
        query
            .tuple(property)
            .first()
            .and_then(|&name| query.string(name))
            .is_some_and(|name| name == "llvm.loop.mustprogress")
    };
    body.attachments_of(branch).any(|attachment| query.tuple(attachment.node).iter().any(is_promise))
}

fn may_run_for_ever(query: &Query, body: &Body) -> bool {
    let has = |kind: Attr| query.module.attributes.has(query.module[body.function].attributes, Slot::FUNCTION, kind);
    if has(Attr::Mustprogress) || has(Attr::Willreturn) || has(Attr::Naked) {
        return false;
    }
    let calls_itself = |&id: &InstId| body.call(id).is_some_and(|(_, parts)| parts.callee == body.function.into());
    let may_repeat = backward_branches(body).into_iter().any(|branch| !must_progress(query, body, branch))
        || !has(Attr::Norecurse) && body.order().iter().any(calls_itself);
    may_repeat && !starts_with_effect(query, body)
}

/// Whether the first block has something that no optimizer removes.
fn starts_with_effect(query: &Query, body: &Body) -> bool {
    let has_effect = |&id: &InstId| match body.call(id) {
        Some((_, CallParts { callee, .. })) => {
            query.global(callee).is_some_and(|own| own.name == IntrinsicId::Sideeffect.name())
                || query.constant(callee).and_then(ConstantRef::asm).is_some_and(|asm| asm.side_effects)
        }
        None => body[id].op.access().is_some_and(|access| access.volatile),
    };
    body.iter_blocks().next().is_some_and(|(_, insts)| insts.iter().any(has_effect))
}

fn start_with_effect(rewriter: &mut Rewriter) -> bool {
    let mut is_started = false;
    rewriter.begin();
    while let Some(id) = rewriter.visit() {
        // The inliner moves only the `alloca`s that come first into its caller's frame.
        if !is_started && !matches!(rewriter.body[id].op, Op::Alloca(_)) {
            is_started = true;
            match Intrinsic::from(IntrinsicId::Sideeffect).spelling_in(rewriter.conversion.release) {
                Some(intrinsic) => call_intrinsic(rewriter, intrinsic, TypeId::VOID, &[]),
                None => Some(side_effect(rewriter, "")),
            };
        }
        rewriter.keep(id);
    }
    rewriter.finish();
    true
}

fn forbids_idioms(query: &Query, body: &Body) -> bool {
    let attributes = query.module.attributes.at(query.module[body.function].attributes, Slot::FUNCTION);
    let is_forbidding =
        |attribute: &Attribute| matches!(attribute, Attribute::Text(key, _) if key.starts_with(b"no-builtin"));
    attributes.iter().any(is_forbidding)
        && body.iter().any(|(_, inst)| matches!(inst.op, Op::Store(_)))
        && !backward_branches(body).is_empty()
}

fn protect_from_idioms(rewriter: &mut Rewriter) -> bool {
    let mut branches = backward_branches(rewriter.body).into_iter().peekable();
    rewriter.begin();
    while let Some(id) = rewriter.visit() {
        // Nothing may come before a `catchswitch`.
        if branches.next_if_eq(&id).is_some() && !rewriter.body[id].op.is_block_header() {
            side_effect(rewriter, "");
        }
        rewriter.keep(id);
    }
    rewriter.finish();
    true
}
