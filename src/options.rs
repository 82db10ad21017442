//! How to convert.

use crate::driver::Treatment;
use crate::error::{Error, Result};
use crate::passes::pointers::Reference;
use crate::report::{Finding, Outcome};
use crate::rules;
use crate::target::{Consumer, Quirk, Target};
use crate::version::{Feature, Release};

/// Below this size the bodies of a module fit in a cache anyway, and the output does without blanks.
const STREAMS_FROM_BYTES: usize = 1 << 20;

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
    /// The [ids](Finding::id) of rules whose findings are refusals, though they are none by default.
    pub deny: Vec<String>,
    /// The ids of rules whose loss is accepted, though it is refused by default. [`Finding::if_allowed`] says which
    /// can be, and what the output then is.
    pub allow: Vec<String>,
    /// Whether a large module may use the threads of the current [rayon](https://docs.rs/rayon) pool.
    /// The output is the same either way.
    pub parallel: bool,
    /// If there are any, only the definitions of these names and what they reach are kept.
    pub keep: Vec<String>,
    /// Whether bitcode gets the wrapper of Darwin or of Android, where its target has one.
    pub wrapper: bool,
    pub(crate) reference: Option<Reference>,
    /// For `diff`: leave out the rules that keep a meaning which LLVM's own upgrade changes.
    pub(crate) upgrades_like_llvm: bool,
    pub(crate) container: Option<DriverFile>,
    /// For the fuzzers: legalize the input as if this release had written it.
    #[doc(hidden)]
    pub assumed_source: Option<Release>,
    /// For the tests: also report what only changes its spelling.
    #[doc(hidden)]
    pub reports_encodings: bool,
    /// For the tests and the fuzzers: the size from which a module is streamed.
    #[doc(hidden)]
    pub streams_from_bytes: usize,
}

/// A DirectX container or a Metal library that has been read without an error.
#[derive(Clone)]
pub(crate) struct DriverFile {
    pub bytes: std::sync::Arc<[u8]>,
    /// It tells two of them apart in the digest of the settings that `--resume` compares.
    pub hash: [u8; 16],
    /// The module of a DirectX container.
    pub shader: Option<rules::Predecessor>,
}

impl std::fmt::Debug for DriverFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("DriverFile").field(&self.hash).finish()
    }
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
            deny: Vec::new(),
            allow: Vec::new(),
            parallel: true,
            keep: Vec::new(),
            wrapper: true,
            reference: None,
            upgrades_like_llvm: false,
            container: None,
            assumed_source: None,
            reports_encodings: false,
            streams_from_bytes: STREAMS_FROM_BYTES,
        }
    }

    /// Fails with [`ErrorKind::Usage`](crate::ErrorKind::Usage) if the settings contradict each other.
    pub fn validate(&self) -> Result<()> {
        self.validate_ids()?;
        self.validate_container()?;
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

    fn validate_container(&self) -> Result<()> {
        let Some(container) = &self.container else { return Ok(()) };
        let (what, name, fits) = match container.shader {
            Some(_) => ("a DirectX container", "dxil", self.target.consumer() == Some(Consumer::Dxil)),
            None => ("a Metal library", "metallib", self.target.has_quirk(Quirk::LoadsLibraries)),
        };
        match (fits, self.text) {
            (false, _) => Err(Error::usage(format_args!("{what} is for the target {name}, not for {}", self.target))),
            (_, true) => Err(Error::usage(format_args!("{what} cannot hold assembly text"))),
            _ => Ok(()),
        }
    }

    fn validate_ids(&self) -> Result<()> {
        for id in &self.deny {
            if rules::named(id)?.treatment == Treatment::Encoded {
                return Err(Error::usage(format_args!(
                    "{id} loses nothing and is never reported, so it cannot be denied"
                )));
            }
        }
        for id in &self.allow {
            if !matches!(rules::named(id)?.treatment, Treatment::RefusedUnlessAllowed(_) | Treatment::OnRequest(_)) {
                return Err(Error::usage(format_args!(
                    "{id} cannot be allowed; `bcshift explain` marks the rules that can"
                )));
            }
            if self.deny.contains(id) {
                return Err(Error::usage(format_args!("{id} is both allowed and denied")));
            }
        }
        Ok(())
    }

    /// Whether these settings make a refusal of a finding that is none by default.
    pub(crate) fn refuses(&self, finding: &Finding) -> bool {
        let is_loss = finding.outcome != Outcome::Rewritten && !self.allow.contains(&finding.id);
        self.strict && is_loss || self.deny.contains(&finding.id)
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
