//! What only some releases allow a global variable.

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "opaque-initializers",
        kind: Verifier,
        applies: lacks(Feature::OpaqueInitializers),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The variable gets an empty type, which has no bytes to define or reach either.",
        evidence: "Verifier.cpp, `visitGlobalVariable`",
        hooks: &[Hook::Global {
            when: If(|query, global| {
                global.kind == GlobalKind::Variable
                    && global.value.is_some()
                    && query.types().is_opaque_struct(global.value_type)
            }),
            fix: Some(make_empty),
        }],
    },
    Rule {
        id: "externally-initialized",
        kind: Syntax,
        applies: lacks(Feature::ExternallyInitialized),
        machines: Machines::All,
        treatment: Treatment::RefusedUnlessAllowed(
            "the optimizer may assume that the variable starts with its initializer",
        ),
        why: "Without the mark, an optimizer would fold loads of a value that the loader replaces.",
        evidence: "LangRef, `externally_initialized`",
        hooks: &[Hook::Global {
            when: If(|_, global| global.externally_initialized),
            fix: Some(|rewriter, id| std::mem::take(&mut rewriter[id].externally_initialized)),
        }],
    },
    Rule {
        id: "variable-attributes",
        kind: Syntax,
        applies: lacks(Feature::VariableAttributes),
        machines: Machines::All,
        treatment: Treatment::RefusedUnlessAllowed("the variable goes to the default section"),
        why: "They choose the section that the variable goes to.",
        evidence: "LangRef, `Global Attributes`",
        hooks: &[Hook::Global {
            when: If(|_, global| global.kind == GlobalKind::Variable && global.attributes != Attributes::NONE),
            fix: Some(|rewriter, id| std::mem::take(&mut rewriter[id].attributes) != Attributes::NONE),
        }],
    },
    Rule {
        id: "partitions",
        kind: Syntax,
        applies: lacks(Feature::Partitions),
        machines: Machines::All,
        treatment: Treatment::RefusedUnlessAllowed("the symbol is in the main partition"),
        why: "The linker splits a program into loadable parts by them.",
        evidence: "GlobalValue.h, `setPartition`",
        hooks: &[Hook::Global {
            when: If(|_, global| !global.partition.is_empty()),
            fix: Some(|rewriter, id| !std::mem::take(&mut rewriter[id].partition).is_empty()),
        }],
    },
];

fn make_empty(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    let initializer = rewriter.scope().constant(rewriter[id].value).map(|constant| constant.kind);
    let Some(kind @ (ConstantKind::Undef | ConstantKind::Poison | ConstantKind::Null)) = initializer else {
        return false;
    };
    let empty = rewriter.types.tuple(&[]);
    rewriter[id].value = rewriter.leaf(empty, kind);
    rewriter[id].value_type = empty;
    true
}
