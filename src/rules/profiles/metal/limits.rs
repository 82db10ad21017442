//! What Apple's GPUs do not have.

use super::is_metal;
use crate::air::{Version, Versions};
use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "metal-foreign-intrinsics",
        kind: BackEnd,
        applies: other("another machine's intrinsic").only_if(is_metal),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Apple's GPU compiler has no other back end.",
        evidence: "docs/metal.md",
        hooks: &[Hook::Usage { check: refuse_foreign_intrinsics }],
    },
    Rule {
        id: "metal-types",
        kind: BackEnd,
        applies: other("a number that Apple's GPUs do not have").only_if(is_metal),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "They have no float wider than `float` and no integer wider than 64 bits, and `bfloat` came in Metal 3.1. \
              A module that calls `air.os_log` may widen a `float` to `double` for it, as Apple's compiler does.",
        evidence: "docs/metal.md",
        hooks: &[
            Hook::Type { when: Named(missing_type) },
            Hook::Instruction { opcodes: COMPUTATIONS, when: Named(computation_on_doubles), fix: None },
        ],
    },
    Rule {
        id: "metal-host-features",
        kind: BackEnd,
        applies: other("what only a CPU has").only_if(is_metal),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "The Metal language has no exceptions, computed jumps, variable arguments, inline assembly or \
              thread-local variables.",
        evidence: "docs/metal.md",
        hooks: &[
            Hook::Instruction {
                opcodes: &[Opcode::Invoke, Opcode::Resume, Opcode::Funclet, Opcode::IndirectBr, Opcode::VaArg],
                when: Named(|_, own| Some(lacking(&format!("`{}`", own.op.keyword())))),
                fix: None,
            },
            Hook::Constant {
                classes: &[ConstantClass::InlineAsm],
                when: Named(|_, _| Some(lacking("inline assembly"))),
                fix: None,
            },
            Hook::Global {
                when: Named(|_, global| global.is_thread_local().then(|| lacking("a thread-local variable"))),
                fix: None,
            },
        ],
    },
];

/// Of the language.
const FIRST_WITH_BFLOAT: Version = (3, 1);

const COMPUTATIONS: &[Opcode] = &[
    Opcode::FNeg,
    Opcode::Compare,
    Opcode::Binary(Binary::FAdd),
    Opcode::Binary(Binary::FSub),
    Opcode::Binary(Binary::FMul),
    Opcode::Binary(Binary::FDiv),
    Opcode::Cast(Cast::FpTrunc),
    Opcode::Cast(Cast::FpToSi),
    Opcode::Cast(Cast::FpToUi),
    Opcode::Cast(Cast::SiToFp),
    Opcode::Cast(Cast::UiToFp),
];

fn lacking(what: &str) -> Subject {
    Subject::other(format!("{what}, which Apple's GPUs lack,"))
}

fn refuse_foreign_intrinsics(query: &Query, usage: &Usage, log: &mut Log) {
    for (id, global) in query.module.iter_globals() {
        if Intrinsic::is_target_symbol(&global.name) && usage.is_used(id.into()) {
            log.place = usage.first_user(id.into());
            log.refuse(Subject::other(format!("`{}`, which is another machine's,", global.name)));
        }
    }
}

fn missing_type(query: &Query, ty: TypeId) -> Option<Subject> {
    match query.types()[ty] {
        Type::Float(FloatKind::Half | FloatKind::Single) => None,
        Type::Float(FloatKind::Double) if query.module.global_named("air.os_log").is_some() => None,
        Type::Float(FloatKind::BFloat) => {
            let is_too_old = query.plan::<Versions>()?.language < FIRST_WITH_BFLOAT;
            is_too_old.then(|| Subject::other("`bfloat`, which needs Metal 3.1 (macOS 14),"))
        }
        Type::Float(_) | Type::Int(65..) | Type::Vector { scalable: true, .. } => {
            Some(lacking(&format!("`{}`", query.types().spell(ty))))
        }
        _ => None,
    }
}

fn computation_on_doubles(query: &Query, instruction: Instruction) -> Option<Subject> {
    let is_double = |ty: TypeId| query.types().scalar(ty) == TypeId::DOUBLE;
    (is_double(instruction.ty) || is_double(query.type_of(instruction.operands[0]))).then(|| lacking("`double`"))
}
