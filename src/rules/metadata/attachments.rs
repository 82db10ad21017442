//! Metadata on globals and instructions. A release ignores a kind that it does not know, so most stay. These are the
//! ones that it would misread or reject.

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "global-attachments",
        kind: Syntax,
        applies: lacks(Feature::GlobalAttachments),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "Older releases have no record for it.",
        evidence: "LLVMBitCodes.h, `METADATA_GLOBAL_DECL_ATTACHMENT`",
        hooks: &[Hook::Global {
            when: If(|_, global| !global.attachments.is_empty()),
            fix: Some(|rewriter, id| !std::mem::take(&mut rewriter[id].attachments).is_empty()),
        }],
    },
    Rule {
        id: "function-attachments",
        kind: Syntax,
        applies: lacks(Feature::FunctionAttachments),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "Older releases have metadata only on instructions.",
        evidence: "MetadataLoader.cpp, `parseMetadataAttachment`",
        hooks: &[Hook::Attachment {
            kinds: |_, _| true,
            when: If(|_, attached| attached.owner == Owner::Function),
            fix: Some(remove),
        }],
    },
    Rule {
        id: "empty-associations",
        kind: Verifier,
        applies: loses(Feature::EmptyAssociations),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "An optimizer leaves the operand empty when it deletes the other global. Since LLVM 17 a null pointer \
              says that.",
        evidence: "Verifier.cpp, `MD_associated`",
        hooks: &[Hook::Attachment {
            kinds: |_, name| name == b"associated",
            when: If(is_empty_association),
            fix: Some(associate_with_null),
        }],
    },
    Rule {
        id: "load-metadata-elsewhere",
        kind: Verifier,
        applies: about(Feature::NoUndefBeyondLoads)
            .called("metadata that the target allows only on a load")
            .only_if(|conversion| conversion.is_downgrade() || conversion.loses(Feature::NoUndefBeyondLoads)),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "`!dereferenceable`, `!dereferenceable_or_null`, `!nonnull`, `!align` and `!noundef` only promise \
              something about a result. Releases differ in which other instructions may have them.",
        evidence: "Verifier.cpp, `visitDereferenceableMetadata`",
        hooks: &[Hook::Attachment {
            kinds: is_for_loads_only,
            when: Named(|query, attached| {
                (!is_on_load(query, attached)).then_some(Subject::MetadataKind(attached.kind))
            }),
            fix: Some(remove),
        }],
    },
    Rule {
        id: "nonnull-operands",
        kind: Verifier,
        applies: other("`!nonnull` with operands").only_if(Conversion::is_upgrade),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "It says all by being there, and later verifiers insist that it be empty.",
        evidence: "Verifier.cpp, `MD_nonnull`",
        hooks: &[Hook::Attachment {
            kinds: |_, name| name == b"nonnull",
            when: If(|query, attached| !query.operands(attached.node).is_empty()),
            fix: Some(|rewriter, _| Repair::Replaced(rewriter.tuple(&[]))),
        }],
    },
    Rule {
        id: "range-on-calls",
        kind: Verifier,
        applies: lacks(Feature::RangeOnCalls).only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only promises something about the result. Older verifiers allow it on loads alone.",
        evidence: "Verifier.cpp, `MD_range`",
        hooks: &[Hook::Attachment {
            kinds: |_, name| name == b"range",
            when: If(|query, attached| !is_on_load(query, attached)),
            fix: Some(remove),
        }],
    },
    Rule {
        id: "range-on-vectors",
        kind: Verifier,
        applies: lacks(Feature::VectorRange).only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only promises something about the result. Older verifiers want the bounds to have the result's own \
              type.",
        evidence: "Verifier.cpp, `visitRangeMetadata`",
        hooks: &[Hook::Attachment {
            kinds: |_, name| name == b"range",
            when: If(|query, attached| {
                instruction_of(query, attached).is_some_and(|own| query.types().is_vector(own.ty))
            }),
            fix: Some(remove),
        }],
    },
    Rule {
        id: "annotation-tuples",
        kind: Verifier,
        applies: loses(Feature::AnnotationTuples),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only feeds optimization remarks. Older verifiers allow strings alone.",
        evidence: "Verifier.cpp, `visitAnnotationMetadata`",
        hooks: &[Hook::Attachment {
            kinds: |_, name| name == b"annotation",
            when: If(|query, attached| query.tuple(attached.node).iter().any(|&note| query.string(note).is_none())),
            fix: Some(remove),
        }],
    },
    Rule {
        id: "unmarked-scopes",
        kind: Meaning,
        applies: other("metadata whose marker the target lacks").only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "`!alias.scope`, `!noalias` and `!invariant.group` are sound only beside the intrinsic that marks where \
              they stop holding. If that goes, so do they.",
        evidence: "LangRef, `llvm.experimental.noalias.scope.decl`",
        hooks: &[Hook::Attachment {
            kinds: loses_its_marker,
            when: Named(|_, attached| Some(Subject::MetadataKind(attached.kind))),
            fix: Some(remove),
        }],
    },
    Rule {
        id: "ill-formed-alias-scopes",
        kind: Verifier,
        applies: loses(Feature::UncheckedAliasScopes),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "Later verifiers check what older optimizers took on trust.",
        evidence: "Verifier.cpp, `visitAliasScopeListMetadata`",
        hooks: &[Hook::Attachment {
            kinds: |_, name| matches!(name, b"alias.scope" | b"noalias"),
            when: If(|query, attached| !is_scope_list(query.scope, attached.node)),
            fix: Some(remove),
        }],
    },
    Rule {
        id: "metadata-kind-names",
        kind: Syntax,
        applies: lacks(Feature::AnyKindName).only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "No release acts on a kind with such a name, and older ones print it in a way that they cannot read \
              back.",
        evidence: "AsmWriter.cpp, `printMetadataIdentifier`",
        hooks: &[Hook::Attachment {
            kinds: |_, name| !(name.first().is_some_and(u8::is_ascii_alphabetic) && super::is_plain_name(name)),
            when: Named(|_, attached| Some(Subject::MetadataKind(attached.kind))),
            fix: Some(remove),
        }],
    },
];

pub(super) fn remove(_: &mut PoolRewriter, _: Attached) -> Repair {
    Repair::Removed
}

fn instruction_of<'a>(query: &Query<'a>, attached: Attached) -> Option<Instruction<'a>> {
    let Owner::Instruction(id) = attached.owner else { return None };
    Some(query.body?.instruction(id))
}

fn is_on_load(query: &Query, attached: Attached) -> bool {
    instruction_of(query, attached).is_some_and(|own| matches!(own.op, Op::Load(_)))
}

fn is_for_loads_only(query: &Query, name: &[u8]) -> bool {
    match name {
        b"dereferenceable" | b"dereferenceable_or_null" | b"nonnull" | b"align" => query.conversion.is_downgrade(),
        b"noundef" => query.conversion.loses(Feature::NoUndefBeyondLoads),
        _ => false,
    }
}

fn is_empty_association(query: &Query, attached: Attached) -> bool {
    let Owner::Global(id) = attached.owner else { return false };
    let other = query.tuple(attached.node).first().and_then(|&first| query.unwrapped(first));
    other.is_none_or(|other| query.global_behind(other) == Some(id))
}

fn associate_with_null(rewriter: &mut PoolRewriter, attached: Attached) -> Repair {
    let Owner::Global(id) = attached.owner else { return Repair::Declined };
    let null = rewriter.null(rewriter.type_of(id.into()));
    let null = rewriter.wrap(null);
    Repair::Replaced(rewriter.tuple(&[null]))
}

fn loses_its_marker(query: &Query, name: &[u8]) -> bool {
    let markers: &[_] = match name {
        b"alias.scope" | b"noalias" => &[IntrinsicId::ExperimentalNoaliasScopeDecl],
        b"invariant.group" => &[IntrinsicId::LaunderInvariantGroup, IntrinsicId::StripInvariantGroup],
        _ => return false,
    };
    let is_declared =
        |marker: Intrinsic| query.module.globals.iter().any(|global| global.name.starts_with(marker.name().as_bytes()));
    markers
        .iter()
        .map(|&id| Intrinsic::from(id))
        .any(|marker| !marker.is_in(query.conversion.release) && is_declared(marker))
}

/// A scope has an identity, a domain and maybe a description. A domain has an identity and maybe a description.
fn is_scope_list(scope: Scope, list: Value) -> bool {
    let is_identity = |node: Value, first: Value| first == node || scope.string(first).is_some();
    let is_description = |rest: &[Value]| rest.len() <= 1 && rest.iter().all(|&text| scope.string(text).is_some());
    let is_domain = |node: Value| matches!(*scope.tuple(node), [first, ref rest @ ..] if is_identity(node, first) && is_description(rest));
    scope.tuple(list).iter().all(|&node| {
        matches!(*scope.tuple(node), [first, domain, ref rest @ ..] if is_identity(node, first) && is_domain(domain) && is_description(rest))
    })
}
