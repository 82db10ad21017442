//! Landing pads and funclets.

use std::cell::LazyCell;

use super::unwinder::{byte_pointer, resume_unwinding};
use crate::driver::prelude::*;
use crate::expand::call_intrinsic;
use crate::limits;

pub static RULES: &[Rule] = &[
    Rule {
        id: "landing-pads",
        kind: Syntax,
        applies: lacks(Feature::LandingPads),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "A pad becomes calls to `llvm.eh.exception` and `llvm.eh.selector`, and `resume` one to \
              `_Unwind_Resume`. A pad of another type than a pointer and an `i32` is refused.",
        evidence: "LLVMBitCodes.h, `FUNC_CODE_INST_LANDINGPAD`",
        hooks: &[
            Hook::Instruction {
                opcodes: &[Opcode::LandingPad],
                when: Always,
                fix: Some(|rewriter, id| as_selector(rewriter, id).into()),
            },
            Hook::Instruction { opcodes: &[Opcode::Resume], when: Always, fix: Some(resume) },
        ],
    },
    Rule {
        id: "inlined-handlers",
        kind: Meaning,
        applies: other("a function with an exception handler")
            .only_if(|conversion| conversion.loses(Feature::LandingPads) || conversion.gains(Feature::LandingPads)),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes `noinline`. Inlined into a `try`, a cleanup would hide the `catch` from the unwinder in LLVM 2.9, \
              and its call to `_Unwind_Resume` would land on the same cleanup again in a later release.",
        evidence: "InlineFunction.cpp, `HandleInlinedLandingPad`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: keep_handlers_apart }],
    },
    Rule {
        id: "loose-landing-pads",
        kind: Verifier,
        applies: had(Feature::LooseLandingPads).only_if(Conversion::is_upgrade),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Verifiers closed these gaps one by one, so no later release is sure to take it.",
        evidence: "Verifier.cpp, `visitEHPadPredecessors`",
        hooks: &[Hook::Body { when: If(|_, body| has_loose_landing_pad(body)), fix: None }],
    },
    Rule {
        id: "funclets",
        kind: Syntax,
        applies: lacks(Feature::Funclets),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Windows runs handlers as functions of their own, which older back ends cannot make.",
        evidence: "LLVMBitCodes.h, `FUNC_CODE_INST_CLEANUPPAD`",
        hooks: &[Hook::Instruction { opcodes: &[Opcode::Funclet], when: Always, fix: None }],
    },
    Rule {
        id: "funcletless-invokes",
        kind: Verifier,
        applies: loses(Feature::FuncletlessInvokes),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Older verifiers take an invoke of an intrinsic without a \"funclet\" bundle to be outside every \
              funclet, so it may not unwind to a nested pad.",
        evidence: "Verifier.cpp, `visitEHPadPredecessors`",
        hooks: &[Hook::Body { when: If(has_funcletless_invoke), fix: None }],
    },
];

fn keep_handlers_apart(rewriter: &mut HeaderRewriter) {
    let has_invoke = |body: &Body| body.iter().any(|(_, inst)| Opcode::of(inst.op) == Opcode::Invoke);
    for id in rewriter.survey(|_, body| has_invoke(body).then_some(body.function)).into_iter().flatten() {
        let table = &rewriter.attributes;
        let own = rewriter[id].attributes;
        if !table.has(own, Slot::FUNCTION, Attr::Noinline) {
            let others = table.without(own, |attribute| attribute.is(Attr::Alwaysinline));
            rewriter[id].attributes = table.with(others, Slot::FUNCTION, Attribute::flag(Attr::Noinline));
            rewriter.log.place = Some(id);
            rewriter.log.note();
        }
    }
}

fn is_standard(types: &Types, ty: TypeId) -> bool {
    types.as_struct(ty).is_some_and(
        |pair| matches!(pair.fields[..], [exception, TypeId::I32] if types.address_space(exception) == Some(0)),
    )
}

fn resume(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let pair = rewriter.body.instruction(id).operand();
    if !is_standard(rewriter.types(), rewriter.type_of(pair)) {
        return Repair::Declined;
    }
    let exception = rewriter.extract(pair, 0);
    resume_unwinding(rewriter, exception)
}

/// In a selector's list, 0 stands for a cleanup, and n for a filter of the next n - 1 entries.
fn as_selector(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let Inst { op: Op::LandingPad { cleanup }, ty, .. } = rewriter.body[id] else { return None };
    let types = rewriter.types();
    let bytes = byte_pointer(rewriter);
    let personality = rewriter.function().personality;
    if !is_standard(types, ty) || types.address_space(rewriter.type_of(personality)) != Some(0) {
        return None;
    }
    let mut list = Vec::new();
    for clause in rewriter.operands_of(id) {
        match types[rewriter.type_of(clause)] {
            _ if list.len() as u64 >= limits::UNROLLED_ELEMENTS => return None,
            Type::Array { length: length @ ..limits::UNROLLED_ELEMENTS, .. } => {
                list.push(rewriter.int(TypeId::I32, length as i64 + 1));
                list.extend((0..length).map(|index| rewriter.member(clause, index)).collect::<Option<Vec<_>>>()?);
            }
            Type::Pointer { .. } => list.push(clause),
            _ => return None,
        }
    }
    let personality = rewriter.bitcast(personality, bytes);
    list.extend(cleanup.then(|| rewriter.null(TypeId::I32)));
    let exception = call_intrinsic(rewriter, IntrinsicId::EhException, bytes, &[])?;
    list.splice(0..0, [exception, personality]);
    let signature = types.function(TypeId::I32, &[bytes, bytes], true);
    let callee = rewriter.declare_function(IntrinsicId::EhSelector.name(), signature, Attributes::NONE);
    let selector = rewriter.call(callee, signature, &list);
    let exception = rewriter.bitcast(exception, types.member(ty, 0)?);
    Some(rewriter.assemble(ty, &[exception, selector]))
}

fn has_loose_landing_pad(body: &Body) -> bool {
    let is_pad: Vec<_> = body
        .insts_by_block()
        .iter()
        .map(|insts| insts.iter().any(|&id| matches!(body[id].op, Op::LandingPad { .. })))
        .collect();
    let enters_pad_normally = |id: InstId| {
        let is_invoke = Opcode::of(body[id].op) == Opcode::Invoke;
        body.successors(id)
            .take(if is_invoke { 1 } else { usize::MAX })
            .any(|block| is_pad.get(block.index()) == Some(&true))
    };
    is_pad.first() == Some(&true) || body.iter().any(|(id, inst)| inst.op.is_terminator() && enters_pad_normally(id))
}

fn has_funcletless_invoke(query: &Query, body: &Body) -> bool {
    let insts_by_block = LazyCell::new(|| body.insts_by_block());
    let is_nested = |&id: &InstId| {
        matches!(body[id].op, Op::CleanupPad | Op::CatchSwitch { .. }) && body.instruction(id).operand().is(Kind::Inst)
    };
    let has_nested_pad = |block: BlockId| {
        insts_by_block[block.index()].iter().find(|&&id| body[id].op != Op::Phi).is_some_and(is_nested)
    };
    let is_funcletless = |id: InstId| {
        let Some((_, CallParts { callee, blocks: [_, unwind], bundle_operands: [], .. })) = body.call(id) else {
            return false;
        };
        query.global(callee).is_some_and(Global::is_intrinsic) && unwind.block().is_some_and(has_nested_pad)
    };
    query.module[body.function].personality.is_some()
        && body.iter().any(|(id, inst)| Opcode::of(inst.op) == Opcode::Invoke && is_funcletless(id))
}
