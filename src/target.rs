//! What to convert to.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;
use crate::version::Release;

/// The first API level that ran bitcode, and those at which the dialect changed.
const RENDERSCRIPT_DIALECTS: [(u32, &str); 3] = [(11, "renderscript-11"), (14, "3.0"), (16, "3.1")];

/// An LLVM release, or a consumer that needs more than a release.
///
/// ```
/// use bcshift::Target;
/// assert_eq!("llvm-7".parse::<Target>()?.to_string(), "7");
/// assert_eq!("renderscript-19".parse::<Target>()?.release().to_string(), "3.1");
/// # Ok::<(), bcshift::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    /// May be a dialect.
    pub(crate) dialect: Release,
    pub(crate) consumer: Option<Consumer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Consumer {
    RenderScript { api: u32 },
}

impl Target {
    /// The release whose bitcode the target reads.
    pub fn release(&self) -> Release {
        self.dialect.base()
    }
}

impl From<Release> for Target {
    fn from(release: Release) -> Self {
        Self { dialect: release, consumer: None }
    }
}

impl FromStr for Target {
    type Err = Error;

    /// Takes whatever [`Release`] does, and `renderscript-API`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let lowered = text.trim().to_ascii_lowercase();
        let Some(level) = lowered.strip_prefix("renderscript") else { return text.parse::<Release>().map(Self::from) };
        let api = level.strip_prefix('-').and_then(|level| level.parse().ok()).unwrap_or(0);
        let dialect =
            RENDERSCRIPT_DIALECTS.iter().rfind(|(first, _)| *first <= api).and_then(|(_, name)| Release::named(name));
        let dialect = dialect.ok_or_else(|| {
            Error::usage(format_args!("{text:?} needs an API level of 11 or more, as in renderscript-19"))
        })?;
        Ok(Self { dialect, consumer: Some(Consumer::RenderScript { api }) })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.consumer {
            None => self.dialect.fmt(f),
            Some(Consumer::RenderScript { api }) => f.pad(&format!("renderscript-{api}")),
        }
    }
}
