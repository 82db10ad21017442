//! The markers of a coroutine that has yet to be split into its parts.

use super::{Lowered, Site};
use crate::ir::*;
use crate::legalize::Subject;
use crate::legalize::lower::Lowering;
use crate::version::Attr;

impl Lowering<'_> {
    /// Up to LLVM 21 the end of a coroutine also tells whether it has been resumed. Since then that is asked apart.
    pub(super) fn coroutine(&mut self, name: &str, site: &Site) -> Option<Value> {
        match name {
            "coro.end" | "coro.end.async" if site.ty == TypeId::I1 => {
                // A copy keeps the bundle that names its funclet.
                let (op, operands) = site.original.map(|id| (self.body[id].op, self.body.operands(id).to_vec()))?;
                let original = Some(self.create(op, TypeId::VOID, &operands));
                self.call_directly(&Site { ty: TypeId::VOID, original, ..site.clone() }, true)?;
                let is_in_ramp = self.intrinsic("llvm.coro.is_in_ramp", TypeId::I1, &[])?;
                Some(self.not(is_in_ramp))
            }
            "coro.is_in_ramp" => {
                let is_resumed = self.preceding_end()?;
                Some(self.not(is_resumed))
            }
            _ => None,
        }
    }

    /// The latest call of this block, if it is to an `llvm.coro.end` with a result.
    fn preceding_end(&self) -> Option<Value> {
        let mut in_block = self.body.iter().rev().take_while(|(_, inst)| !inst.op.is_terminator());
        let (id, end) = in_block.find(|(_, inst)| matches!(inst.op, Op::Call(_)))?;
        let ConstantKind::Declaration(index) = self.scope().constant(self.body.operands(id)[0])?.kind else {
            return None;
        };
        (end.ty == TypeId::I1 && self.body.pool.declarations[index as usize].name == "llvm.coro.end")
            .then_some(id.into())
    }

    /// Calls the wrapper of `await_suspend` that these name. Once it runs, another thread may free the frame, so it
    /// must not be inlined, which could move its variables there. They may be invoked.
    pub(super) fn await_suspend(&mut self, name: &str, site: &Site) -> Option<Lowered> {
        // No release with typed pointers had them, so the wrapper needs no cast.
        let (kind, id) =
            name.strip_prefix("coro.await.suspend.").zip(site.original).filter(|_| !self.module.typed_pointers)?;
        let (&[awaiter, handle, wrapper], true) = (site.arguments.as_slice(), self.is_well_typed(site)) else {
            return None;
        };
        let (table, pointer) = (&self.module.attributes, self.type_of(handle));
        let attributes = table.rearranged(site.attributes, |slot| (slot != Slot::parameter(2)).then_some(slot));
        let attributes = table.with(attributes, Slot::FUNCTION, Attribute::flag(Attr::Noinline));
        let result = if kind == "handle" { pointer } else { site.ty };
        let signature = self.types().function(result, &[self.type_of(awaiter), pointer], false);
        let call = Site { arguments: [awaiter, handle][..].into(), attributes, ..site.clone() };
        self.retarget(id, &call, wrapper, signature, site.intrinsic);
        if kind == "handle" {
            // The first block of an invoke follows the callee and its two arguments.
            let next = self.body[id].op.is_terminator().then(|| self.enter_edge(id, 3));
            let resumed = self.intrinsic("llvm.coro.resume", TypeId::VOID, &[id.into()]);
            next.into_iter().for_each(|next| self.branch(next));
            if resumed.is_none() {
                self.log.refuse(Subject::Intrinsic(site.intrinsic));
            }
        }
        Some(Lowered::InPlace { is_changed: true })
    }
}
