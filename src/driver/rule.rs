//! One difference between releases, or one demand of a consumer.

use super::{Conversion, Hook};
use crate::ir::Triple;
use crate::report::{Finding, Outcome};
use crate::version::{Arch, Attr, Feature, Releases};

pub struct Rule {
    /// What findings, `--deny`, `--allow` and the rule's file under tests/files call it. It never changes.
    pub id: &'static str,
    pub kind: Difference,
    pub applies: Applies,
    pub machines: Machines,
    pub treatment: Treatment,
    /// What differs and what is done about it, for `bcshift explain`.
    pub why: &'static str,
    /// Where LLVM, or the consumer, says so.
    pub evidence: &'static str,
    pub hooks: &'static [Hook],
}

/// What would go wrong without the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Difference {
    /// The target has no way to say it, so its reader or its parser would fail.
    Syntax,
    /// The target would read it, and its verifier reject it.
    Verifier,
    /// It would verify, and then crash the back end, compile wrongly or fail to link.
    #[strum(serialize = "back end")]
    BackEnd,
    /// The target would take it to mean something else.
    Meaning,
}

/// What a fix of the rule amounts to. What a constraint's fix leaves behind is refused, unless this is `Kept`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Treatment {
    /// Only the spelling changes, and nothing is reported.
    Encoded,
    Rewritten,
    /// A hint goes, whose loss cannot change behaviour.
    Dropped,
    /// Dropped too, but a user would miss it, so the one-line summary names it.
    Lost,
    /// It stays, with a warning.
    Kept,
    Refused,
    /// The fixes run only under `--allow`, and count as a loss. The text completes "With --allow ID, …".
    RefusedUnlessAllowed(&'static str),
    /// The rule takes part only under `--allow`, and trades meaning for speed. The text is as above.
    OnRequest(&'static str),
}

impl Treatment {
    /// What is reported when a fix has run.
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Encoded => None,
            Self::Rewritten => Some(Outcome::Rewritten),
            Self::Dropped | Self::Lost | Self::RefusedUnlessAllowed(_) | Self::OnRequest(_) => Some(Outcome::Dropped),
            Self::Kept => Some(Outcome::Kept),
            Self::Refused => Some(Outcome::Refused),
        }
    }
}

/// The machines that a rule holds for, by the module's triple.
#[derive(Clone, Copy)]
pub enum Machines {
    All,
    Only(&'static [Arch]),
    Except(&'static [Arch]),
    /// With words that complete "It holds for …".
    Where(&'static str, fn(Triple) -> bool),
}

impl Machines {
    fn include(self, triple: Triple) -> bool {
        match self {
            Self::All => true,
            Self::Only(listed) => listed.contains(&triple.arch()),
            Self::Except(listed) => !listed.contains(&triple.arch()),
            Self::Where(_, holds) => holds(triple),
        }
    }
}

/// The conversions that a rule takes part in, and the construct that it is about.
#[derive(Clone, Copy)]
pub struct Applies {
    /// A noun phrase, such as "a constant `select`".
    pub construct: &'static str,
    pub feature: Option<(Change, Feature)>,
    /// Further features that select the rule in the same way.
    pub other_features: &'static [Feature],
    /// An attribute that the target has to lack.
    pub attribute: Option<Attr>,
    condition: Option<fn(&Conversion) -> bool>,
}

/// How a conversion has to stand to a feature.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Lacks,
    Loses,
    Gains,
    Had,
    /// It does not matter, or [`Applies::only_if`] says.
    Any,
}

/// The target lacks a feature, whatever the source is.
pub const fn lacks(feature: Feature) -> Applies {
    Applies { feature: Some((Change::Lacks, feature)), ..other(feature.description()) }
}

/// The source has a feature, and the target lacks it.
pub const fn loses(feature: Feature) -> Applies {
    Applies { feature: Some((Change::Loses, feature)), ..other(feature.description()) }
}

/// The source has a feature, whatever the target is.
pub const fn had(feature: Feature) -> Applies {
    Applies { feature: Some((Change::Had, feature)), ..other(feature.description()) }
}

/// The target has a feature, and the source lacks it. `construct` is what the source has in its place.
pub const fn gains(feature: Feature, construct: &'static str) -> Applies {
    Applies { feature: Some((Change::Gains, feature)), ..other(construct) }
}

/// Every conversion, for a feature that matters in more than one direction. [`Applies::only_if`] narrows it.
pub const fn about(feature: Feature) -> Applies {
    Applies { feature: Some((Change::Any, feature)), ..other(feature.description()) }
}

/// The target lacks an attribute, whatever the source is.
pub const fn lacks_attribute(attribute: Attr, construct: &'static str) -> Applies {
    Applies { attribute: Some(attribute), ..other(construct) }
}

/// Every conversion, for a family or for something that is no feature. [`Applies::only_if`] narrows it.
pub const fn other(construct: &'static str) -> Applies {
    Applies { construct, feature: None, other_features: &[], attribute: None, condition: None }
}

impl Applies {
    pub const fn only_if(self, condition: fn(&Conversion) -> bool) -> Self {
        Self { condition: Some(condition), ..self }
    }

    pub const fn or(self, other_features: &'static [Feature]) -> Self {
        Self { other_features, ..self }
    }

    /// With other words than the feature has in versions/.
    pub const fn called(self, construct: &'static str) -> Self {
        Self { construct, ..self }
    }

    /// The releases that have the construct. None if that is not known.
    pub fn releases(&self) -> Releases {
        match self.feature {
            Some((Change::Gains, feature)) => Releases::such_that(|release| release < feature.releases().oldest()),
            Some((Change::Had, _)) => Releases::NONE,
            Some((_, feature)) => feature.releases(),
            None => self.attribute.map_or(Releases::NONE, Attr::releases),
        }
    }

    pub fn features(&self) -> impl Iterator<Item = Feature> {
        self.feature.map(|(_, first)| first).into_iter().chain(self.other_features.iter().copied())
    }
}

impl Rule {
    /// One occurrence, for a rule that is about a file and not a module, and so has no hooks.
    pub fn finding(&self) -> Finding {
        self.finding_about(self.applies.construct)
    }

    pub fn finding_about(&self, construct: &str) -> Finding {
        self.finding_as(self.treatment.outcome().unwrap_or(Outcome::Rewritten), construct, 1)
    }

    pub fn finding_as(&self, outcome: Outcome, construct: &str, count: u64) -> Finding {
        let if_allowed = match self.treatment {
            Treatment::RefusedUnlessAllowed(result) if outcome == Outcome::Refused => Some(result.into()),
            _ => None,
        };
        Finding { if_allowed, ..Finding::new(self.id, outcome, construct, count) }
    }

    pub(super) fn is_selected(&self, conversion: &Conversion) -> bool {
        let crosses = |feature: Feature| match self.applies.feature {
            Some((Change::Gains, _)) => conversion.gains(feature),
            Some((Change::Loses, _)) => conversion.loses(feature),
            Some((Change::Had, _)) => conversion.source.has(feature),
            Some((Change::Lacks, _)) => conversion.lacks(feature),
            Some((Change::Any, _)) | None => true,
        };
        (self.applies.feature.is_none() || self.applies.features().any(crosses))
            && self.applies.attribute.is_none_or(|attribute| conversion.lacks_attribute(attribute))
            && (!matches!(self.treatment, Treatment::OnRequest(_)) || conversion.allows(self.id))
            && self.machines.include(conversion.triple)
            && self.applies.condition.is_none_or(|holds| holds(conversion))
    }
}
