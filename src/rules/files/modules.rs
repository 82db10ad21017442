//! How many modules a file has, and what the reader passed over in them.

use super::File;
use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "skipped-records",
        kind: Syntax,
        applies: other("a record or a block that no release defines"),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "A vendor's writer added it, and LLVM's own reader skips it too.",
        evidence: "BitcodeReader.cpp, `parseModule`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: note_skipped }],
    },
    Rule {
        id: "several-modules",
        kind: Syntax,
        applies: lacks(Feature::SeveralModules),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Older readers stop at a second module. Clang writes two when it splits a unit for whole-program \
              devirtualization.",
        evidence: "BitcodeReader.h, `getBitcodeModuleList`",
        hooks: &[Hook::Header { stage: Stage::Input, when: Once(|query, _| has_several(query)), fix: None }],
    },
    Rule {
        id: "several-modules-in-text",
        kind: Syntax,
        applies: other("several modules in one assembly text").only_if(|conversion| conversion.is_text),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Assembly has no way to start a second module.",
        evidence: "LLParser.cpp, `parseTopLevelEntities`",
        hooks: &[Hook::Header { stage: Stage::Input, when: Once(|query, _| has_several(query)), fix: None }],
    },
];

fn note_skipped(rewriter: &mut HeaderRewriter) {
    for (what, &count) in &rewriter.header.origin.skipped {
        rewriter.log.note_as(Outcome::Dropped, Subject::other(what.clone()), count);
    }
}

fn has_several(query: &Query) -> bool {
    query.plan::<File>().is_some_and(|file| file.module_count > 1)
}
