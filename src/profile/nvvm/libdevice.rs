//! Math that libNVVM has no instruction for, as calls into the toolkit's libdevice.

use super::Nvvm;
use crate::ir::*;
use crate::legalize::{Goal, Subject};
use crate::profile::rewriter::{Rewriter, Site, intrinsic_of};
use crate::version::{Attr, Intrinsic};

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

/// The intrinsics of that list that libNVVM compiles by itself, and those that it has from CUDA 11.2 on.
const NATIVE: [&str; 2] = ["fabs", "sqrt"];
const LATER_NATIVE: [&str; 9] =
    ["ceil", "copysign", "floor", "maxnum", "minnum", "nearbyint", "rint", "round", "trunc"];

/// The other generic intrinsics that every libNVVM compiles. A name that ends in a dot stands for its family.
const COMPILED: &str = "bswap ctlz cttz ctpop fma fmuladd sadd.with. uadd.with. ssub.with. usub.with. smul.with. \
                        umul.with. memcpy memmove memset lifetime. invariant.start invariant.end dbg. expect trap \
                        debugtrap convert.from. convert.to. donothing objectsize annotation ptr.annotation \
                        var.annotation va_start va_end va_copy stacksave stackrestore";

/// What the LLVM 7 dialect adds to those.
const LATER_COMPILED: &str = "assume bitreverse fshl fshr sideeffect readcyclecounter";

impl Nvvm {
    /// Whether libNVVM turns a call to an intrinsic into code.
    pub(super) fn compiles(&self, symbol: &str, goal: &Goal) -> bool {
        if let Some(name) = symbol.strip_prefix("llvm.nvvm.") {
            return self.has_intrinsic(name, symbol, goal);
        }
        let Some(name) = intrinsic_of(symbol.as_bytes()).map(Intrinsic::short_name) else { return false };
        let covers = |entry: &str| entry == name || (entry.ends_with('.') && name.starts_with(entry));
        let is_among = |list: &str| list.split_whitespace().any(covers);
        if operands_of(c_name(name)).is_some() {
            self.is_native(name)
        } else if goal.typed_pointers {
            is_among(COMPILED) || (!self.has_old_back_end() && is_among(LATER_COMPILED))
        } else {
            // Blackwell's compiler is a recent LLVM, and says so when it cannot compile one of its own intrinsics.
            !Intrinsic::is_target_symbol(symbol.as_bytes())
        }
    }

    fn is_native(&self, name: &str) -> bool {
        NATIVE.contains(&name) || (!self.has_old_back_end() && LATER_NATIVE.contains(&name))
    }

    /// Lowers a call to a generic intrinsic or to the C library, if libNVVM would not resolve it.
    pub(super) fn library_call(&self, rewriter: &mut Rewriter, site: &Site) -> Option<Value> {
        match (site.name(), &*site.arguments) {
            ("", _) => {
                let name = if site.ty == TypeId::FLOAT { site.symbol.strip_suffix('f')? } else { site.symbol };
                matches!(site.ty, TypeId::FLOAT | TypeId::DOUBLE)
                    .then(|| call(rewriter, name, site.ty, &site.arguments))?
            }
            ("assume" | "sideeffect", _) if self.has_old_back_end() && site.ty == TypeId::VOID => Some(Value::NONE),
            ("bitreverse", &[value]) if self.has_old_back_end() => match site.ty {
                TypeId::I32 => rewriter.ptx("brev.b32 $0, $1;", site.ty, &[value], false),
                TypeId::I64 => rewriter.ptx("brev.b64 $0, $1;", site.ty, &[value], false),
                _ => rewriter.reverse_units(value, 1),
            },
            ("canonicalize", &[value]) if rewriter.goal.typed_pointers || self.version < (13, 5) => {
                rewriter.per_lane(site.ty, &[value], |rewriter, lane| match rewriter.type_of(lane[0]) {
                    TypeId::FLOAT => rewriter.ptx("mul.rn.f32 $0, $1, 0f3F800000;", TypeId::FLOAT, lane, false),
                    TypeId::DOUBLE => {
                        rewriter.ptx("mul.rn.f64 $0, $1, 0d3FF0000000000000;", TypeId::DOUBLE, lane, false)
                    }
                    _ => None,
                })
            }
            (name @ ("lrint" | "llrint" | "lround" | "llround"), &[value]) => {
                let float = rewriter.type_of(value);
                let rounded = call(rewriter, name.trim_start_matches('l'), float, &[value])?;
                Some(rewriter.cast(Cast::FpToSi, rounded, site.ty))
            }
            ("sincos", &[angle]) => {
                let float = rewriter.type_of(angle);
                let both = [call(rewriter, "sin", float, &[angle])?, call(rewriter, "cos", float, &[angle])?];
                Some(rewriter.assemble(site.ty, &both))
            }
            (name, _) if self.is_native(name) => None,
            (name, _) => call(rewriter, c_name(name), site.ty, &site.arguments),
        }
    }
}

/// The back end's own `frem` divides and multiplies back, which is far from exact for a large quotient.
pub fn remainder(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let (ty, operands) = (rewriter.body[id].ty, rewriter.body.operands(id).to_vec());
    let result = call(rewriter, "fmod", ty, &operands)?;
    rewriter.log.rewritten(Subject::other("`frem`"));
    Some(result)
}

fn c_name(intrinsic: &str) -> &str {
    match intrinsic {
        "maxnum" => "fmax",
        "minnum" => "fmin",
        "roundeven" => "rint",
        same => same,
    }
}

fn operands_of(name: &str) -> Option<&'static str> {
    FUNCTIONS.iter().find(|(_, names)| names.split_whitespace().any(|own| own == name)).map(|&(operands, _)| operands)
}

fn call(rewriter: &mut Rewriter, name: &str, ty: TypeId, arguments: &[Value]) -> Option<Value> {
    let (types, operands) = (rewriter.types(), operands_of(name)?);
    let scalar = types.scalar(ty);
    let (suffix, computed) = match types.float_kind(ty)? {
        FloatKind::Half | FloatKind::BFloat | FloatKind::Single => ("f", TypeId::FLOAT),
        FloatKind::Double => ("", TypeId::DOUBLE),
        _ => return None,
    };
    let expected = operands.bytes().map(|operand| if operand == b'f' { scalar } else { TypeId::I32 });
    if !arguments.iter().map(|&argument| types.scalar(rewriter.type_of(argument))).eq(expected) {
        return None;
    }
    rewriter.per_lane(ty, arguments, |rewriter, lanes| {
        let widen = |&lane: &Value| {
            if rewriter.type_of(lane) == scalar { rewriter.cast(Cast::FpExt, lane, computed) } else { lane }
        };
        let lanes: Vec<_> = lanes.iter().map(widen).collect();
        let result = rewriter.call_named(&format!("__nv_{name}{suffix}"), computed, &lanes, &[Attr::Nounwind]);
        Some(rewriter.cast(Cast::FpTrunc, result, scalar))
    })
}
