//! Contraction and flushing. libNVVM takes both from its options, for the whole program, and ignores what the IR says.

use super::is_nvvm;
use crate::driver::prelude::*;
use crate::expand::ptx::{Effects, ptx};
use crate::expand::{IntrinsicCall, expand_with, per_lane};
use crate::target::Quirk;
use crate::version::IntrinsicId::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "nvvm-fused-products",
        kind: Meaning,
        applies: other("the rounding of a product before a sum").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::OnRequest("any product and sum may be fused, as `nvcc` and Triton do by default"),
        why: "Each gets the `contract` flag. Some front ends leave it out of the IR, and give their back end an option.",
        evidence: "TargetOptions.h, `AllowFPOpFusion`",
        hooks: &[Hook::Instruction {
            opcodes: SUMS_AND_PRODUCTS,
            when: Once(|_, own| !own.flags.contains(Flags::CONTRACT)),
            fix: Some(|rewriter, id| {
                rewriter.body[id].flags |= Flags::CONTRACT;
                Repair::Changed
            }),
        }],
    },
    Rule {
        id: "nvvm-flushing",
        kind: Meaning,
        applies: other("`float` arithmetic in a function that flushes denormals").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes inline PTX with `.ftz`. libdevice's functions flush only under libNVVM's option `-ftz=1`.",
        evidence: "PTX ISA, \"Floating-Point Instructions\"",
        hooks: &[
            Hook::Instruction {
                opcodes: FLUSHED,
                when: Once(|query, own| flushes(query) && involves_float(query, *own)),
                fix: Some(flush),
            },
            Hook::Call {
                callees: Callees::Intrinsics(&[Fma, Fmuladd, Sqrt, Floor, Ceil, Minnum, Maxnum, Canonicalize]),
                when: Once(|query, site| flushes(query) && query.types().scalar(site.ty) == TypeId::FLOAT),
                fix: Some(|rewriter, site| expand_with(rewriter, site, flush_call)),
            },
        ],
    },
    Rule {
        id: "nvvm-contraction",
        kind: Meaning,
        applies: other("a product or a sum without `contract`").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes inline PTX with `.rn`. libNVVM and ptxas fuse any other product and sum, which leaves out a \
              rounding.",
        evidence: "PTX ISA, `mul` and `add`",
        hooks: &[Hook::Instruction {
            opcodes: SUMS_AND_PRODUCTS,
            when: If(must_round),
            fix: Some(|rewriter, id| rounded(rewriter, id, "").into()),
        }],
    },
    Rule {
        id: "nvvm-canonicalize",
        kind: BackEnd,
        applies: other("`llvm.canonicalize`").only_if(|conversion| conversion.target.has_quirk(Quirk::NoCanonicalize)),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a multiplication by one in inline PTX, which no optimizer folds away.",
        evidence: "docs/nvvm.md",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(&[Canonicalize], |_, _| true),
            when: Always,
            fix: Some(|rewriter, site| expand_with(rewriter, site, multiply_by_one)),
        }],
    },
];

const SUMS_AND_PRODUCTS: &[Opcode] =
    &[Opcode::Binary(Binary::FAdd), Opcode::Binary(Binary::FSub), Opcode::Binary(Binary::FMul)];

const FLUSHED: &[Opcode] = &[
    Opcode::Binary(Binary::FAdd),
    Opcode::Binary(Binary::FSub),
    Opcode::Binary(Binary::FMul),
    Opcode::Binary(Binary::FDiv),
    Opcode::Cast(Cast::FpExt),
    Opcode::Cast(Cast::FpTrunc),
    Opcode::Compare,
];

const FLUSH: &str = "mul.rn.ftz.f32 $0, $1, 0f3F800000;";

fn flushes(query: &Query) -> bool {
    query.body.is_some_and(|body| query.module.flushes_float_denormals(body.function))
}

/// No conversion from or to a narrower type has a denormal `float` that matters.
fn involves_float(query: &Query, operation: Operation) -> bool {
    let types = [operation.ty, query.type_of(operation.operand())].map(|ty| query.types().scalar(ty));
    matches!(types, [TypeId::FLOAT | TypeId::DOUBLE | TypeId::I1, TypeId::FLOAT] | [TypeId::FLOAT, TypeId::DOUBLE])
}

/// One instruction for each lane.
fn lanewise(rewriter: &mut Rewriter, text: &str, ty: TypeId, arguments: &[Value]) -> Option<Value> {
    let scalar = rewriter.types().scalar(ty);
    per_lane(rewriter, ty, arguments, |rewriter, lane| ptx(rewriter, text, scalar, lane, Effects::None))
}

fn flush(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let Inst { op, ty, flags, .. } = rewriter.body[id];
    let operands = rewriter.operands_of(id);
    Repair::from(match op {
        Op::Cast(Cast::FpExt) => lanewise(rewriter, "cvt.ftz.f64.f32 $0, $1;", ty, &operands),
        Op::Cast(_) => lanewise(rewriter, "cvt.rn.ftz.f32.f64 $0, $1;", ty, &operands),
        Op::Compare(_) => {
            let flush = |&operand: &Value| lanewise(rewriter, FLUSH, rewriter.type_of(operand), &[operand]);
            let flushed: Option<Vec<_>> = operands.iter().map(flush).collect();
            flushed.map(|flushed| rewriter.emit_with_flags(op, flags, ty, &flushed))
        }
        _ => rounded(rewriter, id, ".ftz"),
    })
}

fn flush_call(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let text = match call.intrinsic.id()? {
        Fma | Fmuladd => "fma.rn.ftz.f32 $0, $1, $2, $3;",
        Sqrt => "sqrt.rn.ftz.f32 $0, $1;",
        Floor => "cvt.rmi.ftz.f32.f32 $0, $1;",
        Ceil => "cvt.rpi.ftz.f32.f32 $0, $1;",
        Minnum => "min.ftz.f32 $0, $1, $2;",
        Maxnum => "max.ftz.f32 $0, $1, $2;",
        _ => FLUSH,
    };
    lanewise(rewriter, text, call.ty, &call.arguments)
}

fn must_round(query: &Query, instruction: Instruction) -> bool {
    let has_instruction = match query.types().scalar(instruction.ty) {
        TypeId::FLOAT | TypeId::DOUBLE => true,
        // Older GPUs compute with `half` by way of `float`, and so round after each step.
        TypeId::HALF => query.conversion.target.capability.is_none_or(|capability| capability >= 53),
        _ => false,
    };
    has_instruction && !instruction.flags.contains(Flags::CONTRACT) && !is_negation(query, *instruction)
}

/// Before `fneg`, a negation is a subtraction from -0.
fn is_negation(query: &Query, operation: Operation) -> bool {
    let sign = query.types().float_kind(operation.ty).and_then(|kind| 1u64.checked_shl(kind.sign_bit()));
    let minuend = query.constant(operation.operand()).map(|constant| constant.kind);
    operation.op == Op::Binary(Binary::FSub) && minuend.is_some() && minuend == sign.map(ConstantKind::Bits)
}

/// Without `.rn`, ptxas may fuse it.
fn rounded(rewriter: &mut Rewriter, id: InstId, flushing: &str) -> Option<Value> {
    let Inst { op, ty, flags, .. } = rewriter.body[id];
    let types = rewriter.types();
    let name = op.keyword().trim_start_matches('f');
    let rounding = if flags.contains(Flags::CONTRACT) && op != Op::Binary(Binary::FDiv) { "" } else { ".rn" };
    let bits = types.float_kind(ty)?.bits();
    let operands = rewriter.operands_of(id);
    if bits == 16 && types.shape(ty) == Some((2, false)) {
        return ptx(rewriter, &format!("{name}{rounding}.f16x2 $0, $1, $2;"), ty, &operands, Effects::None);
    }
    lanewise(rewriter, &format!("{name}{rounding}{flushing}.f{bits} $0, $1, $2;"), ty, &operands)
}

fn multiply_by_one(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let text = match rewriter.types().scalar(call.ty) {
        TypeId::HALF => "{ .reg .b16 one; mov.b16 one, 0x3C00; mul.rn.f16 $0, $1, one; }",
        TypeId::FLOAT => "mul.rn.f32 $0, $1, 0f3F800000;",
        TypeId::DOUBLE => "mul.rn.f64 $0, $1, 0d3FF0000000000000;",
        _ => return None,
    };
    lanewise(rewriter, text, call.ty, &call.arguments)
}
