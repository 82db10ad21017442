//! The addresses of blocks, which the oldest releases read or print wrongly.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::{Goal, Log};
use crate::ir::*;
use crate::version::Feature;

pub fn run(module: &mut Module, goal: &Goal, log: &mut Log) {
    if goal.loses(Feature::UnnamedBlockAddresses) {
        name_addressed_blocks(module, log);
    }
    if goal.lacks(Feature::BackwardBlockAddresses) && goal.source != goal.release {
        hoist_foreign(module, log);
    }
}

/// LLVM 2.9 prints the address of an unnamed block as `<badref>`, which nothing can read back.
fn name_addressed_blocks(module: &mut Module, log: &mut Log) {
    let mut addressed = HashMap::<GlobalId, BTreeSet<Value>>::new();
    for pool in std::iter::once(&module.pool).chain(module.bodies.iter().map(|body| &body.pool)) {
        for constant in pool.constants.iter().filter(|constant| constant.kind == ConstantKind::BlockAddress) {
            if let &[function, block] = pool.operands(constant.operands) {
                addressed.entry(GlobalId(function.index() as u32)).or_default().insert(block);
            }
        }
    }
    for body in &mut module.bodies {
        let Some(mut blocks) = addressed.remove(&body.function) else { continue };
        body.names.iter().for_each(|(named, _)| _ = blocks.remove(named));
        for block in blocks {
            // A reader renames it if the name is taken.
            body.names.push((block, body.pool.add_bytes(format!("label{}", block.index()).as_bytes())));
            log.note(Feature::UnnamedBlockAddresses);
        }
    }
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
