//! The addresses of blocks, which the oldest readers and every `llvm-as` take only in some places.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::{Goal, Log, Subject};
use crate::ir::*;
use crate::version::Feature;

pub fn run(module: &mut Module, goal: &Goal, log: &mut Log) {
    if goal.is_text {
        name_addressed_blocks(module, log);
    }
    if goal.lacks(Feature::BackwardBlockAddresses) && goal.source != goal.release {
        hoist_foreign(module, log);
    }
}

/// `llvm-as` forgets the numbers of a function's blocks at its end, so later functions and metadata need a name.
fn name_addressed_blocks(module: &mut Module, log: &mut Log) {
    let mut addressed = HashMap::<GlobalId, BTreeSet<Value>>::new();
    let mut note = |function: Value, block: Value| {
        addressed.entry(GlobalId(function.index() as u32)).or_default().insert(block);
    };
    if !module.pool.constants.iter().chain(module.bodies.iter().flat_map(|body| &body.pool.constants)).any(is_address) {
        return;
    }
    // Each root comes with the function that it is written in. Variables precede all functions, and metadata follows.
    let last = GlobalId(module.globals.len() as u32);
    let scopes = std::iter::once(module.scope()).chain(module.bodies.iter().map(|body| module.scope_of(body)));
    let mut shared_users = HashMap::<Value, GlobalId>::new();
    for scope in scopes.rev() {
        let pool = scope.own_pool();
        let wrapped = pool.nodes.iter().filter(|node| node.kind == NodeKind::Value).map(|node| (node.operands, last));
        let operands = scope.body.iter().flat_map(|body| body.insts.iter().map(|inst| (inst.operands, body.function)));
        let mut own_users = HashMap::<Value, GlobalId>::new();
        for (roots, user) in wrapped.chain(operands) {
            let mut walk = PostOrder::default();
            for &root in pool.operands(roots) {
                walk.start(root);
                walk.run(|value, edges| {
                    let Some(constant) = scope.constant(value) else { return false };
                    let users = if value.is(Kind::Constant) { &mut shared_users } else { &mut own_users };
                    if users.get(&value).is_some_and(|&known| known >= user) {
                        return false;
                    }
                    users.insert(value, user);
                    match (constant.kind, constant.operands) {
                        (ConstantKind::BlockAddress, &[function, block]) if function < user.into() => {
                            note(function, block)
                        }
                        _ => edges.follow(constant.operands.iter().copied()),
                    }
                    true
                });
            }
        }
    }
    for body in &mut module.bodies {
        let Some(mut blocks) = addressed.remove(&body.function) else { continue };
        body.names.iter().for_each(|(named, _)| _ = blocks.remove(named));
        for block in blocks {
            // A reader renames it if the name is taken.
            body.names.push((block, body.pool.add_bytes(format!("label{}", block.index()).as_bytes())));
            log.rewritten(Subject::other(
                "the address of a block without a name, after its function, in assembly text",
            ));
        }
    }
}

fn is_address(constant: &Constant) -> bool {
    constant.kind == ConstantKind::BlockAddress
}

/// Up to 3.1 a reader fills an address in when it reaches that function. If it is already past it, the address silently
/// stays that of a new variable. The module's own constants come before every function.
fn hoist_foreign(module: &mut Module, log: &mut Log) {
    for Body { function, pool, .. } in &mut module.bodies {
        let mut hoister = Hoister::default();
        let is_foreign = |constant: ConstantRef| {
            constant.kind == ConstantKind::BlockAddress && constant.operands[0] != Value::from(*function)
        };
        log.place = Some(*function);
        for index in (0..pool.constants.len()).filter(|&index| is_foreign(pool.constant(index))) {
            hoister.hoist(&mut module.pool, pool, pool.constant_id(index));
            log.note(Feature::BackwardBlockAddresses);
        }
        pool.values.iter_mut().for_each(|value| *value = hoister.copy_of(*value));
    }
}
