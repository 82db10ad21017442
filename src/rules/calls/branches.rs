//! `callbr`, whose labels were arguments up to LLVM 14 and have been constraints of their own since.

use std::cell::LazyCell;

use bstr::{BString, ByteSlice};
use hashbrown::HashSet;

use crate::driver::prelude::*;
use crate::limits;

pub static RULES: &[Rule] = &[
    Rule {
        id: "callbr",
        kind: Syntax,
        applies: lacks(Feature::CallBr),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Nothing older lets inline assembly jump to a block.",
        evidence: "LLVMBitCodes.h, `FUNC_CODE_INST_CALLBR`",
        hooks: &[Hook::Instruction { opcodes: &[Opcode::CallBr], when: Always, fix: None }],
    },
    Rule {
        id: "callbr-results",
        kind: Verifier,
        applies: lacks(Feature::CallBrResults),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Older back ends cannot copy outputs after a terminator.",
        evidence: "Verifier.cpp, `visitCallBrInst`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::CallBr],
            when: If(|_, branch| branch.ty != TypeId::VOID),
            fix: None,
        }],
    },
    Rule {
        id: "callbr-results-after-jump",
        kind: Verifier,
        applies: loses(Feature::IndirectCallBrResults),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "In older releases the outputs exist only where the assembly falls through.",
        evidence: "CallBrPrepare.cpp",
        hooks: &[Hook::Body { when: If(|_, body| may_use_result_after_jump(body)), fix: None }],
    },
    Rule {
        id: "repeated-labels",
        kind: Verifier,
        applies: loses(Feature::RepeatedLabels),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Each repeat gets a block of its own.",
        evidence: "Verifier.cpp, `visitCallBrInst`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::CallBr],
            when: If(|_, branch| branch.as_call().is_some_and(|(_, parts)| !repeats(parts.blocks).is_empty())),
            fix: Some(separate_labels),
        }],
    },
    Rule {
        id: "label-constraints",
        kind: Syntax,
        applies: lacks(Feature::LabelConstraints),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Each label becomes an argument, the address of its block.",
        evidence: "BitcodeReader.cpp, `FUNC_CODE_INST_CALLBR`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::CallBr],
            when: If(|query, branch| has_label_constraints(query, branch) == Some(true)),
            fix: Some(|rewriter, id| rewrite_labels(rewriter, id, labels_to_arguments)),
        }],
    },
    Rule {
        id: "label-arguments",
        kind: Verifier,
        applies: other("`callbr` with its labels as arguments")
            .only_if(|conversion| conversion.has(Feature::LabelConstraints)),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Each label becomes a constraint. Where the addresses are not the last arguments, they stay as inputs \
              besides.",
        evidence: "BitcodeReader.cpp, `FUNC_CODE_INST_CALLBR`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::CallBr],
            when: If(|query, branch| has_label_constraints(query, branch) == Some(false)),
            fix: Some(|rewriter, id| rewrite_labels(rewriter, id, labels_to_constraints)),
        }],
    },
];

/// The positions of the blocks that repeat an earlier one.
fn repeats(blocks: &[Value]) -> Vec<usize> {
    let mut seen = HashSet::new();
    (0..blocks.len()).filter(|&position| !seen.insert(blocks[position])).collect()
}

fn separate_labels(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let Some((call, parts)) = rewriter.body.call(id) else { return Repair::Declined };
    let repeats = repeats(parts.blocks);
    rewriter.place(id);
    for position in repeats {
        let successor = rewriter.enter_edge(id, 1 + call.argument_count as usize + position);
        rewriter.branch(successor);
    }
    Repair::Changed
}

/// `None` if it has no labels, or calls no assembly.
fn has_label_constraints(query: &Query, branch: Instruction) -> Option<bool> {
    let (_, parts) = branch.as_call().filter(|(_, parts)| parts.blocks.len() > 1)?;
    Some(query.constant(parts.callee)?.asm()?.constraints.split_str(",").any(|constraint| constraint.starts_with(b"!")))
}

/// The parts of a `callbr` that say where its labels are.
struct Labelled {
    constraints: Vec<BString>,
    arguments: Vec<Value>,
    labels: Vec<Value>,
}

fn rewrite_labels(rewriter: &mut Rewriter, id: InstId, rewrite: fn(&mut Rewriter, &mut Labelled)) -> Repair {
    let operands = rewriter.operands_of(id);
    let Op::Call(call) = rewriter.body[id].op else { return Repair::Declined };
    let parts = CallParts::new(call, &operands);
    let Some(asm) = rewriter.scope().constant(parts.callee).and_then(ConstantRef::asm).cloned() else {
        return Repair::Declined;
    };
    let constraints = asm.constraints.split_str(",").filter(|own| !own.is_empty()).map(BString::from).collect();
    let mut labelled = Labelled { constraints, arguments: parts.arguments.into(), labels: parts.blocks[1..].into() };
    rewrite(rewriter, &mut labelled);

    let Labelled { constraints, arguments, .. } = labelled;
    let signature = rewriter.signature_for(rewriter.body[id].ty, &arguments);
    let ty = rewriter.module.pointer_to(signature, 0);
    let callee =
        rewriter.pool().add_asm(ty, Asm { signature, constraints: bstr::join(",", constraints).into(), ..asm });
    let stays = |slot: Slot| slot.as_parameter().is_none_or(|index| index < arguments.len()).then_some(slot);
    let attributes = rewriter.module.attributes.rearranged(call.attributes, stays);
    rewriter.body[id].op = Op::Call(Call { signature, attributes, argument_count: arguments.len() as u32, ..call });
    rewriter.body.set_operands(id, &[&[callee], arguments.as_slice(), parts.blocks, parts.bundle_operands].concat());
    Repair::Changed
}

fn labels_to_arguments(rewriter: &mut Rewriter, Labelled { constraints, arguments, labels }: &mut Labelled) {
    let ty = rewriter.module.pointer_to(TypeId::I8, rewriter.conversion.source_layout.program_address_space);
    let function = rewriter.body.function.into();
    for constraint in constraints.iter_mut().filter(|own| own.starts_with(b"!")) {
        *constraint = "X".into();
    }
    arguments.extend(
        labels.iter().map(|&label| rewriter.pool().add_constant(ty, ConstantKind::BlockAddress, &[function, label])),
    );
}

fn labels_to_constraints(rewriter: &mut Rewriter, Labelled { constraints, arguments, labels }: &mut Labelled) {
    let first_clobber = constraints.iter().position(|own| own.starts_with(b"~")).unwrap_or(constraints.len());
    let is_address_of =
        |(&argument, &label): (&Value, &Value)| rewriter.scope().operands(argument).get(1) == Some(&label);
    let are_last = labels.len() <= arguments.len().min(first_clobber)
        && arguments.iter().rev().zip(labels.iter().rev()).all(is_address_of);
    let replaced = if are_last { labels.len() } else { 0 };
    arguments.truncate(arguments.len() - replaced);
    constraints.splice(first_clobber..first_clobber, std::iter::repeat_n("i".into(), labels.len() - replaced));
    for constraint in &mut constraints[first_clobber - replaced..][..labels.len()] {
        constraint.insert(0, b'!');
    }
}

/// Whether the result of some `callbr` has a use that can be reached without falling through it.
fn may_use_result_after_jump(body: &Body) -> bool {
    let has_result = |inst: &Inst| Opcode::of(inst.op) == Opcode::CallBr && inst.ty != TypeId::VOID;
    let branches: Vec<_> = body.iter().filter(|(_, inst)| has_result(inst)).map(|(id, _)| id).collect();
    let insts_by_block = LazyCell::new(|| body.insts_by_block());
    branches.len().saturating_mul(body.order().len()) > limits::CALLBR_SEARCH
        || branches.iter().any(|&branch| is_used_after_jump(body, &insts_by_block, branch))
}

fn is_used_after_jump(body: &Body, insts_of: &[&[InstId]], branch: InstId) -> bool {
    let mut is_seen = vec![false; insts_of.len()];
    let mut pending = body.blocks()[..1].to_vec();
    while let Some(block) = pending.pop() {
        let insts = insts_of[block.index()];
        let Some(&last) = insts.last().filter(|_| !std::mem::replace(&mut is_seen[block.index()], true)) else {
            continue;
        };
        if insts.iter().any(|&id| {
            !matches!(body[id].op, Op::Phi | Op::DebugRecord(_)) && body.operands(id).contains(&branch.into())
        }) {
            return true;
        }
        for next in body.successors(last).skip(usize::from(last == branch)) {
            // A phi uses its operand on the edge.
            let mut phis = insts_of[next.index()].iter().take_while(|&&id| body[id].op == Op::Phi);
            if phis.any(|&phi| body.operands(phi).chunks(2).any(|pair| pair == [branch.into(), block.into()])) {
                return true;
            }
            pending.push(next);
        }
    }
    false
}
