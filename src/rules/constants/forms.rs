//! Constants that have an older form, into which they are rewritten in place.

use hashbrown::HashMap;

use crate::driver::prelude::*;
use crate::limits;

pub static RULES: &[Rule] = &[
    Rule {
        id: "poison",
        kind: Syntax,
        applies: lacks(Feature::Poison),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes `undef`, which promises more and so is always allowed in its place.",
        evidence: "LLVMBitCodes.h, `CST_CODE_POISON`",
        hooks: &[Hook::Constant {
            classes: &[ConstantClass::Poison],
            when: Always,
            fix: Some(|rewriter, id| set_kind(rewriter, id, ConstantKind::Undef)),
        }],
    },
    Rule {
        id: "splat-constants",
        kind: Syntax,
        applies: lacks(Feature::SplatConstants),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Each lane is listed. A scalable vector becomes a shuffle of its first lane.",
        evidence: "BitcodeReader.cpp, `CST_CODE_INTEGER`",
        hooks: &[Hook::Constant { classes: &[ConstantClass::Splat], when: Always, fix: Some(spell_out_splat) }],
    },
    Rule {
        id: "packed-data",
        kind: Syntax,
        applies: lacks(Feature::DataArrays),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Each element becomes a constant of its own. Only strings were packed before.",
        evidence: "LLVMBitCodes.h, `CST_CODE_DATA`",
        hooks: &[Hook::Constant {
            classes: &[ConstantClass::Data],
            when: If(|query, data| !matches!(query.types()[data.ty], Type::Array { element: TypeId::I8, .. })),
            fix: Some(spell_out_data),
        }],
    },
    Rule {
        id: "packed-halves",
        kind: Syntax,
        applies: lacks(Feature::HalfData),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "Each element becomes a constant of its own.",
        evidence: "Constants.cpp, `ConstantDataSequential::isElementTypeCompatible`",
        hooks: &[Hook::Constant {
            classes: &[ConstantClass::Data],
            when: If(|query, data| query.types().member(data.ty, 0) == Some(TypeId::HALF)),
            fix: Some(spell_out_data),
        }],
    },
    Rule {
        id: "dso-local-equivalent",
        kind: Syntax,
        applies: lacks(Feature::DsoLocalEquivalent),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes the function itself. If that may be in another binary, only a stub could stand in for it, \
              and it is refused.",
        evidence: "LangRef, `dso_local_equivalent`",
        hooks: &[Hook::Constant {
            classes: &[ConstantClass::DsoLocalEquivalent],
            when: Always,
            fix: Some(|rewriter, id| is_in_this_binary(rewriter, id) && become_operand(rewriter, id)),
        }],
    },
    Rule {
        id: "no-cfi",
        kind: Syntax,
        applies: lacks(Feature::NoCfi),
        machines: Machines::All,
        treatment: Treatment::Rewritten,
        why: "It becomes the function itself.",
        evidence: "LangRef, `no_cfi`",
        hooks: &[Hook::Constant { classes: &[ConstantClass::NoCfi], when: Always, fix: Some(become_operand) }],
    },
    Rule {
        id: "deactivation-symbols",
        kind: Syntax,
        applies: lacks(Feature::DeactivationSymbols),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "The linker decides by that symbol whether the pointer is signed. A null one just goes.",
        evidence: "LLVMBitCodes.h, `CST_CODE_PTRAUTH2`",
        hooks: &[Hook::Constant {
            classes: &[ConstantClass::PtrAuth],
            when: If(|_, signed| signed.operands.len() > 4),
            fix: Some(remove_null_symbol),
        }],
    },
    Rule {
        id: "ptrauth-constants",
        kind: Syntax,
        applies: lacks(Feature::PointerAuthentication),
        machines: Machines::All,
        treatment: Treatment::Refused,
        why: "Only a relocation that older back ends do not have can sign a pointer at load time.",
        evidence: "LLVMBitCodes.h, `CST_CODE_PTRAUTH`",
        hooks: &[Hook::Constant { classes: &[ConstantClass::PtrAuth], when: Always, fix: None }],
    },
];

fn set_kind(rewriter: &mut PoolRewriter, id: Value, kind: ConstantKind) -> bool {
    rewriter.pool().set_constant_kind(id, kind);
    true
}

fn spell_out_splat(rewriter: &mut PoolRewriter, id: Value) -> bool {
    let ty = rewriter.type_of(id);
    let Some(lane) = rewriter.member(id, 0) else { return false };
    match rewriter.scope().types().member_count(ty) {
        Some(lanes @ ..=limits::UNROLLED_ELEMENTS) => {
            rewriter.pool().set_constant(id, ty, ConstantKind::Aggregate, &vec![lane; lanes as usize])
        }
        Some(_) => return false,
        None => {
            let empty = rewriter.undef(ty);
            let zero = rewriter.null(TypeId::I32);
            let mask = rewriter.null(rewriter.scope().types().shaped_like(ty, TypeId::I32));
            let first = rewriter.expression(Op::InsertElement, ty, &[empty, lane, zero]);
            rewriter.pool().set_constant(
                id,
                ty,
                ConstantKind::Expression(Op::Shuffle, Flags::NONE),
                &[first, empty, mask],
            );
        }
    }
    true
}

fn spell_out_data(rewriter: &mut PoolRewriter, id: Value) -> bool {
    let scope = rewriter.scope();
    let data = scope.own_pool().constant(id.index());
    let ty = data.ty;
    let Some(element) = scope.types().member(ty, 0) else { return false };
    let elements: Vec<_> = data.elements(scope.types()).collect();
    let mut made = HashMap::new();
    let members: Vec<_> =
        elements.into_iter().map(|bits| *made.entry(bits).or_insert_with(|| rewriter.bits(element, &[bits]))).collect();
    rewriter.pool().set_constant(id, ty, ConstantKind::Aggregate, &members);
    true
}

fn is_in_this_binary(rewriter: &PoolRewriter, id: Value) -> bool {
    let scope = rewriter.scope();
    scope.global(scope.operands(id)[0]).is_none_or(|global| {
        global.dso_local
            || global.linkage.is_local()
            || global.visibility != Visibility::Default
            || rewriter.conversion.triple.is_mach_o()
    })
}

fn become_operand(rewriter: &mut PoolRewriter, id: Value) -> bool {
    set_kind(rewriter, id, ConstantKind::Expression(Op::Cast(Cast::Bitcast), Flags::NONE))
}

fn remove_null_symbol(rewriter: &mut PoolRewriter, id: Value) -> bool {
    let &[pointer, key, discriminator, address, symbol] = rewriter.scope().operands(id) else { return false };
    let is_null = rewriter.scope().constant(symbol).is_some_and(|symbol| symbol.kind == ConstantKind::Null);
    if is_null {
        rewriter.log.silence();
        rewriter.pool().set_operands(id, &[pointer, key, discriminator, address]);
    }
    is_null
}
