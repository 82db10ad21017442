//! The strings that LLVM acts on: versions/tables/settings.toml.

use std::sync::OnceLock;

use strum::EnumCount;

use super::tables::{SETTINGS, Setting};
use super::{Arch, Release};

/// What has a setting as its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    /// An attribute that is a keyword, and so has its releases in a release's own file.
    Keyword,
    String,
    ModuleFlag,
    Attachment,
    NamedMetadata,
}

/// What is lost where a setting is ignored. Each has one rule.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumCount)]
pub enum Concern {
    Hint,
    Abi,
    Placement,
    Instrumentation,
    Diagnostic,
    StackProtector,
    ControlFlow,
    BranchProtection,
    Speculation,
    ShadowStack,
    MemoryTagging,
    RegisterZeroing,
    CodeModel,
    Interprocedural,
}

impl Concern {
    pub fn settings(self) -> impl Iterator<Item = &'static Setting> {
        /// From the first row of each concern to its last. Most lie together.
        static SPANS: [OnceLock<&[Setting]>; Concern::COUNT] = [const { OnceLock::new() }; Concern::COUNT];
        let is_own = move |setting: &Setting| setting.concern == self;
        let span = SPANS[self as usize].get_or_init(|| {
            let start = SETTINGS.iter().position(is_own).unwrap_or_default();
            &SETTINGS[start..SETTINGS.iter().rposition(is_own).map_or(start, |last| last + 1)]
        });
        span.iter().filter(move |setting| is_own(setting))
    }
}

impl Setting {
    pub fn is_acted_on(&self, release: Release, arch: Arch) -> bool {
        let release = release.base();
        (self.machines.is_empty() || self.machines.contains(&arch))
            && self.since <= release
            && self.until.is_none_or(|last| release <= last)
    }

    /// Whether a value asks for what a release does anyway when it ignores the setting.
    pub fn is_inert(&self, value: &[u8]) -> bool {
        ["0", "false", "none", "skip"].iter().chain(self.inert).any(|own| own.as_bytes() == value)
    }
}
