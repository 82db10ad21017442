//! The symbols that PTX can have.

use super::is_nvvm;
use crate::driver::prelude::*;
use crate::passes::structors;

pub static RULES: &[Rule] = &[
    Rule {
        id: "nvvm-comdats",
        kind: BackEnd,
        applies: other("comdats").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Each member becomes mergeable by itself. PTX has no groups: its linker merges weak definitions one by \
              one.",
        evidence: "NVPTXAsmPrinter.cpp, `emitLinkageDirective`",
        hooks: &[Hook::Global { when: If(|_, global| global.comdat.is_some()), fix: Some(leave_comdat) }],
    },
    Rule {
        id: "nvvm-structors",
        kind: BackEnd,
        applies: other("a global constructor or destructor, which no driver runs,").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "The variables that it initializes would stay as they are.",
        evidence: "NVPTXCtorDtorLowering.cpp",
        hooks: &[Hook::Global {
            when: If(|query, global| {
                structors::TABLES.iter().any(|name| global.name == *name) && !query.operands(global.value).is_empty()
            }),
            fix: None,
        }],
    },
    Rule {
        id: "nvvm-symbol-kinds",
        kind: BackEnd,
        applies: other("an alias, ifunc or thread-local variable on a GPU").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "libNVVM has no PTX for them.",
        evidence: "docs/nvvm.md",
        hooks: &[Hook::Global {
            when: If(|_, global| {
                matches!(global.kind, GlobalKind::Alias | GlobalKind::IFunc) || global.is_thread_local()
            }),
            fix: None,
        }],
    },
    Rule {
        id: "nvvm-private-names",
        kind: BackEnd,
        applies: other("a private name that PTX cannot spell").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It gets one of letters, digits, `_` and `$`.",
        evidence: "NVPTXAssignValidGlobalNames.cpp",
        hooks: &[Hook::Global {
            when: If(|_, global| global.linkage.is_local() && !is_spellable(&global.name)),
            fix: Some(rename),
        }],
    },
    Rule {
        id: "nvvm-external-names",
        kind: BackEnd,
        applies: other("an external name that PTX cannot spell").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Other modules know the symbol by that name, so it cannot be changed.",
        evidence: "NVPTXAssignValidGlobalNames.cpp",
        hooks: &[Hook::Global {
            when: If(|_, global| !global.linkage.is_local() && !is_spellable(&global.name)),
            fix: None,
        }],
    },
    Rule {
        id: "nvvm-function-attributes",
        kind: Verifier,
        applies: other("the `uwtable`, \"target-cpu\" and \"target-features\" attributes").only_if(is_nvvm),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "libNVVM's verifier rejects `uwtable`, and its options alone say what to compile for.",
        evidence: "docs/nvvm.md",
        hooks: &[Hook::Global {
            when: If(|query, global| {
                global.is_function() && query.module.attributes.iter(global.attributes).any(|(_, own)| is_unwanted(own))
            }),
            fix: Some(drop_attributes),
        }],
    },
];

fn leave_comdat(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    if rewriter[id].linkage == Linkage::External && !rewriter[id].is_declaration() {
        rewriter[id].linkage = Linkage::Weak;
    }
    rewriter[id].comdat.take().is_some()
}

fn is_spellable(name: &[u8]) -> bool {
    let is_identifier = name.iter().all(|&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$'));
    is_identifier && !name.first().is_some_and(u8::is_ascii_digit) || name.starts_with(b"llvm.")
}

fn rename(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    let letters: Vec<_> =
        rewriter[id].name.iter().map(|&byte| if byte.is_ascii_alphanumeric() { byte } else { b'_' }).collect();
    rewriter[id].name = [b"_", letters.as_slice(), format!("_${}", id.0).as_bytes()].concat().into();
    true
}

fn is_unwanted(attribute: &Attribute) -> bool {
    attribute.is(Attr::Uwtable) || attribute.is_text("target-cpu") || attribute.is_text("target-features")
}

fn drop_attributes(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    rewriter[id].attributes = rewriter.attributes.without(rewriter[id].attributes, is_unwanted);
    true
}
