//! Intrinsics that gained or lost a parameter: from any form to the newest, and from that to the target's.

use smallvec::SmallVec;

use super::signature::parameter_count;
use super::{Lowered, Site, instantiate};
use crate::ir::*;
use crate::legalize::Subject;
use crate::legalize::lower::Lowering;
use crate::version::{Attr, Feature, Intrinsic};

/// How the parameters of an intrinsic changed.
#[derive(Clone, Copy)]
enum Change {
    /// It had this many, and gained the rest at the end. Older calls meant these numbers.
    Appended(usize, &'static [(TypeId, i64)]),
    /// With this many, the alignment of the listed pointers was a parameter, at this position. Now it is an attribute.
    Alignment { count: usize, position: usize, pointers: &'static [usize] },
    /// It lost its first parameter, a size.
    Lifetime,
    /// It gained the annotation's arguments, as a pointer.
    Annotation,
    /// With this many, the last but one was a rounding mode, which never mattered.
    Rounding(usize),
    /// Its unsigned integers became wider.
    Widened,
}

fn change_of(name: &str) -> Option<Change> {
    Some(match name {
        "lifetime.start" | "lifetime.end" => Change::Lifetime,
        "memcpy" | "memmove" => Change::Alignment { count: 5, position: 3, pointers: &[0, 1] },
        "memset" => Change::Alignment { count: 5, position: 3, pointers: &[0] },
        "masked.load" | "masked.gather" => Change::Alignment { count: 4, position: 1, pointers: &[0] },
        "masked.store" | "masked.scatter" => Change::Alignment { count: 4, position: 2, pointers: &[1] },
        "ctlz" | "cttz" => Change::Appended(1, &[(TypeId::I1, 0)]),
        "objectsize" => Change::Appended(2, &[(TypeId::I1, 0), (TypeId::I1, 0)]),
        "prefetch" => Change::Appended(3, &[(TypeId::I32, 1)]),
        "coro.end" => Change::Appended(2, &[(TypeId::TOKEN, 0)]),
        "var.annotation" | "ptr.annotation" => Change::Annotation,
        "amdgcn.make.buffer.rsrc" | "xray.customevent" | "xray.typedevent" => Change::Widened,
        _ => match name.strip_prefix("experimental.constrained.")? {
            "ceil" | "floor" | "round" | "trunc" => Change::Rounding(3),
            "maxnum" | "minnum" => Change::Rounding(4),
            _ => return None,
        },
    })
}

pub fn had_alignment_parameter(intrinsic: Intrinsic) -> bool {
    matches!(change_of(intrinsic.short_name()), Some(Change::Alignment { .. }))
}

impl Lowering<'_> {
    /// Inserts an argument, or with `None` removes one, and moves the attributes of those after it.
    fn shift(&mut self, site: &mut Site, position: usize, inserted: Option<Value>) {
        match inserted {
            Some(argument) => site.arguments.insert(position, argument),
            None => _ = site.arguments.remove(position),
        }
        let (table, list) = (&self.editor.module.attributes, site.attributes);
        site.attributes = *self.memo.shifted.entry((list, position, inserted.is_some())).or_insert_with(|| {
            table.rearranged(list, |slot| match slot.as_parameter().filter(|&index| index >= position) {
                None => Some(slot),
                Some(index) if inserted.is_some() => Some(Slot::parameter(index + 1)),
                Some(index) => (index > position).then(|| Slot::parameter(index - 1)),
            })
        });
    }

    /// The alignment that a call promises for a pointer argument.
    pub(super) fn alignment_of(&self, site: &Site, index: usize) -> u64 {
        self.module.attributes.number(site.attributes, Slot::parameter(index), Attr::Align).unwrap_or(1)
    }

    pub(super) fn make_newest(&mut self, site: &mut Site) {
        let (name, count) = (site.intrinsic.short_name(), site.arguments.len());
        match change_of(name) {
            Some(Change::Appended(oldest, defaults)) if count >= oldest => {
                site.arguments.extend(
                    defaults
                        .iter()
                        .skip(count - oldest)
                        .map(|&(ty, number)| if number == 0 { self.null(ty) } else { self.int(ty, number) }),
                );
            }
            Some(Change::Alignment { count: older, position, pointers }) if count == older => {
                let given = self.scope().unsigned(site.arguments[position]).filter(|bytes| bytes.is_power_of_two());
                self.shift(site, position, None);
                // For the masked accesses, zero meant the alignment of the type.
                let of_element = || {
                    self.goal.layout.bits(
                        self.types(),
                        self.types().scalar(if site.ty == TypeId::VOID {
                            self.type_of(site.arguments[0])
                        } else {
                            site.ty
                        }),
                    )
                };
                let bytes = given.or_else(|| {
                    of_element()
                        .filter(|_| name.starts_with("masked."))
                        .map(|bits| (bits / 8).max(1))
                        .filter(|bytes| bytes.is_power_of_two())
                });
                for (&index, bytes) in pointers.iter().zip(bytes.into_iter().cycle()) {
                    site.attributes = self.module.attributes.with(
                        site.attributes,
                        Slot::parameter(index),
                        Attribute::Known(Attr::Align, Payload::Number(bytes)),
                    );
                }
            }
            Some(Change::Rounding(older)) if count == older => self.shift(site, older - 2, None),
            Some(Change::Annotation) if count == 4 => {
                site.arguments.push(self.editor.null(self.type_of(site.arguments[1])))
            }
            _ => {}
        }
    }

    /// Gives a call the target's count of parameters. `None` if that would change what it means.
    fn fit_count(&mut self, site: &mut Site, wanted: usize) -> Option<()> {
        let (name, count) = (site.intrinsic.short_name(), site.arguments.len());
        match change_of(name) {
            Some(Change::Appended(oldest, defaults))
                if (oldest..count).contains(&wanted) && count == oldest + defaults.len() =>
            {
                for (position, &(_, default)) in (wanted..count).zip(&defaults[wanted - oldest..]).rev() {
                    let constant = self.scope().constant(site.arguments[position])?;
                    let is_default = if default == 0 {
                        constant.kind == ConstantKind::Null || constant.kind == ConstantKind::Bits(0)
                    } else {
                        constant.kind == ConstantKind::Bits(default as u64)
                    };
                    // A count that is defined for zero will do for one that need not be.
                    (is_default || name.starts_with("ct")).then(|| self.shift(site, position, None))?;
                }
            }
            Some(Change::Alignment { count: older, position, pointers }) if wanted == older && count + 1 == older => {
                let bytes = pointers.iter().map(|&index| self.alignment_of(site, index)).min()?;
                let is_alignment = |attribute: &Attribute| attribute.is(Attr::Align);
                site.attributes = self
                    .module
                    .attributes
                    .edit(site.attributes, |_, set| set.retain(|attribute| !is_alignment(attribute)));
                let alignment = self.int(TypeId::I32, bytes.min(1 << 29) as i64);
                self.shift(site, position, Some(alignment));
            }
            Some(Change::Lifetime) if (count, wanted) == (1, 2) => {
                let whole_object = self.int(TypeId::I64, -1);
                self.shift(site, 0, Some(whole_object));
            }
            Some(Change::Rounding(older)) if (count + 1, wanted) == (older, older) => {
                let mode = self.string("round.dynamic");
                self.shift(site, older - 2, Some(mode));
            }
            Some(Change::Annotation) if (count, wanted) == (5, 4) => self.shift(site, 4, None),
            _ => {}
        }
        Some(())
    }

    /// Whether a call fits the signature but not what the target's verifier also asks.
    fn breaks_later_rule(&self, site: &Site) -> bool {
        let (types, goal) = (self.types(), self.goal);
        match (site.intrinsic.short_name(), site.arguments.as_slice()) {
            ("prefetch", &[_, _, _, cache]) => {
                goal.lacks(Feature::AnyCacheType) && self.scope().unsigned(cache) > Some(1)
            }
            ("ptrmask", &[_, mask]) => {
                let index_bits = types.space(site.ty).map(|space| goal.layout.index_bits(space));
                goal.lacks(Feature::AnyMaskWidth) && types.int_bits(self.type_of(mask)) != index_bits
            }
            ("experimental.vp.splice", &[_, _, offset, ..]) if goal.loses(Feature::AnySpliceOffset) => {
                let lanes = types.shape(site.ty).map_or(0, |(lanes, _)| i64::from(lanes));
                self.scope().signed(offset).is_none_or(|offset| !(-lanes..lanes).contains(&offset))
            }
            ("get.dynamic.area.offset", _) => {
                goal.lacks(Feature::AnyAreaOffsetWidth)
                    && types.int_bits(site.ty) != Some(goal.layout.pointer_bits(goal.layout.stack_space))
            }
            // Another type of the same size would come back in another register.
            ("experimental.patchpoint", _) => !site.intrinsic.is_in(goal.release) && site.ty != TypeId::I64,
            _ => false,
        }
    }

    /// Calls the target's own form of an intrinsic, if it has one that fits.
    pub(super) fn call_directly(&mut self, site: &Site, is_plain: bool) -> Option<Lowered> {
        let (release, mut site) = (self.goal.release, site.clone());
        let written = |intrinsic: Intrinsic| {
            intrinsic.spelling_in(release).and_then(|spelling| Some((spelling, spelling.signature(release)?)))
        };
        let wanted = (*self
            .memo
            .parameter_counts
            .entry(site.intrinsic)
            .or_insert_with(|| Some(parameter_count(written(site.intrinsic)?.1))))?;
        self.fit_count(&mut site, wanted).filter(|()| !self.breaks_later_rule(&site))?;

        let (types, typed) = (self.editor.types(), self.editor.module.typed_pointers);
        let key: SmallVec<[TypeId; 6]> =
            std::iter::once(site.ty).chain(site.arguments.iter().map(|&argument| self.type_of(argument))).collect();
        let (spelling, signature) =
            (*self.memo.signatures.entry((site.intrinsic, key)).or_insert_with_key(|(intrinsic, key)| {
                let ((spelling, written), actual) = (
                    written(*intrinsic)?,
                    FunctionType { result: key[0], parameters: key[1..].into(), variadic: false },
                );
                Some((spelling, instantiate(types, written, &actual, typed)?.signature))
            }))?;
        let function = types.signature(signature);
        let widens = |argument: Value, ty: TypeId| {
            matches!((&types[self.type_of(argument)], &types[ty]), (Type::Int(from), Type::Int(to)) if from < to)
                && matches!(change_of(site.intrinsic.short_name()), Some(Change::Widened))
        };
        let are_coercible = (site.arguments.iter().zip(&function.parameters))
            .all(|(&argument, &ty)| self.is_coercible(argument, ty) || widens(argument, ty));
        let keeps_result = function.result == site.ty;
        if !are_coercible
            || !(keeps_result || is_plain && (site.ty == TypeId::VOID || self.have_same_bits(function.result, site.ty)))
        {
            return None;
        }
        for (index, &ty) in function.parameters.iter().enumerate() {
            site.arguments[index] = self.coerce(site.arguments[index], ty);
        }
        let callee = self.declare_function(spelling.name(), signature, Attributes::NONE);
        let original = site.original.filter(|_| keeps_result || site.ty == TypeId::VOID);
        if let Some(id) = original.filter(|&id| !is_plain || !self.is_rebuilt_by_llvm(id, &site)) {
            return Some(self.retarget(id, &site, callee, signature, spelling));
        }
        let result = self.call(callee, signature, &site.arguments);
        if let Some((old, new)) = original.zip(result.inst()) {
            self.inherit(old, new, &site);
        }
        Some(Lowered::To(if site.ty == TypeId::VOID { result } else { self.cast(Cast::Bitcast, result, site.ty) }))
    }

    /// LLVM's own upgrade makes most calls anew when their parameters change. A module is the same whoever upgraded it.
    fn is_rebuilt_by_llvm(&self, id: InstId, site: &Site) -> bool {
        self.goal.source < self.goal.release
            && !site.intrinsic.short_name().starts_with("masked.")
            && self.body.call(id).is_some_and(|(_, parts)| {
                parts.arguments.len() != site.arguments.len() && parts.bundle_operands.is_empty()
            })
    }

    /// Only the memory intrinsics keep their attributes, which now hold their alignment.
    fn inherit(&mut self, old: InstId, new: InstId, site: &Site) {
        let keeps_attributes = site.intrinsic.short_name().starts_with("mem");
        if let (true, Op::Call(call)) = (keeps_attributes, &mut self.body[new].op) {
            call.attributes = site.attributes;
        }
        let has_metadata = self.body.inst_attachments.binary_search_by_key(&old, |&(id, _)| id).is_ok();
        if has_metadata || !keeps_attributes && site.attributes != Attributes::NONE {
            self.log.dropped(Subject::other("attributes or metadata on a call to an upgraded intrinsic"));
        }
    }

    /// Changing the instruction in place keeps its name, metadata and bundles.
    pub(super) fn retarget(
        &mut self,
        id: InstId,
        site: &Site,
        callee: Value,
        signature: TypeId,
        spelling: Intrinsic,
    ) -> Lowered {
        let Some((call, parts)) = self.body.call(id) else { return Lowered::Dropped };
        let is_renamed =
            self.scope().global(parts.callee).is_some_and(|old| !old.name.starts_with(spelling.name().as_bytes()));
        let mut operands: SmallVec<[Value; 8]> =
            [callee].iter().chain(&site.arguments).chain(parts.blocks).copied().collect();
        if spelling.short_name() == "assume" {
            operands.extend(self.known_assumptions(id))
        } else {
            operands.extend_from_slice(parts.bundle_operands)
        }
        let argument_count = site.arguments.len() as u32;
        self.body[id].op = Op::Call(Call { signature, attributes: site.attributes, argument_count, ..call });
        self.editor.body[id].ty = self.types().signature(signature).result;
        self.body.set_operands(id, &operands);
        self.keep(id);
        Lowered::InPlace { is_changed: is_renamed || signature != call.signature }
    }

    fn have_same_bits(&self, one: TypeId, other: TypeId) -> bool {
        let types = self.types();
        let size = |ty: TypeId| Some((types.plain_bits(ty)?, types.is_scalable(ty)));
        types.differ_only_in_pointee(one, other) || size(one).is_some() && size(one) == size(other)
    }

    fn is_coercible(&self, value: Value, ty: TypeId) -> bool {
        let fits = |number: u64| matches!(self.types()[ty], Type::Int(bits) if bits >= 64 || number >> bits == 0);
        self.type_of(value) == ty
            || self.have_same_bits(self.type_of(value), ty)
            || self.scope().unsigned(value).is_some_and(fits)
    }

    fn coerce(&mut self, value: Value, ty: TypeId) -> Value {
        match self
            .scope()
            .unsigned(value)
            .filter(|_| self.type_of(value) != ty && matches!(self.types()[ty], Type::Int(_)))
        {
            Some(number) => self.bits(ty, &[number]),
            None if self.types().space(ty).is_some() => self.bitcast(value, ty),
            None if self.have_same_bits(self.type_of(value), ty) => self.cast(Cast::Bitcast, value, ty),
            None => self.cast(Cast::ZExt, value, ty),
        }
    }
}
