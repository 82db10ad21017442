//! `llvm.global_ctors` and `llvm.global_dtors`, whose entries gained a third field in LLVM 3.5.

use crate::driver::prelude::*;
use crate::passes::structors::{self, TABLES};

pub static RULES: &[Rule] = &[
    Rule {
        id: "structor-data",
        kind: Verifier,
        applies: lacks(Feature::StructorData),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The third field goes. It ties an entry to a comdat, and these releases have none.",
        evidence: "Verifier.cpp, `visitGlobalVariable`",
        hooks: &[Hook::Global {
            when: If(|query, global| field_count(query, global) == Some(3)),
            fix: Some(remove_field),
        }],
    },
    Rule {
        id: "short-structors",
        kind: Verifier,
        applies: lacks(Feature::ShortStructors),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Each entry gets a null third field, as in LLVM's own upgrade.",
        evidence: "AutoUpgrade.cpp, `UpgradeGlobalVariable`",
        hooks: &[Hook::Global {
            when: If(|query, global| field_count(query, global) == Some(2)),
            fix: Some(add_field),
        }],
    },
    Rule {
        id: "unlisted-structors",
        kind: Syntax,
        applies: other("a huge table of constructors or destructors with no list of entries"),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "`zeroinitializer` can stand for more entries than could be rewritten.",
        evidence: "docs/limits.md",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: Once(|_, header| {
                TABLES
                    .iter()
                    .filter_map(|name| header.global_named(name))
                    .any(|id| structors::is_too_long_to_list(header, id))
            }),
            fix: None,
        }],
    },
];

/// How many fields the entries of a global have, if it is one of the two tables.
#[inline]
fn field_count(query: &Query, global: &Global) -> Option<usize> {
    if !TABLES.iter().any(|name| global.name == *name) {
        return None;
    }
    let Type::Array { element, .. } = query.types()[global.value_type] else { return None };
    Some(query.types().as_struct(element)?.fields.len())
}

fn remove_field(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    let Some((fields, entries)) = structors::read(rewriter.header, id) else { return false };
    structors::write(rewriter.header, id, &fields[..2], &entries);
    true
}

fn add_field(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    let Some((mut fields, mut entries)) = structors::read(rewriter.header, id) else { return false };
    let data = rewriter.pointer_to(TypeId::I8, 0);
    let no_data = rewriter.null(data);
    fields.push(data);
    for entry in &mut entries {
        entry.push(no_data);
    }
    rewriter[id].is_constant = false;
    structors::write(rewriter.header, id, &fields, &entries);
    true
}
