//! The fields of debug nodes, read into the slots that the release's records would have filled.

use bstr::ByteSlice;
use strum::EnumCount;

use super::lexer::{Spelled, Token, decimal, ensure_at, error_at};
use super::metadata::{Next, is_local};
use super::numbers::{Integer, is_number};
use super::parser::Parser;
use crate::bitstream::fold_sign;
use crate::error::Result;
use crate::format::to_debug_signed;
use crate::ir::{Build, TypeId, Value};
use crate::text::debug_fields::{self, BIT_PIECE, Part, Spelling, VERSIONED_LANGUAGE};
use crate::version::{self, DebugKind, Feature, Field, Form, Releases, keywords};

const DW_OP_CONSTS: u64 = 0x11;

/// A debug node that is being read.
pub struct Fields {
    pub node: Value,
    kind: DebugKind,
    start: usize,
    given: [u64; Field::COUNT.div_ceil(64)],
    /// The field that the next operand is for. A generic node's operands have none.
    awaited: Option<Field>,
    /// The value of an enumerator, or the ratio of a fixed-point type.
    integers: [Option<Integer>; 2],
    /// Of a generic node: its header, and a tuple of its operands.
    generic: [Value; 2],
}

impl Fields {
    fn has(&self, field: Field) -> bool {
        self.given[field as usize / 64] >> (field as usize % 64) & 1 != 0
    }
}

impl Parser<'_, '_> {
    pub(super) fn begin_fields(&mut self, start: usize, kind: DebugKind, node: Value) -> Fields {
        debug_fields::assumed(kind).iter().for_each(|&(field, number)| self.pool().set_number(node, field, number));
        let (given, integers, generic) = Default::default();
        Fields { node, kind, start, given, awaited: None, integers, generic }
    }

    /// Reads up to the next field that is metadata. `operand` is that of the last one, unless there has been none.
    pub(super) fn continue_fields(&mut self, fields: &mut Fields, operand: Option<Value>) -> Result<Next> {
        if fields.kind == DebugKind::Expression {
            return self.expression_operations(fields.node).map(|()| Next::Nothing);
        }
        if let Some(operand) = operand {
            ensure_at!(fields.start, !is_local(self.scope(), operand), "a debug node cannot hold a local value");
            match fields.awaited.take() {
                Some(field) => self.pool().set_reference(fields.node, field, operand),
                None => fields.generic[1] = operand,
            }
        }
        let mut is_first = operand.is_none();
        while self.input.has_item(std::mem::take(&mut is_first), b')')? {
            let start = self.input.offset;
            let name = self.input.take("a field, such as `line:`", |token| match token {
                Token::Label(Spelled(name)) => Some(name),
                _ => None,
            })?;
            match self.field(fields, start, name)? {
                Next::Nothing => {}
                operand => return Ok(operand),
            }
        }
        self.finish_fields(fields).map(|()| Next::Nothing)
    }

    #[inline]
    fn field(&mut self, fields: &mut Fields, start: usize, name: &[u8]) -> Result<Next> {
        let Fields { kind, node, .. } = *fields;
        let regular = Field::named(name).filter(|&field| {
            !matches!(field, Field::BitWidth | Field::PtrAuth | Field::ChecksumKind)
                && kind.releases_with(field).is_some()
        });
        let Some(field) = regular else { return self.irregular_field(fields, start, name) };
        self.note_field(fields, start, field)?;
        match (kind, field) {
            (DebugKind::Enumerator, Field::Value) => {
                fields.integers[0] = Some(self.integer()?);
                return Ok(Next::Nothing);
            }
            (DebugKind::CompileUnit, Field::Subprograms) => {
                self.require(start, Feature::SubprogramUnits.releases().others(), "the field `subprograms`")?;
            }
            (_, Field::SpFlags) => self.require_form(start, Form::SubprogramFlags)?,
            (_, Field::RetainedNodes) => self.require_form(start, Form::RetainedNodes)?,
            _ => {}
        }
        if kind.reference_slot(field).is_none() {
            let number = self.field_number(debug_fields::spelling(field))?;
            let number = if field == Field::DwarfAddressSpace { number.wrapping_add(1) } else { number };
            self.pool().set_number(node, field, number);
        } else if debug_fields::is_text(kind, field) {
            self.text_field(node, debug_fields::swapped(field, self.release))?;
        } else if debug_fields::may_be_number(field) && is_number(self.input.word_or_empty()) {
            let number = self.field_number(match field {
                Field::Size | Field::Offset => Spelling::Unsigned,
                _ => Spelling::Signed,
            })?;
            self.set_bound(kind, node, field, number);
        } else {
            self.require(start, kind.releases_with_reference(field), format_args!("metadata as `{}`", field.name()))?;
            fields.awaited = Some(field);
            return Ok(Next::Operand);
        }
        Ok(Next::Nothing)
    }

    #[inline]
    fn note_field(&mut self, fields: &mut Fields, start: usize, field: Field) -> Result<()> {
        ensure_at!(start, !fields.has(field), "the field `{}` is given twice", field.name());
        fields.given[field as usize / 64] |= 1 << (field as usize % 64);
        // Since LLVM 11 an enumerator's value has no slot, but follows the others in any number of words.
        let in_slot = (fields.kind, field) != (DebugKind::Enumerator, Field::Value);
        let releases = fields.kind.releases_with(field).filter(|_| in_slot).unwrap_or(Releases::ALL);
        self.require(start, releases, format_args!("the field `{}` here", field.name()))
    }

    /// A field that records have under another name, or as a part of another.
    #[cold]
    fn irregular_field(&mut self, fields: &mut Fields, start: usize, name: &[u8]) -> Result<Next> {
        let Fields { kind, node, .. } = *fields;
        let part = |parts: &'static [Part]| parts.iter().find(|part| part.name.as_bytes() == name);
        match (kind, name) {
            (DebugKind::GenericNode, b"header") => {
                fields.generic[0] = self.text_or_none(false)?;
            }
            (DebugKind::GenericNode, b"operands") => return Ok(Next::BareTuple),
            (DebugKind::FixedPointType, b"numerator") => fields.integers[0] = Some(self.integer()?),
            (DebugKind::FixedPointType, b"denominator") => fields.integers[1] = Some(self.integer()?),
            (DebugKind::Subprogram, b"variables") => {
                self.require_form(start, Form::SubprogramVariables)?;
                fields.awaited = Some(Field::RetainedNodes);
                return Ok(Next::Operand);
            }
            (DebugKind::Module, b"sysroot") => {
                self.require_form(start, Form::ModuleSysroots)?;
                self.text_field(node, Field::Isysroot)?;
            }
            (DebugKind::File, b"checksumkind") => {
                self.note_field(fields, start, Field::ChecksumKind)?;
                let checksum_kind = self.field_number(debug_fields::spelling(Field::ChecksumKind))?;
                self.pool().set_number(node, Field::ChecksumKind, checksum_kind);
            }
            (DebugKind::CompileUnit, b"gnuPubnames") => {
                self.require_form(start, Form::GnuPubnames)?;
                let is_gnu = self.field_number(Spelling::Boolean)?;
                self.pool().set_number(node, Field::NameTableKind, is_gnu);
            }
            (DebugKind::CompileUnit, b"sourceLanguageName") => {
                self.note_field(fields, start, Field::Language)?;
                let language = self.field_number(Spelling::Keyword(&keywords::LANGUAGE_NAME))?;
                self.pool().set_number(node, Field::Language, language | VERSIONED_LANGUAGE);
            }
            _ => match (kind, part(&debug_fields::SUBPROGRAM_PARTS), part(&debug_fields::POINTER_AUTHENTICATION_PARTS))
            {
                (DebugKind::Subprogram, Some(part), _) => self.part_field(fields, start, Field::SpFlags, part)?,
                (DebugKind::DerivedType, _, Some(part)) => self.part_field(fields, start, Field::PtrAuth, part)?,
                _ => {
                    let (kind, name) = (kind.schema().name, name.as_bstr());
                    return Err(error_at(start, format_args!("expected a field of `!{kind}`, found `{name}`")));
                }
            },
        }
        Ok(Next::Nothing)
    }

    fn part_field(&mut self, fields: &Fields, start: usize, field: Field, part: &Part) -> Result<()> {
        let releases = fields.kind.releases_with(field).unwrap_or(Releases::ALL);
        self.require(start, releases, format_args!("the field `{}`", part.name))?;
        let bits = self.field_number(part.spelling)?;
        ensure_at!(start, bits <= part.mask, "`{}` can be {} at most", part.name, part.mask);
        // `spFlags` overrides its parts.
        if !fields.has(field) {
            let others = self.scope().number(fields.node, field) & !(part.mask << part.shift);
            self.pool().set_number(fields.node, field, others | bits << part.shift);
        }
        Ok(())
    }

    #[inline]
    fn field_number(&mut self, spelling: Spelling) -> Result<u64> {
        match spelling {
            Spelling::Unsigned => self.input.unsigned(),
            Spelling::Signed => self.signed().map(|number| number as u64),
            Spelling::Boolean => self.input.take("`true` or `false`", |token| match token {
                Token::Word(b"true") => Some(1),
                Token::Word(b"false") => Some(0),
                _ => None,
            }),
            Spelling::Keyword(_) if decimal(self.input.word_or_empty()).is_some() => self.input.unsigned(),
            Spelling::Keyword(table) => self.expect_keyword(table),
            Spelling::Flags(table) => {
                let mut flags = self.field_number(Spelling::Keyword(table))?;
                while self.input.eat(b'|') {
                    flags |= self.field_number(Spelling::Keyword(table))?;
                }
                Ok(flags)
            }
        }
    }

    fn text_or_none(&mut self, keeps_empty: bool) -> Result<Value> {
        let text = self.input.string()?;
        Ok(if text.is_empty() && !keeps_empty { Value::NONE } else { self.metadata_string(text) })
    }

    /// An empty string is none, except that a source file can be known to be empty.
    fn text_field(&mut self, node: Value, field: Field) -> Result<()> {
        let text = self.text_or_none(field == Field::Source)?;
        self.pool().set_reference(node, field, text);
        Ok(())
    }

    /// Sets a size, a count or a bound, which records held as a number at first and hold as metadata now.
    #[inline]
    fn set_bound(&mut self, kind: DebugKind, node: Value, field: Field, number: u64) {
        if !kind.releases_with_reference(field).contains(self.release) {
            let number = if field == Field::LowerBound { to_debug_signed(number as i64) } else { number };
            return self.pool().set_number(node, field, number);
        }
        let metadata = if kind == DebugKind::GenericSubrange {
            let expression = self.pool().add_debug_node(DebugKind::Expression, false);
            self.set_operations(expression, &[DW_OP_CONSTS, number]);
            expression
        } else {
            let constant = self.bits(TypeId::I64, &[number]);
            self.wrapped(constant)
        };
        self.pool().set_reference(node, field, metadata);
    }

    fn finish_fields(&mut self, fields: &mut Fields) -> Result<()> {
        let Fields { kind, node, start, .. } = *fields;
        if let Some(missing) = debug_fields::required(kind).iter().find(|&&field| !fields.has(field)) {
            return Err(error_at(start, format_args!("expected the field `{}` in this node", missing.name())));
        }
        // These have no way to be left out of a record that holds them as numbers.
        for (field, default) in [(Field::Size, 0), (Field::Offset, 0), (Field::LowerBound, 0), (Field::Count, u64::MAX)]
        {
            let is_number = || !kind.releases_with_reference(field).contains(self.release);
            if kind.number_slot(field).is_some() && !fields.has(field) && is_number() {
                self.set_bound(kind, node, field, default);
            }
        }
        match kind {
            DebugKind::Location => {
                let scope = self.scope();
                let is_node = |value| scope.string(value).is_none() && scope.unwrapped(value).is_none();
                let [own, inlined_at] = [Field::Scope, Field::InlinedAt].map(|field| scope.reference(node, field));
                ensure_at!(start, own.is_some() && is_node(own) && is_node(inlined_at), "a location's scope is a node");
            }
            DebugKind::Enumerator => self.enumerator_value(fields)?,
            DebugKind::FixedPointType => {
                let mut tail = Vec::new();
                for integer in fields.integers.iter_mut().map(Option::take) {
                    let (bits, words) = integer.map_or((64, vec![0]), |integer| folded_words(integer, false));
                    tail.extend([(words.len() as u64) << 32 | bits].into_iter().chain(words));
                }
                self.pool().set_tail(node, &tail);
            }
            DebugKind::GenericNode => {
                let [header, operands] = fields.generic;
                let all = [&[header], self.scope().tuple(operands)].concat();
                self.pool().set_node_operands(node, &all);
            }
            _ => {}
        }
        Ok(())
    }

    fn enumerator_value(&mut self, fields: &mut Fields) -> Result<()> {
        let (node, Some(integer)) = (fields.node, fields.integers[0].take()) else { return Ok(()) };
        let is_signed = self.scope().number(node, Field::IsUnsigned) == 0;
        ensure_at!(fields.start, is_signed || !integer.is_negative, "an unsigned enumerator cannot be negative");
        let of_any_width = DebugKind::Enumerator.releases_with(Field::BitWidth).unwrap_or(Releases::ALL);
        if integer.bits() > 64 {
            self.require(fields.start, of_any_width, "an enumerator of more than 64 bits")?;
        }
        if of_any_width.contains(self.release) {
            let (bits, words) = folded_words(integer, is_signed);
            self.pool().set_number(node, Field::BitWidth, bits);
            self.pool().set_tail(node, &words);
        } else {
            self.pool().set_number(node, Field::Value, to_debug_signed(integer.into_words(64)[0] as i64));
        }
        Ok(())
    }

    fn expression_operations(&mut self, node: Value) -> Result<()> {
        let (mut list, mut previous) = (smallvec::SmallVec::<[u64; 8]>::new(), "");
        while self.input.has_item(list.is_empty(), b')')? {
            let (start, word) = (self.input.offset, self.input.word_or_empty().to_str().unwrap_or_default());
            if matches!(previous, "DW_OP_plus" | "DW_OP_minus") && is_number(word.as_bytes()) {
                self.require_feature(start, Feature::LiteralExpressionOperands)?;
            }
            previous = word;
            let code = match word.strip_prefix("DW_OP_") {
                None => {
                    list.push(self.field_number(Spelling::Keyword(&keywords::ENCODING))?);
                    continue;
                }
                Some("bit_piece") => self.require_form(start, Form::BitPieces).map(|()| BIT_PIECE)?,
                Some(name) => {
                    let known = version::dwarf_operation_named(name);
                    let (code, since) = known.ok_or_else(|| self.input.expected("an operation that LLVM takes"))?;
                    self.prefer(Releases::since(since)).map(|()| code)?
                }
            };
            list.push(code);
            self.input.advance();
        }
        self.set_operations(node, &list);
        Ok(())
    }

    fn set_operations(&mut self, expression: Value, operations: &[u64]) {
        let version = self.release.values().expression_version;
        self.pool().set_number(expression, Field::Version, version);
        if !operations.is_empty() {
            self.pool().set_tail(expression, operations);
        }
    }
}

/// A width that holds an integer, in whole words, and those words as a record has them.
fn folded_words(integer: Integer, is_signed: bool) -> (u64, Vec<u64>) {
    let is_least = integer.is_negative && integer.magnitude.iter().map(|word| word.count_ones()).sum::<u32>() == 1;
    let bits = (integer.bits() + u64::from(is_signed && !is_least)).max(1).next_multiple_of(64);
    (bits, integer.into_words(bits).into_iter().map(|word| fold_sign(word as i64)).collect())
}
