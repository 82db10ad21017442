//! Runs the hooks on nodes, attachments and constants, in the header's pool or in a body's.

use std::any::Any;

use super::hook::Condition;
use super::query::Context;
use super::selection::{FlagHook, PoolHook, Selected, node_index};
use super::{Attached, ConstantClass, Conversion, Log, Owner, Query, Repair, Store, Subject};
use crate::ir::*;

/// [Builds](Build) in one pool.
pub struct PoolRewriter<'a> {
    pub conversion: &'a Conversion,
    pub log: &'a mut Log,
    holder: Holder<'a>,
    context: &'a Context<'a>,
    state: Store,
}

enum Holder<'a> {
    Header(&'a mut Header),
    Body(Box<Editor<'a>>),
}

/// Which hooks an entry of a pool meets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Input,
    /// A fix has made it, in the target's terms, so translations leave it alone.
    Fix,
}

impl Build for PoolRewriter<'_> {
    #[inline(always)]
    fn scope(&self) -> Scope<'_> {
        match &self.holder {
            Holder::Header(header) => header.scope(),
            Holder::Body(editor) => editor.scope(),
        }
    }

    #[inline(always)]
    fn pool(&mut self) -> &mut Pool {
        match &mut self.holder {
            Holder::Header(header) => header.pool(),
            Holder::Body(editor) => editor.pool(),
        }
    }

    fn leaf(&mut self, ty: TypeId, kind: ConstantKind) -> Value {
        match &mut self.holder {
            Holder::Header(header) => header.leaf(ty, kind),
            Holder::Body(editor) => editor.leaf(ty, kind),
        }
    }
}

pub(super) fn run_on_header(header: &mut Header, context: &Context, log: &mut Log) {
    let mut attachments: Vec<_> =
        header.globals.iter_mut().map(|global| std::mem::take(&mut global.attachments)).collect();
    log.place = None;
    let mut rewriter = PoolRewriter::new(Holder::Header(header), context, log);
    rewriter.offer_nodes(0, Origin::Input);
    for (id, own) in (0..).map(GlobalId).zip(&mut attachments) {
        rewriter.log.place = Some(id);
        own.retain_mut(|attachment| rewriter.offer_attachment(Owner::Global(id), attachment));
    }
    rewriter.log.place = None;
    rewriter.offer_constants(0, Origin::Input);
    drop(rewriter);
    for (global, own) in header.globals.iter_mut().zip(attachments) {
        global.attachments = own;
    }
}

pub(super) fn run_on_body(header: &Header, body: &mut Body, context: &Context, log: &mut Log) {
    let mut on_function = std::mem::take(body.attachments_mut());
    // A copy, so that a hook can see what else its instruction has.
    let mut on_instructions = body.inst_attachments().to_vec();
    let mut rewriter = PoolRewriter::in_body(header, body, context, log);
    rewriter.offer_nodes(0, Origin::Input);
    on_function.retain_mut(|attachment| rewriter.offer_attachment(Owner::Function, attachment));
    on_instructions.retain_mut(|(id, attachment)| rewriter.offer_attachment(Owner::Instruction(*id), attachment));
    rewriter.offer_constants(0, Origin::Input);
    drop(rewriter);
    *body.attachments_mut() = on_function;
    body.set_inst_attachments(on_instructions);
}

/// The flags of an operation without those that a hook objects to.
#[inline]
pub(super) fn permitted_flags<'a>(
    hooks: &[FlagHook],
    query: &Query<'a>,
    mut operation: Operation<'a>,
    log: &mut Log,
) -> Flags {
    for watcher @ FlagHook { flags, hook, .. } in hooks {
        if watcher.watches(operation)
            && let Some(subject) = hook.when.ask(query, operation)
        {
            operation.flags -= *flags;
            let outer = log.begin(hook.rule, subject);
            log.end(hook, true, outer);
        }
    }
    operation.flags
}

impl<'a> PoolRewriter<'a> {
    fn new(holder: Holder<'a>, context: &'a Context<'a>, log: &'a mut Log) -> Self {
        Self { conversion: context.conversion, log, holder, context, state: Store::default() }
    }

    pub(super) fn in_body(header: &'a Header, body: &'a mut Body, context: &'a Context<'a>, log: &'a mut Log) -> Self {
        Self::new(Holder::Body(Box::new(Editor::new(header, body))), context, log)
    }

    #[inline(always)]
    pub fn query(&self) -> Query<'_> {
        self.context.query(self.scope())
    }

    /// The same as [`Query::plan`], for a fix that changes the pool while it reads the plan.
    #[inline]
    pub fn plan<T: Any>(&self) -> Option<&'a T> {
        self.context.indexes.plans.get()
    }

    /// What a rule remembers while it works on this pool.
    #[inline]
    pub fn state<T: Any + Send + Sync + Default>(&mut self) -> &mut T {
        self.state.get_or_default()
    }

    /// Offers the nodes from an index on, and then those that their fixes add.
    pub(super) fn offer_nodes(&mut self, first: usize, origin: Origin) {
        let hooks = &self.context.selection.fixing.nodes;
        if hooks.iter().all(Vec::is_empty) {
            return;
        }
        let count = self.pool().node_count();
        let mut index = first;
        while index < self.pool().node_count() {
            if hooks[node_index(self.pool().node(index).kind)].is_empty() {
                index += 1;
                continue;
            }
            let id = self.pool().node_id(index);
            let origin = if index < count { origin } else { Origin::Fix };
            // A fix may change the node's kind, and with it the hooks that are left.
            let mut done = 0;
            loop {
                let query = self.query();
                let node = query.own_pool().node(index);
                let Some((hook, subject)) = next(&hooks[node_index(node.kind)], done, origin, &query, (id, node))
                else {
                    break;
                };
                done = hook.order;
                self.fix(hook, subject, id);
            }
            index += 1;
        }
    }

    /// Offers the constants from an index on, and then those that their fixes add.
    pub(super) fn offer_constants(&mut self, first: usize, origin: Origin) {
        let hooks = &self.context.selection.fixing.constants;
        let count = self.pool().constant_count();
        let mut index = first;
        while index < self.pool().constant_count() {
            let id = self.pool().constant_id(index);
            let origin = if index < count { origin } else { Origin::Fix };
            self.clear_flags(id);
            let mut done = 0;
            loop {
                let query = self.query();
                let constant = query.own_pool().constant(index);
                let Some(class) = ConstantClass::of(query.types(), constant) else { break };
                let Some((hook, subject)) = next(&hooks[class.index()], done, origin, &query, constant) else { break };
                done = hook.order;
                if self.may_expand() {
                    self.fix(hook, subject, id);
                }
            }
            index += 1;
        }
    }

    #[inline]
    fn fix<C: Condition>(&mut self, hook: &PoolHook<C>, subject: Subject, id: Value) {
        let outer = self.log.begin(hook.rule, subject);
        let is_fixed = hook.fix.is_some_and(|fix| fix(self, id));
        self.log.end(hook, is_fixed, outer);
    }

    #[inline]
    fn clear_flags(&mut self, id: Value) {
        let scope = match &self.holder {
            Holder::Header(header) => header.scope(),
            Holder::Body(editor) => editor.scope(),
        };
        let Some(operation) = scope.own_pool().constant(id.index()).operation() else { return };
        let hooks = &self.context.selection.fixing;
        if !operation.flags.intersects(hooks.watched_flags[Opcode::of(operation.op).index()]) {
            return;
        }
        let kind = ConstantKind::Expression(
            operation.op,
            permitted_flags(&hooks.flags, &self.context.query(scope), operation, self.log),
        );
        self.pool().set_constant_kind(id, kind);
    }

    /// Returns whether it stays.
    #[inline]
    fn offer_attachment(&mut self, owner: Owner, attachment: &mut Attachment) -> bool {
        let Some(hooks) = self.context.indexes.fixing.attachments.get(attachment.kind as usize) else { return true };
        for hook in hooks {
            let attached = Attached { owner, kind: attachment.kind, node: attachment.node };
            let Some(subject) = hook.when.ask(&self.query(), attached) else { continue };
            let outer = self.log.begin(hook.rule, subject);
            let repair = hook.fix.map_or(Repair::Declined, |fix| fix(self, attached));
            self.log.end(hook, repair != Repair::Declined, outer);
            match repair {
                Repair::Declined | Repair::Changed => {}
                Repair::Replaced(node) => attachment.node = node,
                Repair::Removed => return false,
            }
        }
        true
    }
}

/// The first hook after the one numbered `done` whose condition holds.
#[inline(always)]
pub(super) fn next<'h, 'q, C: Condition, F>(
    hooks: &'h [Selected<C, F>],
    done: usize,
    origin: Origin,
    query: &Query<'q>,
    view: C::View<'q>,
) -> Option<(&'h Selected<C, F>, Subject)> {
    for hook in hooks {
        if hook.order > done
            && (origin == Origin::Input || !hook.when.is_translation())
            && let Some(subject) = hook.when.ask(query, view)
        {
            return Some((hook, subject));
        }
    }
    None
}
