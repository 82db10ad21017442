//! NVIDIA's libNVVM. It reports success for much that it has ignored, so what it would is lowered or refused here.

mod annotations;
mod atomics;
mod libdevice;
mod old_back_end;
mod ptx;

use bstr::{BString, ByteSlice};

use super::rewriter::{Rewriter, Site, rewrite};
use super::{Profile, layout, refuse_triple};
use crate::ir::*;
use crate::legalize::{self, Goal, Log, Subject};
use crate::target::Cuda;
use crate::version::Attr;

const TRIPLE: &str = "nvptx64-nvidia-cuda";
const DATALAYOUT: &str = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-\
                          v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64";

/// Pascal, the first GPU with scoped atomics.
const PASCAL: u32 = 60;

pub struct Nvvm {
    version: (u32, u32),
    capability: u32,
}

impl Nvvm {
    /// Without an architecture from the user, takes the one that the module was compiled for.
    pub fn new(cuda: Cuda, module: &Module) -> Self {
        let capability_in = |(_, attribute): (Slot, &Attribute)| match attribute {
            Attribute::Text(key, cpu) if key == "target-cpu" => {
                cpu.to_str().ok()?.strip_prefix("sm_")?.trim_end_matches(['a', 'f']).parse().ok()
            }
            _ => None,
        };
        let attributes = module.globals.iter().flat_map(|global| module.attributes.iter(global.attributes));
        let capability = cuda.capability.or_else(|| attributes.filter_map(capability_in).max());
        Self { version: cuda.version, capability: capability.unwrap_or(PASCAL) }
    }

    /// Whether the toolkit reads bitcode newer than the compiler behind its reader.
    fn has_old_back_end(&self) -> bool {
        self.version < (11, 2)
    }

    fn instruction(&self, rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
        match rewriter.body[id].op {
            Op::Call(_) => {
                let site = rewriter.site(id)?;
                let result = self.call(rewriter, &site)?;
                rewriter.log.rewritten(site.subject());
                Some(result)
            }
            Op::Binary(Binary::FRem) => libdevice::remainder(rewriter, id),
            _ => self.atomic(rewriter, id),
        }
    }

    fn call(&self, rewriter: &mut Rewriter, site: &Site) -> Option<Value> {
        match site.symbol.strip_prefix("llvm.nvvm.") {
            Some(_) if site.intrinsic.is_none() => None,
            Some(name) => self.atomic_intrinsic(rewriter, name, site).or_else(|| self.intrinsic(rewriter, name, site)),
            None => self.library_call(rewriter, site),
        }
    }

    /// What would crash this libNVVM, make it fail, or be left in the PTX as a call to nothing.
    fn obstacle(&self, scope: Scope, inst: &Inst, operands: &[Value], goal: &Goal) -> Option<String> {
        let types = scope.types();
        let is_wide = |&operand: &Value| types.int_bits(scope.type_of(operand)) > Some(64);
        let is_half = |&operand: &Value| types.scalar(scope.type_of(operand)) == TypeId::HALF;
        if self.has_old_back_end() && (types.scalar(inst.ty) == TypeId::HALF || operands.iter().any(is_half)) {
            return Some("`half`, before CUDA 11.2,".into());
        }
        match inst.op {
            Op::Call(Call { form: CallForm::Invoke, .. }) | Op::Resume | Op::IndirectBr => {
                Some(format!("`{}` on a GPU", inst.op.keyword()))
            }
            Op::Call(_) => {
                let callee = scope.global(operands[0]).filter(|callee| callee.is_intrinsic())?;
                let symbol = callee.name.to_str_lossy();
                let is_wide_product = symbol.contains("mul.with.overflow") && operands.iter().any(is_wide);
                let fails = (is_wide_product && goal.typed_pointers) || !self.compiles(&symbol, goal);
                fails.then(|| format!("`{symbol}`, which this libNVVM cannot compile,"))
            }
            op if op.access().is_some_and(Access::is_atomic) && !self.has_native_atomics(goal) => {
                Some(format!("an atomic `{}` that is unaligned, wider than 64 bits or not in PTX", op.keyword()))
            }
            Op::Binary(Binary::UDiv | Binary::SDiv | Binary::URem | Binary::SRem) if self.has_old_back_end() => {
                operands.iter().any(is_wide).then(|| "a division wider than 64 bits, before CUDA 11.2,".into())
            }
            _ => None,
        }
    }
}

impl Profile for Nvvm {
    fn prepare(&self, module: &mut Module, goal: &mut Goal, log: &mut Log) {
        if !module.triple.is_empty() && !module.target().is_any(&["nvptx64"]) {
            refuse_triple(module, "nvptx64", log);
        }
        module.triple = TRIPLE.into();
        let datalayout = if self.has_old_back_end() { &DATALAYOUT.replace("-i128:128:128", "") } else { DATALAYOUT };
        layout::adopt(module, datalayout, goal, log);
        annotations::write(module, log);
        annotations::set_version(module, self.version);
        if self.has_old_back_end() {
            legalize::strip_debug_info(module, goal, log);
        }
        symbols(module, log);
        drop_attributes(module, log);
        // The legalizer would refuse, or expand at length, much that PTX has an instruction for.
        rewrite(module, goal, log, |rewriter, id| self.instruction(rewriter, id));
    }

    fn lower(&self, module: &mut Module, goal: &Goal, log: &mut Log) {
        rewrite(module, goal, log, |rewriter, id| self.instruction(rewriter, id));
        if self.has_old_back_end() {
            old_back_end::run(module, goal, log);
        }
        for body in &module.bodies {
            log.place = Some(body.function);
            let obstacle = |(id, inst)| self.obstacle(module.scope_of(body), inst, body.operands(id), goal);
            body.iter().filter_map(obstacle).for_each(|obstacle| log.refuse(Subject::other(obstacle)));
        }
    }
}

fn is_ptx_identifier(name: &[u8]) -> bool {
    name.iter().all(|&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$'))
        && !name.first().is_some_and(u8::is_ascii_digit)
}

fn symbols(module: &mut Module, log: &mut Log) {
    module.comdats.clear();
    for id in module.select_globals(|_| true) {
        log.place = Some(id);
        let global = &mut module[id];
        if global.comdat.take().is_some() {
            // PTX has no groups: its linker merges weak definitions one by one.
            if global.linkage == Linkage::External && !global.is_declaration() {
                global.linkage = Linkage::Weak;
            }
            log.rewritten(Subject::other("comdats"));
        }
        let is_structor_table = global.name == "llvm.global_ctors" || global.name == "llvm.global_dtors";
        let (kind, is_thread_local, value) = (global.kind, global.thread_local != 0, global.value);
        if is_structor_table && !module.scope().operands(value).is_empty() {
            log.refuse(Subject::other("a global constructor or destructor, which no driver runs,"));
        } else if matches!(kind, GlobalKind::Alias | GlobalKind::IFunc) || is_thread_local {
            log.refuse(Subject::other("an alias, ifunc or thread-local variable on a GPU"));
        }
        let global = &mut module[id];
        if is_ptx_identifier(&global.name) || global.name.starts_with(b"llvm.") {
            continue;
        }
        if global.linkage.is_local() {
            let letters = global.name.iter().map(|&byte| if byte.is_ascii_alphanumeric() { byte } else { b'_' });
            global.name =
                BString::from([b"_", &*letters.collect::<Vec<_>>(), format!("_${}", id.0).as_bytes()].concat());
            log.rewritten(Subject::other("a private name that PTX cannot spell"));
        } else {
            log.refuse(Subject::other("an external name that PTX cannot spell"));
        }
    }
    log.place = None;
}

/// libNVVM's verifier rejects `uwtable`, and its options alone say what to compile for.
fn drop_attributes(module: &mut Module, log: &mut Log) {
    let is_unwanted =
        |own: &Attribute| own.is(Attr::Uwtable) || own.is_text("target-cpu") || own.is_text("target-features");
    for id in module.select_globals(Global::is_function) {
        let kept = module.attributes.edit(module[id].attributes, |_, set| set.retain(|own| !is_unwanted(own)));
        if std::mem::replace(&mut module[id].attributes, kept) != kept {
            log.place = Some(id);
            log.dropped(Subject::other("the `uwtable`, \"target-cpu\" and \"target-features\" attributes"));
        }
    }
    log.place = None;
}
