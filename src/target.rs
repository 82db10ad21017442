//! What to convert to.

use std::fmt;
use std::str::FromStr;

use crate::container::wrapper::Wrapper;
use crate::error::{Error, Result};
use crate::ir::Header;
use crate::version::{Arch, Release};

include!(concat!(env!("OUT_DIR"), "/profiles.rs"));

/// What a consumer needs beyond a release, over a range of its versions: a row of versions/profiles/.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Profile {
    name: &'static str,
    pub consumer: Consumer,
    first_version: Version,
    first_capability: u32,
    release: &'static str,
    typed_pointers: bool,
    wrapper: Option<WrapperKind>,
    /// Empty if the consumer accepts any triple and datalayout.
    pub machines: &'static [Machine],
    accepts_no_triple: bool,
    /// The operands of `!nvvmir.version`.
    pub nvvm_ir_version: Option<[i64; 4]>,
    quirks: &'static [Quirk],
}

/// Major and minor.
type Version = (u32, u32);

/// A program that reads bitcode and is not LLVM as released.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Consumer {
    Nvvm,
    Spir,
    Metal,
    Dxil,
    Qir,
    RenderScript,
}

/// An architecture that a consumer accepts, and what a module for it has to say.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Machine {
    pub arch: Arch,
    /// `None` if the module keeps its own.
    pub triple: Option<&'static str>,
    pub datalayout: &'static str,
}

/// What sets some rows of a consumer apart from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Quirk {
    /// libNVVM reads bitcode that is newer than the compiler behind its reader.
    OldBackEnd,
    /// libNVVM cannot compile `llvm.canonicalize`.
    NoCanonicalize,
    /// libNVVM rejects some atomic instructions, and ignores the ordering and scope of the others.
    IgnoresAtomicOrderings,
    /// The driver mangles `const` and `volatile` before a pointer's address space, as Khronos's SPIR compiler did.
    /// PoCL and every later clang put them after it.
    QualifiersBeforeAddressSpace,
    /// Metal's loader itself, which takes a library, and not Apple's linker, which takes modules.
    LoadsLibraries,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum WrapperKind {
    Darwin,
    Android,
}

impl Profile {
    /// The machine that the module is for, if the consumer accepts it.
    pub fn machine_of(&self, module: &Header) -> Option<&'static Machine> {
        if module.triple.is_empty() && self.accepts_no_triple {
            return self.machines.first();
        }
        let arch = module.target().arch();
        self.machines.iter().find(|machine| machine.arch == arch)
    }
}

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
    pub(crate) profile: Option<&'static Profile>,
    /// The CUDA toolkit, the API level or the macOS, for the profiles that are named with one.
    version: Version,
    /// 75 for `compute_75`.
    pub(crate) capability: Option<u32>,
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
        if self.consumer() != Some(Consumer::Nvvm) {
            return Err(Error::usage(format_args!("only nvvm targets have an architecture, and {self} is not one")));
        }
        Self::of_profile("nvvm", self.version, Some(capability))
            .ok_or_else(|| Error::usage(format_args!("compute_{capability} needs nvvm-12.8 or later")))
    }

    /// An NVVM target whose libNVVM has said which release it reads: the newest dialect that is no newer.
    #[cfg(feature = "compile")]
    pub(crate) fn for_nvvm_that_reads(self, newest: Release) -> Result<Self> {
        let rows = PROFILES.iter().filter(|row| row.consumer == Consumer::Nvvm && row.first_version <= self.version);
        let dialects = rows.filter_map(|row| Some((Release::named(row.release).filter(|&own| own <= newest)?, row)));
        let unknown = || Error::usage(format_args!("no dialect of {self} is as old as LLVM {newest}"));
        let (dialect, profile) = dialects.max_by_key(|&(dialect, _)| dialect).ok_or_else(unknown)?;
        Ok(Self { dialect, profile: Some(profile), ..self })
    }

    pub(crate) fn nvvm_takes_debug_info(&self) -> bool {
        self.consumer() == Some(Consumer::Nvvm) && !self.has_quirk(Quirk::OldBackEnd)
    }

    /// The CUDA toolkit or the API level.
    pub(crate) fn version(&self) -> Version {
        self.version
    }

    pub(crate) fn consumer(&self) -> Option<Consumer> {
        self.profile.map(|profile| profile.consumer)
    }

    /// The oldest macOS that is to load the output, if the target names one.
    pub(crate) fn macos(&self) -> Option<Version> {
        (self.consumer() == Some(Consumer::Metal) && self.version != Version::default()).then_some(self.version)
    }

    /// The release that a target for Metal would have if it named this macOS.
    pub(crate) fn release_for_macos(&self, major: u32) -> Release {
        let named = self.profile.and_then(|profile| Self::of_profile(profile.name, (major, 0), None));
        named.map_or(self.dialect, |target| target.dialect)
    }

    pub(crate) fn has_quirk(&self, quirk: Quirk) -> bool {
        self.profile.is_some_and(|profile| profile.quirks.contains(&quirk))
    }

    /// The kind of pointer that the consumer insists on, if any.
    pub(crate) fn requires_typed(&self) -> Option<bool> {
        self.profile.map(|profile| profile.typed_pointers)
    }

    /// The wrapper for the output, given that of the input.
    pub(crate) fn wrapper(&self, module: &Header, earlier: Option<Wrapper>) -> Option<Wrapper> {
        let Some(profile) = self.profile else {
            let kept = earlier.filter(|earlier| matches!(earlier, Wrapper::Darwin { .. }));
            return kept.or(Wrapper::for_triple(module.target()));
        };
        match profile.wrapper? {
            WrapperKind::Darwin => Some(Wrapper::Darwin { cpu_type: u32::MAX }),
            WrapperKind::Android => {
                let (api_level, _) = self.version;
                Some(Wrapper::for_android(api_level, earlier))
            }
        }
    }

    /// Finds the row that holds for a version, among those for the newest generation of GPUs that is reached.
    fn of_profile(name: &str, version: Version, capability: Option<u32>) -> Option<Self> {
        let mut rows =
            PROFILES.iter().filter(|row| row.name == name && row.first_capability <= capability.unwrap_or(0));
        let generation = rows.clone().map(|row| row.first_capability).max()?;
        let profile = rows.rfind(|row| row.first_capability == generation && row.first_version <= version)?;
        Some(Self { dialect: Release::named(profile.release)?, profile: Some(profile), version, capability })
    }

    fn parse_nvvm(suffix: &str) -> Option<Self> {
        let mut numbers = suffix.strip_prefix('-')?.split('.').map(|number| number.parse().ok());
        let major = numbers.next()??;
        let minor = numbers.next().unwrap_or(Some(0))?;
        if numbers.any(|patch| patch.is_none()) {
            return None;
        }
        Self::of_profile("nvvm", (major, minor), None)
    }

    /// `version` is what follows `-macos`. Its parts have to fit the header of a library.
    fn parse_metal(name: &str, version: &str) -> Option<Self> {
        let mut numbers = version.trim_start_matches(['x', '-']).split('.').map(|number| number.parse::<u8>().ok());
        let major = numbers.next()?.filter(|&major| major >= 11)?;
        let minor = numbers.next().unwrap_or(Some(0))?;
        Self::of_profile(name, (major.into(), minor.into()), None).filter(|_| numbers.all(|patch| patch == Some(0)))
    }

    fn parse_renderscript(suffix: &str) -> Option<Self> {
        let api_level = suffix.strip_prefix('-')?.parse().ok()?;
        Self::of_profile("renderscript", (api_level, 0), None)
    }
}

impl From<Release> for Target {
    fn from(release: Release) -> Self {
        Self { dialect: release, profile: None, version: Version::default(), capability: None }
    }
}

impl FromStr for Release {
    type Err = Error;

    /// Takes `7`, `7.0`, `7.0.1`, `llvm-7` or `latest`.
    fn from_str(text: &str) -> Result<Self> {
        Self::spelled(text).ok_or_else(|| {
            let (oldest, latest) = (Self::OLDEST, Self::LATEST);
            Error::usage(format_args!(
                "{text:?} is no LLVM release from {oldest} to {latest}; `bcshift releases` lists the targets"
            ))
        })
    }
}

impl FromStr for Target {
    type Err = Error;

    /// Takes whatever [`Release`] does, `nvvm-VERSION`, `spir-1.2`, `spir-1.2-khronos`, `metal`, `metallib`, `dxil`,
    /// `qir-1` and `renderscript-API`. The two for Metal may name the oldest macOS, as in `metallib-macos14`.
    fn from_str(text: &str) -> Result<Self> {
        let lowered = text.trim().to_ascii_lowercase();
        let needs = |what: &str| Error::usage(format_args!("{text:?} needs {what}"));
        if let Some(suffix) = lowered.strip_prefix("nvvm") {
            Self::parse_nvvm(suffix).ok_or_else(|| needs("a CUDA version of 9.0 or more, as in nvvm-12.9"))
        } else if let Some(suffix) = lowered.strip_prefix("renderscript") {
            Self::parse_renderscript(suffix).ok_or_else(|| needs("an API level of 11 or more, as in renderscript-19"))
        } else if lowered.starts_with("metal") && lowered.contains('-') {
            let target = lowered.split_once("-macos").and_then(|(name, version)| Self::parse_metal(name, version));
            target.ok_or_else(|| needs("a macOS of 11 or more, as in metallib-macos14 or metal-macos15.2"))
        } else if let Some(target) = Self::of_profile(&lowered, Version::default(), None) {
            Ok(target)
        } else {
            text.parse::<Release>().map(Self::from)
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Profile { name, consumer, .. }) = self.profile else { return self.dialect.fmt(f) };
        let (major, minor) = self.version;
        match consumer {
            Consumer::Nvvm => f.pad(&format!("{name}-{major}.{minor}")),
            Consumer::RenderScript => f.pad(&format!("{name}-{major}")),
            Consumer::Metal if minor != 0 => f.pad(&format!("{name}-macos{major}.{minor}")),
            Consumer::Metal if major != 0 => f.pad(&format!("{name}-macos{major}")),
            Consumer::Spir | Consumer::Metal | Consumer::Dxil | Consumer::Qir => f.pad(name),
        }
    }
}

/// The number in `compute_100`, `sm_90a` or `75`.
pub fn compute_capability(text: &str) -> Result<u32, &'static str> {
    let number = text.strip_prefix("compute_").or(text.strip_prefix("sm_")).unwrap_or(text);
    number.strip_suffix(['a', 'f']).unwrap_or(number).parse().map_err(|_| "expected a name such as compute_100")
}
