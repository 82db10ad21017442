//! Debug info that the target has no form for.

use super::{keeps_nodes, reads_tuples};
use crate::driver::prelude::*;
use crate::passes::debug::{strip, tuples};

pub static RULES: &[Rule] = &[
    Rule {
        id: "declared-values",
        kind: Meaning,
        applies: gains(Feature::DebugNodes, "a call to `llvm.dbg.declare` whose variable is a value, not debug info"),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Old verifiers let the intrinsic carry any metadata. What is not debug info is not known to be a hint.",
        evidence: "Verifier.cpp, `visitDbgIntrinsic`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: refuse_declared_values }],
    },
    Rule {
        id: "tuple-debug-info",
        kind: Meaning,
        applies: other("debug info in the tuples of a release up to 3.6")
            .only_if(|conversion| reads_tuples(conversion) && keeps_nodes(conversion)),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes specialized nodes. Each of those releases laid its tuples out in its own way, and would misread \
              another's. What is ill-formed, or belongs to no compile unit, is dropped.",
        evidence: "AutoUpgrade.cpp, `UpgradeDebugInfo`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: raise_tuples }],
    },
    Rule {
        id: "debug-info",
        kind: Syntax,
        applies: other("debug info")
            .only_if(|conversion| conversion.changes_release() && conversion.has(Feature::OldestRecordCodes)),
        machines: Machines::All,
        treatment: Treatment::Lost,
        why: "With the record codes of LLVM 2.7, the ids of a function's metadata run on into the next function.",
        evidence: "BitcodeReader.cpp, `LLVM2_7MetadataDetected`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: strip_all }],
    },
    Rule {
        id: "orphaned-debug-info",
        kind: Verifier,
        applies: gains(Feature::SubprogramUnits, "debug info without a listed compile unit").only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Lost,
        why: "Releases up to 3.8 let a definition pass that belongs to no unit, and a unit that is not listed. Later \
              ones discard all debug info for it.",
        evidence: "Verifier.cpp, `verifyCompileUnits`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: Once(|_, header| has_orphans(header)),
            fix: Some(strip_orphans),
        }],
    },
    Rule {
        id: "obsolete-debug-lists",
        kind: Verifier,
        applies: other("a list such as `llvm.dbg.sp`")
            .only_if(|conversion| keeps_nodes(conversion) && conversion.is_upgrade()),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "These lists went out of use in 3.0. A later reader that meets one removes all debug info.",
        evidence: "Verifier.cpp, `visitNamedMDNode`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: drop_obsolete_lists }],
    },
];

fn refuse_declared_values(rewriter: &mut HeaderRewriter) {
    if rewriter.global_named(IntrinsicId::DbgDeclare.name()).is_none() {
        return;
    }
    rewriter.rewrite_bodies(|Rewriter { editor, log, .. }| {
        let scope = editor.scope();
        for (_, parts) in editor.body.order().iter().filter_map(|&id| editor.body.call(id)) {
            let variable = parts.arguments.get(1).and_then(|&variable| scope.node(variable));
            if scope.global(parts.callee).is_some_and(|callee| callee.name == IntrinsicId::DbgDeclare.name())
                && variable.is_some_and(|node| matches!(node.kind, NodeKind::LocalTuple | NodeKind::Value))
            {
                log.refuse(Subject::Rule);
            }
        }
    });
}

fn raise_tuples(rewriter: &mut HeaderRewriter) {
    if rewriter.conversion.upgrades_like_llvm {
        return strip_all(rewriter);
    }
    if tuples::raise(rewriter) {
        rewriter.log.note();
    } else if strip(rewriter) {
        rewriter.log.note_as(Outcome::Dropped, Subject::other("debug info without a compile unit"), 1);
    }
}

fn strip_all(rewriter: &mut HeaderRewriter) {
    if strip(rewriter) {
        rewriter.log.note();
    }
}

fn has_orphans(header: &Header) -> bool {
    let is_definition =
        |&subprogram: &Value| header.scope().number(subprogram, Field::SpFlags) & super::units::DEFINITION != 0;
    let units = header.pool.debug_nodes(DebugKind::CompileUnit);
    units.len() > header.named_list("llvm.dbg.cu").len()
        || units.is_empty() && header.pool.debug_nodes(DebugKind::Subprogram).iter().any(is_definition)
}

fn strip_orphans(rewriter: &mut HeaderRewriter) -> bool {
    if !strip(rewriter) {
        rewriter.log.silence();
    }
    // The rules on units go through all nodes, and would attach these again.
    let usage = rewriter.usage();
    for node in rewriter.header.pool.node_ids().filter(|&node| !usage.is_used(node)) {
        rewriter.header.pool.set_node(node, NodeKind::Tuple, &[]);
    }
    true
}

fn drop_obsolete_lists(rewriter: &mut HeaderRewriter) {
    let is_obsolete = |list: &mut NamedList| list.name.starts_with(b"llvm.dbg.") && list.name != "llvm.dbg.cu";
    for list in rewriter.header.named_lists.extract_if(.., is_obsolete) {
        rewriter.log.note_about(Subject::other(format!("`!{}`", list.name)));
    }
}
