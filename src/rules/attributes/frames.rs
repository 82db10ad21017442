//! String attributes about the stack frame.

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "frame-pointer-elimination",
        kind: Meaning,
        applies: loses(Feature::FramePointerElimination),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes \"frame-pointer\", as in LLVM's own upgrade.",
        evidence: "AutoUpgrade.cpp, `no-frame-pointer-elim`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| set.text(KEEP_ALL).or(set.text(KEEP_NON_LEAF)).is_some()),
            fix: Some(upgrade),
        }],
    },
    Rule {
        id: "reserved-frame-pointer",
        kind: Verifier,
        applies: lacks(Feature::ReservedFramePointer),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes \"all\". Keeping the frame pointer in more functions is always allowed.",
        evidence: "CodeGen.h, `FramePointerKind`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| set.has_text(FRAME_POINTER, "reserved")),
            fix: Some(|_, set, _| set_mode(set, "all")),
        }],
    },
    Rule {
        id: "unreserved-frame-pointer",
        kind: Verifier,
        applies: lacks(Feature::UnreservedFramePointer),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes \"non-leaf\", under which leaf functions leave the register alone.",
        evidence: "CodeGen.h, `NonLeafNoReserve`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| set.has_text(FRAME_POINTER, "non-leaf-no-reserve")),
            fix: Some(|_, set, _| set_mode(set, "non-leaf")),
        }],
    },
    Rule {
        id: "frame-pointer",
        kind: Meaning,
        applies: loses(Feature::FramePointer),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes the two attributes that older back ends read.",
        evidence: "AutoUpgrade.cpp, `no-frame-pointer-elim`",
        hooks: &[Hook::Attributes { when: If(|_, set| set.text(FRAME_POINTER).is_some()), fix: Some(downgrade) }],
    },
];

const FRAME_POINTER: &str = "frame-pointer";
const KEEP_ALL: &str = "no-frame-pointer-elim";
const KEEP_NON_LEAF: &str = "no-frame-pointer-elim-non-leaf";

fn set_mode(set: &mut AttributeSet, mode: &str) -> bool {
    set.set_text(FRAME_POINTER, mode);
    true
}

fn upgrade(_: &Query, set: &mut AttributeSet, _: &mut Log) -> bool {
    match (set.take_text(KEEP_ALL), set.take_text(KEEP_NON_LEAF)) {
        (Some(all), _) if all == "true" => set_mode(set, "all"),
        (_, Some(_)) => set_mode(set, "non-leaf"),
        (_, None) => set_mode(set, "none"),
    }
}

fn downgrade(_: &Query, set: &mut AttributeSet, _: &mut Log) -> bool {
    let Some(mode) = set.take_text(FRAME_POINTER) else { return false };
    set.set_text(KEEP_ALL, if mode == "all" { "true" } else { "false" });
    if mode != "none" {
        set.set_text(KEEP_NON_LEAF, "");
    }
    true
}
