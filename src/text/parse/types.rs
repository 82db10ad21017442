//! Types.

use bstr::BString;

use super::lexer::{Token, decimal, ensure_at, error_at};
use super::parser::Parser;
use crate::error::{Error, Result};
use crate::ir::*;
use crate::limits;
use crate::version::{Feature, Form};

/// A type whose closing bracket is still to come.
struct Unfinished {
    start: usize,
    bracket: Bracket,
    members: Vec<TypeId>,
    /// The levels that the text spells out for the deepest type in it.
    deepest: u32,
}

enum Bracket {
    Array { length: u64 },
    Vector { lanes: u32, scalable: bool },
    Struct { packed: bool },
    Parameters { result: TypeId, variadic: bool },
    Target { name: BString, numbers: Vec<u64> },
}

enum Position {
    /// Just after an opening bracket, or after a member.
    Inside(Unfinished),
    /// After a type that a `*` or a list of parameters may yet extend.
    After { start: usize, ty: TypeId, depth: u32 },
}

const ADDRESS_SPACE_BITS: u32 = 24;

impl Parser<'_, '_> {
    #[inline]
    pub fn ty(&mut self) -> Result<TypeId> {
        let start = self.input.offset;
        let position = match self.unbracketed_type()? {
            Some(ty) if !matches!(self.input.token, Token::Mark(b'*' | b'(') | Token::Word(b"addrspace")) => {
                return Ok(ty);
            }
            Some(ty) => Position::After { start, ty, depth: 1 },
            None => Position::Inside(self.open_bracket()?),
        };
        self.finish_type(position)
    }

    fn finish_type(&mut self, mut position: Position) -> Result<TypeId> {
        let mut around = Vec::<Unfinished>::new();
        loop {
            position = match position {
                Position::Inside(mut unfinished) => {
                    if !self.has_member(&mut unfinished)? {
                        self.close_bracket(unfinished)?
                    } else {
                        around.push(unfinished);
                        let start = self.input.offset;
                        check_depth(start, around.len() as u32)?;
                        match self.unbracketed_type()? {
                            Some(ty) => Position::After { start, ty, depth: 1 },
                            None => Position::Inside(self.open_bracket()?),
                        }
                    }
                }
                Position::After { start, ty, depth } => {
                    check_depth(start, depth)?;
                    if matches!(self.input.token, Token::Mark(b'*') | Token::Word(b"addrspace")) {
                        Position::After { start, ty: self.typed_pointer(ty)?, depth: depth + 1 }
                    } else if self.input.eat(b'(') {
                        let bracket = Bracket::Parameters { result: ty, variadic: false };
                        Position::Inside(Unfinished { start, bracket, members: Vec::new(), deepest: depth })
                    } else {
                        let Some(mut outer) = around.pop() else { return Ok(ty) };
                        outer.members.push(ty);
                        outer.deepest = outer.deepest.max(depth);
                        Position::Inside(outer)
                    }
                }
            };
        }
    }

    /// Takes a type that starts with no bracket, up to any `*` or list of parameters.
    #[inline]
    fn unbracketed_type(&mut self) -> Result<Option<TypeId>> {
        let start = self.input.offset;
        if let Some(&(cyclic, end)) = self.context.symbols.types.cyclic_at(start) {
            self.input.seek(end);
            return Ok(Some(cyclic));
        }
        let simple = match self.input.token {
            Token::Word(b"ptr") => return self.opaque_pointer().map(Some),
            Token::Word(b"target") | Token::Mark(b'{' | b'[' | b'<') => return Ok(None),
            Token::Word(word) => self.simple_type(word)?,
            Token::Local(name) => {
                let named = self.context.symbols.types.named(&name.name());
                named.ok_or_else(|| {
                    error_at(start, format_args!("expected a type, but none is named %{}", name.name()))
                })?
            }
            Token::Mark(b'\\') => return self.up_reference().map(Some),
            _ => return Err(self.input.expected("a type")),
        };
        self.input.advance();
        Ok(Some(simple))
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
            b"x86_mmx" => (self.require_form(self.input.offset, Form::MmxType).map(|()| Some(Type::Mmx))?, None),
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
        let address_space = self.address_space()?.unwrap_or(0);
        if self.input.is(b'*') {
            return Err(error_at(self.input.offset, "there is no `ptr*`: a pointer to a pointer is `ptr` too"));
        }
        Ok(self.types().pointer(None, address_space))
    }

    /// Releases with opaque pointers read it as `ptr`.
    fn typed_pointer(&mut self, pointee: TypeId) -> Result<TypeId> {
        let (start, address_space) = (self.input.offset, self.address_space()?.unwrap_or(0));
        self.input.expect(b'*')?;
        if !std::mem::replace(&mut self.notes.evidence.has_typed_pointers, true) {
            self.stop_if_misread()?;
        }
        let types = self.types();
        ensure_at!(start, types.can_be_pointee(pointee), "nothing can point to {}; use `i8*`", types.spell(pointee));
        match self.release.has(Feature::IdentifiedStructs) {
            true => Ok(self.module().pointer_to(pointee, address_space)),
            false => self.make_type(start, Type::Pointer { address_space, pointee: Some(pointee) }),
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
            let address_space = match this.input.token {
                Token::String(_) => {
                    DataLayout::address_space_named(&this.module().datalayout.clone(), &this.input.string()?)
                }
                _ => Some(this.input.unsigned()?).filter(|address_space| address_space >> ADDRESS_SPACE_BITS == 0),
            };
            ensure_at!(start, address_space.is_some(), "there is no such address space");
            Ok(address_space)
        })
    }

    fn open_bracket(&mut self) -> Result<Unfinished> {
        let (start, opening) = (self.input.offset, self.input.token);
        self.input.advance();
        let bracket = match opening {
            Token::Mark(b'{') => Bracket::Struct { packed: false },
            Token::Mark(b'[') => Bracket::Array { length: self.count()? },
            Token::Mark(_) if self.input.eat(b'{') => Bracket::Struct { packed: true },
            Token::Mark(_) => {
                let scalable = self.input.eat_word("vscale");
                if scalable {
                    self.require_feature(start, Feature::ScalableVectors)?;
                    self.input.expect_word("x")?;
                }
                let lanes = self.count()?;
                ensure_at!(start, lanes > 0, "a vector must have a lane");
                Bracket::Vector { lanes, scalable }
            }
            _ => {
                self.require_feature(start, Feature::TargetTypes)?;
                self.input.expect(b'(')?;
                Bracket::Target { name: self.input.string()?.as_ref().into(), numbers: Vec::new() }
            }
        };
        Ok(Unfinished { start, bracket, members: Vec::new(), deepest: 0 })
    }

    fn count<T: TryFrom<u64>>(&mut self) -> Result<T> {
        let count = self.input.unsigned()?;
        self.input.expect_word("x").map(|()| count)
    }

    /// Moves on to the next member, or else past the closing bracket.
    fn has_member(&mut self, unfinished: &mut Unfinished) -> Result<bool> {
        let is_first = unfinished.members.is_empty();
        match &mut unfinished.bracket {
            Bracket::Array { .. } | Bracket::Vector { .. } if is_first => return Ok(true),
            Bracket::Array { .. } => self.input.expect(b']')?,
            Bracket::Vector { .. } => self.input.expect(b'>')?,
            Bracket::Struct { .. } if self.input.has_item(is_first, b'}')? => return Ok(true),
            Bracket::Struct { packed: true } => self.input.expect(b'>')?,
            Bracket::Parameters { variadic, .. } if self.input.has_item(is_first, b')')? => {
                *variadic = self.input.eat_word("...");
                if !*variadic {
                    return Ok(true);
                }
                self.input.expect(b')')?;
            }
            Bracket::Struct { .. } | Bracket::Parameters { .. } => {}
            Bracket::Target { numbers, .. } => {
                while self.input.has_item(false, b')')? {
                    if numbers.is_empty() && decimal(self.input.word_or_empty()).is_none() {
                        return Ok(true);
                    }
                    numbers.push(self.input.unsigned::<u32>()?.into());
                }
            }
        }
        Ok(false)
    }

    fn close_bracket(&mut self, Unfinished { start, bracket, members, deepest }: Unfinished) -> Result<Position> {
        let shape = match bracket {
            Bracket::Array { length } => Type::Array { length, element: members[0] },
            Bracket::Vector { lanes, scalable } => Type::Vector { lanes, scalable, element: members[0] },
            Bracket::Struct { packed } => {
                Type::Struct(Box::new(StructType { name: None, packed, opaque: false, fields: members }))
            }
            Bracket::Parameters { result, variadic } => {
                Type::Function(Box::new(FunctionType { result, parameters: members, variadic }))
            }
            Bracket::Target { name, numbers } => Type::Target(Box::new(TargetType { name, types: members, numbers })),
        };
        Ok(Position::After { start, ty: self.make_type(start, shape)?, depth: deepest + 1 })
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
