//! Sets of releases.

use std::fmt;
use std::sync::OnceLock;

use strum::EnumCount;

use super::{Attr, Feature, NUMBERED_RELEASES, Release};

/// One bit for each numbered release. Sets compare by their newest members.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Releases(pub(super) u64);

impl Releases {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << NUMBERED_RELEASES) - 1);

    pub fn such_that(holds: impl Fn(Release) -> bool) -> Self {
        Self(Release::all().filter(|&release| holds(release)).map(|release| 1 << release.0).sum())
    }

    pub fn only(release: Release) -> Self {
        Self(1 << release.base().0)
    }

    pub fn since(first: Release) -> Self {
        Self(Self::ALL.0 >> first.0 << first.0)
    }

    #[inline]
    pub fn contains(self, release: Release) -> bool {
        self.0 >> release.base().0 & 1 != 0
    }

    /// The releases that are in both sets, if there are any.
    #[inline]
    pub fn and(self, other: Self) -> Option<Self> {
        Some(Self(self.0 & other.0)).filter(|both| both.0 != 0)
    }

    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn others(self) -> Self {
        Self(Self::ALL.0 & !self.0)
    }

    pub fn oldest(self) -> Release {
        Release(self.0.trailing_zeros() as u8).min(Release::LATEST)
    }

    pub fn newest(self) -> Release {
        Release(self.0.checked_ilog2().unwrap_or(0) as u8)
    }
}

impl fmt::Display for Releases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.oldest(), self.newest()) {
            (oldest, newest) if oldest == newest => write!(f, "LLVM {oldest}"),
            (oldest, newest) => write!(f, "LLVM {oldest} to {newest}"),
        }
    }
}

impl Feature {
    #[inline]
    pub fn releases(self) -> Releases {
        static ALL: [OnceLock<Releases>; Feature::COUNT] = [const { OnceLock::new() }; Feature::COUNT];
        *ALL[self as usize].get_or_init(|| Releases::such_that(|release| release.has(self)))
    }
}

impl Attr {
    #[inline]
    pub fn releases(self) -> Releases {
        static ALL: [OnceLock<Releases>; Attr::COUNT] = [const { OnceLock::new() }; Attr::COUNT];
        *ALL[self as usize].get_or_init(|| Releases::such_that(|release| release.has_attribute(self)))
    }
}
