//! What to convert to.

use std::fmt;
use std::str::FromStr;

use crate::container::wrapper::Wrapper;
use crate::error::{Error, Result};
use crate::ir::Header;
use crate::version::Release;

/// The first API level that ran bitcode, and those at which the dialect changed.
const RENDERSCRIPT_DIALECTS: [(u32, &str); 3] = [(11, "renderscript-11"), (14, "3.0"), (16, "3.1")];

/// The first CUDA toolkit whose libNVVM reads each release, for GPUs before Blackwell and from it on.
const NVVM_DIALECTS: [((u32, u32), &str); 2] = [((9, 0), "3.8"), ((11, 2), "7")];
const BLACKWELL_DIALECTS: [((u32, u32), &str); 3] = [((12, 8), "18"), ((13, 0), "20"), ((13, 5), "21")];
const BLACKWELL: u32 = 100;

/// The consumers that come in one version, with their names and releases.
const FIXED_PROFILES: [(Consumer, &str, &str); 4] = [
    (Consumer::Spir { original_qualifiers: false }, "spir-1.2", "3.2"),
    (Consumer::Spir { original_qualifiers: true }, "spir-1.2-khronos", "3.2"),
    (Consumer::Metal, "metal", "14"),
    (Consumer::Qir, "qir-1", "14"),
];

/// An LLVM release, or a consumer that needs more than a release.
///
/// ```
/// use bcshift::Target;
/// assert_eq!("llvm-7".parse::<Target>()?.to_string(), "7");
/// assert_eq!("nvvm-12.9".parse::<Target>()?.release().to_string(), "7");
/// assert_eq!("renderscript-19".parse::<Target>()?.release().to_string(), "3.1");
/// # Ok::<(), bcshift::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    /// May be a dialect.
    pub(crate) dialect: Release,
    pub(crate) consumer: Option<Consumer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Consumer {
    Nvvm(Cuda),
    /// Drivers disagree on the order of a pointer's qualifiers in a mangled name.
    Spir {
        original_qualifiers: bool,
    },
    Metal,
    Qir,
    RenderScript {
        api: u32,
    },
}

/// A CUDA toolkit, and the GPU that it will compile for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cuda {
    /// Major and minor.
    pub version: (u32, u32),
    /// 75 for `compute_75`.
    pub capability: Option<u32>,
}

impl Target {
    /// The release whose bitcode the target reads.
    pub fn release(&self) -> Release {
        self.dialect.base()
    }

    /// An NVVM target for one GPU architecture: 75 for `compute_75`. From 100 on, libNVVM reads another release.
    ///
    /// Fails if the target is not NVVM, or if its toolkit predates that release.
    ///
    /// ```
    /// let blackwell = "nvvm-12.9".parse::<bcshift::Target>()?.with_compute_capability(100)?;
    /// assert_eq!(blackwell.release().to_string(), "18");
    /// # Ok::<(), bcshift::Error>(())
    /// ```
    pub fn with_compute_capability(self, capability: u32) -> Result<Self> {
        let Some(Consumer::Nvvm(cuda)) = self.consumer else {
            return Err(Error::usage(format_args!("only nvvm targets have an architecture, and {self} is not one")));
        };
        Self::nvvm(Cuda { capability: Some(capability), ..cuda })
            .ok_or_else(|| Error::usage(format_args!("compute_{capability} needs nvvm-12.8 or later")))
    }

    /// The kind of pointer that the consumer insists on, if any.
    pub(crate) fn requires_typed(&self) -> Option<bool> {
        self.consumer.map(|consumer| !matches!(consumer, Consumer::Nvvm(cuda) if cuda.capability >= Some(BLACKWELL)))
    }

    /// The triple that the consumer gives every module, if there is only one.
    pub(crate) fn triple(&self) -> Option<&'static str> {
        matches!(self.consumer, Some(Consumer::Nvvm(_))).then_some("nvptx64-nvidia-cuda")
    }

    /// The wrapper for the output, given that of the input.
    pub(crate) fn wrapper(&self, module: &Header, earlier: Option<Wrapper>) -> Option<Wrapper> {
        match self.consumer {
            Some(Consumer::RenderScript { api }) => Some(Wrapper::for_android(api, earlier)),
            Some(Consumer::Metal) => Some(Wrapper::Darwin { cpu_type: u32::MAX }),
            Some(Consumer::Nvvm(_) | Consumer::Spir { .. } | Consumer::Qir) => None,
            None => {
                earlier.filter(|kept| matches!(kept, Wrapper::Darwin { .. })).or(Wrapper::for_triple(module.target()))
            }
        }
    }

    fn nvvm(cuda: Cuda) -> Option<Self> {
        let dialects = if cuda.capability >= Some(BLACKWELL) { &BLACKWELL_DIALECTS[..] } else { &NVVM_DIALECTS };
        Self::of(Consumer::Nvvm(cuda), dialects, cuda.version)
    }

    /// A consumer at one version, given the versions at which its dialect changed.
    fn of<V: Ord>(consumer: Consumer, dialects: &[(V, &str)], version: V) -> Option<Self> {
        let (_, name) = dialects.iter().rfind(|(first, _)| *first <= version)?;
        Some(Self { dialect: Release::named(name)?, consumer: Some(consumer) })
    }

    fn parse_nvvm(version: &str) -> Option<Self> {
        let mut numbers = version.strip_prefix('-')?.split('.').map(|number| number.parse().ok());
        let version = (numbers.next()??, numbers.next().unwrap_or(Some(0))?);
        Self::nvvm(Cuda { version, capability: None }).filter(|_| numbers.all(|patch| patch.is_some()))
    }

    fn parse_renderscript(level: &str) -> Option<Self> {
        let api = level.strip_prefix('-')?.parse().ok()?;
        Self::of(Consumer::RenderScript { api }, &RENDERSCRIPT_DIALECTS, api)
    }
}

impl From<Release> for Target {
    fn from(release: Release) -> Self {
        Self { dialect: release, consumer: None }
    }
}

impl FromStr for Target {
    type Err = Error;

    /// Takes whatever [`Release`] does, `nvvm-VERSION`, `spir-1.2`, `spir-1.2-khronos`, `metal`, `qir-1` and
    /// `renderscript-API`.
    fn from_str(text: &str) -> Result<Self> {
        let lowered = text.trim().to_ascii_lowercase();
        let needs = |what: &str| Error::usage(format_args!("{text:?} needs {what}"));
        if let Some(version) = lowered.strip_prefix("nvvm") {
            Self::parse_nvvm(version).ok_or_else(|| needs("a CUDA version of 9.0 or more, as in nvvm-12.9"))
        } else if let Some(level) = lowered.strip_prefix("renderscript") {
            Self::parse_renderscript(level).ok_or_else(|| needs("an API level of 11 or more, as in renderscript-19"))
        } else if let Some(&(consumer, _, release)) = FIXED_PROFILES.iter().find(|(_, name, _)| *name == lowered) {
            Ok(Self { dialect: release.parse()?, consumer: Some(consumer) })
        } else {
            text.parse::<Release>().map(Self::from)
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.consumer {
            Some(Consumer::Nvvm(Cuda { version: (major, minor), .. })) => f.pad(&format!("nvvm-{major}.{minor}")),
            Some(Consumer::RenderScript { api }) => f.pad(&format!("renderscript-{api}")),
            other => match FIXED_PROFILES.iter().find(|(consumer, ..)| Some(*consumer) == other) {
                Some((_, name, _)) => f.pad(name),
                None => self.dialect.fmt(f),
            },
        }
    }
}

/// The number in `compute_100`, `sm_90a` or `75`.
pub fn compute_capability(text: &str) -> Result<u32, &'static str> {
    let number = text.strip_prefix("compute_").or(text.strip_prefix("sm_")).unwrap_or(text);
    number.strip_suffix(['a', 'f']).unwrap_or(number).parse().map_err(|_| "expected a name such as compute_100")
}
