//! Marks that promise more to an older optimizer than the input did.

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "tail-byval",
        kind: Meaning,
        applies: loses(Feature::TailCallsWithCopies),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The call loses `tail`. At first that promised that the callee reads no variable of its caller, even as \
              a copy, so the stores that fill the argument were deleted.",
        evidence: "BasicAliasAnalysis.cpp, `getModRefInfo`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Call],
            when: If(is_tail_call_with_copy),
            fix: Some(remove_tail),
        }],
    },
    Rule {
        id: "poison-load-metadata",
        kind: Meaning,
        applies: loses(Feature::PoisonLoadMetadata),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "A load that breaks it gives poison, which may go unused. Before LLVM 17 it was undefined behaviour.",
        evidence: "LangRef, `load`",
        hooks: &[Hook::Attachment {
            kinds: |_, name| matches!(name, b"nonnull" | b"range" | b"align"),
            when: Once(lacks_noundef),
            fix: Some(|_, _| Repair::Removed),
        }],
    },
    Rule {
        id: "poison-attributes",
        kind: Meaning,
        applies: loses(Feature::PoisonAttributes),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "A value that breaks it is poison, which may go unused. Before LLVM 12 it was undefined behaviour. \
             ",
        evidence: "LangRef, `nonnull`",
        hooks: &[Hook::Attributes {
            when: Once(|_, set| set.has(Attr::Nonnull) && may_be_poison(set)),
            fix: Some(|_, set, _| set.take(Attr::Nonnull).is_some()),
        }],
    },
    Rule {
        id: "pointee-alignment",
        kind: Meaning,
        applies: loses(Feature::UnalignedDereferenceable)
            .only_if(|conversion| !conversion.lacks_attribute(Attr::Dereferenceable)),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "A parameter gets `align 1`, and anything else loses the mark. An older optimizer takes such a pointer \
              for aligned as its pointee is, and moves an aligned load above the test that guards it.",
        evidence: "Loads.cpp, `isAligned`",
        hooks: &[
            Hook::Attributes { when: If(is_dereferenceable_only), fix: Some(state_alignment) },
            Hook::Attachment {
                kinds: |_, name| name.starts_with(b"dereferenceable"),
                when: Once(|query, attached| lacks_companion(query, attached, "align")),
                fix: Some(|rewriter, _| {
                    rewriter.log.report_as(Outcome::Dropped);
                    Repair::Removed
                }),
            },
        ],
    },
    Rule {
        id: "virtual-function-elimination",
        kind: Meaning,
        applies: gains(
            Feature::UnconditionalSlotRemoval,
            "`!vcall_visibility` without the module flag \"Virtual Function Elim\"",
        ),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "LLVM 10 goes by the attachment alone, and would empty a table that ordinary loads still read.",
        evidence: "GlobalDCE.cpp, `AddVirtualFunctionDependencies`",
        hooks: &[Hook::Attachment {
            kinds: |query, name| name == b"vcall_visibility" && !eliminates_virtual_functions(query),
            when: Always,
            fix: Some(|_, _| Repair::Removed),
        }],
    },
    Rule {
        id: "target-memory",
        kind: Meaning,
        applies: other("the `memory` attribute, for state of the machine").only_if(|conversion| {
            memory_kinds(conversion.source) < 6
                && memory_kinds(conversion.release) >= 6
                && conversion.source.has_attribute(Attr::Memory)
        }),
        machines: Machines::Only(&[Arch::AArch64, Arch::AArch64_32]),
        treatment: Treatment::Rewritten,
        why: "What may touch inaccessible memory may touch the matrix and mode registers too, which were part of it. \
              A reader would take them for untouched.",
        evidence: "ModRef.h, `TargetMem0`",
        hooks: &[Hook::Attributes {
            when: Once(|_, set| effects(set).is_some_and(|own| own.inaccessible != 0)),
            fix: Some(include_target_memory),
        }],
    },
];

fn is_tail_call_with_copy(query: &Query, instruction: Instruction) -> bool {
    matches!(instruction.op, Op::Call(Call { form: CallForm::Tail, attributes, .. })
        if query.module.attributes.iter(attributes).any(|(_, attribute)| attribute.is(Attr::Byval)))
}

fn remove_tail(rewriter: &mut Rewriter, id: InstId) -> Repair {
    if let Op::Call(call) = &mut rewriter.body[id].op {
        call.form = CallForm::Plain;
    }
    Repair::Changed
}

/// Whether it is on a load that does not have the other kind of metadata too.
fn lacks_companion(query: &Query, attached: Attached, name: &str) -> bool {
    let (Owner::Instruction(id), Some(body)) = (attached.owner, query.body) else { return false };
    let is_companion = |other: Attachment| query.module.metadata_kinds[other.kind as usize] == name;
    matches!(body[id].op, Op::Load(_)) && !body.attachments_of(id).any(is_companion)
}

fn lacks_noundef(query: &Query, attached: Attached) -> bool {
    lacks_companion(query, attached, "noundef")
}

/// `dereferenceable` implies `noundef`.
fn may_be_poison(set: &AttributeSet) -> bool {
    !set.has(Attr::Noundef) && !set.has(Attr::Dereferenceable)
}

/// Without `align`, a `byval` argument is aligned as its type is in every release.
fn is_dereferenceable_only(query: &Query, set: &AttributeSet) -> bool {
    // Otherwise `result-alignment` takes it away.
    let may_state_alignment = set.slot != Slot::RESULT || query.conversion.has(Feature::ResultAlignment);
    (set.has(Attr::Dereferenceable) || set.has(Attr::DereferenceableOrNull))
        && !(may_state_alignment && set.has(Attr::Align))
        && !set.has(Attr::Byval)
}

fn state_alignment(_: &Query, set: &mut AttributeSet, log: &mut Log) -> bool {
    if set.slot == Slot::RESULT {
        log.report_as(Outcome::Dropped);
        set.take(Attr::Dereferenceable);
        set.take(Attr::DereferenceableOrNull);
    } else {
        set.push(Attribute::Known(Attr::Align, Payload::Number(1)));
    }
    true
}

fn eliminates_virtual_functions(query: &Query) -> bool {
    let value = query.module_flag("Virtual Function Elim").and_then(|flag| query.wrapped_unsigned(*flag.get(2)?));
    value.is_some_and(|value| value != 0)
}

fn memory_kinds(release: Release) -> u64 {
    release.values().memory_locations
}

fn effects(set: &AttributeSet) -> Option<MemoryEffects> {
    set.number(Attr::Memory).map(MemoryEffects::decode)
}

fn include_target_memory(query: &Query, set: &mut AttributeSet, _: &mut Log) -> bool {
    let Some(own) = effects(set) else { return false };
    let bits = MemoryEffects { target: [own.inaccessible; 2], ..own }.encode(query.conversion.release);
    set.set(Attr::Memory, Payload::Number(bits));
    true
}
