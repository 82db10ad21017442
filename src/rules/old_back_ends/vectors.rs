//! Operations on vectors that old back ends cannot split.

use crate::driver::prelude::*;
use crate::expand::{call_intrinsic_with_flags, expand_with, lane_count, per_lane, scalarize};
use crate::version::IntrinsicId::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "vector-select",
        kind: BackEnd,
        applies: loses(Feature::VectorSelect),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a mask and bit operations. No back end of that time can select it.",
        evidence: "LegalizeVectorTypes.cpp, `SplitVectorOperand`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Select],
            when: If(|query, select| query.types().is_vector(query.type_of(select.operand()))),
            fix: Some(|rewriter, id| select_by_mask(rewriter, id).into()),
        }],
    },
    Rule {
        id: "vector-bit-counts",
        kind: BackEnd,
        applies: loses(Feature::VectorBitCounts),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is computed lane by lane. Older back ends count in the wider lanes of a register, or give up.",
        evidence: "LegalizeIntegerTypes.cpp, `PromoteIntRes_CTLZ`",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(&[Bswap, Ctlz, Cttz], |query, function| {
                query.types().is_vector(function.result)
            }),
            when: Named(|query, site| Some(site.subject(query))),
            fix: Some(call_for_each_lane),
        }],
    },
    Rule {
        id: "vector-float-casts",
        kind: BackEnd,
        applies: loses(Feature::PromotedLanes).called("`fpext` or `fptrunc` of a vector"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is done lane by lane.",
        evidence: "LegalizeDAG.cpp, `EXTLOAD should always be supported`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Cast(Cast::FpExt), Opcode::Cast(Cast::FpTrunc)],
            when: If(|query, cast| query.types().is_vector(cast.ty)),
            fix: Some(|rewriter, id| scalarize(rewriter, id).into()),
        }],
    },
    Rule {
        id: "packed-lane-index",
        kind: BackEnd,
        applies: loses(Feature::PromotedLanes).called("a variable index into a vector of `i1`"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The lanes are widened to bytes first. Old back ends index through memory, where all such lanes are in one \
              byte.",
        evidence: "LegalizeDAG.cpp, `ExpandExtractFromVectorThroughStack`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::ExtractElement, Opcode::InsertElement],
            when: If(|query, own| {
                query.types().scalar(own.ty) == TypeId::I1
                    && own.as_element_access().is_some_and(|access| !access.index.is_constant())
            }),
            fix: Some(|rewriter, id| index_bytes(rewriter, id).into()),
        }],
    },
    Rule {
        id: "short-vector-concatenation",
        kind: BackEnd,
        applies: loses(Feature::ShortConcatenation),
        machines: Machines::Only(Arch::X86_FAMILY),
        treatment: Treatment::Rewritten,
        why: "The lanes are moved one by one. Older back ends join the whole registers that the operands are in.",
        evidence: "LegalizeVectorTypes.cpp, `WidenVecRes_CONCAT_VECTORS`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Shuffle],
            when: If(lengthens_short_vector),
            fix: Some(|rewriter, id| scalarize(rewriter, id).into()),
        }],
    },
];

/// Calls an intrinsic on each lane.
pub(super) fn call_for_each_lane(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    expand_with(rewriter, site, |rewriter, call| {
        let scalar = rewriter.types().scalar(call.ty);
        per_lane(rewriter, call.ty, &call.arguments, |rewriter, lanes| {
            call_intrinsic_with_flags(rewriter, call.intrinsic, call.flags, scalar, lanes)
        })
    })
}

fn select_by_mask(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let types = rewriter.types();
    let ty = rewriter.body[id].ty;
    let SelectView { condition, if_true, if_false } = rewriter.body.instruction(id).as_select()?;
    let bits = types.plain_bits(types.scalar(ty)).filter(|bits| matches!(bits, 8 | 16 | 32 | 64));
    let Some(bits) = bits.filter(|_| lane_count(rewriter, ty) > Some(1)) else { return scalarize(rewriter, id) };
    let integers = types.shaped_like(ty, types.int(bits as u32));
    let mask = rewriter.cast(Cast::SExt, condition, integers);
    let inverse = rewriter.not(mask);
    let [chosen, other] = [(if_true, mask), (if_false, inverse)].map(|(value, mask)| {
        let bits = rewriter.cast(Cast::Bitcast, value, integers);
        rewriter.and(bits, mask)
    });
    let merged = rewriter.or(chosen, other);
    Some(rewriter.cast(Cast::Bitcast, merged, ty))
}

fn index_bytes(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let types = rewriter.types();
    let Inst { op, ty, .. } = rewriter.body[id];
    let mut operands = rewriter.operands_of(id);
    for operand in operands.split_last_mut()?.1 {
        *operand = rewriter.cast(Cast::ZExt, *operand, types.shaped_like(rewriter.type_of(*operand), TypeId::I8));
    }
    let bytes = rewriter.emit(op, types.shaped_like(ty, TypeId::I8), &operands);
    Some(rewriter.compare_with(Predicate::Ne, bytes, 0))
}

fn lengthens_short_vector(query: &Query, shuffle: Instruction) -> bool {
    const REGISTER_BITS: u64 = 128;
    let types = query.types();
    let operand = query.type_of(shuffle.operand());
    types.shape(shuffle.ty) > types.shape(operand)
        && types.int_bits(operand).is_some()
        && types.plain_bits(operand) < Some(REGISTER_BITS)
}
