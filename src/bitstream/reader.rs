//! Reads blocks and records.

use std::borrow::Cow;

use hashbrown::HashMap;

use super::*;
use crate::error::{Error, Result, ensure, malformed};
use crate::limits;

/// A validated abbreviation, split so that decoding needs no look-ahead.
#[derive(Clone)]
struct Definition {
    code: Encoding,
    scalars: Box<[Encoding]>,
    tail: Tail,
}

#[derive(Clone, Copy)]
enum Tail {
    None,
    Array(Encoding),
    Blob,
    /// The abbreviation makes no sense. LLVM objects only when one is used, and Zig's writer defines one that is not.
    Invalid,
}

/// The abbreviations that blocks inherit, by block id.
#[derive(Clone, Default)]
pub struct BlockInfo(HashMap<u32, Vec<Definition>>);

/// One record. A reader refills the same one, to keep its allocation.
#[derive(Default)]
pub struct Record<'a> {
    pub code: u32,
    pub blob: &'a [u8],
    /// The operands, and then what earlier records have left.
    room: Vec<u64>,
    count: usize,
}

impl Record<'_> {
    #[inline(always)]
    pub fn operands(&self) -> &[u64] {
        &self.room[..self.count]
    }

    /// Adds so many operands, for the caller to set.
    #[inline(always)]
    pub fn more_operands(&mut self, count: usize) -> &mut [u64] {
        let start = self.count;
        self.count += count;
        if self.room.len() < self.count {
            self.grow();
        }
        &mut self.room[start..self.count]
    }

    #[cold]
    fn grow(&mut self) {
        self.room.resize(self.count + 32, 0);
    }
}

/// What comes next in a block.
pub enum Entry<'a> {
    Record,
    /// A nested block, which the reader has already stepped over.
    Block(Subblock<'a>),
}

/// A block that has been located but not read. It can be opened later, and on any thread.
#[derive(Clone, Copy)]
pub struct Subblock<'a> {
    pub id: u32,
    bits: BitReader<'a>,
    end: usize,
    width: u32,
}

/// A block being read.
#[derive(Clone)]
pub struct Block<'a, 'i> {
    bits: BitReader<'a>,
    end: usize,
    width: u32,
    definitions: Cow<'i, [Definition]>,
    entry_start: usize,
}

impl<'a> Subblock<'a> {
    pub fn open<'i>(self, info: &'i BlockInfo) -> Block<'a, 'i> {
        let definitions = Cow::Borrowed(info.0.get(&self.id).map_or(&[][..], Vec::as_slice));
        Block { bits: self.bits, end: self.end, width: self.width, definitions, entry_start: self.bits.position() }
    }

    /// Opens a block that inherits nothing, such as one at the top level.
    pub fn open_alone(self) -> Block<'a, 'static> {
        let definitions = Cow::Borrowed(&[][..]);
        Block { bits: self.bits, end: self.end, width: self.width, definitions, entry_start: self.bits.position() }
    }

    /// The bytes of the stream that hold the contents.
    pub fn extent(&self) -> std::ops::Range<usize> {
        self.bits.position() / 8..self.end / 8
    }

    /// The top-level block at a byte offset, if a block starts there.
    pub fn at_top_level(stream: &'a [u8], offset: usize) -> Result<Option<Self>> {
        let mut bits = BitReader::new(stream);
        bits.seek(offset * 8);
        if bits.fixed(TOP_LEVEL_WIDTH) != ENTER_BLOCK {
            return Ok(None);
        }
        Self::locate(&mut bits, stream.len() * 8).map(Some)
    }

    fn locate(bits: &mut BitReader<'a>, parent_end: usize) -> Result<Self> {
        let (id, width) = (bits.vbr(8), bits.vbr(4));
        bits.align_to_word();
        let length = bits.fixed(32) as usize * 32;
        let end = bits.position() + length;
        ensure!(
            end <= parent_end,
            "block {id} ends {} bytes past what holds it; is the file truncated?",
            (end - parent_end) / 8
        );
        ensure!((2..=32).contains(&width), "block {id} has abbreviation ids of {width} bits");
        let block = Self { id: id.try_into().unwrap_or(u32::MAX), bits: *bits, end, width: width as u32 };
        bits.seek(end);
        Ok(block)
    }
}

impl<'a> Block<'a, '_> {
    /// The byte at which the latest entry starts.
    pub fn offset(&self) -> usize {
        self.entry_start / 8
    }

    /// Reads the next entry, or `None` at the end of the block.
    #[inline(always)]
    pub fn next(&mut self, record: &mut Record<'a>) -> Result<Option<Entry<'a>>> {
        let mut bits = self.bits;
        match bits.fixed(self.width) {
            id @ UNABBREVIATED.. => {
                self.entry_start = std::mem::replace(&mut self.bits, bits).position();
                self.record(id, record).map(|()| Some(Entry::Record))
            }
            _ => self.next_of_any_kind(record),
        }
    }

    #[cold]
    fn next_of_any_kind(&mut self, record: &mut Record<'a>) -> Result<Option<Entry<'a>>> {
        loop {
            self.entry_start = self.bits.position();
            match self.bits.fixed(self.width) {
                END_BLOCK => return self.finish().map(|()| None),
                ENTER_BLOCK => {
                    return Subblock::locate(&mut self.bits, self.end).map(|block| Some(Entry::Block(block)));
                }
                DEFINE_ABBREVIATION => {
                    let definition = self.definition()?;
                    add_definition(self.definitions.to_mut(), definition)?;
                }
                id => return self.record(id, record).map(|()| Some(Entry::Record)),
            }
        }
    }

    fn finish(&mut self) -> Result<()> {
        self.bits.align_to_word();
        ensure!(self.bits.position() == self.end, "a block does not end where its header says");
        Ok(())
    }

    #[inline(always)]
    fn record(&mut self, id: u64, record: &mut Record<'a>) -> Result<()> {
        // A local copy of the cursor stays in registers.
        let mut bits = self.bits;
        record.count = 0;
        record.blob = &[];
        let code;
        if id == UNABBREVIATED {
            code = bits.vbr6();
            let count = self.count(&mut bits, 6)?;
            bits.vbr6_list(record.more_operands(count));
        } else {
            let Some(definition) = self.definitions.get((id - FIRST_ABBREVIATION) as usize) else {
                malformed!("abbreviation {id} is not defined")
            };
            code =
                if let Encoding::Literal(code) = definition.code { code } else { scalar(&mut bits, definition.code) };
            for (operand, &encoding) in
                record.more_operands(definition.scalars.len()).iter_mut().zip(&definition.scalars)
            {
                *operand = scalar(&mut bits, encoding);
            }
            match definition.tail {
                Tail::None => {}
                Tail::Invalid => malformed!("abbreviation {id} has no code, or an array or blob in the wrong place"),
                Tail::Array(element) => {
                    let count = self.count(&mut bits, 1)?;
                    match element {
                        Encoding::Vbr(6) => bits.vbr6_list(record.more_operands(count)),
                        Encoding::Fixed(width) => record.more_operands(count).fill_with(|| bits.fixed(width)),
                        _ => record.more_operands(count).fill_with(|| scalar(&mut bits, element)),
                    }
                }
                Tail::Blob => {
                    let length = self.count(&mut bits, 8)?;
                    bits.align_to_word();
                    let start = bits.position() / 8;
                    record.blob = bits.bytes().get(start..start + length).unwrap_or_default();
                    bits.seek((start + length) * 8);
                    bits.align_to_word();
                }
            }
        }
        ensure!(bits.position() <= self.end, "a record runs past the end of its block");
        record.code = code.try_into().unwrap_or(u32::MAX);
        self.bits = bits;
        Ok(())
    }

    /// Reads a count of things that take at least `bits_each`.
    #[inline(always)]
    fn count(&self, bits: &mut BitReader, bits_each: u64) -> Result<usize> {
        let count = bits.vbr6();
        let remaining = self.end.saturating_sub(bits.position()) as u64;
        ensure!(
            count.saturating_mul(bits_each) <= remaining,
            "a record claims more operands than its block has room for"
        );
        Ok(count as usize)
    }

    fn definition(&mut self) -> Result<Definition> {
        let count = self.bits.vbr(5);
        if count > limits::ABBREVIATION_OPERANDS as u64 {
            return Err(Error::too_large("operands in an abbreviation", limits::ABBREVIATION_OPERANDS));
        }
        let encodings = (0..count).map(|_| self.encoding()).collect::<Result<Vec<_>>>()?;
        ensure!(self.bits.position() <= self.end, "an abbreviation runs past the end of its block");
        let is_scalar = |encoding: &Encoding| !matches!(encoding, Encoding::Array | Encoding::Blob);
        let (scalars, tail) = match encodings.as_slice() {
            [_, .., Encoding::Array, Encoding::Literal(_)] => (&[][..], Tail::Invalid),
            [scalars @ .., Encoding::Array, element] if is_scalar(element) => (scalars, Tail::Array(*element)),
            [scalars @ .., Encoding::Blob] => (scalars, Tail::Blob),
            scalars => (scalars, Tail::None),
        };
        match scalars {
            [code, rest @ ..] if scalars.iter().all(is_scalar) => {
                Ok(Definition { code: *code, scalars: rest.into(), tail })
            }
            _ => Ok(Definition { code: Encoding::Literal(0), scalars: Box::default(), tail: Tail::Invalid }),
        }
    }

    fn encoding(&mut self) -> Result<Encoding> {
        if self.bits.fixed(1) == 1 {
            return Ok(Encoding::Literal(self.bits.vbr(8)));
        }
        Ok(match self.bits.fixed(3) {
            kind @ (1 | 2) => match (kind, self.bits.vbr(5)) {
                (_, 0) => Encoding::Fixed(0),
                (1, width @ 1..=32) => Encoding::Fixed(width as u32),
                (2, width @ 2..=32) => Encoding::Vbr(width as u32),
                (_, width) => malformed!("an abbreviation has a field of {width} bits"),
            },
            3 => Encoding::Array,
            4 => Encoding::Char6,
            5 => Encoding::Blob,
            kind => malformed!("an abbreviation has an operand of kind {kind}"),
        })
    }
}

#[inline(always)]
fn scalar(bits: &mut BitReader, encoding: Encoding) -> u64 {
    match encoding {
        Encoding::Literal(value) => value,
        Encoding::Fixed(width) => bits.fixed(width),
        Encoding::Vbr(6) => bits.vbr6(),
        Encoding::Vbr(width) => bits.vbr(width),
        _ => CHAR6[bits.fixed(6) as usize].into(),
    }
}

fn add_definition(definitions: &mut Vec<Definition>, definition: Definition) -> Result<()> {
    if definitions.len() == limits::ABBREVIATIONS {
        return Err(Error::too_large("abbreviations in a block", limits::ABBREVIATIONS));
    }
    definitions.push(definition);
    Ok(())
}

impl BlockInfo {
    /// A copy of what blocks of one id inherit.
    pub fn only(&self, id: u32) -> Self {
        Self(self.0.get(&id).map(|definitions| (id, definitions.clone())).into_iter().collect())
    }

    /// Takes in the definitions of a block whose id is [`BLOCK_INFO`].
    pub fn read(&mut self, block: Subblock) -> Result<()> {
        let (mut block, mut record, mut selected) = (block.open_alone(), Record::default(), None);
        loop {
            match block.bits.fixed(block.width) {
                END_BLOCK => return block.finish(),
                ENTER_BLOCK => _ = Subblock::locate(&mut block.bits, block.end)?,
                DEFINE_ABBREVIATION => {
                    let Some(id) = selected else { malformed!("an abbreviation is defined for no block") };
                    add_definition(self.0.entry(id).or_default(), block.definition()?)?;
                }
                id => {
                    block.record(id, &mut record)?;
                    if record.code == SELECT_BLOCK {
                        selected = record.operands().first().and_then(|&id| u32::try_from(id).ok());
                    }
                }
            }
        }
    }
}
