//! Attributes that the target does not have, and that no other rule has translated.

use std::sync::LazyLock;

use crate::driver::prelude::*;
use crate::version::tables::SETTINGS;
use crate::version::{Fallback, Holder};

pub static RULES: &[Rule] = &[
    Rule {
        id: "string-attributes",
        kind: Syntax,
        applies: lacks(Feature::StringAttributes),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The masks that hold attributes up to LLVM 3.2 have no room for them.",
        evidence: "LLVMBitCodes.h, `PARAMATTR_GRP_CODE_ENTRY`",
        hooks: &[Hook::Attributes { when: If(|_, set| has_string(set)), fix: Some(|_, set, _| remove_string(set)) }],
    },
    Rule {
        id: "parameter-string-attributes",
        kind: Syntax,
        applies: loses(Feature::ParameterStringAttributes),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "No back end of that time reads one, and its assembly has no way to write one.",
        evidence: "LLParser.cpp, `parseOptionalParamOrReturnAttrs`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| set.slot != Slot::FUNCTION && has_string(set)),
            fix: Some(|_, set, _| remove_string(set)),
        }],
    },
    Rule {
        id: "hint-attributes",
        kind: Syntax,
        applies: other("an attribute that only informs the optimizer"),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The target's reader would reject its code. `attributes.drop` in versions/ lists these.",
        evidence: "BitcodeReader.cpp, `parseAttrKind`",
        hooks: &[Hook::Attributes {
            when: Named(|query, set| missing(query, set, false).map(Subject::Attribute)),
            fix: Some(|query, set, _| missing(query, set, false).and_then(|kind| set.take(kind)).is_some()),
        }],
    },
    Rule {
        id: "hybrid-patchable",
        kind: Syntax,
        applies: other("the `hybrid_patchable` attribute in bitcode").only_if(|conversion| !conversion.is_text),
        machines: Machines::All,
        treatment: Treatment::RefusedUnlessAllowed("the function gets no thunk that x86-64 code could patch"),
        why: "Every release that has it writes it to bitcode, and none can read it back. Assembly text can hold it.",
        evidence: "BitcodeReader.cpp, `getAttrFromCode`",
        hooks: &[Hook::Attributes {
            when: Once(|_, set| set.has(Attr::HybridPatchable)),
            fix: Some(|_, set, _| set.take(Attr::HybridPatchable).is_some()),
        }],
    },
    Rule {
        id: "abi-attributes",
        kind: Syntax,
        applies: other("an attribute that changes how a function is called or compiled"),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "The target has nothing that does the same. `attributes.refuse` in versions/ lists these.",
        evidence: "BitcodeReader.cpp, `parseAttrKind`",
        hooks: &[Hook::Attributes {
            when: Named(|query, set| missing(query, set, true).map(Subject::Attribute)),
            fix: None,
        }],
    },
];

fn is_string(attribute: &Attribute) -> bool {
    matches!(attribute, Attribute::Text(..))
}

fn has_string(set: &AttributeSet) -> bool {
    set.attributes.iter().any(is_string)
}

fn remove_string(set: &mut AttributeSet) -> bool {
    set.attributes.iter().position(is_string).map(|position| set.attributes.remove(position)).is_some()
}

/// Each of those has a rule that `--allow` can name.
fn is_protection(kind: Attr) -> bool {
    static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| {
        SETTINGS.iter().filter(|setting| setting.holder == Holder::Keyword).map(|setting| setting.name).collect()
    });
    NAMES.contains(&kind.name())
}

/// The first attribute that the target lacks, among those that versions/ says to refuse or among the others.
fn missing(query: &Query, set: &AttributeSet, is_refused: bool) -> Option<Attr> {
    set.attributes.iter().find_map(|attribute| match *attribute {
        Attribute::Known(kind, _)
            if query.conversion.lacks_attribute(kind)
                && (kind.fallback() == Fallback::Refuse) == is_refused
                && !is_protection(kind) =>
        {
            Some(kind)
        }
        _ => None,
    })
}
