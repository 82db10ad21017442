//! NVVM intrinsics that a libNVVM lacks, as the inline PTX that they stand for.

use super::Nvvm;
use crate::ir::*;
use crate::legalize::Goal;
use crate::profile::rewriter::{Rewriter, Site, intrinsic_of};
use crate::version::Attr;

/// By the name after `llvm.nvvm.`; the first match wins. What `*` matches replaces it in the instruction.
/// Operands are numbered as in inline assembly, results first.
const INSTRUCTIONS: &[(&str, &str)] = &[
    ("bar.sync", "bar.sync $0;"),
    ("barrier.n", "bar.sync $0;"),
    ("barrier", "bar.sync $0, $1;"),
    ("barrier0", "bar.sync 0;"),
    ("barrier.sync", "barrier.sync $0;"),
    ("barrier.sync.cnt", "barrier.sync $0, $1;"),
    ("barrier0.popc", "{ .reg .pred p; setp.ne.u32 p, $1, 0; bar.red.popc.u32 $0, 0, p; }"),
    ("barrier0.*", "{ .reg .pred p; setp.ne.u32 p, $1, 0; bar.red.*.pred p, 0, p; selp.u32 $0, 1, 0, p; }"),
    ("barrier.cta.red.popc.aligned.all", "bar.red.popc.u32 $0, $1, $2;"),
    ("barrier.cta.red.popc.aligned.count", "bar.red.popc.u32 $0, $1, $2, $3;"),
    ("barrier.cta.red.popc.all", "barrier.red.popc.u32 $0, $1, $2;"),
    ("barrier.cta.red.popc.count", "barrier.red.popc.u32 $0, $1, $2, $3;"),
    ("barrier.cta.red.*.aligned.all", "bar.red.*.pred $0, $1, $2;"),
    ("barrier.cta.red.*.aligned.count", "bar.red.*.pred $0, $1, $2, $3;"),
    ("barrier.cta.red.*.all", "barrier.red.*.pred $0, $1, $2;"),
    ("barrier.cta.red.*.count", "barrier.red.*.pred $0, $1, $2, $3;"),
    ("barrier.cta.*.aligned.all", "bar.* $0;"),
    ("barrier.cta.*.aligned.count", "bar.* $0, $1;"),
    ("barrier.cta.*.all", "barrier.* $0;"),
    ("barrier.cta.*.count", "barrier.* $0, $1;"),
    ("barrier.cluster.*", "barrier.cluster.*;"),
    ("bar.warp.sync", "bar.warp.sync $0;"),
    ("fence.sc.cluster", "fence.sc.cluster;"),
    ("shfl.sync.*.i32", "shfl.sync.*.b32 $0, $2, $3, $4, $1;"),
    ("shfl.sync.*.f32", "shfl.sync.*.b32 $0, $2, $3, $4, $1;"),
    ("shfl.sync.*.i32p", "shfl.sync.*.b32 $0|$1, $3, $4, $5, $2;"),
    ("shfl.sync.*.f32p", "shfl.sync.*.b32 $0|$1, $3, $4, $5, $2;"),
    ("shfl.*.i32", "shfl.*.b32 $0, $1, $2, $3;"),
    ("shfl.*.f32", "shfl.*.b32 $0, $1, $2, $3;"),
    ("vote.ballot.sync", "vote.sync.ballot.b32 $0, $2, $1;"),
    ("vote.*.sync", "vote.sync.*.pred $0, $2, $1;"),
    ("vote.ballot", "vote.ballot.b32 $0, $1;"),
    ("vote.*", "vote.*.pred $0, $1;"),
    ("match.any.sync.i*", "match.any.sync.b* $0, $2, $1;"),
    ("match.all.sync.i*p", "match.all.sync.b* $0|$1, $3, $2;"),
    ("redux.sync.umin", "redux.sync.min.u32 $0, $1, $2;"),
    ("redux.sync.umax", "redux.sync.max.u32 $0, $1, $2;"),
    ("redux.sync.min", "redux.sync.min.s32 $0, $1, $2;"),
    ("redux.sync.max", "redux.sync.max.s32 $0, $1, $2;"),
    ("redux.sync.add", "redux.sync.add.s32 $0, $1, $2;"),
    ("redux.sync.and", "redux.sync.and.b32 $0, $1, $2;"),
    ("redux.sync.or", "redux.sync.or.b32 $0, $1, $2;"),
    ("redux.sync.xor", "redux.sync.xor.b32 $0, $1, $2;"),
    ("activemask", "activemask.b32 $0;"),
    ("nanosleep", "nanosleep.u32 $0;"),
    ("exit", "exit;"),
    ("cp.async.commit.group", "cp.async.commit_group;"),
    ("cp.async.wait.all", "cp.async.wait_all;"),
    ("cp.async.wait.group", "cp.async.wait_group $0;"),
    ("cp.async.*.shared.global.4", "cp.async.*.shared.global [$0], [$1], 4;"),
    ("cp.async.*.shared.global.8", "cp.async.*.shared.global [$0], [$1], 8;"),
    ("cp.async.*.shared.global.16", "cp.async.*.shared.global [$0], [$1], 16;"),
    ("read.ptx.sreg.clock64", "mov.u64 $0, %clock64;"),
    ("read.ptx.sreg.globaltimer", "mov.u64 $0, %globaltimer;"),
    ("read.ptx.sreg.globaltimer.*", "mov.u32 $0, %globaltimer_*;"),
    ("read.ptx.sreg.lanemask.*", "mov.u32 $0, %lanemask_*;"),
    ("read.ptx.sreg.cluster.*", "mov.u32 $0, %cluster_*;"),
    ("read.ptx.sreg.*", "mov.u32 $0, %*;"),
];

/// The same for those that only compute, and so may be moved or removed.
const COMPUTATIONS: &[(&str, &str)] = &[
    ("fabs*.f32", "abs*.f32 $0, $1;"),
    ("fabs*.f", "abs*.f32 $0, $1;"),
    ("fabs.f64", "abs.f64 $0, $1;"),
    ("fabs.d", "abs.f64 $0, $1;"),
    ("ex2.approx*.f32", "ex2.approx*.f32 $0, $1;"),
    ("rcp.approx.ftz.f", "rcp.approx.ftz.f32 $0, $1;"),
    ("rsqrt.approx.ftz.f", "rsqrt.approx.ftz.f32 $0, $1;"),
    ("div.full*", "div.full*.f32 $0, $1, $2;"),
    ("fns", "fns.b32 $0, $1, $2, $3;"),
    ("idp4a.s.s", "dp4a.s32.s32 $0, $1, $2, $3;"),
    ("idp4a.u.u", "dp4a.u32.u32 $0, $1, $2, $3;"),
];

/// LLVM has these, and libNVVM rejects them or gives them another type.
const DISPUTED: [&str; 6] =
    ["bar.sync", "barrier", "barrier.n", "match.any.sync.i64", "match.all.sync.i64p", "read.ptx.sreg.lanemask.*"];

/// NVIDIA's specification has these, and LLVM does not.
const NVIDIAS_OWN: [&str; 6] =
    ["shfl.sync.i32", "vote.sync", "match.all.sync.i32", "match.all.sync.i64", "membar", "hmma.*"];

/// What `*` stands for, if a name matches a pattern.
fn matched<'n>(pattern: &str, name: &'n str) -> Option<&'n str> {
    match pattern.split_once('*') {
        Some((start, end)) => name.strip_prefix(start)?.strip_suffix(end),
        None => (pattern == name).then_some(""),
    }
}

fn is_among(patterns: &[&str], name: &str) -> bool {
    patterns.iter().any(|pattern| matched(pattern, name).is_some())
}

fn instruction_in(table: &[(&str, &str)], name: &str) -> Option<String> {
    table.iter().find_map(|(pattern, text)| Some(text.replace('*', matched(pattern, name)?)))
}

impl Nvvm {
    /// Whether libNVVM knows `symbol`, which is `llvm.nvvm.` and then `name`.
    pub(super) fn has_intrinsic(&self, name: &str, symbol: &str, goal: &Goal) -> bool {
        let Some(intrinsic) = intrinsic_of(symbol.as_bytes()) else { return is_among(&NVIDIAS_OWN, name) };
        let is_upgraded_by_reader = goal.source < goal.release && intrinsic.is_in(goal.source);
        intrinsic.is_in(goal.release) || is_upgraded_by_reader
    }

    /// Lowers a call to `llvm.nvvm.` and `name`, unless libNVVM takes it as it is.
    pub(super) fn intrinsic(&self, rewriter: &mut Rewriter, name: &str, site: &Site) -> Option<Value> {
        let release = rewriter.goal.release;
        let is_cached_load = is_among(&["ldg.global.*", "ldu.global.*"], name);
        if site.intrinsic?.is_in(release) && !is_among(&DISPUTED, name) && !(is_cached_load && self.has_old_back_end())
        {
            return None;
        }
        let is_first_barrier = name == "barrier.cta.sync.aligned.all"
            && matches!(*site.arguments, [barrier] if rewriter.scope().unsigned(barrier) == Some(0));
        if is_first_barrier && site.ty == TypeId::VOID {
            // The optimizer knows more about this than about assembly.
            return Some(rewriter.call_named("llvm.nvvm.barrier0", TypeId::VOID, &[], &[]));
        }
        if let (true, &[address, align]) = (is_cached_load, &*site.arguments) {
            let align = Align::of_bytes(rewriter.scope().unsigned(align)?);
            return Some(rewriter.load(site.ty, address, Access::aligned(align)));
        }
        if name.starts_with("match.") && name.contains(".i64") && rewriter.types().int_bits(site.ty) == Some(64) {
            // Up to LLVM 14 the mask of lanes was declared as wide as the value.
            let lanes = rewriter.ptx(&instruction_in(INSTRUCTIONS, name)?, TypeId::I32, &site.arguments, true)?;
            return Some(rewriter.cast(Cast::ZExt, lanes, site.ty));
        }
        match instruction_in(COMPUTATIONS, name) {
            Some(text) => rewriter.ptx(&text, site.ty, &site.arguments, false),
            None => rewriter.ptx(&instruction_in(INSTRUCTIONS, name)?, site.ty, &site.arguments, true),
        }
    }
}

impl Rewriter<'_> {
    /// Emits inline PTX, with constraints that follow from the types. `None` if one of those fits in no register.
    ///
    /// No constraint stands for a predicate, so an `i1` travels as an `i32`.
    pub(super) fn ptx(&mut self, text: &str, ty: TypeId, arguments: &[Value], has_effects: bool) -> Option<Value> {
        let types = self.types();
        let results = match types.as_struct(ty) {
            Some(whole) => whole.fields.clone(),
            None => Vec::from_iter(Some(ty).filter(|&ty| ty != TypeId::VOID)),
        };
        let carrier = |&ty: &TypeId| if ty == TypeId::I1 { TypeId::I32 } else { ty };
        let (mut text, mut constraints) = (text.to_owned(), Vec::new());
        let operands = results.iter().copied().chain(arguments.iter().map(|&argument| self.type_of(argument)));
        for (number, operand) in operands.enumerate() {
            let argument = number.checked_sub(results.len()).map(|index| arguments[index]);
            let is_immediate = argument.is_some_and(|argument| self.scope().signed(argument).is_some());
            let letter = match operand {
                TypeId::I32 if is_immediate => 'n',
                TypeId::I1 | TypeId::I32 => 'r',
                TypeId::I16 => 'h',
                TypeId::I64 => 'l',
                TypeId::FLOAT => 'f',
                TypeId::DOUBLE => 'd',
                _ if matches!(types[operand], Type::Pointer { .. }) => 'l',
                _ => return None,
            };
            constraints.push(if argument.is_some() { letter.into() } else { format!("={letter}") });
            if operand == TypeId::I1 {
                let (register, predicate) = (format!("${number}"), format!("p{number}"));
                let inner = text.replace(&register, &predicate);
                text = match argument {
                    Some(_) => format!("{{ .reg .pred {predicate}; setp.ne.u32 {predicate}, {register}, 0; {inner} }}"),
                    None => format!("{{ .reg .pred {predicate}; {inner} selp.u32 {register}, 1, 0, {predicate}; }}"),
                };
            }
        }
        constraints.extend(has_effects.then(|| "~{memory}".into()));
        let widen = |&argument: &Value| {
            let ty = carrier(&self.type_of(argument));
            self.cast(Cast::ZExt, argument, ty)
        };
        let arguments: Vec<_> = arguments.iter().map(widen).collect();
        let carriers: Vec<_> = results.iter().map(carrier).collect();
        let carried = if carriers.len() > 1 { types.tuple(&carriers) } else { carrier(&ty) };
        let result = self.assembly(text, constraints.join(","), carried, &arguments, has_effects);
        if results.len() <= 1 {
            return Some(self.cast(Cast::Trunc, result, ty));
        }
        let narrow = |(&ty, index): (&TypeId, u32)| {
            let member = self.extract(result, index);
            self.cast(Cast::Trunc, member, ty)
        };
        let members: Vec<_> = results.iter().zip(0..).map(narrow).collect();
        Some(self.assemble(ty, &members))
    }

    fn assembly(
        &mut self,
        text: String,
        constraints: String,
        ty: TypeId,
        inputs: &[Value],
        has_effects: bool,
    ) -> Value {
        let signature = self.signature_for(ty, inputs);
        let (address_type, pool) = (self.module.pointer_to(signature, 0), &mut self.body.pool);
        pool.asms.push(Asm {
            signature,
            text: text.into(),
            constraints: constraints.into(),
            side_effects: has_effects,
            align_stack: false,
            intel_dialect: false,
            unwinds: false,
        });
        let callee = pool.add_constant(address_type, ConstantKind::Asm(pool.asms.len() as u32 - 1), &[]);
        let attributes =
            self.function_attributes(if has_effects { &[Attr::Nounwind, Attr::Convergent] } else { &[Attr::Nounwind] });
        let result = self.call(callee, signature, inputs);
        if let Some(Op::Call(call)) = result.inst().map(|id| &mut self.body[id].op) {
            call.attributes = attributes;
        }
        result
    }
}
