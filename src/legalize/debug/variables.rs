//! How a global finds its debug variable. Up to 3.9 the variable named the global, or a constant. Since then the
//! global has a `DIGlobalVariableExpression` attached.

use hashbrown::HashMap;

use super::expressions::{self, CONSTU, Expression, STACK_VALUE};
use crate::ir::*;
use crate::legalize::{Goal, Log, Subject};
use crate::version::{DebugKind, Feature, Field};

pub fn run(module: &mut Module, goal: &Goal, log: &mut Log) {
    if goal.has(Feature::VariableExpressions)
        && (goal.gains(Feature::VariableExpressions) || lists_bare_variables(module))
    {
        attach_expressions(module, goal, log);
    } else if goal.loses(Feature::VariableExpressions) {
        if lists_bare_variables(module) {
            attach_expressions(module, goal, log);
        }
        point_variables_at_globals(module, log);
    } else if goal.has(Feature::VariableExpressions) && goal.source != goal.release {
        complete_expressions(module, goal);
    }
}

/// Snapshots on the way to LLVM 4 attached and listed the variables themselves.
fn lists_bare_variables(module: &Module) -> bool {
    let scope = module.scope();
    let listed = module
        .named_list("llvm.dbg.cu")
        .iter()
        .flat_map(|&unit| scope.tuple(scope.reference(unit, Field::Globals)))
        .copied();
    let attached = module.globals.iter().flat_map(|global| &global.attachments).map(|attachment| attachment.node);
    listed.chain(attached).any(|node| scope.debug_kind(node) == Some(DebugKind::GlobalVariable))
}

/// Replaces each entry of each compile unit's list of globals.
fn map_unit_lists(module: &mut Module, map: impl Fn(&mut Module, Value) -> Value) {
    for unit in module.pool.debug_nodes(DebugKind::CompileUnit) {
        let (scope, mut seen) = (module.scope(), hashbrown::HashSet::new());
        let entries =
            scope.tuple(scope.reference(unit, Field::Globals)).to_vec().into_iter().map(|entry| map(module, entry));
        let entries: Vec<_> = entries.filter(|&entry| seen.insert(entry)).collect();
        if !entries.is_empty() {
            let list = module.tuple(&entries);
            module.pool.set_reference(unit, Field::Globals, list);
        }
    }
}

fn pair(module: &mut Module, variable: Value, expression: Option<Value>, goal: &Goal) -> Value {
    let expression = expression.unwrap_or_else(|| Expression::default().build(module, goal.release));
    let pair = module.pool.add_debug_node(DebugKind::GlobalVariableExpression, true);
    module.pool.set_reference(pair, Field::Var, variable);
    module.pool.set_reference(pair, Field::Expr, expression);
    pair
}

/// As in LLVM's own upgrade, each mention of a variable gets a pair of its own, unless there is an expression to share.
fn attach_expressions(module: &mut Module, goal: &Goal, log: &mut Log) {
    let (kind, mut shared) = (module.add_metadata_kind("dbg"), HashMap::new());
    // Without this flag, every reader discards debug info.
    let is_in_force = module.scope().module_flag("Debug Info Version").is_some();
    for variable in module.pool.debug_nodes(DebugKind::GlobalVariable) {
        let (scope, named) = (module.scope(), module.scope().reference(variable, Field::Variable));
        let global = scope.unwrapped(named).and_then(|value| scope.global_behind(value));
        let expression = match scope.wrapped_unsigned(named) {
            Some(number) => Some(
                Expression { operations: vec![CONSTU, number, STACK_VALUE], fragment: None }
                    .build(module, goal.release),
            ),
            None => Some(named).filter(|&named| scope.debug_kind(named) == Some(DebugKind::Expression)),
        };
        shared.extend(expression.map(|_| (variable, pair(module, variable, expression, goal))));
        module.pool.set_reference(variable, Field::Variable, Value::NONE);
        if let Some(global) = global.filter(|&global| is_in_force && module[global].kind == GlobalKind::Variable) {
            module[global].attachments.push(Attachment { kind, node: variable });
        }
        log.rewritten(Subject::other("a debug variable that names its global"));
    }
    let paired = |module: &mut Module, node: Value| match module.scope().debug_kind(node) {
        Some(DebugKind::GlobalVariable) => shared.get(&node).copied().unwrap_or_else(|| pair(module, node, None, goal)),
        _ => node,
    };
    for id in module.select_globals(|global| !global.attachments.is_empty()) {
        for position in 0..module[id].attachments.len() {
            let node = module[id].attachments[position].node;
            module[id].attachments[position].node = paired(module, node);
        }
    }
    map_unit_lists(module, paired);
}

fn point_variables_at_globals(module: &mut Module, log: &mut Log) {
    let variable_of = |module: &Module, pair: Value| module.scope().reference(pair, Field::Var);
    for pair in module.pool.debug_nodes(DebugKind::GlobalVariableExpression) {
        let (scope, variable) = (module.scope(), variable_of(module, pair));
        if let Some(&[CONSTU, number, STACK_VALUE]) =
            scope.node(scope.reference(pair, Field::Expr)).map(NodeRef::tail).filter(|_| variable.is_some())
        {
            let constant = module.wrapped_int(TypeId::I64, number as i64);
            module.pool.set_reference(variable, Field::Variable, constant);
        }
        log.note(Feature::VariableExpressions);
    }
    for id in module.select_globals(|global| !global.attachments.is_empty()) {
        for attachment in std::mem::take(&mut module[id].attachments) {
            let (scope, variable) = (module.scope(), variable_of(module, attachment.node));
            if variable.is_none() {
                module[id].attachments.push(attachment);
            } else if scope
                .node(scope.reference(attachment.node, Field::Expr))
                .is_none_or(|expression| expression.tail().is_empty())
            {
                let address = module.wrap(id.into());
                module.pool.set_reference(variable, Field::Variable, address);
            } else {
                log.dropped(Subject::other("the location of a debug variable that is not a whole global"));
            }
        }
    }
    map_unit_lists(module, |module, entry| variable_of(module, entry).some().unwrap_or(entry));
}

/// LLVM 4 and 5 could leave the expression out. One that the target cannot hold leaves the variable without a location.
fn complete_expressions(module: &mut Module, goal: &Goal) {
    let mut unlocated = hashbrown::HashSet::new();
    for pair in module.pool.debug_nodes(DebugKind::GlobalVariableExpression) {
        let expression = module.scope().node(module.scope().reference(pair, Field::Expr));
        if expression.and_then(|expression| expressions::obstacle(expression, goal)).is_some() {
            unlocated.insert(pair);
        } else if expression.is_some() {
            continue;
        }
        let empty = Expression::default().build(module, goal.release);
        module.pool.set_reference(pair, Field::Expr, empty);
    }
    if !unlocated.is_empty() {
        module
            .globals
            .iter_mut()
            .for_each(|global| global.attachments.retain(|attachment| !unlocated.contains(&attachment.node)));
    }
}
