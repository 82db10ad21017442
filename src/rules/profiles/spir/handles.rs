//! Images, samplers and events, which each generation of clang has given other types.

use bstr::ByteSlice;

use super::super::{named_struct, remove_unused};
use super::is_spir;
use crate::driver::prelude::*;
use crate::passes::retype::TypeMap;

pub static RULES: &[Rule] = &[
    Rule {
        id: "spir-handles",
        kind: Meaning,
        applies: other("the types of images, samplers and events").only_if(is_spir),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "They get SPIR's types: a pointer to a named struct, or `i32` for a sampler. Each generation of clang \
              has given them others.",
        evidence: "docs/spir.md",
        hooks: &[Hook::Header { stage: Stage::Input, when: Once(has_other_handles), fix: Some(retype) }],
    },
    Rule {
        id: "spir-untyped-images",
        kind: Meaning,
        applies: other("an image as a plain `ptr`, as clang 15 and 16 write it,").only_if(is_spir),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Nothing in the module says which of its pointers are images.",
        evidence: "docs/spir.md",
        hooks: &[Hook::Global { when: Once(takes_untyped_image), fix: None }],
    },
    Rule {
        id: "spir-sampler-initializer",
        kind: BackEnd,
        applies: other("`__translate_sampler_initializer`").only_if(is_spir),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It turns a constant into a sampler, which in SPIR it already is.",
        evidence: "docs/spir.md",
        hooks: &[
            Hook::Call {
                callees: Callees::DeclarationsWhere(|query, callee| {
                    callee.global.is_some_and(|id| is_sampler_initializer(&query.module[id]))
                }),
                when: Always,
                fix: Some(use_constant),
            },
            Hook::Pass { stage: Stage::Output, run: |rewriter| remove_unused(rewriter, is_sampler_initializer) },
        ],
    },
];

const GLOBAL_ADDRESS_SPACE: u32 = 1;

/// These are typed pointers even in a module of opaque ones: nothing about them is left to infer.
fn retype(rewriter: &mut HeaderRewriter) -> bool {
    let types = &rewriter.types;
    TypeMap::new(types, |ty| replacement(types, ty)).apply(rewriter);
    for id in rewriter.select_globals(Global::is_function) {
        rewriter[id].ty = rewriter.pointer_to(rewriter[id].value_type, 0);
    }
    true
}

fn has_other_handles(_: &Query, header: &Header) -> bool {
    header.types.ids().any(|ty| replacement(&header.types, &header.types[ty]).is_some_and(|new| new != ty))
}

fn takes_untyped_image(query: &Query, global: &Global) -> bool {
    let first = query.types().signature(global.value_type).parameters.first();
    global.is_declaration()
        && global.name.contains_str("ocl_image")
        && first.is_some_and(|&ty| matches!(query.types()[ty], Type::Pointer { pointee: None, .. }))
}

fn is_sampler_initializer(global: &Global) -> bool {
    global.name == "__translate_sampler_initializer"
}

fn use_constant(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    site.arguments
        .first()
        .copied()
        .filter(|&sampler| !site.is_terminator && rewriter.type_of(sampler) == site.ty)
        .into()
}

/// The type for a handle, or for a pointer to one.
fn replacement(types: &Types, ty: &Type) -> Option<TypeId> {
    match *ty {
        Type::Pointer { pointee: Some(pointee), address_space } => {
            handle(types, ty).or_else(|| Some(types.pointer(Some(handle(types, &types[pointee])?), address_space)))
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
    let address_space = match name.as_str() {
        "sampler" => return Some(TypeId::I32),
        "event" => 0,
        image if image.starts_with("image") => GLOBAL_ADDRESS_SPACE,
        _ => return None,
    };
    Some(types.pointer(Some(named_struct(types, &format!("opencl.{name}_t"))), address_space))
}

/// In SPIR 1.2 only the kernel's metadata says whether an image is read or written.
pub fn without_access(name: &str) -> &str {
    ["_ro", "_wo", "_rw"].iter().find_map(|access| name.strip_suffix(access)).unwrap_or(name)
}
