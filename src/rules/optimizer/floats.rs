//! Floating-point results that an older release leaves open or gets wrong.

use crate::driver::prelude::*;
use crate::expand::through_memory;
use crate::ir::Binary::{FAdd, FDiv, FMul, FRem, FSub};

pub static RULES: &[Rule] = &[
    Rule {
        id: "overflow-to-infinity",
        kind: Meaning,
        applies: loses(Feature::OverflowToInfinity),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "A comparison selects the infinity. Up to LLVM 6 the result was undefined.",
        evidence: "LangRef, `uitofp`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Cast(Cast::UiToFp), Opcode::Cast(Cast::SiToFp)],
            when: Once(|query, cast| overflow(query, cast).is_some()),
            fix: Some(|rewriter, id| select_infinity(rewriter, id).into()),
        }],
    },
    Rule {
        id: "half-rounding",
        kind: Meaning,
        applies: loses(Feature::RoundedHalves),
        machines: Machines::Only(Arch::X86_FAMILY),
        treatment: Treatment::Rewritten,
        why: "Each result goes through memory, which rounds it. An older back end keeps it in a `float` until it is \
              stored.",
        evidence: "LegalizeFloatTypes.cpp, `SoftPromoteHalfResult`",
        hooks: &[Hook::Instruction {
            opcodes: &[
                Opcode::Binary(FAdd),
                Opcode::Binary(FSub),
                Opcode::Binary(FMul),
                Opcode::Binary(FDiv),
                Opcode::Binary(FRem),
                Opcode::Cast(Cast::FpTrunc),
                Opcode::Cast(Cast::UiToFp),
                Opcode::Cast(Cast::SiToFp),
            ],
            when: Once(|query, own| query.types().float_kind(own.ty) == Some(FloatKind::Half)),
            fix: Some(round),
        }],
    },
    Rule {
        id: "leaking-float-options",
        kind: Meaning,
        applies: loses(Feature::SeparateFloatOptions).only_if(|conversion| conversion.has(Feature::StringAttributes)),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It gets the attribute with the value \"false\". An older back end would keep the setting of the \
              function that it compiled before.",
        evidence: "TargetMachine.cpp, `resetTargetOptions`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: state_float_options }],
    },
];

const FLOAT_OPTIONS: [&str; 5] =
    ["less-precise-fpmad", "no-infs-fp-math", "no-nans-fp-math", "no-trapping-math", "unsafe-fp-math"];

/// The bits that are set in the least magnitude that rounds to infinity, if the integer can be that large.
fn overflow(query: &Query, cast: Instruction) -> Option<std::ops::Range<u32>> {
    let (exponent, fraction) = query.types().float_kind(cast.ty)?.ieee_fields()?;
    let magnitude =
        query.types().int_bits(query.type_of(cast.operand()))? - u32::from(cast.op == Op::Cast(Cast::SiToFp));
    let top = 1 << (exponent - 1);
    (magnitude >= top).then_some(top - fraction - 2..top)
}

fn select_infinity(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let ones = overflow(&rewriter.query(), rewriter.body.instruction(id))?;
    let Inst { op, ty, .. } = rewriter.body[id];
    let kind = rewriter.types().float_kind(ty)?;
    let (_, fraction) = kind.ieee_fields()?;
    let integer = rewriter.body.instruction(id).operand();
    let limit = rewriter.mask(rewriter.type_of(integer), ones);
    let finite = rewriter.emit(op, ty, &[integer]);
    let is_signed = op == Op::Cast(Cast::SiToFp);
    let is_too_large = rewriter.compare(if is_signed { Predicate::Sge } else { Predicate::Uge }, integer, limit);
    let infinity = rewriter.mask(ty, fraction..kind.sign_bit());
    let result = rewriter.select(is_too_large, infinity, finite);
    if !is_signed {
        return Some(result);
    }
    let limit = rewriter.negate(limit);
    let is_too_small = rewriter.compare(Predicate::Sle, integer, limit);
    let infinity = rewriter.mask(ty, fraction..kind.bits());
    Some(rewriter.select(is_too_small, infinity, result))
}

fn round(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let Inst { op, ty, flags, .. } = rewriter.body[id];
    let operands = rewriter.operands_of(id);
    let result = rewriter.emit_with_flags(op, flags, ty, &operands);
    Repair::Replaced(through_memory(rewriter, result))
}

fn state_float_options(rewriter: &mut HeaderRewriter) {
    let definitions = rewriter.select_globals(|global| global.is_function() && !global.is_declaration());
    for key in FLOAT_OPTIONS {
        let value =
            |header: &Header, id: GlobalId| header.attributes.text(header[id].attributes, key).map(|own| own == "true");
        if !definitions.iter().any(|&id| value(rewriter, id) == Some(true)) {
            continue;
        }
        for &id in &definitions {
            if value(rewriter, id).is_none() {
                rewriter[id].attributes =
                    rewriter.attributes.with(rewriter[id].attributes, Slot::FUNCTION, Attribute::text(key, "false"));
                rewriter.log.note();
            }
        }
    }
}
