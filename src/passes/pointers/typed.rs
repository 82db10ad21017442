//! Gives every pointer a pointee: first the types and globals that bodies share, then each body.

use std::sync::OnceLock;

use super::body::BodyTyper;
use super::constants::type_pool;
use super::infer::{Inference, Wants, infer};
use super::involved::Callee;
use super::pointees::{Place, Pointees};
use crate::driver::{Conversion, HeaderRewriter};
use crate::ir::*;
use crate::passes::retype::TypeMap;
use crate::passes::structors;
use crate::version::Intrinsic;

/// What typing a body needs to know about the opaque module that it was part of.
pub struct Shared<'a> {
    pub conversion: &'a Conversion,
    /// With `i8*` for every pointer that is not a field of an identified struct.
    pub map: &'a TypeMap,
    pub attribute_lists: &'a [Attributes],
    pub callees: &'a [Callee],
}

/// The module must have opaque pointers.
pub fn make_typed(rewriter: &mut HeaderRewriter) {
    let conversion = rewriter.conversion;
    let module: &Header = rewriter;
    let types = &module.types;
    let bytes = |ty: &Type| {
        if let Type::Pointer { address_space, pointee } = *ty {
            Some(types.pointer(pointee.or(Some(TypeId::I8)), address_space))
        } else {
            None
        }
    };
    let (map, structs) = TypeMap::with_undefined_structs(types, bytes);
    let callees: Vec<_> = module.globals.iter().map(Callee::of).collect();
    let involved: Vec<_> = (0..rewriter.body_count()).map(|_| OnceLock::new()).collect();
    let known = infer(rewriter, &involved, &map, &callees);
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
    let inference =
        Inference { module, map: &map, callees: &callees, known: &known, layout: &conversion.source_layout };
    let involved: Vec<_> = involved.into_iter().map(|own| own.into_inner().unwrap_or_default()).collect();
    let wanted = rewriter.survey_with(|wants: &mut Wants, position, _, body| {
        inference.sweep(body, &involved[position], wants, None);
        wants.conclusions(&involved[position])
    });

    let module = &mut *rewriter.header;
    let attribute_lists = map.attribute_lists(&module.attributes);
    module.types.settle();
    module.typed_pointers = true;
    let ids: Vec<_> = (0..module.globals.len() as u32).map(GlobalId).collect();
    let typed = conversion.workers.map(
        &ids,
        || (),
        |(), &id| {
            let value_type = value_type(module, id, &map, &known, conversion);
            (module.pointer_to(value_type, module.types.address_space(module[id].ty).unwrap_or(0)), value_type)
        },
    );
    module.types.settle();
    for (global, (ty, value_type)) in module.globals.iter_mut().zip(typed) {
        global.ty = ty;
        global.value_type = value_type;
        global.attributes = attribute_lists[global.attributes.index()];
    }
    type_pool(module, &map);
    cast_global_operands(module);

    let shared = Shared { conversion, map: &map, attribute_lists: &attribute_lists, callees: &callees };
    rewriter.rewrite_bodies_with(involved.into_iter().zip(wanted).collect(), |rewriter, (involved, wanted)| {
        BodyTyper::run(rewriter.editor.module, rewriter.editor.body, &involved, &wanted, &shared);
    });
}

/// A pointer type with another pointee, if there is one. Any other type stays.
#[inline]
pub fn pointing_to(types: &Types, ty: TypeId, pointee: Option<TypeId>) -> TypeId {
    match (pointee, &types[ty]) {
        (Some(_), &Type::Pointer { address_space, .. }) => types.pointer(pointee, address_space),
        _ => ty,
    }
}

/// The signature that the target's tables give an intrinsic, where they say what its pointers point to.
pub fn intrinsic_signature(types: &Types, global: &Global, signature: TypeId, conversion: &Conversion) -> TypeId {
    let written =
        Intrinsic::identify(global, conversion.release).and_then(|intrinsic| intrinsic.signature(conversion.release));
    let actual = types.signature(signature);
    let fitted = written.and_then(|written| written.instantiate(types, actual, true)).map(|fitted| fitted.signature);
    let is_castable = |&fitted: &TypeId| {
        let expected = types.signature(fitted);
        (expected.parameters.len(), expected.variadic) == (actual.parameters.len(), actual.variadic)
            && types[fitted]
                .children()
                .zip(types[signature].children())
                .all(|(one, other)| types.differ_only_in_pointee(one, other))
    };
    fitted.filter(is_castable).unwrap_or(signature)
}

fn value_type(module: &Header, id: GlobalId, map: &TypeMap, known: &Pointees, conversion: &Conversion) -> TypeId {
    let types = &module.types;
    let global = &module[id];
    let plain = map[global.value_type];
    match global.kind {
        GlobalKind::Variable => pointing_to(types, plain, known.get(Place::Variable(id))),
        GlobalKind::Function if super::involved::has_fixed_pointees(global) => {
            intrinsic_signature(types, global, plain, conversion)
        }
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
pub fn cast_resolvers(module: &mut Header) {
    for id in module.select_globals(|global| global.kind == GlobalKind::IFunc && global.value.is_some()) {
        let types = &module.types;
        let global = &module[id];
        let ty = pointing_to(types, module.type_of(global.value), Some(types.function(global.ty, &[], false)));
        module[id].value = module.constant_bitcast(module[id].value, ty);
    }
}

fn cast_global_operands(module: &mut Header) {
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
        if let Some(id) = module.global_named(table)
            && let Some((mut fields, entries)) = structors::read(module, id)
        {
            fields[1] = pointing_to(&module.types, fields[1], Some(module.types.function(TypeId::VOID, &[], false)));
            structors::write(module, id, &fields, &entries);
        }
    }
}
