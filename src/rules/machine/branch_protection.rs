//! Branch protection on ARM and AArch64. From LLVM 12 to 18 module flags ask for it, and attributes override them.
//! Before and after, only attributes ask, though the flags still mark the object as protected.

use super::{add, flag_value, is_function_definition};
use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "protecting-flags",
        kind: Meaning,
        applies: loses(Feature::ProtectingFlags),
        machines: ARM,
        treatment: Treatment::Rewritten,
        why: "Each function that does not say otherwise gets the attributes. Without them it would be unprotected in \
              an object that is marked as protected, and an indirect call to it would fault.",
        evidence: "AutoUpgrade.cpp, `copyModuleAttrToFunctions`",
        hooks: &[Hook::Global {
            when: Once(|query, global| !implied(query, global).is_empty()),
            fix: Some(add_implied),
        }],
    },
    Rule {
        id: "branch-protection-values",
        kind: Meaning,
        applies: loses(Feature::ProtectingFlags).called("branch protection that is \"true\" or \"false\""),
        machines: ARM,
        treatment: Treatment::Rewritten,
        why: "The attribute loses its value, or goes if that is \"false\". Other releases \
              protect a function that has it, whatever its value.",
        evidence: "AArch64MachineFunctionInfo.cpp, `branch-target-enforcement`",
        hooks: &[Hook::Attributes {
            when: If(|query, set| SWITCHES.iter().any(|key| has_old_value(query, set, key))),
            fix: Some(remove_values),
        }],
    },
];

const ARM: Machines = Machines::Only(&[Arch::AArch64, Arch::AArch64_32, Arch::Arm]);
/// Each is the name of a flag and of an attribute.
const SWITCHES: [&str; 3] = ["branch-target-enforcement", "branch-protection-pauth-lr", "guarded-control-stack"];
const SIGNING: &str = "sign-return-address";

/// The attributes that the flags stand for, and that a function does not have.
fn implied(query: &Query, global: &Global) -> Vec<Attribute> {
    if !is_function_definition(global) {
        return Vec::new();
    }
    let is_set = |name: &str| flag_value(query.scope, name).is_some_and(|value| value != 0);
    let value = if query.conversion.has(Feature::ValuelessProtection) { "" } else { "true" };
    let mut implied: Vec<_> = SWITCHES.into_iter().filter(|name| is_set(name)).map(|name| (name, value)).collect();
    if is_set(SIGNING) {
        implied.push((SIGNING, if is_set("sign-return-address-all") { "all" } else { "non-leaf" }));
        implied
            .push(("sign-return-address-key", if is_set("sign-return-address-with-bkey") { "b_key" } else { "a_key" }));
    }
    implied.retain(|(key, _)| query.module.attributes.text(global.attributes, key).is_none());
    implied.into_iter().map(|(key, value)| Attribute::text(key, value)).collect()
}

fn add_implied(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    for attribute in implied(&rewriter.query(), &rewriter[id]) {
        add(rewriter, id, attribute);
    }
    true
}

fn has_old_value(query: &Query, set: &AttributeSet, key: &str) -> bool {
    set.has_text(key, "false") || set.has_text(key, "true") && query.conversion.has(Feature::ValuelessProtection)
}

fn remove_values(query: &Query, set: &mut AttributeSet, _: &mut Log) -> bool {
    for key in SWITCHES {
        if has_old_value(query, set, key) && set.take_text(key).is_some_and(|value| value == "true") {
            set.set_text(key, "");
        }
    }
    true
}
