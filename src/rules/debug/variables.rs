//! How a global finds its debug variable. Up to 3.9 the variable named the global, or a constant. Since then the global
//! has a `DIGlobalVariableExpression` attached.

use hashbrown::{HashMap, HashSet};

use super::{keeps_nodes, list};
use crate::driver::prelude::*;
use crate::passes::debug::expressions::{self, CONSTU, Expression, STACK_VALUE};

pub static RULES: &[Rule] = &[
    Rule {
        id: "variable-names-global",
        kind: Syntax,
        applies: other("a debug variable that names its global").only_if(|conversion| {
            keeps_nodes(conversion)
                && (conversion.has(Feature::VariableExpressions) || conversion.source.has(Feature::VariableExpressions))
        }),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The global gets an expression attached that names the variable, as in LLVM's own upgrade.",
        evidence: "MetadataLoader.cpp, `upgradeCUVariables`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: attach_expressions }],
    },
    Rule {
        id: "variable-expressions",
        kind: Syntax,
        applies: loses(Feature::VariableExpressions).only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The variable names the global, or its constant value, instead. A location inside a global is dropped.",
        evidence: "MetadataLoader.cpp, `upgradeCUVariables`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: point_variables_at_globals }],
    },
    Rule {
        id: "missing-variable-expressions",
        kind: Verifier,
        applies: other("a global's debug variable without an expression that the target can hold").only_if(
            |conversion| {
                conversion.source.has(Feature::VariableExpressions)
                    && conversion.has(Feature::VariableExpressions)
                    && conversion.changes_release()
            },
        ),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "It gets an empty expression, which LLVM 4 and 5 could leave out. If it had one that the target cannot \
              hold, the variable also loses its global.",
        evidence: "MetadataLoader.cpp, `METADATA_GLOBAL_VAR_EXPR`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: complete_expressions }],
    },
];

/// Snapshots on the way to LLVM 4 attached and listed the variables themselves.
fn lists_bare_variables(header: &Header) -> bool {
    let scope = header.scope();
    let listed = header.named_list("llvm.dbg.cu").iter().flat_map(|&unit| list(scope, unit, Field::Globals)).copied();
    let attached = header.globals.iter().flat_map(|global| &global.attachments).map(|attachment| attachment.node);
    listed.chain(attached).any(|node| scope.debug_kind(node) == Some(DebugKind::GlobalVariable))
}

/// Replaces each entry of each compile unit's list of globals.
fn map_unit_lists(header: &mut Header, map: impl Fn(&mut Header, Value) -> Value) {
    for unit in header.pool.debug_nodes(DebugKind::CompileUnit) {
        let mut seen = HashSet::new();
        let entries = list(header.scope(), unit, Field::Globals).to_vec();
        let entries: Vec<_> =
            entries.into_iter().map(|entry| map(header, entry)).filter(|&entry| seen.insert(entry)).collect();
        if !entries.is_empty() {
            let entries = header.tuple(&entries);
            header.pool.set_reference(unit, Field::Globals, entries);
        }
    }
}

fn pair(header: &mut Header, variable: Value, expression: Option<Value>, release: Release) -> Value {
    let expression = expression.unwrap_or_else(|| Expression::default().build(header, release));
    let pair = header.pool.add_debug_node(DebugKind::GlobalVariableExpression, true);
    header.pool.set_reference(pair, Field::Var, variable);
    header.pool.set_reference(pair, Field::Expr, expression);
    pair
}

/// Each mention of a variable gets a pair of its own, unless there is an expression to share.
fn attach_expressions(rewriter: &mut HeaderRewriter) {
    let release = rewriter.conversion.release;
    let header = &mut *rewriter.header;
    if rewriter.conversion.source.has(Feature::VariableExpressions) && !lists_bare_variables(header) {
        return;
    }
    let kind = header.add_metadata_kind("dbg");
    // Without this flag, every reader discards debug info.
    let is_in_force = header.scope().module_flag("Debug Info Version").is_some();
    let mut shared = HashMap::new();
    for variable in header.pool.debug_nodes(DebugKind::GlobalVariable) {
        let scope = header.scope();
        let named = scope.reference(variable, Field::Variable);
        let global = scope.unwrapped(named).and_then(|value| scope.global_behind(value));
        let expression = match scope.wrapped_unsigned(named) {
            Some(number) => Some(
                Expression { operations: vec![CONSTU, number, STACK_VALUE], fragment: None }.build(header, release),
            ),
            None => Some(named).filter(|&named| scope.debug_kind(named) == Some(DebugKind::Expression)),
        };
        shared.extend(expression.map(|_| (variable, pair(header, variable, expression, release))));
        header.pool.set_reference(variable, Field::Variable, Value::NONE);
        if let Some(global) = global.filter(|&global| is_in_force && header[global].kind == GlobalKind::Variable) {
            header[global].attachments.push(Attachment { kind, node: variable });
        }
        rewriter.log.note();
    }
    let paired = |header: &mut Header, node: Value| match header.scope().debug_kind(node) {
        Some(DebugKind::GlobalVariable) => {
            shared.get(&node).copied().unwrap_or_else(|| pair(header, node, None, release))
        }
        _ => node,
    };
    for id in header.select_globals(|global| !global.attachments.is_empty()) {
        for position in 0..header[id].attachments.len() {
            header[id].attachments[position].node = paired(header, header[id].attachments[position].node);
        }
    }
    map_unit_lists(header, paired);
}

fn operations(scope: Scope<'_>, pair: Value) -> &[u64] {
    scope.node(scope.reference(pair, Field::Expr)).map_or(&[], NodeRef::tail)
}

fn point_variables_at_globals(rewriter: &mut HeaderRewriter) {
    let header = &mut *rewriter.header;
    let variable_of = |header: &Header, pair: Value| header.scope().reference(pair, Field::Var).some();
    for pair in header.pool.debug_nodes(DebugKind::GlobalVariableExpression) {
        if let (Some(variable), &[CONSTU, number, STACK_VALUE]) =
            (variable_of(header, pair), operations(header.scope(), pair))
        {
            let constant = header.wrapped_int(TypeId::I64, number as i64);
            header.pool.set_reference(variable, Field::Variable, constant);
        }
        rewriter.log.note();
    }
    for id in header.select_globals(|global| !global.attachments.is_empty()) {
        for attachment in std::mem::take(&mut header[id].attachments) {
            match variable_of(header, attachment.node) {
                None => header[id].attachments.push(attachment),
                Some(variable) if operations(header.scope(), attachment.node).is_empty() => {
                    let address = header.wrap(id.into());
                    header.pool.set_reference(variable, Field::Variable, address);
                }
                Some(_) => rewriter.log.note_as(
                    Outcome::Dropped,
                    Subject::other("the location of a debug variable that is not a whole global"),
                    1,
                ),
            }
        }
    }
    map_unit_lists(header, |header, entry| variable_of(header, entry).unwrap_or(entry));
}

fn complete_expressions(rewriter: &mut HeaderRewriter) {
    let conversion = rewriter.conversion;
    let mut unlocated = HashSet::new();
    for pair in rewriter.header.pool.debug_nodes(DebugKind::GlobalVariableExpression) {
        match rewriter.scope().node(rewriter.scope().reference(pair, Field::Expr)) {
            Some(expression) if expressions::obstacle(expression, conversion).is_none() => continue,
            Some(_) => _ = unlocated.insert(pair),
            None => {}
        }
        let empty = Expression::default().build(rewriter.header, conversion.release);
        rewriter.header.pool.set_reference(pair, Field::Expr, empty);
        rewriter.log.note();
    }
    for global in rewriter.globals.iter_mut().filter(|_| !unlocated.is_empty()) {
        global.attachments.retain(|attachment| !unlocated.contains(&attachment.node));
    }
}
