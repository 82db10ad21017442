//! Where a function could tell `undef` from poison.

use crate::driver::prelude::*;

/// How often a function is read again to follow `undef` round its loops.
const ROUNDS: usize = 4;

fn passes_poison_on(op: Op) -> bool {
    matches!(op, Op::Phi | Op::Select | Op::Binary(_) | Op::Cast(_) | Op::Compare(_))
}

/// The branches whose condition is computed from a scalar `undef`.
pub fn undefined_branches(query: &Query, body: &Body) -> Vec<InstId> {
    let mut is_tainted = vec![false; body.inst_id_count()];
    let mut found = Vec::new();
    for _ in 0..ROUNDS {
        let mut has_spread = false;
        found.clear();
        for (id, inst) in
            body.iter().filter(|(_, inst)| passes_poison_on(inst.op) || matches!(inst.op, Op::Br | Op::Switch))
        {
            let may_be_undef = |&value: &Value| match value.inst() {
                Some(other) => is_tainted[other.index()],
                None => query
                    .constant(value)
                    .is_some_and(|own| own.kind == ConstantKind::Undef && query.types().member_count(own.ty).is_none()),
            };
            // A variable that is set on some paths only gives a phi such an operand, and no program reads it there.
            let operands = body.operands(id).iter().filter(|value| inst.op != Op::Phi || value.is_computed());
            if operands.clone().any(may_be_undef) {
                found.extend(inst.op.is_terminator().then_some(id));
                has_spread |= !std::mem::replace(&mut is_tainted[id.index()], true);
            }
        }
        if !has_spread {
            break;
        }
    }
    found
}

/// The instructions that `is_it` picks and that an `and` or an `or` of truth values depends on. Old optimizers made
/// those of `&&` and `||`, so the other operand may be what keeps the result out of range from mattering.
pub fn behind_logic(query: &Query, body: &Body, is_it: fn(&Query, Instruction) -> bool) -> Vec<InstId> {
    let is_logic = |inst: &Inst| {
        matches!(inst.op, Op::Binary(Binary::And | Binary::Or)) && query.types().int_bits(inst.ty) == Some(1)
    };
    let mut pending: Vec<_> = body.iter().filter(|(_, inst)| is_logic(inst)).map(|(id, _)| id).collect();
    if pending.is_empty() {
        return pending;
    }
    let mut is_reached = vec![false; body.inst_id_count()];
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_reached[id.index()], true) && passes_poison_on(body[id].op) {
            pending.extend(body.operands(id).iter().filter_map(|operand| operand.inst()));
        }
    }
    body.order().iter().copied().filter(|&id| is_reached[id.index()] && is_it(query, body.instruction(id))).collect()
}

/// A set of lanes. The last bit stands for all from there on.
fn lane(number: u64) -> u128 {
    1 << number.min(127)
}

/// For each lane of a shuffle, the lane that it takes. Empty for a mask that is all zeros.
pub fn mask_lanes(scope: Scope, mask: Value) -> Vec<Option<u64>> {
    let Some(constant) = scope.constant(mask) else { return Vec::new() };
    match (constant.kind, scope.types().shape(constant.ty)) {
        (ConstantKind::Data(_), _) => constant.elements(scope.types()).map(Some).collect(),
        (_, Some((count @ ..=1024, false))) if constant.is_undefined() => vec![None; count as usize],
        _ => constant.operands.iter().map(|&entry| scope.unsigned(entry)).collect(),
    }
}

/// The shuffles with an undefined lane that something may read. Most, as in a reduction, have none.
pub fn shuffles_with_read_gaps(query: &Query, body: &Body) -> Vec<InstId> {
    let mut found = Vec::new();
    if !body.iter().any(|(_, inst)| inst.op == Op::Shuffle) {
        return found;
    }
    let mut read = vec![0u128; body.inst_id_count()];
    let mut is_visited = vec![false; body.inst_id_count()];
    // A use that is laid out before its definition, as in a phi, counts as reading every lane.
    for (id, _) in body.iter() {
        for operand in
            body.operands(id).iter().filter_map(|operand| operand.inst()).filter(|operand| !is_visited[operand.index()])
        {
            read[operand.index()] = u128::MAX;
        }
        is_visited[id.index()] = true;
    }
    for (id, inst) in body.iter().rev() {
        let own = read[id.index()];
        let operands = body.operands(id);
        let has_own_shape = |value: Value| query.types().shape(query.type_of(value)) == query.types().shape(inst.ty);
        let mut reads =
            |value: Value, lanes: u128| value.inst().into_iter().for_each(|other| read[other.index()] |= lanes);
        match (inst.op, operands) {
            (Op::Shuffle, &[first, second, mask]) if !mask_lanes(query.scope, mask).is_empty() => {
                let width = query.types().shape(query.type_of(first)).map_or(0, |(lanes, _)| lanes.into());
                let taken: Vec<_> = (0..)
                    .zip(mask_lanes(query.scope, mask))
                    .filter(|&(position, _)| own & lane(position) != 0)
                    .map(|(_, from)| from)
                    .collect();
                found.extend(taken.contains(&None).then_some(id));
                for from in taken.into_iter().flatten() {
                    if from < width { reads(first, lane(from)) } else { reads(second, lane(from - width)) }
                }
            }
            (Op::Shuffle, &[first, _, _]) => reads(first, lane(0)),
            (Op::ExtractElement, &[vector, index]) => reads(vector, query.unsigned(index).map_or(u128::MAX, lane)),
            (Op::InsertElement, &[vector, _, index]) => {
                reads(vector, own & !query.unsigned(index).filter(|&index| index < 127).map_or(0, lane))
            }
            (op, _) => {
                let is_lanewise = passes_poison_on(op) || op == Op::FNeg;
                operands
                    .iter()
                    .filter(|value| value.is_computed())
                    .for_each(|&value| reads(value, if is_lanewise && has_own_shape(value) { own } else { u128::MAX }));
            }
        }
    }
    found.reverse();
    found
}
