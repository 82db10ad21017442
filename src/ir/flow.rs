//! Checks the control flow of a body: that phis match their block's predecessors, and definitions dominate their uses.

use super::dominators::{Dominators, Neighbours};
use super::*;
use crate::version::{Feature, Form, Release};

/// What is wrong with an instruction.
pub struct Fault {
    pub inst: InstId,
    /// The operand that the message goes on from.
    pub operand: Option<Value>,
    pub message: &'static str,
}

type Outcome = Result<(), Fault>;

/// The operands must have the right types already.
pub fn verify_flow(module: &Header, body: &Body, release: Release) -> Outcome {
    let flow = Flow::new(module, body);
    let mut incoming = Vec::new();
    for (block, insts) in body.iter_blocks() {
        let mut is_at_top = true;
        for &id in insts {
            let op = body[id].op;
            require(is_at_top || !op.is_block_header(), id, "this must come before all else in its block but phis")?;
            is_at_top &= op == Op::Phi;
            match op {
                Op::Phi => flow.phi(block, id, &mut incoming)?,
                Op::DebugRecord(_) => {}
                _ => flow.uses(block, id)?,
            }
            flow.edges_and_pads(id, release)?;
        }
    }
    Ok(())
}

fn require(holds: bool, inst: InstId, message: &'static str) -> Outcome {
    if holds { Ok(()) } else { Err(Fault { inst, operand: None, message }) }
}

/// Each block is two nodes of a graph. The second is on the normal edge of its `invoke`, where the result appears.
struct Flow<'a> {
    scope: Scope<'a>,
    body: &'a Body,
    dominators: Dominators,
    /// By block, once for each edge, in ascending order.
    predecessors: Neighbours,
    /// By instruction, the node that defines it and its position in the body.
    places: Vec<(usize, usize)>,
    /// By block, its first instruction after the phis, and its last.
    ends: Vec<(InstId, InstId)>,
}

impl<'a> Flow<'a> {
    fn new(module: &'a Header, body: &'a Body) -> Self {
        let count = body.blocks.len();
        let (mut places, mut ends) = (vec![(0, 0); body.insts.len()], vec![Default::default(); count]);
        let (mut edges, mut positions) = (Vec::with_capacity(2 * count), 0..);
        for (block, insts) in body.iter_blocks() {
            let (node, last) = (block.index(), insts[insts.len() - 1]);
            insts.iter().zip(&mut positions).for_each(|(id, position)| places[id.index()] = (node, position));
            ends[node] = (insts.iter().copied().find(|&id| body[id].op != Op::Phi).unwrap_or(last), last);
            let first_edge = edges.len();
            edges.extend(body.successors(last).map(|successor| (node, successor.index())));
            if is_invoke(body[last].op) {
                places[last.index()].0 = count + node;
                edges[first_edge].0 = count + node;
                edges.push((node, count + node));
            }
        }
        let dominators = Dominators::new(2 * count, &edges, body.blocks[0].index());
        edges.retain(|&(_, to)| to < count);
        edges.sort_by_key(|&(from, _)| from % count);
        let predecessors = Neighbours::new(count, edges.iter().map(|&(from, to)| (to, from % count)));
        Self { scope: module.scope_of(body), body, dominators, predecessors, places, ends }
    }

    fn uses(&self, block: BlockId, user: InstId) -> Outcome {
        let (node, position) = (block.index(), self.places[user.index()].1);
        for definition in self.body.operands(user).iter().filter_map(|operand| operand.inst()) {
            let is_there = match self.places[definition.index()] {
                (own, earlier) if own == node => earlier < position || !self.dominators.is_reachable(node),
                (own, _) => self.dominators.dominates(own, node),
            };
            if !is_there {
                return Err(undominated(user, definition));
            }
        }
        Ok(())
    }

    /// `incoming` is room for the phi's blocks and values.
    fn phi(&self, block: BlockId, phi: InstId, incoming: &mut Vec<(usize, Value)>) -> Outcome {
        incoming.clear();
        incoming.extend(self.body.operands(phi).chunks(2).map(|pair| (pair[1].index(), pair[0])));
        incoming.sort_unstable();
        let matches = incoming.iter().map(|(from, _)| from).eq(self.predecessors.of(block.index()));
        require(matches, phi, "a phi must have one entry for each edge that leads to its block")?;
        // Equal constants need not be one value.
        let differ = |one: Value, other: Value| one != other && (one.is_computed() || other.is_computed());
        let is_ambiguous = incoming.windows(2).any(|pair| pair[0].0 == pair[1].0 && differ(pair[0].1, pair[1].1));
        require(!is_ambiguous, phi, "a phi must have the same value for all edges from one block")?;
        for &(from, value) in incoming.iter() {
            let Some(definition) = value.inst() else { continue };
            let terminator = self.ends[from].1;
            let is_normal_edge = self.body.successors(terminator).next() == Some(block);
            let end = if is_normal_edge { self.places[terminator.index()].0 } else { from };
            if !self.dominators.dominates(self.places[definition.index()].0, end) {
                return Err(undominated(phi, definition));
            }
        }
        Ok(())
    }

    fn edges_and_pads(&self, id: InstId, release: Release) -> Outcome {
        let module = self.scope.module;
        let body = self.body;
        let op = body[id].op;
        if op.is_block_header() && op != Op::Phi && release.takes(Form::FunctionPersonalities) {
            require(module[body.function].personality.is_some(), id, "a function with a pad must have a personality")?;
        }
        if !op.is_terminator() {
            return Ok(());
        }
        require(body.successors(id).all(|to| to != body.blocks[0]), id, "nothing may branch to the entry block")?;
        if op == Op::Switch {
            let cases = body.operands(id)[2..].iter().step_by(2);
            let mut numbers: Vec<_> = cases.filter_map(|&case| self.scope.signed(case)).collect();
            numbers.sort_unstable();
            require(numbers.windows(2).all(|pair| pair[0] != pair[1]), id, "a switch has the same case twice")?;
        }
        if is_invoke(op) && release.has(Feature::LandingPads) {
            let is_pad = |block: BlockId| body[self.ends[block.index()].0].op.is_block_header();
            require(body.successors(id).skip(1).all(is_pad), id, "an `invoke` must unwind to a pad")?;
        }
        Ok(())
    }
}

fn is_invoke(op: Op) -> bool {
    matches!(op, Op::Call(Call { form: CallForm::Invoke, .. }))
}

fn undominated(user: InstId, definition: InstId) -> Fault {
    let message = "does not dominate this use: some path gets here without passing its definition";
    Fault { inst: user, operand: Some(definition.into()), message }
}
