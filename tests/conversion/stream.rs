//! A bitstream writer that shares no code with the library's.

const ID_BITS: u32 = 3;
const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const PLAIN_RECORD: u64 = 3;
const FIRST_ABBREVIATION: u64 = 4;

#[derive(Default)]
pub struct Stream {
    bytes: Vec<u8>,
    used_bits: u32,
    depth: usize,
}

impl Stream {
    pub fn file(contents: impl FnOnce(&mut Self)) -> Vec<u8> {
        let mut stream = Self { bytes: b"BC\xC0\xDE".into(), ..Self::default() };
        contents(&mut stream);
        stream.bytes
    }

    pub fn block(&mut self, id: u64, contents: impl FnOnce(&mut Self)) {
        self.fixed(ENTER_BLOCK, if self.depth == 0 { 2 } else { ID_BITS });
        self.variable(id, 8);
        self.variable(ID_BITS.into(), 4);
        self.align();
        self.bytes.extend([0; 4]);
        let start = self.bytes.len();
        self.depth += 1;
        contents(self);
        self.depth -= 1;
        self.fixed(END_BLOCK, ID_BITS);
        self.align();
        let words = (self.bytes.len() - start) as u32 / 4;
        self.bytes[start - 4..start].copy_from_slice(&words.to_le_bytes());
    }

    pub fn record(&mut self, code: u64, operands: &[u64]) {
        self.fixed(PLAIN_RECORD, ID_BITS);
        [code, operands.len() as u64].iter().chain(operands).for_each(|&number| self.variable(number, 6));
    }

    /// A record of numbers and then text.
    pub fn text_record(&mut self, code: u64, numbers: &[u64], text: &str) {
        self.record(code, &numbers.iter().copied().chain(text.bytes().map(u64::from)).collect::<Vec<_>>());
    }

    /// Defines an abbreviation that no record could use: a code, and then two arrays of bytes.
    pub fn abbreviation_of_two_arrays(&mut self) {
        const FIXED: u64 = 1 << 1;
        const ARRAY: u64 = 3 << 1;
        self.begin_abbreviation(5, &[26]);
        for _ in 0..2 {
            self.fixed(ARRAY, 4);
            self.fixed(FIXED, 4);
            self.variable(8, 5);
        }
    }

    /// A record of one number and then a blob. It takes the block's first abbreviation.
    pub fn blob_record(&mut self, code: u64, number: u64, text: &str) {
        const BLOB: u64 = 5 << 1;
        self.begin_abbreviation(3, &[code, number]);
        self.fixed(BLOB, 4);
        self.fixed(FIRST_ABBREVIATION, ID_BITS);
        self.variable(text.len() as u64, 6);
        self.align();
        self.bytes.extend(text.bytes());
        self.align();
    }

    fn begin_abbreviation(&mut self, operands: u64, literals: &[u64]) {
        self.fixed(DEFINE_ABBREVIATION, ID_BITS);
        self.variable(operands, 5);
        for &literal in literals {
            self.fixed(1, 1);
            self.variable(literal, 8);
        }
    }

    fn fixed(&mut self, number: u64, bits: u32) {
        for bit in 0..bits {
            if self.used_bits == 0 {
                self.bytes.push(0);
            }
            *self.bytes.last_mut().unwrap() |= (number >> bit & 1).wrapping_shl(self.used_bits) as u8;
            self.used_bits = (self.used_bits + 1) % 8;
        }
    }

    fn variable(&mut self, mut number: u64, bits: u32) {
        let more = 1 << (bits - 1);
        while number >= more {
            self.fixed(number % more + more, bits);
            number /= more;
        }
        self.fixed(number, bits);
    }

    fn align(&mut self) {
        self.used_bits = 0;
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
    }
}
