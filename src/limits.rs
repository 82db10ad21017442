//! Every cap on the size and nesting of an input, and on the work done for it. docs/limits.md lists them for users.
//!
//! Counts that the file states are also bounded by the bits that remain, where they are read.

// Past one of these, the file is not read.

/// Bytes of bitcode or of assembly in one file. Keeps every index of the IR within its 28 bits in practice, and offsets in 32.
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
/// How many times over the names of a module may cover its string table. Names can overlap there.
pub const NAME_OVERLAP: usize = 16;
/// Values in one range of a switch from LLVM 3.2 or 3.3, each of which becomes a case. No front end wrote ranges.
pub const SWITCH_RANGE: u64 = 256;
/// Containers inside containers. Device code in an object of a universal library is at depth 5.
pub const CONTAINER_DEPTH: usize = 8;
/// Sections for bitcode in one object. A HIP object has one for each GPU.
pub const BITCODE_SECTIONS: usize = 1 << 10;
/// Parts of a DirectX container. DXC writes a dozen.
pub const SHADER_PARTS: usize = 1 << 8;
/// Functions in a Metal library. MLX's has 18,000.
pub const LIBRARY_FUNCTIONS: usize = 1 << 20;
/// Tags that describe one of them, or the library. Apple's have up to a dozen.
pub const LIBRARY_TAGS: usize = 1 << 8;
/// How many times its own size a compressed bundle may hold.
pub const COMPRESSION_RATIO: usize = 1 << 10;
/// Digits of a decimal number in assembly. Reading them takes quadratic time; hexadecimal ones have no limit.
pub const DECIMAL_DIGITS: usize = 1 << 14;
/// Words and lanes, in one text, that its `splat`s and its wide negative integers stand for without listing them.
pub const IMPLIED_ELEMENTS: usize = 1 << 24;
/// Steps in finding out which types of an LLVM 2.9 text have the same structure.
pub const TYPE_COMPARISONS: usize = 1 << 26;
/// Parentheses inside parentheses in a summary entry. Real ones reach 9.
pub const SUMMARY_DEPTH: usize = 32;
/// The text of a module may have this many bytes, and [`TEXT_GROWTH`] more for each byte of its file.
pub const TEXT_BYTES: usize = 1 << 25;
pub const TEXT_GROWTH: usize = 512;
/// Elements that one module gives to an array of `appending` linkage. A `zeroinitializer` can stand for any number.
pub const APPENDED_ELEMENTS: u64 = 1 << 24;

// Past one of these, a conversion that would need more is refused.

/// The operands and constants that rewriting may add to a file, besides [`EXPANSION_GROWTH`] for each that it has.
pub const EXPANSION_ENTRIES: usize = 1 << 22;
pub const EXPANSION_GROWTH: usize = 32;
/// Lanes or elements that a lowering may treat one by one.
pub const UNROLLED_ELEMENTS: u64 = 1 << 16;
/// Multiplications in the expansion of one matrix product.
pub const MATRIX_PRODUCTS: u64 = 1 << 20;
/// Bits of an integer in an expansion that takes a step for each.
pub const BITWISE_WIDTH: u32 = 1 << 10;
/// Bits of a product that is expanded, which takes a multiplication for each pair of words.
pub const PRODUCT_WIDTH: u32 = 1 << 13;
/// Expansions that ask for others. With types that no release takes, one can ask for itself.
pub const EXPANSION_DEPTH: u32 = 16;
/// Members of an aggregate that is loaded or stored whole, where the target needs it padded.
pub const PADDED_MEMBERS: u32 = 256;
/// Members of an aggregate that crosses a call, where some have to travel as another type.
pub const CARRIED_MEMBERS: u64 = 256;
/// Bytes in the name of an overloaded intrinsic. Shared subtypes can make it exponentially long.
pub const INTRINSIC_NAME_BYTES: usize = 1 << 16;
/// Aliases of aliases in a module with a summary. An ill-formed chain can be a cycle.
pub const ALIAS_CHAIN: usize = 1 << 10;
/// Blocks visited in one function from LLVM 2.9 while looking for the selector call that belongs to each invoke.
pub const SELECTOR_SEARCH_BLOCKS: usize = 1 << 24;
/// Instructions searched, per function, for uses of `callbr` results after a jump.
pub const CALLBR_SEARCH: usize = 1 << 26;
/// Entry points of a module times its globals and metadata nodes. In a Metal library, each gets a copy of those.
pub const LIBRARY_COPIES: usize = 1 << 30;
/// Steps from a variable to an address in it, or from a struct back to where a member was inserted, in a shader.
pub const SHADER_CHAIN: usize = 1 << 8;
/// Variables that one pointer in a shader may lead into, and members of a struct that a `phi` merges.
pub const SHADER_MERGED_VALUES: usize = 16;
/// Calls inside calls that pass on a generic pointer of OpenCL. They can be a recursion.
pub const GENERIC_CALL_DEPTH: usize = 128;
/// Copies of functions, in one module, for the address spaces that their generic pointers have.
pub const FUNCTION_COPIES: usize = 1 << 10;

// Past this, a program that `matrix` or `bisect` has started is stopped.

/// Bytes that it may print. A miscompiled loop fills a disk long before its time is up.
#[cfg(feature = "cli")]
pub const PRINTED_BYTES: u64 = 1 << 26;

// Past one of these, a hint is given up.

/// Lexical blocks searched for the subprogram around a variable. Their chain can be a cycle.
pub const DEBUG_SCOPE_DEPTH: usize = 256;
/// Types inside types that linking looks through to tell structs of one name apart. Past it, no two become one.
pub const TYPE_MERGE_ROUNDS: usize = 256;
/// Casts and offsets looked through for the address space that a pointer comes from.
pub const ADDRESS_STEPS: usize = 16;
/// Functions inlined into functions, in a location from a release up to 3.6. Their chain can be a cycle.
pub const DEBUG_INLINING_DEPTH: usize = 256;
/// Types inside types in a mangled name that pointee types are guessed from.
pub const MANGLED_TYPE_DEPTH: u32 = 8;
