//! Loops in the middle of a block.

use crate::driver::prelude::*;

/// Emits a loop that runs at least once. `step` takes a variable that begins as `first`, and returns its next value and
/// whether to stop.
pub fn do_while(rewriter: &mut Rewriter, first: Value, step: impl FnOnce(&mut Rewriter, Value) -> (Value, Value)) {
    let again = rewriter.new_block();
    let done = rewriter.new_block();
    let before = rewriter.current_block();
    rewriter.branch(again);
    run_loop(rewriter, first, [before, again, done], step);
}

/// Emits a loop that runs `count` times. `body` takes the index, an `i64`.
pub fn repeat(rewriter: &mut Rewriter, count: Value, body: impl FnOnce(&mut Rewriter, Value)) -> Option<Value> {
    if !matches!(rewriter.types()[rewriter.type_of(count)], Type::Int(_)) {
        return None;
    }
    // An index of `getelementptr` is signed, so a narrow count has to be widened.
    let count = rewriter.resize(Cast::ZExt, count, TypeId::I64);
    let zero = rewriter.null(TypeId::I64);
    let before = rewriter.current_block();
    let again = rewriter.new_block();
    let done = rewriter.new_block();
    let is_empty = rewriter.compare(Predicate::Eq, count, zero);
    rewriter.branch_if(is_empty, done, again);
    run_loop(rewriter, zero, [before, again, done], |rewriter, index| {
        body(rewriter, index);
        let next = rewriter.binary_with(Binary::Add, index, 1);
        (next, rewriter.compare(Predicate::Eq, next, count))
    });
    Some(Value::NONE)
}

fn run_loop(
    rewriter: &mut Rewriter,
    first: Value,
    [before, again, done]: [BlockId; 3],
    step: impl FnOnce(&mut Rewriter, Value) -> (Value, Value),
) {
    rewriter.enter(again);
    let ty = rewriter.type_of(first);
    let phi = rewriter.create(Op::Phi, ty, &[]);
    rewriter.keep(phi);
    let (next, stops) = step(rewriter, phi.into());
    // The step may have ended in another block than it began in.
    let latch = rewriter.current_block();
    rewriter.body.set_operands(phi, &[first, before.into(), next, latch.into()]);
    rewriter.branch_if(stops, done, again);
    rewriter.enter(done);
}
