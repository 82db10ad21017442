//! Types.

use super::lexer::{Token, decimal, ensure_at, error_at};
use super::parser::Parser;
use crate::error::{Error, Result};
use crate::ir::*;
use crate::limits;
use crate::version::Feature;

/// A type, and how many levels of it the text spells out.
type Nested = (TypeId, u32);

const ADDRESS_SPACE_BITS: u32 = 24;

impl Parser<'_, '_> {
    #[inline]
    pub fn ty(&mut self) -> Result<TypeId> {
        self.nested_type(0).map(|(ty, _)| ty)
    }

    /// `level` counts the brackets around it. The limit on that bounds the recursion.
    fn nested_type(&mut self, level: u32) -> Result<Nested> {
        let start = self.input.offset;
        if let Some(&(cyclic, end)) = self.context.symbols.types.cyclic_at(start) {
            self.input.seek(end);
            return Ok((cyclic, 1));
        }
        check_depth(start, level)?;
        let mut nested = self.leading_type(level)?;
        loop {
            let (inner, depth) = nested;
            nested = match self.input.token {
                Token::Mark(b'*') | Token::Word(b"addrspace") => (self.typed_pointer(inner)?, depth + 1),
                Token::Mark(b'(') => {
                    let (parameters, variadic, deepest) = self.parameter_types(level)?;
                    let function = FunctionType { result: inner, parameters, variadic };
                    (self.make_type(start, Type::Function(Box::new(function)))?, depth.max(deepest) + 1)
                }
                _ => return Ok(nested),
            };
            check_depth(start, nested.1)?;
        }
    }

    /// A type up to any `*` or list of parameters.
    #[inline]
    fn leading_type(&mut self, level: u32) -> Result<Nested> {
        let start = self.input.offset;
        let simple = match self.input.token {
            Token::Word(b"ptr") => return self.opaque_pointer().map(|ty| (ty, 1)),
            Token::Word(b"target") => return self.target_type(level),
            Token::Word(word) => self.simple_type(word)?,
            Token::Local(name) => {
                let named = self.context.symbols.types.named(&name.name());
                named.ok_or_else(|| {
                    error_at(start, format_args!("expected a type, but none is named %{}", name.name()))
                })?
            }
            Token::Mark(b'\\') => return self.up_reference().map(|ty| (ty, 1)),
            Token::Mark(b'{') => return self.struct_type(level, false),
            Token::Mark(b'<') if self.input.peek() == Token::Mark(b'{') => {
                self.input.advance();
                let packed = self.struct_type(level, true)?;
                return self.input.expect(b'>').map(|()| packed);
            }
            Token::Mark(b'[' | b'<') => return self.array_or_vector_type(level),
            _ => return Err(self.input.expected("a type")),
        };
        self.input.advance();
        Ok((simple, 1))
    }

    #[inline]
    fn simple_type(&mut self, word: &[u8]) -> Result<TypeId> {
        let width = |digits| decimal(digits).filter(|bits| (1..=limits::INTEGER_BITS).contains(bits));
        let (ty, feature) = match word {
            b"i1" => return Ok(TypeId::I1),
            b"i8" => return Ok(TypeId::I8),
            b"i16" => return Ok(TypeId::I16),
            b"i32" => return Ok(TypeId::I32),
            b"i64" => return Ok(TypeId::I64),
            b"void" => return Ok(TypeId::VOID),
            b"label" => return Ok(TypeId::LABEL),
            b"metadata" => return Ok(TypeId::METADATA),
            b"float" => return Ok(TypeId::FLOAT),
            b"double" => return Ok(TypeId::DOUBLE),
            b"opaque" if self.notes.up_references.are_allowed => return Ok(self.anonymous_opaque_type()),
            b"half" => (Some(Type::Float(FloatKind::Half)), Some(Feature::Half)),
            b"bfloat" => (Some(Type::Float(FloatKind::BFloat)), Some(Feature::BFloat)),
            b"x86_fp80" => (Some(Type::Float(FloatKind::X86Extended)), None),
            b"fp128" => (Some(Type::Float(FloatKind::Quad)), None),
            b"ppc_fp128" => (Some(Type::Float(FloatKind::PpcDoubleDouble)), None),
            b"x86_mmx" => (Some(Type::Mmx), None),
            b"x86_amx" => (Some(Type::Amx), Some(Feature::Amx)),
            b"token" => (Some(Type::Token), Some(Feature::Tokens)),
            [b'i', digits @ ..] => (width(digits).map(|bits| Type::Int(bits as u32)), None),
            [b'b', digits @ ..] => (width(digits).map(|bits| Type::Byte(bits as u32)), Some(Feature::ByteTypes)),
            _ => (None, None),
        };
        let ty = ty.ok_or_else(|| self.input.expected("a type"))?;
        feature.map_or(Ok(()), |feature| self.require_feature(self.input.offset, feature))?;
        Ok(self.types().intern(ty))
    }

    #[inline]
    fn opaque_pointer(&mut self) -> Result<TypeId> {
        if !self.notes.evidence.has_opaque_pointers || self.context.reading.typed_pointers {
            self.require(self.input.offset, Feature::OpaquePointers.releases(), "`ptr`")?;
            self.notes.evidence.has_opaque_pointers = true;
            self.stop_if_misread()?;
        }
        self.input.advance();
        let space = self.address_space()?.unwrap_or(0);
        if self.input.is(b'*') {
            return Err(error_at(self.input.offset, "there is no `ptr*`: a pointer to a pointer is `ptr` too"));
        }
        Ok(self.types().pointer(None, space))
    }

    /// Releases with opaque pointers read it as `ptr`.
    fn typed_pointer(&mut self, pointee: TypeId) -> Result<TypeId> {
        let (start, space) = (self.input.offset, self.address_space()?.unwrap_or(0));
        self.input.expect(b'*')?;
        if !std::mem::replace(&mut self.notes.evidence.has_typed_pointers, true) {
            self.stop_if_misread()?;
        }
        let types = self.types();
        ensure_at!(start, types.can_be_pointee(pointee), "nothing can point to {}; use `i8*`", types.spell(pointee));
        match self.release.has(Feature::IdentifiedStructs) {
            true => Ok(self.module().pointer_to(pointee, space)),
            false => self.make_type(start, Type::Pointer { space, pointee: Some(pointee) }),
        }
    }

    /// An `addrspace(…)`, if one is next.
    #[inline]
    pub fn address_space(&mut self) -> Result<Option<u32>> {
        if !self.input.eat_word("addrspace") {
            return Ok(None);
        }
        self.parenthesized(|this| {
            let start = this.input.offset;
            let space = match this.input.token {
                Token::String(_) => DataLayout::space_named(&this.module().datalayout.clone(), &this.input.string()?),
                _ => Some(this.input.unsigned()?).filter(|space| space >> ADDRESS_SPACE_BITS == 0),
            };
            ensure_at!(start, space.is_some(), "there is no such address space");
            Ok(space)
        })
    }

    fn array_or_vector_type(&mut self, level: u32) -> Result<Nested> {
        let (start, is_vector) = (self.input.offset, self.input.is(b'<'));
        self.input.advance();
        let scalable = is_vector && self.input.eat_word("vscale");
        if scalable {
            self.require_feature(start, Feature::ScalableVectors)?;
            self.input.expect_word("x")?;
        }
        let length = if is_vector { self.input.unsigned::<u32>()?.into() } else { self.input.unsigned()? };
        ensure_at!(start, !is_vector || length > 0, "a vector must have a lane");
        self.input.expect_word("x")?;
        let (element, depth) = self.nested_type(level + 1)?;
        self.input.expect(if is_vector { b'>' } else { b']' })?;
        let shape = match is_vector {
            true => Type::Vector { lanes: length as u32, scalable, element },
            false => Type::Array { length, element },
        };
        Ok((self.make_type(start, shape)?, depth + 1))
    }

    fn struct_type(&mut self, level: u32, packed: bool) -> Result<Nested> {
        let (start, mut fields, mut deepest) = (self.input.offset, Vec::new(), 0);
        self.list(b"{}", |this| this.member_type(level, &mut fields, &mut deepest))?;
        let shape = Type::Struct(Box::new(StructType { name: None, packed, opaque: false, fields }));
        Ok((self.make_type(start, shape)?, deepest + 1))
    }

    fn member_type(&mut self, level: u32, members: &mut Vec<TypeId>, deepest: &mut u32) -> Result<()> {
        let (member, depth) = self.nested_type(level + 1)?;
        members.push(member);
        *deepest = depth.max(*deepest);
        Ok(())
    }

    fn parameter_types(&mut self, level: u32) -> Result<(Vec<TypeId>, bool, u32)> {
        let (mut parameters, mut deepest) = (Vec::new(), 0);
        let variadic = self.parameter_list(|this| this.member_type(level, &mut parameters, &mut deepest))?;
        Ok((parameters, variadic, deepest))
    }

    /// A list in parentheses. Returns whether it ends in `...`.
    #[inline]
    pub fn parameter_list(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<bool> {
        let mut variadic = false;
        self.list(b"()", |this| {
            variadic = this.input.eat_word("...");
            match variadic {
                true if !this.input.is(b')') => Err(this.input.expected("`)`")),
                true => Ok(()),
                false => item(this),
            }
        })?;
        Ok(variadic)
    }

    fn target_type(&mut self, level: u32) -> Result<Nested> {
        let (start, mut deepest) = (self.input.offset, 0);
        self.require_feature(start, Feature::TargetTypes)?;
        self.input.advance();
        self.input.expect(b'(')?;
        let mut target =
            TargetType { name: self.input.string()?.as_ref().into(), types: Vec::new(), numbers: Vec::new() };
        while self.input.has_item(false, b')')? {
            if target.numbers.is_empty() && decimal(self.input.word_or_empty()).is_none() {
                self.member_type(level, &mut target.types, &mut deepest)?;
            } else {
                target.numbers.push(self.input.unsigned::<u32>()?.into());
            }
        }
        Ok((self.make_type(start, Type::Target(Box::new(target)))?, deepest + 1))
    }

    /// The id of a type that has others in it, which `start` is blamed for.
    pub fn make_type(&mut self, start: usize, shape: Type) -> Result<TypeId> {
        let types = self.types();
        // While definitions are drafted, a name may stand for anything. They are checked once all are known.
        let is_checked = |child| !self.notes.up_references.is_drafting || !types[child].is_identified();
        for (position, child) in shape.children().enumerate().filter(|&(_, child)| is_checked(child)) {
            let fits = shape.can_have_child(position, &types[child]);
            ensure_at!(start, fits, "{} cannot be a part of this type", types.spell(child));
        }
        let ty = self.context.symbols.types.with_structure(&shape).unwrap_or_else(|| types.intern(shape));
        self.climb_up_references(ty);
        Ok(ty)
    }
}

#[inline]
fn check_depth(start: usize, depth: u32) -> Result<()> {
    match depth {
        ..=limits::TYPE_DEPTH => Ok(()),
        _ => Err(Error::too_large("levels of nesting in a type", limits::TYPE_DEPTH).in_text(start)),
    }
}
