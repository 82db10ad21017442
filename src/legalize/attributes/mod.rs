//! Attributes: translated where the target has an equivalent, and otherwise dropped or refused as versions/ says.

mod context;
mod memory;
mod strings;

use hashbrown::HashMap;

use super::{Goal, Log, Subject};
use crate::ir::*;
use crate::report::Outcome;
use crate::version::{Attr, Fallback, Feature, Release};

/// What becomes of a set or a list, and what to log for each use of it.
type Translation<T> = (T, Vec<(Outcome, Subject)>);

pub fn run(module: &mut Module, goal: &Goal, log: &mut Log) {
    module.types.settle();
    context::run(module, goal, log);
    let (table, mut sets) = (&module.attributes, HashMap::new());
    let mut translate = |list: Attributes| -> Translation<Attributes> {
        let mut notes = Vec::new();
        let translated = table.list(list).iter().map(|&(slot, set)| {
            // Only the first two parameters differ from the others.
            let role = if slot == Slot::FUNCTION { slot } else { slot.min(Slot::parameter(2)) };
            let (set, own): &Translation<SetId> = sets.entry((role, set)).or_insert_with(|| {
                let mut pass = SetPass { goal, slot, set: table.set(set).to_vec(), notes: Vec::new() };
                pass.run();
                (table.intern_set(pass.set), pass.notes)
            });
            notes.extend_from_slice(own);
            (slot, *set)
        });
        (table.intern_list(translated.collect()), notes)
    };
    let lists: Vec<_> = table.ids().map(&mut translate).collect();
    if table.ids().zip(&lists).all(|(list, (translated, notes))| list == *translated && notes.is_empty()) {
        return;
    }

    let mut uses = Uses(vec![(0, GlobalId(u32::MAX)); lists.len()]);
    let no_uses = uses.clone();
    for (id, global) in (0..).map(GlobalId).zip(&mut module.globals).filter(|(_, global)| !global.removed) {
        // A reader gives an intrinsic the attributes of its own table, whatever the file says.
        if !global.is_intrinsic() {
            uses.add(global.attributes.index(), (1, id));
        }
        global.attributes = lists[global.attributes.index()].0;
    }
    let in_bodies = module.edit_bodies(
        goal.workers,
        || no_uses.clone(),
        |uses, _, body| {
            for id in &body.order {
                if let Op::Call(call) = &mut body.insts[id.index()].op {
                    uses.add(call.attributes.index(), (1, body.function));
                    call.attributes = lists[call.attributes.index()].0;
                }
            }
        },
    );
    in_bodies
        .into_iter()
        .flat_map(|more| more.0.into_iter().enumerate())
        .for_each(|(index, more)| uses.add(index, more));
    for ((_, notes), (count, place)) in lists.into_iter().zip(uses.0).filter(|(_, (count, _))| *count != 0) {
        log.place = Some(place);
        notes.into_iter().for_each(|(outcome, subject)| log.record(outcome, subject, count));
    }
}

/// For each list, how often it is used and where first.
#[derive(Clone)]
struct Uses(Vec<(u64, GlobalId)>);

impl Uses {
    #[inline]
    fn add(&mut self, list: usize, (count, place): (u64, GlobalId)) {
        let own = &mut self.0[list];
        *own = (own.0 + count, own.1.min(place));
    }
}

/// Translates one set.
struct SetPass<'a> {
    goal: &'a Goal,
    slot: Slot,
    set: Vec<Attribute>,
    notes: Vec<(Outcome, Subject)>,
}

impl SetPass<'_> {
    fn run(&mut self) {
        if self.slot == Slot::FUNCTION {
            self.memory_effects();
        }
        self.strings();
        self.renamed();
        self.payloads();
        self.misplaced();
        let is_text_misplaced = self.slot != Slot::FUNCTION && self.goal.loses(Feature::ParameterStringAttributes);
        let (release, notes) = (self.goal.release, &mut self.notes);
        self.set.retain(|attribute| {
            notes.push(match *attribute {
                Attribute::Text(..) if release.lacks(Feature::StringAttributes) => {
                    (Outcome::Dropped, Feature::StringAttributes.into())
                }
                Attribute::Text(..) if is_text_misplaced => {
                    (Outcome::Dropped, Feature::ParameterStringAttributes.into())
                }
                Attribute::Known(kind, _) if !release.has_attribute(kind) => {
                    let is_refused = kind.fallback() == Fallback::Refuse && kind != Attr::ReturnsTwice;
                    (if is_refused { Outcome::Refused } else { Outcome::Dropped }, Subject::Attribute(kind))
                }
                _ => return true,
            });
            false
        });
    }

    fn has(&self, kind: Attr) -> bool {
        self.set.iter().any(|attribute| attribute.is(kind))
    }

    fn take(&mut self, kind: Attr) -> Option<Payload> {
        match self.set.remove(self.set.iter().position(|attribute| attribute.is(kind))?) {
            Attribute::Known(_, payload) => Some(payload),
            Attribute::Text(..) => None,
        }
    }

    /// Takes an attribute out if the target lacks it.
    fn take_unknown(&mut self, kind: Attr) -> Option<Payload> {
        if self.goal.release.has_attribute(kind) { None } else { self.take(kind) }
    }

    fn note(&mut self, outcome: Outcome, subject: impl Into<Subject>) {
        self.notes.push((outcome, subject.into()));
    }

    fn rewrite(&mut self, kind: Attr, replacement: impl IntoIterator<Item = Attribute>) {
        self.set.extend(replacement);
        self.note(Outcome::Rewritten, Subject::Attribute(kind));
    }

    fn renamed(&mut self) {
        const CAPTURES_NOTHING: Payload = Payload::Number(0);
        if self.take_unknown(Attr::Nocapture).is_some() {
            self.rewrite(Attr::Nocapture, [Attribute::Known(Attr::Captures, CAPTURES_NOTHING)]);
        }
        if self.set.contains(&Attribute::Known(Attr::Captures, CAPTURES_NOTHING))
            && self.take_unknown(Attr::Captures).is_some()
        {
            self.rewrite(Attr::Captures, [Attribute::flag(Attr::Nocapture)]);
        }
        if self.take_unknown(Attr::Sspstrong).is_some() {
            self.take(Attr::Ssp);
            self.rewrite(Attr::Sspstrong, [Attribute::flag(Attr::Sspreq)]);
        }
        // The pointer's own type says the same. LLVM 13 has the attribute, but rejects it on inline assembly.
        if self.goal.typed_pointers
            && self.goal.source != self.goal.release
            && self.goal.lacks(Feature::ExplicitAsmTypes)
            && self.take(Attr::Elementtype).is_some()
        {
            self.rewrite(Attr::Elementtype, []);
        }
    }

    fn payloads(&mut self) {
        const ASYNCHRONOUS: u64 = 2;
        let (goal, is_by_value) = (self.goal, self.has(Attr::Byval));
        let alignment_log2 = goal.release.values().parameter_alignment_log2;
        for attribute in &mut self.set {
            let Attribute::Known(kind, payload) = attribute else { continue };
            let (feature, outcome) = match (*kind, &*payload) {
                // A reader of typed pointers restores these, so nothing is lost and nothing is logged.
                (Attr::Byval, Payload::Type(_)) => (Feature::TypedByVal, None),
                (Attr::Sret, Payload::Type(_)) => (Feature::TypedStructReturn, None),
                (Attr::Inalloca, Payload::Type(_)) => (Feature::TypedInAlloca, None),
                (Attr::Uwtable, Payload::Number(_)) => (Feature::UnwindTableKinds, Some(Outcome::Rewritten)),
                (Attr::Uwtable, Payload::Flag) if goal.has(Feature::UnwindTableKinds) => {
                    *payload = Payload::Number(ASYNCHRONOUS);
                    continue;
                }
                (Attr::Align, &Payload::Number(bytes)) if bytes > 1 << alignment_log2 => {
                    let since = Release::first(|release| bytes <= 1 << release.values().parameter_alignment_log2);
                    let subject = Subject::Other(format!("an alignment of {bytes} on a parameter").into(), since);
                    self.notes.push((if is_by_value { Outcome::Refused } else { Outcome::Dropped }, subject));
                    *payload = Payload::Number(1 << alignment_log2);
                    continue;
                }
                (Attr::Alignstack, &Payload::Number(bytes @ 65..)) if goal.lacks(Feature::AttributeGroups) => {
                    self.notes.push((Outcome::Refused, Subject::other(format!("a stack alignment of {bytes}"))));
                    continue;
                }
                _ => continue,
            };
            if goal.lacks(feature) {
                *payload = Payload::Flag;
                self.notes.extend(outcome.map(|outcome| (outcome, feature.into())));
            }
        }
        self.dead_on_return();
        self.scale_range();
    }

    /// The least is in the upper half, and a greatest of zero stands for none.
    fn scale_range(&mut self) {
        let is_odd = |attribute: &Attribute| {
            matches!(*attribute, Attribute::Known(Attr::VscaleRange, Payload::Number(bounds))
                if (bounds >> 32).count_ones() != 1 || (bounds as u32).count_ones() > 1)
        };
        if self.goal.loses(Feature::AnyScaleRange) && self.set.iter().any(is_odd) {
            self.take(Attr::VscaleRange);
            self.note(Outcome::Dropped, Feature::AnyScaleRange);
        }
    }

    /// With a size it speaks of the first so many bytes; without, of all.
    fn dead_on_return(&mut self) {
        let Some(position) = self.set.iter().position(|attribute| attribute.is(Attr::DeadOnReturn)) else { return };
        match self.set[position] {
            _ if self.goal.has(Feature::SizedDeadOnReturn) || !self.goal.release.has_attribute(Attr::DeadOnReturn) => {}
            Attribute::Known(_, Payload::Number(u64::MAX)) => self.set[position] = Attribute::flag(Attr::DeadOnReturn),
            Attribute::Known(_, Payload::Number(_)) => {
                self.set.remove(position);
                self.note(Outcome::Dropped, Feature::SizedDeadOnReturn);
            }
            _ => {}
        }
    }

    /// Attributes that the target has, but not in this position.
    fn misplaced(&mut self) {
        let (is_parameter, is_later) = (self.slot.as_parameter().is_some(), self.slot.as_parameter() > Some(0));
        let rules = [
            (Attr::Readnone, is_parameter, Feature::ParameterMemoryAttributes, Outcome::Dropped),
            (Attr::Readonly, is_parameter, Feature::ParameterMemoryAttributes, Outcome::Dropped),
            (Attr::Nofree, is_parameter, Feature::ParameterNoFree, Outcome::Dropped),
            (Attr::Align, self.slot == Slot::RESULT, Feature::ResultAlignment, Outcome::Dropped),
            (Attr::Alignstack, self.slot != Slot::FUNCTION, Feature::ParameterStackAlignment, Outcome::Refused),
            (Attr::Inreg, self.has(Attr::Sret), Feature::StructReturnInRegister, Outcome::Refused),
            (Attr::Sret, is_later, Feature::SecondStructReturn, Outcome::Refused),
        ];
        for (kind, applies, feature, outcome) in rules {
            if applies && self.goal.loses(feature) && self.goal.release.has_attribute(kind) && self.take(kind).is_some()
            {
                self.note(outcome, feature);
            }
        }
    }
}
