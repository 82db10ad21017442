//! The named metadata of SPIR. Later clangs attach to each kernel what `!opencl.kernels` has to list.

use bstr::ByteSlice;

use crate::ir::*;
use crate::legalize::{Goal, Log, Place, Subject};
use crate::profile::{name_functions_directly, shading_type};
use crate::version;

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

pub fn describe(module: &mut Module, goal: &mut Goal, has_images: bool, log: &mut Log) {
    name_functions_directly(module, KERNELS, log);
    let is_listed = !module.named_list(KERNELS).is_empty();
    for index in 0..module.bodies.len() {
        let function = module.bodies[index].function;
        let properties = take_properties(module, index);
        if !is_listed && Some(module[function].convention) == version::convention_named("spir_kernel") {
            log.place = Some(function);
            list_kernel(module, function, properties, goal, log);
        }
    }
    log.place = None;
    // Declarations of kernels have them too.
    let kinds: Vec<_> = REQUIRED.iter().chain(&OPTIONAL).filter_map(|name| module.metadata_kind(name)).collect();
    module.globals.iter_mut().for_each(|global| global.attachments.retain(|own| !kinds.contains(&own.kind)));
    describe_module(module, goal, has_images, log);
}

/// Removes a function's OpenCL attachments, and returns the operands of each.
fn take_properties(module: &mut Module, body: usize) -> Vec<(&'static str, Vec<Value>)> {
    let (mut hoister, mut properties) = (Hoister::default(), Vec::new());
    for name in REQUIRED.into_iter().chain(OPTIONAL) {
        let (kind, body) = (module.metadata_kind(name), &mut module.bodies[body]);
        if let Some(position) = body.attachments.iter().position(|attachment| Some(attachment.kind) == kind) {
            let node = body.attachments.remove(position).node;
            let node = hoister.hoist(&mut module.pool, &body.pool, node);
            properties.push((name, module.scope().tuple(node).to_vec()));
        }
    }
    properties
}

fn list_kernel(
    module: &mut Module,
    function: GlobalId,
    properties: Vec<(&str, Vec<Value>)>,
    goal: &mut Goal,
    log: &mut Log,
) {
    if !properties.iter().map(|&(name, _)| name).take(REQUIRED.len()).eq(REQUIRED) {
        return log.refuse(Subject::other("a kernel without `!kernel_arg_type` and its kin"));
    }
    let mut entry = vec![module.wrap(function.into())];
    for (name, mut operands) in properties {
        if name == "kernel_arg_base_type" {
            for (operand, index) in operands.iter_mut().zip(0..) {
                let Some(spelled) = module.scope().string(*operand).map(|text| short_name(&text.to_str_lossy())) else {
                    continue;
                };
                let pointee = spelled.strip_suffix('*').and_then(|pointee| shading_type(&module.types, pointee));
                goal.guidance.suggest(pointee.map(|pointee| (Place::Parameter(function, index), pointee)));
                *operand = module.string(spelled);
            }
        }
        operands.insert(0, module.string(name));
        entry.push(module.tuple(&operands));
    }
    let entry = module.tuple(&entry);
    module.named_list_mut(KERNELS).push(entry);
    log.rewritten(Subject::other("a kernel's metadata"));
}

/// `float4*` for `float __attribute__((ext_vector_type(4)))*`.
fn short_name(name: &str) -> String {
    match name.split_once(" __attribute__((ext_vector_type(") {
        Some((scalar, rest)) => format!("{scalar}{}", rest.replacen(")))", "", 1)),
        None => name.into(),
    }
}

fn describe_module(module: &mut Module, goal: &Goal, has_images: bool, log: &mut Log) {
    let scope = module.scope();
    let major_version = |&version: &Value| scope.wrapped_unsigned(*scope.tuple(version).first()?);
    if module.named_list("opencl.ocl.version").iter().any(|version| major_version(version) > Some(1)) {
        log.refuse(Subject::other("OpenCL C 2.0 or later, where -cl-std=CL1.2 is needed,"));
    }
    let usage = Usage::of(module, goal.workers);
    let uses = |wanted: TypeId| usage.types.iter().any(|&(ty, _)| ty == wanted);
    let has_builtin = |start: &str| module.iter_globals().any(|(_, global)| global.name.starts_with(start.as_bytes()));
    let computes_halves = uses(TypeId::HALF)
        && module.bodies.iter().flat_map(Body::iter).any(|(_, inst)| module.types.scalar(inst.ty) == TypeId::HALF);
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

fn set_unless_present(module: &mut Module, list: &str, operands: &[Value]) {
    if module.named_list(list).is_empty() {
        let node = module.tuple(operands);
        module.named_list_mut(list).push(node);
    }
}
