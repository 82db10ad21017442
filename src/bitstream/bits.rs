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
    pub fn vbr6_list(&mut self, list: &mut [u64]) {
        let (pairs, last) = list.as_chunks_mut();
        for pair in pairs {
            let word = self.peek();
            let stops = !word & VBR6_CONTINUATIONS;
            let first_bits = (stops | 1 << 62).trailing_zeros() + 1;
            let (rest, later_stops) = (word >> first_bits, stops >> first_bits);
            if (stops & SHORT_VBR6 == 0) | (later_stops & SHORT_VBR6 == 0) {
                *pair = [self.vbr(6), self.vbr(6)];
                continue;
            }
            *pair = [first_vbr6(word, stops), first_vbr6(rest, later_stops)];
            self.position += (first_bits + later_stops.trailing_zeros() + 1) as usize;
        }
        if let [last] = last {
            *last = self.vbr6();
        }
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

/// Writes into room that has been made, so that it needs no call and no check, and stays in registers.
pub struct Cursor<'a> {
    room: &'a mut [u8; ROOM + 8],
    /// Its bytes count from the start of the room.
    end: End,
}

/// A number takes at most 16 bytes: 64 bits, in chunks of two.
pub const NUMBERS_AT_ONCE: usize = 31;
const ROOM: usize = 512;

/// Some bits, from the lowest up.
#[derive(Clone, Copy)]
pub struct Bits {
    value: u64,
    width: u32,
}

impl Bits {
    /// The most that are written at once.
    pub const WIDEST: u32 = 56;
    /// The numbers for which there is [`Self::vbr6`], and the most bits that it takes.
    pub const SHORT_BELOW: u64 = 1 << 20;
    pub const SHORT_WIDTH: u32 = 24;

    #[inline(always)]
    pub fn fixed(value: u64, width: u32) -> Self {
        debug_assert!(value >> width == 0);
        Self { value, width }
    }

    /// A short number in chunks of six bits, with no branch on the length.
    #[inline(always)]
    pub fn vbr6(value: u64) -> Self {
        /// By the lower ten bits of a number: their chunks, and above those their width.
        static LOW: [u32; 1024] = chunks(0);
        /// The same by the upper ten, with the continuation bits of the lower.
        static HIGH: [u32; 1024] = chunks(12);
        debug_assert!(value < Self::SHORT_BELOW);
        let (low, high) = (LOW[value as usize % 1024], HIGH[value as usize / 1024 % 1024]);
        Self { value: u64::from(low | high) & SHORT_VBR6, width: low.max(high) >> Self::SHORT_WIDTH }
    }

    #[inline(always)]
    pub fn then(self, next: Self) -> Self {
        Self { value: self.value | next.value << self.width, width: self.width + next.width }
    }
}

/// For each number of ten bits, its chunks after `shift` bits of full ones. Zero needs none there.
const fn chunks(shift: u32) -> [u32; 1024] {
    let mut table = [0; 1024];
    let mut number = (shift != 0) as u32;
    while number < 1024 {
        let width = shift + if number < 32 { 6 } else { 12 };
        let continuations = VBR6_CONTINUATIONS as u32 & ((1 << (width - 6)) - 1);
        table[number as usize] = width << Bits::SHORT_WIDTH | continuations | (number & 31 | number >> 5 << 6) << shift;
        number += 1;
    }
    table
}

impl BitWriter {
    /// Lets `write` write up to [`NUMBERS_AT_ONCE`].
    #[inline(always)]
    pub fn append(&mut self, write: impl FnOnce(&mut Cursor)) {
        let end = self.end.unwrap_or(End { full_bytes: self.bytes.len(), pending: 0, pending_bits: 0 });
        if self.bytes.len() < end.full_bytes + ROOM + 8 {
            self.make_room(end.full_bytes);
        }
        let room = self.bytes[end.full_bytes..].first_chunk_mut().expect("room has been made");
        let mut cursor = Cursor { room, end: End { full_bytes: 0, ..end } };
        write(&mut cursor);
        self.end = Some(End { full_bytes: end.full_bytes + cursor.end.full_bytes, ..cursor.end });
    }

    #[cold]
    fn make_room(&mut self, start: usize) {
        self.bytes.resize(start + 2 * ROOM, 0);
    }

    /// Writes a list in pieces, each item as at most one number.
    #[inline(always)]
    pub fn append_pieces<T>(&mut self, items: &[T], write: impl Fn(&mut Cursor, &[T])) {
        for piece in items.chunks(NUMBERS_AT_ONCE - 1) {
            self.append(
                #[inline(always)]
                |cursor| write(cursor, piece),
            );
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
    #[inline(always)]
    pub fn put(&mut self, Bits { value, width }: Bits) {
        debug_assert!(width <= Bits::WIDEST && self.end.full_bytes < ROOM);
        let End { full_bytes, pending, pending_bits } = self.end;
        let (word, bits) = (pending | value << pending_bits, pending_bits + width);
        // Storing a word and keeping its full bytes is faster than guessing when a word fills up.
        self.room[full_bytes % ROOM..][..8].copy_from_slice(&word.to_le_bytes());
        self.end =
            End { full_bytes: full_bytes + bits as usize / 8, pending: word >> (bits & !7), pending_bits: bits & 7 };
    }

    #[inline(always)]
    pub fn fixed(&mut self, value: u64, width: u32) {
        self.put(Bits::fixed(value, width));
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

    /// [`Self::vbr`] for the width of most operands.
    #[inline(always)]
    pub fn vbr6(&mut self, mut value: u64) {
        while value >= Bits::SHORT_BELOW {
            let chunks = Bits::vbr6(value % Bits::SHORT_BELOW).value | VBR6_CONTINUATIONS & SHORT_VBR6;
            self.fixed(chunks, Bits::SHORT_WIDTH);
            value /= Bits::SHORT_BELOW;
        }
        self.put(Bits::vbr6(value));
    }

    #[inline(always)]
    pub fn vbr6_list(&mut self, values: &[u64]) {
        let (pairs, last) = values.as_chunks();
        for &[first, second] in pairs {
            if first | second < Bits::SHORT_BELOW {
                self.put(Bits::vbr6(first).then(Bits::vbr6(second)));
            } else {
                self.vbr6(first);
                self.vbr6(second);
            }
        }
        if let &[last] = last {
            self.vbr6(last);
        }
    }
}
