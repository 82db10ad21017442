//! Constant `getelementptr`.

use crate::driver::prelude::*;
use crate::limits;

pub static RULES: &[Rule] = &[
    Rule {
        id: "gep-across-address-spaces",
        kind: Meaning,
        applies: loses(Feature::ConstantGepAcrossSpaces),
        machines: Machines::Except(Arch::NVPTX),
        treatment: Treatment::Rewritten,
        why: "The cast moves outside. Up to LLVM 3.2 a reader folds the cast under a `getelementptr` away, and with \
              it the change of address space.",
        evidence: "ConstantFold.cpp, `ConstantFoldGetElementPtr`",
        hooks: &[Hook::Constant {
            classes: &[ConstantClass::Expression(Opcode::Gep)],
            when: If(|query, gep| cast_under(query.scope, gep).is_some()),
            fix: Some(move_casts_outside),
        }],
    },
    Rule {
        id: "inrange-index",
        kind: Syntax,
        applies: lacks(Feature::InRangeIndex),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only lets a virtual table be split.",
        evidence: "LLVMBitCodes.h, `CST_CODE_CE_GEP_WITH_INRANGE_INDEX_OLD`",
        hooks: &[Hook::Constant {
            classes: &[ConstantClass::Expression(Opcode::Gep)],
            when: If(|_, gep| {
                matches!(gep.kind, ConstantKind::Expression(Op::Gep { in_range: InRange::Index(_), .. }, _))
            }),
            fix: Some(remove_in_range),
        }],
    },
    Rule {
        id: "inrange-offsets",
        kind: Syntax,
        applies: lacks(Feature::InRangeOffsets),
        machines: Machines::All,
        treatment: Treatment::Dropped,
        why: "It only lets a virtual table be split.",
        evidence: "LLVMBitCodes.h, `CST_CODE_CE_GEP_WITH_INRANGE`",
        hooks: &[Hook::Constant {
            classes: &[ConstantClass::Expression(Opcode::Gep)],
            when: If(|_, gep| gep.in_range_offsets().is_some()),
            fix: Some(remove_in_range),
        }],
    },
    Rule {
        id: "mixed-constant-gep",
        kind: Syntax,
        applies: lacks(Feature::MixedConstantGep),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Each scalar operand is repeated in every lane. Older readers work the result's type out from the base \
              alone.",
        evidence: "Constants.cpp, `ConstantExpr::getGetElementPtr`",
        hooks: &[Hook::Constant {
            classes: &[ConstantClass::Expression(Opcode::Gep)],
            when: If(|query, gep| gep.operation().is_some_and(|gep| gep.mixes_shapes(query.scope))),
            fix: Some(splat_scalars),
        }],
    },
];

/// Whether all of a pool has been gone through.
#[derive(Default)]
struct HasMovedCasts(bool);

/// The cast from another address space that a `getelementptr` has as its base, with what it casts.
fn cast_under(scope: Scope, gep: ConstantRef) -> Option<(Op, Value)> {
    let cast = scope.constant(gep.operation()?.as_gep()?.pointer)?.operation()?;
    let from = scope.types().address_space(scope.type_of(cast.operand()))?;
    let is_cast = matches!(cast.op, Op::Cast(Cast::AddrSpaceCast | Cast::Bitcast));
    (is_cast && Some(from) != scope.types().address_space(gep.ty)).then_some((cast.op, cast.operand()))
}

/// Moving one cast can put it under another `getelementptr`, so the first fix in a pool does all, from the inside out.
fn move_casts_outside(rewriter: &mut PoolRewriter, id: Value) -> bool {
    if std::mem::replace(&mut rewriter.state::<HasMovedCasts>().0, true) {
        return move_cast_outside(rewriter, id).is_some();
    }
    for index in rewriter.pool().constants_bottom_up().collect::<Vec<_>>() {
        let own = rewriter.pool().constant_id(index);
        if move_cast_outside(rewriter, own).is_some() && own != id {
            rewriter.log.note();
        }
    }
    true
}

fn move_cast_outside(rewriter: &mut PoolRewriter, id: Value) -> Option<()> {
    let scope = rewriter.scope();
    let types = scope.types();
    let gep = scope.constant(id)?;
    let (cast, original) = cast_under(scope, gep)?;
    let Operation { op: Op::Gep { source, .. }, flags, ty, operands } = gep.operation()? else { return None };
    let mut operands = operands.to_vec();
    let address_space = types.address_space(scope.type_of(original))?;
    let moved = |ty: TypeId| types.shaped_like(ty, types.pointer(types.pointee(ty), address_space));
    let base_type = moved(scope.type_of(operands[0]));
    let address_type = moved(ty);
    operands[0] = rewriter.constant_bitcast(original, base_type);
    let address =
        rewriter.pool().add_constant(address_type, ConstantKind::Expression(Op::gep(source), flags), &operands);
    rewriter.pool().set_constant(id, ty, ConstantKind::Expression(cast, Flags::NONE), &[address]);
    Some(())
}

fn remove_in_range(rewriter: &mut PoolRewriter, id: Value) -> bool {
    let ConstantKind::Expression(Op::Gep { source, .. }, flags) = rewriter.pool().constant_kind(id) else {
        return false;
    };
    rewriter.pool().set_constant_kind(id, ConstantKind::Expression(Op::gep(source), flags));
    true
}

fn splat_scalars(rewriter: &mut PoolRewriter, id: Value) -> bool {
    let ty = rewriter.type_of(id);
    let Some(lanes @ ..=limits::UNROLLED_ELEMENTS) = rewriter.scope().types().member_count(ty) else { return false };
    for (position, operand) in rewriter.scope().operands(id).to_vec().into_iter().enumerate() {
        let own = rewriter.type_of(operand);
        if !rewriter.scope().types().is_vector(own) && rewriter.may_expand() {
            let splat =
                rewriter.aggregate(rewriter.scope().types().shaped_like(ty, own), &vec![operand; lanes as usize]);
            rewriter.pool().set_operand(id, position, splat);
        }
    }
    true
}
