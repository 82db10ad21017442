//! What the first inliners to use `llvm.assume` get wrong.

use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[Rule {
    id: "inlined-alignments",
    kind: BackEnd,
    applies: loses(Feature::InlinedAlignedParameters)
        .only_if(|conversion| Intrinsic::from(IntrinsicId::Assume).is_in(conversion.release)),
    machines: Machines::All,
    treatment: Treatment::Dropped,
    why: "The inliner of 3.6 and 3.7 looks the argument up among the assumptions of the callee, and asserts on meeting \
          one. `dereferenceable` goes too, since alone it would promise the alignment of the pointee.",
    evidence: "InlineFunction.cpp, `AddAlignmentAssumptions`",
    hooks: &[Hook::Attributes { when: If(aligns_parameter), fix: Some(drop_alignment) }],
}];

fn aligns_parameter(_: &Query, set: &AttributeSet) -> bool {
    set.slot.as_parameter().is_some() && set.has(Attr::Align) && !set.has(Attr::Byval) && !set.has(Attr::Inalloca)
}

fn drop_alignment(_: &Query, set: &mut AttributeSet, _: &mut Log) -> bool {
    set.take(Attr::Dereferenceable);
    set.take(Attr::DereferenceableOrNull);
    set.take(Attr::Align).is_some()
}
