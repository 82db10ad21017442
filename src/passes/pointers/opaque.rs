//! Forgets pointee types, after writing down the few that nothing else in the module says.

use bstr::ByteSlice;

use crate::driver::HeaderRewriter;
use crate::ir::*;
use crate::passes::retype::TypeMap;
use crate::version::Attr;
use crate::version::tables::{ELEMENT_TYPED_ARGUMENTS, ElementTypedArgument};

/// The module must have typed pointers.
pub fn make_opaque(rewriter: &mut HeaderRewriter) {
    rewriter.rewrite_bodies(|rewriter| add_element_types(rewriter.editor.module, rewriter.editor.body));
    let types = &rewriter.types;
    let opaque = |ty: &Type| {
        if let Type::Pointer { address_space, .. } = ty { Some(types.pointer(None, *address_space)) } else { None }
    };
    TypeMap::new(types, opaque).apply(rewriter);
    rewriter.typed_pointers = false;
    rewriter.has_structless_cycles = false;
    rewriter.type_names.clear();

    let in_header = uncast_constants(rewriter.scope(), &[]);
    for value in rewriter.values_mut() {
        *value = value.looked_up(Kind::Constant, &in_header);
    }
    rewriter.rewrite_bodies(|rewriter| {
        let local = uncast_constants(rewriter.scope(), &in_header);
        for value in rewriter.pool().all_operands_mut() {
            match value.kind() {
                Kind::Constant => *value = in_header[value.index()],
                Kind::LocalConstant => *value = local[value.index()],
                _ => {}
            }
        }
    });
}

/// Gives `elementtype` to each argument whose pointee is part of what a call means.
pub fn add_element_types(module: &Header, body: &mut Body) {
    body.edit_insts(|body, id| {
        let scope = module.scope_of(body);
        let Some((mut call, parts)) = body.call(id) else { return };
        let mut add = |index: usize| {
            if let Some(pointee) =
                parts.arguments.get(index).and_then(|&argument| module.types.pointee(scope.type_of(argument)))
            {
                let attribute = Attribute::Known(Attr::Elementtype, Payload::Type(pointee));
                call.attributes = module.attributes.with(call.attributes, Slot::parameter(index), attribute);
            }
        };
        if let Some(asm) = scope.constant(parts.callee).and_then(ConstantRef::asm) {
            indirect_operands(&asm.constraints).for_each(add);
        } else if let Some(callee) = scope.global(parts.callee).filter(|callee| callee.is_intrinsic()) {
            let is_callee = |row: &&ElementTypedArgument| {
                matches!(callee.name.strip_prefix(row.intrinsic.name().as_bytes()), Some([] | [b'.', ..]))
            };
            if let Some(row) = ELEMENT_TYPED_ARGUMENTS.iter().find(is_callee) {
                add(row.position as usize);
            }
        }
        body[id].op = Op::Call(call);
    });
}

/// The arguments that inline assembly accesses in memory. Clobbers, labels and direct outputs have no argument.
fn indirect_operands(constraints: &[u8]) -> impl Iterator<Item = usize> {
    let is_indirect = |constraint: &[u8]| constraint.strip_prefix(b"=").unwrap_or(constraint).starts_with(b"*");
    let has_argument = move |constraint: &&[u8]| {
        is_indirect(constraint) || !matches!(constraint.first(), None | Some(b'=' | b'~' | b'!'))
    };
    constraints
        .split_str(",")
        .filter(has_argument)
        .enumerate()
        .filter(move |(_, constraint)| is_indirect(constraint))
        .map(|(index, _)| index)
}

/// For each constant of the scope's own pool, itself or, for a cast that now does nothing, what it casts.
fn uncast_constants(scope: Scope, in_module: &[Value]) -> Vec<Value> {
    let pool = scope.own_pool();
    let mut uncast = vec![Value::NONE; pool.constant_count()];
    for index in pool.constants_bottom_up() {
        let constant = pool.constant(index);
        let is_cast = matches!(constant.kind, ConstantKind::Expression(Op::Cast(Cast::Bitcast), _));
        let source =
            constant.operands.first().copied().filter(|&operand| is_cast && scope.type_of(operand) == constant.ty);
        uncast[index] = match source {
            Some(operand) if pool.owns(operand) => uncast[operand.index()],
            Some(operand) if operand.is(Kind::Constant) => in_module[operand.index()],
            other => other.unwrap_or(pool.constant_id(index)),
        };
    }
    uncast
}
