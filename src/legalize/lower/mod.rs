//! Lowers instructions, constants and calls to intrinsics, in one sweep over each body.
//!
//! Whatever a lowering emits goes through the same code, so it may use any feature and still come out legal.

mod atomics;
mod call_branches;
mod constants;
mod evaluate;
mod exceptions;
mod initializers;
mod instructions;
pub mod pointer_vectors;
mod switches;
mod wide_integers;

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use super::debug::{expressions, markers};
use super::intrinsics::{self, Plans};
use super::{Goal, Log, Subject};
use crate::ir::*;
use crate::version::{Attr, DebugKind, Feature, Field};

/// The state of lowering one body. It is an [`Editor`] with a goal.
pub struct Lowering<'a> {
    pub editor: Editor<'a>,
    pub goal: &'a Goal,
    pub log: &'a mut Log,
    pub plans: &'a Plans,
    pub memo: &'a mut intrinsics::Memo,
    pub markers: markers::Memo,
    /// Which constants have to become instructions.
    inexpressible: constants::Inexpressible<'a>,
    exceptions: exceptions::State,
    evaluator: Option<evaluate::Evaluator<'a>>,
    has_funclets: bool,
}

impl<'a> Deref for Lowering<'a> {
    type Target = Editor<'a>;

    #[inline(always)]
    fn deref(&self) -> &Editor<'a> {
        &self.editor
    }
}

impl<'a> DerefMut for Lowering<'a> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Editor<'a> {
        &mut self.editor
    }
}

/// What one worker keeps from body to body.
#[derive(Default)]
struct Worker {
    memo: intrinsics::Memo,
    /// Personalities that have turned up in bodies, and belong on their functions.
    personalities: Vec<(GlobalId, Value)>,
}

pub fn run(module: &mut Module, goal: &Goal, log: &mut Log) {
    module.types.settle();
    constants::legalize_pool(module, goal, log);
    let mut in_module = constants::find_inexpressible(module.scope(), &[], goal);
    if in_module.contains(&true) {
        initializers::legalize(module, &in_module, goal, log);
        in_module = constants::find_inexpressible(module.scope(), &[], goal);
    }
    let plans = Plans::make(module, goal, log);
    let workers = log.edit_bodies(module, goal.workers, |module, body, log, worker: &mut Worker| {
        let is_pad = |(_, inst): (InstId, &Inst)| matches!(inst.op, Op::CatchPad | Op::CleanupPad);
        let has_funclets = module[body.function].personality.is_some() && body.iter().any(is_pad);
        let mut editor = Editor::new(module, body);
        constants::legalize_pool(&mut editor, goal, log);
        let inexpressible = constants::Inexpressible::new(editor.scope(), &in_module, goal);
        let (memo, markers, exceptions) = (&mut worker.memo, markers::Memo::default(), exceptions::State::default());
        let mut lowering = Lowering {
            editor,
            goal,
            log,
            plans: &plans,
            memo,
            markers,
            inexpressible,
            exceptions,
            evaluator: None,
            has_funclets,
        };
        lowering.sweep();
        worker
            .personalities
            .extend(lowering.exceptions.personality.some().map(|personality| (lowering.body.function, personality)));
    });
    let personalities: BTreeMap<_, _> = workers.into_iter().flat_map(|worker| worker.personalities).collect();
    personalities.into_iter().for_each(|(function, personality)| module.set_personality(function, personality));
    expressions::settle(&mut module.pool, goal, log);
    module.declare_pending(goal.workers);
    pointer_vectors::run(module, goal, log);
}

impl Lowering<'_> {
    fn sweep(&mut self) {
        if self.inexpressible.any() {
            self.expand_constants();
        }
        let first_new_constant = self.body.pool.constants.len();
        self.prepare_exceptions();
        self.begin();
        while let Some(id) = self.visit() {
            if self.may_expand() { self.instruction(id) } else { self.keep(id) }
        }
        self.finish();
        self.note_lost_location_fields();
        expressions::settle(&mut self.editor.body.pool, self.goal, self.log);
        constants::legalize_from(&mut self.editor, first_new_constant, self.goal, &mut Log::default());
    }

    /// Keeps an instruction, or emits what replaces it.
    #[inline(always)]
    pub fn instruction(&mut self, id: InstId) {
        if !self.body[id].flags.is_empty() {
            self.clear_unknown_flags(id);
        }
        match self.body[id].op {
            Op::Call(call) => self.call_instruction(id, call),
            Op::DebugRecord(kind) => self.debug_record(id, kind),
            Op::Load(access) | Op::Store(access) if !access.is_atomic() => self.plain_access(id, access),
            Op::Load(_) | Op::Store(_) | Op::Fence(_) | Op::CmpXchg { .. } | Op::Rmw { .. } => self.atomic(id),
            Op::Binary(Binary::Mul | Binary::UDiv | Binary::SDiv | Binary::URem | Binary::SRem) => self.computation(id),
            Op::Phi if self.body[id].operands.is_empty() => self.computation(id),
            Op::Br | Op::Binary(_) | Op::Compare(_) | Op::Phi => self.keep(id),
            Op::Switch => self.switch(id),
            Op::LandingPad { .. } | Op::Resume | Op::Unwind => self.exception_instruction(id),
            _ => self.computation(id),
        }
    }

    /// Emits an instruction that the target may lack, and returns its result.
    pub fn lowered(&mut self, op: Op, flags: Flags, ty: TypeId, operands: &[Value]) -> Value {
        let id = self.create(op, ty, operands);
        self.body[id].flags = flags;
        self.instruction(id);
        self.resolved(id.into())
    }

    #[inline]
    fn call_instruction(&mut self, id: InstId, call: Call) {
        let plan = self.body.operands(id)[0].global().and_then(|callee| self.plans.of(callee));
        if self.body[id].location == LocationId::NONE
            && !self.body.attachments.is_empty()
            && self.goal.loses(Feature::UnlocatedCalls)
        {
            self.locate_call(id);
        }
        match (plan, call.form) {
            (Some(plan), _) => self.planned_call(id, plan),
            (None, CallForm::Invoke) => self.invoke(id),
            (None, CallForm::CallBr) => self.call_branch(id, call),
            (None, _) => self.keep(id),
        }
    }

    pub fn declare_function(&mut self, name: &str, signature: TypeId, attributes: Attributes) -> Value {
        let space = self.goal.layout.program_space;
        self.declare(Declaration { name: name.into(), signature, attributes }, space)
    }

    /// Calls a function of the C or unwinding library, declaring it with these attributes if the module has not.
    pub fn call_library(&mut self, name: &str, result: TypeId, arguments: &[Value], attributes: &[Attr]) -> Value {
        let (table, parameters) =
            (&self.module.attributes, arguments.iter().map(|&argument| self.type_of(argument)).collect::<Vec<_>>());
        let set = table.intern_set(attributes.iter().map(|&kind| Attribute::flag(kind)).collect());
        let (signature, attributes) =
            (self.types().function(result, &parameters, false), table.intern_list(vec![(Slot::FUNCTION, set)]));
        if self.has_funclets {
            // Inside a funclet, a call that does not name it is deleted.
            self.log.refuse(Subject::other(format!("a call to `{name}`, in place of an intrinsic, beside funclets")));
        }
        let callee = self.declare_function(name, signature, attributes);
        self.call(callee, signature, arguments)
    }

    /// The writer leaves out the fields that the target's record lacks. This says so.
    fn note_lost_location_fields(&mut self) {
        let fields = self.goal.release.values().location_fields;
        if fields < self.goal.source.values().location_fields {
            let locations = &self.editor.body.locations;
            let lost = [
                (Field::IsImplicitCode, fields < 5 && locations.iter().any(|at| at.is_implicit)),
                (Field::AtomGroup, locations.iter().any(|at| at.atom_group != 0)),
            ];
            lost.into_iter()
                .filter(|(_, is_lost)| *is_lost)
                .for_each(|(field, _)| self.log.dropped(Subject::DebugField(DebugKind::Location, field)));
        }
    }

    /// Logs a feature and returns true if the target lacks it.
    #[inline]
    pub fn must_lower(&mut self, feature: Feature) -> bool {
        let is_missing = self.goal.lacks(feature);
        if is_missing {
            self.log.note(feature);
        }
        is_missing
    }
}
