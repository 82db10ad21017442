//! What a function does with denormal floats.

use bstr::{BStr, ByteSlice};

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "denormal-fpenv",
        kind: Syntax,
        applies: lacks_attribute(Attr::DenormalFpenv, "the `denormal_fpenv` attribute"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes \"denormal-fp-math\", and \"denormal-fp-math-f32\" if `float` differs.",
        evidence: "LangRef, `denormal_fpenv`",
        hooks: &[Hook::Attributes { when: If(|_, set| set.has(Attr::DenormalFpenv)), fix: Some(spell_as_strings) }],
    },
    Rule {
        id: "unknown-denormal-modes",
        kind: Verifier,
        applies: lacks(Feature::AnyDenormalMode).only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Older back ends take it for a mode that flushes, and later verifiers reject it.",
        evidence: "Verifier.cpp, `denormal-fp-math`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| {
                values(set)
                    .flat_map(|modes| modes.splitn_str(2, ","))
                    .any(|mode| !mode.is_empty() && !MODES.iter().any(|known| known.as_bytes() == mode))
            }),
            fix: None,
        }],
    },
    Rule {
        id: "dynamic-denormals",
        kind: Meaning,
        applies: loses(Feature::DynamicDenormals),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It becomes `ieee`. An older back end takes a mode that it does not know for one that flushes, and may \
              then flush by itself.",
        evidence: "FloatingPointMode.h, `DenormalMode`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| values(set).any(|modes| modes.contains_str("dynamic"))),
            fix: Some(assume_ieee),
        }],
    },
];

const KEYS: [&str; 2] = ["denormal-fp-math", "denormal-fp-math-f32"];
/// In the order of their numbers.
const MODES: [&str; 4] = ["ieee", "preserve-sign", "positive-zero", "dynamic"];

fn values(set: &AttributeSet) -> impl Iterator<Item = &BStr> {
    KEYS.iter().filter_map(|key| set.text(key))
}

/// `denormal_fpenv` has two bits each for results and operands, in general and then for `float`.
fn spell_as_strings(_: &Query, set: &mut AttributeSet, _: &mut Log) -> bool {
    let Some(Payload::Number(modes)) = set.take(Attr::DenormalFpenv) else { return true };
    let spell = |bits: u64| format!("{},{}", MODES[bits as usize & 3], MODES[bits as usize >> 2 & 3]);
    let general = modes & 15;
    let single = modes >> 4 & 15;
    if general != 0 {
        set.set_text(KEYS[0], spell(general));
    }
    if single != general {
        set.set_text(KEYS[1], spell(single));
    }
    true
}

fn assume_ieee(_: &Query, set: &mut AttributeSet, _: &mut Log) -> bool {
    for key in KEYS {
        if let Some(modes) = set.take_text(key) {
            set.set_text(key, modes.replace("dynamic", "ieee"));
        }
    }
    true
}
