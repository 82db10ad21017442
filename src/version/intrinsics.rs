//! The names and signatures of every release's intrinsics.

use bstr::ByteSlice;

use super::{
    COMPLETED_INTRINSICS, INTRINSIC_FORERUNNERS, INTRINSIC_RENAMES, INVOKABLE_INTRINSICS, Release, UPGRADED_INTRINSICS,
};

static TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/intrinsics.txt"));
static LINE_STARTS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/intrinsics.index"));

const TARGET_PREFIXES: [&str; 32] = [
    "AMDGPU",
    "AMDIL",
    "R600",
    "SI",
    "aarch64",
    "alpha",
    "amdgcn",
    "arm",
    "arm64",
    "avr",
    "bfin",
    "bpf",
    "cuda",
    "dx",
    "hexagon",
    "loongarch",
    "mblaze",
    "mips",
    "nvvm",
    "ppc",
    "ptx",
    "r600",
    "riscv",
    "s390",
    "sparc",
    "spu",
    "spv",
    "ve",
    "wasm",
    "x86",
    "xcore",
    "xtensa",
];

/// An intrinsic that some release has, without the suffixes of its overloads.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Intrinsic {
    name: &'static str,
    history: &'static str,
}

/// Each name is in the table once, so its address identifies it.
impl PartialEq for Intrinsic {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.name, other.name)
    }
}

impl std::hash::Hash for Intrinsic {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.name.as_ptr(), state);
    }
}

impl Intrinsic {
    /// The intrinsic with exactly this name.
    pub fn named(name: impl AsRef<[u8]>) -> Option<Self> {
        let (line, name) = (|start: &[u8; 4]| &TEXT[u32::from_le_bytes(*start) as usize..], name.as_ref());
        let (starts, _) = LINE_STARTS.as_chunks();
        // The space that ends a name sorts before anything that could continue it.
        let index = starts.partition_point(|start| line(start).as_bytes() < name);
        let (name, rest) = line(starts.get(index)?).split_once(' ').filter(|(own, _)| own.as_bytes() == name)?;
        Some(Self { name, history: rest.lines().next()?.trim_start() })
    }

    /// The intrinsics that a symbol may be an overload of, the longest name first.
    pub fn candidates(symbol: &[u8]) -> impl Iterator<Item = Self> {
        // No intrinsic's name is nearly this long, and the suffixes of a hostile one could be endless.
        let symbol = &symbol[..symbol.len().min(160)];
        let names = std::iter::successors(Some(symbol), |name| Some(&name[..name.rfind_byte(b'.')?]));
        names.take_while(|name| name.starts_with(b"llvm.")).filter_map(Self::named)
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    /// The name without `llvm.`.
    pub fn short_name(self) -> &'static str {
        self.name.strip_prefix("llvm.").unwrap_or(self.name)
    }

    /// Each signature with the release that brought it, oldest first. An empty one is a removal.
    fn changes(self) -> impl DoubleEndedIterator<Item = (Release, &'static str)> {
        self.history.split(' ').filter_map(|change| {
            let (release, signature) = change.split_once('=')?;
            Some((Release(release.parse().ok()?), signature))
        })
    }

    /// Every signature that it ever had, oldest first.
    pub fn signatures(self) -> impl DoubleEndedIterator<Item = &'static str> {
        self.changes().map(|(_, signature)| signature).filter(|signature| !signature.is_empty())
    }

    /// Its signature in a release that has it, in the notation of docs/adding-a-release.md.
    pub fn signature(self, release: Release) -> Option<&'static str> {
        let (_, signature) = self.changes().rfind(|(since, _)| *since <= release.base())?;
        Some(signature).filter(|signature| !signature.is_empty())
    }

    /// Whether a release has it with so many fixed parameters.
    pub fn takes(self, count: usize, release: Release) -> bool {
        let parameters = self.signature(release).and_then(|written| written.trim_end_matches(')').split_once('('));
        parameters.is_some_and(|(_, list)| list.split(',').filter(|&own| !matches!(own, "" | "...")).count() == count)
    }

    /// Whether its name has ever spelled out types.
    pub fn is_overloaded(self) -> bool {
        self.history.contains("any")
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
        COMPLETED_INTRINSICS.iter().find(|(_, name)| *name == self.name).map(|&(since, _)| since)
    }

    /// Whether a release's reader rewrites calls that have an older signature of this target-specific intrinsic.
    pub fn is_upgraded_by(self, release: Release) -> bool {
        UPGRADED_INTRINSICS.iter().any(|&(since, prefix)| since <= release.base() && self.name.starts_with(prefix))
    }

    /// What a release calls it, if it has it under this or another name.
    pub fn spelling_in(self, release: Release) -> Option<Self> {
        let other_names = INTRINSIC_RENAMES.iter().filter_map(|&(_, (new, old))| match self.name {
            name if name == new => Self::named(old),
            name if name == old => Self::named(new),
            _ => None,
        });
        std::iter::once(self).chain(other_names).find(|spelling| spelling.is_in(release))
    }

    /// The older intrinsics that it took over from, each for the types that it had.
    pub fn forerunners(self) -> impl Iterator<Item = Self> {
        let rows = INTRINSIC_FORERUNNERS.iter().filter(move |(_, (new, _))| *new == self.name);
        rows.flat_map(|(_, (_, older))| older.iter()).filter_map(Self::named)
    }

    /// The same intrinsic under its newest name.
    pub fn newest_spelling(self) -> Self {
        let renamed = INTRINSIC_RENAMES.iter().find(|(_, (_, old))| *old == self.name);
        renamed.and_then(|(_, (new, _))| Self::named(new)).unwrap_or(self)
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

    fn release(name: &str) -> Release {
        name.parse().unwrap()
    }

    #[test]
    fn an_overload_finds_its_longest_base_first() {
        let names: Vec<_> = Intrinsic::candidates(b"llvm.memcpy.inline.p0.p0.i64").map(Intrinsic::name).collect();
        assert_eq!(names, ["llvm.memcpy.inline", "llvm.memcpy"]);
    }

    #[test]
    fn a_signature_depends_on_the_release() {
        let count_zeros = Intrinsic::named("llvm.ctlz").unwrap();
        assert_eq!(count_zeros.signature(release("3.0")), Some("anyint(=0)"));
        assert_eq!(count_zeros.signature(release("3.1")), Some("anyint(=0,i1)"));
        assert_eq!(Intrinsic::named("llvm.smax").unwrap().signature(release("11")), None);
    }

    #[test]
    fn a_pointer_keeps_its_address_space_in_every_release() {
        let dispatch = Intrinsic::named("llvm.amdgcn.dispatch.ptr").unwrap();
        for later in Release::all().filter(|&later| later >= release("7")) {
            assert!(dispatch.signature(later).unwrap().starts_with("p4"), "{later}");
        }
    }

    #[test]
    fn a_renamed_intrinsic_is_found_from_both_sides() {
        let rounding = Intrinsic::named("llvm.get.rounding").unwrap();
        let old = rounding.spelling_in(release("7")).unwrap();
        assert_eq!(old.name(), "llvm.flt.rounds");
        assert_eq!(old.spelling_in(release("22")), Some(rounding));
    }
}
