//! Reads records that have no instruction of their own in the IR: those of LLVM 2.7, and the switch of 3.2 and 3.3.

use super::body::BodyReader;
use super::constants::wide_integer;
use crate::error::{Error, Result, malformed};
use crate::format::fields::{Fields, check_table_size};
use crate::format::function;
use crate::ir::*;
use crate::limits;

impl BodyReader<'_> {
    fn emit(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> InstId {
        let start = self.body.pool.add_operands(operands).range().start;
        self.add(op, Flags::NONE, ty, start)
    }

    fn call_library(&mut self, name: &str, result: TypeId, parameter: TypeId, argument: Value) -> InstId {
        let signature = self.types.function(result, &[parameter], false);
        let declaration = Declaration { name: name.into(), signature, attributes: Attributes::NONE };
        let callee = self.body.pool.add_declaration(self.module.pointer_to(signature, 0), declaration);
        let call =
            Call { signature, attributes: Attributes::NONE, argument_count: 1, convention: 0, form: CallForm::Tail };
        self.emit(Op::Call(call), result, &[callee, argument])
    }

    pub(super) fn oldest_instruction(&mut self, code: u32, fields: &mut Fields) -> Result<InstId> {
        let start = self.body.pool.operand_count();
        if code == function::MALLOC {
            let ty = self.ty(fields)?;
            let (element, count) = (self.pointee(ty)?, self.value(self.id(fields)?)?);
            fields.align()?;
            let pool = &mut self.body.pool;
            let (null, one) = (
                pool.add_constant(ty, ConstantKind::Null, &[]),
                pool.add_constant(TypeId::I32, ConstantKind::Bits(1), &[]),
            );
            let end = pool.add_constant(ty, ConstantKind::Expression(Op::gep(element), Flags::NONE), &[null, one]);
            let size =
                pool.add_constant(TypeId::I32, ConstantKind::Expression(Op::Cast(Cast::PtrToInt), Flags::NONE), &[end]);
            let bytes = self.emit(Op::Binary(Binary::Mul), TypeId::I32, &[count, size]);
            let memory = self.call_library("malloc", TypeId::I8_PTR, TypeId::I32, bytes.into());
            return Ok(self.emit(Op::Cast(Cast::Bitcast), ty, &[memory.into()]));
        }
        self.typed_operand(fields)?;
        if code == function::FREE {
            let memory = self.add(Op::Cast(Cast::Bitcast), Flags::NONE, TypeId::I8_PTR, start);
            return Ok(self.call_library("free", TypeId::VOID, TypeId::I8_PTR, memory.into()));
        }
        // The oldest store has its value first.
        self.operand(fields)?;
        self.body.pool.operands_from_mut(start).reverse();
        Ok(self.add(Op::Store(self.access(false, fields)?), Flags::NONE, TypeId::VOID, start))
    }

    /// A `ret` could list the members of a struct. Returns where the operand for the real `ret` starts.
    pub(super) fn gather_results(&mut self, start: usize) -> usize {
        let result = self.types.signature(self.module[self.body.function].value_type).result;
        let is_listed = match *self.body.pool.operands_from(start) {
            [] => false,
            [only] => {
                self.types.member(result, 0) == Some(self.scope().type_of(only))
                    && self.types.as_struct(result).is_some()
            }
            _ => true,
        };
        if !is_listed {
            return start;
        }
        let mut whole = self.body.pool.add_constant(result, ConstantKind::Undef, &[]);
        let members: Vec<_> = self.body.pool.take_operands_from(start).collect();
        for (index, member) in members.into_iter().enumerate() {
            whole = self.emit(Op::InsertValue, result, &[whole, member, Value::immediate(index)]).into();
            // The name that LLVM 2.9 gives these when it reads them.
            self.body.add_name(whole, b"mrv");
        }
        self.push(whole);
        self.body.pool.operand_count() - 1
    }

    /// Its cases are lists of numbers and ranges, written in place. The hash before them has been taken.
    pub(super) fn hashed_switch(&mut self, fields: &mut Fields) -> Result<()> {
        let ty = self.ty(fields)?;
        let Type::Int(bits) = self.types[ty] else { malformed!("a switch is on {}", self.types.spell(ty)) };
        self.operand(fields)?;
        self.block_operand(fields)?;
        for _ in 0..fields.next()? {
            let mut cases = Vec::new();
            for _ in 0..fields.next()? {
                let is_single = fields.flag()?;
                let low = self.case_number(bits, fields)?;
                match (low, if is_single { low } else { self.case_number(bits, fields)? }) {
                    _ if is_single => cases.push(low),
                    (ConstantKind::Bits(low), ConstantKind::Bits(high))
                        if high.wrapping_sub(low) < limits::SWITCH_RANGE =>
                    {
                        cases.extend(
                            (0..=high.wrapping_sub(low)).map(|step| ConstantKind::Bits(low.wrapping_add(step))),
                        );
                    }
                    _ => return Err(Error::too_large("values in one range of a switch", limits::SWITCH_RANGE)),
                }
                check_table_size(cases.len() + self.body.pool.constant_count())?;
            }
            let block = self.block_id(fields.next()?)?;
            for kind in cases {
                let case = self.body.pool.add_constant(ty, kind, &[]);
                self.body.pool.push_operands([case, block]);
            }
        }
        Ok(())
    }

    fn case_number(&mut self, bits: u32, fields: &mut Fields) -> Result<ConstantKind> {
        let words = if bits > 64 { fields.next()? } else { 1 };
        Ok(wide_integer(&mut self.body.pool, bits, fields.take(words)?))
    }
}
