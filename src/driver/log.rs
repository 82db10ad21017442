//! Counts what the rules do, and turns the counts into findings.
//!
//! The driver logs each fix that succeeds, under the rule that is running. A rule can say more about that finding,
//! and a pass says how often it found its construct, but neither can name another rule.

use std::borrow::Cow;

use hashbrown::HashMap;

use super::hook::Condition;
use super::selection::Selected;
use super::{Conversion, Rule, Treatment};
use crate::ir::{GlobalId, Header};
use crate::report::{Finding, Outcome};
use crate::version::{Attr, DebugKind, Field, Intrinsic, Release, Releases};

/// One of the rules that have been selected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RuleIndex(pub(super) u16);

/// Which member of its rule's family a finding is about.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Subject {
    /// The rule's own construct.
    #[default]
    Rule,

    Attribute(Attr),
    Intrinsic(Intrinsic),
    DebugNode(DebugKind),
    DebugField(DebugKind, Field),
    /// An index into the header's metadata kinds.
    MetadataKind(u32),
    /// A noun phrase, with the release that brought the thing if there is one.
    Other(Box<(Cow<'static, str>, Option<Release>)>),
}

impl Subject {
    pub fn other(description: impl Into<Cow<'static, str>>) -> Self {
        Self::since(description, None)
    }

    pub fn since(description: impl Into<Cow<'static, str>>, release: impl Into<Option<Release>>) -> Self {
        Self::Other(Box::new((description.into(), release.into())))
    }

    fn description(&self, rule: &Rule, header: &Header) -> String {
        match self {
            Self::Rule => rule.applies.construct.into(),

            Self::Attribute(attribute) => format!("the `{}` attribute", attribute.name()),
            Self::Intrinsic(intrinsic) => format!("`{}`", intrinsic.name()),
            Self::DebugNode(kind) => format!("`{}`", kind.schema().name),
            Self::DebugField(kind, field) => format!("`{}` in `{}`", field.name(), kind.schema().name),
            Self::MetadataKind(kind) => format!("`!{}`", header.metadata_kinds[*kind as usize]),
            Self::Other(other) => other.0.to_string(),
        }
    }

    /// The releases that have it, as far as that is known.
    fn releases(&self, rule: &Rule) -> Releases {
        match *self {
            Self::Rule => rule.applies.releases(),
            Self::MetadataKind(_) => Releases::NONE,
            Self::Attribute(attribute) => attribute.releases(),
            Self::Intrinsic(intrinsic) => Releases::such_that(|release| intrinsic.spelling_in(release).is_some()),
            Self::DebugNode(kind) => kind.releases(),
            Self::DebugField(kind, field) => kind.releases_with(field).unwrap_or(Releases::NONE),
            Self::Other(ref other) => other.1.map_or(Releases::NONE, Releases::since),
        }
    }
}

/// How an entry of the log ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Verdict {
    /// As the rule's treatment says.
    #[default]
    Fixed,
    As(Outcome),
    Silent,
    /// No fix has repaired it.
    Left,
}

impl Verdict {
    fn outcome(self, rule: &Rule) -> Option<Outcome> {
        match self {
            Self::Fixed => rule.treatment.outcome(),
            Self::As(outcome) => Some(outcome),
            Self::Silent => None,
            Self::Left if rule.treatment == Treatment::Kept => Some(Outcome::Kept),
            Self::Left => Some(Outcome::Refused),
        }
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

/// The rule that is running, and what will be logged if its fix succeeds.
#[derive(Default)]
pub(super) struct Pending {
    rule: RuleIndex,
    subject: Subject,
    verdict: Verdict,
}

pub struct Log {
    /// The global that the next entries are found in. The driver sets it for each global and each body.
    pub place: Option<GlobalId>,
    pending: Pending,
    reports_encodings: bool,
    /// By rule, its plain fixes. Some happen at every other instruction, and this needs no hashing.
    fixes: Vec<Tally>,
    others: HashMap<(RuleIndex, Verdict, Subject), Tally>,
    /// Whether it has gained an entry since it was last [searched](Self::has_new_refusal).
    has_grown: bool,
    /// Whether it will have so few entries that all go in `others`.
    is_short: bool,
}

/// What a fix can say about the finding that the driver logs for it.
impl Log {
    /// Names the member of the family.
    #[inline]
    pub fn about(&mut self, subject: Subject) {
        self.pending.subject = subject;
    }

    /// This time the fix has another outcome than the rule's treatment gives.
    pub fn report_as(&mut self, outcome: Outcome) {
        self.pending.verdict = Verdict::As(outcome);
    }

    /// This time the fix has changed nothing that a user would care about.
    #[inline]
    pub fn silence(&mut self) {
        self.pending.verdict = Verdict::Silent;
    }
}

/// Further findings of the rule that is running.
impl Log {
    /// One more occurrence that has met the rule's treatment.
    #[inline]
    pub fn note(&mut self) {
        self.note_about(Subject::Rule);
    }

    #[inline]
    pub fn note_about(&mut self, subject: Subject) {
        self.add(self.pending.rule, Verdict::Fixed, subject, 1);
    }

    pub fn note_as(&mut self, outcome: Outcome, subject: Subject, count: u64) {
        self.add(self.pending.rule, Verdict::As(outcome), subject, count);
    }

    pub fn refuse(&mut self, subject: Subject) {
        self.note_as(Outcome::Refused, subject, 1);
    }

    /// A pass has repaired a constant that [this rule](super::Query::rule_against) would have refused.
    pub fn note_rewritten_for(&mut self, rule: RuleIndex) {
        self.add(rule, Verdict::As(Outcome::Rewritten), Subject::Rule, 1);
    }

    /// Whether any rule has refused this. A `Usage` hook sees what all bodies have logged.
    pub fn has_refused(&self, subject: &Subject) -> bool {
        let is_refusal = |verdict: &Verdict| matches!(verdict, Verdict::Left | Verdict::As(Outcome::Refused));
        self.others.keys().any(|(_, verdict, own)| own == subject && is_refusal(verdict))
    }
}

impl Log {
    pub(super) fn new(conversion: &Conversion) -> Self {
        Self {
            place: None,
            pending: Pending::default(),
            reports_encodings: conversion.reports_encodings,
            fixes: Vec::new(),
            others: HashMap::new(),
            has_grown: false,
            is_short: false,
        }
    }

    pub(super) fn short(conversion: &Conversion) -> Self {
        Self { is_short: true, ..Self::new(conversion) }
    }

    pub(super) fn running_rule(&self) -> RuleIndex {
        self.pending.rule
    }

    /// Starts a rule. Returns the one that was running, since a fix that emits instructions sets off others.
    #[inline]
    pub(super) fn begin(&mut self, rule: RuleIndex, subject: Subject) -> Pending {
        std::mem::replace(&mut self.pending, Pending { rule, subject, verdict: Verdict::Fixed })
    }

    /// Ends a rule's turn without logging it.
    pub(super) fn resume(&mut self, outer: Pending) {
        self.pending = outer;
    }

    /// Logs the turn of a hook whose condition held.
    #[inline]
    pub(super) fn end<C: Condition, F>(&mut self, hook: &Selected<C, F>, is_fixed: bool, outer: Pending) {
        let Pending { rule, subject, verdict } = std::mem::replace(&mut self.pending, outer);
        if is_fixed {
            self.add(rule, verdict, subject, 1);
        } else if hook.when.is_translation() {
            self.add(rule, Verdict::Left, subject, 1);
        }
    }

    /// A constraint still holds in the final check.
    #[cold]
    pub(super) fn breach(&mut self, rule: RuleIndex, subject: Subject) {
        self.add(rule, Verdict::Left, subject, 1);
    }

    #[inline]
    fn add(&mut self, rule: RuleIndex, verdict: Verdict, subject: Subject, count: u64) {
        let tally = Tally { count, place: self.place };
        let entry = match (verdict, &subject) {
            (Verdict::Silent, _) if !self.reports_encodings => return,
            (Verdict::Fixed, Subject::Rule) if !self.is_short => self.fixes_of(usize::from(rule.0)),
            _ => self.others.entry((rule, verdict, subject)).or_default(),
        };
        let is_new = entry.count == 0;
        entry.add(tally);
        self.has_grown |= is_new;
    }

    /// Whether something has been refused since the last call.
    #[inline]
    pub(super) fn has_new_refusal(&mut self, rules: &[&Rule]) -> bool {
        std::mem::take(&mut self.has_grown)
            && self
                .entries()
                .any(|(rule, verdict, ..)| verdict.outcome(rules[usize::from(rule.0)]) == Some(Outcome::Refused))
    }

    #[inline]
    fn fixes_of(&mut self, rule: usize) -> &mut Tally {
        if self.fixes.len() <= rule {
            self.fixes.resize(rule + 1, Tally::default());
        }
        &mut self.fixes[rule]
    }

    pub(super) fn merge(&mut self, other: Self) {
        for (rule, tally) in other.fixes.into_iter().enumerate() {
            self.fixes_of(rule).add(tally);
        }
        for (key, tally) in other.others {
            self.others.entry(key).or_default().add(tally);
        }
    }

    fn entries(&self) -> impl Iterator<Item = (RuleIndex, Verdict, Subject, Tally)> {
        let fixes =
            (0..).zip(&self.fixes).map(|(rule, &tally)| (RuleIndex(rule), Verdict::Fixed, Subject::Rule, tally));
        let others =
            self.others.iter().map(|((rule, verdict, subject), &tally)| (*rule, *verdict, subject.clone(), tally));
        fixes.chain(others).filter(|(.., tally)| tally.count != 0)
    }

    /// Adds what another log has, as if it had happened so many times at this log's place.
    pub(super) fn repeat(&mut self, other: &Self, times: u64) {
        for (rule, verdict, subject, tally) in other.entries() {
            self.add(rule, verdict, subject, tally.count * times);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.fixes.is_empty() && self.others.is_empty()
    }

    pub(super) fn into_findings(
        self,
        header: &Header,
        conversion: &Conversion,
        rules: &[&'static Rule],
    ) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (rule, verdict, subject, tally) in self.entries() {
            let rule = rules[usize::from(rule.0)];
            let outcome = verdict.outcome(rule);
            let Some(outcome) = outcome.or(self.reports_encodings.then_some(Outcome::Rewritten)) else { continue };
            let name =
                |id: GlobalId| if header[id].name.is_empty() { id.0.to_string() } else { header[id].name.to_string() };
            let finding = rule.finding_as(outcome, &subject.description(rule, header), tally.count);
            findings.push(
                Finding { place: tally.place.map(name), ..finding }.dated(subject.releases(rule), conversion.release),
            );
        }
        findings
            .sort_by(|one, other| (one.key(), &one.place, one.since).cmp(&(other.key(), &other.place, other.since)));
        findings
    }
}
