//! The matrix intrinsics. A matrix is a vector that holds one column after another.

use super::Site;
use crate::ir::*;
use crate::legalize::lower::Lowering;
use crate::limits;

impl Lowering<'_> {
    /// `name` follows `llvm.matrix.`.
    pub(super) fn matrix(&mut self, name: &str, site: &Site) -> Option<Value> {
        let ty = site.ty;
        match (name, site.arguments.as_slice()) {
            ("transpose", &[matrix, rows, columns]) => {
                let (rows, columns) = self.dimensions(ty, rows, columns)?;
                let lanes = (0..rows * columns).map(|lane| Some(lane % columns * rows + lane / columns));
                Some(self.shuffle(matrix, matrix, lanes))
            }
            ("multiply", &[left, right, rows, inner, columns]) => {
                self.dimensions(self.type_of(right), inner, columns)?;
                self.dimensions(ty, rows, columns)?;
                let (rows, inner) = self.dimensions(self.type_of(left), rows, inner)?;
                self.matrix_product(site, left, right, rows, inner)
            }
            ("column.major.load" | "columnwise.load", &[address, stride, ref volatile @ .., rows, columns]) => {
                let (rows, columns) = self.dimensions(ty, rows, columns)?;
                let (access, element) = (self.column_access(site, 0, ty, volatile)?, self.types().scalar(ty));
                let (column_type, mut members) = (self.types().vector(element, rows), Vec::new());
                for column in 0..columns {
                    let address = self.column_address(address, element, stride, column)?;
                    let loaded = self.load(column_type, address, access);
                    members.extend((0..rows).map(|row| self.extract(loaded, row)));
                }
                Some(self.assemble(ty, &members))
            }
            (
                "column.major.store" | "columnwise.store",
                &[matrix, address, stride, ref volatile @ .., rows, columns],
            ) => {
                let ty = self.type_of(matrix);
                let (rows, columns) = self.dimensions(ty, rows, columns)?;
                let access = self.column_access(site, 1, ty, volatile)?;
                for column in 0..columns {
                    let address = self.column_address(address, self.types().scalar(ty), stride, column)?;
                    let stored = self.shuffle(matrix, matrix, (column * rows..(column + 1) * rows).map(Some));
                    self.store(address, stored, access);
                }
                Some(Value::NONE)
            }
            _ => None,
        }
    }

    /// Rows and columns, if they are constants that account for every lane of a type.
    fn dimensions(&self, ty: TypeId, rows: Value, columns: Value) -> Option<(u32, u32)> {
        let number = |value: Value| u32::try_from(self.scope().unsigned(value)?).ok();
        let (rows, columns) = (number(rows)?, number(columns)?);
        (rows.checked_mul(columns)? == self.lanes(ty)?).then_some((rows, columns))
    }

    /// Sums the products in the order of the inner index, as LLVM's own lowering does.
    fn matrix_product(&mut self, site: &Site, left: Value, right: Value, rows: u32, inner: u32) -> Option<Value> {
        let (types, ty, lanes) = (self.types(), site.ty, self.lanes(site.ty)?);
        let is_uniform = [left, right].iter().all(|&matrix| types.scalar(self.type_of(matrix)) == types.scalar(ty));
        let is_small = u64::from(lanes) * u64::from(inner) <= limits::MATRIX_PRODUCTS;
        (is_uniform && is_small && types.plain_bits(ty).is_some()).then_some(())?;
        let (add, multiply) =
            if types.float_kind(ty).is_some() { (Binary::FAdd, Binary::FMul) } else { (Binary::Add, Binary::Mul) };
        (0..inner).fold(None, |sum, step| {
            let left = self.shuffle(left, left, (0..lanes).map(|lane| Some(step * rows + lane % rows)));
            let right = self.shuffle(right, right, (0..lanes).map(|lane| Some(lane / rows * inner + step)));
            let product = self.lowered(Op::Binary(multiply), site.flags, ty, &[left, right]);
            Some(sum.map_or(product, |sum| self.lowered(Op::Binary(add), site.flags, ty, &[sum, product])))
        })
    }

    /// The first form of the two accesses had no `volatile` argument.
    fn column_access(&self, site: &Site, pointer: usize, ty: TypeId, volatile: &[Value]) -> Option<Access> {
        let element_bytes = self.goal.layout.bits(self.types(), self.types().scalar(ty))?.div_ceil(8);
        let align = Align::of_bytes(self.alignment_of(site, pointer) | element_bytes);
        let volatile = volatile.iter().any(|&flag| self.scope().unsigned(flag) != Some(0));
        Some(Access { volatile, ..Access::aligned(align) })
    }

    fn column_address(&mut self, base: Value, element: TypeId, stride: Value, column: u32) -> Option<Value> {
        (!self.types().is_vector(self.type_of(stride))).then_some(())?;
        let stride = self.resize(Cast::ZExt, stride, TypeId::I64);
        let index = self.binary_with(Binary::Mul, stride, column.into());
        Some(self.offset(base, element, index))
    }
}
