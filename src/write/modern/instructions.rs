//! Writes the instructions that state their types, and those that only modern releases have.

use crate::bitstream::Abbreviation;
use crate::bitstream::Encoding::{Array, Fixed, Vbr};
use crate::format::{self, alloca, call, function};
use crate::ir::*;
use crate::version::Feature;
use crate::write::body::BodyWriter;
use crate::write::instructions::{CALL, FIRST_FREE};

const LOAD: Abbreviation =
    Abbreviation { index: FIRST_FREE, code: function::LOAD, operands: &[Vbr(6), Vbr(6), Vbr(4), Fixed(1)] };
const STORE: Abbreviation =
    Abbreviation { index: FIRST_FREE + 1, code: function::STORE, operands: &[Vbr(6), Vbr(6), Vbr(4), Fixed(1)] };
const GEP: Abbreviation =
    Abbreviation { index: FIRST_FREE + 2, code: function::GEP, operands: &[Fixed(3), Vbr(6), Array, Vbr(6)] };
const DEBUG_VALUE: Abbreviation =
    Abbreviation { index: FIRST_FREE + 3, code: function::DEBUG_SIMPLE_VALUE, operands: &[Vbr(6); 4] };
pub const ABBREVIATIONS: [Abbreviation; 4] = [LOAD, STORE, GEP, DEBUG_VALUE];

#[inline(always)]
pub fn write(writer: &mut BodyWriter, inst: &Inst, operands: &[Value]) {
    match inst.op {
        Op::Load(access) => {
            writer.typed_operand(operands[0]);
            writer.ty(inst.ty);
            writer.access(access);
            if access.is_atomic() { writer.finish(function::ATOMIC_LOAD) } else { writer.finish_as(&LOAD) }
        }
        Op::Store(access) => {
            writer.typed_operands(operands);
            writer.access(access);
            if access.is_atomic() { writer.finish(function::ATOMIC_STORE) } else { writer.finish_as(&STORE) }
        }
        Op::Gep { source, .. } => {
            writer.push(writer.flags(inst));
            writer.ty(source);
            writer.typed_operands(operands);
            writer.finish_as(&GEP);
        }
        Op::Call(call) => write_call(writer, call, writer.flags(inst), &CallParts::new(call, operands)),
        Op::DebugRecord(DebugRecord::Value) if !operands[3].is_node() => {
            writer.absolute(&operands[..3]);
            writer.typed_operand(operands[3]);
            writer.finish_as(&DEBUG_VALUE);
        }
        _ => {
            let code = less_common(writer, inst, operands);
            writer.finish(code);
        }
    }
}

fn less_common(writer: &mut BodyWriter, inst: &Inst, operands: &[Value]) -> u32 {
    let has_atomic_alignment = writer.release.has(Feature::AtomicAlignment);
    match inst.op {
        Op::Alloca(slot) => {
            writer.ty(slot.ty);
            writer.push(writer.ids.type_of(operands[0]));
            writer.absolute(operands);
            let (align, flag) = (u64::from(slot.align.0), |is_set: bool, bit: u64| if is_set { bit } else { 0 });
            let flags = alloca::EXPLICIT_TYPE
                | flag(slot.in_alloca, alloca::IN_ALLOCA)
                | flag(slot.swift_error, alloca::SWIFT_ERROR);
            writer.push(align & 31 | align >> 5 << alloca::HIGH_ALIGNMENT_SHIFT | flags);
            let address_space = writer
                .ids
                .scope
                .types()
                .address_space(inst.ty)
                .filter(|&address_space| address_space != writer.ids.numbering.alloca_address_space);
            writer.record.extend(address_space.map(u64::from));
            function::ALLOCA
        }
        Op::DebugRecord(kind) => {
            writer.absolute(operands);
            format::DEBUG_RECORDS.iter().find(|(_, own)| *own == kind).map_or(function::DEBUG_VALUE, |&(code, _)| code)
        }
        Op::FNeg => {
            writer.typed_operands(operands);
            writer.push(0u8);
            writer.optional_flags(inst);
            function::UNARY
        }
        Op::Freeze => {
            writer.typed_operands(operands);
            function::FREEZE
        }
        Op::CmpXchg { access, failure, weak } => {
            writer.typed_operands(&operands[..2]);
            writer.operand(operands[2]);
            writer.push(access.volatile);
            writer.ordering(access);
            writer.record.extend([failure as u64, weak.into()]);
            writer.record.extend(has_atomic_alignment.then_some(u64::from(access.align.0)));
            function::CMPXCHG
        }
        Op::Rmw { access, operation, elementwise } => {
            writer.typed_operand(operands[0]);
            if has_atomic_alignment {
                writer.typed_operand(operands[1])
            } else {
                _ = writer.operand(operands[1])
            }
            writer.push(operation as u64 | if elementwise { format::RMW_ELEMENTWISE } else { 0 });
            writer.push(access.volatile);
            writer.ordering(access);
            writer.record.extend(has_atomic_alignment.then_some(u64::from(access.align.0)));
            if has_atomic_alignment { function::RMW } else { function::RMW_12 }
        }
        Op::LandingPad { cleanup } => {
            writer.ty(inst.ty);
            writer.clauses(cleanup, operands);
            function::LANDING_PAD
        }
        _ => funclet(writer, inst.op, operands),
    }
}

fn funclet(writer: &mut BodyWriter, op: Op, operands: &[Value]) -> u32 {
    let (pad, rest) = operands.split_at(operands.len().min(1));
    pad.iter().for_each(|&pad| _ = writer.operand(pad));
    match op {
        Op::CatchPad | Op::CleanupPad => {
            writer.push(rest.len() as u64);
            writer.typed_operands(rest);
            if op == Op::CatchPad { function::CATCH_PAD } else { function::CLEANUP_PAD }
        }
        Op::CatchSwitch { has_unwind_block } => {
            writer.push(rest.len() as u64 - u64::from(has_unwind_block));
            writer.absolute(rest);
            function::CATCH_SWITCH
        }
        _ => {
            debug_assert!(matches!(op, Op::CatchRet | Op::CleanupRet), "the legality check refuses the rest");
            writer.absolute(rest);
            if op == Op::CatchRet { function::CATCH_RET } else { function::CLEANUP_RET }
        }
    }
}

#[inline(always)]
fn write_call(writer: &mut BodyWriter, call: Call, fast_math: u64, parts: &CallParts) {
    if !parts.bundle_operands.is_empty() {
        write_bundles(writer, parts);
    }
    writer.push(writer.ids.attributes(call.attributes));
    let bits = BodyWriter::call_bits(call) | call::EXPLICIT_TYPE;
    match call.form {
        CallForm::Invoke => {
            writer.push(u64::from(call.convention) | call::INVOKE_EXPLICIT_TYPE);
            writer.absolute(parts.blocks);
        }
        CallForm::CallBr => {
            writer.push(bits);
            writer.absolute(&parts.blocks[..1]);
            writer.push(parts.blocks.len() as u64 - 1);
            writer.absolute(&parts.blocks[1..]);
        }
        _ if fast_math != 0 => writer.record.extend([bits | call::FAST_MATH, fast_math]),
        _ => writer.push(bits),
    }
    writer.ty(call.signature);
    writer.callee_and_arguments(call, parts);
    match call.form {
        CallForm::Invoke => writer.finish(function::INVOKE),
        CallForm::CallBr => writer.finish(function::CALL_BR),
        _ => writer.finish_as(&CALL),
    }
}

fn write_bundles(writer: &mut BodyWriter, parts: &CallParts) {
    for (tag, values) in parts.bundles() {
        writer.push(tag as u64);
        for &value in values {
            if value.is_node() {
                writer.push(format::BUNDLE_METADATA);
                writer.operand(value);
            } else {
                writer.typed_operand(value);
            }
        }
        writer.finish(function::BUNDLE);
    }
}
