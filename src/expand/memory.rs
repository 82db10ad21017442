//! Intrinsics that compute addresses or touch memory.

use super::{IntrinsicCall, call_intrinsic, lane_count, repeat};
use crate::driver::prelude::*;
use crate::version::IntrinsicId::*;

/// Where the lanes of a masked access lie.
#[derive(Clone, Copy, PartialEq)]
enum Lanes {
    Consecutive,
    /// Each has a pointer of its own.
    Scattered,
    /// Only those that are enabled take room.
    Packed,
    /// This many bytes apart.
    Strided(Value),
}

pub fn expand(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let id = call.intrinsic.id()?;
    let ty = call.ty;
    let types = rewriter.types();
    let lanes = match id {
        MaskedGather | MaskedScatter => Lanes::Scattered,
        MaskedExpandload | MaskedCompressstore => Lanes::Packed,
        _ => Lanes::Consecutive,
    };
    Some(match (id, call.arguments.as_slice()) {
        (MaskedLoad | MaskedGather | MaskedExpandload, &[address, mask, otherwise]) => {
            masked(rewriter, lanes, address, call.alignment_of(rewriter.module, 0), mask, otherwise, false)?
        }
        (MaskedStore | MaskedScatter | MaskedCompressstore, &[value, address, mask]) => {
            masked(rewriter, lanes, address, call.alignment_of(rewriter.module, 1), mask, value, true)?
        }
        // Moving the pointer by the bits that go keeps its provenance, which a round trip through an integer would not.
        (Ptrmask, &[pointer, mask])
            if types.address_space(ty).is_some()
                && rewriter.type_of(pointer) == ty
                && types.shape(ty) == types.shape(rewriter.type_of(mask)) =>
        {
            let index = types
                .shaped_like(ty, types.int(rewriter.conversion.source_layout.index_bits(types.address_space(ty)?)));
            let address = rewriter.cast(Cast::PtrToInt, pointer, index);
            let mask = rewriter.resize(Cast::ZExt, mask, index);
            let masked = rewriter.and(address, mask);
            let distance = rewriter.sub(masked, address);
            let bytes = types.shaped_like(ty, rewriter.module.pointer_to(TypeId::I8, types.address_space(ty)?));
            let base = rewriter.bitcast(pointer, bytes);
            let moved = rewriter.emit(Op::gep(TypeId::I8), bytes, &[base, distance]);
            rewriter.bitcast(moved, ty)
        }
        (LoadRelative, &[table, offset]) if !types.is_vector(rewriter.type_of(offset)) => {
            let entry = rewriter.offset(table, TypeId::I8, offset);
            let distance = rewriter.load(TypeId::I32, entry, Access::aligned(Align::of_bytes(4)));
            rewriter.offset(table, TypeId::I8, distance)
        }
        (MemcpyInline | MemsetInline, &[destination, source, length, _]) => {
            // Volatile accesses are never merged back into a call, which is what these intrinsics promise.
            let access = Access { volatile: true, ..Access::aligned(Align::of_bytes(1)) };
            repeat(rewriter, length, |rewriter, index| {
                let byte =
                    if id == MemsetInline { source } else { load_element(rewriter, source, TypeId::I8, index, access) };
                let address = rewriter.offset(destination, TypeId::I8, index);
                rewriter.store(address, byte, access);
            })?
        }
        (ExperimentalMemsetPattern, &[destination, pattern, count, is_volatile]) => {
            let element = rewriter.type_of(pattern);
            let volatile = rewriter.scope().unsigned(is_volatile)? != 0;
            repeat(rewriter, count, |rewriter, index| {
                let address = rewriter.offset(destination, element, index);
                rewriter.store(address, pattern, Access { volatile, ..Access::aligned(Align::of_bytes(1)) });
            })?
        }
        (ExperimentalVectorHistogramAdd, &[addresses, amount, mask]) => {
            histogram(rewriter, None, addresses, amount, mask)?
        }
        (ExperimentalVectorHistogramUaddSat, &[addresses, amount, mask]) => {
            histogram(rewriter, Some(UaddSat), addresses, amount, mask)?
        }
        (ExperimentalVectorHistogramUmax, &[addresses, amount, mask]) => {
            histogram(rewriter, Some(Umax), addresses, amount, mask)?
        }
        (ExperimentalVectorHistogramUmin, &[addresses, amount, mask]) => {
            histogram(rewriter, Some(Umin), addresses, amount, mask)?
        }
        (
            MemcpyElementAtomic
            | MemcpyElementUnorderedAtomic
            | MemmoveElementUnorderedAtomic
            | MemsetElementUnorderedAtomic,
            &[destination, source, length, size],
        ) => atomic_elements(rewriter, id, destination, source, length, size)?,
        _ => return None,
    })
}

/// Updates the buckets one lane after another, since several lanes may name the same one. Without an `operation`, it adds.
fn histogram(
    rewriter: &mut Rewriter,
    operation: Option<IntrinsicId>,
    addresses: Value,
    amount: Value,
    mask: Value,
) -> Option<Value> {
    let types = rewriter.types();
    let ty = rewriter.type_of(amount);
    types.address_space(rewriter.type_of(addresses)).filter(|_| !types.is_vector(ty))?;
    for lane in 0..lane_count(rewriter, rewriter.type_of(addresses))? {
        let is_enabled = rewriter.extract(mask, lane);
        let enabled = rewriter.new_block();
        let next = rewriter.new_block();
        rewriter.branch_if(is_enabled, enabled, next);
        rewriter.enter(enabled);
        let address = rewriter.extract(addresses, lane);
        let old = rewriter.load(ty, address, Access::PLAIN);
        let new = match operation {
            None => Some(rewriter.add(old, amount)),
            Some(operation) => call_intrinsic(rewriter, operation, ty, &[old, amount]),
        };
        if let Some(new) = new {
            rewriter.store(address, new, Access::PLAIN);
        }
        rewriter.branch(next);
        rewriter.enter(next);
        new?;
    }
    Some(Value::NONE)
}

/// `memcpy`, `memmove` or `memset` with one unordered atomic access for each element of `size` bytes.
fn atomic_elements(
    rewriter: &mut Rewriter,
    id: IntrinsicId,
    to: Value,
    source: Value,
    length: Value,
    size: Value,
) -> Option<Value> {
    let size = rewriter.scope().unsigned(size).filter(|size| size.is_power_of_two() && *size <= 16)?;
    let element = rewriter.types().int(8 * size as u32);
    let access = Access { ordering: Ordering::Unordered, ..Access::aligned(Align::of_bytes(size)) };
    (!rewriter.types().is_vector(rewriter.type_of(length))).then_some(())?;
    // The first form counted elements, and the present ones count bytes.
    let length = rewriter.resize(Cast::ZExt, length, TypeId::I64);
    let shift = size.ilog2().into();
    let count = if id != MemcpyElementAtomic { rewriter.binary_with(Binary::LShr, length, shift) } else { length };
    let goes_down = (id == MemmoveElementUnorderedAtomic).then(|| {
        let [to, from] = [to, source].map(|pointer| rewriter.cast(Cast::PtrToInt, pointer, TypeId::I64));
        rewriter.compare(Predicate::Ugt, to, from)
    });
    let filler = (id == MemsetElementUnorderedAtomic).then(|| {
        let byte = rewriter.cast(Cast::ZExt, source, element);
        let ones = rewriter.bits(element, &[u64::MAX / 0xFF; 2]);
        rewriter.mul(byte, ones)
    });
    repeat(rewriter, count, |rewriter, mut index| {
        if let Some(goes_down) = goes_down {
            let flipped = rewriter.not(index);
            let from_end = rewriter.add(count, flipped);
            index = rewriter.select(goes_down, from_end, index);
        }
        let value = filler.unwrap_or_else(|| {
            let address = rewriter.offset(source, element, index);
            rewriter.emit(Op::Load(access), element, &[address])
        });
        let address = rewriter.offset(to, element, index);
        rewriter.emit(Op::Store(access), TypeId::VOID, &[address, value]);
    })
}

/// A masked access whose lanes lie `stride` bytes apart, which promises nothing about their alignment.
pub(super) fn strided(
    rewriter: &mut Rewriter,
    base: Value,
    stride: Value,
    mask: Value,
    vector: Value,
    is_store: bool,
) -> Option<Value> {
    (!rewriter.types().is_vector(rewriter.type_of(stride))).then_some(())?;
    let stride = rewriter.resize(Cast::SExt, stride, TypeId::I64);
    masked(rewriter, Lanes::Strided(stride), base, 1, mask, vector, is_store)
}

fn load_element(rewriter: &mut Rewriter, base: Value, ty: TypeId, index: Value, access: Access) -> Value {
    let address = rewriter.offset(base, ty, index);
    rewriter.load(ty, address, access)
}

/// One branch per lane. `vector` is what is stored, or what a load yields in the lanes that are off.
fn masked(
    rewriter: &mut Rewriter,
    layout: Lanes,
    address: Value,
    alignment: u64,
    mask: Value,
    mut vector: Value,
    is_store: bool,
) -> Option<Value> {
    let types = rewriter.types();
    let ty = rewriter.type_of(vector);
    let element = types.scalar(ty);
    let lanes = lane_count(rewriter, ty)?;
    // Elements that are not whole bytes lie closer together in a vector than in an array.
    let bytes = rewriter
        .conversion
        .source_layout
        .bits(types, element)
        .filter(|&bits| layout == Lanes::Scattered || bits >= 8 && bits.is_power_of_two())?
        / 8;
    (types.shape(rewriter.type_of(address)) == (layout == Lanes::Scattered).then_some((lanes, false))).then_some(())?;
    let access =
        Access::aligned(Align::of_bytes(if layout == Lanes::Scattered { alignment } else { alignment.min(bytes) }));
    let mut taken = rewriter.null(TypeId::I32);
    for lane in 0..lanes {
        let is_enabled = rewriter.extract(mask, lane);
        let known = rewriter.scope().unsigned(is_enabled);
        if known == Some(0) {
            continue;
        }
        let before = rewriter.current_block();
        let blocks = known.is_none().then(|| (rewriter.new_block(), rewriter.new_block()));
        if let Some((enabled, next)) = blocks {
            rewriter.branch_if(is_enabled, enabled, next);
            rewriter.enter(enabled);
        }
        let pointer = match layout {
            Lanes::Scattered => rewriter.extract(address, lane),
            Lanes::Packed => rewriter.offset(address, element, taken),
            Lanes::Strided(stride) => {
                let distance = rewriter.binary_with(Binary::Mul, stride, lane.into());
                rewriter.offset(address, TypeId::I8, distance)
            }
            Lanes::Consecutive => {
                let index = rewriter.int(TypeId::I32, lane.into());
                rewriter.offset(address, element, index)
            }
        };
        let unchanged = vector;
        if is_store {
            let value = rewriter.extract(vector, lane);
            rewriter.store(pointer, value, access);
        } else {
            let value = rewriter.load(element, pointer, access);
            vector = rewriter.insert(vector, lane, value);
        }
        if let Some((enabled, next)) = blocks {
            rewriter.branch(next);
            rewriter.enter(next);
            if !is_store {
                vector = rewriter.phi(ty, &[(unchanged, before), (vector, enabled)]);
            }
        }
        if layout == Lanes::Packed {
            let step = rewriter.cast(Cast::ZExt, is_enabled, TypeId::I32);
            taken = rewriter.add(taken, step);
        }
    }
    Some(vector)
}
