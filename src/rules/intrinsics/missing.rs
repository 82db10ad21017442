//! Calls that no rule could repair, and what the target's verifier demands of the others.

use hashbrown::HashSet;

use super::WITHDRAWN;
use super::back_ends::callee;
use crate::driver::prelude::*;
use crate::passes::mangling::marked_unavailable;
use crate::passes::reachability;

pub static RULES: &[Rule] = &[
    Rule {
        id: "discardable-intrinsics",
        kind: BackEnd,
        applies: other("a machine's intrinsic that the target lacks, in code that a linker discards if it is unused"),
        machines: Machines::All,
        treatment: Treatment::Kept,
        why: "A device library has such code for every processor. The call stays, as one to a function that nothing \
              defines, so a program that reaches it fails to link. If the target would take the name for an \
              intrinsic that it has or upgrades, `.unavailable` is put into it.",
        evidence: "GlobalValue.h, `isDiscardableIfUnused`",
        hooks: &[
            Hook::Pass { stage: Stage::Planning, run: plan_retained },
            Hook::Call { callees: WITHDRAWN, when: Named(keepable_if_discardable), fix: Some(keep_unavailable) },
        ],
    },
    Rule {
        id: "missing-intrinsics",
        kind: Syntax,
        applies: other("an intrinsic that the target lacks"),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Nothing that the target has does the same, at least for these types.",
        evidence: "Intrinsics.td",
        hooks: &[
            Hook::Call { callees: WITHDRAWN, when: Named(callee), fix: None },
            Hook::Usage { check: refuse_other_uses },
        ],
    },
    Rule {
        id: "unavailable-intrinsics",
        kind: BackEnd,
        applies: other("a machine's intrinsic that the target lacks"),
        machines: Machines::All,
        treatment: Treatment::RefusedUnlessAllowed("it stays, as a call to a function that nothing defines"),
        why: "Nothing that the target has does the same. Its back end would call the name as an ordinary function, \
              which fails at link time, or in a shared library only when it runs.",
        evidence: "Function.cpp, `updateAfterNameChange`",
        hooks: &[Hook::Call { callees: WITHDRAWN, when: Named(keepable), fix: Some(keep_unavailable) }],
    },
    Rule {
        id: "computed-immediates",
        kind: Verifier,
        applies: other("a computed value for an immediate").only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "The target takes only a number for that parameter.",
        evidence: "LangRef, `immarg`",
        hooks: &[Hook::Call {
            callees: Callees::IntrinsicsWhere(|query, callee| immediates(query, callee).next().is_some()),
            when: Named(computed_immediate),
            fix: None,
        }],
    },
    Rule {
        id: "invoked-intrinsics",
        kind: Verifier,
        applies: other("an `invoke` of an intrinsic that the target can only call").only_if(Conversion::is_downgrade),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "A verifier lets only the intrinsics on its own list be invoked.",
        evidence: "Verifier.cpp, `Cannot invoke an intrinsic`",
        hooks: &[Hook::Instruction { opcodes: &[Opcode::Invoke], when: Named(later_invokable), fix: None }],
    },
    Rule {
        id: "scalable-intrinsics",
        kind: Verifier,
        applies: loses(Feature::ScalableIntrinsics).only_if(|conversion| conversion.has(Feature::ScalableVectors)),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "LLVM 9 has the type, but cannot spell it in an intrinsic's name.",
        evidence: "Intrinsics.cpp, `getMangledTypeStr`",
        hooks: &[Hook::Global {
            when: If(|query, global| global.is_intrinsic() && query.types().has_scalable_member(global.value_type)),
            fix: None,
        }],
    },
];

/// The definitions that no linker discards.
struct Retained(HashSet<GlobalId>);

fn plan_retained(rewriter: &mut HeaderRewriter) {
    // Other rules repair most such calls. Without a plan the first that is left is refused, and that ends the stream.
    if rewriter.is_streamed() && !rewriter.conversion.allows("unavailable-intrinsics") {
        return;
    }
    if rewriter.globals.iter().any(|global| global.removed && Intrinsic::is_target_symbol(&global.name)) {
        rewriter.set_plan(Retained(reachability::retained(rewriter)));
    }
}

fn keepable(query: &Query, site: &CallSite) -> Option<Subject> {
    // A verifier lets only the intrinsics that it knows be invoked, and none be called through a cast.
    let is_keepable = Intrinsic::is_target_symbol(&query.module[site.callee.global?].name)
        && !site.is_terminator
        && site.is_well_formed(query);
    is_keepable.then(|| site.subject(query))
}

fn keepable_if_discardable(query: &Query, site: &CallSite) -> Option<Subject> {
    let is_retained = query.plan::<Retained>()?.0.contains(&query.body?.function);
    keepable(query, site).filter(|_| !is_retained)
}

fn keep_unavailable(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    let Some((id, callee)) = site.original.zip(site.callee.global) else { return Repair::Declined };
    let callee = &rewriter.header()[callee];
    rewriter.log.report_as(Outcome::Kept);
    let is_mistaken =
        Intrinsic::candidates(&callee.name).any(|candidate| candidate.came_by(rewriter.conversion.release));
    let name = if is_mistaken { marked_unavailable(callee) } else { callee.name.to_string() };
    // Older verifiers allow no other attribute beside `immarg`.
    let attributes = rewriter.module.attributes.without(callee.attributes, |attribute| attribute.is(Attr::Immarg));
    let kept = rewriter.declare_function(&name, callee.value_type, attributes);
    rewriter.body.set_operand(id, 0, kept);
    Repair::Changed
}

/// Refuses what still mentions a declaration that has been removed, unless its calls already have been.
fn refuse_other_uses(query: &Query, usage: &Usage, log: &mut Log) {
    for (id, global) in (0..)
        .map(GlobalId)
        .zip(&query.module.globals)
        .filter(|&(id, global)| global.removed && usage.is_used(id.into()))
    {
        let subject = match Intrinsic::identify(global, query.conversion.release) {
            Some(intrinsic) => Subject::Intrinsic(intrinsic.newest_spelling()),
            None => Subject::other(format!("`{}`", global.name)),
        };
        if !log.has_refused(&subject) {
            log.place = usage.first_user(id.into());
            log.refuse(subject);
        }
    }
}

#[inline]
fn immediates(query: &Query, callee: Callee) -> impl Iterator<Item = usize> + use<> {
    let signature = callee
        .intrinsic
        .filter(|_| !callee.is_withdrawn(query))
        .and_then(|own| own.signature(query.conversion.release));
    signature.into_iter().flat_map(|signature| signature.immediates())
}

fn computed_immediate(query: &Query, site: &CallSite) -> Option<Subject> {
    let is_number = |&value: &Value| {
        query
            .constant(value)
            .is_some_and(|own| matches!(own.kind, ConstantKind::Null | ConstantKind::Bits(_) | ConstantKind::Wide(_)))
    };
    if immediates(query, site.callee).filter_map(|position| site.arguments.get(position)).all(is_number) {
        return None;
    }
    Some(Subject::other(format!(
        "a call to `{}` with a computed value for an immediate",
        query.module[site.callee.global?].name
    )))
}

fn later_invokable(query: &Query, invoke: Instruction) -> Option<Subject> {
    let callee = query.global(invoke.as_call()?.1.callee).filter(|callee| callee.is_intrinsic())?;
    let since = Intrinsic::invokable_since(&callee.name).filter(|&since| query.conversion.loses_what_came_in(since))?;
    Some(Subject::since(format!("an `invoke` of `{}`", callee.name), since))
}
