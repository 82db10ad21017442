//! What a consumer needs beyond a release.

mod layout;
mod metal;
mod nvvm;
mod qir;
mod rewriter;
mod spir;

use crate::container::wrapper::Wrapper;
use crate::ir::{Build, Module, StructType, Type, TypeId, Types, Usage, Value};
use crate::legalize::{self, Goal, Guidance, Log, Subject};
use crate::target::{Consumer, Target};
use crate::workers::Workers;
use crate::{Options, Pointers};

/// The steps that a consumer adds to the legalizer's.
trait Profile {
    /// Runs first, on the module as it was read. It may add to the goal's guidance.
    fn prepare(&self, module: &mut Module, goal: &mut Goal, log: &mut Log);

    /// Runs once the module has only operations of the release, including those that the legalizer brought in.
    fn lower(&self, _: &mut Module, _: &Goal, _: &mut Log) {}

    /// Reports what the consumer cannot take in the finished module.
    fn check(&self, _: &Module, _: &Usage, _: &mut Log) {}
}

/// Legalizes a module for the target's release and its consumer.
pub fn legalize(module: &mut Module, options: &Options, workers: Workers, log: &mut Log) -> Usage {
    let mut goal = Goal::new(module, options.target.dialect, options.prefers_typed(), workers);
    goal.source = options.assumed_source.unwrap_or(goal.source);
    goal.is_text = options.text;
    goal.guidance = Guidance::new(module, options.reference.clone(), options.pointers == Pointers::Uniform);
    let profile: &dyn Profile = match options.target.consumer {
        Some(Consumer::Nvvm(cuda)) => &nvvm::Nvvm::new(cuda, module),
        Some(Consumer::Spir { original_qualifiers }) => &spir::Spir { original_qualifiers },
        Some(Consumer::Metal) => &metal::Metal,
        Some(Consumer::Qir) => &qir::Qir,
        Some(Consumer::RenderScript { .. }) | None => return legalize::legalize(module, &goal, log, |_, _| {}),
    };
    profile.prepare(module, &mut goal, log);
    let usage = legalize::legalize(module, &goal, log, |module, log| profile.lower(module, &goal, log));
    profile.check(module, &usage, log);
    usage
}

/// The wrapper for the output, given that of the input.
pub fn wrapper(target: &Target, module: &Module, earlier: Option<Wrapper>) -> Option<Wrapper> {
    match target.consumer {
        Some(Consumer::RenderScript { api }) => Some(Wrapper::for_android(api, earlier)),
        Some(Consumer::Metal) => Some(metal::WRAPPER),
        Some(Consumer::Nvvm(_) | Consumer::Spir { .. } | Consumer::Qir) => None,
        None => earlier.filter(|kept| matches!(kept, Wrapper::Darwin { .. })).or(Wrapper::for_triple(module.target())),
    }
}

/// Code for another machine has that machine's ABI built in, which no rewriting can undo.
fn refuse_triple(module: &Module, expected: &str, log: &mut Log) {
    log.refuse(Subject::other(format!("the triple \"{}\", where {expected} is needed,", module.triple)));
}

/// The struct with this name, or else a new one without a body.
fn named_struct(types: &Types, name: &str) -> TypeId {
    let has_name =
        |&ty: &TypeId| types.as_struct(ty).is_some_and(|own| own.name.as_ref().is_some_and(|own| own == name));
    types.ids().find(has_name).unwrap_or_else(|| {
        let (ty, name) = (types.reserve(), Some(name.into()));
        types.define(ty, Type::Struct(Box::new(StructType { name, opaque: true, ..Default::default() })));
        ty
    })
}

/// Makes each entry of a list of kernels name its function itself. Drivers do not look through a cast.
fn name_functions_directly(module: &mut Module, list: &str, log: &mut Log) {
    for entry in module.named_list(list).to_vec() {
        let (scope, mut operands) = (module.scope(), module.scope().tuple(entry).to_vec());
        let cast = operands.first().and_then(|&first| scope.unwrapped(first)).filter(|value| value.global().is_none());
        if let Some(function) = cast.and_then(|cast| scope.global_behind(cast)) {
            operands[0] = module.wrap(Value::from(function));
            module.pool.set_node_operands(entry, &operands);
            log.rewritten(Subject::other(format!("a cast in `!{list}`")));
        }
    }
}

/// The scalar or vector that OpenCL C and Metal call by a name such as `uint` or `float4`.
fn shading_type(types: &Types, name: &str) -> Option<TypeId> {
    let (scalar, lanes) = name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let scalar = match scalar {
        "char" | "uchar" | "bool" => TypeId::I8,
        "short" | "ushort" => TypeId::I16,
        "int" | "uint" => TypeId::I32,
        "long" | "ulong" => TypeId::I64,
        "half" => TypeId::HALF,
        "float" => TypeId::FLOAT,
        "double" => TypeId::DOUBLE,
        _ => return None,
    };
    match lanes {
        "" => Some(scalar),
        "2" | "3" | "4" | "8" | "16" => Some(types.vector(scalar, lanes.parse().ok()?)),
        _ => None,
    }
}
