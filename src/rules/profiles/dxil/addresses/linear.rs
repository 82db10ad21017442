//! An address as a base and a sum of bytes, whatever types the `getelementptr`s that lead to it have.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::super::vectors::dense_size;
use crate::ir::*;
use crate::limits;

/// The sizes of types in the input, by which its offsets were worked out.
pub struct Sizes<'a> {
    pub types: &'a Types,
    /// A library may use a matrix as a vector or an array of the same size.
    pub casts_aggregates: bool,
    layout: &'a DataLayout,
    extents: HashMap<TypeId, Option<Extent>>,
}

impl<'a> Sizes<'a> {
    pub fn new(types: &'a Types, layout: &'a DataLayout) -> Self {
        Self { types, casts_aggregates: false, layout, extents: HashMap::new() }
    }

    /// A shader's pointers have 32 bits.
    pub fn of(&mut self, ty: TypeId) -> Option<i64> {
        let size = self.layout.extent(self.types, ty, &mut self.extents)?.size;
        u32::try_from(size).ok().map(i64::from)
    }

    pub fn field_offsets(&mut self, ty: TypeId) -> Option<Vec<u64>> {
        self.of(ty)?;
        Some(self.layout.field_offsets(self.types, ty, &self.extents)?.0)
    }

    /// Whether memory of one type may be accessed as the other.
    pub fn are_alike(&self, one: TypeId, other: TypeId) -> bool {
        if self.casts_aggregates && one != other {
            let size = |ty: TypeId| dense_size(self.types, self.layout, ty);
            return size(one).is_some() && size(one) == size(other);
        }
        let bits = |ty: TypeId| self.types.plain_bits(ty).filter(|_| !self.types.is_vector(ty));
        one == other || bits(one).is_some_and(|own| Some(own) == bits(other))
    }
}

#[derive(Clone, Copy)]
pub struct Term {
    pub index: Value,
    pub stride: i64,
    /// The constant offset that the address had when this was added. It tells which array is indexed.
    pub anchor: i64,
}

#[derive(Clone)]
pub struct Address {
    /// The first pointer that is neither a `getelementptr` nor a `bitcast`.
    pub base: Value,
    pub offset: i64,
    pub terms: SmallVec<[Term; 2]>,
    /// If the steps only go into members, as DXC's do: the type that they start from and the one that they end at.
    pub descent: Descent,
    /// The instructions among the steps.
    pub steps: SmallVec<[InstId; 2]>,
}

#[derive(Clone, Copy)]
pub enum Descent {
    NoSteps,
    Between(TypeId, TypeId),
    Irregular,
}

impl Address {
    pub fn of(scope: Scope, sizes: &mut Sizes, pointer: Value) -> Option<Self> {
        let mut address = Self {
            base: pointer,
            offset: 0,
            terms: SmallVec::new(),
            descent: Descent::NoSteps,
            steps: SmallVec::new(),
        };
        let mut steps = Vec::new();
        while let Some(step) =
            operation_of(scope, address.base).filter(|own| matches!(own.op, Op::Gep { .. } | Op::Cast(Cast::Bitcast)))
        {
            if steps.len() == limits::SHADER_CHAIN || scope.types().is_vector(step.ty) {
                return None;
            }
            address.steps.extend(address.base.inst());
            address.base = step.operands[0];
            steps.push(step);
        }
        for step in steps.into_iter().rev() {
            match (step.as_gep(), scope.types().pointee(step.ty)) {
                (Some(gep), _) => address.index(scope, sizes, gep)?,
                (None, Some(new)) => {
                    let old = scope.types().pointee(scope.type_of(step.operands[0]))?;
                    address.descend(old, sizes.are_alike(old, new).then_some(new));
                }
                (None, None) => {}
            }
        }
        Some(address)
    }

    fn descend(&mut self, from: TypeId, to: Option<TypeId>) {
        self.descent = match (self.descent, to) {
            (Descent::NoSteps, Some(to)) => Descent::Between(from, to),
            (Descent::Between(first, last), Some(to)) if last == from => Descent::Between(first, to),
            _ => Descent::Irregular,
        };
    }

    fn index(&mut self, scope: Scope, sizes: &mut Sizes, gep: GepView) -> Option<()> {
        let types = scope.types();
        let mut ty = gep.source_type;
        for (position, &index) in gep.indices.iter().enumerate() {
            if position != 0 && types.as_struct(ty).is_some() {
                let field = scope.unsigned(index)?;
                self.add(*sizes.field_offsets(ty)?.get(field as usize)? as i64);
                ty = types.member(ty, field)?;
                continue;
            }
            if position != 0 {
                ty = types[ty].children().next()?;
            }
            let stride = sizes.of(ty)?;
            match scope.signed(index) {
                Some(count) => self.add(count.wrapping_mul(stride)),
                None => {
                    let (index, factor) = if stride == 1 { factors(scope, index) } else { (index, 1) };
                    self.terms.push(Term { index, stride: stride * factor, anchor: self.offset });
                }
            }
        }
        let goes_into_member = gep.indices.len() > 1 && scope.signed(gep.indices[0]) == Some(0);
        self.descend(gep.source_type, goes_into_member.then_some(ty));
        Some(())
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        let product = |term: &Term| (term.index, term.stride);
        (self.base, self.offset) == (other.base, other.offset)
            && self.terms.iter().map(product).eq(other.terms.iter().map(product))
    }

    pub fn add(&mut self, bytes: i64) {
        self.offset = (self.offset.wrapping_add(bytes) as i32).into();
    }
}

fn operation_of(scope: Scope<'_>, value: Value) -> Option<Operation<'_>> {
    match value.inst() {
        Some(id) => Some(*scope.body?.instruction(id)),
        None => scope.constant(value)?.operation(),
    }
}

/// A count of bytes as a value and a constant factor.
fn factors(scope: Scope, bytes: Value) -> (Value, i64) {
    let product = operation_of(scope, bytes).filter(|own| own.ty == TypeId::I32 && own.operands.len() == 2);
    match product.and_then(|own| Some((own.op, own.operands[0], scope.signed(own.operands[1])?))) {
        Some((Op::Binary(Binary::Mul), count, factor)) => (count, factor),
        Some((Op::Binary(Binary::Shl), count, amount @ 0..31)) => (count, 1 << amount),
        _ => (bytes, 1),
    }
}

/// Emits `constant` plus each value times its factor, as an `i32`.
pub fn emit_sum(editor: &mut Editor, constant: i64, products: impl IntoIterator<Item = (Value, i64)>) -> Value {
    let mut sum = None;
    for (value, factor) in products {
        let value = editor.resize(Cast::SExt, value, TypeId::I32);
        let product = if factor == 1 { value } else { editor.binary_with(Binary::Mul, value, factor) };
        sum = Some(sum.map_or(product, |sum| editor.add(sum, product)));
    }
    match sum {
        Some(sum) if constant == 0 => sum,
        Some(sum) => editor.binary_with(Binary::Add, sum, constant),
        None => editor.int(TypeId::I32, constant),
    }
}
