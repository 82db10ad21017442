//! The architectures that a triple can name.

/// An architecture, under the name that `llvm::Triple` gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Arch {
    Nvptx,
    Nvptx64,
    X86,
    #[strum(serialize = "x86_64")]
    X86_64,
    Unknown,
}
