//! Gives each of OpenCL 2.0's generic pointers the named address space that it points into.
//!
//! A survey sorts the generic pointers of each body into classes that must share an address space. The plan then
//! follows the calls from each kernel, and has a function copied for each combination of address spaces that it is
//! called with. Pointers that pass through memory, other than a plain local variable, are one class for the module.

mod classes;
mod constants;
mod plan;
mod rewrite;

use self::classes::{Classes, GENERIC, PRIVATE};
use self::plan::Plan;
use crate::driver::prelude::*;
use crate::passes::retype::TypeMap;

/// Notes each function that had one, and refuses each in which one could point into several address spaces.
pub fn resolve(rewriter: &mut HeaderRewriter) {
    if !rewriter.types.ids().any(|ty| classes::is_generic(&rewriter.types, ty)) {
        return;
    }
    constants::resolve(rewriter.header, rewriter.log);
    rewriter.rewrite_bodies(|rewriter| constants::resolve(&mut rewriter.editor, rewriter.log));
    let classes = rewriter.survey(|query, body| (body.function, Classes::of(query.scope, body))).into_iter().collect();
    let plan = match Plan::new(rewriter.header, &classes) {
        Ok(plan) => plan,
        Err((function, obstacle)) => {
            rewriter.log.place = Some(function);
            return rewriter.log.refuse(Subject::other(obstacle));
        }
    };
    rewrite::apply(rewriter, &plan, &classes);

    // What is left are the types of memory. With pointees they would need casts, so they stay, and are refused.
    if !rewriter.typed_pointers {
        let stored = rewriter.types.pointer(None, plan.stored.unwrap_or(PRIVATE));
        let types = &rewriter.types;
        TypeMap::new(types, |ty| matches!(ty, Type::Pointer { address_space: GENERIC, .. }).then_some(stored))
            .apply(rewriter);
    }
}
