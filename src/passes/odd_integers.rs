//! Integers of widths that only optimizers make, such as `i4` or `i33`, in the next of `i8`, `i16`, `i32` and `i64`.
//!
//! Such a value is held with zeros above its own bits. An operation that could set them is followed by a mask, and one
//! that reads the sign extends it first.

use hashbrown::HashMap;

use crate::driver::prelude::*;

/// The type that holds an odd integer, or a vector of them.
pub fn widened(types: &Types, ty: TypeId) -> Option<TypeId> {
    let bits = types.int_bits(ty).filter(|&bits| (2..64).contains(&bits) && !matches!(bits, 8 | 16 | 32))?;
    Some(types.shaped_like(ty, types.int(bits.next_power_of_two().max(8))))
}

/// Notes each instruction that changes. A body in which an odd integer is part of an interface stays as it is.
pub fn widen(rewriter: &mut Rewriter) {
    let scope = rewriter.scope();
    let body = &*rewriter.body;
    let is_odd = |value: Value| widened(scope.types(), scope.type_of(value)).is_some();
    let involves_odd = |id: InstId| is_odd(id.into()) || body.operands(id).iter().any(|&operand| is_odd(operand));
    let old_types: HashMap<InstId, (TypeId, TypeId)> = body
        .iter()
        .filter(|&(id, _)| involves_odd(id))
        .map(|(id, inst)| (id, (inst.ty, first_type(scope, body.instruction(id)))))
        .collect();
    if old_types.is_empty() || !old_types.keys().all(|&id| can_widen(scope, body.instruction(id))) {
        return;
    }
    let Rewriter { editor, log, .. } = rewriter;
    for &id in old_types.keys() {
        let ty = editor.body[id].ty;
        editor.body[id].ty = widened(editor.types(), ty).unwrap_or(ty);
    }
    editor.begin();
    while let Some(id) = editor.visit() {
        match old_types.get(&id).and_then(|&(result, operand)| {
            log.note();
            rewrite(editor, id, result, operand)
        }) {
            Some(value) if value.is_some() => editor.replace(id, value),
            Some(_) => {}
            None => editor.keep(id),
        }
    }
    editor.finish();
}

/// The type of the operand that decides what an instruction does.
fn first_type(scope: Scope, instruction: Instruction) -> TypeId {
    let position = usize::from(matches!(instruction.op, Op::Store(_)));
    instruction.operands.get(position).map_or(TypeId::VOID, |&operand| scope.type_of(operand))
}

fn can_widen(scope: Scope, instruction: Instruction) -> bool {
    let types = scope.types();
    let is_number = |&operand: &Value| match scope.constant(operand) {
        _ if widened(types, scope.type_of(operand)).is_none() => true,
        Some(constant) => {
            constant.operands.iter().all(|&lane| scope.operands(lane).is_empty()) && constant.operation().is_none()
        }
        None => !operand.is(Kind::Argument),
    };
    let are_scalars = |one: TypeId, other: TypeId| !types.is_vector(one) && !types.is_vector(other);
    let operand = first_type(scope, instruction);
    instruction.operands.iter().all(is_number)
        && match instruction.op {
            Op::Load(access) | Op::Store(access) => {
                !access.is_atomic() && !access.volatile && are_scalars(instruction.ty, operand)
            }
            Op::Cast(Cast::Bitcast) => {
                [operand, instruction.ty].iter().all(|&ty| !types.is_vector(ty) || widened(types, ty).is_none())
            }
            Op::Binary(_) | Op::Compare(_) | Op::Cast(_) | Op::Select | Op::Phi | Op::Switch | Op::DebugRecord(_) => {
                true
            }
            Op::ExtractElement | Op::InsertElement | Op::Shuffle => true,
            _ => false,
        }
}

/// `result` and `operand` are the types that the instruction had. Returns its replacement, or `None` if it stays.
fn rewrite(editor: &mut Editor, id: InstId, result: TypeId, operand: TypeId) -> Option<Value> {
    use Binary::*;
    let types = editor.types();
    let Inst { op, ty, .. } = editor.body[id];
    let mut operands = editor.operands_of(id);
    for value in &mut operands {
        *value = widen_constant(editor, *value);
    }
    editor.body.set_operands(id, &operands);
    let is_signed = match op {
        Op::Compare(predicate) => {
            matches!(predicate, Predicate::Sgt | Predicate::Sge | Predicate::Slt | Predicate::Sle)
        }
        _ => matches!(op, Op::Binary(SDiv | SRem | AShr) | Op::Cast(Cast::SExt | Cast::SiToFp)),
    };
    let signed_count = if op == Op::Binary(AShr) { 1 } else { 2 };
    for value in operands.iter_mut().take(signed_count).filter(|_| is_signed && widened(types, operand).is_some()) {
        let excess = types.int_bits(editor.type_of(*value))? - types.int_bits(operand)?;
        let raised = editor.binary_with(Shl, *value, excess.into());
        *value = editor.binary_with(AShr, raised, excess.into());
    }
    let unmasked = match op {
        Op::Load(access) => load(editor, operands[0], result, ty, access),
        Op::Store(access) => return Some(store(editor, operands[0], operands[1], operand, access)),
        Op::Cast(Cast::Bitcast) => bitcast(editor, operands[0], ty),
        Op::Cast(Cast::Trunc | Cast::ZExt) => editor.resize(Cast::ZExt, operands[0], ty),
        Op::Cast(Cast::SExt) => editor.resize(Cast::SExt, operands[0], ty),
        Op::Binary(And | Or | Xor | LShr | UDiv | URem) => return None,
        Op::Binary(_) | Op::Cast(_) | Op::Compare(_) => editor.emit(op, ty, &operands),
        _ => return None,
    };
    let Some(bits) = types.int_bits(result).filter(|_| result != ty) else { return Some(unmasked) };
    let mask = editor.mask(ty, 0..bits);
    Some(editor.and(unmasked, mask))
}

/// An undefined one becomes zero, since its upper bits have to be.
fn widen_constant(editor: &mut Editor, value: Value) -> Value {
    let types = editor.types();
    let Some(ty) = widened(types, editor.type_of(value)).filter(|_| value.is_constant()) else { return value };
    match editor.scope().operands(value).to_vec() {
        lanes if lanes.is_empty() => editor.bits(ty, &[editor.scope().uniform_unsigned(value).unwrap_or(0)]),
        lanes => {
            let lanes: Vec<_> = lanes.into_iter().map(|lane| widen_constant(editor, lane)).collect();
            editor.aggregate(ty, &lanes)
        }
    }
}

/// The address and the shift of each byte of an integer in memory. The wider type could reach past the object.
fn bytes(editor: &mut Editor, pointer: Value, ty: TypeId) -> Vec<(Value, i64)> {
    let count = i64::from(editor.types().int_bits(ty).unwrap_or(0).div_ceil(8));
    let byte = |offset: i64| {
        let index = editor.int(TypeId::I32, offset);
        (editor.offset(pointer, TypeId::I8, index), 8 * offset)
    };
    (0..count).map(byte).collect()
}

fn load(editor: &mut Editor, pointer: Value, odd: TypeId, ty: TypeId, access: Access) -> Value {
    let parts: Vec<_> = bytes(editor, pointer, odd)
        .into_iter()
        .map(|(address, shift)| (editor.load(TypeId::I8, address, Access { align: Align::NATURAL, ..access }), shift))
        .collect();
    join(editor, ty, parts)
}

fn store(editor: &mut Editor, pointer: Value, value: Value, odd: TypeId, access: Access) -> Value {
    for (address, shift) in bytes(editor, pointer, odd) {
        let byte = part(editor, value, shift, TypeId::I8);
        editor.store(address, byte, Access { align: Align::NATURAL, ..access });
    }
    Value::NONE
}

/// Between an odd integer and a vector, such as `i48` and `<3 x half>`.
fn bitcast(editor: &mut Editor, value: Value, ty: TypeId) -> Value {
    let types = editor.types();
    let vector = if types.is_vector(ty) { ty } else { editor.type_of(value) };
    let Some(((count, _), bits)) = types.shape(vector).zip(types.plain_bits(types.scalar(vector))) else {
        return value;
    };
    let integer = types.int(bits as u32);
    let lanes = (0..count).map(|lane| (lane, i64::from(lane) * bits as i64));
    if vector == ty {
        let lanes: Vec<_> = lanes.map(|(_, shift)| part(editor, value, shift, integer)).collect();
        let integers = editor.assemble(types.shaped_like(ty, integer), &lanes);
        return editor.cast(Cast::Bitcast, integers, ty);
    }
    let integers = editor.cast(Cast::Bitcast, value, types.shaped_like(vector, integer));
    let parts: Vec<_> = lanes.map(|(lane, shift)| (editor.extract(integers, lane), shift)).collect();
    join(editor, ty, parts)
}

fn part(editor: &mut Editor, whole: Value, shift: i64, ty: TypeId) -> Value {
    let shifted = editor.binary_with(Binary::LShr, whole, shift);
    editor.cast(Cast::Trunc, shifted, ty)
}

fn join(editor: &mut Editor, ty: TypeId, parts: Vec<(Value, i64)>) -> Value {
    let mut whole = editor.null(ty);
    for (part, shift) in parts {
        let widened = editor.cast(Cast::ZExt, part, ty);
        let placed = editor.binary_with(Binary::Shl, widened, shift);
        whole = editor.or(whole, placed);
    }
    whole
}
