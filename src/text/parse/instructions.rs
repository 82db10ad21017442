//! Instructions other than calls and accesses to memory. Each leaves its operands on their stack.

use bstr::ByteSlice;

use super::constants::expression_operation;
use super::lexer::{Token, ensure_at, error_at};
use super::parser::Parser;
use crate::error::{Error, Result};
use crate::format;
use crate::ir::*;
use crate::version::{Feature, Form, Release, keywords};

/// What an instruction does, and the type of its result.
pub type Parsed = (Op, Flags, TypeId);

impl Parser<'_, '_> {
    #[inline]
    pub fn instruction(&mut self) -> Result<Parsed> {
        let (at_keyword, word) = (self.input, self.input.word_or_empty());
        let start = at_keyword.offset;
        self.input.advance();
        let void = |op: Op| (op, Flags::NONE, TypeId::VOID);
        let parsed = match word {
            b"load" => self.load(start, false)?,
            b"store" => self.store(start, false)?,
            b"call" | b"tail" | b"musttail" | b"notail" | b"invoke" | b"callbr" => self.call(word)?,
            b"br" => self.branch().map(|()| void(Op::Br))?,
            b"phi" => self.phi()?,
            b"ret" => self.ret().map(|()| void(Op::Ret))?,
            b"alloca" => self.alloca(start)?,
            b"switch" => self.switch().map(|()| void(Op::Switch))?,
            b"unreachable" => void(Op::Unreachable),
            b"extractvalue" => self.computation(start, Op::ExtractValue)?,
            b"insertvalue" => self.computation(start, Op::InsertValue)?,
            b"freeze" => self.computation(start, Op::Freeze)?,
            b"volatile" => self.leading_volatile(start)?,
            b"fence" | b"cmpxchg" | b"atomicrmw" => self.atomic_operation(start, word)?,
            b"va_arg" => {
                self.typed_operand()?;
                self.input.expect(b',')?;
                (Op::VaArg, Flags::NONE, self.ty()?)
            }
            b"indirectbr" => {
                self.typed_operand()?;
                self.input.expect(b',')?;
                self.list(b"[]", Self::label).map(|()| void(Op::IndirectBr))?
            }
            b"unwind" => void(Op::Unwind),
            b"resume" => self.typed_operand().map(|_| void(Op::Resume))?,
            b"landingpad" => self.landing_pad()?,
            b"cleanupret" | b"catchret" | b"catchswitch" | b"catchpad" | b"cleanuppad" => self.funclet(word)?,
            _ => match (expression_operation(word), at_keyword.token) {
                (Some(op), _) => self.computation(start, op)?,
                (_, Token::Hash(name)) => {
                    let kind = name.strip_prefix(b"dbg_").and_then(|kind| kind.to_str().ok()?.parse().ok());
                    void(self.debug_record(start, kind.ok_or_else(|| at_keyword.expected("a debug record"))?)?)
                }
                _ => return Err(at_keyword.expected("an instruction")),
            },
        };
        self.check_flags(start, parsed.0, parsed.1, parsed.2).map(|()| parsed)
    }

    #[inline]
    pub fn operand(&mut self, ty: TypeId) -> Result<()> {
        let value = self.value(ty)?;
        self.scratch.operands.push(value);
        Ok(())
    }

    /// Returns its type.
    #[inline]
    pub fn typed_operand(&mut self) -> Result<TypeId> {
        let ty = self.ty()?;
        self.operand(ty).map(|()| ty)
    }

    #[inline]
    pub fn label(&mut self) -> Result<()> {
        self.input.expect_word("label")?;
        self.operand(TypeId::LABEL)
    }

    #[inline]
    pub fn flags(&mut self) -> Result<Flags> {
        let mut flags = Flags::NONE;
        while let Some(bits) = self.keyword(&keywords::OPERATION_FLAG)? {
            flags |= Flags::from_bits_retain(bits as u16);
        }
        Ok(if flags.contains(Flags::INBOUNDS) { flags - Flags::NUSW } else { flags })
    }

    /// The flags and the predicate that follow the keyword of an instruction or a constant expression.
    #[inline]
    pub fn qualified(&mut self, mut op: Op) -> Result<(Op, Flags)> {
        let flags = self.flags()?;
        if let Op::Compare(predicate) = &mut op {
            let table = if predicate.is_float() { &keywords::FLOAT_PREDICATE } else { &keywords::INTEGER_PREDICATE };
            *predicate = Predicate::from_repr(self.expect_keyword(table)? as u8).unwrap_or(*predicate);
        }
        Ok((op, flags))
    }

    /// An operation can have the flags that its record has room for, and fast-math flags only on floats.
    #[inline]
    pub fn check_flags(&self, start: usize, op: Op, flags: Flags, ty: TypeId) -> Result<()> {
        if flags.is_empty() {
            return Ok(());
        }
        let has_room = format::flags::decode(op, format::flags::encode(op, flags, Release::LATEST)) == Some(flags);
        let members = std::iter::successors(Some(ty), |&ty| self.types().member(ty, 0));
        let has_floats =
            || members.take(crate::limits::TYPE_DEPTH as usize).any(|ty| self.types().float_kind(ty).is_some());
        let fits = has_room && (!flags.intersects(Flags::FAST) || matches!(op, Op::Compare(_)) || has_floats());
        ensure_at!(start, fits, "this `{}` cannot have these flags", op.keyword());
        Ok(())
    }

    /// The instructions that only compute a value.
    #[inline]
    fn computation(&mut self, start: usize, op: Op) -> Result<Parsed> {
        let (mut op, flags) = self.qualified(op)?;
        if let Op::Gep { source, .. } = &mut op {
            let base;
            (*source, base) = self.accessed_and_pointer_types()?;
            self.operand(base)?;
        } else {
            let first = self.typed_operand()?;
            match op {
                Op::Cast(_) => return self.input.expect_word("to").and_then(|()| Ok((op, flags, self.ty()?))),
                Op::Binary(_) | Op::Compare(_) => self.input.expect(b',').and_then(|()| self.operand(first))?,
                Op::InsertValue => _ = self.input.expect(b',').and_then(|()| self.typed_operand())?,
                _ => {}
            }
        }
        while self.has_clause() {
            match op {
                Op::ExtractValue | Op::InsertValue => self.member_index()?,
                _ => _ = self.typed_operand()?,
            }
        }
        Ok((op, flags, self.result_type(start, op, &self.scratch.operands)?))
    }

    fn member_index(&mut self) -> Result<()> {
        let (start, index) = (self.input.offset, self.input.unsigned()?);
        if index > Value::MAX_INDEX {
            return Err(
                Error::too_large("members before one that an instruction names", Value::MAX_INDEX).in_text(start)
            );
        }
        self.scratch.operands.push(Value::immediate(index));
        Ok(())
    }

    /// The type that an operation gives, other than a cast. Whether its operands suit it is left to the verifier.
    #[inline]
    pub fn result_type(&self, start: usize, op: Op, operands: &[Value]) -> Result<TypeId> {
        let types = self.types();
        let of =
            |position: usize| operands.get(position).map_or(TypeId::VOID, |&operand| self.type_of_operand(operand));
        let no_member = |whole| error_at(start, format_args!("these indices select nothing in {}", types.spell(whole)));
        Ok(match op {
            Op::Compare(_) => types.shaped_like(of(0), TypeId::I1),
            Op::Select => of(1),
            Op::ExtractElement => types.scalar(of(0)),
            Op::Shuffle => types.shaped_like(of(2), types.scalar(of(0))),
            Op::ExtractValue => {
                let member = operands[1..].iter().try_fold(of(0), |ty, index| types.member(ty, index.index() as u64));
                member.ok_or_else(|| no_member(of(0)))?
            }
            Op::Gep { source, .. } => {
                let selected = indexed_type(self.scope(), source, &operands[1..]).ok_or_else(|| no_member(source))?;
                let pointer = self.module().pointer_to(selected, types.address_space(of(0)).unwrap_or(0));
                let shape = (0..operands.len()).map(of).find(|&ty| types.is_vector(ty));
                shape.map_or(pointer, |shape| types.shaped_like(shape, pointer))
            }
            _ => of(0),
        })
    }

    #[inline]
    fn branch(&mut self) -> Result<()> {
        if self.input.word_or_empty() == b"label" {
            return self.label();
        }
        self.typed_operand()?;
        for _ in 0..2 {
            self.input.expect(b',')?;
            self.label()?;
        }
        self.scratch.operands.rotate_left(1);
        Ok(())
    }

    fn ret(&mut self) -> Result<()> {
        let (start, ty) = (self.input.offset, self.ty()?);
        let function = self.scope().body.map(|body| &self.module()[body.function]);
        let types = self.types();
        let result = function.map_or(ty, |function| types.signature(function.value_type).result);
        if result != ty {
            let is_only_element = result == types.array(ty, 1);
            ensure_at!(start, is_only_element, "expected {}, which the function returns", types.spell(result));
            self.require_feature(start, Feature::BareArrayResults)?;
        }
        if ty == TypeId::VOID { Ok(()) } else { self.operand(ty) }
    }

    fn switch(&mut self) -> Result<()> {
        self.typed_operand()?;
        self.input.expect(b',')?;
        self.label()?;
        self.input.expect(b'[')?;
        while !self.input.eat(b']') {
            let case = self.typed_constant()?;
            self.scratch.operands.push(case);
            self.input.expect(b',')?;
            self.label()?;
        }
        Ok(())
    }

    fn phi(&mut self) -> Result<Parsed> {
        let (flags, ty) = (self.flags()?, self.ty()?);
        let mut has_entry = self.input.is(b'[');
        if !has_entry {
            self.require_feature(self.input.offset, Feature::EmptyPhis)?;
        }
        while has_entry {
            self.input.expect(b'[')?;
            self.operand(ty)?;
            self.input.expect(b',')?;
            self.operand(TypeId::LABEL)?;
            self.input.expect(b']')?;
            has_entry = self.has_clause();
        }
        Ok((Op::Phi, flags, ty))
    }

    fn landing_pad(&mut self) -> Result<Parsed> {
        let (ty, start) = (self.ty()?, self.input.offset);
        if self.input.eat_word("personality") {
            self.require_form(start, Form::PadPersonalities)?;
            self.notes.personality = self.typed_constant()?;
        } else {
            self.require(start, Form::FunctionPersonalities.releases(), "a `landingpad` without a personality")?;
        }
        let cleanup = self.input.eat_word("cleanup");
        while let (start, word @ (b"catch" | b"filter")) = (self.input.offset, self.input.word_or_empty()) {
            self.input.advance();
            let clause = self.typed_constant()?;
            let is_array = matches!(self.types()[self.type_of(clause)], Type::Array { .. });
            ensure_at!(start, is_array == (word == b"filter"), "`filter` takes an array, and `catch` does not");
            self.scratch.operands.push(clause);
        }
        Ok((Op::LandingPad { cleanup }, Flags::NONE, ty))
    }

    fn funclet(&mut self, keyword: &[u8]) -> Result<Parsed> {
        self.input.expect_word(if keyword.ends_with(b"ret") { "from" } else { "within" })?;
        self.operand(TypeId::TOKEN)?;
        let (op, ty) = match keyword {
            b"cleanupret" => self.unwind_block().map(|_| (Op::CleanupRet, TypeId::VOID))?,
            b"catchret" => {
                self.input.expect_word("to")?;
                self.label().map(|()| (Op::CatchRet, TypeId::VOID))?
            }
            b"catchswitch" => {
                self.list(b"[]", Self::label)?;
                (Op::CatchSwitch { has_unwind_block: self.unwind_block()? }, TypeId::TOKEN)
            }
            _ => {
                self.list(b"[]", |this| this.typed_operand().map(drop))?;
                (if keyword == b"catchpad" { Op::CatchPad } else { Op::CleanupPad }, TypeId::TOKEN)
            }
        };
        Ok((op, Flags::NONE, ty))
    }

    /// Returns whether there is one, rather than `to caller`.
    fn unwind_block(&mut self) -> Result<bool> {
        self.input.expect_word("unwind")?;
        if self.input.eat_word("to") {
            self.input.expect_word("caller").map(|()| false)
        } else {
            self.label().map(|()| true)
        }
    }

    fn debug_record(&mut self, start: usize, kind: DebugRecord) -> Result<Op> {
        self.require_feature(start, Feature::DebugRecords)?;
        // For each operand of the text, its place in the IR, and whether it can be a value.
        let places: &[(usize, bool)] = match kind {
            DebugRecord::Label => &[(1, false), (0, false)],
            DebugRecord::Assign => &[(3, true), (1, false), (2, false), (4, false), (6, true), (5, false), (0, false)],
            _ => &[(3, true), (1, false), (2, false), (0, false)],
        };
        let mut operands = [Value::NONE; 7];
        for (position, &(place, may_be_value)) in places.iter().enumerate() {
            self.input.expect(if position == 0 { b'(' } else { b',' })?;
            operands[place] = if may_be_value { self.metadata()? } else { self.node()? };
        }
        self.scratch.operands.extend(&operands[..places.len()]);
        self.input.expect(b')').map(|()| Op::DebugRecord(kind))
    }
}
