//! Splits a `phi` or a `select` of what DXIL cannot merge into one for each of its parts.

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::ir::*;

pub type Parts = SmallVec<[Value; 5]>;

/// A block that has several edges to a phi is listed once for each.
type Positions = SmallVec<[usize; 1]>;

#[derive(Default)]
pub struct Merges {
    parts: HashMap<InstId, SmallVec<[InstId; 5]>>,
    /// The chosen phis that each block leads to, with the positions of its values among their operands.
    edges: HashMap<BlockId, Vec<(InstId, Positions)>>,
}

/// The values that a `phi` or a `select` chooses from. Other instructions have none.
pub fn choices(instruction: Instruction) -> Vec<Value> {
    match instruction.op {
        Op::Phi => instruction.incoming().map(|(value, _)| value).collect(),
        Op::Select => instruction.operands[1..].to_vec(),
        _ => Vec::new(),
    }
}

impl Merges {
    /// Makes the instructions for its parts, so that they can be used before it is visited. The sweep must not have begun.
    pub fn add(&mut self, editor: &mut Editor, id: InstId, types: &[TypeId]) {
        let Inst { op, location, .. } = editor.body[id];
        let operands = editor.operands_of(id);
        editor.location = location;
        self.parts.insert(id, types.iter().map(|&ty| editor.create(op, ty, &operands)).collect());
        for (position, pair) in (0..).step_by(2).zip(operands.chunks_exact(2)).filter(|_| op == Op::Phi) {
            let edges = self.edges.entry(pair[1].block().unwrap_or_default()).or_default();
            match edges.last_mut() {
                Some((phi, positions)) if *phi == id => positions.push(position),
                _ => edges.push((id, [position].into())),
            }
        }
    }

    pub fn parts_of(&self, value: Value) -> Option<Parts> {
        Some(self.parts.get(&value.inst()?)?.iter().map(|&id| id.into()).collect())
    }

    /// Emits what belongs before a visited instruction. `split` emits the parts of a value that is merged.
    pub fn visit(&self, editor: &mut Editor, id: InstId, mut split: impl FnMut(&mut Editor, Value) -> Parts) {
        let mut fill = |editor: &mut Editor, merge: InstId, positions: &[usize]| {
            let values = split(editor, editor.body.operands(merge)[positions[0]]);
            for (&part, value) in self.parts[&merge].iter().zip(values) {
                positions.iter().for_each(|&position| editor.body.set_operand(part, position, value));
            }
        };
        if let Some(parts) = self.parts.get(&id) {
            if editor.body[id].op == Op::Select {
                fill(editor, id, &[1]);
                fill(editor, id, &[2]);
            }
            parts.iter().for_each(|&part| editor.keep(part));
        } else if editor.body[id].op.is_terminator() {
            for (phi, positions) in self.edges.get(&editor.visited_block()).into_iter().flatten() {
                fill(editor, *phi, positions);
            }
        }
    }
}

/// Removes the unused instructions that yield a pointer or an aggregate, and those that `is_spare` picks.
pub fn remove_dead(module: &Header, body: &mut Body, is_spare: impl Fn(InstId) -> bool) {
    let types = &module.types;
    let may_go = |id: InstId| {
        use Op::*;
        let Inst { op, ty, .. } = body[id];
        match op {
            Phi | Select | Gep { .. } | Cast(_) | Binary(_) | ExtractValue | InsertValue => {
                is_spare(id) || types.address_space(ty).is_some() || types.is_aggregate(ty)
            }
            Load(access) => is_spare(id) && !access.volatile,
            _ => false,
        }
    };
    let mut is_live = vec![false; body.inst_id_count()];
    let mut pending: Vec<_> = body.order().iter().copied().filter(|&id| !may_go(id)).collect();
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_live[id.index()], true) {
            pending.extend(body.operands(id).iter().filter_map(|operand| operand.inst()));
        }
    }
    body.retain_insts(|_, id| is_live[id.index()]);
}
