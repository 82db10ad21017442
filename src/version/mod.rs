//! What each release has. The tables are compiled from versions/.

mod arch;
mod debug_records;

mod intrinsics;
mod machine;
mod packed;
mod processors;
mod ptx;
mod set;
mod settings;
mod signature;
mod syntax;
pub mod tables;

use std::fmt;
use std::ops::Range;

pub use arch::Arch;
pub use debug_records::{ABSENT, DebugKind, Field, Layout, Word};
pub use intrinsics::{Intrinsic, IntrinsicId};
pub use machine::{ObjectFormat, Os};
pub use processors::{BackEnd, FeatureSet, Subtargets};
pub use ptx::{PtxCondition, PtxForm};
pub use set::Releases;
pub use settings::{Concern, Holder};
pub use signature::{Pattern, Signature};
use strum::{EnumCount, VariantArray};
pub use syntax::{Form, Keywords, keywords};

include!(concat!(env!("OUT_DIR"), "/releases.rs"));

/// An LLVM release, from 2.9 on. Later releases compare greater.
///
/// ```
/// let seven: bcshift::Release = "7.0.1".parse()?;
/// assert_eq!(seven.to_string(), "7");
/// assert!(seven < bcshift::Release::LATEST);
/// # Ok::<(), bcshift::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Release(u8);

struct Row {
    name: &'static str,
    /// The numbered release that a dialect derives from; otherwise the row's own position.
    base: u8,
    features: [bool; Feature::COUNT],
    attributes: [bool; Attr::COUNT],
    values: Values,
}

/// What becomes of an attribute on a target that lacks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fallback {
    Rewrite,
    Drop,
    Refuse,
}

/// An operation of a `DIExpression`, or a numbered family of them.
pub struct DwarfOperation {
    pub name: &'static str,
    pub codes: Range<u64>,
    pub operands: usize,
}

/// A change to the datalayout that a release's own back ends use.
pub struct LayoutChange {
    architectures: &'static [Arch],
    pub writes: &'static str,
    pub instead_of: &'static str,
    /// The starts of the specifiers that it follows. Without any, an upgrade leaves it to the reader.
    pub after: &'static [&'static str],
    /// Text that a triple has to contain.
    triples_with: &'static str,
}

impl LayoutChange {
    pub fn applies_to(&self, arch: Arch, triple: &[u8]) -> bool {
        self.architectures.contains(&arch) && bstr::ByteSlice::contains_str(triple, self.triples_with)
    }
}

impl Release {
    /// The oldest release that can be read and written.
    pub const OLDEST: Self = Self(0);
    /// The newest release that can be read and written.
    pub const LATEST: Self = Self(NUMBERED_RELEASES - 1);

    /// Every release, oldest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..NUMBERED_RELEASES).map(Self)
    }

    /// The release or dialect that a file in versions/ is named after.
    pub(crate) fn named(name: &str) -> Option<Self> {
        RELEASES.iter().position(|row| row.name == name).map(|index| Self(index as u8))
    }

    /// The release that a full version such as 7.0.1 belongs to.
    pub(crate) fn of_version(version: &semver::Version) -> Option<Self> {
        Self::named(&format!("{}.{}", version.major, version.minor)).or_else(|| Self::named(&version.major.to_string()))
    }

    /// The numbered release behind a dialect.
    pub(crate) fn base(self) -> Self {
        Self(self.row().base)
    }

    fn row(self) -> &'static Row {
        &RELEASES[self.0 as usize]
    }

    #[inline]
    pub(crate) fn has(self, feature: Feature) -> bool {
        self.row().features[feature as usize]
    }

    #[inline]
    pub(crate) fn lacks(self, feature: Feature) -> bool {
        !self.has(feature)
    }

    pub(crate) fn has_attribute(self, attribute: Attr) -> bool {
        self.row().attributes[attribute as usize]
    }

    pub(crate) fn values(self) -> &'static Values {
        &self.row().values
    }

    fn reached<T>(self, table: &'static [(Release, T)]) -> impl Iterator<Item = &'static T> {
        table.iter().filter(move |(since, _)| *since <= self.base()).map(|(_, row)| row)
    }

    /// The kinds of metadata attachment that this release numbers itself, in its order.
    pub(crate) fn metadata_kinds(self) -> impl Iterator<Item = &'static str> {
        self.reached(METADATA_KINDS).copied()
    }

    /// The position of each flag attribute in the masks that releases up to 3.2 write.
    pub(crate) fn attribute_bits(self) -> impl Iterator<Item = (Attr, u8)> {
        self.reached(ATTRIBUTE_BITS).copied().filter(move |&(attribute, _)| self.has_attribute(attribute))
    }

    /// The one whose debug nodes the tuples of older releases are translated to and from.
    pub(crate) fn first_with_debug_nodes() -> Self {
        Feature::DebugNodes.releases().oldest()
    }

    /// The oldest release of which something holds.
    pub(crate) fn first(holds: impl Fn(Self) -> bool) -> Option<Self> {
        Self::all().find(|&release| holds(release))
    }
}

/// The release that gave a meaning to an operand bundle tag.
pub fn bundle_since(tag: &[u8]) -> Option<Release> {
    BUNDLES.iter().find(|(_, name)| name.as_bytes() == tag).map(|&(since, _)| since)
}

/// The name of a calling convention, and the release that brought it.
pub fn convention(number: u16) -> Option<(&'static str, Release)> {
    CONVENTIONS.iter().find(|(_, (_, known))| *known == number).map(|&(since, (name, _))| (name, since))
}

/// The number of the calling convention with this name.
pub fn convention_named(name: &str) -> Option<u16> {
    CONVENTIONS.iter().find(|(_, (known, _))| *known == name).map(|&(_, (_, number))| number)
}

/// The release that gave a target extension type its meaning, if any has.
pub fn target_type_since(name: &[u8]) -> Option<Release> {
    TARGET_TYPES.iter().find(|(_, prefix)| name.starts_with(prefix.as_bytes())).map(|&(since, _)| since)
}

/// The operation with this code, and the release that first accepted it.
pub fn dwarf_operation(code: u64) -> Option<(&'static DwarfOperation, Release)> {
    DWARF_OPERATIONS.iter().find(|(_, operation)| operation.codes.contains(&code)).map(|(since, row)| (row, *since))
}

/// The code of an operation, by its name without `DW_OP_`, and the release that first accepted it.
pub fn dwarf_operation_named(name: &str) -> Option<(u64, Release)> {
    let code = |operation: &DwarfOperation| match (name.strip_prefix(operation.name)?, &operation.codes) {
        (rest, codes) if codes.end - codes.start == 1 => rest.is_empty().then_some(codes.start),
        (member, codes) => codes.clone().nth(member.parse().ok()?),
    };
    DWARF_OPERATIONS.iter().find_map(|(since, operation)| Some((code(operation)?, *since)))
}

/// The name of a tag, if debug types have not always been allowed it, and the release that allowed it.
pub fn debug_type_tag(tag: u64) -> Option<(&'static str, Release)> {
    DEBUG_TYPE_TAGS.iter().find(|(_, (_, known))| *known == tag).map(|&(since, (name, _))| (name, since))
}

/// The changes to datalayouts that came after `older`, up to and with `newer`, oldest first.
pub fn layout_changes(older: Release, newer: Release) -> impl DoubleEndedIterator<Item = &'static LayoutChange> {
    LAYOUT_CHANGES
        .iter()
        .filter(move |(since, _)| older.base() < *since && *since <= newer.base())
        .map(|(_, change)| change)
}

impl Feature {
    pub const fn description(self) -> &'static str {
        FEATURES[self as usize].0
    }

    /// Whether only the records differ, so that it needs no rule.
    #[cfg(test)]
    pub fn is_encoding(self) -> bool {
        FEATURES[self as usize].1
    }
}

impl Attr {
    pub fn with_code(code: u64) -> Option<Self> {
        Self::VARIANTS.get(usize::try_from(code).ok()?).copied().filter(|_| code != 0)
    }

    pub fn code(self) -> u64 {
        self as u64
    }

    pub fn name(self) -> &'static str {
        ATTRIBUTES[self as usize].0
    }

    pub fn fallback(self) -> Fallback {
        ATTRIBUTES[self as usize].1
    }

    /// What gave it a type, if it once went without.
    pub fn typed_by(self) -> Option<Feature> {
        match self {
            Self::Byval => Some(Feature::TypedByVal),
            Self::Sret => Some(Feature::TypedStructReturn),
            Self::Inalloca => Some(Feature::TypedInAlloca),
            _ => None,
        }
    }
}

/// Reads `7`, `7.0` or `7.0.1`, and ignores a suffix such as `git` or `-rust-1.95.0-stable`.
pub fn parse_version(text: &str) -> Option<semver::Version> {
    let end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    let exact = semver::Comparator::parse(&text[..end]).ok()?;
    Some(semver::Version::new(exact.major, exact.minor.unwrap_or(0), exact.patch.unwrap_or(0)))
}

impl Release {
    /// What [`str::parse`] takes.
    pub(crate) fn spelled(text: &str) -> Option<Self> {
        let lowered = text.trim().to_ascii_lowercase();
        if lowered == "latest" {
            return Some(Self::LATEST);
        }
        let number = lowered.strip_prefix("llvm").map_or(lowered.as_str(), |rest| rest.trim_start_matches(['-', ' ']));
        // A bare "3" could mean any of ten releases.
        let is_plain = number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        let release = match number.contains('.') {
            true => parse_version(number).and_then(|version| Self::of_version(&version)),
            false => Self::named(number),
        };
        release.filter(|_| is_plain)
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.base().row().name)
    }
}

impl fmt::Debug for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Release({})", self.row().name)
    }
}

impl serde::Serialize for Release {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Release {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("7", "7")]
    #[case("7.0", "7")]
    #[case("7.1.0", "7")]
    #[case("llvm-7", "7")]
    #[case("LLVM 3.8.1", "3.8")]
    #[case("3.0", "3.0")]
    #[case("latest", "23")]
    fn a_release_has_many_spellings(#[case] text: &str, #[case] name: &str) {
        assert_eq!(text.parse::<Release>().unwrap().to_string(), name);
    }

    #[rstest]
    fn other_text_is_no_release(
        #[values("", "3", "2.8", "3.10", "24", "7x", "7.0.1.2", "renderscript-11")] text: &str,
    ) {
        assert!(text.parse::<Release>().is_err());
    }

    #[test]
    fn a_feature_lasts_from_its_addition_to_its_removal() {
        let with_it: Vec<_> = Release::all().filter(|r| r.has(Feature::ConstantFNeg)).map(|r| r.to_string()).collect();
        assert_eq!(with_it, ["8", "9", "10", "11", "12", "13", "14", "15"]);
    }
}
