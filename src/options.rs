//! How to convert.

use crate::error::{Error, Result};
use crate::target::Target;
use crate::version::Feature;

/// The settings of a conversion. Start from [`Options::new`] and set the fields that differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What to convert to.
    pub target: Target,
    /// Which kind of pointer to write, for the releases that have both.
    pub pointers: Pointers,
    /// Refuse rather than drop a hint or keep an intrinsic that the target lacks.
    pub strict: bool,
    /// Whether a large module may use the threads of the current [rayon](https://docs.rs/rayon) pool.
    /// The output is the same either way.
    pub parallel: bool,
}

/// The kind of pointer in the output. Releases up to 14 have only typed ones, and those from 17 only opaque ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::EnumString, strum::Display, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Pointers {
    /// The target's own kind; for 15 and 16, the input's.
    #[default]
    Auto,
    /// Pointers that say what they point to.
    Typed,
    /// `ptr`.
    Opaque,
}

impl Options {
    /// The default settings for a target.
    pub fn new(target: impl Into<Target>) -> Self {
        Self { target: target.into(), pointers: Pointers::Auto, strict: false, parallel: true }
    }

    /// Fails with [`ErrorKind::Usage`](crate::ErrorKind::Usage) if the settings contradict each other.
    pub fn validate(&self) -> Result<()> {
        let needed =
            self.prefers_typed().map(|typed| if typed { Feature::TypedPointers } else { Feature::OpaquePointers });
        match needed.filter(|&feature| self.target.dialect.lacks(feature)) {
            Some(feature) => {
                Err(Error::usage(format_args!("LLVM {} has no {}", self.target.release(), feature.description())))
            }
            None => Ok(()),
        }
    }

    pub(crate) fn prefers_typed(&self) -> Option<bool> {
        (self.pointers != Pointers::Auto).then_some(self.pointers != Pointers::Opaque)
    }
}
