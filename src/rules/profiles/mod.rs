//! What a consumer needs beyond a release. versions/profiles/ has the data. These rules go first, since a consumer often
//! has something better than what the others would expand or refuse.

pub mod dxil;
pub mod machine;
pub mod metal;
pub mod nvvm;
pub mod qir;
pub mod recorded_pointees;
pub mod spir;

use crate::driver::prelude::*;

/// The intrinsic that a call is of, if it is plain and has a type that the intrinsic has had. Fixes can then take their
/// operands' types on trust.
fn plain_intrinsic(query: &Query, site: &CallSite) -> Option<Intrinsic> {
    let intrinsic = match site.callee.global {
        Some(id) => intrinsic_of(&query.module[id].name)?,
        None => site.callee.intrinsic?,
    };
    let is_well_typed = || intrinsic.ever_had_type(query.module, query.types().signature(site.callee.signature));
    (!site.is_terminator && site.is_well_formed(query) && is_well_typed()).then_some(intrinsic)
}

/// The intrinsic that a symbol names, exactly or as an overload.
fn intrinsic_of(symbol: &[u8]) -> Option<Intrinsic> {
    Intrinsic::candidates(symbol).find(|intrinsic| intrinsic.name().as_bytes() == symbol || intrinsic.is_overloaded())
}

/// Removes the chosen declarations that nothing mentions, and notes each.
fn remove_unused(rewriter: &mut HeaderRewriter, is_chosen: impl Fn(&Global) -> bool) {
    let chosen = rewriter.select_globals(|global| global.is_declaration() && is_chosen(global));
    remove_unused_of(rewriter, chosen);
}

/// The same for any globals but functions with a body.
fn remove_unused_of(rewriter: &mut HeaderRewriter, chosen: Vec<GlobalId>) {
    for &id in &chosen {
        rewriter[id].removed = true;
    }
    let usage = rewriter.usage();
    for id in chosen {
        rewriter[id].removed = !usage.is_used(id.into());
        if rewriter[id].removed {
            rewriter.log.note();
        }
    }
}

/// The struct with this name, or else a new one without a body.
fn named_struct(types: &Types, name: &str) -> TypeId {
    let has_name =
        |&ty: &TypeId| types.as_struct(ty).is_some_and(|own| own.name.as_ref().is_some_and(|own| own == name));
    types.ids().find(has_name).unwrap_or_else(|| {
        let ty = types.reserve();
        let name = Some(name.into());
        types.define(ty, Type::Struct(Box::new(StructType { name, opaque: true, ..Default::default() })));
        ty
    })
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
