//! The locations of instructions. Between functions with debug info, a call needs one in case it is inlined. Line 0 says
//! that it has none.

use hashbrown::HashSet;

use super::keeps_nodes;
use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "unlocated-inlinable-calls",
        kind: Verifier,
        applies: loses(Feature::UnlocatedInlinableCalls).only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It gets line 0 of its function. Up to 3.8 no verifier asked for a location.",
        evidence: "Verifier.cpp, `inlinable function call`",
        hooks: &[
            Hook::Pass { stage: Stage::Input, run: find_described },
            Hook::Instruction {
                opcodes: &[Opcode::UnlocatedCall],
                when: Once(calls_described_function),
                fix: Some(locate),
            },
        ],
    },
    Rule {
        id: "unlocated-calls",
        kind: Verifier,
        applies: loses(Feature::UnlocatedCalls).only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It gets line 0 of its function. Older verifiers ask for a location even if the callee is a declaration \
              or may be replaced.",
        evidence: "Verifier.cpp, `inlinable function call`",
        hooks: &[Hook::Instruction {
            opcodes: &[Opcode::UnlocatedCall],
            when: If(calls_exempt_function),
            fix: Some(locate),
        }],
    },
    Rule {
        id: "location-fields",
        kind: Syntax,
        applies: other("a field that the target's debug locations do not have").only_if(|conversion| {
            conversion.release.values().location_fields < conversion.source.values().location_fields
        }),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The writer leaves it out. These fields only refine coverage and stepping.",
        evidence: "BitcodeReader.cpp, `FUNC_CODE_DEBUG_LOC`",
        hooks: &[Hook::BodyPass { moment: Moment::AfterSweep, run: note_lost_fields }],
    },
];

/// The functions whose bodies have a subprogram.
struct Described(HashSet<Value>);

#[inline]
fn subprogram(scope: Scope, attachments: &[Attachment]) -> Option<Value> {
    attachments.iter().map(|own| own.node).find(|&node| scope.debug_kind(node) == Some(DebugKind::Subprogram))
}

fn find_described(rewriter: &mut HeaderRewriter) {
    let described =
        rewriter.survey(|query, body| subprogram(query.scope, body.attachments()).map(|_| body.function.into()));
    rewriter.set_plan(Described(described.into_iter().flatten().collect()));
}

/// The callee, if the caller has a subprogram.
#[inline]
fn callee_of_described(query: &Query, call: Instruction) -> Option<Value> {
    subprogram(query.scope, query.body?.attachments())?;
    Some(call.as_call()?.1.callee)
}

fn calls_described_function(query: &Query, call: Instruction) -> bool {
    callee_of_described(query, call)
        .zip(query.plan::<Described>())
        .is_some_and(|(callee, described)| described.0.contains(&callee))
}

fn calls_exempt_function(query: &Query, call: Instruction) -> bool {
    let callee = callee_of_described(query, call).and_then(|callee| query.global(callee));
    callee.is_some_and(|callee| {
        subprogram(query.scope, &callee.attachments).is_some()
            || matches!(callee.linkage, Linkage::Weak | Linkage::Linkonce)
    })
}

fn locate(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let Some(scope) = subprogram(rewriter.scope(), rewriter.body.attachments()) else { return Repair::Declined };
    rewriter.body[id].location = rewriter.body.add_location(Location { scope, ..Location::default() });
    Repair::Changed
}

fn note_lost_fields(rewriter: &mut Rewriter) {
    let locations = rewriter.editor.body.locations();
    let loses = |field: Field| {
        DebugKind::Location.releases_with(field).is_some_and(|releases| !releases.contains(rewriter.conversion.release))
    };
    if loses(Field::IsImplicitCode) && locations.iter().any(|location| location.is_implicit) {
        rewriter.log.note_about(Subject::DebugField(DebugKind::Location, Field::IsImplicitCode));
    }
    if locations.iter().any(|location| location.atom_group != 0) {
        rewriter.log.note_about(Subject::DebugField(DebugKind::Location, Field::AtomGroup));
    }
}
