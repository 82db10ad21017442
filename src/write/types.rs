//! Writes the type table.

use super::numbering::Ids;
use crate::bitstream::Encoding::{Array, Fixed, Literal, Vbr};
use crate::bitstream::{Abbreviation, BlockWriter};
use crate::format::{self, block, types};
use crate::ir::{Type, TypeId};
use crate::version::Feature;

const NAME: Abbreviation = Abbreviation { index: 0, code: types::NAME, operands: &[Array, Fixed(8)] };
const POINTER: Abbreviation = Abbreviation { index: 1, code: types::POINTER, operands: &[Vbr(6), Literal(0)] };
const FUNCTION: Abbreviation = Abbreviation { index: 2, code: types::FUNCTION, operands: &[Fixed(1), Array, Vbr(6)] };
const STRUCT: Abbreviation =
    Abbreviation { index: 3, code: types::IDENTIFIED_STRUCT, operands: &[Fixed(1), Array, Vbr(6)] };

/// The table of 3.0 and later.
pub fn write(out: &mut BlockWriter, ids: Ids) {
    out.block(block::TYPES, 3, |out| {
        out.define(&[NAME, POINTER, FUNCTION, STRUCT]);
        out.record(types::COUNT, &[ids.numbering.types.order.len() as u64]);
        let mut operands = Vec::new();
        for &ty in &ids.numbering.types.order {
            let name = match &ids.scope.types()[ty] {
                Type::Struct(fields) => fields.name.as_ref(),
                Type::Target(target) => Some(&target.name),
                _ => None,
            };
            if let Some(name) = name.filter(|name| !name.is_empty()) {
                out.abbreviated_bytes(&NAME, &[], name);
            }
            match record(ids, ty, &mut operands) {
                types::POINTER => out.abbreviated(&POINTER, &operands),
                types::FUNCTION => out.abbreviated(&FUNCTION, &operands),
                types::IDENTIFIED_STRUCT => out.abbreviated(&STRUCT, &operands),
                code => out.record(code, &operands),
            }
        }
    });
}

/// Returns the code of a type's record, and fills in its operands.
pub fn record(ids: Ids, id: TypeId, operands: &mut Vec<u64>) -> u32 {
    let ty = &ids.scope.types()[id];
    operands.clear();
    let mut fill = |code: u32, before: &[u64], after: &[u64]| {
        operands.extend(
            before.iter().copied().chain(ty.children().map(|child| ids.ty(child))).chain(after.iter().copied()),
        );
        code
    };
    match ty {
        &Type::Int(bits) => fill(types::INTEGER, &[bits.into()], &[]),
        &Type::Byte(bits) => fill(types::BYTE, &[bits.into()], &[]),
        &Type::Pointer { address_space, pointee } => {
            fill(if pointee.is_some() { types::POINTER } else { types::OPAQUE_POINTER }, &[], &[address_space.into()])
        }
        &Type::Array { length, .. } => fill(types::ARRAY, &[length], &[]),
        &Type::Vector { lanes, scalable, .. } => {
            fill(types::VECTOR, &[lanes.into()], if scalable { &[1] } else { &[] })
        }
        Type::Struct(fields) if fields.opaque => fill(types::OPAQUE, &[0], &[]),
        Type::Struct(fields) => fill(
            if ty.is_identified() { types::IDENTIFIED_STRUCT } else { types::LITERAL_STRUCT },
            &[fields.packed.into()],
            &[],
        ),
        Type::Function(function) if ids.release.has(Feature::ShortFunctionTypes) => {
            fill(types::FUNCTION, &[function.variadic.into()], &[])
        }
        Type::Function(function) => fill(types::FUNCTION_3_0, &[function.variadic.into(), 0], &[]),
        Type::Target(target) => fill(types::TARGET, &[target.types.len() as u64], &target.numbers),
        simple => format::SIMPLE_TYPES.iter().find(|(_, own)| own == simple).map_or(types::VOID, |&(code, _)| code),
    }
}
