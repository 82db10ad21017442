//! What atomic instructions compute, and their operands as integers.

use super::{call_intrinsic, do_while};
use crate::driver::prelude::*;

/// The integer type that has the bits of a number, a vector of them or a pointer, if an atomic access can be so wide.
pub fn integer_like(rewriter: &Rewriter, ty: TypeId) -> Option<TypeId> {
    let types = rewriter.types();
    let bits = rewriter.conversion.source_layout.bits(types, ty)?;
    let is_pointer_vector = types.address_space(ty).is_some() && types.is_vector(ty);
    (bits.is_power_of_two() && (8..=1024).contains(&bits) && !is_pointer_vector).then(|| types.int(bits as u32))
}

/// The same bits as another type.
pub fn reinterpret(rewriter: &mut Rewriter, value: Value, ty: TypeId) -> Value {
    let cast = match (rewriter.types().address_space(rewriter.type_of(value)), rewriter.types().address_space(ty)) {
        (Some(_), None) => Cast::PtrToInt,
        (None, Some(_)) => Cast::IntToPtr,
        _ => Cast::Bitcast,
    };
    rewriter.cast(cast, value, ty)
}

/// What an `atomicrmw` stores.
pub fn updated(rewriter: &mut Rewriter, operation: Rmw, old: Value, value: Value) -> Option<Value> {
    let ty = rewriter.type_of(old);
    Some(match operation {
        Rmw::Xchg => value,
        Rmw::Add => rewriter.add(old, value),
        Rmw::Sub => rewriter.sub(old, value),
        Rmw::And => rewriter.and(old, value),
        Rmw::Or => rewriter.or(old, value),
        Rmw::Xor => rewriter.xor(old, value),
        Rmw::Max => rewriter.pick(Predicate::Sgt, old, value),
        Rmw::Min => rewriter.pick(Predicate::Slt, old, value),
        Rmw::UMax => rewriter.pick(Predicate::Ugt, old, value),
        Rmw::UMin => rewriter.pick(Predicate::Ult, old, value),
        Rmw::FAdd => rewriter.binary(Binary::FAdd, old, value),
        Rmw::FSub => rewriter.binary(Binary::FSub, old, value),
        Rmw::FMax => call_intrinsic(rewriter, IntrinsicId::Maxnum, ty, &[old, value])?,
        Rmw::FMin => call_intrinsic(rewriter, IntrinsicId::Minnum, ty, &[old, value])?,
        Rmw::FMaximum => call_intrinsic(rewriter, IntrinsicId::Maximum, ty, &[old, value])?,
        Rmw::FMinimum => call_intrinsic(rewriter, IntrinsicId::Minimum, ty, &[old, value])?,
        Rmw::FMaximumNum => call_intrinsic(rewriter, IntrinsicId::Maximumnum, ty, &[old, value])?,
        Rmw::FMinimumNum => call_intrinsic(rewriter, IntrinsicId::Minimumnum, ty, &[old, value])?,
        Rmw::USubSat => call_intrinsic(rewriter, IntrinsicId::UsubSat, ty, &[old, value])?,
        Rmw::Nand => {
            let both = rewriter.and(old, value);
            rewriter.not(both)
        }
        Rmw::UIncWrap => {
            let wraps = rewriter.compare(Predicate::Uge, old, value);
            let zero = rewriter.null(ty);
            let next = rewriter.binary_with(Binary::Add, old, 1);
            rewriter.select(wraps, zero, next)
        }
        Rmw::UDecWrap => {
            // Zero wraps to the greatest number, so one comparison catches it and everything above the limit.
            let previous = rewriter.binary_with(Binary::Sub, old, 1);
            rewriter.pick(Predicate::Ult, previous, value)
        }
        Rmw::USubCond => {
            let fits = rewriter.compare(Predicate::Uge, old, value);
            let difference = rewriter.sub(old, value);
            rewriter.select(fits, difference, old)
        }
    })
}

/// An `atomicrmw` as a loop around a `cmpxchg`.
pub fn exchange_loop(rewriter: &mut Rewriter, id: InstId, operation: Rmw) -> Option<Value> {
    let MemoryView { access, pointer, value, accessed_type, .. } =
        rewriter.body.instruction(id).as_memory_access(rewriter.scope())?;
    let value = value?;
    let integer = integer_like(rewriter, accessed_type)?;
    let pointer = rewriter.pointing_to(pointer, integer);
    let exchange = Op::CmpXchg { access, failure: access.ordering.without_release(), weak: false };
    // Any guess will do, and a racing plain load would be undefined.
    let guess = rewriter.null(integer);
    let mut result = None;
    do_while(rewriter, guess, |rewriter, expected| {
        let old = reinterpret(rewriter, expected, accessed_type);
        let new = updated(rewriter, operation, old, value);
        result = new.and(Some(old));
        let new = reinterpret(rewriter, new.unwrap_or(old), integer);
        let pair = rewriter.emit(exchange, rewriter.types().tuple(&[integer, TypeId::I1]), &[pointer, expected, new]);
        (rewriter.extract(pair, 0), rewriter.extract(pair, 1))
    });
    result
}
