//! Case values that are constant expressions.
//!
//! Zig's writer does not fold constants, and so writes cases such as `ptrtoint (inttoptr 16)`. Readers up to LLVM 21
//! fold what they can while loading; since 22 a case has to be an integer in the file.

use super::Lowering;
use super::evaluate::{Evaluator, Known};
use crate::ir::*;
use crate::legalize::Subject;

impl Lowering<'_> {
    pub(super) fn switch(&mut self, id: InstId) {
        // The condition and the default block come before the first case.
        for place in self.body[id].operands.range().skip(2).step_by(2) {
            let case = self.body.pool.values[place];
            if self.scope().constant(case).is_some_and(|case| matches!(case.kind, ConstantKind::Expression(..))) {
                self.fold_case(place, case);
            }
        }
        self.keep(id);
    }

    fn fold_case(&mut self, place: usize, case: Value) {
        let subject = Subject::other("a constant expression as a case of a `switch`");
        let evaluator = self.evaluator.get_or_insert_with(|| Evaluator::new(&self.goal.layout));
        match evaluator.evaluate_with_operands(self.editor.scope(), case) {
            Some(Known { base: None, number }) => {
                let ty = self.type_of(case);
                self.editor.body.pool.values[place] = self.bits(ty, &[number]);
                self.log.rewritten(subject);
            }
            _ => self.log.refuse(subject),
        }
    }
}
