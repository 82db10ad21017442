//! Module flags, and the named metadata that took over from one of them.

use super::{Goal, Log, Subject};
use crate::ir::{Build, Module, TypeId, Value};
use crate::version::{Feature, Release};

pub const FLAGS: &str = "llvm.module.flags";
const LINKER_OPTIONS: &str = "llvm.linker.options";

// How the linker merges two values of a flag.
const ERROR: u64 = 1;
const WARNING: u64 = 2;
const APPEND_UNIQUE: u64 = 6;
const MAX: u64 = 7;
const MIN: u64 = 8;

pub fn run(module: &mut Module, goal: &Goal, log: &mut Log) {
    if goal.loses(Feature::LinkerOptionsList) && !module.named_list(LINKER_OPTIONS).is_empty() {
        let options = module.named_list(LINKER_OPTIONS).to_vec();
        module.named_lists.retain(|list| list.name != LINKER_OPTIONS);
        if module.scope().module_flag("Linker Options").is_none() {
            let flag = [
                module.wrapped_int(TypeId::I32, APPEND_UNIQUE as i64),
                module.string("Linker Options"),
                module.tuple(&options),
            ];
            let flag = module.tuple(&flag);
            module.named_list_mut(FLAGS).push(flag);
        }
        log.note(Feature::LinkerOptionsList);
    }
    if goal.loses(Feature::ProfiledCasts) {
        drop_profile_with_casts(module, log);
    }
    for (position, flag) in module.named_list(FLAGS).to_vec().into_iter().enumerate() {
        if let Some(older) = with_known_behaviour(module, flag, goal, log) {
            module.named_list_mut(FLAGS)[position] = older;
        }
    }
}

/// Each edge is a caller, a callee and a count. Linking leaves a cast where two modules disagree on a type.
fn drop_profile_with_casts(module: &mut Module, log: &mut Log) {
    let scope = module.scope();
    let Some(profile) = scope.module_flag("CG Profile") else { return };
    let mut ends = scope.tuple(profile[2]).iter().flat_map(|&edge| scope.tuple(edge).iter().take(2));
    if ends.any(|&end| scope.unwrapped(end).is_some_and(|function| function.global().is_none())) {
        let others = module.named_list(FLAGS).iter().copied().filter(|&flag| scope.tuple(flag) != profile).collect();
        *module.named_list_mut(FLAGS) = others;
        log.note(Feature::ProfiledCasts);
    }
}

/// The flag with the behaviour that the target's own front ends gave it, if its own is too new.
fn with_known_behaviour(module: &mut Module, flag: Value, goal: &Goal, log: &mut Log) -> Option<Value> {
    let (scope, newest) = (module.scope(), goal.release.values().module_flag_behaviours);
    let &[behaviour, name, value] = scope.tuple(flag) else { return None };
    let behaviour = scope
        .wrapped_unsigned(behaviour)
        .filter(|&behaviour| behaviour > newest && (MAX..=MIN).contains(&behaviour))?;
    let replacement = match &**scope.string(name)? {
        b"PIC Level" if newest >= MAX => MAX,
        b"Dwarf Version" => WARNING,
        _ => ERROR,
    };
    let since = Release::first(|release| release.values().module_flag_behaviours >= behaviour);
    log.rewritten(Subject::Other(
        if behaviour == MAX { "the module flag behaviour `Max`" } else { "the module flag behaviour `Min`" }.into(),
        since,
    ));
    let behaviour = module.wrapped_int(TypeId::I32, replacement as i64);
    Some(module.tuple(&[behaviour, name, value]))
}
