//! The intrinsics that BPF's passes put around plain instructions, to keep them in a form that the kernel's verifier
//! takes. BPFCheckAndAdjustIR.cpp removes them in the same way.

use crate::driver::prelude::*;
use crate::expand::IntrinsicCall;
use crate::version::IntrinsicId::*;

pub fn expand(rewriter: &mut Rewriter, call: &IntrinsicCall) -> Option<Value> {
    match (call.intrinsic.id()?, call.arguments.as_slice()) {
        (BpfPassthrough, &[_, value]) => Some(value),
        (BpfCompare, &[predicate, a, b]) if rewriter.type_of(a) == rewriter.type_of(b) => {
            let code = u8::try_from(rewriter.scope().unsigned(predicate)?).ok()?;
            let predicate = Predicate::from_repr(code).filter(|predicate| !predicate.is_float())?;
            Some(rewriter.compare(predicate, a, b))
        }
        (BpfGetelementptrAndLoad, _) => {
            let (address, access) = place(rewriter, call, 0)?;
            Some(rewriter.load(call.ty, address, access))
        }
        (BpfGetelementptrAndStore, &[value, ..]) => {
            let (address, access) = place(rewriter, call, 1)?;
            rewriter.store(address, value, access);
            Some(Value::NONE)
        }
        _ => None,
    }
}

/// The address and the manner of an access, from the arguments that start with its base.
fn place(rewriter: &mut Rewriter, call: &IntrinsicCall, start: usize) -> Option<(Value, Access)> {
    let &[base, volatile, ordering, _, alignment, _, ref indices @ ..] = call.arguments.get(start..)? else {
        return None;
    };
    let scope = rewriter.scope();
    let attributes = &rewriter.header().attributes;
    let &Payload::Type(source) = attributes.get(call.attributes, Slot::parameter(start), Attr::Elementtype)? else {
        return None;
    };
    // These are the numbers of `llvm::AtomicOrdering`. BPF has one synchronization scope.
    let ordering = match scope.unsigned(ordering)? {
        0 => Ordering::NotAtomic,
        1 => Ordering::Unordered,
        2 => Ordering::Monotonic,
        4 if start == 0 => Ordering::Acquire,
        5 if start == 1 => Ordering::Release,
        7 => Ordering::SeqCst,
        _ => return None,
    };
    let align = Align::of_bytes(1 << scope.unsigned(alignment).filter(|&power| power < 30)?);
    let access = Access { align, ordering, volatile: scope.unsigned(volatile)? != 0, ..Access::PLAIN };

    let mut element = source;
    for (position, &index) in indices.iter().enumerate() {
        let number = scope.signed(index)?;
        if rewriter.types().as_struct(element).is_some() && position > 0 {
            let field = rewriter.types().member(element, number.try_into().ok()?);
            element = field.filter(|_| rewriter.type_of(index) == TypeId::I32)?;
        } else if position > 0 {
            element = rewriter.types().member(element, 0)?;
        }
    }
    let base = rewriter.pointing_to(base, source);
    let ty = rewriter.module.pointer_to(element, 0);
    Some((rewriter.emit(Op::gep(source), ty, &[&[base], indices].concat()), access))
}
