//! Attributes that the target has, but not in this position.

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "parameter-memory-attributes",
        kind: Verifier,
        applies: loses(Feature::ParameterMemoryAttributes),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only promises what the function does through the pointer.",
        evidence: "Attributes.td, `ReadOnly`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| is_parameter(set) && (set.has(Attr::Readnone) || set.has(Attr::Readonly))),
            fix: Some(|_, set, _| set.take(Attr::Readnone).is_some() | set.take(Attr::Readonly).is_some()),
        }],
    },
    Rule {
        id: "parameter-nofree",
        kind: Verifier,
        applies: loses(Feature::ParameterNoFree),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only promises what the function does with the pointer.",
        evidence: "Attributes.td, `NoFree`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| is_parameter(set) && set.has(Attr::Nofree)),
            fix: Some(|_, set, _| set.take(Attr::Nofree).is_some()),
        }],
    },
    Rule {
        id: "result-alignment",
        kind: Verifier,
        applies: loses(Feature::ResultAlignment),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only promises something about the pointer.",
        evidence: "Attributes.td, `Alignment`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| set.slot == Slot::RESULT && set.has(Attr::Align)),
            fix: Some(|_, set, _| set.take(Attr::Align).is_some()),
        }],
    },
    Rule {
        id: "parameter-stack-alignment",
        kind: Verifier,
        applies: loses(Feature::ParameterStackAlignment),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "It says where on the stack the argument is passed.",
        evidence: "Attributes.td, `StackAlignment`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| set.slot != Slot::FUNCTION && set.has(Attr::Alignstack)),
            fix: None,
        }],
    },
    Rule {
        id: "sret-in-register",
        kind: Verifier,
        applies: loses(Feature::StructReturnInRegister),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "It says how the address of the result is passed, and older verifiers allow only one of the two.",
        evidence: "Verifier.cpp, `verifyParameterAttrs`",
        hooks: &[Hook::Attributes { when: If(|_, set| set.has(Attr::Sret) && set.has(Attr::Inreg)), fix: None }],
    },
    Rule {
        id: "second-sret",
        kind: Verifier,
        applies: loses(Feature::SecondStructReturn),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "It says which argument the function returns, and older verifiers allow it only on the first.",
        evidence: "Verifier.cpp, `verifyFunctionAttrs`",
        hooks: &[Hook::Attributes {
            when: If(|_, set| set.slot.as_parameter() > Some(0) && set.has(Attr::Sret)),
            fix: None,
        }],
    },
];

fn is_parameter(set: &AttributeSet) -> bool {
    set.slot.as_parameter().is_some()
}
