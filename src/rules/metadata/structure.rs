//! Which pool a node may be in, and how a value may appear in one.

use super::attachments::remove;
use crate::driver::prelude::*;
use crate::passes::hoist::hoist_metadata;

pub static RULES: &[Rule] = &[
    Rule {
        id: "function-metadata",
        kind: Syntax,
        applies: lacks(Feature::FunctionMetadata),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "The nodes move to the module. Older readers take only wrapped values inside a function's block.",
        evidence: "ValueEnumerator.cpp, `incorporateFunctionMetadata`",
        hooks: &[Hook::Pass { stage: Stage::Output, run: hoist_metadata }],
    },
    Rule {
        id: "local-tuples",
        kind: Syntax,
        applies: lacks(Feature::LocalTuples),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "A tuple around one value is how that value was passed as metadata, and becomes the value. Any other \
              never meant anything, and becomes empty.",
        evidence: "MetadataLoader.cpp, `METADATA_OLD_FN_NODE`",
        hooks: &[
            Hook::Node {
                kinds: Kinds::Plain(NodeKind::LocalTuple),
                when: Once(|_, _| true),
                fix: Some(unwrap_local_tuple),
            },
            Hook::Node { kinds: Kinds::Plain(NodeKind::LocalTuple), when: Always, fix: None },
            Hook::Attachment {
                kinds: |query, _| query.conversion.source.has(Feature::LocalTuples),
                when: If(|query, attached| query.unwrapped(attached.node).is_some()),
                fix: Some(remove),
            },
        ],
    },
    Rule {
        id: "bare-metadata-arguments",
        kind: Syntax,
        applies: lacks(Feature::UntypedMetadata).called("a value as a metadata argument"),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "Up to LLVM 3.5 a call takes a value as metadata only inside a tuple.",
        evidence: "MetadataLoader.cpp, `METADATA_OLD_FN_NODE`",
        hooks: &[Hook::BodyPass { moment: Moment::AfterSweep, run: wrap_bare_arguments }],
    },
    Rule {
        id: "distinct-nodes",
        kind: Syntax,
        applies: lacks(Feature::DistinctNodes),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "Older releases merge nodes that have the same operands. One that mentions itself stays unique anyway.",
        evidence: "LLVMBitCodes.h, `METADATA_DISTINCT_NODE`",
        hooks: &[Hook::Node {
            kinds: Kinds::Plain(NodeKind::Tuple),
            when: If(|_, (_, node)| node.distinct),
            fix: Some(make_uniqued),
        }],
    },
    Rule {
        id: "named-metadata-names",
        kind: Syntax,
        applies: lacks(Feature::AnyListName).only_if(|conversion| conversion.is_text),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "The assembly of LLVM 2.9 has no escapes in such a name. Its bitcode can hold any.",
        evidence: "LLLexer.cpp, `LexExclaim`",
        hooks: &[Hook::Header {
            stage: Stage::Output,
            when: If(|_, header| !header.named_lists.iter().all(|list| super::is_plain_name(&list.name))),
            fix: None,
        }],
    },
];

fn unwrap_local_tuple(rewriter: &mut PoolRewriter, id: Value) -> bool {
    let pool = rewriter.pool();
    match *pool.node(id.index()).operands {
        // A reader adds the wrapper after its tuple. An earlier node that wraps a value was a tuple itself.
        [only] if pool.owns(only) && only.index() > id.index() && pool.node_kind(only) == NodeKind::Value => {
            pool.overwrite(id, only)
        }
        _ => pool.set_node(id, NodeKind::Tuple, &[]),
    }
    true
}

fn wrap_bare_arguments(rewriter: &mut Rewriter) {
    let Rewriter { editor: Editor { module, body, .. }, log, .. } = rewriter;
    body.edit_insts(|body, id| {
        for position in 0..body.operands(id).len() {
            let operand = body.operands(id)[position];
            if module.scope_of(body).unwrapped(operand).is_some() {
                let tuple = body.pool.add_node(NodeKind::LocalTuple, &[operand]);
                body.set_operand(id, position, tuple);
                log.note();
            }
        }
    });
}

fn make_uniqued(rewriter: &mut PoolRewriter, id: Value) -> bool {
    if rewriter.scope().operands(id).contains(&id) {
        rewriter.log.silence();
    }
    rewriter.pool().set_distinct(id, false);
    true
}
