//! Case values that are constant expressions.

use crate::driver::prelude::*;
use crate::passes::evaluate::{Evaluator, Known};

pub static RULES: &[Rule] = &[Rule {
    id: "switch-case-expressions",
    kind: Syntax,
    applies: other("a constant expression as a case of a `switch`"),
    machines: Machines::All,
    treatment: Treatment::Rewritten,
    why: "It is folded. Zig's writer leaves cases such as `ptrtoint (inttoptr 16)`, which readers up to LLVM 21 \
              fold while loading; since 22 a case has to be an integer in the file.",
    evidence: "BitcodeReader.cpp, `FUNC_CODE_INST_SWITCH`",
    hooks: &[Hook::Instruction {
        opcodes: &[Opcode::Switch],
        when: If(|query, switch| switch.cases().any(|(_, case)| is_expression(query.scope, case))),
        fix: Some(fold_cases),
    }],
}];

#[inline]
fn is_expression(scope: Scope, value: Value) -> bool {
    scope.constant(value).is_some_and(|constant| matches!(constant.kind, ConstantKind::Expression(..)))
}

fn fold_cases(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let earlier = rewriter.state::<Option<Evaluator>>().take();
    let mut evaluator = earlier.unwrap_or_else(|| Evaluator::new(&rewriter.conversion.source_layout));
    let mut repair = Repair::Changed;
    for (position, case) in rewriter
        .body
        .instruction(id)
        .cases()
        .filter(|&(_, case)| is_expression(rewriter.scope(), case))
        .collect::<Vec<_>>()
    {
        match evaluator.evaluate_with_operands(rewriter.scope(), case) {
            Some(Known { base: None, number }) => {
                let folded = rewriter.bits(rewriter.type_of(case), &[number]);
                rewriter.body.set_operand(id, position, folded);
            }
            _ => repair = Repair::Declined,
        }
    }
    *rewriter.state() = Some(evaluator);
    repair
}
