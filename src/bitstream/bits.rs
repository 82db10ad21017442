//! Fixed-width and variable-width numbers in a little-endian stream of bits.

/// The continuation bit of each of the nine 6-bit chunks that one load is sure to hold.
const VBR6_CONTINUATIONS: u64 = 0o40_40_40_40_40_40_40_40_40;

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
        if stops & 0xFF_FFFF == 0 {
            return self.vbr(6);
        }
        self.position += stops.trailing_zeros() as usize + 1;
        let chunks = word & (stops ^ (stops - 1));
        let pairs = (chunks & 0o00_37_00_37) | ((chunks & 0o37_00_37_00) >> 1);
        (pairs & 0x3FF) | ((pairs >> 12) << 10)
    }
}

#[cold]
fn last_word(bytes: &[u8], start: usize) -> u64 {
    bytes.iter().skip(start).rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

/// Appends bits to a buffer.
#[derive(Default)]
pub struct BitWriter {
    bytes: Vec<u8>,
    pending: u64,
    pending_bits: u32,
}

impl BitWriter {
    /// Writes at most 32 bits. The value must fit.
    #[inline(always)]
    pub fn fixed(&mut self, value: u64, width: u32) {
        debug_assert!(width <= 32 && value >> width == 0);
        self.pending |= value << self.pending_bits;
        self.pending_bits += width;
        if self.pending_bits >= 64 {
            self.bytes.extend_from_slice(&self.pending.to_le_bytes());
            self.pending_bits -= 64;
            self.pending = value >> (width - self.pending_bits);
        }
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
        if value >> 20 != 0 {
            return self.vbr(value, 6);
        }
        let pairs = (value & 0x3FF) | ((value >> 10) << 12);
        let chunks = (pairs & 0o00_37_00_37) | ((pairs & 0o37_00_37_00 >> 1) << 1);
        let full_chunk_bits = (value | 1).ilog2() / 5 * 6;
        self.fixed(chunks | (VBR6_CONTINUATIONS & ((1 << full_chunk_bits) - 1)), full_chunk_bits + 6);
    }

    /// Pads to a multiple of 32 bits, and gives access to everything written.
    pub fn aligned(&mut self) -> &mut Vec<u8> {
        let pending_bytes = self.pending_bits.next_multiple_of(32) as usize / 8;
        self.bytes.extend_from_slice(&self.pending.to_le_bytes()[..pending_bytes]);
        (self.pending, self.pending_bits) = (0, 0);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        &mut self.bytes
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.aligned();
        self.bytes
    }
}
