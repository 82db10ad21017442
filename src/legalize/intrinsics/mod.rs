//! Calls to intrinsics: renamed, given the target's signature, or expanded into what the target has.
//!
//! A call is first put in the newest form of its intrinsic, so that each expansion is written once.

mod assumptions;
mod coroutines;
mod floats;
mod forerunners;
mod gaps;
mod hints;
mod integers;
mod libm;
mod mangling;
mod memory;
mod reshape;
mod signature;
mod vectors;

use std::cell::LazyCell;

use hashbrown::HashMap;
pub use mangling::mangle;
use signature::parameter_count;
pub use signature::{immediates, instantiate};
use smallvec::SmallVec;

use super::debug::markers;
use super::lower::Lowering;
use super::{Goal, Log, Subject};
use crate::ir::*;
use crate::limits;
use crate::report::Outcome;
use crate::version::{Attr, Feature, Intrinsic, Release};

/// Which declarations have calls that cannot stay as they are.
pub struct Plans(Vec<Option<Intrinsic>>);

/// The types of a call's result and arguments.
type CallTypes = SmallVec<[TypeId; 6]>;

/// What a worker has already worked out.
#[derive(Default)]
pub struct Memo {
    /// The target's intrinsic and signature for a call.
    signatures: HashMap<(Intrinsic, CallTypes), Option<(Intrinsic, TypeId)>>,
    /// Attribute lists with a parameter inserted (true) or removed.
    shifted: HashMap<(Attributes, usize, bool), Attributes>,
    /// How many expansions are under way.
    depth: u32,
    parameter_counts: HashMap<Intrinsic, Option<usize>>,
}

/// One call.
#[derive(Clone)]
struct Site {
    intrinsic: Intrinsic,
    ty: TypeId,
    arguments: SmallVec<[Value; 6]>,
    attributes: Attributes,
    flags: Flags,
    /// The instruction of the input, if it is not one that an expansion asks for.
    original: Option<InstId>,
}

/// The intrinsic that a declaration is of, as the release that wrote it would have seen it.
pub fn identify(global: &Global, source: Release) -> Option<Intrinsic> {
    let candidates = || Intrinsic::candidates(&global.name);
    // A vendor's release may be ahead of the one that it resembles.
    candidates()
        .next()
        .filter(|longest| longest.name() == global.name)
        .or_else(|| candidates().find(|one| one.is_in(source)))
        .or_else(|| candidates().next())
}

fn fits(module: &Module, written: &str, signature: TypeId) -> bool {
    instantiate(&module.types, written, module.types.signature(signature), module.typed_pointers)
        .is_some_and(|fitted| fitted.signature == signature)
}

/// Whether any release gave the intrinsic this type, whatever its pointers point to.
pub fn ever_had_type(module: &Module, intrinsic: Intrinsic, actual: &FunctionType) -> bool {
    let types = &module.types;
    let agree = |(&one, &other): (&TypeId, &TypeId)| types.differ_only_in_pointee(one, other);
    let fitted =
        intrinsic.signatures().rev().filter_map(|written| instantiate(types, written, actual, module.typed_pointers));
    fitted.map(|fitted| types.signature(fitted.signature)).any(|expected| {
        agree((&actual.result, &expected.result)) && actual.parameters.iter().zip(&expected.parameters).all(agree)
    })
}

impl Plans {
    /// Removes each declaration that gets a plan. Its calls will declare what they need.
    pub fn make(module: &mut Module, goal: &Goal, log: &mut Log) -> Self {
        let mut plans = vec![None; module.globals.len()];
        log.place = None;
        mangling::respell_pairwise_additions(module, goal, log);
        if goal.source == goal.release {
            return Self(plans);
        }
        let usage = LazyCell::new(|| Usage::of(module, goal.workers));
        for id in module.select_globals(Global::is_intrinsic) {
            let Some(intrinsic) = identify(&module[id], goal.source) else { continue };
            let is_unused = || !usage.is_used(id.into());
            let is_misdeclared =
                || intrinsic.signature(goal.release).is_some_and(|own| !fits(module, own, module[id].value_type));
            let is_planned = if needs_plan(module, &module[id], intrinsic, goal, log) {
                !(is_upgraded_by_reader(intrinsic, goal) && is_unused())
            } else {
                let goes = goal.loses(Feature::MisdeclaredIntrinsics) && is_misdeclared() && is_unused();
                if goes {
                    log.note(Feature::MisdeclaredIntrinsics);
                }
                goes
            };
            plans[id.index()] = is_planned.then_some(intrinsic);
        }
        module.globals.iter_mut().zip(&plans).for_each(|(global, plan)| global.removed |= plan.is_some());
        Self(plans)
    }

    #[inline]
    pub fn of(&self, callee: GlobalId) -> Option<Intrinsic> {
        *self.0.get(callee.index())?
    }
}

/// Whether a declaration that has no calls to rewrite can be left for the target to bring up to date.
fn is_upgraded_by_reader(intrinsic: Intrinsic, goal: &Goal) -> bool {
    goal.source < goal.release
        && goal.source.has(Feature::IdentifiedStructs)
        && reshape::had_alignment_parameter(intrinsic)
}

fn needs_plan(module: &Module, global: &Global, intrinsic: Intrinsic, goal: &Goal, log: &mut Log) -> bool {
    let (written, function) = (intrinsic.signature(goal.release), module.types.signature(global.value_type));
    match intrinsic.short_name() {
        name if name.starts_with("dbg.") => return !markers::are_legal(goal),
        "eh.exception" | "eh.selector" if goal.gains(Feature::LandingPads) => return true,
        "assume" if assumptions::may_lose_bundles(module, goal) => return true,
        // Readers drop the size themselves, and with it each marker that is not on an alloca. LLVM 22 leaves a stray
        // declaration behind when it does, so only the older form gives the module that it would make of the input.
        "lifetime.start" | "lifetime.end" if goal.has(Feature::LifetimesOfAllocasOnly) => return false,
        "prefetch" if goal.loses(Feature::AnyCacheType) => return true,
        "ptrmask" if goal.loses(Feature::AnyMaskWidth) => return true,
        "experimental.vp.splice" if goal.loses(Feature::AnySpliceOffset) => return true,
        "get.dynamic.area.offset" if goal.loses(Feature::AnyAreaOffsetWidth) => return true,
        _ if is_incomplete(intrinsic, goal) => return true,
        name if gaps::may_have_gap(module, goal, name, function.result, &function.parameters) => return true,
        _ => {}
    }
    // LLVM 2.9 still took, and upgraded, declarations with the types of older releases.
    let is_unchanged = |written: &str| {
        Some(written) == intrinsic.signature(goal.source) && goal.source.has(Feature::IdentifiedStructs)
    };
    if written.is_some_and(|written| is_unchanged(written) || fits(module, written, global.value_type)) {
        return false;
    }
    if !Intrinsic::is_target_symbol(&global.name) {
        // With a type that it never had, it is only a namesake, and as wrong in the target as in the source.
        return intrinsic.is_in(goal.source)
            || intrinsic.signatures().any(|written| fits(module, written, global.value_type));
    }
    let is_upgraded = is_target_call_upgraded(intrinsic, goal);
    if is_upgraded && written.is_none() && intrinsic.is_in(goal.source) {
        log.record(Outcome::Kept, Subject::Intrinsic(intrinsic), 1);
    }
    !is_upgraded
}

/// Readers upgrade most target intrinsics that are gone, some in ways that only they know. Few that merely changed
/// their signature get such help.
fn is_target_call_upgraded(intrinsic: Intrinsic, goal: &Goal) -> bool {
    if goal.predates(goal.source) || goal.source.lacks(Feature::IdentifiedStructs) {
        return false;
    }
    match (intrinsic.signature(goal.source), intrinsic.signature(goal.release)) {
        // Since LLVM 20 every `x86_mmx` is read as a vector.
        (Some(old), Some(new)) if old.contains("mmx") && old.replace("mmx", "v1:i64").replace(":i8", "") == new => true,
        (_, Some(_)) => intrinsic.is_upgraded_by(goal.release),
        // An upgrade takes the last form on trust, and would read beyond the arguments of a shorter one.
        (Some(old), None) => intrinsic.signatures().next_back().map(parameter_count) <= Some(parameter_count(old)),
        (None, None) => true,
    }
}

/// Whether the target has the intrinsic but could not compile it as the source could.
fn is_incomplete(intrinsic: Intrinsic, goal: &Goal) -> bool {
    intrinsic.completed_in().is_some_and(|since| goal.loses_what_came_in(since))
}

/// Refuses what still mentions a declaration that has been removed, unless its calls already have been.
pub fn refuse_use(removed: &Global, log: &mut Log) {
    match Intrinsic::candidates(&removed.name).next().map(|intrinsic| Subject::Intrinsic(intrinsic.newest_spelling())) {
        Some(subject) if !log.has_refused(subject.clone()) => log.refuse(subject),
        Some(_) => {}
        None => log.refuse(Subject::other(format!("`{}`", removed.name))),
    }
}

impl Lowering<'_> {
    /// Lowers a call of the input to a declaration that has a plan.
    pub(crate) fn planned_call(&mut self, id: InstId, intrinsic: Intrinsic) {
        let (Inst { ty, flags, .. }, Some((call, parts))) = (self.body[id], self.body.call(id)) else { return };
        let (callee, is_plain) = (&self.module[GlobalId(parts.callee.index() as u32)], parts.blocks.is_empty());
        if let Some(name) = intrinsic.short_name().strip_prefix("dbg.").filter(|_| is_plain && ty == TypeId::VOID) {
            return self.debug_call(id, name);
        }
        let arguments = parts.arguments.into();
        let mut site = Site {
            intrinsic: intrinsic.newest_spelling(),
            ty,
            arguments,
            attributes: call.attributes,
            flags,
            original: Some(id),
        };
        let subject = Subject::Intrinsic(site.intrinsic);
        if call.signature == callee.value_type {
            self.make_newest(&mut site);
            match self.lower_site(&site, is_plain) {
                Some(Lowered::Dropped) => return self.log.dropped(subject),
                Some(Lowered::InPlace { is_changed }) => {
                    return if is_changed {
                        self.log.rewritten(subject)
                    };
                }
                Some(Lowered::To(value)) if ty == TypeId::VOID || self.type_of(value) == ty => {
                    if ty != TypeId::VOID {
                        self.replace(id, value);
                    }
                    return self.log.rewritten(subject);
                }
                _ => {}
            }
        }
        // A verifier lets only the intrinsics that it knows be invoked, and none be called through a cast.
        if Intrinsic::is_target_symbol(&callee.name) && is_plain && call.signature == callee.value_type {
            self.keep_unavailable(id, callee);
            self.log.record(Outcome::Kept, subject, 1);
        } else {
            self.keep(id);
            self.log.refuse(subject);
        }
    }

    /// Keeps a call that the target cannot compile. If the target would take the callee for an intrinsic that it has,
    /// or once had and now upgrades, the callee gets a name that says what it is.
    fn keep_unavailable(&mut self, id: InstId, callee: &Global) {
        let is_mistaken = Intrinsic::candidates(&callee.name).any(|candidate| candidate.came_by(self.goal.release));
        let name = if is_mistaken { mangling::marked_unavailable(callee) } else { callee.name.to_string() };
        // Older verifiers allow no other attribute beside this one.
        let attributes =
            self.module.attributes.edit(callee.attributes, |_, set| set.retain(|own| !own.is(Attr::Immarg)));
        self.editor.body.operands_mut(id)[0] = self.declare_function(&name, callee.value_type, attributes);
        self.keep(id);
    }

    /// Emits a call to an intrinsic in its newest form, or what stands in for it. `None` if nothing can.
    pub fn intrinsic(&mut self, name: &str, ty: TypeId, arguments: &[Value]) -> Option<Value> {
        self.flagged_intrinsic(name, Flags::NONE, ty, arguments)
    }

    fn flagged_intrinsic(&mut self, name: &str, flags: Flags, ty: TypeId, arguments: &[Value]) -> Option<Value> {
        let site = Site {
            intrinsic: Intrinsic::named(name)?,
            ty,
            arguments: arguments.into(),
            attributes: Attributes::NONE,
            flags,
            original: None,
        };
        self.memo.depth += 1;
        let lowered = (self.memo.depth <= limits::EXPANSION_DEPTH).then(|| self.lower_site(&site, true));
        self.memo.depth -= 1;
        match lowered?? {
            Lowered::To(value) => Some(value),
            Lowered::InPlace { .. } | Lowered::Dropped => Some(Value::NONE),
        }
    }

    /// An invoke is not `is_plain`: it can be changed in place, but not expanded.
    fn lower_site(&mut self, site: &Site, is_plain: bool) -> Option<Lowered> {
        let name = site.intrinsic.short_name();
        // The reductions were experimental, and compiled only for some vectors, until they got their present names.
        let is_experimental = name.starts_with("vector.reduce.") && !site.intrinsic.is_in(self.goal.release);
        let is_replaced = name.starts_with("eh.") && self.goal.gains(Feature::LandingPads);
        let is_scalable = || site.arguments.iter().any(|&argument| self.types().is_scalable(self.type_of(argument)));
        let is_unready = is_replaced || is_experimental || is_incomplete(site.intrinsic, self.goal);
        let expands_first = is_plain && (is_unready && !is_scalable() || self.has_gap(site));
        if expands_first && let Some(lowered) = self.expand_site(site) {
            return Some(lowered);
        }
        if expands_first && self.is_too_large_to_expand(site) {
            return None;
        }
        self.call_directly(site, is_plain)
            .or_else(|| self.await_suspend(name, site))
            .or_else(|| (is_plain && !expands_first).then(|| self.expand_site(site))?)
    }

    fn is_too_large_to_expand(&self, site: &Site) -> bool {
        let types = self.types();
        site.arguments.iter().map(|&argument| self.type_of(argument)).chain([site.ty]).any(|ty| {
            types.shape(ty).is_some_and(|(lanes, _)| u64::from(lanes) > limits::UNROLLED_ELEMENTS)
                || types.int_bits(ty).is_some_and(|bits| bits > limits::BITWISE_WIDTH)
        })
    }

    /// Expansions take their operands' types on trust.
    fn is_well_typed(&self, site: &Site) -> bool {
        let parameters = site.arguments.iter().map(|&argument| self.type_of(argument)).collect();
        ever_had_type(self.module, site.intrinsic, &FunctionType { result: site.ty, parameters, variadic: false })
    }

    fn expand_site(&mut self, site: &Site) -> Option<Lowered> {
        (self.is_well_typed(site) && self.may_expand()).then_some(())?;
        let name = site.intrinsic.short_name();
        if self.is_droppable(name, site) {
            return Some(Lowered::Dropped);
        }
        let arithmetic = |this: &mut Self, name: &str, site: &Site| {
            let site =
                Site { arguments: site.arguments.iter().map(|&value| this.defined(value)).collect(), ..site.clone() };
            this.integer(name, &site).or_else(|| this.float(name, &site))
        };
        let families = [
            Self::hint,
            arithmetic,
            Self::vector,
            Self::memory,
            Self::coroutine,
            Self::forerunner,
            Self::library_function,
        ];
        families.into_iter().find_map(|family| family(self, name, site)).map(Lowered::To)
    }

    /// Zero in place of what is undefined in a constant. An expansion uses its operands several times, and each use of
    /// `undef` could be another number.
    fn defined(&mut self, value: Value) -> Value {
        let scope = self.scope();
        let is_undefined = |value: Value| scope.constant(value).is_some_and(ConstantRef::is_undefined);
        let (ty, lanes) = (self.type_of(value), scope.operands(value));
        if is_undefined(value) && self.types()[ty] != Type::Mmx {
            return self.null(ty);
        }
        let is_listed = scope.constant(value).is_some_and(|constant| constant.kind == ConstantKind::Aggregate);
        if !(is_listed && self.types().is_vector(ty) && lanes.iter().any(|&lane| is_undefined(lane))) {
            return value;
        }
        let mut lanes = lanes.to_vec();
        lanes.iter_mut().for_each(|lane| *lane = self.defined(*lane));
        self.aggregate(ty, &lanes)
    }

    /// Applies a scalar lowering to each lane of the arguments that are vectors.
    pub(crate) fn per_lane(
        &mut self,
        ty: TypeId,
        arguments: &[Value],
        mut scalar: impl FnMut(&mut Self, &[Value]) -> Option<Value>,
    ) -> Option<Value> {
        if !self.types().is_vector(ty) {
            return scalar(self, arguments);
        }
        let lanes = self.lanes(ty)?;
        let lane = |index: u32| {
            self.may_expand().then_some(())?;
            let lane = |&argument: &Value| {
                if self.types().is_vector(self.type_of(argument)) { self.extract(argument, index) } else { argument }
            };
            let arguments: Vec<_> = arguments.iter().map(lane).collect();
            scalar(self, &arguments)
        };
        let results: Vec<_> = (0..lanes).map(lane).collect::<Option<_>>()?;
        Some(self.assemble(ty, &results))
    }

    /// The lane count of a vector that can be treated lane by lane.
    pub(crate) fn lanes(&self, ty: TypeId) -> Option<u32> {
        self.types()
            .shape(ty)
            .filter(|&(lanes, scalable)| !scalable && u64::from(lanes) <= limits::UNROLLED_ELEMENTS)
            .map(|(lanes, _)| lanes)
    }
}

enum Lowered {
    To(Value),
    /// The original instruction now calls what the target has.
    InPlace {
        is_changed: bool,
    },
    Dropped,
}
