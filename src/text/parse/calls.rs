//! `call`, `invoke` and `callbr`, with their callees and operand bundles.

use smallvec::SmallVec;

use super::attributes::Sets;
use super::instructions::Parsed;
use super::lexer::{Token, ensure_at};
use super::parser::Parser;
use crate::error::Result;
use crate::ir::*;
use crate::version::{Attr, Feature, Form, Intrinsic};

impl Parser<'_, '_> {
    /// `keyword` is the first word, which has been taken.
    pub fn call(&mut self, keyword: &[u8]) -> Result<Parsed> {
        let form = match keyword {
            b"call" => CallForm::Plain,
            b"invoke" => CallForm::Invoke,
            b"callbr" => CallForm::CallBr,
            b"tail" => CallForm::Tail,
            b"musttail" => CallForm::MustTail,
            _ => CallForm::NoTail,
        };
        if keyword.ends_with(b"tail") {
            self.input.expect_word("call")?;
        }
        let (flags, convention, mut sets) = (self.flags()?, self.convention()?, Sets::new());
        self.value_attributes(Slot::RESULT, &mut sets)?;
        let address_space = self.address_space()?.unwrap_or(self.context.layout.program_address_space);
        let (start, stated) = (self.input.offset, self.ty()?);

        // The callee's type may depend on the arguments, so it is read after them.
        let at_callee = self.input;
        self.skip_callee()?;
        self.scratch.operands.push(Value::NONE);
        let mut arguments = SmallVec::<[TypeId; 8]>::new();
        let has_ellipsis = self.parameter_list(|this| {
            let (slot, ty) = (Slot::parameter(arguments.len()), this.ty()?);
            arguments.push(ty);
            this.value_attributes(slot, &mut sets)?;
            this.argument(ty)
        })?;
        ensure_at!(start, !has_ellipsis || form == CallForm::MustTail, "only a `musttail` call can pass on `...`");
        self.function_attributes(&mut sets)?;
        let attributes = self.attribute_list(sets, |index| arguments.get(index).copied());
        let (signature, pointer) = self.callee_type(start, stated, address_space, &arguments)?;
        let call = Call { signature, attributes, argument_count: arguments.len() as u32, convention, form };
        let after_arguments = std::mem::replace(&mut self.input, at_callee);
        self.scratch.operands[0] = self.callee(call, pointer)?;
        self.input = after_arguments;

        let first_bundle = self.scratch.operands.len();
        self.bundles()?;
        let bundle_operands = self.scratch.operands.len() - first_bundle;
        self.destinations(form)?;
        self.scratch.operands[first_bundle..].rotate_left(bundle_operands);
        Ok((Op::Call(call), flags, self.types().signature(signature).result))
    }

    #[inline]
    fn skip_callee(&mut self) -> Result<()> {
        let is_expression = matches!(self.input.token, Token::Word(word)
            if !matches!(word, b"asm" | b"null" | b"undef" | b"poison" | b"zeroinitializer" | b"no_cfi" | b"dso_local_equivalent"));
        if matches!(self.input.token, Token::Local(_) | Token::Global(_)) {
            self.input.advance();
            return Ok(());
        }
        let (start, mut groups) = (self.input, usize::from(is_expression));
        while !self.input.is(b'(') || groups > 0 {
            match self.input.token {
                Token::Word(b"inrange") => groups += 1,
                Token::Mark(b'(') => groups -= 1,
                Token::Word(_) | Token::String(_) | Token::Global(_) | Token::Mark(b',') => {}
                _ => return Err(start.expected("a function to call, and its arguments")),
            }
            self.input.skip()?;
        }
        Ok(())
    }

    #[inline]
    fn argument(&mut self, ty: TypeId) -> Result<()> {
        if ty != TypeId::METADATA {
            return self.operand(ty);
        }
        let (start, metadata) = (self.input.offset, self.metadata()?);
        if self.scope().unwrapped(metadata).is_some() {
            self.require(start, Feature::UntypedMetadata.releases(), "a value as metadata, outside a tuple,")?;
        }
        self.scratch.operands.push(metadata);
        Ok(())
    }

    /// The signature and the pointer to it. The stated type is that of the result, or else says all: up to 3.6 as a
    /// pointer to a function, and since as a function.
    #[inline]
    fn callee_type(
        &mut self,
        start: usize,
        stated: TypeId,
        address_space: u32,
        arguments: &[TypeId],
    ) -> Result<(TypeId, TypeId)> {
        let types = self.types();
        let (signature, pointer) = match types[stated] {
            Type::Pointer { pointee: Some(function), .. }
                if self.release.lacks(Feature::ExplicitTypes) && types.as_function(function).is_some() =>
            {
                (function, stated)
            }
            Type::Function(_) => {
                self.require(start, Feature::ExplicitTypes.releases(), "a function's type without `*` in a call")?;
                (stated, self.module().pointer_to(stated, address_space))
            }
            _ => {
                let function = FunctionType { result: stated, parameters: arguments.into(), variadic: false };
                let signature = self.make_type(start, Type::Function(Box::new(function)))?;
                return Ok((signature, self.module().pointer_to(signature, address_space)));
            }
        };
        let FunctionType { parameters, variadic, .. } = self.types().signature(signature);
        let fits = if *variadic { arguments.starts_with(parameters) } else { arguments == parameters };
        ensure_at!(start, fits, "the arguments are not those of {}", self.types().spell(signature));
        Ok((signature, pointer))
    }

    #[inline]
    fn callee(&mut self, call: Call, pointer: TypeId) -> Result<Value> {
        match self.input.token {
            Token::Word(b"asm") => self.inline_asm(call),
            Token::Global(name)
                if name.0.starts_with(b"llvm.") && !self.context.symbols.globals.contains_key(&name.name()) =>
            {
                let is_known = Intrinsic::candidates(name.0).next().is_some();
                ensure_at!(self.input.offset, is_known, "@{} is not declared, and is no intrinsic", name.name());
                self.require_form(self.input.offset, Form::UndeclaredIntrinsics)?;
                let declaration =
                    Declaration { name: name.0.into(), signature: call.signature, attributes: Attributes::NONE };
                Ok(self.pool().add_declaration(pointer, declaration))
            }
            _ => self.value(pointer),
        }
    }

    fn inline_asm(&mut self, call: Call) -> Result<Value> {
        let start = self.input.offset;
        self.input.advance();
        let [side_effects, align_stack, intel_dialect, unwinds] =
            ["sideeffect", "alignstack", "inteldialect", "unwind"].map(|word| self.input.eat_word(word));
        let text = self.input.string()?.as_ref().into();
        self.input.expect(b',')?;
        let constraints = self.input.string()?;

        let has_types = self.module().attributes.iter(call.attributes).any(|(_, own)| own.is(Attr::Elementtype));
        if constraints.contains(&b'*') && !has_types {
            self.prefer(Feature::ExplicitAsmTypes.releases().others())?;
        }
        if call.form == CallForm::CallBr {
            let with_labels = Feature::LabelConstraints.releases();
            self.prefer(if constraints.contains(&b'!') { with_labels } else { with_labels.others() })?;
        }
        let (signature, constraints) = (call.signature, constraints.as_ref().into());
        let pointer = self.module().pointer_to(signature, 0);
        let asm = Asm { signature, text, constraints, side_effects, align_stack, intel_dialect, unwinds };
        let value = self.pool().add_asm(pointer, asm);
        if intel_dialect {
            self.require_feature(start, Feature::AsmDialects)?;
        }
        if unwinds {
            self.require_feature(start, Feature::UnwindingAsm)?;
        }
        Ok(value)
    }

    #[inline]
    fn bundles(&mut self) -> Result<()> {
        if !self.input.is(b'[') {
            return Ok(());
        }
        self.require_feature(self.input.offset, Feature::OperandBundles)?;
        self.list(b"[]", |this| {
            let tag = this.notes.bundle_tags.position(this.input.string()?);
            this.scratch.operands.push(Value::immediate(tag as usize));
            this.list(b"()", |this| {
                let (start, ty) = (this.input.offset, this.ty()?);
                ensure_at!(start, ty != TypeId::LABEL, "an operand bundle cannot hold a block");
                this.argument(ty)
            })
        })
    }

    #[inline]
    fn destinations(&mut self, form: CallForm) -> Result<()> {
        if !matches!(form, CallForm::Invoke | CallForm::CallBr) {
            return Ok(());
        }
        self.input.expect_word("to")?;
        self.label()?;
        if form == CallForm::CallBr {
            return self.list(b"[]", Self::label);
        }
        self.input.expect_word("unwind")?;
        self.label()
    }
}
