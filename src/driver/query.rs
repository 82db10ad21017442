//! What a rule can look at.

use std::any::Any;
use std::sync::atomic::{AtomicBool, Ordering};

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
    derived: boxcar::Vec<Box<dyn Any + Send + Sync>>,
}

/// What the driver has worked out about the header, and what rules have planned.
pub(super) struct Indexes {
    pub plans: Store,
    pub layout: DataLayout,
    pub fixing: HookIndex,
    pub checking: HookIndex,
    /// `None` if the module has its bodies.
    pub unseen: Option<UnseenBodies>,
}

/// Some [`Hooks`], by the entry of the header that they are about.
#[derive(Default)]
pub(super) struct HookIndex {
    /// By metadata kind.
    pub attachments: Vec<Vec<AttachmentHook>>,
    /// By global. Few have any.
    pub calls: Vec<Option<Box<HookedCallee>>>,
}

type HookedCallee = (Callee, Vec<CallHook>);

impl HookIndex {
    /// The callee of a call and the hooks on it, if there are any.
    #[inline]
    pub fn of_callee(&self, callee: Value) -> Option<&HookedCallee> {
        self.calls.get(callee.global()?.index())?.as_deref()
    }
}

/// What the hooks on the header have wanted of bodies that are streamed.
#[derive(Default)]
pub(super) struct UnseenBodies {
    /// Whether a hook has tried to look at them or to change them, and so has gone wrong.
    pub were_needed: AtomicBool,
    /// What a hook has been told holds of none.
    pub ruled_out: Vec<Box<BodyTest>>,
}

type BodyTest = dyn Fn(&Query, &Body) -> bool + Send + Sync;

impl<'a> Context<'a> {
    pub fn new(conversion: &'a Conversion, selection: &'a Selection, plans: Store) -> Self {
        let layout = conversion.source_layout.clone();
        Self {
            conversion,
            selection,
            indexes: Indexes {
                plans,
                layout,
                fixing: HookIndex::default(),
                checking: HookIndex::default(),
                unseen: None,
            },
            derived: boxcar::Vec::new(),
        }
    }

    #[inline(always)]
    pub fn query<'q>(&'q self, scope: Scope<'q>) -> Query<'q> {
        Query { scope, conversion: self.conversion, context: self }
    }

    /// Whether the bodies are streamed, and a hook on the header has needed them.
    pub fn lacks_bodies(&self) -> bool {
        self.indexes.unseen.as_ref().is_some_and(|unseen| unseen.were_needed.load(Ordering::Relaxed))
    }

    pub fn hooks_by_metadata_kind(&self, header: &Header, hooks: &Hooks) -> Vec<Vec<AttachmentHook>> {
        let query = self.query(header.scope());
        let hooks_for = |name: &bstr::BString| {
            let accepting = hooks.attachments.iter().filter(|(accepts, _)| accepts(&query, name));
            accepting.map(|(_, hook)| hook.clone()).collect()
        };
        header.metadata_kinds.iter().map(hooks_for).collect()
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

    /// For the globals from `first` on. `release` is the one whose names the declarations have by now.
    pub fn hooks_by_callee(
        &self,
        header: &Header,
        first: usize,
        hooks: &Hooks,
        release: Release,
    ) -> Vec<Option<Box<HookedCallee>>> {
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
        (first as u32..).map(GlobalId).zip(&header.globals[first..]).map(hooks_for).collect()
    }
}

fn callee(id: GlobalId, global: &Global, release: Release) -> Callee {
    Callee::new(Some(id), Intrinsic::identify(global, release), global.value_type)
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

    /// What follows from the conversion alone, worked out when it is first wanted and then found by its type.
    pub fn derived<T: Any + Send + Sync>(&self, derive: fn(&Conversion) -> T) -> &'a T {
        let known = &self.context.derived;
        loop {
            if let Some(value) = known.iter().find_map(|(_, value)| value.downcast_ref()) {
                return value;
            }
            known.push(Box::new(derive(self.conversion)));
        }
    }

    /// The first rule for which the final check would refuse a constant, leaving aside its flags and its operands.
    #[inline]
    pub fn rule_against(&self, constant: ConstantRef<'a>) -> Option<RuleIndex> {
        let hooks = &self.context.selection.checking.constants[ConstantClass::of(self.types(), constant)?.index()];
        hooks.iter().find(|hook| hook.when.ask(self, constant).is_some()).map(|hook| hook.rule)
    }
}
