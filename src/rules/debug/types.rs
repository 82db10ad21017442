//! Changes to the nodes of debug types that a table cannot describe.

use super::units::first_unit;
use super::{keeps_nodes, list, retain, set_number, set_reference};
use crate::bitstream::{fold_sign, unfold_sign};
use crate::driver::prelude::*;
use crate::format::{from_debug_signed, to_debug_signed};
use crate::passes::debug::expressions::{CONSTS, Expression};
use crate::passes::debug::size_of_type;
use crate::version::{self, ABSENT};

pub static RULES: &[Rule] = &[
    Rule {
        id: "basic-string-types",
        kind: Verifier,
        applies: loses(Feature::BasicStringTypes).only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes a base type.",
        evidence: "Verifier.cpp, `visitDIBasicType`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::BasicType]),
            when: If(|_, (_, ty)| ty.number(Field::Tag) == TAG_STRING),
            fix: Some(|rewriter, ty| set_number(rewriter, ty, Field::Tag, TAG_BASE_TYPE)),
        }],
    },
    Rule {
        id: "debug-type-tags",
        kind: Verifier,
        applies: other("a tag that the target does not allow on a debug type").only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "A derived type becomes a typedef, and a composite one a struct or a union. A static member only changes \
              its tag.",
        evidence: "Verifier.cpp, `visitDIDerivedType`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::DerivedType, DebugKind::CompositeType]),
            when: Named(later_tag),
            fix: Some(use_older_tag),
        }],
    },
    Rule {
        id: "variant-discriminants",
        kind: BackEnd,
        applies: loses(Feature::VariantDiscriminants).only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The reader of LLVM 7 forgets which member tells the variants apart, and its back end then crashes on \
              the value that selects one.",
        evidence: "DwarfUnit.cpp, `DW_AT_discr_value`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::DerivedType]),
            when: If(|query, (_, member)| {
                let owner = member.reference(Field::Scope);
                member.reference(Field::ExtraData).is_some()
                    && query.debug_kind(owner) == Some(DebugKind::CompositeType)
                    && query.number(owner, Field::Tag) == TAG_VARIANT_PART
            }),
            fix: Some(|rewriter, member| set_reference(rewriter, member, Field::ExtraData, Value::NONE)),
        }],
    },
    Rule {
        id: "bit-field-alignment",
        kind: BackEnd,
        applies: loses(Feature::UnalignedBitFields).only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "It gets the size of its type. Older back ends find the field's storage by it, and without one place \
              every bit field at the start of its struct.",
        evidence: "DwarfUnit.cpp, `constructMemberDIE`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::DerivedType]),
            when: Once(|_, (_, member)| {
                member.number(Field::Flags) & FLAG_BIT_FIELD != 0 && member.number(Field::Align) == 0
            }),
            fix: Some(|rewriter, member| {
                set_number(
                    rewriter,
                    member,
                    Field::Align,
                    size_of_type(rewriter.scope(), rewriter.scope().reference(member, Field::BaseType)),
                )
            }),
        }],
    },
    Rule {
        id: "rvalue-address-spaces",
        kind: Verifier,
        applies: loses(Feature::RvalueAddressSpaces).only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "Older verifiers allow it only on pointers and plain references.",
        evidence: "Verifier.cpp, `visitDIDerivedType`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::DerivedType]),
            when: If(|_, (_, ty)| {
                ty.number(Field::Tag) == TAG_RVALUE_REFERENCE && ty.number(Field::DwarfAddressSpace) != 0
            }),
            fix: Some(|rewriter, ty| set_number(rewriter, ty, Field::DwarfAddressSpace, 0)),
        }],
    },
    Rule {
        id: "debug-triviality",
        kind: Meaning,
        applies: other("whether a debug type is trivial").only_if(|conversion| {
            keeps_nodes(conversion)
                && (conversion.loses(Feature::NonTrivialFlag) || conversion.gains(Feature::NonTrivialFlag))
        }),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "LLVM 9 turned this flag's meaning around. Without it, neither is claimed.",
        evidence: "DebugInfoFlags.def, `NonTrivial`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::CompositeType]),
            when: If(|_, (_, ty)| ty.number(Field::Flags) & FLAG_TRIVIALITY != 0),
            fix: Some(|rewriter, ty| {
                set_number(rewriter, ty, Field::Flags, rewriter.scope().number(ty, Field::Flags) & !FLAG_TRIVIALITY)
            }),
        }],
    },
    Rule {
        id: "fileless-classes",
        kind: Verifier,
        applies: lacks(Feature::FilelessClasses)
            .only_if(|conversion| keeps_nodes(conversion) && conversion.changes_release()),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It gets the file of the first compile unit.",
        evidence: "Verifier.cpp, `visitDICompositeType`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::CompositeType]),
            when: If(|query, (_, ty)| {
                matches!(ty.number(Field::Tag), TAG_CLASS | TAG_UNION)
                    && !is_named_file(query.scope, ty.reference(Field::File))
            }),
            fix: Some(give_file),
        }],
    },
    Rule {
        id: "subrange-type-dimensions",
        kind: Meaning,
        applies: other("a subrange type as a dimension of an array").only_if(|conversion| {
            keeps_nodes(conversion)
                && conversion.is_downgrade()
                && DebugKind::SubrangeType.layout(conversion.node_release()).is_none()
        }),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "The dimension goes, since an older release would take it for a member. The type itself is reported.",
        evidence: "Verifier.cpp, `visitDISubrangeType`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::CompositeType]),
            when: Once(|query, (id, ty)| {
                ty.number(Field::Tag) == TAG_ARRAY
                    && ty.number(Field::Size) == ABSENT
                    && !list(query.scope, id, Field::Elements).iter().all(|&own| is_subrange(query.scope, own))
            }),
            fix: Some(|rewriter, ty| retain(rewriter, ty, Field::Elements, is_subrange)),
        }],
    },
    Rule {
        id: "empty-debug-elements",
        kind: Verifier,
        applies: loses(Feature::EmptyDebugElements).only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "The entry goes.",
        evidence: "Verifier.cpp, `visitDICompositeType`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::CompositeType]),
            when: If(|query, (ty, _)| list(query.scope, ty, Field::Elements).contains(&Value::NONE)),
            fix: Some(|rewriter, ty| retain(rewriter, ty, Field::Elements, |_, element| element.is_some())),
        }],
    },
    Rule {
        id: "wide-enumerators",
        kind: Meaning,
        applies: other("a debug enumerator of more than 64 bits").only_if(|conversion| {
            keeps_nodes(conversion) && !has_field(conversion, DebugKind::Enumerator, Field::BitWidth)
        }),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It is left out of its type. Cut short, it would name another value.",
        evidence: "MetadataLoader.cpp, `METADATA_ENUMERATOR`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::CompositeType]),
            when: Once(|query, (id, _)| {
                !list(query.scope, id, Field::Elements).iter().all(|&own| fits_64_bits(query.scope, own))
            }),
            fix: Some(|rewriter, ty| retain(rewriter, ty, Field::Elements, fits_64_bits)),
        }],
    },
    Rule {
        id: "enumerator-widths",
        kind: Syntax,
        applies: other("the value of a debug enumerator").only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "Up to LLVM 10 the value is one signed number. Later it has a width, and its words follow.",
        evidence: "MetadataLoader.cpp, `METADATA_ENUMERATOR`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::Enumerator]),
            when: If(|query, (_, own)| {
                (own.number(Field::BitWidth) != 0)
                    != has_field(query.conversion, DebugKind::Enumerator, Field::BitWidth)
            }),
            fix: Some(convert_enumerator),
        }],
    },
    Rule {
        id: "unbounded-generic-subranges",
        kind: Verifier,
        applies: loses(Feature::UnboundedGenericSubranges).only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It gets a count of -1, which stands for an unknown one.",
        evidence: "Verifier.cpp, `visitDIGenericSubrange`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::GenericSubrange]),
            when: If(|_, (_, range)| {
                range.reference(Field::Count).is_none() && range.reference(Field::UpperBound).is_none()
            }),
            fix: Some(give_unknown_count),
        }],
    },
    Rule {
        id: "expression-counts",
        kind: Verifier,
        applies: lacks(Feature::ExpressionCounts).only_if(keeps_nodes),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "The count becomes unknown.",
        evidence: "Verifier.cpp, `visitDISubrange`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::Subrange]),
            when: If(|query, (_, range)| {
                query.debug_kind(range.reference(Field::Count)) == Some(DebugKind::Expression)
            }),
            fix: Some(count_from_bounds),
        }],
    },
    Rule {
        id: "countless-subranges",
        kind: Verifier,
        applies: other("a debug subrange without a count")
            .only_if(|conversion| keeps_nodes(conversion) && conversion.is_downgrade()),
        machines: Machines::All,
        treatment: Treatment::Encoded,
        why: "It gets the count that its bounds give, or -1 for an unknown one. Older verifiers want a count or, from \
              LLVM 11 on, an upper bound.",
        evidence: "Verifier.cpp, `visitDISubrange`",
        hooks: &[Hook::Node {
            kinds: Kinds::Debug(&[DebugKind::Subrange]),
            when: If(lacks_count),
            fix: Some(count_from_bounds),
        }],
    },
];

const TAG_ARRAY: u64 = 0x01;
const TAG_CLASS: u64 = 0x02;
const TAG_MEMBER: u64 = 0x0D;
const TAG_STRING: u64 = 0x12;
const TAG_STRUCTURE: u64 = 0x13;
pub(super) const TAG_TYPEDEF: u64 = 0x16;
const TAG_UNION: u64 = 0x17;
pub(super) const TAG_BASE_TYPE: u64 = 0x24;
const TAG_VARIANT_PART: u64 = 0x33;
const TAG_VARIABLE: u64 = 0x34;
const TAG_RVALUE_REFERENCE: u64 = 0x42;
const FLAG_BIT_FIELD: u64 = 1 << 19;
const FLAG_TRIVIALITY: u64 = 1 << 26;

#[inline]
pub(super) fn has_field(conversion: &Conversion, kind: DebugKind, field: Field) -> bool {
    kind.releases_with(field).is_some_and(|releases| releases.contains(conversion.node_release()))
}

fn later_tag(query: &Query, (_, ty): (Value, NodeRef)) -> Option<Subject> {
    let (name, since) =
        version::debug_type_tag(ty.number(Field::Tag)).filter(|&(_, since)| query.conversion.predates(since))?;
    Some(Subject::since(format!("`DW_TAG_{name}` on a debug type"), since))
}

fn use_older_tag(rewriter: &mut PoolRewriter, ty: Value) -> bool {
    let older = match (rewriter.scope().debug_kind(ty), rewriter.scope().number(ty, Field::Tag)) {
        (Some(DebugKind::DerivedType), TAG_VARIABLE) => {
            rewriter.log.report_as(Outcome::Rewritten);
            TAG_MEMBER
        }
        (Some(DebugKind::DerivedType), _) => TAG_TYPEDEF,
        (_, TAG_VARIANT_PART) => TAG_UNION,
        _ => TAG_STRUCTURE,
    };
    set_number(rewriter, ty, Field::Tag, older)
}

fn is_named_file(scope: Scope, file: Value) -> bool {
    scope.string(scope.reference(file, Field::Filename)).is_some_and(|name| !name.is_empty())
}

fn give_file(rewriter: &mut PoolRewriter, ty: Value) -> bool {
    let scope = rewriter.scope();
    let of_unit = first_unit(scope.module).map(|unit| scope.reference(unit, Field::File));
    let file = of_unit.filter(|&file| is_named_file(scope, file)).unwrap_or_else(|| {
        let name = rewriter.string("<unknown>");
        let file = rewriter.pool().add_debug_node(DebugKind::File, false);
        rewriter.pool().set_reference(file, Field::Filename, name);
        file
    });
    set_reference(rewriter, ty, Field::File, file)
}

fn is_subrange(scope: Scope, element: Value) -> bool {
    matches!(scope.debug_kind(element), Some(DebugKind::Subrange | DebugKind::GenericSubrange))
}

/// Only the words that are not zero are stored, so a negative number has them all.
fn fits_64_bits(scope: Scope, element: Value) -> bool {
    let Some(own) = scope.node(element).filter(|own| own.debug_kind() == Some(DebugKind::Enumerator)) else {
        return true;
    };
    let Some((&low, high)) = own.tail().split_first() else { return true };
    let is_negative = own.number(Field::IsUnsigned) == 0 && unfold_sign(low) < 0 && !high.is_empty();
    high.iter().all(|&word| unfold_sign(word) == -i64::from(is_negative))
}

fn convert_enumerator(rewriter: &mut PoolRewriter, id: Value) -> bool {
    let enumerator = rewriter.scope().own_pool().node(id.index());
    let width = enumerator.number(Field::BitWidth);
    if width == 0 {
        let value = fold_sign(from_debug_signed(enumerator.number(Field::Value)));
        rewriter.pool().set_tail(id, &[value]);
        return set_number(rewriter, id, Field::BitWidth, 64) && set_number(rewriter, id, Field::Value, 0);
    }
    let low = enumerator.tail().first().copied().unwrap_or(0);
    let unused = if enumerator.number(Field::IsUnsigned) == 0 { 64u64.saturating_sub(width) } else { 0 };
    set_number(rewriter, id, Field::Value, to_debug_signed(unfold_sign(low) << unused >> unused))
        && set_number(rewriter, id, Field::BitWidth, 0)
}

fn give_unknown_count(rewriter: &mut PoolRewriter, range: Value) -> bool {
    let release = rewriter.conversion.node_release();
    let count = Expression { operations: vec![CONSTS, u64::MAX], fragment: None }.build(rewriter, release);
    set_reference(rewriter, range, Field::Count, count)
}

fn lacks_count(query: &Query, (_, range): (Value, NodeRef)) -> bool {
    let has_bound = range.reference(Field::UpperBound).is_some()
        && has_field(query.conversion, DebugKind::Subrange, Field::UpperBound);
    range.reference(Field::Count).is_none() && range.number(Field::Count) == ABSENT && !has_bound
}

fn count_from_bounds(rewriter: &mut PoolRewriter, range: Value) -> bool {
    let scope = rewriter.scope();
    let bound = |field: Field| scope.signed(scope.unwrapped(scope.reference(range, field))?);
    let count = bound(Field::UpperBound)
        .zip(bound(Field::LowerBound))
        .map_or(-1, |(upper, lower)| upper.wrapping_sub(lower).wrapping_add(1));
    let count = rewriter.wrapped_int(TypeId::I64, count.max(-1));
    set_reference(rewriter, range, Field::Count, count)
}
