//! Writes a block of constants.

use super::numbering::Ids;
use crate::bitstream::Encoding::{Array, Fixed, Vbr};
use crate::bitstream::{Abbreviation, BlockWriter, fold_sign};
use crate::format::{self, block, constant};
use crate::ir::*;
use crate::version::Feature;

const SET_TYPE: Abbreviation = Abbreviation { index: 0, code: constant::SET_TYPE, operands: &[Vbr(6)] };
const INTEGER: Abbreviation = Abbreviation { index: 1, code: constant::INTEGER, operands: &[Vbr(8)] };
const NULL: Abbreviation = Abbreviation { index: 2, code: constant::NULL, operands: &[] };
const CAST: Abbreviation = Abbreviation { index: 3, code: constant::CAST, operands: &[Fixed(4), Vbr(6), Vbr(8)] };
const AGGREGATE: Abbreviation = Abbreviation { index: 4, code: constant::AGGREGATE, operands: &[Array, Vbr(8)] };
const STRING: Abbreviation = Abbreviation { index: 5, code: constant::STRING, operands: &[Array, Fixed(8)] };
const C_STRING: Abbreviation = Abbreviation { index: 6, code: constant::C_STRING, operands: &[Array, Fixed(8)] };
const ASCII_C_STRING: Abbreviation = Abbreviation { index: 7, code: constant::C_STRING, operands: &[Array, Fixed(7)] };
pub const ABBREVIATIONS: [Abbreviation; 8] =
    [SET_TYPE, INTEGER, NULL, CAST, AGGREGATE, STRING, C_STRING, ASCII_C_STRING];

pub fn write(out: &mut BlockWriter, ids: Ids, constants: &[Value], operands: &mut Vec<u64>) {
    if constants.is_empty() {
        return;
    }
    out.block(block::CONSTANTS, 4, |out| {
        let (pool, mut current_type) = (ids.scope.own_pool(), None);
        for constant in constants.iter().map(|value| pool.constant(value.index())) {
            if current_type.replace(constant.ty) != Some(constant.ty) {
                out.abbreviated(&SET_TYPE, &[ids.ty(constant.ty)]);
            }
            if let (ConstantKind::Data(_), Type::Array { element: TypeId::I8, .. }) =
                (constant.kind, &ids.scope.types()[constant.ty])
            {
                string(out, constant.bytes());
                continue;
            }
            operands.clear();
            match (ConstantRecord { ids, constant, operands }).fill() {
                constant::INTEGER => out.abbreviated(&INTEGER, operands),
                constant::NULL => out.abbreviated(&NULL, &[]),
                constant::CAST => out.abbreviated(&CAST, operands),
                constant::AGGREGATE => out.abbreviated(&AGGREGATE, operands),
                code => out.record(code, operands),
            }
        }
    });
}

fn string(out: &mut BlockWriter, bytes: &[u8]) {
    match bytes {
        [text @ .., 0] if !text.is_empty() && text.is_ascii() => out.abbreviated_bytes(&ASCII_C_STRING, &[], text),
        [text @ .., 0] if !text.is_empty() => out.abbreviated_bytes(&C_STRING, &[], text),
        _ => out.abbreviated_bytes(&STRING, &[], bytes),
    }
}

struct ConstantRecord<'a, 'o> {
    ids: Ids<'a>,
    constant: ConstantRef<'a>,
    operands: &'o mut Vec<u64>,
}

impl ConstantRecord<'_, '_> {
    fn plain(&mut self, values: &[Value]) {
        self.operands.extend(values.iter().map(|&value| self.ids.of(value)));
    }

    fn typed(&mut self, values: &[Value]) {
        self.operands.extend(values.iter().flat_map(|&value| [self.ids.type_of(value), self.ids.of(value)]));
    }

    /// Returns the record's code.
    #[inline]
    fn fill(&mut self) -> u32 {
        let ConstantRef { kind, operands, pool, .. } = self.constant;
        match kind {
            ConstantKind::Null => constant::NULL,
            ConstantKind::Undef | ConstantKind::Declaration(_) => constant::UNDEF,
            ConstantKind::Poison => constant::POISON,
            ConstantKind::Bits(bits) => self.number(&[bits]),
            ConstantKind::Wide(_) => self.number(self.constant.words()),
            ConstantKind::Data(_) => {
                self.operands.extend(self.constant.elements(self.ids.scope.types()));
                constant::DATA
            }
            ConstantKind::Aggregate | ConstantKind::PtrAuth => {
                self.plain(operands);
                match (kind, operands.len()) {
                    (ConstantKind::Aggregate, _) => constant::AGGREGATE,
                    (_, 4) => constant::PTRAUTH_21,
                    _ => constant::PTRAUTH,
                }
            }
            ConstantKind::DsoLocalEquivalent | ConstantKind::NoCfi => {
                self.typed(operands);
                if kind == ConstantKind::NoCfi { constant::NO_CFI } else { constant::DSO_LOCAL_EQUIVALENT }
            }
            ConstantKind::BlockAddress => {
                self.typed(&operands[..1]);
                let positions =
                    operands[0].global().and_then(|function| self.ids.numbering.block_positions.get(&function));
                let block = operands[1].index();
                self.operands.push(positions.and_then(|own| own.get(block)).map_or(block as u64, |&own| own.into()));
                constant::BLOCK_ADDRESS
            }
            ConstantKind::Asm(index) => self.asm(&pool.asms()[index as usize]),
            ConstantKind::Expression(op, flags) => {
                self.expression(op, format::flags::encode(op, flags, self.ids.release))
            }
        }
    }

    #[inline]
    fn number(&mut self, words: &[u64]) -> u32 {
        let types = self.ids.scope.types();
        let both = || [words.first().copied().unwrap_or(0), words.get(1).copied().unwrap_or(0)];
        match types[types.scalar(self.constant.ty)] {
            Type::Float(FloatKind::X86Extended) => self.operands.extend(format::x86_extended_to_record(both())),
            Type::Float(kind) => self.operands.extend(&both()[..kind.bits().div_ceil(64) as usize]),
            ref integer => {
                self.operands.extend(words.iter().map(|&word| fold_sign(word as i64)));
                return match (integer, self.constant.kind) {
                    (Type::Byte(_), ConstantKind::Bits(_)) => constant::BYTE,
                    (Type::Byte(_), _) => constant::WIDE_BYTE,
                    (_, ConstantKind::Bits(_)) => constant::INTEGER,
                    _ => constant::WIDE_INTEGER,
                };
            }
        }
        constant::FLOAT
    }

    fn asm(&mut self, asm: &Asm) -> u32 {
        let forms = [
            (Feature::ExplicitAsmTypes, constant::ASM),
            (Feature::UnwindingAsm, constant::ASM_13),
            (Feature::AsmDialects, constant::ASM_12),
        ];
        let code = forms
            .iter()
            .find(|(feature, _)| self.ids.release.has(*feature))
            .map_or(constant::ASM_3_1, |&(_, code)| code);
        self.operands.extend((code == constant::ASM).then(|| self.ids.ty(asm.signature)));
        let flags = [asm.side_effects, asm.align_stack, asm.intel_dialect, asm.unwinds];
        self.operands.push(flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u64::from(flag)));
        for text in [&asm.text, &asm.constraints] {
            self.operands.push(text.len() as u64);
            self.operands.extend(text.iter().map(|&byte| u64::from(byte)));
        }
        code
    }

    fn expression(&mut self, op: Op, flags: u64) -> u32 {
        let (values, scope) = (self.constant.operands, self.ids.scope);
        match op {
            Op::Gep { source, in_range } => self.gep(source, in_range, flags),
            Op::Cast(cast) => {
                self.operands.push(cast as u64);
                self.typed(values);
                constant::CAST
            }
            Op::Binary(operation) => {
                self.operands.push(operation.code());
                self.plain(values);
                self.operands.extend((flags != 0).then_some(flags));
                constant::BINARY
            }
            Op::FNeg => {
                self.operands.push(0);
                self.plain(values);
                constant::UNARY
            }
            Op::Compare(predicate) => {
                self.typed(&values[..1]);
                self.operands.extend([self.ids.of(values[1]), predicate as u64]);
                constant::COMPARE
            }
            Op::ExtractElement | Op::InsertElement => {
                let (index, others) = (&values[values.len() - 1..], &values[..values.len() - 1]);
                if op == Op::ExtractElement {
                    self.typed(others)
                } else {
                    self.plain(others)
                }
                if self.ids.release.has(Feature::AnyElementIndex) {
                    self.typed(index)
                } else {
                    self.plain(index)
                }
                if op == Op::ExtractElement { constant::EXTRACT_ELEMENT } else { constant::INSERT_ELEMENT }
            }
            Op::Shuffle if scope.type_of(values[0]) != self.constant.ty => {
                self.typed(&values[..1]);
                self.plain(&values[1..]);
                constant::RESIZING_SHUFFLE
            }
            _ => {
                self.plain(values);
                if op == Op::Shuffle { constant::SHUFFLE } else { constant::SELECT }
            }
        }
    }

    fn gep(&mut self, source: TypeId, in_range: InRange, flags: u64) -> u32 {
        let release = self.ids.release;
        self.operands.extend(release.has(Feature::ExplicitTypes).then(|| self.ids.ty(source)));
        let code = match in_range {
            InRange::Offsets(_) => {
                self.operands.push(flags);
                self.operands.extend(self.constant.in_range_offsets().unwrap_or_default());
                constant::INRANGE_GEP
            }
            InRange::Index(index) => {
                self.operands.push(u64::from(index) << 1 | flags);
                constant::INRANGE_GEP_18
            }
            InRange::None if release.has(Feature::GepFlagFields) => {
                self.operands.push(flags);
                constant::GEP
            }
            InRange::None if flags != 0 => constant::INBOUNDS_GEP_18,
            InRange::None => constant::GEP_18,
        };
        self.typed(self.constant.operands);
        code
    }
}
