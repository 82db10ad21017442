//! Families of architectures, and the parts of a triple that follow the architecture.

use super::Arch;

impl Arch {
    pub const X86_FAMILY: &[Self] = &[Self::X86, Self::X86_64];
    pub const NVPTX: &[Self] = &[Self::Nvptx, Self::Nvptx64];
    pub const AMDGPU: &[Self] = &[Self::AmdGcn, Self::R600];
    pub const POWERPC: &[Self] = &[Self::PowerPc, Self::PowerPc64];

    /// The accelerators, which have no C library to call.
    pub const GPUS: &[Self] = &[
        Self::Nvptx,
        Self::Nvptx64,
        Self::Ptx,
        Self::AmdGcn,
        Self::R600,
        Self::Spir,
        Self::Spir64,
        Self::SpirV,
        Self::SpirV32,
        Self::SpirV64,
        Self::Air32,
        Self::Air64,
        Self::Dxil,
    ];
}

/// The operating systems that a conversion tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Os {
    Aix,
    /// Any of Apple's.
    Darwin,
    Linux,
    Uefi,
    /// MinGW and Cygwin too.
    Windows,
    Zos,
    Other,
}

impl Os {
    /// The system that a component of a triple names. A version may follow the name.
    pub fn parse(component: &[u8]) -> Option<Self> {
        const PREFIXES: &[(Os, &[&str])] = &[
            (Os::Linux, &["linux"]),
            (Os::Darwin, &["darwin", "macos", "ios", "tvos", "watchos", "xros", "visionos", "bridgeos", "driverkit"]),
            (Os::Windows, &["windows", "win32", "mingw", "cygwin"]),
            (Os::Aix, &["aix"]),
            (Os::Uefi, &["uefi"]),
            (Os::Zos, &["zos"]),
        ];
        let matches = |prefix: &&str| component.starts_with(prefix.as_bytes());
        PREFIXES.iter().find(|(_, prefixes)| prefixes.iter().any(matches)).map(|&(os, _)| os)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectFormat {
    Coff,
    DxContainer,
    Elf,
    Goff,
    MachO,
    Wasm,
    Xcoff,
    /// The module has no triple.
    Unknown,
}
