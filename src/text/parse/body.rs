//! The body of a function: its blocks, its local names, and what is attached to its instructions.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use smallvec::SmallVec;

use super::globals::Definition;
use super::lexer::{Name, Token, ensure_at, error_at};
use super::needs::operation_needs;
use super::outline::AN_ENTITY;
use super::parser::{Owner, Parser};
use crate::error::{Error, Result};
use crate::ir::*;
use crate::limits;
use crate::version::{DebugKind, Feature, Field, Form};

/// The names in one body. Until a value is defined, a placeholder stands for it, which indexes `early_uses`.
#[derive(Default)]
pub struct Locals<'a> {
    values: HashMap<Name<'a>, Value>,
    early_uses: Vec<EarlyUse>,
    /// The number that the next value or block without a name gets.
    next_number: u64,
    /// By instruction, where it is in the text.
    offsets: Vec<usize>,
    /// The node of the last `!dbg`, which the next often repeats.
    last_location: (Value, LocationId),
}

struct EarlyUse {
    ty: TypeId,
    offset: usize,
    definition: Value,
}

impl Locals<'_> {
    /// Keeps room for so many names.
    pub fn clear(&mut self, capacity: usize) {
        self.values.clear();
        self.values.shrink_to(capacity);
        self.early_uses.clear();
        self.offsets.clear();
        (self.next_number, self.last_location) = Default::default();
    }
}

fn early_use(value: Value) -> Option<usize> {
    value.index().checked_sub(1).filter(|_| value.is(Kind::None))
}

impl<'a> Parser<'a, '_> {
    /// Reads up to `end`, where the next thing at the top level starts. Returns the name of each block.
    pub fn body(&mut self, definition: &Definition<'a>, end: usize) -> Result<Vec<Name<'a>>> {
        for (index, (name, start)) in definition.arguments.iter().enumerate() {
            if let Some(Name::Number(_)) = name {
                self.require_form(*start, Form::NumberedArguments)?;
            }
            self.define(*start, name.clone(), Value::new(Kind::Argument, index))?;
        }
        self.input.expect(b'{')?;
        let mut labels = Vec::new();
        loop {
            labels.push(self.block(BlockId(labels.len() as u32))?);
            self.skip_use_lists()?;
            if self.input.eat(b'}') {
                break;
            }
        }
        if self.input.offset != end {
            return Err(self.input.expected(AN_ENTITY));
        }
        self.resolve_early_uses()?;
        self.check_instructions().map(|()| labels)
    }

    #[inline(always)]
    fn edit_body<T: Default>(&mut self, edit: impl FnOnce(&mut Body) -> T) -> T {
        match &mut self.owner {
            Owner::Body(_, body) => edit(body),
            Owner::Module(_) => T::default(),
        }
    }

    fn block(&mut self, id: BlockId) -> Result<Name<'a>> {
        let (start, mut label) = (self.input.offset, None);
        if let Token::Label(name) = self.input.token {
            if let Name::Number(_) = label.insert(name.name()) {
                self.require_form(start, Form::NumberedLabels)?;
            }
            self.input.advance();
        }
        let name = label.clone().unwrap_or(Name::Number(self.scratch.locals.next_number));
        self.edit_body(|body| body.add_blocks(1));
        self.define(start, label, id.into())?;
        while !self.statement()?.is_terminator() {}
        Ok(name)
    }

    /// An instruction with its name and attachments, or a debug record.
    #[inline]
    fn statement(&mut self) -> Result<Op> {
        let (start, mut name) = (self.input.offset, None);
        match self.input.token {
            Token::Local(_) => {
                name = Some(self.local_name()?);
                self.input.expect(b'=')?;
            }
            Token::Label(_) | Token::Mark(b'}') => {
                return Err(self.input.expected("an instruction that ends the block, such as `br` or `ret`"));
            }
            _ => {}
        }
        let (op, flags, ty) = self.instruction()?;
        let first_operand = self.take_operands(0);
        let id = InstId(self.scratch.locals.offsets.len() as u32);
        self.scratch.locals.offsets.push(start);
        self.edit_body(|body| _ = body.end_inst(op, flags, ty, first_operand));
        if ty == TypeId::VOID {
            ensure_at!(start, name.is_none(), "an instruction without a result cannot have a name");
        } else {
            self.define(start, name, id.into())?;
        }
        while self.input.follows_comma || self.input.eat(b',') {
            self.instruction_attachment(id)?;
        }
        if self.scope().own_pool().node_count().max(id.index()) >= limits::TABLE_ENTRIES {
            return Err(Error::too_large("entries in one table", limits::TABLE_ENTRIES).in_text(start));
        }
        Ok(op)
    }

    /// Takes a comma, and says whether something other than an attachment follows it.
    #[inline]
    pub fn has_clause(&mut self) -> bool {
        self.input.eat(b',') && !matches!(self.input.token, Token::MetadataName(_))
    }

    #[inline]
    fn instruction_attachment(&mut self, id: InstId) -> Result<()> {
        if self.input.token != Token::MetadataName(b"dbg") {
            let attachment = self.attachment()?;
            self.edit_body(|body| body.attach(id, attachment));
            return Ok(());
        }
        self.input.advance();
        let (start, node) = (self.input.offset, self.node()?);
        if node != self.scratch.locals.last_location.0 {
            let location = self.location(start, node)?;
            let added =
                location.map_or(LocationId::NONE, |location| self.edit_body(|body| body.add_location(location)));
            self.scratch.locals.last_location = (node, added);
        }
        let location = self.scratch.locals.last_location.1;
        self.edit_body(|body| body[id].location = location);
        Ok(())
    }

    #[inline]
    fn location(&mut self, start: usize, value: Value) -> Result<Option<Location>> {
        let scope = self.scope();
        // LLVM itself forgets a column that does not fit.
        let column = |number: u64| u16::try_from(number).unwrap_or(0);
        if let Some(node) = scope.node(value).filter(|node| node.debug_kind() == Some(DebugKind::Location)) {
            return Ok(Some(Location {
                line: node.number(Field::Line) as u32,
                column: column(node.number(Field::Column)),
                is_implicit: node.number(Field::IsImplicitCode) != 0,
                atom_rank: node.number(Field::AtomRank) as u8,
                atom_group: node.number(Field::AtomGroup),
                scope: node.reference(Field::Scope),
                inlined_at: node.reference(Field::InlinedAt),
            }));
        }
        // Up to 3.5, LLVM ignores a tuple that has not the shape of a location (`DebugLoc::getFromDILocation`).
        let is_tuple = |value: Value| scope.node(value).is_some_and(|node| node.kind == NodeKind::Tuple);
        let location = match *scope.tuple(value) {
            [line, own_column, own, inlined_at] if is_tuple(own) => Some(Location {
                line: scope.wrapped_unsigned(line).unwrap_or(0) as u32,
                column: column(scope.wrapped_unsigned(own_column).unwrap_or(0)),
                scope: own,
                inlined_at: if is_tuple(inlined_at) { inlined_at } else { Value::NONE },
                ..Location::default()
            }),
            _ => None,
        };
        self.require(
            start,
            Feature::UntypedMetadata.releases().others(),
            "`!dbg` with a node that is no `!DILocation`",
        )?;
        Ok(location)
    }

    /// Each directive ends in a list of numbers in braces.
    fn skip_use_lists(&mut self) -> Result<()> {
        while self.input.eat_word("uselistorder") {
            while !(self.input.is(b'{') && self.input.follows_comma) {
                if matches!(self.input.token, Token::Mark(b'}') | Token::End) {
                    return Err(self.input.expected("the order of uses, in braces"));
                }
                self.input.skip()?;
            }
            self.input.skip()?;
        }
        Ok(())
    }

    #[inline]
    pub fn local_name(&mut self) -> Result<Name<'a>> {
        self.input.take("a local name, such as `%x`", |token| match token {
            Token::Local(name) => Some(name.name()),
            _ => None,
        })
    }

    /// What has no name gets the next number.
    #[inline]
    fn define(&mut self, start: usize, name: Option<Name<'a>>, value: Value) -> Result<()> {
        let next = self.scratch.locals.next_number;
        let name = name.filter(|name| *name != Name::Text(b"".into())).unwrap_or(Name::Number(next));
        match &name {
            Name::Number(number) => self.scratch.locals.next_number = self.check_number(start, '%', *number, next)?,
            Name::Text(text) => self.edit_body(|body| body.add_name(value, text)),
        }
        let ty = self.type_of(value);
        let Locals { values, early_uses, .. } = &mut self.scratch.locals;
        let mut entry = match values.entry(name) {
            Entry::Occupied(entry) => entry,
            Entry::Vacant(entry) => {
                entry.insert(value);
                return Ok(());
            }
        };
        let Some(index) = early_use(entry.insert(value)) else {
            return Err(error_at(start, format_args!("%{} is defined twice", entry.key())));
        };
        early_uses[index].definition = value;
        let EarlyUse { ty: expected, offset, .. } = early_uses[index];
        if expected == ty {
            return Ok(());
        }
        let name = entry.key().clone();
        Err(self.mistyped(offset, &name, ty, expected))
    }

    /// Returns the least number that may come after it.
    #[inline]
    pub fn check_number(&mut self, start: usize, sigil: char, number: u64, next: u64) -> Result<u64> {
        if number != next {
            ensure_at!(start, number > next, "expected {sigil}{next}, the next number, found {sigil}{number}");
            let what = format!("{sigil}{number} where {sigil}{next} is next");
            self.require(start, Form::SkippedNumbers.releases(), what)?;
        }
        Ok(number.saturating_add(1))
    }

    #[cold]
    fn mistyped(&self, offset: usize, name: &Name, own: TypeId, expected: TypeId) -> Error {
        let [own, expected] = [own, expected].map(|ty| self.types().spell(ty));
        error_at(offset, format_args!("expected {expected}, but %{name} has the type {own}"))
    }

    /// Any operand but metadata.
    #[inline]
    pub fn value(&mut self, ty: TypeId) -> Result<Value> {
        let (offset, Token::Local(name), Owner::Body(..)) = (self.input.offset, self.input.token, &self.owner) else {
            return self.constant(ty);
        };
        self.input.advance();
        let Locals { values, early_uses, .. } = &mut self.scratch.locals;
        let value = *values.entry(name.name()).or_insert_with(|| {
            early_uses.push(EarlyUse { ty, offset, definition: Value::NONE });
            Value::new(Kind::None, early_uses.len())
        });
        match self.type_of_operand(value) {
            own if own == ty => Ok(value),
            own => Err(self.mistyped(offset, &name.name(), own, ty)),
        }
    }

    /// Unlike [`Build::type_of`], it knows values that have yet to be defined.
    #[inline]
    pub fn type_of_operand(&self, value: Value) -> TypeId {
        early_use(value).map_or_else(|| self.type_of(value), |index| self.scratch.locals.early_uses[index].ty)
    }

    fn resolve_early_uses(&mut self) -> Result<()> {
        if let Some(unresolved) = self.scratch.locals.early_uses.iter().find(|early| early.definition.is_none()) {
            self.input.seek(unresolved.offset);
            let start = self.input.offset;
            return Err(error_at(start, format_args!("%{} is not defined in this function", self.local_name()?)));
        }
        if let Owner::Body(_, body) = &mut self.owner {
            let early_uses = &self.scratch.locals.early_uses;
            for value in body.pool.all_operands_mut() {
                *value = early_use(*value).map_or(*value, |index| early_uses[index].definition);
            }
        }
        Ok(())
    }

    fn check_instructions(&mut self) -> Result<()> {
        let (scope, offsets) = (self.scope(), &self.scratch.locals.offsets);
        let Some(body) = scope.body else { return Ok(()) };
        let release = scope.module.origin.release();
        let mut needs = SmallVec::<[(Feature, usize); 8]>::new();
        for (id, inst) in body.iter() {
            let (offset, operands) = (offsets[id.index()], body.operands(id));
            verify_operation(scope, inst.op, inst.ty, operands, release).map_err(|error| error.in_text(offset))?;
            operation_needs(scope, inst.op, inst.flags, inst.ty, operands, &mut |feature| {
                if needs.iter().all(|&(known, _)| known != feature) {
                    needs.push((feature, offset));
                }
            });
        }
        let fault = verify_flow(scope.module, body, release).err();
        needs.into_iter().try_for_each(|(feature, offset)| self.require_feature(offset, feature))?;
        let Some(Fault { inst, operand, message }) = fault else { return Ok(()) };
        let Locals { values, offsets, .. } = &self.scratch.locals;
        Err(match values.iter().find(|(_, value)| Some(**value) == operand) {
            Some((name, _)) => error_at(offsets[inst.index()], format_args!("%{name} {message}")),
            None => error_at(offsets[inst.index()], message),
        })
    }
}
