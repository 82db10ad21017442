//! The pointees that a module with opaque pointers asks for. Other rules may drop this metadata, so it is read first.

use crate::driver::prelude::*;
use crate::passes::pointers::{Guidance, Place};

pub static RULES: &[Rule] = &[Rule {
    id: "requested-pointees",
    kind: Meaning,
    applies: other("`!arg_eltypes` or `!ret_eltype`")
        .only_if(|conversion| conversion.typed_pointers && !conversion.source_has_typed_pointers),
    machines: Machines::All,
    treatment: Treatment::Encoded,
    why: "A front end can say what a function's pointers point to. That comes before anything that is inferred.",
    evidence: "docs/pointers.md",
    hooks: &[Hook::Pass { stage: Stage::Input, run: read_requests }],
}];

/// `!arg_eltypes` alternates the index of a parameter with a constant of its pointee type. `!ret_eltype` holds one such
/// constant.
fn read_requests(rewriter: &mut HeaderRewriter) {
    let of_arguments = rewriter.metadata_kind("arg_eltypes");
    let of_result = rewriter.metadata_kind("ret_eltype");
    if of_arguments.or(of_result).is_none() {
        return;
    }
    let requests = |scope: Scope, id: GlobalId, attachments: &[Attachment]| {
        let type_of = |node: Value| scope.unwrapped(node).map(|constant| scope.type_of(constant));
        let mut found = Vec::new();
        for attachment in attachments {
            let operands = scope.tuple(attachment.node);
            if Some(attachment.kind) == of_arguments {
                let parameter =
                    |index: Value| Some(Place::Parameter(id, scope.wrapped_unsigned(index)?.try_into().ok()?));
                found.extend(operands.chunks_exact(2).filter_map(|pair| parameter(pair[0]).zip(type_of(pair[1]))));
            } else if Some(attachment.kind) == of_result {
                found.extend(operands.first().and_then(|&first| Some((Place::Result(id), type_of(first)?))));
            }
        }
        found
    };
    let mut found: Vec<_> =
        rewriter.iter_globals().flat_map(|(id, global)| requests(rewriter.scope(), id, &global.attachments)).collect();
    found.extend(rewriter.survey(|query, body| requests(query.scope, body.function, body.attachments())).concat());
    found.retain(|&(_, pointee)| rewriter.types.can_be_pointee(pointee));
    rewriter.log.note();
    rewriter.plan_mut::<Guidance>().request(found);
}
