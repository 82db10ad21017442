//! The versions that a module has to state, and the operating system that they need.

use super::is_metal;
use crate::air::{Platform, Versions, stated_version};
use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "metal-versions",
        kind: Verifier,
        applies: other("a version or a limit that AIR has to state").only_if(is_metal),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The triple gets the version of its operating system. `!air.version`, `!air.language_version` and the \
              `air.max_*` module flags are added where they are missing, with the values of Apple's compiler.",
        evidence: "docs/metal.md",
        hooks: &[Hook::Pass { stage: Stage::Input, run: state_versions }],
    },
    Rule {
        id: "metal-oldest-macos",
        kind: Verifier,
        applies: other("a module that the named macOS does not load").only_if(is_metal),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "The loader rejects a version of AIR or of the language that is newer than its own. Lowering the number \
              would not do, since the operands of `air.*` functions change between versions.",
        evidence: "docs/metal.md",
        hooks: &[Hook::Header { stage: Stage::Input, when: Named(beyond_named_macos), fix: None }],
    },
];

/// How many of each kind of argument a function may have.
const LIMITS: [(&str, i64); 6] = [
    ("air.max_device_buffers", 31),
    ("air.max_constant_buffers", 31),
    ("air.max_threadgroup_buffers", 31),
    ("air.max_textures", 128),
    ("air.max_read_write_textures", 8),
    ("air.max_samplers", 16),
];
/// The behaviour `Max` of a module flag.
const GREATEST_WINS: i64 = 7;

fn state_versions(rewriter: &mut HeaderRewriter) {
    let versions = Versions::of(rewriter, rewriter.conversion.target.macos());
    if rewriter.conversion.triple.arch() == Arch::Air64 && rewriter.triple != versions.triple {
        rewriter.triple = versions.triple.clone();
        rewriter.log.note_about(Subject::other("the version in the triple"));
    }
    let has_limits_already = stated_version(rewriter, "air.language_version").is_some();
    for (list, label, (major, minor)) in
        [("air.version", None, versions.air), ("air.language_version", Some("Metal"), versions.language)]
    {
        if stated_version(rewriter, list).is_none() {
            let mut fields = Vec::from_iter(label.map(|label| rewriter.string(label)));
            fields.extend([major, minor, 0].map(|number| rewriter.wrapped_int(TypeId::I32, number.into())));
            *rewriter.named_list_mut(list) = vec![rewriter.tuple(&fields)];
            rewriter.log.note_about(Subject::other(format!("a missing `!{list}`")));
        }
    }
    // A front end that states its language knows which flags its version of AIR has.
    for (name, limit) in LIMITS.into_iter().filter(|_| !has_limits_already) {
        if rewriter.scope().module_flag(name).is_none() {
            let behaviour = rewriter.wrapped_int(TypeId::I32, GREATEST_WINS);
            let fields = [behaviour, rewriter.string(name), rewriter.wrapped_int(TypeId::I32, limit)];
            let flag = rewriter.tuple(&fields);
            rewriter.named_list_mut("llvm.module.flags").push(flag);
            rewriter.log.note_about(Subject::other("a missing `air.max_*` module flag"));
        }
    }
    rewriter.set_plan(versions);
}

fn beyond_named_macos(query: &Query, header: &Header) -> Option<Subject> {
    let (macos, _) = query.conversion.target.macos()?;
    let Versions { platform, generation, air, language, .. } = query.plan()?;
    let (what, (major, minor)) = match () {
        () if *platform != Some(Platform::MacOs) => {
            return Some(Subject::other(format!("the triple \"{}\", which is not for macOS,", header.triple)));
        }
        () if *air > generation.air => ("AIR", air),
        () if *language > generation.language => ("Metal", language),
        () => return None,
    };
    Some(Subject::other(format!("{what} {major}.{minor}, which macOS {macos} does not load,")))
}
