//! Arithmetic on integers wider than 128 bits. Old releases read it, but their back ends give up on it.

use crate::driver::prelude::*;
use crate::expand::per_lane;
use crate::expand::wide_integers::{NATIVE_BITS, divide, float_to_wide, multiply, wide_to_float};
use crate::ir::Binary::*;
use crate::ir::Cast::*;
use crate::limits;
use crate::target::Quirk;

pub static RULES: &[Rule] = &[
    Rule {
        id: "wide-multiplication",
        kind: BackEnd,
        applies: loses(Feature::WideMultiplication),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a sum of the products of its words.",
        evidence: "LegalizeIntegerTypes.cpp, `ExpandIntRes_MUL`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Binary(Mul)],
            when: If(|query, product| is_wide(query, product.ty)),
            fix: Some(expand),
        }],
    },
    Rule {
        id: "wide-division",
        kind: BackEnd,
        applies: loses(Feature::WideDivision),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "A division becomes a loop over the bits. A conversion goes by way of 128 bits, and rounds as the whole \
              number would.",
        evidence: "ExpandLargeDivRem.cpp",
        hooks: &[
            Hook::Instruction {
                opcodes: &[
                    Opcode::Binary(UDiv),
                    Opcode::Binary(SDiv),
                    Opcode::Binary(URem),
                    Opcode::Binary(SRem),
                    Opcode::Cast(FpToUi),
                    Opcode::Cast(FpToSi),
                ],
                when: If(|query, own| is_wide(query, own.ty)),
                fix: Some(expand),
            },
            Hook::Instruction {
                opcodes: &[Opcode::Cast(UiToFp), Opcode::Cast(SiToFp)],
                when: If(|query, cast| is_wide(query, query.type_of(cast.operand()))),
                fix: Some(expand),
            },
        ],
    },
    Rule {
        id: "gpu-wide-division",
        kind: BackEnd,
        applies: about(Feature::AmdgpuWideDivision)
            .or(&[Feature::NvptxWideDivision])
            .called("a division wider than 64 bits on a GPU")
            .only_if(lacks_wide_division),
        machines: Machines::Only(&[Arch::AmdGcn, Arch::Nvptx, Arch::Nvptx64]),
        treatment: Treatment::Rewritten,
        why: "It becomes a loop over the bits. Older back ends call a library function that no GPU has.",
        evidence: "TargetLowering.h, `setMaxDivRemBitWidthSupported`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Binary(UDiv), Opcode::Binary(SDiv), Opcode::Binary(URem), Opcode::Binary(SRem)],
            when: If(|query, own| query.types().int_bits(own.ty) > Some(64)),
            fix: Some(expand),
        }],
    },
    Rule {
        id: "double-word-division",
        kind: BackEnd,
        applies: loses(Feature::WideDivision).called("a division of more than 64 bits on a 32-bit machine"),
        machines: Machines::Only(&[Arch::X86, Arch::Arm, Arch::RiscV32, Arch::PowerPc, Arch::Mips, Arch::Sparc]),
        treatment: Treatment::Rewritten,
        why: "It becomes a loop over the bits. An older back end calls `__udivti3` and its like, which only the \
              runtimes of 64-bit machines have.",
        evidence: "ExpandLargeDivRem.cpp, `getMaxDivRemBitWidthSupported`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Binary(UDiv), Opcode::Binary(SDiv), Opcode::Binary(URem), Opcode::Binary(SRem)],
            when: If(|query, own| query.types().int_bits(own.ty) > Some(64)),
            fix: Some(expand),
        }],
    },
];

/// From CUDA 11.2, libNVVM brings the functions along.
fn lacks_wide_division(conversion: &Conversion) -> bool {
    match conversion.target.consumer() {
        Some(_) => conversion.target.has_quirk(Quirk::OldBackEnd),
        None if Arch::NVPTX.contains(&conversion.triple.arch()) => conversion.loses(Feature::NvptxWideDivision),
        None => conversion.loses(Feature::AmdgpuWideDivision),
    }
}

#[inline]
fn is_wide(query: &Query, ty: TypeId) -> bool {
    query.types().int_bits(ty) > Some(NATIVE_BITS)
}

fn expand(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let Inst { op, ty, .. } = rewriter.body[id];
    let operands = rewriter.operands_of(id);
    let scalar = rewriter.types().scalar(ty);
    let expand_lane = |rewriter: &mut Rewriter, lanes: &[Value]| {
        let bits = rewriter.types().int_bits(rewriter.type_of(lanes[0]));
        match (op, lanes) {
            (Op::Binary(Mul), &[a, b]) => {
                bits.filter(|&bits| bits <= limits::PRODUCT_WIDTH).map(|bits| multiply(rewriter, a, b, bits))
            }
            (Op::Binary(operation), &[a, b]) => divide(rewriter, operation, a, b, bits?),
            (Op::Cast(cast @ (UiToFp | SiToFp)), &[a]) => wide_to_float(rewriter, cast == SiToFp, a, scalar, bits?),
            _ => float_to_wide(rewriter, lanes[0], scalar),
        }
    };
    per_lane(rewriter, ty, &operands, expand_lane).into()
}
