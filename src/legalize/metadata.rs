//! The structure of metadata: which pool a node may be in, and how a value may appear in one.

use super::{Goal, Log};
use crate::ir::*;
use crate::version::Feature;

pub fn run(module: &mut Module, goal: &Goal, log: &mut Log) {
    if goal.lacks(Feature::FunctionMetadata) {
        hoist(module);
    }
    if goal.has(Feature::UntypedMetadata) && goal.source.has(Feature::UntypedMetadata) {
        return;
    }
    legalize_nodes(&mut module.pool, goal, log);
    log.edit_bodies(module, goal.workers, |module, body, log, ()| {
        legalize_nodes(&mut body.pool, goal, log);
        // A tuple of local values can have become a bare value, which cannot be attached.
        let mut attachments = std::mem::take(&mut body.inst_attachments);
        attachments.retain(|(_, attachment)| module.scope_of(body).unwrapped(attachment.node).is_none());
        body.inst_attachments = attachments;
        if goal.lacks(Feature::UntypedMetadata) {
            wrap_bare_arguments(&mut Editor::new(module, body));
        }
    });
}

/// Whether assembly can spell the name of a list or of a kind of attachment without escapes.
pub fn is_plain_name(name: &[u8]) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-.".contains(byte);
    name.first().is_some_and(|first| !first.is_ascii_digit()) && name.iter().all(is_plain)
}

/// Moves to the module every node that does not mention an instruction or an argument.
pub fn hoist(module: &mut Module) {
    for body in module.bodies.iter_mut().filter(|body| !body.pool.nodes.is_empty()) {
        let (mut hoister, pool) = (Hoister::default(), &body.pool);
        let must_stay = |node: NodeRef| match node.kind {
            NodeKind::Value => node.operands[0].is_computed(),
            kind => matches!(kind, NodeKind::LocalTuple | NodeKind::ArgumentList),
        };
        let copy = |index| {
            if must_stay(pool.node(index)) {
                pool.node_id(index)
            } else {
                hoister.hoist(&mut module.pool, pool, pool.node_id(index))
            }
        };
        let copies: Vec<_> = (0..pool.nodes.len()).map(copy).collect();
        body.values_mut().filter(|value| value.is(Kind::LocalNode)).for_each(|value| *value = copies[value.index()]);
        // Nothing uses the originals now. Emptied, they cost a second hoisting nothing, and no pass counts them twice.
        for (node, _) in body.pool.nodes.iter_mut().zip(copies).filter(|(_, copy)| copy.is(Kind::Node)) {
            *node = Node {
                kind: NodeKind::ArgumentList,
                distinct: false,
                data: Span::default(),
                operands: Span::default(),
            };
        }
    }
}

fn legalize_nodes(pool: &mut Pool, goal: &Goal, log: &mut Log) {
    for index in 0..pool.nodes.len() {
        let node = pool.node(index);
        if node.kind == NodeKind::LocalTuple && goal.lacks(Feature::LocalTuples) {
            // Only a tuple around a single value ever meant something: it is how a value was passed as metadata.
            let wrapped = match *node.operands {
                [only]
                    if pool.owns(only) && only.index() > index && pool.nodes[only.index()].kind == NodeKind::Value =>
                {
                    pool.nodes[only.index()]
                }
                _ => Node { kind: NodeKind::Tuple, distinct: false, data: Span::default(), operands: Span::default() },
            };
            pool.nodes[index] = wrapped;
            log.note(Feature::LocalTuples);
        } else if node.kind == NodeKind::Tuple && node.distinct && goal.lacks(Feature::DistinctNodes) {
            // A node that mentions itself stays unique without being told to.
            if !node.operands.contains(&pool.node_id(index)) {
                log.note(Feature::DistinctNodes);
            }
            pool.nodes[index].distinct = false;
        }
    }
}

/// Up to 3.5 a call takes a value as metadata only inside a tuple.
fn wrap_bare_arguments(editor: &mut Editor) {
    for position in 0..editor.body.order.len() {
        for place in editor.body[editor.body.order[position]].operands.range() {
            let operand = editor.body.pool.values[place];
            if editor.scope().unwrapped(operand).is_some() {
                editor.body.pool.values[place] = editor.pool().add_node(NodeKind::LocalTuple, &[operand]);
            }
        }
    }
}
