//! Atomic instructions: newer operations as `cmpxchg` loops, other types as integers, and for 2.9 all as intrinsics.

use super::Lowering;
use crate::ir::*;
use crate::legalize::Subject;
use crate::version::Feature;

/// The operations of `llvm.atomic.*`, by the rest of their names.
const ATOMIC_INTRINSICS: [(&str, Rmw); 11] = [
    ("swap", Rmw::Xchg),
    ("load.add", Rmw::Add),
    ("load.sub", Rmw::Sub),
    ("load.and", Rmw::And),
    ("load.nand", Rmw::Nand),
    ("load.or", Rmw::Or),
    ("load.xor", Rmw::Xor),
    ("load.max", Rmw::Max),
    ("load.min", Rmw::Min),
    ("load.umax", Rmw::UMax),
    ("load.umin", Rmw::UMin),
];

impl Lowering<'_> {
    pub(super) fn atomic(&mut self, id: InstId) {
        self.strengthen(id);
        let (Inst { op, ty, .. }, operands) = (self.body[id], self.body.operands(id).to_vec());
        let mut missing = None;
        // The most particular need comes last, and is lowered first.
        operation_needs(self.scope(), op, Flags::NONE, ty, &operands, &mut |feature| {
            missing = self
                .goal
                .lacks(feature)
                .then_some(feature)
                .filter(|&feature| feature != Feature::CmpXchgPair || missing != Some(Feature::AtomicPointerExchange))
                .or(missing);
        });
        let is_scalar_exchange = matches!(op, Op::CmpXchg { .. }) && !self.types().is_aggregate(ty);
        let result = match (missing, op) {
            (None, _) if is_scalar_exchange && self.goal.has(Feature::CmpXchgPair) => {
                self.log.rewritten(Subject::other("a `cmpxchg` that yields only the old value"));
                let pair = self.types().tuple(&[ty, TypeId::I1]);
                let pair = self.emit(op, pair, &operands);
                Some(self.extract(pair, 0))
            }
            (None, _) => None,
            (Some(Feature::AtomicInstructions), _) => self.as_intrinsics(op, ty, &operands),
            (Some(Feature::CmpXchgPair), Op::CmpXchg { access, failure, .. }) => {
                let data = self.type_of(operands[1]);
                let old = self.lowered(Op::CmpXchg { access, failure, weak: false }, Flags::NONE, data, &operands);
                let succeeded = self.compare(Predicate::Eq, old, operands[1]);
                Some(self.assemble(ty, &[old, succeeded]))
            }
            (_, Op::Rmw { access, operation, .. }) if operation != Rmw::Xchg => {
                self.exchange_loop(access, operation, operands[0], operands[1])
            }
            _ => self.on_integers(op, ty, &operands),
        };
        match result {
            Some(result) => {
                missing.into_iter().for_each(|feature| self.log.note(feature));
                if ty != TypeId::VOID {
                    self.replace(id, result);
                }
            }
            None => self.keep(id),
        }
    }

    /// A wider scope or a stronger ordering allows fewer outcomes, and no new ones.
    fn strengthen(&mut self, id: InstId) {
        let mut op = self.body[id].op;
        if let Some(access) = op.access_mut().filter(|access| access.scope > Access::SYSTEM)
            && self.must_lower(Feature::SyncScopes)
        {
            access.scope = Access::SYSTEM;
        }
        if let Op::CmpXchg { access, failure, .. } = &mut op
            && *failure > access.ordering.without_release()
            && self.must_lower(Feature::AnyFailureOrdering)
        {
            access.ordering = if access.ordering == Ordering::Release && *failure == Ordering::Acquire {
                Ordering::AcqRel
            } else {
                *failure
            };
        }
        self.body[id].op = op;
    }

    fn integer_like(&self, ty: TypeId) -> Option<TypeId> {
        let bits = self
            .goal
            .layout
            .bits(self.types(), ty)
            .filter(|bits| bits.is_power_of_two() && (8..=1024).contains(bits))?;
        (self.types().space(ty).is_none() || !self.types().is_vector(ty)).then(|| self.types().int(bits as u32))
    }

    /// The same bits as another type.
    fn reinterpret(&mut self, value: Value, ty: TypeId) -> Value {
        let cast = match (self.types().space(self.type_of(value)), self.types().space(ty)) {
            (Some(_), None) => Cast::PtrToInt,
            (None, Some(_)) => Cast::IntToPtr,
            _ => Cast::Bitcast,
        };
        self.cast(cast, value, ty)
    }

    fn on_integers(&mut self, mut op: Op, ty: TypeId, operands: &[Value]) -> Option<Value> {
        let data = operands.get(1).map_or(ty, |&value| self.type_of(value));
        let integer = self
            .integer_like(data)
            .filter(|&integer| integer != data || matches!(op, Op::Rmw { elementwise: true, .. }))?;
        let mut converted = vec![self.pointing_to(operands[0], integer)];
        converted.extend(operands[1..].iter().map(|&value| self.reinterpret(value, integer)));
        if let Op::Rmw { elementwise, .. } = &mut op {
            *elementwise = false;
        }
        if ty == TypeId::VOID {
            return Some(self.lowered(op, Flags::NONE, ty, &converted));
        }
        if ty == data {
            let old = self.lowered(op, Flags::NONE, integer, &converted);
            return Some(self.reinterpret(old, data));
        }
        let pair = self.types().tuple(&[integer, TypeId::I1]);
        let pair = self.lowered(op, Flags::NONE, pair, &converted);
        let (old, succeeded) = (self.extract(pair, 0), self.extract(pair, 1));
        let old = self.reinterpret(old, data);
        Some(self.assemble(ty, &[old, succeeded]))
    }

    fn exchange_loop(&mut self, access: Access, operation: Rmw, pointer: Value, value: Value) -> Option<Value> {
        let ty = self.type_of(value);
        let integer = self.integer_like(ty)?;
        let pointer = self.pointing_to(pointer, integer);
        // Any guess will do, and a racing plain load would be undefined.
        let (guess, before, attempt, done) =
            (self.null(integer), self.current_block(), self.new_block(), self.new_block());
        self.branch(attempt);
        self.enter(attempt);
        let expected = self.phi(integer, &[(guess, before), (guess, attempt)]);
        let old = self.reinterpret(expected, ty);
        let new = self.updated(operation, old, value).unwrap_or_else(|| {
            self.log.refuse(Subject::other(format!("`atomicrmw {}` on this type", <&str>::from(operation))));
            old
        });
        let new = self.reinterpret(new, integer);
        let exchange = Op::CmpXchg { access, failure: access.ordering.without_release(), weak: false };
        let pair = self.types().tuple(&[integer, TypeId::I1]);
        let pair = self.lowered(exchange, Flags::NONE, pair, &[pointer, expected, new]);
        let (found, succeeded) = (self.extract(pair, 0), self.extract(pair, 1));
        let latch = self.current_block();
        self.body.operands_mut(expected.inst()?)[2..].copy_from_slice(&[found, latch.into()]);
        self.branch_if(succeeded, done, attempt);
        self.enter(done);
        Some(old)
    }

    fn updated(&mut self, operation: Rmw, old: Value, value: Value) -> Option<Value> {
        let ty = self.type_of(old);
        let intrinsic = match operation {
            Rmw::FMax => "llvm.maxnum",
            Rmw::FMin => "llvm.minnum",
            Rmw::FMaximum => "llvm.maximum",
            Rmw::FMinimum => "llvm.minimum",
            Rmw::FMaximumNum => "llvm.maximumnum",
            Rmw::FMinimumNum => "llvm.minimumnum",
            Rmw::USubSat => "llvm.usub.sat",
            _ => return Some(self.updated_plainly(operation, old, value)),
        };
        self.intrinsic(intrinsic, ty, &[old, value])
    }

    fn updated_plainly(&mut self, operation: Rmw, old: Value, value: Value) -> Value {
        match operation {
            Rmw::Add => self.add(old, value),
            Rmw::Sub => self.sub(old, value),
            Rmw::And => self.and(old, value),
            Rmw::Or => self.or(old, value),
            Rmw::Xor => self.xor(old, value),
            Rmw::Max => self.pick(Predicate::Sgt, old, value),
            Rmw::Min => self.pick(Predicate::Slt, old, value),
            Rmw::UMax => self.pick(Predicate::Ugt, old, value),
            Rmw::UMin => self.pick(Predicate::Ult, old, value),
            Rmw::FAdd => self.binary(Binary::FAdd, old, value),
            Rmw::FSub => self.binary(Binary::FSub, old, value),
            Rmw::Nand => {
                let both = self.and(old, value);
                self.not(both)
            }
            Rmw::UIncWrap => {
                let ty = self.type_of(old);
                let (wraps, zero, next) =
                    (self.compare(Predicate::Uge, old, value), self.null(ty), self.binary_with(Binary::Add, old, 1));
                self.select(wraps, zero, next)
            }
            Rmw::UDecWrap => {
                // Zero wraps to the greatest number, so one comparison catches it and everything above the limit.
                let previous = self.binary_with(Binary::Sub, old, 1);
                self.pick(Predicate::Ult, previous, value)
            }
            Rmw::USubCond => {
                let (fits, difference) = (self.compare(Predicate::Uge, old, value), self.sub(old, value));
                self.select(fits, difference, old)
            }
            _ => value,
        }
    }

    /// LLVM 2.9's atomics order nothing. Its one barrier goes on whichever side needs ordering.
    fn as_intrinsics(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Option<Value> {
        let access = op.access()?;
        if matches!(op, Op::Fence(_)) {
            return self.barrier();
        }
        if access.ordering >= Ordering::Release {
            self.barrier()?;
        }
        let data = operands.get(1).map_or(ty, |&value| self.type_of(value));
        let is_one_access = self.types().int_bits(data) <= Some(self.goal.layout.pointer_bits(0));
        let volatile = Access { align: access.align, volatile: true, ..Access::PLAIN };
        let result = match op {
            Op::Load(_) if is_one_access => self.emit(Op::Load(volatile), ty, operands),
            Op::Store(_) if is_one_access => self.emit(Op::Store(volatile), ty, operands),
            Op::Load(_) => {
                let zero = self.null(data);
                self.intrinsic("llvm.atomic.cmp.swap", data, &[operands[0], zero, zero])?
            }
            Op::CmpXchg { .. } => self.intrinsic("llvm.atomic.cmp.swap", data, operands)?,
            Op::Rmw { operation, .. } => {
                let (name, _) = ATOMIC_INTRINSICS.iter().find(|(_, own)| *own == operation)?;
                self.intrinsic(&format!("llvm.atomic.{name}"), data, operands)?
            }
            _ => self.intrinsic("llvm.atomic.swap", data, operands)?,
        };
        if matches!(access.ordering, Ordering::Acquire | Ordering::AcqRel | Ordering::SeqCst) {
            self.barrier()?;
        }
        Some(result)
    }

    fn barrier(&mut self) -> Option<Value> {
        let (yes, device) = (self.int(TypeId::I1, 1), self.null(TypeId::I1));
        self.intrinsic("llvm.memory.barrier", TypeId::VOID, &[yes, yes, yes, yes, device])
    }

    /// One of LLVM 2.9's intrinsics as an instruction. `name` follows `llvm.`.
    pub(crate) fn atomic_intrinsic(&mut self, name: &str, ty: TypeId, arguments: &[Value]) -> Option<Value> {
        let access = Access { ordering: Ordering::Monotonic, ..Access::PLAIN };
        let op = match name.strip_prefix("atomic.") {
            None => return Some(self.emit(Op::Fence(Access { ordering: Ordering::SeqCst, ..access }), ty, &[])),
            Some("cmp.swap") => Op::CmpXchg { access, failure: Ordering::Monotonic, weak: false },
            Some(name) => Op::Rmw {
                access,
                operation: ATOMIC_INTRINSICS.iter().find(|(own, _)| *own == name)?.1,
                elementwise: false,
            },
        };
        Some(self.lowered(op, Flags::NONE, ty, arguments))
    }
}
