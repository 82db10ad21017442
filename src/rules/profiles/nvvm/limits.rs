//! What would crash libNVVM, make it fail, or be left in the PTX as a call to nothing.

use bstr::ByteSlice;

use super::super::intrinsic_of;
use super::intrinsics::has_nvvm_intrinsic;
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
];

fn uncompiled(query: &Query, site: &CallSite) -> Option<Subject> {
    let symbol = query.module[site.callee.global?].name.to_str_lossy();
    let is_wide = |&argument: &Value| query.types().int_bits(query.type_of(argument)) > Some(64);
    let is_wide_product = site.callee.is_among(&[IntrinsicId::SmulWithOverflow, IntrinsicId::UmulWithOverflow])
        && site.arguments.iter().any(is_wide);
    let fails = is_wide_product && query.conversion.typed_pointers || !compiles(query.conversion, &symbol);
    fails.then(|| Subject::other(format!("`{symbol}`, which this libNVVM cannot compile,")))
}

fn compiles(conversion: &Conversion, symbol: &str) -> bool {
    if let Some(name) = symbol.strip_prefix("llvm.nvvm.") {
        return has_nvvm_intrinsic(conversion, name, symbol);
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
