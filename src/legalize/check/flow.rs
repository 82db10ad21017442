//! Shapes of control flow that only some releases allow.

use std::cell::LazyCell;

use crate::ir::*;
use crate::limits;

pub fn has_loose_landing_pad(body: &Body) -> bool {
    let mut is_pad = vec![false; body.blocks.len()];
    for (block, insts) in body.iter_blocks() {
        is_pad[block.index()] = insts.iter().any(|&id| matches!(body[id].op, Op::LandingPad { .. }));
    }
    let is_entered_normally = |id: InstId| {
        let is_invoke = matches!(body[id].op, Op::Call(Call { form: CallForm::Invoke, .. }));
        body.successors(id)
            .take(if is_invoke { 1 } else { usize::MAX })
            .any(|block| is_pad.get(block.index()) == Some(&true))
    };
    is_pad.first() == Some(&true) || body.iter().any(|(id, inst)| inst.op.is_terminator() && is_entered_normally(id))
}

fn insts_by_block(body: &Body) -> Vec<&[InstId]> {
    let mut insts_of = vec![&[][..]; body.blocks.len()];
    body.iter_blocks().for_each(|(block, insts)| insts_of[block.index()] = insts);
    insts_of
}

/// Whether the result of some `callbr` has a use that can be reached without falling through it.
pub fn may_be_used_after_jump(body: &Body, branches: &[InstId]) -> bool {
    let insts_of = LazyCell::new(|| insts_by_block(body));
    branches.len().saturating_mul(body.order.len()) > limits::CALLBR_SEARCH
        || branches.iter().any(|&branch| is_used_after_jump(body, &insts_of, branch))
}

fn is_used_after_jump(body: &Body, insts_of: &[&[InstId]], branch: InstId) -> bool {
    let (mut is_seen, mut pending) = (vec![false; insts_of.len()], body.blocks[..1].to_vec());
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

/// Whether one of these blocks has a pad with another as its parent.
pub fn any_is_nested_pad(body: &Body, mut blocks: impl Iterator<Item = BlockId>) -> bool {
    let insts_of = LazyCell::new(|| insts_by_block(body));
    let is_nested = |&id: &InstId| {
        matches!(body[id].op, Op::CleanupPad | Op::CatchSwitch { .. }) && body.operands(id)[0].is(Kind::Inst)
    };
    blocks.any(|block| insts_of[block.index()].iter().find(|&&id| body[id].op != Op::Phi).is_some_and(is_nested))
}
