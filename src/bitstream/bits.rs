//! Fixed-width and variable-width numbers in a little-endian stream of bits.

/// The continuation bit of each of the nine 6-bit chunks that one load is sure to hold.
const VBR6_CONTINUATIONS: u64 = 0o40_40_40_40_40_40_40_40_40;
/// The first four chunks, which hold 20 bits.
const SHORT_VBR6: u64 = 0o77_77_77_77;

/// A cursor that reads zeros past the end, so that its caller can check for an overrun once per record.
#[derive(Clone, Copy)]
pub struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn seek(&mut self, position: usize) {
        self.position = position;
    }

    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    pub fn is_overrun(&self) -> bool {
        self.position > self.bytes.len() * 8
    }

    pub fn align_to_word(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }

    /// At least the next 57 bits.
    #[inline(always)]
    fn peek(&self) -> u64 {
        let byte = self.position / 8;
        let word = match self.bytes.get(byte..byte + 8).and_then(<[u8]>::first_chunk) {
            Some(word) => u64::from_le_bytes(*word),
            None => last_word(self.bytes, byte),
        };
        word >> (self.position % 8)
    }

    /// Reads at most 32 bits.
    #[inline(always)]
    pub fn fixed(&mut self, width: u32) -> u64 {
        let value = self.peek() & ((1 << width) - 1);
        self.position += width as usize;
        value
    }

    /// Reads a number in chunks of 2 to 32 bits. One that exceeds 64 bits overruns the cursor.
    #[inline(always)]
    pub fn vbr(&mut self, width: u32) -> u64 {
        let more = 1 << (width - 1);
        let (mut value, mut shift) = (0, 0);
        while shift < 64 {
            let chunk = self.fixed(width);
            value |= (chunk & (more - 1)) << shift;
            if chunk & more == 0 {
                return value;
            }
            shift += width - 1;
        }
        self.position = self.bytes.len() * 8 + 1;
        0
    }

    /// [`Self::vbr`] for the width of most operands, with no branch on the length: lengths are unpredictable.
    #[inline(always)]
    pub fn vbr6(&mut self) -> u64 {
        let word = self.peek();
        let stops = !word & VBR6_CONTINUATIONS;
        if stops & SHORT_VBR6 == 0 {
            return self.vbr(6);
        }
        self.position += stops.trailing_zeros() as usize + 1;
        first_vbr6(word, stops)
    }

    /// Fills a list with [`Self::vbr6`] numbers. Each load has to wait for the lengths before it, so it serves for two.
    #[inline(always)]
    pub fn vbr6_list(&mut self, list: &mut Vec<u64>, count: usize) {
        let end = list.len() + count;
        list.reserve(count + 1);
        while list.len() < end {
            let word = self.peek();
            let stops = !word & VBR6_CONTINUATIONS;
            let first_bits = (stops | 1 << 62).trailing_zeros() + 1;
            let (rest, later_stops) = (word >> first_bits, stops >> first_bits);
            if (stops & SHORT_VBR6 == 0) | (later_stops & SHORT_VBR6 == 0) {
                let number = self.vbr(6);
                list.push(number);
                continue;
            }
            list.extend([first_vbr6(word, stops), first_vbr6(rest, later_stops)]);
            let second_bits = std::hint::select_unpredictable(list.len() > end, 0, later_stops.trailing_zeros() + 1);
            self.position += (first_bits + second_bits) as usize;
        }
        list.truncate(end);
    }
}

/// The number that a word starts with. `stops` has the continuation bits that are clear, one of them in four chunks.
#[inline(always)]
fn first_vbr6(word: u64, stops: u64) -> u64 {
    let chunks = word & (stops ^ (stops - 1));
    let pairs = (chunks & 0o00_37_00_37) | ((chunks & 0o37_00_37_00) >> 1);
    (pairs & 0x3FF) | ((pairs >> 12) << 10)
}

#[cold]
fn last_word(bytes: &[u8], start: usize) -> u64 {
    bytes.iter().skip(start).rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

/// Appends bits to a buffer.
#[derive(Default)]
pub struct BitWriter {
    /// Longer than what has been written, except just after [`Self::aligned`].
    bytes: Vec<u8>,
    /// `None` while all of `bytes` has been written.
    end: Option<End>,
}

#[derive(Clone, Copy)]
struct End {
    full_bytes: usize,
    /// The bits of the last byte, and how many they are.
    pending: u64,
    pending_bits: u32,
}

/// Writes into room that has been made, so that it needs no call and stays in registers.
pub struct Cursor<'a> {
    bytes: &'a mut [u8],
    end: End,
}

impl BitWriter {
    /// The most bytes that one number takes: 64 bits, in chunks of two.
    const WIDEST: usize = 16;
    const SPARE: usize = 512;

    /// Lets `write` write up to so many numbers.
    #[inline(always)]
    pub fn append(&mut self, numbers: usize, write: impl FnOnce(&mut Cursor)) {
        let end = self.end.unwrap_or(End { full_bytes: self.bytes.len(), pending: 0, pending_bits: 0 });
        let needed = end.full_bytes + (numbers + 1) * Self::WIDEST;
        if self.bytes.len() < needed {
            self.bytes.resize(needed + Self::SPARE, 0);
        }
        let mut cursor = Cursor { bytes: &mut self.bytes, end };
        write(&mut cursor);
        self.end = Some(cursor.end);
    }

    /// Writes each item as one number. Room for a long list is made in pieces, since most of it goes unused.
    #[inline(always)]
    pub fn append_each<T: Copy>(&mut self, items: &[T], write: impl Fn(&mut Cursor, T)) {
        for piece in items.chunks(Self::SPARE / Self::WIDEST) {
            self.append(piece.len(), |cursor| piece.iter().for_each(|&item| write(cursor, item)));
        }
    }

    /// Pads to a multiple of 32 bits, and gives access to everything written.
    pub fn aligned(&mut self) -> &mut Vec<u8> {
        if let Some(end) = self.end.take() {
            self.bytes.truncate(end.full_bytes);
            self.bytes.extend((end.pending_bits != 0).then_some(end.pending as u8));
        }
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        &mut self.bytes
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.aligned();
        self.bytes
    }
}

impl Cursor<'_> {
    /// Writes at most 32 bits. The value must fit.
    #[inline(always)]
    pub fn fixed(&mut self, value: u64, width: u32) {
        debug_assert!(width <= 32 && value >> width == 0);
        let End { full_bytes, pending, pending_bits } = self.end;
        let (word, bits) = (pending | value << pending_bits, pending_bits + width);
        // Storing a word and keeping its full bytes is faster than guessing when a word fills up.
        self.bytes[full_bytes..full_bytes + 8].copy_from_slice(&word.to_le_bytes());
        self.end =
            End { full_bytes: full_bytes + bits as usize / 8, pending: word >> (bits & !7), pending_bits: bits & 7 };
    }

    #[inline(always)]
    pub fn vbr(&mut self, mut value: u64, width: u32) {
        let more = 1 << (width - 1);
        while value >= more {
            self.fixed(value & (more - 1) | more, width);
            value >>= width - 1;
        }
        self.fixed(value, width);
    }

    /// [`Self::vbr`] for the width of most operands, with no branch on the length.
    #[inline(always)]
    pub fn vbr6(&mut self, value: u64) {
        /// By the position of a number's highest bit: how many bits it takes, above its continuation bits.
        const SHAPES: [u32; 32] = {
            let (mut shapes, mut highest) = ([0; 32], 0);
            while highest < 20 {
                let full_chunk_bits = highest as u32 / 5 * 6;
                shapes[highest] =
                    (full_chunk_bits + 6) << 24 | VBR6_CONTINUATIONS as u32 & ((1 << full_chunk_bits) - 1);
                highest += 1;
            }
            shapes
        };
        if value >> 20 != 0 {
            return self.vbr(value, 6);
        }
        // Adding the upper part of a number to itself moves that part up by one bit.
        let chunks = [!0o37, !0o37_77, !0o37_77_77].iter().fold(value, |spread, upper| spread + (spread & upper));
        let shape = SHAPES[(value as u32 | 1).ilog2() as usize];
        self.fixed(chunks | u64::from(shape & SHORT_VBR6 as u32), shape >> 24);
    }
}
