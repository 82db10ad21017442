//! Metadata and attributes that the validator does not know, all of which it rejects.

use super::is_dxil;
use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "dxil-attachments",
        kind: Verifier,
        applies: other("metadata that DXIL does not have").only_if(is_dxil),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "An instruction may have DXIL's own kinds, `!range`, alias scopes, a `!tbaa` at offset zero and a \
              `!llvm.loop` with one hint on unrolling. Anything else only informs LLVM's optimizer.",
        evidence: "Meta.Used, Meta.WellFormed",
        hooks: &[Hook::Attachment {
            kinds: |_, _| true,
            when: Named(|query, attached| {
                (!is_allowed(query, attached)).then_some(Subject::MetadataKind(attached.kind))
            }),
            fix: Some(|_, _| Repair::Removed),
        }],
    },
    Rule {
        id: "dxil-named-metadata",
        kind: Verifier,
        applies: other("named metadata that DXIL does not have").only_if(is_dxil),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "A shader may have only `!dx.*`, `!llvm.ident` and `!llvm.module.flags`.",
        evidence: "Meta.Known",
        hooks: &[Hook::Pass { stage: Stage::Input, run: remove_unknown_lists }],
    },
    Rule {
        id: "dxil-string-attributes",
        kind: Verifier,
        applies: other("a string attribute that DXIL does not have").only_if(is_dxil),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "A driver reads two, on denormals and on helper lanes. The others are for LLVM's back ends.",
        evidence: "Decl.FnAttribute",
        hooks: &[Hook::Attributes {
            when: Named(|_, set| {
                let key = set.attributes.iter().find_map(unknown_key)?;
                Some(Subject::other(format!("the \"{key}\" attribute")))
            }),
            fix: Some(|_, set, _| {
                let position = set.attributes.iter().position(|own| unknown_key(own).is_some());
                position.map(|position| set.attributes.remove(position)).is_some()
            }),
        }],
    },
];

fn is_allowed(query: &Query, Attached { owner, kind, node }: Attached) -> bool {
    let Owner::Instruction(id) = owner else { return false };
    let fields = query.tuple(node);
    match &query.module.metadata_kinds[kind as usize][..] {
        b"dx.precise" | b"dx.nonuniform" | b"range" | b"noalias" | b"alias.scope" => true,
        // Merging blocks can move it to a `select`.
        b"dx.controlflow.hints" => query.body.is_some_and(|body| body[id].op.is_terminator()),
        // The validator reads a tag as a scalar one, and so its offset as the flag for constant memory.
        b"tbaa" => fields.len() <= 3 && fields.get(2).is_none_or(|&offset| query.wrapped_unsigned(offset) == Some(0)),
        b"llvm.loop" => match *fields {
            [own] => own == node,
            [own, hint] => own == node && is_unrolling_hint(query, hint),
            _ => false,
        },
        _ => false,
    }
}

fn is_unrolling_hint(query: &Query, hint: Value) -> bool {
    let name = query.tuple(hint).first().and_then(|&name| query.string(name));
    let what = name.and_then(|name| name.strip_prefix(b"llvm.loop.unroll."));
    matches!(what, Some(b"full" | b"disable" | b"count"))
}

fn remove_unknown_lists(rewriter: &mut HeaderRewriter) {
    let is_known = |name: &[u8]| {
        // The last is used up later.
        name.starts_with(b"dx.")
            || ["llvm.ident", "llvm.module.flags", super::resources::RECORDS].iter().any(|own| own.as_bytes() == name)
    };
    for list in rewriter.header.named_lists.extract_if(.., |list| !is_known(&list.name)) {
        rewriter.log.note_about(Subject::other(format!("`!{}`", list.name)));
    }
}

fn unknown_key(attribute: &Attribute) -> Option<&bstr::BString> {
    match attribute {
        Attribute::Text(key, _) if key != "fp32-denorm-mode" && key != "waveops-include-helper-lanes" => Some(key),
        _ => None,
    }
}
