//! `half` and `fp128`, which these releases have as types long before their back ends can compute with them.

use super::UNCOMPILABLE;
use crate::driver::prelude::*;
use crate::expand::{self, quad_floats};
use crate::passes::carriers::still_computes;
use crate::passes::pointers::make_opaque;
use crate::passes::retype::TypeMap;

pub static RULES: &[Rule] = &[
    Rule {
        id: "fp128-in-vector-registers",
        kind: BackEnd,
        applies: loses(Feature::QuadRegisters),
        machines: Machines::Where("x86-64 but for Windows", passes_quads_in_vectors),
        treatment: Treatment::Rewritten,
        why: "It becomes `<2 x i64>`, which is passed in the same register, and its arithmetic becomes calls to the \
              compiler's runtime. Older back ends pass it in two integer registers, or not at all.",
        evidence: "X86CallingConv.td, `f128`",
        hooks: &[
            Hook::Instruction {
                opcodes: quad_floats::OPCODES,
                when: If(|query, own| own.types(query.scope).any(|ty| is_quad(query.types(), ty))),
                fix: Some(|rewriter, id| quad_floats::call_runtime(rewriter, id).into()),
            },
            Hook::Call {
                callees: Callees::OverloadsWhere(|query, _, function| {
                    function.parameters.iter().any(|&ty| is_quad(query.types(), ty))
                }),
                when: Always,
                fix: Some(|rewriter, site| match expand::expand(rewriter, site) {
                    Repair::Declined => expand::expand_with(rewriter, site, quad_floats::expand),
                    repair => repair,
                }),
            },
            Hook::Constant { classes: &EXPRESSIONS, when: If(computes_with_quad), fix: None },
            Hook::Pass { stage: Stage::Output, run: retype_quads },
            Hook::Type { when: If(|query, ty| is_quad(query.types(), ty)) },
        ],
    },
    Rule {
        id: "uncompiled-fp128",
        kind: BackEnd,
        applies: loses(Feature::QuadRegisters),
        machines: Machines::Where("32-bit x86 and Windows", |triple| {
            triple.is_x86() && !passes_quads_in_vectors(triple)
        }),
        treatment: UNCOMPILABLE,
        why: "Older back ends pass it otherwise than the runtime library expects, or not at all.",
        evidence: "X86CallingConv.td, `f128`",
        hooks: &[Hook::Body { when: Once(|query, body| has_value(query, body, FloatKind::Quad)), fix: Some(|_| true) }],
    },
    Rule {
        id: "uncompiled-half",
        kind: BackEnd,
        applies: loses(Feature::HalfArithmetic).only_if(|conversion| conversion.has(Feature::Half)),
        machines: Machines::Only(&[Arch::X86, Arch::X86_64, Arch::Nvptx, Arch::Nvptx64]),
        treatment: UNCOMPILABLE,
        why: "These back ends cannot even load one. Only a pointer to `half` compiles.",
        evidence: "LegalizeFloatTypes.cpp, `PromoteFloatResult`",
        hooks: &[Hook::Body { when: Once(|query, body| has_value(query, body, FloatKind::Half)), fix: Some(|_| true) }],
    },
];

/// As constants, the same operations become instructions first.
const EXPRESSIONS: [ConstantClass; quad_floats::OPCODES.len()] = ConstantClass::expressions(quad_floats::OPCODES);

fn computes_with_quad(query: &Query, constant: ConstantRef) -> bool {
    is_quad(query.types(), constant.ty)
        || constant.operands.iter().any(|&operand| is_quad(query.types(), query.type_of(operand)))
}

fn passes_quads_in_vectors(triple: Triple) -> bool {
    triple.arch() == Arch::X86_64 && !triple.is_windows()
}

fn is_quad(types: &Types, ty: TypeId) -> bool {
    types.float_kind(ty) == Some(FloatKind::Quad)
}

fn has_value(query: &Query, body: &Body, kind: FloatKind) -> bool {
    body.order()
        .iter()
        .any(|&id| body.instruction(id).types(query.scope).any(|ty| query.types().float_kind(ty) == Some(kind)))
}

fn needs_runtime(query: &Query, operation: Operation) -> bool {
    let callee = operation.as_call().and_then(|(_, parts)| query.global(parts.callee));
    (quad_floats::OPCODES.contains(&Opcode::of(operation.op)) || callee.is_some_and(Global::is_intrinsic))
        && operation.types(query.scope).any(|ty| is_quad(query.types(), ty))
}

/// A module with a vector of them, or that still computes with one, stays as it is, and is refused.
fn retype_quads(rewriter: &mut HeaderRewriter) {
    let usage = rewriter.usage();
    let quads: Vec<_> = usage.types.iter().map(|&(ty, _)| ty).filter(|&ty| is_quad(&rewriter.types, ty)).collect();
    let [quad] = quads[..] else { return };
    if rewriter.types.is_vector(quad) || still_computes(rewriter, &usage, needs_runtime) {
        return;
    }
    if rewriter.typed_pointers {
        make_opaque(rewriter);
    }
    let pair = rewriter.types.vector(TypeId::I64, 2);
    rewriter.rewrite_bodies(|rewriter| split_constants(&mut rewriter.editor, quad));
    split_constants(rewriter.header, quad);
    TypeMap::new(&rewriter.types, |ty| (*ty == Type::Float(FloatKind::Quad)).then_some(pair)).apply(rewriter);
    rewriter.log.note();
}

/// Gives each number its two words as members.
fn split_constants(builder: &mut impl Build, quad: TypeId) {
    for id in builder.pool().constant_ids() {
        let constant = builder.scope().own_pool().constant(id.index());
        if constant.ty == quad && matches!(constant.kind, ConstantKind::Wide(_)) {
            let words = [0, 1].map(|index| constant.words().get(index).copied().unwrap_or(0));
            let words = words.map(|word| builder.bits(TypeId::I64, &[word]));
            builder.pool().set_constant(id, quad, ConstantKind::Aggregate, &words);
        }
    }
}
