//! Writes blocks and records.

use super::bits::{Bits, Cursor, NUMBERS_AT_ONCE};
use super::*;

/// A compact shape for records of one code.
#[derive(Clone, Copy)]
pub struct Abbreviation {
    /// Its position among the abbreviations of its block.
    pub index: u64,
    pub code: u32,
    pub operands: &'static [Encoding],
}

/// No block that we write has wider ids for its abbreviations.
const WIDEST_ID: u32 = 5;

/// Writes the contents of a block; at the top level, those of the stream.
pub struct BlockWriter {
    bits: BitWriter,
    width: u32,
    /// The bytes that have been [left out](Self::leave_out).
    left_out: usize,
}

impl BlockWriter {
    pub fn top_level(magic: [u8; 4], expected_bytes: usize) -> Self {
        let mut writer = Self::detached(TOP_LEVEL_WIDTH, expected_bytes);
        writer.bits.aligned().extend(magic);
        writer
    }

    /// A writer for blocks that will be [spliced](Self::splice) into their parent later.
    pub fn detached(width: u32, expected_bytes: usize) -> Self {
        let mut bits = BitWriter::default();
        bits.aligned().reserve(expected_bytes);
        Self { bits, width, left_out: 0 }
    }

    /// Everything written so far. Call it only between blocks, where the stream is aligned.
    pub fn bytes(&mut self) -> &mut Vec<u8> {
        self.bits.aligned()
    }

    /// Where the next block starts in the stream. Call it only between blocks.
    pub fn offset(&mut self) -> usize {
        self.bytes().len() + self.left_out
    }

    /// Counts whole blocks that the caller will put here, in the lengths and offsets that follow.
    pub fn leave_out(&mut self, bytes: usize) {
        self.left_out += bytes;
    }

    pub fn finish(self) -> Vec<u8> {
        self.bits.finish()
    }

    fn enter(&mut self, id: u32, width: u32) -> &mut Vec<u8> {
        debug_assert!(width <= WIDEST_ID);
        self.bits.append(|bits| {
            bits.fixed(ENTER_BLOCK, self.width);
            bits.vbr(id.into(), 8);
            bits.vbr(width.into(), 4);
        });
        self.bits.aligned()
    }

    /// Ends the current block, and returns the offset of its end.
    pub fn end(&mut self) -> usize {
        self.bits.append(|bits| bits.fixed(END_BLOCK, self.width));
        self.bits.aligned().len()
    }

    /// Writes a nested block whose abbreviation ids take `width` bits.
    pub fn block<T>(&mut self, id: u32, width: u32, contents: impl FnOnce(&mut Self) -> T) -> T {
        let bytes = self.enter(id, width);
        bytes.extend([0; 4]);
        let start = bytes.len();
        let left_out_before = self.left_out;
        let outer_width = std::mem::replace(&mut self.width, width);
        let result = contents(self);
        let words = (self.end() - start + self.left_out - left_out_before) as u32 / 4;
        self.bytes()[start - 4..start].copy_from_slice(&words.to_le_bytes());
        self.width = outer_width;
        result
    }

    /// Writes a nested block from contents that a [detached](Self::detached) writer ended. Returns their offset.
    pub fn splice(&mut self, id: u32, width: u32, contents: &[u8]) -> usize {
        let bytes = self.enter(id, width);
        bytes.extend((contents.len() as u32 / 4).to_le_bytes());
        bytes.extend_from_slice(contents);
        bytes.len() - contents.len()
    }

    /// Defines the abbreviations that blocks of these ids inherit.
    pub fn block_info(&mut self, blocks: &[(u32, &[Abbreviation])]) {
        self.block(BLOCK_INFO, 2, |writer| {
            for &(id, abbreviations) in blocks {
                writer.record(SELECT_BLOCK, &[id.into()]);
                writer.define(abbreviations);
            }
        });
    }

    pub fn define(&mut self, abbreviations: &[Abbreviation]) {
        for abbreviation in abbreviations {
            self.bits.append(|bits| {
                bits.fixed(DEFINE_ABBREVIATION, self.width);
                bits.vbr(abbreviation.operands.len() as u64 + 1, 5);
                define_operand(bits, Encoding::Literal(abbreviation.code.into()));
                abbreviation.operands.iter().for_each(|&encoding| define_operand(bits, encoding));
            });
        }
    }

    pub fn record(&mut self, code: u32, operands: &[u64]) {
        let (first, rest) = operands.split_at(operands.len().min(NUMBERS_AT_ONCE - 3));
        self.bits.append(|bits| {
            bits.fixed(UNABBREVIATED, self.width);
            bits.vbr6_list(&[code.into(), operands.len() as u64]);
            bits.vbr6_list(first);
        });
        if !rest.is_empty() {
            self.vbr6_list(rest);
        }
    }

    #[inline(never)]
    fn vbr6_list(&mut self, numbers: &[u64]) {
        self.bits.append_pieces(numbers, |bits, piece| bits.vbr6_list(piece));
    }

    /// Writes a record whose operands are `head`, then one for each byte of `text`.
    pub fn text(&mut self, code: u32, head: &[u64], text: &[u8]) {
        let operands: Vec<u64> = head.iter().copied().chain(text.iter().map(|&byte| byte.into())).collect();
        self.record(code, &operands);
    }

    /// Writes a record with an abbreviation, or without it if the operands do not fit.
    ///
    /// Inlined so that a constant abbreviation unrolls into straight code.
    #[inline(always)]
    pub fn abbreviated(&mut self, abbreviation: &Abbreviation, operands: &[u64]) {
        let (scalars, element) = match abbreviation.operands {
            [scalars @ .., Encoding::Array, element] => (scalars, Some(*element)),
            scalars => (scalars, None),
        };
        let Some((head, tail)) = operands.split_at_checked(scalars.len()) else {
            return self.record(abbreviation.code, operands);
        };
        let head_fits = all_fields(abbreviation, head, fits);
        if !(head_fits && tail.iter().all(|&operand| element.is_some_and(|encoding| fits(encoding, operand)))) {
            return self.record(abbreviation.code, operands);
        }
        self.head(abbreviation, head, element.map(|_| tail.len()));
        match element {
            None => {}
            Some(Encoding::Vbr(6)) => self.vbr6_list(tail),
            Some(encoding) => self.array(encoding, tail),
        }
    }

    #[inline(always)]
    fn array<T: Copy + Into<u64>>(&mut self, element: Encoding, items: &[T]) {
        self.bits.append_pieces(
            items,
            #[inline(always)]
            |bits, piece| {
                piece.iter().for_each(
                    #[inline(always)]
                    |&item| scalar(bits, element, item.into()),
                )
            },
        );
    }

    /// Writes a record with an abbreviation that ends in a blob, or in an array that can hold each byte.
    #[inline(always)]
    pub fn abbreviated_bytes(&mut self, abbreviation: &Abbreviation, head: &[u64], bytes: &[u8]) {
        self.head(abbreviation, head, Some(bytes.len()));
        match abbreviation.operands {
            [.., Encoding::Array, element] => self.array(*element, bytes),
            _ => {
                self.bits.aligned().extend_from_slice(bytes);
                self.bits.aligned();
            }
        }
    }

    /// The operands before an array or a blob, and its length.
    #[inline(always)]
    fn head(&mut self, abbreviation: &Abbreviation, operands: &[u64], length: Option<usize>) {
        let id = Bits::fixed(FIRST_ABBREVIATION + abbreviation.index, self.width);
        if !all_fields(abbreviation, operands, is_short) {
            return self.long_head(id, abbreviation, operands, length);
        }
        self.bits.append(
            #[inline(always)]
            |bits| {
                short_fields(bits, id, abbreviation, operands);
                if let Some(length) = length {
                    bits.vbr6(length as u64);
                }
            },
        );
    }

    #[inline(never)]
    fn long_head(&mut self, id: Bits, abbreviation: &Abbreviation, operands: &[u64], length: Option<usize>) {
        self.bits.append(|bits| {
            bits.put(id);
            for (&encoding, &operand) in abbreviation.operands.iter().zip(operands) {
                scalar(bits, encoding, operand);
            }
            if let Some(length) = length {
                bits.vbr6(length as u64);
            }
        });
    }

    /// Whether [`Encoding::Char6`] can hold every byte.
    pub fn is_char6(text: &[u8]) -> bool {
        text.iter().all(|&byte| CHAR6_CODES[byte as usize] != NOT_CHAR6)
    }
}

/// The loop is written out, since the compiler would not unroll it and so would not see the encodings as constants.
#[inline(always)]
fn for_each_field(abbreviation: &Abbreviation, operands: &[u64], mut visit: impl FnMut(Encoding, u64)) {
    macro_rules! at {
        ($($index:literal)*) => {
            assert!(operands.len() <= [$($index),*].len(), "none of our abbreviations is longer");
            $(if let Some((&encoding, &operand)) = abbreviation.operands.get($index).zip(operands.get($index)) {
                visit(encoding, operand);
            })*
        };
    }
    at!(0 1 2 3 4 5 6);
}

#[inline(always)]
fn all_fields(abbreviation: &Abbreviation, operands: &[u64], holds: impl Fn(Encoding, u64) -> bool) -> bool {
    let mut all_hold = true;
    for_each_field(
        abbreviation,
        operands,
        #[inline(always)]
        |encoding, operand| all_hold &= holds(encoding, operand),
    );
    all_hold
}

/// Whether [`short_fields`] can write it.
#[inline(always)]
fn is_short(encoding: Encoding, operand: u64) -> bool {
    match encoding {
        Encoding::Vbr(6) => operand < Bits::SHORT_BELOW,
        Encoding::Vbr(width) => operand >> (width - 1) == 0,
        _ => true,
    }
}

/// Fields are joined for as long as they are sure to fit in one write, which for a constant abbreviation is known.
#[inline(always)]
fn short_fields(bits: &mut Cursor, id: Bits, abbreviation: &Abbreviation, operands: &[u64]) {
    let (mut joined, mut widest) = (id, WIDEST_ID);
    for_each_field(
        abbreviation,
        operands,
        #[inline(always)]
        |encoding, operand| {
            let (next, width) = match encoding {
                Encoding::Vbr(6) => (Bits::vbr6(operand), Bits::SHORT_WIDTH),
                Encoding::Fixed(width) | Encoding::Vbr(width) => (Bits::fixed(operand, width), width),
                Encoding::Char6 => (Bits::fixed(CHAR6_CODES[operand as u8 as usize].into(), 6), 6),
                Encoding::Literal(_) | Encoding::Array | Encoding::Blob => return,
            };
            if widest + width > Bits::WIDEST {
                bits.put(joined);
                (joined, widest) = (next, width);
            } else {
                (joined, widest) = (joined.then(next), widest + width);
            }
        },
    );
    bits.put(joined);
}

fn define_operand(bits: &mut Cursor, encoding: Encoding) {
    bits.fixed(matches!(encoding, Encoding::Literal(_)).into(), 1);
    match encoding {
        Encoding::Literal(value) => bits.vbr(value, 8),
        Encoding::Fixed(width) | Encoding::Vbr(width) => {
            bits.fixed(if encoding == Encoding::Fixed(width) { 1 } else { 2 }, 3);
            bits.vbr(width.into(), 5);
        }
        Encoding::Array => bits.fixed(3, 3),
        Encoding::Char6 => bits.fixed(4, 3),
        Encoding::Blob => bits.fixed(5, 3),
    }
}

#[inline(always)]
fn scalar(bits: &mut Cursor, encoding: Encoding, operand: u64) {
    match encoding {
        Encoding::Fixed(width) => bits.fixed(operand, width),
        Encoding::Vbr(6) => bits.vbr6(operand),
        Encoding::Vbr(width) => bits.vbr(operand, width),
        Encoding::Char6 => bits.fixed(CHAR6_CODES[operand as u8 as usize].into(), 6),
        Encoding::Literal(_) | Encoding::Array | Encoding::Blob => {}
    }
}

const NOT_CHAR6: u8 = u8::MAX;
const CHAR6_CODES: [u8; 256] = {
    let (mut codes, mut code) = ([NOT_CHAR6; 256], 0);
    while code < CHAR6.len() {
        codes[CHAR6[code] as usize] = code as u8;
        code += 1;
    }
    codes
};

#[inline(always)]
fn fits(encoding: Encoding, operand: u64) -> bool {
    match encoding {
        Encoding::Literal(value) => operand == value,
        Encoding::Fixed(width) => operand >> width == 0,
        Encoding::Vbr(_) => true,
        Encoding::Char6 => u8::try_from(operand).is_ok_and(|byte| BlockWriter::is_char6(&[byte])),
        Encoding::Array | Encoding::Blob => false,
    }
}
