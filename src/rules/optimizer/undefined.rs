//! Results that were `undef`, and became poison or undefined behaviour. Old optimizers wrote code that relies on the
//! difference, as when they turned a `select` into an `and`.

use super::observed::{behind_logic, mask_lanes, shuffles_with_read_gaps, undefined_branches};
use crate::driver::prelude::*;
use crate::ir::Binary::{AShr, LShr, Shl};

/// A pass that repairs each instruction that an analysis of the whole body has found.
macro_rules! each {
    ($find:expr, $fix:expr) => {
        &[Hook::BodyPass { moment: Moment::BeforeSweep, run: |rewriter| repair_each(rewriter, $find, $fix) }]
    };
}

pub static RULES: &[Rule] = &[
    Rule {
        id: "undefined-branches",
        kind: Meaning,
        applies: gains(Feature::DefinedBranches, "a branch on what may be `undef`"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The condition is frozen. Such a branch took either side, and later became undefined behaviour.",
        evidence: "LangRef, `br`",
        hooks: each!(undefined_branches, freeze_condition),
    },
    Rule {
        id: "undefined-lanes",
        kind: Meaning,
        applies: gains(Feature::PoisonLanes, "a lane that a shuffle leaves undefined, and that is read"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The lane is taken from a vector of `undef`. From LLVM 17 an undefined entry of a mask gives poison, \
              which `and` with zero does not clear.",
        evidence: "LangRef, `shufflevector`",
        hooks: each!(shuffles_with_read_gaps, |rewriter, id| define_lanes(rewriter, id).into()),
    },
    Rule {
        id: "undefined-shifts",
        kind: Meaning,
        applies: gains(Feature::PoisonShifts, "a shift that may be by too much"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The amount is kept within the width. Such a shift gave `undef`, and from LLVM 5 it gives poison.",
        evidence: "LangRef, `shl`",
        hooks: each!(|query, body| behind_logic(query, body, may_shift_too_far), limit_amount),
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
        hooks: each!(|query, body| behind_logic(query, body, may_be_out_of_range), freeze_result),
    },
    Rule {
        id: "undefined-bit-counts",
        kind: Meaning,
        applies: gains(Feature::PoisonBitCounts, "`llvm.ctlz` or `llvm.cttz` that is undefined for zero"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The result is frozen. It was `undef` for zero, and from LLVM 14 it is poison.",
        evidence: "LangRef, `llvm.ctlz`",
        hooks: each!(|query, body| behind_logic(query, body, counts_bits_of_nonzero), freeze_result),
    },
];

/// `find` lists them in their order.
fn repair_each(
    rewriter: &mut Rewriter,
    find: fn(&Query, &Body) -> Vec<InstId>,
    fix: fn(&mut Rewriter, InstId) -> Repair,
) {
    let mut found = find(&rewriter.query(), rewriter.body).into_iter().peekable();
    if found.peek().is_none() {
        return;
    }
    rewriter.begin();
    while let Some(id) = rewriter.visit() {
        let repair = if found.next_if_eq(&id).is_some() { fix(rewriter, id) } else { Repair::Declined };
        match repair {
            Repair::Replaced(value) => rewriter.replace(id, value),
            _ => rewriter.keep(id),
        }
        if repair != Repair::Declined {
            rewriter.log.note();
        }
    }
    rewriter.finish();
}

fn freeze_condition(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let Some(position) = rewriter.body.operands(id).iter().position(|operand| !operand.is(Kind::Block)) else {
        return Repair::Declined;
    };
    let condition = rewriter.body.operands(id)[position];
    let frozen = rewriter.emit(Op::Freeze, rewriter.type_of(condition), &[condition]);
    rewriter.body.set_operand(id, position, frozen);
    Repair::Changed
}

fn define_lanes(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let &[first, second, mask] = rewriter.body.operands(id) else { return None };
    let ty = rewriter.body[id].ty;
    let (count, _) = rewriter.types().shape(ty)?;
    let (width, _) = rewriter.types().shape(rewriter.type_of(first))?;
    let scope = rewriter.scope();
    let lanes: Vec<_> = mask_lanes(scope, mask).into_iter().map(|lane| lane.map(|lane| lane as u32)).collect();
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
    matches!(shift.op, Op::Binary(Shl | LShr | AShr))
        && query.uniform_unsigned(shift.operands[1]).is_none_or(|amount| amount >= bits.into())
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

fn may_be_out_of_range(_: &Query, own: Instruction) -> bool {
    matches!(own.op, Op::Cast(Cast::FpToSi | Cast::FpToUi))
        || own.op == Op::ExtractElement && own.element_index().is_some_and(Value::is_computed)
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
