//! Groups of sections that the linker keeps or discards together.

use hashbrown::{HashMap, HashSet};

use crate::driver::prelude::*;
use crate::target::Consumer;

pub static RULES: &[Rule] = &[
    Rule {
        id: "implied-comdats",
        kind: Meaning,
        applies: other("a mergeable definition from before explicit comdats").only_if(|conversion| {
            conversion.has(Feature::ExplicitTypes) && conversion.target.consumer() != Some(Consumer::Nvvm)
        }),
        machines: Machines::Where("object formats that have comdats", Triple::has_comdats),
        treatment: Treatment::Encoded,
        why: "Up to LLVM 3.6 the back end put each mergeable definition in a group of its own. Later it has to be \
              asked.",
        evidence: "BitcodeReader.cpp, `hasImplicitComdat`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: add_implied_comdats }],
    },
    Rule {
        id: "private-comdat-keys",
        kind: Verifier,
        applies: loses(Feature::PrivateComdatKeys),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The symbol becomes `internal`, so that the group has an entry in the symbol table to be named after.",
        evidence: "Verifier.cpp, `visitComdat`",
        hooks: &[Hook::Global {
            when: If(|query, global| {
                global.linkage == Linkage::Private
                    && comdat_of(query, global).is_some_and(|own| own.name == global.name)
            }),
            fix: Some(make_internal),
        }],
    },
    Rule {
        id: "plain-section-groups",
        kind: BackEnd,
        applies: loses(Feature::PlainSectionGroups),
        machines: Machines::Where("ELF", Triple::is_elf),
        treatment: Treatment::Dropped,
        why: "Such a group only lets the linker discard its sections together, and older back ends stop at it.",
        evidence: "TargetLoweringObjectFileImpl.cpp, `getELFComdat`",
        hooks: &[Hook::Global {
            when: If(|query, global| {
                comdat_of(query, global).is_some_and(|own| own.selection == ComdatSelection::NoDeduplicate)
            }),
            fix: Some(|rewriter, id| rewriter[id].comdat.take().is_some()),
        }],
    },
    Rule {
        id: "comdats",
        kind: Syntax,
        applies: lacks(Feature::Comdats),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "Each member becomes mergeable by itself. A comdat that chooses by size or contents is refused.",
        evidence: "LLVMBitCodes.h, `MODULE_CODE_COMDAT`",
        hooks: &[Hook::Global { when: If(|_, global| global.comdat.is_some()), fix: Some(leave_comdat) }],
    },
    Rule {
        id: "keyless-comdats",
        kind: Verifier,
        applies: loses(Feature::KeylessComdats),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Older verifiers want a symbol of the comdat's name to compare the candidates by.",
        evidence: "Verifier.cpp, `visitComdat`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: refuse_keyless_comdats }],
    },
];

fn comdat_of<'a>(query: &Query<'a>, global: &Global) -> Option<&'a Comdat> {
    query.module.comdats.get(global.comdat? as usize)
}

fn add_implied_comdats(rewriter: &mut HeaderRewriter) {
    let implied =
        rewriter.select_globals(|global| global.implies_comdat && !global.is_declaration() && !global.name.is_empty());
    if implied.is_empty() {
        return;
    }
    let existing: HashMap<_, _> = rewriter.comdats.iter().map(|comdat| comdat.name.clone()).zip(0..).collect();
    for id in implied {
        let name = rewriter[id].name.clone();
        rewriter[id].comdat = existing.get(&name).copied().or_else(|| {
            rewriter.comdats.push(Comdat { name, selection: ComdatSelection::Any });
            Some(rewriter.comdats.len() as u32 - 1)
        });
        rewriter.log.note();
    }
}

fn make_internal(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    rewriter[id].linkage = Linkage::Internal;
    true
}

fn leave_comdat(rewriter: &mut HeaderRewriter, id: GlobalId) -> bool {
    match comdat_of(&rewriter.query(), &rewriter[id]).map(|comdat| comdat.selection) {
        Some(ComdatSelection::Any) if rewriter[id].linkage == Linkage::External && !rewriter[id].is_declaration() => {
            rewriter[id].linkage = Linkage::Weak
        }
        Some(ComdatSelection::Any | ComdatSelection::NoDeduplicate) => {}
        _ => return false,
    }
    rewriter[id].comdat.take().is_some()
}

fn refuse_keyless_comdats(rewriter: &mut HeaderRewriter) {
    let header = &*rewriter.header;
    let names: HashSet<_> = header.globals.iter().map(|global| &global.name).collect();
    for comdat in header.globals.iter().filter_map(|global| header.comdats.get(global.comdat? as usize)) {
        if comdat.selection != ComdatSelection::Any && !names.contains(&comdat.name) {
            rewriter.log.refuse(Subject::Rule);
        }
    }
}
