//! Exception handling across LLVM 3.0, which replaced two intrinsics and `unwind` with `landingpad` and `resume`.
//!
//! In 2.9, `llvm.eh.selector(exception, personality, …)` lists the clauses somewhere after the block that an invoke
//! unwinds to. In its list, 0 stands for a cleanup, and n for a filter of the next n - 1 entries.

use hashbrown::{HashMap, HashSet};

use super::Lowering;
use crate::ir::*;
use crate::legalize::Subject;
use crate::limits;
use crate::version::{Attr, Feature};

/// For a body from LLVM 2.9.
#[derive(Default)]
pub struct State {
    /// The selector call that serves each block that invokes unwind to.
    selectors: HashMap<BlockId, Option<InstId>>,
    /// Where pads leave the exception and the selector.
    slots: Option<[Value; 2]>,
    pub personality: Value,
}

impl Lowering<'_> {
    fn byte_pointer(&self) -> TypeId {
        self.module.pointer_to(TypeId::I8, 0)
    }

    pub(super) fn prepare_exceptions(&mut self) {
        if !self.goal.gains(Feature::LandingPads) {
            return;
        }
        let body = &*self.editor.body;
        let blocks: HashMap<BlockId, &[InstId]> = body.iter_blocks().collect();
        let is_selector = |&id: &InstId| {
            body.call(id)
                .and_then(|(_, parts)| self.editor.scope().global(parts.callee))
                .is_some_and(|callee| callee.name == "llvm.eh.selector")
        };
        let unwind_block = |id: InstId| {
            body.call(id)
                .filter(|(call, _)| call.form == CallForm::Invoke)
                .and_then(|(_, parts)| parts.blocks[1].block())
        };
        let mut budget = limits::SELECTOR_SEARCH_BLOCKS;
        for pad in body.order.iter().filter_map(|&id| unwind_block(id)) {
            self.exceptions.selectors.entry(pad).or_insert_with(|| {
                let (mut seen, mut found) = (HashSet::new(), None);
                PostOrder::from(pad).run(|block, edges| {
                    let is_new = found.is_none() && budget != 0 && seen.insert(block);
                    if let Some(&last) = blocks[&block].last().filter(|_| is_new) {
                        budget -= 1;
                        found = blocks[&block].iter().copied().find(is_selector);
                        edges.follow(
                            body.successors(last).filter(|&next| Some(next) != unwind_block(last)).collect::<Vec<_>>(),
                        );
                    }
                    is_new
                });
                found
            });
        }
        if budget == 0 {
            self.log.refuse(Subject::other("a function whose `llvm.eh.selector` calls lie too far from their invokes"));
        }
    }

    fn slots(&mut self) -> [Value; 2] {
        let types = [self.byte_pointer(), TypeId::I32];
        let slots = self.exceptions.slots.unwrap_or_else(|| types.map(|ty| self.stack_slot(ty, 0)));
        *self.exceptions.slots.insert(slots)
    }

    /// `llvm.eh.exception` if `index` is 0, or `llvm.eh.selector` if it is 1.
    pub(crate) fn caught(&mut self, index: usize, ty: TypeId) -> Value {
        let slot = self.slots()[index];
        self.load(ty, slot, Access::PLAIN)
    }

    /// Gives an invoke from LLVM 2.9 a landing pad of its own.
    pub(super) fn invoke(&mut self, id: InstId) {
        self.keep(id);
        let Some((call, parts)) = self.body.call(id).filter(|_| !self.exceptions.selectors.is_empty()) else { return };
        let Some(&selector) = parts.blocks[1].block().and_then(|pad| self.exceptions.selectors.get(&pad)) else {
            return;
        };
        let handler = self.enter_edge(id, 2 + call.argument_count as usize);
        let arguments = selector
            .and_then(|selector| self.body.call(selector))
            .map_or_else(Vec::new, |(_, parts)| parts.arguments.to_vec());
        let (cleanup, clauses) = self.clauses(arguments.get(2..).unwrap_or_default());
        self.adopt_personality(arguments.get(1).copied());
        let ty = self.types().tuple(&[self.byte_pointer(), TypeId::I32]);
        let pad = self.emit(Op::LandingPad { cleanup: cleanup || clauses.is_empty() }, ty, &clauses);
        for (slot, index) in self.slots().into_iter().zip(0..) {
            let part = self.extract(pad, index);
            self.store(slot, part, Access::PLAIN);
        }
        self.branch(handler);
        self.log.rewritten(Subject::other("an `invoke` without a landing pad"));
    }

    fn adopt_personality(&mut self, own: Option<Value>) {
        let of_first_selector = || {
            self.exceptions.personality.is_none().then_some(())?;
            let first = self.exceptions.selectors.values().flatten().min()?;
            self.body.call(*first)?.1.arguments.get(1).copied()
        };
        let personality = own.or_else(of_first_selector);
        match (self.exceptions.personality.some(), personality) {
            (_, Some(personality)) if !personality.is_constant() => {
                self.log.refuse(Subject::other("a personality that is not constant"))
            }
            (Some(earlier), Some(personality))
                if self.scope().global_behind(earlier) != self.scope().global_behind(personality) =>
            {
                self.log.refuse(Subject::other("two personalities in one function"));
            }
            (Some(_), _) => {}
            (None, Some(personality)) => self.exceptions.personality = personality,
            // This one runs cleanups and catches nothing, as an invoke without a selector did.
            (None, None) => {
                let signature = self.types().function(TypeId::I32, &[], true);
                self.exceptions.personality =
                    self.declare_function("__gcc_personality_v0", signature, Attributes::NONE);
            }
        }
    }

    fn clauses(&mut self, mut list: &[Value]) -> (bool, Vec<Value>) {
        let (mut cleanup, mut clauses) = (false, Vec::new());
        if !list.iter().all(|entry| entry.is_constant()) {
            self.log.refuse(Subject::other("an exception type that is not constant"));
            list = &[];
        }
        while let Some(&entry) = list.split_off_first() {
            match self.scope().unsigned(entry) {
                Some(0) => cleanup = true,
                Some(count) => {
                    let (element, entries) =
                        (self.byte_pointer(), list.split_off(..list.len().min(count as usize - 1)).unwrap_or_default());
                    let entries: Vec<_> = entries.iter().map(|&entry| self.bitcast(entry, element)).collect();
                    let ty = self.types().array(element, entries.len() as u64);
                    clauses.push(self.aggregate(ty, &entries));
                }
                // This variable stands for its initializer, the type that catches everything.
                None => clauses.push(
                    self.scope()
                        .global(entry)
                        .filter(|global| global.name == "llvm.eh.catch.all.value")
                        .and_then(|all| all.value.some())
                        .unwrap_or(entry),
                ),
            }
        }
        (cleanup, clauses)
    }

    pub(super) fn exception_instruction(&mut self, id: InstId) {
        let (Inst { op, ty, .. }, operands) = (self.body[id], self.body.operands(id).to_vec());
        let types = self.types();
        let is_standard = |ty: TypeId| {
            types.as_struct(ty).is_some_and(
                |pair| matches!(pair.fields[..], [exception, TypeId::I32] if types.space(exception) == Some(0)),
            )
        };
        match op {
            Op::Unwind if self.must_lower(Feature::Unwind) => {
                let ty = self.byte_pointer();
                let exception = self.caught(0, ty);
                self.resume_unwinding(exception);
            }
            Op::Resume if is_standard(self.type_of(operands[0])) && self.must_lower(Feature::LandingPads) => {
                let exception = self.extract(operands[0], 0);
                self.resume_unwinding(exception);
            }
            Op::LandingPad { cleanup } if self.goal.lacks(Feature::LandingPads) && is_standard(ty) => {
                match self.selector(ty, cleanup, &operands) {
                    Some(pair) => self.replace(id, pair),
                    None => self.keep(id),
                }
            }
            _ => self.keep(id),
        }
    }

    /// What the back end makes of both `resume` and `unwind`.
    fn resume_unwinding(&mut self, exception: Value) {
        let target = self.module.target();
        let uses_jumps = target.is_darwin() && target.is_any(&["armv", "arm-", "thumb"]);
        let ty = self.byte_pointer();
        let exception = self.bitcast(exception, ty);
        self.call_library(
            if uses_jumps { "_Unwind_SjLj_Resume" } else { "_Unwind_Resume" },
            TypeId::VOID,
            &[exception],
            &[Attr::Noreturn],
        );
        self.emit(Op::Unreachable, TypeId::VOID, &[]);
    }

    fn selector(&mut self, ty: TypeId, cleanup: bool, clauses: &[Value]) -> Option<Value> {
        let (bytes, personality) = (self.byte_pointer(), self.module[self.body.function].personality);
        let mut list = vec![personality];
        for &clause in clauses {
            (list.len() as u64 <= limits::UNROLLED_ELEMENTS).then_some(())?;
            match self.types()[self.type_of(clause)] {
                Type::Array { length: length @ ..limits::UNROLLED_ELEMENTS, .. } => {
                    list.push(self.int(TypeId::I32, length as i64 + 1));
                    list.extend((0..length).map(|index| self.member(clause, index)).collect::<Option<Vec<_>>>()?);
                }
                Type::Pointer { .. } => list.push(clause),
                _ => return None,
            }
        }
        self.types().space(self.type_of(personality)).filter(|&space| space == 0)?;
        list[0] = self.bitcast(personality, bytes);
        list.extend(cleanup.then(|| self.null(TypeId::I32)));
        let exception = self.intrinsic("llvm.eh.exception", bytes, &[])?;
        list.insert(0, exception);
        let signature = self.types().function(TypeId::I32, &[bytes, bytes], true);
        let callee = self.declare_function("llvm.eh.selector", signature, Attributes::NONE);
        let selector = self.call(callee, signature, &list);
        let first_field = self.types().member(ty, 0)?;
        let exception = self.bitcast(exception, first_field);
        self.log.note(Feature::LandingPads);
        Some(self.assemble(ty, &[exception, selector]))
    }
}
