//! What a rule can look at.

use std::any::Any;

use super::hook::Condition;
use super::selection::{AttachmentHook, CallHook, Hooks, Selection};
use super::{Callee, Callees, ConstantClass, Conversion, RuleIndex, Store};
use crate::ir::*;
use crate::version::{Intrinsic, Release};

/// What all bodies share while a module is legalized.
pub(super) struct Context<'a> {
    pub conversion: &'a Conversion,
    pub selection: &'a Selection,
    pub indexes: Indexes,
}

/// What the driver has worked out about the header, and what rules have planned.
pub(super) struct Indexes {
    pub plans: Store,
    pub layout: DataLayout,
    /// By metadata kind.
    pub attachment_hooks: Vec<Vec<AttachmentHook>>,
    /// By global. Few have any.
    pub call_hooks: Vec<Option<Box<HookedCallee>>>,
}

type HookedCallee = (Callee, Vec<CallHook>);

impl<'a> Context<'a> {
    pub fn new(conversion: &'a Conversion, selection: &'a Selection, plans: Store) -> Self {
        let layout = conversion.source_layout.clone();
        Self {
            conversion,
            selection,
            indexes: Indexes { plans, layout, attachment_hooks: Vec::new(), call_hooks: Vec::new() },
        }
    }

    #[inline(always)]
    pub fn query<'q>(&'q self, scope: Scope<'q>) -> Query<'q> {
        Query { scope, conversion: self.conversion, context: self }
    }

    pub fn index_metadata_kinds(&mut self, header: &Header, hooks: &Hooks) {
        let query = self.query(header.scope());
        let hooks_for = |name: &bstr::BString| {
            let accepting = hooks.attachments.iter().filter(|(accepts, _)| accepts(&query, name));
            accepting.map(|(_, hook)| hook.clone()).collect()
        };
        self.indexes.attachment_hooks = header.metadata_kinds.iter().map(hooks_for).collect();
    }

    /// Takes out the declarations that a hook objects to. Their calls will declare what they need.
    pub fn withdraw_callees(&self, header: &mut Header) {
        let calls = &self.selection.fixing.calls;
        let objecting: Vec<_> = calls.iter().filter(|(callees, _)| callees.withdraw_declarations()).collect();
        for id in header.select_globals(|global| !objecting.is_empty() && global.is_intrinsic()) {
            let callee = callee(id, &header[id], self.conversion.source);
            header[id].removed =
                objecting.iter().any(|(callees, _)| callees.include(&self.query(header.scope()), callee));
        }
    }

    /// `release` is the one whose names the declarations have by now.
    pub fn index_callees(&mut self, header: &Header, hooks: &Hooks, release: Release) {
        let query = self.query(header.scope());
        let wants_all = hooks.calls.iter().any(|(callees, _)| matches!(callees, Callees::DeclarationsWhere(_)));
        let hooks_for = |(id, global): (GlobalId, &Global)| {
            if !(global.is_intrinsic() || wants_all && global.is_function() && global.is_declaration()) {
                return None;
            }
            let callee = callee(id, global, release);
            let including = hooks.calls.iter().filter(|(callees, _)| callees.include(&query, callee));
            let own: Vec<_> = including.map(|(_, hook)| hook.clone()).collect();
            (!own.is_empty()).then(|| Box::new((callee, own)))
        };
        self.indexes.call_hooks = (0..).map(GlobalId).zip(&header.globals).map(hooks_for).collect();
    }

    /// The callee of a call and the hooks on it, if there are any.
    #[inline]
    pub fn hooks_on_callee(&self, callee: Value) -> Option<&HookedCallee> {
        self.indexes.call_hooks.get(callee.global()?.index())?.as_deref()
    }
}

fn callee(id: GlobalId, global: &Global, release: Release) -> Callee {
    Callee { global: Some(id), intrinsic: Intrinsic::identify(global, release), signature: global.value_type }
}

/// A [`Scope`] in a conversion.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub scope: Scope<'a>,
    pub conversion: &'a Conversion,
    context: &'a Context<'a>,
}

impl<'a> std::ops::Deref for Query<'a> {
    type Target = Scope<'a>;

    #[inline(always)]
    fn deref(&self) -> &Scope<'a> {
        &self.scope
    }
}

impl<'a> Query<'a> {
    /// The datalayout that the module has by now. After [`Stage::Input`](super::Stage) it is that of the output.
    #[inline]
    pub fn layout(&self) -> &'a DataLayout {
        &self.context.indexes.layout
    }

    /// The function whose body is in scope.
    #[inline]
    pub fn function(&self) -> Option<&'a Global> {
        Some(&self.scope.module[self.scope.body?.function])
    }

    /// What a hook on the header has [planned](super::HeaderRewriter::set_plan).
    #[inline]
    pub fn plan<T: Any>(&self) -> Option<&'a T> {
        self.context.indexes.plans.get()
    }

    /// The first rule for which the final check would refuse a constant, leaving aside its flags and its operands.
    #[inline]
    pub fn rule_against(&self, constant: ConstantRef<'a>) -> Option<RuleIndex> {
        let hooks = &self.context.selection.checking.constants[ConstantClass::of(self.types(), constant)?.index()];
        hooks.iter().find(|hook| hook.when.ask(self, constant).is_some()).map(|hook| hook.rule)
    }
}
