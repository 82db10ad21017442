//! Constants that cast to or from the generic address space.

use super::classes::{GENERIC, in_address_space, is_generic};
use crate::driver::prelude::*;

/// Leaves each address in the space that it was cast from. Its users are put right with the bodies.
pub fn resolve(builder: &mut impl Build, log: &mut Log) {
    let order: Vec<_> = builder.pool().constants_bottom_up().collect();
    for index in order {
        let id = builder.pool().constant_id(index);
        let scope = builder.scope();
        let types = scope.types();
        let ConstantRef { ty, kind, operands, .. } = scope.own_pool().constant(index);
        let Some(&first) = operands.first() else { continue };
        let from = types.address_space(scope.type_of(first));
        let bitcast = ConstantKind::Expression(Op::Cast(Cast::Bitcast), Flags::NONE);
        match kind {
            ConstantKind::Expression(op @ (Op::Cast(Cast::AddrSpaceCast | Cast::Bitcast) | Op::Gep { .. }), _)
                if is_generic(types, ty) =>
            {
                let ty = in_address_space(types, ty, from.unwrap_or(GENERIC));
                builder.pool().set_constant_type(id, ty);
                builder.pool().set_constant_kind(id, if matches!(op, Op::Cast(_)) { bitcast } else { kind });
            }
            ConstantKind::Expression(Op::Cast(Cast::AddrSpaceCast), _) if from == types.address_space(ty) => {
                builder.pool().set_constant_kind(id, bitcast)
            }
            // This is how clang spells `NULL`.
            ConstantKind::Expression(Op::Cast(Cast::AddrSpaceCast), _) if is_null(scope, first) => {
                builder.pool().set_constant(id, ty, ConstantKind::Null, &[])
            }
            ConstantKind::Aggregate
                if operands.iter().zip(0..).any(|(&member, index)| {
                    types.member(ty, index).is_some_and(|own| is_generic(types, own)) && !is_null(scope, member)
                }) =>
            {
                log.refuse(Subject::other("a generic pointer in an initializer"));
            }
            _ => {}
        }
    }
}

fn is_null(scope: Scope, pointer: Value) -> bool {
    scope.constant(pointer).is_some_and(|constant| constant.kind == ConstantKind::Null || constant.is_undefined())
}
