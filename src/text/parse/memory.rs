//! The instructions that allocate memory, touch it, or order accesses to it.

use bstr::ByteSlice;
use hashbrown::HashMap;

use super::instructions::Parsed;
use super::lexer::ensure_at;
use super::parser::Parser;
use crate::error::{Error, Result};
use crate::ir::*;
use crate::version::{Feature, Form};

impl Parser<'_, '_> {
    /// How `load` and `getelementptr` start: up to 3.6 with the pointer's type alone, and since with two types.
    #[inline]
    pub fn accessed_and_pointer_types(&mut self) -> Result<(TypeId, TypeId)> {
        let (start, first) = (self.input.offset, self.ty()?);
        if self.input.eat(b',') {
            self.require(start, Feature::ExplicitTypes.releases(), "a type ahead of the pointer's")?;
            return Ok((first, self.ty()?));
        }
        if self.types().address_space(first).is_none() || self.notes.evidence.has_opaque_pointers {
            return Err(self.input.expected("`,`"));
        }
        self.require(start, Feature::ExplicitTypes.releases().others(), "a pointer without a type ahead of it")?;
        Ok((self.types().pointee(first).unwrap_or_default(), first))
    }

    pub fn alloca(&mut self, start: usize) -> Result<Parsed> {
        let (in_alloca, swift_error) = (self.input.eat_word("inalloca"), self.input.eat_word("swifterror"));
        let (ty, mut align, mut address_space) = (self.ty()?, Align::NATURAL, 0);
        let is_opaque = self.types().as_struct(ty).is_some_and(|fields| fields.opaque);
        ensure_at!(start, !is_opaque, "{} has no size to allocate", self.types().spell(ty));
        while self.has_clause() {
            if self.input.eat_word("align") {
                align = self.alignment()?;
            } else if let Some(own) = self.address_space()? {
                address_space = self.require_feature(start, Feature::AllocaAddressSpace).map(|()| own)?;
            } else {
                self.typed_operand()?;
            }
        }
        if self.scratch.operands.is_empty() {
            let one = self.int(TypeId::I32, 1);
            self.scratch.operands.push(one);
        }
        if align == Align::NATURAL {
            align = self.implied_alignment(ty, DataLayout::preferred_alignment);
        }
        Ok((
            Op::Alloca(Alloca { ty, align, in_alloca, swift_error }),
            Flags::NONE,
            self.module().pointer_to(ty, address_space),
        ))
    }

    pub fn leading_volatile(&mut self, start: usize) -> Result<Parsed> {
        self.require_form(start, Form::LeadingVolatile)?;
        if self.input.eat_word("store") {
            return self.store(start, true);
        }
        self.input.expect_word("load").and_then(|()| self.load(start, true))
    }

    #[inline]
    pub fn load(&mut self, start: usize, volatile: bool) -> Result<Parsed> {
        let (is_atomic, volatile) = (self.input.eat_word("atomic"), self.volatile()? || volatile);
        let (ty, pointer) = self.accessed_and_pointer_types()?;
        self.operand(pointer)?;
        let access = self.access(start, ty, is_atomic, volatile, Ordering::Release)?;
        Ok((Op::Load(access), Flags::NONE, ty))
    }

    #[inline]
    pub fn store(&mut self, start: usize, volatile: bool) -> Result<Parsed> {
        let (is_atomic, volatile) = (self.input.eat_word("atomic"), self.volatile()? || volatile);
        let ty = self.typed_operand()?;
        self.input.expect(b',')?;
        self.typed_operand()?;
        self.scratch.operands.reverse();
        let access = self.access(start, ty, is_atomic, volatile, Ordering::Acquire)?;
        Ok((Op::Store(access), Flags::NONE, TypeId::VOID))
    }

    #[inline]
    fn volatile(&mut self) -> Result<bool> {
        let (start, is_volatile) = (self.input.offset, self.input.eat_word("volatile"));
        if is_volatile {
            self.require_form(start, Form::TrailingVolatile)?;
        }
        Ok(is_volatile)
    }

    /// What follows the operands of a load or a store. `opposite` is the ordering that only the other can have.
    #[inline]
    fn access(
        &mut self,
        start: usize,
        ty: TypeId,
        is_atomic: bool,
        volatile: bool,
        opposite: Ordering,
    ) -> Result<Access> {
        let access = if is_atomic { self.atomicity(&[opposite, Ordering::AcqRel])? } else { Access::PLAIN };
        let mut align = self.optional_alignment()?;
        ensure_at!(start, !is_atomic || align != Align::NATURAL, "an atomic load or store must state its alignment");
        if align == Align::NATURAL {
            align = self.implied_alignment(ty, |layout, types, ty, known| Some(layout.extent(types, ty, known)?.align));
        }
        Ok(Access { align, volatile, ..access })
    }

    /// From LLVM 11 on, the parser settles it (`LLParser::parseLoad`), so the target's layout has no say. A text that
    /// names a machine but no layout leaves it to the back end, which has that machine's.
    fn implied_alignment(
        &mut self,
        ty: TypeId,
        find: impl Fn(&DataLayout, &Types, TypeId, &mut HashMap<TypeId, Option<Extent>>) -> Option<u64>,
    ) -> Align {
        let awaits_layout = self.module().datalayout.is_empty() && !self.module().triple.is_empty();
        if awaits_layout || !self.release.takes(Form::ImpliedAlignments) {
            return Align::NATURAL;
        }
        let mut known = std::mem::take(&mut self.scratch.extents);
        let bytes = find(&self.context.layout, self.types(), ty, &mut known);
        self.scratch.extents = known;
        bytes.map_or(Align::NATURAL, Align::of_bytes)
    }

    #[inline]
    fn optional_alignment(&mut self) -> Result<Align> {
        if !self.has_clause() {
            return Ok(Align::NATURAL);
        }
        self.input.expect_word("align")?;
        self.alignment()
    }

    /// The scope and the ordering.
    fn atomicity(&mut self, forbidden: &[Ordering]) -> Result<Access> {
        let start = self.input.offset;
        let name = if self.input.eat_word("singlethread") {
            self.require(start, Feature::SyncScopes.releases().others(), "`singlethread`")?;
            b"singlethread".into()
        } else if self.input.eat_word("syncscope") {
            self.require_feature(start, Feature::SyncScopes)?;
            self.parenthesized(|this| this.input.string())?
        } else {
            b"".into()
        };
        let scope = match name.as_ref() {
            b"singlethread" => Access::SINGLE_THREAD,
            b"" => Access::SYSTEM,
            _ => named_scope(self.notes.sync_scopes.position(name)).map_err(|error| error.in_text(start))?,
        };
        Ok(Access { scope, ordering: self.ordering(forbidden)?, ..Access::PLAIN })
    }

    fn next_ordering(&self) -> Option<Ordering> {
        self.input.word_or_empty().to_str().ok()?.parse().ok().filter(|&ordering| ordering != Ordering::NotAtomic)
    }

    fn ordering(&mut self, forbidden: &[Ordering]) -> Result<Ordering> {
        let ordering = self.next_ordering().filter(|ordering| !forbidden.contains(ordering));
        self.input.take("an ordering that this instruction can have, such as `seq_cst`", |_| ordering)
    }

    pub fn atomic_operation(&mut self, start: usize, keyword: &[u8]) -> Result<Parsed> {
        let (mut op, ty) = match keyword {
            b"fence" => (Op::Fence(self.atomicity(&[Ordering::Unordered, Ordering::Monotonic])?), TypeId::VOID),
            b"cmpxchg" => self.compare_exchange()?,
            _ => self.read_modify_write()?,
        };
        if let Op::CmpXchg { access, .. } | Op::Rmw { access, .. } = &mut op {
            access.align = self.optional_alignment()?;
            if access.align != Align::NATURAL {
                self.require_feature(start, Feature::AtomicAlignment)?;
            }
        }
        Ok((op, Flags::NONE, ty))
    }

    /// The address and so many values. Returns the type of the last.
    fn atomic_operands(&mut self, values: usize) -> Result<TypeId> {
        (0..values).try_fold(self.typed_operand()?, |_, _| self.input.expect(b',').and_then(|()| self.typed_operand()))
    }

    fn compare_exchange(&mut self) -> Result<(Op, TypeId)> {
        let (weak, volatile) = (self.input.eat_word("weak"), self.input.eat_word("volatile"));
        let ty = self.atomic_operands(2)?;
        let access = Access { volatile, ..self.atomicity(&[Ordering::Unordered])? };
        let is_pair = self.next_ordering().is_some();
        let sides = ["a `cmpxchg` with one ordering", "a `cmpxchg` with two orderings"];
        self.require_side(self.input.offset, Feature::CmpXchgPair, is_pair || weak, sides)?;
        if !is_pair && !weak {
            return Ok((Op::CmpXchg { access, failure: access.ordering.without_release(), weak }, ty));
        }
        let failure = self.ordering(&[Ordering::Unordered, Ordering::Release, Ordering::AcqRel])?;
        Ok((Op::CmpXchg { access, failure, weak }, self.types().tuple(&[ty, TypeId::I1])))
    }

    fn read_modify_write(&mut self) -> Result<(Op, TypeId)> {
        let (volatile, elementwise) = (self.input.eat_word("volatile"), self.input.eat_word("elementwise"));
        let operation = self.input.word_or_empty().to_str().ok().and_then(|word| word.parse().ok());
        let operation = self.input.take("an atomic operation, such as `add` or `xchg`", |_| operation)?;
        let ty = self.atomic_operands(1)?;
        let access = Access { volatile, ..self.atomicity(&[Ordering::Unordered])? };
        Ok((Op::Rmw { access, operation, elementwise }, ty))
    }
}

/// The number of the scope at a position among those with names of their own, which follow the two fixed ones.
pub fn named_scope(position: u32) -> Result<u8> {
    u8::try_from(position + 2).map_err(|_| Error::too_large("synchronization scopes", 1 << u8::BITS))
}
