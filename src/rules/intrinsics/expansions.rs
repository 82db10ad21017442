//! Intrinsics that the target does not have, as what it does have.

use super::WITHDRAWN;
use super::back_ends::callee;
use crate::driver::prelude::*;
use crate::expand::{expand_with, floats, hints, integers, libm, matrices, memory, predicated, reductions, vectors};
use crate::version::tables::HINT_INTRINSICS;

pub static RULES: &[Rule] = &[
    Rule {
        id: "hint-intrinsics",
        kind: Syntax,
        applies: other("an intrinsic that only informs the optimizer or a profiler"),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The call goes. versions/tables/intrinsics.toml lists these intrinsics.",
        evidence: "LangRef, `llvm.assume`",
        hooks: &[Hook::Call {
            callees: Callees::IntrinsicsWhere(|query, callee| {
                callee.is_withdrawn(query) && callee.intrinsic.is_some_and(|own| HINT_INTRINSICS.contains(&own))
            }),
            when: Named(callee),
            fix: Some(|rewriter, site| {
                expand_with(rewriter, site, |_, call| (call.ty == TypeId::VOID).then_some(Value::NONE))
            }),
        }],
    },
    Rule {
        id: "integer-intrinsics",
        kind: Syntax,
        applies: other("an integer intrinsic that the target lacks"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Minima, saturating and fixed-point arithmetic, funnel shifts, overflow checks and bit permutations \
              become plain arithmetic.",
        evidence: "LangRef, `llvm.smax`",
        hooks: &[Hook::Call {
            callees: WITHDRAWN,
            when: Named(callee),
            fix: Some(|rewriter, site| expand_with(rewriter, site, integers::expand)),
        }],
    },
    Rule {
        id: "float-intrinsics",
        kind: Syntax,
        applies: other("a floating-point intrinsic that the target lacks"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Minima, signs, classes, saturating conversions and scaling become comparisons and bit operations, which \
              are exact for NaNs and zeros too.",
        evidence: "LangRef, `llvm.is.fpclass`",
        hooks: &[Hook::Call {
            callees: WITHDRAWN,
            when: Named(callee),
            fix: Some(|rewriter, site| expand_with(rewriter, site, floats::expand)),
        }],
    },
    Rule {
        id: "simple-intrinsics",
        kind: Syntax,
        applies: other("an intrinsic that stands for its operand, a constant or a call"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes what a back end would make of it: `llvm.expect` its operand, `llvm.is.constant` an answer, \
              and `llvm.objc.*` a call to the runtime.",
        evidence: "IntrinsicLowering.cpp, `LowerIntrinsicCall`",
        hooks: &[Hook::Call {
            callees: WITHDRAWN,
            when: Named(callee),
            fix: Some(|rewriter, site| expand_with(rewriter, site, hints::expand)),
        }],
    },
    Rule {
        id: "reduction-intrinsics",
        kind: Syntax,
        applies: other("a reduction that the target lacks"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is computed lane by lane from the first, which is the order that floats need.",
        evidence: "LangRef, `llvm.vector.reduce.fadd`",
        hooks: &[Hook::Call {
            callees: WITHDRAWN,
            when: Named(callee),
            fix: Some(|rewriter, site| expand_with(rewriter, site, reductions::expand)),
        }],
    },
    Rule {
        id: "predicated-intrinsics",
        kind: Syntax,
        applies: other("`llvm.vp.*`"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes the plain operation, or a masked access. A lane that is not enabled is poison, so whatever \
              cannot trap is computed for every lane.",
        evidence: "ExpandVectorPredication.cpp",
        hooks: &[Hook::Call {
            callees: WITHDRAWN,
            when: Named(callee),
            fix: Some(|rewriter, site| expand_with(rewriter, site, predicated::expand)),
        }],
    },
    Rule {
        id: "matrix-intrinsics",
        kind: Syntax,
        applies: other("`llvm.matrix.*`"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes shuffles and vector arithmetic, with the sums in the order of LLVM's own lowering.",
        evidence: "LowerMatrixIntrinsics.cpp",
        hooks: &[Hook::Call {
            callees: WITHDRAWN,
            when: Named(callee),
            fix: Some(|rewriter, site| expand_with(rewriter, site, matrices::expand)),
        }],
    },
    Rule {
        id: "vector-intrinsics",
        kind: Syntax,
        applies: other("an intrinsic on whole vectors that the target lacks"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes shuffles and operations on single lanes. Few can be expanded for a scalable vector.",
        evidence: "LangRef, `llvm.vector.reverse`",
        hooks: &[Hook::Call {
            callees: WITHDRAWN,
            when: Named(callee),
            fix: Some(|rewriter, site| expand_with(rewriter, site, vectors::expand)),
        }],
    },
    Rule {
        id: "memory-intrinsics",
        kind: Syntax,
        applies: other("an intrinsic on memory or addresses that the target lacks"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "A masked access becomes a branch for each lane, and a copy or a fill a loop.",
        evidence: "ScalarizeMaskedMemIntrin.cpp",
        hooks: &[Hook::Call {
            callees: WITHDRAWN,
            when: Named(callee),
            fix: Some(|rewriter, site| expand_with(rewriter, site, memory::expand)),
        }],
    },
    Rule {
        id: "library-intrinsics",
        kind: Syntax,
        applies: other("a mathematical intrinsic that the target lacks"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes the call to the C library that a back end would make of it. A GPU has no such library.",
        evidence: "RuntimeLibcalls.td",
        hooks: &[Hook::Call {
            callees: WITHDRAWN,
            when: Named(callee),
            fix: Some(|rewriter, site| expand_with(rewriter, site, libm::expand)),
        }],
    },
];
