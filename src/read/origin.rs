//! Works out which release wrote a module.

use std::ops::RangeInclusive;

use bstr::ByteSlice;

use crate::ir::{Build, Module};
use crate::version::{Feature, Release, parse_version};

/// What the structure of a module gives away.
#[derive(Default)]
pub struct Evidence {
    /// Encodings that the module uses, or uses the older alternative of. The most telling come first.
    encodings: Vec<(Feature, bool)>,
    pub typed_pointers: Option<bool>,
    pub function_fields: Option<u64>,
    pub variable_fields: u64,
}

impl Evidence {
    pub fn note(&mut self, feature: Feature, is_used: bool) {
        if !self.encodings.contains(&(feature, is_used)) {
            self.encodings.push((feature, is_used));
        }
    }
}

/// The release that a producer string names. Vendors' strings, such as `APPLE_1_1300.0.29.30_0`, name none.
pub fn named_by(producer: &[u8]) -> Option<Release> {
    if is_newer(producer) {
        return Some(Release::LATEST);
    }
    Release::of_version(&version_in(producer)?).filter(|release| release.has(Feature::Identification))
}

/// Whether a producer string names a release after the latest known one. Its files are read by that one's rules.
pub fn is_newer(producer: &[u8]) -> bool {
    let latest = parse_version(&Release::LATEST.to_string());
    version_in(producer).zip(latest).is_some_and(|(own, latest)| own.major > latest.major)
}

fn version_in(producer: &[u8]) -> Option<semver::Version> {
    parse_version(producer.strip_prefix(b"LLVM")?.to_str().ok()?)
}

pub fn releases(module: &Module, evidence: &Evidence) -> RangeInclusive<Release> {
    if let Some(release) = module.origin.producer.as_ref().and_then(|producer| named_by(producer)) {
        return release..=release;
    }
    let mut candidates: Vec<Release> = Release::all().collect();
    // Vendors mix the traits of several releases, so evidence that contradicts earlier evidence is ignored.
    let mut narrow = |fits: &dyn Fn(Release) -> bool| {
        if candidates.iter().any(|&release| fits(release)) {
            candidates.retain(|&release| fits(release));
        }
    };
    if let Some(typed) = evidence.typed_pointers {
        narrow(&|release| release.has(if typed { Feature::TypedPointers } else { Feature::OpaquePointers }));
    }
    for &(feature, is_used) in &evidence.encodings {
        narrow(&|release| release.has(feature) == is_used);
    }
    if let Some(fields) = evidence.function_fields {
        narrow(&|release| release.values().function_fields == fields);
    }
    narrow(&|release| release.values().variable_fields >= evidence.variable_fields);

    // Every release lists its own kinds first, even in an empty module.
    let lists_its_kinds = |release: Release| {
        let mut listed = module.metadata_kinds.iter();
        release.metadata_kinds().all(|own| listed.next().is_some_and(|kind| kind == own))
    };
    narrow(&lists_its_kinds);
    let most_kinds =
        Release::all().rfind(|&release| lists_its_kinds(release)).map(|release| release.metadata_kinds().count());
    narrow(&|release| Some(release.metadata_kinds().count()) == most_kinds);

    if !module.named_list("llvm.dbg.cu").is_empty() {
        let scope = module.scope();
        let version = scope.module_flag("Debug Info Version").and_then(|flag| scope.wrapped_unsigned(flag[2]));
        narrow(&|release| release.values().debug_info_version == version.unwrap_or(0));
    }
    candidates[0]..=candidates[candidates.len() - 1]
}
