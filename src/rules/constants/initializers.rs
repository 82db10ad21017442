//! Expressions of the header that the target lacks, where no instruction can simply take their place.

use super::inexpressible::{Inexpressible, rule_against};
use crate::driver::prelude::*;
use crate::passes::evaluate::{Evaluator, Known};
use crate::passes::structors;

pub static RULES: &[Rule] = &[
    Rule {
        id: "folded-constants",
        kind: Syntax,
        applies: other("a constant expression whose value is known"),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "An expression that the target lacks is replaced by its value, if the datalayout alone decides that, or \
              by sums if it is a small multiple. The finding is that of the rule which objects to it.",
        evidence: "Constants.cpp, `ConstantExpr::isSupportedBinOp`",
        hooks: &[Hook::Pass { stage: Stage::Planning, run: fold }],
    },
    Rule {
        id: "computed-initializers",
        kind: Syntax,
        applies: other("an initializer that only instructions can compute"),
        machines: Machines::Except(Arch::GPUS),
        treatment: Treatment::Rewritten,
        why: "A constructor that runs before all others stores it. That cannot be done for a thread-local variable, \
              for one that another module may define, for a constant in a section, or on a GPU.",
        evidence: "Constants.cpp, `ConstantExpr::isSupportedBinOp`",
        hooks: &[Hook::Pass { stage: Stage::Planning, run: initialize_at_start }],
    },
];

fn fold(rewriter: &mut HeaderRewriter) {
    let inexpressible = Inexpressible::find(&rewriter.query(), &Inexpressible::default());
    if inexpressible.is_empty() {
        return;
    }
    let mut evaluator = Evaluator::new(&rewriter.conversion.source_layout);
    let mut is_seen = vec![false; rewriter.header.pool.constant_count()];
    let mut walk = PostOrder::default();
    for root in rewriter.header.pool.constant_ids().filter(|&id| inexpressible.has(Kind::Constant, id)) {
        walk.start(root);
        while let Some(id) = walk.next(|id, edges| {
            let is_new =
                id.is(Kind::Constant) && is_seen.get_mut(id.index()).is_some_and(|seen| !std::mem::replace(seen, true));
            if is_new {
                edges.follow(rewriter.scope().operands(id).iter().copied());
            }
            is_new
        }) {
            fold_one(rewriter, id, &mut evaluator);
        }
    }
}

fn fold_one(rewriter: &mut HeaderRewriter, id: Value, evaluator: &mut Evaluator) {
    let constant = rewriter.header.pool.constant(id.index());
    let ty = constant.ty;
    // Without a datalayout, sizes are those of whichever machine the module is compiled for.
    let is_unknowable =
        matches!(constant.kind, ConstantKind::Expression(Op::Gep { .. }, _)) && rewriter.datalayout.is_empty();
    let known = if is_unknowable { None } else { evaluator.evaluate(rewriter.scope(), id) };
    let Some(rule) = rule_against(&rewriter.query(), constant) else { return };
    match equivalent(rewriter.header, id, known, evaluator) {
        Some(same) if same.is(Kind::Constant) => rewriter.header.pool.overwrite(id, same),
        Some(global) => rewriter.header.pool.set_constant(
            id,
            ty,
            ConstantKind::Expression(Op::Cast(Cast::Bitcast), Flags::NONE),
            &[global],
        ),
        None => return,
    }
    rewriter.log.note();
    rewriter.log.note_rewritten_for(rule);
}

/// A constant with the same value that uses only operations that every release has.
fn equivalent(header: &mut Header, value: Value, known: Option<Known>, evaluator: &Evaluator) -> Option<Value> {
    let Operation { op, ty, operands, .. } = header.scope().constant(value)?.operation()?;
    if let (Some(Known { base: None, number }), Type::Int(_)) = (known, &header.types[ty]) {
        return Some(header.bits(ty, &[number]));
    }
    let number = |operand: Value| evaluator.number(operand);
    let (operand, factor) = match (op, operands) {
        (Op::Select, &[condition, if_true, if_false]) => {
            return Some(if number(condition)? != 0 { if_true } else { if_false });
        }
        (Op::Binary(Binary::Shl), &[operand, shift]) => (operand, 1u64.checked_shl(number(shift)?.try_into().ok()?)?),
        (Op::Binary(Binary::Mul), &[left, right]) => {
            number(right).map(|factor| (left, factor)).or(number(left).map(|factor| (right, factor)))?
        }
        _ => return None,
    };
    // Sums double what they share each time that they are printed or emitted, so only small factors are worth it.
    let top = factor.checked_ilog2().filter(|&top| top < 8)?;
    let mut sum = operand;
    for bit in (0..top).rev() {
        sum = header.expression(Op::Binary(Binary::Add), ty, &[sum, sum]);
        if factor >> bit & 1 == 1 {
            sum = header.expression(Op::Binary(Binary::Add), ty, &[sum, operand]);
        }
    }
    Some(sum)
}

fn can_wait(global: &Global) -> bool {
    let is_replaceable =
        matches!(global.linkage, Linkage::Weak | Linkage::Linkonce | Linkage::Appending | Linkage::AvailableExternally);
    let is_read_only = global.is_constant && global.section.is_some();
    global.kind == GlobalKind::Variable && !is_replaceable && !is_read_only && !global.is_thread_local()
}

fn initialize_at_start(rewriter: &mut HeaderRewriter) {
    let inexpressible = Inexpressible::find(&rewriter.query(), &Inexpressible::default());
    let variables =
        rewriter.select_globals(|global| inexpressible.has(Kind::Constant, global.value) && can_wait(global));
    if variables.is_empty() {
        return;
    }
    let function = structors::add_function(rewriter, "bcshift.initialize", |editor| {
        for &id in &variables {
            editor.store(id.into(), editor.module[id].value, Access::aligned(Align::of_bytes(1)));
        }
    });

    for id in variables {
        let value_type = rewriter[id].value_type;
        rewriter[id].value = rewriter.null(value_type);
        rewriter[id].is_constant = false;
        rewriter.log.place = Some(id);
        rewriter.log.note();
    }
    structors::add_first_constructor(rewriter.header, rewriter.conversion, function);
}
