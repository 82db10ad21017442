//! The three formats of `!tbaa`. A struct-path tag is a base type, an access type and an offset. Before it, the tag was
//! the access type itself.

use hashbrown::HashMap;

use super::attachments::remove;
use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "sized-tbaa",
        kind: Meaning,
        applies: lacks(Feature::SizedTbaa).only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "An older release would read its type nodes in the other format, and find accesses independent that are \
              not.",
        evidence: "TypeBasedAliasAnalysis.cpp, `isNewFormatTypeNode`",
        hooks: &[Hook::Attachment { kinds: |_, name| name == b"tbaa", when: If(has_sizes), fix: Some(remove) }],
    },
    Rule {
        id: "struct-path-tbaa",
        kind: Meaning,
        applies: lacks(Feature::StructPathTbaa).only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The tag becomes its access type.",
        evidence: "TypeBasedAliasAnalysis.cpp, `isStructPathTBAA`",
        hooks: &[Hook::Attachment {
            kinds: |_, name| name == b"tbaa",
            when: Once(|query, attached| access_type(query.scope, attached.node).is_some()),
            fix: Some(use_access_type),
        }],
    },
    Rule {
        id: "scalar-tbaa",
        kind: Verifier,
        applies: gains(Feature::StructPathTbaa, "a scalar TBAA tag"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a struct-path tag at offset 0, as in LLVM's own upgrade.",
        evidence: "AutoUpgrade.cpp, `UpgradeTBAANode`",
        hooks: &[Hook::Attachment {
            kinds: |_, name| name == b"tbaa",
            when: Once(|query, attached| {
                !query.tuple(attached.node).is_empty() && access_type(query.scope, attached.node).is_none()
            }),
            fix: Some(make_struct_path),
        }],
    },
];

/// The struct-path tags that have been made for scalar ones.
#[derive(Default)]
struct Tags(HashMap<Value, Value>);

fn is_tuple(scope: Scope, value: Value) -> bool {
    scope.node(value).is_some_and(|node| node.kind == NodeKind::Tuple)
}

/// `None` if the tag is scalar.
fn access_type(scope: Scope, tag: Value) -> Option<Value> {
    let &[base, access, _, ..] = scope.tuple(tag) else { return None };
    is_tuple(scope, base).then_some(access)
}

fn has_sizes(query: &Query, attached: Attached) -> bool {
    let first_field = access_type(query.scope, attached.node).and_then(|access| query.tuple(access).first());
    first_field.is_some_and(|&first| is_tuple(query.scope, first))
}

fn use_access_type(rewriter: &mut PoolRewriter, attached: Attached) -> Repair {
    access_type(rewriter.scope(), attached.node)
        .filter(|&access| is_tuple(rewriter.scope(), access))
        .map_or(Repair::Removed, Repair::Replaced)
}

fn make_struct_path(rewriter: &mut PoolRewriter, Attached { node: scalar, .. }: Attached) -> Repair {
    if let Some(&tag) = rewriter.state::<Tags>().0.get(&scalar) {
        return Repair::Replaced(tag);
    }
    let offset = rewriter.wrapped_int(TypeId::I64, 0);
    let tag = match *rewriter.scope().tuple(scalar) {
        [name, parent, is_constant] => {
            let ty = rewriter.tuple(&[name, parent]);
            rewriter.tuple(&[ty, ty, offset, is_constant])
        }
        _ => rewriter.tuple(&[scalar, scalar, offset]),
    };
    rewriter.state::<Tags>().0.insert(scalar, tag);
    Repair::Replaced(tag)
}
