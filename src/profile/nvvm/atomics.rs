//! Atomics and fences as PTX. Older libNVVMs reject some of them, and ignore the ordering and scope of the others.
//!
//! Each becomes a relaxed access with a `membar` on the sides that need ordering, which every GPU can run.

use super::{Nvvm, PASCAL};
use crate::ir::*;
use crate::legalize::{Goal, Subject};
use crate::profile::rewriter::{Rewriter, Site};

/// The first toolkit whose compiler for Blackwell honours orderings and scopes.
const NATIVE_ATOMICS: (u32, u32) = (13, 5);

/// The threads that an operation is atomic for.
#[derive(Clone, Copy)]
enum Reach {
    Block,
    Device,
    System,
}

impl Reach {
    fn of(module: &Module, access: Access) -> Self {
        match module.sync_scopes.get(usize::from(access.scope)).map(|name| name.as_slice()) {
            _ if access.scope == Access::SINGLE_THREAD => Self::Block,
            Some(b"block") => Self::Block,
            Some(b"cluster" | b"device") => Self::Device,
            _ => Self::System,
        }
    }

    fn barrier(self) -> &'static str {
        match self {
            Self::Block => "membar.cta;",
            Self::Device => "membar.gl;",
            Self::System => "membar.sys;",
        }
    }
}

/// A place in memory, and who shares it.
#[derive(Clone, Copy)]
struct Cell {
    address: Value,
    reach: Reach,
}

impl Nvvm {
    pub(super) fn has_native_atomics(&self, goal: &Goal) -> bool {
        !goal.typed_pointers && self.version >= NATIVE_ATOMICS
    }

    /// Lowers an instruction if it is atomic. One that stays is refused later.
    pub(super) fn atomic(&self, rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
        let (Inst { mut op, ty, .. }, operands) = (rewriter.body[id], rewriter.body.operands(id).to_vec());
        let access = op.access().filter(|access| access.is_atomic())?;
        if self.has_native_atomics(rewriter.goal) {
            return None;
        }
        let reach = Reach::of(rewriter.module, access);
        let subject = Subject::other(format!("an atomic `{}`", op.keyword()));
        let Some(&address) = operands.first() else {
            rewriter.log.rewritten(subject);
            return rewriter.ptx(reach.barrier(), TypeId::VOID, &[], true);
        };
        let data = operands.get(1).map_or(ty, |&value| rewriter.type_of(value));
        let is_aligned = |bits: &u64| access.align.bytes().is_none_or(|bytes| bytes * 8 >= *bits);
        if !matches!(rewriter.goal.layout.bits(rewriter.types(), data).filter(is_aligned), Some(8 | 16 | 32 | 64)) {
            return None;
        }
        if matches!(op, Op::Rmw { operation, .. } if updated_by_legalizer(operation, data)) {
            // The legalizer's `cmpxchg` comes back here.
            return None;
        }
        let failure = if let Op::CmpXchg { failure, .. } = op { failure } else { access.ordering };
        if access.ordering >= Ordering::Release || failure == Ordering::SeqCst {
            rewriter.ptx(reach.barrier(), TypeId::VOID, &[], true);
        }
        let cell = Cell { address, reach };
        let result = match op {
            Op::Rmw { operation, .. } => self.update(rewriter, cell, operation, operands[1]),
            Op::CmpXchg { .. } => self.compare_exchange(rewriter, cell, ty, operands[1], operands[2]),
            _ => {
                // PTX gives a volatile access the meaning of a relaxed one.
                *op.access_mut()? = Access { volatile: true, ..Access::aligned(access.align) };
                Some(rewriter.emit(op, ty, &operands))
            }
        };
        let acquires = |ordering| matches!(ordering, Ordering::Acquire | Ordering::AcqRel | Ordering::SeqCst);
        if !matches!(op, Op::Store(_)) && (acquires(access.ordering) || acquires(failure)) {
            rewriter.ptx(reach.barrier(), TypeId::VOID, &[], true);
        }
        if result.is_some() {
            rewriter.log.rewritten(subject)
        } else {
            rewriter.log.refuse(subject)
        }
        result
    }

    /// Lowers `llvm.nvvm.atomic.*`, of which each libNVVM knows different ones. All are relaxed.
    pub(super) fn atomic_intrinsic(&self, rewriter: &mut Rewriter, name: &str, site: &Site) -> Option<Value> {
        let words: Vec<_> = name.strip_prefix("atomic.")?.split('.').collect();
        let (operation, reach) = match *words {
            ["load", operation, ..] => (operation, Reach::Device),
            [operation, "gen", _, "cta", ..] => (operation, Reach::Block),
            [operation, "gen", _, "sys", ..] => (operation, Reach::System),
            _ => return None,
        };
        let cell = Cell { address: *site.arguments.first()?, reach };
        let operation = match (operation, &site.arguments[1..]) {
            ("cas", &[expected, new]) => return self.exchange_if(rewriter, cell, expected, new),
            ("add", _) if rewriter.types().float_kind(site.ty).is_some() => Rmw::FAdd,
            ("add", _) => Rmw::Add,
            ("exch", _) => Rmw::Xchg,
            ("inc", _) => Rmw::UIncWrap,
            ("dec", _) => Rmw::UDecWrap,
            ("max", _) => Rmw::Max,
            ("min", _) => Rmw::Min,
            ("and", _) => Rmw::And,
            ("or", _) => Rmw::Or,
            ("xor", _) => Rmw::Xor,
            _ => return None,
        };
        self.update(rewriter, cell, operation, *site.arguments.get(1)?)
    }

    /// One `atom` instruction. `operation` includes its type.
    fn atom(&self, rewriter: &mut Rewriter, cell: Cell, operation: &str, values: &[Value]) -> Option<Value> {
        let scope = match cell.reach {
            Reach::Block if self.capability >= PASCAL => ".cta",
            Reach::System if self.capability >= PASCAL => ".sys",
            _ => "",
        };
        let space = match rewriter.types().space(rewriter.type_of(cell.address))? {
            0 => "",
            1 => ".global",
            3 => ".shared",
            _ => return None,
        };
        let text =
            format!("atom{scope}{space}.{operation} $0, [$1], {};", if values.len() == 1 { "$2" } else { "$2, $3" });
        let ty = rewriter.type_of(values[0]);
        rewriter.ptx(&text, ty, &[&[cell.address], values].concat(), true)
    }

    /// Returns the old value.
    fn update(&self, rewriter: &mut Rewriter, cell: Cell, operation: Rmw, value: Value) -> Option<Value> {
        let ty = rewriter.type_of(value);
        let bits = rewriter.goal.layout.bits(rewriter.types(), ty)?;
        let has_float_add = ty == TypeId::FLOAT || (ty == TypeId::DOUBLE && self.capability >= PASCAL);
        let (name, operand) = match operation {
            _ if bits < 32 || rewriter.types().is_vector(ty) => {
                return self.update_in_loop(rewriter, cell, operation, value);
            }
            Rmw::Xchg => {
                let value = as_integer(rewriter, value)?;
                let old = self.atom(rewriter, cell, &format!("exch.b{bits}"), &[value])?;
                return Some(from_integer(rewriter, old, ty));
            }
            Rmw::Add => ("add.u", value),
            Rmw::Sub => ("add.u", rewriter.negate(value)),
            Rmw::And => ("and.b", value),
            Rmw::Or => ("or.b", value),
            Rmw::Xor => ("xor.b", value),
            Rmw::Max => ("max.s", value),
            Rmw::Min => ("min.s", value),
            Rmw::UMax => ("max.u", value),
            Rmw::UMin => ("min.u", value),
            Rmw::UIncWrap if bits == 32 => ("inc.u", value),
            Rmw::UDecWrap if bits == 32 => ("dec.u", value),
            Rmw::FAdd if has_float_add => ("add.f", value),
            _ => return self.update_in_loop(rewriter, cell, operation, value),
        };
        self.atom(rewriter, cell, &format!("{name}{bits}"), &[operand])
    }

    fn update_in_loop(&self, rewriter: &mut Rewriter, cell: Cell, operation: Rmw, value: Value) -> Option<Value> {
        let ty = rewriter.type_of(value);
        self.exchange_loop(rewriter, cell, ty, |rewriter, old| match operation {
            Rmw::Xchg => Some(value),
            Rmw::Add => Some(rewriter.add(old, value)),
            Rmw::Sub => Some(rewriter.sub(old, value)),
            Rmw::And => Some(rewriter.and(old, value)),
            Rmw::Or => Some(rewriter.or(old, value)),
            Rmw::Xor => Some(rewriter.xor(old, value)),
            Rmw::Max => Some(rewriter.pick(Predicate::Sgt, old, value)),
            Rmw::Min => Some(rewriter.pick(Predicate::Slt, old, value)),
            Rmw::UMax => Some(rewriter.pick(Predicate::Ugt, old, value)),
            Rmw::UMin => Some(rewriter.pick(Predicate::Ult, old, value)),
            Rmw::FAdd => Some(rewriter.binary(Binary::FAdd, old, value)),
            Rmw::FSub => Some(rewriter.binary(Binary::FSub, old, value)),
            Rmw::FMax | Rmw::FMin => {
                let (name, bits) =
                    (if operation == Rmw::FMax { "max" } else { "min" }, rewriter.types().plain_bits(ty)?);
                rewriter.ptx(&format!("{name}.f{bits} $0, $1, $2;"), ty, &[old, value], false)
            }
            Rmw::Nand => {
                let both = rewriter.and(old, value);
                Some(rewriter.not(both))
            }
            _ => None,
        })
    }

    /// `ty` is the result of the `cmpxchg`: a pair, or the old value alone.
    fn compare_exchange(
        &self,
        rewriter: &mut Rewriter,
        cell: Cell,
        ty: TypeId,
        old: Value,
        new: Value,
    ) -> Option<Value> {
        let found = self.exchange_if(rewriter, cell, old, new)?;
        if !rewriter.types().is_aggregate(ty) {
            return Some(found);
        }
        let succeeded = rewriter.compare(Predicate::Eq, found, old);
        Some(rewriter.assemble(ty, &[found, succeeded]))
    }

    /// Stores `new` if the cell holds `expected`, and returns what it held.
    fn exchange_if(&self, rewriter: &mut Rewriter, cell: Cell, expected: Value, new: Value) -> Option<Value> {
        let ty = rewriter.type_of(new);
        let bits = rewriter.goal.layout.bits(rewriter.types(), ty)?;
        if bits < 32 {
            return self.exchange_loop(rewriter, cell, ty, |rewriter, old| {
                let matches = rewriter.compare(Predicate::Eq, old, expected);
                Some(rewriter.select(matches, new, old))
            });
        }
        let values = [as_integer(rewriter, expected)?, as_integer(rewriter, new)?];
        let found = self.atom(rewriter, cell, &format!("cas.b{bits}"), &values)?;
        Some(from_integer(rewriter, found, ty))
    }

    /// Replaces the cell's value with what `update` makes of it, and returns the old one.
    /// A narrow cell is changed as part of the word around it.
    fn exchange_loop(
        &self,
        rewriter: &mut Rewriter,
        mut cell: Cell,
        ty: TypeId,
        update: impl FnOnce(&mut Rewriter, Value) -> Option<Value>,
    ) -> Option<Value> {
        let bits = rewriter.goal.layout.bits(rewriter.types(), ty)? as u32;
        let (integer, word) = (rewriter.types().int(bits), rewriter.types().int(bits.max(32)));
        let mut shift = rewriter.null(word);
        if bits < 32 {
            let address = rewriter.cast(Cast::PtrToInt, cell.address, TypeId::I64);
            let excess = rewriter.binary_with(Binary::And, address, 3);
            let back = rewriter.negate(excess);
            cell.address = rewriter.offset(cell.address, TypeId::I8, back);
            let excess = rewriter.cast(Cast::Trunc, excess, word);
            shift = rewriter.binary_with(Binary::Mul, excess, 8);
        }
        let (guess, mut result) = (rewriter.load(word, cell.address, Access { volatile: true, ..Access::PLAIN }), None);
        rewriter.repeat(guess, |rewriter, expected| {
            let lowered = rewriter.lshr(expected, shift);
            let old_bits = rewriter.cast(Cast::Trunc, lowered, integer);
            let old = from_integer(rewriter, old_bits, ty);
            let found = update(rewriter, old).and_then(|new| {
                let new_bits = as_integer(rewriter, new)?;
                let change = rewriter.xor(old_bits, new_bits);
                let change = rewriter.cast(Cast::ZExt, change, word);
                let change = rewriter.shl(change, shift);
                let wanted = rewriter.xor(expected, change);
                self.exchange_if(rewriter, cell, expected, wanted)
            });
            result = found.map(|_| old);
            let found = found.unwrap_or(expected);
            (found, rewriter.compare(Predicate::Eq, found, expected))
        });
        result
    }
}

/// Whether an operation needs more than an `atom` or one plain instruction in a loop.
fn updated_by_legalizer(operation: Rmw, ty: TypeId) -> bool {
    match operation {
        Rmw::UIncWrap | Rmw::UDecWrap => ty != TypeId::I32,
        Rmw::FMax | Rmw::FMin => !matches!(ty, TypeId::FLOAT | TypeId::DOUBLE),
        other => other as u8 > Rmw::FSub as u8,
    }
}

fn as_integer(rewriter: &mut Rewriter, value: Value) -> Option<Value> {
    let (types, ty) = (rewriter.types(), rewriter.type_of(value));
    let integer = types.int(rewriter.goal.layout.bits(types, ty)? as u32);
    Some(rewriter.cast(if types.space(ty).is_some() { Cast::PtrToInt } else { Cast::Bitcast }, value, integer))
}

fn from_integer(rewriter: &mut Rewriter, value: Value, ty: TypeId) -> Value {
    let cast = if rewriter.types().space(ty).is_some() { Cast::IntToPtr } else { Cast::Bitcast };
    rewriter.cast(cast, value, ty)
}
