//! Debug-info nodes. Their fields come from versions/; here is how assembly spells each.

use super::dwarf;
use super::numbers::{flag_names, folded_integer};
use super::printer::{Printer, put};
use crate::format::from_debug_signed;
use crate::ir::{NodeRef, Value};
use crate::version::{self, ABSENT, DebugKind, Feature, Field, Word};

/// Marks a language as named the way DWARF 6 does, with a version beside it.
const VERSIONED_LANGUAGE: u64 = 1 << 63;

type Entries = Vec<(&'static str, String)>;

/// Whether `llvm-as` insists on a field, or assumes something other than nothing without it.
fn is_required(kind: DebugKind, field: Field) -> bool {
    use {DebugKind as K, Field as F};
    matches!(
        (kind, field),
        (K::Location | K::LexicalBlock | K::LexicalBlockFile | K::Namespace | K::LocalVariable, F::Scope)
            | (K::ImportedEntity | K::Module | K::CommonBlock, F::Scope)
            | (K::Label, F::Scope | F::Name | F::File | F::Line)
            | (K::GenericNode | K::DerivedType | K::CompositeType | K::ImportedEntity, F::Tag)
            | (K::Enumerator | K::Module | K::Macro, F::Name)
            | (K::File, F::Filename | F::Directory)
            | (K::DerivedType, F::BaseType)
            | (K::SubroutineType, F::Types)
            | (K::CompileUnit, F::Language | F::File)
            | (K::Subprogram, F::SpFlags)
            | (K::LexicalBlockFile, F::Discriminator)
            | (K::TemplateTypeParameter | K::Macro, F::Type)
            | (K::TemplateValueParameter | K::Enumerator, F::Value)
            | (K::GlobalVariable, F::IsDefinition)
            | (K::GlobalVariableExpression, F::Var | F::Expr)
            | (K::MacroFile, F::File)
    )
}

/// Whether a field holds a string, which is then written without `!`.
fn is_text(kind: DebugKind, field: Field) -> bool {
    use Field::*;
    match field {
        Name | LinkageName | Identifier | TargetFuncName | Getter | Setter => true,
        Filename | Directory | Checksum | Source => true,
        Producer | Flags | SplitDebugFilename | Sysroot | Sdk => true,
        ConfigMacros | IncludePath | Isysroot | Apinotes => true,
        _ => (kind, field) == (DebugKind::Macro, Value),
    }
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
    pub fn debug_node(&mut self, kind: DebugKind, node: NodeRef<'a>) {
        put!(self, "!{}", kind.schema().name);
        if kind == DebugKind::Expression {
            return self.expression(node);
        }
        let mut entries = Entries::new();
        for field in fields_of(kind) {
            if self.has_number(kind, field, node) {
                number_entries(kind, field, node, &mut entries);
            } else if node.reference(field).is_some() || is_required(kind, field) {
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

    /// Two fields traded places in a record that kept its shape, so their slots are named for the later order.
    fn field_name(&self, field: Field) -> &'static str {
        match field {
            Field::Getter if self.release.lacks(Feature::SetterBeforeGetter) => Field::Setter.name(),
            Field::Setter if self.release.lacks(Feature::SetterBeforeGetter) => Field::Getter.name(),
            _ => field.name(),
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
            default => node.number(field) != default || is_required(kind, field),
        }
    }

    fn reference(&mut self, kind: DebugKind, field: Field, target: Value) -> Option<String> {
        let scope = self.scope();
        let signed = scope.unwrapped(target).and_then(|constant| scope.signed(constant));
        Some(match (field, signed) {
            (Field::Size | Field::Offset, Some(0)) if self.is_canonical() => return None,
            (Field::Size | Field::Offset, Some(bits)) => (bits as u64).to_string(),
            (Field::Count | Field::LowerBound | Field::UpperBound | Field::Stride, Some(bound))
            | (Field::Rank | Field::Bias, Some(bound)) => bound.to_string(),
            _ if is_text(kind, field) => self.text(target),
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
}

fn number_entries(kind: DebugKind, field: Field, node: NodeRef, entries: &mut Entries) {
    use Field::*;
    let number = node.number(field);
    let text = match field {
        BitWidth => return,
        Size | Offset if number == 0 => return,
        PtrAuth => return entries.extend(pointer_authentication(number)),
        ChecksumKind => return entries.push(("checksumkind", dwarf::CHECKSUM_KINDS.name(number))),
        Language if number & VERSIONED_LANGUAGE != 0 => {
            return entries.push(("sourceLanguageName", (number & !VERSIONED_LANGUAGE).to_string()));
        }
        Tag => dwarf::TAGS.name(number),
        Encoding => dwarf::ENCODINGS.name(number),
        Language | RuntimeLang => dwarf::LANGUAGES.name(number),
        EmissionKind => dwarf::EMISSION_KINDS.name(number),
        NameTableKind => dwarf::NAME_TABLE_KINDS.name(number),
        Type => dwarf::MACRO_TYPES.name(number),
        Kind => dwarf::FIXED_POINT_KINDS.name(number),
        Flags => flag_names(number, dwarf::FLAGS, "DIFlag", " | "),
        SpFlags => flag_names(number, dwarf::SUBPROGRAM_FLAGS, "DISPFlag", " | "),
        IsLocal
        | IsDefinition
        | IsOptimized
        | IsUnsigned
        | IsDecl
        | IsArtificial
        | IsImplicitCode
        | Defaulted
        | ExportSymbols
        | SplitDebugInlining
        | DebugInfoForProfiling
        | RangesBaseAddress
        | KeyInstructions => (number != 0).to_string(),
        Count => (number as i64).to_string(),
        LowerBound => from_debug_signed(number).to_string(),
        ThisAdjustment | Factor => (number as i32).to_string(),
        DwarfAddressSpace => number.wrapping_sub(1).to_string(),
        Value if kind == DebugKind::Enumerator => match (node.number(BitWidth), node.number(IsUnsigned) == 0) {
            (0, is_signed) => folded_integer(&[number], 64, is_signed),
            (bits, is_signed) => folded_integer(node.tail(), bits, is_signed),
        },
        _ => number.to_string(),
    };
    entries.push((field.name(), text));
}

fn pointer_authentication(bits: u64) -> [(&'static str, String); 5] {
    let flag = |bit: u32| (bits >> bit & 1 != 0).to_string();
    [
        ("ptrAuthKey", (bits & 15).to_string()),
        ("ptrAuthIsAddressDiscriminated", flag(4)),
        ("ptrAuthExtraDiscriminator", (bits >> 5 & 0xFFFF).to_string()),
        ("ptrAuthIsaPointer", flag(21)),
        ("ptrAuthAuthenticatesNullValues", flag(22)),
    ]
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
