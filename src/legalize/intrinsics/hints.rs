//! Intrinsics that only inform the optimizer, and those that stand for something simple.

use super::Site;
use crate::ir::*;
use crate::legalize::lower::Lowering;
use crate::version::Attr;

impl Lowering<'_> {
    /// Whether a call can go without a trace.
    pub(super) fn is_droppable(&self, name: &str, site: &Site) -> bool {
        site.ty == TypeId::VOID
            && matches!(
                name,
                "assume"
                    | "coro.dead"
                    | "donothing"
                    | "experimental.noalias.scope.decl"
                    | "fake.use"
                    | "invariant.end"
                    | "lifetime.start"
                    | "lifetime.end"
                    | "prefetch"
                    | "pseudoprobe"
                    | "var.annotation"
                    | "codeview.annotation"
                    | "stackprotectorcheck"
                    | "eh.sjlj.dispatch.setup"
                    | "objc.clang.arc.noop.use"
            )
    }

    pub(super) fn hint(&mut self, name: &str, site: &Site) -> Option<Value> {
        let ty = site.ty;
        Some(match (name, site.arguments.as_slice()) {
            (
                "expect"
                | "expect.with.probability"
                | "ssa.copy"
                | "annotation"
                | "ptr.annotation"
                | "threadlocal.address"
                | "launder.invariant.group"
                | "strip.invariant.group"
                | "preserve.static.offset"
                | "callbr.landingpad"
                | "start.loop.iterations",
                &[value, ..],
            ) => self.bitcast(value, ty),
            ("invariant.start", _) => self.undef(ty),
            // An optimizer leaves these behind when it finds that the statepoint is never reached.
            ("experimental.gc.result" | "experimental.gc.relocate", &[statepoint, ..]) if statepoint.is_constant() => {
                self.undef(ty)
            }
            ("get.dynamic.area.offset", _) => {
                let address = self.types().int(self.goal.layout.pointer_bits(self.goal.layout.stack_space));
                (address != ty && !self.types().is_vector(ty)).then_some(())?;
                let offset = self.intrinsic(site.intrinsic.name(), address, &[])?;
                self.resize(Cast::SExt, offset, ty)
            }
            (
                "allow.runtime.check" | "allow.ubsan.check" | "experimental.widenable.condition" | "public.type.test",
                _,
            ) => self.int(ty, 1),
            ("is.constant", &[value]) => {
                let is_plain = self.scope().constant(value).is_some_and(|constant| constant.operands.is_empty());
                self.int(ty, is_plain.into())
            }
            // "Unknown" is always a permitted answer.
            ("objectsize", &[_, wants_minimum, ..]) => {
                let size = if self.scope().unsigned(wants_minimum)? == 0 { -1 } else { 0 };
                self.int(ty, size)
            }
            ("arithmetic.fence", &[value]) => self.through_memory(value),
            ("sideeffect", _) => self.side_effect(""),
            ("debugtrap", _) if self.module.target().is_x86() => self.side_effect("int3"),
            ("ubsantrap", _) => self.intrinsic("llvm.trap", ty, &[])?,
            ("eh.exception", _) => self.caught(0, ty),
            ("eh.selector", _) => self.caught(1, ty),
            ("init.trampoline", &[trampoline, ..]) => {
                // Up to 2.9 it also returned the address to call.
                self.intrinsic("llvm.init.trampoline", TypeId::VOID, &site.arguments).filter(|_| ty != TypeId::VOID)?;
                self.intrinsic("llvm.adjust.trampoline", ty, &[trampoline])?
            }
            // The two are one address except on ARM and PowerPC.
            ("adjust.trampoline", &[trampoline]) if self.module.target().is_x86() => trampoline,
            ("setjmp" | "sigsetjmp", arguments) => self.call_library(name, ty, arguments, &[Attr::ReturnsTwice]),
            ("longjmp" | "siglongjmp", arguments) => self.call_library(name, ty, arguments, &[Attr::Noreturn]),
            ("clear_cache", _) if self.module.target().is_x86() => Value::NONE,
            ("clear_cache", arguments) => self.call_library("__clear_cache", ty, arguments, &[Attr::Nounwind]),
            (_, arguments) if name == "memory.barrier" || name.starts_with("atomic.") => {
                self.atomic_intrinsic(name, ty, arguments)?
            }
            // Before they were intrinsics, they were plain calls to the runtime.
            (_, arguments) if name.starts_with("objc.") && !name.contains("arc.") => {
                self.call_library(&name.replace('.', "_"), ty, arguments, &[])
            }
            _ => return None,
        })
    }

    fn side_effect(&mut self, text: &str) -> Value {
        let signature = self.types().function(TypeId::VOID, &[], false);
        let (ty, pool) = (self.module.pointer_to(signature, 0), self.pool());
        let constraints = "".into();
        pool.asms.push(Asm {
            signature,
            text: text.into(),
            constraints,
            side_effects: true,
            align_stack: false,
            intel_dialect: false,
            unwinds: false,
        });
        let callee = pool.add_constant(ty, ConstantKind::Asm(pool.asms.len() as u32 - 1), &[]);
        self.call(callee, signature, &[])
    }
}
