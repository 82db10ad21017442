//! Operand bundles, which no pass may drop.

use super::assumptions::is_assume;
use crate::driver::prelude::*;
use crate::version;

pub static RULES: &[Rule] = &[
    Rule {
        id: "operand-bundles",
        kind: Syntax,
        applies: lacks(Feature::OperandBundles),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "A bundle is part of what the call does.",
        evidence: "LLVMBitCodes.h, `FUNC_CODE_OPERAND_BUNDLE`",
        hooks: &[Hook::Instruction { opcodes: &[Opcode::CallWithBundles], when: Always, fix: None }],
    },
    Rule {
        id: "later-bundles",
        kind: Meaning,
        applies: other("an operand bundle that the target does not know").only_if(Conversion::is_downgrade),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "The target would read the bundle, and compile the call without it.",
        evidence: "LLVMContext.h, `OB_deopt`",
        hooks: &[Hook::Instruction { opcodes: &[Opcode::CallWithBundles], when: Named(later_bundle), fix: None }],
    },
    Rule {
        id: "metadata-in-bundles",
        kind: Syntax,
        applies: lacks(Feature::MetadataInBundles),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Older records hold only values.",
        evidence: "LLVMBitCodes.h, `OB_METADATA`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::CallWithBundles],
            when: If(|_, call| {
                call.as_call().is_some_and(|(_, parts)| parts.bundle_operands.iter().any(|value| value.is_node()))
            }),
            fix: None,
        }],
    },
    Rule {
        id: "attached-call-functions",
        kind: Verifier,
        applies: lacks(Feature::AttachedFunctions).only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "LLVM 13 wants a number there, which says what to call after the call.",
        evidence: "Verifier.cpp, `verifyAttachedCallBundle`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::CallWithBundles],
            when: If(|query, call| attaches_number(query, call) == Some(false)),
            fix: None,
        }],
    },
    Rule {
        id: "attached-call-numbers",
        kind: Verifier,
        applies: lacks(Feature::AttachedNumbers).only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Since LLVM 14 the bundle names the function to call after the call.",
        evidence: "Verifier.cpp, `verifyAttachedCallBundle`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::CallWithBundles],
            when: If(|query, call| attaches_number(query, call) == Some(true)),
            fix: None,
        }],
    },
    Rule {
        id: "statepoint-bundles",
        kind: Meaning,
        applies: loses(Feature::StatepointBundles),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Older releases accept the bundles, and compile the statepoint without them.",
        evidence: "Statepoints.rst",
        hooks: &[Hook::Call {
            callees: Callees::Intrinsics(&[IntrinsicId::ExperimentalGcStatepoint]),
            when: If(has_state_in_bundles),
            fix: None,
        }],
    },
    Rule {
        id: "statepoint-arguments",
        kind: Verifier,
        applies: loses(Feature::StatepointArguments),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Later releases want the state in operand bundles, which `llvm.experimental.gc.relocate` counts in \
              another way.",
        evidence: "Verifier.cpp, `verifyStatepoint`",
        hooks: &[Hook::Call {
            callees: Callees::Intrinsics(&[IntrinsicId::ExperimentalGcStatepoint]),
            when: If(has_state_in_arguments),
            fix: None,
        }],
    },
];

fn later_bundle(query: &Query, call: Instruction) -> Option<Subject> {
    let (_, parts) = call.as_call().filter(|(_, parts)| !is_assume(query, parts.callee))?;
    parts.bundles().find_map(|(tag, _)| {
        let tag = &query.module.bundle_tags[tag];
        let since = version::bundle_since(tag).filter(|&since| query.conversion.loses_what_came_in(since))?;
        Some(Subject::since(format!("the operand bundle \"{tag}\""), since))
    })
}

/// `None` if the call has no such bundle.
fn attaches_number(query: &Query, call: Instruction) -> Option<bool> {
    let (_, values) =
        call.as_call()?.1.bundles().find(|&(tag, _)| query.module.bundle_tags[tag] == "clang.arc.attachedcall")?;
    Some(values.first().is_some_and(|&value| query.unsigned(value).is_some()))
}

fn has_state_in_bundles(query: &Query, site: &CallSite) -> bool {
    let call = query.body.zip(site.original).and_then(|(body, id)| body.call(id));
    call.is_some_and(|(_, parts)| parts.bundles().any(|(tag, _)| query.module.bundle_tags[tag] != "funclet"))
}

fn has_state_in_arguments(query: &Query, site: &CallSite) -> bool {
    /// Five before the wrapped call's arguments, and after them the counts of two empty lists.
    const OWN_ARGUMENTS: u64 = 7;
    let [_, _, _, wrapped_count, ..] = *site.arguments else { return false };
    query
        .unsigned(wrapped_count)
        .is_some_and(|wrapped| site.arguments.len() as u64 > wrapped.saturating_add(OWN_ARGUMENTS))
}
