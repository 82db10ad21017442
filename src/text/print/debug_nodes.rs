//! Debug-info nodes. Their fields come from versions/.

use super::numbers::{folded_integer, integer};
use super::printer::{Printer, put};
use crate::format::from_debug_signed;
use crate::ir::{NodeRef, Value};
use crate::text::debug_fields::{self, BIT_PIECE, Part, Spelling, VERSIONED_LANGUAGE};
use crate::version::{self, ABSENT, DebugKind, Field, Form, Word, keywords};

type Entries = Vec<(&'static str, String)>;

/// Whether the `llvm-as` of some release insists on a field, or assumes something other than nothing without it.
fn is_always_given(kind: DebugKind, field: Field) -> bool {
    use {DebugKind as K, Field as F};
    debug_fields::required(kind).contains(&field)
        || debug_fields::assumed(kind).iter().any(|&(own, _)| own == field)
        || matches!((kind, field), (K::Macro | K::MacroFile, F::Line) | (K::GlobalVariableExpression, F::Expr))
}

/// The fields of a kind in the order of its newest record, then those that records have lost.
fn fields_of(kind: DebugKind) -> Vec<Field> {
    let schema = kind.schema();
    let in_record = schema.layouts.last().into_iter().flat_map(|layout| layout.words).filter_map(|word| match *word {
        Word::Number(slot) => Some(schema.numbers[usize::from(slot)]),
        Word::Reference(slot) | Word::RequiredReference(slot) => Some(schema.references[usize::from(slot)]),
        _ => None,
    });
    let mut fields = Vec::new();
    for field in in_record.chain(schema.references.iter().chain(schema.numbers).copied()) {
        if !fields.contains(&field) {
            fields.push(field);
        }
    }
    fields
}

impl<'a> Printer<'a> {
    pub fn kind_name(&self, kind: DebugKind) -> &'static str {
        let is_former = kind == DebugKind::Location && self.syntax.takes(Form::FormerLocationName);
        if is_former { "MDLocation" } else { kind.schema().name }
    }

    pub fn debug_node(&mut self, kind: DebugKind, node: NodeRef<'a>) {
        put!(self, "!{}", self.kind_name(kind));
        if kind == DebugKind::Expression {
            return self.expression(node);
        }
        let mut entries = Entries::new();
        for field in fields_of(kind) {
            if self.has_number(kind, field, node) {
                self.number_entries(kind, field, node, &mut entries);
            } else if node.reference(field).is_some() || is_always_given(kind, field) {
                entries.extend(
                    self.reference(kind, field, node.reference(field)).map(|text| (self.field_name(field), text)),
                );
            }
        }
        match kind {
            DebugKind::GenericNode => self.generic_entries(node, &mut entries),
            DebugKind::FixedPointType => ratio_entries(node, &mut entries),
            _ => {}
        }
        self.list("(", entries, ")", |this, (name, text)| put!(this, "{name}: {text}"));
    }

    fn field_name(&self, field: Field) -> &'static str {
        match field {
            Field::RetainedNodes if self.syntax.takes(Form::SubprogramVariables) => "variables",
            Field::Isysroot if self.syntax.takes(Form::ModuleSysroots) => "sysroot",
            _ => debug_fields::swapped(field, self.release).name(),
        }
    }

    /// Whether a field is a number, and one worth printing.
    fn has_number(&self, kind: DebugKind, field: Field, node: NodeRef) -> bool {
        let Some(slot) = kind.number_slot(field) else { return false };
        match kind.schema().defaults[slot] {
            // These were numbers at first and are references now.
            ABSENT if node.number(field) == ABSENT => {
                node.reference(field).is_none()
                    && kind.layout(self.release).is_some_and(|layout| layout.held_bits(slot) != 0)
            }
            default => node.number(field) != default || is_always_given(kind, field),
        }
    }

    fn reference(&mut self, kind: DebugKind, field: Field, target: Value) -> Option<String> {
        let scope = self.scope();
        let signed = scope.unwrapped(target).and_then(|constant| scope.signed(constant));
        Some(match (field, signed) {
            (Field::Size | Field::Offset, Some(0)) if self.is_canonical() => return None,
            (Field::Size | Field::Offset, Some(bits)) => (bits as u64).to_string(),
            (_, Some(bound)) if debug_fields::may_be_number(field) => bound.to_string(),
            _ if debug_fields::is_text(kind, field) => self.text(target),
            _ => self.capture(|this| this.metadata(target)),
        })
    }

    fn text(&mut self, target: Value) -> String {
        self.capture(|this| match this.scope().string(target) {
            Some(text) => this.string(text),
            None if target.is_none() => this.string(b""),
            None => this.metadata(target),
        })
    }

    fn generic_entries(&mut self, node: NodeRef, entries: &mut Entries) {
        let Some((&header, operands)) = node.operands.split_first() else { return };
        entries.push(("header", self.text(header)));
        entries.push(("operands", self.capture(|this| this.list("{", operands.iter().copied(), "}", Self::metadata))));
    }

    fn expression(&mut self, node: NodeRef) {
        /// Up to this version, `plus` and `minus` had their second operand in the list.
        const LAST_WITH_LITERAL_OPERANDS: u64 = 2;
        let has_literals = node.number(Field::Version) <= LAST_WITH_LITERAL_OPERANDS;
        let mut operands_left = 0;
        self.list("(", node.tail(), ")", |this, &code| match version::dwarf_operation(code) {
            _ if code == BIT_PIECE && operands_left == 0 => {
                this.put("DW_OP_bit_piece");
                operands_left = 2;
            }
            Some((operation, _)) if operands_left == 0 => {
                put!(this, "DW_OP_{}", operation.name);
                if operation.codes.end - operation.codes.start > 1 {
                    this.out.put(code - operation.codes.start);
                }
                operands_left =
                    operation.operands + usize::from(has_literals && matches!(operation.name, "plus" | "minus"));
            }
            // After an unknown operation there is no telling operations from operands.
            _ => {
                this.out.put(code);
                operands_left = operands_left.wrapping_sub(1);
            }
        });
    }

    fn number_entries(&self, kind: DebugKind, field: Field, node: NodeRef, entries: &mut Entries) {
        let number = node.number(field);
        let part = |part: &Part| (part.name, self.spelled(part.spelling, number >> part.shift & part.mask));
        let own = |number: u64| self.spelled(debug_fields::spelling(field), number);
        let text = match field {
            Field::BitWidth => return,
            Field::Size | Field::Offset if number == 0 => return,
            Field::PtrAuth => return entries.extend(debug_fields::POINTER_AUTHENTICATION_PARTS.iter().map(part)),
            Field::SpFlags if !self.syntax.takes(Form::SubprogramFlags) => {
                let is_worth_saying = |part: &&Part| part.mask == 1 || number >> part.shift & part.mask != 0;
                return entries.extend(debug_fields::SUBPROGRAM_PARTS.iter().filter(is_worth_saying).map(part));
            }
            Field::NameTableKind if self.syntax.takes(Form::GnuPubnames) => {
                return entries.push(("gnuPubnames", self.spelled(Spelling::Boolean, number)));
            }
            Field::ChecksumKind => return entries.push(("checksumkind", own(number))),
            Field::Language if number & VERSIONED_LANGUAGE != 0 => {
                let name = self.spelled(Spelling::Keyword(&keywords::LANGUAGE_NAME), number & !VERSIONED_LANGUAGE);
                return entries.push(("sourceLanguageName", name));
            }
            Field::LowerBound => from_debug_signed(number).to_string(),
            Field::ThisAdjustment | Field::Factor => (number as i32).to_string(),
            Field::DwarfAddressSpace => own(number.wrapping_sub(1)),
            Field::Value if kind == DebugKind::Enumerator => {
                let is_signed = node.number(Field::IsUnsigned) == 0;
                match node.number(Field::BitWidth) {
                    0 => integer(&[from_debug_signed(number) as u64], 64, is_signed),
                    bits => folded_integer(node.tail(), bits, is_signed),
                }
            }
            _ => own(number),
        };
        entries.push((field.name(), text));
    }

    fn spelled(&self, spelling: Spelling, number: u64) -> String {
        match spelling {
            Spelling::Unsigned => number.to_string(),
            Spelling::Signed => (number as i64).to_string(),
            Spelling::Boolean => (number != 0).to_string(),
            Spelling::Keyword(table) => {
                table.name(number, self.syntax).map_or_else(|| number.to_string(), str::to_owned)
            }
            Spelling::Flags(table) => self.flag_names(table, number, " | "),
        }
    }
}

/// The scale of a fixed-point type. Each of its two integers follows a word that holds its word count and its width.
fn ratio_entries(node: NodeRef, entries: &mut Entries) {
    let mut words = node.tail();
    for name in ["numerator", "denominator"] {
        let Some(&shape) = words.split_off_first() else { return };
        let Some(own) = words.split_off(..(shape >> 32) as usize) else { return };
        if own.iter().any(|&word| word != 0) {
            entries.push((name, folded_integer(own, shape & 0xFFFF_FFFF, false)));
        }
    }
}
