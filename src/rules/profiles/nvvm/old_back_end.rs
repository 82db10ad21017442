//! Before CUDA 11.2, libNVVM reads LLVM 3.8's bitcode into an older compiler, which rejects some of what it finds.

use super::super::plain_intrinsic;
use super::has_old_back_end;
use crate::driver::prelude::*;
use crate::expand::integers::reverse_units;
use crate::expand::ptx::{Effects, ptx};
use crate::passes::debug::strip;

pub static RULES: &[Rule] = &[
    Rule {
        id: "nvvm-debug-info",
        kind: Syntax,
        applies: other("debug info").only_if(has_old_back_end),
        machines: Machines::All,
        treatment: Treatment::Lost,
        why: "The old compiler has no specialized nodes.",
        evidence: "docs/nvvm.md",
        hooks: &[Hook::Pass {
            stage: Stage::Input,
            run: |rewriter| {
                if strip(rewriter) {
                    rewriter.log.note()
                }
            },
        }],
    },
    Rule {
        id: "nvvm-optnone",
        kind: Verifier,
        applies: other("the `optnone` attribute").only_if(has_old_back_end),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "libNVVM takes `noinline` off each kernel, and then finds `optnone` invalid without it.",
        evidence: "docs/nvvm.md",
        hooks: &[Hook::Attributes {
            when: If(|_, set| set.has(Attr::Optnone)),
            fix: Some(|_, set, _| set.take(Attr::Optnone).is_some()),
        }],
    },
    Rule {
        id: "nvvm-convergent",
        kind: Syntax,
        applies: other("the `convergent` attribute").only_if(has_old_back_end),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The old reader fails on it. Its optimizer looks for `noduplicate` on the barriers themselves, so inline \
              assembly gets that.",
        evidence: "docs/nvvm.md",
        hooks: &[
            Hook::Instruction {
                opcodes: &[Opcode::IndirectCall],
                when: If(is_duplicable_barrier),
                fix: Some(forbid_duplication),
            },
            Hook::Attributes {
                when: If(|_, set| set.has(Attr::Convergent)),
                fix: Some(|_, set, _| set.take(Attr::Convergent).is_some()),
            },
        ],
    },
    Rule {
        id: "nvvm-call-range",
        kind: Verifier,
        applies: other("`!range` on a call").only_if(has_old_back_end),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only promises something about the result. The old verifier allows it on loads alone.",
        evidence: "docs/nvvm.md",
        hooks: &[Hook::Attachment {
            kinds: |_, name| name == b"range",
            when: If(
                |query, attached| matches!((attached.owner, query.body), (Owner::Instruction(id), Some(body)) if body.call(id).is_some()),
            ),
            fix: Some(|_, _| Repair::Removed),
        }],
    },
    Rule {
        id: "nvvm-hints",
        kind: BackEnd,
        applies: other("`llvm.assume` or `llvm.sideeffect`").only_if(has_old_back_end),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The call goes. The old compiler would leave it in the PTX, and its optimizer removes no loop.",
        evidence: "docs/nvvm.md",
        hooks: &[Hook::Call {
            callees: Callees::Intrinsics(&[IntrinsicId::Assume, IntrinsicId::Sideeffect]),
            when: Named(|query, site| plain_intrinsic(query, site).map(Subject::Intrinsic)),
            fix: Some(|_, _| Repair::Removed),
        }],
    },
    Rule {
        id: "nvvm-bitreverse",
        kind: BackEnd,
        applies: other("`llvm.bitreverse`").only_if(has_old_back_end),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes `brev`, or shifts for other widths.",
        evidence: "docs/nvvm.md",
        hooks: &[Hook::Call {
            callees: Callees::Intrinsics(&[IntrinsicId::Bitreverse]),
            when: If(|query, site| plain_intrinsic(query, site).is_some()),
            fix: Some(|rewriter, site| reverse_bits(rewriter, site).into()),
        }],
    },
    Rule {
        id: "nvvm-half",
        kind: BackEnd,
        applies: other("`half`, before CUDA 11.2,").only_if(has_old_back_end),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "The old compiler crashes on a value of this type.",
        evidence: "docs/nvvm.md",
        hooks: &[Hook::Body {
            when: If(|query, body| body.order().iter().any(|&id| touches_half(query, body.instruction(id)))),
            fix: None,
        }],
    },
];

fn is_duplicable_barrier(query: &Query, instruction: Instruction) -> bool {
    let Some((call, parts)) = instruction.as_call() else { return false };
    let has = |kind: Attr| query.module.attributes.has(call.attributes, Slot::FUNCTION, kind);
    query.constant(parts.callee).and_then(ConstantRef::asm).is_some()
        && has(Attr::Convergent)
        && !has(Attr::Noduplicate)
}

fn forbid_duplication(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let table = &rewriter.header().attributes;
    let Op::Call(call) = &mut rewriter.body[id].op else { return Repair::Declined };
    call.attributes = table.with(call.attributes, Slot::FUNCTION, Attribute::flag(Attr::Noduplicate));
    rewriter.log.silence();
    Repair::Changed
}

fn reverse_bits(rewriter: &mut Rewriter, site: &CallSite) -> Option<Value> {
    match site.ty {
        TypeId::I32 => ptx(rewriter, "brev.b32 $0, $1;", site.ty, &site.arguments, Effects::None),
        TypeId::I64 => ptx(rewriter, "brev.b64 $0, $1;", site.ty, &site.arguments, Effects::None),
        _ => reverse_units(rewriter, *site.arguments.first()?, 1),
    }
}

fn touches_half(query: &Query, instruction: Instruction) -> bool {
    let operands = instruction.operands.iter().map(|&operand| query.type_of(operand));
    operands.chain([instruction.ty]).any(|ty| query.types().scalar(ty) == TypeId::HALF)
}
