//! Instructions on vectors.

use crate::driver::prelude::*;
use crate::limits;

pub static RULES: &[Rule] = &[
    Rule {
        id: "mixed-vector-gep",
        kind: Verifier,
        applies: lacks(Feature::MixedVectorGep),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Each scalar operand is repeated in every lane.",
        evidence: "Verifier.cpp, `visitGetElementPtrInst`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Gep],
            when: If(|query, gep| gep.mixes_shapes(query.scope)),
            fix: Some(splat_scalars),
        }],
    },
    Rule {
        id: "scalable-gep",
        kind: Verifier,
        applies: lacks(Feature::ScalableGeps).only_if(|conversion| conversion.has(Feature::ScalableVectors)),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Older releases give it the type of a fixed vector.",
        evidence: "Instructions.h, `getGEPReturnType`",
        hooks: &[
            Hook::Instruction {
                opcodes: &[Opcode::Gep],
                when: If(|query, gep| query.types().is_scalable(gep.ty)),
                fix: None,
            },
            Hook::Constant {
                classes: &[ConstantClass::Expression(Opcode::Gep)],
                when: If(|query, gep| query.types().is_scalable(gep.ty)),
                fix: None,
            },
        ],
    },
    Rule {
        id: "scalable-shuffles",
        kind: Verifier,
        applies: lacks(Feature::ScalableShuffles).only_if(|conversion| conversion.has(Feature::ScalableVectors)),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "LLVM 9 gives it the type of a fixed vector.",
        evidence: "Instructions.cpp, `ShuffleVectorInst::ShuffleVectorInst`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Shuffle],
            when: If(|query, shuffle| query.types().is_scalable(shuffle.ty)),
            fix: None,
        }],
    },
    Rule {
        id: "narrow-element-index",
        kind: BackEnd,
        applies: loses(Feature::UnsignedElementIndex),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is extended with zeros. Older back ends extend it by its sign.",
        evidence: "SelectionDAGBuilder.cpp, `visitExtractElement`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::ExtractElement, Opcode::InsertElement],
            when: If(|query, access| query.types().int_bits(index_type(query, *access)) < Some(32)),
            fix: Some(make_index_i32),
        }],
    },
    Rule {
        id: "element-index-type",
        kind: Syntax,
        applies: lacks(Feature::AnyElementIndex),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes an `i32`. One that does not fit was out of range, and so gave an undefined result anyway.",
        evidence: "Instructions.cpp, `ExtractElementInst::isValidOperands`",
        hooks: &[
            Hook::Instruction {
                opcodes: &[Opcode::ExtractElement, Opcode::InsertElement],
                when: If(|query, access| index_type(query, *access) != TypeId::I32),
                fix: Some(make_index_i32),
            },
            Hook::Constant {
                classes: &[
                    ConstantClass::Expression(Opcode::ExtractElement),
                    ConstantClass::Expression(Opcode::InsertElement),
                ],
                when: If(|query, access| {
                    access.operation().is_some_and(|access| index_type(query, access) != TypeId::I32)
                }),
                fix: None,
            },
        ],
    },
    Rule {
        id: "packed-lane-accesses",
        kind: BackEnd,
        applies: loses(Feature::PackedLaneCasts).called("a load or store of a vector whose lanes are not whole bytes"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It goes by way of an integer. Old back ends put every lane of such a vector in one byte.",
        evidence: "TargetLowering.cpp, `scalarizeVectorStore`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Load, Opcode::Store],
            when: If(|query, own| packed_integer(query, own).is_some()),
            fix: Some(access_as_integer),
        }],
    },
    Rule {
        id: "packed-lane-casts",
        kind: BackEnd,
        applies: loses(Feature::PackedLaneCasts),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The lanes are shifted into place one by one. Old back ends cast through memory, and put every lane of \
              such a vector in one byte.",
        evidence: "TargetLowering.cpp, `scalarizeVectorStore`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Cast(Cast::Bitcast)],
            when: If(|query, cast| is_packed_cast(query.types(), query.type_of(cast.operand()), cast.ty)),
            fix: Some(|rewriter, id| repack(rewriter, id).into()),
        }],
    },
];

fn splat_scalars(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let ty = rewriter.body[id].ty;
    let mut operands = rewriter.operands_of(id);
    for operand in &mut operands {
        // A struct's index has to stay a constant.
        *operand = match rewriter.scope().signed(*operand) {
            Some(index) => rewriter.int(rewriter.types().shaped_like(ty, rewriter.type_of(*operand)), index),
            None => rewriter.splat(*operand, ty),
        };
    }
    rewriter.body.set_operands(id, &operands);
    Repair::Changed
}

#[inline]
fn index_type(query: &Query, operation: Operation) -> TypeId {
    operation.element_index().map_or(TypeId::I32, |index| query.type_of(index))
}

fn make_index_i32(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let mut operands = rewriter.operands_of(id);
    let Some(index) = operands.last_mut() else { return Repair::Declined };
    *index = match rewriter.scope().unsigned(*index) {
        Some(number) => rewriter.int(TypeId::I32, number as i64),
        None => rewriter.resize(Cast::ZExt, *index, TypeId::I32),
    };
    rewriter.body.set_operands(id, &operands);
    Repair::Changed
}

/// The count and the width of the lanes of a fixed vector, if they are not whole bytes.
#[inline]
fn packed_lanes(types: &Types, ty: TypeId) -> Option<(u32, u32)> {
    let (lanes, false) = types.shape(ty)? else { return None };
    Some((lanes, types.int_bits(ty).filter(|bits| bits % 8 != 0)?))
}

#[inline]
fn is_packed_cast(types: &Types, from: TypeId, to: TypeId) -> bool {
    from != to && packed_lanes(types, from).or(packed_lanes(types, to)).is_some()
}

fn repack(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let types = rewriter.types();
    let ty = rewriter.body[id].ty;
    let value = rewriter.body.instruction(id).operand();
    let [source, result] = [rewriter.type_of(value), ty].map(|own| packed_lanes(types, own));
    let integer = types.int(types.plain_bits(ty).filter(|&bits| bits <= limits::UNROLLED_ELEMENTS)? as u32);
    let is_big_endian = rewriter.conversion.source_layout.big_endian;
    let shifts = |(lanes, bits): (u32, u32)| {
        (0..lanes).map(move |lane| i64::from(bits * if is_big_endian { lanes - 1 - lane } else { lane }))
    };

    let mut whole =
        if source.is_some() { rewriter.null(integer) } else { rewriter.cast(Cast::Bitcast, value, integer) };
    for (shift, lane) in source.into_iter().flat_map(shifts).zip(0..) {
        if !rewriter.may_expand() {
            return None;
        }
        let element = rewriter.extract(value, lane);
        let widened = rewriter.cast(Cast::ZExt, element, integer);
        let placed = rewriter.binary_with(Binary::Shl, widened, shift);
        whole = rewriter.or(whole, placed);
    }
    let Some(shape) = result else { return Some(rewriter.cast(Cast::Bitcast, whole, ty)) };
    let mut lanes = Vec::new();
    for shift in shifts(shape) {
        let shifted = rewriter.binary_with(Binary::LShr, whole, shift);
        lanes.push(rewriter.cast(Cast::Trunc, shifted, types.scalar(ty)));
    }
    Some(rewriter.assemble(ty, &lanes))
}

fn packed_integer(query: &Query, instruction: Instruction) -> Option<TypeId> {
    let ty = instruction.as_memory_access(query.scope)?.accessed_type;
    let (lanes, _) = query.types().shape(ty).filter(|&(lanes, is_scalable)| lanes > 1 && !is_scalable)?;
    let bits = query.types().int_bits(ty).filter(|bits| bits % 8 != 0)?;
    Some(query.types().int(bits.checked_mul(lanes).filter(|&all| u64::from(all) <= crate::limits::UNROLLED_ELEMENTS)?))
}

fn access_as_integer(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let instruction = rewriter.body.instruction(id);
    let Some((integer, view)) =
        packed_integer(&rewriter.query(), instruction).zip(instruction.as_memory_access(rewriter.scope()))
    else {
        return Repair::Declined;
    };
    // The integer's own alignment may be greater than the vector's.
    let access = Access {
        align: if view.access.align == Align::NATURAL { Align::of_bytes(1) } else { view.access.align },
        ..view.access
    };
    let pointer = rewriter.pointing_to(view.pointer, integer);
    let Some(value) = view.value else {
        let bits = rewriter.load(integer, pointer, access);
        return Repair::Replaced(rewriter.cast(Cast::Bitcast, bits, view.accessed_type));
    };
    let bits = rewriter.cast(Cast::Bitcast, value, integer);
    rewriter.store(pointer, bits, access);
    Repair::Removed
}
