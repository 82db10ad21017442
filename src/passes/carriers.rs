//! Gives values another type: on their way to and from functions, or everywhere.

use super::pointers::make_opaque;
use super::retype::TypeMap;
use crate::driver::prelude::*;
use crate::limits;

/// The type that carries a number or a vector into or out of a function, if that is not its own. It has at least as
/// many bits, and the value is in the lowest.
pub type Carrier = fn(&Types, TypeId, Slot) -> Option<TypeId>;

/// Whether [`carry_across_calls`] would change a function type.
pub fn needs_carriers(types: &Types, signature: TypeId, carrier: Carrier) -> bool {
    types.as_function(signature).is_some() && carried_signature(types, signature, carrier) != signature
}

/// Changes the types of functions, calls and returns. Intrinsics and inline assembly stay as they are.
pub fn carry_across_calls(rewriter: &mut HeaderRewriter, carrier: Carrier) {
    if rewriter.typed_pointers {
        make_opaque(rewriter);
    }
    for id in rewriter.select_globals(|global| !global.is_intrinsic()) {
        let Global { value_type: old, attributes, .. } = rewriter[id];
        if needs_carriers(&rewriter.types, old, carrier) {
            let new = carried_signature(&rewriter.types, old, carrier);
            rewriter[id].attributes = without_attributes_of_changed(rewriter, attributes, old, new);
            rewriter[id].value_type = new;
        }
    }
    rewriter.rewrite_bodies(|rewriter| {
        unpack_arguments(rewriter);
        pack_calls_and_returns(rewriter, carrier);
    });
}

fn carried_signature(types: &Types, signature: TypeId, carrier: Carrier) -> TypeId {
    let FunctionType { result, parameters, variadic } = types.signature(signature);
    let carry = |slot, ty| carried(types, ty, slot, carrier, &mut { limits::CARRIED_MEMBERS }).unwrap_or(ty);
    let parameters: Vec<_> =
        parameters.iter().enumerate().map(|(index, &ty)| carry(Slot::parameter(index), ty)).collect();
    types.function(carry(Slot::RESULT, *result), &parameters, *variadic)
}

/// An aggregate is carried member by member. `None` if it has more of them than `room`.
fn carried(types: &Types, ty: TypeId, slot: Slot, carrier: Carrier, room: &mut u64) -> Option<TypeId> {
    *room = room.checked_sub(1)?;
    Some(match &types[ty] {
        Type::Array { length, element } => {
            *room = room.checked_sub(*length)?;
            types.array(carried(types, *element, slot, carrier, room)?, *length)
        }
        Type::Struct(own) => {
            let fields = own.fields.iter().map(|&field| carried(types, field, slot, carrier, room));
            let fields: Vec<_> = fields.collect::<Option<_>>()?;
            if fields == own.fields { ty } else { types.tuple(&fields) }
        }
        _ => carrier(types, ty, slot).unwrap_or(ty),
    })
}

/// What an attribute says of a value does not hold of its carrier. Those that choose registers still apply.
fn without_attributes_of_changed(header: &Header, list: Attributes, old: TypeId, new: TypeId) -> Attributes {
    let type_at = |signature: TypeId, slot: Slot| {
        let signature = header.types.signature(signature);
        match slot.as_parameter() {
            Some(index) => signature.parameters.get(index).copied(),
            None => (slot == Slot::RESULT).then_some(signature.result),
        }
    };
    header.attributes.edit(list, |slot, set| {
        if type_at(old, slot) != type_at(new, slot) {
            set.retain(|attribute| attribute.is(Attr::Inreg) || attribute.is(Attr::Alignstack));
        } else if type_at(old, Slot::RESULT) != type_at(new, Slot::RESULT) {
            set.retain(|attribute| !attribute.is(Attr::Returned));
        }
    })
}

fn unpack_arguments(rewriter: &mut Rewriter) {
    let carriers = &rewriter.types().signature(rewriter.function().value_type).parameters;
    if rewriter.body.arguments == *carriers {
        return;
    }
    let own_types = std::mem::replace(&mut rewriter.body.arguments, carriers.clone());
    let old_operands = rewriter.body.pool.operand_count();
    rewriter.begin();
    let first = rewriter.visit();
    let unpack = |(index, ty)| convert(rewriter, Value::new(Kind::Argument, index), ty);
    let arguments: Vec<_> = own_types.into_iter().enumerate().map(unpack).collect();
    let mut next = first;
    while let Some(id) = next {
        rewriter.keep(id);
        next = rewriter.visit();
    }
    rewriter.finish();
    for operand in &mut rewriter.body.pool.all_operands_mut()[..old_operands] {
        *operand = operand.looked_up(Kind::Argument, &arguments);
    }
}

fn pack_calls_and_returns(rewriter: &mut Rewriter, carrier: Carrier) {
    let result = rewriter.types().signature(rewriter.function().value_type).result;
    rewriter.begin();
    while let Some(id) = rewriter.visit() {
        let scope = rewriter.scope();
        let is_function = |callee: Value| {
            scope.constant(callee).is_none_or(|own| own.asm().is_none())
                && !scope.global(callee).is_some_and(Global::is_intrinsic)
        };
        match (rewriter.body[id].op, rewriter.body.operands(id)) {
            (Op::Call(call), &[callee, ..])
                if is_function(callee) && needs_carriers(scope.types(), call.signature, carrier) =>
            {
                pack_call(rewriter, id, call, carrier);
            }
            (Op::Ret, &[value]) => {
                let packed = convert(rewriter, value, result);
                rewriter.body.set_operand(id, 0, packed);
                rewriter.keep(id);
            }
            _ => rewriter.keep(id),
        }
    }
    rewriter.finish();
}

fn pack_call(rewriter: &mut Rewriter, id: InstId, call: Call, carrier: Carrier) {
    let signature = carried_signature(rewriter.types(), call.signature, carrier);
    let FunctionType { result, parameters, .. } = rewriter.types().signature(signature);
    let own_type = rewriter.body[id].ty;
    if call.form == CallForm::MustTail && own_type != *result {
        rewriter.log.refuse(Subject::other("a `musttail` call whose result has to change its type"));
    }
    let mut operands = rewriter.operands_of(id);
    for (argument, &ty) in operands[1..].iter_mut().zip(parameters) {
        *argument = convert(rewriter, *argument, ty);
    }
    let attributes = without_attributes_of_changed(rewriter.header(), call.attributes, call.signature, signature);
    let packed = rewriter.create(Op::Call(Call { signature, attributes, ..call }), *result, &operands);
    rewriter.keep(packed);
    let has_edge = call.form == CallForm::Invoke && own_type != *result;
    let successor = has_edge.then(|| rewriter.enter_edge(packed, 1 + call.argument_count as usize));
    let unpacked = convert(rewriter, packed.into(), own_type);
    successor.into_iter().for_each(|block| rewriter.branch(block));
    if own_type != TypeId::VOID {
        rewriter.replace(id, unpacked);
    }
}

/// Packs or unpacks. The spare bits of a float are set, which is how RISC-V boxes a narrower one.
fn convert(rewriter: &mut Rewriter, value: Value, ty: TypeId) -> Value {
    let types = rewriter.types();
    let own_type = rewriter.type_of(value);
    if own_type == ty {
        return value;
    }
    let Some((own_bits, bits)) = types.plain_bits(own_type).zip(types.plain_bits(ty)) else {
        let member = |index: u64| {
            let member = rewriter.extract(value, index as u32);
            convert(rewriter, member, types.member(ty, index).unwrap_or(ty))
        };
        let members: Vec<_> = (0..types.member_count(ty).unwrap_or(0)).map(member).collect();
        return rewriter.assemble(ty, &members);
    };
    if own_bits == bits {
        return rewriter.cast(Cast::Bitcast, value, ty);
    }
    let integer = rewriter.cast(Cast::Bitcast, value, types.int(own_bits as u32));
    let mut resized = rewriter.resize(Cast::ZExt, integer, types.int(bits as u32));
    if own_bits < bits && types.float_kind(ty).is_some() {
        let ones = rewriter.mask(types.int(bits as u32), own_bits as u32..bits as u32);
        resized = rewriter.or(resized, ones);
    }
    rewriter.cast(Cast::Bitcast, resized, ty)
}

/// Whether a live instruction or constant expression is one that `computes` accepts. Replacing its type would then hide
/// it from the final check, which has to refuse it.
pub fn still_computes(rewriter: &HeaderRewriter, usage: &Usage, computes: fn(&Query, Operation) -> bool) -> bool {
    let is_one = |query: &Query, constant: ConstantRef| constant.operation().is_some_and(|own| computes(query, own));
    let in_bodies = rewriter.survey_with(|(), position, query, body| {
        let mut constants = body.pool.constants().zip(usage.bodies[position].constants());
        constants.any(|((_, constant), &is_live)| is_live && is_one(query, constant))
            || body.iter().any(|(id, _)| computes(query, *body.instruction(id)))
    });
    in_bodies.contains(&true)
        || rewriter.pool.constants().any(|(id, constant)| usage.is_used(id) && is_one(&rewriter.query(), constant))
}

/// Replaces a type with one of the same size and alignment throughout a module with opaque pointers. Nothing may
/// [still compute](still_computes) with it. The attributes, flags and metadata that only suit the old type go.
pub fn replace_type(rewriter: &mut HeaderRewriter, old: TypeId, new: TypeId) {
    let replaced = rewriter.types[old].clone();
    let map = TypeMap::new(&rewriter.types, |ty| (*ty == replaced).then_some(new));
    for id in rewriter.select_globals(Global::is_function) {
        let Global { value_type, attributes, .. } = rewriter[id];
        rewriter[id].attributes = without_attributes_of_changed(rewriter, attributes, value_type, map[value_type]);
    }
    let header = &mut *rewriter.header;
    sign_extend_constants(&header.types, &mut header.pool, old, new);
    rewriter.rewrite_bodies(|rewriter| {
        let header = rewriter.header();
        sign_extend_constants(&header.types, &mut rewriter.body.pool, old, new);
        for inst in rewriter.body.all_insts_mut() {
            if let Op::Call(call) = &mut inst.op {
                call.attributes =
                    without_attributes_of_changed(header, call.attributes, call.signature, map[call.signature]);
            }
            if map[inst.ty] != inst.ty {
                inst.flags = Flags::NONE;
            }
        }
        rewriter.body.retain_attachments(|body, owner, _| owner.is_none_or(|id| map[body[id].ty] == body[id].ty));
    });
    map.apply(rewriter);
}

/// A pool holds the bits of a float as they are, and those of an integer sign-extended.
fn sign_extend_constants(types: &Types, pool: &mut Pool, old: TypeId, new: TypeId) {
    let Type::Int(width @ 1..=64) = types[new] else { return };
    for constant in pool.constants_mut().filter(|constant| types.scalar(constant.ty) == old) {
        if let ConstantKind::Bits(bits) = &mut constant.kind {
            *bits = ((*bits << (64 - width)) as i64 >> (64 - width)) as u64;
        }
    }
}
