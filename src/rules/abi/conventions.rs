//! Conventions and attributes whose meaning for a call changed.

use super::crosses;
use crate::driver::prelude::*;
use crate::passes::subtarget::{FEATURES, PROCESSOR, Subtarget};

pub static RULES: &[Rule] = &[
    Rule {
        id: "hhvm-conventions",
        kind: Meaning,
        applies: loses(Feature::HhvmConventions),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Their numbers are still read, and compiled as the C convention.",
        evidence: "CallingConv.h, `DUMMY_HHVM`",
        hooks: &[
            Hook::Global { when: If(|_, global| HHVM.contains(&global.convention)), fix: None },
            Hook::Instruction {
                opcodes: &[Opcode::CallWithConvention],
                when: If(|_, own| own.as_call().is_some_and(|(call, _)| HHVM.contains(&call.convention))),
                fix: None,
            },
        ],
    },
    Rule {
        id: "static-chain-register",
        kind: Meaning,
        applies: about(Feature::ChainInX15).only_if(|conversion| crosses(conversion, Feature::ChainInX15)),
        machines: Machines::Only(&[Arch::AArch64]),
        treatment: Treatment::RefusedUnlessAllowed(
            "the chain is in the target's register, so only modules of the target can call the function",
        ),
        why: "It is in `x18` up to LLVM 20, and in `x15` from 21.",
        evidence: "AArch64CallingConvention.td, `CCIfNest`",
        hooks: &[Hook::Global {
            when: Once(|query, global| {
                !global.linkage.is_local()
                    && query.module.attributes.iter(global.attributes).any(|(_, own)| own.is(Attr::Nest))
            }),
            fix: Some(|_, _| true),
        }],
    },
    Rule {
        id: "interrupt-frames",
        kind: Verifier,
        applies: gains(Feature::InterruptFrameCopies, "the frame of an interrupt handler without `byval`"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It gets `byval` with its pointee, which a reader adds only while pointers have one.",
        evidence: "AutoUpgrade.cpp, `X86_INTR`",
        hooks: &[Hook::Global {
            when: Once(|query, global| unmarked_frame(query, global).is_some()),
            fix: Some(mark_frame),
        }],
    },
    Rule {
        id: "fp128-registers",
        kind: Meaning,
        applies: loses(Feature::QuadsWithoutMmx).only_if(|conversion| conversion.has(Feature::StringAttributes)),
        machines: Machines::Only(&[Arch::X86_64]),
        treatment: Treatment::Rewritten,
        why: "The function gets `+mmx`, which every x86-64 processor has. Without it an older back end passes `fp128` \
              in general registers, to the runtime too.",
        evidence: "X86ISelLowering.cpp, `hasMMX`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: enable_mmx }],
    },
];

const HHVM: [u16; 2] = [81, 82];
const X86_INTERRUPT: u16 = 83;

fn unmarked_frame(query: &Query, global: &Global) -> Option<TypeId> {
    if global.convention != X86_INTERRUPT
        || query.module.attributes.has(global.attributes, Slot::parameter(0), Attr::Byval)
    {
        return None;
    }
    query.types().pointee(*query.types().as_function(global.value_type)?.parameters.first()?)
}

fn mark_frame(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    let Some(frame) = unmarked_frame(&rewriter.query(), &rewriter[id]) else { return false };
    let byval = Attribute::Known(Attr::Byval, Payload::Type(frame));
    rewriter[id].attributes = rewriter.attributes.with(rewriter[id].attributes, Slot::parameter(0), byval);
    true
}

fn enable_mmx(rewriter: &mut HeaderRewriter) {
    if !rewriter.types.ids().any(|ty| rewriter.types[ty] == Type::Float(FloatKind::Quad)) {
        return;
    }
    for id in rewriter.select_globals(|global| global.is_function() && !global.is_declaration()) {
        let table = &rewriter.attributes;
        let [processor, features] =
            [PROCESSOR, FEATURES].map(|key| table.text(rewriter[id].attributes, key).unwrap_or_default());
        // Code that turns SSE off, as a kernel does, has no vector register to pass it in.
        let is_settled = |own: Subtarget| own.has("mmx") || !processor.is_empty() && !own.has("sse");
        if Subtarget::new(rewriter.conversion, processor, features).is_none_or(is_settled) {
            continue;
        }
        let list = if features.is_empty() { "+mmx".into() } else { [features.as_ref(), &b",+mmx"[..]].concat().into() };
        let others = table.without(rewriter[id].attributes, |attribute| attribute.is_text(FEATURES));
        let attributes = table.with(others, Slot::FUNCTION, Attribute::Text(FEATURES.into(), list));
        rewriter[id].attributes = attributes;
        rewriter.log.note();
    }
}
