//! Writes the instructions that take their types from their pointer operands.

use crate::bitstream::Abbreviation;
use crate::bitstream::Encoding::{Array, Fixed, Vbr};
use crate::format::{alloca, function};
use crate::ir::*;
use crate::version::Feature;
use crate::write::body::BodyWriter;
use crate::write::instructions::{CALL, FIRST_FREE};

const LOAD: Abbreviation =
    Abbreviation { index: FIRST_FREE, code: function::LOAD, operands: &[Vbr(6), Vbr(4), Fixed(1)] };
const STORE: Abbreviation =
    Abbreviation { index: FIRST_FREE + 1, code: function::STORE_3_6, operands: &[Vbr(6), Vbr(6), Vbr(4), Fixed(1)] };
const GEP: Abbreviation =
    Abbreviation { index: FIRST_FREE + 2, code: function::INBOUNDS_GEP_3_6, operands: &[Array, Vbr(6)] };
pub const ABBREVIATIONS: [Abbreviation; 3] = [LOAD, STORE, GEP];

#[inline(always)]
pub fn write(writer: &mut BodyWriter, inst: &Inst, operands: &[Value]) {
    if let (Some(_), [pointer, values @ ..]) = (inst.op.access(), operands) {
        writer.typed_operand(*pointer);
        values.iter().for_each(|&value| _ = writer.operand(value));
    }
    match inst.op {
        Op::Load(access) => {
            writer.access(access);
            if access.is_atomic() { writer.finish(function::ATOMIC_LOAD) } else { writer.finish_as(&LOAD) }
        }
        Op::Store(access) => {
            writer.access(access);
            if access.is_atomic() { writer.finish(function::ATOMIC_STORE_3_6) } else { writer.finish_as(&STORE) }
        }
        Op::CmpXchg { access, failure, weak } => {
            writer.push(access.volatile);
            writer.ordering(access);
            if writer.release.has(Feature::CmpXchgPair) {
                writer.push(failure as u8);
                writer.push(weak);
            }
            writer.finish(function::CMPXCHG_3_6);
        }
        Op::Rmw { access, operation, .. } => {
            writer.push(operation as u8);
            writer.push(access.volatile);
            writer.ordering(access);
            writer.finish(function::RMW_12);
        }
        Op::Gep { .. } => {
            writer.typed_operands(operands);
            if inst.flags.contains(Flags::INBOUNDS) { writer.finish_as(&GEP) } else { writer.finish(function::GEP_3_6) }
        }
        Op::Alloca(slot) => {
            writer.ty(inst.ty);
            writer.push(writer.ids.type_of(operands[0]));
            writer.absolute(operands);
            writer.push(u64::from(slot.align.0) | if slot.in_alloca { alloca::IN_ALLOCA } else { 0 });
            writer.finish(function::ALLOCA);
        }
        Op::Call(call) => write_call(writer, call, &CallParts::new(call, operands)),
        Op::LandingPad { cleanup } => {
            writer.ty(inst.ty);
            writer.typed_operand(writer.ids.scope.module[writer.body.function].personality);
            writer.clauses(cleanup, operands);
            writer.finish(function::LANDING_PAD_3_6);
        }
        _ => {
            debug_assert_eq!(inst.op, Op::Unwind, "the legality check refuses the rest");
            writer.finish(function::UNWIND);
        }
    }
}

fn write_call(writer: &mut BodyWriter, call: Call, parts: &CallParts) {
    writer.push(writer.ids.attributes(call.attributes));
    writer.push(if call.form == CallForm::Invoke { call.convention.into() } else { BodyWriter::call_bits(call) });
    writer.absolute(parts.blocks);
    writer.callee_and_arguments(call, parts);
    match call.form {
        CallForm::Invoke => writer.finish(function::INVOKE),
        _ if writer.release.has(Feature::OldestRecordCodes) => writer.finish(function::CALL_2_7),
        _ => writer.finish_as(&CALL),
    }
}
