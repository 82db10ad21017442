//! Writes the instructions whose records are the same in both eras, and the parts that the others share.

use super::Era;
use super::body::BodyWriter;
use crate::bitstream::Encoding::{Array, Fixed, Vbr};
use crate::bitstream::{Abbreviation, fold_sign};
use crate::format::{call, function};
use crate::ir::*;
use crate::version::Feature;

const BINARY: Abbreviation = Abbreviation { index: 2, code: function::BINARY, operands: &[Vbr(6), Vbr(6), Fixed(4)] };
const FLAGGED_BINARY: Abbreviation =
    Abbreviation { index: 3, code: function::BINARY, operands: &[Vbr(6), Vbr(6), Fixed(4), Vbr(4)] };
const CAST: Abbreviation = Abbreviation { index: 4, code: function::CAST, operands: &[Vbr(6), Vbr(6), Fixed(4)] };
const COMPARE: Abbreviation = Abbreviation { index: 5, code: function::COMPARE, operands: &[Vbr(6), Vbr(6), Fixed(6)] };
const BR: Abbreviation = Abbreviation { index: 6, code: function::BR, operands: &[Array, Vbr(6)] };
pub const CALL: Abbreviation =
    Abbreviation { index: 7, code: function::CALL, operands: &[Vbr(6), Fixed(16), Array, Vbr(6)] };
pub const ABBREVIATIONS: [Abbreviation; 6] = [BINARY, FLAGGED_BINARY, CAST, COMPARE, BR, CALL];
/// The index of an era's first abbreviation of its own.
pub const FIRST_FREE: u64 = 8;

impl BodyWriter<'_> {
    #[inline(always)]
    pub(super) fn instruction<E: Era>(&mut self, inst: &Inst, operands: &[Value]) {
        match (inst.op, operands) {
            (Op::Binary(operation), &[left, right]) => {
                self.two_operands(left, right, operation.code(), inst);
                if inst.flags.is_empty() { self.finish_as(&BINARY) } else { self.finish_as(&FLAGGED_BINARY) }
            }
            (Op::Compare(predicate), &[left, right]) => {
                self.two_operands(left, right, predicate as u64, inst);
                self.finish_as(&COMPARE);
            }
            (Op::Cast(cast), &[value]) => {
                self.typed_operand(value);
                self.ty(inst.ty);
                self.push(cast as u8);
                self.optional_flags(inst);
                self.finish_as(&CAST);
            }
            (Op::Br, _) => {
                let (blocks, condition) = operands.split_at(operands.len().min(2));
                self.absolute(blocks);
                condition.iter().for_each(|&condition| _ = self.operand(condition));
                self.finish_as(&BR);
            }
            (Op::Load(_) | Op::Store(_) | Op::Gep { .. } | Op::Call(_) | Op::Alloca(_), _) => {
                E::instruction(self, inst, operands)
            }
            _ => match self.less_common(inst, operands) {
                Some(code) => self.finish(code),
                None => E::instruction(self, inst, operands),
            },
        }
    }

    #[inline(always)]
    fn two_operands(&mut self, left: Value, right: Value, operation: u64, inst: &Inst) {
        self.typed_operand(left);
        self.operand(right);
        self.push(operation);
        self.optional_flags(inst);
    }

    #[inline(always)]
    pub fn optional_flags(&mut self, inst: &Inst) {
        if !inst.flags.is_empty() {
            self.push(self.flags(inst));
        }
    }

    /// Returns the code, unless the instruction is the era's to write.
    fn less_common(&mut self, inst: &Inst, operands: &[Value]) -> Option<u32> {
        Some(match (inst.op, operands) {
            (Op::Ret | Op::Resume, _) => {
                self.typed_operands(operands);
                if inst.op == Op::Ret { function::RET } else { function::RESUME }
            }
            (Op::Unreachable, _) => function::UNREACHABLE,
            (Op::Phi, _) => {
                self.ty(inst.ty);
                for &[value, block] in operands.as_chunks().0 {
                    let id = self.ids.of(value);
                    self.push(if self.release.has(Feature::RelativeIds) {
                        fold_sign(self.next_id as i64 - id as i64)
                    } else {
                        id
                    });
                    self.absolute(&[block]);
                }
                self.optional_flags(inst);
                function::PHI
            }
            (Op::Select, &[condition, if_true, if_false]) => {
                self.typed_operand(if_true);
                self.operand(if_false);
                self.typed_operand(condition);
                self.optional_flags(inst);
                function::SELECT
            }
            (Op::Switch | Op::IndirectBr | Op::VaArg, [value, rest @ ..]) => {
                self.push(self.ids.type_of(*value));
                self.operand(*value);
                self.absolute(rest);
                match inst.op {
                    Op::Switch => function::SWITCH,
                    Op::IndirectBr => function::INDIRECT_BR,
                    _ => {
                        self.ty(inst.ty);
                        function::VA_ARG
                    }
                }
            }
            (Op::ExtractValue | Op::InsertValue, _) => {
                let (values, path) = operands.split_at(if inst.op == Op::ExtractValue { 1 } else { 2 });
                self.typed_operands(values);
                self.absolute(path);
                if inst.op == Op::ExtractValue { function::EXTRACT_VALUE } else { function::INSERT_VALUE }
            }
            (Op::ExtractElement | Op::InsertElement | Op::Shuffle, [vector, between @ .., last]) => {
                self.typed_operand(*vector);
                between.iter().for_each(|&value| _ = self.operand(value));
                if self.release.has(Feature::AnyElementIndex) {
                    self.typed_operand(*last)
                } else {
                    _ = self.operand(*last)
                }
                match inst.op {
                    Op::ExtractElement => function::EXTRACT_ELEMENT,
                    Op::InsertElement => function::INSERT_ELEMENT,
                    _ => function::SHUFFLE,
                }
            }
            (Op::Fence(access), _) => {
                self.ordering(access);
                function::FENCE
            }
            _ => return None,
        })
    }

    pub fn ordering(&mut self, access: Access) {
        self.push(access.ordering as u8);
        self.push(access.scope);
    }

    /// How a load or a store ends.
    #[inline(always)]
    pub fn access(&mut self, access: Access) {
        self.push(access.align.0);
        self.push(access.volatile);
        if access.is_atomic() {
            self.ordering(access);
        }
    }

    /// The operand that holds the convention of a `call` or `callbr`.
    #[inline(always)]
    pub fn call_bits(call: Call) -> u64 {
        u64::from(call.convention) << call::CONVENTION_SHIFT
            | match call.form {
                CallForm::Tail => call::TAIL,
                CallForm::MustTail => call::TAIL | call::MUST_TAIL,
                CallForm::NoTail => call::NO_TAIL,
                _ => 0,
            }
    }

    #[inline(always)]
    pub fn callee_and_arguments(&mut self, call: Call, parts: &CallParts) {
        self.typed_operand(parts.callee);
        let (fixed, variadic) =
            parts.arguments.split_at(self.ids.scope.types().signature(call.signature).parameters.len());
        for &argument in fixed {
            if argument.is(Kind::Block) { self.absolute(&[argument]) } else { _ = self.operand(argument) }
        }
        self.typed_operands(variadic);
    }

    pub fn clauses(&mut self, cleanup: bool, clauses: &[Value]) {
        self.push(cleanup);
        self.push(clauses.len() as u64);
        for &clause in clauses {
            self.push(matches!(self.ids.scope.types()[self.ids.scope.type_of(clause)], Type::Array { .. }));
            self.typed_operand(clause);
        }
    }
}
