//! Gives a module the one datalayout that its consumer accepts.

use hashbrown::HashMap;

use crate::ir::{DataLayout, Module, TypeId};
use crate::legalize::{Goal, Log, Subject};

/// Refuses the module if that would move anything in memory.
pub fn adopt(module: &mut Module, text: &str, goal: &Goal, log: &mut Log) {
    if module.datalayout == text {
        return;
    }
    let (types, mut new) = (&module.types, DataLayout::parse(text.as_bytes()));
    // With opaque pointers, the legalizer pads the structs that a change to this one alignment would move.
    if let Some(wide) =
        goal.layout.extent(types, types.int(128), &mut HashMap::new()).filter(|_| !module.typed_pointers)
    {
        new.set_integer_alignment(128, wide.align);
    }
    let mut extents = [HashMap::new(), HashMap::new()];
    let moves = |&ty: &TypeId| {
        let [before, after] = [(0, &goal.layout), (1, &new)].map(|(side, layout)| {
            let size = layout.extent(types, ty, &mut extents[side]).map(|extent| extent.size);
            (size, layout.field_offsets(types, ty, &extents[side]).map(|(offsets, _)| offsets))
        });
        before != after
    };
    if !module.datalayout.is_empty() {
        if let Some(ty) = types.ids().find(moves) {
            log.refuse(Subject::other(format!("a datalayout that lays out `{}` differently", types.spell(ty))));
        }
        if goal.layout.big_endian != new.big_endian {
            log.refuse(Subject::other("a datalayout with another byte order"));
        }
    }
    module.datalayout = text.into();
    log.rewritten(Subject::other("the datalayout"));
}
