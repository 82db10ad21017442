//! Expressions that the target lacks, where no instruction can take their place.
//!
//! They are folded if their value is known. Failing that, the variable is filled in by a constructor that runs first.

use super::constants::{find_inexpressible, is_marked, missing_feature};
use super::evaluate::{Evaluator, Known};
use crate::ir::*;
use crate::legalize::{Goal, Log, Subject, structors};

pub fn legalize(module: &mut Module, inexpressible: &[bool], goal: &Goal, log: &mut Log) {
    fold(module, inexpressible, goal, log);
    let inexpressible = find_inexpressible(module.scope(), &[], goal);
    let is_inexpressible = |value: Value| is_marked(&inexpressible, Kind::Constant, value);
    for index in 0..module.pool.nodes.len() {
        if let Some(value) =
            module.scope().unwrapped(module.pool.node_id(index)).filter(|&value| is_inexpressible(value))
        {
            let (unknown, operands) = (module.undef(module.type_of(value)), module.pool.nodes[index].operands);
            module.pool.operands_mut(operands)[0] = unknown;
            log_forgotten(log);
        }
    }
    // A constructor would overwrite another module's definition, would reach only one thread, and never runs on a GPU.
    let can_wait = |global: &Global| {
        let is_own = !matches!(
            global.linkage,
            Linkage::Weak | Linkage::Linkonce | Linkage::Appending | Linkage::AvailableExternally
        );
        global.kind == GlobalKind::Variable
            && is_own
            && global.thread_local == 0
            && !(global.is_constant && global.section.is_some())
    };
    let variables = module.select_globals(|global| is_inexpressible(global.value) && can_wait(global));
    if !variables.is_empty() && !module.target().is_gpu() {
        initialize_at_start(module, &variables, goal, log);
    }
}

pub fn log_forgotten(log: &mut Log) {
    log.dropped(Subject::other("a constant expression in metadata"));
}

fn fold(module: &mut Module, inexpressible: &[bool], goal: &Goal, log: &mut Log) {
    let (mut evaluator, mut seen, mut walk) =
        (Evaluator::new(&goal.layout), vec![false; inexpressible.len()], PostOrder::default());
    for root in (0..inexpressible.len()).filter(|&index| inexpressible[index]) {
        walk.start(module.pool.constant_id(root));
        while let Some(value) = walk.next(|value, edges| {
            let is_new = value.is(Kind::Constant)
                && seen.get_mut(value.index()).is_some_and(|seen| !std::mem::replace(seen, true));
            if is_new {
                edges.follow(module.scope().operands(value).iter().copied());
            }
            is_new
        }) {
            let (scope, constant) = (module.scope(), module.pool.constant(value.index()));
            // Without a datalayout, sizes are those of whichever machine the module is compiled for.
            let needs_layout = matches!(constant.kind, ConstantKind::Expression(Op::Gep { .. }, _));
            let known =
                if needs_layout && module.datalayout.is_empty() { None } else { evaluator.evaluate(scope, value) };
            let Some(feature) = missing_feature(scope, constant, goal) else { continue };
            if let Some(same) = equivalent(module, value, known, &evaluator) {
                let ty = module.type_of(value);
                module.pool.constants[value.index()] = match module.scope().constant(same) {
                    Some(_) => module.pool.constants[same.index()],
                    None => Constant {
                        ty,
                        kind: ConstantKind::Expression(Op::Cast(Cast::Bitcast), Flags::NONE),
                        operands: module.pool.add_operands(&[same]),
                    },
                };
                log.note(feature);
            }
        }
    }
}

/// A constant with the same value that uses only operations that every release has.
fn equivalent(module: &mut Module, value: Value, known: Option<Known>, evaluator: &Evaluator) -> Option<Value> {
    let constant = module.scope().constant(value)?;
    let (ty, number) = (constant.ty, |operand: Value| {
        evaluator.get(operand).filter(|known| known.base.is_none()).map(|known| known.number)
    });
    if let (Some(Known { base: None, number }), Type::Int(_)) = (known, &module.types[ty]) {
        return Some(module.bits(ty, &[number]));
    }
    let (operand, factor) = match (constant.kind, constant.operands) {
        (ConstantKind::Expression(Op::Select, _), &[condition, if_true, if_false]) => {
            return Some(if number(condition)? != 0 { if_true } else { if_false });
        }
        (ConstantKind::Expression(Op::Binary(Binary::Shl), _), &[operand, shift]) => {
            (operand, 1u64.checked_shl(number(shift)?.try_into().ok()?)?)
        }
        (ConstantKind::Expression(Op::Binary(Binary::Mul), _), &[left, right]) => {
            number(right).map(|factor| (left, factor)).or(number(left).map(|factor| (right, factor)))?
        }
        _ => return None,
    };
    // Sums double what they share each time that they are printed or emitted, so only small factors are worth it.
    let top = factor.checked_ilog2().filter(|&top| top < 8)?;
    let add =
        |module: &mut Module, left: Value, right: Value| module.expression(Op::Binary(Binary::Add), ty, &[left, right]);
    Some((0..top).rev().fold(operand, |sum, bit| {
        let doubled = add(module, sum, sum);
        if factor >> bit & 1 == 1 { add(module, doubled, operand) } else { doubled }
    }))
}

fn initialize_at_start(module: &mut Module, variables: &[GlobalId], goal: &Goal, log: &mut Log) {
    let value_type = module.types.function(TypeId::VOID, &[], false);
    let (name, ty) =
        (module.unused_name(b"bcshift.initialize"), module.pointer_to(value_type, goal.layout.program_space));
    let function = module.add_global(Global {
        name,
        kind: GlobalKind::Function,
        ty,
        value_type,
        linkage: Linkage::Internal,
        has_body: true,
        ..Global::default()
    });
    let mut body = Body::default();
    body.clear();
    body.function = function;
    body.blocks.push(BlockId(0));
    let mut editor = Editor::new(module, &mut body);
    for &id in variables {
        editor.store(id.into(), editor.module[id].value, Access::aligned(Align::of_bytes(1)));
    }
    editor.emit(Op::Ret, TypeId::VOID, &[]);
    drop(editor);
    module.bodies.push(body);
    for &id in variables {
        module[id].value = module.null(module[id].value_type);
        module[id].is_constant = false;
        log.place = Some(id);
        log.rewritten(Subject::other("an initializer that only instructions can compute"));
    }
    structors::add_first_constructor(module, goal, function);
}
