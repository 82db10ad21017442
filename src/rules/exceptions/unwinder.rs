//! What both directions across LLVM 3.0 need.

use crate::driver::prelude::*;
use crate::expand::call_library;

/// The type of an exception and of a type in a clause.
pub fn byte_pointer(rewriter: &Rewriter) -> TypeId {
    rewriter.module.pointer_to(TypeId::I8, 0)
}

/// What the back end makes of both `resume` and `unwind`.
pub fn resume_unwinding(rewriter: &mut Rewriter, exception: Value) -> Repair {
    let triple = rewriter.conversion.triple;
    let name = if triple.is_darwin() && triple.arch() == Arch::Arm { "_Unwind_SjLj_Resume" } else { "_Unwind_Resume" };
    let exception = rewriter.bitcast(exception, byte_pointer(rewriter));
    call_library(rewriter, name, TypeId::VOID, &[exception], &[Attr::Noreturn]);
    rewriter.emit(Op::Unreachable, TypeId::VOID, &[]);
    Repair::Removed
}
