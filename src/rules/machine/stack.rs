//! Probes and alignment of the stack.

use hashbrown::{HashMap, HashSet};

use super::{add, flag_value, is_function_definition};
use crate::driver::prelude::*;
use crate::expand::{call_intrinsic, do_while, through_memory};
use crate::version::tables::INLINE_STACK_PROBES;

pub static RULES: &[Rule] = &[
    Rule {
        id: "inline-stack-probes",
        kind: BackEnd,
        applies: about(Feature::InlineStackProbes).only_if(loses_probes),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The function touches each page itself, from the top, before it takes a large or variable amount of \
              stack. Without that it could step over the guard page. An older x86 back end would call a function \
              named \"inline-asm\".",
        evidence: "X86ISelLowering.cpp, `hasInlineStackProbe`",
        hooks: &[
            Hook::Body { when: Once(has_unprobed_frame), fix: Some(probe_frame) },
            Hook::Attributes { when: If(|_, set| set.has_text(PROBES, INLINE)), fix: Some(remove_request) },
        ],
    },
    Rule {
        id: "stack-alignment-flag",
        kind: Meaning,
        applies: loses(Feature::StackAlignmentFlag),
        machines: Machines::Only(Arch::X86_FAMILY),
        treatment: Treatment::Rewritten,
        why: "Each function gets `alignstack`, so it aligns its frame itself and assumes nothing of its caller.",
        evidence: "Module.cpp, `getOverrideStackAlignment`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|query, _| alignment(query.scope).is_some()),
            fix: Some(realign),
        }],
    },
];

const PROBES: &str = "probe-stack";
const INLINE: &str = "inline-asm";
const PAGE: u64 = 4096;
/// What a frame may hold without a probe. The rest of the page is left for spills and arguments.
const UNPROBED: u64 = 3 * PAGE / 4;
const ALIGNMENT_FLAG: &str = "override-stack-alignment";

fn loses_probes(conversion: &Conversion) -> bool {
    let arch = conversion.triple.arch();
    INLINE_STACK_PROBES.iter().any(|row| row.machines.contains(&arch) && conversion.loses_what_came_in(row.since))
}

fn remove_request(_: &Query, set: &mut AttributeSet, log: &mut Log) -> bool {
    // Only the functions that needed probes are worth a word.
    log.silence();
    set.take_text(PROBES).is_some()
}

/// Each `alloca` that needs a probe, with the bytes of one of its elements.
fn unprobed(query: &Query, body: &Body) -> Vec<(InstId, u64)> {
    let mut extents = HashMap::new();
    let mut found = Vec::new();
    let mut total = 0u64;
    for (position, (_, insts)) in body.iter_blocks().enumerate() {
        for &id in insts {
            let Op::Alloca(Alloca { ty, align, swift_error: false, in_alloca: false }) = body[id].op else { continue };
            let Some(extent) = query.layout().extent(query.types(), ty, &mut extents) else { continue };
            let count = query.unsigned(body.instruction(id).operand()).filter(|_| position == 0);
            let bytes =
                count.map(|count| extent.size.saturating_mul(count).saturating_add(align.bytes().unwrap_or(1) - 1));
            match bytes.map(|bytes| total.saturating_add(bytes)) {
                Some(sum) if sum <= UNPROBED => total = sum,
                _ => found.push((id, extent.size)),
            }
        }
    }
    found
}

/// Windows' back ends call `__chkstk` unasked. A coroutine's variables move to its own frame, and have to be fixed.
fn has_unprobed_frame(query: &Query, body: &Body) -> bool {
    let attributes = &query.module.attributes;
    let own = query.module[body.function].attributes;
    attributes.text(own, PROBES).is_some_and(|how| how == INLINE)
        && !query.conversion.triple.is_windows()
        && !attributes.has(own, Slot::FUNCTION, Attr::Presplitcoroutine)
        && !unprobed(query, body).is_empty()
}

/// An `alloca` after the loop of probes is outside the first block, and so no part of the fixed frame.
fn probe_frame(rewriter: &mut Rewriter) -> bool {
    let mut pending = unprobed(&rewriter.query(), rewriter.body).into_iter().peekable();
    let mut is_done = true;
    // The fixed frame is what the first block allocates, so that has to come before the first probe ends the block.
    let entry = rewriter.body.iter_blocks().next().map(|(_, insts)| insts.to_vec()).unwrap_or_default();
    let moved: HashSet<_> = pending.clone().map(|(id, ..)| id).collect();
    let is_fixed = |id: &InstId| {
        matches!(rewriter.body[*id].op, Op::Alloca(_))
            && !moved.contains(id)
            && !rewriter.body.instruction(*id).operand().is_computed()
    };
    let fixed: Vec<_> = entry.into_iter().filter(is_fixed).collect();
    let is_kept: HashSet<_> = fixed.iter().copied().collect();
    let mut fixed = fixed.into_iter();
    rewriter.begin();
    while let Some(id) = rewriter.visit() {
        fixed.by_ref().for_each(|slot| rewriter.keep(slot));
        if let Some((_, element)) = pending.next_if(|&(next, ..)| next == id) {
            let count = rewriter.resize(Cast::ZExt, rewriter.body.instruction(id).operand(), TypeId::I64);

            let bytes = rewriter.binary_with(Binary::Mul, count, element as i64);
            is_done &= probe(rewriter, bytes).is_some();
        }
        if !is_kept.contains(&id) {
            rewriter.keep(id);
        }
    }
    rewriter.finish();
    is_done
}

/// Moves the stack pointer down by so many bytes and more, in steps that an unprobed frame leaves room for, and puts it back.
fn probe(rewriter: &mut Rewriter, bytes: Value) -> Option<()> {
    let pointer = rewriter.module.pointer_to(TypeId::I8, 0);
    let top = call_intrinsic(rewriter, IntrinsicId::Stacksave, pointer, &[])?;
    let step = rewriter.int(TypeId::I64, (PAGE / 4) as i64);
    // An optimizer that knew the step could unroll the loop, and merge the pieces into the fixed frame.
    let step = through_memory(rewriter, step);
    let zero = rewriter.null(TypeId::I64);
    do_while(rewriter, zero, |rewriter, done| {
        let alloca = Alloca { ty: TypeId::I8, align: Align::of_bytes(1), in_alloca: false, swift_error: false };
        let piece = rewriter.emit(Op::Alloca(alloca), pointer, &[step]);
        let byte = rewriter.null(TypeId::I8);
        rewriter.store(piece, byte, Access { volatile: true, ..Access::PLAIN });
        let done = rewriter.add(done, step);
        (done, rewriter.compare(Predicate::Uge, done, bytes))
    });
    call_intrinsic(rewriter, IntrinsicId::Stackrestore, TypeId::VOID, &[top]).map(|_| ())
}

fn alignment(scope: Scope) -> Option<u64> {
    flag_value(scope, ALIGNMENT_FLAG).filter(|bytes| bytes.is_power_of_two())
}

fn realign(rewriter: &mut HeaderRewriter) -> bool {
    // The back end takes the stack for aligned to 16, and may spill a vector on that assumption.
    let bytes = alignment(rewriter.scope()).unwrap_or_default().max(16);
    for id in rewriter.select_globals(is_function_definition) {
        if !rewriter.attributes.has(rewriter[id].attributes, Slot::FUNCTION, Attr::Alignstack) {
            add(rewriter, id, Attribute::Known(Attr::Alignstack, Payload::Number(bytes)));
        }
    }
    rewriter.remove_module_flag(ALIGNMENT_FLAG);
    true
}
