//! `bfloat`, for the releases that lack the type and the back ends that cannot compute with it.

use crate::driver::prelude::*;
use crate::expand::bfloat::{self, bits_of, from_bits, is_bfloat, narrow, widen};
use crate::expand::{self, atomics, expand_with};
use crate::passes::carriers::{carry_across_calls, needs_carriers, replace_type, still_computes};
use crate::passes::pointers::make_opaque;
use crate::version::ObjectFormat;
use crate::version::tables::{BFLOAT_BACK_ENDS, LANEWISE_FLOAT_INTRINSICS};

/// Goes before the rules on calls, which would take these intrinsics for ones that the target has.
pub static ARITHMETIC: &[Rule] = &[Rule {
    id: "bfloat-arithmetic",
    kind: BackEnd,
    applies: other("arithmetic on `bfloat`").only_if(cannot_compute),
    machines: Machines::All,
    treatment: Treatment::Rewritten,
    why: "Each operation is done on `float` and rounded to the nearest `bfloat`, which gives the same result. Older \
          back ends fail to select these operations, or truncate where they should round.",
    evidence: "LegalizeDAG.cpp, `ISD::FP_TO_BF16`",
    hooks: &[
        Hook::Instruction {
            opcodes: COMPUTATIONS,
            when: If(|query, own| involves_bfloat(query, *own)),
            fix: Some(compute),
        },
        Hook::Instruction {
            opcodes: &[Opcode::AtomicRmw],
            when: If(|query, own| is_bfloat(query.types(), own.ty)),
            fix: Some(update_in_loop),
        },
        Hook::Call { callees: Callees::OverloadsWhere(computes_with_bfloat), when: Always, fix: Some(expand_call) },
        Hook::Constant {
            classes: &EXPRESSIONS,
            when: If(|query, constant| constant.operation().is_some_and(|own| involves_bfloat(query, own))),
            fix: None,
        },
    ],
}];

/// Goes before pointers get their types, and intrinsics their names.
pub static STORAGE: &[Rule] = &[Rule {
    id: "bfloat",
    kind: Syntax,
    applies: about(Feature::BFloat).only_if(cannot_compute),
    machines: Machines::All,
    treatment: Treatment::Rewritten,
    why: "It becomes `i16`. Where the ABI passes it in a floating-point register, it crosses calls in the low bits of a \
          `float`. 32-bit x86 returns it in a register that no older type uses, so there an external function that \
          returns one is refused.",
    evidence: "LLVMBitCodes.h, `TYPE_CODE_BFLOAT`",
    hooks: &[
        Hook::Pass { stage: Stage::Output, run: replace_with_integers },
        Hook::Type { when: If(|query, ty| query.conversion.lacks(Feature::BFloat) && query.types()[ty] == BFLOAT) },
    ],
}];

const BFLOAT: Type = Type::Float(FloatKind::BFloat);

const COMPUTATIONS: &[Opcode] = &[
    Opcode::FNeg,
    Opcode::Compare,
    Opcode::Select,
    Opcode::Binary(Binary::FAdd),
    Opcode::Binary(Binary::FSub),
    Opcode::Binary(Binary::FMul),
    Opcode::Binary(Binary::FDiv),
    Opcode::Binary(Binary::FRem),
    Opcode::Cast(Cast::FpExt),
    Opcode::Cast(Cast::FpTrunc),
    Opcode::Cast(Cast::FpToSi),
    Opcode::Cast(Cast::FpToUi),
    Opcode::Cast(Cast::SiToFp),
    Opcode::Cast(Cast::UiToFp),
];

/// As constants, the same operations become instructions first.
const EXPRESSIONS: [ConstantClass; COMPUTATIONS.len()] = ConstantClass::expressions(COMPUTATIONS);

/// A module without a triple is most often compiled for x86-64.
fn machine(conversion: &Conversion) -> Arch {
    if conversion.triple.object_format() == ObjectFormat::Unknown { Arch::X86_64 } else { conversion.triple.arch() }
}

fn cannot_compute(conversion: &Conversion) -> bool {
    let back_end = BFLOAT_BACK_ENDS.iter().find(|row| row.machines.contains(&machine(conversion)));
    let is_too_old = back_end.is_some_and(|row| row.since.is_none_or(|since| conversion.predates(since)));
    conversion.lacks(Feature::BFloat)
        || is_too_old && (conversion.is_downgrade() || conversion.target.profile.is_some())
}

#[inline]
fn involves_bfloat(query: &Query, operation: Operation) -> bool {
    is_bfloat(query.types(), operation.ty) || is_bfloat(query.types(), query.type_of(operation.operand()))
}

fn is_arithmetic(query: &Query, operation: Operation) -> bool {
    let opcode = Opcode::of(operation.op);
    COMPUTATIONS.contains(&opcode) && involves_bfloat(query, operation)
        || opcode == Opcode::AtomicRmw && is_bfloat(query.types(), operation.ty)
}

fn compute(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let Inst { op, ty, flags, .. } = rewriter.body[id];
    let types = rewriter.types();
    Repair::from(match (op, rewriter.operands_of(id).as_slice()) {
        (Op::FNeg, &[value]) => Some(bfloat::negate(rewriter, value)),
        (Op::Select, &[condition, if_true, if_false]) => {
            let [if_true, if_false] = [if_true, if_false].map(|value| bits_of(rewriter, value));
            let bits = rewriter.select(condition, if_true, if_false);
            Some(from_bits(rewriter, bits))
        }
        (Op::Cast(Cast::FpTrunc), &[value]) => Some(narrow(rewriter, value)),
        (Op::Cast(cast @ (Cast::SiToFp | Cast::UiToFp)), &[value]) => bfloat::from_integer(rewriter, cast, value),
        (Op::Cast(cast), &[value]) => {
            let float = widen(rewriter, value);
            Some(rewriter.cast(cast, float, ty))
        }
        (Op::Compare(_), &[left, right]) => {
            let operands = [widen(rewriter, left), widen(rewriter, right)];
            Some(rewriter.emit_with_flags(op, flags, ty, &operands))
        }
        (_, &[left, right]) => {
            let operands = [widen(rewriter, left), widen(rewriter, right)];
            let result = rewriter.emit_with_flags(op, flags, types.shaped_like(ty, TypeId::FLOAT), &operands);
            Some(narrow(rewriter, result))
        }
        _ => None,
    })
}

fn update_in_loop(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let Op::Rmw { operation, .. } = rewriter.body[id].op else { return Repair::Declined };
    atomics::exchange_loop(rewriter, id, operation).into()
}

fn computes_with_bfloat(query: &Query, intrinsic: Intrinsic, signature: &FunctionType) -> bool {
    let computes =
        LANEWISE_FLOAT_INTRINSICS.contains(&intrinsic) || expand::reductions::Reduction::of(intrinsic).is_some();
    computes && signature.parameters.iter().any(|&ty| is_bfloat(query.types(), ty))
}

fn expand_call(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    expand_with(rewriter, site, |rewriter, call| match LANEWISE_FLOAT_INTRINSICS.contains(&call.intrinsic) {
        true => bfloat::expand(rewriter, call),
        false => expand::reductions::expand(rewriter, call),
    })
}

fn replace_with_integers(rewriter: &mut HeaderRewriter) {
    let Some(bfloat) = rewriter.types.ids().find(|&ty| rewriter.types[ty] == BFLOAT) else { return };
    let usage = rewriter.usage();
    let Some(&(_, first_user)) = usage.types.iter().find(|&&(ty, _)| ty == bfloat) else { return };
    let conversion = rewriter.conversion;
    // Arm's own intrinsics, such as its dot products, need the type, and its back ends can move it about.
    let has_bfloat =
        |global: &Global| rewriter.types[global.value_type].children().any(|ty| is_bfloat(&rewriter.types, ty));
    let is_arms = |global: &Global| global.name.starts_with(b"llvm.aarch64.") || global.name.starts_with(b"llvm.arm.");
    if conversion.has(Feature::BFloat)
        && rewriter.iter_globals().any(|(_, global)| is_arms(global) && has_bfloat(global))
    {
        return;
    }
    if still_computes(rewriter, &usage, is_arithmetic) {
        return;
    }
    if rewriter.typed_pointers {
        make_opaque(rewriter);
    }
    match machine(conversion) {
        Arch::X86_64 | Arch::AArch64 | Arch::AArch64_32 | Arch::Arm | Arch::RiscV32 | Arch::RiscV64 => {
            carry_across_calls(rewriter, |types, ty, _| (types[ty] == BFLOAT).then_some(TypeId::FLOAT));
        }
        Arch::X86 => refuse_results(rewriter),
        _ => {}
    }
    replace_type(rewriter, bfloat, TypeId::I16);
    rewriter.log.place = first_user;
    rewriter.log.note();
}

fn refuse_results(rewriter: &mut HeaderRewriter) {
    let returns_bfloat = |global: &Global| {
        let as_result = |types: &Types, ty, slot| (slot == Slot::RESULT && types[ty] == BFLOAT).then_some(TypeId::I16);
        !global.linkage.is_local()
            && !global.is_intrinsic()
            && needs_carriers(&rewriter.types, global.value_type, as_result)
    };
    for id in rewriter.select_globals(returns_bfloat) {
        rewriter.log.place = Some(id);
        rewriter.log.refuse(Subject::other("an external function that returns `bfloat` on 32-bit x86"));
    }
}
