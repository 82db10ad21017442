//! The operations of a `DIExpression`. A variable location gets a new expression where it needs one. What is left for
//! other users is settled after the sweep.

use super::keeps_nodes;
use super::marker::Marker;
use crate::driver::prelude::*;
use crate::passes::debug::expressions::{Expression, leads_with_old_deref, obstacle};
use crate::version;

pub static RULES: &[Rule] = &[
    Rule {
        id: "debug-expression-operations",
        kind: Verifier,
        applies: other("a debug expression with an operation that the target lacks")
            .only_if(|conversion| keeps_nodes(conversion) && conversion.is_downgrade()),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The variable's value becomes unknown from there on. `dwarf-operations` in versions/ has those of each \
              release.",
        evidence: "DebugInfoMetadata.cpp, `DIExpression::isValid`",
        hooks: &[
            Hook::Instruction {
                opcodes: &[Opcode::DebugRecord],
                when: If(|query, record| {
                    expression_of(query, record).is_some_and(|own| obstacle(own, query.conversion).is_some())
                }),
                fix: Some(rebuild_silently),
            },
            Hook::BodyPass {
                moment: Moment::AfterSweep,
                run: |rewriter| empty_obstacles(&mut rewriter.editor.body.pool, rewriter.conversion, rewriter.log),
            },
            Hook::Pass {
                stage: Stage::Output,
                run: |rewriter| empty_obstacles(&mut rewriter.header.pool, rewriter.conversion, rewriter.log),
            },
        ],
    },
    Rule {
        id: "debug-expression-versions",
        kind: Meaning,
        applies: about(Feature::LiteralExpressionOperands).only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Up to LLVM 4, `DW_OP_plus` and `DW_OP_minus` had their second operand in the list, and a dereference \
              came first in it though it applied last.",
        evidence: "MetadataLoader.cpp, `upgradeDIExpression`",
        hooks: &[
            Hook::Node {
                kinds: Kinds::Debug(&[DebugKind::Expression]),
                when: Once(|query, (_, own)| is_outdated(query, own) && !leads_with_old_deref(own, query.conversion)),
                fix: Some(encode_in_place),
            },
            Hook::Instruction {
                opcodes: &[Opcode::DebugRecord],
                when: If(|query, record| {
                    query.conversion.changes_release()
                        && expression_of(query, record).is_some_and(|own| is_outdated(query, own))
                }),
                fix: Some(rebuild_silently),
            },
            Hook::BodyPass {
                moment: Moment::AfterSweep,
                run: |rewriter| move_dereferences(&mut rewriter.editor.body.pool, rewriter.conversion),
            },
            Hook::Pass {
                stage: Stage::Output,
                run: |rewriter| move_dereferences(&mut rewriter.header.pool, rewriter.conversion),
            },
        ],
    },
];

#[inline]
fn expression_of<'a>(query: &Query<'a>, record: Instruction) -> Option<NodeRef<'a>> {
    query.node(Marker::of(record)?.expression)
}

#[inline]
fn is_outdated(query: &Query, expression: NodeRef) -> bool {
    expression.number(Field::Version) != query.conversion.node_release().values().expression_version
}

/// What is lost is reported for the expression itself.
fn rebuild_silently(rewriter: &mut Rewriter, id: InstId) -> Repair {
    rewriter.log.silence();
    Marker::edit(rewriter, id, |rewriter, marker| {
        _ = marker.set_expression(rewriter, marker.read_expression(rewriter.scope()))
    })
}

/// One that the target cannot hold stays, for its users to replace.
fn encode_in_place(rewriter: &mut PoolRewriter, node: Value) -> bool {
    let release = rewriter.conversion.node_release();
    let own = rewriter.scope().own_pool().node(node.index());
    let expression = Expression::read(own);
    let encoded = expression.encode(release);
    if encoded.as_ref().is_ok_and(|list| list != own.tail()) {
        rewriter.log.note();
    }
    if encoded.is_ok() {
        expression.store(rewriter.pool(), node, release);
    }
    rewriter.log.silence();
    true
}

fn empty_obstacles(pool: &mut Pool, conversion: &Conversion, log: &mut Log) {
    for node in pool.debug_nodes(DebugKind::Expression) {
        let Some(code) = obstacle(pool.node(node.index()), conversion) else { continue };
        log.note_about(match version::dwarf_operation(code) {
            Some((operation, since)) => {
                Subject::since(format!("a debug expression with `DW_OP_{}`", operation.name), since)
            }
            None => Subject::other(format!("a debug expression with DWARF operation {code:#x}")),
        });
        Expression::read(pool.node(node.index())).without_operations().store(pool, node, conversion.node_release());
    }
}

/// What a leading dereference means depends on who uses it, so these have waited for the variable locations.
fn move_dereferences(pool: &mut Pool, conversion: &Conversion) {
    for node in pool.debug_nodes(DebugKind::Expression) {
        if leads_with_old_deref(pool.node(node.index()), conversion) {
            Expression::read(pool.node(node.index())).store(pool, node, conversion.node_release());
        }
    }
}
