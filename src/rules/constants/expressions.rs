//! The operations that only some releases have as constant expressions. These rules only object. Those of
//! [`super::expansion`] then fold such a constant, or turn it into instructions.

use crate::driver::prelude::*;
use crate::ir::Binary::*;
use crate::ir::Cast::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "constant-division",
        kind: Syntax,
        applies: lacks(Feature::ConstantDivision),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is folded, or computed by instructions. On the edge of a phi, it is kept from trapping.",
        evidence: "Constants.cpp, `ConstantExpr::isSupportedBinOp`",
        hooks: &[Hook::Constant {
            classes: &[
                ConstantClass::Expression(Opcode::Binary(UDiv)),
                ConstantClass::Expression(Opcode::Binary(SDiv)),
                ConstantClass::Expression(Opcode::Binary(URem)),
                ConstantClass::Expression(Opcode::Binary(SRem)),
            ],
            when: Always,
            fix: None,
        }],
    },
    Rule {
        id: "constant-float-arithmetic",
        kind: Syntax,
        applies: lacks(Feature::ConstantFloatArithmetic),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is computed by instructions.",
        evidence: "Constants.cpp, `ConstantExpr::isSupportedBinOp`",
        hooks: &[Hook::Constant {
            classes: &[
                ConstantClass::Expression(Opcode::Binary(FAdd)),
                ConstantClass::Expression(Opcode::Binary(FSub)),
                ConstantClass::Expression(Opcode::Binary(FMul)),
                ConstantClass::Expression(Opcode::Binary(FDiv)),
                ConstantClass::Expression(Opcode::Binary(FRem)),
            ],
            when: Always,
            fix: None,
        }],
    },
    Rule {
        id: "constant-fneg",
        kind: Syntax,
        applies: lacks(Feature::ConstantFNeg),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is computed by instructions.",
        evidence: "LLVMBitCodes.h, `CST_CODE_CE_UNOP`",
        hooks: &[Hook::Constant { classes: &[ConstantClass::Expression(Opcode::FNeg)], when: Always, fix: None }],
    },
    Rule {
        id: "constant-select",
        kind: Syntax,
        applies: lacks(Feature::ConstantSelect),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is folded, or computed by instructions.",
        evidence: "BitcodeReader.cpp, `isConstExprSupported`",
        hooks: &[Hook::Constant {
            classes: &[ConstantClass::Expression(Opcode::Select)],
            when: If(|query, select| !query.types().is_vector(select.ty)),
            fix: None,
        }],
    },
    Rule {
        id: "constant-select-on-one-condition",
        kind: Syntax,
        applies: lacks(Feature::ConstantScalarSelect),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is computed by instructions. The record does not give the condition's type, and these readers take \
              it for a vector.",
        evidence: "BitcodeReader.cpp, `CST_CODE_CE_SELECT`",
        hooks: &[Hook::Constant {
            classes: &[ConstantClass::Expression(Opcode::Select)],
            when: If(|query, select| query.types().is_vector(select.ty) && !has_vector_condition(query, select)),
            fix: None,
        }],
    },
    Rule {
        id: "constant-select-on-lanes",
        kind: Syntax,
        applies: lacks(Feature::ConstantVectorSelect),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is computed by instructions. The record does not give the condition's type, and the oldest readers \
              take it for `i1`.",
        evidence: "BitcodeReader.cpp, `CST_CODE_CE_SELECT`",
        hooks: &[Hook::Constant {
            classes: &[ConstantClass::Expression(Opcode::Select)],
            when: If(has_vector_condition),
            fix: None,
        }],
    },
    Rule {
        id: "constant-logic",
        kind: Syntax,
        applies: lacks(Feature::ConstantLogic),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is folded, or computed by instructions.",
        evidence: "Constants.cpp, `ConstantExpr::isSupportedBinOp`",
        hooks: &[Hook::Constant {
            classes: &[
                ConstantClass::Expression(Opcode::Binary(And)),
                ConstantClass::Expression(Opcode::Binary(Or)),
                ConstantClass::Expression(Opcode::Binary(LShr)),
                ConstantClass::Expression(Opcode::Binary(AShr)),
            ],
            when: Always,
            fix: None,
        }],
    },
    Rule {
        id: "constant-conversion",
        kind: Syntax,
        applies: lacks(Feature::ConstantConversion),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is folded, or computed by instructions.",
        evidence: "Constants.cpp, `ConstantExpr::isSupportedCastOp`",
        hooks: &[Hook::Constant {
            classes: &[
                ConstantClass::Expression(Opcode::Cast(ZExt)),
                ConstantClass::Expression(Opcode::Cast(SExt)),
                ConstantClass::Expression(Opcode::Cast(FpToUi)),
                ConstantClass::Expression(Opcode::Cast(FpToSi)),
                ConstantClass::Expression(Opcode::Cast(UiToFp)),
                ConstantClass::Expression(Opcode::Cast(SiToFp)),
                ConstantClass::Expression(Opcode::Cast(FpTrunc)),
                ConstantClass::Expression(Opcode::Cast(FpExt)),
            ],
            when: Always,
            fix: None,
        }],
    },
    Rule {
        id: "constant-compare",
        kind: Syntax,
        applies: lacks(Feature::ConstantCompare),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is folded, or computed by instructions.",
        evidence: "BitcodeReader.cpp, `isConstExprSupported`",
        hooks: &[Hook::Constant { classes: &[ConstantClass::Expression(Opcode::Compare)], when: Always, fix: None }],
    },
    Rule {
        id: "constant-shl",
        kind: Syntax,
        applies: lacks(Feature::ConstantLeftShift),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is folded, written as sums, or computed by instructions.",
        evidence: "Constants.cpp, `ConstantExpr::isSupportedBinOp`",
        hooks: &[Hook::Constant {
            classes: &[ConstantClass::Expression(Opcode::Binary(Shl))],
            when: Always,
            fix: None,
        }],
    },
    Rule {
        id: "constant-mul",
        kind: Syntax,
        applies: lacks(Feature::ConstantMultiply),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is folded, written as sums, or computed by instructions.",
        evidence: "Constants.cpp, `ConstantExpr::isSupportedBinOp`",
        hooks: &[Hook::Constant {
            classes: &[ConstantClass::Expression(Opcode::Binary(Mul))],
            when: Always,
            fix: None,
        }],
    },
    Rule {
        id: "constant-vector-trunc",
        kind: BackEnd,
        applies: lacks(Feature::ConstantVectorTruncation),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is computed by instructions. Older constant folders take the operand for a scalar.",
        evidence: "ConstantFold.cpp, `ConstantFoldCastInstruction`",
        hooks: &[Hook::Constant {
            classes: &[ConstantClass::Expression(Opcode::Cast(Trunc))],
            when: If(|query, cast| query.types().is_vector(cast.ty)),
            fix: None,
        }],
    },
    Rule {
        id: "constant-scalable-shuffle",
        kind: BackEnd,
        applies: lacks(Feature::ScalableExpressions),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is computed by instructions. Older constant folders take the vector for a fixed one.",
        evidence: "ConstantFold.cpp, `ConstantFoldShuffleVectorInstruction`",
        hooks: &[Hook::Constant {
            classes: &[ConstantClass::Expression(Opcode::Shuffle), ConstantClass::Expression(Opcode::InsertElement)],
            when: If(|query, constant| query.types().is_scalable(constant.ty)),
            fix: None,
        }],
    },
];

fn has_vector_condition(query: &Query, constant: ConstantRef) -> bool {
    constant
        .operation()
        .and_then(Operation::select_condition)
        .is_some_and(|condition| query.types().is_vector(query.type_of(condition)))
}
