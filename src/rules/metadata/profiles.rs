//! What profiles and pragmas tell the optimizer: `!prof`, `!memprof` and the hints of loops.

use super::attachments::remove;
use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "unknown-profile-kinds",
        kind: Verifier,
        applies: loses(Feature::AnyProfileKind),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "No pass reads it, and later verifiers reject it.",
        evidence: "Verifier.cpp, `visitProfMetadata`",
        hooks: &[Hook::Attachment {
            kinds: |_, name| name == b"prof",
            when: If(|query, attached| {
                !query.tuple(attached.node).is_empty() && !KINDS.iter().any(|kind| says(query, attached, 0, kind))
            }),
            fix: Some(remove),
        }],
    },
    Rule {
        id: "unknown-branch-weights",
        kind: Verifier,
        applies: lacks(Feature::UnknownWeights).only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It says no more than its absence does.",
        evidence: "ProfDataUtils.cpp, `UnknownBranchWeightsMarker`",
        hooks: &[Hook::Attachment {
            kinds: |_, name| name == b"prof",
            when: If(|query, attached| says(query, attached, 0, "unknown")),
            fix: Some(remove),
        }],
    },
    Rule {
        id: "synthetic-entry-counts",
        kind: Verifier,
        applies: lacks(Feature::SyntheticEntryCounts).only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It is an estimate for the optimizer, and older verifiers allow only a measured count.",
        evidence: "Verifier.cpp, `verifyFunctionMetadata`",
        hooks: &[Hook::Attachment {
            kinds: |_, name| name == b"prof",
            when: If(|query, attached| says(query, attached, 0, "synthetic_function_entry_count")),
            fix: Some(remove),
        }],
    },
    Rule {
        id: "entry-count-imports",
        kind: Verifier,
        applies: lacks(Feature::EntryCountImports).only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The count stays. The list after it only tells ThinLTO what to import.",
        evidence: "Verifier.cpp, `verifyFunctionMetadata`",
        hooks: &[Hook::Attachment {
            kinds: |_, name| name == b"prof",
            when: If(|query, attached| {
                says(query, attached, 0, "function_entry_count") && query.tuple(attached.node).len() > 2
            }),
            fix: Some(|rewriter, attached| Repair::Replaced(first_two(rewriter, attached.node))),
        }],
    },
    Rule {
        id: "expected-branch-weights",
        kind: Verifier,
        applies: lacks(Feature::ExpectedWeights).only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The weights stay. The word \"expected\" before them only serves a diagnostic.",
        evidence: "ProfDataUtils.cpp, `hasBranchWeightOrigin`",
        hooks: &[Hook::Attachment {
            kinds: |_, name| name == b"prof",
            when: If(|query, attached| says(query, attached, 1, "expected")),
            fix: Some(remove_origin),
        }],
    },
    Rule {
        id: "memory-profile-details",
        kind: Verifier,
        applies: other("the sizes and tags in `!memprof`").only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "Each context keeps its stack and its verdict. What may follow them has changed with nearly every \
              release.",
        evidence: "Verifier.cpp, `visitMemProfMetadata`",
        hooks: &[Hook::Attachment {
            kinds: |_, name| name == b"memprof",
            when: If(|query, attached| {
                query.tuple(attached.node).iter().any(|&context| query.tuple(context).len() > 2)
            }),
            fix: Some(shorten_contexts),
        }],
    },
    Rule {
        id: "vectorizer-hints",
        kind: Meaning,
        applies: loses(Feature::VectorizerHints).only_if(Conversion::is_upgrade),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It gets its later name. A reader renames only the strings in the records of that time.",
        evidence: "AutoUpgrade.cpp, `upgradeLoopTag`",
        hooks: &[Hook::Node {
            kinds: Kinds::Plain(NodeKind::String),
            when: If(|_, (_, string)| string.text().starts_with(OLD_HINTS)),
            fix: Some(rename_loop_hint),
        }],
    },
];

const KINDS: [&str; 4] = ["branch_weights", "VP", "function_entry_count", "synthetic_function_entry_count"];
const OLD_HINTS: &[u8] = b"llvm.vectorizer.";

#[inline]
fn says(query: &Query, attached: Attached, position: usize, text: &str) -> bool {
    query.tuple(attached.node).get(position).and_then(|&operand| query.string(operand)).is_some_and(|own| own == text)
}

fn first_two(rewriter: &mut PoolRewriter, tuple: Value) -> Value {
    let operands: Vec<_> = rewriter.scope().tuple(tuple).iter().copied().take(2).collect();
    rewriter.tuple(&operands)
}

fn remove_origin(rewriter: &mut PoolRewriter, attached: Attached) -> Repair {
    let mut operands = rewriter.scope().tuple(attached.node).to_vec();
    operands.remove(1);
    Repair::Replaced(rewriter.tuple(&operands))
}

fn shorten_contexts(rewriter: &mut PoolRewriter, attached: Attached) -> Repair {
    let mut contexts = rewriter.scope().tuple(attached.node).to_vec();
    for context in &mut contexts {
        *context = first_two(rewriter, *context);
    }
    Repair::Replaced(rewriter.tuple(&contexts))
}

fn rename_loop_hint(rewriter: &mut PoolRewriter, node: Value) -> bool {
    let name = match rewriter.scope().string(node).and_then(|text| text.strip_prefix(OLD_HINTS)) {
        Some(b"unroll") => b"llvm.loop.interleave.count".to_vec(),
        Some(hint) => [b"llvm.loop.vectorize.", hint].concat(),
        None => return false,
    };
    rewriter.pool().set_string(node, &name);
    true
}
