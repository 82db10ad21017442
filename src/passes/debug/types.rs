//! What several rules need of debug types.

use crate::ir::{Build, Scope, Value};
use crate::limits;
use crate::version::{ABSENT, DebugKind, Field};

/// In bits, or zero if it is not known. A typedef and a qualifier have the size of what they stand for.
pub fn size_of_type(scope: Scope, ty: Value) -> u64 {
    let own_size = |ty: Value| match scope.number(ty, Field::Size) {
        ABSENT => scope.wrapped_unsigned(scope.reference(ty, Field::Size)).unwrap_or(0),
        size => size,
    };
    let chain = std::iter::successors(ty.some(), |&derived| scope.reference(derived, Field::BaseType).some());
    chain.take(limits::DEBUG_SCOPE_DEPTH).map(own_size).find(|&size| size != 0).unwrap_or(0)
}

/// One that lists neither a result nor parameters.
pub fn empty_subroutine_type(builder: &mut impl Build) -> Value {
    let types = builder.tuple(&[]);
    let ty = builder.pool().add_debug_node(DebugKind::SubroutineType, false);
    builder.pool().set_reference(ty, Field::Types, types);
    ty
}
