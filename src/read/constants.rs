//! Reads a block of constants, of the module or of a body.

use smallvec::SmallVec;

use super::blocks::Blocks;
use super::tables::{Tables, placeholder};
use crate::bitstream::{Subblock, unfold_sign};
use crate::error::{Error, Result, ensure, malformed};
use crate::format::fields::{Fields, as_bytes, check_table_size};
use crate::format::{self, constant};
use crate::ir::*;

/// Adds one constant per record to the pool. Their operands are placeholders.
pub fn read(types: &Types, tables: &Tables, pool: &mut Pool, block: Subblock, blocks: &Blocks) -> Result<()> {
    let mut reader = ConstantReader { types, tables, pool, ty: TypeId::I32 };
    blocks.each_record(block, |record| {
        let mut fields = Fields::of(record);
        if record.code == constant::SET_TYPE {
            reader.ty = tables.ty(fields.next()?)?;
            return Ok(());
        }
        let start = reader.pool.operand_count();
        let kind = reader.constant(record.code, &mut fields)?;
        reader.pool.end_constant(reader.ty, kind, start);
        check_table_size(reader.pool.constant_count())?;
        fields.skip_rest(record.code)
    })
}

/// The words of a wide integer from their sign-folded operands, cut to its width.
pub fn wide_integer(pool: &mut Pool, bits: u32, folded: &[u64]) -> ConstantKind {
    let mut words: SmallVec<[u64; 4]> =
        folded.iter().take(bits.div_ceil(64) as usize).map(|&word| unfold_sign(word) as u64).collect();
    if bits <= 64 {
        return narrow_integer(bits, words.first().copied().unwrap_or(0));
    }
    if let Some(top) = words.get_mut(bits as usize / 64) {
        *top &= (1 << (bits % 64)) - 1;
    }
    if words.is_empty() { ConstantKind::Null } else { ConstantKind::Wide(pool.add_words(words)) }
}

#[inline]
fn narrow_integer(bits: u32, word: u64) -> ConstantKind {
    ConstantKind::Bits(((word << (64 - bits)) as i64 >> (64 - bits)) as u64)
}

struct ConstantReader<'a> {
    types: &'a Types,
    tables: &'a Tables,
    pool: &'a mut Pool,
    ty: TypeId,
}

impl ConstantReader<'_> {
    fn operand(&mut self, fields: &mut Fields) -> Result<()> {
        self.pool.push_operand(placeholder(fields.next()?)?);
        Ok(())
    }

    fn operands(&mut self, fields: &mut Fields, count: usize) -> Result<()> {
        (0..count).try_for_each(|_| self.operand(fields))
    }

    /// Returns the type that the record gives the operand.
    fn typed_operand(&mut self, fields: &mut Fields) -> Result<TypeId> {
        let ty = self.tables.ty(fields.next()?)?;
        self.operand(fields).map(|()| ty)
    }

    #[cold]
    fn misfit(&self, what: &str) -> Error {
        Error::malformed(format_args!("{what} cannot have the type {}", self.types.spell(self.ty)))
    }

    #[inline]
    fn constant(&mut self, code: u32, fields: &mut Fields) -> Result<ConstantKind> {
        Ok(match code {
            constant::NULL => ConstantKind::Null,
            constant::UNDEF => ConstantKind::Undef,
            constant::POISON => ConstantKind::Poison,
            constant::INTEGER | constant::WIDE_INTEGER | constant::BYTE | constant::WIDE_BYTE => {
                let (Type::Int(bits) | Type::Byte(bits)) = self.types[self.types.scalar(self.ty)] else {
                    return Err(self.misfit("an integer"));
                };
                match bits {
                    ..=64 => narrow_integer(bits, unfold_sign(fields.next()?) as u64),
                    _ => wide_integer(self.pool, bits, fields.rest()),
                }
            }
            constant::FLOAT => self.float(fields)?,
            constant::AGGREGATE => self.operands(fields, fields.len()).map(|()| ConstantKind::Aggregate)?,
            constant::STRING | constant::C_STRING | constant::DATA => self.data(code, fields.rest())?,
            constant::BLOCK_ADDRESS => {
                self.typed_operand(fields)?;
                let block: u32 = fields.small("block")?;
                check_table_size(block as usize)?;
                self.pool.push_operand(BlockId(block).into());
                ConstantKind::BlockAddress
            }
            constant::DSO_LOCAL_EQUIVALENT => self.typed_operand(fields).map(|_| ConstantKind::DsoLocalEquivalent)?,
            constant::NO_CFI => self.typed_operand(fields).map(|_| ConstantKind::NoCfi)?,
            constant::PTRAUTH_21 => self.operands(fields, 4).map(|()| ConstantKind::PtrAuth)?,
            constant::PTRAUTH => self.operands(fields, 5).map(|()| ConstantKind::PtrAuth)?,
            constant::ASM_3_1 | constant::ASM_12 | constant::ASM_13 | constant::ASM => self.asm(code, fields)?,
            constant::GEP_18
            | constant::INBOUNDS_GEP_18
            | constant::INRANGE_GEP_18
            | constant::INRANGE_GEP
            | constant::GEP => self.gep(code, fields)?,
            _ => {
                let op = self.operation(code, fields)?;
                let flags = fields.or_zero();
                ConstantKind::Expression(
                    op,
                    format::flags::decode(op, flags).ok_or_else(|| Error::unknown("flags", flags))?,
                )
            }
        })
    }

    fn float(&mut self, fields: &mut Fields) -> Result<ConstantKind> {
        let kind = self.types.float_kind(self.ty).ok_or_else(|| self.misfit("a float"))?;
        if kind.bits() <= 64 {
            return Ok(ConstantKind::Bits(fields.next()? & u64::MAX >> (64 - kind.bits())));
        }
        let words = [fields.next()?, fields.next()?];
        let words = if kind == FloatKind::X86Extended { format::x86_extended_from_record(words) } else { words };
        Ok(ConstantKind::Wide(self.pool.add_words(words)))
    }

    fn data(&mut self, code: u32, elements: &[u64]) -> Result<ConstantKind> {
        let (types, terminator) = (self.types, usize::from(code == constant::C_STRING));
        let element =
            types.member(self.ty, 0).filter(|&element| types.as_struct(self.ty).is_none() && !types.is_vector(element));
        let width = match element.and_then(|element| types.plain_bits(element)) {
            Some(8) => 1,
            Some(bits @ (16 | 32 | 64)) if code == constant::DATA => bits as usize / 8,
            _ => return Err(self.misfit("packed data")),
        };
        ensure!(
            types.member_count(self.ty) == Some((elements.len() + terminator) as u64),
            "packed data has another length than its type"
        );
        let start = self.pool.byte_count();
        if width == 1 {
            self.pool.push_bytes(as_bytes(elements)?);
        } else {
            for element in elements {
                self.pool.add_bytes(&element.to_le_bytes()[..width]);
            }
        }
        self.pool.add_bytes(&[0][..terminator]);
        let bytes = Span::new(start..self.pool.byte_count());
        Ok(if bytes.is_empty() { ConstantKind::Null } else { ConstantKind::Data(bytes) })
    }

    fn asm(&mut self, code: u32, fields: &mut Fields) -> Result<ConstantKind> {
        let signature = match code {
            constant::ASM => self.tables.ty(fields.next()?)?,
            _ => self.types.pointee(self.ty).ok_or_else(|| self.misfit("inline assembly without a signature"))?,
        };
        let flags = fields.choice("inline assembly flags", 15)?;
        let [side_effects, align_stack, intel_dialect, unwinds] = [1, 2, 4, 8].map(|bit| flags & bit != 0);
        let (text, constraints) = (fields.counted_text()?, fields.counted_text()?);
        Ok(self.pool.push_asm(Asm { signature, text, constraints, side_effects, align_stack, intel_dialect, unwinds }))
    }

    fn gep(&mut self, code: u32, fields: &mut Fields) -> Result<ConstantKind> {
        // The two oldest records gained a source type in 3.7, which shows only in their length.
        let is_oldest = matches!(code, constant::GEP_18 | constant::INBOUNDS_GEP_18);
        let source = (!is_oldest || fields.len() % 2 == 1).then(|| self.tables.ty(fields.next()?)).transpose()?;
        let (flags, in_range) = match code {
            constant::GEP_18 | constant::INBOUNDS_GEP_18 => ((code == constant::INBOUNDS_GEP_18).into(), InRange::None),
            constant::INRANGE_GEP_18 => {
                fields.small::<u32>("index").map(|both| (u64::from(both & 1), InRange::Index(both >> 1)))?
            }
            constant::GEP => (fields.next()?, InRange::None),
            _ => {
                let flags = fields.next()?;
                let range = [fields.next()?, fields.next()?, fields.next()?];
                ensure!(range[0] <= 64, "`inrange` has offsets of {} bits", range[0]);
                (flags, self.pool.add_in_range(range))
            }
        };
        let base = self.typed_operand(fields)?;
        while !fields.is_empty() {
            self.typed_operand(fields)?;
        }
        let Some(source) = source.or(self.types.pointee(base)) else {
            malformed!("a constant `getelementptr` has no source type")
        };
        let op = Op::Gep { source, in_range };
        Ok(ConstantKind::Expression(
            op,
            format::flags::decode(op, flags).ok_or_else(|| Error::unknown("flags", flags))?,
        ))
    }

    fn operation(&mut self, code: u32, fields: &mut Fields) -> Result<Op> {
        Ok(match code {
            constant::CAST => {
                let cast = fields.variant("cast", Cast::from_repr)?;
                self.typed_operand(fields).map(|_| Op::Cast(cast))?
            }
            constant::BINARY => {
                let code = fields.next()?;
                let operation = Binary::with_code(code, self.types.float_kind(self.ty).is_some());
                self.operands(fields, 2)?;
                Op::Binary(operation.ok_or_else(|| Error::unknown("binary operation", code))?)
            }
            constant::UNARY => {
                fields.choice("unary operation", 0).and_then(|_| self.operand(fields)).map(|()| Op::FNeg)?
            }
            constant::SELECT => self.operands(fields, 3).map(|()| Op::Select)?,
            constant::SHUFFLE | constant::RESIZING_SHUFFLE => {
                fields.take((code == constant::RESIZING_SHUFFLE).into())?;
                self.operands(fields, 3).map(|()| Op::Shuffle)?
            }
            constant::COMPARE => {
                self.typed_operand(fields)?;
                self.operand(fields)?;
                Op::Compare(fields.variant("predicate", Predicate::from_repr)?)
            }
            constant::EXTRACT_ELEMENT | constant::INSERT_ELEMENT => {
                let is_extract = code == constant::EXTRACT_ELEMENT;
                fields.take(is_extract.into())?;
                self.operands(fields, if is_extract { 1 } else { 2 })?;
                // The index has had a type of its own since 3.5.
                fields.take((fields.len() == 2).into())?;
                self.operand(fields)?;
                if is_extract { Op::ExtractElement } else { Op::InsertElement }
            }
            _ => return Err(Error::unknown("constant record", code)),
        })
    }
}
