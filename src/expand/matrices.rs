//! The matrix intrinsics. A matrix is a vector that holds one column after another.

use super::{IntrinsicCall, lane_count};
use crate::driver::prelude::*;
use crate::limits;
use crate::version::IntrinsicId::*;

pub fn expand(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let ty = call.ty;
    match (call.intrinsic.id()?, call.arguments.as_slice()) {
        (MatrixTranspose, &[matrix, rows, columns]) => {
            let (rows, columns) = dimensions(rewriter, ty, rows, columns)?;
            let lanes = (0..rows * columns).map(|lane| Some(lane % columns * rows + lane / columns));
            Some(rewriter.shuffle(matrix, matrix, lanes))
        }
        (MatrixMultiply, &[left, right, rows, inner, columns]) => {
            dimensions(rewriter, rewriter.type_of(right), inner, columns)?;
            dimensions(rewriter, ty, rows, columns)?;
            let (rows, inner) = dimensions(rewriter, rewriter.type_of(left), rows, inner)?;
            matrix_product(rewriter, call, left, right, rows, inner)
        }
        (MatrixColumnMajorLoad | MatrixColumnwiseLoad, &[address, stride, ref volatile @ .., rows, columns]) => {
            let (rows, columns) = dimensions(rewriter, ty, rows, columns)?;
            let access = column_access(rewriter, call, 0, ty, volatile)?;
            let element = rewriter.types().scalar(ty);
            let column_type = rewriter.types().vector(element, rows);
            let mut members = Vec::new();
            for column in 0..columns {
                let address = column_address(rewriter, address, element, stride, column)?;
                let loaded = rewriter.load(column_type, address, access);
                members.extend((0..rows).map(|row| rewriter.extract(loaded, row)));
            }
            Some(rewriter.assemble(ty, &members))
        }
        (
            MatrixColumnMajorStore | MatrixColumnwiseStore,
            &[matrix, address, stride, ref volatile @ .., rows, columns],
        ) => {
            let ty = rewriter.type_of(matrix);
            let (rows, columns) = dimensions(rewriter, ty, rows, columns)?;
            let access = column_access(rewriter, call, 1, ty, volatile)?;
            for column in 0..columns {
                let address = column_address(rewriter, address, rewriter.types().scalar(ty), stride, column)?;
                let stored = rewriter.shuffle(matrix, matrix, (column * rows..(column + 1) * rows).map(Some));
                rewriter.store(address, stored, access);
            }
            Some(Value::NONE)
        }
        _ => None,
    }
}

/// Rows and columns, if they are constants that account for every lane of a type.
fn dimensions(rewriter: &Rewriter, ty: TypeId, rows: Value, columns: Value) -> Option<(u32, u32)> {
    let number = |value: Value| u32::try_from(rewriter.scope().unsigned(value)?).ok();
    let rows = number(rows)?;
    let columns = number(columns)?;
    (rows.checked_mul(columns)? == lane_count(rewriter, ty)?).then_some((rows, columns))
}

/// Sums the products in the order of the inner index, as LLVM's own lowering does.
fn matrix_product(
    rewriter: &mut Rewriter,
    call: &IntrinsicCall,
    left: Value,
    right: Value,
    rows: u32,
    inner: u32,
) -> Option<Value> {
    let types = rewriter.types();
    let ty = call.ty;
    let lanes = lane_count(rewriter, call.ty)?;
    let is_uniform = [left, right].iter().all(|&matrix| types.scalar(rewriter.type_of(matrix)) == types.scalar(ty));
    let is_small = u64::from(lanes) * u64::from(inner) <= limits::MATRIX_PRODUCTS;
    (is_uniform && is_small && types.plain_bits(ty).is_some()).then_some(())?;
    let (add, multiply) =
        if types.float_kind(ty).is_some() { (Binary::FAdd, Binary::FMul) } else { (Binary::Add, Binary::Mul) };
    (0..inner).fold(None, |sum, step| {
        let left = rewriter.shuffle(left, left, (0..lanes).map(|lane| Some(step * rows + lane % rows)));
        let right = rewriter.shuffle(right, right, (0..lanes).map(|lane| Some(lane / rows * inner + step)));
        let product = rewriter.emit_with_flags(Op::Binary(multiply), call.flags, ty, &[left, right]);
        Some(sum.map_or(product, |sum| rewriter.emit_with_flags(Op::Binary(add), call.flags, ty, &[sum, product])))
    })
}

/// The first form of the two accesses had no `volatile` argument.
fn column_access(
    rewriter: &Rewriter,
    call: &IntrinsicCall,
    pointer: usize,
    ty: TypeId,
    volatile: &[Value],
) -> Option<Access> {
    let element_bytes =
        rewriter.conversion.source_layout.bits(rewriter.types(), rewriter.types().scalar(ty))?.div_ceil(8);
    let align = Align::of_bytes(call.alignment_of(rewriter.module, pointer) | element_bytes);
    let volatile = volatile.iter().any(|&flag| rewriter.scope().unsigned(flag) != Some(0));
    Some(Access { volatile, ..Access::aligned(align) })
}

fn column_address(rewriter: &mut Rewriter, base: Value, element: TypeId, stride: Value, column: u32) -> Option<Value> {
    (!rewriter.types().is_vector(rewriter.type_of(stride))).then_some(())?;
    let stride = rewriter.resize(Cast::ZExt, stride, TypeId::I64);
    let index = rewriter.binary_with(Binary::Mul, stride, column.into());
    Some(rewriter.offset(base, element, index))
}
