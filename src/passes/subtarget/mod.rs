//! Says what a function's processor and features mean in the names of another release.

mod arm;

use std::cmp::Reverse;

use bstr::{BStr, BString, ByteSlice};

use crate::driver::{AttributeSet, Conversion};
use crate::version::tables::{ERRATUM_FEATURES, FEATURE_SYNONYMS, RESTRICTING_FEATURES, SPLIT_FEATURES};
use crate::version::{Arch, BackEnd, FeatureSet, Subtargets};

pub const PROCESSOR: &str = "target-cpu";
pub const FEATURES: &str = "target-features";

/// A function's machine, with what the two releases know of it.
pub struct Subtarget<'a> {
    arch: Arch,
    source: &'static Subtargets,
    target: &'static Subtargets,
    processor: &'a BStr,
    list: &'a BStr,
}

/// One entry of a list of features.
#[derive(Clone, Copy)]
struct Flag {
    feature: usize,
    is_on: bool,
}

impl<'a> Subtarget<'a> {
    /// `None` if the attributes say nothing of the machine, or its back end has no table.
    pub fn of(conversion: &Conversion, set: &'a AttributeSet) -> Option<Self> {
        set.text(PROCESSOR).or(set.text(FEATURES))?;
        Self::new(conversion, set.text(PROCESSOR).unwrap_or_default(), set.text(FEATURES).unwrap_or_default())
    }

    pub fn new(conversion: &Conversion, processor: &'a BStr, list: &'a BStr) -> Option<Self> {
        let arch = conversion.triple.arch();
        let back_end = BackEnd::of(arch)?;
        let mut source = back_end.subtargets(conversion.source);
        // Text is read as the newest release whose syntax fits, which may have forgotten the processor.
        if !processor.is_empty()
            && !source.knows_processor(processor)
            && let Some(release) = back_end.newest_release_with_processor(processor)
        {
            source = back_end.subtargets(release);
        }
        Some(Self { arch, source, target: back_end.subtargets(conversion.release), processor, list })
    }

    fn back_end(&self) -> &'static BackEnd {
        self.source.back_end
    }

    fn entries(&self) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let list: &'a [u8] = self.list;
        list.split_str(",").filter(|entry| !entry.is_empty())
    }

    /// `None` for what no release knows, which is the user's or a vendor's.
    fn flag(&self, entry: &[u8]) -> Option<Flag> {
        let (&sign, name) = entry.split_first().filter(|(sign, _)| b"+-".contains(sign))?;
        Some(Flag { feature: self.back_end().feature(name)?, is_on: sign == b'+' })
    }

    /// What the list makes of some features, in the source release.
    fn with_flags(&self, mut features: FeatureSet) -> FeatureSet {
        for Flag { feature, is_on } in self.entries().filter_map(|entry| self.flag(entry)) {
            self.source.apply(&mut features, feature, is_on);
        }
        features
    }

    /// All that the function may use.
    fn features(&self) -> FeatureSet {
        self.with_flags(self.source.processor(self.processor).unwrap_or_else(|| self.back_end().no_features()))
    }

    pub fn has(&self, name: &str) -> bool {
        self.back_end().feature(name).is_some_and(|feature| self.features()[feature])
    }

    /// Whether some release knows the processor, and the target does not.
    pub fn has_lost_processor(&self) -> bool {
        self.source.knows_processor(self.processor) && !self.target.knows_processor(self.processor)
    }

    /// The processor of the target that differs least. Ties go to the most similar name.
    pub fn nearest_processor(&self) -> Option<&'static str> {
        let own = self.source.processor(self.processor)?;
        let number = |name: &[u8]| {
            name.iter().filter(|byte| byte.is_ascii_digit()).fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0'))
        };
        // PTX for an older architecture runs on a newer one, unless its name ends in a letter.
        if Arch::NVPTX.contains(&self.arch) {
            let is_portable = |name: &&str| name.ends_with(|last: char| last.is_ascii_digit());
            let older = self.target.processor_names().filter(|name| number(name.as_bytes()) <= number(self.processor));
            return older.filter(is_portable).max_by_key(|name| number(name.as_bytes()));
        }
        let distance = |name: &str| {
            let theirs = self.source.processor(name.as_bytes())?;
            // An instruction that the machine lacks has to be turned off again, with all that implies it.
            let difference = 4 * theirs.difference_count(&own) + own.difference_count(&theirs);
            let common = name.bytes().zip(self.processor.iter()).take_while(|&(one, &other)| one == other).count();
            Some((difference, Reverse(common)))
        };
        Some(self.target.processor_names().filter_map(|name| Some((distance(name)?, name))).min()?.1)
    }

    /// The target's names for a feature that it lacks, if it has any. For a version of PTX that is its newest.
    fn synonyms(&self, feature: usize) -> Option<Vec<usize>> {
        let name = self.back_end().name(feature);
        if let Some(version) = name.strip_prefix("ptx").and_then(|digits| digits.parse::<u32>().ok()) {
            let mut older = (0..version).rev().filter_map(|older| self.back_end().feature(format!("ptx{older}")));
            return Some(vec![older.find(|&older| self.target.knows(older))?]);
        }
        let rows = FEATURE_SYNONYMS.iter().filter(|row| row.architectures.contains(&self.arch));
        let (_, others) =
            rows.flat_map(|row| [(row.one, row.other), (row.other, row.one)]).find(|(own, _)| own.contains(&name))?;
        others.iter().map(|other| self.back_end().feature(other).filter(|&other| self.target.knows(other))).collect()
    }

    fn is_lost_restriction(&self, Flag { feature, is_on }: Flag) -> bool {
        is_on
            && !self.target.knows(feature)
            && RESTRICTING_FEATURES.iter().any(|start| self.back_end().name(feature).starts_with(start))
            && self.synonyms(feature).is_none()
    }

    /// The first entry that forbids, reserves or hardens, and that the target would ignore.
    pub fn lost_restriction(&self) -> Option<&'a [u8]> {
        self.entries().find(|entry| self.flag(entry).is_some_and(|flag| self.is_lost_restriction(flag)))
    }

    /// The first entry that works round an erratum, and that the target would ignore.
    pub fn lost_workaround(&self) -> Option<&'a [u8]> {
        let is_lost = |flag: Flag| flag.is_on && !self.target.knows(flag.feature);
        self.entries().find(|entry| {
            ERRATUM_FEATURES.iter().any(|start| entry[1..].starts_with(start.as_bytes()))
                && self.flag(entry).is_some_and(is_lost)
        })
    }

    pub fn list_without(&self, unwanted: &[u8]) -> BString {
        bstr::join(",", self.entries().filter(|&entry| entry != unwanted)).into()
    }

    pub fn list_without_lost_restrictions(&self) -> BString {
        let stays = |entry: &&[u8]| self.flag(entry).is_none_or(|flag| !self.is_lost_restriction(flag));
        bstr::join(",", self.entries().filter(stays)).into()
    }

    /// The list that gives the function the same machine under the target, with this processor.
    pub fn list_for(&self, processor: &[u8]) -> BString {
        let back_end = self.back_end();
        let features = self.features();
        let mut list = List {
            target: self.target,
            entries: Vec::new(),
            features: self.target.processor(processor).unwrap_or_else(|| back_end.no_features()),
        };
        let float_unit = arm::FloatUnit::to_translate(self, &features);
        for entry in self.entries() {
            match self.flag(entry) {
                Some(flag) if float_unit.is_some() && arm::is_of_float_unit(back_end.name(flag.feature)) => {}
                Some(flag) if self.target.knows(flag.feature) => list.push(flag),
                Some(flag) if !self.is_lost_restriction(flag) => {
                    for feature in self.synonyms(flag.feature).unwrap_or_default() {
                        list.push(Flag { feature, ..flag });
                    }
                }
                _ => list.entries.push(entry.into()),
            }
        }
        if let Some(float_unit) = float_unit {
            float_unit.write(&mut list);
        }

        // A processor of the same name is trusted, since releases differ in how they tune for it. But WebAssembly's
        // `generic` gains instructions as engines do.
        // NVPTX's features are versions, which no other can stand in for one by one.
        let is_trusted = processor == self.processor.as_bytes() && !self.is_wasm() || Arch::NVPTX.contains(&self.arch);
        let mut wanted = if is_trusted { self.with_flags(back_end.no_features()) } else { features.clone() };
        self.add_split_features(&features, &mut wanted);
        if !is_trusted && !processor.is_empty() {
            // A name can change its meaning, as PowerPC's `64bit` did, so the difference is taken in the source's terms.
            let in_source = self.source.processor(processor).unwrap_or_else(|| back_end.no_features());
            let is_surplus = |&feature: &usize| !wanted[feature] && (in_source[feature] || self.is_wasm());
            for feature in list.features.ones().filter(is_surplus).collect::<Vec<_>>() {
                list.set(Flag { feature, is_on: false });
            }
        }
        let mut missing: Vec<_> = wanted.ones().filter(|&feature| self.target.knows(feature)).collect();
        missing.retain(|&feature| float_unit.is_none() || !arm::is_of_float_unit(back_end.name(feature)));
        missing.sort_by_key(|&feature| Reverse(self.target.breadth(feature)));
        for feature in missing {
            list.set(Flag { feature, is_on: true });
        }
        bstr::join(",", list.entries).into()
    }

    fn is_wasm(&self) -> bool {
        matches!(self.arch, Arch::Wasm32 | Arch::Wasm64)
    }

    fn add_split_features(&self, features: &FeatureSet, wanted: &mut FeatureSet) {
        let has = |name: &str| self.back_end().feature(name).is_some_and(|whole| features[whole]);
        for row in
            SPLIT_FEATURES.iter().filter(|row| row.architectures.contains(&self.arch) && row.whole.is_none_or(has))
        {
            let is_separate = |subtargets: &Subtargets, part: usize| {
                subtargets.knows(part) && row.until.is_none_or(|last| subtargets.release <= last)
            };
            let part = self.back_end().feature(row.part);
            wanted.extend(part.filter(|&part| is_separate(self.target, part) && !is_separate(self.source, part)));
        }
    }
}

/// A list for the target, and what the target makes of it so far.
struct List {
    target: &'static Subtargets,
    entries: Vec<BString>,
    features: FeatureSet,
}

impl List {
    fn push(&mut self, Flag { feature, is_on }: Flag) {
        self.target.apply(&mut self.features, feature, is_on);
        self.entries.push(format!("{}{}", if is_on { '+' } else { '-' }, self.target.back_end.name(feature)).into());
    }

    /// Pushes the flag unless it would change nothing.
    fn set(&mut self, flag: Flag) {
        if self.features[flag.feature] != flag.is_on {
            self.push(flag);
        }
    }
}
