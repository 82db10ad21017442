//! How a summary is spelled in records.

/// Record codes.
pub mod record {
    pub const FUNCTION: u32 = 1;
    pub const FUNCTION_WITH_HOTNESS: u32 = 2;
    pub const VARIABLE: u32 = 3;
    pub const ALIAS: u32 = 7;
    pub const VERSION: u32 = 10;
    /// The five from here on describe the function whose record is next.
    pub const TYPE_TESTS: u32 = 11;
    pub const ASSUMED_CONSTANT_CALL: u32 = 14;
    pub const CHECKED_CONSTANT_CALL: u32 = 15;
    pub const CALL_TARGET: u32 = 16;
    pub const FUNCTION_WITH_FREQUENCIES: u32 = 19;
    pub const FLAGS: u32 = 20;
    pub const COMPATIBLE_TABLES: u32 = 22;
    pub const VIRTUAL_TABLE: u32 = 23;
    pub const BLOCK_COUNT: u32 = 24;
    pub const PARAMETER_ACCESSES: u32 = 25;
    pub const MEMORY_PROFILE_CALL: u32 = 26;
    pub const MEMORY_PROFILE_ALLOCATION: u32 = 27;
}

/// The version that brought each field.
pub mod since {
    pub const FUNCTION_FLAGS: u64 = 4;
    /// With the flags of variables, and the flag for `noinline`.
    pub const READ_ONLY_REFERENCES: u64 = 5;
    pub const FLAGS: u64 = 6;
    /// With the records of virtual tables.
    pub const WRITE_ONLY_REFERENCES: u64 = 7;
    /// With the flags that say that a variable is constant, and who can derive from its class.
    pub const BLOCK_COUNT: u64 = 9;
    pub const HIDING_OF_LOCALLY_UNNAMED: u64 = 10;
}

/// The bits of a call's second operand that say how hot it is.
pub const HOTNESS_MASK: u64 = 7;

/// Among the flags of a summary: whatever has type metadata is in a second module, for ordinary LTO.
pub const SPLIT_UNIT: u64 = 1 << 3;
/// Among the flags of a summary: the module suits both ThinLTO and ordinary link-time optimization.
pub const UNIFIED_LTO: u64 = 1 << 9;

bitflags::bitflags! {
    /// A reader ignores those that came after it.
    #[derive(Clone, Copy, Default)]
    pub struct FunctionFlags: u64 {
        const READS_NOTHING = 1;
        const ONLY_READS = 1 << 1;
        const NO_RECURSE = 1 << 2;
        const UNALIASED_RESULT = 1 << 3;
        const NO_INLINE = 1 << 4;
        const ALWAYS_INLINE = 1 << 5;
        const NO_UNWIND = 1 << 6;
        const MAY_THROW = 1 << 7;
        const HAS_UNKNOWN_CALL = 1 << 8;
        const IS_UNREACHABLE = 1 << 9;
    }
}
