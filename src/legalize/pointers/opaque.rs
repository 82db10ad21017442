//! Forgets pointee types, after writing down the few that nothing else in the module says.

use bstr::ByteSlice;

use crate::ir::*;
use crate::legalize::lower::pointer_vectors;
use crate::legalize::retype::TypeMap;
use crate::legalize::{Goal, Log};
use crate::version::{Attr, Feature};

/// Intrinsics whose meaning depends on what one argument points to, by the start of their names.
const ELEMENT_TYPED: [(&str, usize); 11] = [
    ("llvm.preserve.array.access.index", 0),
    ("llvm.preserve.struct.access.index", 0),
    ("llvm.experimental.gc.statepoint", 2),
    ("llvm.aarch64.ldaxr", 0),
    ("llvm.aarch64.ldxr", 0),
    ("llvm.aarch64.stlxr", 1),
    ("llvm.aarch64.stxr", 1),
    ("llvm.arm.ldaex.", 0),
    ("llvm.arm.ldrex.", 0),
    ("llvm.arm.stlex.", 1),
    ("llvm.arm.strex.", 1),
];

/// A module with typed pointers that the target lacks, in a cycle with no struct or in a vector, also becomes opaque,
/// and is later typed afresh.
pub fn make_opaque(module: &mut Module, goal: &Goal, log: &mut Log) {
    let has_illegal_types = module.has_structless_cycles && goal.has(Feature::IdentifiedStructs)
        || goal.source != goal.release && pointer_vectors::are_needed(module, goal);
    if !module.typed_pointers || goal.typed_pointers && !has_illegal_types {
        return;
    }
    log.note(Feature::TypedPointers);
    module.edit_bodies(goal.workers, || (), |(), module, body| add_element_types(module, body));
    let types = &module.types;
    let opaque =
        |ty: &Type| if let Type::Pointer { space, .. } = ty { Some(types.pointer(None, *space)) } else { None };
    TypeMap::new(types, opaque).apply(module, goal);
    (module.typed_pointers, module.has_structless_cycles) = (false, false);
    module.type_names.clear();

    let in_module = uncast_constants(module.scope(), &[]);
    module.values_mut().filter(|value| value.is(Kind::Constant)).for_each(|value| *value = in_module[value.index()]);
    module.edit_bodies(
        goal.workers,
        || (),
        |(), module, body| {
            let local = uncast_constants(module.scope_of(body), &in_module);
            for value in &mut body.pool.values {
                match value.kind() {
                    Kind::Constant => *value = in_module[value.index()],
                    Kind::LocalConstant => *value = local[value.index()],
                    _ => {}
                }
            }
        },
    );
}

pub fn add_element_types(module: &Module, body: &mut Body) {
    for position in 0..body.order.len() {
        let (id, scope) = (body.order[position], module.scope_of(body));
        let Some((mut call, parts)) = body.call(id) else { continue };
        let mut add = |index: usize| {
            if let Some(pointee) =
                parts.arguments.get(index).and_then(|&argument| module.types.pointee(scope.type_of(argument)))
            {
                let attribute = Attribute::Known(Attr::Elementtype, Payload::Type(pointee));
                call.attributes = module.attributes.with(call.attributes, Slot::parameter(index), attribute);
            }
        };
        if let Some(ConstantRef { kind: ConstantKind::Asm(index), pool, .. }) = scope.constant(parts.callee) {
            indirect_operands(&pool.asms[index as usize].constraints).for_each(add);
        } else if let Some(callee) = scope.global(parts.callee).filter(|callee| callee.is_intrinsic()) {
            ELEMENT_TYPED
                .iter()
                .filter(|(name, _)| callee.name.starts_with(name.as_bytes()))
                .for_each(|&(_, index)| add(index));
        }
        body[id].op = Op::Call(call);
    }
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
    let mut uncast = vec![Value::NONE; pool.constants.len()];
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
