//! The datalayout becomes what the target's own back end uses, as far as the input had what its own did.

use bstr::{BString, ByteSlice};

use crate::driver::prelude::*;
use crate::passes::datalayout::{edit_specifiers, specifiers, used_address_space};
use crate::version::{self, LayoutChange};

pub static RULES: &[Rule] = &[
    Rule {
        id: "empty-datalayout-specifiers",
        kind: Syntax,
        applies: other("an empty specifier in the datalayout").only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Parsers skipped empty specifiers at first, and have rejected one position after another.",
        evidence: "DataLayout.cpp, `parseLayoutString`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| specifiers(header).any(<[u8]>::is_empty)),
            fix: Some(|rewriter| edit_specifiers(rewriter.header, |_, list| list.retain(|own| !own.is_empty()))),
        }],
    },
    Rule {
        id: "back-end-datalayout",
        kind: BackEnd,
        applies: other("the datalayout").only_if(Conversion::changes_release),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Each change that the machine's datalayout had between the two releases is made or undone, so that the \
              output links with the target's own modules. The size of pointers that the module uses stays.",
        evidence: "AutoUpgrade.cpp, `UpgradeDataLayoutString`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: follow_back_end }],
    },
    Rule {
        id: "surplus-datalayout-fields",
        kind: Syntax,
        applies: loses(Feature::SurplusLayoutFields),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "They are cut off. Up to LLVM 19 a parser stopped reading a specifier once it had the fields that it \
              wanted.",
        evidence: "DataLayout.cpp, `parsePrimitiveSpec`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| specifiers(header).any(|own| end_of_fields(own).is_some())),
            fix: Some(cut_surplus_fields),
        }],
    },
    Rule {
        id: "amdgpu-globals-address-space",
        kind: Syntax,
        applies: other("an AMDGPU datalayout without `G1`")
            .only_if(|conversion| conversion.loses(Feature::SurplusLayoutFields)),
        machines: Machines::Only(&[Arch::AmdGcn]),
        treatment: Treatment::Rewritten,
        why: "`G1` goes before a final `ni`. A reader would append it, then extend what it takes for that `ni`, and \
              fail to parse the result.",
        evidence: "AutoUpgrade.cpp, `UpgradeDataLayoutString`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(ends_in_non_integral_without_globals),
            fix: Some(|rewriter| edit_specifiers(rewriter.header, |_, list| list.insert(list.len() - 1, "G1".into()))),
        }],
    },
];

fn follow_back_end(rewriter: &mut HeaderRewriter) {
    let Conversion { source, release, triple, .. } = *rewriter.conversion;
    let is_changed = edit_specifiers(rewriter.header, |header, list| {
        let applies = |change: &&LayoutChange| {
            change.applies_to(triple.arch(), &header.triple)
                && change.writes.split('-').all(|specifier| used_address_space(header, specifier.as_bytes()).is_none())
        };
        // An older release cannot parse a later mangling, whatever the triple says.
        let is_undone = |change: &&LayoutChange| {
            applies(change) || change.writes.starts_with("m:") && !change.instead_of.is_empty()
        };
        version::layout_changes(release, source).filter(is_undone).rev().for_each(|change| undo(list, change));
        version::layout_changes(source, release).filter(applies).for_each(|change| make(list, change));
    });
    if is_changed {
        rewriter.log.note();
    }
}

fn undo(list: &mut Vec<BString>, change: &LayoutChange) {
    let added: Vec<_> = change.writes.split('-').collect();
    if let Some(start) = list.windows(added.len()).position(|window| window == added.as_slice()) {
        let older = Some(BString::from(change.instead_of)).filter(|older| !older.is_empty());
        list.splice(start..start + added.len(), older);
    }
}

fn make(list: &mut Vec<BString>, change: &LayoutChange) {
    let added = change.writes.split('-').map(BString::from);
    let is_stated = list.iter().any(|own| subject(own) == subject(change.writes.as_bytes()));
    let follows = |own: &BString| change.after.iter().any(|start| own.starts_with(start.as_bytes()));
    // AMDGPU's rows are left to the reader as a whole, since it goes by what the string ends in.
    if let Some(position) =
        list.iter().position(|own| own == change.instead_of && !own.starts_with(b"ni") && !own.starts_with(b"p"))
    {
        list.splice(position..=position, added);
    } else if let Some(position) = list.iter().rposition(follows).filter(|_| !is_stated) {
        list.splice(position + 1..position + 1, added);
    }
}

/// What a specifier is about, such as `i64` or the stack.
fn subject(specifier: &[u8]) -> &[u8] {
    match specifier {
        [b'F' | b'S', ..] => &specifier[..1],
        _ => specifier.split_str(":").next().unwrap_or_default(),
    }
}

/// Where the fields that a specifier may have end, if it has more.
fn end_of_fields(specifier: &[u8]) -> Option<usize> {
    let fields = match specifier.first()? {
        b'p' => 5,
        b'i' | b'f' | b'v' | b'a' => 3,
        b'A' | b'G' | b'P' | b'S' => 1,
        _ => return None,
    };
    specifier.find_iter(":").nth(fields - 1)
}

fn cut_surplus_fields(rewriter: &mut HeaderRewriter) -> bool {
    edit_specifiers(rewriter.header, |_, list| {
        for specifier in list {
            let end = end_of_fields(specifier).unwrap_or(specifier.len());
            specifier.truncate(end);
        }
    })
}

fn ends_in_non_integral_without_globals(_: &Query, header: &Header) -> bool {
    specifiers(header).last().is_some_and(|last| last.starts_with(b"ni"))
        && !specifiers(header).any(|own| own.starts_with(b"G"))
}
