//! Attributes that another took the place of.

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "null-pointer-string",
        kind: Meaning,
        applies: loses(Feature::NullPointerString).only_if(Conversion::is_upgrade),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes `null_pointer_is_valid`, as in LLVM's own upgrade.",
        evidence: "AutoUpgrade.cpp, `null-pointer-is-valid`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| set.text(NULL_IS_VALID).is_some()),
            fix: Some(upgrade_null_pointer),
        }],
    },
    Rule {
        id: "null-pointer-as-string",
        kind: Syntax,
        applies: lacks_attribute(Attr::NullPointerIsValid, "the `null_pointer_is_valid` attribute")
            .only_if(|conversion| conversion.has(Feature::NullPointerString)),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes the string attribute that came before it.",
        evidence: "AutoUpgrade.cpp, `null-pointer-is-valid`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| set.has(Attr::NullPointerIsValid)),
            fix: Some(|_, set, _| replace(set, Attr::NullPointerIsValid, Attribute::text(NULL_IS_VALID, "true"))),
        }],
    },
    Rule {
        id: "valid-null-pointers",
        kind: Meaning,
        applies: lacks_attribute(Attr::NullPointerIsValid, "a function in which null is a valid address")
            .only_if(|conversion| conversion.lacks(Feature::NullPointerString)),
        machines: Machines::All,
        treatment: Treatment::RefusedUnlessAllowed("the optimizer may take an access to null for unreachable"),
        why: "Up to LLVM 6 nothing keeps the optimizer from deleting a null check after an access.",
        evidence: "Function.cpp, `nullPointerIsDefined`",
        hooks: &[Hook::Attributes {
            when: If(|query, set| {
                set.has(Attr::NullPointerIsValid)
                    || query.conversion.source.has(Feature::NullPointerString) && set.has_text(NULL_IS_VALID, "true")
            }),
            fix: Some(|_, set, _| {
                set.take(Attr::NullPointerIsValid).is_some() | set.take_text(NULL_IS_VALID).is_some()
            }),
        }],
    },
    Rule {
        id: "presplitcoroutine",
        kind: Syntax,
        applies: lacks_attribute(Attr::Presplitcoroutine, "the `presplitcoroutine` attribute"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes the string attribute that came before it.",
        evidence: "Attributes.td, `PresplitCoroutine`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| set.has(Attr::Presplitcoroutine)),
            fix: Some(|_, set, _| replace(set, Attr::Presplitcoroutine, Attribute::text("coroutine.presplit", "0"))),
        }],
    },
    Rule {
        id: "nooutline",
        kind: Syntax,
        applies: lacks_attribute(Attr::Nooutline, "the `nooutline` attribute"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes the string attribute that came before it.",
        evidence: "Attributes.td, `NoOutline`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| set.has(Attr::Nooutline)),
            fix: Some(|_, set, _| replace(set, Attr::Nooutline, Attribute::text("nooutline", ""))),
        }],
    },
    Rule {
        id: "nocapture",
        kind: Syntax,
        applies: lacks_attribute(Attr::Nocapture, "the `nocapture` attribute"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes `captures(none)`, as in LLVM's own upgrade.",
        evidence: "BitcodeReader.cpp, `ATTR_KIND_NO_CAPTURE`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| set.has(Attr::Nocapture)),
            fix: Some(|_, set, _| replace(set, Attr::Nocapture, Attribute::Known(Attr::Captures, Payload::Number(0)))),
        }],
    },
    Rule {
        id: "captures-none",
        kind: Syntax,
        applies: lacks_attribute(Attr::Captures, "`captures(none)`"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes `nocapture`. Any weaker promise is dropped.",
        evidence: "BitcodeReader.cpp, `ATTR_KIND_NO_CAPTURE`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| set.number(Attr::Captures) == Some(0)),
            fix: Some(|_, set, _| replace(set, Attr::Captures, Attribute::flag(Attr::Nocapture))),
        }],
    },
    Rule {
        id: "sspstrong",
        kind: Syntax,
        applies: lacks_attribute(Attr::Sspstrong, "the `sspstrong` attribute"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes `sspreq`, which protects at least as much.",
        evidence: "LangRef, `sspstrong`",
        hooks: &[Hook::Attributes { when: If(|_, set| set.has(Attr::Sspstrong)), fix: Some(require_protector) }],
    },
    Rule {
        id: "elementtype",
        kind: Verifier,
        applies: lacks(Feature::ExplicitAsmTypes)
            .called("the `elementtype` attribute")
            .only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The pointer's own type says the same. LLVM 13 has the attribute, but rejects it on inline assembly.",
        evidence: "LangRef, `elementtype`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| set.has(Attr::Elementtype)),
            fix: Some(|_, set, _| set.take(Attr::Elementtype).is_some()),
        }],
    },
];

const NULL_IS_VALID: &str = "null-pointer-is-valid";

fn replace(set: &mut AttributeSet, old: Attr, new: Attribute) -> bool {
    set.take(old);
    set.push(new);
    true
}

fn upgrade_null_pointer(_: &Query, set: &mut AttributeSet, log: &mut Log) -> bool {
    match set.take_text(NULL_IS_VALID) {
        Some(value) if value == "true" => set.push(Attribute::flag(Attr::NullPointerIsValid)),
        _ => log.silence(),
    }
    true
}

fn require_protector(_: &Query, set: &mut AttributeSet, _: &mut Log) -> bool {
    set.take(Attr::Ssp);
    replace(set, Attr::Sspstrong, Attribute::flag(Attr::Sspreq))
}
