//! Gives every pointer a pointee: first the types and globals that bodies share, then each body.

use std::sync::OnceLock;

use super::body::BodyTyper;
use super::constants::type_pool;
use super::infer::{Inference, Wants, infer};
use super::involved::Callee;
use super::pointees::{Place, Pointees};
use crate::ir::*;
use crate::legalize::intrinsics::{identify, instantiate};
use crate::legalize::retype::TypeMap;
use crate::legalize::{Goal, Log, structors};
use crate::version::Feature;

/// What typing a body needs to know about the opaque module that it was part of.
pub struct Shared<'a> {
    pub goal: &'a Goal,
    /// With `i8*` for every pointer that is not a field of an identified struct.
    pub map: &'a TypeMap,
    pub attribute_lists: &'a [Attributes],
    pub callees: &'a [Callee],
}

pub fn make_typed(module: &mut Module, goal: &Goal, log: &mut Log) {
    if module.typed_pointers || !goal.typed_pointers {
        return;
    }
    let types = &module.types;
    if types.ids().any(|ty| matches!(types[ty], Type::Pointer { pointee: None, .. }))
        && (!module.globals.is_empty() || !module.pool.constants.is_empty())
    {
        log.note(Feature::OpaquePointers);
    }
    let bytes = |ty: &Type| {
        if let Type::Pointer { space, pointee } = *ty {
            Some(types.pointer(pointee.or(Some(TypeId::I8)), space))
        } else {
            None
        }
    };
    let (map, structs) = TypeMap::with_undefined_structs(types, bytes);
    let callees: Vec<_> = module.globals.iter().map(Callee::of).collect();
    let bodies: Vec<_> = module.bodies.iter().map(|body| (body, OnceLock::new())).collect();
    let known = infer(module, &bodies, &map, &callees, goal);
    for (old, new) in structs {
        let mut index = 0..;
        types.define(
            new,
            types[old].map_children(|field| {
                pointing_to(types, map[field], index.next().and_then(|index| known.get(Place::Field(old, index))))
            }),
        );
    }

    // Wishes are read off the opaque module, so all are gathered before any global changes.
    let inference = Inference { module, map: &map, callees: &callees, known: &known, layout: &goal.layout };
    let involved: Vec<_> = bodies.into_iter().map(|(body, own)| (body, own.into_inner().unwrap_or_default())).collect();
    let wanted = goal.workers.map(&involved, Wants::default, |wants, (body, involved)| {
        inference.sweep(body, involved, wants, None);
        wants.conclusions(involved)
    });
    let involved: Vec<_> = involved.into_iter().map(|(_, involved)| involved).collect();
    let attribute_lists = map.attribute_lists(&module.attributes);
    module.types.settle();
    module.typed_pointers = true;
    let ids: Vec<_> = (0..module.globals.len() as u32).map(GlobalId).collect();
    let typed = goal.workers.map(
        &ids,
        || (),
        |(), &id| {
            let value_type = value_type(module, id, &map, &known, goal);
            (module.pointer_to(value_type, module.types.space(module[id].ty).unwrap_or(0)), value_type)
        },
    );
    module.types.settle();
    for (global, (ty, value_type)) in module.globals.iter_mut().zip(typed) {
        (global.ty, global.value_type, global.attributes) =
            (ty, value_type, attribute_lists[global.attributes.index()]);
    }
    type_pool(module, &map);
    cast_global_operands(module);

    let shared = Shared { goal, map: &map, attribute_lists: &attribute_lists, callees: &callees };
    let mut bodies = std::mem::take(&mut module.bodies);
    let mut work: Vec<_> = bodies.iter_mut().zip(involved).zip(wanted).collect();
    goal.workers.fold(
        &mut work,
        || (),
        |(), ((body, involved), wanted)| {
            BodyTyper::run(module, body, &std::mem::take(involved), &std::mem::take(wanted), &shared)
        },
    );
    module.bodies = bodies;
    module.declare_pending(goal.workers);
}

/// A pointer type with another pointee, if there is one. Any other type stays.
#[inline]
pub fn pointing_to(types: &Types, ty: TypeId, pointee: Option<TypeId>) -> TypeId {
    match (pointee, &types[ty]) {
        (Some(_), &Type::Pointer { space, .. }) => types.pointer(pointee, space),
        _ => ty,
    }
}

/// The signature that the target's tables give an intrinsic, where they say what its pointers point to.
pub fn intrinsic_signature(types: &Types, global: &Global, signature: TypeId, goal: &Goal) -> TypeId {
    let written = identify(global, goal.release).and_then(|intrinsic| intrinsic.signature(goal.release));
    let actual = types.signature(signature);
    let fitted = written.and_then(|written| instantiate(types, written, actual, true)).map(|fitted| fitted.signature);
    let is_castable = |&fitted: &TypeId| {
        types[fitted].children().count() == types[signature].children().count()
            && types[fitted]
                .children()
                .zip(types[signature].children())
                .all(|(one, other)| types.differ_only_in_pointee(one, other))
    };
    fitted.filter(is_castable).unwrap_or(signature)
}

fn value_type(module: &Module, id: GlobalId, map: &TypeMap, known: &Pointees, goal: &Goal) -> TypeId {
    let (types, global) = (&module.types, &module[id]);
    let plain = map[global.value_type];
    match global.kind {
        GlobalKind::Variable => pointing_to(types, plain, known.get(Place::Variable(id))),
        GlobalKind::Function if global.is_intrinsic() => intrinsic_signature(types, global, plain, goal),
        GlobalKind::Function if plain == global.value_type => plain,
        GlobalKind::Function => {
            let function = types.signature(plain);
            let parameter =
                |(&ty, index): (&TypeId, u32)| pointing_to(types, ty, known.get(Place::Parameter(id, index)));
            let parameters: Vec<_> = function.parameters.iter().zip(0..).map(parameter).collect();
            types.function(
                pointing_to(types, function.result, known.get(Place::Result(id))),
                &parameters,
                function.variadic,
            )
        }
        GlobalKind::Alias | GlobalKind::IFunc => plain,
    }
}

/// Gives the resolver of each ifunc the type of a function that returns the ifunc.
pub fn cast_resolvers(module: &mut Module) {
    for id in module.select_globals(|global| global.kind == GlobalKind::IFunc && global.value.is_some()) {
        let (types, global) = (&module.types, &module[id]);
        let ty = pointing_to(types, module.type_of(global.value), Some(types.function(global.ty, &[], false)));
        module[id].value = module.constant_bitcast(module[id].value, ty);
    }
}

fn cast_global_operands(module: &mut Module) {
    for id in module.select_globals(|global| global.value.is_some()) {
        let global = &module[id];
        let ty = match global.kind {
            GlobalKind::Variable => global.value_type,
            GlobalKind::IFunc => continue,
            _ => global.ty,
        };
        module[id].value = module.constant_bitcast(module[id].value, ty);
    }
    cast_resolvers(module);
    for table in structors::TABLES {
        if let Some((id, mut fields, entries)) = structors::read(module, table) {
            fields[1] = pointing_to(&module.types, fields[1], Some(module.types.function(TypeId::VOID, &[], false)));
            structors::write(module, id, &fields, &entries);
        }
    }
}
