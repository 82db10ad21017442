//! `llvm.vp.*`: operations whose last arguments are a mask and a length that enable some of the lanes.
//!
//! A lane that is not enabled is poison in the result, so whatever cannot trap is simply computed for every lane.

use super::Site;
use crate::ir::*;
use crate::legalize::intrinsics::Lowered;
use crate::legalize::lower::Lowering;
use crate::version::{Attr, Intrinsic};

/// The names of the predicates, in the order of their numbers.
const FLOAT_PREDICATES: [&str; 16] =
    ["false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true"];
const INTEGER_PREDICATES: [&str; 10] = ["eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"];

impl Lowering<'_> {
    /// `name` follows `vp.`.
    pub(super) fn predicated(&mut self, name: &str, site: &Site) -> Option<Value> {
        let ty = site.ty;
        match (name, site.arguments.as_slice()) {
            ("select", &[condition, a, b, _]) => Some(self.select(condition, a, b)),
            ("merge", &[condition, a, b, pivot]) => {
                let condition = self.enabled(condition, pivot)?;
                Some(self.select(condition, a, b))
            }
            ("splice", &[first, second, offset, _, first_length, _]) => {
                let offset = self.scope().signed(offset)?;
                let start = self.int(TypeId::I32, offset);
                let start = if offset < 0 { self.add(first_length, start) } else { start };
                self.splice_at(first, second, first_length, start)
            }
            // LLVM 16 had the flag of these three after the length.
            ("abs" | "ctlz" | "cttz", &[a, _, _, flag]) if self.type_of(flag) == TypeId::I1 => {
                self.unpredicated(name, site, &[a, flag])
            }
            (_, &[ref operands @ .., mask, length]) => self.predicated_operation(name, site, operands, mask, length),
            _ => None,
        }
        .filter(|&result| ty == TypeId::VOID || self.type_of(result) == ty)
    }

    fn predicated_operation(
        &mut self,
        name: &str,
        site: &Site,
        operands: &[Value],
        mask: Value,
        length: Value,
    ) -> Option<Value> {
        let ty = site.ty;
        match (name, operands) {
            ("sdiv" | "udiv" | "srem" | "urem", &[a, b]) => {
                let (enabled, one) = (self.enabled(mask, length)?, self.types().int_bits(ty).map(|_| self.int(ty, 1))?);
                let divisor = self.select(enabled, b, one);
                self.unpredicated(name, site, &[a, divisor])
            }
            ("splat", &[scalar]) => Some(self.splat(scalar, ty)),
            ("reverse", &[vector]) => {
                let reversed = self.intrinsic("llvm.vector.reverse", ty, &[vector])?;
                let all = self.lanes(ty).map(|lanes| self.int(TypeId::I32, lanes.into()))?;
                let unused = self.sub(all, length);
                self.splice_at(reversed, reversed, all, unused)
            }
            ("cttz.elts", &[vector, _]) => {
                self.types().int_bits(self.type_of(vector)).filter(|_| !self.types().is_vector(ty))?;
                let (enabled, is_set) = (self.enabled(mask, length)?, self.compare_with(Predicate::Ne, vector, 0));
                let none = self.editor.null(self.type_of(mask));
                let is_set = self.select(enabled, is_set, none);
                let first = self.search_lanes(TypeId::I32, &[is_set])?;
                let first = self.pick(Predicate::Ult, first, length);
                Some(self.resize(Cast::ZExt, first, ty))
            }
            // It may stop after any lane but the first, and only that one is sure to be readable.
            ("load.ff", &[address]) => {
                let one = self.int(TypeId::I32, 1);
                let length = self.pick(Predicate::Ult, length, one);
                let site = Site { ty: self.types().member(ty, 0)?, ..site.clone() };
                let loaded = self.predicated_operation("load", &site, &[address], mask, length)?;
                Some(self.assemble(ty, &[loaded, length]))
            }
            ("load" | "gather", &[address]) => {
                let arguments = [address, self.enabled(mask, length)?, self.undef(ty)];
                self.masked_intrinsic(name, site, 0, &arguments)
            }
            ("store" | "scatter", &[vector, address]) => {
                let arguments = [vector, address, self.enabled(mask, length)?];
                self.masked_intrinsic(name, site, 1, &arguments)
            }
            ("strided.load", &[address, stride]) => {
                let (enabled, otherwise) = (self.enabled(mask, length)?, self.undef(ty));
                self.strided(address, stride, enabled, otherwise, false)
            }
            ("strided.store", &[vector, address, stride]) => {
                let enabled = self.enabled(mask, length)?;
                self.strided(address, stride, enabled, vector, true)
            }
            (_, &[start, vector]) if name.starts_with("reduce.") => {
                let (operation, enabled) = (&name["reduce.".len()..], self.enabled(mask, length)?);
                self.can_reduce(operation, vector, ty).then_some(())?;
                (0..self.lanes(self.type_of(vector))?).try_fold(start, |so_far, lane| {
                    let (is_enabled, element) = (self.extract(enabled, lane), self.extract(vector, lane));
                    let combined = self.combine(operation, site.flags, so_far, element)?;
                    Some(self.select(is_enabled, combined, so_far))
                })
            }
            _ => self.unpredicated(name, site, operands),
        }
    }

    /// The lanes of a mask that are set and lie below a length.
    fn enabled(&mut self, mask: Value, length: Value) -> Option<Value> {
        let ty = self.type_of(mask);
        if self
            .scope()
            .unsigned(length)
            .is_some_and(|length| self.lanes(ty).is_some_and(|lanes| length >= lanes.into()))
        {
            return Some(mask);
        }
        let steps = self.intrinsic("llvm.stepvector", self.types().shaped_like(ty, TypeId::I32), &[])?;
        let (length, none) = (self.splat(length, ty), self.null(ty));
        // The mask may be poison beyond the length, which `and` would pass on.
        let is_inside = self.compare(Predicate::Ult, steps, length);
        Some(self.select(is_inside, mask, none))
    }

    /// Calls `llvm.masked.NAME`, with the alignment that the site gives its pointer.
    fn masked_intrinsic(&mut self, name: &str, site: &Site, pointer: usize, arguments: &[Value]) -> Option<Value> {
        let alignment = Attribute::Known(Attr::Align, Payload::Number(self.alignment_of(site, pointer)));
        let masked = Site {
            intrinsic: Intrinsic::named(format!("llvm.masked.{name}"))?,
            ty: site.ty,
            arguments: arguments.into(),
            attributes: self.module.attributes.with(Attributes::NONE, Slot::parameter(pointer), alignment),
            flags: Flags::NONE,
            original: None,
        };
        match self.lower_site(&masked, true)? {
            Lowered::To(value) => Some(value),
            Lowered::InPlace { .. } | Lowered::Dropped => None,
        }
    }

    /// The instruction or the intrinsic of the same name.
    fn unpredicated(&mut self, name: &str, site: &Site, operands: &[Value]) -> Option<Value> {
        let (types, ty, first) = (self.types(), site.ty, self.type_of(*operands.first()?));
        let is_float = types.float_kind(first).is_some();
        let flags = if is_float { site.flags } else { Flags::NONE };
        (types.shape(first) == types.shape(ty)).then_some(())?;
        let binary = (0..=Binary::FRem as u8).filter_map(Binary::from_repr).find(|&one| <&str>::from(one) == name);
        let cast = (0..=Cast::IntToPtr as u8).filter_map(Cast::from_repr).find(|&one| <&str>::from(one) == name);
        match (name, operands, binary, cast) {
            (_, [_, _], Some(binary), _) => (binary.is_float() == is_float && types.plain_bits(ty).is_some())
                .then(|| self.lowered(Op::Binary(binary), flags, ty, operands)),
            (_, [_], _, Some(cast)) => {
                is_valid_cast(types, cast, first, ty).then(|| self.lowered(Op::Cast(cast), Flags::NONE, ty, operands))
            }
            ("fneg", [_], ..) => is_float.then(|| self.lowered(Op::FNeg, flags, ty, operands)),
            ("icmp" | "fcmp", &[a, b, predicate], ..) => {
                let (names, lowest) =
                    if is_float { (&FLOAT_PREDICATES[..], 0) } else { (&INTEGER_PREDICATES[..], Predicate::Eq as u8) };
                let written = self.scope().string(predicate)?;
                let predicate = Predicate::from_repr(lowest + names.iter().position(|name| name == written)? as u8)?;
                Some(self.lowered(Op::Compare(predicate), Flags::NONE, ty, &[a, b]))
            }
            ("roundtozero", ..) => self.flagged_intrinsic("llvm.trunc", flags, ty, operands),
            _ => self.flagged_intrinsic(&format!("llvm.{name}"), flags, ty, operands),
        }
    }
}

/// The signatures of the predicated casts say only that both types are vectors.
fn is_valid_cast(types: &Types, cast: Cast, from: TypeId, to: TypeId) -> bool {
    let [integers, floats] = [Types::int_bits, |types: &Types, ty| types.float_kind(ty).map(FloatKind::bits)]
        .map(|bits_of| (bits_of(types, from), bits_of(types, to)));
    match (cast, integers, floats) {
        (Cast::Trunc, (Some(from), Some(to)), _) | (Cast::FpTrunc, _, (Some(from), Some(to))) => from > to,
        (Cast::ZExt | Cast::SExt, (Some(from), Some(to)), _) | (Cast::FpExt, _, (Some(from), Some(to))) => from < to,
        (Cast::FpToUi | Cast::FpToSi, (_, Some(_)), (Some(_), _)) => true,
        (Cast::UiToFp | Cast::SiToFp, (Some(_), _), (_, Some(_))) => true,
        (Cast::PtrToInt, (_, Some(_)), _) => types.space(from).is_some(),
        (Cast::IntToPtr, (Some(_), _), _) => types.space(to).is_some(),
        _ => false,
    }
}
