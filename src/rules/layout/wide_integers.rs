//! Types whose alignment changed. One back end after another raised that of `i128` from 8 bytes to 16.

use bstr::ByteSlice;

use crate::driver::prelude::*;
use crate::passes::datalayout::{edit_specifiers, specifiers};
use crate::passes::padding;
use crate::version;

pub static RULES: &[Rule] = &[
    Rule {
        id: "i64-specifier-spelling",
        kind: Syntax,
        applies: other("`i64:64:64` in the datalayout").only_if(gains_aligned_i128),
        machines: Machines::Except(Arch::X86_FAMILY),
        treatment: Treatment::Rewritten,
        why: "It becomes `i64:64`. Readers insert `i128:128` after that text, even in the middle of a specifier.",
        evidence: "AutoUpgrade.cpp, `UpgradeDataLayoutString`",
        hooks: &[Hook::Header {
            stage: Stage::Input,
            when: If(|_, header| specifiers(header).any(|own| own == b"i64:64:64")),
            fix: Some(shorten_i64),
        }],
    },
    Rule {
        id: "i128-alignment",
        kind: Meaning,
        applies: other("the layout of a type that the target aligns differently"),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "A struct whose fields would move, or a number whose size would change, is replaced in memory by one with \
              explicit padding, and alignments that were implied are stated. Values keep their types. Besides \
              `i128` and wider integers, that is `double` on AIX, vectors on s390x and `fp128` on Emscripten.",
        evidence: "AutoUpgrade.cpp, `UpgradeDataLayoutString`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: keep_layouts }],
    },
];

fn gains_aligned_i128(conversion: &Conversion) -> bool {
    version::layout_changes(conversion.source, conversion.release)
        .any(|change| change.applies_to(conversion.triple.arch(), b"") && change.writes == "i128:128")
}

fn shorten_i64(rewriter: &mut HeaderRewriter) -> bool {
    edit_specifiers(rewriter.header, |_, list| {
        for specifier in list.iter_mut().filter(|own| *own == "i64:64:64") {
            *specifier = "i64:64".into();
        }
    })
}

fn keep_layouts(rewriter: &mut HeaderRewriter) {
    if rewriter.datalayout.is_empty() {
        return;
    }
    let mut layout = rewriter.query().layout().clone();
    // The target's reader will add the specifier to a string that is not the back end's own.
    if gains_aligned_i128(rewriter.conversion) && !rewriter.datalayout.contains_str("i128") {
        layout.set_integer_alignment(128, 16);
    }
    padding::keep_layouts(rewriter, &layout);
}
