//! What the specification of SPIR does not allow.

use super::is_spir;
use crate::driver::prelude::*;
use crate::passes::odd_integers;

pub static RULES: &[Rule] = &[
    Rule {
        id: "spir-intrinsics",
        kind: Verifier,
        applies: other("an intrinsic that SPIR does not allow").only_if(is_spir),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "A driver need compile only `llvm.memcpy`, and OpenCL has no function that does the same as this.",
        evidence: "docs/spir.md",
        hooks: &[Hook::Usage { check: refuse_intrinsics }],
    },
    Rule {
        id: "spir-address-spaces",
        kind: Verifier,
        applies: other("an address space that OpenCL 1.2 does not have").only_if(is_spir),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "SPIR 1.2 has private, global, constant and local memory, and no generic pointers.",
        evidence: "docs/spir.md",
        hooks: &[Hook::Type {
            when: If(|query, ty| matches!(query.types()[ty], Type::Pointer { address_space: 4.., .. })),
        }],
    },
    Rule {
        id: "spir-odd-integers",
        kind: Verifier,
        applies: other("an integer of a width that SPIR does not have").only_if(is_spir),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is computed in the next wider type. Optimizers make these, for a `switch` or the sum of a loop.",
        evidence: "docs/spir.md",
        hooks: &[Hook::BodyPass { moment: Moment::AfterSweep, run: odd_integers::widen }],
    },
    Rule {
        id: "spir-types",
        kind: Verifier,
        applies: other("an integer or a vector that is no type of SPIR").only_if(is_spir),
        machines: Machines::All,
        treatment: Treatment::Kept,
        why: "No wider type can stand in for it. A driver that is built on LLVM compiles it all the same.",
        evidence: "docs/spir.md",
        hooks: &[Hook::Type { when: Named(foreign_type) }],
    },
    Rule {
        id: "spir-instructions",
        kind: Verifier,
        applies: other("an instruction that SPIR does not allow").only_if(is_spir),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "OpenCL 1.2 has no exceptions, computed jumps or variable arguments, and its atomics are built-in \
              functions.",
        evidence: "docs/spir.md",
        hooks: &[
            Hook::Instruction {
                opcodes: &[Opcode::Invoke, Opcode::Resume, Opcode::IndirectBr, Opcode::VaArg],
                when: Named(|_, own| {
                    Some(Subject::other(format!("`{}`, which SPIR does not allow,", own.op.keyword())))
                }),
                fix: None,
            },
            Hook::Instruction {
                opcodes: Opcode::ATOMICS,
                when: Named(|_, own| {
                    Some(Subject::other(format!("an atomic `{}`, which SPIR does not allow,", own.op.keyword())))
                }),
                fix: None,
            },
        ],
    },
];

fn refuse_intrinsics(query: &Query, usage: &Usage, log: &mut Log) {
    for (id, global) in query.module.iter_globals().filter(|(_, global)| {
        global.is_intrinsic() && !global.name.starts_with(b"llvm.memcpy.") && !global.name.starts_with(b"llvm.dbg.")
    }) {
        log.place = usage.first_user(id.into());
        log.refuse(Subject::other(format!("`{}`, which SPIR does not allow,", global.name)));
    }
}

fn foreign_type(query: &Query, ty: TypeId) -> Option<Subject> {
    match query.types()[ty] {
        Type::Int(1 | 8 | 16 | 32 | 64) | Type::Vector { lanes: 2 | 3 | 4 | 8 | 16, .. } => None,
        Type::Int(_) | Type::Vector { .. } => {
            Some(Subject::other(format!("`{}`, which is no type of SPIR,", query.types().spell(ty))))
        }
        _ => None,
    }
}
