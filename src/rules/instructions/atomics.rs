//! Atomic instructions: newer operations as `cmpxchg` loops, and other types as integers. The most particular rule
//! comes first, since what it emits meets the others.

use crate::driver::prelude::*;
use crate::expand::atomics::{exchange_loop, integer_like, reinterpret};

pub static RULES: &[Rule] = &[
    Rule {
        id: "sync-scopes",
        kind: Syntax,
        applies: lacks(Feature::SyncScopes),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The scope becomes the whole system, which allows fewer outcomes and no new ones.",
        evidence: "LLVMBitCodes.h, `SYNC_SCOPE_NAMES_BLOCK_ID`",
        hooks: &[Hook::Instruction {
            opcodes: Opcode::ATOMICS,
            when: If(|_, own| own.op.access().is_some_and(|access| access.scope > Access::SYSTEM)),
            fix: Some(widen_scope),
        }],
    },
    Rule {
        id: "stronger-failure-ordering",
        kind: Verifier,
        applies: lacks(Feature::AnyFailureOrdering),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The ordering on success is strengthened to cover it.",
        evidence: "Instructions.h, `isValidFailureOrdering`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::CmpXchg],
            when: If(
                |_, own| matches!(own.op, Op::CmpXchg { access, failure, .. } if failure > access.ordering.without_release()),
            ),
            fix: Some(strengthen_success),
        }],
    },
    Rule {
        id: "elementwise-atomics",
        kind: Syntax,
        applies: lacks(Feature::ElementwiseAtomics),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The whole vector is updated at once, which is atomic for each lane too.",
        evidence: "LangRef, `elementwise`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::AtomicRmw],
            when: If(|_, own| matches!(own.op, Op::Rmw { elementwise: true, .. })),
            fix: Some(update_as_integer),
        }],
    },
    Rule {
        id: "atomic-float-vectors",
        kind: Verifier,
        applies: lacks(Feature::AtomicFloatVectors),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a `cmpxchg` loop on the vector's bits.",
        evidence: "Verifier.cpp, `visitAtomicRMWInst`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::AtomicRmw],
            when: If(|query, own| query.types().is_vector(own.ty)),
            fix: Some(update_as_integer),
        }],
    },
    Rule {
        id: "atomic-float-exchange",
        kind: Verifier,
        applies: lacks(Feature::AtomicFloatExchange),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It exchanges the float's bits as an integer.",
        evidence: "Verifier.cpp, `visitAtomicRMWInst`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::AtomicRmw],
            when: If(|query, own| is_any(own, &[Rmw::Xchg]) && query.types().float_kind(own.ty).is_some()),
            fix: Some(update_as_integer),
        }],
    },
    Rule {
        id: "atomic-pointer-swap",
        kind: Verifier,
        applies: lacks(Feature::AtomicPointerSwap),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It exchanges the address as an integer.",
        evidence: "Verifier.cpp, `visitAtomicRMWInst`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::AtomicRmw],
            when: If(|query, own| query.types().address_space(own.ty).is_some()),
            fix: Some(update_as_integer),
        }],
    },
    Rule {
        id: "atomic-fadd",
        kind: Syntax,
        applies: lacks(Feature::AtomicFloatArithmetic),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a `cmpxchg` loop.",
        evidence: "LLVMBitCodes.h, `RMW_FADD`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::AtomicRmw],
            when: If(|_, own| is_any(own, &[Rmw::FAdd, Rmw::FSub])),
            fix: Some(update_as_integer),
        }],
    },
    Rule {
        id: "atomic-fmax",
        kind: Syntax,
        applies: lacks(Feature::AtomicFloatMinMax),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a `cmpxchg` loop.",
        evidence: "LLVMBitCodes.h, `RMW_FMAX`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::AtomicRmw],
            when: If(|_, own| is_any(own, &[Rmw::FMax, Rmw::FMin])),
            fix: Some(update_as_integer),
        }],
    },
    Rule {
        id: "atomic-wrap",
        kind: Syntax,
        applies: lacks(Feature::AtomicWrapping),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a `cmpxchg` loop.",
        evidence: "LLVMBitCodes.h, `RMW_UINC_WRAP`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::AtomicRmw],
            when: If(|_, own| is_any(own, &[Rmw::UIncWrap, Rmw::UDecWrap])),
            fix: Some(update_as_integer),
        }],
    },
    Rule {
        id: "atomic-usub",
        kind: Syntax,
        applies: lacks(Feature::AtomicSubtraction),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a `cmpxchg` loop.",
        evidence: "LLVMBitCodes.h, `RMW_USUB_COND`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::AtomicRmw],
            when: If(|_, own| is_any(own, &[Rmw::USubCond, Rmw::USubSat])),
            fix: Some(update_as_integer),
        }],
    },
    Rule {
        id: "atomic-fmaximum",
        kind: Syntax,
        applies: lacks(Feature::AtomicFloatMinimumMaximum),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a `cmpxchg` loop.",
        evidence: "LLVMBitCodes.h, `RMW_FMAXIMUM`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::AtomicRmw],
            when: If(|_, own| is_any(own, &[Rmw::FMaximum, Rmw::FMinimum])),
            fix: Some(update_as_integer),
        }],
    },
    Rule {
        id: "atomic-fmaximumnum",
        kind: Syntax,
        applies: lacks(Feature::AtomicFloatMinMaxNumber),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a `cmpxchg` loop.",
        evidence: "LLVMBitCodes.h, `RMW_FMAXIMUMNUM`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::AtomicRmw],
            when: If(|_, own| is_any(own, &[Rmw::FMaximumNum, Rmw::FMinimumNum])),
            fix: Some(update_as_integer),
        }],
    },
    Rule {
        id: "atomic-loops",
        kind: BackEnd,
        applies: loses(Feature::AtomicLoops),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a `cmpxchg` loop. The loops of older back ends compute `~old & value` for `nand`, and on x86 have \
              minima and maxima only for 32 bits.",
        evidence: "X86ISelLowering.cpp, `EmitAtomicBitwiseWithCustomInserter`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::AtomicRmw],
            when: If(|_, own| is_any(own, &[Rmw::Nand]) || own.ty != TypeId::I32 && is_any(own, &EXTREMES)),
            fix: Some(update_as_integer),
        }],
    },
    Rule {
        id: "nvptx-atomic-loops",
        kind: BackEnd,
        applies: loses(Feature::NvptxAddressCasts)
            .called("`atomicrmw nand`, or any but a sum or an exchange on 64 bits,"),
        machines: Machines::Only(Arch::NVPTX),
        treatment: Treatment::Rewritten,
        why: "It becomes a `cmpxchg` loop. The first NVPTX back ends have no other instruction for it.",
        evidence: "NVPTXIntrinsics.td, `F_ATOMIC_2`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::AtomicRmw],
            when: If(|_, own| {
                is_any(own, &[Rmw::Nand]) || own.ty == TypeId::I64 && !is_any(own, &[Rmw::Xchg, Rmw::Add, Rmw::Sub])
            }),
            fix: Some(update_as_integer),
        }],
    },
    Rule {
        id: "atomic-vector-access",
        kind: Verifier,
        applies: lacks(Feature::AtomicVectorAccess),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It accesses the vector's bits as an integer.",
        evidence: "Verifier.cpp, `visitLoadInst`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::AtomicLoad, Opcode::AtomicStore],
            when: If(|query, own| query.types().is_vector(accessed_type(query, own))),
            fix: Some(|rewriter, id| on_integers(rewriter, id).into()),
        }],
    },
    Rule {
        id: "atomic-float-access",
        kind: Verifier,
        applies: lacks(Feature::AtomicFloatAccess),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It accesses the bits as an integer.",
        evidence: "Verifier.cpp, `visitLoadInst`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::AtomicLoad, Opcode::AtomicStore],
            when: If(|query, own| !is_on_integer(query, own)),
            fix: Some(|rewriter, id| on_integers(rewriter, id).into()),
        }],
    },
    Rule {
        id: "pointer-cmpxchg",
        kind: Verifier,
        applies: lacks(Feature::AtomicPointerExchange),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It compares and exchanges the address as an integer.",
        evidence: "Verifier.cpp, `visitAtomicCmpXchgInst`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::CmpXchg],
            when: If(|query, own| !is_on_integer(query, own)),
            fix: Some(|rewriter, id| on_integers(rewriter, id).into()),
        }],
    },
    Rule {
        id: "cmpxchg-pair",
        kind: Syntax,
        applies: lacks(Feature::CmpXchgPair),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The old `cmpxchg` is always strong, so it has succeeded if it yields what was expected.",
        evidence: "BitcodeReader.cpp, `FUNC_CODE_INST_CMPXCHG_OLD`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::CmpXchg],
            when: If(|query, own| query.types().is_aggregate(own.ty)),
            fix: Some(|rewriter, id| compare_afterwards(rewriter, id).into()),
        }],
    },
    Rule {
        id: "scalar-cmpxchg",
        kind: Syntax,
        applies: other("a `cmpxchg` that yields only the old value")
            .only_if(|conversion| conversion.has(Feature::CmpXchgPair)),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The value is taken out of the pair, as in LLVM's own upgrade.",
        evidence: "BitcodeReader.cpp, `FUNC_CODE_INST_CMPXCHG_OLD`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::CmpXchg],
            when: If(|query, own| !query.types().is_aggregate(own.ty)),
            fix: Some(extract_old_value),
        }],
    },
    Rule {
        id: "unaligned-atomics",
        kind: Meaning,
        applies: lacks(Feature::AtomicAlignment).called("a `cmpxchg` or `atomicrmw` that is not aligned to its size"),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Older records have no field for the alignment, and take it to be the size.",
        evidence: "LLVMBitCodes.h, `FUNC_CODE_INST_ATOMICRMW`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::CmpXchg, Opcode::AtomicRmw],
            when: If(is_unaligned),
            fix: None,
        }],
    },
];

const EXTREMES: [Rmw; 4] = [Rmw::Max, Rmw::Min, Rmw::UMax, Rmw::UMin];

fn is_any(instruction: Instruction, operations: &[Rmw]) -> bool {
    matches!(instruction.op, Op::Rmw { operation, .. } if operations.contains(&operation))
}

fn accessed_type(query: &Query, instruction: Instruction) -> TypeId {
    instruction.as_memory_access(query.scope).map_or(TypeId::VOID, |access| access.accessed_type)
}

fn is_on_integer(query: &Query, instruction: Instruction) -> bool {
    matches!(query.types()[accessed_type(query, instruction)], Type::Int(_))
}

fn is_unaligned(query: &Query, instruction: Instruction) -> bool {
    let bytes = query.conversion.source_layout.bits(query.types(), accessed_type(query, instruction)).unwrap_or(0) / 8;
    instruction.op.access().and_then(|access| access.align.bytes()).is_some_and(|align| align < bytes)
}

fn widen_scope(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let Some(access) = rewriter.body[id].op.access_mut() else { return Repair::Declined };
    access.scope = Access::SYSTEM;
    Repair::Changed
}

fn strengthen_success(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let Op::CmpXchg { access, failure, .. } = &mut rewriter.body[id].op else { return Repair::Declined };
    access.ordering = match (access.ordering, *failure) {
        (Ordering::Release, Ordering::Acquire) => Ordering::AcqRel,
        (_, stronger) => stronger,
    };
    Repair::Changed
}

fn update_as_integer(rewriter: &mut Rewriter, id: InstId) -> Repair {
    match rewriter.body[id].op {
        Op::Rmw { operation, .. } if operation != Rmw::Xchg => exchange_loop(rewriter, id, operation).into(),
        _ => on_integers(rewriter, id).into(),
    }
}

/// The same instruction on the integer that has the bits of its operands.
fn on_integers(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let Inst { mut op, ty, .. } = rewriter.body[id];
    let access = rewriter.body.instruction(id).as_memory_access(rewriter.scope())?;
    let data = access.accessed_type;
    let integer = integer_like(rewriter, data)?;
    let mut operands = vec![rewriter.pointing_to(access.pointer, integer)];
    operands.extend(access.expected.into_iter().chain(access.value).map(|value| reinterpret(rewriter, value, integer)));
    if let Op::Rmw { elementwise, .. } = &mut op {
        *elementwise = false;
    }
    if ty == TypeId::VOID {
        return Some(rewriter.emit(op, ty, &operands));
    }
    if ty == data {
        let old = rewriter.emit(op, integer, &operands);
        return Some(reinterpret(rewriter, old, data));
    }
    let pair = rewriter.emit(op, rewriter.types().tuple(&[integer, TypeId::I1]), &operands);
    let old = rewriter.extract(pair, 0);
    let succeeded = rewriter.extract(pair, 1);
    let old = reinterpret(rewriter, old, data);
    Some(rewriter.assemble(ty, &[old, succeeded]))
}

fn compare_afterwards(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let Inst { op: Op::CmpXchg { access, failure, .. }, ty, .. } = rewriter.body[id] else { return None };
    let expected = rewriter.body.instruction(id).as_memory_access(rewriter.scope())?.expected?;
    let operands = rewriter.operands_of(id);
    let old = rewriter.emit(Op::CmpXchg { access, failure, weak: false }, rewriter.type_of(expected), &operands);
    let succeeded = rewriter.compare(Predicate::Eq, old, expected);
    Some(rewriter.assemble(ty, &[old, succeeded]))
}

fn extract_old_value(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let Inst { op, ty, .. } = rewriter.body[id];
    let operands = rewriter.operands_of(id);
    let pair = rewriter.emit(op, rewriter.types().tuple(&[ty, TypeId::I1]), &operands);
    Repair::Replaced(rewriter.extract(pair, 0))
}
