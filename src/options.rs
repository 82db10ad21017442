//! How to convert.

use crate::convert::Bitcode;
use crate::error::{Error, Result};
use crate::passes::pointers::Reference;
use crate::target::Target;
use crate::version::{Feature, Release};

/// The settings of a conversion. Start from [`Options::new`] and set the fields that differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What to convert to.
    pub target: Target,
    /// The release that an input of assembly text was written for. Without it, the newest whose syntax fits the text.
    /// Bitcode shows its own.
    pub from: Option<Release>,
    /// Write assembly text in the target's syntax, rather than bitcode.
    pub text: bool,
    /// Which kind of pointer to write, for the releases that have both.
    pub pointers: Pointers,
    /// Refuse rather than drop a hint or keep an intrinsic that the target lacks.
    pub strict: bool,
    /// Whether a large module may use the threads of the current [rayon](https://docs.rs/rayon) pool.
    /// The output is the same either way.
    pub parallel: bool,
    /// If there are any, only the definitions of these names and what they reach are kept.
    pub keep: Vec<String>,
    pub(crate) reference: Option<Reference>,
    /// For the fuzzers: legalize the input as if this release had written it.
    #[doc(hidden)]
    pub assumed_source: Option<Release>,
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
    /// Typed pointers, with nothing inferred for what other modules can see, so that modules converted apart agree.
    Uniform,
}

impl Options {
    /// The default settings for a target.
    pub fn new(target: impl Into<Target>) -> Self {
        Self {
            target: target.into(),
            from: None,
            text: false,
            pointers: Pointers::Auto,
            strict: false,
            parallel: true,
            keep: Vec::new(),
            reference: None,
            assumed_source: None,
        }
    }

    /// Takes pointee types from bitcode or assembly with typed pointers, for the functions, variables and structs that
    /// it shares by name with the input. Fails if it cannot be read or has opaque pointers.
    pub fn take_types_from(&mut self, bitcode: &[u8]) -> Result<()> {
        let module = Bitcode::read(bitcode, None, self.parallel)?.modules.swap_remove(0);
        if !module.typed_pointers {
            return Err(Error::usage(format_args!("it has opaque pointers, and so no pointee types to give")));
        }
        self.reference = Some(Reference::new(module, bitcode));
        Ok(())
    }

    /// Fails with [`ErrorKind::Usage`](crate::ErrorKind::Usage) if the settings contradict each other.
    pub fn validate(&self) -> Result<()> {
        if let Some(typed) = self.target.requires_typed().filter(|&typed| self.prefers_typed() == Some(!typed)) {
            let kind = if typed { "typed" } else { "opaque" };
            return Err(Error::usage(format_args!("{} takes only {kind} pointers", self.target)));
        }
        let needed =
            self.prefers_typed().map(|typed| if typed { Feature::TypedPointers } else { Feature::OpaquePointers });
        match needed.filter(|&feature| self.target.dialect.lacks(feature)) {
            Some(feature) => {
                Err(Error::usage(format_args!("LLVM {} has no {}", self.target.release(), feature.description())))
            }
            None => Ok(()),
        }
    }

    /// Adds names to [`Self::keep`] as people write them, perhaps with spaces around or with the `@` of assembly.
    pub(crate) fn keep_listed<'n>(&mut self, names: impl Iterator<Item = &'n str>) -> Result<()> {
        for name in names.map(str::trim) {
            if name.is_empty() {
                return Err(Error::usage("the list of symbols to keep has an empty name"));
            }
            self.keep.push(name.strip_prefix('@').unwrap_or(name).into());
        }
        Ok(())
    }

    pub(crate) fn prefers_typed(&self) -> Option<bool> {
        match self.pointers {
            Pointers::Auto => self.target.requires_typed(),
            Pointers::Typed | Pointers::Uniform => Some(true),
            Pointers::Opaque => Some(false),
        }
    }
}
