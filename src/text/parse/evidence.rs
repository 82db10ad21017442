//! Works out which releases' syntax a text has.
//!
//! A text is always read as that of one release, at first the newest that could be. When a construct speaks for
//! another, the reading stops and starts again. Most texts show their age in their first lines.

use std::fmt;

use smallvec::SmallVec;

use crate::error::{Error, Result};
use crate::version::{Feature, Release, Releases};

/// The rules that a text is read by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Reading {
    pub release: Release,
    pub typed_pointers: bool,
}

/// What a text has shown so far. It only ever grows, so starting again comes to an end.
#[derive(Clone, PartialEq, Eq)]
pub struct Evidence {
    /// The releases whose `llvm-as` takes every construct.
    possible: Releases,
    is_given: bool,
    /// For each construct that other releases take only to upgrade it, the releases that write it. Newest first.
    likely: SmallVec<[Releases; 8]>,
    pub has_typed_pointers: bool,
    pub has_opaque_pointers: bool,
}

impl Evidence {
    pub fn new(given: Option<Release>) -> Self {
        Self {
            possible: given.map_or(Releases::ALL, Releases::only),
            is_given: given.is_some(),
            likely: SmallVec::new(),
            has_typed_pointers: false,
            has_opaque_pointers: false,
        }
    }

    /// Notes a construct that only some releases take. Fails if the one being read as is not among them.
    #[inline]
    pub fn require(&mut self, releases: Releases, read_as: Release, what: impl fmt::Display) -> Result<()> {
        let earlier = self.possible;
        self.possible = earlier.and(releases).unwrap_or(earlier);
        if releases.contains(read_as) { Ok(()) } else { Err(self.misfit(releases, earlier, &what)) }
    }

    #[cold]
    fn misfit(&self, needed: Releases, earlier: Releases, what: &dyn fmt::Display) -> Error {
        let other = if self.is_given { "the text is to be read as" } else { "the rest of the text needs" };
        Error::malformed(format_args!("{what} needs {needed}, but {other} {earlier}"))
    }

    /// Notes a construct that only some releases write. Returns whether that is news.
    #[inline]
    pub fn prefer(&mut self, releases: Releases) -> bool {
        if self.is_given || releases == Releases::ALL {
            return false;
        }
        let place = self.likely.binary_search_by(|known| releases.cmp(known));
        place.map_err(|place| self.likely.insert(place, releases)).is_err()
    }

    /// Adds what another part of the text has shown.
    pub fn merge(&mut self, other: &Self) {
        self.possible = self.possible.and(other.possible).unwrap_or(self.possible);
        other.likely.iter().for_each(|&releases| _ = self.prefer(releases));
        self.has_typed_pointers |= other.has_typed_pointers;
        self.has_opaque_pointers |= other.has_opaque_pointers;
    }

    /// The same, with only the releases before a feature left, if that rules some out and leaves some.
    pub fn before(&self, feature: Feature) -> Option<Self> {
        let possible = self.possible.and(feature.releases().others()).filter(|&older| older != self.possible)?;
        Some(Self { possible, ..self.clone() })
    }

    /// Front ends that write text themselves keep to old forms while they adopt new ones, so the new count first.
    pub fn releases(&self) -> Releases {
        let is_typed = self.has_typed_pointers && !self.has_opaque_pointers;
        let likely = self.likely.iter().copied().chain(is_typed.then(|| Feature::TypedPointers.releases()));
        likely.fold(self.possible, |releases, likely| releases.and(likely).unwrap_or(releases))
    }

    /// From LLVM 15 on, one `ptr` makes every pointer opaque, and from 17 on they are so anyway.
    pub fn reading(&self) -> Reading {
        let release = self.releases().newest();
        let is_typed = release.has(Feature::TypedPointers) && self.has_typed_pointers && !self.has_opaque_pointers;
        Reading { release, typed_pointers: is_typed || release.lacks(Feature::OpaquePointers) }
    }
}
