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
        id: "wasm-thread-locals",
        kind: BackEnd,
        applies: loses(Feature::AnyWasmThreadLocals),
        machines: Machines::Only(&[Arch::Wasm32, Arch::Wasm64]),
        treatment: Treatment::Rewritten,
        why: "It becomes `localexec`, which later back ends take it for. Only Emscripten links dynamically.",
        evidence: "WebAssemblyISelLowering.cpp, `LowerGlobalTLSAddress`",
        hooks: &[Hook::Global {
            when: If(is_dynamic_outside_emscripten),
            fix: Some(|rewriter, id| {
                rewriter[id].thread_local = ThreadLocalMode::LocalExec;
                true
            }),
        }],
    },
    Rule {
        id: "tagged-variables",
        kind: Syntax,
        applies: lacks(Feature::SanitizerMetadata).called("`sanitize_memtag` on a variable"),
        machines: Machines::All,
        treatment: Treatment::RefusedUnlessAllowed("the variable is not tagged"),
        why: "The target cannot tell the loader to tag it, so no overflow would be caught.",
        evidence: "GlobalValue.h, `SanitizerMetadata`",
        hooks: &[Hook::Global { when: Once(|_, global| global.sanitizer & TAGGED != 0), fix: Some(untag) }],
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
        id: "near-variables",
        kind: Syntax,
        applies: lacks(Feature::CodeModel).called("a code model on a variable that will lie near the code anyway"),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "A small variable that this module defines goes in an ordinary section, where every code model reaches \
              it.",
        evidence: "GlobalVariable.h, `setCodeModel`",
        hooks: &[Hook::Global {
            when: If(|query, global| global.code_model != 0 && is_near(query, global)),
            fix: Some(|rewriter, id| take(&mut rewriter[id].code_model) != 0),
        }],
    },
    Rule {
        id: "variable-code-model",
        kind: Syntax,
        applies: lacks(Feature::CodeModel),
        machines: Machines::All,
        treatment: Treatment::RefusedUnlessAllowed("the variable is addressed as the module's code model says"),
        why: "The variable may lie beyond 2 GB, where a 32-bit displacement does not link.",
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
        id: "implied-dso-local",
        kind: BackEnd,
        applies: gains(Feature::ExplicitLocality, "a symbol as an immediate of inline assembly, without `dso_local`"),
        machines: Machines::Where("ELF", |triple| triple.is_elf() && !triple.is_gpu()),
        treatment: Treatment::Rewritten,
        why: "It gets `dso_local`. Up to LLVM 5 a back end worked that out for an executable; later ones leave it to \
              the front end, and refuse the symbol as an immediate of inline assembly.",
        evidence: "TargetMachine.cpp, `shouldAssumeDSOLocal`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: mark_immediate_symbols }],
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

fn is_dynamic_outside_emscripten(query: &Query, global: &Global) -> bool {
    global.is_thread_local()
        && global.thread_local != ThreadLocalMode::LocalExec
        && query.conversion.has(Feature::ThreadLocalModels)
        && !bstr::ByteSlice::contains_str(&**query.module.triple, "emscripten")
}

fn is_near(query: &Query, global: &Global) -> bool {
    /// `CodeModel::Small`, counted from 1.
    const SMALL: u8 = 2;
    /// Up to which size x86-64's medium code model keeps data near.
    const LARGE_DATA_THRESHOLD: u64 = 1 << 16;
    let extent = query.layout().extent(query.types(), global.value_type, &mut hashbrown::HashMap::new());
    let is_final = !global.is_declaration() && (global.linkage == Linkage::External || global.linkage.is_local());
    global.code_model <= SMALL
        || is_final && global.section.is_none() && extent.is_some_and(|own| own.size <= LARGE_DATA_THRESHOLD)
}

/// The bit of `Memtag` in a variable's record.
const TAGGED: u8 = 1 << 2;

fn untag(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    rewriter[id].sanitizer &= !TAGGED;
    true
}

/// Only what inline assembly takes as an operand has to be. A module without "PIC Level" may still be compiled as
/// position-independent code, in which any other symbol must stay preemptible.
fn mark_immediate_symbols(rewriter: &mut HeaderRewriter) {
    if rewriter.scope().module_flag("PIC Level").is_some() && rewriter.scope().module_flag("PIE Level").is_none() {
        return;
    }
    let immediates = rewriter.survey_for_rarities(|query, body| {
        let takes_immediate = |callee: Value| {
            query
                .constant(callee)
                .and_then(ConstantRef::asm)
                .is_some_and(|asm| asm.constraints.split(|&byte| byte == b',').any(|own| own == b"i"))
        };
        let calls =
            body.order().iter().filter_map(|&id| body.call(id)).filter(|(_, parts)| takes_immediate(parts.callee));
        calls
            .flat_map(|(_, parts)| parts.arguments)
            .filter_map(|&argument| symbol_in(query.scope, argument))
            .collect::<Vec<_>>()
    });
    for id in immediates {
        let global = &mut rewriter[id];
        if global.linkage != Linkage::ExternWeak && !std::mem::replace(&mut global.dso_local, true) {
            rewriter.log.note();
        }
    }
}

/// The global whose address a constant is, with any offset.
fn symbol_in(scope: Scope, mut value: Value) -> Option<GlobalId> {
    while let Some(operation) = scope.constant(value).and_then(ConstantRef::operation) {
        value = operation.operand();
    }
    value.global()
}
