//! Properties of globals that only help the optimizer or the back end.

use std::mem::take;

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "local-unnamed-addr",
        kind: Syntax,
        applies: lacks(Feature::LocalUnnamedAddr),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only lets the linker merge more. An older reader would take it for `unnamed_addr`.",
        evidence: "BitcodeReader.cpp, `getDecodedUnnamedAddrType`",
        hooks: &[Hook::Global {
            when: If(|_, global| global.unnamed_addr == UnnamedAddr::Local),
            fix: Some(|rewriter, id| take(&mut rewriter[id].unnamed_addr) == UnnamedAddr::Local),
        }],
    },
    Rule {
        id: "thread-local-models",
        kind: Syntax,
        applies: lacks(Feature::ThreadLocalModels),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The variable gets the general dynamic model, which works everywhere.",
        evidence: "BitcodeReader.cpp, `getDecodedThreadLocalMode`",
        hooks: &[Hook::Global {
            when: If(|_, global| global.is_thread_local() && global.thread_local != ThreadLocalMode::GeneralDynamic),
            fix: Some(make_general_dynamic),
        }],
    },
    Rule {
        id: "sanitizer-settings",
        kind: Syntax,
        applies: lacks(Feature::SanitizerMetadata),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "Only a sanitizer's pass reads them.",
        evidence: "GlobalValue.h, `SanitizerMetadata`",
        hooks: &[Hook::Global {
            when: If(|_, global| global.sanitizer != 0),
            fix: Some(|rewriter, id| take(&mut rewriter[id].sanitizer) != 0),
        }],
    },
    Rule {
        id: "variable-code-model",
        kind: Syntax,
        applies: lacks(Feature::CodeModel),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The variable is addressed as the module's code model says.",
        evidence: "GlobalVariable.h, `setCodeModel`",
        hooks: &[Hook::Global {
            when: If(|_, global| global.code_model != 0),
            fix: Some(|rewriter, id| take(&mut rewriter[id].code_model) != 0),
        }],
    },
    Rule {
        id: "preferred-alignment",
        kind: Syntax,
        applies: lacks(Feature::PreferredAlignment),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "Nothing may rely on it. The required alignment stays.",
        evidence: "LangRef, `prefalign`",
        hooks: &[Hook::Global {
            when: If(|_, global| global.preferred_align != Align::NATURAL),
            fix: Some(|rewriter, id| take(&mut rewriter[id].preferred_align) != Align::NATURAL),
        }],
    },
    Rule {
        id: "dso-local",
        kind: Syntax,
        applies: lacks(Feature::DsoLocal),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "Without it a symbol may be reached through the GOT or the PLT, which is slower and as right.",
        evidence: "BitcodeReader.cpp, `getDecodedDSOLocal`",
        hooks: &[Hook::Global { when: If(|_, global| global.dso_local), fix: Some(clear_dso_local) }],
    },
];

fn make_general_dynamic(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    rewriter[id].thread_local = ThreadLocalMode::GeneralDynamic;
    true
}

fn clear_dso_local(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    // A local or hidden symbol is `dso_local` without being told.
    if rewriter[id].linkage.is_local() || rewriter[id].visibility != Visibility::Default {
        rewriter.log.silence();
    }
    take(&mut rewriter[id].dso_local)
}
