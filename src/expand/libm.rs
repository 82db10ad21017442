//! Intrinsics that a back end would turn into calls to the C library, turned into those calls.

use super::{IntrinsicCall, call_intrinsic, call_library, per_lane};
use crate::driver::prelude::*;
use crate::version::tables::{C89_FUNCTIONS, LIBRARY_FUNCTIONS};

pub fn expand(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let name = call.intrinsic.short_name();
    if call.intrinsic == IntrinsicId::Sincospi && !rewriter.conversion.triple.is_gpu() {
        // C23 has each half, and few libraries have the pair.
        let part = rewriter.type_of(call.arguments[0]);
        let parts = [
            each_lane_by_library(rewriter, "sinpi", part, call)?,
            each_lane_by_library(rewriter, "cospi", part, call)?,
        ];
        return Some(rewriter.assemble(call.ty, &parts));
    }
    if let Some(name) = name.strip_prefix("experimental.constrained.") {
        return constrained_function(rewriter, name, call);
    }
    if !LIBRARY_FUNCTIONS.contains(&call.intrinsic) {
        return None;
    }
    if rewriter.conversion.triple.is_gpu() || rewriter.types().is_scalable(call.ty) {
        return without_library(rewriter, call);
    }
    if call.intrinsic == IntrinsicId::Frexp {
        return library_frexp(rewriter, call);
    }
    each_lane_by_library(rewriter, name, call.ty, call)
}

/// The library heeds the rounding mode and raises exceptions, if no optimizer folds or moves the call.
fn constrained_function(rewriter: &mut Rewriter, name: &str, call: &IntrinsicCall) -> Option<Value> {
    let arguments = call.arguments.iter().copied().filter(|argument| !argument.is_node()).collect();
    let call = IntrinsicCall { arguments, ..call.clone() };
    let start = rewriter.body.order().len();
    // The casts to and from a wider type would have to be constrained too.
    let float = rewriter.types().scalar(rewriter.type_of(*call.arguments.first()?));
    let has_variant = variant(rewriter, name, float).is_some_and(|(_, ty)| ty == float);
    let is_in_library = LIBRARY_FUNCTIONS.iter().any(|own| own.short_name() == name);
    // LLVM 23's table has any type for these, where it means one float and one integer.
    let is_ill_typed = (name.ends_with("lrint") || name.ends_with("lround"))
        && (float != rewriter.type_of(call.arguments[0]) || !matches!(rewriter.types()[call.ty], Type::Int(_)));
    if !is_in_library || !has_variant || is_ill_typed || rewriter.conversion.triple.is_gpu() {
        return None;
    }
    let result = each_lane_by_library(rewriter, name, call.ty, &call)?;
    let strict = rewriter.module.attributes.of_function(&[Attr::Strictfp]);
    for position in start..rewriter.body.order().len() {
        let id = rewriter.body.order()[position];
        if let Op::Call(emitted) = &mut rewriter.body[id].op {
            emitted.attributes = strict;
        }
    }
    Some(result)
}

fn each_lane_by_library(rewriter: &mut Rewriter, name: &str, ty: TypeId, call: &IntrinsicCall) -> Option<Value> {
    let scalar = rewriter.types().scalar(ty);
    per_lane(rewriter, ty, &call.arguments, |rewriter, arguments| library_call(rewriter, name, scalar, arguments))
}

/// The C function for a float type, and the type that it takes.
fn variant(rewriter: &Rewriter, name: &str, ty: TypeId) -> Option<(String, TypeId)> {
    let target = rewriter.conversion.triple;
    let prefix = if matches!(name, "exp10" | "sinpi" | "cospi") && target.is_darwin() { "__" } else { "" };
    let (suffix, ty) = match rewriter.types().float_kind(ty)? {
        // A double has enough bits that rounding twice gives the same as rounding once.
        FloatKind::Half | FloatKind::BFloat if name == "fma" => ("", TypeId::DOUBLE),
        FloatKind::Half | FloatKind::BFloat | FloatKind::Single if !has_float_variant(target, name) => {
            ("", TypeId::DOUBLE)
        }
        FloatKind::Half | FloatKind::BFloat | FloatKind::Single => ("f", TypeId::FLOAT),
        FloatKind::Double => ("", ty),
        FloatKind::Quad if target.is_x86() && target.is_gnu() || Arch::POWERPC.contains(&target.arch()) => ("f128", ty),
        _ => ("l", ty),
    };
    Some((format!("{prefix}{name}{suffix}"), ty))
}

/// Microsoft's library leaves some functions on `float` to its headers, which call the one on `double`: these two
/// everywhere, and on 32-bit x86 all that C89 had.
fn has_float_variant(target: Triple, name: &str) -> bool {
    let is_inline = matches!(name, "ldexp" | "frexp") || target.arch() == Arch::X86 && C89_FUNCTIONS.contains(&name);
    !(target.is_windows() && !target.is_gnu() && is_inline)
}

fn library_call(rewriter: &mut Rewriter, name: &str, ty: TypeId, arguments: &[Value]) -> Option<Value> {
    let types = rewriter.types();
    // `long long` is 64 bits everywhere, and holds whatever `long` would.
    let returns_integer = types.int_bits(ty).is_some();
    let name = if returns_integer && !name.starts_with("ll") { format!("l{name}") } else { name.into() };
    let (name, float) = variant(rewriter, &name, rewriter.type_of(arguments[0]))?;
    let convert = |&argument: &Value| match types.int_bits(rewriter.type_of(argument)) {
        Some(bits) => (bits <= 32).then(|| rewriter.cast(Cast::SExt, argument, TypeId::I32)),
        None => Some(rewriter.cast(Cast::FpExt, argument, float)),
    };
    let arguments = arguments.iter().map(convert).collect::<Option<Vec<_>>>()?;
    let result =
        call_library(rewriter, &name, if returns_integer { TypeId::I64 } else { float }, &arguments, &[Attr::Nounwind]);
    Some(if returns_integer {
        rewriter.resize(Cast::SExt, result, ty)
    } else {
        rewriter.cast(Cast::FpTrunc, result, ty)
    })
}

fn library_frexp(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let value = call.arguments[0];
    let power_type = rewriter.types().member(call.ty, 1)?;
    let (name, float) = variant(rewriter, "frexp", rewriter.type_of(value))
        .filter(|&(_, ty)| ty == rewriter.type_of(value) && !rewriter.types().is_vector(ty))?;
    let address_space = rewriter.conversion.source_layout.alloca_address_space;
    let slot = rewriter.stack_slot(TypeId::I32, address_space);
    let fraction = call_library(rewriter, &name, float, &[value, slot], &[Attr::Nounwind]);
    let power = rewriter.load(TypeId::I32, slot, Access::PLAIN);
    let power = rewriter.resize(Cast::SExt, power, power_type);
    Some(rewriter.assemble(call.ty, &[fraction, power]))
}

/// A GPU has no library to call, and no library takes a scalable vector. Back ends then compute these from other
/// intrinsics, and so do we.
fn without_library(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let value = call.arguments[0];
    let ty = rewriter.type_of(call.arguments[0]);
    let rounding = match call.intrinsic.id()? {
        IntrinsicId::Lrint | IntrinsicId::Llrint => IntrinsicId::Rint,
        IntrinsicId::Lround | IntrinsicId::Llround => IntrinsicId::Round,
        _ => return None,
    };
    let rounded = call_intrinsic(rewriter, rounding, ty, &[value])
        .filter(|_| rewriter.types().shape(ty) == rewriter.types().shape(call.ty))?;
    Some(rewriter.cast(Cast::FpToSi, rounded, call.ty))
}
