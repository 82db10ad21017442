//! Math that libNVVM has no instruction for, as calls into the toolkit's libdevice.

use super::super::plain_intrinsic;
use super::{has_old_back_end, is_nvvm};
use crate::driver::prelude::*;
use crate::expand::{call_declared, per_lane};
use crate::version::IntrinsicId::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "nvvm-libdevice",
        kind: BackEnd,
        applies: other("a mathematical function that libNVVM has no instruction for").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a call to libdevice's function, lane by lane. libNVVM would leave it in the PTX as a call to \
              nothing.",
        evidence: "docs/nvvm.md",
        hooks: &[
            Hook::Call {
                callees: Callees::IntrinsicsWhere(|query, callee| {
                    callee.intrinsic.is_some_and(|own| needs_libdevice(query.conversion, own))
                }),
                when: Named(|query, site| plain_intrinsic(query, site).map(Subject::Intrinsic)),
                fix: Some(|rewriter, site| call_for_intrinsic(rewriter, site).into()),
            },
            Hook::Call {
                callees: Callees::DeclarationsWhere(|query, callee| library_name(query, callee).is_some()),
                when: Once(|query, site| !site.is_terminator && site.is_well_formed(query)),
                fix: Some(call_for_library),
            },
        ],
    },
    Rule {
        id: "nvvm-frem",
        kind: BackEnd,
        applies: other("`frem`").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes libdevice's `fmod`. The back end's own divides and multiplies back, which is far from exact \
              for a large quotient.",
        evidence: "NVPTXInstrInfo.td, `frem`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Binary(Binary::FRem)],
            when: Always,
            fix: Some(|rewriter, id| call(rewriter, "fmod", rewriter.body[id].ty, &rewriter.operands_of(id)).into()),
        }],
    },
];

/// libdevice's functions, by their C names for `double`, each with its operands: `f` a float and `i` an `i32`.
const FUNCTIONS: [(&str, &str); 3] = [
    (
        "f",
        "acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp10 exp2 expm1 fabs floor lgamma log log10 \
         log1p log2 logb nearbyint rint round sin sinh sqrt tan tanh tgamma trunc",
    ),
    ("ff", "atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder"),
    ("fi", "ldexp powi scalbn"),
];

fn c_name(intrinsic: Intrinsic) -> &'static str {
    match intrinsic.id() {
        Some(Maxnum) => "fmax",
        Some(Minnum) => "fmin",
        Some(Roundeven) => "rint",
        _ => intrinsic.short_name(),
    }
}

fn operands_of(name: &str) -> Option<&'static str> {
    FUNCTIONS.iter().find(|(_, names)| names.split_whitespace().any(|own| own == name)).map(|&(operands, _)| operands)
}

pub(super) fn has_function(intrinsic: Intrinsic) -> bool {
    intrinsic.id().is_some() && operands_of(c_name(intrinsic)).is_some()
}

/// Whether libNVVM compiles an intrinsic by itself, though libdevice has a function for it.
pub(super) fn is_native(conversion: &Conversion, intrinsic: Intrinsic) -> bool {
    match intrinsic.id() {
        Some(Fabs | Sqrt) => true,
        Some(Ceil | Copysign | Floor | Maxnum | Minnum | Nearbyint | Rint | Round | Trunc) => {
            !has_old_back_end(conversion)
        }
        _ => false,
    }
}

fn needs_libdevice(conversion: &Conversion, intrinsic: Intrinsic) -> bool {
    matches!(intrinsic.id(), Some(Lrint | Llrint | Lround | Llround | Sincos))
        || has_function(intrinsic) && !is_native(conversion, intrinsic)
}

fn call_for_intrinsic(rewriter: &mut Rewriter, site: &CallSite) -> Option<Value> {
    let intrinsic = site.callee.intrinsic?;
    let float = rewriter.type_of(*site.arguments.first()?);
    match intrinsic.id()? {
        id @ (Lrint | Llrint | Lround | Llround) => {
            let rounded =
                call(rewriter, if matches!(id, Lrint | Llrint) { "rint" } else { "round" }, float, &site.arguments)?;
            Some(rewriter.cast(Cast::FpToSi, rounded, site.ty))
        }
        Sincos => {
            let both = [call(rewriter, "sin", float, &site.arguments)?, call(rewriter, "cos", float, &site.arguments)?];
            Some(rewriter.assemble(site.ty, &both))
        }
        _ => call(rewriter, c_name(intrinsic), site.ty, &site.arguments),
    }
}

/// The name for `double`, if a declaration is of a function of the C library that libdevice has.
fn library_name<'a>(query: &Query<'a>, callee: Callee) -> Option<&'a str> {
    let symbol = str::from_utf8(&query.module[callee.global?].name).ok()?;
    let function = query.types().signature(callee.signature);
    let name = match function.result {
        TypeId::FLOAT => symbol.strip_suffix('f')?,
        TypeId::DOUBLE => symbol,
        _ => return None,
    };
    takes(operands_of(name)?, function.result, function.parameters.iter().copied()).then_some(name)
}

fn call_for_library(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    let query = rewriter.query();
    let Some(name) = library_name(&query, site.callee).map(String::from) else { return Repair::Declined };
    rewriter.log.about(site.subject(&query));
    call(rewriter, &name, site.ty, &site.arguments).into()
}

fn takes(operands: &str, float: TypeId, actual: impl Iterator<Item = TypeId>) -> bool {
    actual.eq(operands.bytes().map(|operand| if operand == b'f' { float } else { TypeId::I32 }))
}

fn call(rewriter: &mut Rewriter, name: &str, ty: TypeId, arguments: &[Value]) -> Option<Value> {
    let types = rewriter.types();
    let scalar = types.scalar(ty);
    let (suffix, computed) = match types.float_kind(ty)? {
        FloatKind::Half | FloatKind::BFloat | FloatKind::Single => ("f", TypeId::FLOAT),
        FloatKind::Double => ("", TypeId::DOUBLE),
        _ => return None,
    };
    if !takes(operands_of(name)?, scalar, arguments.iter().map(|&argument| types.scalar(rewriter.type_of(argument)))) {
        return None;
    }
    per_lane(rewriter, ty, arguments, |rewriter, lanes| {
        let widen = |&lane: &Value| {
            if rewriter.type_of(lane) == scalar { rewriter.cast(Cast::FpExt, lane, computed) } else { lane }
        };
        let lanes: Vec<_> = lanes.iter().map(widen).collect();
        let result = call_declared(rewriter, &format!("__nv_{name}{suffix}"), computed, &lanes, &[Attr::Nounwind]);
        Some(rewriter.cast(Cast::FpTrunc, result, scalar))
    })
}
