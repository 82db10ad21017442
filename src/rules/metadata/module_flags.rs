//! Module flags, and the named metadata that took over from one of them.

use crate::driver::prelude::*;
use crate::version::tables::{FLAG_BEHAVIOURS, FlagBehaviour};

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
        id: "dwarf-5",
        kind: BackEnd,
        applies: loses(Feature::DwarfFive),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The module asks for DWARF 4. An older back end writes the number 5 above a header of version 4, which \
              no debugger can read.",
        evidence: "DwarfUnit.cpp, `emitCommonHeader`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|query, _| number(query.scope, DWARF_VERSION) > Some(4)),
            fix: Some(|rewriter| set_number(rewriter, DWARF_VERSION, 4)),
        }],
    },
    Rule {
        id: "protection-flag-values",
        kind: Verifier,
        applies: loses(Feature::UpgradedProtectionFlags),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes 1, which the target's clang writes. The 2 only tells LLVM 22 that the functions have their \
              attributes already.",
        evidence: "AutoUpgrade.cpp, `copyModuleAttrToFunctions`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|query, _| PROTECTION_FLAGS.iter().any(|name| number(query.scope, name) == Some(2))),
            fix: Some(lower_protection_flags),
        }],
    },
    Rule {
        id: "small-data-limit",
        kind: Verifier,
        applies: loses(Feature::MergedSmallDataLimits),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The back end's own limit decides which variables are reached from the global pointer. An older linker \
              refuses to join modules whose limits differ, and the default has changed.",
        evidence: "RISCVTargetObjectFile.cpp, `SmallDataLimit`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|query, _| query.module_flag(SMALL_DATA_LIMIT).is_some()),
            fix: Some(|rewriter| {
                rewriter.remove_module_flag(SMALL_DATA_LIMIT);
                true
            }),
        }],
    },
    Rule {
        id: "module-flag-behaviours",
        kind: Verifier,
        applies: other("the way in which a module flag is merged"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The flag gets the behaviour that the target's own clang gives it, since a linker refuses to join \
              modules that disagree. One that the target does not know at all becomes `Error`.",
        evidence: "Module.h, `ModFlagBehavior`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: use_target_behaviours }],
    },
];

const LINKER_OPTIONS: &str = "llvm.linker.options";
const DWARF_VERSION: &str = "Dwarf Version";
const SMALL_DATA_LIMIT: &str = "SmallDataLimit";
const PROTECTION_FLAGS: [&str; 6] = [
    "branch-target-enforcement",
    "branch-protection-pauth-lr",
    "guarded-control-stack",
    "sign-return-address",
    "sign-return-address-all",
    "sign-return-address-with-bkey",
];
const CALL_GRAPH_PROFILE: &str = "CG Profile";

// How the linker merges two values of a flag.
const ERROR: u64 = 1;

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

fn number(scope: Scope, name: &str) -> Option<u64> {
    scope.wrapped_unsigned(*scope.module_flag(name)?.get(2)?)
}

fn set_number(rewriter: &mut HeaderRewriter, name: &str, number: i64) -> bool {
    for (position, flag) in rewriter.named_list(MODULE_FLAGS).to_vec().into_iter().enumerate() {
        if let &[behaviour, own, _] = rewriter.scope().tuple(flag)
            && rewriter.scope().string(own).is_some_and(|own| own == name)
        {
            let value = rewriter.wrapped_int(TypeId::I32, number);
            rewriter.named_list_mut(MODULE_FLAGS)[position] = rewriter.tuple(&[behaviour, own, value]);
        }
    }
    true
}

fn lower_protection_flags(rewriter: &mut HeaderRewriter) -> bool {
    for name in PROTECTION_FLAGS {
        if number(rewriter.scope(), name) == Some(2) {
            set_number(rewriter, name, 1);
        }
    }
    true
}

/// What a release's clang gives a flag, if that has ever changed.
fn usual_behaviour(name: &[u8], release: Release) -> Option<u64> {
    let is_it =
        |row: &&FlagBehaviour| row.since <= release.base() && row.names.iter().any(|own| own.as_bytes() == name);
    FLAG_BEHAVIOURS.iter().rfind(is_it).map(|row| row.behaviour)
}

fn use_target_behaviours(rewriter: &mut HeaderRewriter) {
    let Conversion { source, release, .. } = *rewriter.conversion;
    for (position, flag) in rewriter.named_list(MODULE_FLAGS).to_vec().into_iter().enumerate() {
        let scope = rewriter.scope();
        let &[behaviour, name, value] = scope.tuple(flag) else { continue };
        let Some((old, text)) = scope.wrapped_unsigned(behaviour).zip(scope.string(name)) else { continue };
        let is_unknown = matches!(old, MAX | MIN) && old > release.values().module_flag_behaviours;
        // A newer reader or linker reconciles the others by itself.
        let may_conflict = rewriter.conversion.is_downgrade() || text == SMALL_DATA_LIMIT;
        let new = match usual_behaviour(text, release) {
            Some(usual) if is_unknown || may_conflict && usual_behaviour(text, source) == Some(old) => usual,
            None if is_unknown => ERROR,
            _ => old,
        };
        if new != old {
            let subject = Subject::other(format!("the way in which the module flag \"{text}\" is merged"));
            rewriter.log.note_about(subject);
            let behaviour = rewriter.wrapped_int(TypeId::I32, new as i64);
            rewriter.named_list_mut(MODULE_FLAGS)[position] = rewriter.tuple(&[behaviour, name, value]);
        }
    }
}
