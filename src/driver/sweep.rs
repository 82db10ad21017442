//! The one sweep over the instructions of a body.

use super::hook::Condition;
use super::pool::{Origin, next, permitted_flags};
use super::selection::{CallHook, InstructionHook};
use super::{CallSite, Repair, Rewriter, Subject};
use crate::ir::*;
use crate::limits;

impl<'a> Emit<'a> for Rewriter<'a> {
    #[inline(always)]
    fn editor(&mut self) -> &mut Editor<'a> {
        &mut self.editor
    }

    #[inline(always)]
    fn header(&self) -> &'a Header {
        self.editor.module
    }

    /// A fix may emit what the target lacks: the hooks then repair that too, even by ending the current block.
    fn emit_with_flags(&mut self, op: Op, flags: Flags, ty: TypeId, operands: &[Value]) -> Value {
        if !self.is_sweeping || self.depth > limits::EXPANSION_DEPTH {
            return self.editor.emit_with_flags(op, flags, ty, operands);
        }
        let id = self.editor.create(op, ty, operands);
        self.editor.body[id].flags = flags;
        self.offer(id, Origin::Fix);
        self.editor.resolved(id.into())
    }
}

/// A hook whose condition holds, and what it has found.
type Due<'a> = (&'a InstructionHook, Subject);

impl<'a> Rewriter<'a> {
    /// Puts the instruction that is being fixed in its block now, so that the fix can emit more after it.
    pub fn place(&mut self, id: InstId) {
        if self.placed.replace(id) != Some(id) {
            self.editor.keep(id);
        }
    }

    /// Emits a call to an intrinsic, or what stands in for it: the `Call` hooks decide. `None` if none of them can.
    pub fn request(&mut self, site: &CallSite) -> Option<Value> {
        if self.depth > limits::EXPANSION_DEPTH {
            return None;
        }
        for (callees, hook) in &self.context.selection.fixing.calls {
            if !callees.include(&self.query(), site.callee) {
                continue;
            }
            match self.offer_site(hook, site) {
                Repair::Declined => {}
                Repair::Replaced(value) => return Some(value),
                Repair::Changed | Repair::Removed => return Some(Value::NONE),
            }
        }
        None
    }

    pub(super) fn sweep(&mut self) {
        self.is_sweeping = true;
        self.editor.begin();
        while let Some(id) = self.editor.visit() {
            self.offer(id, Origin::Input);
        }
        self.editor.finish();
        // This charges for the last fix, which no later one has asked about.
        self.may_expand();
        self.is_sweeping = false;
    }

    /// Keeps an instruction, or has it replaced. Most are of no interest to any hook.
    #[inline(always)]
    fn offer(&mut self, id: InstId, origin: Origin) {
        let hooks = &self.context.selection.fixing;
        let inst = &self.editor.body[id];
        let opcode = Opcode::of(inst.op).index();
        let is_call = matches!(inst.op, Op::Call(_));
        if inst.flags.intersects(hooks.watched_flags[opcode]) {
            self.clear_flags(id);
        }
        let own = &hooks.instructions[opcode];
        if own.is_empty() && !is_call {
            return self.editor.keep(id);
        }
        let instruction = self.editor.body.instruction(id);
        let first = next(own, 0, origin, &self.query(), instruction);
        let has_other_hooks = || {
            self.context.indexes.fixing.of_callee(instruction.operands[0]).is_some()
                || instruction.call_classes().any(|class| !hooks.instructions[class.index()].is_empty())
        };
        if first.is_some() || is_call && has_other_hooks() {
            self.offer_to_hooks(id, first, origin)
        } else {
            self.editor.keep(id)
        }
    }

    fn clear_flags(&mut self, id: InstId) {
        let hooks = &self.context.selection.fixing.flags;
        let query = self.context.query(self.editor.scope());
        let flags = permitted_flags(hooks, &query, *self.editor.body.instruction(id), self.log);
        self.editor.body[id].flags = flags;
    }

    /// `first` is the first hook on its opcode whose condition holds.
    fn offer_to_hooks(&mut self, id: InstId, first: Option<Due<'a>>, origin: Origin) {
        let outer = self.placed.take();
        match self.repair(id, first, origin) {
            Repair::Declined | Repair::Changed => self.place(id),
            Repair::Replaced(value) if self.editor.body[id].ty != TypeId::VOID => self.editor.replace(id, value),
            Repair::Replaced(_) | Repair::Removed => {}
        }
        self.placed = outer;
    }

    #[inline]
    fn repair(&mut self, id: InstId, first: Option<Due<'a>>, origin: Origin) -> Repair {
        let is_gone = |repair: Repair| matches!(repair, Repair::Replaced(_) | Repair::Removed);
        let was_call = matches!(self.editor.body[id].op, Op::Call(_));
        let repair = self.run_fixes(id, None, first, origin);
        if is_gone(repair) || !was_call {
            return repair;
        }
        for class in self.editor.body.instruction(id).call_classes() {
            let repair = self.offer_as(id, Some(class), origin);
            if is_gone(repair) {
                return repair;
            }
        }
        // What a fix calls is a declaration that the header does not have yet, or one that has been dealt with.
        let Some((callee, hooks)) = self.context.indexes.fixing.of_callee(self.editor.body.operands(id)[0]) else {
            return repair;
        };
        let Some(site) = CallSite::of(self.editor.body.instruction(id), *callee).filter(|_| origin == Origin::Input)
        else {
            return repair;
        };
        match hooks.iter().map(|hook| self.offer_site(hook, &site)).find(|&own| own != Repair::Declined) {
            Some(Repair::Changed) if !matches!(self.editor.body[id].op, Op::Call(_)) => self.offer_as(id, None, origin),
            own => own.unwrap_or(repair),
        }
    }

    /// Offers an instruction to the hooks on a class of calls, or else to those on its opcode, which a fix may change.
    #[inline]
    fn offer_as(&mut self, id: InstId, class: Option<Opcode>, origin: Origin) -> Repair {
        self.run_fixes(id, class, self.next_due(id, class, 0, origin), origin)
    }

    #[inline(always)]
    fn next_due(&self, id: InstId, class: Option<Opcode>, done: usize, origin: Origin) -> Option<Due<'a>> {
        let instruction = self.editor.body.instruction(id);
        let own =
            &self.context.selection.fixing.instructions[class.unwrap_or_else(|| Opcode::of(instruction.op)).index()];
        next(own, done, origin, &self.query(), instruction)
    }

    #[inline]
    fn run_fixes(&mut self, id: InstId, class: Option<Opcode>, mut due: Option<Due<'a>>, origin: Origin) -> Repair {
        while let Some((hook, subject)) = due {
            if !self.may_expand() {
                return Repair::Declined;
            }
            let outer = self.log.begin(hook.rule, subject);
            self.depth += 1;
            let repair = hook.fix.map_or(Repair::Declined, |fix| fix(self, id));
            self.depth -= 1;
            self.log.end(hook, repair != Repair::Declined, outer);
            if let Repair::Replaced(_) | Repair::Removed = repair {
                return repair;
            }
            due = self.next_due(id, class, hook.order, origin);
        }
        Repair::Changed
    }

    /// Unlike other hooks, a translation on calls is asked about requests too.
    fn offer_site(&mut self, hook: &CallHook, site: &CallSite) -> Repair {
        let Some(subject) = hook.when.ask(&self.query(), site).filter(|_| self.may_expand()) else {
            return Repair::Declined;
        };
        let outer = self.log.begin(hook.rule, subject);
        self.depth += 1;
        let repair = hook.fix.map_or(Repair::Declined, |fix| fix(self, site));
        self.depth -= 1;
        match site.original {
            Some(_) => self.log.end(hook, repair != Repair::Declined, outer),
            // The input had no such call: the fix that asked for it is what the report shows.
            None => self.log.resume(outer),
        }
        repair
    }
}
