//! Calls that an optimizer must not take for those of the C library.

use crate::driver::prelude::*;
use crate::expand::through_memory;

pub static RULES: &[Rule] = &[Rule {
    id: "nobuiltin-calls",
    kind: Meaning,
    applies: lacks_attribute(Attr::Nobuiltin, "a call that is `nobuiltin`"),
    machines: Machines::Where("processors, since a GPU has no C library", |triple| !triple.is_gpu()),
    treatment: Treatment::Rewritten,
    why: "The callee's address goes through a volatile stack slot. An optimizer would take a declaration such as \
          `strlen` for the library's, and fold the call.",
    evidence: "SimplifyLibCalls.cpp, `runOnFunction`",
    hooks: &[Hook::Instruction {
        opcodes: &[Opcode::Call, Opcode::Invoke],
        when: Once(is_protected),
        fix: Some(hide_callee),
    }],
}];

fn is_protected(query: &Query, instruction: Instruction) -> bool {
    let Some((call, parts)) = instruction.as_call() else { return false };
    let callee = query.global(parts.callee).filter(|callee| callee.is_declaration() && !callee.is_intrinsic());
    let has = |attributes: Attributes, kind: Attr| query.module.attributes.has(attributes, Slot::FUNCTION, kind);
    callee.is_some_and(|callee| {
        (has(call.attributes, Attr::Nobuiltin) || has(callee.attributes, Attr::Nobuiltin))
            && !has(call.attributes, Attr::Builtin)
    })
}

fn hide_callee(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let callee = through_memory(rewriter, rewriter.body.operands(id)[0]);
    rewriter.body.set_operand(id, 0, callee);
    Repair::Changed
}
