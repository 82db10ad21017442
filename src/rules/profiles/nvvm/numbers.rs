//! The types of number that libNVVM mishandles in some places.

use super::is_nvvm;
use crate::driver::prelude::*;
use crate::expand::{IntrinsicCall, expand_with};
use crate::passes::carriers::{carry_across_calls, needs_carriers, replace_type, still_computes};
use crate::passes::pointers::make_opaque;

pub static RULES: &[Rule] = &[
    Rule {
        id: "nvvm-signatures",
        kind: BackEnd,
        applies: other("a function that returns `half`, or takes or returns an integer of an odd width")
            .only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The value crosses the call as the next integer that PTX has. Up to CUDA 12.9, libNVVM compiles a function \
              that returns `half` to one that returns nothing, and it fails on the integers.",
        evidence: "docs/nvvm.md",
        hooks: &[Hook::Header {
            stage: Stage::Output,
            when: Once(has_awkward_signature),
            fix: Some(|rewriter| {
                carry_across_calls(rewriter, carrier);
                true
            }),
        }],
    },
    Rule {
        id: "nvvm-scalar-variables",
        kind: BackEnd,
        applies: other("a variable that is a `half` or an integer of an odd width").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes an array of one. libNVVM gives the `half` the bits of a `double`, and the integer a type that \
              PTX lacks.",
        evidence: "docs/nvvm.md",
        hooks: &[Hook::Global { when: If(is_awkward_variable), fix: Some(wrap_in_array) }],
    },
    Rule {
        id: "nvvm-float-to-integer",
        kind: BackEnd,
        applies: other("a conversion of a float to `i1`, or of `half` to a wide integer").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It goes by way of `i32`, which holds every such result. libNVVM inverts the first, and has no function for \
              the second.",
        evidence: "NVPTXInstrInfo.td, `fp_to_uint`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Cast(Cast::FpToSi), Opcode::Cast(Cast::FpToUi)],
            when: If(is_awkward_conversion),
            fix: Some(convert_through_word),
        }],
    },
    Rule {
        id: "nvvm-wide-floats",
        kind: BackEnd,
        applies: other("arithmetic on a float that is wider than `double`").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "An `fp128` that is only moved, or has only its sign changed, becomes an `i128`. Anything else is refused: \
              libNVVM fails on it or crashes.",
        evidence: "docs/nvvm.md",
        hooks: &[
            Hook::Instruction {
                opcodes: &[Opcode::FNeg],
                when: If(|query, own| query.types()[own.ty] == QUAD),
                fix: Some(negate_quad),
            },
            Hook::Call {
                callees: Callees::Overloads(&[IntrinsicId::Fabs, IntrinsicId::Copysign], |query, own| {
                    query.types()[own.result] == QUAD
                }),
                when: Always,
                fix: Some(|rewriter, site| expand_with(rewriter, site, set_sign_of_quad)),
            },
            Hook::Pass { stage: Stage::Output, run: replace_quads },
            Hook::Type { when: If(|query, ty| matches!(query.types()[ty], Type::Float(kind) if kind.bits() > 64)) },
        ],
    },
];

const QUAD: Type = Type::Float(FloatKind::Quad);

fn is_odd_integer(types: &Types, ty: TypeId) -> bool {
    matches!(types[ty], Type::Int(bits @ 9..=127) if !bits.is_power_of_two())
}

fn carrier(types: &Types, ty: TypeId, slot: Slot) -> Option<TypeId> {
    if slot == Slot::RESULT && types.scalar(ty) == TypeId::HALF {
        return Some(types.shaped_like(ty, TypeId::I16));
    }
    types.int_bits(ty).filter(|_| is_odd_integer(types, ty)).map(|bits| types.int(bits.next_power_of_two()))
}

fn has_awkward_signature(_: &Query, header: &Header) -> bool {
    header
        .iter_globals()
        .any(|(_, global)| !global.is_intrinsic() && needs_carriers(&header.types, global.value_type, carrier))
}

fn is_awkward_variable(query: &Query, global: &Global) -> bool {
    global.kind == GlobalKind::Variable
        && (global.value_type == TypeId::HALF || is_odd_integer(query.types(), global.value_type))
}

fn wrap_in_array(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    if rewriter.typed_pointers {
        make_opaque(rewriter);
    }
    let Global { value, value_type, .. } = rewriter[id];
    let array = rewriter.types.array(value_type, 1);
    rewriter[id].value = match rewriter.scope().constant(value).map(|constant| constant.kind) {
        None => value,
        Some(kind @ (ConstantKind::Null | ConstantKind::Undef | ConstantKind::Poison)) => rewriter.leaf(array, kind),
        Some(_) => rewriter.aggregate(array, &[value]),
    };
    rewriter[id].value_type = array;
    true
}

fn is_awkward_conversion(query: &Query, cast: Instruction) -> bool {
    let types = query.types();
    let bits = types.int_bits(cast.ty);
    bits == Some(1) || bits > Some(64) && types.scalar(query.type_of(cast.operand())) == TypeId::HALF
}

fn convert_through_word(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let Inst { op, ty, .. } = rewriter.body[id];
    let operands = rewriter.operands_of(id);
    let word = rewriter.emit(op, rewriter.types().shaped_like(ty, TypeId::I32), &operands);
    Repair::Replaced(rewriter.resize(Cast::SExt, word, ty))
}

/// The bits of an `fp128`, and those of its sign alone.
fn bits_and_sign(rewriter: &mut Rewriter, quad: Value) -> (Value, Value) {
    let integer = rewriter.types().int(128);
    (rewriter.cast(Cast::Bitcast, quad, integer), rewriter.mask(integer, 127..128))
}

fn negate_quad(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let (bits, sign) = bits_and_sign(rewriter, rewriter.body.instruction(id).operand());
    let negated = rewriter.xor(bits, sign);
    Repair::Replaced(rewriter.cast(Cast::Bitcast, negated, rewriter.body[id].ty))
}

fn set_sign_of_quad(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let (bits, sign) = bits_and_sign(rewriter, *call.arguments.first()?);
    let others = rewriter.not(sign);
    let mut result = rewriter.and(bits, others);
    if let Some(&source) = call.arguments.get(1) {
        let (source, _) = bits_and_sign(rewriter, source);
        let sign = rewriter.and(source, sign);
        result = rewriter.or(result, sign);
    }
    Some(rewriter.cast(Cast::Bitcast, result, call.ty))
}

fn computes_with_quad(query: &Query, operation: Operation) -> bool {
    let has_quad = || operation.types(query.scope).any(|ty| query.types().float_kind(ty) == Some(FloatKind::Quad));
    match operation.op {
        Op::Cast(Cast::Bitcast) => false,
        Op::Call(_) => query.global(operation.operand()).is_some_and(Global::is_intrinsic) && has_quad(),
        Op::Binary(_) | Op::Compare(_) | Op::Cast(_) | Op::FNeg | Op::Rmw { .. } => has_quad(),
        _ => false,
    }
}

fn replace_quads(rewriter: &mut HeaderRewriter) {
    let Some(quad) = rewriter.types.ids().find(|&ty| rewriter.types[ty] == QUAD) else { return };
    if still_computes(rewriter, &rewriter.usage(), computes_with_quad) {
        return;
    }
    if rewriter.typed_pointers {
        make_opaque(rewriter);
    }
    let integer = rewriter.types.int(128);
    replace_type(rewriter, quad, integer);
    rewriter.log.note_about(Subject::other("`fp128`"));
}
