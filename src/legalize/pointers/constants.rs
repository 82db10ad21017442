//! Gives the constants of one pool typed pointers, and says what an operation needs of its operands.

use smallvec::SmallVec;

use super::typed::pointing_to;
use crate::ir::*;
use crate::legalize::retype::TypeMap;

/// Every constant of the builder's pool, each after its operands. Globals must have their types already.
pub fn type_pool(builder: &mut impl Build, map: &TypeMap) {
    let pool = builder.pool();
    pool.asms.iter_mut().for_each(|asm| asm.signature = map[asm.signature]);
    let is_plain = |constant: &Constant| constant.operands.is_empty() && !matches!(constant.kind, ConstantKind::Asm(_));
    pool.constants.iter_mut().filter(|constant| is_plain(constant)).for_each(|constant| constant.ty = map[constant.ty]);
    let others: Vec<_> = pool.constants_bottom_up().filter(|&index| !is_plain(&pool.constants[index])).collect();
    others.into_iter().for_each(|index| type_constant(builder, index, map));
}

fn type_constant(builder: &mut impl Build, index: usize, map: &TypeMap) {
    let (scope, Constant { ty, mut kind, operands: span }) =
        (builder.scope(), builder.scope().own_pool().constants[index]);
    let (types, plain, operands) = (scope.types(), map[ty], scope.own_pool().operands(span));
    let mut needs = SmallVec::<[(usize, TypeId); 8]>::new();
    let ty = match &mut kind {
        ConstantKind::Asm(asm) => pointing_to(types, plain, Some(scope.own_pool().asms[*asm as usize].signature)),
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
    builder.pool().constants[index] = Constant { ty, kind, operands: span };
    for (position, ty) in needs {
        let operand = builder.pool().operands(span)[position];
        if builder.type_of(operand) != ty {
            builder.pool().operands_mut(span)[position] = builder.constant_bitcast(operand, ty);
        }
    }
}

/// The result of an operation whose operands leave no choice. `plain` is its type with `i8*` for every pointer.
#[inline]
pub fn computed_type(scope: Scope, op: Op, plain: TypeId, operands: &[Value]) -> Option<TypeId> {
    let types = scope.types();
    match op {
        Op::Gep { source, .. } => {
            let pointer = types.pointer(indexed_type(scope, source, &operands[1..]), types.space(plain)?);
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
