//! A bitstream as a tree of blocks and records, to build files and to damage them in ways that still decode.
//!
//! It shares no code with the library, whose reader it is there to test.

use std::collections::HashMap;

const MAGIC: &[u8] = b"BC\xC0\xDE";
const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const UNABBREVIATED: u64 = 3;
const FIRST_ABBREVIATION: u64 = 4;
const BLOCK_INFO: u64 = 0;
const TOP_LEVEL_WIDTH: u64 = 2;
/// Leaves room for the one abbreviation that each blob needs.
const BLOCK_WIDTH: u64 = 5;
const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

#[derive(Clone)]
pub enum Entry {
    Block { id: u64, entries: Vec<Entry> },
    Record { code: u64, operands: Vec<u64>, blob: Option<Vec<u8>> },
}

/// Writes a file without abbreviations, but for those that blobs need.
pub fn encode(entries: &[Entry]) -> Vec<u8> {
    let mut writer = Writer { bytes: MAGIC.into(), pending: 0, pending_bits: 0 };
    writer.entries(entries, TOP_LEVEL_WIDTH);
    writer.bytes
}

/// Reads the blocks of a bare file, up to the first that is damaged.
pub fn decode(file: &[u8]) -> Vec<Entry> {
    let Some(bytes) = file.strip_prefix(MAGIC) else { return Vec::new() };
    let mut reader = Reader { bytes, position: 0, inherited: HashMap::new() };
    std::iter::from_fn(|| (reader.fixed(TOP_LEVEL_WIDTH)? == ENTER_BLOCK).then(|| reader.block(0))?).collect()
}

struct Writer {
    bytes: Vec<u8>,
    pending: u64,
    pending_bits: u64,
}

impl Writer {
    fn fixed(&mut self, value: u64, width: u64) {
        self.pending |= value << self.pending_bits;
        self.pending_bits += width;
        if self.pending_bits >= 32 {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            (self.pending, self.pending_bits) = (self.pending >> 32, self.pending_bits - 32);
        }
    }

    fn vbr(&mut self, mut value: u64, width: u64) {
        let more = 1 << (width - 1);
        while value >= more {
            self.fixed((value % more) | more, width);
            value /= more;
        }
        self.fixed(value, width);
    }

    fn align(&mut self) {
        self.fixed(0, (32 - self.pending_bits) % 32);
    }

    fn entries(&mut self, entries: &[Entry], width: u64) {
        let mut next_abbreviation = FIRST_ABBREVIATION;
        for entry in entries {
            match entry {
                Entry::Block { id, entries } => self.block(*id, entries, width),
                Entry::Record { code, operands, blob: Some(blob) } if next_abbreviation >> width == 0 => {
                    self.blob_abbreviation(*code, operands, width);
                    self.fixed(next_abbreviation, width);
                    self.vbr(blob.len() as u64, 6);
                    self.align();
                    blob.iter().for_each(|&byte| self.fixed(byte.into(), 8));
                    self.align();
                    next_abbreviation += 1;
                }
                Entry::Record { code, operands, .. } => {
                    self.fixed(UNABBREVIATED, width);
                    self.vbr(*code, 6);
                    self.vbr(operands.len() as u64, 6);
                    operands.iter().for_each(|&operand| self.vbr(operand, 6));
                }
            }
        }
    }

    fn block(&mut self, id: u64, entries: &[Entry], outer_width: u64) {
        self.fixed(ENTER_BLOCK, outer_width);
        self.vbr(id, 8);
        self.vbr(BLOCK_WIDTH, 4);
        self.align();
        self.fixed(0, 32);
        let start = self.bytes.len();
        self.entries(entries, BLOCK_WIDTH);
        self.fixed(END_BLOCK, BLOCK_WIDTH);
        self.align();
        let words = (self.bytes.len() - start) as u32 / 4;
        self.bytes[start - 4..start].copy_from_slice(&words.to_le_bytes());
    }

    /// Defines an abbreviation in which everything but the blob is a literal.
    fn blob_abbreviation(&mut self, code: u64, operands: &[u64], width: u64) {
        self.fixed(DEFINE_ABBREVIATION, width);
        self.vbr(operands.len() as u64 + 2, 5);
        for &literal in [code].iter().chain(operands) {
            self.fixed(1, 1);
            self.vbr(literal, 8);
        }
        self.fixed(0, 1);
        self.fixed(5, 3);
    }
}

#[derive(Clone, Copy)]
enum Encoding {
    Literal(u64),
    Fixed(u64),
    Vbr(u64),
    Array,
    Char6,
    Blob,
}

struct Reader<'a> {
    bytes: &'a [u8],
    /// In bits.
    position: usize,
    inherited: HashMap<u64, Vec<Vec<Encoding>>>,
}

impl Reader<'_> {
    fn fixed(&mut self, width: u64) -> Option<u64> {
        let end = self.position + (width <= 32).then_some(width as usize)?;
        let window = self.bytes.get(self.position / 8..end.div_ceil(8))?;
        let word = window.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)) >> (self.position % 8);
        self.position = end;
        Some(word & ((1 << width) - 1))
    }

    fn vbr(&mut self, width: u64) -> Option<u64> {
        let (payload, mut value) = ((2..=32).contains(&width).then(|| width - 1)?, 0);
        for shift in (0..64).step_by(payload as usize) {
            let chunk = self.fixed(width)?;
            value |= (chunk & ((1 << payload) - 1)) << shift;
            if chunk >> payload == 0 {
                return Some(value);
            }
        }
        None
    }

    fn align(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }

    /// A length, which is never more than the bits that remain.
    fn count(&mut self, width: u64) -> Option<usize> {
        Some(self.vbr(width)? as usize).filter(|&count| count <= self.bytes.len() * 8 - self.position)
    }

    fn block(&mut self, depth: usize) -> Option<Entry> {
        let (id, width) = (self.vbr(8)?, self.vbr(4)?);
        self.align();
        self.fixed(32)?;
        let mut abbreviations = self.inherited.get(&id).cloned().unwrap_or_default();
        let (mut entries, mut described) = (Vec::new(), None);
        loop {
            match self.fixed(width)? {
                END_BLOCK => break,
                ENTER_BLOCK => entries.push((depth < 8).then(|| self.block(depth + 1))??),
                DEFINE_ABBREVIATION => {
                    let abbreviation = (0..self.count(5)?).map(|_| self.encoding()).collect::<Option<_>>()?;
                    described.map_or(&mut abbreviations, |id| self.inherited.entry(id).or_default()).push(abbreviation);
                }
                UNABBREVIATED => {
                    let code = self.vbr(6)?;
                    let operands: Vec<u64> = (0..self.count(6)?).map(|_| self.vbr(6)).collect::<Option<_>>()?;
                    if id == BLOCK_INFO {
                        described = if code == 1 { operands.first().copied() } else { described };
                    } else {
                        entries.push(Entry::Record { code, operands, blob: None });
                    }
                }
                number => entries.push(self.record(abbreviations.get((number - FIRST_ABBREVIATION) as usize)?)?),
            }
        }
        self.align();
        Some(Entry::Block { id, entries })
    }

    fn encoding(&mut self) -> Option<Encoding> {
        if self.fixed(1)? == 1 {
            return self.vbr(8).map(Encoding::Literal);
        }
        match self.fixed(3)? {
            1 => self.vbr(5).map(Encoding::Fixed),
            2 => self.vbr(5).map(Encoding::Vbr),
            3 => Some(Encoding::Array),
            4 => Some(Encoding::Char6),
            5 => Some(Encoding::Blob),
            _ => None,
        }
    }

    fn record(&mut self, abbreviation: &[Encoding]) -> Option<Entry> {
        let (mut values, mut blob, mut encodings) = (Vec::new(), None, abbreviation.iter().copied());
        while let Some(encoding) = encodings.next() {
            match encoding {
                Encoding::Array => {
                    let element = encodings.next()?;
                    (0..self.count(6)?).try_for_each(|_| self.scalar(element).map(|value| values.push(value)))?;
                }
                Encoding::Blob => {
                    let length = self.count(6)?;
                    self.align();
                    blob = Some(self.bytes.get(self.position / 8..)?.get(..length)?.to_vec());
                    self.position += 8 * length;
                    self.align();
                }
                scalar => values.push(self.scalar(scalar)?),
            }
        }
        let (&code, operands) = values.split_first()?;
        Some(Entry::Record { code, operands: operands.into(), blob })
    }

    fn scalar(&mut self, encoding: Encoding) -> Option<u64> {
        match encoding {
            Encoding::Literal(value) => Some(value),
            Encoding::Fixed(width) | Encoding::Vbr(width @ 0) => self.fixed(width),
            Encoding::Vbr(width) => self.vbr(width),
            Encoding::Char6 => Some(CHAR6[self.fixed(6)? as usize].into()),
            Encoding::Array | Encoding::Blob => None,
        }
    }
}
