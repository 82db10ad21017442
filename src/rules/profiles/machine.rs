//! What the profiles have in common.

use hashbrown::HashMap;

use super::nvvm::pointers::Widened;
use super::remove_unused;
use crate::driver::prelude::*;
use crate::target::{Consumer, Machine};

pub static RULES: &[Rule] = &[
    Rule {
        id: "profile-triple",
        kind: Meaning,
        applies: other("the triple").only_if(has_machines),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "The module gets the triple that the consumer insists on. Code for another architecture has that \
              machine's ABI built in, and is refused.",
        evidence: "versions/profiles/",
        hooks: &[Hook::Pass { stage: Stage::Input, run: adopt_triple }],
    },
    Rule {
        id: "profile-data-placement",
        kind: Meaning,
        applies: other("a datalayout that puts data elsewhere than the consumer's").only_if(has_machines),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "The consumer takes only its own datalayout, under which the module's offsets and sizes would be wrong.",
        evidence: "versions/profiles/",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: Once(|query, header| moved_data(query, header).is_some()),
            fix: Some(refuse_moved_data),
        }],
    },
    Rule {
        id: "profile-datalayout",
        kind: Verifier,
        applies: other("the datalayout").only_if(has_machines),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The module gets the one datalayout that the consumer accepts.",
        evidence: "versions/profiles/",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: Once(|query, header| machine(query).is_some_and(|machine| header.datalayout != machine.datalayout)),
            fix: Some(adopt_datalayout),
        }],
    },
    Rule {
        id: "kernel-list-cast",
        kind: BackEnd,
        applies: other("a cast in the list of kernels").only_if(|conversion| !kernel_lists(conversion).is_empty()),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The entry names its function itself. Drivers do not look through a cast.",
        evidence: "versions/profiles/",
        hooks: &[Hook::Pass { stage: Stage::Input, run: name_functions_directly }],
    },
    Rule {
        id: "unused-intrinsics",
        kind: BackEnd,
        applies: other("a declaration of an intrinsic that nothing calls")
            .only_if(|conversion| matches!(conversion.target.consumer(), Some(Consumer::Nvvm | Consumer::Spir))),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "It goes. These consumers reject an intrinsic that they do not know, whether or not it is called.",
        evidence: "docs/nvvm.md",
        hooks: &[Hook::Pass { stage: Stage::Output, run: |rewriter| remove_unused(rewriter, Global::is_intrinsic) }],
    },
];

fn has_machines(conversion: &Conversion) -> bool {
    conversion.target.profile.is_some_and(|profile| !profile.machines.is_empty())
}

fn machine(query: &Query) -> Option<&'static Machine> {
    query.conversion.target.profile?.machine_of(query.module)
}

fn adopt_triple(rewriter: &mut HeaderRewriter) {
    let Some(machine) = machine(&rewriter.query()) else {
        let accepted = rewriter.conversion.target.profile.iter().flat_map(|profile| profile.machines);
        let names: Vec<_> = accepted.map(|machine| machine.arch.to_string()).collect();
        return rewriter.log.refuse(Subject::other(format!(
            "the triple \"{}\", where {} is needed,",
            rewriter.triple,
            names.join(" or ")
        )));
    };
    if let Some(triple) = machine.triple.filter(|&triple| rewriter.triple != triple) {
        rewriter.triple = triple.into();
        rewriter.log.note();
    }
}

/// What would be placed differently under the consumer's datalayout.
fn moved_data(query: &Query, header: &Header) -> Option<Subject> {
    let text = machine(query)?.datalayout;
    if header.datalayout.is_empty() || header.datalayout == text {
        return None;
    }
    let types = &header.types;
    let old = &query.conversion.source_layout;
    let mut new = DataLayout::parse(text.as_bytes());
    if old.big_endian != new.big_endian {
        return Some(Subject::other("a datalayout with another byte order"));
    }
    // With opaque pointers, the structs that a change to this one alignment would move get padding.
    if let Some(wide) = old.extent(types, types.int(128), &mut HashMap::new()).filter(|_| !header.typed_pointers) {
        new.set_integer_alignment(128, wide.align);
    }
    if query.plan::<Widened>().is_some() {
        new.take_pointers_from(old);
    }
    let mut sides = [(old, HashMap::new()), (&new, HashMap::new())];
    let moved = types.ids().find(|&ty| {
        let [before, after] = sides.each_mut().map(|(layout, extents)| {
            let size = layout.extent(types, ty, extents).map(|extent| extent.size);
            (size, layout.field_offsets(types, ty, extents).map(|(offsets, _)| offsets))
        });
        before != after
    })?;
    Some(Subject::other(format!("a datalayout that lays out `{}` differently", types.spell(moved))))
}

fn refuse_moved_data(rewriter: &mut HeaderRewriter) -> bool {
    rewriter.log.about(moved_data(&rewriter.query(), rewriter).unwrap_or_default());
    false
}

fn adopt_datalayout(rewriter: &mut HeaderRewriter) -> bool {
    machine(&rewriter.query()).map(|machine| rewriter.datalayout = machine.datalayout.into()).is_some()
}

/// The named metadata whose entries each start with a function.
pub(super) fn kernel_lists(conversion: &Conversion) -> &'static [&'static str] {
    match conversion.target.consumer() {
        Some(Consumer::Nvvm) => &["nvvm.annotations"],
        Some(Consumer::Spir) => &["opencl.kernels"],
        Some(Consumer::Metal) => &crate::air::ENTRY_LISTS,
        _ => &[],
    }
}

fn name_functions_directly(rewriter: &mut HeaderRewriter) {
    for list in kernel_lists(rewriter.conversion) {
        for entry in rewriter.named_list(list).to_vec() {
            let scope = rewriter.scope();
            let cast = scope
                .tuple(entry)
                .first()
                .and_then(|&first| scope.unwrapped(first))
                .filter(|value| value.global().is_none());
            if let Some(function) = cast.and_then(|cast| scope.global_behind(cast)) {
                let function = rewriter.wrap(function.into());
                rewriter.header.pool.set_operand(entry, 0, function);
                rewriter.log.note_about(Subject::other(format!("a cast in `!{list}`")));
            }
        }
    }
}
