//! Target-specific intrinsics that older releases have under other names.

use super::{Site, instantiate};
use crate::ir::*;
use crate::legalize::lower::Lowering;
use crate::version::{Attr, Intrinsic};

impl Lowering<'_> {
    pub(super) fn forerunner(&mut self, name: &str, site: &Site) -> Option<Value> {
        if let Some(operation) =
            name.strip_prefix("nvvm.barrier.cta.").and_then(|rest| rest.strip_suffix(".aligned.all"))
            && let Some(result) = self.first_barrier(operation, site)
        {
            return Some(result);
        }
        if let (Some(shape), &[a, b, predicate, mask, ref rounding @ ..]) =
            (name.strip_prefix("x86.avx512.mask.cmp.p"), site.arguments.as_slice())
        {
            // From 7 to 11 the mask was applied afterwards. That differs only in the exceptions of strict code.
            let is_strict =
                self.module.attributes.has(self.module[self.body.function].attributes, Slot::FUNCTION, Attr::Strictfp);
            (!is_strict && self.type_of(mask) == site.ty).then_some(())?;
            let arguments = [&[a, b, predicate], rounding].concat();
            let all = self.intrinsic(&format!("llvm.x86.avx512.cmp.p{shape}"), site.ty, &arguments)?;
            return Some(self.and(all, mask));
        }
        let older = site.intrinsic.forerunners().find(|&older| self.takes(older, site))?;
        self.flagged_intrinsic(older.name(), site.flags, site.ty, &site.arguments)
    }

    /// Whether the target's intrinsic has a call's types. Only a number may be of another width.
    fn takes(&self, intrinsic: Intrinsic, site: &Site) -> bool {
        let parameters = site.arguments.iter().map(|&argument| self.type_of(argument)).collect();
        let (types, actual) = (self.types(), FunctionType { result: site.ty, parameters, variadic: false });
        let fitted = (intrinsic.signature(self.goal.release))
            .and_then(|written| instantiate(types, written, &actual, self.module.typed_pointers));
        let agrees = |(&argument, &ty): (&Value, &TypeId)| {
            self.type_of(argument) == ty || self.scope().unsigned(argument).is_some()
        };
        fitted.map(|fitted| types.signature(fitted.signature)).is_some_and(|expected| {
            expected.result == site.ty && site.arguments.iter().zip(&expected.parameters).all(agrees)
        })
    }

    /// `__syncthreads` and its kin, which use barrier 0. They took and gave a truth value as an `i32`.
    fn first_barrier(&mut self, operation: &str, site: &Site) -> Option<Value> {
        (self.scope().unsigned(*site.arguments.first()?)? == 0).then_some(())?;
        let (Some(reduction), &[_, vote]) = (operation.strip_prefix("red."), site.arguments.as_slice()) else {
            return (operation == "sync").then(|| self.intrinsic("llvm.nvvm.barrier0", TypeId::VOID, &[]))?;
        };
        let older = Intrinsic::named(format!("llvm.nvvm.barrier0.{reduction}"))
            .filter(|older| older.is_in(self.goal.release))?;
        let vote = self.cast(Cast::ZExt, vote, TypeId::I32);
        let result = self.intrinsic(older.name(), TypeId::I32, &[vote])?;
        Some(if site.ty == TypeId::I1 { self.compare_with(Predicate::Ne, result, 0) } else { result })
    }
}
