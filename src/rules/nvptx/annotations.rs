//! `!nvvm.annotations` and `!nvvmir.version`: what newer releases say with conventions and attributes.

use bstr::ByteSlice;

use super::{NVPTX, is_nvvm};
use crate::driver::prelude::*;
use crate::version;

pub static RULES: &[Rule] = &[
    Rule {
        id: "nvvm-kernel-convention",
        kind: Meaning,
        applies: other("the `ptx_kernel` calling convention").only_if(is_nvvm),
        machines: NVPTX,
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
        applies: other("an attribute \"nvvm.*\" that has no annotation").only_if(needs_annotations),
        machines: NVPTX,
        treatment: Treatment::Refused,
        why: "The target would ignore it.",
        evidence: "AutoUpgrade.cpp, `upgradeSingleNVVMAnnotation`",
        hooks: &[Hook::Global { when: Named(unknown_attribute), fix: None }],
    },
    Rule {
        id: "nvvm-attributes",
        kind: Meaning,
        applies: about(Feature::NvptxLaunchAttributes)
            .or(&[Feature::NvptxParameterAlignments, Feature::NvptxGridConstantAttribute])
            .called("a launch bound or a parameter's alignment as an attribute")
            .only_if(needs_annotations),
        machines: NVPTX,
        treatment: Treatment::Rewritten,
        why: "It becomes the annotation that came before it.",
        evidence: "AutoUpgrade.cpp, `upgradeSingleNVVMAnnotation`",
        hooks: &[Hook::Global {
            when: If(|query, global| {
                global.is_function()
                    && query
                        .module
                        .attributes
                        .iter(global.attributes)
                        .any(|(slot, own)| has_annotation(query.conversion, slot, own))
            }),
            fix: Some(annotate_attributes),
        }],
    },
    Rule {
        id: "nvptx-cluster-shapes",
        kind: Meaning,
        applies: loses(Feature::NvptxClusterShapes).only_if(|conversion| !is_nvvm(conversion)),
        machines: NVPTX,
        treatment: Treatment::RefusedUnlessAllowed("each launch has to state the shape"),
        why: "Older back ends cannot write `.reqnctapercluster`, so a plain launch would give each block a cluster of \
              its own.",
        evidence: "NVPTXAsmPrinter.cpp, `emitKernelFunctionDirectives`",
        hooks: &[Hook::Header {
            stage: Stage::Planning,
            when: Once(|_, header| annotations_with(header, "cluster_dim_").next().is_some()),
            fix: Some(|_| true),
        }],
    },
    Rule {
        id: "nvptx-grid-constants",
        kind: Meaning,
        applies: loses(Feature::NvptxGridConstants).only_if(|conversion| !is_nvvm(conversion)),
        machines: NVPTX,
        treatment: Treatment::RefusedUnlessAllowed("each thread works on a copy, which will not do for a tensor map"),
        why: "Older back ends copy the parameter to local memory as soon as its address is taken.",
        evidence: "NVPTXLowerArgs.cpp",
        hooks: &[Hook::Header {
            stage: Stage::Planning,
            when: Once(|_, header| annotations_with(header, "grid_constant").next().is_some()),
            fix: Some(drop_grid_constants),
        }],
    },
    Rule {
        id: "nvvm-ir-version",
        kind: Verifier,
        applies: other("`!nvvmir.version`").only_if(is_nvvm),
        machines: NVPTX,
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

/// A plain release takes over from annotations one attribute after the other.
fn needs_annotations(conversion: &Conversion) -> bool {
    let features =
        [Feature::NvptxParameterAlignments, Feature::NvptxLaunchAttributes, Feature::NvptxGridConstantAttribute];
    is_nvvm(conversion) || features.into_iter().any(|feature| conversion.loses(feature))
}

fn ignores(conversion: &Conversion, feature: Feature) -> bool {
    is_nvvm(conversion) || conversion.lacks(feature)
}

fn has_annotation(conversion: &Conversion, slot: Slot, attribute: &Attribute) -> bool {
    match attribute {
        Attribute::Text(key, _) if key == GRID_CONSTANT => ignores(conversion, Feature::NvptxGridConstantAttribute),
        Attribute::Text(key, value) => {
            ignores(conversion, Feature::NvptxLaunchAttributes) && launch_annotations(key, value).is_some()
        }
        known => {
            known.is(Attr::Alignstack)
                && slot != Slot::FUNCTION
                && ignores(conversion, Feature::NvptxParameterAlignments)
        }
    }
}

/// The entries of `!nvvm.annotations` that have a key which starts so.
fn annotations_with<'a>(header: &'a Header, start: &'a str) -> impl Iterator<Item = Value> + 'a {
    let scope = header.scope();
    let is_key = move |&operand: &Value| scope.string(operand).is_some_and(|key| key.starts_with_str(start));
    header.named_list("nvvm.annotations").iter().copied().filter(move |&entry| scope.tuple(entry).iter().any(is_key))
}

fn drop_grid_constants(rewriter: &mut HeaderRewriter) -> bool {
    for entry in annotations_with(rewriter, "grid_constant").collect::<Vec<_>>() {
        let scope = rewriter.scope();
        let Some((function, properties)) = scope.tuple(entry).split_first() else { continue };
        let others = properties.chunks(2).filter(|pair| scope.string(pair[0]).is_none_or(|key| key != "grid_constant"));
        let operands: Vec<_> = [function].into_iter().chain(others.flatten()).copied().collect();
        rewriter.header.pool.set_operands(entry, &operands);
    }
    true
}

fn unknown_attribute(query: &Query, global: &Global) -> Option<Subject> {
    let is_read = |key: &[u8]| {
        !ignores(query.conversion, Feature::NvptxLaunchAttributes)
            && LAUNCH_ATTRIBUTES.iter().any(|(own, _)| own.as_bytes() == key)
    };
    query.module.attributes.iter(global.attributes).find_map(|(_, attribute)| match attribute {
        Attribute::Text(key, _) if key.starts_with(b"nvvm.") && global.is_function() && !is_read(key) => {
            Some(Subject::other(format!("the \"{key}\" attribute")))
        }
        _ => None,
    })
}

fn annotate_attributes(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    let conversion = rewriter.conversion;
    let mut taken = Vec::new();
    rewriter[id].attributes = rewriter.attributes.edit(rewriter[id].attributes, |slot, set| {
        taken.extend(
            set.extract_if(.., |attribute| has_annotation(conversion, slot, attribute))
                .map(|attribute| (slot, attribute)),
        );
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
                    // LLVM has a name of its own for this one.
                    let is_llvms = name == "cluster_max_blocks" && !is_nvvm(conversion);
                    annotate_number(rewriter.header, id, if is_llvms { "maxclusterrank" } else { name }, number);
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
