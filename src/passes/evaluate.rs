//! Works out constant expressions whose value the datalayout alone decides, such as `sizeof` written as a GEP on null.

use hashbrown::{HashMap, HashSet};

use crate::ir::*;

/// An integer or an address: a number, or an offset from a global.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Known {
    pub base: Option<GlobalId>,
    pub number: u64,
}

/// Evaluates the constants of a module, each after its operands.
pub struct Evaluator {
    layout: DataLayout,
    values: HashMap<Value, Known>,
    visited: HashSet<Value>,
    extents: HashMap<TypeId, Option<Extent>>,
}

fn truncated(number: u64, bits: u64) -> u64 {
    number & u64::MAX >> (64 - bits)
}

fn signed(number: u64, bits: u64) -> i64 {
    (number << (64 - bits)) as i64 >> (64 - bits)
}

impl Evaluator {
    pub fn new(layout: &DataLayout) -> Self {
        Self { layout: layout.clone(), values: HashMap::new(), visited: HashSet::new(), extents: HashMap::new() }
    }

    pub fn get(&self, value: Value) -> Option<Known> {
        value.global().map(|base| Known { base: Some(base), number: 0 }).or_else(|| self.values.get(&value).copied())
    }

    /// The width of an integer or pointer that fits 64 bits.
    fn bits(&self, scope: Scope, value: Value) -> Option<u64> {
        let types = scope.types();
        let ty = scope.type_of(value);
        self.layout
            .bits(types, ty)
            .filter(|&bits| bits <= 64 && matches!(types[ty], Type::Int(_) | Type::Pointer { .. }))
    }

    /// The value of an evaluated constant that is no address.
    pub fn number(&self, value: Value) -> Option<u64> {
        self.get(value).filter(|known| known.base.is_none()).map(|known| known.number)
    }

    /// [`Self::evaluate`] for a constant whose operands have not been.
    pub fn evaluate_with_operands(&mut self, scope: Scope, root: Value) -> Option<Known> {
        let mut walk = PostOrder::from(root);
        while let Some(value) = walk.next(|value, edges| {
            let is_new = self.visited.insert(value);
            edges.follow(scope.operands(value).iter().copied().filter(|_| is_new));
            is_new
        }) {
            self.evaluate(scope, value);
        }
        self.get(root)
    }

    pub fn evaluate(&mut self, scope: Scope, value: Value) -> Option<Known> {
        let constant = scope.constant(value)?;
        let bits = self.bits(scope, value)?;
        let plain = |number: u64| Known { base: None, number };
        let known = match (constant.kind, constant.operands) {
            (ConstantKind::Null, _) => plain(0),
            (ConstantKind::Bits(number), _) => plain(number),
            (ConstantKind::Expression(Op::Gep { source, .. }, _), [base, indices @ ..]) => {
                let base = self.get(*base)?;
                Known { number: base.number.wrapping_add(self.offset(scope, source, indices)?), ..base }
            }
            (ConstantKind::Expression(Op::Cast(cast), _), &[from]) => match (cast, self.bits(scope, from)?) {
                (Cast::Bitcast | Cast::PtrToInt | Cast::IntToPtr, from_bits) if from_bits == bits => self.get(from)?,
                (Cast::Trunc | Cast::ZExt | Cast::PtrToInt | Cast::IntToPtr, _) => plain(self.number(from)?),
                (Cast::SExt, from_bits) => plain(signed(self.number(from)?, from_bits) as u64),
                _ => return None,
            },
            (ConstantKind::Expression(Op::Select, _), &[condition, if_true, if_false]) => {
                self.get(if self.number(condition)? != 0 { if_true } else { if_false })?
            }
            (ConstantKind::Expression(Op::Compare(predicate), _), &[left, right]) => {
                plain(self.compare(scope, predicate, left, right)?.into())
            }
            (ConstantKind::Expression(Op::Binary(operation), _), &[left, right]) => {
                match (operation, self.get(left)?, self.get(right)?) {
                    (Binary::Sub, left, right) if left.base == right.base => {
                        plain(left.number.wrapping_sub(right.number))
                    }
                    _ => plain(binary(operation, self.number(left)?, self.number(right)?, bits)?),
                }
            }
            _ => return None,
        };
        let known = Known { number: truncated(known.number, bits), ..known };
        self.values.insert(value, known);
        Some(known)
    }

    fn offset(&mut self, scope: Scope, mut ty: TypeId, indices: &[Value]) -> Option<u64> {
        let types = scope.types();
        let mut offset = 0u64;
        for (position, &index) in indices.iter().enumerate() {
            let index = signed(self.number(index)?, self.bits(scope, index)?) as u64;
            let outer = ty;
            if position != 0 {
                ty = types.member(outer, index)?;
            }
            self.layout.extent(types, outer, &mut self.extents)?;
            offset = offset.wrapping_add(
                match self.layout.field_offsets(types, outer, &self.extents).filter(|_| position != 0) {
                    Some((offsets, _)) => offsets[index as usize],
                    None => self.layout.extent(types, ty, &mut self.extents)?.size.wrapping_mul(index),
                },
            );
        }
        Some(offset)
    }

    fn compare(&self, scope: Scope, predicate: Predicate, left: Value, right: Value) -> Option<bool> {
        let bits = self.bits(scope, left)?;
        let one = self.get(left)?;
        let other = self.get(right)?;
        if one.base != other.base {
            // A global is never at null in the default address space, unless it is weak and missing.
            let global = &scope.module[one.base.xor(other.base)?];
            let is_not_null = (one.number, other.number) == (0, 0)
                && global.linkage != Linkage::ExternWeak
                && scope.types().address_space(global.ty) == Some(0);
            return (is_not_null && matches!(predicate, Predicate::Eq | Predicate::Ne))
                .then_some(predicate == Predicate::Ne);
        }
        let unsigned = one.number.cmp(&other.number);
        let signed = signed(one.number, bits).cmp(&signed(other.number, bits));
        Some(match predicate {
            Predicate::Eq => unsigned.is_eq(),
            Predicate::Ne => unsigned.is_ne(),
            _ if one.base.is_some() => return None,
            Predicate::Ugt => unsigned.is_gt(),
            Predicate::Uge => unsigned.is_ge(),
            Predicate::Ult => unsigned.is_lt(),
            Predicate::Ule => unsigned.is_le(),
            Predicate::Sgt => signed.is_gt(),
            Predicate::Sge => signed.is_ge(),
            Predicate::Slt => signed.is_lt(),
            Predicate::Sle => signed.is_le(),
            _ => return None,
        })
    }
}

fn binary(operation: Binary, left: u64, right: u64, bits: u64) -> Option<u64> {
    let shift = (right < bits).then_some(right);
    Some(match operation {
        Binary::Add => left.wrapping_add(right),
        Binary::Mul => left.wrapping_mul(right),
        Binary::UDiv => left.checked_div(right)?,
        Binary::URem => left.checked_rem(right)?,
        Binary::SDiv => signed(left, bits).checked_div(signed(right, bits))? as u64,
        Binary::SRem => signed(left, bits).checked_rem(signed(right, bits))? as u64,
        Binary::Shl => left << shift?,
        Binary::LShr => left >> shift?,
        Binary::AShr => (signed(left, bits) >> shift?) as u64,
        Binary::And => left & right,
        Binary::Or => left | right,
        Binary::Xor => left ^ right,
        _ => return None,
    })
}
