//! Steps through the operands of a record.

use bstr::BString;

use crate::bitstream::Record;
use crate::error::{Error, Result, ensure, malformed};
use crate::ir::Align;
use crate::limits;

/// Fails once a table has grown past what ids can address.
#[inline]
pub fn check_table_size(entries: usize) -> Result<()> {
    if entries < limits::TABLE_ENTRIES {
        Ok(())
    } else {
        Err(Error::too_large("entries in one table", limits::TABLE_ENTRIES))
    }
}

/// The operands of a record that have not been taken yet.
#[derive(Clone, Copy)]
pub struct Fields<'r>(pub &'r [u64]);

impl<'r> Fields<'r> {
    #[inline(always)]
    pub fn of(record: &'r Record) -> Self {
        Self(record.operands())
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub fn optional(&mut self) -> Option<u64> {
        self.0.split_off_first().copied()
    }

    /// An operand that older releases leave out.
    #[inline(always)]
    pub fn or_zero(&mut self) -> u64 {
        self.optional().unwrap_or(0)
    }

    #[inline(always)]
    pub fn next(&mut self) -> Result<u64> {
        self.optional().ok_or_else(too_short)
    }

    #[inline(always)]
    pub fn flag(&mut self) -> Result<bool> {
        Ok(self.next()? != 0)
    }

    #[inline]
    pub fn small<T: TryFrom<u64>>(&mut self, what: &str) -> Result<T> {
        narrow(self.next()?, what)
    }

    /// An operand that older releases leave out, and whose known values go up to `last`.
    pub fn choice(&mut self, what: &str, last: u8) -> Result<u8> {
        let code = self.or_zero();
        u8::try_from(code).ok().filter(|&code| code <= last).ok_or_else(|| Error::unknown(what, code))
    }

    /// A [variant](Self::variant) that older releases leave out.
    pub fn optional_variant<T>(&mut self, what: &str, from_repr: impl Fn(u8) -> Option<T>) -> Result<T> {
        let code = self.or_zero();
        u8::try_from(code).ok().and_then(from_repr).ok_or_else(|| Error::unknown(what, code))
    }

    /// An operand that is the number of a variant.
    #[inline]
    pub fn variant<T>(&mut self, what: &str, from_repr: impl Fn(u8) -> Option<T>) -> Result<T> {
        let code = self.next()?;
        u8::try_from(code).ok().and_then(from_repr).ok_or_else(|| Error::unknown(what, code))
    }

    /// An alignment that older releases leave out.
    #[inline]
    pub fn align(&mut self) -> Result<Align> {
        alignment(self.or_zero())
    }

    pub fn take(&mut self, count: u64) -> Result<&'r [u64]> {
        self.0.split_off(..usize::try_from(count).unwrap_or(usize::MAX)).ok_or_else(too_short)
    }

    pub fn rest(&mut self) -> &'r [u64] {
        std::mem::take(&mut self.0)
    }

    /// The remaining operands, as bytes.
    pub fn text(&mut self) -> Result<BString> {
        Ok(as_bytes(self.rest())?.collect())
    }

    /// A length, then that many bytes.
    pub fn counted_text(&mut self) -> Result<BString> {
        let length = self.next()?;
        Fields(self.take(length)?).text()
    }

    /// Bytes up to a zero, which is taken too.
    pub fn terminated_text(&mut self) -> Result<BString> {
        let text = Fields(self.take(self.0.iter().take_while(|&&byte| byte != 0).count() as u64)?).text();
        self.next().and(text)
    }

    /// Fails if a newer release has put something after the operands that we know.
    #[inline(always)]
    pub fn finish(self) -> Result<()> {
        match self.0.iter().find(|&&operand| operand != 0) {
            None => Ok(()),
            Some(operand) => Err(Error::unknown("trailing operand", operand)),
        }
    }

    /// [`Self::finish`] for the records in which LLVM ignores such operands, so that vendors can add their own.
    #[inline]
    pub fn skip_rest(self, record: u32) -> Result<()> {
        self.finish().map_err(|_| Error::skippable("trailing operands of record", record))
    }
}

#[cold]
fn too_short() -> Error {
    Error::malformed("a record has too few operands")
}

#[inline]
pub fn narrow<T: TryFrom<u64>>(operand: u64, what: &str) -> Result<T> {
    let Ok(narrowed) = T::try_from(operand) else { malformed!("{what} {operand} is out of range") };
    Ok(narrowed)
}

#[inline]
pub fn alignment(code: u64) -> Result<Align> {
    ensure!(code <= 33, "an alignment of 2^{} is out of range", code - 1);
    Ok(Align(code as u8))
}

#[inline]
pub fn as_bytes(operands: &[u64]) -> Result<impl Iterator<Item = u8>> {
    // Releases up to 3.6 sign-extend the bytes of some strings, to 32 or 64 bits.
    let is_byte = |&operand: &u64| operand <= 0xFF || operand as u32 >= 0xFFFF_FF80;
    ensure!(operands.iter().all(is_byte), "a string has a character that is no byte");
    Ok(operands.iter().map(|&operand| operand as u8))
}
