//! Reads instructions other than calls.

use super::body::BodyReader;
use crate::bitstream::unfold_sign;
use crate::error::{Error, Result, ensure, malformed};
use crate::format::fields::{Fields, alignment, narrow};
use crate::format::{self, alloca, function};
use crate::ir::*;

/// What a record does, and the type of its result.
type Decoded = (Op, TypeId);

impl BodyReader<'_> {
    #[inline(always)]
    pub(super) fn instruction(&mut self, code: u32, fields: &mut Fields) -> Result<InstId> {
        let start = self.body.pool.operand_count();
        let mut flags = 0;
        let (op, ty) = match code {
            function::CALL | function::CALL_2_7 | function::INVOKE | function::CALL_BR => {
                self.call(code, fields, &mut flags)?
            }
            function::LOAD | function::ATOMIC_LOAD => self.load(code == function::ATOMIC_LOAD, fields)?,
            function::STORE | function::ATOMIC_STORE | function::STORE_3_6 | function::ATOMIC_STORE_3_6 => {
                self.store(code, fields)?
            }
            function::GEP => {
                flags = fields.next()?;
                let source = self.ty(fields)?;
                self.gep(Some(source), fields)?
            }
            function::GEP_3_6 | function::INBOUNDS_GEP_3_6 => {
                flags = (code == function::INBOUNDS_GEP_3_6).into();
                self.gep(None, fields)?
            }
            function::BR => {
                self.block_operand(fields)?;
                if !fields.is_empty() {
                    self.block_operand(fields)?;
                    self.operand(fields)?;
                }
                (Op::Br, TypeId::VOID)
            }
            function::RET => return self.ret(fields),
            function::MALLOC | function::FREE | function::STORE_2_7 if self.tables.has_structural_types => {
                return self.oldest_instruction(code, fields);
            }
            _ => {
                let decoded = match self.computation(code, fields)? {
                    Some(decoded) => decoded,
                    None => self.other(code, fields)?,
                };
                flags = fields.or_zero();
                decoded
            }
        };
        let decoded_flags = if flags == 0 {
            Flags::NONE
        } else {
            format::flags::decode(op, flags).ok_or_else(|| Error::unknown("flags", flags))?
        };
        Ok(self.add(op, decoded_flags, ty, start))
    }

    /// The instructions that only compute a value.
    #[inline(always)]
    fn computation(&mut self, code: u32, fields: &mut Fields) -> Result<Option<Decoded>> {
        let types = self.types;
        Ok(Some(match code {
            function::BINARY => {
                let ty = self.typed_operand(fields)?;
                self.operand(fields)?;
                let code = fields.next()?;
                let operation = Binary::with_code(code, types.float_kind(ty).is_some());
                (Op::Binary(operation.ok_or_else(|| Error::unknown("binary operation", code))?), ty)
            }
            function::CAST => {
                self.typed_operand(fields)?;
                let ty = self.ty(fields)?;
                (Op::Cast(fields.variant("cast", Cast::from_repr)?), ty)
            }
            function::COMPARE | function::SCALAR_COMPARE => {
                let ty = self.typed_operand(fields)?;
                self.operand(fields)?;
                (Op::Compare(fields.variant("predicate", Predicate::from_repr)?), types.shaped_like(ty, TypeId::I1))
            }
            function::PHI => (Op::Phi, self.phi(fields)?),
            function::SELECT | function::SCALAR_SELECT => {
                let ty = self.typed_operand(fields)?;
                self.operand(fields)?;
                if code == function::SELECT {
                    self.typed_operand(fields).map(drop)?
                } else {
                    self.operand(fields)?
                }
                let pool = &mut self.body.pool;
                pool.operands_from_mut(pool.operand_count() - 3).rotate_right(1);
                (Op::Select, ty)
            }
            function::EXTRACT_VALUE | function::GET_RESULT => {
                let whole = self.typed_operand(fields)?;
                (Op::ExtractValue, self.member_path(whole, fields)?)
            }
            function::INSERT_VALUE => {
                let whole = self.typed_operand(fields)?;
                self.typed_operand(fields)?;
                self.member_path(whole, fields).map(|_| (Op::InsertValue, whole))?
            }
            function::EXTRACT_ELEMENT => {
                let vector = self.typed_operand(fields)?;
                self.untyped_last_operand(fields).map(|_| (Op::ExtractElement, types.scalar(vector)))?
            }
            function::INSERT_ELEMENT => {
                let vector = self.typed_operand(fields)?;
                self.operand(fields)?;
                self.untyped_last_operand(fields).map(|_| (Op::InsertElement, vector))?
            }
            function::SHUFFLE => {
                let vector = self.typed_operand(fields)?;
                self.operand(fields)?;
                (Op::Shuffle, types.shaped_like(self.typed_operand(fields)?, types.scalar(vector)))
            }
            function::UNARY => {
                let ty = self.typed_operand(fields)?;
                fields.choice("unary operation", 0).map(|_| (Op::FNeg, ty))?
            }
            function::FREEZE => (Op::Freeze, self.typed_operand(fields)?),
            _ => return Ok(None),
        }))
    }

    /// An element's index, which has had a type after it when it points forward only since 3.5.
    fn untyped_last_operand(&mut self, fields: &mut Fields) -> Result<()> {
        if fields.len() == 1 { self.operand(fields) } else { self.typed_operand(fields).map(drop) }
    }

    fn other(&mut self, code: u32, fields: &mut Fields) -> Result<Decoded> {
        let void = |op: Op| (op, TypeId::VOID);
        Ok(match code {
            function::ALLOCA => self.alloca(fields)?,
            function::UNREACHABLE => void(Op::Unreachable),
            function::SWITCH => self.switch(fields).map(|()| void(Op::Switch))?,
            function::INDIRECT_BR => {
                self.ty(fields)?;
                self.operand(fields)?;
                self.blocks(fields, fields.len() as u64).map(|()| void(Op::IndirectBr))?
            }
            function::VA_ARG => {
                self.ty(fields)?;
                self.operand(fields)?;
                (Op::VaArg, self.ty(fields)?)
            }
            function::FENCE => void(Op::Fence(self.atomic(Access::PLAIN, fields)?)),
            function::CMPXCHG | function::CMPXCHG_3_6 => self.compare_exchange(code, fields)?,
            function::RMW | function::RMW_12 => self.read_modify_write(code, fields)?,
            function::UNWIND => void(Op::Unwind),
            function::RESUME => self.typed_operand(fields).map(|_| void(Op::Resume))?,
            function::LANDING_PAD | function::LANDING_PAD_3_6 => self.landing_pad(code, fields)?,
            function::CLEANUP_RET | function::CATCH_RET => {
                self.operand(fields)?;
                self.blocks(fields, (code == function::CATCH_RET || !fields.is_empty()).into())?;
                void(if code == function::CATCH_RET { Op::CatchRet } else { Op::CleanupRet })
            }
            function::CATCH_SWITCH => {
                self.operand(fields)?;
                let handlers = fields.next()?;
                self.blocks(fields, handlers)?;
                let has_unwind_block = !fields.is_empty();
                self.blocks(fields, has_unwind_block.into())?;
                (Op::CatchSwitch { has_unwind_block }, TypeId::TOKEN)
            }
            function::CATCH_PAD | function::CLEANUP_PAD => {
                self.operand(fields)?;
                (0..fields.next()?).try_for_each(|_| self.typed_operand(fields).map(drop))?;
                (if code == function::CATCH_PAD { Op::CatchPad } else { Op::CleanupPad }, TypeId::TOKEN)
            }
            _ => return Err(Error::unknown("instruction record", code)),
        })
    }

    pub(super) fn blocks(&mut self, fields: &mut Fields, count: u64) -> Result<()> {
        (0..count).try_for_each(|_| self.block_operand(fields))
    }

    fn ret(&mut self, fields: &mut Fields) -> Result<InstId> {
        let start = self.body.pool.operand_count();
        while !fields.is_empty() {
            self.typed_operand(fields)?;
        }
        let start = if self.tables.has_structural_types { self.gather_results(start) } else { start };
        ensure!(self.body.pool.operand_count() - start <= 1, "`ret` has several operands");
        Ok(self.add(Op::Ret, Flags::NONE, TypeId::VOID, start))
    }

    #[inline]
    fn phi(&mut self, fields: &mut Fields) -> Result<TypeId> {
        let ty = self.ty(fields)?;
        // An odd operand at the end is the flags.
        while fields.len() >= 2 {
            let operand = fields.next()?;
            let id = if self.tables.has_relative_ids {
                self.next_id().wrapping_sub(unfold_sign(operand) as u64)
            } else {
                operand
            };
            self.push(self.value(id)?);
            self.block_operand(fields)?;
        }
        Ok(ty)
    }

    fn switch(&mut self, fields: &mut Fields) -> Result<()> {
        if fields.next().map(|first| first >> 16)? == format::HASHED_SWITCH {
            return self.hashed_switch(fields);
        }
        self.operand(fields)?;
        self.block_operand(fields)?;
        while !fields.is_empty() {
            self.push(self.value(fields.next()?)?);
            self.block_operand(fields)?;
        }
        Ok(())
    }

    fn member_path(&mut self, whole: TypeId, fields: &mut Fields) -> Result<TypeId> {
        fields.rest().iter().try_fold(whole, |ty, &index| {
            if index > Value::MAX_INDEX as u64 {
                return Err(Error::too_large("members before one that an instruction names", Value::MAX_INDEX));
            }
            self.push(Value::immediate(index as usize));
            self.types
                .member(ty, index)
                .ok_or_else(|| Error::malformed(format_args!("{} has no member {index}", self.types.spell(ty))))
        })
    }

    pub(super) fn pointee(&self, pointer: TypeId) -> Result<TypeId> {
        let Some(pointee) = self.types.pointee(pointer) else {
            malformed!("{} is no typed pointer", self.types.spell(pointer))
        };
        Ok(pointee)
    }

    #[inline]
    fn gep(&mut self, source: Option<TypeId>, fields: &mut Fields) -> Result<Decoded> {
        let (types, base) = (self.types, self.typed_operand(fields)?);
        let (source, first_index) = (source.map_or_else(|| self.pointee(base), Ok)?, self.body.pool.operand_count());
        let mut shape = base;
        while !fields.is_empty() {
            let index = self.typed_operand(fields)?;
            if index != TypeId::I64 && index != TypeId::I32 && types.is_vector(index) {
                shape = index;
            }
        }
        let mut ty = base;
        if self.module.typed_pointers {
            let selected = indexed_type(self.scope(), source, self.body.pool.operands_from(first_index));
            let Some(selected) = selected else {
                malformed!("`getelementptr` has indices that {} does not take", types.spell(source))
            };
            ty = types.shaped_like(shape, types.pointer(Some(selected), types.address_space(base).unwrap_or(0)));
        } else if shape != base {
            ty = types.shaped_like(shape, types.scalar(base));
        }
        Ok((Op::gep(source), ty))
    }

    fn alloca(&mut self, fields: &mut Fields) -> Result<Decoded> {
        let ty = self.ty(fields)?;
        // LLVM 2.7 gave the count no type.
        fields.take((fields.len() > 2).into())?;
        self.push(self.value(fields.next()?)?);
        let bits = fields.next()?;
        let align = alignment(bits & 31 | bits >> alloca::HIGH_ALIGNMENT_SHIFT << 5)?;
        let (ty, address_space) = match bits & alloca::EXPLICIT_TYPE {
            0 => (self.pointee(ty)?, self.types.address_space(ty).unwrap_or(0)),
            _ => (
                ty,
                fields.optional().map_or(Ok(self.tables.alloca_address_space), |address_space| {
                    narrow(address_space, "address space")
                })?,
            ),
        };
        let (in_alloca, swift_error) = (bits & alloca::IN_ALLOCA != 0, bits & alloca::SWIFT_ERROR != 0);
        Ok((Op::Alloca(Alloca { ty, align, in_alloca, swift_error }), self.module.pointer_to(ty, address_space)))
    }

    #[inline]
    pub(super) fn access(&self, is_atomic: bool, fields: &mut Fields) -> Result<Access> {
        let access = Access { align: fields.align()?, volatile: fields.flag()?, ..Access::PLAIN };
        if is_atomic { self.atomic(access, fields) } else { Ok(access) }
    }

    fn atomic(&self, access: Access, fields: &mut Fields) -> Result<Access> {
        let (ordering, scope) =
            (fields.variant("atomic ordering", Ordering::from_repr)?, fields.small::<u8>("synchronization scope")?);
        ensure!(ordering != Ordering::NotAtomic, "an atomic instruction has no ordering");
        ensure!(usize::from(scope) < self.module.sync_scopes.len(), "synchronization scope {scope} does not exist");
        Ok(Access { ordering, scope, ..access })
    }

    #[inline]
    fn load(&mut self, is_atomic: bool, fields: &mut Fields) -> Result<Decoded> {
        let pointer = self.typed_operand(fields)?;
        // Up to 3.6 there is no type, which shows only in the length.
        let ty = if fields.len() > if is_atomic { 4 } else { 2 } { self.ty(fields)? } else { self.pointee(pointer)? };
        Ok((Op::Load(self.access(is_atomic, fields)?), ty))
    }

    #[inline]
    fn store(&mut self, code: u32, fields: &mut Fields) -> Result<Decoded> {
        self.typed_operand(fields)?;
        match code {
            function::STORE | function::ATOMIC_STORE => _ = self.typed_operand(fields)?,
            _ => self.operand(fields)?,
        }
        Ok((
            Op::Store(self.access(matches!(code, function::ATOMIC_STORE | function::ATOMIC_STORE_3_6), fields)?),
            TypeId::VOID,
        ))
    }

    /// The address and a value, which had no type of its own in the older record.
    fn atomic_operands(&mut self, is_typed: bool, fields: &mut Fields) -> Result<TypeId> {
        let pointer = self.typed_operand(fields)?;
        if is_typed { self.typed_operand(fields) } else { self.operand(fields).and_then(|()| self.pointee(pointer)) }
    }

    fn compare_exchange(&mut self, code: u32, fields: &mut Fields) -> Result<Decoded> {
        let ty = self.atomic_operands(code == function::CMPXCHG, fields)?;
        self.operand(fields)?;
        let access = self.atomic(Access { volatile: fields.flag()?, ..Access::PLAIN }, fields)?;
        let failure = if fields.is_empty() {
            access.ordering.without_release()
        } else {
            fields.variant("atomic ordering", Ordering::from_repr)?
        };
        // The field for `weak` and the second result both came with 3.5.
        let result = if fields.is_empty() { ty } else { self.types.tuple(&[ty, TypeId::I1]) };
        let weak = fields.or_zero() != 0;
        Ok((Op::CmpXchg { access: Access { align: fields.align()?, ..access }, failure, weak }, result))
    }

    fn read_modify_write(&mut self, code: u32, fields: &mut Fields) -> Result<Decoded> {
        let ty = self.atomic_operands(code == function::RMW, fields)?;
        let bits = fields.next()?;
        let operation = Fields(&[bits & !format::RMW_ELEMENTWISE]).variant("atomic operation", Rmw::from_repr)?;
        let access = self.atomic(Access { volatile: fields.flag()?, ..Access::PLAIN }, fields)?;
        let access = Access { align: fields.align()?, ..access };
        Ok((Op::Rmw { access, operation, elementwise: bits & format::RMW_ELEMENTWISE != 0 }, ty))
    }

    fn landing_pad(&mut self, code: u32, fields: &mut Fields) -> Result<Decoded> {
        let ty = self.ty(fields)?;
        if code == function::LANDING_PAD_3_6 {
            let start = self.body.pool.operand_count();
            self.typed_operand(fields)?;
            self.personality = self.body.pool.take_operands_from(start).next().unwrap_or_default();
        }
        let cleanup = fields.flag()?;
        for _ in 0..fields.next()? {
            // Whether the clause is a filter shows in its type as well.
            fields.choice("landing pad clause", 1)?;
            self.typed_operand(fields)?;
        }
        Ok((Op::LandingPad { cleanup }, ty))
    }
}
