//! What a module says about itself.

use bstr::BString;

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "source-filename",
        kind: Syntax,
        applies: lacks(Feature::SourceFilename),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only names the module in profiles and summaries.",
        evidence: "LLVMBitCodes.h, `MODULE_CODE_SOURCE_FILENAME`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| !header.source_filename.is_empty()),
            fix: Some(|rewriter| !std::mem::take(&mut rewriter.source_filename).is_empty()),
        }],
    },
    Rule {
        id: "type-names",
        kind: Syntax,
        applies: lacks(Feature::TypeNames),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "Since LLVM 3.0 only a struct has a name, and only one.",
        evidence: "LangRef, `Structure Types`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| !header.type_names.is_empty()),
            fix: Some(drop_type_names),
        }],
    },
    Rule {
        id: "dependent-libraries",
        kind: Syntax,
        applies: lacks(Feature::DependentLibraries),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "No back end acted on `deplibs`, and later readers skip it.",
        evidence: "LLVMBitCodes.h, `MODULE_CODE_DEPLIB`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| !header.dependent_libraries.is_empty()),
            fix: Some(|rewriter| !std::mem::take(&mut rewriter.dependent_libraries).is_empty()),
        }],
    },
    Rule {
        id: "module-asm-settings",
        kind: Syntax,
        applies: lacks(Feature::AsmProperties),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "Older releases assemble it with the settings of the whole module, and their readers keep only the last \
              record, so the pieces are joined.",
        evidence: "LangRef, `Module-Level Inline Assembly`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| header.asm.len() > 1 || has_asm_settings(header)),
            fix: Some(join_asm),
        }],
    },
];

fn drop_type_names(rewriter: &mut HeaderRewriter) -> bool {
    if std::mem::take(&mut rewriter.type_names).iter().all(|(ty, name)| rewriter.types.is_named(*ty, name)) {
        rewriter.log.silence();
    }
    true
}

fn has_asm_settings(header: &Header) -> bool {
    header.asm.iter().any(|(settings, _)| !settings.is_empty())
}

fn join_asm(rewriter: &mut HeaderRewriter) -> bool {
    if !has_asm_settings(rewriter) {
        rewriter.log.silence();
    }
    let mut all = BString::default();
    for (_, text) in rewriter.asm.drain(..) {
        if all.last().is_some_and(|&last| last != b'\n') {
            all.push(b'\n');
        }
        all.extend_from_slice(&text);
    }
    rewriter.asm.push((Vec::new(), all));
    true
}
