//! Atomics and fences, for the compilers that reject some of them and ignore the ordering and scope of the others.

use super::atoms::{find_capability, has_ptx, lower, lower_intrinsic};
use super::{NVPTX, is_nvvm};
use crate::driver::prelude::*;
use crate::expand::atomics::exchange_loop;
use crate::expand::expand_with;
use crate::target::Quirk;

pub static RULES: &[Rule] = &[
    Rule {
        id: "cuda-atomics",
        kind: Meaning,
        applies: other("the ordering of a `seq_cst` update").only_if(is_nvvm),
        machines: NVPTX,
        treatment: Treatment::OnRequest("each is relaxed and holds for the device, as CUDA's `atomicAdd()` is"),
        why: "Up to LLVM 22, clang marks `atomicAdd()` and its kin as `seq_cst` for the whole system, and its own back \
              end ignores that. Nothing tells them from a C++ atomic that does need the ordering.",
        evidence: "CUDA C++ Programming Guide, \"Atomic Functions\"",
        hooks: &[
            Hook::Pass { stage: Stage::Input, run: add_device_scope },
            Hook::Instruction { opcodes: UPDATES, when: If(|_, own| is_like_cudas(own)), fix: Some(relax) },
        ],
    },
    Rule {
        id: FENCED,
        kind: Meaning,
        applies: other("a `seq_cst` update, which takes two `membar.sys`").only_if(ignores_orderings),
        machines: NVPTX,
        treatment: Treatment::Rewritten,
        why: "It becomes an `atom` between two fences. If all such updates are CUDA's `atomicAdd()` and its kin, \
              `--allow cuda-atomics` leaves the fences out.",
        evidence: "PTX ISA, \"Memory Consistency Model\"",
        hooks: &[Hook::Instruction {
            opcodes: UPDATES,
            when: If(|query, own| is_like_cudas(own) && has_ptx(query, own)),
            fix: Some(|rewriter, id| lower(rewriter, id).into()),
        }],
    },
    Rule {
        id: "nvvm-atomics",
        kind: Meaning,
        applies: other("an atomic instruction").only_if(ignores_orderings),
        machines: NVPTX,
        treatment: Treatment::Rewritten,
        why: "It becomes a relaxed access in inline PTX, with a `membar` on each side that needs ordering. libNVVM \
              rejects some of these instructions, and ignores the ordering and scope of the others.",
        evidence: "docs/nvvm.md",
        hooks: &[Hook::Instruction {
            opcodes: Opcode::ATOMICS,
            when: Named(named_if_in_ptx),
            fix: Some(|rewriter, id| lower(rewriter, id).into()),
        }],
    },
    Rule {
        id: "nvvm-unsupported-atomics",
        kind: BackEnd,
        applies: other("an atomic instruction that is unaligned, wider than 64 bits or not in PTX")
            .only_if(ignores_orderings),
        machines: NVPTX,
        treatment: Treatment::Refused,
        why: "No `atom` does it in one step.",
        evidence: "docs/nvvm.md",
        hooks: &[Hook::Instruction {
            opcodes: Opcode::ATOMICS,
            when: If(|query, own| !has_ptx(query, own)),
            fix: None,
        }],
    },
    Rule {
        id: "nvvm-atomic-intrinsics",
        kind: BackEnd,
        applies: other("`llvm.nvvm.atomic.*`").only_if(is_nvvm),
        machines: NVPTX,
        treatment: Treatment::Rewritten,
        why: "It becomes an `atom` in inline PTX. Each libNVVM knows different ones of these intrinsics, which are \
              all relaxed.",
        evidence: "NVPTXIntrinsics.td",
        hooks: &[
            Hook::Pass { stage: Stage::Input, run: find_capability },
            Hook::Call {
                callees: Callees::OverloadsWhere(|_, own, _| own.name().starts_with("llvm.nvvm.atomic.")),
                when: Named(|query, site| Some(site.subject(query))),
                fix: Some(|rewriter, site| expand_with(rewriter, site, lower_intrinsic)),
            },
        ],
    },
    Rule {
        id: "nvptx-orderings",
        kind: Meaning,
        applies: loses(Feature::NvptxOrderedUpdates)
            .or(&[Feature::NvptxOrderedExchanges, Feature::NvptxFences])
            .called("an atomic instruction that orders memory")
            .only_if(|conversion| !is_nvvm(conversion)),
        machines: NVPTX,
        treatment: Treatment::Rewritten,
        why: "It becomes a relaxed access in inline PTX, with a `membar` on each side that needs ordering. Older back \
              ends cannot select a fence or an ordered load or store, and ignore the ordering of the others.",
        evidence: "NVPTXISelDAGToDAG.cpp, `getOperationOrderings`",
        hooks: &[
            Hook::Pass { stage: Stage::Input, run: find_capability },
            Hook::Instruction {
                opcodes: Opcode::ATOMICS,
                when: Named(|query, own| named_if_in_ptx(query, own).filter(|_| loses_ordering(query.conversion, own))),
                fix: Some(|rewriter, id| lower(rewriter, id).into()),
            },
        ],
    },
    Rule {
        id: "nvptx-half-atomics",
        kind: BackEnd,
        applies: loses(Feature::NvptxHalfAtomics).only_if(|conversion| !is_nvvm(conversion)),
        machines: NVPTX,
        treatment: Treatment::Rewritten,
        why: "It becomes a loop of `cmpxchg` on its bits. Older back ends cannot select it.",
        evidence: "NVPTXISelLowering.cpp, `shouldExpandAtomicRMWInIR`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::AtomicRmw],
            when: If(|_, own| own.ty == TypeId::HALF),
            fix: Some(|rewriter, id| match rewriter.body[id].op {
                Op::Rmw { operation, .. } => exchange_loop(rewriter, id, operation).into(),
                _ => Repair::Declined,
            }),
        }],
    },
    Rule {
        id: "nvptx-expanded-atomics",
        kind: BackEnd,
        applies: loses(Feature::NvptxExpandedAtomics).only_if(|conversion| !is_nvvm(conversion)),
        machines: NVPTX,
        treatment: Treatment::Rewritten,
        why: "It becomes a loop of `atom.cas` on the word that holds the value. Older back ends cannot select `nand`, \
              `fsub`, or any update of less than 32 bits.",
        evidence: "NVPTXISelLowering.cpp, `setMinCmpXchgSizeInBits`",
        hooks: &[
            Hook::Pass { stage: Stage::Input, run: find_capability },
            Hook::Instruction {
                opcodes: UPDATES,
                when: If(|query, own| needs_loop(query, own) && has_ptx(query, own)),
                fix: Some(|rewriter, id| lower(rewriter, id).into()),
            },
        ],
    },
];

/// The id of the findings for which the command points to `cuda-atomics`.
pub const FENCED: &str = "nvvm-fenced-atomics";

const UPDATES: &[Opcode] = &[Opcode::AtomicRmw, Opcode::CmpXchg];
const DEVICE: &str = "device";

fn ignores_orderings(conversion: &Conversion) -> bool {
    conversion.target.has_quirk(Quirk::IgnoresAtomicOrderings)
}

fn named_if_in_ptx(query: &Query, instruction: Instruction) -> Option<Subject> {
    has_ptx(query, instruction).then(|| Subject::other(format!("an atomic `{}`", instruction.op.keyword())))
}

fn loses_ordering(conversion: &Conversion, instruction: Instruction) -> bool {
    let (feature, failure) = match instruction.op {
        Op::Rmw { .. } => (Feature::NvptxOrderedUpdates, Ordering::Monotonic),
        Op::CmpXchg { failure, .. } => (Feature::NvptxOrderedExchanges, failure),
        // `nvptx-atomic-access` has these for the first back ends.
        _ if conversion.lacks(Feature::NvptxAddressCasts) => return false,
        _ => (Feature::NvptxFences, Ordering::Monotonic),
    };
    conversion.loses(feature)
        && instruction.op.access().is_some_and(|access| access.ordering.max(failure) > Ordering::Monotonic)
}

fn needs_loop(query: &Query, update: Instruction) -> bool {
    let bits = update.as_memory_access(query.scope).and_then(|own| query.types().plain_bits(own.accessed_type));
    matches!(update.op, Op::Rmw { operation: Rmw::Nand | Rmw::FSub, .. }) || bits.is_some_and(|bits| bits < 32)
}

fn is_like_cudas(instruction: Instruction) -> bool {
    instruction.op.access().is_some_and(|access| access.ordering == Ordering::SeqCst && access.scope == Access::SYSTEM)
}

fn add_device_scope(rewriter: &mut HeaderRewriter) {
    if !rewriter.sync_scopes.iter().any(|name| name == DEVICE) {
        rewriter.sync_scopes.push(DEVICE.into());
    }
}

fn relax(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let device = rewriter
        .module
        .sync_scopes
        .iter()
        .position(|name| name == DEVICE)
        .and_then(|position| position.try_into().ok());
    let op = &mut rewriter.body[id].op;
    if let Op::CmpXchg { failure, .. } = op {
        *failure = Ordering::Monotonic;
    }
    let Some((access, scope)) = op.access_mut().zip(device) else { return Repair::Declined };
    *access = Access { ordering: Ordering::Monotonic, scope, ..*access };
    Repair::Changed
}
