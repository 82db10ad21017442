//! Instructions that compute or pass on a value.

use crate::driver::prelude::*;
use crate::expand::through_memory;

pub static RULES: &[Rule] = &[
    Rule {
        id: "fneg",
        kind: Syntax,
        applies: lacks(Feature::FNeg),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The sign bit is flipped as an integer. Subtracting from -0.0 need not do that to a NaN, so it is used \
              only under `nnan`.",
        evidence: "LLVMBitCodes.h, `FUNC_CODE_INST_UNOP`",
        hooks: &[Hook::Instruction { opcodes: &[Opcode::FNeg], when: Always, fix: Some(negate) }],
    },
    Rule {
        id: "freeze",
        kind: Syntax,
        applies: lacks(Feature::Freeze),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The value goes through a volatile stack slot, unless it is known to be well defined. The value itself \
              would not do: an optimizer could give each use of an undefined one different bits.",
        evidence: "LLVMBitCodes.h, `FUNC_CODE_INST_FREEZE`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Freeze],
            when: Always,
            fix: Some(|rewriter, id| Repair::Replaced(freeze(rewriter, rewriter.body.instruction(id).operand()))),
        }],
    },
    Rule {
        id: "empty-phis",
        kind: Verifier,
        applies: loses(Feature::EmptyPhis),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is in a block that nothing leads to, and becomes `undef`.",
        evidence: "Verifier.cpp, `visitBasicBlock`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Phi],
            when: If(|_, phi| phi.operands.is_empty()),
            fix: Some(|rewriter, id| Repair::Replaced(rewriter.undef(rewriter.body[id].ty))),
        }],
    },
    Rule {
        id: "bare-array-results",
        kind: Verifier,
        applies: loses(Feature::BareArrayResults),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The element is put in an array, as the function's type says.",
        evidence: "Verifier.cpp, `visitReturnInst`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Ret],
            when: If(|query, ret| ret.operand().is_some() && Some(query.type_of(ret.operand())) != result_type(query)),
            fix: Some(wrap_result),
        }],
    },
];

fn negate(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let types = rewriter.types();
    let Inst { ty, flags, .. } = rewriter.body[id];
    let value = rewriter.body.instruction(id).operand();
    let Some(kind) = types.float_kind(ty) else { return Repair::Declined };
    if flags.contains(Flags::NNAN) || kind == FloatKind::PpcDoubleDouble {
        let zero = rewriter.mask(ty, kind.sign_bit()..kind.sign_bit() + 1);
        return Repair::Replaced(rewriter.emit_with_flags(Op::Binary(Binary::FSub), flags, ty, &[zero, value]));
    }
    let integer = types.shaped_like(ty, types.int(kind.bits()));
    let bits = rewriter.cast(Cast::Bitcast, value, integer);
    let sign = rewriter.mask(integer, kind.sign_bit()..kind.bits());
    let flipped = rewriter.xor(bits, sign);
    Repair::Replaced(rewriter.cast(Cast::Bitcast, flipped, ty))
}

fn freeze(rewriter: &mut Rewriter, value: Value) -> Value {
    let ty = rewriter.type_of(value);
    match rewriter.scope().constant(value) {
        Some(constant) if constant.is_undefined() && rewriter.types()[ty] != Type::Mmx => rewriter.null(ty),
        _ if ty == TypeId::TOKEN || is_well_defined(rewriter, value) => value,
        _ => through_memory(rewriter, value),
    }
}

fn is_well_defined(rewriter: &Rewriter, value: Value) -> bool {
    let table = &rewriter.module.attributes;
    match (value.kind(), value.inst().map(|id| rewriter.body[id].op)) {
        (Kind::Global, _) | (_, Some(Op::Alloca(_) | Op::Freeze)) => true,
        (Kind::Argument, _) => table.has(rewriter.function().attributes, Slot::parameter(value.index()), Attr::Noundef),
        (_, Some(Op::Call(call))) => table.has(call.attributes, Slot::RESULT, Attr::Noundef),
        _ => rewriter
            .scope()
            .constant(value)
            .is_some_and(|constant| constant.operands.is_empty() && !constant.is_undefined()),
    }
}

fn result_type(query: &Query) -> Option<TypeId> {
    Some(query.types().signature(query.function()?.value_type).result)
}

fn wrap_result(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let Some(array) = result_type(&rewriter.query()) else { return Repair::Declined };
    let wrapped = rewriter.assemble(array, &[rewriter.body.instruction(id).operand()]);
    rewriter.body.set_operands(id, &[wrapped]);
    Repair::Changed
}
