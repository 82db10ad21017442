//! Byte types, which hold raw memory, pointers included.

use crate::driver::prelude::*;
use crate::passes::retype::TypeMap;

pub static RULES: &[Rule] = &[Rule {
    id: "byte-types",
    kind: Syntax,
    applies: lacks(Feature::ByteTypes),
    machines: Machines::All,
    treatment: Treatment::Rewritten,
    why: "Each becomes the integer of its width, which older releases use for raw memory. A `bitcast` between \
              bytes and pointers becomes `ptrtoint` or `inttoptr`.",
    evidence: "LLVMBitCodes.h, `TYPE_CODE_BYTE`",
    hooks: &[
        Hook::Header {
            stage: Stage::Input,
            when: Once(|_, header| {
                !header.typed_pointers && header.types.ids().any(|ty| matches!(header.types[ty], Type::Byte(_)))
            }),
            fix: Some(replace_with_integers),
        },
        Hook::Type { when: If(|query, ty| matches!(query.types()[ty], Type::Byte(_))) },
        Hook::Constant {
            classes: &[ConstantClass::Expression(Opcode::Cast(Cast::Bitcast))],
            when: If(|query, cast| cast.operation().is_some_and(|cast| mixes_pointers_and_numbers(query, cast))),
            fix: Some(rename_constant_cast),
        },
        Hook::Instruction {
            opcodes: &[Opcode::Cast(Cast::Bitcast)],
            when: If(|query, cast| mixes_pointers_and_numbers(query, *cast)),
            fix: Some(cast_through_addresses),
        },
    ],
}];

fn replace_with_integers(rewriter: &mut HeaderRewriter) -> bool {
    let types = &rewriter.types;
    let integer = |ty: &Type| if let Type::Byte(bits) = ty { Some(types.int(*bits)) } else { None };
    TypeMap::new(types, integer).apply(rewriter);
    true
}

#[inline]
fn mixes_pointers_and_numbers(query: &Query, cast: Operation) -> bool {
    query.types().address_space(cast.ty).is_some()
        != query.types().address_space(query.type_of(cast.operand())).is_some()
}

/// The cast that does the same lane by lane, if both types have as many.
fn lanewise_cast(scope: Scope, cast: Operation) -> Option<Op> {
    let types = scope.types();
    let lanewise = if types.address_space(cast.ty).is_some() { Cast::IntToPtr } else { Cast::PtrToInt };
    (types.shape(scope.type_of(cast.operand())) == types.shape(cast.ty)).then_some(Op::Cast(lanewise))
}

fn rename_constant_cast(rewriter: &mut PoolRewriter, id: Value) -> bool {
    let scope = rewriter.scope();
    let Some(op) = scope.constant(id).and_then(|cast| lanewise_cast(scope, cast.operation()?)) else { return false };
    rewriter.pool().set_constant_kind(id, ConstantKind::Expression(op, Flags::NONE));
    true
}

fn cast_through_addresses(rewriter: &mut Rewriter, id: InstId) -> Repair {
    let cast = *rewriter.body.instruction(id);
    if let Some(op) = lanewise_cast(rewriter.scope(), cast) {
        rewriter.body[id].op = op;
        return Repair::Changed;
    }
    let types = rewriter.types();
    let value = cast.operand();
    let ty = cast.ty;
    let (pointers, integers, [first, second]) = match types.address_space(ty) {
        Some(_) => (ty, rewriter.type_of(value), [Cast::Bitcast, Cast::IntToPtr]),
        None => (rewriter.type_of(value), ty, [Cast::PtrToInt, Cast::Bitcast]),
    };
    let bits = rewriter.conversion.source_layout.pointer_bits(types.address_space(pointers).unwrap_or(0));
    let addresses = types.shaped_like(pointers, types.int(bits));
    if types.plain_bits(addresses) != types.plain_bits(integers) {
        // The final check would miss it if the pointers have become integers by then.
        rewriter.log.refuse(Subject::Rule);
        return Repair::Declined;
    }
    let address = rewriter.cast(first, value, addresses);
    Repair::Replaced(rewriter.cast(second, address, ty))
}
