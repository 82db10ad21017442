//! The tags, flags and other numbers whose meaning changed with the specialized nodes.

use super::super::descriptor::Descriptor;
use super::super::tags;
use crate::driver::prelude::*;
use crate::format::to_debug_signed;
use crate::passes::debug::size_of_type;

/// Gives a descriptor the tag and the numbers of a node.
pub fn fit_numbers(descriptor: &mut Descriptor) {
    const FULL_DEBUG: u64 = 1;
    const LANGUAGE_C: u64 = 0x02;
    let old_flags = descriptor.number(Field::Flags);
    // A variable of such a struct needs an expression, which only clang could supply.
    let mut flags = old_flags & (tags::FLAG_INDIRECT - 1) & !tags::FLAG_BLOCK_BYREF;
    if old_flags >> 1 & tags::FLAGS_REFERENCE != tags::FLAGS_REFERENCE {
        flags |= old_flags >> 1 & tags::FLAGS_REFERENCE;
    }
    if descriptor.tag == tags::VECTOR {
        descriptor.tag = tags::ARRAY;
        flags |= tags::FLAG_VECTOR;
    }
    descriptor.set_number(Field::Flags, flags);
    match descriptor.kind {
        DebugKind::CompileUnit => {
            descriptor.set_number(Field::EmissionKind, descriptor.number(Field::EmissionKind).max(FULL_DEBUG));
            descriptor.set_number(
                Field::Language,
                Some(descriptor.number(Field::Language)).filter(|&own| own != 0).unwrap_or(LANGUAGE_C),
            );
        }
        DebugKind::Subprogram => {
            let is_set = |&(field, _): &(Field, u64)| descriptor.number(field) != 0;
            let bits = tags::SUBPROGRAM_FLAGS.iter().filter(|pair| is_set(pair)).fold(0, |all, (_, flag)| all | flag);
            descriptor.set_number(Field::SpFlags, descriptor.number(Field::SpFlags) & tags::VIRTUALITY | bits);
            if descriptor.number(Field::ScopeLine) == 0 && bits & tags::DEFINITION != 0 {
                descriptor.set_number(Field::ScopeLine, descriptor.number(Field::Line));
            }
        }
        DebugKind::LexicalBlock if descriptor.number(Field::Line) == 0 => descriptor.set_number(Field::Column, 0),
        DebugKind::Enumerator => {
            descriptor.set_number(Field::Value, to_debug_signed(descriptor.number(Field::Value) as i64))
        }
        DebugKind::Subrange => {
            let [lower, count] = [Field::LowerBound, Field::Count].map(|field| descriptor.number(field) as i64);
            descriptor.numbers =
                vec![(Field::LowerBound, to_debug_signed(lower)), (Field::Count, count.max(-1) as u64)];
        }
        _ => {}
    }
}

/// Old back ends know a bit field by a size that is not its type's. Later ones go by a flag.
pub fn mark_bit_fields(header: &mut Header, release: Release) {
    if release.values().debug_flags & tags::FLAG_BIT_FIELD == 0 {
        return;
    }
    for member in header.pool.debug_nodes(DebugKind::DerivedType) {
        let scope = header.scope();
        let storage = size_of_type(scope, scope.reference(member, Field::BaseType));
        if scope.number(member, Field::Tag) == tags::MEMBER && (1..storage).contains(&scope.number(member, Field::Size))
        {
            let flags = scope.number(member, Field::Flags) | tags::FLAG_BIT_FIELD;
            let start =
                header.wrapped_int(TypeId::I64, (scope.number(member, Field::Offset) / storage * storage) as i64);
            header.pool.set_number(member, Field::Flags, flags);
            header.pool.set_number(member, Field::Align, 0);
            header.pool.set_reference(member, Field::ExtraData, start);
        }
    }
}
