//! When downgrading, the datalayout becomes what the target's own back end uses, as far as the input had what its own
//! did. When upgrading it stays, since readers complete an older string themselves.

use bstr::{BString, ByteSlice};

use crate::driver::prelude::*;
use crate::passes::datalayout::{edit_specifiers, specifiers, used_address_space};
use crate::version;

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
        applies: other("the datalayout").only_if(Conversion::is_downgrade),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Each change that a machine's datalayout has had since the target is undone, so that the output links \
              with the target's own modules. The size of pointers that the module uses stays.",
        evidence: "AutoUpgrade.cpp, `UpgradeDataLayoutString`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: undo_changes }],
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

fn undo_changes(rewriter: &mut HeaderRewriter) {
    let conversion = rewriter.conversion;
    let is_changed = edit_specifiers(rewriter.header, |header, list| {
        for change in version::layout_changes(conversion.release, conversion.source)
            .filter(|change| change.applies_to(conversion.triple.arch()))
            .rev()
        {
            let added: Vec<_> = change.writes.split('-').collect();
            let is_needed = added.iter().any(|specifier| used_address_space(header, specifier.as_bytes()).is_some());
            if let Some(start) =
                list.windows(added.len()).position(|window| window == added.as_slice()).filter(|_| !is_needed)
            {
                let older = Some(BString::from(change.instead_of)).filter(|older| !older.is_empty());
                list.splice(start..start + added.len(), older);
            }
        }
    });
    if is_changed {
        rewriter.log.note();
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
