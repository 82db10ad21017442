//! Reads `call`, `invoke` and `callbr`, and their operand bundles.

use smallvec::SmallVec;

use super::body::BodyReader;
use super::tables::out_of_range;
use crate::error::{Error, Result, malformed};
use crate::format::fields::Fields;
use crate::format::{self, call, function};
use crate::ir::*;

impl BodyReader<'_> {
    #[inline]
    pub(super) fn call(&mut self, code: u32, fields: &mut Fields, flags: &mut u64) -> Result<(Op, TypeId)> {
        let (attributes, mut bits) = (fields.next()?, fields.next()?);
        let mut blocks = SmallVec::<[Value; 2]>::new();
        let form = match code {
            function::INVOKE => {
                blocks.extend([self.block_id(fields.next()?)?, self.block_id(fields.next()?)?]);
                let explicit_type = if bits & call::INVOKE_EXPLICIT_TYPE != 0 { call::EXPLICIT_TYPE } else { 0 };
                bits = (bits & call::CONVENTION_MASK) << call::CONVENTION_SHIFT | explicit_type;
                CallForm::Invoke
            }
            function::CALL_BR => {
                blocks.push(self.block_id(fields.next()?)?);
                for _ in 0..fields.next()? {
                    blocks.push(self.block_id(fields.next()?)?);
                }
                CallForm::CallBr
            }
            _ if bits & call::MUST_TAIL != 0 => CallForm::MustTail,
            _ if bits & call::NO_TAIL != 0 => CallForm::NoTail,
            _ if bits & call::TAIL != 0 => CallForm::Tail,
            _ => CallForm::Plain,
        };
        if bits >= call::FAST_MATH << 1 {
            return Err(Error::unknown("call flags", bits));
        }
        if bits & call::FAST_MATH != 0 {
            *flags = fields.next()?;
        }
        let explicit = (bits & call::EXPLICIT_TYPE != 0).then(|| self.ty(fields)).transpose()?;
        let callee = self.typed_operand(fields)?;
        let signature = explicit.map_or_else(|| self.pointee(callee), Ok)?;
        let Some(function) = self.types.as_function(signature) else {
            malformed!("{} cannot be called", self.types.spell(signature))
        };

        let first_argument = self.body.pool.operand_count();
        for &parameter in &function.parameters {
            let argument = match parameter {
                TypeId::METADATA => self.id(fields).map(|id| self.node(id))?,
                TypeId::LABEL => self.block_id(fields.next()?)?,
                _ => self.value(self.id(fields)?)?,
            };
            self.push(argument);
        }
        while function.variadic && !fields.is_empty() {
            self.typed_operand(fields)?;
        }
        let arguments = self.body.pool.operands_from(first_argument);
        let type_of = |index: usize| {
            function.parameters.get(index).copied().or_else(|| Some(self.scope().type_of(*arguments.get(index)?)))
        };
        let attributes = self.tables.attributes(self.module, attributes, type_of)?;
        let (argument_count, convention) =
            (arguments.len() as u32, (bits >> call::CONVENTION_SHIFT & call::CONVENTION_MASK) as u16);
        if !blocks.is_empty() || !self.bundles.is_empty() {
            self.body.pool.push_operands(blocks.into_iter().chain(self.bundles.drain(..)));
        }
        Ok((Op::Call(Call { signature, attributes, argument_count, convention, form }), function.result))
    }

    pub(super) fn bundle(&mut self, fields: &mut Fields) -> Result<()> {
        let tag = fields.next()?;
        self.module.bundle_tags.get(tag as usize).ok_or_else(|| out_of_range("bundle tag", tag))?;
        let start = self.body.pool.operand_count();
        self.push(Value::immediate(tag as usize));
        while let Some(&first) = fields.0.first() {
            if first == format::BUNDLE_METADATA {
                fields.next()?;
                let node = self.id(fields).map(|id| self.node(id))?;
                self.push(node);
            } else {
                self.typed_operand(fields)?;
            }
        }
        self.bundles.extend(self.body.pool.take_operands_from(start));
        Ok(())
    }
}
