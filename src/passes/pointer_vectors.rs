//! Vectors of pointers as vectors of integers, for releases that have none, or have them only to numbers.
//!
//! It runs on opaque pointers, after the intrinsics that take such vectors have been expanded.

use crate::driver::prelude::*;
use crate::limits;
use crate::passes::retype::TypeMap;

/// Whether a module has a vector of pointers that the target may lack.
pub fn are_needed(module: &Header, conversion: &Conversion) -> bool {
    let types = &module.types;
    let is_allowed = |ty: TypeId| {
        conversion.has(Feature::PointerVectors)
            && types.pointee(ty).is_some_and(|pointee| matches!(types[pointee], Type::Int(_) | Type::Float(_)))
    };
    conversion.lacks(Feature::VectorsOfAnyPointer)
        && types.ids().any(|ty| is_pointer_vector(types, ty) && !is_allowed(ty))
}

fn is_pointer_vector(types: &Types, ty: TypeId) -> bool {
    types.shape(ty).is_some_and(|(lanes, scalable)| !scalable && u64::from(lanes) <= limits::UNROLLED_ELEMENTS)
        && types.address_space(ty).is_some()
}

fn integer_vector(types: &Types, ty: TypeId, conversion: &Conversion) -> TypeId {
    types.shaped_like(ty, types.int(conversion.source_layout.pointer_bits(types.address_space(ty).unwrap_or(0))))
}

/// Notes each instruction that changes. A module with a constant expression on such a vector stays as it is.
pub fn run(rewriter: &mut HeaderRewriter) {
    let conversion = rewriter.conversion;
    if rewriter.typed_pointers || !are_needed(rewriter, conversion) {
        return;
    }
    // Constants go first: after giving up halfway, the casts that stand in below would be refused as well.
    if rewriter.rewrite_bodies(|rewriter| rewrite_constants(rewriter, conversion)).contains(&false)
        || !rewrite_constants(rewriter.header, conversion)
    {
        return;
    }
    rewriter.rewrite_bodies(|Rewriter { editor, log, .. }| {
        editor.begin();
        while let Some(id) = editor.visit() {
            match rewrite(editor, id, conversion) {
                Some(value) => {
                    editor.replace(id, value);
                    log.note();
                }
                None => editor.keep(id),
            }
        }
        editor.finish();
    });
    let types = &rewriter.types;
    let replace = |ty: &Type| {
        Some(types.intern(ty.clone()))
            .filter(|&ty| is_pointer_vector(types, ty))
            .map(|ty| integer_vector(types, ty, conversion))
    };
    TypeMap::new(types, |ty| if matches!(ty, Type::Vector { .. }) { replace(ty) } else { None }).apply(rewriter);
}

/// Turns the members of constant vectors into integers. Returns false if an expression stands in the way.
fn rewrite_constants(builder: &mut impl Build, conversion: &Conversion) -> bool {
    for id in builder.pool().constant_ids() {
        let scope = builder.scope();
        let ConstantRef { ty, kind, operands, .. } = scope.own_pool().constant(id.index());
        let mut mentioned = operands.iter().map(|&operand| scope.type_of(operand)).chain([ty]);
        if matches!(kind, ConstantKind::Expression(..)) && mentioned.any(|ty| is_pointer_vector(scope.types(), ty)) {
            return false;
        }
        if kind == ConstantKind::Aggregate && is_pointer_vector(scope.types(), ty) {
            let integer = scope.types().scalar(integer_vector(scope.types(), ty, conversion));
            let pointers = operands.to_vec();
            for (position, pointer) in pointers.into_iter().enumerate() {
                let address = builder.expression(Op::Cast(Cast::PtrToInt), integer, &[pointer]);
                builder.pool().set_operand(id, position, address);
            }
        }
    }
    true
}

/// What replaces an instruction that crosses between pointers and their vectors.
///
/// The vectors keep their types until the very end, so a bitcast stands wherever one is taken for its integers.
fn rewrite(editor: &mut Editor, id: InstId, conversion: &Conversion) -> Option<Value> {
    let types = editor.types();
    let Inst { op, ty, flags, .. } = editor.body[id];
    let first = editor.type_of(*editor.body.operands(id).first()?);
    if !(is_pointer_vector(types, ty) || is_pointer_vector(types, first)) || !editor.may_expand() {
        return None;
    }
    let operands = editor.body.operands(id).to_vec();
    let as_integers = |editor: &mut Editor, vector: Value| {
        editor.cast(Cast::Bitcast, vector, integer_vector(types, editor.type_of(vector), conversion))
    };
    let lane_of = |editor: &mut Editor, vector: Value, index: Value| {
        let pointer = types.scalar(editor.type_of(vector));
        let integers = as_integers(editor, vector);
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
        Op::Cast(Cast::IntToPtr) => editor.resize(Cast::ZExt, operands[0], integer_vector(types, ty, conversion)),
        Op::Gep { .. } | Op::Cast(_) => {
            let integers = integer_vector(types, ty, conversion);
            let lane = |lane: u32| {
                editor.may_expand().then_some(())?;
                let index = editor.int(TypeId::I32, lane.into());
                let scalar = |&operand: &Value| match editor.type_of(operand) {
                    own if is_pointer_vector(types, own) => lane_of(editor, operand, index),
                    own if types.is_vector(own) => editor.extract(operand, lane),
                    _ => operand,
                };
                let scalars: Vec<_> = operands.iter().map(scalar).collect();
                let pointer = editor.emit_with_flags(op, flags, types.scalar(ty), &scalars);
                Some(editor.cast(Cast::PtrToInt, pointer, types.scalar(integers)))
            };
            let lanes: Vec<_> = (0..types.shape(ty)?.0).map(lane).collect::<Option<_>>()?;
            editor.assemble(integers, &lanes)
        }
        _ => return None,
    };
    Some(editor.cast(Cast::Bitcast, result, ty))
}
