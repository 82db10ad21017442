//! Exponentials, logarithms and roots. Older back ends compile LLVM's intrinsics to one approximate instruction. Newer
//! ones make them accurate, and AMD's libraries rely on that.

use std::f64::consts::{LN_2, LOG2_10, LOG2_E, LOG10_2};

use super::AMDGCN;
use crate::driver::prelude::*;
use crate::expand::{IntrinsicCall, call_declared, expand_with, per_lane};
use crate::version::IntrinsicId::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "amdgpu-math-instructions",
        kind: BackEnd,
        applies: loses(Feature::AmdgpuAccurateMath).called("an intrinsic for one of AMDGPU's math instructions"),
        machines: AMDGCN,
        treatment: Treatment::Rewritten,
        why: "It becomes the intrinsic that the older back end compiles to the same instruction, such as `llvm.exp2` \
              for `llvm.amdgcn.exp2`, and `llvm.amdgcn.ldexp` for `llvm.ldexp`.",
        evidence: "VOP1Instructions.td, `V_EXP_F32`",
        hooks: &[
            Hook::Call {
                callees: Callees::Overloads(&[AmdgcnExp2, AmdgcnLog], |_, _| true),
                when: Always,
                fix: Some(respell),
            },
            Hook::Call {
                callees: Callees::Overloads(&[AmdgcnSqrt], |query, _| {
                    !Intrinsic::from(AmdgcnSqrt).is_in(query.conversion.release)
                }),
                when: Always,
                fix: Some(respell),
            },
            Hook::Call {
                callees: Callees::Overloads(&[Ldexp], |_, own| {
                    matches!(own.parameters[..], [TypeId::FLOAT | TypeId::DOUBLE, TypeId::I32])
                }),
                when: Always,
                fix: Some(respell),
            },
        ],
    },
    Rule {
        id: "amdgpu-accurate-math",
        kind: Meaning,
        applies: loses(Feature::AmdgpuAccurateMath),
        machines: AMDGCN,
        treatment: Treatment::Rewritten,
        why: "The older back end loses denormals, up to dozens of bits of a `double` root, and several of an \
              exponential. Unless the call has `afn`, it gets the scaling and the corrections that a newer one adds.",
        evidence: "AMDGPUISelLowering.cpp, `lowerFEXP`, `LowerFLOGCommon`; SIISelLowering.cpp, `lowerFSQRTF64`",
        hooks: &[
            Hook::Call {
                callees: Callees::Intrinsics(&[Exp, Exp2, Log, Log2, Log10]),
                when: Once(|query, site| is_exact(query, site, TypeId::FLOAT)),
                fix: Some(make_accurate),
            },
            Hook::Call {
                callees: Callees::Intrinsics(&[Sqrt]),
                when: Once(|query, site| is_exact(query, site, TypeId::DOUBLE)),
                fix: Some(make_accurate),
            },
        ],
    },
    Rule {
        id: "amdgpu-float-root",
        kind: Meaning,
        applies: loses(Feature::AmdgpuRoundedFloatRoots),
        machines: AMDGCN,
        treatment: Treatment::Rewritten,
        why: "The instruction may be one unit off, and flushes denormals. Unless `afn` or `!fpmath` allows that, the \
              root is corrected. `llvm.exp10`, which came with the same release, is computed as `llvm.exp` is.",
        evidence: "SIISelLowering.cpp, `lowerFSQRTF32`",
        hooks: &[
            Hook::Call {
                callees: Callees::Intrinsics(&[Sqrt]),
                when: Once(|query, site| is_exact(query, site, TypeId::FLOAT) && !has_tolerance(query, site)),
                fix: Some(make_accurate),
            },
            Hook::Call {
                callees: Callees::Overloads(&[Exp10], |query, own| query.types().scalar(own.result) == TypeId::FLOAT),
                when: Always,
                fix: Some(make_accurate),
            },
        ],
    },
];

fn is_exact(query: &Query, site: &CallSite, ty: TypeId) -> bool {
    query.types().scalar(site.ty) == ty && !site.flags.contains(Flags::AFN)
}

/// Whether `!fpmath` allows an error of one unit in the last place.
fn has_tolerance(query: &Query, site: &CallSite) -> bool {
    let Some((body, id)) = query.body.zip(site.original) else { return false };
    let accuracy = body.attachments_of(id).find(|own| Some(own.kind) == query.module.metadata_kind("fpmath"));
    let units = accuracy.and_then(|own| query.constant(query.unwrapped(*query.tuple(own.node).first()?)?));
    matches!(units.map(|units| units.kind), Some(ConstantKind::Bits(bits)) if f32::from_bits(bits as u32) >= 1.0)
}

fn respell(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    expand_with(rewriter, site, |rewriter, call| {
        let older = match call.intrinsic.id()? {
            AmdgcnExp2 => Exp2,
            AmdgcnLog => Log2,
            AmdgcnSqrt => Sqrt,
            _ => AmdgcnLdexp,
        };
        Some(Floats { rewriter, ty: call.ty }.instruction(older, &call.arguments))
    })
}

fn make_accurate(rewriter: &mut Rewriter, site: &CallSite) -> Repair {
    expand_with(rewriter, site, |rewriter, call: &IntrinsicCall| {
        let ty = rewriter.types().scalar(call.ty);
        per_lane(rewriter, call.ty, &call.arguments, |rewriter, lane| {
            let mut floats = Floats { rewriter, ty };
            Some(match call.intrinsic.id()? {
                Exp2 => floats.exp2(lane[0]),
                Exp => floats.exponential(lane[0], LOG2_E),
                Exp10 => floats.exponential(lane[0], LOG2_10),
                Log2 => floats.logarithm(lane[0], 1.0),
                Log => floats.logarithm(lane[0], LN_2),
                Log10 => floats.logarithm(lane[0], LOG10_2),
                _ if ty == TypeId::FLOAT => floats.float_root(lane[0]),
                _ => floats.double_root(lane[0]),
            })
        })
    })
}

/// Arithmetic on one type of scalar.
struct Floats<'r, 'a> {
    rewriter: &'r mut Rewriter<'a>,
    ty: TypeId,
}

impl Floats<'_, '_> {
    /// A call that meets no rule again, since it is meant as the older back end takes it.
    fn instruction(&mut self, intrinsic: IntrinsicId, arguments: &[Value]) -> Value {
        if !Intrinsic::from(intrinsic).is_in(self.rewriter.conversion.release) {
            self.rewriter.log.refuse(Subject::Intrinsic(intrinsic.into()));
        }
        call_declared(self.rewriter, intrinsic.name(), self.ty, arguments, &[])
    }

    fn constant(&mut self, number: f64) -> Value {
        let bits = if self.ty == TypeId::FLOAT { (number as f32).to_bits().into() } else { number.to_bits() };
        self.rewriter.bits(self.ty, &[bits])
    }

    fn with(&mut self, operation: Binary, left: Value, right: f64) -> Value {
        let right = self.constant(right);
        self.rewriter.binary(operation, left, right)
    }

    fn is(&mut self, left: Value, predicate: Predicate, right: f64) -> Value {
        let right = self.constant(right);
        self.rewriter.compare(predicate, left, right)
    }

    /// `value`, changed by a constant if the condition holds.
    fn adjusted(&mut self, condition: Value, operation: Binary, value: Value, by: f64) -> Value {
        let changed = self.with(operation, value, by);
        self.rewriter.select(condition, changed, value)
    }

    /// `addend - left * right`, rounded once.
    fn residual(&mut self, addend: Value, left: Value, right: Value) -> Value {
        let negated = self.rewriter.emit(Op::FNeg, self.ty, &[left]);
        self.instruction(Fma, &[negated, right, addend])
    }

    /// A product with a constant that has more bits than a `float`: its nearest `float`, and the rest.
    fn long_product(&mut self, value: Value, factor: f64) -> (Value, Value) {
        let head = self.constant(factor);
        let tail = self.constant(factor - f64::from(factor as f32));
        let high = self.rewriter.binary(Binary::FMul, value, head);
        let negated = self.rewriter.emit(Op::FNeg, self.ty, &[high]);
        let error = self.instruction(Fma, &[value, head, negated]);
        (high, self.instruction(Fma, &[value, tail, error]))
    }

    /// The instruction flushes a denormal result.
    fn exp2(&mut self, power: Value) -> Value {
        let is_tiny = self.is(power, Predicate::Olt, -126.0);
        let raised = self.adjusted(is_tiny, Binary::FAdd, power, 64.0);
        let result = self.instruction(Exp2, &[raised]);
        self.adjusted(is_tiny, Binary::FMul, result, 2f64.powi(-64))
    }

    /// The power of two is split into a whole number and a fraction, which keeps all of its bits.
    fn exponential(&mut self, power: Value, log2_of_base: f64) -> Value {
        let (high, low) = self.long_product(power, log2_of_base);
        let whole = self.instruction(Rint, &[high]);
        let fraction = self.rewriter.binary(Binary::FSub, high, whole);
        let fraction = self.rewriter.binary(Binary::FAdd, fraction, low);
        let significand = self.instruction(Exp2, &[fraction]);
        // A NaN must not reach the conversion to an integer.
        let least = self.constant(-1000.0);
        let whole = self.instruction(Maxnum, &[whole, least]);
        let exponent = self.rewriter.cast(Cast::FpToSi, whole, TypeId::I32);
        let mut result = self.instruction(AmdgcnLdexp, &[significand, exponent]);
        for (predicate, bound, limit) in [(Predicate::Olt, -150.0, 0.0), (Predicate::Ogt, 128.0, f64::INFINITY)] {
            let is_beyond = self.is(power, predicate, bound);
            let limit = self.constant(limit);
            result = self.rewriter.select(is_beyond, limit, result);
        }
        result
    }

    /// The instruction takes a denormal for zero.
    fn logarithm(&mut self, number: Value, log_of_two: f64) -> Value {
        let is_tiny = self.is(number, Predicate::Olt, f32::MIN_POSITIVE.into());
        let scaled = self.adjusted(is_tiny, Binary::FMul, number, 2f64.powi(32));
        let mut result = self.instruction(Log2, &[scaled]);
        if log_of_two != 1.0 {
            let (high, low) = self.long_product(result, log_of_two);
            let sum = self.rewriter.binary(Binary::FAdd, high, low);
            let magnitude = self.instruction(Fabs, &[result]);
            let is_finite = self.is(magnitude, Predicate::Olt, f64::INFINITY);
            result = self.rewriter.select(is_finite, sum, result);
        }
        self.adjusted(is_tiny, Binary::FSub, result, 32.0 * log_of_two)
    }

    /// The right root is the instruction's, or one of its neighbours. The sign of a residual tells which.
    fn float_root(&mut self, number: Value) -> Value {
        let is_tiny = self.is(number, Predicate::Olt, 2f64.powi(-96));
        let scaled = self.adjusted(is_tiny, Binary::FMul, number, 2f64.powi(32));
        let estimate = self.instruction(Sqrt, &[scaled]);
        let bits = self.rewriter.cast(Cast::Bitcast, estimate, TypeId::I32);
        let mut root = estimate;
        for (step, predicate) in [(-1, Predicate::Ole), (1, Predicate::Ogt)] {
            let neighbour = self.rewriter.binary_with(Binary::Add, bits, step);
            let neighbour = self.rewriter.cast(Cast::Bitcast, neighbour, self.ty);
            let residual = self.residual(scaled, neighbour, estimate);
            let is_nearer = self.is(residual, predicate, 0.0);
            root = self.rewriter.select(is_nearer, neighbour, root);
        }
        self.adjusted(is_tiny, Binary::FMul, root, 2f64.powi(-16))
    }

    /// One step of Goldschmidt's method on the reciprocal root, and two of Newton's.
    fn double_root(&mut self, number: Value) -> Value {
        let is_tiny = self.is(number, Predicate::Olt, 2f64.powi(-767));
        let scaled = self.adjusted(is_tiny, Binary::FMul, number, 2f64.powi(256));
        let reciprocal = self.instruction(AmdgcnRsq, &[scaled]);
        let mut root = self.rewriter.binary(Binary::FMul, scaled, reciprocal);
        let mut half_reciprocal = self.with(Binary::FMul, reciprocal, 0.5);
        let half = self.constant(0.5);
        let error = self.residual(half, half_reciprocal, root);
        root = self.instruction(Fma, &[root, error, root]);
        half_reciprocal = self.instruction(Fma, &[half_reciprocal, error, half_reciprocal]);
        for _ in 0..2 {
            let residual = self.residual(scaled, root, root);
            root = self.instruction(Fma, &[residual, half_reciprocal, root]);
        }
        let root = self.adjusted(is_tiny, Binary::FMul, root, 2f64.powi(-128));
        let is_zero = self.is(number, Predicate::Oeq, 0.0);
        let is_infinite = self.is(number, Predicate::Oeq, f64::INFINITY);
        let is_own_root = self.rewriter.or(is_zero, is_infinite);
        self.rewriter.select(is_own_root, number, root)
    }
}
