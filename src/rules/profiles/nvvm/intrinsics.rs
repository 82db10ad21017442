//! NVVM intrinsics that a libNVVM lacks, as the inline PTX that they stand for.

use super::super::{intrinsic_of, plain_intrinsic};
use super::ptx::ptx;
use super::{has_old_back_end, is_nvvm};
use crate::driver::prelude::*;
use crate::expand::{call_declared, per_lane};
use crate::target::Quirk;

pub static RULES: &[Rule] = &[
    Rule {
        id: "nvvm-inline-ptx",
        kind: BackEnd,
        applies: other("an NVVM intrinsic that this libNVVM lacks").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes the inline PTX that it stands for. ptxas then says whether the architecture has that.",
        evidence: "NVPTXIntrinsics.td",
        hooks: &[Hook::Call {
            callees: Callees::IntrinsicsWhere(needs_ptx),
            when: Named(|query, site| plain_intrinsic(query, site).map(Subject::Intrinsic)),
            fix: Some(|rewriter, site| as_ptx(rewriter, site).into()),
        }],
    },
    Rule {
        id: "nvvm-canonicalize",
        kind: BackEnd,
        applies: other("`llvm.canonicalize`").only_if(|conversion| conversion.target.has_quirk(Quirk::NoCanonicalize)),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a multiplication by one in inline PTX, which no optimizer folds away.",
        evidence: "docs/nvvm.md",
        hooks: &[Hook::Call {
            callees: Callees::Intrinsics(&[IntrinsicId::Canonicalize]),
            when: If(|query, site| plain_intrinsic(query, site).is_some()),
            fix: Some(|rewriter, site| multiply_by_one(rewriter, site).into()),
        }],
    },
];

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

/// Whether libNVVM knows `symbol`, which is `llvm.nvvm.` and then `name`.
pub(super) fn has_nvvm_intrinsic(conversion: &Conversion, name: &str, symbol: &str) -> bool {
    let Some(intrinsic) = intrinsic_of(symbol.as_bytes()) else { return is_among(&NVIDIAS_OWN, name) };
    let is_upgraded_by_reader = conversion.is_upgrade() && intrinsic.is_in(conversion.source);
    intrinsic.is_in(conversion.release) || is_upgraded_by_reader
}

/// What follows `llvm.nvvm.` in the callee's name, with its overloads.
pub(super) fn nvvm_name<'a>(query: &Query<'a>, callee: Callee) -> Option<&'a str> {
    let symbol = match callee.global {
        Some(id) => str::from_utf8(&query.module[id].name).ok()?,
        None => callee.intrinsic?.name(),
    };
    symbol.strip_prefix("llvm.nvvm.")
}

fn is_cached_load(name: &str) -> bool {
    is_among(&["ldg.global.*", "ldu.global.*"], name)
}

fn needs_ptx(query: &Query, callee: Callee) -> bool {
    let Some((name, intrinsic)) = nvvm_name(query, callee).zip(callee.intrinsic) else { return false };
    let is_taken = intrinsic.is_in(query.conversion.release)
        && !is_among(&DISPUTED, name)
        && !(is_cached_load(name) && has_old_back_end(query.conversion));
    !is_taken
        && (is_cached_load(name) || instruction_in(COMPUTATIONS, name).or(instruction_in(INSTRUCTIONS, name)).is_some())
}

fn as_ptx(rewriter: &mut Rewriter, site: &CallSite) -> Option<Value> {
    let name = &nvvm_name(&rewriter.query(), site.callee)?.to_owned();
    match *site.arguments {
        // The optimizer knows more about this intrinsic than about assembly.
        [barrier]
            if site.callee.is_among(&[IntrinsicId::NvvmBarrierCtaSyncAlignedAll])
                && rewriter.scope().unsigned(barrier) == Some(0)
                && Intrinsic::from(IntrinsicId::NvvmBarrier0).is_in(rewriter.conversion.release) =>
        {
            return Some(call_declared(rewriter, IntrinsicId::NvvmBarrier0.name(), TypeId::VOID, &[], &[]));
        }
        [address, align] if is_cached_load(name) => {
            let align = Align::of_bytes(rewriter.scope().unsigned(align)?);
            return Some(rewriter.load(site.ty, address, Access::aligned(align)));
        }
        _ => {}
    }
    if name.starts_with("match.") && name.contains(".i64") && site.ty == TypeId::I64 {
        // Up to LLVM 14 the mask of lanes was declared as wide as the value.
        let lanes = ptx(rewriter, &instruction_in(INSTRUCTIONS, name)?, TypeId::I32, &site.arguments, true)?;
        return Some(rewriter.cast(Cast::ZExt, lanes, site.ty));
    }
    match instruction_in(COMPUTATIONS, name) {
        Some(text) => ptx(rewriter, &text, site.ty, &site.arguments, false),
        None => ptx(rewriter, &instruction_in(INSTRUCTIONS, name)?, site.ty, &site.arguments, true),
    }
}

fn multiply_by_one(rewriter: &mut Rewriter, site: &CallSite) -> Option<Value> {
    per_lane(rewriter, site.ty, &site.arguments, |rewriter, lane| match rewriter.types().scalar(site.ty) {
        TypeId::FLOAT => ptx(rewriter, "mul.rn.f32 $0, $1, 0f3F800000;", TypeId::FLOAT, lane, false),
        TypeId::DOUBLE => ptx(rewriter, "mul.rn.f64 $0, $1, 0d3FF0000000000000;", TypeId::DOUBLE, lane, false),
        _ => None,
    })
}
