//! The container format under bitcode: bits, abbreviations, records and blocks. It knows nothing of IR.

mod bits;
mod reader;
mod writer;

pub use bits::{BitReader, BitWriter};
pub use reader::{Block, BlockInfo, Entry, Record, Subblock};
pub use writer::{Abbreviation, BlockWriter};

/// The id of the block that defines abbreviations on behalf of other blocks.
pub const BLOCK_INFO: u32 = 0;
/// The record of that block which selects the block that the next definitions are for.
const SELECT_BLOCK: u32 = 1;

const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const UNABBREVIATED: u64 = 3;
const FIRST_ABBREVIATION: u64 = 4;
const TOP_LEVEL_WIDTH: u32 = 2;

const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// How an abbreviation encodes one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Literal(u64),
    Fixed(u32),
    Vbr(u32),
    Char6,
    /// The remaining operands, each in the encoding that follows.
    Array,
    Blob,
}

/// Moves the sign to the lowest bit, so that small negative numbers stay short.
pub fn fold_sign(value: i64) -> u64 {
    (value.unsigned_abs() << 1) | u64::from(value < 0)
}

/// Undoes [`fold_sign`]. "Minus zero" stands for the minimum.
pub fn unfold_sign(folded: u64) -> i64 {
    match (folded & 1, (folded >> 1) as i64) {
        (0, magnitude) => magnitude,
        (_, 0) => i64::MIN,
        (_, magnitude) => -magnitude,
    }
}

#[cfg(test)]
mod tests;
