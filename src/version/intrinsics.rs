//! The names and signatures of every release's intrinsics.

use std::fmt;

use bstr::ByteSlice;
use strum::VariantArray;

use super::packed::{Offsets, generated};
use super::tables::READER_UPGRADES;
use super::{
    COMPLETED_INTRINSICS, INTRINSIC_RENAMES, INTRINSICS_UPGRADED_FROM, INVOKABLE_INTRINSICS, Release, Signature,
    UPGRADED_INTRINSICS,
};

include!(concat!(env!("OUT_DIR"), "/intrinsics.rs"));

/// In sorted order, with nothing between them.
static NAMES: &str = include_str!(concat!(env!("OUT_DIR"), "/intrinsic-names.bytes"));
static NAME_OFFSETS: Offsets = Offsets(generated!("intrinsic-names.offsets"));
/// For each intrinsic, three bytes a change: the release, and the little-endian number of the new [`Signature`].
static HISTORIES: &[u8] = generated!("intrinsic-histories.bytes");
static HISTORY_OFFSETS: Offsets = Offsets(generated!("intrinsic-histories.offsets"));
/// For each intrinsic, its [`IntrinsicId`] in two bytes, or a number beyond the last variant.
static IDS: &[u8] = generated!("intrinsic-ids.bytes");

/// An intrinsic that some release has, without the suffixes of its overloads. They compare as their names do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Intrinsic(pub(super) u16);

impl IntrinsicId {
    pub fn name(self) -> &'static str {
        Intrinsic::from(self).name()
    }
}

impl From<IntrinsicId> for Intrinsic {
    #[inline]
    fn from(id: IntrinsicId) -> Self {
        Self(POSITIONS_OF_IDS[id as usize])
    }
}

impl PartialEq<IntrinsicId> for Intrinsic {
    #[inline]
    fn eq(&self, id: &IntrinsicId) -> bool {
        *self == Self::from(*id)
    }
}

impl fmt::Debug for Intrinsic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Intrinsic {
    /// The intrinsic with exactly this name.
    pub fn named(name: impl AsRef<[u8]>) -> Option<Self> {
        let mut candidates = 0..INTRINSIC_COUNT;
        while !candidates.is_empty() {
            let middle = candidates.start.midpoint(candidates.end);
            match NAMES.as_bytes()[NAME_OFFSETS.range(middle)].cmp(name.as_ref()) {
                std::cmp::Ordering::Less => candidates.start = middle + 1,
                std::cmp::Ordering::Greater => candidates.end = middle,
                std::cmp::Ordering::Equal => return Some(Self(middle)),
            }
        }
        None
    }

    /// The intrinsics that a symbol may be an overload of, the longest name first.
    pub fn candidates(symbol: &[u8]) -> impl Iterator<Item = Self> {
        // No intrinsic's name is nearly this long, and the suffixes of a hostile one could be endless.
        let symbol = &symbol[..symbol.len().min(160)];
        let names = std::iter::successors(Some(symbol), |name| Some(&name[..name.rfind_byte(b'.')?]));
        names.take_while(|name| name.starts_with(b"llvm.")).filter_map(Self::named)
    }

    /// `None` for a target's intrinsic that no list in versions/intrinsics/named/ has.
    #[inline]
    pub fn id(self) -> Option<IntrinsicId> {
        let number = u16::from_le_bytes(IDS.as_chunks().0[usize::from(self.0)]);
        IntrinsicId::VARIANTS.get(usize::from(number)).copied()
    }

    pub fn name(self) -> &'static str {
        &NAMES[NAME_OFFSETS.range(self.0)]
    }

    /// The name without `llvm.`.
    pub fn short_name(self) -> &'static str {
        self.name().strip_prefix("llvm.").unwrap_or(self.name())
    }

    /// Each signature with the release that brought it, oldest first. `None` is a removal.
    fn changes(self) -> impl DoubleEndedIterator<Item = (Release, Option<Signature>)> {
        HISTORIES[HISTORY_OFFSETS.range(self.0)].as_chunks().0.iter().map(|&[release, low, high]| {
            let number = u16::from_le_bytes([low, high]);
            (Release(release), (number != REMOVED).then_some(Signature(number)))
        })
    }

    /// Every signature that it ever had, oldest first.
    pub fn signatures(self) -> impl DoubleEndedIterator<Item = Signature> {
        self.changes().filter_map(|(_, signature)| signature)
    }

    /// Its signature in a release that has it.
    pub fn signature(self, release: Release) -> Option<Signature> {
        let (_, signature) = self.changes().rfind(|&(since, _)| since <= release.base())?;
        signature
    }

    /// Whether a release has it with so many fixed parameters.
    pub fn takes(self, count: usize, release: Release) -> bool {
        self.signature(release).is_some_and(|signature| signature.parameter_count() == count)
    }

    /// Whether its name has ever spelled out types.
    pub fn is_overloaded(self) -> bool {
        self.signatures().any(Signature::is_overloaded)
    }

    pub fn is_in(self, release: Release) -> bool {
        self.signature(release).is_some()
    }

    /// Whether a release has it, or one before that did.
    pub fn came_by(self, release: Release) -> bool {
        self.changes().next().is_some_and(|(since, _)| since <= release.base())
    }

    /// Where a release declared it before common back ends could compile it, the release that first could.
    pub fn completed_in(self) -> Option<Release> {
        COMPLETED_INTRINSICS.iter().find(|&&(_, completed)| completed == self).map(|&(since, _)| since)
    }

    /// Whether a release's reader rewrites calls that have an older signature of this target-specific intrinsic.
    pub fn is_upgraded_by(self, release: Release) -> bool {
        UPGRADED_INTRINSICS.iter().any(|&(since, prefix)| since <= release.base() && self.name().starts_with(prefix))
    }

    /// The forms of this target-specific intrinsic whose calls a release's reader has been seen to rewrite.
    pub fn forms_upgraded_by(self, release: Release) -> impl Iterator<Item = Signature> {
        let release = release.base();
        let rows = READER_UPGRADES.iter().filter(move |row| {
            row.first_reader <= release
                && row.last_reader.is_none_or(|last| release <= last)
                && row.intrinsics.binary_search(&self).is_ok()
        });
        rows.filter_map(move |row| self.signature(row.form_of))
    }

    /// What a release calls it, if it has it under this or another name.
    pub fn spelling_in(self, release: Release) -> Option<Self> {
        let other_names = INTRINSIC_RENAMES.iter().filter_map(|&(_, (new, old))| match self {
            _ if self == new => Some(old),
            _ if self == old => Some(new),
            _ => None,
        });
        std::iter::once(self).chain(other_names).find(|spelling| spelling.is_in(release))
    }

    /// The older intrinsics that LLVM's auto-upgrade turns into this one, each for the types that it had.
    pub fn upgraded_from(self) -> impl Iterator<Item = Self> {
        let rows = INTRINSICS_UPGRADED_FROM.iter().filter(move |&&(_, (new, _))| new == self);
        rows.flat_map(|&(_, (_, older))| older).copied()
    }

    /// The same intrinsic under its newest name.
    pub fn newest_spelling(self) -> Self {
        INTRINSIC_RENAMES.iter().find(|&&(_, (_, old))| old == self).map_or(self, |&(_, (new, _))| new)
    }

    /// Where releases had an intrinsic before it could be invoked, the first that allowed that.
    pub fn invokable_since(symbol: &[u8]) -> Option<Release> {
        INVOKABLE_INTRINSICS.iter().find(|(_, name)| symbol.starts_with(name.as_bytes())).map(|&(since, _)| since)
    }

    /// Whether a symbol is in the namespace of one target's intrinsics, known to us or not.
    pub fn is_target_symbol(symbol: &[u8]) -> bool {
        let prefix = symbol.strip_prefix(b"llvm.").and_then(|rest| rest.split_once_str(".")).map(|(prefix, _)| prefix);
        prefix.is_some_and(|prefix| TARGET_PREFIXES.iter().any(|known| known.as_bytes() == prefix))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::version::Pattern;

    fn release(name: &str) -> Release {
        name.parse().unwrap()
    }

    fn parameters(id: IntrinsicId, name: &str) -> Option<Vec<Pattern>> {
        Some(Intrinsic::from(id).signature(release(name))?.parameters().copied().collect())
    }

    #[test]
    fn an_overload_finds_its_longest_base_first() {
        let names: Vec<_> = Intrinsic::candidates(b"llvm.memcpy.inline.p0.p0.i64").map(Intrinsic::name).collect();
        assert_eq!(names, ["llvm.memcpy.inline", "llvm.memcpy"]);
    }

    #[test]
    fn every_intrinsic_is_found_by_its_name_and_by_its_id() {
        for intrinsic in (0..INTRINSIC_COUNT).map(Intrinsic) {
            assert_eq!(Intrinsic::named(intrinsic.name()), Some(intrinsic));
            match intrinsic.id() {
                Some(id) => assert_eq!(intrinsic, id),
                None => assert!(Intrinsic::is_target_symbol(intrinsic.name().as_bytes()), "{intrinsic:?}"),
            }
        }
        assert_eq!(IntrinsicId::MaskedLoad.name(), "llvm.masked.load");
    }

    #[test]
    fn a_signature_depends_on_the_release() {
        assert_eq!(parameters(IntrinsicId::Ctlz, "3.0"), Some(vec![Pattern::SameAs(0)]));
        assert_eq!(parameters(IntrinsicId::Ctlz, "3.1"), Some(vec![Pattern::SameAs(0), Pattern::Int(1)]));
        assert_eq!(parameters(IntrinsicId::Smax, "11"), None);
        let newest = Intrinsic::from(IntrinsicId::Ctlz).signature(Release::LATEST).unwrap();
        assert!(newest.immediates().eq([1]));
    }

    #[test]
    fn a_pointer_keeps_its_address_space_in_every_release() {
        let dispatch = Intrinsic::named("llvm.amdgcn.dispatch.ptr").unwrap();
        for later in Release::all().filter(|&later| later >= release("7")) {
            let result = dispatch.signature(later).unwrap().results().next();
            assert!(matches!(result, Some(Pattern::Pointer { address_space: 4, .. })), "{later}");
        }
    }

    #[test]
    fn mmx_became_a_vector_in_llvm_20() {
        let store = Intrinsic::named("llvm.x86.mmx.maskmovq").unwrap();
        let signature = |name| store.signature(release(name)).unwrap();
        assert!(signature("14").is_mmx_form_of(signature("20")));
        assert!(!signature("14").is_mmx_form_of(signature("19")));
    }

    #[test]
    fn a_renamed_intrinsic_is_found_from_both_sides() {
        let rounding = Intrinsic::from(IntrinsicId::GetRounding);
        let old = rounding.spelling_in(release("7")).unwrap();
        assert_eq!(old.name(), "llvm.flt.rounds");
        assert_eq!(old.spelling_in(release("22")), Some(rounding));
    }
}
