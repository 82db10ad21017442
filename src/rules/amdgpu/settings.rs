//! The triple, and the attributes that say what a function is compiled for.

use bstr::{BString, ByteSlice};
use hashbrown::HashMap;

use super::AMDGCN;
use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "amdgpu-triple",
        kind: BackEnd,
        applies: lacks(Feature::AmdgpuTriples),
        machines: AMDGCN,
        treatment: Treatment::Rewritten,
        why: "A triple such as `amdgpu9.0a-amd-amdhsa` becomes `amdgcn-amd-amdhsa`, and its processor the \
              \"target-cpu\" of each function that has none.",
        evidence: "AMDGPUUsage.rst, \"Target Triples\"",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| header.triple.starts_with(b"amdgpu")),
            fix: Some(respell_triple),
        }],
    },
    Rule {
        id: "amdgpu-denormals-as-features",
        kind: Meaning,
        applies: loses(Feature::GpuDenormalAttributes),
        machines: AMDGCN,
        treatment: Treatment::Rewritten,
        why: "Older back ends flush `float` denormals unless a feature says otherwise, and ignore \
              \"denormal-fp-math\". Each function gets the features that match its attributes.",
        evidence: "AMDGPU.td, `FeatureFP32Denormals`",
        hooks: &[Hook::Global { when: Once(|_, global| global.has_body), fix: Some(state_denormals_as_features) }],
    },
    Rule {
        id: "amdgpu-denormals-as-attributes",
        kind: Meaning,
        applies: gains(Feature::GpuDenormalAttributes, "AMDGPU's features for denormals"),
        machines: AMDGCN,
        treatment: Treatment::Rewritten,
        why: "Newer back ends keep denormals unless \"denormal-fp-math\" says otherwise, and know none of the \
              features. Each function gets the attributes that match its features.",
        evidence: "AMDGPU.td, `FeatureFP32Denormals`",
        hooks: &[Hook::Global { when: Once(|_, global| global.has_body), fix: Some(state_denormals_as_attributes) }],
    },
    Rule {
        id: "amdgpu-work-group-limit",
        kind: Meaning,
        applies: loses(Feature::AmdgpuLargeWorkGroups),
        machines: AMDGCN,
        treatment: Treatment::Rewritten,
        why: "Without \"amdgpu-flat-work-group-size\" a kernel may have 1024 work-items, where older back ends assume \
              256. The limit is written out.",
        evidence: "AMDGPUSubtarget.cpp, `getDefaultFlatWorkGroupSize`",
        hooks: &[Hook::Global { when: Once(has_default_work_group), fix: Some(state_work_group) }],
    },
    Rule {
        id: "uniform-work-groups",
        kind: Meaning,
        applies: lacks(Feature::ValuelessUniformWorkGroups),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Older releases take the attribute for false unless its value is \"true\".",
        evidence: "AutoUpgrade.cpp, `UpgradeFunctionAttributes`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| set.has_text(UNIFORM, "")),
            fix: Some(|_, set, _| {
                set.set_text(UNIFORM, "true");
                true
            }),
        }],
    },
    Rule {
        id: "amdgpu-unneeded-inputs",
        kind: BackEnd,
        applies: loses(Feature::AmdgpuInputsInferredEarly),
        machines: AMDGCN,
        treatment: Treatment::Dropped,
        why: "Which hidden inputs a function needs depends on the back end and on the code object version: an older \
              one casts addresses and traps through the queue pointer. These back ends infer the attributes again.",
        evidence: "AMDGPUAttributor.cpp",
        hooks: &[Hook::Attributes {
            when: If(|_, set| set.attributes.iter().any(denies_an_input)),
            fix: Some(|_, set, _| {
                set.attributes.retain(|attribute| !denies_an_input(attribute));
                true
            }),
        }],
    },
];

const UNIFORM: &str = "uniform-work-group-size";
const WORK_GROUP: &str = "amdgpu-flat-work-group-size";
const FEATURES: &str = "target-features";
const FLOAT_DENORMALS: &str = "fp32-denormals";
const OTHER_DENORMALS: &str = "fp64-fp16-denormals";

fn denies_an_input(attribute: &Attribute) -> bool {
    matches!(attribute, Attribute::Text(key, _) if key.starts_with(b"amdgpu-no-"))
}

fn respell_triple(rewriter: &mut HeaderRewriter) -> bool {
    let triple = rewriter.triple.to_str_lossy().into_owned();
    let (arch, rest) = triple.split_at(triple.find('-').unwrap_or(triple.len()));
    // `9.0a` is one processor, and `9` and `10.3` are families.
    let processor = match arch["amdgpu".len()..].split('.').collect::<Vec<_>>()[..] {
        [""] => None,
        [major, model] if model.len() == 2 => Some(format!("gfx{major}{model}")),
        ref family => Some(format!("gfx{}-generic", family.join("-"))),
    };
    rewriter.triple = format!("amdgcn{rest}").into();
    for id in rewriter.select_globals(|global| global.has_body) {
        if let Some(processor) = processor.as_ref().filter(|_| rewriter.function_setting(id, "target-cpu").is_none()) {
            rewriter.set_function_setting(id, "target-cpu", processor.as_str());
        }
    }
    true
}

fn features_of(header: &Header, function: GlobalId) -> Vec<BString> {
    let listed = header.function_setting(function, FEATURES).unwrap_or_default();
    listed.split_str(",").filter(|feature| !feature.is_empty()).map(BString::from).collect()
}

/// For each list of attributes so far, the list with those features.
#[derive(Default)]
struct WithDenormalFeatures(HashMap<Attributes, Attributes>);

fn state_denormals_as_features(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    let old = rewriter[id].attributes;
    if let Some(&new) = rewriter.plan_mut::<WithDenormalFeatures>().0.get(&old) {
        rewriter[id].attributes = new;
        return true;
    }
    let mut features = features_of(rewriter, id);
    for (name, flushes) in
        [(FLOAT_DENORMALS, rewriter.flushes_float_denormals(id)), (OTHER_DENORMALS, rewriter.flushes_denormals(id))]
    {
        features.push(format!("{}{name}", if flushes { '-' } else { '+' }).into());
    }
    rewriter.set_function_setting(id, FEATURES, bstr::join(",", features));
    let new = rewriter[id].attributes;
    rewriter.plan_mut::<WithDenormalFeatures>().0.insert(old, new);
    true
}

fn state_denormals_as_attributes(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    let (modes, others): (Vec<_>, Vec<_>) =
        features_of(rewriter, id).into_iter().partition(|own| own.ends_with(b"-denormals"));
    let last_of = |names: &[&str]| modes.iter().rfind(|mode| names.iter().any(|name| mode[1..] == *name.as_bytes()));
    let keeps_float = last_of(&[FLOAT_DENORMALS]).is_some_and(|mode| mode[0] == b'+');
    let keeps_others = last_of(&[OTHER_DENORMALS, "fp64-denormals"]).is_none_or(|mode| mode[0] == b'+');
    for (key, keeps) in [("denormal-fp-math", keeps_others), ("denormal-fp-math-f32", keeps_float)] {
        rewriter.set_function_setting(id, key, if keeps { "ieee,ieee" } else { "preserve-sign,preserve-sign" });
    }
    if !modes.is_empty() {
        rewriter.set_function_setting(id, FEATURES, bstr::join(",", others));
    }
    true
}

/// Graphics shaders have a default of their own, which has not changed.
fn has_default_work_group(query: &Query, global: &Global) -> bool {
    let is_stated =
        query.module.attributes.at(global.attributes, Slot::FUNCTION).iter().any(|own| own.is_text(WORK_GROUP));
    let is_shader = crate::version::convention(global.convention).is_some_and(|(name, _)| name.starts_with("amdgpu_"));
    global.has_body && !is_stated && (super::is_kernel(global) || !is_shader)
}

fn state_work_group(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    rewriter.set_function_setting(id, WORK_GROUP, "1,1024");
    true
}
