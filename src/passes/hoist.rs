//! Moves metadata from the bodies to the header.

use crate::driver::prelude::*;

/// Moves every node that does not mention an instruction or an argument. Notes each body that had one.
pub fn hoist_metadata(rewriter: &mut HeaderRewriter) {
    rewriter.edit_each_body(|header, body, log| {
        let mut hoister = Hoister::default();
        let must_stay = |node: NodeRef| match node.kind {
            NodeKind::Value => node.operands[0].is_computed(),
            kind => matches!(kind, NodeKind::LocalTuple | NodeKind::ArgumentList),
        };
        let copy = |(id, node)| if must_stay(node) { id } else { hoister.hoist(&mut header.pool, &body.pool, id) };
        let copies: Vec<_> = body.pool.nodes().map(copy).collect();
        if !copies.iter().any(|copy| copy.is(Kind::Node)) {
            return;
        }
        for value in body.values_mut() {
            *value = value.looked_up(Kind::LocalNode, &copies);
        }
        // Nothing uses the originals now. Emptied, they cost a second hoisting nothing, and no rule counts them twice.
        for (id, _) in body.pool.node_ids().zip(copies).filter(|(_, copy)| copy.is(Kind::Node)) {
            body.pool.set_node(id, NodeKind::ArgumentList, &[]);
        }
        log.note();
    });
}
