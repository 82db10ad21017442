//! The keywords of assembly, and the forms of it that only some releases take. Both come from versions/syntax/.

use super::{Release, Releases};

include!(concat!(env!("OUT_DIR"), "/syntax.rs"));

/// A word that stands for a number.
pub struct Keyword {
    pub name: &'static str,
    pub number: u64,
    pub releases: Releases,
}

/// The keywords for one kind of number.
pub struct Keywords {
    all: &'static [Keyword],
    position: fn(&[u8]) -> Option<usize>,
}

impl Keywords {
    #[inline]
    pub fn find(&self, word: &[u8]) -> Option<&'static Keyword> {
        (self.position)(word).map(|position| &self.all[position])
    }

    pub fn of(&self, release: Release) -> impl Iterator<Item = &'static Keyword> + use<> {
        self.all.iter().filter(move |keyword| keyword.releases.contains(release))
    }

    /// What a release calls a number.
    pub fn name(&self, number: u64, release: Release) -> Option<&'static str> {
        self.of(release).find(|keyword| keyword.number == number).map(|keyword| keyword.name)
    }

    /// The same, for what cannot be written as a number. A vendor's file can hold more than its release had.
    pub fn nearest_name(&self, number: u64, release: Release) -> Option<&'static str> {
        let newest = || self.all.iter().rfind(|keyword| keyword.number == number).map(|keyword| keyword.name);
        self.name(number, release).or_else(newest)
    }
}

impl Form {
    pub fn releases(self) -> Releases {
        FORMS[self as usize].0
    }

    pub fn description(self) -> &'static str {
        FORMS[self as usize].1
    }
}

impl Release {
    pub(crate) fn takes(self, form: Form) -> bool {
        form.releases().contains(self)
    }
}
