//! Takes each body through its hooks, in one visit.

use std::any::Any;
use std::ops::{Deref, DerefMut};

use super::attributes::Uses;
use super::hook::Condition;
use super::pool::{self, Origin, PoolRewriter};
use super::query::Context;
use super::{Conversion, Log, Moment, Query, Store, Subject};
use crate::ir::*;

/// An [`Editor`] of one body in a conversion. During the sweep, whatever it [emits](Emit) meets the hooks first.
pub struct Rewriter<'a> {
    /// What is emitted through this meets none.
    pub editor: Editor<'a>,
    pub conversion: &'a Conversion,
    pub log: &'a mut Log,
    pub(super) context: &'a Context<'a>,
    pub(super) is_sweeping: bool,
    /// How many fixes are under way.
    pub(super) depth: u32,
    /// The instruction that the running fix has [placed](Self::place).
    pub(super) placed: Option<InstId>,
    body_state: Store,
    thread_state: &'a mut Store,
    personalities: &'a mut Vec<(GlobalId, Value)>,
}

/// What one thread keeps from body to body.
pub struct Worker {
    pub(super) log: Log,
    pub(super) personalities: Vec<(GlobalId, Value)>,
    pub(super) attribute_uses: Uses,
    pub(super) unmarked: Vec<usize>,
    pub(super) replacements: Vec<Value>,
    state: Store,
}

impl Worker {
    pub fn new(conversion: &Conversion) -> Self {
        Self {
            log: Log::new(conversion),
            personalities: Vec::new(),
            attribute_uses: Uses::default(),
            unmarked: Vec::new(),
            replacements: Vec::new(),
            state: Store::default(),
        }
    }
}

pub(super) fn run(module: &mut Module, context: &Context, log: &mut Log) {
    let _span = tracing::debug_span!("bodies").entered();
    let inputs = vec![(); module.bodies.len()];
    visit_each(&mut module.header, &mut module.bodies, inputs, context, log, |header, body, worker, ()| {
        visit(header, body, context, worker);
    });
}

/// Visits the bodies in parallel, and then gives the header what they have asked of it.
pub(super) fn visit_each<I: Send, R: Send>(
    header: &mut Header,
    bodies: &mut [Body],
    inputs: Vec<I>,
    context: &Context,
    log: &mut Log,
    visit: impl Fn(&Header, &mut Body, &mut Worker, I) -> R + Sync,
) -> Vec<R> {
    let conversion = context.conversion;
    let mut jobs: Vec<_> = bodies.iter_mut().zip(inputs).map(|(body, input)| (body, Some(input), None)).collect();
    let workers = conversion.workers.fold(
        &mut jobs,
        || Worker::new(conversion),
        |worker, (body, input, result)| {
            worker.log.place = Some(body.function);
            *result = input.take().map(|input| visit(header, body, worker, input));
        },
    );
    let results = jobs.into_iter().filter_map(|(_, _, result)| result).collect();
    let mut personalities = Vec::new();
    for worker in workers {
        log.merge(worker.log);
        personalities.extend(worker.personalities);
    }
    // Which thread saw which body must not show in the order of the declarations.
    personalities.sort_by_key(|&(function, _)| function);
    for (function, personality) in personalities {
        header.set_personality(bodies, function, personality);
    }
    header.declare_pending(bodies, conversion.workers);
    results
}

pub(super) fn visit(header: &Header, body: &mut Body, context: &Context, worker: &mut Worker) {
    if context.selection.body_passes.iter().any(|&(moment, ..)| moment == Moment::Input) {
        Rewriter::new(header, body, context, worker).run_passes(Moment::Input);
    }
    pool::run_on_body(header, body, context, &mut worker.log);
    let first_new_node = body.pool.node_count();
    let first_new_constant = body.pool.constant_count();

    let mut rewriter = Rewriter::new(header, body, context, worker);
    rewriter.offer_body();
    rewriter.run_passes(Moment::BeforeSweep);
    rewriter.sweep();
    rewriter.run_passes(Moment::AfterSweep);
    drop(rewriter);

    if (first_new_node, first_new_constant) != (body.pool.node_count(), body.pool.constant_count()) {
        // The input had none of these, so there is nothing to report about them.
        let mut unreported = Log::short(context.conversion);
        let mut rewriter = PoolRewriter::in_body(header, body, context, &mut unreported);
        rewriter.offer_nodes(first_new_node, Origin::Fix);
        rewriter.offer_constants(first_new_constant, Origin::Fix);
    }
}

impl<'a> Rewriter<'a> {
    pub(super) fn new(
        header: &'a Header,
        body: &'a mut Body,
        context: &'a Context<'a>,
        worker: &'a mut Worker,
    ) -> Self {
        Self {
            editor: Editor::new(header, body),
            conversion: context.conversion,
            log: &mut worker.log,
            context,
            is_sweeping: false,
            depth: 0,
            placed: None,
            body_state: Store::default(),
            thread_state: &mut worker.state,
            personalities: &mut worker.personalities,
        }
    }

    fn offer_body(&mut self) {
        for hook in &self.context.selection.fixing.bodies {
            let Some(subject) = hook.when.ask(&self.query(), &*self.editor.body) else { continue };
            let outer = self.log.begin(hook.rule, subject);
            let is_fixed = hook.fix.is_some_and(|fix| fix(self));
            self.log.end(hook, is_fixed, outer);
        }
    }

    fn run_passes(&mut self, moment: Moment) {
        for &(own, rule, run) in &self.context.selection.body_passes {
            if own == moment {
                self.log.begin(rule, Subject::Rule);
                run(self);
            }
        }
    }

    #[inline(always)]
    pub fn query(&self) -> Query<'_> {
        self.context.query(self.editor.scope())
    }

    /// The same as [`Query::plan`], for a fix that changes the body while it reads the plan.
    #[inline]
    pub fn plan<T: Any>(&self) -> Option<&'a T> {
        self.context.indexes.plans.get()
    }

    /// What a rule remembers while it works on this body.
    #[inline]
    pub fn state<T: Any + Send + Sync + Default>(&mut self) -> &mut T {
        self.body_state.get_or_default()
    }

    /// The same, for a fix that changes the body while it holds on to that.
    #[inline]
    pub fn state_and_editor<T: Any + Send + Sync + Default>(&mut self) -> (&mut T, &mut Editor<'a>) {
        (self.body_state.get_or_default(), &mut self.editor)
    }

    /// What a rule has worked out in earlier bodies. Which those were depends on timing, so it can only be a cache.
    #[inline]
    pub fn cache<T: Any + Send + Sync + Default>(&mut self) -> &mut T {
        self.thread_state.get_or_default()
    }

    /// A function for the header to declare in the program's address space, if it has not already.
    pub fn declare_function(&mut self, name: &str, signature: TypeId, attributes: Attributes) -> Value {
        let address_space = self.conversion.source_layout.program_address_space;
        self.editor.declare(Declaration { name: name.into(), signature, attributes }, address_space)
    }

    /// The function whose body this is.
    pub fn function(&self) -> &'a Global {
        let header: &'a Header = self.editor.module;
        &header[self.editor.body.function]
    }

    /// Gives the function a personality once the bodies are done: a constant of this body, or a declared function.
    pub fn set_personality(&mut self, personality: Value) {
        self.personalities.push((self.editor.body.function, personality));
    }
}

impl<'a> Deref for Rewriter<'a> {
    type Target = Editor<'a>;

    #[inline(always)]
    fn deref(&self) -> &Editor<'a> {
        &self.editor
    }
}

impl<'a> DerefMut for Rewriter<'a> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Editor<'a> {
        &mut self.editor
    }
}

impl Build for Rewriter<'_> {
    #[inline(always)]
    fn scope(&self) -> Scope<'_> {
        self.editor.scope()
    }

    #[inline(always)]
    fn pool(&mut self) -> &mut Pool {
        self.editor.pool()
    }

    fn leaf(&mut self, ty: TypeId, kind: ConstantKind) -> Value {
        self.editor.leaf(ty, kind)
    }
}
