//! Tail calls and calling conventions.

use crate::driver::prelude::*;
use crate::version;

pub static RULES: &[Rule] = &[
    Rule {
        id: "musttail",
        kind: Syntax,
        applies: lacks(Feature::MustTail),
        machines: Machines::All,
        treatment: Treatment::RefusedUnlessAllowed(
            "it is a plain call, which uses stack and forwards no variable arguments",
        ),
        why: "A program may rely on the caller's frame being gone, and `tail` does not promise that.",
        evidence: "LLVMBitCodes.h, `CALL_MUSTTAIL`",
        hooks: &[Hook::Instruction { opcodes: &[Opcode::MustTailCall], when: Always, fix: Some(make_plain) }],
    },
    Rule {
        id: "notail",
        kind: Syntax,
        applies: lacks(Feature::NoTail),
        machines: Machines::All,
        treatment: Treatment::RefusedUnlessAllowed("the optimizer may turn the call into a jump"),
        why: "A program may rely on the caller's frame being there.",
        evidence: "LLVMBitCodes.h, `CALL_NOTAIL`",
        hooks: &[Hook::Instruction { opcodes: &[Opcode::NoTailCall], when: Always, fix: Some(make_plain) }],
    },
    Rule {
        id: "calling-conventions",
        kind: Meaning,
        applies: other("a calling convention that the target does not have"),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "The target would pass the arguments in another way, or stop at the number.",
        evidence: "CallingConv.h",
        hooks: &[
            Hook::Global { when: Named(|query, global| missing_convention(query, global.convention)), fix: None },
            Hook::Instruction {
                opcodes: &[Opcode::CallWithConvention],
                when: Named(|query, call| missing_convention(query, call.as_call()?.0.convention)),
                fix: None,
            },
        ],
    },
    Rule {
        id: "kernel-calls",
        kind: Verifier,
        applies: lacks(Feature::KernelCalls),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Only a driver can start a kernel or a shader, and later verifiers say so.",
        evidence: "CallingConv.h, `isCallableCC`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::CallWithConvention],
            when: If(|_, call| call.as_call().is_some_and(|(call, _)| is_entry_point(call.convention))),
            fix: None,
        }],
    },
];

fn make_plain(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let Op::Call(call) = &mut rewriter.body[id].op else { return Repair::Declined };
    call.form = CallForm::Plain;
    Repair::Changed
}

#[inline]
fn missing_convention(query: &Query, number: u16) -> Option<Subject> {
    let fits = |release: Release| u64::from(number) <= release.values().convention_limit;
    if number == 0 {
        return None;
    } else if !fits(query.conversion.release) {
        return Some(Subject::since(format!("calling convention {number}"), Release::first(fits)));
    }
    // A number that the source release had not assigned either means no more there than here.
    let (name, since) = version::convention(number).filter(|&(_, since)| query.conversion.loses_what_came_in(since))?;
    Some(Subject::since(format!("the calling convention `{name}`"), since))
}

fn is_entry_point(convention: u16) -> bool {
    version::convention(convention)
        .is_some_and(|(name, _)| name.ends_with("_kernel") || name.starts_with("amdgpu_") && !name.contains("gfx"))
}
