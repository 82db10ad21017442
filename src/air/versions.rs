//! Which versions of AIR, of the Metal language and of the library format go with which operating system.

use bstr::{BString, ByteSlice};

use crate::ir::{Build, Header};

/// Major and minor.
pub type Version = (u32, u32);

/// What Apple's compiler writes for the operating systems of one year.
pub struct Generation {
    pub macos: u32,
    /// Also that of tvOS.
    ios: u32,
    pub air: Version,
    pub language: Version,
    pub library_format: [u16; 3],
}

const GENERATIONS: [Generation; 7] = [
    Generation { macos: 11, ios: 14, air: (2, 3), language: (2, 3), library_format: [1, 2, 5] },
    Generation { macos: 12, ios: 15, air: (2, 4), language: (2, 4), library_format: [1, 2, 6] },
    Generation { macos: 13, ios: 16, air: (2, 5), language: (3, 0), library_format: [1, 2, 7] },
    Generation { macos: 14, ios: 17, air: (2, 6), language: (3, 1), library_format: [1, 2, 7] },
    Generation { macos: 15, ios: 18, air: (2, 7), language: (3, 2), library_format: [1, 2, 8] },
    Generation { macos: 26, ios: 26, air: (2, 8), language: (4, 0), library_format: [1, 2, 9] },
    Generation { macos: 27, ios: 27, air: (2, 9), language: (4, 1), library_format: [1, 2, 9] },
];

/// For a module that says nothing: the first whose libraries hold LLVM 14's bitcode.
const DEFAULT: &Generation = &GENERATIONS[3];

impl Generation {
    pub const OLDEST: &Self = &GENERATIONS[0];

    /// The first that has the versions, or the last.
    fn first_with(air: Option<Version>, language: Option<Version>) -> &'static Self {
        let has_both = |own: &&Self| Some(own.air) >= air && Some(own.language) >= language;
        GENERATIONS.iter().find(has_both).unwrap_or(&GENERATIONS[GENERATIONS.len() - 1])
    }
}

/// With the numbers that Mach-O and a library's header give them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    MacOs = 1,
    Ios = 2,
    TvOs = 3,
    Catalyst = 6,
    IosSimulator = 7,
    TvOsSimulator = 8,
}

impl Platform {
    fn of(system: &[u8], environment: &[u8]) -> Option<Self> {
        Some(match (system, environment) {
            (b"macosx" | b"macos" | b"unknown" | b"", b"") => Self::MacOs,
            (b"ios", b"") => Self::Ios,
            (b"tvos", b"") => Self::TvOs,
            (b"ios", b"macabi") => Self::Catalyst,
            (b"ios", b"simulator") => Self::IosSimulator,
            (b"tvos", b"simulator") => Self::TvOsSimulator,
            _ => return None,
        })
    }

    fn major_in(self, generation: &Generation) -> u32 {
        if self == Self::MacOs { generation.macos } else { generation.ios }
    }
}

/// What a module is for. What it does not state follows from what it does.
#[derive(Clone)]
pub struct Versions {
    /// `None` for one whose version numbers are not known here.
    pub platform: Option<Platform>,
    /// The oldest version of the platform that is to load the module.
    pub os: Version,
    /// What that version has.
    pub generation: &'static Generation,
    pub air: Version,
    pub language: Version,
    /// With that version in it.
    pub triple: BString,
}

impl Versions {
    /// `macos` is the version that the user has named.
    pub fn of(module: &Header, macos: Option<Version>) -> Self {
        let mut components = module.triple.splitn_str(4, "-");
        let [arch, _, os, environment] = std::array::from_fn(|_| components.next().unwrap_or_default());
        let (system, numbers) = os.split_at(os.iter().position(u8::is_ascii_digit).unwrap_or(os.len()));
        let platform = Platform::of(system, environment);
        let own_os = parse_version(numbers).filter(|&(major, _)| major != 0);
        let air = stated_version(module, "air.version").or_else(|| version_in_arch(arch));
        let language = stated_version(module, "air.language_version");

        let least = air.or(language).map(|_| Generation::first_with(air, language));
        let os = macos.or(own_os);
        let generation = match platform.zip(os) {
            Some((platform, (major, _))) => {
                GENERATIONS.iter().rfind(|own| platform.major_in(own) <= major).unwrap_or(Generation::OLDEST)
            }
            None => least.unwrap_or(DEFAULT),
        };
        let os = os.or(platform.map(|platform| (platform.major_in(generation), 0))).unwrap_or_default();
        let triple = match platform.filter(|_| own_os != Some(os)) {
            Some(platform) => {
                let system = if platform == Platform::MacOs { b"macosx" } else { system };
                let version = format!("{}.{}.0{}", os.0, os.1, if environment.is_empty() { "" } else { "-" });
                [arch, b"-apple-", system, version.as_bytes(), environment].concat().into()
            }
            None => module.triple.clone(),
        };
        let air = air.unwrap_or(least.map_or(generation.air, |least| least.air.max(generation.air)));
        // Before the table begins, the language and AIR had the same number.
        let language =
            language.unwrap_or(GENERATIONS.iter().rfind(|own| own.air <= air).map_or(air, |own| own.language));
        Self { platform, os, generation, air, language, triple }
    }
}

/// From `!{i32 2, i32 6, i32 0}` or `!{!"Metal", i32 3, i32 1, i32 0}`.
pub fn stated_version(module: &Header, list: &str) -> Option<Version> {
    let scope = module.scope();
    let fields = scope.tuple(*module.named_list(list).first()?);
    let mut numbers = fields.iter().filter_map(|&field| u16::try_from(scope.wrapped_unsigned(field)?).ok());
    Some((numbers.next()?.into(), numbers.next()?.into()))
}

/// From `air64_v26`.
fn version_in_arch(arch: &[u8]) -> Option<Version> {
    let number: u8 = arch.strip_prefix(b"air64_v")?.to_str().ok()?.parse().ok()?;
    Some(((number / 10).into(), (number % 10).into()))
}

/// From `14`, `14.2` or `14.2.1`. The parts fit the header of a library.
fn parse_version(text: &[u8]) -> Option<Version> {
    let mut numbers = text.to_str().ok()?.split('.').map(|number| number.parse::<u8>().ok());
    Some((numbers.next()??.into(), numbers.next().unwrap_or(Some(0))?.into()))
}
