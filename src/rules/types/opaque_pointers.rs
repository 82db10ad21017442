//! What happens to pointers first. They become opaque before all else and typed last, so that the rules in between
//! rarely need a cast.

use crate::driver::prelude::*;
use crate::passes::pointer_vectors;
use crate::passes::pointers::make_opaque;

pub static RULES: &[Rule] = &[
    Rule {
        id: "typed-pointers",
        kind: Syntax,
        applies: lacks(Feature::TypedPointers),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Every pointer becomes `ptr`. Where a pointee is part of what a call means, `elementtype` keeps it.",
        evidence: "OpaquePointers.rst",
        hooks: &[
            Hook::Header {
                stage: Stage::Input,
                when: Once(|_, header| header.typed_pointers),
                fix: Some(forget_pointees),
            },
            Hook::Type { when: If(|query, ty| matches!(query.types()[ty], Type::Pointer { pointee: Some(_), .. })) },
        ],
    },
    Rule {
        id: "replaced-pointees",
        kind: Syntax,
        applies: other("typed pointers").only_if(|conversion| conversion.has(Feature::TypedPointers)),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The pointees are forgotten if opaque pointers were asked for. They are also forgotten, and inferred \
              afresh, if one is in a cycle without a struct or in a vector that the target cannot have.",
        evidence: "OpaquePointers.rst",
        hooks: &[Hook::Header { stage: Stage::Input, when: Once(has_unwanted_pointees), fix: Some(forget_pointees) }],
    },
];

fn has_unwanted_pointees(query: &Query, header: &Header) -> bool {
    let conversion = query.conversion;
    header.typed_pointers
        && (!conversion.typed_pointers
            || header.has_structless_cycles && conversion.has(Feature::IdentifiedStructs)
            || conversion.changes_release() && pointer_vectors::are_needed(header, conversion))
}

fn forget_pointees(rewriter: &mut HeaderRewriter) -> bool {
    make_opaque(rewriter);
    true
}
