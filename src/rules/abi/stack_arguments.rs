//! Values of 128 bits on 32-bit x86, which has its arguments and its wide results on the stack.

use hashbrown::HashMap;

use super::crosses;
use crate::driver::prelude::*;
use crate::passes::passing::{self, Content, Passing, Scheme, Site, Verdict};

pub static RULES: &[Rule] = &[
    Rule {
        id: "aligned-i128-results",
        kind: Meaning,
        applies: about(Feature::WholeI128Arguments)
            .called("an `i128` result on 32-bit x86")
            .only_if(|conversion| crosses(conversion, Feature::WholeI128Arguments)),
        machines: Machines::Only(&[Arch::X86]),
        treatment: Treatment::Rewritten,
        why: "It travels as `fp128`, or in an upgrade as four `i32`. From LLVM 18 a callee takes the caller's slot \
              for aligned to 16, as it always did for `fp128`.",
        evidence: "X86TargetMachine.cpp, `computeDataLayout`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: |rewriter| passing::apply(rewriter, &RESULTS) }],
    },
    Rule {
        id: "aligned-stack-arguments",
        kind: Meaning,
        applies: about(Feature::AlignedStackArguments)
            .only_if(|conversion| crosses(conversion, Feature::AlignedStackArguments)),
        machines: Machines::Only(&[Arch::X86]),
        treatment: Treatment::Rewritten,
        why: "It becomes two `i64`, after as much padding as the source release left. From LLVM 21 it is aligned to \
              16, and before that to 4.",
        evidence: "X86CallingConv.cpp, `CC_X86_32_I128_FP128`",
        hooks: &[Hook::Pass { stage: Stage::Input, run: |rewriter| passing::apply(rewriter, &ARGUMENTS) }],
    },
];

const RESULTS: Scheme = Scheme { concerns: is_wide, decide: carry_result, convert: convert_result };
const ARGUMENTS: Scheme = Scheme { concerns: is_wide, decide: place_arguments, convert: |_, value, _| value };

fn is_wide(query: &Query, ty: TypeId) -> bool {
    matches!(query.types()[ty], Type::Int(128) | Type::Float(FloatKind::Quad))
}

fn carry_result(query: &Query, site: &Site) -> Verdict {
    let types = query.types();
    if types[site.function.result] != Type::Int(128) {
        return Verdict::Same;
    }
    let result = match query.conversion.is_downgrade() {
        true => types.intern(Type::Float(FloatKind::Quad)),
        false => types.tuple(&[TypeId::I32; 4]),
    };
    let parameters = site.function.parameters.iter().enumerate().map(|(index, &ty)| (ty, Content::Whole(index)));
    Verdict::Changed(Passing { result, parameters: parameters.collect() })
}

fn convert_result(rewriter: &mut Rewriter, value: Value, ty: TypeId) -> Value {
    let types = rewriter.types();
    let own = rewriter.type_of(value);
    if own == ty || !types.is_aggregate(own) && !types.is_aggregate(ty) {
        return rewriter.cast(Cast::Bitcast, value, ty);
    }
    let vector = types.vector(TypeId::I32, 4);
    let whole = if types.is_aggregate(own) { value } else { rewriter.cast(Cast::Bitcast, value, vector) };
    let words = [0, 1, 2, 3].map(|index| rewriter.extract(whole, index));
    if types.is_aggregate(ty) {
        return rewriter.assemble(ty, &words);
    }
    let whole = rewriter.assemble(vector, &words);
    rewriter.cast(Cast::Bitcast, whole, ty)
}

/// Follows `CC_X86_32_C` in X86CallingConv.td.
fn place_arguments(query: &Query, site: &Site) -> Verdict {
    let types = query.types();
    let table = &query.module.attributes;
    let FunctionType { result, parameters: old, variadic } = site.function;
    let size = |ty: TypeId| {
        query
            .conversion
            .source_layout
            .extent(types, ty, &mut HashMap::new())
            .map_or(0, |own| own.size.min(u32::MAX.into()))
    };
    let is_aligned = query.conversion.source.has(Feature::AlignedStackArguments);
    let wide_count = old.iter().filter(|&&ty| is_wide(query, ty)).count();
    // A result that does not fit three registers goes to an address that is passed first.
    let has_hidden_address =
        size(*result) > 12 && !types.is_vector(*result) && types[*result] != Type::Float(FloatKind::X86Extended);
    let mut offset: u64 = if has_hidden_address { 4 } else { 0 };
    let mut vector_registers = if *variadic { 0 } else { 3 };
    let mut parameters = Vec::new();
    let mut placed = 0;
    let mut moves = false;
    for (index, &ty) in old.iter().enumerate() {
        let slot = Slot::parameter(index);
        if is_wide(query, ty) {
            let gap = offset.wrapping_neg() % 16;
            moves |= gap != 0;
            let gap = if is_aligned { gap } else { 0 };
            parameters.extend(std::iter::repeat_n((TypeId::I32, Content::Padding), gap as usize / 4));
            parameters.extend([false, true].map(|is_high| (TypeId::I64, Content::Half { argument: index, is_high })));
            offset += gap + 16;
            placed += 1;
            continue;
        }
        let is_irregular = site.convention != 0
            || table.has(site.attributes, slot, Attr::Inreg)
            || types.is_aggregate(ty)
            || size(ty) > 16;
        if is_irregular && placed < wide_count {
            // Only calls within the module can have a convention that an optimizer chose.
            return if site.convention == FAST { Verdict::Same } else { Verdict::Impossible };
        }
        offset = match table.get(site.attributes, slot, Attr::Byval) {
            Some(Payload::Type(copied)) => {
                offset.next_multiple_of(table.number(site.attributes, slot, Attr::Align).unwrap_or(4).max(4))
                    + size(*copied)
            }
            _ if types.is_vector(ty) && vector_registers > 0 => {
                vector_registers -= 1;
                offset
            }
            _ if types.is_vector(ty) => offset.next_multiple_of(16) + 16,
            _ => offset + size(ty),
        }
        .next_multiple_of(4);
        parameters.push((ty, Content::Whole(index)));
    }
    if moves { Verdict::Changed(Passing { result: *result, parameters }) } else { Verdict::Same }
}

const FAST: u16 = 8;
