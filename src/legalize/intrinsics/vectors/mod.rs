//! Intrinsics on whole vectors, as shuffles and lane-by-lane operations. Few can be expanded for a scalable vector.

mod matrices;
mod predicated;

use super::Site;
use crate::ir::*;
use crate::legalize::lower::Lowering;
use crate::version::Intrinsic;

impl Lowering<'_> {
    pub(super) fn vector(&mut self, name: &str, site: &Site) -> Option<Value> {
        let name = name.strip_prefix("experimental.").unwrap_or(name);
        let (ty, arguments) = (site.ty, site.arguments.as_slice());
        if let Some(operation) = name.strip_prefix("vector.reduce.") {
            return self.reduce(operation, site);
        }
        if let Some(operation) = name.strip_prefix("vp.") {
            return self.predicated(operation, site);
        }
        if let Some(operation) = name.strip_prefix("matrix.") {
            return self.matrix(operation, site);
        }
        if let (Some(side), &[first, second, offset]) = (name.strip_prefix("vector.splice"), arguments) {
            return self.splice(side, first, second, offset);
        }
        if let ("get.vector.length", &[count, factor, is_scalable]) = (name, arguments) {
            return self.vector_length(count, factor, is_scalable);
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
            ("vector.match", &[vector, needles, mask])
                if self.types().scalar(self.type_of(vector)) == self.types().scalar(self.type_of(needles)) =>
            {
                self.types().int_bits(self.type_of(vector))?;
                let none = self.null(ty);
                let found = (0..self.lanes(self.type_of(needles))?).try_fold(none, |found, lane| {
                    self.may_expand().then_some(())?;
                    let needle = self.shuffle(needles, needles, (0..lanes).map(|_| Some(lane)));
                    let is_equal = self.compare(Predicate::Eq, vector, needle);
                    Some(self.or(found, is_equal))
                })?;
                self.select(mask, found, none)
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

    /// A window on two vectors laid end to end. Without a `side`, a negative offset counts from the first one's end.
    fn splice(&mut self, side: &str, first: Value, second: Value, offset: Value) -> Option<Value> {
        let (ty, known) = (self.type_of(first), self.scope().signed(offset));
        let from_end = side == ".right" || side.is_empty() && known? < 0;
        let Some(lanes) = self.lanes(ty) else {
            return self.respell_splice(side, from_end, [first, second], known?.abs());
        };
        if let Some(distance) = known.map(i64::unsigned_abs).filter(|&distance| distance <= lanes.into()) {
            let start = if from_end { lanes - distance as u32 } else { distance as u32 };
            return Some(self.shuffle(first, second, (start..start + lanes).map(Some)));
        }
        let length = self.int(TypeId::I32, lanes.into());
        let start = if from_end { self.sub(length, offset) } else { offset };
        self.splice_at(first, second, length, start)
    }

    /// A scalable splice can only become the target's other form of it.
    fn respell_splice(
        &mut self,
        side: &str,
        from_end: bool,
        [first, second]: [Value; 2],
        distance: i64,
    ) -> Option<Value> {
        let (name, offset) = match (side, from_end) {
            ("", false) => ("llvm.vector.splice.left", distance),
            ("", true) => ("llvm.vector.splice.right", distance),
            (_, true) if distance == 0 => return Some(second),
            _ => ("llvm.vector.splice", if from_end { -distance } else { distance }),
        };
        Intrinsic::named(name)?.spelling_in(self.goal.release)?;
        let offset = self.int(TypeId::I32, offset);
        self.intrinsic(name, self.type_of(first), &[first, second, offset])
    }

    /// The lanes from `start` on, of `length` lanes of one vector followed by another.
    fn splice_at(&mut self, first: Value, second: Value, length: Value, start: Value) -> Option<Value> {
        let (ty, lanes) = (self.type_of(first), self.lanes(self.type_of(first))?);
        let (element, last) = (self.types().scalar(ty), self.int(TypeId::I32, i64::from(lanes) - 1));
        let member = |lane: u32| {
            let index = self.binary_with(Binary::Add, start, lane.into());
            let (is_first, in_second) = (self.compare(Predicate::Ult, index, length), self.sub(index, length));
            let (vector, index) = (self.select(is_first, first, second), self.select(is_first, index, in_second));
            // Old back ends read beyond the vector if the index says so.
            let index = self.pick(Predicate::Ult, index, last);
            self.emit(Op::ExtractElement, element, &[vector, index])
        };
        let members: Vec<_> = (0..lanes).map(member).collect();
        Some(self.assemble(ty, &members))
    }

    /// How many of `count` elements one step of a loop takes. As many as fit is always permitted.
    fn vector_length(&mut self, count: Value, factor: Value, is_scalable: Value) -> Option<Value> {
        let bits =
            self.types().int_bits(self.type_of(count)).filter(|_| !self.types().is_vector(self.type_of(count)))?;
        let mut most = factor;
        if self.scope().unsigned(is_scalable)? != 0 {
            let scale = self.intrinsic("llvm.vscale", TypeId::I32, &[])?;
            most = self.mul(scale, factor);
        }
        let wide = self.types().int(bits.max(32));
        let [count, most] = [count, most].map(|value| self.cast(Cast::ZExt, value, wide));
        let length = self.pick(Predicate::Ult, count, most);
        Some(self.cast(Cast::Trunc, length, TypeId::I32))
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
        self.can_reduce(operation, *vector, ty).then_some(())?;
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

    /// A reduction's signature does not say whether it is for integers or for floats.
    fn can_reduce(&self, operation: &str, vector: Value, ty: TypeId) -> bool {
        let types = self.types();
        types.scalar(self.type_of(vector)) == ty
            && types.float_kind(ty).is_some() == operation.starts_with('f')
            && types.plain_bits(ty).is_some()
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
