//! A sweep in which a profile replaces single instructions.

use std::ops::{Deref, DerefMut};

use bstr::ByteSlice;

use crate::ir::*;
use crate::legalize::{Goal, Log, Subject, ever_had_type};
use crate::version::{Attr, Intrinsic};

/// An [`Editor`] with a goal and a log.
pub struct Rewriter<'a> {
    editor: Editor<'a>,
    pub goal: &'a Goal,
    pub log: &'a mut Log,
}

impl<'a> Deref for Rewriter<'a> {
    type Target = Editor<'a>;

    fn deref(&self) -> &Editor<'a> {
        &self.editor
    }
}

impl<'a> DerefMut for Rewriter<'a> {
    fn deref_mut(&mut self) -> &mut Editor<'a> {
        &mut self.editor
    }
}

/// A plain call to a function that the module only declares.
pub struct Site<'a> {
    pub symbol: &'a str,
    /// `None` if the symbol is no intrinsic of any release.
    pub intrinsic: Option<Intrinsic>,
    pub ty: TypeId,
    pub flags: Flags,
    pub arguments: Vec<Value>,
}

impl Site<'_> {
    /// The intrinsic's name between `llvm.` and its overloads; empty for other functions.
    pub fn name(&self) -> &'static str {
        self.intrinsic.map_or("", Intrinsic::short_name)
    }

    pub fn subject(&self) -> Subject {
        Subject::other(format!("`{}`", self.intrinsic.map_or(self.symbol, |intrinsic| intrinsic.name())))
    }
}

/// Offers each instruction to `replace`, which returns what stands in for it, or `None` to keep it.
/// Intrinsics that are then no longer called are removed.
pub fn rewrite(
    module: &mut Module,
    goal: &Goal,
    log: &mut Log,
    replace: impl Fn(&mut Rewriter, InstId) -> Option<Value> + Sync,
) {
    log.edit_bodies(module, goal.workers, |module, body, log, ()| {
        let mut rewriter = Rewriter { editor: Editor::new(module, body), goal, log };
        rewriter.begin();
        while let Some(id) = rewriter.visit() {
            match replace(&mut rewriter, id) {
                None => rewriter.keep(id),
                Some(_) if rewriter.body[id].ty == TypeId::VOID => {}
                Some(value) => rewriter.replace(id, value),
            }
        }
        rewriter.finish();
    });
    module.declare_pending(goal.workers);
    remove_unused(module, goal, Global::is_intrinsic);
}

/// Removes the chosen declarations that nothing mentions.
pub fn remove_unused(module: &mut Module, goal: &Goal, is_chosen: impl Fn(&Global) -> bool) {
    let chosen = module.select_globals(|global| global.is_declaration() && is_chosen(global));
    chosen.iter().for_each(|&id| module[id].removed = true);
    let usage = Usage::of(module, goal.workers);
    chosen.iter().for_each(|&id| module[id].removed = !usage.is_used(id.into()));
}

/// The intrinsic that a symbol names, exactly or as an overload.
pub fn intrinsic_of(symbol: &[u8]) -> Option<Intrinsic> {
    let is_overloaded = |intrinsic: &Intrinsic| intrinsic.is_overloaded();
    Intrinsic::candidates(symbol).find(|intrinsic| intrinsic.name().as_bytes() == symbol || is_overloaded(intrinsic))
}

impl<'a> Rewriter<'a> {
    /// An intrinsic with a type that it never had makes no site, so expansions take their operands' types on trust.
    pub fn site(&self, id: InstId) -> Option<Site<'a>> {
        let (call, parts) = self.body.call(id).filter(|(_, parts)| parts.blocks.is_empty())?;
        let callee = &self.editor.module[parts.callee.global()?];
        let intrinsic = intrinsic_of(&callee.name);
        let signature = self.types().signature(call.signature);
        let is_well_typed = intrinsic.is_none_or(|intrinsic| ever_had_type(self.module, intrinsic, signature));
        (callee.is_declaration() && callee.value_type == call.signature && is_well_typed).then_some(Site {
            symbol: callee.name.to_str().ok()?,
            intrinsic,
            ty: self.body[id].ty,
            flags: self.body[id].flags,
            arguments: parts.arguments.into(),
        })
    }

    /// The type of a function that takes these arguments.
    pub fn signature_for(&self, result: TypeId, arguments: &[Value]) -> TypeId {
        let parameters: Vec<_> = arguments.iter().map(|&argument| self.type_of(argument)).collect();
        self.types().function(result, &parameters, false)
    }

    pub fn function_attributes(&self, kinds: &[Attr]) -> Attributes {
        let table = &self.module.attributes;
        table
            .intern_list(vec![(Slot::FUNCTION, table.intern_set(kinds.iter().copied().map(Attribute::flag).collect()))])
    }

    /// Calls a function by name, declaring it with these attributes if the module has not.
    pub fn call_named(&mut self, name: &str, result: TypeId, arguments: &[Value], attributes: &[Attr]) -> Value {
        let (signature, attributes) = (self.signature_for(result, arguments), self.function_attributes(attributes));
        let callee = self.declare(Declaration { name: name.into(), signature, attributes }, 0);
        self.call(callee, signature, arguments)
    }

    /// Applies a scalar lowering to each lane of the arguments that are vectors.
    pub fn per_lane(
        &mut self,
        ty: TypeId,
        arguments: &[Value],
        scalar: impl Fn(&mut Self, &[Value]) -> Option<Value>,
    ) -> Option<Value> {
        if !self.types().is_vector(ty) {
            return scalar(self, arguments);
        }
        let lanes = self.types().member_count(ty).filter(|&lanes| lanes <= crate::limits::UNROLLED_ELEMENTS)?;
        let result = |lane: u32| {
            self.may_expand().then_some(())?;
            let of_lane = |&whole: &Value| {
                if self.types().is_vector(self.type_of(whole)) { self.extract(whole, lane) } else { whole }
            };
            let arguments: Vec<_> = arguments.iter().map(of_lane).collect();
            scalar(self, &arguments)
        };
        let results = (0..lanes as u32).map(result).collect::<Option<Vec<_>>>()?;
        Some(self.assemble(ty, &results))
    }

    /// Emits a loop that runs at least once. `step` takes a variable that begins as `first`, and returns its next
    /// value and whether to stop. Returns the variable as the last step saw it.
    pub fn repeat(&mut self, first: Value, step: impl FnOnce(&mut Self, Value) -> (Value, Value)) -> Value {
        let (before, again, done) = (self.current_block(), self.new_block(), self.new_block());
        self.branch(again);
        self.enter(again);
        let ty = self.type_of(first);
        let phi = self.create(Op::Phi, ty, &[]);
        self.keep(phi);
        let (next, stops) = step(self, phi.into());
        let latch = self.current_block();
        self.body.set_operands(phi, &[first, before.into(), next, latch.into()]);
        self.branch_if(stops, done, again);
        self.enter(done);
        phi.into()
    }

    /// Reverses the order of an integer's groups of `unit` bits, with shifts.
    pub fn reverse_units(&mut self, value: Value, unit: u32) -> Option<Value> {
        let ty = self.type_of(value);
        let bits = self.types().int_bits(ty).filter(|&bits| bits <= 128 && bits % unit == 0)?;
        let (mask, mut reversed) = (self.mask(ty, 0..unit), self.null(ty));
        for offset in (0..bits).step_by(unit as usize) {
            let lowered = self.binary_with(Binary::LShr, value, offset.into());
            let group = self.and(lowered, mask);
            let placed = self.binary_with(Binary::Shl, group, (bits - unit - offset).into());
            reversed = self.or(reversed, placed);
        }
        Some(reversed)
    }
}
