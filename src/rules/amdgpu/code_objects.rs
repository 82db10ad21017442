//! The version of the code object, which decides where a kernel finds its hidden arguments.

use super::{AMDGCN, is_kernel};
use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "amdgpu-code-object-version",
        kind: Meaning,
        applies: about(Feature::AmdhsaCodeObjectFlag)
            .or(&[Feature::AmdgpuCodeObject5ByDefault])
            .called("the code object version")
            .only_if(Conversion::changes_release),
        machines: AMDGCN,
        treatment: Treatment::Rewritten,
        why: "The module flag gets the name that the target knows. Version 6 becomes 5 where the target lacks it: both \
              lay out a kernel's arguments alike. A kernel that reads hidden arguments and has no flag gets one with \
              the default of its own release.",
        evidence: "AMDGPUBaseInfo.cpp, `getAMDHSACodeObjectVersion`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: Once(|query, header| wanted_flag(query, header).is_some()),
            fix: Some(write_flag),
        }],
    },
    Rule {
        id: "amdgpu-code-object-option",
        kind: Meaning,
        applies: loses(Feature::AmdgpuCodeObjectFlag)
            .or(&[Feature::AmdgpuCodeObject5])
            .called("code object version 5 (give `llc` `--amdhsa-code-object-version=5`)"),
        machines: AMDGCN,
        treatment: Treatment::Kept,
        why: "These back ends ignore the module flag, and write version 4 unless their option says otherwise. A kernel \
              that reads the hidden arguments of version 5 is refused where the option cannot ask for that.",
        evidence: "AMDGPUBaseInfo.cpp, `AmdhsaCodeObjectVersion`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: warn_of_option }],
    },
];

const OLD_NAME: &str = "amdgpu_code_object_version";
const NEW_NAME: &str = "amdhsa_code_object_version";

fn stated(header: &Header) -> Option<(&'static str, u64)> {
    let scope = header.scope();
    [NEW_NAME, OLD_NAME].into_iter().find_map(|name| Some((name, scope.wrapped_unsigned(scope.module_flag(name)?[2])?)))
}

fn has_hidden_arguments(header: &Header) -> bool {
    header.global_named(IntrinsicId::AmdgcnImplicitargPtr.name()).is_some()
        && header.iter_globals().any(|(_, global)| is_kernel(global))
}

fn default_of(release: Release) -> u64 {
    if release.has(Feature::AmdgpuCodeObject5ByDefault) { 500 } else { 400 }
}

/// The flag that the module should have, unless it has that already or needs none.
fn wanted_flag(query: &Query, header: &Header) -> Option<(&'static str, u64)> {
    let conversion = query.conversion;
    let implied = default_of(conversion.source);
    let version = match stated(header) {
        Some((_, version)) => version,
        None if implied != default_of(conversion.release) && has_hidden_arguments(header) => implied,
        None => return None,
    };
    let flag =
        if conversion.has(Feature::AmdhsaCodeObjectFlag) { (NEW_NAME, version) } else { (OLD_NAME, version.min(500)) };
    (Some(flag) != stated(header)).then_some(flag)
}

fn write_flag(rewriter: &mut HeaderRewriter) -> bool {
    const ERROR: i64 = 1;
    let Some((name, version)) = wanted_flag(&rewriter.query(), rewriter) else { return false };
    let scope = rewriter.scope();
    let is_other = |&flag: &Value| {
        let key = scope.tuple(flag).get(1).and_then(|&key| scope.string(key));
        !key.is_some_and(|key| key == OLD_NAME || key == NEW_NAME)
    };
    let mut flags: Vec<_> = rewriter.named_list("llvm.module.flags").iter().copied().filter(is_other).collect();
    let flag = [
        rewriter.wrapped_int(TypeId::I32, ERROR),
        rewriter.string(name),
        rewriter.wrapped_int(TypeId::I32, version as i64),
    ];
    flags.push(rewriter.tuple(&flag));
    *rewriter.named_list_mut("llvm.module.flags") = flags;
    true
}

fn warn_of_option(rewriter: &mut HeaderRewriter) {
    if stated(rewriter).is_none_or(|(_, version)| version < 500) {
        return;
    }
    if rewriter.conversion.has(Feature::AmdgpuCodeObject5) {
        rewriter.log.note();
    } else if has_hidden_arguments(rewriter) {
        let since = Release::first(|release| release.has(Feature::AmdgpuCodeObject5));
        rewriter.log.refuse(Subject::since("a kernel that reads the hidden arguments of code object version 5", since));
    }
}
