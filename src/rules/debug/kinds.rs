//! Kinds of debug node that the target does not have.

use super::keeps_nodes;
use super::types::{TAG_BASE_TYPE, TAG_TYPEDEF};
use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[Rule {
    id: "debug-node-kinds",
    kind: Syntax,
    applies: other("a kind of debug node that the target lacks"),
    machines: Machines::All,
    treatment: Treatment::Dropped,
    why: "It becomes the nearest older kind, with the fields that the two share: a string or fixed-point type a \
              basic type, a subrange type a typedef, and a common block a namespace.",
    evidence: "LLVMBitCodes.h, `METADATA_STRING_TYPE`",
    hooks: &[Hook::Node {
        kinds: Kinds::DebugWhere(|conversion, kind| {
            kind.layout(if keeps_nodes(conversion) { conversion.node_release() } else { conversion.release }).is_none()
        }),
        when: Named(|_, (_, node)| node.debug_kind().map(Subject::DebugNode)),
        fix: Some(stand_in),
    }],
}];

fn stand_in(rewriter: &mut PoolRewriter, node: Value) -> bool {
    const ENCODING_UNSIGNED: u64 = 0x07;
    let Some(kind) = rewriter.scope().debug_kind(node) else { return false };
    let (older, tag) = match kind {
        DebugKind::StringType | DebugKind::FixedPointType => (DebugKind::BasicType, TAG_BASE_TYPE),
        DebugKind::SubrangeType => (DebugKind::DerivedType, TAG_TYPEDEF),
        DebugKind::GenericSubrange => (DebugKind::Subrange, 0),
        DebugKind::CommonBlock => (DebugKind::Namespace, 0),
        // The rest are left out of the lists and instructions that mention them.
        _ => return false,
    };
    if older.layout(rewriter.conversion.node_release()).is_none() {
        return false;
    }
    let pool = rewriter.pool();
    let replacement = pool.add_debug_node(older, pool.node(node.index()).distinct);
    for &field in kind.schema().numbers {
        pool.set_number(replacement, field, pool.node(node.index()).number(field));
    }
    for &field in kind.schema().references.iter().filter(|_| kind != DebugKind::GenericSubrange) {
        pool.set_reference(replacement, field, pool.node(node.index()).reference(field));
    }
    pool.set_number(replacement, Field::Tag, tag);
    if pool.node(replacement.index()).number(Field::Encoding) == 0 {
        pool.set_number(replacement, Field::Encoding, ENCODING_UNSIGNED);
    }
    pool.replace_with_last_node(node);
    true
}
