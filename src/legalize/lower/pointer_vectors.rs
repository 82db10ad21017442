//! Vectors of pointers as vectors of integers, for releases that have none, or have them only to numbers.
//!
//! It runs on opaque pointers, after the intrinsics that take such vectors have been expanded.

use crate::ir::*;
use crate::legalize::retype::TypeMap;
use crate::legalize::{Goal, Log};
use crate::limits;
use crate::version::Feature;

/// Whether a module has a vector of pointers that the target may lack.
pub fn are_needed(module: &Module, goal: &Goal) -> bool {
    let types = &module.types;
    let is_allowed = |ty: TypeId| {
        goal.has(Feature::PointerVectors)
            && types.pointee(ty).is_some_and(|pointee| matches!(types[pointee], Type::Int(_) | Type::Float(_)))
    };
    goal.lacks(Feature::VectorsOfAnyPointer) && types.ids().any(|ty| is_pointer_vector(types, ty) && !is_allowed(ty))
}

fn is_pointer_vector(types: &Types, ty: TypeId) -> bool {
    types.shape(ty).is_some_and(|(lanes, scalable)| !scalable && u64::from(lanes) <= limits::UNROLLED_ELEMENTS)
        && types.space(ty).is_some()
}

fn integer_vector(types: &Types, ty: TypeId, goal: &Goal) -> TypeId {
    types.shaped_like(ty, types.int(goal.layout.pointer_bits(types.space(ty).unwrap_or(0))))
}

pub fn run(module: &mut Module, goal: &Goal, log: &mut Log) {
    if module.typed_pointers || !are_needed(module, goal) {
        return;
    }
    let feature =
        if goal.lacks(Feature::PointerVectors) { Feature::PointerVectors } else { Feature::VectorsOfAnyPointer };
    // Constants go first: after giving up halfway, the casts that stand in below would be refused as well.
    let in_bodies = log.edit_bodies(module, goal.workers, |module, body, _, is_incomplete: &mut bool| {
        *is_incomplete |= !rewrite_constants(&mut Editor::new(module, body), goal);
    });
    if in_bodies.contains(&true) || !rewrite_constants(module, goal) {
        return log.refuse(feature);
    }
    log.edit_bodies(module, goal.workers, |module, body, log, ()| {
        let mut editor = Editor::new(module, body);
        editor.begin();
        while let Some(id) = editor.visit() {
            match rewrite(&mut editor, id, goal) {
                Some(value) => {
                    editor.replace(id, value);
                    log.note(feature);
                }
                None => editor.keep(id),
            }
        }
        editor.finish();
    });
    let types = &module.types;
    let replace = |ty: &Type| {
        Some(types.intern(ty.clone()))
            .filter(|&ty| is_pointer_vector(types, ty))
            .map(|ty| integer_vector(types, ty, goal))
    };
    TypeMap::new(types, |ty| if matches!(ty, Type::Vector { .. }) { replace(ty) } else { None }).apply(module, goal);
}

/// Turns the members of constant vectors into integers. Returns false if an expression stands in the way.
fn rewrite_constants(builder: &mut impl Build, goal: &Goal) -> bool {
    for index in 0..builder.pool().constants.len() {
        let (scope, Constant { ty, kind, operands }) = (builder.scope(), builder.scope().own_pool().constants[index]);
        let mut mentioned =
            scope.own_pool().operands(operands).iter().map(|&operand| scope.type_of(operand)).chain([ty]);
        if matches!(kind, ConstantKind::Expression(..)) && mentioned.any(|ty| is_pointer_vector(scope.types(), ty)) {
            return false;
        }
        if kind == ConstantKind::Aggregate && is_pointer_vector(scope.types(), ty) {
            let integer = scope.types().scalar(integer_vector(scope.types(), ty, goal));
            for place in operands.range() {
                let pointer = builder.pool().values[place];
                builder.pool().values[place] = builder.expression(Op::Cast(Cast::PtrToInt), integer, &[pointer]);
            }
        }
    }
    true
}

/// What replaces an instruction that crosses between pointers and their vectors.
///
/// The vectors keep their types until the very end, so a bitcast stands wherever one is taken for its integers.
fn rewrite(editor: &mut Editor, id: InstId, goal: &Goal) -> Option<Value> {
    let (types, Inst { op, ty, flags, .. }) = (editor.types(), editor.body[id]);
    let first = editor.type_of(*editor.body.operands(id).first()?);
    if !(is_pointer_vector(types, ty) || is_pointer_vector(types, first)) || !editor.may_expand() {
        return None;
    }
    let operands = editor.body.operands(id).to_vec();
    let as_integers = |editor: &mut Editor, vector: Value| {
        editor.cast(Cast::Bitcast, vector, integer_vector(types, editor.type_of(vector), goal))
    };
    let lane_of = |editor: &mut Editor, vector: Value, index: Value| {
        let (pointer, integers) = (types.scalar(editor.type_of(vector)), as_integers(editor, vector));
        let address = editor.emit(Op::ExtractElement, types.scalar(editor.type_of(integers)), &[integers, index]);
        editor.cast(Cast::IntToPtr, address, pointer)
    };
    let result = match op {
        Op::ExtractElement => return Some(lane_of(editor, operands[0], operands[1])),
        Op::InsertElement => {
            let integers = as_integers(editor, operands[0]);
            let address = editor.cast(Cast::PtrToInt, operands[1], types.scalar(editor.type_of(integers)));
            editor.emit(op, editor.type_of(integers), &[integers, address, operands[2]])
        }
        Op::Cast(Cast::PtrToInt) => {
            let integers = as_integers(editor, operands[0]);
            editor.resize(Cast::ZExt, integers, ty)
        }
        Op::Cast(Cast::IntToPtr) => editor.resize(Cast::ZExt, operands[0], integer_vector(types, ty, goal)),
        Op::Gep { .. } | Op::Cast(_) => {
            let integers = integer_vector(types, ty, goal);
            let lane = |lane: u32| {
                editor.may_expand().then_some(())?;
                let index = editor.int(TypeId::I32, lane.into());
                let scalar = |&operand: &Value| match editor.type_of(operand) {
                    own if is_pointer_vector(types, own) => lane_of(editor, operand, index),
                    own if types.is_vector(own) => editor.extract(operand, lane),
                    _ => operand,
                };
                let scalars: Vec<_> = operands.iter().map(scalar).collect();
                let pointer = editor.emit(op, types.scalar(ty), &scalars);
                let pointer = editor.flagged(pointer, flags);
                Some(editor.cast(Cast::PtrToInt, pointer, types.scalar(integers)))
            };
            let lanes: Vec<_> = (0..types.shape(ty)?.0).map(lane).collect::<Option<_>>()?;
            editor.assemble(integers, &lanes)
        }
        _ => return None,
    };
    Some(editor.cast(Cast::Bitcast, result, ty))
}
