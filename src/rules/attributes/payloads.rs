//! Attributes that the target has, but not with this type or number.

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "typed-parameter-attributes",
        kind: Syntax,
        applies: lacks(Feature::TypedInAlloca)
            .or(&[Feature::TypedStructReturn, Feature::TypedByVal])
            .called("a type on `byval`, `sret` or `inalloca`"),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "The type goes. The pointer's own type says the same, and a later reader restores it from that.",
        evidence: "BitcodeReader.cpp, `propagateAttributeTypes`",
        hooks: &[Hook::Attributes {
            when: If(|query, set| overtyped(query, set).is_some()),
            fix: Some(|query, set, _| overtyped(query, set).is_some_and(|kind| set_payload(set, kind, Payload::Flag))),
        }],
    },
    Rule {
        id: "unwind-table-kinds",
        kind: Syntax,
        applies: lacks(Feature::UnwindTableKinds),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The kind goes, and the table is then asynchronous, which serves both.",
        evidence: "CodeGen.h, `UWTableKind`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| set.number(Attr::Uwtable).is_some()),
            fix: Some(|_, set, _| set_payload(set, Attr::Uwtable, Payload::Flag)),
        }],
    },
    Rule {
        id: "plain-uwtable",
        kind: Syntax,
        applies: other("`uwtable` without a kind").only_if(|conversion| conversion.has(Feature::UnwindTableKinds)),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "It becomes asynchronous, as in LLVM's own upgrade.",
        evidence: "CodeGen.h, `UWTableKind`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| set.get(Attr::Uwtable) == Some(&Payload::Flag)),
            fix: Some(|_, set, _| set_payload(set, Attr::Uwtable, Payload::Number(ASYNCHRONOUS))),
        }],
    },
    Rule {
        id: "parameter-alignment",
        kind: Syntax,
        applies: other("an alignment on a parameter above the target's greatest"),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only promises something about the pointer, so the greatest that the target has will do. With `byval` \
              it says where the copy goes, and is refused.",
        evidence: "Attributes.cpp, `addAlignmentAttr`",
        hooks: &[Hook::Attributes {
            when: Named(excessive_alignment),
            fix: Some(|query, set, _| {
                !set.has(Attr::Byval)
                    && set_payload(set, Attr::Align, Payload::Number(greatest_alignment(query.conversion.release)))
            }),
        }],
    },
    Rule {
        id: "large-stack-alignment",
        kind: Syntax,
        applies: lacks(Feature::AttributeGroups).called("a stack alignment above 64"),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "The mask that holds attributes up to LLVM 3.2 has three bits for it.",
        evidence: "BitcodeReader.cpp, `getRawAttributeMask`",
        hooks: &[Hook::Attributes { when: If(|_, set| set.number(Attr::Alignstack) > Some(64)), fix: None }],
    },
    Rule {
        id: "sized-dead-on-return",
        kind: Syntax,
        applies: lacks(Feature::SizedDeadOnReturn)
            .only_if(|conversion| !conversion.lacks_attribute(Attr::DeadOnReturn)),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "Without a size the attribute speaks of all bytes, so it goes unless it meant that.",
        evidence: "LangRef, `dead_on_return`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| set.number(Attr::DeadOnReturn).is_some()),
            fix: Some(remove_size),
        }],
    },
    Rule {
        id: "odd-vscale-range",
        kind: Verifier,
        applies: loses(Feature::AnyScaleRange),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only promises something about the length of vectors.",
        evidence: "Verifier.cpp, `vscale_range`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| set.number(Attr::VscaleRange).is_some_and(has_odd_bound)),
            fix: Some(|_, set, _| set.take(Attr::VscaleRange).is_some()),
        }],
    },
];

const ASYNCHRONOUS: u64 = 2;

fn set_payload(set: &mut AttributeSet, kind: Attr, payload: Payload) -> bool {
    set.set(kind, payload);
    true
}

/// An attribute that has a type, where the target's has none.
fn overtyped(query: &Query, set: &AttributeSet) -> Option<Attr> {
    set.attributes.iter().find_map(|attribute| match *attribute {
        Attribute::Known(kind, Payload::Type(_))
            if kind.typed_by().is_some_and(|feature| query.conversion.lacks(feature)) =>
        {
            Some(kind)
        }
        _ => None,
    })
}

fn greatest_alignment(release: Release) -> u64 {
    1 << release.values().parameter_alignment_log2
}

fn excessive_alignment(query: &Query, set: &AttributeSet) -> Option<Subject> {
    let bytes = set.number(Attr::Align).filter(|&bytes| bytes > greatest_alignment(query.conversion.release))?;
    Some(Subject::since(
        format!("an alignment of {bytes} on a parameter"),
        Release::first(|release| bytes <= greatest_alignment(release)),
    ))
}

fn remove_size(_: &Query, set: &mut AttributeSet, log: &mut Log) -> bool {
    if set.number(Attr::DeadOnReturn) == Some(u64::MAX) {
        log.silence();
        return set_payload(set, Attr::DeadOnReturn, Payload::Flag);
    }
    set.take(Attr::DeadOnReturn).is_some()
}

/// `vscale_range` packs its minimum in the high 32 bits; a maximum of 0 means unbounded.
fn has_odd_bound(bounds: u64) -> bool {
    (bounds >> 32).count_ones() != 1 || (bounds as u32).count_ones() > 1
}
