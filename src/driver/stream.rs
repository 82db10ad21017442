//! The steps for a module whose bodies go by one at a time, each checked before the header is final.
//!
//! This is a try. Where its result could differ from that of [`legalize`](super::legalize), it is [`Abandoned`].

use super::query::UnseenBodies;
use super::steps::Steps;
use super::{Conversion, Legalized, Selection, Store, Worker, body};
use crate::ir::{Attributes, Body, Declared, Header, LocalUsage, Module, Op};

/// Why a module has to be converted with all its bodies in memory.
#[derive(Clone, Copy, Debug)]
pub struct Abandoned(pub &'static str);

impl Abandoned {
    pub fn unless(holds: bool, reason: &'static str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self(reason)) }
    }
}

pub struct Stream<'c> {
    steps: Steps<'c>,
    declared: Declared,
}

const NEEDS_BODIES: &str = "a rule needs all bodies";
const REFUSED: &str = "something is refused";

impl<'c> Stream<'c> {
    /// Takes a module without bodies through the steps that precede theirs.
    pub fn begin(
        module: &mut Module,
        conversion: &'c Conversion,
        selection: &'c Selection,
        plans: Store,
    ) -> Result<Self, Abandoned> {
        let mut steps = Steps::new(conversion, selection, plans);
        steps.context.indexes.unseen = Some(UnseenBodies::default());
        steps.before_bodies(module);
        Abandoned::unless(!steps.context.lacks_bodies(), NEEDS_BODIES)?;
        Abandoned::unless(!steps.log.has_new_refusal(&selection.rules), REFUSED)?;
        steps.index_constraints(module);
        Ok(Self { steps, declared: Declared::default() })
    }

    /// Runs the fixes on a body that has just been read.
    pub fn rewrite(&self, header: &Header, body: &mut Body, worker: &mut Worker) -> Result<(), Abandoned> {
        let context = &self.steps.context;
        let query = context.query(header.scope_of(body));
        let mut ruled_out = context.indexes.unseen.iter().flat_map(|unseen| &unseen.ruled_out);
        Abandoned::unless(!ruled_out.any(|holds| holds(&query, body)), NEEDS_BODIES)?;
        let is_expected = context.conversion.may_have_debug_info || !body.pool.has_debug_nodes();
        Abandoned::unless(is_expected, "only a body has debug info")?;
        worker.log.place = Some(body.function);
        body::visit(header, body, context, worker);
        Abandoned::unless(worker.personalities.is_empty(), "a function gets a personality")
    }

    /// Whether a rewritten body can be finished without being [admitted](Self::admit).
    #[inline]
    pub fn covers(&self, body: &Body) -> bool {
        self.declared.covers(body) && attribute_lists(body).all(|list| self.steps.attributes.get(list).is_some())
    }

    /// Declares what some bodies have asked for. Rewrites their lists of attributes and `others`, and returns the results.
    pub fn admit(
        &mut self,
        header: &mut Header,
        bodies: &[Body],
        others: impl Iterator<Item = Attributes>,
    ) -> Vec<Attributes> {
        let Steps { context, attributes, marks, .. } = &mut self.steps;
        let first = header.globals.len();
        header.declare_requested(bodies, &mut self.declared);
        let callees = context.hooks_by_callee(header, first, &context.selection.checking, context.conversion.release);
        context.indexes.checking.calls.extend(callees);
        let lists = others.chain(bodies.iter().flat_map(attribute_lists));
        let rewritten = lists.map(|list| attributes.add(list, header, context)).collect();
        header.types.settle();
        marks.grow(header);
        rewritten
    }

    /// Makes a body that is [covered](Self::covers) ready to be written.
    pub fn finish_body(&self, header: &Header, body: &mut Body, worker: &mut Worker) -> Result<LocalUsage, Abandoned> {
        self.declared.resolve(body, &mut worker.replacements);
        let usage = self.steps.finish_body(header, body, worker);
        Abandoned::unless(!worker.log.has_new_refusal(&self.steps.context.selection.rules), REFUSED)?;
        Ok(usage)
    }

    /// Takes the header through the steps that are left.
    pub fn finish(self, module: &mut Module, workers: Vec<Worker>) -> Result<Legalized, Abandoned> {
        let mut steps = self.steps;
        let checked_with = std::mem::take(&mut steps.context.indexes.checking.calls);
        let datalayout = module.datalayout.clone();
        steps.after_bodies(module);
        Abandoned::unless(!steps.context.lacks_bodies(), NEEDS_BODIES)?;
        let mut callees = checked_with.iter().zip(&steps.context.indexes.checking.calls);
        let is_same = callees.all(|(old, new)| match (old.as_deref(), new.as_deref()) {
            (_, None) => true,
            (None, Some(_)) => false,
            (Some((old, old_hooks)), Some((new, new_hooks))) => {
                old == new && old_hooks.iter().map(|hook| hook.order).eq(new_hooks.iter().map(|hook| hook.order))
            }
        });
        Abandoned::unless(
            is_same && module.datalayout == datalayout,
            "the bodies were checked against another header",
        )?;
        Ok(steps.finish(module, workers, Vec::new()))
    }
}

#[inline]
fn attribute_lists(body: &Body) -> impl Iterator<Item = Attributes> {
    body.all_insts().iter().filter_map(|inst| if let Op::Call(call) = inst.op { Some(call.attributes) } else { None })
}
