//! The size of a debug type.

use crate::ir::{Scope, Value};
use crate::limits;
use crate::version::{ABSENT, Field};

/// In bits, or zero if it is not known. A typedef and a qualifier have the size of what they stand for.
pub fn size_of_type(scope: Scope, ty: Value) -> u64 {
    let own_size = |ty: Value| match scope.number(ty, Field::Size) {
        ABSENT => scope.wrapped_unsigned(scope.reference(ty, Field::Size)).unwrap_or(0),
        size => size,
    };
    let chain = std::iter::successors(ty.some(), |&derived| scope.reference(derived, Field::BaseType).some());
    chain.take(limits::DEBUG_SCOPE_DEPTH).map(own_size).find(|&size| size != 0).unwrap_or(0)
}
