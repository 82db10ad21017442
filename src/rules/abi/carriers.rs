//! Values that travel as another type would, which every release passes alike.

use super::crosses;
use crate::driver::prelude::*;
use crate::limits;
use crate::passes::passing::{self, Content, Passing, Scheme, Site, Verdict};

pub static RULES: &[Rule] = &[
    Rule {
        id: "half-arguments",
        kind: Meaning,
        applies: about(Feature::HalfAsBits).or(&[Feature::HalfInXmm, Feature::RiscvFloatRegisters]).only_if(
            |conversion| half_passing(conversion, conversion.source) != half_passing(conversion, conversion.release),
        ),
        machines: Machines::Only(&[Arch::X86, Arch::X86_64, Arch::Arm, Arch::RiscV32, Arch::RiscV64]),
        treatment: Treatment::Rewritten,
        why: "It travels in a type that the target passes as the source release passed `half`. Up to LLVM 10 that was \
              its value as a `float`. From 11 it is its bits, which x86 has in a general register up to 14.",
        evidence: "X86CallingConv.td, `f16`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: |rewriter| passing::apply(rewriter, &HALVES) }],
    },
    Rule {
        id: "short-vector-arguments",
        kind: Meaning,
        applies: about(Feature::WidenedVectors).only_if(|conversion| crosses(conversion, Feature::WidenedVectors)),
        machines: Machines::Only(Arch::X86_FAMILY),
        treatment: Treatment::Rewritten,
        why: "It travels as a vector of 128 bits. From LLVM 10 its lanes are the first of many; before, each was \
              widened until they filled the register.",
        evidence: "X86ISelLowering.cpp, `getPreferredVectorAction`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: |rewriter| passing::apply(rewriter, &SHORT_VECTORS) }],
    },
    Rule {
        id: "mask-arguments",
        kind: Meaning,
        applies: loses(Feature::PromotedLanes).called("a vector of `i1` as an argument or a result"),
        machines: Machines::Only(Arch::X86_FAMILY),
        treatment: Treatment::Rewritten,
        why: "Its lanes are widened until they fill a register, as later back ends do. Up to LLVM 3.0 the callee would \
              get other lanes than the caller gave.",
        evidence: "SelectionDAGBuilder.cpp, `getCopyToPartsVector`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: |rewriter| passing::apply(rewriter, &MASKS) }],
    },
    Rule {
        id: "mmx-arguments",
        kind: Meaning,
        applies: gains(Feature::MmxAsVector, "`x86_mmx` as an argument or a result"),
        machines: Machines::Only(Arch::X86_FAMILY),
        treatment: Treatment::Rewritten,
        why: "On x86-64 it travels as a `double`. A reader from LLVM 20 on would make it `<1 x i64>`, which goes in a \
              general register. 32-bit code had it in an MMX register, which nothing can ask for now.",
        evidence: "X86CallingConv.td, `x86mmx`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: |rewriter| passing::apply(rewriter, &MMX) }],
    },
    Rule {
        id: "riscv-vector-arguments",
        kind: Meaning,
        applies: about(Feature::RiscvFloatRegisters)
            .called("a vector as an argument or a result")
            .only_if(|conversion| crosses(conversion, Feature::RiscvFloatRegisters)),
        machines: Machines::Only(&[Arch::RiscV32, Arch::RiscV64]),
        treatment: Treatment::Refused,
        why: "Floats are in general registers at first, and in floating-point ones later. More than two lanes go by \
              address, and an older caller writes them beyond the slot. clang and rustc pass integers instead.",
        evidence: "RISCVISelLowering.cpp, `CC_RISCV`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: |rewriter| passing::apply(rewriter, &LOOSE_LANES) }],
    },
];

const HALVES: Scheme = Scheme {
    concerns: |query, ty| contains(query.types(), ty, |types, own| types.float_kind(own) == Some(FloatKind::Half)),
    decide: |query, site| carried(query, site, half_carrier),
    convert: |rewriter, value, ty| memberwise(rewriter, value, ty, convert_half),
};

const SHORT_VECTORS: Scheme = Scheme {
    concerns: |query, ty| contains(query.types(), ty, |types, own| short_vector(types, own).is_some()),
    decide: |query, site| carried(query, site, vector_carrier),
    convert: |rewriter, value, ty| memberwise(rewriter, value, ty, convert_lanes),
};

const MASKS: Scheme = Scheme {
    concerns: |query, ty| contains(query.types(), ty, |types, own| mask_lanes(types, own).is_some()),
    decide: |query, site| carried(query, site, mask_carrier),
    convert: |rewriter, value, ty| memberwise(rewriter, value, ty, convert_lanes),
};

const LOOSE_LANES: Scheme = Scheme {
    concerns: |query, ty| {
        contains(
            query.types(),
            ty,
            |types, own| matches!(types.shape(own), Some((lanes, false)) if lanes > 2 || types.float_kind(own).is_some()),
        )
    },
    decide: |_, _| Verdict::Impossible,
    convert: |_, value, _| value,
};

const MMX: Scheme = Scheme {
    concerns: |query, ty| contains(query.types(), ty, |types, own| types[own] == Type::Mmx),
    decide: |query, site| carried(query, site, mmx_carrier),
    convert: |rewriter, value, ty| {
        memberwise(rewriter, value, ty, |rewriter, value, ty| rewriter.cast(Cast::Bitcast, value, ty))
    },
};

/// The type that carries a scalar or a vector, given whether it is a result. `None` if none can.
type Carrier = fn(&Query, TypeId, bool) -> Option<TypeId>;

/// Looks as deep as a value can be taken apart here.
fn contains(types: &Types, ty: TypeId, is_it: fn(&Types, TypeId) -> bool) -> bool {
    let mut pending = smallvec::SmallVec::<[TypeId; 8]>::from_slice(&[ty]);
    for _ in 0..limits::PADDED_MEMBERS {
        match pending.pop() {
            Some(next) if types.is_aggregate(next) => pending.extend(types[next].children()),
            Some(next) if is_it(types, next) => return true,
            Some(_) => {}
            None => break,
        }
    }
    false
}

fn carried(query: &Query, site: &Site, carrier: Carrier) -> Verdict {
    let of = |ty: TypeId, is_result: bool| carrier_of(query, ty, is_result, carrier, &mut { limits::PADDED_MEMBERS });
    let parameters =
        site.function.parameters.iter().enumerate().map(|(index, &ty)| Some((of(ty, false)?, Content::Whole(index))));
    match parameters.collect::<Option<Vec<_>>>().zip(of(site.function.result, true)) {
        Some((parameters, result))
            if result == site.function.result && parameters.iter().map(|(ty, _)| ty).eq(&site.function.parameters) =>
        {
            Verdict::Same
        }
        Some((parameters, result)) => Verdict::Changed(Passing { result, parameters }),
        None => Verdict::Impossible,
    }
}

/// A back end passes an aggregate as its members, one by one.
fn carrier_of(query: &Query, ty: TypeId, is_result: bool, carrier: Carrier, budget: &mut u32) -> Option<TypeId> {
    let types = query.types();
    if !types.is_aggregate(ty) {
        return carrier(query, ty, is_result);
    }
    *budget = budget.checked_sub(u32::try_from(types.member_count(ty)?).ok()?.max(1))?;
    let members: Vec<_> = (0..types.member_count(ty)?).map(|index| types.member(ty, index)).collect::<Option<_>>()?;
    let carriers: Vec<_> =
        members.iter().map(|&member| carrier_of(query, member, is_result, carrier, budget)).collect::<Option<_>>()?;
    Some(if carriers == members { ty } else { types.tuple(&carriers) })
}

fn memberwise(
    rewriter: &mut Rewriter,
    value: Value,
    ty: TypeId,
    convert: fn(&mut Rewriter, Value, TypeId) -> Value,
) -> Value {
    let types = rewriter.types();
    if rewriter.type_of(value) == ty {
        return value;
    } else if !types.is_aggregate(ty) {
        return convert(rewriter, value, ty);
    }
    let mut members = Vec::new();
    while let Some(member_type) =
        types.member(ty, members.len() as u64).filter(|_| Some(members.len() as u64) < types.member_count(ty))
    {
        let member = rewriter.extract(value, members.len() as u32);
        members.push(memberwise(rewriter, member, member_type, convert));
    }
    rewriter.assemble(ty, &members)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum HalfPassing {
    AsFloat,
    AsInteger,
    /// Its bits are the low ones of what would hold a `float`.
    InFloatRegister,
}

fn is_riscv(conversion: &Conversion) -> bool {
    matches!(conversion.triple.arch(), Arch::RiscV32 | Arch::RiscV64)
}

fn half_passing(conversion: &Conversion, release: Release) -> HalfPassing {
    if release.lacks(Feature::HalfAsBits) || is_riscv(conversion) && release.lacks(Feature::RiscvFloatRegisters) {
        HalfPassing::AsFloat
    } else if conversion.triple.is_x86() && release.lacks(Feature::HalfInXmm) {
        HalfPassing::AsInteger
    } else {
        HalfPassing::InFloatRegister
    }
}

fn half_carrier(query: &Query, ty: TypeId, is_result: bool) -> Option<TypeId> {
    let types = query.types();
    let conversion = query.conversion;
    if types.float_kind(ty) != Some(FloatKind::Half) {
        return Some(ty);
    }
    match (half_passing(conversion, conversion.source), types.shape(ty)) {
        (HalfPassing::InFloatRegister, Some((2.., _))) if conversion.triple.is_x86() => {
            Some(types.shaped_like(ty, TypeId::I16))
        }
        // Each lane is passed on its own, which no one type stands for.
        (_, Some(_)) => None,
        (HalfPassing::AsFloat, None) => Some(TypeId::FLOAT),
        (HalfPassing::AsInteger, None) => Some(TypeId::I16),
        // 32-bit x86 has arguments on the stack, and a `float` result on the x87's.
        (HalfPassing::InFloatRegister, None) => Some(match (conversion.triple.arch(), is_result) {
            (Arch::X86, true) => types.vector(TypeId::I16, 8),
            (Arch::X86, false) => TypeId::I16,
            _ => TypeId::FLOAT,
        }),
    }
}

fn convert_half(rewriter: &mut Rewriter, value: Value, ty: TypeId) -> Value {
    let types = rewriter.types();
    let own = rewriter.type_of(value);
    if half_passing(rewriter.conversion, rewriter.conversion.source) == HalfPassing::AsFloat {
        return rewriter.cast(if ty == TypeId::FLOAT { Cast::FpExt } else { Cast::FpTrunc }, value, ty);
    }
    let integer = |ty: TypeId| types.int(types.plain_bits(ty).unwrap_or(16) as u32);
    if integer(own) == integer(ty) {
        return rewriter.cast(Cast::Bitcast, value, ty);
    }
    let bits = rewriter.cast(Cast::Bitcast, value, integer(own));
    let mut bits = rewriter.resize(Cast::ZExt, bits, integer(ty));
    if ty == TypeId::FLOAT && is_riscv(rewriter.conversion) {
        // RISC-V takes a narrow float for NaN unless the rest of its register is ones.
        let upper = rewriter.mask(TypeId::I32, 16..32);
        bits = rewriter.or(bits, upper);
    }
    rewriter.cast(Cast::Bitcast, bits, ty)
}

/// The lanes and their width. LLVM 10 changed nothing for vectors of `i1` and of floats.
fn short_vector(types: &Types, ty: TypeId) -> Option<(u32, u32)> {
    let (lanes, _) = types.shape(ty).filter(|&(lanes, is_scalable)| (2..16).contains(&lanes) && !is_scalable)?;
    let bits = types.int_bits(ty).filter(|bits| matches!(bits, 8 | 16 | 32))?;
    (lanes.next_power_of_two() * bits < 128).then_some((lanes, bits))
}

fn vector_carrier(query: &Query, ty: TypeId, _: bool) -> Option<TypeId> {
    let types = query.types();
    let Some((lanes, bits)) = short_vector(types, ty) else { return Some(ty) };
    // A vector of another length could not be widened to a legal one of the same lanes, and was taken apart.
    let bits = match query.conversion.source.has(Feature::WidenedVectors) {
        true => bits,
        false => 128 / Some(lanes).filter(|lanes| lanes.is_power_of_two())?,
    };
    Some(types.vector(types.int(bits), 128 / bits))
}

/// A vector of `i1` of any other length is passed lane by lane.
fn mask_lanes(types: &Types, ty: TypeId) -> Option<u32> {
    let (lanes, _) = types.shape(ty).filter(|&(_, is_scalable)| types.scalar(ty) == TypeId::I1 && !is_scalable)?;
    matches!(lanes, 2 | 4 | 8 | 16 | 32).then_some(lanes)
}

fn mask_carrier(query: &Query, ty: TypeId, _: bool) -> Option<TypeId> {
    let types = query.types();
    let Some(lanes) = mask_lanes(types, ty) else { return Some(ty) };
    Some(types.shaped_like(ty, types.int((128 / lanes).max(8))))
}

fn convert_lanes(rewriter: &mut Rewriter, value: Value, ty: TypeId) -> Value {
    let own = rewriter.type_of(value);
    let [from, to] = [own, ty].map(|vector| rewriter.types().shape(vector).map_or(0, |(lanes, _)| lanes));
    if from == to {
        return rewriter.resize(Cast::ZExt, value, ty);
    }
    let undef = rewriter.undef(own);
    rewriter.shuffle(value, undef, (0..to).map(|lane| Some(lane.min(from))))
}

fn mmx_carrier(query: &Query, ty: TypeId, _: bool) -> Option<TypeId> {
    let triple = query.conversion.triple;
    match query.types()[ty] {
        Type::Mmx if triple.arch() == Arch::X86 => None,
        Type::Mmx if triple.is_windows() => Some(TypeId::I64),
        Type::Mmx => Some(TypeId::DOUBLE),
        _ => Some(ty),
    }
}
