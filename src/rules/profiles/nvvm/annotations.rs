//! `!nvvm.annotations` and `!nvvmir.version`: what newer releases say with conventions and attributes.

use bstr::ByteSlice;

use super::is_nvvm;
use crate::driver::prelude::*;
use crate::version;

pub static RULES: &[Rule] = &[
    Rule {
        id: "nvvm-kernel-convention",
        kind: Meaning,
        applies: other("the `ptx_kernel` calling convention").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The function is marked as a kernel in `!nvvm.annotations`, which is all that libNVVM looks at.",
        evidence: "AutoUpgrade.cpp, `upgradeSingleNVVMAnnotation`",
        hooks: &[Hook::Global {
            when: If(|_, global| {
                global.convention != 0 && Some(global.convention) == version::convention_named("ptx_kernel")
            }),
            fix: Some(annotate_kernel),
        }],
    },
    Rule {
        id: "nvvm-unknown-attributes",
        kind: Meaning,
        applies: other("an attribute \"nvvm.*\" that has no annotation").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "libNVVM would ignore it.",
        evidence: "AutoUpgrade.cpp, `upgradeSingleNVVMAnnotation`",
        hooks: &[Hook::Global { when: Named(unknown_attribute), fix: None }],
    },
    Rule {
        id: "nvvm-attributes",
        kind: Meaning,
        applies: other("a launch bound or a parameter's alignment as an attribute").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes the annotation that came before it.",
        evidence: "AutoUpgrade.cpp, `upgradeSingleNVVMAnnotation`",
        hooks: &[Hook::Global {
            when: If(|query, global| {
                global.is_function()
                    && query.module.attributes.iter(global.attributes).any(|(slot, own)| has_annotation(slot, own))
            }),
            fix: Some(annotate_attributes),
        }],
    },
    Rule {
        id: "nvvm-ir-version",
        kind: Verifier,
        applies: other("`!nvvmir.version`").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "The module states the version of the IR and of its debug info that the toolkit reads. Those before CUDA \
              11.2 need none.",
        evidence: "versions/profiles/nvvm.toml",
        hooks: &[Hook::Pass { stage: Stage::Input, run: set_version }],
    },
];

const GRID_CONSTANT: &str = "nvvm.grid_constant";

/// Each attribute holds up to as many numbers as it has annotations.
const LAUNCH_ATTRIBUTES: [(&str, &[&str]); 6] = [
    ("nvvm.maxntid", &["maxntidx", "maxntidy", "maxntidz"]),
    ("nvvm.reqntid", &["reqntidx", "reqntidy", "reqntidz"]),
    ("nvvm.cluster_dim", &["cluster_dim_x", "cluster_dim_y", "cluster_dim_z"]),
    ("nvvm.minctasm", &["minctasm"]),
    ("nvvm.maxnreg", &["maxnreg"]),
    ("nvvm.maxclusterrank", &["cluster_max_blocks"]),
];

fn set_version(rewriter: &mut HeaderRewriter) {
    rewriter.named_lists.retain(|list| list.name != "nvvmir.version");
    if let Some(numbers) = rewriter.conversion.target.profile.and_then(|profile| profile.nvvm_ir_version) {
        let numbers = numbers.map(|number| rewriter.wrapped_int(TypeId::I32, number));
        let version = rewriter.tuple(&numbers);
        rewriter.named_list_mut("nvvmir.version").push(version);
    }
    rewriter.log.note();
}

fn annotate_kernel(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    rewriter[id].convention = 0;
    annotate_number(rewriter.header, id, "kernel", 1);
    true
}

fn has_annotation(slot: Slot, attribute: &Attribute) -> bool {
    match attribute {
        Attribute::Text(key, value) => key == GRID_CONSTANT || launch_annotations(key, value).is_some(),
        known => known.is(Attr::Alignstack) && slot != Slot::FUNCTION,
    }
}

fn unknown_attribute(query: &Query, global: &Global) -> Option<Subject> {
    query.module.attributes.iter(global.attributes).find_map(|(_, attribute)| match attribute {
        Attribute::Text(key, _) if key.starts_with(b"nvvm.") && global.is_function() => {
            Some(Subject::other(format!("the \"{key}\" attribute")))
        }
        _ => None,
    })
}

fn annotate_attributes(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    let mut taken = Vec::new();
    rewriter[id].attributes = rewriter.attributes.edit(rewriter[id].attributes, |slot, set| {
        taken
            .extend(set.extract_if(.., |attribute| has_annotation(slot, attribute)).map(|attribute| (slot, attribute)));
    });
    let mut grid_constants = Vec::new();
    for (slot, attribute) in taken {
        match attribute {
            Attribute::Known(_, Payload::Number(bytes)) => {
                annotate_number(rewriter.header, id, "align", i64::from(slot.0) << 16 | bytes as i64)
            }
            Attribute::Known(..) => {}
            Attribute::Text(key, _) if key == GRID_CONSTANT => {
                grid_constants.push(rewriter.wrapped_int(TypeId::I32, slot.0.into()))
            }
            Attribute::Text(key, value) => {
                rewriter.log.about(Subject::other(format!("the \"{key}\" attribute")));
                for (name, number) in launch_annotations(&key, &value).unwrap_or_default() {
                    annotate_number(rewriter.header, id, name, number);
                }
            }
        }
    }
    if !grid_constants.is_empty() {
        let parameters = rewriter.tuple(&grid_constants);
        annotate(rewriter.header, id, "grid_constant", parameters);
    }
    true
}

fn launch_annotations(key: &[u8], value: &[u8]) -> Option<Vec<(&'static str, i64)>> {
    let (_, names) = LAUNCH_ATTRIBUTES.iter().find(|(own, _)| own.as_bytes() == key)?;
    let numbers = value.to_str().ok()?.split(',').enumerate();
    numbers.map(|(axis, number)| Some((*names.get(axis)?, number.trim().parse().ok()?))).collect()
}

fn annotate_number(module: &mut Header, function: GlobalId, name: &str, number: i64) {
    let number = module.wrapped_int(TypeId::I32, number);
    annotate(module, function, name, number);
}

fn annotate(module: &mut Header, function: GlobalId, name: &str, value: Value) {
    let operands = [module.wrap(function.into()), module.string(name), value];
    let annotation = module.tuple(&operands);
    module.named_list_mut("nvvm.annotations").push(annotation);
}
