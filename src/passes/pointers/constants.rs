//! Gives the constants of one pool typed pointers, and says what an operation needs of its operands.

use smallvec::SmallVec;

use super::typed::pointing_to;
use crate::ir::*;
use crate::passes::retype::TypeMap;

/// Every constant of the builder's pool, each after its operands. Globals must have their types already.
pub fn type_pool(builder: &mut impl Build, map: &TypeMap) {
    let pool = builder.pool();
    for asm in pool.asms_mut() {
        asm.signature = map[asm.signature];
    }
    let is_plain = |kind: ConstantKind, has_operands: bool| !has_operands && !matches!(kind, ConstantKind::Asm(_));
    for constant in pool.constants_mut().filter(|own| is_plain(own.kind, !own.operands.is_empty())) {
        constant.ty = map[constant.ty];
    }
    let mut others: Vec<_> = pool.constants_bottom_up().collect();
    others.retain(|&index| !is_plain(pool.constant(index).kind, !pool.constant(index).operands.is_empty()));
    for index in others {
        type_constant(builder, index, map);
    }
}

fn type_constant(builder: &mut impl Build, index: usize, map: &TypeMap) {
    let scope = builder.scope();
    let types = scope.types();
    let id = scope.own_pool().constant_id(index);
    let ConstantRef { ty, mut kind, operands, pool } = scope.own_pool().constant(index);
    let plain = map[ty];
    let mut needs = SmallVec::<[(usize, TypeId); 8]>::new();
    let ty = match &mut kind {
        ConstantKind::Asm(asm) => pointing_to(types, plain, Some(pool.asms()[*asm as usize].signature)),
        ConstantKind::DsoLocalEquivalent | ConstantKind::NoCfi | ConstantKind::PtrAuth => scope.type_of(operands[0]),
        ConstantKind::Aggregate => {
            needs.extend(
                (0..operands.len()).filter_map(|position| Some((position, types.member(plain, position as u64)?))),
            );
            plain
        }
        ConstantKind::Expression(op, _) => {
            map.apply_to_op(op, &[]);
            let ty = computed_type(scope, *op, plain, operands).unwrap_or(plain);
            operand_types(scope, *op, ty, operands, &mut |position, ty| needs.push((position, ty)));
            ty
        }
        _ => plain,
    };
    builder.pool().set_constant_type(id, ty);
    builder.pool().set_constant_kind(id, kind);
    for (position, ty) in needs {
        let operand = builder.scope().operands(id)[position];
        if builder.type_of(operand) != ty {
            let cast = builder.constant_bitcast(operand, ty);
            builder.pool().set_operand(id, position, cast);
        }
    }
}

/// The result of an operation whose operands leave no choice. `plain` is its type with `i8*` for every pointer.
#[inline]
pub fn computed_type(scope: Scope, op: Op, plain: TypeId, operands: &[Value]) -> Option<TypeId> {
    let types = scope.types();
    match op {
        Op::Gep { source, .. } => {
            let pointer = types.pointer(indexed_type(scope, source, &operands[1..]), types.address_space(plain)?);
            Some(types.shaped_like(plain, pointer))
        }
        _ => None,
    }
}

/// Says which type each operand must have, for the operations that can also be constants.
#[inline]
pub fn operand_types(scope: Scope, op: Op, ty: TypeId, operands: &[Value], need: &mut impl FnMut(usize, TypeId)) {
    let types = scope.types();
    let own = |position: usize| scope.type_of(operands[position]);
    let repointed = |position: usize, pointee: Option<TypeId>| {
        types.shaped_like(own(position), pointing_to(types, types.scalar(own(position)), pointee))
    };
    match op {
        Op::Gep { source, .. } if types.pointee(own(0)) != Some(source) => need(0, repointed(0, Some(source))),
        Op::Compare(_) if own(0) != own(1) => {
            // A constant is cast for free.
            if operands[0].is_constant() { need(0, own(1)) } else { need(1, own(0)) }
        }
        Op::Select => (1..3).for_each(|position| need(position, ty)),
        Op::ExtractElement => need(0, types.shaped_like(own(0), ty)),
        Op::InsertElement => [(0, ty), (1, types.scalar(ty))].into_iter().for_each(|(position, ty)| need(position, ty)),
        Op::Shuffle => (0..2).for_each(|position| need(position, types.shaped_like(own(position), types.scalar(ty)))),
        _ => {}
    }
}
