//! Linkage, visibility and DLL storage.

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "linker-private",
        kind: Syntax,
        applies: lacks(Feature::LinkerPrivate),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes `private`, as in LLVM's own upgrade.",
        evidence: "BitcodeReader.cpp, `getDecodedLinkage`",
        hooks: &[Hook::Global {
            when: If(|_, global| matches!(global.linkage, Linkage::LinkerPrivate | Linkage::LinkerPrivateWeak)),
            fix: Some(|rewriter, id| set_linkage(rewriter, id, Linkage::Private)),
        }],
    },
    Rule {
        id: "auto-hide-linkage",
        kind: Syntax,
        applies: lacks(Feature::AutoHideLinkage),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes `linkonce_odr`, which the linker may still merge. Later readers would make it `external`.",
        evidence: "BitcodeReader.cpp, `getDecodedLinkage`",
        hooks: &[Hook::Global {
            when: If(|_, global| global.linkage == Linkage::LinkonceOdrAutoHide),
            fix: Some(|rewriter, id| set_linkage(rewriter, id, Linkage::LinkonceOdr)),
        }],
    },
    Rule {
        id: "exported-declarations",
        kind: Verifier,
        applies: loses(Feature::ExportedDeclarations),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "`dllexport` was a linkage that only a definition could have, and the definition decides anyway.",
        evidence: "Verifier.cpp, `visitGlobalValue`",
        hooks: &[Hook::Global {
            when: If(|_, global| global.dll_storage == DllStorage::Export && global.is_declaration()),
            fix: Some(clear_dll_storage),
        }],
    },
    Rule {
        id: "hidden-dll-symbols",
        kind: Verifier,
        applies: loses(Feature::HiddenDllSymbols),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The visibility goes. COFF, the one format with DLL storage, has none.",
        evidence: "Verifier.cpp, `visitGlobalValue`",
        hooks: &[Hook::Global { when: If(is_hidden_from_dll), fix: Some(clear_visibility) }],
    },
    Rule {
        id: "hidden-locals",
        kind: Verifier,
        applies: lacks(Feature::HiddenLocals),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The visibility goes, since no other module sees the symbol anyway.",
        evidence: "GlobalValue.h, `setVisibility`",
        hooks: &[Hook::Global {
            when: If(|_, global| global.linkage.is_local() && global.visibility != Visibility::Default),
            fix: Some(clear_visibility),
        }],
    },
    Rule {
        id: "dll-storage-and-linkage",
        kind: Syntax,
        applies: lacks(Feature::DllStorage),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "`dllimport` and `dllexport` were linkages, so a symbol could have no other beside them.",
        evidence: "BitcodeReader.cpp, `upgradeDLLImportExportLinkage`",
        hooks: &[Hook::Global {
            when: If(|_, global| global.dll_storage != DllStorage::None && global.linkage != Linkage::External),
            fix: None,
        }],
    },
    Rule {
        id: "weak-imports",
        kind: Verifier,
        applies: lacks(Feature::WeakImports),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Older verifiers allow `dllimport` only with external or `available_externally` linkage.",
        evidence: "Verifier.cpp, `visitGlobalValue`",
        hooks: &[Hook::Global {
            when: If(|_, global| global.dll_storage == DllStorage::Import && global.linkage == Linkage::ExternWeak),
            fix: None,
        }],
    },
];

fn set_linkage(rewriter: &mut HeaderRewriter, id: GlobalId, linkage: Linkage) -> bool {
    rewriter[id].linkage = linkage;
    true
}

fn clear_dll_storage(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    rewriter[id].dll_storage = DllStorage::None;
    true
}

fn is_hidden_from_dll(_: &Query, global: &Global) -> bool {
    !matches!(
        (global.dll_storage, global.visibility),
        (DllStorage::None, _) | (_, Visibility::Default) | (DllStorage::Export, Visibility::Protected)
    )
}

fn clear_visibility(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    rewriter[id].visibility = Visibility::Default;
    true
}
