//! `!nvvm.annotations` and `!nvvmir.version`: what newer releases say with conventions and attributes.

use bstr::ByteSlice;

use crate::ir::*;
use crate::legalize::{Log, Subject};
use crate::profile::name_functions_directly;
use crate::version::{self, Attr};

const ANNOTATIONS: &str = "nvvm.annotations";

/// Each attribute holds up to as many numbers as it has annotations.
const LAUNCH_ATTRIBUTES: [(&str, &[&str]); 6] = [
    ("nvvm.maxntid", &["maxntidx", "maxntidy", "maxntidz"]),
    ("nvvm.reqntid", &["reqntidx", "reqntidy", "reqntidz"]),
    ("nvvm.cluster_dim", &["cluster_dim_x", "cluster_dim_y", "cluster_dim_z"]),
    ("nvvm.minctasm", &["minctasm"]),
    ("nvvm.maxnreg", &["maxnreg"]),
    ("nvvm.maxclusterrank", &["cluster_max_blocks"]),
];

/// The first toolkit with each version of the IR and of its debug info. Older toolkits need none.
const IR_VERSIONS: [((u32, u32), [i64; 4]); 2] = [((11, 2), [1, 6, 3, 0]), ((12, 0), [2, 0, 3, 1])];

pub fn set_version(module: &mut Module, toolkit: (u32, u32)) {
    module.named_lists.retain(|list| list.name != "nvvmir.version");
    if let Some((_, numbers)) = IR_VERSIONS.iter().rfind(|(first, _)| *first <= toolkit) {
        let numbers = numbers.map(|number| module.wrapped_int(TypeId::I32, number));
        let version = module.tuple(&numbers);
        module.named_list_mut("nvvmir.version").push(version);
    }
}

pub fn write(module: &mut Module, log: &mut Log) {
    name_functions_directly(module, ANNOTATIONS, log);
    let kernel_convention = version::convention_named("ptx_kernel");
    for id in module.select_globals(Global::is_function) {
        log.place = Some(id);
        if Some(module[id].convention) == kernel_convention {
            module[id].convention = 0;
            annotate_number(module, id, "kernel", 1);
            log.rewritten(Subject::other("the `ptx_kernel` calling convention"));
        }
        let mut taken = Vec::new();
        module[id].attributes = module.attributes.edit(module[id].attributes, |slot, set| {
            let is_annotation = |attribute: &mut Attribute| match attribute {
                Attribute::Text(key, _) => key.starts_with(b"nvvm."),
                known => known.is(Attr::Alignstack) && slot != Slot::FUNCTION,
            };
            taken.extend(set.extract_if(.., is_annotation).map(|attribute| (slot, attribute)));
        });
        let mut grid_constants = Vec::new();
        for (slot, attribute) in taken {
            match attribute {
                Attribute::Known(_, Payload::Number(bytes)) => {
                    annotate_number(module, id, "align", i64::from(slot.0) << 16 | bytes as i64);
                }
                Attribute::Known(..) => {}
                Attribute::Text(key, _) if key == "nvvm.grid_constant" => {
                    grid_constants.push(module.wrapped_int(TypeId::I32, slot.0.into()));
                }
                Attribute::Text(key, value) => {
                    let subject = Subject::other(format!("the \"{key}\" attribute"));
                    match launch_annotations(&key, &value) {
                        Some(all) => {
                            all.into_iter().for_each(|(name, number)| annotate_number(module, id, name, number));
                            log.rewritten(subject);
                        }
                        None => log.refuse(subject),
                    }
                }
            }
        }
        if !grid_constants.is_empty() {
            let parameters = module.tuple(&grid_constants);
            annotate(module, id, "grid_constant", parameters);
            log.rewritten(Subject::other("the \"nvvm.grid_constant\" attribute"));
        }
    }
    log.place = None;
}

fn launch_annotations(key: &[u8], value: &[u8]) -> Option<Vec<(&'static str, i64)>> {
    let (_, names) = LAUNCH_ATTRIBUTES.iter().find(|(own, _)| own.as_bytes() == key)?;
    let numbers = value.to_str().ok()?.split(',').enumerate();
    numbers.map(|(axis, number)| Some((*names.get(axis)?, number.trim().parse().ok()?))).collect()
}

fn annotate_number(module: &mut Module, function: GlobalId, name: &str, number: i64) {
    let number = module.wrapped_int(TypeId::I32, number);
    annotate(module, function, name, number);
}

fn annotate(module: &mut Module, function: GlobalId, name: &str, value: Value) {
    let operands = [module.wrap(function.into()), module.string(name), value];
    let annotation = module.tuple(&operands);
    module.named_list_mut(ANNOTATIONS).push(annotation);
}
