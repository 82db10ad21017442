//! Atomics across LLVM 3.0, which replaced `llvm.atomic.*` and `llvm.memory.barrier` with instructions.

use crate::driver::prelude::*;
use crate::expand::{IntrinsicCall, call_intrinsic, expand_with};

pub static RULES: &[Rule] = &[
    Rule {
        id: "atomic-instructions",
        kind: Syntax,
        applies: lacks(Feature::AtomicInstructions),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes an intrinsic or a volatile access. Those order nothing, so a barrier goes on each side that \
              needs ordering.",
        evidence: "LLVMBitCodes.h, `FUNC_CODE_INST_FENCE`",
        hooks: &[Hook::Instruction {
            opcodes: Opcode::ATOMICS,
            when: Always,
            fix: Some(|rewriter, id| as_intrinsics(rewriter, id).into()),
        }],
    },
    Rule {
        id: "atomic-intrinsics",
        kind: Syntax,
        applies: gains(Feature::AtomicInstructions, "`llvm.atomic.*` or `llvm.memory.barrier`"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a `monotonic` instruction, or a `seq_cst` fence.",
        evidence: "LangRef, `Atomic Memory Ordering Constraints`",
        hooks: &[Hook::Call {
            callees: Callees::IntrinsicsWhere(|_, callee| callee.intrinsic.and_then(operation_of).is_some()),
            when: Named(|query, site| Some(site.subject(query))),
            fix: Some(|rewriter, site| expand_with(rewriter, site, as_instruction)),
        }],
    },
];

const OPERATIONS: [(IntrinsicId, Rmw); 11] = [
    (IntrinsicId::AtomicSwap, Rmw::Xchg),
    (IntrinsicId::AtomicLoadAdd, Rmw::Add),
    (IntrinsicId::AtomicLoadSub, Rmw::Sub),
    (IntrinsicId::AtomicLoadAnd, Rmw::And),
    (IntrinsicId::AtomicLoadNand, Rmw::Nand),
    (IntrinsicId::AtomicLoadOr, Rmw::Or),
    (IntrinsicId::AtomicLoadXor, Rmw::Xor),
    (IntrinsicId::AtomicLoadMax, Rmw::Max),
    (IntrinsicId::AtomicLoadMin, Rmw::Min),
    (IntrinsicId::AtomicLoadUmax, Rmw::UMax),
    (IntrinsicId::AtomicLoadUmin, Rmw::UMin),
];

fn as_intrinsics(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let Inst { op, ty, .. } = rewriter.body[id];
    let operands = rewriter.operands_of(id);
    let Some(MemoryView { access, pointer, accessed_type: data, .. }) =
        rewriter.body.instruction(id).as_memory_access(rewriter.scope())
    else {
        return barrier(rewriter);
    };
    let Type::Int(bits) = rewriter.types()[data] else { return None };
    if access.ordering >= Ordering::Release {
        barrier(rewriter)?;
    }
    let is_one_access = bits <= rewriter.conversion.source_layout.pointer_bits(0);
    let volatile = Access { volatile: true, ..Access::aligned(access.align) };
    let result = match op {
        Op::Load(_) if is_one_access => rewriter.emit(Op::Load(volatile), ty, &operands),
        Op::Store(_) if is_one_access => rewriter.emit(Op::Store(volatile), ty, &operands),
        Op::Load(_) => {
            let zero = rewriter.null(data);
            call_intrinsic(rewriter, IntrinsicId::AtomicCmpSwap, data, &[pointer, zero, zero])?
        }
        Op::CmpXchg { .. } => call_intrinsic(rewriter, IntrinsicId::AtomicCmpSwap, data, &operands)?,
        Op::Rmw { operation, .. } => {
            call_intrinsic(rewriter, OPERATIONS.iter().find(|(_, own)| *own == operation)?.0, data, &operands)?
        }
        _ => call_intrinsic(rewriter, IntrinsicId::AtomicSwap, data, &operands)?,
    };
    if matches!(access.ordering, Ordering::Acquire | Ordering::AcqRel | Ordering::SeqCst) {
        barrier(rewriter)?;
    }
    Some(result)
}

/// It orders loads and stores against both, and not for devices.
fn barrier(rewriter: &mut Rewriter) -> Option<Value> {
    let yes = rewriter.int(TypeId::I1, 1);
    let no = rewriter.null(TypeId::I1);
    call_intrinsic(rewriter, IntrinsicId::MemoryBarrier, TypeId::VOID, &[yes, yes, yes, yes, no])
}

fn operation_of(intrinsic: Intrinsic) -> Option<Op> {
    let access = Access { ordering: Ordering::Monotonic, ..Access::PLAIN };
    Some(match intrinsic.id()? {
        IntrinsicId::MemoryBarrier => Op::Fence(Access { ordering: Ordering::SeqCst, ..access }),
        IntrinsicId::AtomicCmpSwap => Op::CmpXchg { access, failure: Ordering::Monotonic, weak: false },
        id => Op::Rmw { access, operation: OPERATIONS.iter().find(|(own, _)| *own == id)?.1, elementwise: false },
    })
}

fn as_instruction(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let op = operation_of(call.intrinsic)?;
    Some(rewriter.emit(op, call.ty, if matches!(op, Op::Fence(_)) { &[] } else { &call.arguments }))
}
