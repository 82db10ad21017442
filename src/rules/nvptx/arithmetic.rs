//! Arithmetic that older back ends for NVPTX get wrong.

use super::{NVPTX, is_nvvm};
use crate::driver::prelude::*;
use crate::expand::{IntrinsicCall, call_intrinsic, expand, expand_with};
use crate::version::IntrinsicId::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "nvptx-round",
        kind: Meaning,
        applies: about(Feature::NvptxRoundHalfAway).called("`llvm.round`").only_if(|conversion| {
            match is_nvvm(conversion) {
                true => conversion.lacks(Feature::NvptxRoundHalfAway),
                // `nvptx-generic-intrinsics` has it for the first back ends.
                false => conversion.loses(Feature::NvptxRoundHalfAway) && conversion.has(Feature::NvptxAddressCasts),
            }
        }),
        machines: NVPTX,
        treatment: Treatment::Rewritten,
        why: "It is computed from `llvm.trunc`. Older back ends emit `cvt.rni`, which takes 2.5 to 2 and not to 3.",
        evidence: "NVPTXISelLowering.cpp, `LowerFROUND`",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(&[Round], |_, _| true),
            when: Always,
            fix: Some(|rewriter, site| expand_with(rewriter, site, round)),
        }],
    },
    Rule {
        id: "nvptx-overflow-products",
        kind: BackEnd,
        applies: other("a product of more than 64 bits that reports overflow").only_if(|conversion| {
            match is_nvvm(conversion) {
                true => conversion.typed_pointers,
                false => conversion.loses(Feature::NvptxWideDivision),
            }
        }),
        machines: NVPTX,
        treatment: Treatment::Rewritten,
        why: "It is computed from the products of its halves. Older back ends call `__muloti4`, which no GPU has, or \
              crash.",
        evidence: "LegalizeIntegerTypes.cpp, `ExpandIntRes_XMULO`",
        hooks: &[Hook::Call {
            callees: Callees::Overloads(&[SmulWithOverflow, UmulWithOverflow], takes_wide_integer),
            when: Named(|query, site| Some(site.subject(query))),
            fix: Some(|rewriter, site| expand_with(rewriter, site, checked_product)),
        }],
    },
    Rule {
        id: "nvptx-wide-differences",
        kind: BackEnd,
        applies: loses(Feature::NvptxWideDifferences),
        machines: NVPTX,
        treatment: Treatment::Rewritten,
        why: "It is computed from the differences of its parts. Older back ends can add with a carry between two \
              registers of 64 bits, but not subtract.",
        evidence: "NVPTXInstrInfo.td, `SUBCCC`",
        hooks: &[
            Hook::Instruction {
                opcodes: &[Opcode::Binary(Binary::Sub)],
                when: If(|query, own| query.types().int_bits(own.ty) > Some(64)),
                fix: Some(|rewriter, id| subtract_in_parts(rewriter, id).into()),
            },
            Hook::Call {
                callees: Callees::Overloads(&[SsubWithOverflow, UsubWithOverflow], takes_wide_integer),
                when: Always,
                fix: Some(expand),
            },
        ],
    },
    Rule {
        id: "nvptx-flush-as-own-attribute",
        kind: Meaning,
        applies: loses(Feature::GpuDenormalAttributes).only_if(|conversion| !is_nvvm(conversion)),
        machines: NVPTX,
        treatment: Treatment::Rewritten,
        why: "A function that flushes `float` denormals gets \"nvptx-f32ftz\", which is all that older back ends look at.",
        evidence: "NVPTXISelLowering.cpp, `useF32FTZ`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: |rewriter| mark_flushing(rewriter, "nvptx-f32ftz", "true") }],
    },
    Rule {
        id: "nvptx-flush-as-denormal-mode",
        kind: Meaning,
        applies: gains(Feature::GpuDenormalAttributes, "the \"nvptx-f32ftz\" attribute"),
        machines: NVPTX,
        treatment: Treatment::Rewritten,
        why: "The function gets \"denormal-fp-math-f32\", which is all that newer back ends look at.",
        evidence: "NVPTXISelLowering.cpp, `useF32FTZ`",
        hooks: &[Hook::Pass {
            stage: Stage::Input,
            run: |rewriter| mark_flushing(rewriter, "denormal-fp-math-f32", "preserve-sign,preserve-sign"),
        }],
    },
];

fn mark_flushing(rewriter: &mut HeaderRewriter, key: &str, value: &str) {
    for id in rewriter.select_globals(|global| global.has_body) {
        if rewriter.flushes_float_denormals(id) {
            rewriter.set_function_setting(id, key, value);
            rewriter.log.place = Some(id);
            rewriter.log.note();
        }
    }
}

fn takes_wide_integer(query: &Query, function: &FunctionType) -> bool {
    function.parameters.first().and_then(|&ty| query.types().int_bits(ty)) > Some(64)
}

/// A part that is still too wide comes back to the rule.
fn subtract_in_parts(rewriter: &mut Rewriter, id: InstId) -> Option<Value> {
    let &[left, right] = rewriter.body.operands(id) else { return None };
    let types = rewriter.types();
    let ty = rewriter.body[id].ty;
    let bits = types.int_bits(ty)?;
    let low_bits = bits.next_power_of_two() / 2;
    let [low_type, high_type] = [low_bits, bits - low_bits].map(|bits| types.shaped_like(ty, types.int(bits)));
    let [left_low, right_low] = [left, right].map(|whole| rewriter.cast(Cast::Trunc, whole, low_type));
    let [left_high, right_high] = [left, right].map(|whole| {
        let lowered = rewriter.binary_with(Binary::LShr, whole, low_bits.into());
        rewriter.cast(Cast::Trunc, lowered, high_type)
    });
    let low = rewriter.sub(left_low, right_low);
    let borrows = rewriter.compare(Predicate::Ult, left_low, right_low);
    let minus_borrow = rewriter.cast(Cast::SExt, borrows, high_type);
    let high = rewriter.sub(left_high, right_high);
    let high = rewriter.add(high, minus_borrow);
    let [low, high] = [low, high].map(|part| rewriter.cast(Cast::ZExt, part, ty));
    let raised = rewriter.binary_with(Binary::Shl, high, low_bits.into());
    Some(rewriter.or(raised, low))
}

/// A product at twice the width would not do: libNVVM's optimizer turns that back into the intrinsic.
fn checked_product(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let &[left, right] = call.arguments.as_slice() else { return None };
    let ty = rewriter.type_of(left);
    let bits = rewriter.types().int_bits(ty).filter(|bits| bits % 2 == 0)?;
    let product = rewriter.mul(left, right);
    if call.intrinsic == UmulWithOverflow {
        let overflows = unsigned_product_overflows(rewriter, [left, right], bits / 2);
        return Some(rewriter.assemble(call.ty, &[product, overflows]));
    }
    let magnitudes = [left, right].map(|factor| {
        let negated = rewriter.negate(factor);
        rewriter.pick(Predicate::Sgt, factor, negated)
    });
    let is_too_wide = unsigned_product_overflows(rewriter, magnitudes, bits / 2);
    // The magnitude of a negative product may be one more than that of a positive one.
    let signs = rewriter.xor(left, right);
    let is_negative = rewriter.binary_with(Binary::LShr, signs, (bits - 1).into());
    let greatest = rewriter.mask(ty, 0..bits - 1);
    let limit = rewriter.add(greatest, is_negative);
    let magnitude = rewriter.mul(magnitudes[0], magnitudes[1]);
    let is_too_large = rewriter.compare(Predicate::Ugt, magnitude, limit);
    let overflows = rewriter.or(is_too_wide, is_too_large);
    Some(rewriter.assemble(call.ty, &[product, overflows]))
}

fn unsigned_product_overflows(rewriter: &mut Rewriter, factors: [Value; 2], half: u32) -> Value {
    let low_bits = rewriter.mask(rewriter.type_of(factors[0]), 0..half);
    let [left_low, right_low] = factors.map(|factor| rewriter.and(factor, low_bits));
    let [left_high, right_high] = factors.map(|factor| rewriter.binary_with(Binary::LShr, factor, half.into()));
    let [left_is_wide, right_is_wide] =
        [left_high, right_high].map(|high| rewriter.compare_with(Predicate::Ne, high, 0));
    let both_are_wide = rewriter.and(left_is_wide, right_is_wide);
    // Otherwise one of the two middle products is zero, and the sum cannot wrap.
    let low = rewriter.mul(left_low, right_low);
    let mut middle = rewriter.binary_with(Binary::LShr, low, half.into());
    for (high, low) in [(left_high, right_low), (right_high, left_low)] {
        let product = rewriter.mul(high, low);
        middle = rewriter.add(middle, product);
    }
    let carries = rewriter.compare(Predicate::Ugt, middle, low_bits);
    rewriter.or(both_are_wide, carries)
}

/// Every step is exact. An infinity has a fraction that is not a number, and so stays as it is.
fn round(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let number = *call.arguments.first()?;
    let magnitude = call_intrinsic(rewriter, Fabs, call.ty, &[number])?;
    let whole = call_intrinsic(rewriter, Trunc, call.ty, &[magnitude])?;
    let fraction = rewriter.binary(Binary::FSub, magnitude, whole);
    let (exponent_bits, fraction_bits) =
        rewriter.types().float_kind(call.ty)?.ieee_fields().filter(|&(_, bits)| bits < 64)?;
    let bias = (1 << (exponent_bits - 1)) - 1;
    let [half, one] = [bias - 1, bias].map(|exponent: u64| rewriter.bits(call.ty, &[exponent << fraction_bits]));
    let rounds_up = rewriter.compare(Predicate::Oge, fraction, half);
    let next = rewriter.binary(Binary::FAdd, whole, one);
    let rounded = rewriter.select(rounds_up, next, whole);
    call_intrinsic(rewriter, Copysign, call.ty, &[rounded, number])
}
