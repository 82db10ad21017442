//! The few things that conversions need to know about a target triple.

use bstr::ByteSlice;

use crate::version::{Arch, ObjectFormat, Os};

#[derive(Clone, Copy)]
pub struct Triple {
    arch: Arch,
    os: Os,
    object_format: ObjectFormat,
    is_arm64ec: bool,
    is_gnu: bool,
}

impl Triple {
    /// The system may be in any component, since a triple in a module need not be normalized.
    pub fn new(text: &[u8]) -> Self {
        let mut components = text.split_str("-");
        let first = components.next().unwrap_or_default();
        let arch = Arch::parse(first);
        let os = components.find_map(Os::parse).unwrap_or(Os::Other);
        let object_format = match (arch, os) {
            _ if text.ends_with(b"macho") => ObjectFormat::MachO,
            (_, Os::Darwin | Os::Windows) if text.ends_with(b"elf") => ObjectFormat::Elf,
            (_, Os::Darwin) => ObjectFormat::MachO,
            (_, Os::Aix) => ObjectFormat::Xcoff,
            (Arch::Dxil, _) => ObjectFormat::DxContainer,
            (_, Os::Windows | Os::Uefi) => ObjectFormat::Coff,
            (_, Os::Zos) => ObjectFormat::Goff,
            (Arch::Wasm32 | Arch::Wasm64, _) => ObjectFormat::Wasm,
            _ if first.is_empty() => ObjectFormat::Unknown,
            _ => ObjectFormat::Elf,
        };
        let is_gnu =
            text.split_str("-").any(|own| ["gnu", "mingw", "cyg"].iter().any(|start| own.starts_with_str(start)));
        Self { arch, os, object_format, is_arm64ec: first == b"arm64ec", is_gnu }
    }

    pub fn arch(self) -> Arch {
        self.arch
    }

    pub fn os(self) -> Os {
        self.os
    }

    pub fn object_format(self) -> ObjectFormat {
        self.object_format
    }

    pub fn is_x86(self) -> bool {
        Arch::X86_FAMILY.contains(&self.arch)
    }

    /// Whether it is the ABI of Windows on AArch64 that links with x86-64 code.
    pub fn is_arm64ec(self) -> bool {
        self.is_arm64ec
    }

    /// Whether code for it runs on an accelerator, with no C library to call.
    pub fn is_gpu(self) -> bool {
        Arch::GPUS.contains(&self.arch)
    }

    /// Whether its C library is glibc, or on Windows that of MinGW or Cygwin.
    pub fn is_gnu(self) -> bool {
        self.is_gnu
    }

    pub fn is_darwin(self) -> bool {
        self.os() == Os::Darwin
    }

    pub fn is_windows(self) -> bool {
        self.os() == Os::Windows
    }

    pub fn is_mach_o(self) -> bool {
        self.object_format() == ObjectFormat::MachO
    }

    pub fn is_elf(self) -> bool {
        self.object_format() == ObjectFormat::Elf
    }

    pub fn has_comdats(self) -> bool {
        !matches!(self.object_format(), ObjectFormat::MachO | ObjectFormat::Xcoff | ObjectFormat::DxContainer)
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("amd64-unknown-openbsd7.4", Arch::X86_64, Os::Other, ObjectFormat::Elf)]
    #[case("x86_64-linux-gnu", Arch::X86_64, Os::Linux, ObjectFormat::Elf)]
    #[case("i686-w64-mingw32", Arch::X86, Os::Windows, ObjectFormat::Coff)]
    #[case("x86_64-pc-windows-elf", Arch::X86_64, Os::Windows, ObjectFormat::Elf)]
    #[case("arm64e-apple-ios17.0.0", Arch::AArch64, Os::Darwin, ObjectFormat::MachO)]
    #[case("arm64_32-apple-watchos", Arch::AArch64_32, Os::Darwin, ObjectFormat::MachO)]
    #[case("thumbv7em-none-unknown-macho", Arch::Arm, Os::Other, ObjectFormat::MachO)]
    #[case("ppc64le-unknown-linux", Arch::PowerPc64, Os::Linux, ObjectFormat::Elf)]
    #[case("powerpc-ibm-aix7.2", Arch::PowerPc, Os::Aix, ObjectFormat::Xcoff)]
    #[case("mips64el-unknown-linux", Arch::Mips64, Os::Linux, ObjectFormat::Elf)]
    #[case("amdgpu9.42-amd-amdhsa", Arch::AmdGcn, Os::Other, ObjectFormat::Elf)]
    #[case("air64_v26-apple-macosx14.0.0", Arch::Air64, Os::Darwin, ObjectFormat::MachO)]
    #[case("wasm32-wasi", Arch::Wasm32, Os::Other, ObjectFormat::Wasm)]
    #[case("msp430", Arch::Unknown, Os::Other, ObjectFormat::Elf)]
    #[case("", Arch::Unknown, Os::Other, ObjectFormat::Unknown)]
    fn a_triple_is_parsed_with_its_aliases(
        #[case] text: &str,
        #[case] arch: Arch,
        #[case] os: Os,
        #[case] object_format: ObjectFormat,
    ) {
        let triple = Triple::new(text.as_bytes());
        assert_eq!((triple.arch(), triple.os(), triple.object_format()), (arch, os, object_format));
    }
}
