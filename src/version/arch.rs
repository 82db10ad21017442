//! The architectures that a triple can name. The build script includes this file too, to check the names in versions/.

/// An architecture as `llvm::Triple::ArchType` has it, except that both byte orders share a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arch {
    AArch64,
    AArch64_32,
    /// Apple's GPUs, which only Metal's compiler knows.
    Air32,
    Air64,
    AmdGcn,
    /// Both the ARM and the Thumb instruction sets.
    Arm,
    Avr,
    Bpf,
    Dxil,
    Hexagon,
    LoongArch32,
    LoongArch64,
    Mips,
    Mips64,
    Nvptx,
    Nvptx64,
    PowerPc,
    PowerPc64,
    /// The back end that NVPTX replaced.
    Ptx,
    R600,
    RiscV32,
    RiscV64,
    Sparc,
    SparcV9,
    Spir,
    Spir64,
    SpirV,
    SpirV32,
    SpirV64,
    SystemZ,
    Ve,
    Wasm32,
    Wasm64,
    X86,
    X86_64,
    /// No triple, or an architecture that nothing here treats specially.
    Unknown,
}

/// Each architecture with its usual name, and then the others that `Triple::parseArch` takes. A `*` stands for any
/// sub-architecture, as in `armv7s` or `amdgpu9.42`. The first match wins.
pub const SPELLINGS: &[(Arch, &str, &[&str])] = &[
    (Arch::X86_64, "x86_64", &["amd64", "x86_64h", "x86_64_lfi"]),
    (Arch::X86, "i386", &["i486", "i586", "i686", "i786", "i886", "i986"]),
    (Arch::AArch64, "aarch64", &["aarch64_be", "aarch64_lfi", "arm64", "arm64e", "arm64ec"]),
    (Arch::AArch64_32, "aarch64_32", &["arm64_32"]),
    (Arch::Arm, "arm", &["armv*", "armeb*", "thumb*", "xscale", "xscaleeb"]),
    (Arch::Nvptx64, "nvptx64", &[]),
    (Arch::Nvptx, "nvptx", &[]),
    (Arch::AmdGcn, "amdgcn", &["amdgpu*"]),
    (Arch::Air32, "air32", &["air32_*"]),
    (Arch::Air64, "air64", &["air64_*"]),
    (Arch::Avr, "avr", &[]),
    (Arch::Bpf, "bpf", &["bpfeb", "bpfel", "bpf_be", "bpf_le"]),
    (Arch::Dxil, "dxil", &["dxilv*"]),
    (Arch::Hexagon, "hexagon", &[]),
    (Arch::LoongArch32, "loongarch32", &[]),
    (Arch::LoongArch64, "loongarch64", &[]),
    (Arch::Mips64, "mips64", &["mips64e*", "mips64r6*", "mipsisa64r6*", "mipsn32*"]),
    (Arch::Mips, "mips", &["mipseb", "mipsel", "mipsr6*", "mipsisa32r6*", "mipsallegrex*"]),
    (Arch::PowerPc64, "powerpc64", &["powerpc64le", "ppc64", "ppc64le", "ppu"]),
    (Arch::PowerPc, "powerpc", &["powerpcle", "powerpcspe", "ppc", "ppcle", "ppc32", "ppc32le"]),
    (Arch::Ptx, "ptx", &["ptx32", "ptx64"]),
    (Arch::R600, "r600", &[]),
    (Arch::RiscV32, "riscv32", &["riscv32be"]),
    (Arch::RiscV64, "riscv64", &["riscv64be"]),
    (Arch::Sparc, "sparc", &["sparcel"]),
    (Arch::SparcV9, "sparcv9", &["sparc64"]),
    (Arch::Spir, "spir", &[]),
    (Arch::Spir64, "spir64", &["spir64_*"]),
    (Arch::SpirV, "spirv", &["spirv1.*"]),
    (Arch::SpirV32, "spirv32", &["spirv32v*"]),
    (Arch::SpirV64, "spirv64", &["spirv64v*"]),
    (Arch::SystemZ, "s390x", &["systemz"]),
    (Arch::Ve, "ve", &[]),
    (Arch::Wasm32, "wasm32", &[]),
    (Arch::Wasm64, "wasm64", &[]),
];

impl Arch {
    /// The architecture that the first component of a triple names.
    pub fn parse(component: &[u8]) -> Self {
        let matches = |spelling: &&str| match spelling.strip_suffix('*') {
            Some(prefix) => component.starts_with(prefix.as_bytes()),
            None => component == spelling.as_bytes(),
        };
        let row = SPELLINGS.iter().find(|(_, name, aliases)| matches(name) || aliases.iter().any(matches));
        row.map_or(Self::Unknown, |&(arch, ..)| arch)
    }
}

impl std::fmt::Display for Arch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let row = SPELLINGS.iter().find(|(arch, ..)| arch == self);
        f.pad(row.map_or("unknown", |&(_, name, _)| name))
    }
}
