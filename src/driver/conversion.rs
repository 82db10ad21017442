//! What a module is converted from and to.

use crate::ir::{DataLayout, Triple};
use crate::target::Target;
use crate::version::{Attr, Feature, Release};
use crate::workers::Workers;

pub struct Conversion {
    /// The release that wrote the input.
    pub source: Release,
    /// The release that the target reads. It may be a dialect.
    pub release: Release,
    pub target: Target,
    /// The machine that the output is for.
    pub triple: Triple,
    /// That of the input. [`Query::layout`](super::Query::layout) is the one that the module has by now.
    pub source_layout: DataLayout,
    pub source_has_typed_pointers: bool,
    /// Whether the input has debug nodes, or is old enough to have tuples in their place.
    pub may_have_debug_info: bool,
    /// Whether the output has typed pointers.
    pub typed_pointers: bool,
    /// Whether no pointee may be inferred for what other modules can see.
    pub uniform_pointers: bool,
    /// Whether the output is assembly. Some releases read in bitcode what their `llvm-as` has no way to take.
    pub is_text: bool,
    /// The ids that the user has given to `--allow`.
    pub allowed: Vec<String>,
    /// For the tests: whether what is never reported is, as rewritten.
    pub reports_encodings: bool,
    /// For `diff`: whether to lose what a newer LLVM loses as it loads the input.
    pub upgrades_like_llvm: bool,
    pub workers: Workers,
}

impl Conversion {
    /// Whether the target has a feature.
    #[inline]
    pub fn has(&self, feature: Feature) -> bool {
        self.release.has(feature)
    }

    #[inline]
    pub fn lacks(&self, feature: Feature) -> bool {
        self.release.lacks(feature)
    }

    /// Whether the source has a feature and the target does not.
    #[inline]
    pub fn loses(&self, feature: Feature) -> bool {
        self.source.has(feature) && self.lacks(feature)
    }

    /// Whether the target has a feature and the source does not.
    #[inline]
    pub fn gains(&self, feature: Feature) -> bool {
        self.source.lacks(feature) && self.has(feature)
    }

    /// Whether the source has what a release brought, and the target does not.
    pub fn loses_what_came_in(&self, release: Release) -> bool {
        self.predates(release) && release <= self.source
    }

    /// Whether the target is older than a release.
    pub fn predates(&self, release: Release) -> bool {
        self.release.base() < release
    }

    pub fn is_downgrade(&self) -> bool {
        self.predates(self.source)
    }

    /// A dialect counts as later than every release.
    pub fn is_upgrade(&self) -> bool {
        self.source < self.release
    }

    pub fn lacks_attribute(&self, kind: Attr) -> bool {
        !self.release.has_attribute(kind)
    }

    /// The release that debug nodes are fitted to. Those for a release up to 3.6 become tuples afterwards.
    #[inline]
    pub fn node_release(&self) -> Release {
        if self.has(Feature::DebugNodes) { self.release } else { Release::first_with_debug_nodes() }
    }

    pub fn allows(&self, id: &str) -> bool {
        self.allowed.iter().any(|own| own == id)
    }

    pub fn changes_release(&self) -> bool {
        self.source != self.release
    }
}
