//! Intrinsics as OpenCL's built-in functions. SPIR allows only `llvm.memcpy`.

use super::super::plain_intrinsic;
use super::{is_spir, mangling};
use crate::driver::prelude::*;
use crate::expand::per_lane;
use crate::passes::odd_integers;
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
        applies: other("the convention of a function").only_if(is_spir),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "Each function of the C convention gets `spir_func`, and so do its calls. A call with another convention \
              than its callee's is undefined.",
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
    if let Some(wide) = odd_integers::widened(rewriter.types(), ty) {
        return call_widened(rewriter, name, [ty, wide], arguments, is_signed);
    }
    if rewriter.types().shape(ty).is_some_and(|(lanes, _)| !matches!(lanes, 2 | 3 | 4 | 8 | 16)) {
        let scalar = rewriter.types().scalar(ty);
        return per_lane(rewriter, ty, arguments, |rewriter, lanes| call(rewriter, name, scalar, lanes, is_signed));
    }
    let signature = rewriter.signature_for(ty, arguments);
    let symbol =
        mangling::builtin(rewriter.types(), name, &rewriter.types().signature(signature).parameters, is_signed)?;
    let attributes = rewriter.module.attributes.of_function(&[Attr::Nounwind, Attr::Readnone]);
    let callee = rewriter.declare_function(&symbol, signature, attributes);
    Some(rewriter.call(callee, signature, arguments))
}

/// A function on an odd integer, by way of the next type that OpenCL has.
fn call_widened(
    rewriter: &mut Rewriter,
    name: &str,
    [odd, wide]: [TypeId; 2],
    arguments: &[Value],
    is_signed: bool,
) -> Option<Value> {
    let excess = i64::from(rewriter.types().int_bits(wide)? - rewriter.types().int_bits(odd)?);
    let mut arguments: Vec<_> = arguments.iter().map(|&argument| rewriter.cast(Cast::ZExt, argument, wide)).collect();
    let result = match name {
        "popcount" => call(rewriter, name, wide, &arguments, is_signed)?,
        "clz" => {
            let zeros = call(rewriter, name, wide, &arguments, is_signed)?;
            rewriter.binary_with(Binary::Sub, zeros, excess)
        }
        // At the top of the wider type, they saturate where they would have.
        "add_sat" | "sub_sat" => {
            for argument in &mut arguments {
                *argument = rewriter.binary_with(Binary::Shl, *argument, excess);
            }
            let raised = call(rewriter, name, wide, &arguments, is_signed)?;
            rewriter.binary_with(Binary::LShr, raised, excess)
        }
        _ => return None,
    };
    Some(rewriter.cast(Cast::Trunc, result, odd))
}

fn set_conventions(rewriter: &mut HeaderRewriter) {
    for id in rewriter.select_globals(|global| global.is_function() && !global.is_intrinsic() && global.convention == 0)
    {
        rewriter[id].convention = convention();
        rewriter.log.note();
    }
    rewriter.rewrite_bodies(|rewriter| {
        let Editor { module, body, .. } = &mut rewriter.editor;
        body.edit_insts(|body, id| {
            let callee = body.call(id).and_then(|(_, parts)| module.scope_of(body).global_behind(parts.callee));
            if let (Op::Call(call @ Call { convention: 0, .. }), Some(callee)) = (&mut body[id].op, callee) {
                call.convention = module[callee].convention;
            }
        });
    });
}
