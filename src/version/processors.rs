//! The processors and features of each back end, from versions/processors/.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use hashbrown::HashMap;

use super::{Arch, Release};

/// Features by their [number](BackEnd::feature), which is the same in every release.
pub type FeatureSet = fixedbitset::FixedBitSet;

pub struct BackEnd {
    table: &'static str,
    index: OnceLock<Index>,
}

/// A table is indexed when a module first names a processor or a feature of its back end. Most of its lines are never
/// looked at.
struct Index {
    sections: Vec<Section>,
    names: Vec<&'static str>,
    numbers: HashMap<&'static [u8], usize>,
    by_release: Vec<(Release, OnceLock<Subtargets>)>,
}

/// The lines that hold for one run of releases.
struct Section {
    releases: RangeInclusive<Release>,
    /// Each feature, with the names of those that it implies.
    features: Vec<(usize, &'static str)>,
    processors: &'static str,
}

/// What one release of a back end knows.
pub struct Subtargets {
    pub back_end: &'static BackEnd,
    pub release: Release,
    /// By feature.
    features: Vec<Option<Implications>>,
    processors: Vec<(&'static str, &'static str)>,
}

struct Implications {
    direct: &'static str,
    /// The feature itself and all that it implies.
    closure: OnceLock<FeatureSet>,
}

macro_rules! back_end {
    ($name:literal) => {{
        static BACK_END: BackEnd = BackEnd {
            table: include_str!(concat!("../../versions/processors/", $name, ".txt")),
            index: OnceLock::new(),
        };
        &BACK_END
    }};
}

impl BackEnd {
    pub fn of(arch: Arch) -> Option<&'static Self> {
        Some(match arch {
            Arch::AArch64 | Arch::AArch64_32 => back_end!("aarch64"),
            Arch::AmdGcn => back_end!("amdgcn"),
            Arch::Arm => back_end!("arm"),
            Arch::Avr => back_end!("avr"),
            Arch::Bpf => back_end!("bpf"),
            Arch::Hexagon => back_end!("hexagon"),
            Arch::LoongArch32 | Arch::LoongArch64 => back_end!("loongarch"),
            Arch::Mips | Arch::Mips64 => back_end!("mips"),
            Arch::Nvptx | Arch::Nvptx64 => back_end!("nvptx"),
            Arch::PowerPc | Arch::PowerPc64 => back_end!("powerpc"),
            Arch::RiscV32 | Arch::RiscV64 => back_end!("riscv"),
            Arch::Sparc | Arch::SparcV9 => back_end!("sparc"),
            Arch::SystemZ => back_end!("systemz"),
            Arch::Wasm32 | Arch::Wasm64 => back_end!("wasm"),
            Arch::X86 | Arch::X86_64 => back_end!("x86"),
            _ => return None,
        })
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::parse(self.table))
    }

    /// `None` if no release has it.
    pub fn feature(&self, name: impl AsRef<[u8]>) -> Option<usize> {
        self.index().numbers.get(name.as_ref()).copied()
    }

    pub fn name(&self, feature: usize) -> &'static str {
        self.index().names[feature]
    }

    pub fn no_features(&self) -> FeatureSet {
        FeatureSet::with_capacity(self.index().names.len())
    }

    /// A release that the table does not cover counts as the nearest that it does.
    pub fn subtargets(&'static self, release: Release) -> &'static Subtargets {
        let by_release = &self.index().by_release;
        let position = by_release.partition_point(|&(own, _)| own < release.base());
        let (release, subtargets) = &by_release[position.min(by_release.len() - 1)];
        subtargets.get_or_init(|| Subtargets::new(self, *release))
    }

    pub fn newest_release_with_processor(&self, name: &[u8]) -> Option<Release> {
        let has_it = |section: &&Section| section.processors().any(|(own, _)| own.as_bytes() == name);
        self.index().sections.iter().filter(has_it).map(|section| *section.releases.end()).max()
    }
}

fn name_and_implied(line: &'static str) -> (&'static str, &'static str) {
    line.split_once(' ').unwrap_or((line, ""))
}

impl Index {
    fn parse(table: &'static str) -> Self {
        let mut index =
            Self { sections: Vec::new(), names: Vec::new(), numbers: HashMap::new(), by_release: Vec::new() };
        index.sections = table.split('[').filter_map(|text| index.section(text)).collect();
        let is_covered = |release: &Release| index.sections.iter().any(|section| section.releases.contains(release));
        index.by_release = Release::all().filter(is_covered).map(|release| (release, OnceLock::new())).collect();
        index
    }

    /// Its features come first, since its lines are sorted.
    fn section(&mut self, text: &'static str) -> Option<Section> {
        let (heading, mut rest) = text.split_once('\n')?;
        let (first, last) = heading.trim_end().strip_suffix(']')?.split_once(' ')?;
        let mut features = Vec::new();
        while let Some((line, after)) = rest.strip_prefix('+').and_then(|rest| rest.split_once('\n')) {
            let (name, implied) = name_and_implied(line.trim_end());
            let number = *self.numbers.entry(name.as_bytes()).or_insert(self.names.len());
            self.names.extend((number == self.names.len()).then_some(name));
            features.push((number, implied));
            rest = after;
        }
        Some(Section { releases: Release::named(first)?..=Release::named(last)?, features, processors: rest })
    }
}

impl Section {
    fn processors(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.processors.lines().map(name_and_implied)
    }
}

impl Subtargets {
    fn new(back_end: &'static BackEnd, release: Release) -> Self {
        let index = back_end.index();
        let mut features: Vec<_> = index.names.iter().map(|_| None).collect();
        let mut processors = Vec::new();
        for section in index.sections.iter().filter(|section| section.releases.contains(&release)) {
            for &(feature, direct) in &section.features {
                features[feature] = Some(Implications { direct, closure: OnceLock::new() });
            }
            processors.extend(section.processors());
        }
        Self { back_end, release, features, processors }
    }

    fn closure(&self, feature: usize) -> Option<&FeatureSet> {
        let closure = || {
            let mut closure = self.back_end.no_features();
            let mut pending = vec![feature];
            while let Some(next) = pending.pop() {
                if let Some(own) = self.features[next].as_ref().filter(|_| !closure.put(next)) {
                    pending.extend(numbers(self.back_end, own.direct));
                }
            }
            closure
        };
        Some(self.features[feature].as_ref()?.closure.get_or_init(closure))
    }

    pub fn knows(&self, feature: usize) -> bool {
        self.features[feature].is_some()
    }

    pub fn knows_processor(&self, name: &[u8]) -> bool {
        self.processor_names().any(|own| own.as_bytes() == name)
    }

    pub fn processor_names(&self) -> impl Iterator<Item = &'static str> {
        self.processors.iter().map(|&(name, _)| name)
    }

    /// What a processor has. `None` if the release does not know it.
    pub fn processor(&self, name: &[u8]) -> Option<FeatureSet> {
        let (_, implied) = self.processors.iter().find(|(own, _)| own.as_bytes() == name)?;
        let mut features = self.back_end.no_features();
        for feature in numbers(self.back_end, implied) {
            self.apply(&mut features, feature, true);
        }
        Some(features)
    }

    /// What `+feature` or `-feature` does: the first turns on all that it implies, the second turns off all that
    /// implies it (`ApplyFeatureFlag` in MCSubtargetInfo.cpp).
    pub fn apply(&self, features: &mut FeatureSet, feature: usize, is_on: bool) {
        match self.closure(feature) {
            Some(closure) if is_on => features.union_with(closure),
            Some(_) => {
                let implies_it = |&other: &usize| self.closure(other).is_some_and(|own| own[feature]);
                for other in features.ones().filter(implies_it).collect::<Vec<_>>() {
                    features.remove(other);
                }
            }
            None => {}
        }
    }

    /// How many features it stands for.
    pub fn breadth(&self, feature: usize) -> usize {
        self.closure(feature).map_or(0, |closure| closure.count_ones(..))
    }
}

fn numbers(back_end: &BackEnd, names: &str) -> impl Iterator<Item = usize> {
    names.split(' ').filter_map(|name| back_end.feature(name))
}
