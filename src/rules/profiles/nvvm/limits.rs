//! What would crash libNVVM, make it fail, or be left in the PTX as a call to nothing.

use bstr::ByteSlice;

use super::super::intrinsic_of;
use super::libdevice::{has_function, is_native};
use super::{has_old_back_end, is_nvvm};
use crate::driver::prelude::*;
use crate::version::tables::{NVVM_COMPILED, NVVM_LATER_COMPILED};

pub static RULES: &[Rule] = &[
    Rule {
        id: "nvvm-control-flow",
        kind: BackEnd,
        applies: other("an exception or a computed jump on a GPU").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "PTX has no unwinding, and libNVVM no addresses of blocks.",
        evidence: "docs/nvvm.md",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::Invoke, Opcode::Resume, Opcode::IndirectBr],
            when: Named(|_, own| Some(Subject::other(format!("`{}` on a GPU", own.op.keyword())))),
            fix: None,
        }],
    },
    Rule {
        id: "nvvm-unsupported-intrinsics",
        kind: BackEnd,
        applies: other("an intrinsic that this libNVVM cannot compile").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "libNVVM would leave it in the PTX as a call to nothing, and report success.",
        evidence: "docs/nvvm.md",
        hooks: &[Hook::Call {
            callees: Callees::IntrinsicsWhere(|query, callee| !callee.is_withdrawn(query)),
            when: Named(uncompiled),
            fix: None,
        }],
    },
    Rule {
        id: "nvvm-variant-parts",
        kind: BackEnd,
        applies: other("`DW_TAG_variant_part` on a debug type")
            .only_if(|conversion| is_nvvm(conversion) && conversion.typed_pointers),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The variants of a Rust enum become a union. libNVVM crashes on the tag.",
        evidence: "docs/nvvm.md",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::CompositeType]),
            when: If(|_, (_, ty)| ty.number(Field::Tag) == TAG_VARIANT_PART),
            fix: Some(|rewriter, ty| {
                rewriter.pool().set_number(ty, Field::Tag, TAG_UNION);
                rewriter.pool().set_reference(ty, Field::Discriminator, Value::NONE);
                true
            }),
        }],
    },
    Rule {
        id: "nvvm-line-tables",
        kind: BackEnd,
        applies: other("`emissionKind: LineTablesOnly`")
            .only_if(|conversion| conversion.target.nvvm_takes_debug_info()),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes `DebugDirectivesOnly`, which gives the same lines. Otherwise libNVVM marks the PTX as `debug`, \
              and ptxas does not optimize it.",
        evidence: "docs/nvvm.md",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::CompileUnit]),
            when: If(|_, (_, unit)| unit.number(Field::EmissionKind) == LINE_TABLES_ONLY),
            fix: Some(|rewriter, unit| {
                rewriter.pool().set_number(unit, Field::EmissionKind, DEBUG_DIRECTIVES_ONLY);
                true
            }),
        }],
    },
];

const LINE_TABLES_ONLY: u64 = 2;
const DEBUG_DIRECTIVES_ONLY: u64 = 3;
const TAG_UNION: u64 = 0x17;
const TAG_VARIANT_PART: u64 = 0x33;

fn uncompiled(query: &Query, site: &CallSite) -> Option<Subject> {
    let symbol = query.module[site.callee.global?].name.to_str_lossy();
    (!compiles(query.conversion, &symbol))
        .then(|| Subject::other(format!("`{symbol}`, which this libNVVM cannot compile,")))
}

fn compiles(conversion: &Conversion, symbol: &str) -> bool {
    if let Some(name) = symbol.strip_prefix("llvm.nvvm.") {
        return is_in_every_nvvm(name, symbol);
    }
    let Some(intrinsic) = intrinsic_of(symbol.as_bytes()) else { return false };
    if has_function(intrinsic) {
        is_native(conversion, intrinsic)
    } else if conversion.typed_pointers {
        NVVM_COMPILED.contains(&intrinsic) || !has_old_back_end(conversion) && NVVM_LATER_COMPILED.contains(&intrinsic)
    } else {
        // Blackwell's compiler is a recent LLVM, and says so when it cannot compile one of its own intrinsics.
        !Intrinsic::is_target_symbol(symbol.as_bytes())
    }
}

/// `name` is what follows `llvm.nvvm.` in `symbol`.
fn is_in_every_nvvm(name: &str, symbol: &str) -> bool {
    /// NVIDIA's specification has these, and LLVM does not.
    const NVIDIAS_OWN: [&str; 5] = ["shfl.sync.i32", "vote.sync", "match.all.sync.i32", "match.all.sync.i64", "membar"];
    match intrinsic_of(symbol.as_bytes()) {
        Some(intrinsic) => Release::named("3.8").is_some_and(|oldest_dialect| intrinsic.is_in(oldest_dialect)),
        None => NVIDIAS_OWN.contains(&name) || name.starts_with("hmma."),
    }
}
