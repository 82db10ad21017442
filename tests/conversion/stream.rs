//! A bitstream writer that shares no code with the library's. It uses no abbreviations.

const ID_BITS: u32 = 3;
const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const PLAIN_RECORD: u64 = 3;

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
