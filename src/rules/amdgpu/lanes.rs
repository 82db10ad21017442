//! Intrinsics that move a value between lanes. Each is an instruction on one 32-bit register.

use super::AMDGCN;
use crate::driver::prelude::*;
use crate::expand::{IntrinsicCall, call_intrinsic, expand_with};
use crate::limits;
use crate::version::IntrinsicId::*;

pub static RULES: &[Rule] = &[Rule {
    id: "amdgpu-lane-overloads",
    kind: BackEnd,
    applies: loses(Feature::AmdgpuLaneOverloads),
    machines: AMDGCN,
    treatment: Treatment::Rewritten,
    why: "Older releases move only `i32` between lanes. Any other value is moved 32 bits at a time.",
    evidence: "SIISelLowering.cpp, `lowerLaneOp`",
    hooks: &[Hook::Call {
        callees: Callees::Overloads(MOVES, |_, signature| signature.result != TypeId::I32),
        when: Always,
        fix: Some(|rewriter, site| expand_with(rewriter, site, move_by_words)),
    }],
}];

const MOVES: &[IntrinsicId] = &[
    AmdgcnReadfirstlane,
    AmdgcnReadlane,
    AmdgcnWritelane,
    AmdgcnPermlane16,
    AmdgcnPermlanex16,
    AmdgcnPermlane64,
    AmdgcnUpdateDpp,
    AmdgcnMovDpp,
    AmdgcnMovDpp8,
    AmdgcnSetInactive,
];

fn move_by_words(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    let types = rewriter.types();
    let layout = &rewriter.conversion.source_layout;
    let bits = u32::try_from(layout.bits(types, call.ty)?)
        .ok()
        .filter(|&bits| u64::from(bits / 32) <= limits::UNROLLED_ELEMENTS)?;
    let words = types.vector(TypeId::I32, bits.div_ceil(32));
    let padded = types.int(bits.next_multiple_of(32));
    let numbers =
        types.address_space(call.ty).map(|space| types.shaped_like(call.ty, types.int(layout.pointer_bits(space))));
    // The selectors of lanes and the controls are `i32` or `i1`, and stay whole.
    let is_moved = |position: usize| {
        let others: &[usize] = match call.intrinsic.id() {
            Some(AmdgcnWritelane) => &[2],
            Some(AmdgcnPermlane16 | AmdgcnPermlanex16 | AmdgcnUpdateDpp | AmdgcnSetInactive) => &[1],
            _ => &[],
        };
        position == 0 || others.contains(&position)
    };

    let mut arguments = call.arguments.clone();
    for (_, argument) in arguments.iter_mut().enumerate().filter(|&(position, _)| is_moved(position)) {
        let number = numbers.map_or(*argument, |numbers| rewriter.cast(Cast::PtrToInt, *argument, numbers));
        let integer = rewriter.cast(Cast::Bitcast, number, types.int(bits));
        let integer = rewriter.cast(Cast::ZExt, integer, padded);
        *argument = rewriter.cast(Cast::Bitcast, integer, if bits > 32 { words } else { padded });
    }
    let whole = if bits > 32 {
        let mut moved = Vec::new();
        for word in 0..bits.div_ceil(32) {
            let of_word =
                |(position, &own): (usize, &Value)| if is_moved(position) { rewriter.extract(own, word) } else { own };
            let own: Vec<_> = arguments.iter().enumerate().map(of_word).collect();
            moved.push(call_intrinsic(rewriter, call.intrinsic, TypeId::I32, &own)?);
        }
        rewriter.assemble(words, &moved)
    } else {
        call_intrinsic(rewriter, call.intrinsic, TypeId::I32, &arguments)?
    };
    let integer = rewriter.cast(Cast::Bitcast, whole, padded);
    let integer = rewriter.cast(Cast::Trunc, integer, types.int(bits));
    let number = rewriter.cast(Cast::Bitcast, integer, numbers.unwrap_or(call.ty));
    Some(rewriter.cast(Cast::IntToPtr, number, call.ty))
}
