//! Runs the hooks on the header.

use std::any::Any;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::Ordering;

use super::body::{self, Rewriter};
use super::hook::Condition;
use super::query::Context;
use super::selection::{GlobalHook, HeaderHook, HeaderStep};
use super::{Conversion, Log, Query, Stage, Subject};
use crate::ir::*;

/// A [`Header`] that a rule may change. It reaches the bodies only through the driver.
///
/// A large module is first tried with its bodies streamed. All ways to reach them then find none and end the try,
/// except [`Self::survey_for_rarities`]. So a pass should look at the header first.
pub struct HeaderRewriter<'r, 'c> {
    pub header: &'r mut Header,
    pub conversion: &'c Conversion,
    pub log: &'r mut Log,
    bodies: &'r mut Vec<Body>,
    context: &'r mut Context<'c>,
}

pub(super) fn run(stage: Stage, module: &mut Module, context: &mut Context, log: &mut Log) {
    let selection = context.selection;
    let conversion = context.conversion;
    let mut rewriter =
        HeaderRewriter { header: &mut module.header, conversion, log, bodies: &mut module.bodies, context };
    let mut datalayout = rewriter.datalayout.clone();
    for (_, step) in selection.header_steps.iter().filter(|(own, _)| *own == stage) {
        if rewriter.context.lacks_bodies() {
            return;
        }
        rewriter.log.place = None;
        match step {
            HeaderStep::Pass(rule, run) => {
                let _span = tracing::debug_span!("pass", rule = selection.rules[usize::from(rule.0)].id).entered();
                rewriter.log.begin(*rule, Subject::Rule);
                run(&mut rewriter);
            }
            HeaderStep::Header(hook) => rewriter.offer_header(hook),
            HeaderStep::Globals(hooks) => rewriter.offer_globals(hooks),
        }
        if rewriter.datalayout != datalayout {
            datalayout = rewriter.datalayout.clone();
            rewriter.context.indexes.layout = DataLayout::parse(&datalayout);
        }
    }
}

impl HeaderRewriter<'_, '_> {
    fn offer_header(&mut self, hook: &HeaderHook) {
        let Some(subject) = hook.when.ask(&self.query(), &*self.header) else { return };
        let outer = self.log.begin(hook.rule, subject);
        let is_fixed = hook.fix.is_some_and(|fix| fix(self));
        self.log.end(hook, is_fixed, outer);
    }

    fn offer_globals(&mut self, hooks: &[GlobalHook]) {
        for id in (0..self.globals.len() as u32).map(GlobalId) {
            for hook in hooks {
                let global = &self.header[id];
                if global.removed {
                    break;
                }
                let Some(subject) = hook.when.ask(&self.query(), global) else { continue };
                self.log.place = Some(id);
                let outer = self.log.begin(hook.rule, subject);
                let is_fixed = hook.fix.is_some_and(|fix| fix(self, id));
                self.log.end(hook, is_fixed, outer);
            }
        }
    }

    #[inline]
    pub fn query(&self) -> Query<'_> {
        self.context.query(self.header.scope())
    }

    /// Keeps a value for later hooks, which ask for it [by its type](Query::plan).
    pub fn set_plan<T: Any + Send + Sync>(&mut self, plan: T) {
        self.context.indexes.plans.insert(plan);
    }

    pub fn plan<T: Any>(&self) -> Option<&T> {
        self.context.indexes.plans.get()
    }

    pub fn plan_mut<T: Any + Send + Sync + Default>(&mut self) -> &mut T {
        self.context.indexes.plans.get_or_default()
    }

    /// Whether this is a try with the bodies streamed. Any refusal ends it, and the module is converted anew.
    pub fn is_streamed(&self) -> bool {
        self.context.indexes.unseen.is_some()
    }

    fn need_bodies(&self) {
        if let Some(unseen) = &self.context.indexes.unseen {
            unseen.were_needed.store(true, Ordering::Relaxed);
        }
    }

    /// All that is found in the bodies as they were read, where that is usually nothing. It is for hooks before
    /// [`Stage::Output`]. Of bodies that are streamed it says nothing, and the driver makes sure as each goes by.
    pub fn survey_for_rarities<R: Send>(
        &mut self,
        look: impl Fn(&Query, &Body) -> Vec<R> + Send + Sync + 'static,
    ) -> Vec<R> {
        let Some(unseen) = &mut self.context.indexes.unseen else {
            return self.survey(look).into_iter().flatten().collect();
        };
        unseen.ruled_out.push(Box::new(move |query, body| !look(query, body).is_empty()));
        Vec::new()
    }

    pub fn body_count(&self) -> usize {
        self.need_bodies();
        self.bodies.len()
    }

    /// What is found in each body, in their order.
    pub fn survey<R: Send>(&self, look: impl Fn(&Query, &Body) -> R + Sync) -> Vec<R> {
        self.survey_with(|(), _, query, body| look(query, body))
    }

    /// The same, with scratch space that a thread keeps from body to body, and with the body's position.
    pub fn survey_with<S: Default, R: Send>(&self, look: impl Fn(&mut S, usize, &Query, &Body) -> R + Sync) -> Vec<R> {
        self.need_bodies();
        let header: &Header = self.header;
        let context: &Context = self.context;
        let numbered: Vec<_> = self.bodies.iter().enumerate().collect();
        self.conversion.workers.map(&numbered, S::default, |scratch, &(position, body)| {
            look(scratch, position, &context.query(header.scope_of(body)), body)
        })
    }

    /// A survey of what is live.
    pub fn usage(&self) -> Usage {
        self.need_bodies();
        Usage::of_parts(self.header, self.bodies, self.conversion.workers)
    }

    /// Rewrites each body on its own, and declares the functions that they ask for. What is emitted here meets no hook.
    pub fn rewrite_bodies<R: Send>(&mut self, rewrite: impl Fn(&mut Rewriter) -> R + Sync) -> Vec<R> {
        self.rewrite_bodies_with(vec![(); self.bodies.len()], |rewriter, ()| rewrite(rewriter))
    }

    /// The same, handing each body what a survey has found in it.
    pub fn rewrite_bodies_with<I: Send, R: Send>(
        &mut self,
        inputs: Vec<I>,
        rewrite: impl Fn(&mut Rewriter, I) -> R + Sync,
    ) -> Vec<R> {
        self.need_bodies();
        let rule = self.log.running_rule();
        body::visit_each(self.header, self.bodies, inputs, self.context, self.log, |header, body, worker, input| {
            worker.log.begin(rule, Subject::Rule);
            rewrite(&mut Rewriter::new(header, body, self.context, worker), input)
        })
    }

    /// Changes one body together with the header, to move something from one to the other.
    pub fn edit_body<R>(
        &mut self,
        function: GlobalId,
        edit: impl FnOnce(&mut Header, &mut Body, &mut Log) -> R,
    ) -> Option<R> {
        self.need_bodies();
        let position = self.bodies.binary_search_by_key(&function, |body| body.function).ok()?;
        Some(edit(self.header, &mut self.bodies[position], self.log))
    }

    /// The same for each body in turn, on one thread.
    pub fn edit_each_body(&mut self, mut edit: impl FnMut(&mut Header, &mut Body, &mut Log)) {
        self.need_bodies();
        for body in self.bodies.iter_mut() {
            self.log.place = Some(body.function);
            edit(self.header, body, self.log);
        }
        self.log.place = None;
    }

    /// Adds the body of the function that was added last.
    pub fn add_body(&mut self, body: Body) {
        self.need_bodies();
        self.bodies.push(body);
    }

    /// Replaces globals, or constants or nodes of the header, wherever they are used.
    pub fn replace_values(&mut self, replacement: impl Fn(Value) -> Value + Sync) {
        self.need_bodies();
        self.header.replace_values_with_bodies(self.bodies, self.conversion.workers, replacement);
    }
}

impl Deref for HeaderRewriter<'_, '_> {
    type Target = Header;

    #[inline(always)]
    fn deref(&self) -> &Header {
        self.header
    }
}

impl DerefMut for HeaderRewriter<'_, '_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Header {
        self.header
    }
}
