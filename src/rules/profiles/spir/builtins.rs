//! Intrinsics as OpenCL's built-in functions. SPIR allows only `llvm.memcpy`.

use super::super::plain_intrinsic;
use super::{is_spir, mangling};
use crate::driver::prelude::*;
use crate::version;
use crate::version::IntrinsicId::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "spir-hints",
        kind: Verifier,
        applies: other("an intrinsic that only informs the optimizer").only_if(is_spir),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The call goes, since SPIR allows no such intrinsic.",
        evidence: "docs/spir.md",
        hooks: &[Hook::Call {
            callees: Callees::Intrinsics(&[LifetimeStart, LifetimeEnd, Assume, Donothing, Sideeffect]),
            when: Named(|query, site| plain_intrinsic(query, site).map(Subject::Intrinsic)),
            fix: Some(|_, _| Repair::Removed),
        }],
    },
    Rule {
        id: "spir-builtins",
        kind: Verifier,
        applies: other("an intrinsic that OpenCL has a built-in function for").only_if(is_spir),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a call to that function.",
        evidence: "docs/spir.md",
        hooks: &[Hook::Call {
            callees: Callees::IntrinsicsWhere(|_, callee| callee.intrinsic.and_then(builtin_of).is_some()),
            when: Named(|query, site| plain_intrinsic(query, site).map(Subject::Intrinsic)),
            fix: Some(|rewriter, site| call_builtin(rewriter, site).into()),
        }],
    },
    Rule {
        id: "spir-builtin-convention",
        kind: Meaning,
        applies: other("the convention of a built-in function").only_if(is_spir),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "The functions that were declared for intrinsics get `spir_func`, as their calls have.",
        evidence: "docs/spir.md",
        hooks: &[Hook::Pass { stage: Stage::Output, run: set_conventions }],
    },
];

/// The built-in function that does what an intrinsic does, and whether it takes signed integers.
fn builtin_of(intrinsic: Intrinsic) -> Option<(&'static str, bool)> {
    Some(match intrinsic.id()? {
        Acos | Asin | Atan | Atan2 | Ceil | Copysign | Cos | Cosh | Exp | Exp10 | Exp2 | Fabs | Floor | Fma | Ldexp
        | Log | Log10 | Log2 | Pow | Rint | Round | Sin | Sinh | Sqrt | Tan | Tanh | Trunc => {
            (intrinsic.short_name(), true)
        }
        Maxnum => ("fmax", true),
        Minnum => ("fmin", true),
        Nearbyint | Roundeven => ("rint", true),
        Powi => ("pown", true),
        Ctpop => ("popcount", false),
        Ctlz => ("clz", false),
        SaddSat => ("add_sat", true),
        UaddSat => ("add_sat", false),
        SsubSat => ("sub_sat", true),
        UsubSat => ("sub_sat", false),
        _ => return None,
    })
}

fn call_builtin(rewriter: &mut Rewriter, site: &CallSite) -> Option<Value> {
    let intrinsic = site.callee.intrinsic?;
    let (name, is_signed) = builtin_of(intrinsic)?;
    match (intrinsic.id()?, site.arguments.as_slice()) {
        (Ctlz, &[value, ..]) => call(rewriter, name, site.ty, &[value], is_signed),
        (Powi, &[base, power]) => {
            let power = rewriter.splat(power, site.ty);
            call(rewriter, name, site.ty, &[base, power], is_signed)
        }
        (_, arguments) => call(rewriter, name, site.ty, arguments, is_signed),
    }
}

fn convention() -> u16 {
    version::convention_named("spir_func").unwrap_or_default()
}

/// `None` if OpenCL has no such types.
pub(super) fn call(
    rewriter: &mut Rewriter,
    name: &str,
    ty: TypeId,
    arguments: &[Value],
    is_signed: bool,
) -> Option<Value> {
    let signature = rewriter.signature_for(ty, arguments);
    let symbol =
        mangling::builtin(rewriter.types(), name, &rewriter.types().signature(signature).parameters, is_signed)?;
    let attributes = rewriter.module.attributes.of_function(&[Attr::Nounwind, Attr::Readnone]);
    let callee = rewriter.declare_function(&symbol, signature, attributes);
    Some(rewriter.call_with(
        callee,
        Call { convention: convention(), ..Call::plain(signature, arguments.len()) },
        arguments,
    ))
}

fn set_conventions(rewriter: &mut HeaderRewriter) {
    let is_new = |global: &Global| global.is_declaration() && global.convention == 0 && global.name.starts_with(b"_Z");
    for id in rewriter.select_globals(|global| global.is_function() && is_new(global)) {
        rewriter[id].convention = convention();
        rewriter.log.note();
    }
}
