//! What only the oldest x86 back ends need.

use crate::driver::prelude::*;
use crate::expand::{expand_with, side_effect};

pub static RULES: &[Rule] = &[
    Rule {
        id: "x86-pause",
        kind: Syntax,
        applies: other("`llvm.x86.sse2.pause`")
            .only_if(|conversion| !Intrinsic::from(IntrinsicId::X86Sse2Pause).is_in(conversion.release)),
        machines: Machines::Only(Arch::X86_FAMILY),
        treatment: Treatment::Rewritten,
        why: "It becomes inline assembly, as in the headers of that time.",
        evidence: "IntrinsicsX86.td, `int_x86_sse2_pause`",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(&[IntrinsicId::X86Sse2Pause], |_, _| true),
            when: Always,
            fix: Some(|rewriter, site| expand_with(rewriter, site, |rewriter, _| Some(side_effect(rewriter, "pause")))),
        }],
    },
    Rule {
        id: "duplicated-indirect-branches",
        kind: BackEnd,
        applies: loses(Feature::TailDuplicatedPhis),
        machines: Machines::Only(Arch::X86_FAMILY),
        treatment: Treatment::Rewritten,
        why: "Empty inline assembly makes its block too long to be copied. The back end of LLVM 2.9 copies a short one \
              into its predecessors, and loses the values that it passes to a phi.",
        evidence: "TailDuplication.cpp, `MaxDuplicateCount`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::IndirectBr],
            when: Once(|_, _| true),
            fix: Some(lengthen_block),
        }],
    },
];

fn lengthen_block(rewriter: &mut Rewriter, _: InstId) -> Repair {
    const MAX_DUPLICATE_COUNT: usize = 20;
    for _ in 0..MAX_DUPLICATE_COUNT {
        side_effect(rewriter, "");
    }
    Repair::Changed
}
