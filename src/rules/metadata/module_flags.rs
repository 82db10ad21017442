//! Module flags, and the named metadata that took over from one of them.

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "linker-options",
        kind: Meaning,
        applies: loses(Feature::LinkerOptionsList),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The options move to the module flag \"Linker Options\", where older back ends look for them.",
        evidence: "BitcodeReader.cpp, `llvm.linker.options`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| !header.named_list(LINKER_OPTIONS).is_empty()),
            fix: Some(move_linker_options),
        }],
    },
    Rule {
        id: "profiled-casts",
        kind: Verifier,
        applies: loses(Feature::ProfiledCasts),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The profile only orders functions in the linker. Older verifiers want each end of an edge to be a \
              function itself, and linking leaves a cast where two modules disagree on a type.",
        evidence: "Verifier.cpp, `visitModuleFlagCGProfileEntry`",
        hooks: &[Hook::Header { stage: Stage::Input, when: Once(profiles_a_cast), fix: Some(drop_profile) }],
    },
    Rule {
        id: "module-flag-behaviours",
        kind: Verifier,
        applies: other("the module flag behaviours `Max` and `Min`"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The flag gets the behaviour that the target's own front ends gave it.",
        evidence: "Module.h, `ModFlagBehavior`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: use_known_behaviours }],
    },
];

const LINKER_OPTIONS: &str = "llvm.linker.options";
const CALL_GRAPH_PROFILE: &str = "CG Profile";

// How the linker merges two values of a flag.
const ERROR: u64 = 1;
const WARNING: u64 = 2;
const APPEND_UNIQUE: u64 = 6;
const MAX: u64 = 7;
const MIN: u64 = 8;

fn move_linker_options(rewriter: &mut HeaderRewriter) -> bool {
    let options = rewriter.named_list(LINKER_OPTIONS).to_vec();
    rewriter.named_lists.retain(|list| list.name != LINKER_OPTIONS);
    if rewriter.scope().module_flag("Linker Options").is_none() {
        let flag = [
            rewriter.wrapped_int(TypeId::I32, APPEND_UNIQUE as i64),
            rewriter.string("Linker Options"),
            rewriter.tuple(&options),
        ];
        let flag = rewriter.tuple(&flag);
        rewriter.named_list_mut(MODULE_FLAGS).push(flag);
    }
    true
}

/// Each edge is a caller, a callee and a count.
fn profiles_a_cast(query: &Query, _: &Header) -> bool {
    let Some(&[_, _, edges]) = query.module_flag(CALL_GRAPH_PROFILE) else { return false };
    let mut ends = query.tuple(edges).iter().flat_map(|&edge| query.tuple(edge).iter().take(2));
    ends.any(|&end| query.unwrapped(end).is_some_and(|function| function.global().is_none()))
}

fn drop_profile(rewriter: &mut HeaderRewriter) -> bool {
    rewriter.remove_module_flag(CALL_GRAPH_PROFILE);
    true
}

fn use_known_behaviours(rewriter: &mut HeaderRewriter) {
    let newest = rewriter.conversion.release.values().module_flag_behaviours;
    for (position, flag) in rewriter.named_list(MODULE_FLAGS).to_vec().into_iter().enumerate() {
        let scope = rewriter.scope();
        let &[behaviour, name, value] = scope.tuple(flag) else { continue };
        let Some(behaviour @ (MAX | MIN)) = scope.wrapped_unsigned(behaviour).filter(|&own| own > newest) else {
            continue;
        };
        let replacement = match scope.string(name).map(|name| &**name) {
            Some(b"PIC Level") if newest >= MAX => MAX,
            Some(b"Dwarf Version") => WARNING,
            Some(_) => ERROR,
            None => continue,
        };
        let construct =
            if behaviour == MAX { "the module flag behaviour `Max`" } else { "the module flag behaviour `Min`" };
        rewriter.log.note_about(Subject::since(
            construct,
            Release::first(|release| release.values().module_flag_behaviours >= behaviour),
        ));
        let behaviour = rewriter.wrapped_int(TypeId::I32, replacement as i64);
        rewriter.named_list_mut(MODULE_FLAGS)[position] = rewriter.tuple(&[behaviour, name, value]);
    }
}
