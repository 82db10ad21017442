//! What the target cannot have of a summary for link-time optimization, or of a ThinLTO index.

use std::sync::Arc;

use super::File;
use crate::driver::prelude::*;
use crate::limits;
use crate::summary::codes::{HAS_ENTRY_COUNTS, UNIFIED_LTO, record, since};
use crate::summary::{self, Facts, Found, IndexKind, gets_summaries};
use crate::version::Form;

pub static RULES: &[Rule] = &[
    Rule {
        id: "lto-summary",
        kind: Syntax,
        applies: other("the summary for link-time optimization"),
        machines: Machines::All,
        treatment: Treatment::Lost,
        why: "The module then takes part in ordinary link-time optimization. The formats before LLVM 6's changed with \
              every release, and text gets no summary.",
        evidence: "LLVMBitCodes.h, `GLOBALVAL_SUMMARY_BLOCK_ID`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: note_lost_summary }],
    },
    Rule {
        id: "lto-summary-contents",
        kind: Meaning,
        applies: other("a part of the summary for link-time optimization").only_if(keeps_summaries),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The summary is made anew from the output, without what only a profile or an analysis could give. \
              Virtual tables that the target cannot list are refused if the module calls through them, since a linker \
              that misses one devirtualizes to the wrong function.",
        evidence: "ModuleSummaryAnalysis.cpp, `buildModuleSummaryIndex`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: note_lost_contents }],
    },
    Rule {
        id: "outdated-guids",
        kind: Meaning,
        applies: other("a `!guid` from before its global was renamed").only_if(keeps_summaries),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "LLVM 23 attaches the number to each definition, where it outlasts a change of name or linkage. The new \
              summary's numbers come from the names, and an attachment that disagreed would make the global dead.",
        evidence: "Globals.cpp, `getGUID`",
        hooks: &[Hook::Attachment {
            kinds: |query, name| name == b"guid" && matches!(summary_of(query).as_deref(), Some(Found::OfModule(_))),
            when: Once(is_outdated_guid),
            fix: Some(|_, _| Repair::Removed),
        }],
    },
    Rule {
        id: "thinlto-index",
        kind: Syntax,
        applies: other("a ThinLTO index that the target cannot read"),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "It describes other files, so it can only be copied. Run the thin link again on the converted modules.",
        evidence: "ModuleSummaryIndex.h, `BitcodeSummaryVersion`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: check_index }],
    },
];

fn keeps_summaries(conversion: &Conversion) -> bool {
    gets_summaries(conversion.release) && !conversion.is_text
}

fn summary_of(query: &Query) -> Option<Arc<Found>> {
    query.plan::<File>()?.summary.clone()
}

fn needing(what: impl Into<std::borrow::Cow<'static, str>>, has_it: impl Fn(Release) -> bool) -> Subject {
    Subject::since(what, Release::first(has_it))
}

fn note_lost_summary(rewriter: &mut HeaderRewriter) {
    match summary_of(&rewriter.query()).as_deref() {
        Some(Found::OfModule(_)) if rewriter.conversion.is_text => {
            rewriter.log.note_about(Subject::other("the summary for link-time optimization, in assembly text"))
        }
        Some(Found::OfModule(_)) if !keeps_summaries(rewriter.conversion) => {
            rewriter.log.note_about(needing("the summary for link-time optimization", gets_summaries))
        }
        _ => {}
    }
}

fn note_lost_contents(rewriter: &mut HeaderRewriter) {
    let found = summary_of(&rewriter.query());
    let Some(Found::OfModule(facts)) = found.as_deref() else { return };
    let release = rewriter.conversion.release;
    for &hint in &facts.lost_hints {
        rewriter.log.note_about(Subject::other(hint));
    }
    let lists_tables = |release: Release| summary::version(release) >= since::WRITE_ONLY_REFERENCES;
    if !facts.compatible_tables.is_empty() && !lists_tables(release) {
        let outcome = if facts.type_uses.is_empty() { Outcome::Dropped } else { Outcome::Refused };
        rewriter.log.note_as(outcome, needing("virtual tables in a ThinLTO summary", lists_tables), 1);
    }
    let has_unified_lto = |release: Release| release.values().summary_flags & UNIFIED_LTO != 0;
    if facts.flags & UNIFIED_LTO != 0 && !has_unified_lto(release) {
        rewriter.log.note_about(needing("the mark of unified LTO in the summary", has_unified_lto));
    }
    if rewriter.iter_globals().any(|(id, _)| summary::alias_chain(rewriter, id).count() == limits::ALIAS_CHAIN) {
        rewriter.log.refuse(Subject::other("a chain of aliases too long to summarize"));
    }
}

fn is_outdated_guid(query: &Query, attached: Attached) -> bool {
    let global = match attached.owner {
        Owner::Global(id) => Some(&query.module[id]),
        Owner::Function => query.function(),
        Owner::Instruction(_) => None,
    };
    let number = query.tuple(attached.node).first().and_then(|&first| query.wrapped_unsigned(first));
    global.is_some_and(|global| number != Some(summary::guid(global, &query.module.source_filename)))
}

fn check_index(rewriter: &mut HeaderRewriter) {
    let found = summary_of(&rewriter.query());
    let Some(Found::Index(index)) = found.as_deref() else { return };
    let Conversion { release, is_text, .. } = *rewriter.conversion;
    let reads_it = |release: Release| {
        summary::version(release) >= index.version
            && (index.strings.is_none() || release.has(Feature::StringTable))
            && (!is_text || release.takes(Form::Summaries))
    };
    let what = match index.kind {
        IndexKind::Combined => format!("a ThinLTO index of version {}", index.version),
        IndexKind::OfOneModule => {
            format!("a thin-link file of version {} (link the converted module in its place)", index.version)
        }
    };
    if is_text && !index.has_text() {
        rewriter.log.refuse(Subject::other(format!("the assembly text of {what}")));
    } else if !reads_it(release) {
        rewriter.log.refuse(needing(what, reads_it));
    } else if is_text {
        for (outcome, subject) in
            index.records.iter().filter_map(|(code, operands)| unprinted(*code, operands, release))
        {
            rewriter.log.note_as(outcome, subject, 1);
        }
    }
}

/// What becomes of a record of an index that assembly text cannot hold.
fn unprinted(code: u32, operands: &[u64], release: Release) -> Option<(Outcome, Subject)> {
    let has_flags = |release: Release| release.takes(Form::IndexFlags);
    Some(match (code, operands) {
        (record::FLAGS, [(1..)]) if !has_flags(release) => {
            (Outcome::Refused, needing("the flags of a ThinLTO index in assembly text", has_flags))
        }
        (record::FLAGS, [flags]) if flags & HAS_ENTRY_COUNTS != 0 => {
            (Outcome::Dropped, Subject::other(Facts::FREQUENCIES))
        }
        (record::ORIGINAL_NAME, [(1..)]) => (Outcome::Dropped, Subject::other(Facts::CALL_TARGETS)),
        (record::PARAMETER_ACCESSES, _) => (Outcome::Dropped, Subject::other(Facts::STACK_SAFETY)),
        // The back ends of other modules count on the jump tables and the clones that these order.
        (record::CFI_DEFINITIONS | record::CFI_DECLARATIONS, _) => {
            (Outcome::Refused, Subject::other("the jump tables of a ThinLTO index in assembly text"))
        }
        (record::CLONED_CALL | record::CLONED_ALLOCATION, _) => {
            (Outcome::Refused, Subject::other("the memory profile of a ThinLTO index in assembly text"))
        }
        _ => return None,
    })
}
