//! Calls that a release cannot verify or compile correctly, though it has the intrinsic and the signature fits.

use crate::driver::prelude::*;
use crate::expand::reductions::Reduction;
use crate::expand::{self, call_intrinsic, expand_with, predicated};
use crate::passes::mangling::spelled_overloads;
use crate::version::IntrinsicId::*;
use crate::version::tables::{LATE_INTRINSICS, LIBRARY_FUNCTIONS, LateIntrinsic};

pub static RULES: &[Rule] = &[
    Rule {
        id: "incomplete-intrinsics",
        kind: BackEnd,
        applies: other("an intrinsic that the target declares but cannot compile").only_if(Conversion::is_downgrade),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is expanded. A release often has the declaration before its common back ends can select it; \
              `intrinsics-completed` in versions/ says when they could.",
        evidence: "ScalarizeMaskedMemIntrin.cpp",
        hooks: &[Hook::Call {
            callees: Callees::OverloadsWhere(is_incomplete),
            when: Named(callee),
            fix: Some(expand::expand),
        }],
    },
    Rule {
        id: "late-intrinsics",
        kind: BackEnd,
        applies: other("an intrinsic that the target cannot compile for this machine")
            .only_if(Conversion::is_downgrade),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes the machine's own intrinsic, or is expanded. versions/tables/machine-intrinsics.toml says \
              when each back end learnt it.",
        evidence: "AutoUpgrade.cpp, `neon.frintn`",
        hooks: &[Hook::Call {
            callees: Callees::OverloadsWhere(|query, intrinsic, function| {
                late_row(query, intrinsic, function).is_some() && !takes_scalable_vector(query, function)
            }),
            when: Named(callee),
            fix: Some(substitute_or_expand),
        }],
    },
    Rule {
        id: "experimental-reductions",
        kind: BackEnd,
        applies: other("`llvm.vector.reduce.*`").only_if(Conversion::is_downgrade),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is computed lane by lane. Until they got their present names, the reductions compiled only for some \
              vectors.",
        evidence: "ExpandReductions.cpp",
        hooks: &[Hook::Call {
            callees: Callees::OverloadsWhere(is_experimental_reduction),
            when: Named(callee),
            fix: Some(expand::expand),
        }],
    },
    Rule {
        id: "fp128-library-calls",
        kind: Meaning,
        applies: loses(Feature::QuadLibraryCalls),
        machines: Machines::Where("x86 with glibc", |triple| triple.is_x86() && triple.is_gnu()),
        treatment: Treatment::Rewritten,
        why: "It becomes a call to the function for `_Float128`. Older back ends call the one for `long double`, \
              which on x86 is another type.",
        evidence: "RuntimeLibcalls.td, `sinf128`",
        hooks: &[Hook::Call {
            callees: Callees::OverloadsWhere(|query, intrinsic, function| {
                calls_library(intrinsic) && first_float(query, function) == Some(FloatKind::Quad)
            }),
            when: Always,
            fix: Some(expand::expand),
        }],
    },
    Rule {
        id: "odd-funnel-shifts",
        kind: BackEnd,
        applies: loses(Feature::OddFunnelShifts),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes two shifts. The back end of LLVM 7 takes the amount modulo a power of two.",
        evidence: "SelectionDAGBuilder.cpp, `Intrinsic::fshl`",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(&[Fshl, Fshr], |query, function| {
                query.types().int_bits(function.result).is_some_and(|bits| !bits.is_power_of_two())
            }),
            when: Always,
            fix: Some(expand::expand),
        }],
    },
    Rule {
        id: "wide-overflow-products",
        kind: BackEnd,
        applies: loses(Feature::InlineOverflowProducts)
            .or(&[Feature::InlineOverflowProductsEverywhere, Feature::InlineUnsignedOverflowProducts]),
        machines: Machines::Except(Arch::GPUS),
        treatment: Treatment::Rewritten,
        why: "It is computed at twice the width. Older back ends call `__mulodi4` or `__muloti4`, which libgcc lacks, \
              and for the unsigned product they divide, which not every runtime can at that width.",
        evidence: "LegalizeIntegerTypes.cpp, `ExpandIntRes_XMULO`",
        hooks: &[Hook::Call {
            callees: Callees::OverloadsWhere(multiplies_in_library),
            when: Always,
            fix: Some(expand::expand),
        }],
    },
    Rule {
        id: "half-to-integer",
        kind: BackEnd,
        applies: loses(Feature::HalfToInteger),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The operand is widened to `float`. Older back ends have no library call for `half`.",
        evidence: "LegalizeFloatTypes.cpp, `SoftPromoteHalfOperand`",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(&[Lrint, Llrint, Lround, Llround], |query, function| {
                first_float(query, function) == Some(FloatKind::Half)
            }),
            when: Always,
            fix: Some(expand::expand),
        }],
    },
    Rule {
        id: "vector-lrint",
        kind: Verifier,
        applies: loses(Feature::VectorRint),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is computed lane by lane.",
        evidence: "Verifier.cpp, `Intrinsic::lrint`",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(&[Lrint, Llrint], takes_vector),
            when: Always,
            fix: Some(expand::expand),
        }],
    },
    Rule {
        id: "vector-lround",
        kind: Verifier,
        applies: loses(Feature::VectorRound),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is computed lane by lane.",
        evidence: "Verifier.cpp, `Intrinsic::lround`",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(&[Lround, Llround], takes_vector),
            when: Always,
            fix: Some(expand::expand),
        }],
    },
    Rule {
        id: "vector-frexp",
        kind: BackEnd,
        applies: loses(Feature::VectorFrexp),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is computed from the bits. Older back ends cannot split a vector operation that has two results.",
        evidence: "LegalizeVectorTypes.cpp, `ISD::FFREXP`",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(&[Frexp], takes_vector),
            when: Always,
            fix: Some(expand::expand),
        }],
    },
    Rule {
        id: "portable-predication",
        kind: BackEnd,
        applies: loses(Feature::PortablePredication),
        machines: Machines::Except(&[Arch::RiscV32, Arch::RiscV64, Arch::Ve]),
        treatment: Treatment::Rewritten,
        why: "It becomes the plain operation, or a masked access. Older releases expand only some of these for a \
              machine that has no vector length.",
        evidence: "ExpandVectorPredication.cpp",
        hooks: &[Hook::Call {
            callees: Callees::OverloadsWhere(is_predicated_on_fixed_vector),
            when: Named(callee),
            fix: Some(expand::expand),
        }],
    },
    Rule {
        id: "objectsize-of-any-pointee",
        kind: Verifier,
        applies: loses(Feature::SizesOfAnyPointee),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The pointer is cast to `i8*`. Older releases can spell only a pointer to a number in an intrinsic's \
              name.",
        evidence: "Intrinsics.cpp, `getMangledTypeStr`",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(&[Objectsize], takes_pointer_to_other_than_number),
            when: Always,
            fix: Some(|rewriter, site| {
                expand_with(rewriter, site, |rewriter, call| {
                    let mut arguments = call.arguments.clone();
                    arguments[0] = rewriter.pointing_to(arguments[0], TypeId::I8);
                    call_intrinsic(rewriter, Objectsize, call.ty, &arguments)
                })
            }),
        }],
    },
    Rule {
        id: "statepointless-results",
        kind: Verifier,
        applies: loses(Feature::StatepointlessResults),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes `undef`. An optimizer leaves it behind when it finds that the statepoint is never reached.",
        evidence: "Verifier.cpp, `Intrinsic::experimental_gc_result`",
        hooks: &[Hook::Call {
            callees: Callees::Intrinsics(&[ExperimentalGcResult, ExperimentalGcRelocate]),
            when: If(|_, site| site.arguments.first().is_some_and(|token| token.is_constant())),
            fix: Some(expand::expand),
        }],
    },
    Rule {
        id: "partial-elements",
        kind: Verifier,
        applies: loses(Feature::PartialElements),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a loop. Running such a call is undefined, but it may never be reached.",
        evidence: "Verifier.cpp, `memcpy_element_unordered_atomic`",
        hooks: &[Hook::Call {
            callees: Callees::Intrinsics(&[
                MemcpyElementUnorderedAtomic,
                MemmoveElementUnorderedAtomic,
                MemsetElementUnorderedAtomic,
            ]),
            when: If(has_partial_element),
            fix: Some(expand::expand),
        }],
    },
    Rule {
        id: "variable-inline-length",
        kind: Verifier,
        applies: loses(Feature::VariableInlineLength),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a loop of volatile accesses, which no optimizer turns back into a call.",
        evidence: "Intrinsics.td, `int_memcpy_inline`",
        hooks: &[Hook::Call {
            callees: Callees::Intrinsics(&[MemcpyInline, MemsetInline]),
            when: If(|_, site| matches!(*site.arguments, [_, _, length, _] if !length.is_constant())),
            fix: Some(expand::expand),
        }],
    },
    Rule {
        id: "prefetch-cache-type",
        kind: Verifier,
        applies: loses(Feature::AnyCacheType),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "A prefetch changes no behaviour.",
        evidence: "Verifier.cpp, `Intrinsic::prefetch`",
        hooks: &[Hook::Call {
            callees: Callees::Intrinsics(&[Prefetch]),
            when: If(|query, site| {
                !site.is_terminator && matches!(*site.arguments, [_, _, _, cache] if query.unsigned(cache) > Some(1))
            }),
            fix: Some(|_, _| Repair::Removed),
        }],
    },
    Rule {
        id: "ptrmask-width",
        kind: Verifier,
        applies: loses(Feature::AnyMaskWidth),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The pointer is moved back by the bits that the mask clears. Since LLVM 18 the mask has to be as wide as \
              the pointer's index.",
        evidence: "Verifier.cpp, `Intrinsic::ptrmask`",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(&[Ptrmask], has_mask_of_other_width),
            when: Always,
            fix: Some(expand::expand),
        }],
    },
    Rule {
        id: "vp-splice-offset",
        kind: Verifier,
        applies: loses(Feature::AnySpliceOffset),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It is computed lane by lane.",
        evidence: "Verifier.cpp, `Intrinsic::experimental_vp_splice`",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(&[ExperimentalVpSplice], |_, _| true),
            when: If(splices_outside_vector),
            fix: Some(expand::expand),
        }],
    },
    Rule {
        id: "area-offset-width",
        kind: Verifier,
        applies: loses(Feature::AnyAreaOffsetWidth),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The offset is taken at the width of a stack address, and then resized.",
        evidence: "Verifier.cpp, `Intrinsic::get_dynamic_area_offset`",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(&[GetDynamicAreaOffset], |query, function| {
                function.result != stack_address_type(query)
            }),
            when: Always,
            fix: Some(resize_area_offset),
        }],
    },
];

pub(super) fn callee(query: &Query, site: &CallSite) -> Option<Subject> {
    Some(site.subject(query))
}

/// Few intrinsics can be expanded for a scalable vector, and a back end that has those vectors may well select it.
fn takes_scalable_vector(query: &Query, function: &FunctionType) -> bool {
    function.parameters.iter().any(|&ty| query.types().is_scalable(ty))
}

fn is_incomplete(query: &Query, intrinsic: Intrinsic, function: &FunctionType) -> bool {
    intrinsic.completed_in().is_some_and(|since| query.conversion.loses_what_came_in(since))
        && !takes_scalable_vector(query, function)
}

fn late_row(query: &Query, intrinsic: Intrinsic, function: &FunctionType) -> Option<&'static LateIntrinsic> {
    let conversion = query.conversion;
    let is_listed = |overloads: &[&str]| {
        spelled_overloads(query.module, intrinsic, function)
            .is_some_and(|own| overloads.iter().any(|&listed| own == listed))
    };
    LATE_INTRINSICS.iter().find(|row| {
        row.intrinsics.contains(&intrinsic)
            && row.machines.contains(&conversion.triple.arch())
            && conversion.loses_what_came_in(row.since)
            && (row.overloads.is_empty() || is_listed(row.overloads))
    })
}

fn substitute_or_expand(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    let function = rewriter.types().signature(site.callee.signature);
    match site.callee.intrinsic.and_then(|own| late_row(&rewriter.query(), own, function)?.instead) {
        Some(instead) => {
            expand_with(rewriter, site, |rewriter, call| call_intrinsic(rewriter, instead, call.ty, &call.arguments))
        }
        None => expand::expand(rewriter, site),
    }
}

fn is_experimental_reduction(query: &Query, intrinsic: Intrinsic, function: &FunctionType) -> bool {
    let conversion = query.conversion;
    let older = intrinsic.spelling_in(conversion.release).filter(|&older| older != intrinsic);
    older.is_some()
        && Reduction::of(intrinsic).is_some()
        && intrinsic.is_in(conversion.source)
        && !takes_scalable_vector(query, function)
}

fn calls_library(intrinsic: Intrinsic) -> bool {
    match intrinsic.id() {
        Some(Fabs | Copysign) => false,
        Some(Minnum | Maxnum | Roundeven | Sincos) => true,
        _ => LIBRARY_FUNCTIONS.contains(&intrinsic),
    }
}

fn first_float(query: &Query, function: &FunctionType) -> Option<FloatKind> {
    query.types().float_kind(*function.parameters.first()?)
}

fn takes_vector(query: &Query, function: &FunctionType) -> bool {
    function.parameters.first().is_some_and(|&ty| query.types().is_vector(ty))
}

fn multiplies_in_library(query: &Query, intrinsic: Intrinsic, function: &FunctionType) -> bool {
    let triple = query.conversion.triple;
    let was_early = triple.is_x86() || matches!(triple.arch(), Arch::Arm | Arch::Unknown);
    let feature = match intrinsic.id() {
        Some(SmulWithOverflow | SmulFixSat) if was_early => Feature::InlineOverflowProducts,
        Some(SmulWithOverflow | SmulFixSat) => Feature::InlineOverflowProductsEverywhere,
        Some(UmulWithOverflow | UmulFixSat) => Feature::InlineUnsignedOverflowProducts,
        _ => return false,
    };
    query.conversion.loses(feature) && is_wider_than_a_register(query, function)
}

fn is_wider_than_a_register(query: &Query, function: &FunctionType) -> bool {
    function.parameters.first().and_then(|&ty| query.types().int_bits(ty))
        > Some(query.conversion.source_layout.pointer_bits(0))
}

fn is_predicated_on_fixed_vector(query: &Query, intrinsic: Intrinsic, function: &FunctionType) -> bool {
    let is_fixed = |&ty: &TypeId| query.types().is_vector(ty) && !query.types().is_scalable(ty);
    predicated::operation_name(intrinsic).is_some()
        && function.parameters.iter().chain([&function.result]).any(is_fixed)
}

fn takes_pointer_to_other_than_number(query: &Query, function: &FunctionType) -> bool {
    let pointee = function.parameters.first().and_then(|&ty| query.types().pointee(ty));
    pointee.is_some_and(|pointee| query.types().plain_bits(pointee).is_none())
}

fn has_partial_element(query: &Query, site: &CallSite) -> bool {
    let [_, _, length, size] = *site.arguments else { return false };
    query.unsigned(length).zip(query.unsigned(size)).is_some_and(|(length, size)| !length.is_multiple_of(size))
}

fn has_mask_of_other_width(query: &Query, function: &FunctionType) -> bool {
    let [pointer, mask] = *function.parameters else { return false };
    query.types().int_bits(mask)
        != query.types().address_space(pointer).map(|own| query.conversion.source_layout.index_bits(own))
}

fn splices_outside_vector(query: &Query, site: &CallSite) -> bool {
    let [_, _, offset, ..] = *site.arguments else { return false };
    let lanes = query.types().shape(site.ty).map_or(0, |(lanes, _)| i64::from(lanes));
    query.signed(offset).is_none_or(|offset| !(-lanes..lanes).contains(&offset))
}

fn stack_address_type(query: &Query) -> TypeId {
    let layout = &query.conversion.source_layout;
    query.types().int(layout.pointer_bits(layout.alloca_address_space))
}

fn resize_area_offset(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    let address = stack_address_type(&rewriter.query());
    expand_with(rewriter, site, |rewriter, call| {
        let offset =
            call_intrinsic(rewriter, call.intrinsic, address, &[]).filter(|_| !rewriter.types().is_vector(call.ty))?;
        Some(rewriter.resize(Cast::SExt, offset, call.ty))
    })
}
