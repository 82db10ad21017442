//! Intrinsics on whole vectors, as shuffles and lane-by-lane operations. None can be expanded for a scalable vector.

use super::Site;
use crate::ir::*;
use crate::legalize::lower::Lowering;

impl Lowering<'_> {
    pub(super) fn vector(&mut self, name: &str, site: &Site) -> Option<Value> {
        let name = name.strip_prefix("experimental.").unwrap_or(name);
        let (ty, arguments) = (site.ty, site.arguments.as_slice());
        if let Some(operation) = name.strip_prefix("vector.reduce.") {
            return self.reduce(operation, site);
        }
        if name.starts_with("vector.deinterleave") {
            let (whole, parts) = (arguments[0], self.types().member_count(ty)? as u32);
            let (lanes, unused) = (self.lanes(self.type_of(whole))?, self.editor.undef(self.type_of(whole)));
            let parts: Vec<_> = (0..parts)
                .map(|first| self.shuffle(whole, unused, (first..lanes).step_by(parts as usize).map(Some)))
                .collect();
            return parts
                .iter()
                .zip(0..)
                .all(|(&part, index)| self.types().member(ty, index) == Some(self.type_of(part)))
                .then(|| self.assemble(ty, &parts));
        }
        if matches!(name, "cttz.elts" | "vector.extract.last.active") {
            return self.search_lanes(ty, arguments);
        }
        let lanes = self.lanes(ty)?;
        let element = self.types().scalar(ty);
        Some(match (name, arguments) {
            ("stepvector", _) => self.steps(ty)?,
            ("vector.reverse", &[vector]) => self.shuffle(vector, vector, (0..lanes).rev().map(Some)),
            ("vector.splice" | "vector.splice.left" | "vector.splice.right", &[first, second, offset]) => {
                let offset = self.scope().signed(offset).filter(|offset| offset.unsigned_abs() <= lanes.into())?;
                let start = if offset < 0 || name.ends_with("right") {
                    lanes - offset.unsigned_abs() as u32
                } else {
                    offset as u32
                };
                self.shuffle(first, second, (start..start + lanes).map(Some))
            }
            ("vector.extract", &[whole, start]) => {
                let (all, start) =
                    (self.lanes(self.type_of(whole))?, u32::try_from(self.scope().unsigned(start)?).ok()?);
                self.shuffle(whole, whole, (0..lanes).map(|lane| lane.checked_add(start).filter(|&lane| lane < all)))
            }
            ("vector.insert", &[whole, part, start]) if self.types().scalar(self.type_of(part)) == element => {
                let (count, start) = (
                    self.lanes(self.type_of(part))?,
                    self.scope().unsigned(start).filter(|&start| start <= lanes.into())? as u32,
                );
                let part = self.shuffle(part, part, (0..lanes).map(|lane| (lane < count).then_some(lane)));
                self.shuffle(
                    whole,
                    part,
                    (0..lanes).map(|lane| {
                        Some(if (start..start + count).contains(&lane) { lanes + lane - start } else { lane })
                    }),
                )
            }
            (_, parts) if name.starts_with("vector.interleave") => {
                let count = parts.len() as u32;
                let part_type = self.types().vector(element, (lanes / count).max(1));
                parts.iter().all(|&part| self.type_of(part) == part_type && lanes % count == 0).then_some(())?;
                let members: Vec<_> =
                    (0..lanes).map(|lane| self.extract(parts[(lane % count) as usize], lane / count)).collect();
                self.assemble(ty, &members)
            }
            ("get.active.lane.mask", &[base, count]) if matches!(self.types()[self.type_of(base)], Type::Int(_)) => {
                // Comparing with what is left avoids the overflow that adding to the base could have.
                let (left, counter) =
                    (self.intrinsic("llvm.usub.sat", self.type_of(base), &[count, base])?, self.type_of(base));
                let (steps, left) = (self.steps(self.types().vector(counter, lanes))?, self.splat(left, ty));
                self.compare(Predicate::Ult, steps, left)
            }
            ("vector.partial.reduce.add" | "vector.partial.reduce.fadd", &[sums, addends])
                if self.types().scalar(self.type_of(addends)) == element =>
            {
                let all = self.lanes(self.type_of(addends)).filter(|all| all % lanes == 0)?;
                let operation = if self.types().float_kind(ty).is_some() { Binary::FAdd } else { Binary::Add };
                (0..all).step_by(lanes as usize).fold(sums, |sums, start| {
                    let part = self.shuffle(addends, addends, (start..start + lanes).map(Some));
                    self.binary(operation, sums, part)
                })
            }
            ("masked.sdiv" | "masked.udiv" | "masked.srem" | "masked.urem", &[a, b, mask])
                if self.types().int_bits(ty).is_some() =>
            {
                let operations = [Binary::SDiv, Binary::UDiv, Binary::SRem, Binary::URem];
                let (operation, one) = (
                    operations.into_iter().find(|&operation| name.ends_with(<&str>::from(operation)))?,
                    self.int(ty, 1),
                );
                let divisor = self.select(mask, b, one);
                self.binary(operation, a, divisor)
            }
            ("vector.compress", &[vector, mask, rest]) => {
                let start = (rest, self.null(TypeId::I32));
                let step = |(result, next): (Value, Value), lane: u32| {
                    let (is_taken, element) = (self.extract(mask, lane), self.extract(vector, lane));
                    let (with, step) = (
                        self.emit(Op::InsertElement, ty, &[result, element, next]),
                        self.cast(Cast::ZExt, is_taken, TypeId::I32),
                    );
                    (self.select(is_taken, with, result), self.add(next, step))
                };
                (0..lanes).fold(start, step).0
            }
            _ => return None,
        })
    }

    /// 0, 1, 2 and so on.
    fn steps(&mut self, ty: TypeId) -> Option<Value> {
        let (element, lanes) =
            (self.types().scalar(ty), self.lanes(ty).filter(|_| self.types().int_bits(ty).is_some())?);
        let steps: Vec<_> = (0..lanes).map(|lane| self.int(element, lane.into())).collect();
        Some(self.aggregate(ty, &steps))
    }

    /// The index of the first lane that is set, or with three arguments the last element that a mask selects.
    fn search_lanes(&mut self, ty: TypeId, arguments: &[Value]) -> Option<Value> {
        let lanes = self.lanes(self.type_of(arguments[0]))?;
        if let &[elements, mask, otherwise] = arguments {
            return Some((0..lanes).fold(otherwise, |found, lane| {
                let (is_set, element) = (self.extract(mask, lane), self.extract(elements, lane));
                self.select(is_set, element, found)
            }));
        }
        self.types().int_bits(self.type_of(arguments[0]))?;
        let none = self.int(ty, lanes.into());
        Some((0..lanes).rev().fold(none, |found, lane| {
            let (element, index) = (self.extract(arguments[0], lane), self.int(ty, lane.into()));
            let is_set = self.compare_with(Predicate::Ne, element, 0);
            self.select(is_set, index, found)
        }))
    }

    /// Lane by lane from the first, which is the order that floats need.
    fn reduce(&mut self, operation: &str, site: &Site) -> Option<Value> {
        let (vector, start) = site.arguments.split_last()?;
        let (ty, lanes) = (site.ty, self.lanes(self.type_of(*vector))?);
        let is_float = self.types().float_kind(ty).is_some();
        (self.types().scalar(self.type_of(*vector)) == ty
            && is_float == operation.starts_with('f')
            && self.types().plain_bits(ty).is_some())
        .then_some(())?;
        // The first form of the two ordered reductions ignored its start when allowed to reorder.
        let ignores_start = site.intrinsic.name().contains("experimental") && site.flags.contains(Flags::REASSOC);
        let mut result = start.first().copied().filter(|&start| !ignores_start && self.type_of(start) == ty);
        for lane in 0..lanes {
            let element = self.extract(*vector, lane);
            result = Some(match result {
                Some(so_far) => self.combine(operation, site.flags, so_far, element)?,
                None => element,
            });
        }
        result
    }

    fn combine(&mut self, operation: &str, flags: Flags, a: Value, b: Value) -> Option<Value> {
        let (ty, plain) = (
            self.type_of(a),
            [Binary::Add, Binary::Mul, Binary::And, Binary::Or, Binary::Xor, Binary::FAdd, Binary::FMul],
        );
        match (plain.into_iter().find(|&plain| <&str>::from(plain) == operation), operation) {
            (Some(plain), _) => Some(self.lowered(Op::Binary(plain), flags, ty, &[a, b])),
            (_, "fmax" | "fmin") => self.intrinsic(&format!("llvm.{}num", &operation[1..]), ty, &[a, b]),
            _ => self.intrinsic(&format!("llvm.{}", operation.trim_start_matches('f')), ty, &[a, b]),
        }
    }
}
