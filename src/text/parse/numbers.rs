//! Integers of any width, and floats in each of their notations.

use bstr::ByteSlice;
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::ppc::DoubleDouble;
use rustc_apfloat::{Float, FloatConvert, Round};
use smallvec::{SmallVec, smallvec};

use super::lexer::{Token, decimal, ensure_at};
use super::parser::Parser;
use crate::error::{Error, Result};
use crate::ir::{FloatKind, Type, TypeId};
use crate::limits;
use crate::version::Form;

/// The bits of a number, least significant word first. Missing words are zero.
pub type Words = SmallVec<[u64; 2]>;

pub struct Integer {
    pub magnitude: Words,
    pub is_negative: bool,
}

impl Integer {
    /// The width of its magnitude.
    pub fn bits(&self) -> u64 {
        let top = self.magnitude.iter().rposition(|&word| word != 0);
        top.map_or(0, |top| 64 * top as u64 + u64::from(self.magnitude[top].ilog2()) + 1)
    }

    /// In two's complement. What does not fit is cut off, as LLVM does.
    #[inline]
    pub fn into_words(self, bits: u64) -> Words {
        let (mut words, mut carry) = (self.magnitude, true);
        words.resize(bits.div_ceil(64) as usize, 0);
        if self.is_negative {
            words.iter_mut().for_each(|word| (*word, carry) = (!*word).overflowing_add(carry.into()));
        }
        if let Some(top) = words.get_mut(bits as usize / 64) {
            *top &= (1 << (bits % 64)) - 1;
        }
        words
    }
}

/// Whether a word can only be a number.
#[inline]
pub fn is_number(word: &[u8]) -> bool {
    matches!(word, [b'0'..=b'9' | b'-' | b'+', ..] | [b'u' | b's' | b'f', b'0', b'x', ..])
}

impl Parser<'_, '_> {
    /// A number of a scalar type.
    #[inline]
    pub fn number(&mut self, ty: TypeId) -> Result<Words> {
        match self.types()[ty] {
            Type::Int(bits) | Type::Byte(bits) => self.integer_of_width(bits.into()),
            Type::Float(kind) => self.float(kind).map(|bits| smallvec![bits as u64, (bits >> 64) as u64]),
            _ => Err(self.input.expected(format_args!("a value of type {}", self.types().spell(ty)))),
        }
    }

    #[inline]
    pub fn integer_of_width(&mut self, bits: u64) -> Result<Words> {
        if bits > 256 {
            self.imply(bits as usize / 64)?;
        }
        Ok(self.integer()?.into_words(bits))
    }

    pub fn signed(&mut self) -> Result<i64> {
        let number = self.input.word_or_empty().to_str().ok().and_then(|word| word.parse().ok());
        self.input.take("a signed number of up to 64 bits", |_| number)
    }

    #[inline]
    pub fn integer(&mut self) -> Result<Integer> {
        let word = self.input.word_or_empty();
        let (digits, is_negative) = word.strip_prefix(b"-").map_or((word, false), |digits| (digits, true));
        let integer = match decimal(digits) {
            Some(small) => Integer { magnitude: smallvec![small], is_negative },
            None => self.wide_integer(digits, is_negative)?,
        };
        self.input.advance();
        Ok(integer)
    }

    #[cold]
    fn wide_integer(&self, digits: &[u8], is_negative: bool) -> Result<Integer> {
        let integer = match digits {
            [b'u', b'0', b'x', digits @ ..] => hexadecimal(digits).map(|magnitude| Integer { magnitude, is_negative }),
            // Its highest one is its sign, however many zeros precede that.
            [b's', b'0', b'x', digits @ ..] => hexadecimal(digits).map(|magnitude| {
                let bits = Integer { magnitude, is_negative: true };
                let width = bits.bits();
                Integer { magnitude: bits.into_words(width), is_negative: true }
            }),
            _ if digits.len() > limits::DECIMAL_DIGITS => {
                return Err(Error::too_large("decimal digits", limits::DECIMAL_DIGITS).in_text(self.input.offset));
            }
            _ => wide_decimal(digits).map(|magnitude| Integer { magnitude, is_negative }),
        };
        integer.ok_or_else(|| self.input.expected("an integer"))
    }

    fn float(&mut self, kind: FloatKind) -> Result<u128> {
        let (start, word) = (self.input.offset, self.input.word_or_empty());
        let name = kind.keyword();
        let bits = match word {
            [b'0', b'x', letter @ (b'H' | b'R' | b'K' | b'L' | b'M'), digits @ ..] => {
                if *letter == b'H' {
                    self.require_form(start, Form::HalfLiterals)?;
                }
                lettered(kind, *letter, digits)
            }
            [b'0', b'x', digits @ ..] if !digits.contains(&b'.') => {
                let double = bit_pattern(digits, 64).map(|double| narrowed(double as u64, kind));
                ensure_at!(start, double != Some(None), "`{name}` cannot hold the `double` with these bits");
                double.flatten()
            }
            [b'f', b'0', b'x', digits @ ..] => {
                self.require_form(start, Form::FloatLiterals)?;
                bit_pattern(digits, kind.bits())
            }
            _ => self.decimal_float(kind)?,
        };
        let bits = bits.ok_or_else(|| self.input.expected(format_args!("a `{name}`, such as 1.0")))?;
        self.input.advance();
        Ok(bits)
    }

    /// Up to LLVM 22 it is read as a `double`, which the type must then hold exactly.
    fn decimal_float(&mut self, kind: FloatKind) -> Result<Option<u128>> {
        let (start, Ok(word)) = (self.input.offset, self.input.word_or_empty().to_str()) else { return Ok(None) };
        let mut literal = word.replace("qnan", "nan");
        match word.get(1..) {
            _ if word.len() > limits::DECIMAL_DIGITS => {
                return Err(Error::too_large("decimal digits", limits::DECIMAL_DIGITS).in_text(start));
            }
            Some("nan" | "snan") if self.input.peek() == Token::Mark(b'(') => {
                self.input.advance();
                self.input.advance();
                literal = format!("{word}({})", self.input.word_or_empty().as_bstr());
                self.input.advance();
                ensure_at!(self.input.offset, self.input.is(b')'), "expected `)` after the payload of a NaN");
            }
            Some("inf" | "qnan") => {}
            _ if word.contains('.') => {
                let exact = word.parse().ok().and_then(|double: f64| narrowed(double.to_bits(), kind));
                if exact.is_some() {
                    return Ok(exact);
                }
            }
            _ => return Ok(None),
        }
        let Some(bits) = rounded(&literal, kind) else { return Ok(None) };
        self.require_form(start, Form::FloatLiterals).map(|()| Some(bits))
    }
}

fn wide_decimal(digits: &[u8]) -> Option<Words> {
    const DIGITS_IN_A_WORD: usize = 19;
    let mut words = Words::new();
    for chunk in digits.chunks(DIGITS_IN_A_WORD) {
        let (scale, mut carry) = (10u128.pow(chunk.len() as u32), decimal(chunk)?);
        for word in &mut words {
            let wide = u128::from(*word) * scale + u128::from(carry);
            (*word, carry) = (wide as u64, (wide >> 64) as u64);
        }
        words.extend((carry != 0).then_some(carry));
    }
    (!digits.is_empty()).then_some(words)
}

fn hexadecimal(digits: &[u8]) -> Option<Words> {
    digits.rchunks(16).map(|chunk| bit_pattern(chunk, 64).map(|word| word as u64)).collect()
}

fn bit_pattern(digits: &[u8], bits: u32) -> Option<u128> {
    let pattern = u128::from_str_radix(digits.to_str().ok()?, 16).ok()?;
    (digits.iter().all(u8::is_ascii_hexdigit) && pattern.leading_zeros() >= 128 - bits).then_some(pattern)
}

/// The two formats of 128 bits have their low word first.
fn lettered(kind: FloatKind, letter: u8, digits: &[u8]) -> Option<u128> {
    match (kind, letter) {
        (FloatKind::Half, b'H') | (FloatKind::BFloat, b'R') => bit_pattern(digits, 16),
        (FloatKind::X86Extended, b'K') if digits.len() == 20 => bit_pattern(digits, 80),
        (FloatKind::Quad, b'L') | (FloatKind::PpcDoubleDouble, b'M') => {
            let (low, high) = digits.split_at(if digits.len() < 16 { 0 } else { 16 });
            let word = |digits: &[u8]| if digits.is_empty() { Some(0) } else { bit_pattern(digits, 64) };
            Some(word(high)? << 64 | word(low)?)
        }
        _ => None,
    }
}

/// The bits of a `double`'s value in a format that is no wider, if it has that value.
fn narrowed(double: u64, kind: FloatKind) -> Option<u128> {
    fn exactly<T: Float>(double: u64) -> Option<u128>
    where
        Double: FloatConvert<T>,
    {
        let mut is_inexact = false;
        let narrow: T = Double::from_bits(double.into()).convert(&mut is_inexact).value;
        (!is_inexact).then(|| narrow.to_bits())
    }
    const FRACTION_BITS: u32 = 52;
    let (exponent, fraction) = kind.ieee_fields().filter(|_| kind.bits() <= 64)?;
    match kind {
        FloatKind::Double => Some(double.into()),
        // A conversion would quiet a signalling NaN.
        _ if f64::from_bits(double).is_nan() => {
            let (lost, payload) = (FRACTION_BITS - fraction, double & ((1 << FRACTION_BITS) - 1));
            let narrow = double >> 63 << (exponent + fraction) | ((1 << exponent) - 1) << fraction | payload >> lost;
            (payload.trailing_zeros() >= lost).then_some(narrow.into())
        }
        FloatKind::Half => exactly::<Half>(double),
        FloatKind::BFloat => exactly::<BFloat>(double),
        _ => exactly::<Single>(double),
    }
}

/// The nearest value that a format has, unless that is out of its range.
fn rounded(literal: &str, kind: FloatKind) -> Option<u128> {
    fn to<T: Float>(literal: &str) -> Option<u128> {
        let nearest = T::from_str_r(literal.trim_start_matches('+'), Round::NearestTiesToEven).ok()?;
        (!nearest.status.contains(rustc_apfloat::Status::OVERFLOW)).then(|| nearest.value.to_bits())
    }
    match kind {
        FloatKind::Half => to::<Half>(literal),
        FloatKind::BFloat => to::<BFloat>(literal),
        FloatKind::Single => to::<Single>(literal),
        FloatKind::Double => to::<Double>(literal),
        FloatKind::X86Extended => to::<X87DoubleExtended>(literal),
        FloatKind::Quad => to::<Quad>(literal),
        FloatKind::PpcDoubleDouble => to::<DoubleDouble>(literal),
    }
}
