//! Every cap on the size and nesting of an input. docs/limits.md lists them for users.
//!
//! Counts that the file states are also bounded by the bits that remain, where they are read.

/// Bytes of bitcode in one file. Keeps every index of the IR within its 28 bits in practice, and offsets in 32.
pub const FILE_BYTES: usize = 1 << 31;
/// Values, constants, instructions or metadata nodes in one table.
pub const TABLE_ENTRIES: usize = 1 << 27;
/// Blocks inside blocks. Real files reach 3.
pub const BLOCK_DEPTH: usize = 32;
/// Operands of one abbreviation. Literals cost no bits per use, so without a cap a small file could decode to a huge one.
pub const ABBREVIATION_OPERANDS: usize = 64;
/// Abbreviations that one block may define or inherit.
pub const ABBREVIATIONS: usize = 1 << 12;
/// Types inside types, not counting steps through a struct that has an identity.
pub const TYPE_DEPTH: u32 = 256;
/// Bits in an integer type: the most that any release allows.
pub const INTEGER_BITS: u64 = (1 << 24) - 1;
/// Bytes in the spelling of one type. Shared subtypes can make a spelling exponentially long.
pub const TYPE_SPELLING_BYTES: usize = 1 << 16;
/// Lanes or elements that a lowering may treat one by one.
pub const UNROLLED_ELEMENTS: u64 = 1 << 16;
/// How many times over the names of a module may cover its string table. Names can overlap there.
pub const NAME_OVERLAP: usize = 16;
/// Values in one range of a switch from LLVM 3.2 or 3.3, each of which becomes a case. No front end wrote ranges.
pub const SWITCH_RANGE: u64 = 256;
/// Blocks visited in one function from LLVM 2.9 while looking for the selector call that belongs to each invoke.
pub const SELECTOR_SEARCH_BLOCKS: usize = 1 << 24;
/// The text of a module may have this many bytes, and [`TEXT_GROWTH`] more for each byte of its file.
#[cfg(feature = "cli")]
pub const TEXT_BYTES: usize = 1 << 25;
#[cfg(feature = "cli")]
pub const TEXT_GROWTH: usize = 512;

/// Lexical blocks searched for the subprogram around a variable. Their chain can be a cycle.
pub const DEBUG_SCOPE_DEPTH: usize = 256;

/// Instructions searched, per function, for uses of `callbr` results after a jump.
pub const CALLBR_SEARCH: usize = 1 << 26;
