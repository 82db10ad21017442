//! `callbr`, whose labels were arguments up to LLVM 14 and have been constraints of their own since.

use bstr::{BString, ByteSlice};
use hashbrown::HashSet;

use super::Lowering;
use crate::ir::*;
use crate::legalize::Subject;
use crate::version::Feature;

impl Lowering<'_> {
    pub(super) fn call_branch(&mut self, id: InstId, call: Call) {
        self.keep(id);
        if self.goal.loses(Feature::RepeatedLabels) {
            self.separate_labels(id, call);
        }
        let operands = self.body.operands(id).to_vec();
        let parts = CallParts::new(call, &operands);
        let Some(ConstantRef { kind: ConstantKind::Asm(index), pool, .. }) = self.scope().constant(parts.callee) else {
            return;
        };
        let asm = pool.asms[index as usize].clone();
        let mut constraints: Vec<BString> =
            asm.constraints.split_str(",").filter(|one| !one.is_empty()).map(BString::from).collect();
        let (mut arguments, labels) = (parts.arguments.to_vec(), &parts.blocks[1..]);
        let has_label_constraints = constraints.iter().any(|one| one.starts_with(b"!"));
        if labels.is_empty() || has_label_constraints == self.goal.has(Feature::LabelConstraints) {
            return;
        }
        if has_label_constraints {
            let (ty, function) =
                (self.module.pointer_to(TypeId::I8, self.goal.layout.program_space), self.body.function.into());
            constraints.iter_mut().filter(|one| one.starts_with(b"!")).for_each(|one| *one = "X".into());
            arguments.extend(
                labels
                    .iter()
                    .map(|&label| self.pool().add_constant(ty, ConstantKind::BlockAddress, &[function, label])),
            );
            self.log.note(Feature::LabelConstraints);
        } else {
            // Where the addresses are not the last arguments, they stay as inputs and the labels are listed besides.
            let end = constraints.iter().position(|one| one.starts_with(b"~")).unwrap_or(constraints.len());
            let is_address_of =
                |(&argument, &label): (&Value, &Value)| self.scope().operands(argument).get(1) == Some(&label);
            let are_last = labels.len() <= arguments.len().min(end)
                && arguments.iter().rev().zip(labels.iter().rev()).all(is_address_of);
            let replaced = if are_last { labels.len() } else { 0 };
            arguments.truncate(arguments.len() - replaced);
            constraints.splice(end..end, std::iter::repeat_n("i".into(), labels.len() - replaced));
            constraints[end - replaced..][..labels.len()].iter_mut().for_each(|label| label.insert(0, b'!'));
            self.log.rewritten(Subject::other("`callbr` with its labels as arguments"));
        }

        let parameters: Vec<_> = arguments.iter().map(|&argument| self.type_of(argument)).collect();
        let signature = self.types().function(self.body[id].ty, &parameters, false);
        let ty = self.module.pointer_to(signature, 0);
        let pool = self.pool();
        pool.asms.push(Asm { signature, constraints: bstr::join(",", constraints).into(), ..asm });
        let callee = pool.add_constant(ty, ConstantKind::Asm(pool.asms.len() as u32 - 1), &[]);
        let stays = |slot: Slot| slot.as_parameter().is_none_or(|index| index < arguments.len()).then_some(slot);
        let attributes = self.module.attributes.rearranged(call.attributes, stays);
        self.body[id].op = Op::Call(Call { signature, attributes, argument_count: arguments.len() as u32, ..call });
        self.body.set_operands(id, &[&[callee], arguments.as_slice(), parts.blocks, parts.bundle_operands].concat());
    }

    /// Gives each label that repeats an earlier one a block of its own.
    fn separate_labels(&mut self, id: InstId, call: Call) {
        let (blocks, mut seen) = (CallParts::new(call, self.body.operands(id)).blocks.to_vec(), HashSet::new());
        for (block, operand) in blocks.into_iter().zip(1 + call.argument_count as usize..) {
            if !seen.insert(block) {
                let successor = self.enter_edge(id, operand);
                self.branch(successor);
                self.log.note(Feature::RepeatedLabels);
            }
        }
    }
}
