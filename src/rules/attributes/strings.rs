//! String attributes whose values changed.

use bstr::ByteSlice;

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "empty-target-features",
        kind: Verifier,
        applies: loses(Feature::EmptyTargetFeatures),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The entry goes. Older back ends skip it.",
        evidence: "Verifier.cpp, `target-features`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| {
                set.text(TARGET_FEATURES)
                    .is_some_and(|list| !list.is_empty() && list.split_str(",").any(<[u8]>::is_empty))
            }),
            fix: Some(remove_empty_features),
        }],
    },
    Rule {
        id: "unsigned-target-features",
        kind: Verifier,
        applies: loses(Feature::UnsignedTargetFeatures),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Releases disagree on whether it turns the feature on or off, and later verifiers reject it.",
        evidence: "Verifier.cpp, `target-features`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| entries(set, TARGET_FEATURES).any(|feature| !matches!(feature, [b'+' | b'-', ..]))),
            fix: None,
        }],
    },
    Rule {
        id: "portable-scalable-variants",
        kind: Verifier,
        applies: loses(Feature::PortableScalableVariants),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only offers the vectorizer another function to call. Later releases work a variant's lanes out from \
              its instruction set.",
        evidence: "VFABIDemangler.cpp, `tryParseVLEN`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| entries(set, VECTOR_VARIANTS).any(is_portable_and_scalable)),
            fix: Some(remove_portable_variants),
        }],
    },
    Rule {
        id: "valueless-branch-protection",
        kind: Meaning,
        applies: loses(Feature::ValuelessProtection),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It gets the value \"true\". An older back end protects a function only if the value says so.",
        evidence: "AArch64MachineFunctionInfo.cpp, `branch-target-enforcement`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| PROTECTIONS.iter().any(|key| set.has_text(key, ""))),
            fix: Some(say_true),
        }],
    },
];

const TARGET_FEATURES: &str = "target-features";
const VECTOR_VARIANTS: &str = "vector-function-abi-variant";
const PROTECTIONS: [&str; 3] = ["branch-target-enforcement", "branch-protection-pauth-lr", "guarded-control-stack"];

/// The entries of a list with commas, but for empty ones.
fn entries<'a>(set: &'a AttributeSet, key: &str) -> impl Iterator<Item = &'a [u8]> + use<'a> {
    set.text(key).into_iter().flat_map(|list| list.split_str(",")).filter(|entry| !entry.is_empty())
}

fn remove_empty_features(_: &Query, set: &mut AttributeSet, _: &mut Log) -> bool {
    set.set_text(TARGET_FEATURES, bstr::join(",", entries(set, TARGET_FEATURES)));
    true
}

/// The name goes on with a letter for masking, and then the lanes.
fn is_portable_and_scalable(variant: &[u8]) -> bool {
    matches!(variant.strip_prefix(b"_ZGV_LLVM_"), Some([_, b'x', ..]))
}

fn remove_portable_variants(_: &Query, set: &mut AttributeSet, _: &mut Log) -> bool {
    let others = bstr::join(",", entries(set, VECTOR_VARIANTS).filter(|variant| !is_portable_and_scalable(variant)));
    set.take_text(VECTOR_VARIANTS);
    if !others.is_empty() {
        set.set_text(VECTOR_VARIANTS, others);
    }
    true
}

fn say_true(_: &Query, set: &mut AttributeSet, _: &mut Log) -> bool {
    for key in PROTECTIONS {
        if set.has_text(key, "") {
            set.set_text(key, "true");
        }
    }
    true
}
