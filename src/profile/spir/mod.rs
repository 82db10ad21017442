//! SPIR 1.2: LLVM 3.2's bitcode for OpenCL drivers with `cl_khr_spir`.

mod builtins;
mod handles;
mod kernels;
mod mangling;

use super::rewriter::{remove_unused, rewrite};
use super::{Profile, layout, refuse_triple};
use crate::ir::*;
use crate::legalize::{Goal, Log, Subject};
use crate::report::Outcome;

/// What follows the pointers in the specification's datalayouts.
const ALIGNMENTS: &str = "i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-\
                          v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-\
                          v512:512:512-v1024:1024:1024";

/// Private, global, constant and local come before it.
const GENERIC_SPACE: u32 = 4;

pub struct Spir {
    /// Whether to mangle `const` and `volatile` before an address space, as Khronos's compiler did. PoCL and every
    /// later clang put them after it.
    pub original_qualifiers: bool,
}

impl Profile for Spir {
    fn prepare(&self, module: &mut Module, goal: &mut Goal, log: &mut Log) {
        let (triple, bits) = match module.target().architecture() {
            b"spir" => ("spir-unknown-unknown", 32),
            b"spir64" => ("spir64-unknown-unknown", 64),
            _ => return refuse_triple(module, "spir or spir64", log),
        };
        module.triple = triple.into();
        layout::adopt(module, &format!("e-p:{bits}:{bits}:{bits}-{ALIGNMENTS}"), goal, log);
        let has_images = handles::retype(module, goal, log);
        kernels::describe(module, goal, has_images, log);
        mangling::rename_builtins(module, self.original_qualifiers, goal, log);
        // The legalizer would refuse much that OpenCL has a built-in function for.
        rewrite(module, goal, log, builtins::replace_call);
        remove_unused(module, goal, |global| global.name == builtins::SAMPLER_INITIALIZER);
    }

    fn lower(&self, module: &mut Module, goal: &Goal, log: &mut Log) {
        rewrite(module, goal, log, builtins::replace_call);
        builtins::set_conventions(module);
    }

    fn check(&self, module: &Module, usage: &Usage, log: &mut Log) {
        for (id, global) in module.iter_globals().filter(|(_, global)| global.is_intrinsic()) {
            if !global.name.starts_with(b"llvm.memcpy.") {
                log.place = usage.first_user(id.into());
                log.refuse(Subject::other(format!("`{}`, which SPIR does not allow,", global.name)));
            }
        }
        for &(ty, user) in &usage.types {
            log.place = user;
            match module.types[ty] {
                Type::Pointer { space: GENERIC_SPACE.., .. } => {
                    log.refuse(Subject::other("an address space that OpenCL 1.2 does not have"));
                }
                Type::Int(1 | 8 | 16 | 32 | 64) | Type::Vector { lanes: 2 | 3 | 4 | 8 | 16, .. } => {}
                // Optimizers make these. A driver that is built on LLVM compiles them all the same.
                Type::Int(_) | Type::Vector { .. } => {
                    let description = format!("`{}`, which is no type of SPIR,", module.types.spell(ty));
                    log.record(Outcome::Kept, Subject::other(description), 1);
                }
                _ => {}
            }
        }
        for body in &module.bodies {
            log.place = Some(body.function);
            let is_foreign = |op: &Op| match op {
                Op::Call(call) => call.form == CallForm::Invoke,
                Op::IndirectBr | Op::Resume | Op::VaArg => true,
                other => other.access().is_some_and(Access::is_atomic),
            };
            for op in body.iter().map(|(_, inst)| inst.op).filter(is_foreign) {
                let kind = if op.access().is_some() { "an atomic " } else { "" };
                log.refuse(Subject::other(format!("{kind}`{}`, which SPIR does not allow,", op.keyword())));
            }
        }
    }
}
