//! The steps of a conversion, and their order for a module that has its bodies.

use super::attributes::{Rewritten, Uses};
use super::body::Worker;
use super::query::Context;
use super::{Conversion, Legalized, Log, Selection, Stage, Store, body, check, header, pool};
use crate::ir::{Body, Header, LocalUsage, Module, UsageMarks};

pub(super) struct Steps<'c> {
    pub context: Context<'c>,
    pub log: Log,
    pub attributes: Rewritten,
    pub marks: UsageMarks,
}

/// `plans` has what the rules may want to know besides the module, each by its type.
pub fn legalize(module: &mut Module, conversion: &Conversion, selection: &Selection, plans: Store) -> Legalized {
    let _span = tracing::info_span!("legalize", from = %conversion.source, to = %conversion.release).entered();
    let mut steps = Steps::new(conversion, selection, plans);
    steps.before_bodies(module);
    body::run(module, &steps.context, &mut steps.log);
    steps.after_bodies(module);

    let _span = tracing::debug_span!("check").entered();
    for list in module.attributes.ids() {
        steps.attributes.add(list, module, &steps.context);
    }
    steps.marks.grow(module);
    let mut jobs: Vec<_> = module.bodies.iter_mut().map(|body| (body, None)).collect();
    let workers = conversion.workers.fold(
        &mut jobs,
        || Worker::new(conversion),
        |worker, (body, usage)| {
            *usage = Some(steps.finish_body(&module.header, body, worker));
        },
    );
    let usages = jobs.into_iter().filter_map(|(_, usage)| usage).collect();
    steps.finish(module, workers, usages)
}

impl<'c> Steps<'c> {
    pub fn new(conversion: &'c Conversion, selection: &'c Selection, plans: Store) -> Self {
        Self {
            context: Context::new(conversion, selection, plans),
            log: Log::new(conversion),
            attributes: Rewritten::default(),
            marks: UsageMarks::default(),
        }
    }

    pub fn before_bodies(&mut self, module: &mut Module) {
        let Self { context, log, .. } = self;
        let hooks = &context.selection.fixing;
        header::run(Stage::Input, module, context, log);
        if context.lacks_bodies() {
            return;
        }
        module.types.settle();
        context.indexes.fixing.attachments = context.hooks_by_metadata_kind(module, hooks);
        pool::run_on_header(module, context, log);
        header::run(Stage::Planning, module, context, log);
        context.withdraw_callees(module);
        context.indexes.fixing.calls = context.hooks_by_callee(module, 0, hooks, context.conversion.source);
    }

    pub fn after_bodies(&mut self, module: &mut Module) {
        header::run(Stage::Output, module, &mut self.context, &mut self.log);
        module.types.settle();
        self.index_constraints(module);
    }

    pub fn index_constraints(&mut self, header: &Header) {
        let context = &mut self.context;
        let hooks = &context.selection.checking;
        context.indexes.checking.attachments = context.hooks_by_metadata_kind(header, hooks);
        context.indexes.checking.calls = context.hooks_by_callee(header, 0, hooks, context.conversion.release);
    }

    /// The last visit to a body: it gives calls their rewritten attributes, marks what is used, and checks that.
    pub fn finish_body(&self, header: &Header, body: &mut Body, worker: &mut Worker) -> LocalUsage {
        self.attributes.apply_to_calls(body, &mut worker.attribute_uses);
        let usage = self.marks.mark_body(body, &mut worker.unmarked);
        check::of_body(header, body, &usage, &self.context, &mut worker.log);
        usage
    }

    /// The same for the header, once all bodies are finished.
    pub fn finish(self, header: &mut Header, workers: Vec<Worker>, bodies: Vec<LocalUsage>) -> Legalized {
        let Self { context, mut log, mut attributes, marks } = self;
        let mut uses = Uses::default();
        attributes.apply_to_globals(header, &context, &mut uses);
        for worker in workers {
            log.merge(worker.log);
            uses.merge(&worker.attribute_uses);
        }
        attributes.log(&uses, &mut log);
        let usage = marks.finish(header, bodies);
        check::of_header(header, &usage, &context, &mut log);
        Legalized { usage, findings: log.into_findings(header, context.conversion, &context.selection.rules) }
    }
}
