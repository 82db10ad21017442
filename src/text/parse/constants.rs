//! Constants. They nest without limit, so those that have been begun are on a stack.

use bstr::ByteSlice;
use smallvec::SmallVec;

use super::lexer::{Name, Token, ensure_at, error_at};
use super::needs::constant_needs;
use super::numbers::is_number;
use super::parser::{Owner, Parser};
use crate::bitstream::fold_sign;
use crate::error::{Error, Result};
use crate::ir::*;
use crate::version::{Feature, Form, Releases};

/// A constant whose operands are being read.
struct Open {
    shape: Shape,
    /// Only an aliasee goes without.
    ty: Option<TypeId>,
    start: usize,
    /// Where its operands start on their stack.
    first_operand: usize,
}

#[derive(Clone, Copy)]
enum Shape {
    /// With its closing brackets.
    Aggregate(&'static [u8]),
    Expression(Op, Flags),
    /// A `getelementptr` with `inrange` and two offsets.
    RangedGep(TypeId, Flags, [i64; 2]),
    PtrAuth,
    Splat,
}

enum Begun {
    Whole(Value),
    /// With the type of its first operand, which has been read.
    Open(Shape, TypeId),
}

impl<'a> Parser<'a, '_> {
    pub fn typed_constant(&mut self) -> Result<Value> {
        let ty = self.ty()?;
        self.constant(ty)
    }

    #[inline]
    pub fn constant(&mut self, ty: TypeId) -> Result<Value> {
        let start = self.input.offset;
        match self.begin_constant(ty)? {
            Begun::Whole(constant) => Ok(constant),
            Begun::Open(shape, first) => self.finish_constant(self.open(shape, Some(ty), start), first),
        }
    }

    /// An expression that says its own type.
    pub fn untyped_expression(&mut self) -> Result<Value> {
        let start = self.input.offset;
        let (shape, first) = self.begin_expression()?;
        self.finish_constant(self.open(shape, None, start), first)
    }

    fn open(&self, shape: Shape, ty: Option<TypeId>, start: usize) -> Open {
        Open { shape, ty, start, first_operand: self.scratch.operands.len() }
    }

    fn finish_constant(&mut self, outermost: Open, mut operand_type: TypeId) -> Result<Value> {
        let (mut innermost, mut outer) = (outermost, SmallVec::<[Open; 2]>::new());
        loop {
            let start = self.input.offset;
            let mut operand = match self.begin_constant(operand_type)? {
                Begun::Whole(operand) => operand,
                Begun::Open(shape, first) => {
                    outer.push(std::mem::replace(&mut innermost, self.open(shape, Some(operand_type), start)));
                    operand_type = first;
                    continue;
                }
            };
            self.scratch.operands.push(operand);
            while !self.input.eat(b',') {
                operand = self.close(&innermost)?;
                let Some(next) = outer.pop() else { return Ok(operand) };
                innermost = next;
                self.scratch.operands.push(operand);
            }
            if let Shape::Expression(Op::Gep { in_range, .. }, _) = &mut innermost.shape
                && self.input.eat_word("inrange")
            {
                *in_range = InRange::Index((self.scratch.operands.len() - innermost.first_operand - 1) as u32);
            }
            operand_type = self.ty()?;
        }
    }

    #[inline]
    fn begin_constant(&mut self, ty: TypeId) -> Result<Begun> {
        let start = self.input.offset;
        Ok(Begun::Whole(match self.input.token {
            Token::Global(_) => self.global_of_type(ty)?,
            Token::Word(word) if is_number(word) => {
                let words = self.number(ty)?;
                self.bits(ty, &words)
            }
            Token::Word(
                word @ (b"null" | b"zeroinitializer" | b"undef" | b"poison" | b"none" | b"true" | b"false"),
            ) => self.keyword_constant(word, ty)?,
            Token::Mark(b'[' | b'{' | b'<') => return self.begin_aggregate(ty),
            Token::Word(b"c") => self.string_constant(ty)?,
            Token::Word(b"blockaddress") => self.block_address(ty)?,
            Token::Word(word @ (b"dso_local_equivalent" | b"no_cfi")) => {
                self.input.advance();
                let kind = if word == b"no_cfi" { ConstantKind::NoCfi } else { ConstantKind::DsoLocalEquivalent };
                let global = self.global_of_type(ty)?;
                self.checked_constant(start, ty, kind, &[global])?
            }
            Token::Word(word @ (b"splat" | b"ptrauth")) => {
                self.input.advance();
                self.input.expect(b'(')?;
                return Ok(Begun::Open(if word == b"splat" { Shape::Splat } else { Shape::PtrAuth }, self.ty()?));
            }
            Token::Word(word) if expression_operation(word).is_some() => {
                return self.begin_expression().map(|(shape, first)| Begun::Open(shape, first));
            }
            _ => return Err(self.expected_value(ty)),
        }))
    }

    #[cold]
    fn expected_value(&self, ty: TypeId) -> Error {
        let what = if matches!(self.input.token, Token::Local(_)) { "a constant" } else { "a value" };
        self.input.expected(format_args!("{what} of type {}", self.types().spell(ty)))
    }

    #[inline]
    fn keyword_constant(&mut self, word: &[u8], ty: TypeId) -> Result<Value> {
        let kind = match (word, &self.types()[ty]) {
            (_, Type::Void | Type::Label | Type::Metadata | Type::Function(_)) => return Err(self.expected_value(ty)),
            (b"null", Type::Pointer { .. }) | (b"none", Type::Token) | (b"zeroinitializer", _) => ConstantKind::Null,
            (b"false", Type::Int(1)) => ConstantKind::Null,
            (b"true", Type::Int(1)) => ConstantKind::Bits(u64::MAX),
            (b"undef", _) => ConstantKind::Undef,
            (b"poison", _) => {
                self.require_feature(self.input.offset, Feature::Poison).map(|()| ConstantKind::Poison)?
            }
            _ => return Err(self.expected_value(ty)),
        };
        self.input.advance();
        Ok(self.leaf(ty, kind))
    }

    pub fn global(&mut self) -> Result<(GlobalId, Name<'a>)> {
        let start = self.input.offset;
        let name = self.input.take("the name of a global", |token| match token {
            Token::Global(name) => Some(name.name()),
            _ => None,
        })?;
        match self.context.symbols.globals.get(&name) {
            Some(&id) => Ok((id, name)),
            None => Err(error_at(start, format_args!("@{name} is neither defined nor declared"))),
        }
    }

    /// Ahead of a global's definition, its first use gives it its type. The definition is then held against that.
    fn global_of_type(&mut self, ty: TypeId) -> Result<Value> {
        let (start, (id, name)) = (self.input.offset, self.global()?);
        let types = self.types();
        ensure_at!(start, matches!(types[ty], Type::Pointer { .. }), "@{name} is a pointer, not {}", types.spell(ty));
        if let Owner::Module(module) = &mut self.owner
            && module[id].ty == TypeId::VOID
        {
            module[id].ty = ty;
        }
        let (own, types) = (self.module()[id].ty, self.types());
        ensure_at!(start, own == ty, "expected {}, but @{name} has the type {}", types.spell(ty), types.spell(own));
        Ok(id.into())
    }

    /// Its block is filled in once all bodies have been read.
    fn block_address(&mut self, ty: TypeId) -> Result<Value> {
        let start = self.input.offset;
        ensure_at!(start, matches!(self.types()[ty], Type::Pointer { .. }), "the address of a block is a pointer");
        self.input.advance();
        self.parenthesized(|this| {
            let (function, _) = this.global()?;
            this.input.expect(b',')?;
            let block = this.local_name()?;
            let address = this.pool().add_constant(ty, ConstantKind::BlockAddress, &[function.into(), Value::NONE]);
            this.notes.block_addresses.push((address, block, start));
            Ok(address)
        })
    }

    fn string_constant(&mut self, ty: TypeId) -> Result<Value> {
        let start = self.input.offset;
        self.input.advance();
        let (bytes, types) = (self.input.string()?, self.types());
        let fits = matches!(types[ty], Type::Array { length, element }
            if length == bytes.len() as u64 && matches!(types[element], Type::Int(8) | Type::Byte(8)));
        ensure_at!(start, fits, "expected {}, but the string is [{} x i8]", types.spell(ty), bytes.len());
        Ok(self.data(ty, &bytes))
    }

    fn data(&mut self, ty: TypeId, bytes: &[u8]) -> Value {
        if bytes.iter().all(|&byte| byte == 0) {
            return self.null(ty);
        }
        let bytes = self.pool().add_bytes(bytes);
        self.leaf(ty, ConstantKind::Data(bytes))
    }

    /// The element of an array or vector and its size, if the release's bitcode has such elements as packed data.
    fn packed_element(&self, ty: TypeId) -> Option<(TypeId, usize)> {
        let types = self.types();
        let (Type::Array { element, .. } | Type::Vector { element, scalable: false, .. }) = types[ty] else {
            return None;
        };
        let is_packed = match types[element] {
            Type::Int(8) if !types.is_vector(ty) => true,
            Type::Int(8 | 16 | 32 | 64) | Type::Float(FloatKind::Single | FloatKind::Double) => {
                self.release.has(Feature::DataArrays)
            }
            Type::Float(FloatKind::Half | FloatKind::BFloat) => self.release.has(Feature::HalfData),
            _ => false,
        };
        Some((element, types.plain_bits(element)? as usize / 8)).filter(|_| is_packed)
    }

    fn begin_aggregate(&mut self, ty: TypeId) -> Result<Begun> {
        let start = self.input.offset;
        let (opening, closing): (&[u8], &[u8]) = match &self.types()[ty] {
            Type::Array { .. } => (b"[", b"]"),
            Type::Vector { .. } => (b"<", b">"),
            Type::Struct(fields) if fields.packed => (b"<{", b"}>"),
            Type::Struct(fields) if !fields.opaque => (b"{", b"}"),
            _ => return Err(self.expected_value(ty)),
        };
        opening.iter().try_for_each(|&mark| self.input.expect(mark))?;
        if self.input.is(closing[0]) {
            return self.close(&self.open(Shape::Aggregate(closing), Some(ty), start)).map(Begun::Whole);
        }
        let first = self.input;
        if let Some(bytes) = self.packed_elements(ty)?.filter(|_| self.input.eat(closing[0])) {
            return Ok(Begun::Whole(self.data(ty, &bytes)));
        }
        self.input = first;
        Ok(Begun::Open(Shape::Aggregate(closing), self.ty()?))
    }

    /// The bytes of an aggregate's elements, if they are all there and all plain numbers.
    fn packed_elements(&mut self, ty: TypeId) -> Result<Option<Vec<u8>>> {
        let Some((element, size)) = self.packed_element(ty) else { return Ok(None) };
        let mut bytes = Vec::new();
        for index in 0..self.types().member_count(ty).unwrap_or(0) {
            if index > 0 && !self.input.eat(b',') || self.ty()? != element || !is_number(self.input.word_or_empty()) {
                return Ok(None);
            }
            bytes.extend_from_slice(&self.number(element)?[0].to_le_bytes()[..size]);
        }
        Ok(Some(bytes))
    }

    fn begin_expression(&mut self) -> Result<(Shape, TypeId)> {
        let operation = expression_operation(self.input.word_or_empty());
        let op = self.input.take("a constant expression", |_| operation)?;
        let (op, flags) = self.qualified(op)?;
        let mut range = None;
        if matches!(op, Op::Gep { .. }) && self.input.eat_word("inrange") {
            range =
                Some(self.parenthesized(|this| {
                    Ok([this.signed()?, this.input.expect(b',').and_then(|()| this.signed())?])
                })?);
        }
        self.input.expect(b'(')?;
        if !matches!(op, Op::Gep { .. }) {
            return Ok((Shape::Expression(op, flags), self.ty()?));
        }
        let (source, base) = self.accessed_and_pointer_types()?;
        Ok((
            range.map_or(Shape::Expression(Op::gep(source), flags), |range| Shape::RangedGep(source, flags, range)),
            base,
        ))
    }

    fn close(&mut self, open: &Open) -> Result<Value> {
        let &Open { shape, ty: expected, start, first_operand } = open;
        let mut cast_type = None;
        if let Shape::Expression(Op::Cast(_), _) = shape {
            self.input.expect_word("to")?;
            cast_type = Some(self.ty()?);
        }
        let closing = if let Shape::Aggregate(closing) = shape { closing } else { b")" };
        if !self.input.is(closing[0]) {
            return Err(self.input.expected(format_args!("`,` or `{}`", closing.as_bstr())));
        }
        closing.iter().try_for_each(|&mark| self.input.expect(mark))?;

        let mut operands: SmallVec<[Value; 8]> = self.scratch.operands.drain(first_operand..).collect();
        let own = expected.unwrap_or_default();
        let (op, flags) = match shape {
            Shape::Aggregate(_) => return self.checked_aggregate(start, own, &operands),
            Shape::Splat => return self.splat(start, own, &operands),
            Shape::PtrAuth => {
                self.complete_pointer_authentication(start, &mut operands)?;
                return self.checked_constant(start, own, ConstantKind::PtrAuth, &operands);
            }
            Shape::Expression(op, flags) => (op, flags),
            Shape::RangedGep(source, flags, [low, high]) => {
                let address_space = self.types().address_space(self.type_of(operands[0])).unwrap_or(0);
                let range =
                    [self.context.layout.index_bits(address_space).min(64).into(), fold_sign(low), fold_sign(high)];
                (Op::Gep { source, in_range: self.pool().add_in_range(range) }, flags)
            }
        };
        let ty = cast_type.map_or_else(|| self.result_type(start, op, &operands), Ok)?;
        let types = self.types();
        let is_expected = expected.is_none_or(|expected| expected == ty);
        ensure_at!(start, is_expected, "expected {}, but this has the type {}", types.spell(own), types.spell(ty));
        self.check_flags(start, op, flags, ty)?;
        self.checked_constant(start, ty, ConstantKind::Expression(op, flags), &operands)
    }

    fn checked_aggregate(&mut self, start: usize, ty: TypeId, members: &[Value]) -> Result<Value> {
        let (types, count) = (self.types(), members.len() as u64);
        let spelled = types.spell(ty);
        ensure_at!(start, types.member_count(ty) == Some(count), "expected {spelled}, but this has {count} members");
        for (&member, index) in members.iter().zip(0..) {
            let own = self.type_of(member);
            let fits = types.member(ty, index) == Some(own);
            ensure_at!(start, fits, "expected {spelled}, but member {index} has the type {}", types.spell(own));
        }
        drop(spelled);
        Ok(self.aggregate(ty, members))
    }

    pub fn checked_constant(
        &mut self,
        start: usize,
        ty: TypeId,
        kind: ConstantKind,
        operands: &[Value],
    ) -> Result<Value> {
        let value = self.pool().add_constant(ty, kind, operands);
        let (scope, mut needs) = (self.scope(), SmallVec::<[Feature; 4]>::new());
        let constant = scope.own_pool().constant(value.index());
        verify_constant(scope, constant, scope.module.origin.release()).map_err(|error| error.in_text(start))?;
        constant_needs(scope, constant, &mut |feature| needs.push(feature));
        for feature in needs {
            // Many of these are limits of the bitcode, or of what LLVM folds.
            let releases =
                if matches!(kind, ConstantKind::Expression(..)) { Releases::ALL } else { feature.releases() };
            self.require(start, releases, feature.description())?;
            self.prefer(feature.releases())?;
        }
        Ok(value)
    }

    fn complete_pointer_authentication(&mut self, start: usize, operands: &mut SmallVec<[Value; 8]>) -> Result<()> {
        let types = [TypeId::PTR, TypeId::I32, TypeId::I64, TypeId::PTR, TypeId::PTR];
        let fits = |(&operand, ty): (&Value, TypeId)| match ty {
            TypeId::PTR => matches!(self.types()[self.type_of(operand)], Type::Pointer { .. }),
            _ => self.type_of(operand) == ty && self.scope().signed(operand).is_some(),
        };
        let are_right = (2..=types.len()).contains(&operands.len()) && operands.iter().zip(types).all(fits);
        ensure_at!(start, are_right, "`ptrauth` takes a pointer and an i32, and then maybe an i64 and pointers");
        let count = if self.release.has(Feature::DeactivationSymbols) { 5 } else { 4 };
        for &ty in types.iter().take(count).skip(operands.len()) {
            operands.push(self.null(ty));
        }
        Ok(())
    }

    fn splat(&mut self, start: usize, ty: TypeId, operands: &[Value]) -> Result<Value> {
        self.require_form(start, Form::Splats)?;
        let (types, element) = (self.types(), operands[0]);
        let shape = types.shape(ty).filter(|_| operands.len() == 1 && self.type_of(element) == types.scalar(ty));
        let Some((lanes, is_scalable)) = shape else {
            return Err(error_at(start, format_args!("this `splat` does not make {}", types.spell(ty))));
        };
        match (self.scope().constant(element).map(|constant| constant.kind), self.packed_element(ty)) {
            (Some(kind @ (ConstantKind::Null | ConstantKind::Undef | ConstantKind::Poison)), _) => {
                Ok(self.leaf(ty, kind))
            }
            _ if is_scalable => {
                let mask = self.null(self.types().shaped_like(ty, TypeId::I32));
                let (empty, first) = (self.leaf(ty, ConstantKind::Poison), self.null(TypeId::I64));
                let inserted = self.expression(Op::InsertElement, ty, &[empty, element, first]);
                Ok(self.expression(Op::Shuffle, ty, &[inserted, empty, mask]))
            }
            (Some(ConstantKind::Bits(bits)), Some((_, size))) => {
                self.imply(lanes as usize)?;
                Ok(self.data(ty, &bits.to_le_bytes()[..size].repeat(lanes as usize)))
            }
            _ => self.imply(lanes as usize).map(|()| self.aggregate(ty, &vec![element; lanes as usize])),
        }
    }
}

/// What a keyword does, in a constant or an instruction. A predicate and a source type are filled in later.
#[inline]
pub fn expression_operation(word: &[u8]) -> Option<Op> {
    Some(match word {
        b"getelementptr" => Op::gep(TypeId::VOID),
        b"icmp" => Op::Compare(Predicate::Eq),
        b"fcmp" => Op::Compare(Predicate::False),
        b"select" => Op::Select,
        b"fneg" => Op::FNeg,
        b"extractelement" => Op::ExtractElement,
        b"insertelement" => Op::InsertElement,
        b"shufflevector" => Op::Shuffle,
        _ => {
            let word = word.to_str().ok()?;
            word.parse().map(Op::Binary).or_else(|_| word.parse().map(Op::Cast)).ok()?
        }
    })
}
