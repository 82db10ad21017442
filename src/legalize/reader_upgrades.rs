//! What a release's bitcode reader mends in an older module with typed pointers, and its `llvm-as` demands as written.

use super::pointers::{add_element_types, cast_resolvers};
use super::{Goal, Log};
use crate::ir::Module;
use crate::version::Feature;

pub fn run(module: &mut Module, goal: &Goal, _: &mut Log) {
    // `BitcodeReader::propagateAttributeTypes` and `resolveGlobalAndIndirectSymbolInits`, both from LLVM 14 on.
    if goal.is_text && module.typed_pointers && goal.has(Feature::ExplicitAsmTypes) && goal.source != goal.release {
        module.edit_bodies(goal.workers, || (), |(), module, body| add_element_types(module, body));
        cast_resolvers(module);
    }
}
