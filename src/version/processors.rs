//! The processors and features of each back end, from versions/processors/.

use std::sync::OnceLock;

use hashbrown::HashMap;

use super::{Arch, Release};

/// Features by their [number](BackEnd::feature), which is the same in every release.
pub type FeatureSet = fixedbitset::FixedBitSet;

pub struct BackEnd {
    table: &'static str,
    index: OnceLock<Index>,
}

/// A table is parsed when a module first names a processor or a feature of its back end.
struct Index {
    lines: Vec<Line>,
    names: Vec<&'static str>,
    numbers: HashMap<&'static [u8], usize>,
    by_release: Vec<(Release, OnceLock<Subtargets>)>,
}

struct Line {
    first: Release,
    last: Release,
    /// That of a feature starts with `+`.
    name: &'static str,
    implied: &'static str,
}

/// What one release of a back end knows.
pub struct Subtargets {
    pub back_end: &'static BackEnd,
    pub release: Release,
    /// By feature: itself and all that it implies.
    closures: Vec<Option<FeatureSet>>,
    processors: Vec<(&'static str, &'static str)>,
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
        self.index().lines.iter().filter(|line| line.name.as_bytes() == name).map(|line| line.last).max()
    }
}

impl Index {
    fn parse(table: &'static str) -> Self {
        let mut index = Self { lines: Vec::new(), names: Vec::new(), numbers: HashMap::new(), by_release: Vec::new() };
        let mut releases = (Release::LATEST, Release::LATEST);
        for line in table.lines() {
            let (name, implied) = line.split_once(' ').unwrap_or((line, ""));
            if let Some((first, last)) = name.strip_prefix('[').zip(implied.strip_suffix(']')) {
                releases = Release::named(first).zip(Release::named(last)).unwrap_or(releases);
                continue;
            }
            if let Some(feature) = name.strip_prefix('+')
                && index.numbers.try_insert(feature.as_bytes(), index.names.len()).is_ok()
            {
                index.names.push(feature);
            }
            index.lines.push(Line { first: releases.0, last: releases.1, name, implied });
        }
        let is_covered = |release: &Release| index.lines.iter().any(|line| line.holds_in(*release));
        index.by_release = Release::all().filter(is_covered).map(|release| (release, OnceLock::new())).collect();
        index
    }
}

impl Line {
    fn holds_in(&self, release: Release) -> bool {
        (self.first..=self.last).contains(&release)
    }
}

impl Subtargets {
    fn new(back_end: &'static BackEnd, release: Release) -> Self {
        let index = back_end.index();
        let mut direct = vec![None; index.names.len()];
        let mut processors = Vec::new();
        for line in index.lines.iter().filter(|line| line.holds_in(release)) {
            match line.name.strip_prefix('+').and_then(|name| back_end.feature(name)) {
                Some(feature) => direct[feature] = Some(numbers(back_end, line.implied).collect::<Vec<_>>()),
                None => processors.push((line.name, line.implied)),
            }
        }
        processors.sort_unstable();
        let closure = |feature: usize| {
            let mut closure = back_end.no_features();
            let mut pending = vec![feature];
            while let Some(next) = pending.pop() {
                if !closure.put(next) {
                    pending.extend(direct[next].iter().flatten());
                }
            }
            closure
        };
        let closures = (0..direct.len()).map(|feature| direct[feature].as_ref().map(|_| closure(feature))).collect();
        Self { back_end, release, closures, processors }
    }

    pub fn knows(&self, feature: usize) -> bool {
        self.closures[feature].is_some()
    }

    pub fn processor_names(&self) -> impl Iterator<Item = &'static str> {
        self.processors.iter().map(|&(name, _)| name)
    }

    /// What a processor has. `None` if the release does not know it.
    pub fn processor(&self, name: &[u8]) -> Option<FeatureSet> {
        let position = self.processors.binary_search_by_key(&name, |(own, _)| own.as_bytes()).ok()?;
        let mut features = self.back_end.no_features();
        for feature in numbers(self.back_end, self.processors[position].1) {
            self.apply(&mut features, feature, true);
        }
        Some(features)
    }

    /// What `+feature` or `-feature` does: the first turns on all that it implies, the second turns off all that
    /// implies it (`ApplyFeatureFlag` in MCSubtargetInfo.cpp).
    pub fn apply(&self, features: &mut FeatureSet, feature: usize, is_on: bool) {
        match &self.closures[feature] {
            Some(closure) if is_on => features.union_with(closure),
            Some(_) => {
                let implies_it = |&other: &usize| self.closures[other].as_ref().is_some_and(|own| own[feature]);
                for other in features.ones().filter(implies_it).collect::<Vec<_>>() {
                    features.remove(other);
                }
            }
            None => {}
        }
    }

    /// How many features it stands for.
    pub fn breadth(&self, feature: usize) -> usize {
        self.closures[feature].as_ref().map_or(0, |closure| closure.count_ones(..))
    }
}

fn numbers(back_end: &BackEnd, names: &str) -> impl Iterator<Item = usize> {
    names.split(' ').filter_map(|name| back_end.feature(name))
}
