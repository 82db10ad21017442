//! Rewrites a module into what its target can express, straight to that target, and logs what that cost.
//!
//! A pass rewrites or drops what it can and leaves the rest. [`check`] then refuses whatever the target still lacks,
//! without trusting any pass.

mod attachments;
mod attributes;
mod block_addresses;
mod check;
mod datalayout;
mod debug;
mod intrinsics;
mod log;
mod lower;
mod metadata;
mod module_flags;
mod padding;
mod pointers;
mod reader_upgrades;
mod retype;
mod structors;
mod symbols;

pub use self::debug::strip::run as strip_debug_info;
pub use self::intrinsics::ever_had_type;
pub use self::log::{Log, Subject};
pub use self::pointers::{Guidance, Place, Reference};
pub use self::retype::TypeMap;
use crate::ir::{DataLayout, Module, Usage};
use crate::version::{Feature, Release};
use crate::workers::Workers;

/// What a module is being legalized for.
pub struct Goal {
    pub release: Release,
    pub source: Release,
    pub typed_pointers: bool,
    pub source_has_typed_pointers: bool,
    /// Whether the output is assembly. Some releases read in bitcode what their `llvm-as` has no way to take.
    pub is_text: bool,
    /// That of the input.
    pub layout: DataLayout,
    /// What is known about pointees besides how the module uses them.
    pub guidance: Guidance,
    pub workers: Workers,
}

impl Goal {
    /// Where the target has both kinds of pointer, `prefers_typed` decides; without it, the input's kind stays.
    pub fn new(module: &Module, release: Release, prefers_typed: Option<bool>, workers: Workers) -> Self {
        let typed_pointers = match (release.has(Feature::TypedPointers), release.has(Feature::OpaquePointers)) {
            (true, true) => prefers_typed.unwrap_or(module.typed_pointers),
            (typed, _) => typed,
        };
        Self {
            release,
            source: module.origin.release_for(release),
            typed_pointers,
            source_has_typed_pointers: module.typed_pointers,
            is_text: false,
            layout: DataLayout::parse(&module.datalayout),
            guidance: Guidance::default(),
            workers,
        }
    }

    #[inline]
    pub fn has(&self, feature: Feature) -> bool {
        self.release.has(feature)
    }

    #[inline]
    pub fn lacks(&self, feature: Feature) -> bool {
        self.release.lacks(feature)
    }

    /// Whether the source release has a feature and the target does not.
    pub fn loses(&self, feature: Feature) -> bool {
        self.source.has(feature) && self.lacks(feature)
    }

    /// Whether the source has what a release brought, and the target does not.
    pub fn loses_what_came_in(&self, release: Release) -> bool {
        self.predates(release) && release <= self.source
    }

    /// Whether the target has a feature and the source release does not.
    pub fn gains(&self, feature: Feature) -> bool {
        self.source.lacks(feature) && self.has(feature)
    }

    /// Whether the target is older than a release.
    pub fn predates(&self, release: Release) -> bool {
        self.release.base() < release
    }
}

type Pass = fn(&mut Module, &Goal, &mut Log);

/// Pointers become opaque first and typed last, so that the passes in between rarely need a cast.
const LOWERING: &[(&str, Pass)] = &[
    ("opaque pointers", pointers::make_opaque),
    ("byte types", retype::lower_byte_types),
    ("symbols", symbols::run),
    ("block addresses", block_addresses::run),
    ("structors", structors::run),
    ("datalayout", datalayout::run),
    ("debug info", debug::run),
    ("module flags", module_flags::run),
    ("attachments", attachments::run),
    ("instructions", lower::run),
];

/// These settle how things are spelled, and add no operation.
const SPELLING: &[(&str, Pass)] = &[
    ("typed pointers", pointers::make_typed),
    ("reader upgrades", reader_upgrades::run),
    ("intrinsic names", intrinsics::mangle),
    ("attributes", attributes::run),
    ("metadata", metadata::run),
    ("stack space", datalayout::state_stack_space),
];

/// Returns what the legal module uses. If the log then holds a refusal, the module must not be written.
///
/// `lower_further` sees every operation that the output will have, and may replace some with others of the release.
pub fn legalize(
    module: &mut Module,
    goal: &Goal,
    log: &mut Log,
    lower_further: impl FnOnce(&mut Module, &mut Log),
) -> Usage {
    let _span = tracing::info_span!("legalize", from = %goal.source, to = %goal.release).entered();
    run(LOWERING, module, goal, log);
    lower_further(module, log);
    run(SPELLING, module, goal, log);
    let _span = tracing::debug_span!("check").entered();
    check::run(module, goal, log)
}

fn run(passes: &[(&str, Pass)], module: &mut Module, goal: &Goal, log: &mut Log) {
    for (name, pass) in passes {
        let _span = tracing::debug_span!("pass", name).entered();
        log.place = None;
        pass(module, goal, log);
    }
}
