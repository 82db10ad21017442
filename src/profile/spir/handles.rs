//! Images, samplers and events, which each generation of clang has given other types.

use bstr::ByteSlice;

use crate::ir::*;
use crate::legalize::{Goal, Log, Subject, TypeMap};
use crate::profile::named_struct;

const GLOBAL_SPACE: u32 = 1;

/// Gives them SPIR's types. Returns whether there are images among them.
///
/// These are typed pointers even in a module of opaque ones: nothing about them is left to infer.
pub fn retype(module: &mut Module, goal: &Goal, log: &mut Log) -> bool {
    let types = &module.types;
    if types.ids().any(|ty| replacement(types, &types[ty]).is_some_and(|new| new != ty)) {
        TypeMap::new(types, |ty| replacement(types, ty)).apply(module, goal);
        for id in module.select_globals(Global::is_function) {
            module[id].ty = module.pointer_to(module[id].value_type, 0);
        }
        log.rewritten(Subject::other("the types of images, samplers and events"));
    }
    let name = |ty: TypeId| module.types.as_struct(ty)?.name.as_ref();
    module.types.ids().filter_map(name).any(|name| name.starts_with(b"opencl.image"))
}

/// The type for a handle, or for a pointer to one.
fn replacement(types: &Types, ty: &Type) -> Option<TypeId> {
    match *ty {
        Type::Pointer { pointee: Some(pointee), space } => {
            handle(types, ty).or_else(|| Some(types.pointer(Some(handle(types, &types[pointee])?), space)))
        }
        _ => handle(types, ty),
    }
}

fn handle(types: &Types, ty: &Type) -> Option<TypeId> {
    let name = match ty {
        Type::Pointer { pointee, .. } => {
            let name = types.as_struct((*pointee)?)?.name.as_ref()?.to_str().ok()?;
            without_access(name.strip_prefix("opencl.")?.strip_suffix("_t")?).to_owned()
        }
        Type::Target(target) => match (target.name.as_slice(), target.numbers.as_slice()) {
            (b"spirv.Sampler", _) => "sampler".into(),
            (b"spirv.Event", _) => "event".into(),
            (b"spirv.Image", &[dimension, depth, arrayed, multisampled, ..]) => {
                let shape = match dimension {
                    0..=2 => format!("{}d", dimension + 1),
                    5 => "1d_buffer".into(),
                    _ => return None,
                };
                let traits = [(arrayed, "_array"), (multisampled, "_msaa"), (depth, "_depth")];
                let traits: String = traits.iter().filter(|(flag, _)| *flag == 1).map(|(_, word)| *word).collect();
                format!("image{shape}{traits}")
            }
            _ => return None,
        },
        _ => return None,
    };
    let space = match name.as_str() {
        "sampler" => return Some(TypeId::I32),
        "event" => 0,
        image if image.starts_with("image") => GLOBAL_SPACE,
        _ => return None,
    };
    Some(types.pointer(Some(named_struct(types, &format!("opencl.{name}_t"))), space))
}

/// In SPIR 1.2 only the kernel's metadata says whether an image is read or written.
pub fn without_access(name: &str) -> &str {
    ["_ro", "_wo", "_rw"].iter().find_map(|access| name.strip_suffix(access)).unwrap_or(name)
}
