//! Results that were `undef`, and became poison or undefined behaviour. Old optimizers wrote code that relies on the
//! difference, as when they turned a `select` into an `and`.

use crate::driver::prelude::*;
use crate::ir::Binary::{AShr, LShr, Shl};

pub static RULES: &[Rule] = &[
    Rule {
        id: "undefined-branches",
        kind: Meaning,
        applies: gains(Feature::DefinedBranches, "a branch on what may be `undef`"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The condition is frozen. Such a branch took either side, and later became undefined behaviour.",
        evidence: "LangRef, `br`",
        hooks: &[Hook::Body {
            when: Once(|query, body| !undefined_branches(query, body).is_empty()),
            fix: Some(freeze_conditions),
        }],
    },
    Rule {
        id: "undefined-lanes",
        kind: Meaning,
        applies: gains(Feature::PoisonLanes, "a lane that a shuffle leaves undefined"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The lane is taken from a vector of `undef`. From LLVM 17 an undefined entry of a mask gives poison, \
              which `and` with zero does not clear.",
        evidence: "LangRef, `shufflevector`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Shuffle],
            when: Once(has_undefined_lane),
            fix: Some(|rewriter, id| define_lanes(rewriter, id).into()),
        }],
    },
    Rule {
        id: "undefined-shifts",
        kind: Meaning,
        applies: gains(Feature::PoisonShifts, "a shift that may be by too much"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The amount is kept within the width. Such a shift gave `undef`, and from LLVM 5 it gives poison.",
        evidence: "LangRef, `shl`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Binary(Shl), Opcode::Binary(LShr), Opcode::Binary(AShr)],
            when: Once(may_shift_too_far),
            fix: Some(limit_amount),
        }],
    },
    Rule {
        id: "undefined-conversions",
        kind: Meaning,
        applies: gains(Feature::PoisonConversions, "a conversion to an integer, or a lane, that may be out of range")
            .only_if(|conversion| conversion.has(Feature::Freeze)),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The result is frozen. It was `undef`, and from LLVM 7 it is poison.",
        evidence: "LangRef, `fptosi`",
        hooks: &[
            Hook::Instruction {
                opcodes: &[Opcode::Cast(Cast::FpToSi), Opcode::Cast(Cast::FpToUi)],
                when: Once(|_, _| true),
                fix: Some(freeze_result),
            },
            Hook::Instruction {
                opcodes: &[Opcode::ExtractElement],
                when: Once(|_, own| own.element_index().is_some_and(Value::is_computed)),
                fix: Some(freeze_result),
            },
        ],
    },
    Rule {
        id: "undefined-bit-counts",
        kind: Meaning,
        applies: gains(Feature::PoisonBitCounts, "`llvm.ctlz` or `llvm.cttz` that is undefined for zero"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The result is frozen. It was `undef` for zero, and from LLVM 14 it is poison.",
        evidence: "LangRef, `llvm.ctlz`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Call],
            when: Once(counts_bits_of_nonzero),
            fix: Some(freeze_result),
        }],
    },
];

/// How often a function is read again to follow `undef` round its loops.
const ROUNDS: usize = 4;

/// The branches whose condition is computed from a scalar `undef`.
fn undefined_branches(query: &Query, body: &Body) -> Vec<InstId> {
    let mut is_tainted = vec![false; body.inst_id_count()];
    let mut found = Vec::new();
    for _ in 0..ROUNDS {
        let mut has_spread = false;
        found.clear();
        for (id, inst) in body.iter() {
            let may_be_undef = |&value: &Value| match value.inst() {
                Some(other) => is_tainted[other.index()],
                None => query
                    .constant(value)
                    .is_some_and(|own| own.kind == ConstantKind::Undef && query.types().member_count(own.ty).is_none()),
            };
            match inst.op {
                Op::Br | Op::Switch if body.operands(id).iter().any(may_be_undef) => found.push(id),
                Op::Phi | Op::Select | Op::Binary(_) | Op::Cast(_) | Op::Compare(_)
                    if body.operands(id).iter().any(may_be_undef) =>
                {
                    has_spread |= !std::mem::replace(&mut is_tainted[id.index()], true);
                }
                _ => {}
            }
        }
        if !has_spread {
            break;
        }
    }
    found
}

fn freeze_conditions(rewriter: &mut Rewriter) -> bool {
    let mut branches = undefined_branches(&rewriter.query(), rewriter.body).into_iter().peekable();
    rewriter.begin();
    while let Some(id) = rewriter.visit() {
        if branches.next_if_eq(&id).is_some()
            && let Some(position) = rewriter.body.operands(id).iter().position(|operand| !operand.is(Kind::Block))
        {
            let condition = rewriter.body.operands(id)[position];
            let frozen = rewriter.emit(Op::Freeze, rewriter.type_of(condition), &[condition]);
            rewriter.body.set_operand(id, position, frozen);
        }
        rewriter.keep(id);
    }
    rewriter.finish();
    true
}

fn has_undefined_lane(query: &Query, shuffle: Instruction) -> bool {
    let is_undefined = |&value: &Value| query.constant(value).is_some_and(ConstantRef::is_undefined);
    let &[_, _, mask] = shuffle.operands else { return false };
    !query.types().is_scalable(shuffle.ty) && (is_undefined(&mask) || query.operands(mask).iter().any(is_undefined))
}

fn define_lanes(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let &[first, second, mask] = rewriter.body.operands(id) else { return None };
    let ty = rewriter.body[id].ty;
    let (count, _) = rewriter.types().shape(ty)?;
    let (width, _) = rewriter.types().shape(rewriter.type_of(first))?;
    let scope = rewriter.scope();
    let Some(entries) = Some(scope.operands(mask)).filter(|entries| !entries.is_empty()) else {
        return Some(rewriter.undef(ty));
    };
    let lanes: Vec<_> = entries.iter().map(|&entry| scope.unsigned(entry).map(|lane| lane as u32)).collect();
    if scope.constant(second).is_some_and(|own| own.kind == ConstantKind::Undef) {
        return Some(rewriter.shuffle(first, second, lanes.iter().map(|lane| lane.or(Some(width)))));
    }
    let shuffled = rewriter.shuffle(first, second, lanes.iter().copied());
    let undef = rewriter.undef(ty);
    Some(rewriter.shuffle(
        shuffled,
        undef,
        (0..).zip(lanes).map(|(position, lane)| Some(lane.map_or(count, |_| position))),
    ))
}

fn may_shift_too_far(query: &Query, shift: Instruction) -> bool {
    let bits = query.types().int_bits(shift.ty).unwrap_or_default();
    query.uniform_unsigned(shift.operands[1]).is_none_or(|amount| amount >= bits.into())
}

fn limit_amount(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let Some(bits) = rewriter.types().int_bits(rewriter.body[id].ty) else { return Repair::Declined };
    let amount = rewriter.body.operands(id)[1];
    let last = rewriter.int(rewriter.type_of(amount), i64::from(bits) - 1);
    // Most machines mask the amount themselves, so the `and` costs nothing.
    let amount =
        if bits.is_power_of_two() { rewriter.and(amount, last) } else { rewriter.pick(Predicate::Ult, amount, last) };
    rewriter.body.set_operand(id, 1, amount);
    Repair::Changed
}

fn counts_bits_of_nonzero(query: &Query, instruction: Instruction) -> bool {
    let Some((_, CallParts { callee, arguments: &[_, is_undefined], .. })) = instruction.as_call() else {
        return false;
    };
    query.type_of(is_undefined) == TypeId::I1
        && query.unsigned(is_undefined) == Some(1)
        && query
            .global(callee)
            .and_then(|callee| Intrinsic::identify(callee, query.conversion.source))
            .is_some_and(|own| own == IntrinsicId::Ctlz || own == IntrinsicId::Cttz)
}

fn freeze_result(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let Inst { op, ty, flags, .. } = rewriter.body[id];
    let operands = rewriter.operands_of(id);
    let result = rewriter.emit_with_flags(op, flags, ty, &operands);
    Repair::Replaced(rewriter.emit(Op::Freeze, ty, &[result]))
}
