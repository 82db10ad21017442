//! Processors and features, which each back end adds, renames and splits from release to release.

use std::sync::OnceLock;

use bstr::{BStr, BString};

use crate::driver::prelude::*;
use crate::passes::subtarget::{FEATURES, PROCESSOR, Subtarget};

pub static RULES: &[Rule] = &[
    Rule {
        id: "restricting-features",
        kind: Meaning,
        applies: other("a target feature that forbids, reserves or hardens").only_if(is_for_another_back_end),
        machines: Machines::All,
        treatment: Treatment::RefusedUnlessAllowed("the code is compiled without that restriction"),
        why: "The target would warn that it does not know the feature, and then use what it forbids. \
              versions/tables/processors.toml lists these features.",
        evidence: "MCSubtargetInfo.cpp, `ApplyFeatureFlag`",
        hooks: &[Hook::Attributes { when: Named(lost_restriction), fix: Some(remove_restrictions) }],
    },
    Rule {
        id: "erratum-workarounds",
        kind: Meaning,
        applies: other("a workaround for a fault of some processors").only_if(is_for_another_back_end),
        machines: Machines::All,
        treatment: Treatment::Lost,
        why: "The instructions mean the same. An older back end takes the request on its command line, as \
              `-aarch64-fix-cortex-a53-835769`, and the linker can do the same work.",
        evidence: "AArch64A53Fix835769.cpp",
        hooks: &[Hook::Attributes {
            when: Named(|query, set| Some(feature(Subtarget::of(query.conversion, set)?.lost_workaround()?))),
            fix: Some(remove_workaround),
        }],
    },
    Rule {
        id: "gpu-processors",
        kind: BackEnd,
        applies: other("a GPU that the target does not know").only_if(is_for_another_back_end),
        machines: Machines::Only(&[Arch::AmdGcn]),
        treatment: Treatment::RefusedUnlessAllowed("the name stays, for a vendor's back end that knows it"),
        why: "Code for one GPU does not run on another, so no older one can stand in for it.",
        evidence: "GCNProcessors.td",
        hooks: &[Hook::Attributes {
            when: Once(has_lost_processor),
            fix: Some(|_, set, log| {
                log.about(processor(set));
                true
            }),
        }],
    },
    Rule {
        id: "target-features",
        kind: BackEnd,
        applies: other("the list of target features").only_if(is_for_another_back_end),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "A feature gets the name that the target has for it, and what it implied is listed where the target does \
              not imply it. One that the target lacks goes, since it only permitted instructions. An unknown \
              processor becomes the nearest known one, and each feature in which they differ is turned on or off by \
              name.",
        evidence: "MCSubtargetInfo.cpp, `getFeatures`",
        hooks: &[Hook::Attributes { when: Once(|query, set| translation(query, set).is_some()), fix: Some(translate) }],
    },
    Rule {
        id: "tuning-processors",
        kind: BackEnd,
        applies: other("a processor to tune for that the target does not know").only_if(is_for_another_back_end),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The code is tuned for the processor that it is compiled for. The target would warn.",
        evidence: "MCSubtargetInfo.cpp, `getFeatures`",
        hooks: &[Hook::Attributes {
            when: If(has_lost_tuning),
            fix: Some(|_, set, _| set.take_text(TUNING).is_some()),
        }],
    },
];

const TUNING: &str = "tune-cpu";

/// A profile's consumer takes its machine from its own options.
fn is_for_another_back_end(conversion: &Conversion) -> bool {
    conversion.changes_release() && conversion.target.profile.is_none() && conversion.has(Feature::StringAttributes)
}

fn lost_restriction(query: &Query, set: &AttributeSet) -> Option<Subject> {
    Some(feature(Subtarget::of(query.conversion, set)?.lost_restriction()?))
}

fn feature(entry: &[u8]) -> Subject {
    Subject::other(format!("the target feature `{}`", BStr::new(entry)))
}

fn remove_workaround(query: &Query, set: &mut AttributeSet, _: &mut Log) -> bool {
    let subtarget = Subtarget::of(query.conversion, set);
    let list = subtarget.and_then(|own| Some(own.list_without(own.lost_workaround()?)));
    list.map(|list| set.set_text(FEATURES, list)).is_some()
}

fn remove_restrictions(query: &Query, set: &mut AttributeSet, _: &mut Log) -> bool {
    let Some(subtarget) = Subtarget::of(query.conversion, set) else { return false };
    set.set_text(FEATURES, subtarget.list_without_lost_restrictions());
    true
}

fn has_lost_processor(query: &Query, set: &AttributeSet) -> bool {
    Subtarget::of(query.conversion, set).is_some_and(|subtarget| subtarget.has_lost_processor())
}

fn processor(set: &AttributeSet) -> Subject {
    Subject::other(format!("the processor `{}`", set.text(PROCESSOR).unwrap_or_default()))
}

/// A processor and a list of features.
type Machine = [BString; 2];

/// The first few machines of the module, and what they become. Most modules have one, in many sets of attributes.
#[derive(Default)]
struct Translations([OnceLock<(Machine, Machine)>; 4]);

/// The attributes that the target needs, if they are other ones.
fn translation(query: &Query, set: &AttributeSet) -> Option<Machine> {
    set.text(PROCESSOR).or(set.text(FEATURES))?;
    let old = [PROCESSOR, FEATURES].map(|key| set.text(key).unwrap_or_default());
    let translate = || translated(query.conversion, old).unwrap_or_else(|| old.map(BString::from));
    let slots = query.derived(|_| Translations::default()).0.iter();
    let mut known = slots.map(|slot| slot.get_or_init(|| (old.map(BString::from), translate())));
    let new = known.find(|(own, _)| *own == old).map_or_else(translate, |(_, new)| new.clone());
    (new != old).then_some(new)
}

fn translated(conversion: &Conversion, [processor, list]: [&BStr; 2]) -> Option<Machine> {
    let subtarget = Subtarget::new(conversion, processor, list)?;
    let is_replaced = subtarget.has_lost_processor() && conversion.triple.arch() != Arch::AmdGcn;
    let processor = is_replaced.then(|| subtarget.nearest_processor()).flatten().map_or(processor, BStr::new);
    Some([processor.into(), subtarget.list_for(processor)])
}

fn translate(query: &Query, set: &mut AttributeSet, log: &mut Log) -> bool {
    let Some([new_processor, features]) = translation(query, set) else { return false };
    if set.text(PROCESSOR).is_some_and(|old| old != new_processor) {
        log.about(processor(set));
        set.set_text(PROCESSOR, new_processor);
    }
    set.take_text(FEATURES);
    if !features.is_empty() {
        set.set_text(FEATURES, features);
    }
    true
}

fn has_lost_tuning(query: &Query, set: &AttributeSet) -> bool {
    let subtarget = set.text(TUNING).and_then(|name| Subtarget::new(query.conversion, name, Default::default()));
    subtarget.is_some_and(|subtarget| subtarget.has_lost_processor())
}
