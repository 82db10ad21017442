//! Intrinsics that compute addresses or touch memory.

use super::Site;
use crate::ir::*;
use crate::legalize::lower::Lowering;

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

impl Lowering<'_> {
    pub(super) fn memory(&mut self, name: &str, site: &Site) -> Option<Value> {
        let (ty, types) = (site.ty, self.types());
        let lanes = match name {
            "masked.gather" | "masked.scatter" => Lanes::Scattered,
            "masked.expandload" | "masked.compressstore" => Lanes::Packed,
            _ => Lanes::Consecutive,
        };
        Some(match (name, site.arguments.as_slice()) {
            ("masked.load" | "masked.gather" | "masked.expandload", &[address, mask, otherwise]) => {
                self.masked(lanes, address, self.alignment_of(site, 0), mask, otherwise, false)?
            }
            ("masked.store" | "masked.scatter" | "masked.compressstore", &[value, address, mask]) => {
                self.masked(lanes, address, self.alignment_of(site, 1), mask, value, true)?
            }
            // Moving the pointer by the bits that go keeps its provenance, which a round trip through an integer would not.
            ("ptrmask", &[pointer, mask])
                if types.space(ty).is_some()
                    && self.type_of(pointer) == ty
                    && types.shape(ty) == types.shape(self.type_of(mask)) =>
            {
                let index = types.shaped_like(ty, types.int(self.goal.layout.index_bits(types.space(ty)?)));
                let (address, mask) = (self.cast(Cast::PtrToInt, pointer, index), self.resize(Cast::ZExt, mask, index));
                let masked = self.and(address, mask);
                let (distance, bytes) = (
                    self.sub(masked, address),
                    types.shaped_like(ty, self.module.pointer_to(TypeId::I8, types.space(ty)?)),
                );
                let base = self.bitcast(pointer, bytes);
                let moved = self.emit(Op::gep(TypeId::I8), bytes, &[base, distance]);
                self.bitcast(moved, ty)
            }
            ("load.relative", &[table, offset]) if !types.is_vector(self.type_of(offset)) => {
                let entry = self.offset(table, TypeId::I8, offset);
                let distance = self.load(TypeId::I32, entry, Access::aligned(Align::of_bytes(4)));
                self.offset(table, TypeId::I8, distance)
            }
            ("memcpy.inline" | "memset.inline", &[destination, source, length, _]) => {
                // Volatile accesses are never merged back into a call, which is what these intrinsics promise.
                let access = Access { volatile: true, ..Access::aligned(Align::of_bytes(1)) };
                self.repeat(length, |this, index| {
                    let byte = if name == "memset.inline" {
                        source
                    } else {
                        this.load_element(source, TypeId::I8, index, access)
                    };
                    let address = this.offset(destination, TypeId::I8, index);
                    this.store(address, byte, access);
                })?
            }
            ("experimental.memset.pattern", &[destination, pattern, count, is_volatile]) => {
                let (element, volatile) = (self.type_of(pattern), self.scope().unsigned(is_volatile)? != 0);
                self.repeat(count, |this, index| {
                    let address = this.offset(destination, element, index);
                    this.store(address, pattern, Access { volatile, ..Access::aligned(Align::of_bytes(1)) });
                })?
            }
            (_, &[addresses, amount, mask]) if name.starts_with("experimental.vector.histogram.") => {
                self.histogram(&name["experimental.vector.histogram.".len()..], addresses, amount, mask)?
            }
            (_, &[destination, source, length, size]) if name.contains(".element.") => {
                self.atomic_elements(name, destination, source, length, size)?
            }
            _ => return None,
        })
    }

    /// Updates the buckets one lane after another, since several lanes may name the same one.
    fn histogram(&mut self, operation: &str, addresses: Value, amount: Value, mask: Value) -> Option<Value> {
        let (types, ty) = (self.types(), self.type_of(amount));
        types.space(self.type_of(addresses)).filter(|_| !types.is_vector(ty))?;
        for lane in 0..self.lanes(self.type_of(addresses))? {
            let (is_enabled, enabled, next) = (self.extract(mask, lane), self.new_block(), self.new_block());
            self.branch_if(is_enabled, enabled, next);
            self.enter(enabled);
            let address = self.extract(addresses, lane);
            let old = self.load(ty, address, Access::PLAIN);
            let new = match operation {
                "add" => Some(self.add(old, amount)),
                _ => self.intrinsic(&format!("llvm.{operation}"), ty, &[old, amount]),
            };
            new.into_iter().for_each(|new| self.store(address, new, Access::PLAIN));
            self.branch(next);
            self.enter(next);
            new?;
        }
        Some(Value::NONE)
    }

    /// `memcpy`, `memmove` or `memset` with one unordered atomic access for each element of `size` bytes.
    fn atomic_elements(&mut self, name: &str, to: Value, source: Value, length: Value, size: Value) -> Option<Value> {
        let size = self.scope().unsigned(size).filter(|size| size.is_power_of_two() && *size <= 16)?;
        let element = self.types().int(8 * size as u32);
        let access = Access { ordering: Ordering::Unordered, ..Access::aligned(Align::of_bytes(size)) };
        (!self.types().is_vector(self.type_of(length))).then_some(())?;
        // The first form counted elements, and the present ones count bytes.
        let (length, shift) = (self.resize(Cast::ZExt, length, TypeId::I64), size.ilog2().into());
        let count = if name.contains("unordered") { self.binary_with(Binary::LShr, length, shift) } else { length };
        let goes_down = name.starts_with("memmove").then(|| {
            let [to, from] = [to, source].map(|pointer| self.cast(Cast::PtrToInt, pointer, TypeId::I64));
            self.compare(Predicate::Ugt, to, from)
        });
        let filler = name.starts_with("memset").then(|| {
            let (byte, ones) = (self.cast(Cast::ZExt, source, element), self.bits(element, &[u64::MAX / 0xFF; 2]));
            self.mul(byte, ones)
        });
        self.repeat(count, |this, mut index| {
            if let Some(goes_down) = goes_down {
                let flipped = this.not(index);
                let from_end = this.add(count, flipped);
                index = this.select(goes_down, from_end, index);
            }
            let value = filler.unwrap_or_else(|| {
                let address = this.offset(source, element, index);
                this.lowered(Op::Load(access), Flags::NONE, element, &[address])
            });
            let address = this.offset(to, element, index);
            this.lowered(Op::Store(access), Flags::NONE, TypeId::VOID, &[address, value]);
        })
    }

    /// A masked access whose lanes lie `stride` bytes apart, which promises nothing about their alignment.
    pub(super) fn strided(
        &mut self,
        base: Value,
        stride: Value,
        mask: Value,
        vector: Value,
        is_store: bool,
    ) -> Option<Value> {
        (!self.types().is_vector(self.type_of(stride))).then_some(())?;
        let stride = self.resize(Cast::SExt, stride, TypeId::I64);
        self.masked(Lanes::Strided(stride), base, 1, mask, vector, is_store)
    }

    fn load_element(&mut self, base: Value, ty: TypeId, index: Value, access: Access) -> Value {
        let address = self.offset(base, ty, index);
        self.load(ty, address, access)
    }

    /// Emits a loop that runs `count` times.
    fn repeat(&mut self, count: Value, body: impl FnOnce(&mut Self, Value)) -> Option<Value> {
        // An index is signed, so a narrow count has to be widened.
        self.types().int_bits(self.type_of(count)).filter(|_| !self.types().is_vector(self.type_of(count)))?;
        let (count, zero) = (self.resize(Cast::ZExt, count, TypeId::I64), self.null(TypeId::I64));
        let (before, step, done) = (self.current_block(), self.new_block(), self.new_block());
        let is_empty = self.compare(Predicate::Eq, count, zero);
        self.branch_if(is_empty, done, step);
        self.enter(step);
        let index = self.phi(TypeId::I64, &[(zero, before), (zero, step)]);
        body(self, index);
        let next = self.binary_with(Binary::Add, index, 1);
        self.body.operands_mut(index.inst()?)[2] = next;
        let is_last = self.compare(Predicate::Eq, next, count);
        self.branch_if(is_last, done, step);
        self.enter(done);
        Some(Value::NONE)
    }

    /// One branch per lane. `vector` is what is stored, or what a load yields in the lanes that are off.
    fn masked(
        &mut self,
        layout: Lanes,
        address: Value,
        alignment: u64,
        mask: Value,
        mut vector: Value,
        is_store: bool,
    ) -> Option<Value> {
        let (types, ty) = (self.types(), self.type_of(vector));
        let (element, lanes) = (types.scalar(ty), self.lanes(ty)?);
        // Elements that are not whole bytes lie closer together in a vector than in an array.
        let bytes = self
            .goal
            .layout
            .bits(types, element)
            .filter(|&bits| layout == Lanes::Scattered || bits >= 8 && bits.is_power_of_two())?
            / 8;
        (types.shape(self.type_of(address)) == (layout == Lanes::Scattered).then_some((lanes, false))).then_some(())?;
        let access =
            Access::aligned(Align::of_bytes(if layout == Lanes::Scattered { alignment } else { alignment.min(bytes) }));
        let mut taken = self.null(TypeId::I32);
        for lane in 0..lanes {
            let is_enabled = self.extract(mask, lane);
            let known = self.scope().unsigned(is_enabled);
            if known == Some(0) {
                continue;
            }
            let before = self.current_block();
            let blocks = known.is_none().then(|| (self.new_block(), self.new_block()));
            if let Some((enabled, next)) = blocks {
                self.branch_if(is_enabled, enabled, next);
                self.enter(enabled);
            }
            let pointer = match layout {
                Lanes::Scattered => self.extract(address, lane),
                Lanes::Packed => self.offset(address, element, taken),
                Lanes::Strided(stride) => {
                    let distance = self.binary_with(Binary::Mul, stride, lane.into());
                    self.offset(address, TypeId::I8, distance)
                }
                Lanes::Consecutive => {
                    let index = self.int(TypeId::I32, lane.into());
                    self.offset(address, element, index)
                }
            };
            let unchanged = vector;
            if is_store {
                let value = self.extract(vector, lane);
                self.store(pointer, value, access);
            } else {
                let value = self.load(element, pointer, access);
                vector = self.insert(vector, lane, value);
            }
            if let Some((enabled, next)) = blocks {
                self.branch(next);
                self.enter(next);
                if !is_store {
                    vector = self.phi(ty, &[(unchanged, before), (vector, enabled)]);
                }
            }
            if layout == Lanes::Packed {
                let step = self.cast(Cast::ZExt, is_enabled, TypeId::I32);
                taken = self.add(taken, step);
            }
        }
        Some(vector)
    }
}
