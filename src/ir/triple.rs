//! The few things that conversions need to know about a target triple.

use bstr::ByteSlice;

use crate::version::Arch;

#[derive(Clone, Copy)]
pub struct Triple<'a>(&'a [u8]);

impl<'a> Triple<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self(text)
    }

    pub fn arch(self) -> Arch {
        match self.architecture() {
            b"nvptx" => Arch::Nvptx,
            b"nvptx64" => Arch::Nvptx64,
            b"x86_64" => Arch::X86_64,
            b"i386" => Arch::X86,
            _ => Arch::Unknown,
        }
    }

    pub fn architecture(self) -> &'a [u8] {
        self.0.split_str("-").next().unwrap_or_default()
    }

    /// Whether the architecture starts with one of these.
    pub fn is_any(self, prefixes: &[&str]) -> bool {
        prefixes.iter().any(|prefix| self.0.starts_with(prefix.as_bytes()))
    }

    fn mentions(self, prefixes: &[&str]) -> bool {
        self.0.split_str("-").skip(1).any(|part| prefixes.iter().any(|prefix| part.starts_with(prefix.as_bytes())))
    }

    pub fn is_x86(self) -> bool {
        self.is_any(&["x86_64", "amd64", "i386", "i486", "i586", "i686"])
    }

    /// Whether code for it runs on an accelerator, with no C library to call.
    pub fn is_gpu(self) -> bool {
        self.is_any(&["nvptx", "ptx", "amdgcn", "r600", "spir", "air", "dxil"])
    }

    pub fn is_darwin(self) -> bool {
        self.mentions(&["darwin", "macos", "ios", "tvos", "watchos", "xros", "visionos", "bridgeos", "driverkit"])
    }

    pub fn is_mach_o(self) -> bool {
        self.0.ends_with(b"macho") || (self.is_darwin() && !self.0.ends_with(b"elf"))
    }

    pub fn is_windows(self) -> bool {
        self.mentions(&["windows", "win32", "mingw", "cygwin"])
    }

    pub fn is_elf(self) -> bool {
        !self.architecture().is_empty() && self.has_comdats() && !self.is_windows() && !self.is_any(&["wasm"])
    }

    pub fn has_comdats(self) -> bool {
        !self.is_mach_o() && !self.mentions(&["aix"]) && !self.is_any(&["dxil"])
    }
}
