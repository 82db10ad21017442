//! Debug info. Its nodes are brought to the target's schema here; its variable locations are instructions, and
//! [`markers`] rewrites them during the lowering sweep.

mod calls;
pub mod expressions;
mod fields;
mod kinds;
pub mod markers;
pub mod strip;
mod units;
mod variables;

use super::{Goal, Log};
use crate::ir::{Build, Editor, Module, NodeKind, Value};
use crate::version::{Feature, Release};

pub fn run(module: &mut Module, goal: &Goal, log: &mut Log) {
    let tuple_layout = |release: Release| release.values().tuple_debug_layout;
    let is_in_tuples = tuple_layout(*module.origin.releases.start()) != 0;
    let sources = || Release::all().filter(|release| module.origin.releases.contains(release));
    if is_in_tuples && sources().any(|source| tuple_layout(source) == tuple_layout(goal.release)) {
        return;
    }
    if is_in_tuples
        || goal.lacks(Feature::DebugNodes)
        || goal.gains(Feature::SubprogramUnits) && units::has_orphans(module)
    {
        return strip::run(module, goal, log);
    }
    // This runs for a module's own release too: a snapshot or a vendor's build may have written older layouts.
    if goal.lacks(Feature::FunctionMetadata) || goal.source.lacks(Feature::FunctionMetadata) {
        // What changed between these releases is how nodes list each other, which is simpler with all in one pool.
        super::metadata::hoist(module);
    }
    units::run(module, goal, log);
    variables::run(module, goal, log);
    if goal.loses(Feature::UnlocatedInlinableCalls) {
        calls::locate_inlinable(module, goal, log);
    }

    let plan = fields::Plan::new(goal);
    let fallback_file = units::first_file(module);
    nodes(module, &plan, fallback_file, goal, log);
    log.edit_bodies(module, goal.workers, |module, body, log, ()| {
        nodes(&mut Editor::new(module, body), &plan, fallback_file, goal, log)
    });
    strip::assignment_ids(module, goal, log);
}

/// Legalizes each node of one pool.
fn nodes(builder: &mut impl Build, plan: &fields::Plan, fallback_file: Value, goal: &Goal, log: &mut Log) {
    let mut constants = fields::Constants::new();
    for index in 0..builder.pool().nodes.len() {
        if let NodeKind::Debug(kind) = builder.pool().nodes[index].kind {
            let node = builder.pool().node_id(index);
            let kind = kinds::legalize(builder, node, kind, fallback_file, goal, log);
            plan.apply(builder, node, kind, &mut constants, log);
        }
    }
}
