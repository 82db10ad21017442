//! What makes an old optimizer assert.

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "inlined-alignments",
        kind: BackEnd,
        applies: loses(Feature::InlinedAlignedParameters)
            .only_if(|conversion| Intrinsic::from(IntrinsicId::Assume).is_in(conversion.release)),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The inliner of 3.6 and 3.7 looks the argument up among the assumptions of the callee, and asserts on \
              meeting one. `dereferenceable` goes too, since alone it promises the pointee's alignment.",
        evidence: "InlineFunction.cpp, `AddAlignmentAssumptions`",
        hooks: &[Hook::Attributes { when: If(aligns_parameter), fix: Some(drop_alignment) }],
    },
    Rule {
        id: "shrunk-atomic-variables",
        kind: BackEnd,
        applies: loses(Feature::OptimizedAtomicVariables)
            .only_if(|conversion| conversion.has(Feature::AtomicInstructions)),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes `volatile`. An older optimizer turns a variable that only ever has two values into an `i1`, \
              which cannot be accessed atomically.",
        evidence: "GlobalOpt.cpp, `TryToShrinkGlobalToBoolean`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::AtomicLoad, Opcode::AtomicStore],
            when: If(|query, own| {
                own.op.access().is_some_and(|access| !access.volatile) && may_be_local_variable(query, own.operands[0])
            }),
            fix: Some(make_volatile),
        }],
    },
];

fn aligns_parameter(_: &Query, set: &AttributeSet) -> bool {
    set.slot.as_parameter().is_some() && set.has(Attr::Align) && !set.has(Attr::Byval) && !set.has(Attr::Inalloca)
}

fn drop_alignment(_: &Query, set: &mut AttributeSet, _: &mut Log) -> bool {
    set.take(Attr::Dereferenceable);
    set.take(Attr::DereferenceableOrNull);
    set.take(Attr::Align).is_some()
}

/// The optimizer may find out that a computed address is that of one.
fn may_be_local_variable(query: &Query, address: Value) -> bool {
    query.global_behind(address).is_none_or(|variable| query.module[variable].linkage.is_local())
}

fn make_volatile(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let Some(access) = rewriter.body[id].op.access_mut() else { return Repair::Declined };
    access.volatile = true;
    Repair::Changed
}
