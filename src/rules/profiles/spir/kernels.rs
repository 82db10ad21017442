//! The named metadata of SPIR. Later clangs attach to each kernel what `!opencl.kernels` has to list.

use bstr::ByteSlice;

use super::super::shading_type;
use super::is_spir;
use crate::driver::prelude::*;
use crate::passes::pointers::{Guidance, Place};
use crate::version;

pub static RULES: &[Rule] = &[
    Rule {
        id: "spir-undescribed-kernel",
        kind: BackEnd,
        applies: other("a kernel without `!kernel_arg_type` and its kin").only_if(is_spir),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "A driver learns from these how to pass each argument.",
        evidence: "docs/spir.md",
        hooks: &[Hook::Pass { stage: Stage::Input, run: refuse_undescribed }],
    },
    Rule {
        id: "spir-kernel-metadata",
        kind: Meaning,
        applies: other("a kernel's metadata").only_if(is_spir),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "What later clangs attach to each kernel moves to `!opencl.kernels`, where a driver looks for it.",
        evidence: "docs/spir.md",
        hooks: &[Hook::Pass { stage: Stage::Input, run: list_kernels }],
    },
    Rule {
        id: "spir-module-metadata",
        kind: Verifier,
        applies: other("the versions and features that a SPIR module has to list").only_if(is_spir),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "They are added, with the optional features and extensions that the module uses.",
        evidence: "docs/spir.md",
        hooks: &[Hook::Pass { stage: Stage::Input, run: describe_module }],
    },
];

const KERNELS: &str = "opencl.kernels";

/// Every kernel must have these.
const REQUIRED: [&str; 5] = [
    "kernel_arg_addr_space",
    "kernel_arg_access_qual",
    "kernel_arg_type",
    "kernel_arg_type_qual",
    "kernel_arg_base_type",
];
const OPTIONAL: [&str; 4] = ["kernel_arg_name", "reqd_work_group_size", "work_group_size_hint", "vec_type_hint"];

fn is_kernel(global: &Global) -> bool {
    global.has_body && Some(global.convention) == version::convention_named("spir_kernel")
}

fn refuse_undescribed(rewriter: &mut HeaderRewriter) {
    if !rewriter.named_list(KERNELS).is_empty() {
        return;
    }
    let kinds = REQUIRED.map(|name| rewriter.metadata_kind(name));
    rewriter.rewrite_bodies(|rewriter| {
        let has =
            |&kind: &Option<u32>| rewriter.body.attachments().iter().any(|attachment| Some(attachment.kind) == kind);
        if is_kernel(rewriter.function()) && !kinds.iter().all(has) {
            rewriter.log.refuse(Subject::Rule);
        }
    });
}

fn list_kernels(rewriter: &mut HeaderRewriter) {
    let is_listed = !rewriter.named_list(KERNELS).is_empty();
    let mut guidance = std::mem::take(rewriter.plan_mut::<Guidance>());
    rewriter.edit_each_body(|header, body, log| {
        let properties = take_properties(header, body);
        if !is_listed && is_kernel(&header[body.function]) {
            list_kernel(header, body.function, properties, &mut guidance);
            log.note();
        }
    });
    rewriter.set_plan(guidance);
    // Declarations of kernels have them too.
    let kinds: Vec<_> = REQUIRED.iter().chain(&OPTIONAL).filter_map(|name| rewriter.metadata_kind(name)).collect();
    for global in &mut rewriter.globals {
        global.attachments.retain(|own| !kinds.contains(&own.kind));
    }
}

/// Removes a function's OpenCL attachments, and returns the operands of each.
fn take_properties(module: &mut Header, body: &mut Body) -> Vec<(&'static str, Vec<Value>)> {
    let mut hoister = Hoister::default();
    let mut properties = Vec::new();
    for name in REQUIRED.into_iter().chain(OPTIONAL) {
        let kind = module.metadata_kind(name);
        if let Some(position) = body.attachments().iter().position(|attachment| Some(attachment.kind) == kind) {
            let node = body.attachments_mut().remove(position).node;
            let node = hoister.hoist(&mut module.pool, &body.pool, node);
            properties.push((name, module.scope().tuple(node).to_vec()));
        }
    }
    properties
}

fn list_kernel(module: &mut Header, function: GlobalId, properties: Vec<(&str, Vec<Value>)>, guidance: &mut Guidance) {
    let mut entry = vec![module.wrap(function.into())];
    for (name, mut operands) in properties {
        if name == "kernel_arg_base_type" {
            for (operand, index) in operands.iter_mut().zip(0..) {
                let Some(spelled) = module.scope().string(*operand).map(|text| short_name(&text.to_str_lossy())) else {
                    continue;
                };
                let pointee = spelled.strip_suffix('*').and_then(|pointee| shading_type(&module.types, pointee));
                guidance.suggest(pointee.map(|pointee| (Place::Parameter(function, index), pointee)));
                *operand = module.string(spelled);
            }
        }
        operands.insert(0, module.string(name));
        entry.push(module.tuple(&operands));
    }
    let entry = module.tuple(&entry);
    module.named_list_mut(KERNELS).push(entry);
}

/// `float4*` for `float __attribute__((ext_vector_type(4)))*`.
fn short_name(name: &str) -> String {
    match name.split_once(" __attribute__((ext_vector_type(") {
        Some((scalar, rest)) => format!("{scalar}{}", rest.replacen(")))", "", 1)),
        None => name.into(),
    }
}

fn describe_module(rewriter: &mut HeaderRewriter) {
    let usage = rewriter.usage();
    let computes_halves = rewriter
        .survey(|query, body| body.iter().any(|(_, inst)| query.types().scalar(inst.ty) == TypeId::HALF))
        .contains(&true);
    rewriter.log.note();
    let module = &mut *rewriter.header;
    let has_images = module
        .types
        .ids()
        .filter_map(|ty| module.types.as_struct(ty)?.name.as_ref())
        .any(|name| name.starts_with(b"opencl.image"));
    let uses = |wanted: TypeId| usage.types.iter().any(|&(ty, _)| ty == wanted);
    let has_builtin = |start: &str| module.iter_globals().any(|(_, global)| global.name.starts_with(start.as_bytes()));
    let writes_volumes = ["f", "i", "h"].iter().any(|kind| has_builtin(&format!("_Z12write_image{kind}14ocl_image3d")))
        || has_builtin("_Z13write_imageui14ocl_image3d");
    let lists: [(&str, &[(&str, bool)]); 3] = [
        ("opencl.used.optional.core.features", &[("cl_doubles", uses(TypeId::DOUBLE)), ("cl_images", has_images)]),
        ("opencl.used.extensions", &[("cl_khr_fp16", computes_halves), ("cl_khr_3d_image_writes", writes_volumes)]),
        ("opencl.compiler.options", &[]),
    ];
    for (list, names) in lists {
        let names: Vec<_> = names.iter().filter(|(_, is_used)| *is_used).map(|(name, _)| module.string(name)).collect();
        set_unless_present(module, list, &names);
    }
    let version = [1, 2].map(|number| module.wrapped_int(TypeId::I32, number));
    module.named_lists.retain(|list| list.name != "opencl.spir.version");
    set_unless_present(module, "opencl.spir.version", &version);
    set_unless_present(module, "opencl.ocl.version", &version);
}

fn set_unless_present(module: &mut Header, list: &str, operands: &[Value]) {
    if module.named_list(list).is_empty() {
        let node = module.tuple(operands);
        module.named_list_mut(list).push(node);
    }
}
