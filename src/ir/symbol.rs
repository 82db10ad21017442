//! How a global appears to the linker. The numbers are those of bitcode records.

use strum::FromRepr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromRepr)]
#[repr(u8)]
pub enum Visibility {
    #[default]
    Default,
    Hidden,
    Protected,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, FromRepr)]
#[repr(u8)]
pub enum DllStorage {
    #[default]
    None,
    Import,
    Export,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromRepr)]
#[repr(u8)]
pub enum ThreadLocalMode {
    /// The global is not thread-local.
    #[default]
    None,
    /// Plain `thread_local`.
    GeneralDynamic,
    LocalDynamic,
    InitialExec,
    LocalExec,
}

/// Where the address of a global is not significant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromRepr)]
#[repr(u8)]
pub enum UnnamedAddr {
    #[default]
    None,
    /// `unnamed_addr`.
    Global,
    /// `local_unnamed_addr`.
    Local,
}

/// How the linker chooses among comdats of one name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromRepr)]
#[repr(u8)]
pub enum ComdatSelection {
    /// A number that no LLVM writes, and that its readers take for `any`.
    #[default]
    Unspecified,
    Any,
    ExactMatch,
    Largest,
    NoDeduplicate,
    SameSize,
}

macro_rules! record_numbers {
    ($($name:ident),*) => {$(
        impl From<$name> for u64 {
            #[inline]
            fn from(variant: $name) -> Self {
                variant as Self
            }
        }
    )*};
}

record_numbers!(Visibility, DllStorage, ThreadLocalMode, UnnamedAddr, ComdatSelection);
