//! Checks that operands have the types that their operations need.
//!
//! Passes and writers rely on this, and so index operands without looking. The readers run these checks on all that they
//! read; [`verify()`] runs them, and [`verify_flow`], on what is live after rewriting.

use super::*;
use crate::error::{Error, Result, ensure};
use crate::version::{DebugKind, Feature, Field, Release};

pub fn verify_module(module: &Module) -> Result<()> {
    let scope = module.scope();
    verify_pool(scope, module.origin.release())?;
    module.iter_globals().try_for_each(|(_, global)| verify_global(scope, global))?;
    verify_nodes(scope, module.named_lists.iter().flat_map(|list| list.nodes.iter().copied()))
}

pub fn verify_global(scope: Scope, global: &Global) -> Result<()> {
    let (types, name) = (scope.types(), global.name.escape_ascii());
    let value_type = global.value.some().map(|value| scope.type_of(value));
    let fits = match global.kind {
        GlobalKind::Variable => {
            is_storable(types, global.value_type) && value_type.is_none_or(|ty| ty == global.value_type)
        }
        GlobalKind::Function => types.as_function(global.value_type).is_some(),
        GlobalKind::Alias => value_type == Some(global.ty),
        GlobalKind::IFunc => value_type.is_some_and(|ty| types.address_space(ty).is_some()),
    };
    let fits = fits && types.can_be_pointee(global.value_type);
    ensure!(fits, "@{name} does not fit its type, {}", types.spell(global.value_type));
    verify_nodes(scope, global.attachments.iter().map(|attachment| attachment.node))
}

/// Checks that what is attached or listed is a real node, not a string or a value.
pub(super) fn verify_nodes(scope: Scope, mut nodes: impl Iterator<Item = Value>) -> Result<()> {
    let is_real = |node: NodeRef| !matches!(node.kind, NodeKind::String | NodeKind::Value | NodeKind::ArgumentList);
    ensure!(
        nodes.all(|node| node.is_none() || scope.node(node).is_some_and(is_real)),
        "a string or a value is used as a metadata node"
    );
    Ok(())
}

pub fn verify_body(module: &Header, body: &Body) -> Result<()> {
    let scope = module.scope_of(body);
    let release = module.origin.release();
    verify_pool(scope, release)?;
    for (_, inst) in body.iter() {
        verify_operation(scope, inst.op, inst.ty, body.pool.operands(inst.operands), release)?;
    }
    let attached = body.attachments.iter().chain(body.inst_attachments.iter().map(|(_, attachment)| attachment));
    let located = body.locations.iter().flat_map(|location| [location.scope, location.inlined_at]);
    verify_nodes(scope, attached.map(|attachment| attachment.node).chain(located))
}

pub(super) fn verify_location_node(scope: Scope, node: NodeRef) -> Result<()> {
    if node.debug_kind() != Some(DebugKind::Location) {
        return Ok(());
    }
    verify_nodes(scope, node.operands.iter().copied())?;
    ensure!(node.reference(Field::Scope).is_some(), "a location has no scope");
    Ok(())
}

fn verify_pool(scope: Scope, release: Release) -> Result<()> {
    let pool = scope.own_pool();
    for id in pool.node_ids().filter(|&id| pool.node_kind(id) == NodeKind::Debug(DebugKind::Location)) {
        verify_location_node(scope, pool.node(id.index()))?;
    }
    let mut refers_forward = false;
    for index in 0..pool.constants.len() {
        let constant = pool.constant(index);
        refers_forward |= constant.operands.iter().any(|&operand| pool.owns(operand) && operand.index() >= index);
        verify_constant(scope, constant, release)?;
    }
    if refers_forward { verify_acyclic(pool) } else { Ok(()) }
}

#[inline]
pub fn verify_constant(scope: Scope, constant: ConstantRef, release: Release) -> Result<()> {
    ensure!(
        !constant.operands.iter().any(|operand| operand.is_computed()),
        "a constant has an operand that is not constant"
    );
    if let ConstantKind::Expression(op, _) = constant.kind {
        return verify_operation(scope, op, constant.ty, constant.operands, release);
    }
    ensure!(constant_fits(scope, constant), "a constant does not fit its type, {}", scope.types().spell(constant.ty));
    Ok(())
}

fn verify_acyclic(pool: &Pool) -> Result<()> {
    let mut done = vec![false; pool.constants.len()];
    for index in pool.constants_bottom_up() {
        let is_done = |&operand: &Value| !pool.owns(operand) || done[operand.index()];
        ensure!(pool.constant(index).operands.iter().all(is_done), "a constant contains itself");
        done[index] = true;
    }
    Ok(())
}

fn constant_fits(scope: Scope, constant: ConstantRef) -> bool {
    let (types, ty, operands) = (scope.types(), constant.ty, constant.operands);
    let is_pointer = |ty: TypeId| matches!(types[ty], Type::Pointer { .. });
    match constant.kind {
        ConstantKind::Null | ConstantKind::Undef | ConstantKind::Poison => {
            is_first_class(types, ty) && ty != TypeId::METADATA
        }
        ConstantKind::Aggregate => {
            let fits = |(&member, index)| types.member(ty, index) == Some(scope.type_of(member));
            types.member_count(ty) == Some(operands.len() as u64) && operands.iter().zip(0..).all(fits)
        }
        ConstantKind::BlockAddress => {
            is_pointer(ty) && scope.global(operands[0]).is_some_and(|function| function.has_body)
        }
        ConstantKind::DsoLocalEquivalent | ConstantKind::NoCfi => {
            scope.global(operands[0]).is_some_and(|global| global.ty == ty)
        }
        ConstantKind::PtrAuth => is_pointer(ty) && scope.type_of(operands[0]) == ty,
        ConstantKind::Asm(index) => {
            is_pointer(ty) && types.as_function(constant.pool.asms[index as usize].signature).is_some()
        }
        // Numbers and data could not have been decoded without a fitting type.
        _ => true,
    }
}

#[inline]
fn is_first_class(types: &Types, ty: TypeId) -> bool {
    !matches!(types[ty], Type::Void | Type::Function(_))
}

#[inline]
fn is_storable(types: &Types, ty: TypeId) -> bool {
    types.can_be_pointee(ty) && !matches!(types[ty], Type::Function(_))
}

/// What a GEP's indices select in its source type.
#[inline]
pub fn indexed_type(scope: Scope, source: TypeId, indices: &[Value]) -> Option<TypeId> {
    indices.iter().skip(1).try_fold(source, |ty, &index| match &scope.types()[ty] {
        Type::Struct(fields) => fields.fields.get(usize::try_from(scope.uniform_unsigned(index)?).ok()?).copied(),
        Type::Array { element, .. } | Type::Vector { element, .. } => Some(*element),
        _ => None,
    })
}

#[inline(always)]
pub fn verify_operation(scope: Scope, op: Op, ty: TypeId, operands: &[Value], release: Release) -> Result<()> {
    if operation_fits(scope, op, ty, operands, release) { Ok(()) } else { Err(misfit(scope, op, ty, operands)) }
}

#[cold]
fn misfit(scope: Scope, op: Op, ty: TypeId, operands: &[Value]) -> Error {
    let types = scope.types();
    let typed = operands.iter().filter(|operand| !operand.is(Kind::Immediate)).take(8);
    let listed: Vec<_> = typed.map(|&operand| types.spell(scope.type_of(operand)).to_string()).collect();
    Error::malformed(format_args!("`{}` cannot make {} from ({})", op.keyword(), types.spell(ty), listed.join(", ")))
}

#[inline(always)]
fn operation_fits(scope: Scope, op: Op, ty: TypeId, operands: &[Value], release: Release) -> bool {
    let types = scope.types();
    let of = |value: &Value| scope.type_of(*value);
    let points_to = |pointer: &Value, wanted: TypeId| {
        let ty = of(pointer);
        ty == TypeId::PTR
            || matches!(types[ty], Type::Pointer { pointee, .. } if pointee.is_none_or(|pointee| pointee == wanted))
    };
    let is_int = |value: &Value| matches!(types[of(value)], Type::Int(_));
    let is_stored = |ty: TypeId| is_storable(types, ty);
    let is_data = |ty: TypeId| is_stored(ty) || ty == TypeId::TOKEN;
    match (op, operands) {
        (Op::Call(call), [callee, ..]) => points_to(callee, call.signature) && call_fits(scope, call, ty, operands),
        (Op::Load(_), [pointer]) => points_to(pointer, ty) && is_stored(ty),
        (Op::Store(_), [pointer, value]) => points_to(pointer, of(value)) && is_stored(of(value)),
        (Op::Gep { source, .. }, [base, indices @ ..]) => {
            is_stored(source) && gep_fits(scope, source, ty, of(base), indices)
        }
        (Op::Binary(operation), [left, right]) => {
            let is_number =
                if operation.is_float() { types.float_kind(ty).is_some() } else { types.int_bits(ty).is_some() };
            is_number && of(left) == ty && of(right) == ty
        }
        (Op::Cast(cast), [value]) => cast_fits(types, cast, of(value), ty),
        (Op::Compare(predicate), [left, right]) => {
            let comparable = match types[types.scalar(of(left))] {
                Type::Float(_) => predicate.is_float(),
                Type::Int(_) | Type::Pointer { .. } => !predicate.is_float(),
                _ => false,
            };
            comparable
                && of(left) == of(right)
                && types.scalar(ty) == TypeId::I1
                && types.shape(ty) == types.shape(of(left))
        }
        (Op::Br, [_]) | (Op::Unwind | Op::Unreachable | Op::Fence(_), []) => true,
        (Op::Br, [_, _, condition]) => of(condition) == TypeId::I1,
        (Op::Ret, _) => {
            let result = scope.body.map(|body| types.signature(scope.module[body.function].value_type).result);
            let returned = operands.first().map_or(TypeId::VOID, of);
            result == Some(returned)
                || release.has(Feature::BareArrayResults) && result == Some(types.array(returned, 1))
        }
        (Op::Phi, _) => {
            is_first_class(types, ty)
                && ty != TypeId::METADATA
                && operands.iter().step_by(2).all(|value| of(value) == ty)
        }
        (Op::DebugRecord(_), [location, ..]) => scope.debug_kind(*location) == Some(DebugKind::Location),
        (Op::Select, [condition, if_true, if_false]) => {
            let decides = of(condition) == TypeId::I1 || of(condition) == types.shaped_like(ty, TypeId::I1);
            decides && of(if_true) == ty && of(if_false) == ty && ty != TypeId::METADATA
        }
        (Op::Switch, [value, _, cases @ ..]) => {
            is_int(value)
                && cases.iter().step_by(2).all(|case| scope.constant(*case).is_some_and(|case| case.ty == of(value)))
        }
        (Op::Alloca(alloca), [count]) => {
            is_int(count) && is_stored(alloca.ty) && types.pointee(ty).is_none_or(|ty| ty == alloca.ty)
        }
        (Op::ExtractValue, [whole, path @ ..]) => member_at(types, of(whole), path) == Some(ty),
        (Op::InsertValue, [whole, member, path @ ..]) => {
            of(whole) == ty && member_at(types, ty, path) == Some(of(member))
        }
        (Op::ExtractElement, [vector, index]) => {
            types.is_vector(of(vector)) && types.scalar(of(vector)) == ty && is_int(index)
        }
        (Op::InsertElement, [vector, element, index]) => {
            of(vector) == ty && types.is_vector(ty) && types.scalar(ty) == of(element) && is_int(index)
        }
        (Op::Shuffle, [first, second, mask]) => {
            let is_mask = mask.is_constant() && types.is_vector(of(mask)) && types.scalar(of(mask)) == TypeId::I32;
            is_mask
                && types.is_vector(of(first))
                && of(first) == of(second)
                && ty == types.shaped_like(of(mask), types.scalar(of(first)))
        }
        (Op::FNeg, [value]) => of(value) == ty && types.float_kind(ty).is_some(),
        (Op::Freeze, [value]) => of(value) == ty && is_data(ty),
        (Op::CmpXchg { failure, .. }, [pointer, expected, new]) if failure == failure.without_release() => {
            let is_result = ty == of(new) || ty == types.tuple(&[of(new), TypeId::I1]);
            points_to(pointer, of(new))
                && of(expected) == of(new)
                && is_result
                && (is_int(new) || types.address_space(of(new)).is_some())
        }
        (Op::Rmw { operation, .. }, [pointer, value]) => {
            let operable = match types[types.scalar(ty)] {
                Type::Int(_) => !operation.is_float(),
                Type::Float(_) => operation.is_float() || operation == Rmw::Xchg,
                Type::Pointer { .. } | Type::Byte(_) => operation == Rmw::Xchg,
                _ => false,
            };
            operable && points_to(pointer, ty) && of(value) == ty
        }
        (Op::IndirectBr, [address, ..]) => matches!(types[of(address)], Type::Pointer { .. }),
        (Op::VaArg, [list]) => matches!(types[of(list)], Type::Pointer { .. }) && is_data(ty),
        (Op::Resume, [exception]) => is_data(of(exception)),
        (Op::LandingPad { .. }, _) => is_data(ty) && operands.iter().all(|clause| clause.is_constant()),
        (Op::CleanupRet | Op::CatchRet | Op::CatchSwitch { .. } | Op::CatchPad | Op::CleanupPad, [pad, ..]) => {
            of(pad) == TypeId::TOKEN
        }
        _ => false,
    }
}

#[inline]
fn call_fits(scope: Scope, call: Call, ty: TypeId, operands: &[Value]) -> bool {
    let Some(signature) = scope.types().as_function(call.signature) else { return false };
    let arguments = CallParts::new(call, operands).arguments;
    let count_fits = arguments.len() == signature.parameters.len()
        || signature.variadic && arguments.len() > signature.parameters.len();
    count_fits
        && signature.result == ty
        && arguments.iter().zip(&signature.parameters).all(|(&value, &ty)| scope.type_of(value) == ty)
}

#[inline]
fn gep_fits(scope: Scope, source: TypeId, ty: TypeId, base: TypeId, indices: &[Value]) -> bool {
    let types = scope.types();
    let (Type::Pointer { address_space, pointee }, Some(selected)) =
        (&types[types.scalar(base)], indexed_type(scope, source, indices))
    else {
        return false;
    };
    let mut shape = types.shape(base);
    for &index in indices {
        match types[scope.type_of(index)] {
            Type::Int(_) => {}
            Type::Vector { lanes, scalable, element } if types.int_bits(element).is_some() => {
                if *shape.get_or_insert((lanes, scalable)) != (lanes, scalable) {
                    return false;
                }
            }
            _ => return false,
        }
    }
    let result = Type::Pointer { address_space: *address_space, pointee: pointee.map(|_| selected) };
    pointee.is_none_or(|pointee| pointee == source) && types.shape(ty) == shape && types[types.scalar(ty)] == result
}

fn member_at(types: &Types, whole: TypeId, path: &[Value]) -> Option<TypeId> {
    let step = |ty: TypeId, index: &Value| {
        let index = index.index() as u64;
        types.member(ty, index).filter(|_| types.is_aggregate(ty) && Some(index) < types.member_count(ty))
    };
    path.iter().try_fold(whole, step).filter(|_| !path.is_empty())
}

#[inline]
fn cast_fits(types: &Types, cast: Cast, from: TypeId, to: TypeId) -> bool {
    use Type::{Byte, Float, Int, Pointer};
    let same_shape = types.shape(from) == types.shape(to);
    match (cast, &types[types.scalar(from)], &types[types.scalar(to)]) {
        // Up to 3.3 a bitcast could change the address space.
        (Cast::Bitcast, Pointer { .. }, Pointer { .. }) => {
            types.shape(from).unwrap_or((1, false)) == types.shape(to).unwrap_or((1, false))
        }
        (Cast::Bitcast, Pointer { .. }, Byte(_)) | (Cast::Bitcast, Byte(_), Pointer { .. }) => true,
        (Cast::Bitcast, ..) => {
            from == to || types.plain_bits(from).is_some_and(|bits| types.plain_bits(to) == Some(bits))
        }
        (Cast::Trunc, Int(from), Int(to)) => same_shape && from > to,
        (Cast::ZExt | Cast::SExt, Int(from), Int(to)) => same_shape && from < to,
        (Cast::FpTrunc, Float(from), Float(to)) => same_shape && from.bits() > to.bits(),
        (Cast::FpExt, Float(from), Float(to)) => same_shape && from.bits() < to.bits(),
        (Cast::FpToUi | Cast::FpToSi, Float(_), Int(_)) | (Cast::UiToFp | Cast::SiToFp, Int(_), Float(_)) => same_shape,
        (Cast::PtrToInt | Cast::PtrToAddr, Pointer { .. }, Int(_)) | (Cast::IntToPtr, Int(_), Pointer { .. }) => {
            same_shape
        }
        (Cast::AddrSpaceCast, Pointer { address_space: from, .. }, Pointer { address_space: to, .. }) => {
            same_shape && from != to
        }
        _ => false,
    }
}
