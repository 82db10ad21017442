//! Intrinsics that only inform the optimizer, and those that stand for something simple.

use super::{IntrinsicCall, call_intrinsic, call_library, side_effect, through_memory};
use crate::driver::prelude::*;
use crate::version::IntrinsicId::*;

pub fn expand(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let ty = call.ty;
    let is_x86 = rewriter.conversion.triple.is_x86();
    let name = call.intrinsic.short_name();
    Some(match (call.intrinsic.id()?, call.arguments.as_slice()) {
        (
            Expect
            | ExpectWithProbability
            | SsaCopy
            | Annotation
            | PtrAnnotation
            | ThreadlocalAddress
            | LaunderInvariantGroup
            | StripInvariantGroup
            | PreserveStaticOffset
            | CallbrLandingpad
            | StartLoopIterations,
            &[value, ..],
        ) => rewriter.bitcast(value, ty),
        (InvariantStart, _) => rewriter.undef(ty),
        // An optimizer leaves these behind when it finds that the statepoint is never reached.
        (ExperimentalGcResult | ExperimentalGcRelocate, &[statepoint, ..]) if statepoint.is_constant() => {
            rewriter.undef(ty)
        }
        (AllowRuntimeCheck | AllowUbsanCheck | ExperimentalWidenableCondition | PublicTypeTest, _) => {
            rewriter.int(ty, 1)
        }
        (IsConstant, &[value]) => {
            let is_plain = rewriter.scope().constant(value).is_some_and(|constant| constant.operands.is_empty());
            rewriter.int(ty, is_plain.into())
        }
        // "Unknown" is always a permitted answer.
        (Objectsize, &[_, wants_minimum, ..]) => {
            let size = if rewriter.scope().unsigned(wants_minimum)? == 0 { -1 } else { 0 };
            rewriter.int(ty, size)
        }
        (ArithmeticFence, &[value]) => through_memory(rewriter, value),
        (Sideeffect, _) => side_effect(rewriter, ""),
        (Debugtrap, _) if is_x86 => side_effect(rewriter, "int3"),
        (Ubsantrap, _) => call_intrinsic(rewriter, Trap, ty, &[])?,
        // In LLVM 2.9 it also returned the address to call.
        (InitTrampoline, &[trampoline, ..]) if ty != TypeId::VOID => {
            call_intrinsic(rewriter, InitTrampoline, TypeId::VOID, &call.arguments)?;
            call_intrinsic(rewriter, AdjustTrampoline, ty, &[trampoline])?
        }
        // The two are one address except on ARM and PowerPC.
        (AdjustTrampoline, &[trampoline]) if is_x86 => trampoline,
        (Setjmp | Sigsetjmp, arguments) => call_library(rewriter, name, ty, arguments, &[Attr::ReturnsTwice]),
        (Longjmp | Siglongjmp, arguments) => call_library(rewriter, name, ty, arguments, &[Attr::Noreturn]),
        (ClearCache, _) if is_x86 => Value::NONE,
        (ClearCache, arguments) => call_library(rewriter, "__clear_cache", ty, arguments, &[Attr::Nounwind]),
        // Before `llvm.objc.*` were intrinsics, they were plain calls to the runtime.
        (_, arguments) if name.starts_with("objc.") && !name.contains("arc.") => {
            call_library(rewriter, &name.replace('.', "_"), ty, arguments, &[])
        }
        _ => return None,
    })
}
