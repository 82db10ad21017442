//! The types in `!dx.resources`. Outside a library, each is only the pointee of an `undef`.

use hashbrown::HashMap;

use super::shader::{Resource, ResourceClass, ShaderFlags, property};
use super::{Shader, is_dxil};
use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[Rule {
    id: "dxil-resource-types",
    kind: Meaning,
    applies: other("the type of a shader's resource")
        .only_if(|conversion| conversion.source_has_typed_pointers && !conversion.typed_pointers),
    machines: Machines::Only(&[Arch::Dxil]),
    treatment: Treatment::Encoded,
    why: "Opaque pointers would lose it, so `!resource_eltypes` keeps it for the way back.",
    evidence: "DxilMetadataHelper.cpp, `LoadDxilResourceBase`",
    hooks: &[Hook::Pass { stage: Stage::Input, run: record }],
}];

/// These need the pointers to have their types.
pub static LATE_RULES: &[Rule] = &[Rule {
    id: "dxil-resource-pointers",
    kind: Verifier,
    applies: other("an opaque pointer in `!dx.resources`")
        .only_if(|conversion| conversion.typed_pointers && !conversion.source_has_typed_pointers),
    machines: Machines::Only(&[Arch::Dxil]),
    treatment: Treatment::Encoded,
    why: "It points again to the type that `!resource_eltypes` has kept. Where there is none, the target `dxil` makes \
          one with the resource's element type, stride or size.",
    evidence: "DxilMetadataHelper.cpp, `LoadDxilResourceBase`",
    hooks: &[Hook::Pass { stage: Stage::Output, run: restore }],
}];

/// Each node has a resource's class, its id, and an `undef` of its type.
pub(super) const RECORDS: &str = "resource_eltypes";

/// Among the properties at the end of a resource.
const ELEMENT_TYPE_TAG: u64 = 0;
const STRIDE_TAG: u64 = 1;
const UNBOUNDED: u64 = u32::MAX as u64;

fn record(rewriter: &mut HeaderRewriter) {
    let mut records = Vec::new();
    for resource in Resource::all(rewriter) {
        let pointee = rewriter.types.pointee(rewriter.type_of(resource.symbol));
        let is_sized = |&ty: &TypeId| rewriter.types.is_aggregate(ty) && !rewriter.types.is_opaque_struct(ty);
        if let Some(pointee) = pointee.filter(is_sized).filter(|_| resource.symbol.global().is_none()) {
            let [class, id] =
                [resource.class as i64, resource.id as i64].map(|number| rewriter.wrapped_int(TypeId::I32, number));
            let example = rewriter.undef(pointee);
            let example = rewriter.wrap(example);
            records.push(rewriter.tuple(&[class, id, example]));
            rewriter.log.note();
        }
    }
    if !records.is_empty() {
        *rewriter.named_list_mut(RECORDS) = records;
    }
}

fn restore(rewriter: &mut HeaderRewriter) {
    let scope = rewriter.scope();
    let read = |&node: &Value| {
        let &[class, id, example] = scope.tuple(node) else { return None };
        let ty = Some(scope.type_of(scope.unwrapped(example)?)).filter(|&ty| scope.types().is_aggregate(ty))?;
        Some(((scope.wrapped_unsigned(class)?, scope.wrapped_unsigned(id)?), ty))
    };
    let recorded: HashMap<_, _> = rewriter.named_list(RECORDS).iter().filter_map(read).collect();
    rewriter.named_lists.retain(|list| list.name != RECORDS);
    for resource in Resource::all(rewriter) {
        let Type::Pointer { address_space, .. } = rewriter.types[rewriter.type_of(resource.symbol)] else { continue };
        let pointee = match recorded.get(&(resource.class as u64, resource.id)) {
            Some(&pointee) => pointee,
            None if is_dxil(rewriter.conversion) && lacks_type(rewriter, resource) => {
                rewriter.log.note_as(Outcome::Rewritten, Subject::other("a resource whose type is not recorded"), 1);
                make_type(rewriter, resource)
            }
            None => continue,
        };
        let ty = rewriter.pointer_to(pointee, address_space);
        let symbol = rewriter.constant_bitcast(resource.symbol, ty);
        let symbol = rewriter.wrap(symbol);
        rewriter.header.pool.set_operand(resource.node, Resource::SYMBOL, symbol);
        rewriter.log.note();
    }
}

/// From shader model 6.6 on, a library's variable is a mere handle, which its entry casts to the resource's type.
fn lacks_type(module: &Header, resource: Resource) -> bool {
    let Some(variable) = module.scope().global_behind(resource.symbol) else { return true };
    let ty = module[variable].value_type;
    let element = if let Type::Array { element, .. } = module.types[ty] { element } else { ty };
    module.types.is_named(element, &"dx.types.Handle".into())
}

/// A struct around what the resource holds, as DXC's classes are.
fn make_type(module: &Header, resource: Resource) -> TypeId {
    let scope = module.scope();
    let types = &module.types;
    let fields = scope.tuple(resource.node);
    let number = |position: usize| scope.wrapped_unsigned(fields[position]).unwrap_or(0);
    let tagged = |tag: u64| property(scope, fields[fields.len() - 1], tag);
    let words = |bytes: u64| types.array(TypeId::I32, bytes.div_ceil(4));
    let has_wide_loads = Shader::of(module).is_some_and(|shader| shader.flags.contains(ShaderFlags::WIDE_TYPED_LOADS));
    let contents = match (resource.class, tagged(ELEMENT_TYPE_TAG), tagged(STRIDE_TAG)) {
        (ResourceClass::Sampler, ..) => TypeId::I32,
        (ResourceClass::ConstantBuffer, ..) => words(number(Resource::KIND)),
        // The validator works that flag out from these types.
        (ResourceClass::UnorderedAccess, Some(component), _) if !has_wide_loads => component_type(component),
        (_, Some(component), _) => types.vector(component_type(component), 4),
        (_, None, stride) => stride.map_or(TypeId::I32, words),
    };
    let holder = types.reserve();
    let name = Some(format!("struct.Resource.{}.{}", resource.class as u8, resource.id).into());
    types.define(holder, Type::Struct(Box::new(StructType { name, fields: vec![contents], ..Default::default() })));
    match number(Resource::RANGE_SIZE) {
        1 => holder,
        UNBOUNDED => types.array(holder, 0),
        count => types.array(holder, count),
    }
}

/// From `DXIL::ComponentType`. The normalized types follow the plain ones.
fn component_type(component: u64) -> TypeId {
    match component {
        2 | 3 => TypeId::I16,
        8 | 11 | 12 => TypeId::HALF,
        9 | 13 | 14 => TypeId::FLOAT,
        // 64-bit elements are stored as pairs of words.
        _ => TypeId::I32,
    }
}
