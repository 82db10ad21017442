//! Calls to functions that the module may not have declared.

use crate::driver::prelude::*;

/// Whether the body has funclets, once that has been asked.
#[derive(Default)]
struct HasFunclets(Option<bool>);

/// Calls a function by name, and declares it with these attributes if the module has not.
pub fn call_declared(
    rewriter: &mut Rewriter,
    name: &str,
    result: TypeId,
    arguments: &[Value],
    attributes: &[Attr],
) -> Value {
    let signature = rewriter.signature_for(result, arguments);
    let attributes = rewriter.module.attributes.of_function(attributes);
    let callee = rewriter.declare_function(name, signature, attributes);
    rewriter.call(callee, signature, arguments)
}

/// The same for a function of the C library or of the unwinder.
pub fn call_library(
    rewriter: &mut Rewriter,
    name: &str,
    result: TypeId,
    arguments: &[Value],
    attributes: &[Attr],
) -> Value {
    if has_funclets(rewriter) {
        // WinEHPrepare deletes a call inside a funclet that does not name it.
        rewriter.log.refuse(Subject::other(format!("a call to `{name}`, in place of an intrinsic, beside funclets")));
    }
    call_declared(rewriter, name, result, arguments, attributes)
}

fn has_funclets(rewriter: &mut Rewriter) -> bool {
    let known = rewriter.state::<HasFunclets>().0;
    let is_pad = |inst: &Inst| matches!(inst.op, Op::CatchPad | Op::CleanupPad);
    let has_any = known
        .unwrap_or_else(|| rewriter.function().personality.is_some() && rewriter.body.all_insts().iter().any(is_pad));
    *rewriter.state::<HasFunclets>().0.insert(has_any)
}
