//! What an optimizer cannot see through.

use crate::driver::prelude::*;

/// The same bits, by way of a volatile store and load.
pub fn through_memory(rewriter: &mut Rewriter, value: Value) -> Value {
    let types = rewriter.types();
    let ty = rewriter.type_of(value);
    // Old back ends store every lane of such a vector to the same byte.
    if let Some(bits) = types.int_bits(ty).filter(|bits| bits % 8 != 0 && types.is_vector(ty)) {
        let in_bytes = types.shaped_like(ty, types.int(bits.next_multiple_of(8)));
        let widened = rewriter.cast(Cast::ZExt, value, in_bytes);
        let hidden = through_memory(rewriter, widened);
        return rewriter.cast(Cast::Trunc, hidden, ty);
    }
    let access = Access { volatile: true, ..Access::PLAIN };
    let slot = rewriter.stack_slot(ty, rewriter.conversion.source_layout.alloca_address_space);
    rewriter.store(slot, value, access);
    rewriter.load(ty, slot, access)
}

/// Inline assembly without operands, which stays where it is.
pub fn side_effect(rewriter: &mut Rewriter, text: &str) -> Value {
    let signature = rewriter.types().function(TypeId::VOID, &[], false);
    let ty = rewriter.module.pointer_to(signature, 0);
    let callee = rewriter.pool().add_asm(ty, Asm::new(signature, text, "", true));
    rewriter.call(callee, signature, &[])
}
