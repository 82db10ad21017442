//! Inline assembly.

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "intel-asm",
        kind: Syntax,
        applies: lacks(Feature::AsmDialects),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "An older back end would assemble the text in AT&T syntax.",
        evidence: "InlineAsm.h, `AsmDialect`",
        hooks: &[Hook::Constant {
            classes: &[ConstantClass::InlineAsm],
            when: If(|_, constant| constant.asm().is_some_and(|asm| asm.intel_dialect)),
            fix: None,
        }],
    },
    Rule {
        id: "unwinding-asm",
        kind: Syntax,
        applies: lacks(Feature::UnwindingAsm),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "An older back end emits no unwind table entry for it.",
        evidence: "InlineAsm.h, `canThrow`",
        hooks: &[Hook::Constant {
            classes: &[ConstantClass::InlineAsm],
            when: If(|_, constant| constant.asm().is_some_and(|asm| asm.unwinds)),
            fix: None,
        }],
    },
    Rule {
        id: "counted-constraints",
        kind: Syntax,
        applies: lacks(Feature::CountedConstraints),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Older parsers do not know the form `@3Upa`, and take each of its characters for a constraint.",
        evidence: "InlineAsm.cpp, `ConstraintInfo::Parse`",
        hooks: &[Hook::Constant {
            classes: &[ConstantClass::InlineAsm],
            when: If(|_, constant| constraints(constant).windows(2).any(|pair| matches!(pair, [b'@', b'0'..=b'9']))),
            fix: None,
        }],
    },
];

fn constraints<'a>(constant: ConstantRef<'a>) -> &'a [u8] {
    constant.asm().map_or(&[], |asm| &asm.constraints)
}
