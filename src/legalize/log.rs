//! Counts what the passes do, and turns the counts into findings.

use std::borrow::Cow;

use hashbrown::HashMap;
use strum::{EnumCount, VariantArray};

use crate::ir::{Body, GlobalId, Module};
use crate::report::{Finding, Outcome};
use crate::version::{Attr, DebugKind, Fallback, Feature, Field, Intrinsic, Release};
use crate::workers::Workers;

/// What a finding is about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Feature(Feature),
    Attribute(Attr),
    Intrinsic(Intrinsic),
    DebugNode(DebugKind),
    DebugField(DebugKind, Field),
    /// Anything else, with the release that it needs if there is one.
    Other(Cow<'static, str>, Option<Release>),
}

impl Subject {
    pub fn other(description: impl Into<Cow<'static, str>>) -> Self {
        Self::Other(description.into(), None)
    }

    fn description(&self) -> String {
        match self {
            Self::Feature(feature) => feature.description().into(),
            Self::Attribute(attribute) => format!("the `{}` attribute", attribute.name()),
            Self::Intrinsic(intrinsic) => format!("`{}`", intrinsic.name()),
            Self::DebugNode(kind) => format!("`{}`", kind.schema().name),
            Self::DebugField(kind, field) => format!("`{}` in `{}`", field.name(), kind.schema().name),
            Self::Other(description, _) => description.to_string(),
        }
    }

    fn is_in(&self, release: Release) -> bool {
        match *self {
            Self::Feature(feature) => release.has(feature),
            Self::Attribute(attribute) => release.has_attribute(attribute),
            Self::Intrinsic(intrinsic) => intrinsic.spelling_in(release).is_some(),
            Self::DebugNode(kind) => kind.layout(release).is_some(),
            Self::DebugField(kind, field) => kind.layout(release).is_some_and(|layout| {
                let holds_number = kind.number_slot(field).is_some_and(|slot| layout.held_bits(slot) != 0);
                holds_number || kind.reference_slot(field).is_some_and(|slot| layout.holds_reference(slot))
            }),
            Self::Other(_, since) => since.is_some_and(|since| since <= release),
        }
    }
}

impl From<Feature> for Subject {
    fn from(feature: Feature) -> Self {
        Self::Feature(feature)
    }
}

#[derive(Clone, Copy, Default)]
struct Tally {
    count: u64,
    place: Option<GlobalId>,
}

impl Tally {
    /// Sums and minima, so that it does not matter which thread saw what.
    #[inline]
    fn add(&mut self, other: Self) {
        self.count += other.count;
        self.place = self.place.into_iter().chain(other.place).min();
    }
}

#[derive(Default)]
pub struct Log {
    /// The global that the next entries are found in.
    pub place: Option<GlobalId>,
    /// By feature, those that met their declared fate. Some are noted for every instruction, and this needs no hashing.
    features: Vec<Tally>,
    others: HashMap<(Outcome, Subject), Tally>,
}

impl Log {
    /// Notes that a feature met the fate that versions/ declares for it.
    #[inline]
    pub fn note(&mut self, feature: Feature) {
        if self.features.is_empty() {
            self.features.resize(Feature::COUNT, Tally::default());
        }
        self.features[feature as usize].add(Tally { count: 1, place: self.place });
    }

    pub fn record(&mut self, outcome: Outcome, subject: Subject, count: u64) {
        self.others.entry((outcome, subject)).or_default().add(Tally { count, place: self.place });
    }

    pub fn rewritten(&mut self, subject: impl Into<Subject>) {
        self.record(Outcome::Rewritten, subject.into(), 1);
    }

    pub fn dropped(&mut self, subject: impl Into<Subject>) {
        self.record(Outcome::Dropped, subject.into(), 1);
    }

    pub fn refuse(&mut self, subject: impl Into<Subject>) {
        self.record(Outcome::Refused, subject.into(), 1);
    }

    pub fn is_refused(&self) -> bool {
        self.others.keys().any(|&(outcome, _)| outcome == Outcome::Refused)
    }

    pub fn has_refused(&self, subject: Subject) -> bool {
        self.others.contains_key(&(Outcome::Refused, subject))
    }

    pub fn merge(&mut self, other: Self) {
        self.features.resize(self.features.len().max(other.features.len()), Tally::default());
        self.features.iter_mut().zip(other.features).for_each(|(own, tally)| own.add(tally));
        other.others.into_iter().for_each(|(key, tally)| self.others.entry(key).or_default().add(tally));
    }

    /// Runs a pass over the bodies in parallel, each worker with a log and a state of its own.
    pub fn edit_bodies<S: Default + Send>(
        &mut self,
        module: &mut Module,
        workers: Workers,
        edit: impl Fn(&Module, &mut Body, &mut Log, &mut S) + Sync,
    ) -> Vec<S> {
        let results = module.edit_bodies(workers, <(Log, S)>::default, |(log, state), module, body| {
            log.place = Some(body.function);
            edit(module, body, log, state);
        });
        let (logs, states): (Vec<_>, _) = results.into_iter().unzip();
        logs.into_iter().for_each(|log| self.merge(log));
        states
    }

    pub fn into_findings(mut self, module: &Module, target: Release) -> Vec<Finding> {
        for (&feature, tally) in Feature::VARIANTS.iter().zip(self.features).filter(|(_, tally)| tally.count != 0) {
            let outcome = match feature.fallback() {
                Fallback::Encoding => continue,
                Fallback::Rewrite => Outcome::Rewritten,
                Fallback::Drop => Outcome::Dropped,
                Fallback::Refuse => Outcome::Refused,
            };
            self.others.entry((outcome, feature.into())).or_default().add(tally);
        }
        let finding = |((outcome, subject), Tally { count, place }): ((Outcome, Subject), Tally)| {
            let elsewhere = Release::all().filter(|&release| !subject.is_in(target) && subject.is_in(release));
            let since = elsewhere.clone().find(|&release| release > target.base());
            let until = elsewhere.clone().next_back().filter(|_| since.is_none());
            let name =
                |id: GlobalId| if module[id].name.is_empty() { id.0.to_string() } else { module[id].name.to_string() };
            Finding { outcome, construct: subject.description(), count, place: place.map(name), since, until }
        };
        let mut findings: Vec<_> = self.others.into_iter().map(finding).collect();
        findings.sort_by(|one, other| {
            (one.outcome, &one.construct, one.since).cmp(&(other.outcome, &other.construct, other.since))
        });
        findings
    }
}
