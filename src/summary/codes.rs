//! How a summary is spelled in records.

use crate::version::{Keywords, keywords};

/// Record codes.
pub mod record {
    pub const FUNCTION: u32 = 1;
    pub const FUNCTION_WITH_HOTNESS: u32 = 2;
    pub const VARIABLE: u32 = 3;
    pub const INDEXED_FUNCTION: u32 = 4;
    pub const INDEXED_FUNCTION_WITH_HOTNESS: u32 = 5;
    pub const INDEXED_VARIABLE: u32 = 6;
    pub const ALIAS: u32 = 7;
    pub const INDEXED_ALIAS: u32 = 8;
    /// The hash of a local symbol's bare name, by which a sampled profile knows the target of a call.
    pub const ORIGINAL_NAME: u32 = 9;
    pub const VERSION: u32 = 10;
    /// The five from here on describe the function whose record is next.
    pub const TYPE_TESTS: u32 = 11;
    pub const ASSUMED_CONSTANT_CALL: u32 = 14;
    pub const CHECKED_CONSTANT_CALL: u32 = 15;
    /// Gives an id to a symbol. In a module's summary, that is the profiled target of a call.
    pub const GUID: u32 = 16;
    pub const CFI_DEFINITIONS: u32 = 17;
    pub const CFI_DECLARATIONS: u32 = 18;
    pub const FUNCTION_WITH_FREQUENCIES: u32 = 19;
    pub const FLAGS: u32 = 20;
    pub const TYPE_RESOLUTION: u32 = 21;
    pub const COMPATIBLE_TABLES: u32 = 22;
    pub const VIRTUAL_TABLE: u32 = 23;
    pub const BLOCK_COUNT: u32 = 24;
    pub const PARAMETER_ACCESSES: u32 = 25;
    pub const MEMORY_PROFILE_CALL: u32 = 26;
    pub const MEMORY_PROFILE_ALLOCATION: u32 = 27;
    pub const CLONED_CALL: u32 = 28;
    pub const CLONED_ALLOCATION: u32 = 29;
}

/// The codes of the block that lists the modules of an index.
pub mod path_record {
    pub const ENTRY: u32 = 1;
    pub const HASH: u32 = 2;
}

/// The version that brought each field.
pub mod since {
    pub const FUNCTION_FLAGS: u64 = 4;
    /// With the flags of variables, and the flag for `noinline`.
    pub const READ_ONLY_REFERENCES: u64 = 5;
    pub const FLAGS: u64 = 6;
    pub const ENTRY_COUNTS: u64 = 6;
    /// With the records of virtual tables.
    pub const WRITE_ONLY_REFERENCES: u64 = 7;
    /// With the flags that say that a variable is constant, and who can derive from its class.
    pub const BLOCK_COUNT: u64 = 9;
    pub const HIDING_OF_LOCALLY_UNNAMED: u64 = 10;
    pub const SPLIT_GUIDS: u64 = 11;
}

/// The bits of a call's second operand that say how hot it is.
pub const HOTNESS_MASK: u64 = 7;
pub const TAIL_CALL: u64 = 1 << 3;

/// Among the flags of an index: the thin link has estimated how often each function runs.
pub const HAS_ENTRY_COUNTS: u64 = 1 << 2;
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

/// The words for the values of a field, where assembly does not write them as numbers.
pub fn words_of_field(name: &str) -> Option<&'static Keywords> {
    match name {
        "linkage" => Some(&keywords::SUMMARY_LINKAGE),
        "visibility" => Some(&keywords::VISIBILITY),
        "importType" => Some(&keywords::IMPORT_KIND),
        _ => None,
    }
}
