//! NVVM's intrinsics, as the inline PTX that they stand for.

use super::{NVPTX, is_nvvm};
use crate::driver::prelude::*;
use crate::expand::ptx::{Effects, emit_form, form_of, ptx};
use crate::expand::{call_declared, expand_with};
use crate::target::Quirk;
use crate::version::IntrinsicId::*;
use crate::version::PtxForm;

/// These go before the rules that would keep a call as it is.
pub static FIRST: &[Rule] = &[
    Rule {
        id: "nvvm-inline-ptx",
        kind: BackEnd,
        applies: other("an NVVM intrinsic that not every libNVVM has").only_if(is_nvvm),
        machines: NVPTX,
        treatment: Treatment::Rewritten,
        why: "It becomes the inline PTX that LLVM's own back end emits for it. libNVVM lacks most intrinsics that came \
              after LLVM 3.8, and has some with another type or meaning: its `wmma` is not `.aligned`, and its reads of \
              a clock merge. One that the toolkit's ptxas or the architecture lacks is refused.",
        evidence: "versions/ptx/intrinsics.txt",
        hooks: &[Hook::Call {
            callees: Callees::OverloadsWhere(|_, own, _| has_forms(own)),
            when: Named(spelled_callee),
            fix: Some(for_toolkit),
        }],
    },
    Rule {
        id: "nvvm-cached-loads",
        kind: BackEnd,
        applies: other("a load through the read-only or the uniform cache").only_if(is_nvvm),
        machines: NVPTX,
        treatment: Treatment::Rewritten,
        why: "Where libNVVM lacks the intrinsic, it becomes a plain load.",
        evidence: "AutoUpgrade.cpp, `ldg.global`",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(CACHED_LOADS, |query, _| {
                query.conversion.target.has_quirk(Quirk::OldBackEnd)
                    || !Intrinsic::from(NvvmLdgGlobalI).is_in(query.conversion.release)
            }),
            when: Always,
            fix: Some(load_plainly),
        }],
    },
    Rule {
        id: "nvptx-clocks",
        kind: Meaning,
        applies: loses(Feature::NvptxVolatileClocks),
        machines: NVPTX,
        treatment: Treatment::Rewritten,
        why: "It becomes inline PTX. Older releases declare that the intrinsic reads no memory, so two reads merge and a \
              timed wait never ends.",
        evidence: "IntrinsicsNVVM.td, `PTXReadNCSRegIntrinsic_r64`",
        hooks: &[Hook::Call {
            callees: Callees::OverloadsWhere(|_, own, _| is_counter(own)),
            when: Named(spelled_callee),
            fix: Some(as_ptx),
        }],
    },
    Rule {
        id: "nvptx-counters",
        kind: Meaning,
        applies: about(Feature::NvptxCounters)
            .called("`llvm.readcyclecounter` or `llvm.readsteadycounter`")
            .only_if(|conversion| is_nvvm(conversion) || conversion.loses(Feature::NvptxCounters)),
        machines: NVPTX,
        treatment: Treatment::Rewritten,
        why: "They become reads of `%clock64` and `%globaltimer`. Older back ends give zero.",
        evidence: "NVPTXIntrinsics.td, `readcyclecounter`",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(&[Readcyclecounter, Readsteadycounter], |_, _| true),
            when: Always,
            fix: Some(read_counter),
        }],
    },
];

/// This goes after the rules that find an intrinsic under an older name.
pub static LAST: &[Rule] = &[Rule {
    id: "nvptx-inline-ptx",
    kind: BackEnd,
    applies: other("an NVVM intrinsic that the target lacks").only_if(|conversion| !is_nvvm(conversion)),
    machines: NVPTX,
    treatment: Treatment::Rewritten,
    why: "It becomes the inline PTX that a later back end emits for it. ptxas then needs a version of PTX that has the \
          instruction.",
    evidence: "versions/ptx/intrinsics.txt",
    hooks: &[Hook::Call {
        callees: Callees::IntrinsicsWhere(|query, callee| {
            callee.is_withdrawn(query) && callee.intrinsic.is_some_and(has_forms)
        }),
        when: Named(spelled_callee),
        fix: Some(as_ptx),
    }],
}];

const CACHED_LOADS: &[IntrinsicId] =
    &[NvvmLdgGlobalF, NvvmLdgGlobalI, NvvmLdgGlobalP, NvvmLduGlobalF, NvvmLduGlobalI, NvvmLduGlobalP];

fn has_forms(intrinsic: Intrinsic) -> bool {
    intrinsic.ptx_forms().next().is_some()
}

fn is_counter(intrinsic: Intrinsic) -> bool {
    intrinsic.name().starts_with("llvm.nvvm.read.") && intrinsic.ptx_forms().any(|form| !form.is_pure)
}

fn spelled_callee(_: &Query, site: &CallSite) -> Option<Subject> {
    site.callee.intrinsic.map(Subject::Intrinsic)
}

/// With the type of its result. Up to LLVM 14, `match` of 64 bits declared its mask of lanes as wide as its value.
fn find_form(rewriter: &Rewriter, site: &CallSite) -> Option<(PtxForm, TypeId)> {
    let intrinsic = site.callee.intrinsic.filter(|_| !site.is_terminator && site.is_well_formed(&rewriter.query()))?;
    let ty = match intrinsic.id() {
        Some(NvvmMatchAnySyncI64) => TypeId::I32,
        Some(NvvmMatchAllSyncI64p) => rewriter.types().tuple(&[TypeId::I32, TypeId::I1]),
        _ => site.ty,
    };
    let is_well_typed =
        ty == site.ty || intrinsic.ever_had_type(rewriter.module, rewriter.types().signature(site.callee.signature));
    Some((form_of(rewriter.scope(), intrinsic, ty, &site.arguments).filter(|_| is_well_typed)?, ty))
}

fn as_ptx(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    let result = find_form(rewriter, site).and_then(|(form, ty)| emit_form(rewriter, form, ty, &site.arguments));
    Repair::from(result.map(|result| match site.ty {
        ty if ty == TypeId::VOID || ty == rewriter.type_of(result) => result,
        TypeId::I64 => rewriter.cast(Cast::ZExt, result, TypeId::I64),
        pair => {
            let lanes = rewriter.extract(result, 0);
            let members = [rewriter.cast(Cast::ZExt, lanes, TypeId::I64), rewriter.extract(result, 1)];
            rewriter.assemble(pair, &members)
        }
    }))
}

fn for_toolkit(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    let target = &rewriter.conversion.target;
    let Some(((form, _), intrinsic)) = find_form(rewriter, site).zip(site.callee.intrinsic) else {
        return Repair::Declined;
    };
    let (major, minor) = form.toolkit;
    if target.version() < form.toolkit {
        rewriter.log.refuse(Subject::other(format!("`{}`, which needs CUDA {major}.{minor},", intrinsic.name())));
    } else if target.capability.is_some_and(|capability| capability < form.capability) {
        rewriter.log.refuse(Subject::other(format!("`{}`, which needs sm_{},", intrinsic.name(), form.capability)));
    }
    // The optimizer knows more about this intrinsic than about assembly.
    let is_first_barrier = site.callee.is_among(&[NvvmBarrierCtaSyncAlignedAll])
        && rewriter.scope().unsigned(site.arguments[0]) == Some(0);
    if is_first_barrier && Intrinsic::from(NvvmBarrier0).is_in(rewriter.conversion.release) {
        return Repair::Replaced(call_declared(rewriter, NvvmBarrier0.name(), TypeId::VOID, &[], &[]));
    }
    as_ptx(rewriter, site)
}

fn load_plainly(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    expand_with(rewriter, site, |rewriter, call| {
        let &[address, align] = call.arguments.as_slice() else { return None };
        let align = Align::of_bytes(rewriter.scope().unsigned(align)?);
        Some(rewriter.load(call.ty, address, Access::aligned(align)))
    })
}

fn read_counter(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    expand_with(rewriter, site, |rewriter, call| {
        let register = if call.intrinsic == Readcyclecounter { "clock64" } else { "globaltimer" };
        ptx(rewriter, &format!("mov.u64 $0, %{register};"), TypeId::I64, &[], Effects::Any)
    })
}
