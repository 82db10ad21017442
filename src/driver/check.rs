//! The final check: every constraint once more, on all that is live. It trusts no fix.

use super::hook::Condition;
use super::query::Context;
use super::selection::{Hooks, Selected, node_index};
use super::{Attached, CallSite, ConstantClass, Log, Owner, Query, Subject};
use crate::ir::*;

pub(super) fn of_header(header: &Header, usage: &Usage, context: &Context, log: &mut Log) {
    Check::new(context, header.scope(), log).header(header, usage);
}

pub(super) fn of_body(header: &Header, body: &Body, usage: &LocalUsage, context: &Context, log: &mut Log) {
    log.place = Some(body.function);
    Check::new(context, header.scope_of(body), log).body(body, usage);
}

struct Check<'a> {
    context: &'a Context<'a>,
    hooks: &'a Hooks,
    query: Query<'a>,
    log: &'a mut Log,
}

impl<'a> Check<'a> {
    fn new(context: &'a Context<'a>, scope: Scope<'a>, log: &'a mut Log) -> Self {
        Self { context, hooks: &context.selection.checking, query: context.query(scope), log }
    }

    #[inline(always)]
    fn ask<C: Condition, F>(&mut self, hooks: &[Selected<C, F>], view: C::View<'a>) {
        for hook in hooks {
            if let Some(subject) = hook.when.ask(&self.query, view) {
                self.log.breach(hook.rule, subject);
            }
        }
    }

    fn header(&mut self, header: &'a Header, usage: &Usage) {
        self.log.place = None;
        self.ask(&self.hooks.header, header);
        for &(ty, user) in &usage.types {
            self.log.place = user;
            self.ask(&self.hooks.types, ty);
        }
        for (id, global) in header.iter_globals() {
            self.log.place = Some(id);
            self.ask(&self.hooks.globals, global);
            for &attachment in &global.attachments {
                self.attachment(Owner::Global(id), attachment);
            }
        }
        for (id, constant) in header.pool.constants().filter(|&(id, _)| usage.is_used(id)) {
            self.log.place = usage.first_user(id);
            self.constant(constant);
        }
        for (id, node) in header.pool.nodes().filter(|&(id, _)| usage.is_used(id)) {
            self.log.place = usage.first_user(id);
            self.ask(&self.hooks.nodes[node_index(node.kind)], (id, node));
        }
        for &(rule, check) in &self.context.selection.usage_checks {
            self.log.place = None;
            self.log.begin(rule, Subject::Rule);
            check(&self.query, usage, self.log);
        }
    }

    fn body(&mut self, body: &'a Body, usage: &LocalUsage) {
        for ((_, constant), &is_live) in body.pool.constants().zip(usage.constants()) {
            if is_live {
                self.constant(constant);
            }
        }
        for ((id, node), &is_live) in body.pool.nodes().zip(usage.nodes()) {
            if is_live {
                self.ask(&self.hooks.nodes[node_index(node.kind)], (id, node));
            }
        }
        for &attachment in body.attachments() {
            self.attachment(Owner::Function, attachment);
        }
        for &(id, attachment) in body.inst_attachments().iter().filter(|(id, _)| usage.has_attachments(*id)) {
            self.attachment(Owner::Instruction(id), attachment);
        }
        self.ask(&self.hooks.bodies, body);
        for (id, inst) in body.iter() {
            let opcode = Opcode::of(inst.op).index();
            if inst.flags.intersects(self.hooks.watched_flags[opcode]) {
                self.flags(*body.instruction(id));
            }
            if !self.hooks.instructions[opcode].is_empty() {
                self.ask(&self.hooks.instructions[opcode], body.instruction(id));
            }
            if matches!(inst.op, Op::Call(_)) {
                self.call(body.instruction(id));
            }
        }
    }

    #[inline]
    fn constant(&mut self, constant: ConstantRef<'a>) {
        if let Some(class) = ConstantClass::of(self.query.types(), constant) {
            self.ask(&self.hooks.constants[class.index()], constant);
        }
        if let Some(operation) = constant.operation() {
            self.flags(operation);
        }
    }

    fn flags(&mut self, operation: Operation<'a>) {
        if operation.flags.intersects(self.hooks.watched_flags[Opcode::of(operation.op).index()]) {
            for watcher in self.hooks.flags.iter().filter(|watcher| watcher.watches(operation)) {
                self.ask(std::slice::from_ref(&watcher.hook), operation);
            }
        }
    }

    #[inline]
    fn attachment(&mut self, owner: Owner, Attachment { kind, node }: Attachment) {
        self.ask(&self.context.indexes.checking.attachments[kind as usize], Attached { owner, kind, node });
    }

    #[inline]
    fn call(&mut self, instruction: Instruction<'a>) {
        for class in instruction.call_classes() {
            self.ask(&self.hooks.instructions[class.index()], instruction);
        }
        let Some((callee, hooks)) = self.context.indexes.checking.of_callee(instruction.operands[0]) else { return };
        let Some(site) = CallSite::of(instruction, *callee) else { return };
        // Several rules can offer to repair one call. The last one's refusal is enough.
        if let Some((rule, subject)) =
            hooks.iter().rev().find_map(|hook| Some((hook.rule, hook.when.ask(&self.query, &site)?)))
        {
            self.log.breach(rule, subject);
        }
    }
}
