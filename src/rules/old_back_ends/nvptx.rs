//! The first releases of the NVPTX back end, 3.2 to 3.4. libNVVM has a back end of its own, and its profiles.

use super::UNCOMPILABLE;
use super::vectors::call_for_each_lane;
use crate::driver::prelude::*;
use crate::expand::{IntrinsicCall, call_intrinsic, expand_with, floats, lane_count, scalarize};
use crate::passes::structors::TABLES;
use crate::version::IntrinsicId::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "nvptx-used-variables",
        kind: BackEnd,
        applies: loses(Feature::NvptxAddressCasts).called("an exported device variable in `llvm.compiler.used`"),
        machines: Machines::Only(Arch::NVPTX),
        treatment: Treatment::Dropped,
        why: "The entry goes, since it needs a cast that these releases cannot have. No optimizer removes a symbol that \
              other modules can see.",
        evidence: "NVPTXISelDAGToDAG.cpp, `SelectAddrSpaceCast`",
        hooks: &[Hook::Global {
            when: Once(|query, global| {
                is_used_list(global)
                    && query.operands(global.value).iter().any(|&entry| is_cast_export(query.scope, entry))
            }),
            fix: Some(unlist_exports),
        }],
    },
    Rule {
        id: "exported-device-variables",
        kind: Syntax,
        applies: lacks(Feature::ExternallyInitialized).called("`externally_initialized` on an exported variable"),
        machines: Machines::Only(Arch::NVPTX),
        treatment: Treatment::Rewritten,
        why: "The variable stops being `constant`. An optimizer then assumes nothing about one that other modules can \
              write, unless it evaluates a constructor.",
        evidence: "GlobalOpt.cpp, `ProcessGlobal`",
        hooks: &[Hook::Global {
            when: If(|query, global| {
                global.externally_initialized
                    && global.linkage == Linkage::External
                    && query.module.global_named(TABLES[0]).is_none()
            }),
            fix: Some(|rewriter, id| {
                rewriter[id].is_constant = false;
                std::mem::take(&mut rewriter[id].externally_initialized)
            }),
        }],
    },
    Rule {
        id: "nvptx-vector-operations",
        kind: BackEnd,
        applies: loses(Feature::NvptxAddressCasts).called("an operation on a vector"),
        machines: Machines::Only(Arch::NVPTX),
        treatment: Treatment::Rewritten,
        why: "It is done lane by lane, as it would be on the device. These back ends cannot compare or convert vectors.",
        evidence: "NVPTXISelLowering.cpp, `getSetCCResultType`",
        hooks: &[
            Hook::Instruction {
                opcodes: LANEWISE,
                when: If(|query, own| query.types().is_vector(own.ty)),
                fix: Some(|rewriter, id| scalarize(rewriter, id).into()),
            },
            Hook::Instruction {
                opcodes: &[Opcode::ExtractElement, Opcode::InsertElement],
                when: If(|_, own| own.as_element_access().is_some_and(|access| !access.index.is_constant())),
                fix: Some(|rewriter, id| select_lane(rewriter, id).into()),
            },
            Hook::Call {
                callees: Callees::Overloads(
                    &[Ctpop, Sqrt, Fabs, Floor, Ceil, Trunc, Rint, Nearbyint, Round, Copysign, Exp2, Fma, Fmuladd],
                    |query, function| query.types().is_vector(function.result),
                ),
                when: Always,
                fix: Some(call_for_each_lane),
            },
        ],
    },
    Rule {
        id: "nvptx-generic-intrinsics",
        kind: BackEnd,
        applies: loses(Feature::NvptxAddressCasts).called("a generic intrinsic for an instruction of PTX"),
        machines: Machines::Only(Arch::NVPTX),
        treatment: Treatment::Rewritten,
        why: "It becomes the `llvm.nvvm.*` for that instruction, which is all that these back ends select.",
        evidence: "NVPTXIntrinsics.td",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(
                &[Ctpop, Ctlz, Cttz, Floor, Ceil, Trunc, Rint, Nearbyint, Round, Copysign, Exp2, Fma],
                |query, function| !query.types().is_vector(function.result),
            ),
            when: Named(|query, site| Some(site.subject(query))),
            fix: Some(|rewriter, site| expand_with(rewriter, site, call_nvvm)),
        }],
    },
    Rule {
        id: "nvptx-atomic-access",
        kind: BackEnd,
        applies: loses(Feature::NvptxAddressCasts).called("an atomic `load` or `store`, or a `fence`,"),
        machines: Machines::Only(Arch::NVPTX),
        treatment: Treatment::Rewritten,
        why: "It becomes a volatile access, with `membar.sys` on each side that needs ordering.",
        evidence: "NVPTXISelDAGToDAG.cpp, `SelectLoad`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::AtomicLoad, Opcode::AtomicStore, Opcode::Fence],
            when: Always,
            fix: Some(|rewriter, id| access_between_barriers(rewriter, id).into()),
        }],
    },
    Rule {
        id: "nvptx-predicate-products",
        kind: BackEnd,
        applies: loses(Feature::NvptxAddressCasts).called("a product of `i1`"),
        machines: Machines::Only(Arch::NVPTX),
        treatment: Treatment::Rewritten,
        why: "It becomes `and`.",
        evidence: "NVPTXInstrInfo.td, `ADD_i1`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Binary(Binary::Mul)],
            when: If(|_, product| product.ty == TypeId::I1),
            fix: Some(|rewriter, id| {
                Repair::Replaced(rewriter.emit(Op::Binary(Binary::And), TypeId::I1, &rewriter.operands_of(id)))
            }),
        }],
    },
    Rule {
        id: UNCOMPILED,
        kind: BackEnd,
        applies: loses(Feature::NvptxAddressCasts).called("an operation that the first NVPTX back ends cannot select"),
        machines: Machines::Only(Arch::NVPTX),
        treatment: UNCOMPILABLE,
        why: "They have no carry between registers, no `frem`, no atomics on less than 32 bits, and no library to call.",
        evidence: "NVPTXInstrInfo.td",
        hooks: &[
            Hook::Body {
                when: Once(|query, body| query.conversion.allows(UNCOMPILED) && has_uncompiled(query, body)),
                fix: Some(|_| true),
            },
            // This is asked last, since other rules remove some of these operations and emit others.
            Hook::Body {
                when: If(|query, body| !query.conversion.allows(UNCOMPILED) && has_uncompiled(query, body)),
                fix: None,
            },
        ],
    },
];

const UNCOMPILED: &str = "nvptx-uncompiled-operations";

const LANEWISE: &[Opcode] = {
    use Cast::*;
    &[
        Opcode::Compare,
        Opcode::Select,
        Opcode::Shuffle,
        Opcode::Cast(Trunc),
        Opcode::Cast(ZExt),
        Opcode::Cast(SExt),
        Opcode::Cast(FpToUi),
        Opcode::Cast(FpToSi),
        Opcode::Cast(UiToFp),
        Opcode::Cast(SiToFp),
        Opcode::Cast(FpTrunc),
        Opcode::Cast(FpExt),
        Opcode::Binary(Binary::Mul),
        Opcode::Binary(Binary::And),
        Opcode::Binary(Binary::Or),
        Opcode::Binary(Binary::Xor),
    ]
};

fn is_used_list(global: &Global) -> bool {
    global.name == "llvm.used" || global.name == "llvm.compiler.used"
}

fn is_cast_export(scope: Scope, entry: Value) -> bool {
    let global = scope.global_behind(entry).map(|id| &scope.module[id]);
    global.is_some_and(|global| global.linkage == Linkage::External && global.address_space(scope.types()) != 0)
}

fn unlist_exports(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    let scope = rewriter.scope();
    let entries: Vec<_> =
        scope.operands(rewriter[id].value).iter().copied().filter(|&entry| !is_cast_export(scope, entry)).collect();
    let Some(element) = rewriter.types.member(rewriter[id].value_type, 0) else { return false };
    let ty = rewriter.types.array(element, entries.len() as u64);
    rewriter[id].value = rewriter.aggregate(ty, &entries);
    rewriter[id].value_type = ty;
    rewriter[id].ty = rewriter.pointer_to(ty, rewriter[id].address_space(&rewriter.types));
    rewriter[id].removed = entries.is_empty();
    true
}

fn select_lane(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let ElementView { vector, element, index } = rewriter.body.instruction(id).as_element_access()?;
    let ty = rewriter.type_of(vector);
    let mut lanes = Vec::new();
    for lane in 0..lane_count(rewriter, ty)? {
        let is_chosen = rewriter.compare_with(Predicate::Eq, index, lane.into());
        let own = rewriter.extract(vector, lane);
        lanes.push(match element {
            Some(element) => rewriter.select(is_chosen, element, own),
            None => rewriter.select(is_chosen, own, lanes.last().copied().unwrap_or(own)),
        });
    }
    if element.is_some() { Some(rewriter.assemble(ty, &lanes)) } else { lanes.pop() }
}

fn call_nvvm(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let (single, double) = match call.intrinsic.id()? {
        Floor => (NvvmFloorF, NvvmFloorD),
        Ceil => (NvvmCeilF, NvvmCeilD),
        Trunc => (NvvmTruncF, NvvmTruncD),
        // Despite its name, this rounds to even.
        Rint | Nearbyint => (NvvmRoundF, NvvmRoundD),
        Fma => (NvvmFmaRnF, NvvmFmaRnD),
        Exp2 if call.ty == TypeId::FLOAT => return call_intrinsic(rewriter, NvvmEx2ApproxF, call.ty, &call.arguments),
        Copysign => return floats::expand(rewriter, call),
        Round => return round_away(rewriter, call.arguments[0]),
        id => return count_bits(rewriter, id, call.arguments[0]),
    };
    let intrinsic = [(TypeId::FLOAT, single), (TypeId::DOUBLE, double)].into_iter().find(|&(ty, _)| ty == call.ty)?.1;
    call_intrinsic(rewriter, intrinsic, call.ty, &call.arguments)
}

/// Adding the number just below a half carries exactly those that are at least halfway.
fn round_away(rewriter: &mut Rewriter, value: Value) -> Option<Value> {
    let ty = rewriter.type_of(value);
    let halves = [(TypeId::FLOAT, 0.5f32.to_bits().into()), (TypeId::DOUBLE, 0.5f64.to_bits())];
    let almost_half = rewriter.bits(ty, &[halves.into_iter().find(|&(own, _)| own == ty)?.1 - 1]);
    let addend = call_intrinsic(rewriter, Copysign, ty, &[almost_half, value])?;
    let sum = rewriter.binary(Binary::FAdd, value, addend);
    call_intrinsic(rewriter, Trunc, ty, &[sum])
}

fn access_between_barriers(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let Inst { mut op, ty, .. } = rewriter.body[id];
    let barrier = |rewriter: &mut Rewriter| call_intrinsic(rewriter, NvvmMembarSys, TypeId::VOID, &[]);
    if matches!(op, Op::Fence(_)) {
        return barrier(rewriter);
    }
    let access = op.access_mut()?;
    let ordering = access.ordering;
    *access = Access { volatile: true, ..Access::aligned(access.align) };
    if ordering >= Ordering::Release {
        barrier(rewriter)?;
    }
    let result = rewriter.emit(op, ty, &rewriter.operands_of(id));
    if matches!(ordering, Ordering::Acquire | Ordering::SeqCst) {
        barrier(rewriter)?;
    }
    Some(result)
}

fn count_bits(rewriter: &mut Rewriter, id: IntrinsicId, mut value: Value) -> Option<Value> {
    let ty = rewriter.type_of(value);
    let bits = rewriter.types().int_bits(ty).filter(|&bits| bits <= 64)?;
    let (register, population, leading) =
        if bits <= 32 { (32, NvvmPopcI, NvvmClzI) } else { (64, NvvmPopcLl, NvvmClzLl) };
    if id == Cttz {
        let below = rewriter.binary_with(Binary::Sub, value, 1);
        let absent = rewriter.not(value);
        value = rewriter.and(below, absent);
    }
    let value = rewriter.cast(Cast::ZExt, value, rewriter.types().int(register));
    let mut count = call_intrinsic(rewriter, if id == Ctlz { leading } else { population }, TypeId::I32, &[value])?;
    if id == Ctlz && bits != register {
        count = rewriter.binary_with(Binary::Sub, count, (register - bits).into());
    }
    Some(rewriter.resize(Cast::ZExt, count, ty))
}

fn has_uncompiled(query: &Query, body: &Body) -> bool {
    use Binary::*;
    body.order().iter().any(|&id| {
        let instruction = body.instruction(id);
        let widest = instruction.types(query.scope).filter_map(|ty| query.types().int_bits(ty)).max();
        match instruction.op {
            Op::Binary(FRem) => true,
            Op::Binary(Add | Sub | Mul | UDiv | SDiv | URem | SRem) => widest > Some(64),
            Op::Rmw { .. } | Op::CmpXchg { .. } => widest.is_some_and(|bits| bits < 32),
            _ => false,
        }
    })
}
