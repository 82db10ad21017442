//! Intrinsics that gained or lost a parameter: from any form to the newest, and from that to the target's.

use hashbrown::HashMap;

use super::IntrinsicCall;
use crate::driver::prelude::*;

/// How the parameters of an intrinsic changed.
#[derive(Clone, Copy)]
pub enum Change {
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

pub fn change_of(intrinsic: Intrinsic) -> Option<Change> {
    use IntrinsicId::*;
    Some(match intrinsic.id()? {
        LifetimeStart | LifetimeEnd => Change::Lifetime,
        Memcpy | Memmove => Change::Alignment { count: 5, position: 3, pointers: &[0, 1] },
        Memset => Change::Alignment { count: 5, position: 3, pointers: &[0] },
        MaskedLoad | MaskedGather => Change::Alignment { count: 4, position: 1, pointers: &[0] },
        MaskedStore | MaskedScatter => Change::Alignment { count: 4, position: 2, pointers: &[1] },
        Ctlz | Cttz => Change::Appended(1, &[(TypeId::I1, 0)]),
        Objectsize => Change::Appended(2, &[(TypeId::I1, 0), (TypeId::I1, 0)]),
        Prefetch => Change::Appended(3, &[(TypeId::I32, 1)]),
        CoroEnd => Change::Appended(2, &[(TypeId::TOKEN, 0)]),
        VarAnnotation | PtrAnnotation => Change::Annotation,
        AmdgcnMakeBufferRsrc | XrayCustomevent | XrayTypedevent => Change::Widened,
        ExperimentalConstrainedCeil
        | ExperimentalConstrainedFloor
        | ExperimentalConstrainedRound
        | ExperimentalConstrainedTrunc => Change::Rounding(3),
        ExperimentalConstrainedMaxnum | ExperimentalConstrainedMinnum => Change::Rounding(4),
        _ => return None,
    })
}

pub fn is_masked_access(intrinsic: Intrinsic) -> bool {
    matches!(
        intrinsic.id(),
        Some(
            IntrinsicId::MaskedLoad | IntrinsicId::MaskedGather | IntrinsicId::MaskedStore | IntrinsicId::MaskedScatter
        )
    )
}

/// Attribute lists with a parameter inserted (true) or removed at a position.
#[derive(Default)]
struct ShiftedAttributes(HashMap<(Attributes, usize, bool), Attributes>);

/// Inserts an argument, or with `None` removes one, and moves the attributes of those after it.
fn shift(rewriter: &mut Rewriter, call: &mut IntrinsicCall, position: usize, inserted: Option<Value>) {
    match inserted {
        Some(argument) => call.arguments.insert(position, argument),
        None => _ = call.arguments.remove(position),
    }
    let table = &rewriter.header().attributes;
    let list = call.attributes;
    let new_slot = |slot: Slot| match slot.as_parameter().filter(|&index| index >= position) {
        None => Some(slot),
        Some(index) if inserted.is_some() => Some(Slot::parameter(index + 1)),
        Some(index) => (index > position).then(|| Slot::parameter(index - 1)),
    };
    let shifted = rewriter.cache::<ShiftedAttributes>().0.entry((list, position, inserted.is_some()));
    call.attributes = *shifted.or_insert_with(|| table.rearranged(list, new_slot));
}

pub(super) fn make_newest(rewriter: &mut Rewriter, call: &mut IntrinsicCall) {
    let count = call.arguments.len();
    match change_of(call.intrinsic) {
        Some(Change::Appended(oldest, defaults)) if count >= oldest => {
            for &(ty, number) in defaults.iter().skip(count - oldest) {
                call.arguments.push(if number == 0 { rewriter.null(ty) } else { rewriter.int(ty, number) });
            }
        }
        Some(Change::Alignment { count: older, position, pointers }) if count == older => {
            let given = rewriter.scope().unsigned(call.arguments[position]).filter(|bytes| bytes.is_power_of_two());
            shift(rewriter, call, position, None);
            let Some(bytes) = given.or_else(|| natural_alignment(rewriter, call)) else { return };
            for &index in pointers {
                let alignment = Attribute::Known(Attr::Align, Payload::Number(bytes));
                call.attributes = rewriter.module.attributes.with(call.attributes, Slot::parameter(index), alignment);
            }
        }
        Some(Change::Rounding(older)) if count == older => shift(rewriter, call, older - 2, None),
        Some(Change::Annotation) if count == 4 => {
            call.arguments.push(rewriter.null(rewriter.type_of(call.arguments[1])))
        }
        _ => {}
    }
}

/// For the masked accesses, an alignment of zero meant that of the element.
fn natural_alignment(rewriter: &Rewriter, call: &IntrinsicCall) -> Option<u64> {
    let vector = if call.ty == TypeId::VOID { rewriter.type_of(call.arguments[0]) } else { call.ty };
    let bytes = (rewriter.conversion.source_layout.bits(rewriter.types(), rewriter.types().scalar(vector))? / 8).max(1);
    (is_masked_access(call.intrinsic) && bytes.is_power_of_two()).then_some(bytes)
}

/// Gives a call the target's count of parameters. Returns false if that would change what it means.
pub fn fit_count(rewriter: &mut Rewriter, call: &mut IntrinsicCall, wanted: usize) -> bool {
    let count = call.arguments.len();
    match change_of(call.intrinsic) {
        Some(Change::Appended(oldest, defaults))
            if (oldest..count).contains(&wanted) && count == oldest + defaults.len() =>
        {
            // A count of zeros that is defined for zero will do for one that need not be.
            let takes_any = matches!(call.intrinsic.id(), Some(IntrinsicId::Ctlz | IntrinsicId::Cttz));
            for (position, &(_, default)) in (wanted..count).zip(&defaults[wanted - oldest..]).rev() {
                let Some(constant) = rewriter.scope().constant(call.arguments[position]) else { return false };
                let is_default = constant.kind == ConstantKind::Bits(default as u64)
                    || default == 0 && constant.kind == ConstantKind::Null;
                if !is_default && !takes_any {
                    return false;
                }
                shift(rewriter, call, position, None);
            }
        }
        Some(Change::Alignment { count: older, position, pointers }) if wanted == older && count + 1 == older => {
            let bytes = pointers.iter().map(|&index| call.alignment_of(rewriter.module, index)).fold(1 << 29, u64::min);
            call.attributes =
                rewriter.module.attributes.without(call.attributes, |attribute| attribute.is(Attr::Align));
            let alignment = rewriter.int(TypeId::I32, bytes as i64);
            shift(rewriter, call, position, Some(alignment));
        }
        Some(Change::Lifetime) if (count, wanted) == (1, 2) => {
            let whole_object = rewriter.int(TypeId::I64, -1);
            shift(rewriter, call, 0, Some(whole_object));
        }
        Some(Change::Rounding(older)) if (count + 1, wanted) == (older, older) => {
            let mode = rewriter.string("round.dynamic");
            shift(rewriter, call, older - 2, Some(mode));
        }
        Some(Change::Annotation) if (count, wanted) == (5, 4) => shift(rewriter, call, 4, None),
        _ => {}
    }
    true
}
