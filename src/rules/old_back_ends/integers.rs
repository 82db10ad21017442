//! Integers that take more than two registers.

use crate::driver::prelude::*;
use crate::expand::{self, per_lane, through_memory};
use crate::version::IntrinsicId::UmulWithOverflow;

pub static RULES: &[Rule] = &[
    Rule {
        id: "wide-shifts",
        kind: BackEnd,
        applies: loses(Feature::WideShifts),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a shift by a constant for each bit of the amount. Older back ends mix the two halves when the \
              amount is zero.",
        evidence: "LegalizeIntegerTypes.cpp, `ExpandShiftWithUnknownAmountBit`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Binary(Binary::Shl), Opcode::Binary(Binary::LShr), Opcode::Binary(Binary::AShr)],
            when: If(is_wide_shift),
            fix: Some(|rewriter, id| shift_in_steps(rewriter, id).into()),
        }],
    },
    Rule {
        id: "wide-unsigned-overflow",
        kind: BackEnd,
        applies: loses(Feature::WideMultiplication).called("`llvm.umul.with.overflow` wider than a register"),
        machines: Machines::Except(Arch::GPUS),
        treatment: Treatment::Rewritten,
        why: "It is computed at twice the width. LLVM 2.9 cannot split it, and later back ends only once.",
        evidence: "LegalizeIntegerTypes.cpp, `ExpandIntRes_XMULO`",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(&[UmulWithOverflow], |query, function| {
                function.parameters.first().and_then(|&ty| query.types().int_bits(ty)) > Some(register_bits(query))
            }),
            when: Always,
            fix: Some(expand::expand),
        }],
    },
    Rule {
        id: "wide-switches",
        kind: BackEnd,
        applies: about(Feature::SwitchRanges)
            .called("a `switch` on more than 64 bits")
            .only_if(|conversion| conversion.changes_release() && conversion.has(Feature::SwitchRanges)),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Comparisons find the number of the case, and the `switch` is on that. An optimizer that writes the \
              module back would corrupt it.",
        evidence: "BitcodeWriter.cpp, `EmitAPInt`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Switch],
            when: If(|query, switch| query.types().int_bits(query.type_of(switch.operand())) > Some(64)),
            fix: Some(switch_on_case_number),
        }],
    },
];

fn register_bits(query: &Query) -> u32 {
    query.conversion.source_layout.pointer_bits(0)
}

/// In a vector and on NVPTX, even two registers are too wide.
fn is_wide_shift(query: &Query, shift: Instruction) -> bool {
    let registers =
        if query.types().is_vector(shift.ty) || Arch::NVPTX.contains(&query.conversion.triple.arch()) { 1 } else { 2 };
    let limit = (registers * register_bits(query)).max(64);
    query.types().int_bits(shift.ty) > Some(limit) && shift.as_binary().is_some_and(|own| !own.right.is_constant())
}

fn shift_in_steps(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let ty = rewriter.body[id].ty;
    let BinaryView { operation, left, right } = rewriter.body.instruction(id).as_binary()?;
    let bits = rewriter.types().int_bits(ty)?;
    per_lane(rewriter, ty, &[left, right], |rewriter, lanes| {
        let mut result = lanes[0];
        let amount = rewriter.cast(Cast::Trunc, lanes[1], TypeId::I32);
        for step in (0..bits.next_power_of_two().ilog2()).map(|bit| 1 << bit) {
            let bit = rewriter.binary_with(Binary::And, amount, step);
            let is_set = rewriter.compare_with(Predicate::Ne, bit, 0);
            let shifted = rewriter.binary_with(operation, result, step);
            // An optimizer would fold the choice back into the amount.
            let shifted = through_memory(rewriter, shifted);
            result = rewriter.select(is_set, shifted, result);
        }
        Some(result)
    })
}

fn switch_on_case_number(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let switch = rewriter.body.instruction(id);
    let value = switch.operand();
    let cases: Vec<_> = switch.cases().collect();
    let mut found = rewriter.null(TypeId::I32);
    for ((position, case), number) in cases.into_iter().zip(1..) {
        let number = rewriter.int(TypeId::I32, number);
        let is_equal = rewriter.compare(Predicate::Eq, value, case);
        found = rewriter.select(is_equal, number, found);
        rewriter.body.set_operand(id, position, number);
    }
    rewriter.body.set_operand(id, 0, found);
    Repair::Changed
}
