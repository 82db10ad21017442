//! Intrinsics that the target has, but takes to mean something else.

use hashbrown::HashMap;

use super::back_ends::callee;
use super::forms::call_directly;
use crate::driver::prelude::*;
use crate::expand::{IntrinsicCall, call_intrinsic, constrained, expand_with, vectors};
use crate::version::IntrinsicId::*;
use crate::version::tables::{STRICT_BACK_ENDS, StrictBackEnd};

pub static RULES: &[Rule] = &[
    Rule {
        id: "constrained-operations",
        kind: Meaning,
        applies: about(Feature::StrictFloatingPoint).only_if(Conversion::is_downgrade),
        machines: Machines::Except(Arch::GPUS),
        treatment: Treatment::Rewritten,
        why: "It becomes the plain operation between volatile accesses, which keep it in its place. Older back ends \
              take it for the plain one, and merge or move it across a change of the rounding mode.",
        evidence: "SelectionDAG.cpp, `mutateStrictFPToFP`",
        hooks: &[Hook::Call {
            callees: Callees::OverloadsWhere(is_taken_for_plain),
            when: Named(callee),
            fix: Some(|rewriter, site| expand_with(rewriter, site, constrained::expand)),
        }],
    },
    Rule {
        id: "negative-square-roots",
        kind: Meaning,
        applies: loses(Feature::NegativeRoots),
        machines: Machines::Except(Arch::GPUS),
        treatment: Treatment::Rewritten,
        why: "A `select` gives NaN for it. Older optimizers fold it to `undef`.",
        evidence: "LangRef of LLVM 4, `llvm.sqrt`",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(&[Sqrt], |_, _| true),
            when: Once(|_, site| !site.flags.contains(Flags::NNAN)),
            fix: Some(|rewriter, site| expand_with(rewriter, site, guard_root)),
        }],
    },
    Rule {
        id: "inclusive-lane-masks",
        kind: Meaning,
        applies: about(Feature::ExclusiveLaneMasks).only_if(|conversion| {
            conversion.changes_release()
                && (counts_inclusively(conversion.source) || counts_inclusively(conversion.release))
        }),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a comparison. In LLVM 11 the second operand is the last lane that is active, and since 12 \
              the first that is not.",
        evidence: "LangRef of LLVM 11, `llvm.get.active.lane.mask`",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(&[GetActiveLaneMask], |_, _| true),
            when: Always,
            fix: Some(|rewriter, site| expand_with(rewriter, site, compare_lanes)),
        }],
    },
    Rule {
        id: "dynamic-object-sizes",
        kind: Meaning,
        applies: other("an object's size that is computed at run time").only_if(|conversion| {
            conversion.is_downgrade() && !Intrinsic::from(Objectsize).takes(4, conversion.release)
        }),
        machines: Machines::All,
        treatment: Treatment::RefusedUnlessAllowed("only constant sizes are checked, as under `_FORTIFY_SOURCE=2`"),
        why: "`_FORTIFY_SOURCE=3` checks accesses against it. Before LLVM 9 such a size is \"unknown\", and the check \
              is gone.",
        evidence: "LangRef, `llvm.objectsize`",
        hooks: &[Hook::Call {
            callees: Callees::Intrinsics(&[Objectsize]),
            when: Once(|query, site| is_set(query, site, DYNAMIC)),
            fix: Some(|rewriter, site| {
                expand_with(rewriter, site, |rewriter, call| size_without(rewriter, call, DYNAMIC))
            }),
        }],
    },
    Rule {
        id: "unknown-size-of-null",
        kind: Meaning,
        applies: other("`llvm.objectsize` that takes null for an unknown object")
            .only_if(|conversion| Intrinsic::from(Objectsize).takes(2, conversion.release)),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "A `select` answers for null, whose size was 0 up to LLVM 4. Other objects keep their sizes, and so \
              their checks under `_FORTIFY_SOURCE`.",
        evidence: "LangRef, `llvm.objectsize`",
        hooks: &[Hook::Call {
            callees: Callees::Intrinsics(&[Objectsize]),
            when: If(|query, site| is_set(query, site, NULL_IS_UNKNOWN) && !is_set(query, site, DYNAMIC)),
            fix: Some(|rewriter, site| expand_with(rewriter, site, guard_null)),
        }],
    },
];

/// The flags among the parameters of `llvm.objectsize`.
const MINIMUM: usize = 1;
const NULL_IS_UNKNOWN: usize = 2;
const DYNAMIC: usize = 3;

fn is_taken_for_plain(query: &Query, intrinsic: Intrinsic, function: &FunctionType) -> bool {
    let conversion = query.conversion;
    let arch = conversion.triple.arch();
    let is_late = |row: &StrictBackEnd| row.machines.contains(&arch) && conversion.loses_what_came_in(row.since);
    constrained::has_plain_form(intrinsic, conversion.release)
        && !function.parameters.iter().any(|&ty| query.types().is_scalable(ty))
        && (!intrinsic.is_in(conversion.release)
            || conversion.loses(Feature::StrictFloatingPoint)
            || STRICT_BACK_ENDS.iter().any(is_late))
}

fn guard_root(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let value = call.arguments[0];
    let Repair::Replaced(root) = call_directly(rewriter, IntrinsicCall { original: None, ..call.clone() }, false)
    else {
        return None;
    };
    let zero = rewriter.null(call.ty);
    let is_negative = rewriter.compare(Predicate::Olt, value, zero);
    let not_a_number = rewriter.binary(Binary::FDiv, zero, zero);
    Some(rewriter.select(is_negative, not_a_number, root))
}

fn counts_inclusively(release: Release) -> bool {
    Intrinsic::from(GetActiveLaneMask).is_in(release) && release.lacks(Feature::ExclusiveLaneMasks)
}

fn compare_lanes(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    if !counts_inclusively(rewriter.conversion.source) {
        return vectors::expand(rewriter, call);
    }
    // With one more bit, the count that follows the last lane cannot wrap.
    let &[base, last] = call.arguments.as_slice() else { return None };
    let Type::Int(bits @ ..=64) = rewriter.types()[rewriter.type_of(base)] else { return None };
    let wide = rewriter.types().int(2 * bits);
    let base = rewriter.cast(Cast::ZExt, base, wide);
    let last = rewriter.cast(Cast::ZExt, last, wide);
    let count = rewriter.binary_with(Binary::Add, last, 1);
    vectors::expand(rewriter, &IntrinsicCall { arguments: [base, count][..].into(), ..call.clone() })
}

fn is_set(query: &Query, site: &CallSite, flag: usize) -> bool {
    site.arguments.get(flag).and_then(|&own| query.unsigned(own)).is_some_and(|own| own != 0)
}

fn size_without(rewriter: &mut Rewriter, call: &IntrinsicCall, flag: usize) -> Option<Value> {
    let mut arguments = call.arguments.clone();
    arguments[flag] = rewriter.null(TypeId::I1);
    call_intrinsic(rewriter, Objectsize, call.ty, &arguments)
}

fn guard_null(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    // LLVM 3.8 answers "unknown" for a variable that it is about to remove.
    if let Some(bytes) = size_of_variable(rewriter, call.arguments[0]) {
        return Some(rewriter.bits(call.ty, &[bytes]));
    }
    let size = size_without(rewriter, call, NULL_IS_UNKNOWN)?;
    // The least size of an unknown object is 0 too.
    if rewriter.scope().unsigned(call.arguments[MINIMUM])? != 0 {
        return Some(size);
    }
    let pointer = call.arguments[0];
    let null = rewriter.null(rewriter.type_of(pointer));
    let is_null = rewriter.compare(Predicate::Eq, pointer, null);
    let unknown = rewriter.int(call.ty, -1);
    Some(rewriter.select(is_null, unknown, size))
}

fn size_of_variable(rewriter: &Rewriter, pointer: Value) -> Option<u64> {
    let variable = rewriter.body.instruction(pointer.inst()?);
    let Op::Alloca(Alloca { ty, .. }) = variable.op else { return None };
    let extent = rewriter.conversion.source_layout.extent(rewriter.types(), ty, &mut HashMap::new())?;
    extent.size.checked_mul(rewriter.scope().unsigned(*variable.operands.first()?)?)
}
